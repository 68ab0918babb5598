"""Runs the playtest's harness in a Python that cannot wait: each request is a whole game, up to its last prompt."""

from __future__ import annotations

import base64
import importlib
import json
import os
import signal
import sys
from pathlib import Path
from typing import Any

FOLDER = Path("/game")

# The program shares this Python, and may replace what is in `json`.
encode, decode = json.JSONEncoder().encode, json.JSONDecoder().decode


class Driver:
    """A playtest may start several interpreters, all for one program. Here they share one harness."""

    def __init__(self, files: dict[str, str], settings: dict[str, Any]) -> None:
        for name, content in files.items():
            path = FOLDER / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(base64.b64decode(content))
        os.chdir(FOLDER)
        sys.dont_write_bytecode = True
        sys.path[0] = ".roomwright"
        harness = importlib.import_module("roomwright_harness.main")
        # The real one would end this Python, and there is no other.
        vars(os)["_exit"] = lambda code: harness.STOP.now("exited")
        self.reports: list[dict[str, Any]] = []
        # A report holds only what changed since the last one to the same interpreter.
        self.variables: dict[int, dict[str, object]] = {}
        self.harness = harness.Harness(settings, lambda: {"replay": []}, self.reports.append)
        # A program's own handler for Ctrl-C would be called by the page's signals.
        vars(signal)["signal"] = lambda number, handler: signal.SIG_DFL

    def play(self, interpreter: int, request: dict[str, Any]) -> str:
        self.harness.request, self.harness.variables = request, self.variables.get(interpreter, {})
        self.harness.play()
        self.variables[interpreter] = self.harness.variables
        return encode(self.reports.pop())


driver: Driver | None = None
# The page sends this signal all the time, and it means nothing until the harness listens for it.
signal.signal(signal.SIGINT, signal.SIG_IGN)


def answer(text: str) -> str:
    global driver
    message = decode(text)
    driver = driver or Driver(message["files"], message["settings"])
    return driver.play(message["id"], message["request"])
