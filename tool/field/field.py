"""Lints prepared projects, and compares their findings with the committed labels.

Each DIR is a checkout with a compile_commands.json in itself or in build/. Its labels
are in labels/NAME.yaml, where NAME is the folder's name. docs/real-code.md explains
the output. The exit status is 1 if a real finding is lost or a file is not analysed.
"""

import argparse
import json
import re
import resource
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import yaml

PROFILE_LINE = re.compile(r"^profile (\d+) (\d+) (\d+) (\d+) (.*)$", re.MULTILINE)
LABELS = ("real", "intended", "false")


class Place(NamedTuple):
    file: str
    line: int
    column: int
    check: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column} [{self.check}]"


@dataclass
class FileCost:
    parse_seconds: float
    parse_mb: float
    analysis_seconds: float = 0
    analysis_mb: float = 0


@dataclass
class Run:
    findings: dict[Place, str]
    not_analysed: list[str]
    costs: dict[str, FileCost]
    cpu_seconds: float


def read_labels(path: Path, project: Path) -> dict[Place, str]:
    if not path.exists():
        print(f"  there is no {path.name}, so every finding is new")
        return {}
    # The base loader keeps the label `false` a word.
    document = yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)
    head = subprocess.run(
        ["git", "-C", project, "rev-parse", "HEAD"], capture_output=True, text=True
    )
    if head.stdout.strip() != document["commit"]:
        print(f"  the labels are for another commit, {document['commit']}")
    labels = {}
    for item in document["findings"]:
        if item["label"] not in LABELS:
            sys.exit(f"field: {path}: unknown label '{item['label']}'")
        line, column = int(item["line"]), int(item["column"])
        labels[Place(item["file"], line, column, item["check"])] = item["label"]
    return labels


def read_costs(log: str) -> dict[str, FileCost]:
    costs: dict[str, FileCost] = {}
    for *numbers, file in PROFILE_LINE.findall(log):
        parsed, analysed, parse_peak, peak = map(int, numbers)
        cost = costs.setdefault(file, FileCost(parsed / 1e6, parse_peak / 1024))
        cost.analysis_seconds += (analysed - parsed) / 1e6
        cost.analysis_mb = max(cost.analysis_mb, (peak - parse_peak) / 1024)
    return costs


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def lint(linter: Path, project: Path) -> Run:
    """Takes no shortcut, so that the parse is all of Clang's."""
    before = children_cpu_seconds()
    options = ["--full-parse", "--no-cache", "--profile", "--format=json"]
    result = subprocess.run(
        [linter, *options, "-p", project, "--root", project],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if not result.stdout:
        sys.exit(f"field: {result.stderr}")
    report = json.loads(result.stdout)
    return Run(
        {
            Place(*(found[key] for key in Place._fields)): found["message"]
            for found in report["findings"]
        },
        [gap["message"] for gap in report["notAnalysed"]],
        read_costs(result.stderr),
        children_cpu_seconds() - before,
    )


def print_findings(run: Run, labels: dict[Place, str]) -> None:
    counts = Counter(labels.get(place, "new") for place in run.findings)
    print("  " + ", ".join(f"{counts[label]} {label}" for label in (*LABELS, "new")))
    for place in sorted(run.findings.keys() - labels.keys()):
        print(f"  new: {place} {run.findings[place]}")
    for place in sorted(labels.keys() - run.findings.keys()):
        print(f"  lost, {labels[place]}: {place}")
    for message in run.not_analysed:
        print(f"  error: {message}")


def print_cost(run: Run) -> None:
    """All but the first parse of each file counts as analysis, linking too."""
    if not run.costs:
        return
    parse = sum(cost.parse_seconds for cost in run.costs.values())
    analysis = run.cpu_seconds - parse
    share, slowest = max(
        (cost.analysis_seconds / cost.parse_seconds, file)
        for file, cost in run.costs.items()
    )
    print(
        f"  CPU: parse {parse:.1f} s, analysis {analysis:.1f} s, {analysis / parse:.0%}"
        f"; at most {share:.0%}, in {Path(slowest).name}"
    )
    parse_mb = max(cost.parse_mb for cost in run.costs.values())
    analysis_mb = max(cost.analysis_mb for cost in run.costs.values())
    print(f"  peak memory: parse {parse_mb:.0f} MB, analysis {analysis_mb:.0f} MB more")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--linter", type=Path, required=True)
    parser.add_argument("--labels", type=Path, default=Path(__file__).parent / "labels")
    parser.add_argument("projects", metavar="DIR", nargs="+")
    args = parser.parse_args()

    failed = False
    for project in (Path(folder).resolve() for folder in args.projects):
        print(project.name, flush=True)
        labels = read_labels(args.labels / f"{project.name}.yaml", project)
        run = lint(args.linter, project)
        print_findings(run, labels)
        print_cost(run)
        lost = labels.keys() - run.findings.keys()
        failed |= bool(run.not_analysed) or any(labels[at] == "real" for at in lost)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
