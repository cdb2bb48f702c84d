"""Checks that the findings of each FILE don't depend on what they should not.

They must be the same with unrelated code added, with each check alone, and when the
file is solved from its bundle. Each FILE is copied with the Inputs that it includes.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TESTDATA = Path(__file__).resolve().parent.parent
FUNCTION_START = re.compile(r"(?!struct|class|namespace|enum)\w.*\)( const)? \{")
AWAIT = re.compile(r" +co_(await|return|yield)\b")

Finding = dict[str, Any]


@dataclass(frozen=True)
class Addition:
    """A declaration at the start of a function, and a later use. `$` is its name."""

    declaration: str
    use: str
    # The check that has reason to say more about this code itself.
    concerns: str = ""


ADDITIONS = [
    Addition("std::optional<int> $; if (N::flag()) $ = 1;", "if ($) N::use(*$);"),
    Addition("const bool $ = N::flag();", "if ($) N::use(1); else N::use(2);"),
    Addition("int $a = 0, $b = 0, *$ = N::flag() ? &$a : &$b;", "++*$;"),
    Addition("auto $ = std::make_unique<int>();", "if (N::flag()) $.reset();"),
    Addition("N::counter $;", "$.add(N::number());"),
    Addition("std::vector<int> $;", "for (int each : $) N::use(each); $.push_back(1);"),
    Addition("", "{ std::lock_guard $(N::mutex); N::use(0); }"),
    Addition("std::lock_guard $(N::mutex);", "", "async-lock-across-await"),
    Addition("N::spawn(N::work());", "", "async-unbounded-spawn"),
]


def add_unrelated_code(source: str, seed: int) -> tuple[str, str]:
    """Keeps the lines. Also returns the check whose findings may change."""
    chance = random.Random(seed)
    concerned = chance.choice(sorted({each.concerns for each in ADDITIONS}))
    allowed = [each for each in ADDITIONS if each.concerns in ("", concerned)]
    uses: list[str] = []
    lines, previous = [], ""
    for line in source.split("\n"):
        code = line.split("//")[0].rstrip()
        if FUNCTION_START.fullmatch(code):
            added = list(enumerate(chance.choices(allowed, k=10)))
            uses = [each.use.replace("$", f"extra{n}") for n, each in added]
            line = code + "".join(
                each.declaration.replace("$", f"extra{n}") for n, each in added
            )
        elif code == "}":
            uses = []
        # Deeper lines may be in a lambda, which has not captured the names.
        elif AWAIT.match(code) and code[2] != " " and previous.endswith(tuple(";{}")):
            line = "".join(chance.sample(uses, len(uses) // 2)) + line
        lines.append(line.replace("N::", "unrelated::"))
        previous = code or previous
    return "\n".join(lines), concerned


class Subject:
    def __init__(self, original: Path, work: Path, flags: list[str]) -> None:
        self.file = work / original.resolve().relative_to(TESTDATA)
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.command = ["awaitlint", f"--cache-dir={work}/cache", "--format=json"]
        self.flags = ["--", f"-I{TESTDATA}/metamorphic/Inputs", *flags]
        # Every file starts with a comment.
        self.source = re.sub(".*", '#include "unrelated.h"', original.read_text(), 1)

    def lint(self, source: str, *options: str) -> list[Finding]:
        self.file.write_text(source)
        command = [*self.command, *options, str(self.file), *self.flags]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode > 1:
            sys.exit(f"{self.file} was not analysed:\n{result.stdout}{result.stderr}")
        findings: list[Finding] = json.loads(result.stdout)["findings"]
        return findings

    def compare(self, change: str, before: set[str], after: set[str]) -> int:
        for finding in sorted(before ^ after):
            verb = "loses" if finding in before else "adds"
            print(f"{self.file}: {change} {verb} {finding}")
        return len(before ^ after)

    def count_differences(self, seeds: range) -> int:
        found = self.lint(self.source)
        if not found:
            sys.exit(f"{self.file} has no finding to keep")
        count = self.compare(
            "its bundle", whole(found), whole(self.lint(self.source, "--stats"))
        )
        for check in sorted({each["check"] for each in found}):
            own = [each for each in found if each["check"] == check]
            alone = self.lint(self.source, f"--checks={check}")
            count += self.compare(f"{check} alone", whole(own), whole(alone))
        for seed in seeds:
            source, concerned = add_unrelated_code(self.source, seed)
            count += self.compare(
                f"seed {seed}",
                by_line(found, concerned),
                by_line(self.lint(source), concerned),
            )
        return count


def whole(findings: list[Finding]) -> set[str]:
    return {json.dumps(each) for each in findings}


def by_line(findings: list[Finding], ignored: str) -> set[str]:
    return {
        f"{each['line']}: {each['message']} [{each['check']}]"
        for each in findings
        if each["check"] != ignored
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help="a scratch folder")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--every", type=int, default=1, help="take one in N files")
    parser.add_argument("--define", action="append", default=[], help="a macro")
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+")
    args = parser.parse_args()

    shutil.rmtree(args.work, ignore_errors=True)
    for inputs in ("Inputs", "witness/Inputs"):
        shutil.copytree(TESTDATA / inputs, args.work / inputs)
    flags = [f"-D{macro}" for macro in args.define]
    differences = 0
    files = args.files[:: args.every]
    for number, file in enumerate(files):
        seeds = range(number * args.seeds, (number + 1) * args.seeds)
        differences += Subject(file, args.work, flags).count_differences(seeds)
    print(f"{differences} differences in {len(files)} files")
    return int(differences != 0)


if __name__ == "__main__":
    sys.exit(main())
