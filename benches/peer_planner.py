"""Fast Downward's `lama-first` on an adventure, translated to PDDL in the way that suits it best.

The planner is told to bank each treasure rather than to raise a score, and is not asked about the lamp or dead ends.
"""

import importlib.util
import sys
from collections.abc import Iterator
from pathlib import Path

from adventures import Design

MOVE = "(:action {name} :parameters () :precondition (and {needs}) :effect (and {effects}))"
HANDLING = """
(:action get :parameters (?i - item ?r - room {loads})
  :precondition (and (at ?r) (lies ?i ?r) {can_add}) :effect (and (has ?i) (not (lies ?i ?r)) {add}))
"""
DROPPING = """
(:action drop :parameters (?i - item ?r - room {loads})
  :precondition (and (at ?r) (has ?i) {can_take}) :effect (and (lies ?i ?r) (not (has ?i)) {take}))
"""
BAG = {
    "loads": "?less ?more - load",
    "can_add": "(load ?less) (next ?less ?more)",
    "add": "(load ?more) (not (load ?less))",
    "can_take": "(load ?more) (next ?less ?more)",
    "take": "(load ?less) (not (load ?more))",
}


def command(design: Design, folder: Path, seconds: int) -> list[str | Path]:
    """Writes the task into a folder. The command leaves a plan there, one step a line, if it finds one in time."""
    package = importlib.util.find_spec("up_fast_downward")
    if package is None or package.origin is None:
        raise SystemExit("up-fast-downward is not installed")
    (folder / "domain.pddl").write_text(domain(design))
    (folder / "problem.pddl").write_text(problem(design))
    (folder / "plan").unlink(missing_ok=True)
    driver = Path(package.origin).parent / "downward/fast-downward.py"
    options = ["--alias", "lama-first", "--overall-time-limit", f"{seconds}s", "--overall-memory-limit", "4G"]
    files: list[str | Path] = ["--sas-file", folder / "task.sas", "--plan-file", folder / "plan"]
    return [sys.executable, driver, *options, *files, folder / "domain.pddl", folder / "problem.pddl"]


def turns(folder: Path) -> int | None:
    plan = folder / "plan"
    return sum(line.startswith("(") for line in plan.read_text().splitlines()) if plan.exists() else None


def word(name: str) -> str:
    return name.replace(" ", "-")


def items(design: Design) -> list[str]:
    return [word(item) for room in design["rooms"].values() for item in room["items"]]


def domain(design: Design) -> str:
    carry = design["limits"].get("carry")
    bag = BAG if carry else dict.fromkeys(BAG, "")
    loads = " ".join(f"n{n}" for n in range((carry or 0) + 1))
    return f"""(define (domain adventure) (:requirements :strips :typing :negative-preconditions)
(:types room item load)
(:constants {" ".join(map(word, design["rooms"]))} - room {" ".join(items(design))} - item {loads} - load)
(:predicates (at ?r - room) (lies ?i - item ?r - room) (has ?i - item) (used ?i - item) (won)
  (load ?n - load) (next ?n ?m - load) {" ".join(f"({flag})" for flag in design["flags"])})
{(HANDLING + DROPPING * bool(carry)).format(**bag)}
{" ".join(moves(design))}
{" ".join(actions(design, bag))})"""


def problem(design: Design) -> str:
    lying = (f"(lies {word(item)} {word(name)})" for name, room in design["rooms"].items() for item in room["items"])
    counting = (f"(next n{n} n{n + 1})" for n in range(design["limits"].get("carry", 0)))
    facts = " ".join([f"(at {word(design['start'])}) (load n0)", *lying, *counting])
    return f"(define (problem hunt) (:domain adventure) (:init {facts}) (:goal (won)))"


def condition(design: Design, text: str) -> str:
    verb, _, rest = text.partition(" ")
    if verb == "score":
        return " ".join(f"(used {item})" for item in items(design) if item.startswith("Treasure"))
    return {"has": f"(has {word(rest)})", "not": f"(not ({rest}))"}.get(verb, f"({text})")


def effect(text: str) -> str:
    verb, _, rest = text.partition(" ")
    removal = f"(not (has {word(rest)})) (used {word(rest)})"
    return {"remove": removal, "set": f"({rest})", "clear": f"(not ({rest}))", "win": "(won)", "score": ""}[verb]


def moves(design: Design) -> Iterator[str]:
    for name, room in design["rooms"].items():
        for way in room["exits"].values():
            lock = condition(design, way["when"]) if "when" in way else ""
            ends = word(name), word(way["to"])
            for here, there in [ends] if way.get("one_way") else [ends, ends[::-1]]:
                effects = f"(at {there}) (not (at {here}))"
                yield MOVE.format(name=f"go-{here}-{there}", needs=f"(at {here}) {lock}", effects=effects)


def actions(design: Design, bag: dict[str, str]) -> Iterator[str]:
    for name, room in design["rooms"].items():
        for action in room["actions"]:
            lighter = bag if action["do"][0].startswith("remove") else dict.fromkeys(bag, "")
            yield f"""(:action {word(action["name"])} :parameters ({lighter["loads"]})
  :precondition (and (at {word(name)}) {condition(design, action["when"])} {lighter["can_take"]})
  :effect (and {" ".join(map(effect, action["do"]))} {lighter["take"]}))"""
