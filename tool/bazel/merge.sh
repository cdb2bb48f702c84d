#!/bin/bash
# The template of what `bazel run` runs. It starts among its runfiles.
set -euo pipefail
runfiles=$PWD
mapfile -t parts <<'END'
@PARTS@
END
cd "$BUILD_WORKSPACE_DIRECTORY"
exec "$runfiles/@PROGRAM@" merge --root=. "$@" "${parts[@]/#/"$runfiles/"}"
