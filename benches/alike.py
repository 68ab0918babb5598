"""How often `grade` finds a disguised copy, and how often it pairs programs that are not copies.

    python3 benches/alike.py ROOMWRIGHT FOLDER

FOLDER holds Python programs by different authors. They are only read, and never run.
"""

import ast
import builtins
import csv
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

DISGUISES = ["renamed", "renamed, reworded and reordered", "the same, with lines added"]
CLASS_SIZE = 30
COPIES_IN_A_CLASS = 3


def rename(tree: ast.Module) -> None:
    """Gives a new name to each variable, parameter, function, class, method and field of the program's own."""
    own = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            own.add(node.name)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            own.add(node.id if isinstance(node, ast.Name) else node.attr)
    names = {name: f"v{number}" for number, name in enumerate(sorted(own - set(dir(builtins)))) if "__" not in name}
    for node in ast.walk(tree):
        for field in ("id", "name", "arg", "attr"):
            if (old := getattr(node, field, None)) in names:
                setattr(node, field, names[old])
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]


def reword_and_reorder(tree: ast.Module, chance: random.Random) -> None:
    """Changes every word of every text, so that no room or item keeps its name, and shuffles the functions."""
    ending = "".join(chance.choices("aeioukrst", k=4))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = re.sub(r"[A-Za-z]+", lambda word: word[0][::-1] + ending, node.value)
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    chance.shuffle(functions)
    tree.body = [*functions, *(node for node in tree.body if not isinstance(node, ast.FunctionDef))]


def add_lines(tree: ast.Module, chance: random.Random) -> None:
    """Puts a `print()` before one statement in ten."""
    for node in list(ast.walk(tree)):
        if isinstance(body := getattr(node, "body", None), list):
            for place in reversed(range(len(body))):
                if chance.random() < 0.1:
                    body.insert(place, ast.parse("print()").body[0])


def disguised(program: bytes, level: int, chance: random.Random) -> bytes:
    """Comments and layout are lost at every level."""
    tree = ast.parse(program)
    rename(tree)
    if level >= 1:
        reword_and_reorder(tree, chance)
    if level >= 2:
        add_lines(tree, chance)
    return ast.unparse(tree).encode()


def pairs_in(roomwright: str, programs: dict[str, bytes]) -> set[frozenset[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "class")).mkdir()
        for name, program in programs.items():
            (folder / f"{name}.py").write_bytes(program)
        subprocess.run([roomwright, "grade", folder, "--out", Path(scratch, "out")], capture_output=True, check=False)
        with Path(scratch, "out", "grades.csv").open(encoding="utf-8-sig", newline="") as sheet:
            rows = list(csv.DictReader(sheet))
    return {frozenset([row["student"], other]) for row in rows for other in row["similar_to"].split("; ") if other}


def parses(program: bytes) -> bool:
    try:
        ast.parse(program)
    except (SyntaxError, ValueError):
        return False
    return True


def main() -> None:
    roomwright, folder = sys.argv[1:]
    paths = sorted(Path(folder).rglob("*.py"))
    programs = {f"p{number}": path.read_bytes() for number, path in enumerate(paths)}
    chance = random.Random(1)
    names = chance.sample(sorted(programs), len(programs))
    classes = [names[start : start + CLASS_SIZE] for start in range(0, len(names), CLASS_SIZE)]

    pairs = pairs_in(roomwright, programs)
    print(f"As one class: {len(set().union(*pairs))} of {len(programs)} programs are in {len(pairs)} pairs")
    in_classes = set().union(*(pairs_in(roomwright, {name: programs[name] for name in own}) for own in classes))
    print(f"In classes of {CLASS_SIZE}: {len(set().union(*in_classes))} programs are in {len(in_classes)} pairs")
    for pair in sorted(map(sorted, pairs | in_classes)):
        print("  to read:", *(paths[int(name[1:])] for name in pair))

    for level, disguise in enumerate(DISGUISES):
        found = tried = 0
        for own in classes:
            sound = [name for name in own if parses(programs[name])]
            for start in range(0, len(sound), COPIES_IN_A_CLASS):
                copied = sound[start : start + COPIES_IN_A_CLASS]
                copies = {f"{name}copy": disguised(programs[name], level, chance) for name in copied}
                pairs = pairs_in(roomwright, {name: programs[name] for name in own} | copies)
                found += sum(frozenset([name, f"{name}copy"]) in pairs for name in copied)
                tried += len(copied)
        print(f"Copies found, {disguise}: {found} of {tried}")


if __name__ == "__main__":
    main()
