"""compare.py SERVER LINTER FILE...

Fails unless a language server and the command line give each FILE the same
findings, with the same notes. Prints the checks that they come from. Fixes are
left out: the command line offers an edit once, and the editor at each finding.
"""

import difflib
import re
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import diagnostics
from edit import Client, place

Finding = list[str]  # The warning, and then its notes.


def in_editor(client: Client, file: Path) -> list[Finding]:
    def line(item: Any, message: str) -> str:
        # clangd starts a message with a capital.
        message = message.removesuffix(" (fix available)")
        return f"{place(item)}: {message[0].lower()}{message[1:]}"

    uri, text = file.resolve().as_uri(), file.read_text(encoding="utf-8")
    document = {"uri": uri, "languageId": "cpp", "version": 0, "text": text}
    client.send("textDocument/didOpen", {"textDocument": document})
    return [
        [
            f"{line(found, found['message'])} [{found['code']}]",
            *(line(n["location"], n["message"]) for n in found["relatedInformation"]),
        ]
        for found in client.diagnostics(uri, 0)
    ]


def on_command_line(linter: str, file: Path) -> list[Finding]:
    command = [linter, *diagnostics.EACH_PLACE, str(file)]
    result = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8")
    findings: list[Finding] = []
    for found in diagnostics.parse_json(result.stdout):
        if found.level != "note":
            findings.append([])
        mark = "remark: " if found.level == "remark" else ""
        if not re.match("(unsafe )?fix: ", found.message):
            findings[-1].append(f"{found.line}:{found.column}: {mark}{found.message}")
    return findings


def lines_of(findings: list[Finding]) -> list[str]:
    return [line for finding in sorted(findings) for line in finding]


def main(server: str, linter: str, *files: str) -> None:
    signal.alarm(300)
    client = Client(server)
    client.start()
    for file in map(Path, files):
        ours = lines_of(on_command_line(linter, file))
        theirs = lines_of(in_editor(client, file))
        if ours != theirs:
            diff = difflib.unified_diff(ours, theirs, linter, server, lineterm="")
            sys.exit(f"{file}: the front ends differ\n" + "\n".join(diff))
        print(file, *sorted(set(re.findall(r"\[async-.*\]", "\n".join(ours)))))
    client.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
