"""Prints the figures of a run, and programs with their disagreements."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from .comparison import Outcome
from .toolchain import CHECKS
from .unit import lines_of

SECOND_AWAIT = "async-await-after-completion"


def listing(outcome: Outcome) -> str:
    """The program as a source file, with a comment at each disagreement."""
    lines = [f"// From seed {outcome.program.seed}.", '#include "input.h"', ""]
    marks = {(it.site, f"unseen: {it.check}") for it in outcome.unseen()}
    for hazard in outcome.misses():
        marks |= {(site, f"missed: {hazard.check}") for site in hazard.chain}
    for site, text in lines_of(outcome.program):
        comments = sorted(mark for place, mark in marks if place == site)
        lines.append(" // ".join([text, *comments]))
    return "\n".join(lines) + "\n"


@dataclass
class Tally:
    """Counts lines for each check: two operands of one select are one finding."""

    programs: int = 0
    lines: int = 0
    silent: int = 0
    findings: Counter[str] = field(default_factory=Counter)
    unseen: Counter[str] = field(default_factory=Counter)
    misses: Counter[str] = field(default_factory=Counter)
    # In the programs that no second await ever stops.
    reachable: int = 0
    reachable_unseen: int = 0

    def add(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            self.programs += 1
            self.lines += sum(1 for _ in lines_of(outcome.program))
            self.silent += not outcome.findings
            places = {(it.check, it.site) for it in outcome.findings}
            self.findings.update(check for check, _ in places)
            for each in outcome.disagreements():
                (self.misses if each.is_miss else self.unseen)[each.check] += 1
            if all(hazard.check != SECOND_AWAIT for hazard in outcome.hazards):
                self.reachable += len(places)
                unseen = {(it.check, it.site) for it in outcome.unseen()}
                self.reachable_unseen += len(unseen)

    def percent_seen(self, check: str = "") -> float:
        unseen = self.unseen[check] if check else self.unseen.total()
        found = self.findings[check] if check else self.findings.total()
        return 100 * (1 - unseen / max(found, 1))

    def percent_missed(self) -> float:
        seen = self.findings.total() - self.unseen.total()
        return 100 * self.misses.total() / max(seen + self.misses.total(), 1)

    def table(self) -> str:
        counts = self.findings, self.findings - self.unseen, self.misses
        rows = [("check", "findings", "seen", "misses")]
        for check in CHECKS.values():
            found, seen, missed = (str(count[check]) for count in counts)
            rows.append((check, found, seen, missed))
        found, seen, missed = (str(count.total()) for count in counts)
        rows.append(("all", found, seen, missed))
        return "\n".join(
            [
                f"{self.programs} programs, {self.lines} lines, "
                f"{self.silent} programs with no finding",
                *("{:30}{:>9}{:>7}{:>8}".format(*row) for row in rows),
                f"{self.percent_seen():.1f}% of the findings were seen to happen",
                f"{self.reachable - self.reachable_unseen} of {self.reachable} "
                "in the programs that never stop at a second await",
            ]
        )
