"""edit.py SERVER FILE [VERSION...]

Opens FILE in a language server, then replaces its text with that of each file
VERSION. Prints the diagnostics after each step, with their notes and fixes. A
VERSION of `typing` retypes the current text, and prints only what is found in
the end. Each finding must link to its check's page.
"""

import json
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse


class Client:
    def __init__(self, server: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [server, "--log=error", "--background-index=false"], stdin=pipe, stdout=pipe
        )

    def send(self, method: str, params: object, **fields: object) -> None:
        assert self.process.stdin
        message = {"jsonrpc": "2.0", "method": method, "params": params, **fields}
        body = json.dumps(message).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        header = self.process.stdout.readline()
        assert header, "the server died"
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(int(header.split(b":")[1])))

    def start(self) -> None:
        features = ["relatedInformation", "codeActionsInline", "codeDescriptionSupport"]
        wanted = dict.fromkeys(features, True)
        capabilities = {"textDocument": {"publishDiagnostics": wanted}}
        self.send("initialize", {"capabilities": capabilities}, id=1)
        self.receive()

    def stop(self) -> None:
        self.send("shutdown", None, id=2)
        self.send("exit", None)
        assert self.process.wait() == 0

    def diagnostics(self, uri: str, version: int) -> Any:
        while True:
            params = self.receive().get("params", {})
            if (params.get("uri"), params.get("version")) == (uri, version):
                return params["diagnostics"]


def place(item: Any) -> str:
    start = item["range"]["start"]
    return f"{start['line'] + 1}:{start['character'] + 1}"


def show(title: str, diagnostics: Any) -> None:
    print("==", title)
    for found in diagnostics:
        level = "information: " if found["severity"] == 3 else ""
        print(f"{place(found)}: {level}{found['message']} [{found.get('code')}]")
        if "codeDescription" in found and found["code"].startswith("async-"):
            page = Path(unquote(urlparse(found["codeDescription"]["href"]).path))
            assert page.read_text(encoding="utf-8").startswith(f"# {found['code']}")
        for note in found.get("relatedInformation", []):
            print(f"{place(note['location'])}: note: {note['message']}")
        for action in found.get("codeActions", []):
            print(f"action: {action['title']}")
            for edits in action["edit"]["changes"].values():
                for edit in edits:
                    print(f"{place(edit)}: fix: {edit['newText']!r}")


def main(server: str, file: str, *steps: str) -> None:
    signal.alarm(300)
    client, uri, text = Client(server), Path(file).resolve().as_uri(), ""
    client.start()
    document = {"uri": uri, "languageId": "cpp", "version": 0, "text": ""}
    client.send("textDocument/didOpen", {"textDocument": document})

    version = 0
    for step in (file, *steps):
        if step == "typing":
            body = text.index("\n", text.rindex("#include")) + 1
            texts = [text[:end] for end in range(body, len(text), 3)] + [text]
        else:
            texts = [Path(step).read_text(encoding="utf-8")]
        for text in texts:
            version += 1
            change = {
                "textDocument": {"uri": uri, "version": version},
                "contentChanges": [{"text": text}],
                "wantDiagnostics": True,
            }
            client.send("textDocument/didChange", change)
            found = client.diagnostics(uri, version)
        show(step, found)

    client.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
