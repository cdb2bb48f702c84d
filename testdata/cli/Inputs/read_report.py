"""read_report.py FORMAT < REPORT

Reads a report as its service would, and prints one line for each entry:
LEVEL|CHECK|FILE|LINE|COLUMN|MESSAGE. Fails if the service would reject it.
"""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

Entry = tuple[object, ...]


def read_json(text: str) -> Iterator[Entry]:
    report = json.loads(text)
    assert report["version"] == 1
    for level, key in ("warning", "findings"), ("error", "errors"):
        for item in report[key]:
            for kind, part in [(level, item), *(("note", n) for n in item["notes"])]:
                place = (part.get(name) for name in ("file", "line", "column"))
                yield kind, item["check"], *place, part["message"]
    for gap in report["notAnalysed"]:
        yield "error", None, gap["file"], None, None, gap["message"]


def sarif_place(location: Any) -> Entry:
    physical = location["physicalLocation"]
    uri = physical["artifactLocation"]["uri"]
    assert re.fullmatch(r"([\w./~-]|%[0-9A-F]{2})+", uri, re.ASCII), uri
    region = physical.get("region", {})
    assert not region or region["endLine"] and region["endColumn"]
    return unquote(uri), region.get("startLine"), region.get("startColumn")


def read_sarif(text: str) -> Iterator[Entry]:
    report = json.loads(text)
    assert report["version"] == "2.1.0" and report["$schema"]
    (run,) = report["runs"]
    assert run["columnKind"] == "unicodeCodePoints"
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    for rule in rules.values():
        assert 0 < len(rule["shortDescription"]["text"]) <= 1024
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024
        assert rule["help"]["text"]
        assert not re.search(r"\]\((#|[\w./-]+\.md)", rule["help"]["markdown"])
    for result in run["results"]:
        check, message = rules[result["ruleId"]]["id"], result["message"]["text"]
        assert result["partialFingerprints"]["primaryLocationLineHash"]
        yield result["level"], check, *sarif_place(result["locations"][0]), message
        for note in result["relatedLocations"]:
            assert f"]({note['id']})" in message
            yield "note", check, *sarif_place(note), note["message"]["text"]
    (invocation,) = run["invocations"]
    notices = invocation["toolExecutionNotifications"]
    assert invocation["executionSuccessful"] == (not notices)
    for notice in notices:
        place = sarif_place(notice["locations"][0])
        yield notice["level"], None, *place, notice["message"]["text"]


def read_gitlab(text: str) -> Iterator[Entry]:
    issues = json.loads(text)
    assert len({issue["fingerprint"] for issue in issues}) == len(issues)
    for issue in issues:
        level = {"major": "warning", "blocker": "error"}[issue["severity"]]
        place = issue["location"]["path"], issue["location"]["lines"]["begin"], None
        yield level, issue["check_name"], *place, issue["description"]


def read_github(text: str) -> Iterator[Entry]:
    for line in text.splitlines():
        command = re.fullmatch(r"::(warning|error) ([^:]*)::(.*)", line)
        assert command, line
        pairs = (pair.split("=", 1) for pair in command[2].split(","))
        values = {name: unquote(value) for name, value in pairs}
        fields = (values.get(name) for name in ("title", "file", "line", "col"))
        yield command[1], *fields, unquote(command[3])


readers = {
    "json": read_json,
    "sarif": read_sarif,
    "gitlab": read_gitlab,
    "github": read_github,
}
for entry in readers[sys.argv[1]](sys.stdin.buffer.read().decode("utf-8")):
    row = "|".join("" if field is None else str(field) for field in entry)
    sys.stdout.buffer.write(row.replace("\n", "\\n").encode("utf-8") + b"\n")
