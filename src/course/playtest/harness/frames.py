"""Where a program is waiting, and the variables that can still change what it does."""

from __future__ import annotations

import os
import sys
import types
from typing import Iterator

from .liveness import Liveness
from .loader import Loader

# With one of these, any variable may be read by its name.
INTROSPECTION = {"globals", "locals", "vars", "eval", "exec"}


def nested(code: types.CodeType) -> Iterator[types.CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield constant
            yield from nested(constant)


class Frames:
    def __init__(self, loader: Loader) -> None:
        self.loader = loader
        self.liveness: dict[int, Liveness] = {}
        self.read_by_functions: set[str] = set()
        self.calls: dict[str, set[str]] = {}
        self.reachable: dict[str, set[str]] = {}
        self.reads_everything = False

    def study(self) -> None:
        for module in [it for it in self.loader.compiled.values() if id(it) not in self.liveness]:
            self.reachable.clear()
            for code in [module, *nested(module)]:
                liveness = self.liveness[id(code)] = Liveness(code)
                self.reads_everything |= not INTROSPECTION.isdisjoint(liveness.before[0])
                if code is not module:
                    self.read_by_functions |= liveness.before[0] - set(code.co_varnames)
                    self.calls.setdefault(code.co_name, set()).update(code.co_names, code.co_freevars)

    def reaches(self, function: str) -> set[str]:
        if function not in self.reachable:
            found: set[str] = set()
            todo = [function]
            while todo:
                new = (self.calls.get(todo.pop(), set()) & self.calls.keys()) - found
                found |= new
                todo += new
            self.reachable[function] = found
        return self.reachable[function]

    def without_history(self, frames: list[types.FrameType]) -> list[types.FrameType]:
        """Where rooms are functions that call each other, the calls under way are only the route that was walked."""
        kept: list[types.FrameType] = []
        for frame in frames:
            name = frame.f_code.co_name
            inner = [it.f_code.co_name for it in kept]
            if not any(it in self.reaches(name) and name in self.reaches(it) for it in inner):
                kept.append(frame)
        return kept

    def describe(self, reader: types.FrameType) -> tuple[dict[str, object], dict[str, object]]:
        """The prompt, and the live variables."""
        self.study()
        frames = self.distinct(self.loader.own_frames(reader))
        if not frames:
            return {"place": "", "is_pause": False}, {}
        place = self.without_history(frames)[:6]
        stack = [(frame.f_code.co_filename, frame.f_lineno) for frame in frames]
        asker = self.liveness.get(id(frames[0].f_code))
        prompt: dict[str, object] = {
            "place": " ".join(f"{frame.f_code.co_name}:{frame.f_lineno}" for frame in place),
            "line": self.loader.line_in(stack),
            "is_pause": asker is not None
            and self.is_direct(reader, frames[0])
            and asker.drops_result(frames[0].f_lasti, self.read_by_functions),
        }
        variables = self.variables(frames, only_live=not self.reads_everything)
        variables.update(zip(("<function>", "<caller>"), (frame.f_code.co_name for frame in place)))
        variables["<line>"] = f"line {frames[0].f_lineno}"
        return prompt, variables

    @staticmethod
    def is_direct(reader: types.FrameType | None, asker: types.FrameType) -> bool:
        """Whether no library stands between the program and the keyboard, since that may use the answer."""
        while reader and os.path.dirname(reader.f_code.co_filename) == os.path.dirname(__file__):
            reader = reader.f_back
        return reader is asker

    @staticmethod
    def distinct(frames: list[types.FrameType]) -> list[types.FrameType]:
        innermost: dict[int, types.FrameType] = {}
        for frame in frames:
            innermost.setdefault(id(frame.f_code), frame)
        return list(innermost.values())

    def all_variables(self, frames: list[types.FrameType]) -> dict[str, object]:
        """For a game that has ended. A frame that has returned still holds its last values."""
        return self.variables(self.distinct(frames), only_live=False)

    def variables(self, frames: list[types.FrameType], only_live: bool) -> dict[str, object]:
        """Of two variables with one name, the inner one counts."""
        live_globals, found = set(self.read_by_functions), {}
        for frame in reversed(frames):
            liveness = self.liveness.get(id(frame.f_code))
            live = liveness.live_at(frame.f_lasti) if liveness and only_live else None
            live_globals.update(live or ())
            if frame.f_code.co_name != "<module>":
                found.update({name: it for name, it in frame.f_locals.items() if live is None or name in live})
        variables = {name: it for name, it in vars(self.loader.main).items() if not only_live or name in live_globals}
        for name in self.loader.paths.keys() & sys.modules.keys():
            variables[name] = sys.modules[name]
        return {**variables, **found}
