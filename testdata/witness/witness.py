"""Lints and runs both versions of a program: %witness FILE OUTPUT_PREFIX

The file's folder names its check, and -DFAULTY selects the faulty version.

The faulty version must get that check on exactly the lines with the comment
`// warning`. On every scheduler, its output must match the `// HARM:` pattern.
If the monitor knows the check's hazard, it must record it at a line of the
finding or of one of its notes. For an unbounded spawn the harm is that record's
growth, and for harm to memory AddressSanitizer stands in for the monitor.

The mended version must be silent, and do no harm on any scheduler or seed.
With `// FIXED`, the same holds for what `--fix --unsafe-fixes` makes of the faulty one.

`// OPTIONS:` gives the harness more options, and `// SCHEDULERS:` names the
schedulers of a program that can't run on all. With `// SCHEDULERS: none`, the
program has its own `main` and uses neither the runtime nor the harness.
"""

import argparse
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import diagnostics

PEAK = "peak-tasks"
BAD_ACCESS = "bad-access"
HAZARD_OF_CHECK = {
    "async-await-after-completion": "await-after-completion",
    "async-awaiter-misuse": BAD_ACCESS,
    "async-blocking-call": None,
    "async-busy-loop": None,
    "async-call-without-ready": "call-without-ready",
    "async-cancel-unsafe-select": "lost-progress",
    "async-concurrent-io": None,
    "async-dangling-borrow": BAD_ACCESS,
    "async-deadlock": None,
    "async-discarded-task": None,
    "async-futurelock": None,
    "async-invalidated-across-await": BAD_ACCESS,
    "async-lock-across-await": "lock-held-at-suspension",
    "async-lost-exception": None,
    "async-skipped-close": None,
    "async-this-after-await": BAD_ACCESS,
    "async-thread-local-across-await": None,
    "async-timeout-drops-handle": "orphaned-task",
    "async-unbounded-spawn": PEAK,
    "async-wrong-executor": None,
}
SCHEDULERS = ["simulation", "current-thread", "multi-thread"]
SMALL_INPUT, LARGE_INPUT = 24, 96
# A harm that depends on a race need not show in every run.
ATTEMPTS = 5
LIMIT_MS = 60_000
LIMIT_MS_IF_STUCK = 400


@dataclass
class Record:
    kind: str
    places: set[tuple[str, int]]
    tasks: int


@dataclass
class Run:
    status: int
    output: str

    def records(self) -> list[Record]:
        found = []
        for line in self.output.splitlines():
            kind, _, rest = line.partition(" ")
            if kind in HAZARD_OF_CHECK.values():
                places = re.findall(r"(.+?):(\d+) ", rest)
                tasks = re.search(r" tasks=(\d+)", rest)
                found.append(
                    Record(
                        kind,
                        {(file, int(number)) for file, number in places},
                        int(tasks[1]) if tasks else 0,
                    )
                )
        # A report's first stack is the access, and its others the owner's life.
        if report := re.search(r"(?s)ERROR: AddressSanitizer.*?\n\n", self.output):
            frames = re.findall(r"(?m) (/.+):(\d+):\d+$", report[0])
            stack = {(file, int(number)) for file, number in frames}
            found.append(Record(BAD_ACCESS, stack, 0))
        return found


def run(*command: str | Path) -> Run:
    """lit shows this log if the test fails."""
    print("$", shlex.join(map(str, command)), flush=True)
    result = subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    print(result.stdout, end="", flush=True)
    return Run(result.returncode, result.stdout)


