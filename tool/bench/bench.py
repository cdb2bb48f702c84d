"""Times awaitlint beside clang-tidy's two checks for locks across awaits.

With no option it takes Boost's coroutine examples, and then generated code at two
sizes. docs/performance.md explains the rows.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import projects
import shapes

TIDY_CHECKS = "-*,cppcoreguidelines-no-suspend-with-lock,misc-coroutine-hostile-raii"
EDITED_EXAMPLES = [
    "asio/example/cpp20/coroutines/echo_server.cpp",
    "beast/example/http/server/awaitable/http_server_awaitable.cpp",
]
PROFILED_FILES = 5
EDITOR = Path(__file__).resolve().parents[2] / "testdata/editor/Inputs/edit.py"


@dataclass
class Run:
    wall: float
    cpu: float
    peak_mb: float
    output: bytes


def measure(*command: str | Path) -> Run:
    """The peak is that of the largest process among the command's."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as log:
        start = time.monotonic()
        process = subprocess.Popen(command, stdout=output, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        log.seek(0)
        # A file that does not compile would make either tool look fast.
        if process.returncode not in (0, 1):
            sys.exit(f"bench: {command[0]} failed:\n{log.read().decode()}")
        cpu = usage.ru_utime + usage.ru_stime
        return Run(wall, cpu, usage.ru_maxrss / 1024, output.read())


def median(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda run: run.wall)[len(runs) // 2]


def heading(title: str) -> None:
    print(f"\n{title:44} wall s    CPU s  peak MB   wall ratio  CPU ratio")


def row(title: str, run: Run, baseline: Run | None = None) -> None:
    text = f"  {title:40} {run.wall:8.2f} {run.cpu:8.2f} {run.peak_mb:8.0f}"
    if baseline:
        text += f" {baseline.wall / run.wall:12.1f} {baseline.cpu / run.cpu:10.1f}"
    print(text, flush=True)


class Benchmark:
    def __init__(self, build: Path, project: Path, scratch: Path, jobs: int) -> None:
        self.build = build
        self.project = project
        self.scratch = Path(tempfile.mkdtemp(dir=scratch))
        self.jobs = f"-j{jobs}"

    def lint(self, *arguments: str | Path) -> Run:
        cache = f"--cache-dir={self.scratch}/cache"
        linter = self.build / "bin/awaitlint"
        return measure(linter, "-p", self.project, self.jobs, cache, *arguments)

    def tidy(self, *arguments: str | Path) -> Run:
        return measure("clang-tidy-22", "-p", self.project, "--quiet", *arguments)

    def whole_project(self) -> None:
        heading(f"{len(projects.read_database(self.project))} files, {self.jobs}")
        options = ["-quiet", self.jobs, f"-checks={TIDY_CHECKS}"]
        binary = Path(shutil.which("clang-tidy-22") or "clang-tidy-22").resolve()
        options += ["-clang-tidy-binary", str(binary)]
        tidy = measure(binary.with_name("run-clang-tidy"), "-p", self.project, *options)
        row("run-clang-tidy", tidy)
        full = self.lint("--full-parse", "--no-cache")
        row("awaitlint --full-parse --no-cache", full, tidy)
        for title in ("empty cache", "nothing changed"):
            run = self.lint()
            row(f"awaitlint, {title}", run, tidy)
            if run.output != full.output:
                sys.exit("bench: the report is not that of the full parse")

    def edits(self, source: Path) -> None:
        def edit_and_lint() -> Run:
            start, _, end = source.read_text().rpartition("}")
            source.write_text(start + "(void)0; }" + end)
            return self.lint(source)

        heading(source.name)
        tidy = median([self.tidy(f"--checks={TIDY_CHECKS}", source) for _ in range(3)])
        row("clang-tidy", tidy)
        row("awaitlint, first edit", edit_and_lint(), tidy)
        row("awaitlint, later edits", median([edit_and_lint() for _ in range(5)]), tidy)

    def sample(self) -> list[Path]:
        sources = projects.read_database(self.project)
        return sources[:: max(1, len(sources) // PROFILED_FILES)][:PROFILED_FILES]

    def single_sources(self) -> None:
        """Another configuration voids a result as an edit does, and writes no file."""
        heading("One source again, after the whole project")
        for source in self.sample():
            config = "--config={InheritParentConfig: true, User: %d}"
            runs = [self.lint(config % number, source) for number in range(3)]
            row(source.name, median(runs), self.tidy(f"--checks={TIDY_CHECKS}", source))

    def plugin_share(self, source: Path) -> float:
        """Two runs differ by more than the checks take, so clang-tidy times them."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        run = self.tidy(
            f"--load={self.build}/lib/awaitlint-tidy.so",
            "--checks=-*,async-*",
            "--enable-check-profile",
            f"--store-check-profile={folder}",
            source,
        )
        spent: float = sum(
            seconds
            for file in folder.iterdir()
            for name, seconds in json.loads(file.read_text())["profile"].items()
            if name.endswith((".user", ".sys"))
        )
        return spent / (run.cpu - spent)

    def editor_share(self, source: Path) -> float:
        """clangd's own trace times the checks, within the rebuilds after edits."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        tidy = {"Add": "async-*", "FastCheckFilter": "Loose"}
        settings = {
            "CompileFlags": {"CompilationDatabase": str(self.project.resolve())},
            "Diagnostics": {"ClangTidy": tidy},
        }
        (folder / "clangd").mkdir()
        (folder / "clangd/config.yaml").write_text(json.dumps(settings))
        versions = [folder / str(number) for number in range(5)]
        for version in versions:
            version.write_text(f"{source.read_text()}\n// {version.name}\n")
        trace = folder / "trace.json"
        variables = [f"XDG_CONFIG_HOME={folder}", f"CLANGD_TRACE={trace}"]
        server = self.build / "bin/awaitlint-clangd"
        measure("env", *variables, sys.executable, EDITOR, server, source, *versions)
        events = json.loads(trace.read_text())["traceEvents"]
        checks, whole = (
            sum([each["dur"] for each in events if each["name"] == name][-4:])
            for name in ("ClangTidyMatch", "BuildAST")
        )
        return float(checks / (whole - checks))

    def front_ends(self) -> None:
        for title, share_of in (
            ("The plugin on top of the parse", self.plugin_share),
            ("The checks on top of clangd's time after an edit", self.editor_share),
        ):
            shares = [share_of(source) for source in self.sample()]
            print(
                f"\n{title}, in {len(shares)} files: "
                f"median {statistics.median(shares):.1%}, most {max(shares):.1%}"
            )

    def growth(self, count: int) -> None:
        projects.generate(self.project, count)
        heading(f"{count} generated files, {self.jobs}")
        for title in ("empty cache", "nothing changed"):
            run = self.lint()
            row(f"awaitlint, {title}", run)
            if run.output.count(b"warning:") != len(range(0, count, 100)):
                sys.exit("bench: the planted findings are not reported")


def analysis_growth(build: Path, scratch: Path) -> None:
    heading("One generated source")
    source = scratch / "shape.cpp"
    flags = ["--no-cache", "--", f"-I{projects.TINY_LIBRARY}"]
    for shape, (_, largest) in shapes.SHAPES.items():
        for size in (largest // 10, largest):
            source.write_text(shapes.source(shape, size))
            runs = [measure(build / "bin/awaitlint", source, *flags) for _ in range(3)]
            row(f"{shape}, {size}", median(runs))
            if b"warning:" not in runs[0].output:
                sys.exit("bench: the planted finding is not reported")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("-j", type=int, default=len(os.sched_getaffinity(0)))
    only = parser.add_mutually_exclusive_group()
    only.add_argument("-p", type=Path, metavar="DIR", help="only this project")
    only.add_argument("--examples", action="store_true", help="only the examples")
    only.add_argument("--files", type=int, help="only this many generated files")
    only.add_argument("--shapes", action="store_true", help="only the large sources")
    options = parser.parse_args()
    everything = not (options.p or options.examples or options.files or options.shapes)

    with tempfile.TemporaryDirectory(prefix="awaitlint-bench") as name:
        scratch = Path(name)

        def benchmark(project: Path) -> Benchmark:
            return Benchmark(options.build, project, scratch, options.j)

        if options.p:
            given = benchmark(options.p.resolve())
            # From another repository, a whole run and one source differ in their root.
            os.chdir(given.project)
            given.whole_project()
            given.single_sources()
            given.front_ends()
        if everything or options.examples:
            examples = benchmark(scratch / "examples")
            projects.copy_examples(examples.project)
            examples.whole_project()
            for source in EDITED_EXAMPLES:
                examples.edits(examples.project / source)
            examples.front_ends()
            mixed = benchmark(scratch / "asio")
            projects.copy_asio_examples(mixed.project)
            mixed.whole_project()
        if everything or options.shapes:
            analysis_growth(options.build, scratch)
        for count in (1000, 10000) if everything else filter(None, [options.files]):
            benchmark(scratch / str(count)).growth(count)


if __name__ == "__main__":
    main()
