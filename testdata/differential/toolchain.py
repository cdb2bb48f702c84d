"""Lints a translation unit, and builds and runs it."""

import shlex
import subprocess
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import diagnostics

INPUTS = Path(__file__).resolve().parent / "Inputs"
LIMIT_SECONDS = 1200

# The check that speaks of each kind of the monitor's records.
CHECKS = {
    "lost-progress": "async-cancel-unsafe-select",
    "lock-held-at-suspension": "async-lock-across-await",
    "peak-tasks": "async-unbounded-spawn",
    "await-after-completion": "async-await-after-completion",
    "orphaned-task": "async-timeout-drops-handle",
}


class ToolError(Exception):
    pass


@dataclass(frozen=True)
class Located:
    """A finding with the lines of its notes, or a hazard with its chain of awaits."""

    check: str
    lines: tuple[int, ...]


def call(command: Sequence[str | Path], statuses: Container[int] = (0,)) -> str:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words, capture_output=True, text=True, timeout=LIMIT_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ToolError(str(error)) from error
    if done.returncode not in statuses:
        errors = [line for line in done.stdout.splitlines() if ": error: " in line]
        log = "\n".join(errors + done.stderr.splitlines()[-40:])
        raise ToolError(f"{shlex.join(words)}\nexited with {done.returncode}:\n{log}")
    return done.stdout


class Toolchain:
    def __init__(self, linter: Path, compiler: str, runtime: Path, work: Path) -> None:
        """`runtime` is the response file of the runtime's harness."""
        if not runtime.is_file():
            raise ToolError(f"{runtime} is missing: build the runtime first")
        flags = shlex.split(runtime.read_text())
        compiling = [flag for flag in flags if flag.startswith(("-std", "-I"))]
        self._compile = [compiler, *compiling, f"-I{INPUTS}", "-O0", "-w"]
        self._link = [compiler, "-fuse-ld=lld", "-Wl,--wrap=__cxa_throw"]
        self._runtime = runtime
        self._linter = linter
        self._work = work.resolve()
        self._header = self._work / "input.pch"
        self._objects = [self._work / "runner.o", self._work / "world.o"]
        self._source = self._work / "programs.cpp"
        self._executable = self._work / "programs"

    def prepare(self) -> None:
        """Builds what every unit shares."""
        self._work.mkdir(parents=True, exist_ok=True)
        precompile = ["-c", "-xc++-header", "-fpch-instantiate-templates"]
        call([*self._compile, *precompile, INPUTS / "input.h", "-o", self._header])
        for output in self._objects:
            self._compile_file(INPUTS / f"{output.stem}.cpp", output)

    def _compile_file(self, source: Path, output: Path) -> None:
        call([*self._compile, "-include-pch", self._header, "-c", source, "-o", output])

    def lint(self, text: str) -> list[Located]:
        """The first line of each result is that of the finding itself."""
        self._source.write_text(text)
        options = ["--config={}", f"--checks={','.join(CHECKS.values())}"]
        options += diagnostics.EACH_PLACE
        command = [str(self._linter), *options, str(self._source), "--", f"-I{INPUTS}"]
        findings: list[Located] = []
        for each in diagnostics.parse_json(call(command, statuses=(0, 1))):
            here = (each.line,) if each.file == str(self._source) else ()
            if each.level == "note":
                findings[-1] = Located(findings[-1].check, findings[-1].lines + here)
            elif here:
                findings.append(Located(each.message.rsplit("[")[-1][:-1], here))
            else:
                raise ToolError(f"a finding outside the generated code: {each}")
        return findings

    def build(self, text: str) -> None:
        self._source.write_text(text)
        output = self._source.with_suffix(".o")
        self._compile_file(self._source, output)
        inputs: list[str | Path] = [output, *self._objects, f"@{self._runtime}"]
        call([*self._link, *inputs, "-o", self._executable])

    def run(self, indices: Iterable[int], seeds: int) -> list[Located]:
        """Runs programs of the unit that was built last."""
        output = call([self._executable, self._source, str(seeds), *map(str, indices)])
        records = [line.split()[1:] for line in output.splitlines()]
        return [
            Located(CHECKS[kind], tuple(map(int, lines))) for kind, *lines in records
        ]
