"""Running a program and measuring it, and printing the results."""

import os
import statistics
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROOMWRIGHT = Path(os.environ.get("ROOMWRIGHT", ROOT / "target/release/roomwright"))

Command = Sequence[str | Path | int]


@dataclass(frozen=True)
class Times:
    """Seconds, for a whole process. `cpu` is user and system time, over all its threads."""

    cpu: float
    wall: float


def output(command: Command, codes: Sequence[int] = (0,), typed: str = "") -> str:
    done = subprocess.run([str(word) for word in command], input=typed, capture_output=True, text=True, check=False)
    expect(done.returncode in codes, f"{command} exited with {done.returncode}: {done.stderr}")
    return done.stdout


def run_once(command: Command, codes: Sequence[int]) -> Times:
    words = [str(word) for word in command]
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    began = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(words[0], words, os.environ, file_actions=quiet), 0)
    wall = time.perf_counter() - began
    expect(os.waitstatus_to_exitcode(status) in codes, f"{words} failed")
    return Times(usage.ru_utime + usage.ru_stime, wall)


def timed(*commands: Command, runs: int, codes: Sequence[int] = (0,)) -> list[Times]:
    """The median of each command. They take turns, so that a busy spell falls on all alike."""
    rounds = [[run_once(command, codes) for command in commands] for _ in range(runs)]
    return [
        Times(statistics.median(run.cpu for run in own), statistics.median(run.wall for run in own))
        for own in zip(*rounds, strict=True)
    ]


def cost(command: Command) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of one run that must succeed."""
    user, system, kilobytes = measured(command, codes=(0,))
    return user + system, kilobytes * 1024 / 1e6


def peak_megabytes(command: Command) -> float:
    return measured(command, codes=(0, 1, 3))[2] * 1024 / 1e6


def measured(command: Command, codes: Sequence[int]) -> list[float]:
    """Asks GNU time, because a child of this process would be charged with this process's memory."""
    words = ["time", "--format=%U %S %M", *map(str, command)]
    done = subprocess.run(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    expect(done.returncode in codes, f"{words} failed: {done.stderr}")
    return [float(word) for word in done.stderr.split()[-3:]]


def expect(holds: bool, complaint: str) -> None:
    """A time means nothing unless the answer was right."""
    if not holds:
        raise SystemExit(complaint)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def ratio(larger: float, smaller: float) -> str:
    return f"{larger / smaller:,.0f}×" if larger >= 20 * smaller else f"{larger / smaller:.1f}×"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints Markdown, each row as soon as it is ready."""
    print("| " + " | ".join(headings) + " |\n" + "|---" * len(headings) + "|", flush=True)
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