def require(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(f"witness: {problem}")


class Program:
    def __init__(self, source: Path, build: Path, prefix: str) -> None:
        self.source, self.build, self.prefix = source, build, prefix
        self.includes = f"-iquote{source.parent}"
        self.text = source.read_text(encoding="utf-8")
        self.check = f"async-{source.parent.name}"
        self.hazard = HAZARD_OF_CHECK[self.check]
        self.uses_harness = self.words_of("SCHEDULERS") != ["none"]

    def words_of(self, directive: str) -> list[str]:
        return " ".join(re.findall(f"// {directive}: (.+)", self.text)).split()

    def settings(self) -> list[list[str]]:
        if not self.uses_harness:
            return [[]]
        transports = ["pipe", "tcp"] if "open_stream" in self.text else ["pipe"]
        options = self.words_of("OPTIONS")
        return [
            [f"--scheduler={scheduler}", f"--transport={transport}", *options]
            for scheduler in self.words_of("SCHEDULERS") or SCHEDULERS
            for transport in transports
        ]

    def precompiled(self, name: str) -> tuple[str, ...]:
        """A system header that a package replaces may be older than the file."""
        if not self.uses_harness:
            return ()
        header = f"{self.build}/testdata/{name}.pch"
        return "-Xclang", "-fno-validate-pch", "-include-pch", header

    def lint(self, *flags: str, fixes: bool = False) -> Run:
        flags += (self.includes, *self.precompiled("witness-lint"))
        linter = self.build / "bin/awaitlint"
        options = ["--no-cache", "--quiet", "--strict", *diagnostics.EACH_PLACE]
        options += ["--fix", "--unsafe-fixes"] if fixes else []
        return run(linter, *options, self.source, "--", *flags)

    def compile(self, name: str, *flags: str) -> str:
        binary = f"{self.prefix}.{name}"
        harness = f"@{self.build}/lib/rt-harness.rsp"
        base = [harness] if self.uses_harness else ["-std=c++20", "-pthread"]
        header = "witness"
        if self.hazard == BAD_ACCESS:
            header = "witness-asan"
            flags += ("-fsanitize=address", "-gline-tables-only")
        flags += ("-fuse-ld=lld", self.includes, *self.precompiled(header))
        result = run("clang++", *flags, self.source, *base, "-o", binary)
        require(result.status == 0, f"the {name} version does not compile")
        return binary

    def reported_places(self) -> set[tuple[str, int]]:
        """Checks the findings, and gives their places and those of the notes."""
        result = self.lint("-DFAULTY")
        found = diagnostics.parse_json(result.output)
        findings = [each for each in found if each.level != "note"]
        marked = {
            (str(self.source), number)
            for number, line in enumerate(self.text.splitlines(), 1)
            if line.endswith("// warning")
        }
        require(result.status == 1, "the faulty version is not reported")
        require(
            {(each.file, each.line) for each in findings} == marked,
            "the findings are not on the marked lines",
        )
        require(
            all(each.message.endswith(f"[{self.check}]") for each in findings),
            "another check reports the faulty version",
        )
        return {(each.file, each.line) for each in found}

    def shows_harm(self, command: list[str], places: set[tuple[str, int]]) -> bool:
        def matches(result: Run) -> list[Record]:
            records = result.records()
            return [r for r in records if r.kind == self.hazard and r.places & places]

        def peak(size: int) -> int:
            result = run(*command, f"--size={size}", f"--limit-ms={LIMIT_MS}")
            return max((record.tasks for record in matches(result)), default=0)

        if self.hazard == PEAK:
            return peak(LARGE_INPUT) > 2 * peak(SMALL_INPUT) > SMALL_INPUT

        harm = re.findall(r"// HARM: (.+)", self.text)
        require(len(harm) == 1, "the file needs one HARM line")
        limit = LIMIT_MS_IF_STUCK if harm[0].startswith("stuck") else LIMIT_MS
        result = run(*command, f"--limit-ms={limit}")
        is_recorded = self.hazard is None or matches(result)
        return bool(re.search(f"(?m)^(?:{harm[0]})", result.output) and is_recorded)

    def test_faulty(self) -> None:
        places = self.reported_places()
        binary = self.compile("faulty", "-DFAULTY")
        for setting in self.settings():
            attempts = ([binary, *setting, f"--seed={n}"] for n in range(ATTEMPTS))
            require(
                any(self.shows_harm(command, places) for command in attempts),
                f"no run with {' '.join(setting)} shows the harm and its record",
            )

    def test_mended(self, seeds: int) -> None:
        require(self.lint().status == 0, "the mended version is not silent")
        binary = self.compile("mended")
        for setting in self.settings():
            runs = seeds if "--scheduler=simulation" in setting else 1
            limits = [f"--size={LARGE_INPUT}", f"--limit-ms={LIMIT_MS}"]
            result = run(binary, *setting, f"--runs={runs}", *limits)
            require(
                result.status == 0 and not re.search("(?m)^harm", result.output),
                "the mended version does harm",
            )
            require(
                all(r.kind == PEAK and r.tasks < SMALL_INPUT for r in result.records()),
                "the monitor records a hazard in the mended version",
            )

    def test_fixed(self, seeds: int) -> None:
        choice = r"(?s)#ifdef FAULTY\n(.*?)(?:#else\n.*?)?#endif\n"
        faulty = re.sub(r"(?s)#ifndef FAULTY\n.*?#endif\n", "", self.text)
        self.source = Path(f"{self.prefix}.fixed.cpp")
        self.source.write_text(re.sub(choice, r"\1", faulty), encoding="utf-8")
        require(self.lint().status == 1, "the version to fix is not reported")
        self.lint(fixes=True)
        self.test_mended(seeds)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--seeds", type=int, required=True)
    parser.add_argument("source", type=Path)
    parser.add_argument("prefix")
    args = parser.parse_args()

    program = Program(args.source.resolve(), args.build, args.prefix)
    program.test_faulty()
    program.test_mended(args.seeds)
    if "// FIXED" in program.text:
        program.test_fixed(args.seeds)


if __name__ == "__main__":
    main()
