"""Reads the output of awaitlint and clang-tidy."""

import json
import os
import re
from dataclasses import dataclass
from typing import Any

# The text report shows the places with one cause as one, and this lists each.
EACH_PLACE = ["--format=json", "--root=/"]

EXCERPT = re.compile(r" *\d* \|")
HEADLINE = re.compile(
    r"(?:(?P<file>.+?):(?P<line>\d+):(?P<column>\d+): )?"
    r"(?P<level>warning|remark|error|note): (?P<message>.*)"
)


@dataclass(frozen=True, order=True)
class Diagnostic:
    file: str  # A real path, or empty if there is no location.
    line: int
    column: int
    level: str
    message: str  # With the check's name in brackets at its end.

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}: " if self.file else ""
        return f"{place}{self.level}: {self.message}"


def parse(output: str) -> list[Diagnostic]:
    """The diagnostics in a text report, without source excerpts."""
    return [
        Diagnostic(
            os.path.realpath(match["file"]) if match["file"] else "",
            int(match["line"] or 0),
            int(match["column"] or 0),
            match["level"],
            match["message"],
        )
        for line in output.splitlines()
        if not EXCERPT.match(line) and (match := HEADLINE.fullmatch(line))
    ]


def parse_json(output: str) -> list[Diagnostic]:
    """The same for a run with the options of EACH_PLACE."""

    def convert(item: dict[str, Any], level: str, suffix: str = "") -> Diagnostic:
        file = os.path.join("/", item["file"]) if "file" in item else ""
        line, column = item.get("line", 0), item.get("column", 0)
        return Diagnostic(file, line, column, level, item["message"] + suffix)

    report = json.loads(output) if output else {"errors": [], "findings": []}
    groups = []
    for kind in ("errors", "findings"):
        for item in report[kind]:
            promoted = kind == "findings" and item["level"] == "error"
            suffix = f" [{item['check']}{',-warnings-as-errors' * promoted}]"
            notes = [convert(note, "note") for note in item["notes"]]
            groups.append([convert(item, item["level"], suffix), *notes])
    groups.sort(key=lambda group: (group[0].file, group[0].line, group[0].column))
    return [each for group in groups for each in group]
