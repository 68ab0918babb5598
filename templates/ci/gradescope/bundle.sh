#!/usr/bin/env bash
# Makes the zip to upload as a Gradescope autograder. Flags after the two paths are passed on to `roomwright grade`.
set -euo pipefail

wheel=
if [ "${1:-}" = --wheel ] && [ $# -ge 2 ]; then
  wheel=$2
  shift 2
fi
if [ $# -lt 2 ]; then
  echo "usage: $0 [--wheel FILE.whl] RULES_FILE OUT.zip [--playtest ...]" >&2
  exit 2
fi
here=$(cd "$(dirname "$0")" && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

cp "$1" "$stage/rules.yaml"
cp "$here/setup.sh" "$here/run_autograder" "$stage"
for flag in "${@:3}"; do printf '%s\n' "$flag"; done > "$stage/flags"
if [ -n "$wheel" ]; then
  cp "$wheel" "$stage/roomwright.whl"
else
  tar -czf "$stage/roomwright.tar.gz" -C "$here/../../.." Cargo.toml Cargo.lock src templates designs
fi
python3 -m zipfile --create "$2" "$stage"/*
echo "wrote $2"
