"""Removes statements from a program so that what is left still compiles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from .tree import NAME, Block, Node, Program


@dataclass(frozen=True)
class Cut:
    node: int
    # The one of its blocks that takes its place, if any.
    kept: int | None = None


def possible_cuts(program: Program) -> Iterator[Cut]:
    for function in program.functions:
        for node in list(function.walk())[1:]:
            yield Cut(node.id)
            for index, block in enumerate(node.blocks()):
                if block:
                    yield Cut(node.id, index)


def mentions(block: Block) -> Iterator[tuple[str, Node]]:
    """In the order of the text, so that a name's declaration comes first."""
    for node in block:
        for part in node.tag, *node.parts:
            if isinstance(part, str):
                yield from ((name, node) for name in NAME.findall(part))
            else:
                yield from mentions(part)


def cut_block(block: Block, cuts: dict[int, int | None]) -> Block:
    left: list[Node] = []
    for node in block:
        if node.id not in cuts:
            parts = [
                part if isinstance(part, str) else cut_block(part, cuts)
                for part in node.parts
            ]
            left.append(replace(node, parts=tuple(parts)))
        elif (kept := cuts[node.id]) is not None:
            left += cut_block(node.blocks()[kept], cuts)
    return tuple(left)


def called_functions(functions: Block) -> Block:
    *callees, entry = functions
    kept = [entry]
    for callee in reversed(callees):
        own_name = NAME.findall(str(callee.parts[0]))[0]
        if any(name == own_name for name, _ in mentions(tuple(kept))):
            kept.insert(0, callee)
    return tuple(kept)


def apply(program: Program, cuts: Iterable[Cut]) -> Program:
    """Also cuts each use of a name whose declaration has gone."""
    declarers: dict[str, int] = {}
    for name, node in mentions(program.functions):
        declarers.setdefault(name, node.id)
    pending: dict[int, int | None] = {}
    for cut in cuts:
        pending.setdefault(cut.node, cut.kept)
    while pending:
        program = replace(program, functions=cut_block(program.functions, pending))
        left = {node.id for node in program.walk()}
        pending = {
            node.id: None
            for name, node in mentions(program.functions)
            if declarers[name] not in left
        }
    return replace(program, functions=called_functions(program.functions))
