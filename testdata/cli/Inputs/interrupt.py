"""interrupt.py group|parent|kill|nohup PIPE COMMAND...

Signals COMMAND once a worker of its has opened PIPE, as Ctrl-C, a CI service
that cancels a job, or a lack of memory does. Fails unless all of its processes
end. Under nohup, they must instead outlive the terminal and pass.
"""

import os
import select
import signal
import subprocess
import sys

how, pipe, *command = sys.argv[1:]
signal.alarm(120)
# A shell ignores this signal in a job that it puts in the background.
signal.signal(signal.SIGINT, signal.SIG_DFL)
if how == "nohup":
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
process = subprocess.Popen(command, start_new_session=True)
with open(pipe, "w") as writer:
    if how == "nohup":
        os.killpg(process.pid, signal.SIGHUP)
        writer.close()
        sys.exit(process.wait())
    if how == "group":
        os.killpg(process.pid, signal.SIGINT)
    else:
        process.send_signal(signal.SIGKILL if how == "kill" else signal.SIGTERM)
    assert process.wait() < 0, "the command did not die of a signal"
    if how == "kill":
        # The pipe fails once its last reader has gone.
        poll = select.poll()
        poll.register(writer, select.POLLERR)
        sys.exit(0 if poll.poll(60_000) else "a worker was left")
    try:
        os.killpg(process.pid, signal.SIGKILL)
    except ProcessLookupError:
        sys.exit(0)
sys.exit("a worker was left")
