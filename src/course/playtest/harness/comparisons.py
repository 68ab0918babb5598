"""Notes what a program compares a typed line with. The commands that it understands are made of those words."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import KeysView, ValuesView

FIRST, SECOND = "__roomwright_first__", "__roomwright_second__"
TESTS = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)
METHODS = ("startswith", "endswith", "get", "index", "count", "find", "pop", "remove")
MOST_WORDS = 60
MOST_COMPARISONS = 400


def through(hook: str, operand: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(hook, ast.Load()), operand)
    return ast.copy_location(ast.Call(name, [operand], []), operand)


def pass_operands_through_hooks(tree: ast.AST) -> None:
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], TESTS):
            node.left, node.comparators[0] = through(FIRST, node.left), through(SECOND, node.comparators[0])
        elif isinstance(node, ast.Subscript) and isinstance(node.slice, (ast.Name, ast.Call, ast.Subscript)):
            node.value, node.slice = through(FIRST, node.value), through(SECOND, node.slice)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.args:
            is_a_test = node.func.attr in METHODS and not isinstance(node.args[0], ast.Starred)
            if is_a_test:
                node.func.value, node.args[0] = through(FIRST, node.func.value), through(SECOND, node.args[0])


def words_of(value: object) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, (list, tuple, set, frozenset, dict, KeysView, ValuesView)):
        return sorted(it for it in value if isinstance(it, str))[:MOST_WORDS]
    return []


def as_line(value: object) -> str:
    """A line may have been split into a list of words."""
    if isinstance(value, list) and all(isinstance(it, str) for it in value):
        return " ".join(value)
    return value if isinstance(value, str) else ""


class Comparisons:
    def __init__(self) -> None:
        self.typed = ""
        self.operands: list[object] = []
        self.noted: dict[tuple[int, str, str], None] = {}
        setattr(builtins, FIRST, self.first)
        setattr(builtins, SECOND, self.second)

    def begin_turn(self, typed: str) -> None:
        self.typed, self.operands, self.noted = typed.lower(), [], {}

    def first(self, operand: object) -> object:
        self.operands.append(operand)
        return operand

    def second(self, operand: object) -> object:
        first = self.operands.pop() if self.operands else None
        for one, other in ((first, operand), (operand, first)):
            part = as_line(one).strip().lower()
            if part and part in self.typed and len(self.noted) < MOST_COMPARISONS:
                are_lists = isinstance(one, list) and isinstance(other, list)
                for wanted in [as_line(other)] if are_lists else words_of(other):
                    self.noted[sys._getframe(1).f_lineno, part, wanted] = None
        return operand
