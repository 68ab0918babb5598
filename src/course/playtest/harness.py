"""Runs a program as Python would, and tells the playtest each time that it waits for input.

usage: harness.py MARK PROGRAM [FOLDER]

A report is one line of standard output: MARK, then JSON. It says where the program
asks from and what its variables hold, or how it crashed. Sleeps take no time.
"""

from __future__ import annotations

import io
import os
import site
import sys
import time
import types
from json import dumps

MARK, PROGRAM = sys.argv[1:3]
SECONDS_IN_A_DAY = 86400
MOST_VARIABLES = 2000
# These may be faults of this machine, or of what was handed in with the program.
NOT_ITS_FAULT = (ImportError, SyntaxError, FileNotFoundError)

with open(PROGRAM, encoding="utf-8") as file:
    SOURCE = file.read()
LINES = SOURCE.split("\n")
slept = 0.0


def report(**facts: object) -> None:
    for stream in (sys.stdout, sys.stderr):
        if not stream.closed:
            stream.flush()
    data = (MARK + dumps(facts) + "\n").encode()
    while data:
        data = data[os.write(1, data) :]


def fields(value: object) -> dict:
    if isinstance(value, dict):
        return value
    is_its_own = type(value).__module__ == "__main__"
    return getattr(value, "__dict__", {}) if is_its_own else {}


def label(value: object) -> str:
    if isinstance(value, (list, tuple)) and value:
        value = value[0]
    name = value if isinstance(value, str) else fields(value).get("name", "")
    return ascii(name) if not isinstance(name, str) else name[:200].encode(errors="replace").decode()


def variables(frames: list[types.FrameType]) -> dict:
    """Each string and each collection, by the path that leads to it."""
    scopes = [("", frames[0].f_globals)]
    scopes += [(frame.f_code.co_name, frame.f_locals) for frame in frames[:20] if frame.f_code.co_name != "<module>"]
    found = [(f"{scope}.{name}", value, 0) for scope, names in scopes for name, value in list(names.items())]
    keys: dict[int, str] = {}
    texts: dict[str, str] = {}
    lists: dict[str, list[str]] = {}
    for path, value, depth in found:
        inner = fields(value)
        if ".__" in path or len(found) > MOST_VARIABLES:
            continue
        if isinstance(value, dict) and sum(bool(fields(part)) for part in inner.values()) > 2:
            # A map. A variable that holds one of its rooms stands for that room's key.
            keys.update((id(part), label(key)) for key, part in inner.items() if fields(part))
        elif depth < 3 and len(inner) <= 40:
            parts = [(key, part) for key, part in inner.items() if type(part) is not type(value) or not depth]
            found += [(f"{path}.{label(key)}", part, depth + 1) for key, part in parts]
    for path, value, _ in found:
        if isinstance(value, str) or id(value) in keys:
            texts.setdefault(path, keys.get(id(value)) or label(value))
        elif isinstance(value, (list, set, tuple)) and len(value) <= MOST_VARIABLES:
            lists.setdefault(path, [label(part) for part in value])
        elif isinstance(value, dict) and len(value) <= 40:
            lists.setdefault(path, [label(key) for key, part in value.items() if part])
    return {"texts": texts, "lists": lists}


def is_unused(line: int) -> bool:
    """Whether a line that asks for input makes no use of the answer."""
    target, asks, _ = LINES[line - 1].partition("input(")
    name = target.strip().rstrip("= ")
    if not asks or LINES[line - 2].rstrip().endswith(("(", ",", "=", "\\")):
        return False
    if not name.isidentifier():
        return not name
    return "=" in target and all(other.strip().startswith(target.strip()) for other in LINES if name in other)


class Keyboard(io.TextIOBase):
    def readline(self, size: int = -1) -> str:
        frames = []
        frame = sys._getframe()
        while frame:
            frames += [frame] if frame.f_code.co_filename == PROGRAM else []
            frame = frame.f_back
        if frames:
            line = frames[0].f_lineno
            report(kind="waiting", line=line, is_pause=is_unused(line), memory=variables(frames))
        else:
            report(kind="waiting", line=0, is_pause=False, memory={"texts": {}, "lists": {}})
        return sys.__stdin__.readline()

    def reconfigure(self, **settings: object) -> None:
        pass


def sleep(seconds: float) -> None:
    global slept
    slept += seconds
    if slept > SECONDS_IN_A_DAY:
        report(kind="asleep")
        os._exit(1)


def system(command: str, run=os.system) -> int:
    return 0 if command.strip().lower() in ("cls", "clear", "pause") else run(command)


class InstalledPackages:
    """Adds the installed packages to the path only when one is wanted, as that is most of Python's starting time."""

    def find_spec(self, name: str, path: object, target: object = None) -> object:
        if path is not None or not any(name in line and "import" in line for line in LINES):
            return None
        sys.meta_path.remove(self)
        site.main()
        return __import__("importlib.util").util.find_spec(name)


def main() -> None:
    program = types.ModuleType("__main__")
    program.__file__ = PROGRAM
    sys.path += sys.argv[3:]
    sys.argv = [PROGRAM]
    sys.stdin, time.sleep, os.system = Keyboard(), sleep, system
    sys.meta_path.append(InstalledPackages())
    site.setquit()
    if "random" in SOURCE:
        __import__("random").seed(0)
    this_module, sys.modules["__main__"] = sys.modules["__main__"], program
    try:
        exec(compile(SOURCE, PROGRAM, "exec", dont_inherit=True), program.__dict__)
    except Exception as error:
        line, step = 0, error.__traceback__
        while step:
            line = step.tb_lineno if step.tb_frame.f_code.co_filename == PROGRAM else line
            step = step.tb_next
        cause = label(f"{type(error).__name__}: {error}".rstrip(": "))
        kind = "unsupported" if isinstance(error, NOT_ITS_FAULT) else "crashed"
        report(kind=kind, cause=f"{cause} (line {line})" if line else cause)
    finally:
        sys.modules["__main__"] = this_module


main()
