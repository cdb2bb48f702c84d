"""%check_fixes FILE OUTPUT_PREFIX [awaitlint options] [-- compiler flags]

FILE shows its fixes as a diff does. A line that starts with `-` is only in the code
before `--fix --unsafe-fixes`, and one that starts with `+` only in the code after it.
Lines that start with `<` and `>` are the same for a safe fix, which `--fix` alone must
apply. No fix may be left in the end, and the result must compile.
"""

import argparse
import difflib
import shlex
import subprocess
import sys
from pathlib import Path


def version(lines: list[str], kept: str) -> str:
    return "".join(
        line[1:] if line[0] in kept else line
        for line in lines
        if line[0] in kept or line[0] not in "-+<>"
    )


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    for name in ("linter", "file", "prefix"):
        parser.add_argument(name)
    test, options = parser.parse_args(argv[:3]), argv[3:]
    lines = Path(test.file).read_text(encoding="utf-8").splitlines(keepends=True)
    folder = Path(test.prefix)
    folder.mkdir(exist_ok=True)
    (folder / ".clang-format").write_text("DisableFormat: true\n")
    source = folder / "fixed.cpp"
    source.write_text(version(lines, "-<"), encoding="utf-8")

    for flags, kept in (["--fix"], "->"), (["--fix", "--unsafe-fixes"], "+>"):
        command = [test.linter, *flags, str(source), *options]
        print("$", shlex.join(command), flush=True)
        result = subprocess.run(command, stderr=subprocess.PIPE, encoding="utf-8")
        print(result.stderr, end="", flush=True)
        if result.returncode > 1 or "was undone" in result.stderr:
            sys.exit("check_fixes: the code does not compile")
        expected = version(lines, kept).splitlines()
        actual = source.read_text(encoding="utf-8").splitlines()
        if actual != expected:
            diff = difflib.unified_diff(expected, actual, lineterm="")
            sys.exit("check_fixes: other fixes were applied\n" + "\n".join(diff))


if __name__ == "__main__":
    main(sys.argv[1:])
