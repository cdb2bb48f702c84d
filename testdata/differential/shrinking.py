"""Cuts a program down while it keeps its disagreement.

A translation unit has a fixed cost, so each step tries many programs at once.
"""

from collections.abc import Sequence

from . import cuts
from .comparison import Disagreement, Outcome
from .tree import Program
from .trial import Trial
from .unit import lines_of


def length(program: Program) -> int:
    return sum(1 for _ in lines_of(program))


def survivors(
    trial: Trial, programs: Sequence[Program], goal: Disagreement
) -> dict[Program, Outcome]:
    """Those that still have the disagreement. Linting alone rules many out."""
    candidates = [
        program
        for program in dict.fromkeys(programs)
        if any(site == goal.site for site, _ in lines_of(program))
    ]
    outcomes = [
        outcome
        for outcome in (trial.lint(candidates) if candidates else [])
        if goal.is_miss or goal in outcome.disagreements()
    ]
    if outcomes:
        trial.run(outcomes)
    return {it.program: it for it in outcomes if goal in it.disagreements()}


def shrink(trial: Trial, outcome: Outcome, goal: Disagreement) -> Outcome:
    """Ends at a program that loses the disagreement with any further cut."""
    while True:
        program = outcome.program
        smaller = {it: cuts.apply(program, [it]) for it in cuts.possible_cuts(program)}
        alone = survivors(trial, list(smaller.values()), goal)
        if not alone:
            return outcome
        # Cuts that work alone often work together: try ever more of the largest.
        good = [cut for cut in smaller if smaller[cut] in alone]
        good.sort(key=lambda cut: length(smaller[cut]))
        merged = [cuts.apply(program, good[:n]) for n in range(2, len(good) + 1)]
        together = survivors(trial, [it for it in merged if it not in alone], goal)
        outcome = min((alone | together).values(), key=lambda it: length(it.program))
