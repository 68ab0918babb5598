"""Seeded lock-and-key treasure hunts whose verdict is known from how they are built.

The map is a tree of zones on a grid. Inside a zone every room reaches every other. Each zone but the first lies behind
one gate, whose opener is in an earlier zone. A gate is of one of three kinds:

    kept    passable, both ways, only while its key is carried
    used    unlocked for good by a key that is used up
    switch  opened and shut by a lever

Opening the gates in order and then fetching the treasures wins, and the lamp outlasts that route. Every command can be
undone, except using up a key and banking a treasure, which only help. So there is no dead end unless one is planted.
"""

import random
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import networkx as nx

Design = dict[str, Any]
Cell = tuple[int, int]
STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
ROOMS_PER_ZONE = 6
MOST_KEPT_KEYS = 5
START = "Room 1"
FAULTS = {
    "pit": "a drop into a room with no way out",
    "spent": "a cupboard that swallows a key",
    "slide": "a chute out from behind a `kept` gate, so that its key can be left inside. It needs a bag",
    "broken": "an opener behind its own gate, so that there is no win",
}


@dataclass
class Gate:
    """The only way into the zone of the same number."""

    number: int
    outside: str
    way: str
    inside: str
    kind: str = "switch"
    opener: str = ""


class Adventure:
    """A `design` with half as many items as rooms, a third of them treasures, and its `expected` verdict."""

    def __init__(self, seed: int, rooms: int, carry: int | None, lamp: bool, fault: str | None = None) -> None:
        self.luck = random.Random(seed)
        self.rooms: dict[str, dict[str, Any]] = {}
        self.zones: list[list[str]] = [[]]
        self.gates: list[Gate] = []
        self.passages = nx.Graph()
        self.lay_out(rooms - (fault == "pit"))
        self.treasures = self.hide_treasures(rooms // 6)
        # The last zone has a treasure, so every win opens its gate.
        self.choose_kinds(rooms // 2 - len(self.treasures), min(MOST_KEPT_KEYS, (carry or rooms) - 2), fault)
        for gate in self.gates:
            self.lock(gate, is_broken=fault == "broken" and gate is self.gates[-1])
        for n in range(rooms // 2 - sum(len(room["items"]) for room in self.rooms.values())):
            self.rooms[self.luck.choice(list(self.rooms))]["items"].append(f"Trinket {n + 1}")
        self.plant(fault, self.gates[-1])

        counters = {"score": {"max": len(self.treasures)}}
        if lamp:
            life = self.moves_to_win(carry) * 3 // 2
            counters["lamp"] = {"start": life, "max": life, "per_move": -1, "lose_at": 0}
        self.design: Design = {
            "kind": "quest",
            "goal": "Bank every treasure, then retire.",
            "start": START,
            "limits": {"carry": carry} if carry else {},
            "flags": [f"open{gate.number}" for gate in self.gates if gate.kind != "kept"],
            "counters": counters,
            "rooms": self.rooms,
        }
        self.expected = ("no", None) if fault == "broken" else ("yes", "yes" if fault else "no")

    def lay_out(self, count: int) -> None:
        cells: dict[Cell, str] = {}

        def dig(cell: Cell) -> str:
            name = cells[cell] = f"Room {len(cells) + 1}"
            self.rooms[name] = {"exits": {}, "items": [], "actions": []}
            self.zones[-1].append(name)
            return name

        def frontier(zones: list[list[str]]) -> list[tuple[str, str, Cell]]:
            inside = {room for zone in zones for room in zone}
            sides = ((room, way, (x + dx, y + dy)) for (x, y), room in cells.items() for way, (dx, dy) in STEPS.items())
            return [(room, way, cell) for room, way, cell in sides if room in inside and cell not in cells]

        dig((0, 0))
        while len(cells) < count:
            edge = frontier(self.zones[-1:]) if len(self.zones[-1]) < ROOMS_PER_ZONE else []
            room, way, cell = self.luck.choice(edge or frontier(self.zones[-3:]) or frontier(self.zones))
            if not edge:
                self.zones.append([])
            self.join(room, way, dig(cell))
            if not edge:
                self.gates.append(Gate(len(self.gates) + 1, room, way, cells[cell]))
        zone_of = {room: number for number, zone in enumerate(self.zones) for room in zone}
        for (x, y), room in cells.items():
            for way, other in (("east", cells.get((x + 1, y))), ("south", cells.get((x, y + 1)))):
                is_wall = other and zone_of[other] == zone_of[room] and not self.passages.has_edge(room, other)
                if other and is_wall and self.luck.random() < 0.4:
                    self.join(room, way, other)

    def join(self, room: str, way: str, other: str) -> None:
        self.rooms[room]["exits"][way] = {"to": other}
        self.passages.add_edge(room, other)

    def offer(self, room: str, name: str, when: str, *effects: str) -> None:
        self.rooms[room]["actions"].append({"name": name, "when": when, "do": list(effects)})

    def hide_treasures(self, count: int) -> list[str]:
        """Returns the room of each."""
        beyond = [room for zone in self.zones[1:] for room in zone]
        places = [self.luck.choice(beyond if n else self.zones[-1]) for n in range(count)]
        for n, room in enumerate(places, 1):
            self.rooms[room]["items"].append(f"Treasure {n}")
            self.offer(START, f"bank Treasure {n}", f"has Treasure {n}", f"remove Treasure {n}", "score += 1")
        self.offer(START, "retire", f"score >= {count}", "win")
        return places

    def choose_kinds(self, keys: int, kept: int, fault: str | None) -> None:
        forced = {"spent": "used", "slide": "kept"}.get(fault or "")
        for gate in [self.gates[-1], *self.luck.sample(self.gates[:-1], len(self.gates) - 1)]:
            kinds = ["switch"] + ["used", "used"] * (keys > 0) + ["kept"] * (keys > 0 and kept > 0)
            gate.kind, forced = forced or self.luck.choice(kinds), None
            keys -= gate.kind != "switch"
            kept -= gate.kind == "kept"

    def lock(self, gate: Gate, is_broken: bool) -> None:
        key, flag = f"Key {gate.number}", f"open{gate.number}"
        earlier = self.luck.choice(self.zones[max(0, gate.number - 3) : gate.number])
        gate.opener = gate.inside if is_broken else self.luck.choice(earlier)
        self.rooms[gate.outside]["exits"][gate.way]["when"] = f"has {key}" if gate.kind == "kept" else flag
        if gate.kind == "switch":
            self.offer(gate.opener, f"pull lever {gate.number}", f"not {flag}", f"set {flag}")
            self.offer(gate.opener, f"push lever {gate.number}", flag, f"clear {flag}")
            return
        self.rooms[gate.opener]["items"].append(key)
        if gate.kind == "used":
            self.offer(gate.outside, f"unlock door {gate.number}", f"has {key}", f"remove {key}", f"set {flag}")

    def plant(self, fault: str | None, gate: Gate) -> None:
        if fault == "pit":
            self.rooms["Pit"] = {"exits": {}, "items": [], "actions": []}
            self.rooms[gate.outside]["exits"]["down"] = {"to": "Pit", "one_way": True}
        elif fault == "spent":
            room = self.luck.choice(self.zones[gate.number - 1])
            self.offer(room, "unlock cupboard", f"has Key {gate.number}", f"remove Key {gate.number}")
        elif fault == "slide":
            landing = self.luck.choice([room for room in self.zones[0] if room != gate.outside])
            self.rooms[gate.inside]["exits"]["down"] = {"to": landing, "one_way": True}

    def moves_to_win(self, carry: int | None) -> int:
        stops = [START]
        for gate in self.gates:
            stops += [gate.opener, gate.outside] if gate.kind == "used" else [gate.opener]
        load = carry - sum(gate.kind == "kept" for gate in self.gates) if carry else len(self.treasures)
        places = sorted(self.treasures, key=list(self.rooms).index)
        for first in range(0, len(places), load):
            stops += [*places[first : first + load], START]
        return sum(nx.shortest_path_length(self.passages, *leg) for leg in pairwise(stops))
