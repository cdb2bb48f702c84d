"""What a statement may name and do at the place where it is written."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from ..tree import Node


class Kind(Enum):
    FLAG = auto()
    INDEX = auto()
    GUARD = auto()
    TRIED_GUARD = auto()
    OPTIONAL_GUARD = auto()
    READER = auto()
    LINES = auto()
    WRITER = auto()
    INBOX = auto()
    OUTBOX = auto()
    FUTURE = auto()
    SEMAPHORE = auto()
    GROUP = auto()
    HANDLES = auto()
    COUNTER = auto()


@dataclass(frozen=True)
class Variable:
    kind: Kind
    name: str
    type: str = "auto"
    # An expression that gives it a new value, if it can be assigned.
    fresh: str = ""
    # For a future: what it is, the flag that says it is done, its abort handle.
    operation: Operation | None = None
    done: str = ""
    aborter: str = ""


@dataclass(frozen=True)
class Operation:
    """An expression that can be awaited."""

    text: str
    # Gives the statement that stores an output. None if there is no data in it.
    keep: Callable[[str], str] | None = None
    # The streams and futures that it works on.
    subjects: tuple[Variable, ...] = ()
    gives_void: bool = False
    gives_io_result: bool = False


@dataclass(frozen=True)
class Context:
    depth: int = 0
    # The tag of the innermost loop, and the label that a `goto` can reach.
    loop: str = ""
    label: str = ""
    may_break: bool = False
    may_leave: bool = True
    may_await: bool = True
    may_spawn: bool = True
    in_try: bool = False
    # How many of the loops around it, also in callers, outside input drives.
    driven_loops: int = 0


@dataclass
class Scope:
    """A block that is being written."""

    context: Context
    parent: Scope | None = None
    variables: list[Variable] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    # Whether anything more would be dead code.
    ended: bool = False

    def nested(self, context: Context | None = None) -> Scope:
        return Scope(context or self.context, self)

    def enclosing(self) -> list[Scope]:
        """Itself and the scopes around it, innermost first."""
        return [self, *(self.parent.enclosing() if self.parent else [])]

    def visible(self, *kinds: Kind) -> list[Variable]:
        return [
            variable
            for scope in self.enclosing()
            for variable in scope.variables
            if variable.kind in kinds
        ]
