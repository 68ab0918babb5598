"""Roomwright beside its peers and its targets. Start it with benches/run."""

import argparse
import json
import os
import platform
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from drawn import drawio, word
from hunts import adventures, planner
from mazes import maze
from measure import ROOMWRIGHT, ROOT, Command, cost, duration, expect, output, peak_megabytes, ratio, table, timed
from peer_route import fewest_moves
from tangles import tangles

CASES = ROOT / "tests/cases"


def routes(_: Path) -> None:
    """The shortest route, proven: the whole process against CP-SAT's solve call (takes minutes)"""

    def both(path: Path) -> tuple[float, float]:
        command: Command = [ROOMWRIGHT, "solve", path, "--format", "json"]
        answer, (moves, theirs) = json.loads(output(command)), fewest_moves(path)
        expect(answer["optimal"] and answer["moves"] == moves, f"the two disagree on {path}")
        return timed(command, runs=21)[0].cpu, theirs

    def row(group: str, target: str) -> list[str]:
        ours, theirs = zip(*map(both, sorted(CASES.glob(f"mazes/items-{group}-?.yaml"))), strict=True)
        times = [median(ours), max(ours), median(theirs)]
        return [group, *map(duration, times), ratio(median(theirs), median(ours)), target]

    targets = {"24": "", "48": "10×", "48-open": "2×", "100": "10×, then 1,000×"}
    headings = ["items", "Roomwright, median", "slowest", "CP-SAT, median", "ratio", "target"]
    table(headings, (row(*target) for target in targets.items()))


def relics(_: Path) -> None:
    """Quests with a bag that can be emptied, dead ends included (target: 1 s and 200 MB)"""
    expected = json.loads((CASES / "relics/expected.json").read_text())

    def row(name: str) -> list[str]:
        command: Command = [ROOMWRIGHT, "validate", CASES / "relics" / name, "--rules", "none", "--format", "json"]
        result = json.loads(output(command))["results"][0]
        expect(all(result[key] == expected[name][key] for key in ("winnable", "dead_ends")), f"wrong on {name}")
        return [name, duration(timed(command, runs=5)[0].cpu), f"{peak_megabytes(command):.0f} MB"]

    table(["design", "CPU time", "peak memory"], map(row, sorted(expected)))


def growth(scratch: Path) -> None:
    """Validating a plain pitch of 5,000 and of 50,000 rooms (target: at most 15×)"""
    commands: list[Command] = [
        [ROOMWRIGHT, "validate", "--strict", saved(scratch / f"{width}.yaml", maze(width, height, seed=1))]
        for width, height in ((100, 50), (250, 200))
    ]
    compare_sizes(["5,000 rooms", "50,000 rooms"], commands, runs=7)


def limit(scratch: Path) -> None:
    """Each command at the limit of 100,000 rooms and the default budget (target: under a gigabyte)"""
    design = saved(scratch / "limit.yaml", maze(400, 250, seed=1))

    def row(name: str, *options: str | Path) -> list[str]:
        seconds, megabytes = cost([ROOMWRIGHT, name, design, *options])
        return [name, duration(seconds), f"{megabytes:.0f} MB"]

    table(["command", "CPU time", "peak memory"], [row("validate"), row("solve"), row("render", "--out", scratch)])


def typos(scratch: Path) -> None:
    """A mistyped exit in every room (target: 0.5 s for 300, and 2 s to fix 1,000)"""

    def row(count: int) -> list[str]:
        rooms = (f"  Room number {n}: {{item: i{n}, east: Rom number {n + 1}}}" for n in range(count))
        lines = ["start: Room number 0", f"villain: {{room: Room number {count}}}", "rooms:", *rooms]
        design = saved(scratch / "typos.yaml", "\n".join([*lines, f"  Room number {count}:"]))
        command: Command = [ROOMWRIGHT, "validate", design, "--rules", "none"]
        (checking,) = timed(command, runs=5, codes=(1,))
        (fixing,) = timed([*command, "--fix"], runs=1)
        return [f"{count:,}", duration(checking.cpu), duration(fixing.cpu)]

    table(["typos", "validate", "validate --fix"], map(row, (300, 1000, 10_000)))


def startup(scratch: Path) -> None:
    """An eight-room validate against --version (target: at most 3×)"""
    design = saved(scratch / "eight.yaml", maze(4, 2, seed=1))
    version, validate = timed([ROOMWRIGHT, "--version"], [ROOMWRIGHT, "validate", design], runs=301)
    rows = [("CPU time", version.cpu, validate.cpu), ("wall time", version.wall, validate.wall)]
    table(["", "--version", "validate", "ratio"], ([n, duration(a), duration(b), ratio(b, a)] for n, a, b in rows))


