"""Prints many programs as one translation unit, and maps its lines back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .tree import Block, Program


@dataclass(frozen=True, order=True)
class Site:
    """A line of a program, named so that it survives shrinking."""

    node: int
    part: int


def unindented(block: Block) -> Iterator[tuple[Site, str]]:
    for node in block:
        for index, part in enumerate(node.parts):
            if not isinstance(part, str):
                yield from unindented(part)
            elif part:
                yield Site(node.id, index), part


def lines_of(program: Program) -> Iterator[tuple[Site, str]]:
    depth = 0
    for site, text in unindented(program.functions):
        depth -= text.startswith("}")
        yield site, "  " * depth + text
        depth += text.endswith("{")


class Unit:
    def __init__(self, programs: Sequence[Program]) -> None:
        # For each line number, the index of its program and its site there.
        self.places: dict[int, tuple[int, Site]] = {}
        lines = ['#include "input.h"']
        for index, program in enumerate(programs):
            lines.append(f"namespace program{index} {{ // seed {program.seed}")
            for site, text in lines_of(program):
                lines.append(text)
                self.places[len(lines)] = index, site
            lines.append("}")
        entries = ", ".join(f"program{index}::run" for index in range(len(programs)))
        lines.append(f"std::vector<Program> programs() {{ return {{{entries}}}; }}")
        self.text = "\n".join(lines) + "\n"
