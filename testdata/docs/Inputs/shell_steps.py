"""Prints the shell steps of the CI recipe on standard input."""

import sys
from collections.abc import Iterator

import yaml


def steps(node: object) -> Iterator[str]:
    if isinstance(node, list):
        for item in node:
            yield from steps(item)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key == "run":
                yield value
            elif key == "entry":
                yield f'{value} "$@"'  # pre-commit appends the staged files.
            elif key == "script":
                yield from value
            else:
                yield from steps(value)


print(*steps(yaml.safe_load(sys.stdin)), sep="\n")