def folder(scratch: Path) -> None:
    """Validating 2,000 designs against a PyYAML (C loader) and networkx script (target: 10× in CPU time)"""
    for seed in range(2000):
        saved(scratch / f"{seed}.yaml", class_design(seed))
    peer: Command = [sys.executable, "-B", ROOT / "benches/peer_validate.py", scratch]
    ours, theirs = timed([ROOMWRIGHT, "validate", scratch], peer, runs=7)
    rows = [("CPU time", ours.cpu, theirs.cpu), ("wall time", ours.wall, theirs.wall)]
    table(["", "Roomwright", "script", "ratio"], ([n, duration(a), duration(b), ratio(b, a)] for n, a, b in rows))


def grade(scratch: Path) -> None:
    """Grading a Canvas zip of 2,000 and of 20,000 students, feedback pages included (target: linear)"""
    designs = [class_design(seed) for seed in range(2000)]
    commands: list[Command] = []
    for students in (2000, 20_000):
        with zipfile.ZipFile(path := scratch / f"{students}.zip", "w", zipfile.ZIP_DEFLATED) as download:
            for n in range(students):
                download.writestr(f"student{n}_{n}_{n}_design.yaml", designs[n % len(designs)])
        commands.append([ROOMWRIGHT, "grade", path, "--out", scratch / f"out-{students}"])
    compare_sizes(["2,000 students", "20,000 students"], commands, runs=1)


def generate(scratch: Path) -> None:
    """Generating checked eight-room pitches in one process (target: 1,000 a second)"""
    count = 5000
    (times,) = timed([ROOMWRIGHT, "generate", "--rooms", 8, "--seed", 1, "--count", count, "--out", scratch], runs=1)
    expect(len(list(scratch.rglob("*.yaml"))) >= count, "designs are missing")
    rows = [("CPU time", times.cpu), ("wall time", times.wall)]
    table(["", f"{count:,} pitches", "a second"], ([name, duration(s), f"{count / s:,.0f}"] for name, s in rows))


def layout(scratch: Path) -> None:
    """Laying out and drawing the map of 500 rooms"""

    def row(name: str, loops: float) -> list[str]:
        design = saved(scratch / "map.yaml", maze(25, 20, seed=1, loops=loops))
        command: Command = [ROOMWRIGHT, "render", design, "--only", "map.svg", "--out", scratch]
        return [name, duration(timed(command, runs=5)[0].cpu)]

    table(["map", "CPU time"], (row(*shape) for shape in (("tree", 0.0), ("maze", 0.2), ("open grid", 1.0))))


def drawings(scratch: Path) -> None:
    """Validating drawn maps (target: 20 ms for a usual one, and at most 15× for ten times the shapes)"""

    def row(path: Path) -> list[str]:
        return [path.name, duration(timed([ROOMWRIGHT, "validate", path], runs=21, codes=(0, 1, 3))[0].cpu)]

    table(["map", "CPU time"], map(row, sorted(CASES.glob("drawings/*.[dp][orp]*"))))
    for name, draw in (("map.drawio", drawio), ("map.docx", word)):
        commands: list[Command] = []
        for rows in (20, 200):
            (path := scratch / f"{rows}-{name}").write_bytes(draw(25, rows))
            commands.append([ROOMWRIGHT, "validate", path, "--rules", "none"])
        print()
        compare_sizes([f"{name}, 500 rooms", "5,000 rooms"], commands, runs=5)


def class_design(seed: int) -> str:
    """Eight to twelve rooms, as students write."""
    width, height = ((4, 2), (3, 3), (5, 2), (4, 3))[seed % 4]
    return maze(width, height, seed)


def saved(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def compare_sizes(names: list[str], commands: list[Command], runs: int) -> None:
    small, large = (times.cpu for times in timed(*commands, runs=runs))
    less, more = map(peak_megabytes, commands)
    time_row = ["CPU time", duration(small), duration(large), ratio(large, small)]
    table(["", *names, "ratio"], [time_row, ["peak memory", f"{less:.0f} MB", f"{more:.0f} MB", ratio(more, less)]])


SECTIONS: dict[str, Callable[[Path], None]] = {
    section.__name__: section
    for section in (
        *(routes, relics, adventures, planner, growth, limit),
        *(typos, startup, folder, grade, generate, layout, tangles, drawings),
    )
}


def main() -> None:
    listing = "\n".join(f"  {name:10} {section.__doc__}" for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser("benches/run", epilog=listing, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="which to run; by default, all of these:")
    chosen = parser.parse_args().sections or list(SECTIONS)
    if unknown := [name for name in chosen if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}; choose from {', '.join(SECTIONS)}")

    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for name in chosen:
        print(f"\n## {name}: {SECTIONS[name].__doc__}\n", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            SECTIONS[name](Path(scratch))


if __name__ == "__main__":
    main()
