#!/usr/bin/env bash
# instructions.sh PROGRAM MOST [CHARACTER [PACK]]: fails if a character-frame of the benchmark, planning included, takes
# more than MOST instructions. The character and the pack are in the corpus. Status 77 means that it was skipped.
set -euo pipefail
program=$1 most=$2 characters=20 frames=1200
corpus=${GESTURA_CORPUS:-$(dirname "$0")/../../../shared/data}

skip() {
  echo "$1"
  exit 77
}
command -v valgrind >/dev/null || skip "install valgrind to run this"
grep -qw avx2 /proc/cpuinfo || skip "the counts are for AVX2"
[[ $# -lt 3 || -d $corpus ]] || skip "set GESTURA_CORPUS to run this"

profile=$(mktemp)
trap 'rm -f "$profile"' EXIT
valgrind --quiet --tool=callgrind --callgrind-out-file="$profile" --collect-atstart=no \
  --toggle-collect='gestura::cli::*Benchmark::run(*' \
  "$program" bench --characters $characters --frames $frames ${3:+--character "$corpus/$3"} ${4:+--pack "$corpus/$4"} \
  >/dev/null
count=$(($(sed -n 's/^totals: //p' "$profile") / (characters * frames)))
echo "$count instructions for a character and frame; the most is $most"
# Far fewer would mean that the wrong function was counted.
((count <= most && count > most / 2))
