"""Reads the text output of awaitlint and clang-tidy."""

import os
import re
from dataclasses import dataclass

EXCERPT = re.compile(r" *\d* \|")
HEADLINE = re.compile(
    r"(?:(?P<file>.+?):(?P<line>\d+):(?P<column>\d+): )?"
    r"(?P<level>warning|error|note): (?P<message>.*)"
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
    """The warnings, errors and notes in `output`, without source excerpts."""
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
