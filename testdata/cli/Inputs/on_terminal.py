"""on_terminal.py COMMAND...: prints what a terminal would be sent, escaped."""

import os
import pty
import sys

received = bytearray()


def capture(descriptor: int) -> bytes:
    data = os.read(descriptor, 4096)
    received.extend(data)
    return b" " if data else b""


pty.spawn(sys.argv[1:], capture)
print(repr(bytes(received)).replace("\\r\\n", "\n"))
