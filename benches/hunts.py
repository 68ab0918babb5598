"""The sections on treasure hunts: how far the solver reaches, and how it compares with a general planner."""

import json
from itertools import product
from pathlib import Path
from statistics import median

import peer_planner
from adventures import FAULTS, Adventure
from measure import ROOMWRIGHT, Command, duration, expect, output, peak_megabytes, ratio, table, timed

SIZES = (30, 60, 120, 250)
PLANNER_SECONDS = 60
# Fast Downward's exit codes for a plan, and for running out of memory or time in either of its stages.
PLANNER_CODES = (0, 20, 21, 22, 23, 24)


def adventures(scratch: Path) -> None:
    """Validating treasure hunts, with and without a bag, a lamp and a fault (target: all decided, 2 s and 200 MB)"""

    def row(rooms: int, carry: int | None) -> list[str]:
        faults = [None, *(fault for fault in FAULTS if carry or fault != "slide")]
        decided, seconds, megabytes = 0, [], []
        for seed, (_, lamp, fault) in enumerate(product(range(3), (False, True), faults)):
            adventure = Adventure(seed, rooms, carry, lamp, fault)
            command: Command = [ROOMWRIGHT, "validate", saved(adventure, scratch), "--rules", "none"]
            decided += is_decided(command, adventure)
            seconds.append(timed(command, runs=1, codes=(0, 1, 3))[0].cpu)
            megabytes.append(peak_megabytes(command))
        times = map(duration, (median(seconds), max(seconds)))
        return [str(rooms), str(carry or "none"), f"{decided} of {len(seconds)}", *times, f"{max(megabytes):.0f} MB"]

    headings = ["rooms", "bag", "decided", "CPU time, median", "slowest", "peak memory"]
    table(headings, (row(rooms, carry) for carry in (None, 7) for rooms in SIZES))


def planner(scratch: Path) -> None:
    """All of validate, and solve's win, against LAMA (target at 60 rooms with a bag: 10×, and a win no longer)"""

    def row(rooms: int, carry: int | None, seed: int) -> list[str]:
        adventure = Adventure(seed, rooms, carry, lamp=False)
        design = saved(adventure, scratch)
        validate: Command = [ROOMWRIGHT, "validate", design, "--rules", "none"]
        expect(is_decided(validate, adventure), f"{rooms} rooms from seed {seed} are undecided")
        (ours,) = timed(validate, runs=5)
        lama = peer_planner.command(adventure.design, scratch, PLANNER_SECONDS)
        (theirs,), their_turns = timed(lama, runs=1, codes=PLANNER_CODES), peer_planner.turns(scratch)
        (solving,) = timed([ROOMWRIGHT, "solve", design], runs=1)
        at_least = "" if their_turns else "over "
        times = [duration(ours.cpu), at_least + duration(theirs.cpu), at_least + ratio(theirs.cpu, ours.cpu)]
        wins = [str(turns_to_win(design)), str(their_turns or "none"), duration(solving.cpu)]
        return [str(rooms), str(carry or "none"), *times, *wins]

    games = [(60, None, 1), (250, None, 1), (30, 7, 1), *((60, 7, seed) for seed in range(1, 6)), (120, 7, 1)]
    headings = ["rooms", "bag", "`validate`", "LAMA", "ratio", "`solve`'s turns", "LAMA's turns", "`solve`'s time"]
    table(headings, (row(*game) for game in games))


def saved(adventure: Adventure, folder: Path) -> Path:
    (path := folder / "adventure.yaml").write_text(json.dumps(adventure.design, indent=1))
    return path


def is_decided(validate: Command, adventure: Adventure) -> bool:
    result = json.loads(output([*validate, "--format", "json"], codes=(0, 1, 3)))["results"][0]
    verdict = result["winnable"], result["dead_ends"]
    expect("unknown" in verdict or verdict == adventure.expected, f"{verdict} is not {adventure.expected}")
    return "unknown" not in verdict


def turns_to_win(design: Path) -> int:
    """The length of `solve`'s win, which must win in `play`."""
    commands = output([ROOMWRIGHT, "solve", design])
    played = output([ROOMWRIGHT, "play", design, "--seed", 0, "--format", "json"], typed=commands)
    expect(json.loads(played.splitlines()[-1])["status"] == "won", f"the solution of {design} does not win")
    return len(commands.splitlines())
