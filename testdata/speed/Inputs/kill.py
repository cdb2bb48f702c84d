"""kill.py PIPE COMMAND...: kills COMMAND and its workers once one opens PIPE."""

import os
import signal
import subprocess
import sys

pipe, *command = sys.argv[1:]
signal.alarm(120)
process = subprocess.Popen(command, start_new_session=True)
with open(pipe, "w"):
    os.killpg(process.pid, signal.SIGKILL)
    assert process.wait() == -signal.SIGKILL
