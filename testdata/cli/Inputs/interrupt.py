"""interrupt.py group|parent PIPE COMMAND...

Signals COMMAND once a worker of its has opened PIPE, as Ctrl-C does or as a CI
service that cancels a job does. Fails unless all of its processes end.
"""

import os
import signal
import subprocess
import sys

target, pipe, *command = sys.argv[1:]
signal.alarm(120)
process = subprocess.Popen(command, start_new_session=True)
with open(pipe, "w"):
    if target == "group":
        os.killpg(process.pid, signal.SIGINT)
    else:
        process.terminate()
    assert process.wait() < 0, "the command did not die of a signal"
    try:
        os.killpg(process.pid, signal.SIGKILL)
    except ProcessLookupError:
        sys.exit(0)
sys.exit("a worker was left")
