"""Finds the program that the wheel installed, and hands over to it."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from importlib import metadata
from pathlib import Path

NAME = "roomwright.exe" if sys.platform == "win32" else "roomwright"


def find_program() -> Path | None:
    # `pip install --target` moves the program after it has recorded where it is.
    moved = Path(__file__).parent.parent / "bin" / NAME
    recorded = [Path(file.locate()) for file in metadata.files("roomwright") or () if file.name == NAME]
    return next((path for path in (moved, *recorded) if path.is_file()), None)


def main() -> int:
    program = find_program()
    if program is None:
        print("error: the Roomwright program is missing. Install its wheel again with pip.", file=sys.stderr)
        return 2
    # A playtest then uses this same Python, which on Windows is often not on the PATH.
    os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    if sys.platform != "win32":
        os.execv(program, [str(program), *sys.argv[1:]])
    # Windows has no `exec`. Ctrl-C reaches the program too, and it must be left to tidy up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return subprocess.call([program, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
