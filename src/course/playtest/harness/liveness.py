"""Which variables a piece of code may still read, by a backward pass over its bytecode.

A variable that will be overwritten before it is read, such as the last command, is no part of the game's state.
"""

from __future__ import annotations

import bisect
import dis
import types

SCOPES = ("FAST", "NAME", "GLOBAL")
JUMPS = {*dis.hasjrel, *dis.hasjabs}
NO_NEXT = ("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE", "JUMP_FORWARD", "JUMP_ABSOLUTE", "JUMP_BACKWARD")

STATEMENT_ENDS = ("STORE_", "POP_TOP", "RETURN_")


def accesses(instruction: dis.Instruction) -> list[tuple[str, str]]:
    """Each "LOAD" or "STORE" with its variable, in order. Newer Pythons do two in one instruction."""
    words = instruction.opname.split("_")
    verbs = [verb for verb, scope in zip(words, words[1:]) if verb in ("LOAD", "STORE") and scope in SCOPES]
    names = instruction.argval if isinstance(instruction.argval, tuple) else (instruction.argval,)
    return list(zip(verbs, names))


class Liveness:
    def __init__(self, code: types.CodeType) -> None:
        bytecode = dis.Bytecode(code)
        self.instructions = list(bytecode)
        self.offsets = [instruction.offset for instruction in self.instructions]
        self.captured = {*code.co_cellvars, *code.co_freevars}
        self.successors = self.find_successors(getattr(bytecode, "exception_entries", []))
        self.before: list[frozenset[str]] = [frozenset()] * len(self.instructions)
        self.solve()

    def find_successors(self, handlers: list[tuple[int, ...]]) -> list[list[int]]:
        index_of = {offset: index for index, offset in enumerate(self.offsets)}
        successors = []
        # Before Python 3.11 there is no table of handlers, so any that was set up earlier may be next.
        set_up: list[int] = []
        for index, instruction in enumerate(self.instructions):
            following = [] if instruction.opname.startswith(NO_NEXT) else [index + 1]
            if instruction.opcode in JUMPS:
                (set_up if instruction.opname.startswith("SETUP_") else following).append(index_of[instruction.argval])
            set_up = [handler for handler in set_up if handler > index]
            following += [index_of[target] for start, end, target, *_ in handlers if start <= instruction.offset < end]
            successors.append([it for it in following + set_up if it < len(self.instructions)])
        return successors

    def solve(self) -> None:
        effects = [accesses(instruction)[::-1] for instruction in self.instructions]
        has_changed = True
        while has_changed:
            has_changed = False
            for index in reversed(range(len(effects))):
                live = self.after(index)
                for verb, name in effects[index]:
                    live = live | {name} if verb == "LOAD" else live - {name}
                if live != self.before[index]:
                    self.before[index], has_changed = live, True

    def after(self, index: int) -> frozenset[str]:
        following = self.successors[index]
        if len(following) == 1:
            return self.before[following[0]]
        return frozenset().union(*(self.before[it] for it in following))

    def index_at(self, offset: int) -> int:
        index = max(bisect.bisect_right(self.offsets, offset) - 1, 0)
        return index + (self.instructions[index].opname == "PRECALL")

    def live_at(self, offset: int) -> frozenset[str]:
        index = self.index_at(offset)
        return self.after(index) | self.captured | self.already_loaded(index)

    def already_loaded(self, index: int) -> set[str]:
        """In `room = step(room, input())`, the room has been read by the time the program waits."""
        names: set[str] = set()
        for instruction in reversed(self.instructions[:index]):
            if instruction.opname.startswith(STATEMENT_ENDS) or instruction.opcode in JUMPS:
                break
            names.update(name for verb, name in accesses(instruction) if verb == "LOAD")
            if instruction.is_jump_target:
                break
        return names

    def drops_result(self, offset: int, read_elsewhere: set[str]) -> bool:
        """Whether the value of the call at this offset is never used."""
        index = self.index_at(offset) + 1
        if index == len(self.instructions):
            return False
        following = self.instructions[index]
        stored = [name for verb, name in accesses(following) if verb == "STORE"]
        if following.opname in ("STORE_FAST", "STORE_NAME", "STORE_GLOBAL"):
            return stored[0] not in self.after(index) and (
                "FAST" in following.opname or stored[0] not in read_elsewhere
            )
        return following.opname == "POP_TOP"
