"""Compiles the program and its own modules once, and runs them afresh for each game."""

from __future__ import annotations

import ast
import builtins
import os
import sys
import types
from importlib.machinery import ModuleSpec

from .comparisons import pass_operands_through_hooks
from .stop import STOP

CHECK = "__roomwright_check__"


def compile_stoppable(text: str, path: str, notes_comparisons: bool) -> types.CodeType:
    tree = ast.parse(text, path)
    if notes_comparisons:
        pass_operands_through_hooks(tree)
    for node in ast.walk(tree) if "except" in text else ():
        if isinstance(node, ast.ExceptHandler):
            check = ast.Expr(ast.Call(ast.Name(CHECK, ast.Load()), [], []))
            for part in ast.walk(check):
                ast.copy_location(part, node.body[0])
            node.body.insert(0, check)
    return compile(tree, path, "exec", dont_inherit=True)


def read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


class Loader:
    """It is also the finder that `import` asks for the program's own modules."""

    def __init__(self, program: str, modules: list[str]) -> None:
        self.program = os.path.abspath(program)
        self.paths = {path[:-3].replace("/__init__", "").replace("/", "."): os.path.abspath(path) for path in modules}
        self.module_names = {"__main__", *self.paths}
        self.texts = {path: read(path) for path in [self.program, *self.paths.values()]}
        self.text = "\n".join(self.texts.values())
        self.compiled: dict[tuple[str, bool], types.CodeType] = {}
        self.notes_comparisons = False
        self.main = types.ModuleType("__main__")
        self.folder = os.getcwd()
        setattr(builtins, CHECK, STOP.check)
        sys.meta_path.insert(0, self)
        sys.path[0] = self.folder

    def code(self, path: str) -> types.CodeType:
        key = path, self.notes_comparisons
        if key not in self.compiled:
            self.compiled[key] = compile_stoppable(self.texts[path], *key)
        return self.compiled[key]

    def run(self, notes_comparisons: bool) -> None:
        self.notes_comparisons = notes_comparisons
        for name in self.paths:
            sys.modules.pop(name, None)
        os.chdir(self.folder)
        sys.argv = [self.program]
        self.main = sys.modules["__main__"] = types.ModuleType("__main__")
        self.main.__file__ = self.program
        exec(self.code(self.program), self.main.__dict__)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.paths:
            return None
        spec = ModuleSpec(name, self, origin=self.paths[name])  # type: ignore[arg-type]
        spec.has_location = True
        if self.paths[name].endswith("__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(self.paths[name])]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        exec(self.code(self.paths[module.__name__]), module.__dict__)

    def own_frames(self, frame: types.FrameType | None) -> list[types.FrameType]:
        """The calls under way in the student's own code, innermost first."""
        frames = []
        while frame:
            if frame.f_code.co_filename in self.texts:
                frames.append(frame)
            frame = frame.f_back
        return frames

    def line_in(self, stack: list[tuple[str, int]]) -> int | None:
        return next((line for path, line in stack if path == self.program), None)
