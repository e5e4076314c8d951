#!/bin/sh
# Runs one fuzzer, built with the "fuzz" preset: fuzz/run.sh TARGET [SECONDS [LIBFUZZER OPTIONS...]]
# Its corpus grows in build/fuzz/corpus/TARGET, and an input that breaks it is saved in build/fuzz/findings.
set -eu
target=${1:?name a target, such as tiled}
seconds=${2:-300}
shift $(($# < 2 ? $# : 2))
cd "$(dirname "$0")/.."

corpus=build/fuzz/corpus/$target
mkdir -p "$corpus" build/fuzz/findings
if [ -d "tests/data/fuzz/$target" ]; then set -- "$@" "tests/data/fuzz/$target"; fi
exec "build/fuzz/bin/fuzz_$target" -max_total_time="$seconds" -max_len=16384 -timeout=10 -malloc_limit_mb=256 \
  -print_final_stats=1 -artifact_prefix="build/fuzz/findings/$target-" "$corpus" "tests/data/$target" "$@"
