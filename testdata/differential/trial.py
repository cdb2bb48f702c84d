"""Lints and runs a batch of programs."""

from collections.abc import Sequence
from dataclasses import dataclass

from .comparison import Finding, Hazard, Outcome
from .toolchain import Toolchain
from .tree import Program
from .unit import Unit


@dataclass(frozen=True)
class Trial:
    toolchain: Toolchain
    # Every program runs on `seeds`, and on `more_seeds` if a finding is unseen.
    seeds: int
    more_seeds: int

    def lint(self, programs: Sequence[Program]) -> list[Outcome]:
        unit, outcomes = Unit(programs), [Outcome(each) for each in programs]
        lines = unit.text.splitlines()
        for found in self.toolchain.lint(unit.text):
            index, _ = unit.places[found.lines[0]]
            site, *notes = (unit.places[line][1] for line in found.lines)
            at_await = "co_await" in lines[found.lines[0] - 1]
            finding = Finding(found.check, site, tuple(notes), at_await)
            outcomes[index].findings.append(finding)
        return outcomes

    def run(self, outcomes: Sequence[Outcome]) -> None:
        """Adds the hazards that happen."""
        unit = Unit([outcome.program for outcome in outcomes])
        self.toolchain.build(unit.text)
        indices = list(range(len(outcomes)))
        for seeds in self.seeds, self.more_seeds:
            for record in self.toolchain.run(indices, seeds):
                index, _ = unit.places[record.lines[0]]
                chain = tuple(unit.places[line][1] for line in record.lines)
                outcomes[index].hazards.add(Hazard(record.check, chain))
            indices = [index for index in indices if outcomes[index].unseen()]
