"""The section on how tangled a map is. Run by itself, it measures the `map.svg` files that it is given."""

import json
import random
import re
import sys
from itertools import combinations, pairwise
from math import dist
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from measure import ROOMWRIGHT, output, table

Point = tuple[int, int]
Stretch = tuple[Point, Point]
HEADINGS = ["map", "crossings", "corridor length", "size"]
STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
DIRECTIONS = [*STEPS, "northeast", "northwest", "southeast", "southwest", "up", "down"]


def tangles(scratch: Path) -> None:
    """Crossings and corridor length in pixels, on caves whose passages twist"""

    def row(side: int) -> list[str]:
        (design := scratch / "cave.yaml").write_text(json.dumps(cave(side)))
        output([ROOMWRIGHT, "render", design, "--only", "map.svg", "--out", scratch])
        return [f"{side * side} rooms", *measured(scratch / "map.svg")]

    table(HEADINGS, map(row, (6, 10, 14)))


def cave(side: int) -> dict[str, Any]:
    """A grid in which a third of the passages turn on the way, and one room in ten has a shaft to somewhere far."""
    luck = random.Random(side)
    exits: dict[Point, dict[str, Any]] = {(x, y): {} for x in range(side) for y in range(side)}

    def dig(cell: Point, wanted: str, to: Point) -> None:
        way = wanted if wanted not in exits[cell] else next(it for it in DIRECTIONS if it not in exits[cell])
        exits[cell][way] = {"to": f"Cave {to[0]} {to[1]}", "one_way": True}

    for x, y in exits:
        for out, back in (("east", "west"), ("south", "north")):
            there = (x + STEPS[out][0], y + STEPS[out][1])
            if there in exits and luck.random() < 0.7:
                dig((x, y), out, there)
                dig(there, luck.choice(DIRECTIONS) if luck.random() < 1 / 3 else back, (x, y))
        if luck.random() < 0.1:
            dig((x, y), "down", luck.choice(list(exits)))
    return {
        "kind": "quest",
        "start": "Cave 0 0",
        "rooms": {f"Cave {x} {y}": {"exits": it} for (x, y), it in exits.items()},
    }


def measured(svg: Path) -> list[str]:
    sheet = ElementTree.parse(svg).getroot()
    # A path with a colour of its own is only the edge of a line.
    paths = [
        it.attrib["d"] for it in sheet.findall("{*}g[@class='picture']/{*}g[@fill='none']/*") if not it.get("stroke")
    ]
    lines = [list(pairwise(corners(path))) for path in paths]
    crossings = sum(cross(one, other) for first, second in combinations(lines, 2) for one in first for other in second)
    length = sum(dist(*stretch) for line in lines for stretch in line)
    return [f"{crossings:,}", f"{length:,.0f}", f"{sheet.attrib['width']} × {sheet.attrib['height']}"]


def corners(path: str) -> list[Point]:
    """A rounded corner is a line that stops short, and a curve whose first point is the corner itself."""
    points = re.findall(r"([MQ]|L(?=[^Q]*$))(-?\d+) (-?\d+)", path)
    return [(int(x), int(y)) for _, x, y in points]


def cross(one: Stretch, other: Stretch) -> bool:
    def parts(line: Stretch, ends: Stretch) -> bool:
        (x, y), (to_x, to_y) = line
        first, second = ((to_x - x) * (end[1] - y) - (to_y - y) * (end[0] - x) for end in ends)
        return first * second < 0

    return parts(one, other) and parts(other, one)


if __name__ == "__main__":
    table(HEADINGS, ([name, *measured(Path(name))] for name in sys.argv[1:]))
