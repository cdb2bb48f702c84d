"""Runs the example programs as a user would: examples_test.py FOLDER"""

import io
import select
import signal
import socket
import subprocess
import sys
import unittest
from pathlib import Path

EXAMPLES = Path(sys.argv.pop(1))
PATIENCE_S = 60
NEVER_MS = 3_600_000


class ProducerConsumer(unittest.TestCase):
    def test_every_job_arrives_within_the_bound(self) -> None:
        output = subprocess.check_output([EXAMPLES / "producer_consumer"], text=True)
        self.assertRegex(output, r"^60 jobs with a sum of 630; at most [0-4] waited")


class LineServer(unittest.TestCase):
    def start(self, max_connections: int, keep_alive_ms: int) -> None:
        arguments = ["127.0.0.1:0", str(max_connections), str(keep_alive_ms)]
        self.server = subprocess.Popen(
            [str(EXAMPLES / "line_server"), *arguments],
            stdout=subprocess.PIPE,
            text=True,
        )
        self.enterContext(self.server)
        self.addCleanup(self.server.kill)
        assert self.server.stdout
        self.port = int(self.server.stdout.readline().rsplit(":")[-1])

    def connect(self) -> tuple[socket.socket, io.BufferedReader]:
        client = socket.create_connection(("127.0.0.1", self.port), PATIENCE_S)
        return self.enterContext(client), self.enterContext(client.makefile("rb"))

    def stop(self, number: signal.Signals = signal.SIGTERM) -> None:
        self.server.send_signal(number)
        output, _ = self.server.communicate(timeout=PATIENCE_S)
        self.assertEqual(output, "stopped; 0 connections were aborted\n")
        self.assertEqual(self.server.returncode, 0)

    def test_says_goodbye_at_a_signal(self) -> None:
        self.start(2, NEVER_MS)
        client, replies = self.connect()
        client.sendall(b"hello\n")
        self.assertEqual(replies.readline(), b"hello\n")
        self.stop(signal.SIGINT)
        self.assertEqual(replies.read(), b"BYE\n")

    def test_half_a_line_survives_a_ping(self) -> None:
        self.start(2, 500)
        client, replies = self.connect()
        client.sendall(b"hel")
        self.assertEqual(replies.readline(), b"PING\n")
        client.sendall(b"lo\n")
        echoes = (line for line in replies if line != b"PING\n")
        self.assertEqual(next(echoes), b"hello\n")
        self.stop()

    def test_drops_a_silent_client(self) -> None:
        self.start(2, 10)
        _, replies = self.connect()
        self.assertEqual(replies.read(), b"PING\n" * 3 + b"BYE\n")
        self.stop()

    def test_a_client_above_the_cap_waits_for_a_free_place(self) -> None:
        self.start(1, NEVER_MS)
        first, first_replies = self.connect()
        second, second_replies = self.connect()
        second.sendall(b"second\n")
        for _ in range(100):
            first.sendall(b"first\n")
            self.assertEqual(first_replies.readline(), b"first\n")
        self.assertEqual(select.select([second], [], [], 0)[0], [])
        first.shutdown(socket.SHUT_WR)
        self.assertEqual(second_replies.readline(), b"second\n")
        self.stop()

    def test_rejects_wrong_arguments(self) -> None:
        for arguments in ["nonsense"], ["127.0.0.1:0", "0"]:
            command = [str(EXAMPLES / "line_server"), *arguments]
            result = subprocess.run(command, capture_output=True, text=True)
            self.assertEqual(result.returncode, 2)
            self.assertIn("usage:", result.stderr)


if __name__ == "__main__":
    unittest.main()
