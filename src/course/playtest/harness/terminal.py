"""A keyboard and a screen that behave as a terminal's do."""

from __future__ import annotations

import builtins
import contextlib
import io
import os
import sys
import types
from typing import Any, Callable

from .stop import STOP

SIZE = os.terminal_size((120, 40))


class Device(io.BufferedIOBase):
    def isatty(self) -> bool:
        return True

    def close(self) -> None:
        """The next game needs it too."""


class Screen(Device):
    name = "<stdout>"

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self.shown = bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if STOP.reason is None:
            self.shown += data
            if len(self.shown) > self.most_bytes:
                STOP.now("flooded")
        return len(data)

    def clear(self) -> None:
        self.shown.clear()

    def text(self) -> str:
        return self.shown.decode(errors="replace")


class Keyboard(Device):
    name = "<stdin>"

    def __init__(self, read_line: Callable[[], str]) -> None:
        self.read_line = read_line
        self.typed_ahead = b""
        self.is_raw = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def key(self) -> str:
        return self.read_line()[:1] or "\r"

    def read1(self, size: int | None = -1) -> bytes:
        if not self.typed_ahead:
            self.typed_ahead = (self.key() if self.is_raw else self.read_line() + "\n").encode()
        size = len(self.typed_ahead) if size is None or size < 0 else size
        data, self.typed_ahead = self.typed_ahead[:size], self.typed_ahead[size:]
        return data

    def read(self, size: int | None = -1) -> bytes:
        return self.read1(size)


screen: Screen
keyboard: Keyboard


def install(new_screen: Screen, read_line: Callable[[], str], source: str) -> None:
    global screen, keyboard
    screen, keyboard = new_screen, Keyboard(read_line)
    read, write = os.read, os.write
    replace(
        os,
        read=lambda descriptor, size: keyboard.read1(size) if descriptor == 0 else read(descriptor, size),
        write=lambda descriptor, data: screen.write(data) if descriptor in (1, 2) else write(descriptor, data),
        isatty=lambda descriptor: descriptor in (0, 1, 2),
        get_terminal_size=lambda descriptor=1: SIZE,
    )
    if "termios" in source or "tty" in source:
        with contextlib.suppress(ImportError):
            install_termios()
    if "select" in source:
        install_select()
    if "getpass" in source:
        replace(__import__("getpass"), getpass=lambda prompt="Password: ", stream=None: ask(prompt))


def replace(module: types.ModuleType, **functions: object) -> None:
    vars(module).update(functions)


def install_termios() -> None:
    import termios

    def get_modes(descriptor: object) -> list[Any]:
        return [0, 0, 0, 0 if keyboard.is_raw else termios.ICANON | termios.ECHO, 0, 0, [b"\0"] * 32]

    def set_modes(descriptor: object, when: int, modes: list[Any]) -> None:
        keyboard.is_raw = not modes[3] & termios.ICANON

    def discard(*arguments: object) -> None:
        keyboard.typed_ahead = b""

    replace(termios, tcgetattr=get_modes, tcsetattr=set_modes, tcflush=discard, tcdrain=lambda descriptor: None)


def install_select() -> None:
    import select

    def wait(readers: list[Any], writers: list[Any], others: list[Any], timeout: float | None = None) -> Any:
        if not any(reader in (0, sys.stdin) for reader in readers):
            return real(readers, writers, others, timeout)
        # The player answers within a second, but has not typed ahead.
        return readers if timeout is None or timeout >= 1 or keyboard.typed_ahead else [], [], []

    real = select.select
    replace(select, select=wait)


def ask(prompt: object = "") -> str:
    sys.stdout.write(str(prompt))
    line = sys.stdin.readline()
    return line[:-1] if line.endswith("\n") else line


def reset() -> None:
    keyboard.typed_ahead, keyboard.is_raw = b"", False

    def stream(device: Any) -> io.TextIOWrapper:
        return io.TextIOWrapper(device, "utf-8", "backslashreplace", newline="\n", write_through=True)

    streams = {"stdin": stream(keyboard), "stdout": stream(screen), "stderr": stream(screen)}
    replace(sys, **streams, **{f"__{name}__": it for name, it in streams.items()})
    replace(builtins, input=ask)


def flush() -> None:
    """The program may have put a stream of its own, with a buffer, in place of ours."""
    with contextlib.suppress(Exception):
        sys.stdout.flush()
