"""A program's variables as a flat table from a path to a text, a whole number or a list of texts.

A dict or an object is a record, and each of its fields has the path RECORD + SEPARATOR + KEY. A record has one name
however many variables hold it, and any other variable that holds it has that name as its text. So
`here = rooms['Hall']` reads as `here = 'Hall'`.
"""

from __future__ import annotations

import collections
import enum
import types
from typing import Any

SEPARATOR = "\x1f"
LONGEST_TEXT = 80
MOST_FIELDS = 20_000
SEQUENCES = (list, tuple, set, frozenset, collections.deque)
FUNCTIONS = (types.FunctionType, types.MethodType)


def text_of(value: object) -> str:
    text = (value if isinstance(value, str) else str(value))[:LONGEST_TEXT]
    return text if text.isascii() else text.encode(errors="replace").decode()


def scalar(value: object) -> str | int | None:
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, (str, bool, float)):
        return text_of(value)
    if isinstance(value, int):
        return max(-(2**62), min(value, 2**62))
    return value.__name__ if isinstance(value, FUNCTIONS) else None


class Record:
    def __init__(self, owner: Record | None, key: str, fields: dict[Any, Any]) -> None:
        self.owner, self.key, self.fields = owner, key, fields
        self.is_in_a_map = False
        self.own_name: str | None = None

    def path(self) -> str:
        return self.own_name or (self.owner.path() + self.key + SEPARATOR if self.owner else "")

    def is_inside(self, other: Record) -> bool:
        return self is other or (self.owner is not None and self.owner.is_inside(other))


class Snapshot:
    def __init__(self, own_modules: set[str]) -> None:
        self.own_modules = own_modules
        self.records: dict[int, Record] = {}
        self.todo: list[Record] = []
        self.named: dict[str, list[tuple[Record, str]]] = {}
        self.values: list[tuple[Record, str, object]] = []
        self.references: list[tuple[Record, str, Record]] = []

    def fields_of(self, value: Any) -> dict[Any, Any] | None:
        if isinstance(value, dict):
            return value
        if isinstance(value, SEQUENCES):
            names = getattr(value, "_fields", None)
            return dict(zip(names, value)) if names else dict(enumerate(value))
        module = value.__name__ if isinstance(value, types.ModuleType) else None
        module = module or (value if isinstance(value, type) else type(value)).__module__
        if module not in self.own_modules and not isinstance(value, types.SimpleNamespace):
            return None
        slots = [name for name in getattr(type(value), "__slots__", ()) if hasattr(value, name)]
        return {**getattr(value, "__dict__", {}), **{name: getattr(value, name) for name in slots}}

    def label(self, value: object) -> str | None:
        """What stands for a value in a list: its text, its name, or its first part."""
        if isinstance(value, (str, enum.Enum)) or value is None:
            return str(scalar(value))
        fields = self.fields_of(value) or {}
        names = (fields.get(key) for key in ("name", "Name", "_name", "title", 0))
        return next((text_of(name) for name in names if isinstance(name, str)), None)

    def visit(self, record: Record) -> None:
        parts = []
        for key, value in list(record.fields.items()):
            key = key if type(key) is str and key.isascii() else text_of(scalar(key) or key)
            if key.startswith("__"):
                continue
            if type(value) is str:
                self.values.append((record, key, text_of(value)))
            elif isinstance(value, FUNCTIONS) and value.__name__ == key:
                continue
            elif scalar(value) is not None:
                self.values.append((record, key, scalar(value)))
            elif not self.add_as_list(record, key, value):
                parts.append((key, value))
        held = [(key, self.record_of(record, key, value)) for key, value in parts]
        is_map = record.owner is not None and len(parts) > 2 and len({type(value) for _, value in parts}) == 1
        for key, part in held:
            if part is not None:
                if is_map and not part.is_in_a_map and not record.is_inside(part):
                    part.owner, part.key, part.is_in_a_map = record, key, True
                self.references.append((record, key, part))

    def add_as_list(self, record: Record, key: str, value: Any) -> bool:
        """Returns whether the list says all there is to say about the value."""
        if type(value) is dict and all(isinstance(it, int) for it in value.values()):
            # A bag may be a dict of what is held, or of how many.
            counts = [(text_of(name), min(max(count, 0), 20)) for name, count in value.items()]
            self.values.append((record, key, [name for name, count in counts for _ in range(count)]))
            return False
        if not isinstance(value, SEQUENCES) or hasattr(value, "_fields") or len(value) > MOST_FIELDS:
            return False
        if 1 < len(value) <= 3 and all(type(it) is int for it in value):
            self.values.append((record, key, text_of(tuple(value))))
            return True
        labels = [str(it) if type(it) is int else self.label(it) for it in value]
        is_mixed = {str, int} <= {type(it) for it in value}
        if None in labels or is_mixed:
            return False
        self.values.append((record, key, sorted(map(str, labels)) if isinstance(value, (set, frozenset)) else labels))
        return all(scalar(it) is not None for it in value)

    def record_of(self, owner: Record, key: str, value: object) -> Record | None:
        if id(value) not in self.records:
            fields = self.fields_of(value)
            if fields is None:
                return None
            record = self.records[id(value)] = Record(owner, key, fields)
            self.todo.append(record)
            is_object = not isinstance(value, (dict, type, types.ModuleType, *SEQUENCES))
            name = self.label(value) if is_object or (isinstance(value, dict) and key.isdigit()) else None
            if name:
                self.named.setdefault(type(value).__name__, []).append((record, name))
        return self.records[id(value)]

    def table(self) -> dict[str, object]:
        for kind, records in self.named.items():
            # The only one of its kind is the player or the game, and its name may be anything that was typed.
            for record, name in records if len(records) > 1 else ():
                record.own_name = kind + SEPARATOR + name + SEPARATOR
        paths = {id(record): record.path() for record in self.todo}
        table: dict[str, object] = {}
        for owner, key, part in self.references:
            if part.own_name or part.owner is not owner or part.key != key:
                table[paths[id(owner)] + key] = paths[id(part)].split(SEPARATOR)[-2]
        table.update((paths[id(owner)] + key, value) for owner, key, value in self.values)
        return table


def snapshot(variables: dict[str, object], own_modules: set[str]) -> dict[str, object]:
    state = Snapshot(own_modules)
    state.todo.append(Record(None, "", variables))
    try:
        for record in state.todo:
            if len(state.values) + len(state.todo) < MOST_FIELDS:
                state.visit(record)
        return state.table()
    except Exception:
        # The program's own properties and hashes run here, and their faults are not faults of the game.
        return {}
