"""The script that an instructor might write: counts and reachability for each design in a folder."""

import sys
from pathlib import Path
from typing import Any

import networkx as nx
import yaml


def load(path: Path) -> dict[str, Any]:
    design: dict[str, Any] = yaml.load(path.read_bytes(), Loader=yaml.CSafeLoader)
    return design


def passages(design: dict[str, Any]) -> nx.DiGraph:
    """No route passes through the villain's room."""
    graph = nx.DiGraph()
    graph.add_nodes_from(design["rooms"])
    for name, room in design["rooms"].items():
        if name != design["villain"]["room"]:
            graph.add_edges_from((name, to) for to in room["exits"].values())
    return graph


def item_rooms(design: dict[str, Any]) -> list[str]:
    return [name for name, room in design["rooms"].items() if "item" in room]


def passes(design: dict[str, Any]) -> bool:
    items = item_rooms(design)
    reached = nx.descendants(passages(design), design["start"])
    return len(design["rooms"]) >= 8 and len(items) >= 6 and reached >= {*items, design["villain"]["room"]}


if __name__ == "__main__":
    failed = [path for path in sorted(Path(sys.argv[1]).glob("*.yaml")) if not passes(load(path))]
    print(*failed, sep="\n")
    sys.exit(1 if failed else 0)
