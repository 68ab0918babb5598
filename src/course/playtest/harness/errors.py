"""Tells a crash of the program from something that this computer lacks."""

from __future__ import annotations

import os
import re

from .loader import Loader
from .variables import text_of

# A missing module, file or network, or a Python too old for the program's syntax.
OF_THE_COMPUTER = (ImportError, SyntaxError, OSError)
OF_ANOTHER_SYSTEM = re.compile(
    r"module '(os|ctypes|signal|sys|time|subprocess)' has no|'Plain'|[Nn]o display|\$DISPLAY"
    r"|can't start new thread"
)
USUAL_MODULES = ("random", "time", "sys", "os", "math", "string", "textwrap", "json", "datetime", "collections")


def is_lack_of_this_computer(error: BaseException, stack: list[tuple[str, int]]) -> bool:
    raised_in = stack[0][0] if stack else ""
    is_environment = isinstance(error, KeyError) and (raised_in == "<frozen os>" or raised_in == os.__file__)
    is_in_library = "site-packages" in raised_in or "tkinter" in raised_in or "curses" in raised_in
    # A wrong argument to `input` or `sleep` is the program's fault, though it shows inside the stand-in.
    is_in_harness = os.path.dirname(raised_in) == os.path.dirname(__file__) and not isinstance(
        error, (TypeError, ValueError, RecursionError)
    )
    return isinstance(error, OF_THE_COMPUTER) or is_environment or is_in_library or is_in_harness


def spelling_hint(error: BaseException) -> str:
    if not isinstance(error, ModuleNotFoundError) or not error.name:
        return ""
    import difflib

    meant = difflib.get_close_matches(error.name.lower(), USUAL_MODULES, n=1, cutoff=0.75)
    return f" (did you mean '{meant[0]}'?)" if meant else ""


def describe(error: BaseException, loader: Loader) -> dict[str, object]:
    stack: list[tuple[str, int]] = []
    step = error.__traceback__
    while step:
        stack.insert(0, (step.tb_frame.f_code.co_filename, step.tb_lineno))
        step = step.tb_next
    try:
        words = str(error)
    except Exception:
        words = ""
    if isinstance(error, MemoryError):
        end = "out_of_memory"
    elif is_lack_of_this_computer(error, stack) or OF_ANOTHER_SYSTEM.search(words):
        end = "unsupported"
    else:
        end = "crashed"
    words = words.replace(loader.folder + os.sep, "")
    words = text_of(words[:80]) + text_of(words[80:160]) + spelling_hint(error)
    return {"end": end, "error": type(error).__name__, "words": words, "line": loader.line_in(stack)}
