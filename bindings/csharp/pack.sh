#!/usr/bin/env bash
set -euo pipefail

if (($# < 2)); then
  cat >&2 <<'TEXT'
Usage: pack.sh FOLDER RUNTIME=LIBRARY...

Leaves Gestura.VERSION.nupkg in FOLDER, with a native library for each runtime, as in
linux-x64=build/libgestura.so or win-x64=gestura.dll. The runtime "host" is this machine's.
TEXT
  exit 2
fi

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
dotnet=$here/../../tools/dotnet.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for pair in "${@:2}"; do
  runtime=${pair%%=*}
  [[ $runtime != host ]] || runtime=$("$dotnet" --info | awk '$1 == "RID:" { print $2 }')
  case $runtime in
    win-*) name=gestura.dll ;;
    osx-*) name=libgestura.dylib ;;
    *) name=libgestura.so ;;
  esac
  install -D "${pair#*=}" "$scratch/files/runtimes/$runtime/native/$name"
done
"$dotnet" pack "$here" --verbosity quiet --output "$1" --artifacts-path "$scratch/build" \
  -p:NativeFiles="$scratch/files"
