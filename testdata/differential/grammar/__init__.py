"""Writes a random program. No production knows whether its code is a hazard."""

from ..tree import Program
from . import calls, classes, control, futures, locks, races, spawns, streams
from .builder import Builder
from .scope import Context, Scope

TOPICS = [locks.RULES, streams.RULES, races.RULES, futures.RULES, spawns.RULES]


def generate(seed: int) -> Program:
    builder = Builder(seed)
    builder.rules = control.RULES | calls.RULES | classes.RULES
    # Each program dwells on two topics, so that their statements meet.
    favoured = builder.random.sample(TOPICS, 2)
    for topic in TOPICS:
        factor = 1.0 if topic in favoured else 0.08
        builder.rules |= {rule: weight * factor for rule, weight in topic.items()}
    body = builder.fill(Scope(Context()), 3, 5)
    builder.define("rt::Task<> run(Input& in) {", body, "co_return;", "}")
    return Program(seed, tuple(builder.functions))
