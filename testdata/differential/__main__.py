"""Lints random programs, runs them under the hazard monitor, and compares.

Exits with 0 if the targets are met, 1 if not, and 2 if a tool failed.
"""

import argparse
import sys
from pathlib import Path

from .comparison import Outcome
from .grammar import generate
from .report import Tally, listing
from .shrinking import shrink
from .toolchain import Toolchain, ToolError
from .trial import Trial

PROGRAMS_PER_UNIT = 200
# With fewer findings, a check counts only in the total.
ENOUGH_TO_JUDGE = 100


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="differential", description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, required=True, help="the build folder")
    add("--linter", type=Path, help="default: BUILD/bin/awaitlint")
    add("--work", type=Path, help="for its files (default: BUILD/differential)")
    add("--compiler", default="clang++-22")
    add("--first", type=int, default=0, help="the seed of the first program")
    add("--programs", type=positive, default=100)
    add("--seeds", type=positive, default=300, help="simulations of each program")
    add(
        "--more-seeds",
        type=positive,
        default=3000,
        help="simulations of a program that has a finding not yet seen",
    )
    add(
        "--shrink",
        type=int,
        default=0,
        metavar="N",
        help="shrink up to N programs that disagree, those with a miss first",
    )
    add("--most-missed", type=float, default=0.1, help="a target, in %% (default: 0.1)")
    add("--least-seen", type=float, default=95, help="a target, in %% (default: 95)")
    return parser.parse_args()


def write_out(trial: Trial, outcomes: list[Outcome], shrunk: int, work: Path) -> None:
    outcomes = sorted(outcomes, key=lambda outcome: not outcome.misses())
    for index, outcome in enumerate(outcomes):
        goal = max(outcome.disagreements())
        if index < shrunk:
            outcome = shrink(trial, outcome, goal)
        path = work / f"seed-{outcome.program.seed}.cpp"
        path.write_text(listing(outcome))
        print(f"{'missed' if goal.is_miss else 'unseen'}: {goal.check}: {path}")


def main(options: argparse.Namespace) -> int:
    work = options.work or options.build / "differential"
    toolchain = Toolchain(
        options.linter or options.build / "bin/awaitlint",
        options.compiler,
        options.build / "lib/rt-harness.rsp",
        work,
    )
    toolchain.prepare()
    for stale in work.glob("seed-*.cpp"):
        stale.unlink()
    trial = Trial(toolchain, options.seeds, options.more_seeds)

    tally, disagreeing = Tally(), []
    seeds = range(options.first, options.first + options.programs)
    for start in range(0, len(seeds), PROGRAMS_PER_UNIT):
        outcomes = trial.lint([*map(generate, seeds[start:][:PROGRAMS_PER_UNIT])])
        trial.run(outcomes)
        tally.add(outcomes)
        disagreeing += [outcome for outcome in outcomes if outcome.disagreements()]
        print(f"{tally.programs} of {len(seeds)} programs", file=sys.stderr)

    write_out(trial, disagreeing, options.shrink, work)
    print(tally.table())
    failures = []
    if tally.percent_missed() > options.most_missed:
        failures.append(f"more than {options.most_missed}% missed")
    judged = [name for name, n in tally.findings.items() if n >= ENOUGH_TO_JUDGE]
    for check in ["", *judged]:
        if tally.percent_seen(check) < options.least_seen:
            failures.append(f"less than {options.least_seen}% seen {check}".strip())
    for failure in failures:
        print(f"target not met: {failure}")
    return int(bool(failures))


if __name__ == "__main__":
    try:
        sys.exit(main(parse_arguments()))
    except ToolError as error:
        print(f"differential: {error}", file=sys.stderr)
        sys.exit(2)
