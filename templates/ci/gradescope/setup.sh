#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder's image. It installs the bundle's wheel or source.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"

build_from_source() {
  if ! command -v rustup > /dev/null; then
    apt-get update
    apt-get install -y build-essential ca-certificates curl python3
    curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --default-toolchain none
    PATH="$HOME/.cargo/bin:$PATH"
  fi
  mkdir -p roomwright
  tar -xzf roomwright.tar.gz -C roomwright
  rustup run --install 1.95 cargo install --locked --no-default-features --path roomwright --root .
}

if [ -f roomwright.whl ]; then
  python3 -m zipfile --extract roomwright.whl roomwright
  mkdir -p bin
  install roomwright/*.data/scripts/roomwright bin
else
  build_from_source
fi
rm -rf roomwright

# A fault in the rules file or the flags should stop the build now, and not each student's run later.
mapfile -t flags < flags
trial=$(mktemp -d)
bin/roomwright grade "$trial" --gradescope --rules rules.yaml --out "$trial" "${flags[@]}" || [ $? -eq 3 ]
rm -rf "$trial"
