"""Matches the findings in a program with the hazards that happened in it."""

from dataclasses import dataclass, field

from .tree import Program
from .unit import Site

SPAWN = "async-unbounded-spawn"
ORPHAN = "async-timeout-drops-handle"


@dataclass(frozen=True, order=True)
class Finding:
    check: str
    site: Site
    notes: tuple[Site, ...] = ()
    at_await: bool = True


@dataclass(frozen=True, order=True)
class Hazard:
    check: str
    # The awaits that led to it, outermost first; or the spawn whose peak grew.
    chain: tuple[Site, ...]


def describes(finding: Finding, hazard: Hazard) -> bool:
    if finding.check != hazard.check:
        return False
    # A hazard in a callee can be reported at the call. No chain shows that call if
    # the hazard is a spawn, or if the task is stored before it is awaited.
    by_notes = hazard.check == SPAWN or not finding.at_await
    sites = [finding.site, *(finding.notes if by_notes else ())]
    return any(site in hazard.chain for site in sites)


def accounts_for(finding: Finding, hazard: Hazard) -> bool:
    """Abandoned attempts that pile up are the business of their timeout."""
    if (finding.check, hazard.check) == (ORPHAN, SPAWN):
        return hazard.chain[0] in (finding.site, *finding.notes)
    return describes(finding, hazard)


@dataclass(frozen=True, order=True)
class Disagreement:
    is_miss: bool
    check: str
    site: Site


@dataclass
class Outcome:
    program: Program
    findings: list[Finding] = field(default_factory=list)
    hazards: set[Hazard] = field(default_factory=set)

    def unseen(self) -> list[Finding]:
        """The suspected false alarms."""
        return [
            finding
            for finding in self.findings
            if not any(describes(finding, hazard) for hazard in self.hazards)
        ]

    def misses(self) -> list[Hazard]:
        return [
            hazard
            for hazard in sorted(self.hazards)
            if not any(accounts_for(finding, hazard) for finding in self.findings)
        ]

    def disagreements(self) -> set[Disagreement]:
        missed = {Disagreement(True, it.check, it.chain[0]) for it in self.misses()}
        return missed | {Disagreement(False, it.check, it.site) for it in self.unseen()}
