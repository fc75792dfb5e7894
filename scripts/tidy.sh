#!/usr/bin/env bash
# Usage: scripts/tidy.sh [PATTERN]
# Runs clang-tidy on every target, or on those whose name or CMakeLists.txt's folder matches the pattern.
set -euo pipefail
cd "$(dirname "$0")/.."

# Most of the time goes on walking the libraries' headers, so a target's files are read as one.
INAROW_UNITY=1 cmake --preset check -B build/tidy >/dev/null

# Apart from the unity files, whatever is in the build folder is generated.
not_generated='^(?!.*/build/tidy/(?!.*/Unity/))'
run-clang-tidy-19 -quiet -p build/tidy -j "${CMAKE_BUILD_PARALLEL_LEVEL:-0}" "$not_generated.*(${1:-})" 2>&1 |
  sed -E '/^$|\] clang-tidy-19 |warnings? generated\.$/d'
