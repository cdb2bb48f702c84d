"""Overloads the gateway example from loopback: gateway_test.py GATEWAY

The backend answers nothing until a test lets it, so no result depends on speed.
"""

import os
import queue
import re
import socket
import socketserver
import subprocess
import sys
import threading
import time
import unittest
from collections import Counter
from pathlib import Path

GATEWAY = sys.argv.pop(1)
PATIENCE_S = 60
# A sanitizer keeps freed memory, and megabytes of its own for each thread.
IS_SANITIZED = b"__sanitizer" in Path(GATEWAY).read_bytes()

# The limits in gateway.cpp.
MAX_AT_BACKEND = 4
MAX_QUEUED = 16
MAX_UNANSWERED = 64
# The buffer's worker holds one more.
MAX_ADMITTED = MAX_AT_BACKEND + MAX_QUEUED + 1

CLIENTS = 4
LINES_EACH = 500
LINES = CLIENTS * LINES_EACH
LINE = b"x" * 32_000 + b"\n"


class Backend(socketserver.ThreadingTCPServer):
    """Answers a line with its length, once `released` is set."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), BackendHandler)
        self.released = threading.Event()
        self.changed = threading.Condition()
        self.active = 0
        self.peak = 0
        self.hang_ups = 0


class BackendHandler(socketserver.StreamRequestHandler):
    server: Backend

    def handle(self) -> None:
        backend = self.server
        line = self.rfile.readline()
        with backend.changed:
            if backend.hang_ups:
                backend.hang_ups -= 1
                return
            backend.active += 1
            backend.peak = max(backend.peak, backend.active)
            backend.changed.notify_all()
        backend.released.wait()
        with backend.changed:
            backend.active -= 1
        self.wfile.write(b"%d\n" % len(line))


class Flood:
    """Clients that send their lines as fast as the gateway takes them."""

    def __init__(self, clients: list[socket.socket]) -> None:
        self.sent = [0] * len(clients)
        self.answers: queue.Queue[tuple[int, int, str]] = queue.Queue()
        for work in self.send, self.receive:
            for arguments in enumerate(clients):
                threading.Thread(target=work, args=arguments, daemon=True).start()

    def send(self, index: int, client: socket.socket) -> None:
        for _ in range(LINES_EACH):
            client.sendall(LINE)
            self.sent[index] += 1
        client.shutdown(socket.SHUT_WR)

    def receive(self, index: int, client: socket.socket) -> None:
        with client.makefile("r") as answers:
            for answer in answers:
                number, text = answer.rstrip().split(" ", 1)
                self.answers.put((index, int(number), text))

    def take(self, count: int) -> dict[tuple[int, int], str]:
        """The next answers, by client and line."""
        answers = (self.answers.get(timeout=PATIENCE_S) for _ in range(count))
        return {(index, number): text for index, number, text in answers}

    def wait_for_a_standstill(self) -> None:
        before = -1
        while before != sum(self.sent):
            before = sum(self.sent)
            time.sleep(0.2)


class Gateway(unittest.TestCase):
    def start(self, mode: str) -> None:
        self.backend = self.enterContext(Backend())
        threading.Thread(target=self.backend.serve_forever, args=[0.01]).start()
        self.addCleanup(self.backend.shutdown)
        self.addCleanup(self.backend.released.set)

        backend_address = f"127.0.0.1:{self.backend.server_address[1]}"
        self.gateway = subprocess.Popen(
            [GATEWAY, "127.0.0.1:0", backend_address, mode],
            stdout=subprocess.PIPE,
            text=True,
        )
        self.enterContext(self.gateway)
        self.addCleanup(self.gateway.kill)
        assert self.gateway.stdout
        self.port = int(self.gateway.stdout.readline().rsplit(":")[-1])

    def connect(self) -> socket.socket:
        address = "127.0.0.1", self.port
        return self.enterContext(socket.create_connection(address, PATIENCE_S))

    def stop(self) -> str:
        self.gateway.terminate()
        output, _ = self.gateway.communicate(timeout=PATIENCE_S)
        self.assertEqual(self.gateway.returncode, 0)
        return output

    def peak_bytes(self) -> int:
        status = Path(f"/proc/{self.gateway.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) * 1024

    def overload(self, mode: str) -> Flood:
        self.start(mode)
        self.idle_bytes = self.peak_bytes()
        flood = Flood([self.connect() for _ in range(CLIENTS)])
        with self.backend.changed:
            self.backend.changed.wait_for(
                lambda: self.backend.active >= MAX_AT_BACKEND, PATIENCE_S
            )
        return flood

    def check_bounds(self, request_tasks: int) -> None:
        growth = self.peak_bytes() - self.idle_bytes
        tasks = int(re.findall(r"at most (\d+) tasks", self.stop())[0])
        print(f"{self.id()}: {tasks} tasks, {growth // 1024} KiB of growth")
        self.assertEqual(self.backend.peak, MAX_AT_BACKEND)
        if not IS_SANITIZED:
            self.assertLess(growth, LINES * len(LINE) // 4)
        # The buffer has a task, and each thread may be in one that is ending.
        others = CLIENTS + 1 + len(os.sched_getaffinity(0))
        self.assertLessEqual(tasks, request_tasks + others)

    def test_sheds_what_it_has_no_room_for(self) -> None:
        flood = self.overload("shed")
        answers = flood.take(LINES - MAX_ADMITTED)
        self.assertEqual(set(answers.values()), {"BUSY"})

        self.backend.released.set()
        answers |= flood.take(MAX_ADMITTED)
        counts = Counter(answers.values())
        served = counts[f"OK {len(LINE)}"]
        self.assertGreaterEqual(served, MAX_QUEUED)
        self.assertEqual(served + counts["BUSY"], LINES)
        self.check_bounds(request_tasks=CLIENTS * MAX_UNANSWERED)

    def test_waits_and_then_serves_every_line(self) -> None:
        flood = self.overload("wait")
        flood.wait_for_a_standstill()
        self.assertLess(sum(flood.sent), LINES)
        self.assertTrue(flood.answers.empty())

        self.backend.released.set()
        counts = Counter(flood.take(LINES).values())
        self.assertEqual(counts, {f"OK {len(LINE)}": LINES})
        self.check_bounds(request_tasks=MAX_ADMITTED)

    def test_tries_three_times_under_one_request_id(self) -> None:
        self.start("wait")
        self.backend.hang_ups = 5
        self.backend.released.set()
        client = self.connect()
        answers = self.enterContext(client.makefile("rb"))
        client.sendall(b"first\n")
        self.assertRegex(answers.readline(), b"^1 ERROR ")
        client.sendall(b"second\n")
        self.assertEqual(answers.readline(), b"2 OK 7\n")
        failed = re.findall(r"request (\d) attempt (\d) failed", self.stop())
        self.assertEqual(" ".join(map(".".join, failed)), "1.1 1.2 1.3 2.1 2.2")

    def test_rejects_wrong_arguments(self) -> None:
        address = "127.0.0.1:0"
        wrong: list[list[str]]
        wrong = [[], [address, "nonsense", "shed"], [address, address, "x"]]
        for arguments in wrong:
            command = [GATEWAY, *arguments]
            result = subprocess.run(command, capture_output=True, text=True)
            self.assertEqual(result.returncode, 2)
            self.assertIn("usage:", result.stderr)


if __name__ == "__main__":
    unittest.main()
