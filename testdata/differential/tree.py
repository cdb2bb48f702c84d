"""A generated program: lines of C++, nested so that parts can be cut out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

# Every name that the grammar makes ends in a number, and is unique in its program.
NAME = re.compile(r"\b[a-z_]+\d+\b")


@dataclass(frozen=True)
class Node:
    """A statement or a function. Its own lines stand or fall together."""

    id: int
    parts: tuple[str | Block, ...]
    # A name that the text doesn't spell: it ties a `break` to its loop.
    tag: str = ""

    def blocks(self) -> list[Block]:
        return [part for part in self.parts if not isinstance(part, str)]

    def walk(self) -> Iterator[Node]:
        yield self
        for block in self.blocks():
            for node in block:
                yield from node.walk()


Block = tuple[Node, ...]
Parts = list[str | Block]


@dataclass(frozen=True)
class Program:
    seed: int
    # Callees come first. The last is `run`, the entry point.
    functions: Block

    def walk(self) -> Iterator[Node]:
        for function in self.functions:
            yield from function.walk()
