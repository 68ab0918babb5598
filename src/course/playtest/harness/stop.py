"""Ends a game from the inside, so that the same Python can play the next one."""

from __future__ import annotations

import sys
import types
from typing import NoReturn


class Stopped(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


class Stop:
    def __init__(self) -> None:
        self.reason: str | None = None
        # The file and the line of each call that was under way, innermost first.
        self.stack: list[tuple[str, int]] = []

    def now(self, reason: str) -> NoReturn:
        if self.reason is None:
            self.reason, self.stack = reason, []
            frame: types.FrameType | None = sys._getframe()
            while frame and reason != "restart":
                self.stack.append((frame.f_code.co_filename, frame.f_lineno))
                frame = frame.f_back
        raise Stopped

    def check(self) -> None:
        """Every `except` block of the program starts by calling this, since a bare one would swallow the stop."""
        if self.reason is not None:
            raise Stopped


STOP = Stop()
