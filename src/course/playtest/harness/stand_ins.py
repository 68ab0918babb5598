"""What a program expects of the student's own computer, and modules that only add colour or sound."""

from __future__ import annotations

import builtins
import contextlib
import os
import re
import site
import sys
import types
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, Callable

from . import terminal
from .terminal import replace

SCREEN_COMMANDS = ("cls", "clear", "color", "title", "mode", "chcp", "reset", "tput", "")
# These are always replaced, so that the verdict does not depend on what is installed.
COSMETIC = {
    *("colorama", "termcolor", "colored", "colorist", "simple_colors", "sty", "rich", "emoji", "pyfiglet", "art"),
    *("winsound", "playsound", "simpleaudio", "clear_screen", "msvcrt"),
}

children: list[Any] = []


class Plain(str):
    """Stands in for a colour, and for a function that would decorate a text."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return {"print": show, "input": terminal.ask, "ask": ask}.get(name, PLAIN)

    def __call__(self, *arguments: object, **options: object) -> Plain:
        return Plain(arguments[0]) if arguments and isinstance(arguments[0], str) else PLAIN


PLAIN = Plain()


def show(*parts: object, end: str = "\n", **style: object) -> None:
    print(*(re.sub(r"\[/?[a-z_ ]*\]", "", it) if isinstance(it, str) else it for it in parts), end=end)


def ask(prompt: object = "", **style: object) -> str:
    return terminal.ask(prompt)


def show_first(text: object = "", *style: object, **options: object) -> None:
    print(text)


def cosmetic_module(name: str) -> types.ModuleType:
    module = types.ModuleType(name)
    module.__path__ = []
    replace(module, __getattr__=PLAIN.__getattr__, __all__=["Fore", "Back", "Style", "init", "colored", "cprint"])
    replace(module, cprint=show_first, tprint=show_first, print_figlet=show_first, fg=lambda *colour: PLAIN)
    if name == "art":
        replace(module, __all__=["art", "tprint", "text2art"])
    if name == "msvcrt":
        key = terminal.keyboard.key
        replace(module, getch=lambda: key().encode(), getche=lambda: key().encode(), getwch=key, kbhit=lambda: False)
    return module


class Finder:
    """Finds the stand-ins. It adds the installed packages to the path only when one is wanted, as that is slow."""

    def __init__(self, source: str) -> None:
        imports = " ".join(line for line in source.splitlines() if "import" in line)
        self.named = set(re.findall(r"\w+", imports))
        self.has_site = False

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        package = name.split(".")[0]
        if package not in self.named:
            return None
        if package in COSMETIC:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        if (
            path is None
            and not self.has_site
            and name not in sys.builtin_module_names
            and not PathFinder.find_spec(name)
        ):
            self.has_site = True
            with contextlib.suppress(OSError):
                site.main()
            install_builtins()
        return None

    def create_module(self, spec: ModuleSpec) -> types.ModuleType:
        return cosmetic_module(spec.name)

    def exec_module(self, module: types.ModuleType) -> None:
        pass


def is_screen_command(command: object) -> bool:
    words = command.split() if isinstance(command, str) else command
    return isinstance(words, (list, tuple)) and str(words[0] if words else "").lower() in SCREEN_COMMANDS


def system(command: str, run: Callable[[str], int] = os.system) -> int:
    if command.strip().lower().startswith("pause"):
        terminal.ask("Press any key to continue . . . ")
        return 0
    return 0 if is_screen_command(command) else run(command)


def install_subprocess() -> None:
    import subprocess

    start, run, call = subprocess.Popen.__init__, subprocess.run, subprocess.call

    def remembered(process: Any, *arguments: Any, **options: Any) -> None:
        start(process, *arguments, **options)
        children.append(process)

    def skipping(function: Callable[..., Any], result: object) -> Callable[..., Any]:
        return lambda args, **options: result if is_screen_command(args) else function(args, **options)

    subprocess.Popen.__init__ = remembered  # type: ignore[method-assign, assignment]
    replace(subprocess, run=skipping(run, subprocess.CompletedProcess([], 0)), call=skipping(call, 0))


def install_builtins() -> None:
    def show_help(subject: object = None) -> None:
        print(getattr(subject, "__doc__", None) or "Python's own help would be shown here.")

    site.setquit()
    site.setcopyright()
    replace(builtins, help=show_help)


def install(source: str) -> None:
    if "subprocess" in source:
        # It takes a module called msvcrt to mean Windows, so it must be imported before the stand-in is there.
        install_subprocess()
    if "random" in source:
        import random

        seed = random.seed
        replace(random, seed=lambda value=None, version=2: seed(0 if value is None else value, version))
    replace(os, system=system, getlogin=lambda: "player")
    install_builtins()
    sys.modules.pop("msvcrt", None)
    sys.meta_path.insert(1, Finder(source))


def reset() -> None:
    if "random" in sys.modules:
        sys.modules["random"].seed(0)
    while children:
        with contextlib.suppress(OSError):
            child = children.pop()
            child.kill()
            child.wait()
