"""The shortest route by OR-Tools CP-SAT: one worker, and a circuit over shortest-path distances."""

import time
from pathlib import Path

import networkx as nx
from ortools.sat.python import cp_model

from measure import expect
from peer_validate import item_rooms, load, passages


def fewest_moves(path: Path) -> tuple[int, float]:
    """The optimum, and the CPU seconds of the solve call alone."""
    design = load(path)
    stops = [design["start"], *item_rooms(design), design["villain"]["room"]]
    last = len(stops) - 1
    distance = dict(nx.all_pairs_shortest_path_length(passages(design)))

    model = cp_model.CpModel()
    legs = [(a, b) for a in range(last) for b in range(1, last + 1) if a != b and (a, b) != (0, last)]
    taken = {leg: model.new_bool_var(str(leg)) for leg in legs}
    model.add_circuit([(last, 0, True), *((a, b, taken[a, b]) for a, b in legs)])
    model.minimize(sum(distance[stops[a]][stops[b]] * taken[a, b] for a, b in legs))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    began = time.process_time()
    status = solver.solve(model)
    seconds = time.process_time() - began
    expect(status == cp_model.OPTIMAL, f"CP-SAT did not solve {path}")
    return round(solver.objective_value), seconds
