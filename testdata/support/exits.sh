#!/bin/sh
# exits.sh STATUS COMMAND...: succeeds if COMMAND exits with exactly STATUS.
# LLVM's `not` can't tell findings (1) from code that was not analysed (2).

expected=$1
shift
"$@"
status=$?
[ "$status" -eq "$expected" ] && exit 0
echo "exit status $status, expected $expected" >&2
exit 1
