#!/usr/bin/env bash
# Usage: run.sh [TARGET | all] [SECONDS] [further folders of seeds, and libFuzzer's flags]...
# ./dev fuzz installs what it needs. What it learns, and any input that fails, stay in build-fuzz/TARGET/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

targets=("${1:-all}")
seconds=${2:-300}
if [[ ${targets[0]} == all ]]; then
  mapfile -t targets < <(basename -s .cpp tests/fuzz/targets/*.cpp)
elif [[ ! -f tests/fuzz/targets/${targets[0]}.cpp ]]; then
  echo "The targets are:" $(basename -s .cpp tests/fuzz/targets/*.cpp) >&2
  exit 2
fi

cmake --preset fuzz --log-level=WARNING >/dev/null
cmake --build build-fuzz --target "${targets[@]/#/fuzz_}"

for target in "${targets[@]}"; do
  flags=(-max_total_time="$seconds" -timeout=10 -rss_limit_mb=1500 -malloc_limit_mb=512 -print_final_stats=1
    -artifact_prefix="build-fuzz/$target/")
  [[ ! -f tests/fuzz/dictionaries/$target.dict ]] || flags+=(-dict="tests/fuzz/dictionaries/$target.dict")
  mkdir -p "build-fuzz/$target/corpus"
  UBSAN_OPTIONS=print_stacktrace=1 "build-fuzz/bin/fuzz_$target" "${flags[@]}" "build-fuzz/$target/corpus" \
    "tests/fuzz/inputs/$target" "${@:3}"
done
