"""Seeded pitches of any size: a random spanning tree of a grid, with some walls knocked through."""

import random

import networkx as nx

Cell = tuple[int, int]
DIRECTIONS = {(0, 1): "north", (0, -1): "south", (1, 0): "east", (-1, 0): "west"}


def maze(width: int, height: int, seed: int, loops: float = 0.2) -> str:
    """A pitch that passes: an item in every room but two, and the villain in a dead end."""
    luck = random.Random(seed)
    walls = list(nx.grid_2d_graph(width, height).edges)
    luck.shuffle(walls)
    joined, passages, spare = nx.utils.UnionFind(), nx.Graph(), []
    for one, other in walls:
        if joined[one] == joined[other]:
            spare.append((one, other))
        else:
            joined.union(one, other)
            passages.add_edge(one, other)
    villain = max(cell for cell, degree in passages.degree if degree == 1)
    start = min(cell for cell in passages if cell != villain)
    passages.add_edges_from(spare[: int(loops * width * height)])

    lines = ["title: Maze", "theme: A maze", "story: Gather everything.", f"start: {name(start)}"]
    lines += [f"villain: {{name: Minotaur, room: {name(villain)}}}", "rooms:"]
    for x, y in sorted(passages):
        exits = (f"{DIRECTIONS[to[0] - x, to[1] - y]}: {name(to)}" for to in passages[x, y])
        lines += [f"  {name((x, y))}:", f"    exits: {{{', '.join(exits)}}}"]
        if (x, y) not in (start, villain):
            lines.append(f"    item: I{x}_{y}")
    return "\n".join(lines) + "\n"


def name(cell: Cell) -> str:
    return f"R{cell[0]}_{cell[1]}"
