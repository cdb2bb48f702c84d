#!/bin/bash
# The action of the aspect: parses one source, and reads only what Bazel knows of.
set -euo pipefail
program=$1 source=$2 database=$3 part=$4 config=$5
shift 5

# In a sandbox, the source is a link into the workspace.
real=$(readlink -f "$source")
root=${real%/"$source"}
[[ -d $root ]] || root=$PWD

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
command=$(<"$database")
echo "${command/@EXECUTION_ROOT@/"$PWD"}" >"$folder/compile_commands.json"

# A part that named its commit could not be reused in the next.
GIT_DIR=/dev/null LD_LIBRARY_PATH=$PWD/${program%/bin/*}/lib \
  "$program" --shard=1/1 --quiet --no-cache --root="$root" -p "$folder" \
  --config="$(<"$config")" --output="$part" "$@" "./$source"
