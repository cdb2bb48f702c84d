"""Lints the C++ examples on the page of each check.

A block under an "Example" heading must get the page's check on exactly the
lines with the comment `// warning` or `// remark`, at that level. A block under a
"Fix" heading must be silent. Inputs/PAGE.h, if it exists, is included before each.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import diagnostics

HEADING = re.compile(r"(#+) +(.*)")
SECTION = re.compile(r"(Example|Fix)(?:e?s)?\b")
MARKER = re.compile(r"// (warning|remark)\b")


@dataclass
class Block:
    section: str  # "Example" or "Fix".
    start: int  # The line of the opening fence.
    lines: list[str]

    def marked_lines(self) -> dict[int, str]:
        """The level that is expected on each line."""
        numbered = enumerate(map(MARKER.search, self.lines), self.start + 1)
        return {number: marker[1] for number, marker in numbered if marker}


def read_blocks(page: Path) -> Iterator[Block]:
    section, depth = "", 0
    lines = enumerate(page.read_text(encoding="utf-8").splitlines(), 1)
    for number, line in lines:
        if heading := HEADING.fullmatch(line):
            if named := SECTION.match(heading[2]):
                section, depth = named[1], len(heading[1])
            elif len(heading[1]) <= depth:
                section = ""
        elif line.startswith("```"):
            code = []
            for _, text in lines:
                if text.startswith("```"):
                    break
                code.append(text)
            if section and line.strip() == "```cpp":
                yield Block(section, number, code)


def lint_block(
    page: Path, block: Block, awaitlint: str, scratch: Path
) -> Iterator[str]:
    """Yields what is wrong with the block."""
    source = (scratch / f"{page.stem}-{block.start}.cpp").resolve()
    # The padding gives the code the line numbers that it has on the page.
    source.write_text("\n" * block.start + "\n".join(block.lines) + "\n", "utf-8")
    prelude = Path(__file__).resolve().parent / "Inputs" / f"{page.stem}.h"
    flags = ["-include", str(prelude)] if prelude.exists() else []
    checks = page.stem if block.section == "Example" else "async-*"
    options = [f"--checks={checks}", *diagnostics.EACH_PLACE]
    result = subprocess.run(
        [awaitlint, *options, str(source), "--", *flags],
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    if result.returncode not in (0, 1):
        yield f"{page}:{block.start}: the block was not analysed\n{result.stdout}"
        return

    expected = block.marked_lines() if block.section == "Example" else {}
    reported = set()
    for found in diagnostics.parse_json(result.stdout):
        if found.level == "note":
            continue
        if found.file == str(source) and found.level == expected.get(found.line):
            reported.add(found.line)
        else:
            yield f"{page}:{block.start}: unexpected finding: {found}"
    for line in sorted(expected.keys() - reported):
        yield f"{page}:{line}: no {expected[line]} on this line"


def lint_page(page: Path, awaitlint: str, scratch: Path) -> Iterator[str]:
    if not page.exists():
        yield f"{page}: the check has no page"
        return
    blocks = list(read_blocks(page))
    if not any(b.section == "Example" and b.marked_lines() for b in blocks):
        yield f"{page}: no example is marked '// warning'"
    if not any(block.section == "Fix" for block in blocks):
        yield f"{page}: no fix is shown"
    for block in blocks:
        yield from lint_block(page, block, awaitlint, scratch)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("awaitlint")
    parser.add_argument("pages", type=Path, help="the folder of the pages")
    parser.add_argument("checks", type=Path, help="the output of --list-checks")
    parser.add_argument("scratch", type=Path, help="a folder for the blocks")
    args = parser.parse_args()

    checks = set(re.findall(r"async-\S+", args.checks.read_text()))
    if not checks:
        parser.error("no check is listed")
    names = checks | {page.stem for page in args.pages.glob("async-*.md")}
    problems = [
        problem
        for name in sorted(names)
        for problem in lint_page(
            args.pages / f"{name}.md", args.awaitlint, args.scratch
        )
    ]
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
