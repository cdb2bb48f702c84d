"""Infers a library with its built-in model turned off, and compares the two.

Prints how many of the model's task types, and of all its names, came back. Fails if an
inferred entry contradicts the model, or if no task type came back.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

Entry = dict[str, Any]

LIBRARIES = Path(__file__).resolve().parents[2] / "checks/model/libraries"
# How much a second await is allowed. To allow more than the model only misses bugs.
TOLERANCE = ["once", "value-once", "rvalue-once", "repeatable", "shared"]


def read_model(text: str) -> Iterator[tuple[str, list[str], Entry]]:
    """Gives each name as it is written, its spellings and its entry."""
    # Unlike LLVM's parser, this one wants quotes around a name that starts with `::`.
    quoted = re.sub(r"(?<=[\s\[])(::[\w:]+)", r"'\1'", text)
    for document in yaml.safe_load_all(quoted):
        prefixes = [f"{each}::" for each in document.get("namespaces", [])] or [""]
        for entry in (document.get("types") or []) + (document.get("functions") or []):
            for name in entry.get("names") or [entry["name"]]:
                spellings = [prefix + name for prefix in prefixes]
                yield name, [name[2:]] if name.startswith("::") else spellings, entry


def agrees(inferred: Entry, proven: Entry) -> bool:
    if inferred["role"] != proven["role"]:
        return False
    if proven["role"] != "task":
        return True
    allowed = TOLERANCE.index(proven.get("await", "once"))
    return (
        inferred["start"] == proven.get("start", "lazy")
        and TOLERANCE.index(inferred["await"]) >= min(allowed, len(TOLERANCE) - 2)
        and inferred["drop"] in ("cancels", proven.get("drop"))
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("linter")
    parser.add_argument("model")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for the linter")
    args = parser.parse_args()
    command = [args.linter, "coverage", f"--without-model={args.model}"]
    output = subprocess.check_output([*command, *args.arguments], text=True)
    inferred = {name: entry for name, _, entry in read_model(output)}

    proven: dict[str, list[Entry]] = {}
    found: dict[str, Entry] = {}
    model = (LIBRARIES / f"{args.model}.yaml").read_text(encoding="utf-8")
    for name, spellings, entry in read_model(model):
        proven.setdefault(name, []).append(entry)
        found.update((name, inferred[each]) for each in spellings if each in inferred)

    wrong = {
        name
        for name, entry in found.items()
        if not any(agrees(entry, each) for each in proven[name])
    }
    for name in sorted(wrong):
        print(f"contradiction: {found[name]} against {proven[name][-1]}")
    right = found.keys() - wrong
    tasks = {name for name, entries in proven.items() if entries[0]["role"] == "task"}
    print(
        f"{args.model}: {len(right & tasks)} of {len(tasks)} task types, "
        f"{len(right)} of {len(proven)} names"
    )
    return int(bool(wrong) or not right & tasks)


if __name__ == "__main__":
    sys.exit(main())
