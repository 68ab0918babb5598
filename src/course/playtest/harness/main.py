"""The loop that answers the playtest's requests, one line of JSON each way.

{"replay": [LINE, ...], "comparisons": BOOL} starts the program again, types the lines, and reports on the last.
{"type": LINE} types one more line into the game that is running.
A report holds the output, how the turn ended, the lines that ran, and the variables that changed.
Where they were asked for, it also holds the comparisons that were made with the last line.
"""

from __future__ import annotations

import json
import os
import sys
import threading
import types
from typing import Any, Callable, Dict

from . import clock, errors, scratch, stand_ins, terminal
from .comparisons import Comparisons
from .frames import Frames
from .loader import Loader
from .stop import STOP, Stopped
from .variables import snapshot

# Past this many, tracing is switched off so that it does not make a long loop look endless.
MOST_TRACED_LINES = 50_000
MOST_IGNORED_STOPS = 200

Message = Dict[str, Any]


class Harness:
    def __init__(self, settings: Message, receive: Callable[[], Message], send: Callable[[Message], None]) -> None:
        self.receive, self.send = receive, send
        self.loader = Loader(settings["program"], settings["modules"])
        self.frames = Frames(self.loader)
        self.comparisons = Comparisons()
        self.files = scratch.Files()
        self.screen = terminal.Screen(settings["output_bytes"])
        self.watchdog = clock.Watchdog(settings["seconds"])
        self.request: Message = {}
        self.to_replay: list[str] = []
        self.variables: dict[str, object] = {}
        self.waiting: list[types.FrameType] = []
        self.ran: dict[int, None] = {}
        self.called: dict[str, None] = {}
        self.traced = 0
        self.ignored_stops = 0
        clock.install(self.loader.text)
        terminal.install(self.screen, self.read_line, self.loader.text)
        stand_ins.install(self.loader.text)

    def serve(self) -> None:
        self.request = self.receive()
        while True:
            if self.play():
                self.request = self.receive()

    def play(self) -> bool:
        """Plays one game, and reports its ending. Returns False if the next game was asked for first."""
        ending = self.run()
        if ending is not None:
            self.report(ending, self.frames.all_variables(self.waiting))
        return ending is not None

    def run(self) -> Message | None:
        """Plays one game. Returns how it ended, or None if the next game was asked for first."""
        self.to_replay, self.waiting, self.ignored_stops = self.request["replay"][::-1], [], 0
        STOP.reason = None
        self.files.restore()
        self.comparisons.begin_turn("")
        clock.reset()
        terminal.reset()
        stand_ins.reset()
        self.begin_turn(None, "")
        ending: Message = {"end": "exited"}
        try:
            self.watchdog.start()
            self.loader.run(self.request["comparisons"])
        except SystemExit as leaving:
            if isinstance(leaving.code, str):
                self.screen.write(leaving.code.encode(errors="replace")[:2000] + b"\n")
        except Stopped:
            pass
        except BaseException as error:
            ending = errors.describe(error, self.loader)
        finally:
            self.watchdog.stop()
            sys.settrace(None)
        reason, STOP.reason = STOP.reason, "restart"
        clock.end_threads()
        if reason is None:
            return ending
        return None if reason == "restart" else {"end": reason, "line": self.loader.line_in(STOP.stack)}

    def read_line(self) -> str:
        """What the program gets whenever it waits for the keyboard."""
        self.check_may_read()
        frame = sys._getframe()
        if self.to_replay:
            line = self.to_replay.pop()
        else:
            sys.settrace(None)
            self.watchdog.stop()
            prompt, variables = self.frames.describe(frame)
            self.report({"end": "waiting", **prompt}, variables)
            self.request = self.receive()
            if "replay" in self.request:
                STOP.now("restart")
            line = self.request["type"]
            self.watchdog.start()
        self.begin_turn(frame, line)
        return line

    def check_may_read(self) -> None:
        if STOP.reason is not None:
            self.ignored_stops += 1
            if self.ignored_stops > MOST_IGNORED_STOPS:
                # The program swallows every exception, so only a new process can start it again.
                os._exit(0)
            raise Stopped
        if threading.current_thread() is not threading.main_thread():
            STOP.now("threaded")

    def begin_turn(self, frame: types.FrameType | None, typed: str) -> None:
        terminal.flush()
        self.screen.clear()
        clock.begin_turn()
        if not self.to_replay:
            self.ran, self.called, self.traced = {}, {}, 0
            self.comparisons.begin_turn(typed)
            self.waiting = self.loader.own_frames(frame)
            for waiting in self.waiting:
                waiting.f_trace = self.on_line if waiting.f_code.co_filename == self.loader.program else None
            sys.settrace(self.on_call)

    def on_call(self, frame: types.FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename != self.loader.program:
            return None
        self.called[frame.f_code.co_name] = None
        return self.on_line

    def on_line(self, frame: types.FrameType, event: str, argument: object) -> Any:
        if event == "line":
            self.ran[frame.f_lineno] = None
            self.traced += 1
            if self.traced > MOST_TRACED_LINES:
                sys.settrace(None)
        return self.on_line

    def report(self, ending: Message, roots: dict[str, object]) -> None:
        terminal.flush()
        old, new = self.variables, snapshot(roots, self.loader.module_names)
        self.variables = new
        self.send(
            {
                **ending,
                "text": self.screen.text(),
                "ran": list(self.ran),
                "steps": self.traced,
                "called": list(self.called),
                "comparisons": list(self.comparisons.noted),
                "changed": {} if old == new else {path: it for path, it in new.items() if old.get(path) != it},
                "gone": list(old.keys() - new.keys()),
            }
        )


def main() -> None:
    """Serves over standard input and output, which the program itself never sees."""
    requests, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    process, leave = os.getpid(), os._exit
    encode, decode = json.JSONEncoder(separators=(",", ":")).encode, json.JSONDecoder().decode

    def receive() -> Message:
        line = requests.readline()
        if not line:
            leave(0)
        return dict(decode(line.decode()))

    def send(message: Message) -> None:
        if os.getpid() != process:
            leave(0)
        reports.write(encode(message).encode() + b"\n")
        reports.flush()

    Harness(receive(), receive, send).serve()
