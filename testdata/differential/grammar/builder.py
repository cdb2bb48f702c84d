"""The random choices, fresh names and finished functions of one program."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from ..tree import Block, Node
from .scope import Kind, Scope, Variable

T = TypeVar("T")

# A rule adds statements to the scope, or none if it doesn't apply there.
Rule = Callable[["Builder", Scope], None]

MAX_DEPTH = 4
STATEMENTS = 14


class Builder:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.rules: dict[Rule, float] = {}
        self.functions: list[Node] = []
        self._numbers = itertools.count(1)
        self._ids = itertools.count()
        self._budget = STATEMENTS

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def choose(self, options: Sequence[T]) -> T:
        return self.random.choice(options)

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def name(self, stem: str) -> str:
        return f"{stem}{next(self._numbers)}"

    def ask(self, question: str, *arguments: str) -> str:
        """A call of the run's Input, at a site of its own."""
        return f"in.{question}({', '.join([str(next(self._numbers)), *arguments])})"

    def anew(self, text: str) -> str:
        """The same text, with its calls of the Input at new sites."""
        return re.sub(r"(in\.\w+\()\d+", lambda m: f"{m[1]}{next(self._numbers)}", text)

    def node(self, *parts: str | Block, tag: str = "") -> Node:
        return Node(next(self._ids), parts, tag)

    def add(self, scope: Scope, *parts: str | Block, tag: str = "") -> None:
        scope.nodes.append(self.node(*parts, tag=tag))

    def define(self, *parts: str | Block) -> None:
        self.functions.append(self.node(*parts))

    def declare(self, scope: Scope, variable: Variable, *lines: str) -> Variable:
        default = f"{variable.type} {variable.name} = {variable.fresh};"
        self.add(scope, *(lines or [default]))
        scope.variables.append(variable)
        return variable

    def need(
        self, scope: Scope, kind: Kind, declare: Callable[[Builder, Scope], Variable]
    ) -> Variable:
        """A visible variable, or a new one here or in a scope around here."""
        known = scope.visible(kind)
        if known and self.chance(0.85):
            return self.choose(known)
        return declare(self, self.home(scope))

    def home(self, scope: Scope) -> Scope:
        """Where to declare something that `scope` needs."""
        around = scope.enclosing()
        return around[-1] if self.chance(0.3) else self.choose(around)

    def may_nest(self, scope: Scope) -> bool:
        return self._budget > 0 and scope.context.depth < MAX_DEPTH

    def fill(self, scope: Scope, least: int = 1, most: int = 3) -> Block:
        """Adds random statements to a new scope, and gives all that it has."""
        scope.context = replace(scope.context, depth=scope.context.depth + 1)
        for index in range(self.random.randint(least, most)):
            if scope.ended or (self._budget <= 0 and index >= least):
                break
            if scope.context.depth > MAX_DEPTH + 1:
                break
            self._budget -= 1
            before = len(scope.nodes)
            while len(scope.nodes) == before:
                self.weighted(self.rules)(self, scope)
        return tuple(scope.nodes)
