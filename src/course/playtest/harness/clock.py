"""Time that passes only when the program waits for it, so that sleeps are free and every game is the same."""

from __future__ import annotations

import _thread
import contextlib
import signal
import sys
import threading
import time
from typing import Any

from .stop import STOP, Stopped
from .terminal import replace

START = 1_700_000_000.0
# Each look at the clock takes a moment, so that a loop which only watches it comes to an end.
GLANCE = 0.002
LONGEST_TURN = 24 * 60 * 60
# In real seconds: how long a thread is given to reach its next sleep.
THREAD_PATIENCE = 0.05

real_sleep, processor_time, start_thread, join_thread = (
    time.sleep,
    time.process_time,
    threading.Thread.start,
    threading.Thread.join,
)
now = turn_began = START
threads: list[threading.Thread] = []
# When each sleeping thread is to wake.
alarms: dict[threading.Thread, float] = {}
changed = threading.Condition()


def look() -> float:
    global now
    now += GLANCE
    return now


def sleep(seconds: float) -> None:
    global now
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    if threads and threading.current_thread() in threads:
        sleep_in_thread(now + seconds)
        return
    now += seconds
    if now - turn_began > LONGEST_TURN:
        STOP.now("stuck")
    if threads:
        let_threads_catch_up()


def sleep_in_thread(alarm: float) -> None:
    thread = threading.current_thread()
    with changed:
        alarms[thread] = alarm
        changed.notify_all()
        # The limit in real time is for a main thread that waits for this one in a way that the clock cannot see.
        changed.wait_for(lambda: now >= alarm or thread not in threads, alarm - now)
        alarms.pop(thread, None)
    if thread not in threads:
        raise Stopped


def let_threads_catch_up() -> None:
    def is_busy(thread: threading.Thread) -> bool:
        return thread.is_alive() and not isinstance(thread, threading.Timer) and alarms.get(thread, now) <= now

    with changed:
        changed.notify_all()
        for _ in range(50):
            if any(map(is_busy, threads)):
                changed.wait(THREAD_PATIENCE / 50)


def start(thread: threading.Thread) -> None:
    threads.append(thread)
    start_thread(thread)
    let_threads_catch_up()


def join(thread: threading.Thread, timeout: float | None = None) -> None:
    end = now + (2 * LONGEST_TURN if timeout is None else timeout)
    while thread.is_alive() and now < end:
        if thread in alarms:
            sleep(max(min(alarms.get(thread, now), end) - now, 0))
        else:
            join_thread(thread, THREAD_PATIENCE)
            sleep(THREAD_PATIENCE)


def end_threads() -> None:
    ending = threads[:]
    threads.clear()
    with changed:
        changed.notify_all()
    for thread in ending:
        if isinstance(thread, threading.Timer):
            thread.cancel()
        join_thread(thread, THREAD_PATIENCE / 10)


def reset() -> None:
    global now
    now = START


def begin_turn() -> None:
    global turn_began
    turn_began = now


def install(source: str) -> None:
    for name in ("time", "monotonic", "perf_counter"):
        replace(time, **{name: look, f"{name}_ns": lambda: int(look() * 1e9)})
    replace(time, sleep=sleep)
    threading.Thread.start, threading.Thread.join = start, join  # type: ignore[method-assign, assignment]
    replace(threading, excepthook=lambda failure: None)
    if "datetime" in source:
        import datetime

        class Datetime(datetime.datetime):
            @classmethod
            def now(cls, tz: Any = None) -> Any:
                return cls.fromtimestamp(look(), tz)

        replace(datetime, datetime=Datetime)


class Watchdog:
    """Stops a turn that has used up its processor time."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.deadline: float | None = None
        # A Python without threads has a host that ends it from outside.
        with contextlib.suppress(RuntimeError, ValueError):
            signal.signal(signal.SIGINT, self.on_interrupt)
            _thread.start_new_thread(self.watch, ())

    def start(self) -> None:
        self.deadline = processor_time() + self.seconds
        if sys.platform not in ("win32", "emscripten"):
            import resource

            # One long step, such as a huge power, cannot be interrupted. Then the system ends the process.
            _, most = resource.getrlimit(resource.RLIMIT_CPU)
            soon = int(self.deadline) + 3
            resource.setrlimit(resource.RLIMIT_CPU, (soon if most < 0 else min(soon, most), most))

    def stop(self) -> None:
        self.deadline = None

    def is_overdue(self) -> bool:
        deadline = self.deadline
        return deadline is not None and processor_time() > deadline

    def watch(self) -> None:
        while True:
            real_sleep(0.1)
            if self.is_overdue():
                _thread.interrupt_main()

    def on_interrupt(self, number: int, frame: object) -> None:
        if self.is_overdue():
            self.stop()
            STOP.now("stuck")
