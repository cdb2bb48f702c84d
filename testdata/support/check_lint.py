"""%check_lint FILE [--prefixes=A,B] [awaitlint options] [-- compiler flags]

Lints FILE and matches the diagnostics against the CHECK lines in FILE:

    co_await send(reply);
    // CHECK: :[[@LINE-1]]:3: warning: ... [async-lock-across-await]
    // CHECK: :[[@LINE-4]]:19: note: ...

Each place of each finding, and each note, must be expected, so a file with no CHECK
line must be silent. Only the note that names a fix is left to %check_fixes. The exit
status must fit the diagnostics. With --parity, which only the quick run leaves out, the
plugin must give the same ones in clang-tidy.
"""

import argparse
import difflib
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import diagnostics
import yaml
from diagnostics import Diagnostic


def run(command: list[str], echo: bool = True) -> tuple[int, str]:
    """Returns the status and output. lit shows the log if the test fails."""
    print("$", shlex.join(command), flush=True)
    result = subprocess.run(
        command, stdout=subprocess.PIPE, encoding="utf-8", errors="replace"
    )
    print(result.stdout if echo else "", end="", flush=True)
    return result.returncode, result.stdout


def as_text(found: Iterable[Diagnostic]) -> str:
    return "".join(f"{diagnostic}\n" for diagnostic in found)


def fitting_status(found: list[Diagnostic]) -> int:
    for diagnostic in found:
        promoted = diagnostic.message.endswith(",-warnings-as-errors]")
        if diagnostic.level == "error" and not promoted:
            return 2
    return int(any(each.level in ("warning", "error") for each in found))


def match_expectations(file: Path, prefixes: str, found: list[Diagnostic]) -> None:
    source = file.read_text(encoding="utf-8", errors="replace")
    directive = rf"(?<![\w-])(?:{prefixes.replace(',', '|')})"
    if re.search(directive + "-DAG:", source):
        sys.exit("check_lint: -DAG would let unexpected diagnostics through")
    if not re.search(directive + r"(-[A-Z0-9-]+)?(\{LITERAL\})?:", source):
        if found:
            sys.exit("check_lint: the file expects nothing, but is not silent")
        return
    filecheck = [
        "FileCheck",
        str(file),
        f"--check-prefixes={prefixes}",
        "--allow-empty",
        "--allow-unused-prefixes",
        "--implicit-check-not={{(warning|remark|error|note): }}",
    ]
    if subprocess.run(filecheck, input=as_text(found), encoding="utf-8").returncode:
        sys.exit("check_lint: the diagnostics are not the expected ones")


def tidy_config(config: str | None, models: list[str]) -> list[str]:
    """clang-tidy has no --model, so the models go into its configuration."""
    if not models:
        return [] if config is None else [f"--config={config}"]
    merged = {"InheritParentConfig": True} if config is None else yaml.safe_load(config)
    options = merged.setdefault("CheckOptions", {})
    paths = [options.get("awaitlint.Models"), *(os.path.abspath(m) for m in models)]
    options["awaitlint.Models"] = ";".join(filter(None, paths))
    return [f"--config={yaml.safe_dump(merged)}"]


def tidy_checks(tidy: list[str], requested: str) -> str:
    """The globs that make clang-tidy run what awaitlint would."""
    if any(glob and glob[0] != "-" for glob in re.split(r"\s*,\s*", requested)):
        return f"-*,{requested}"
    listing = subprocess.run(
        [*tidy, "--list-checks", "--"], capture_output=True, text=True
    )
    configured = re.findall(r"^ +(async-\S+)$", listing.stdout, re.MULTILINE)
    return ",".join(["-*", *(configured or ["async-*"]), requested])


def tidy_command(build: Path, arguments: list[str], flags: list[str]) -> list[str]:
    """Translates a call of awaitlint. `flags` is empty or starts with `--`."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--checks", default="")
    parser.add_argument("--config")
    parser.add_argument("--model", action="append", default=[])
    parser.add_argument("--dump")
    parser.add_argument("-p")
    own, shared = parser.parse_known_args(arguments)

    tidy = ["clang-tidy", f"--load={build}/lib/awaitlint-tidy.so", "--quiet"]
    tidy += tidy_config(own.config, own.model) + shared
    tidy += [f"--checks={tidy_checks(tidy, own.checks)}"]
    tidy += ["--extra-arg=-w", f"--extra-arg=-idirafter{build}/include"]
    if own.p:
        return [*tidy, "-p", own.p]
    return [*tidy, "--", "-xc++", "-std=c++20", *flags[1:]]


def in_canonical_order(found: list[Diagnostic]) -> list[str]:
    """Sorts the diagnostics and drops repeats, keeping notes with their owner."""
    groups: list[list[Diagnostic]] = []
    for diagnostic in found:
        if diagnostic.level != "note" or not groups:
            groups.append([])
        groups[-1].append(diagnostic)
    ordered = sorted({tuple(group) for group in groups})
    return [str(diagnostic) for group in ordered for diagnostic in group]


def match_plugin(command: list[str], expected: list[Diagnostic]) -> None:
    status, output = run(command)
    found = diagnostics.parse(output)
    ours, theirs = in_canonical_order(expected), in_canonical_order(found)
    if ours != theirs:
        diff = difflib.unified_diff(ours, theirs, "awaitlint", "plugin", lineterm="")
        sys.exit("check_lint: the front ends differ\n" + "\n".join(diff))
    if status != int(any(diagnostic.level == "error" for diagnostic in found)):
        sys.exit(f"check_lint: clang-tidy's exit status {status} does not fit")


def main(argv: list[str]) -> None:
    split = argv.index("--") if "--" in argv else len(argv)
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    parser.add_argument("build", type=Path)
    parser.add_argument("file", type=Path)
    parser.add_argument("--prefixes", default="CHECK")
    parser.add_argument("--parity", action="store_true")
    test, options = parser.parse_known_args(argv[:split])
    arguments, flags = [str(test.file), *options], argv[split:]

    linter = [f"{test.build}/bin/awaitlint", *diagnostics.EACH_PLACE]
    status, output = run([*linter, *arguments, *flags], echo=False)
    found = diagnostics.parse_json(output)
    print(as_text(found), end="", flush=True)
    if status != fitting_status(found):
        sys.exit(f"check_lint: awaitlint's exit status {status} does not fit")
    is_fix = re.compile("(unsafe )?fix: ").match
    described = [each for each in found if not is_fix(each.message)]
    match_expectations(test.file, test.prefixes, described)
    if test.parity:
        match_plugin(tidy_command(test.build, arguments, flags), found)


if __name__ == "__main__":
    main(sys.argv[1:])
