#!/usr/bin/env bash
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: check.sh LIBRARY CHECK...

Packs the .NET library with the native LIBRARY, and uses that package in a temporary folder. ctest runs the first two.

  tests    The tests in this folder, and the code of docs/csharp.md above its part on engines
  example  A copy of examples/csharp
  speed    Times a frame through C and through C#
TEXT
  exit 2
}

(($# > 1)) || usage
library=$(readlink -f "$1")
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source=$(cd "$here/../.." && pwd)
dotnet=$source/tools/dotnet.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export NUGET_PACKAGES=$scratch/installed

quietly() {
  "$@" >log 2>&1 || { cat log >&2 && return 1; }
}

build_tests() {
  [[ ! -d tests ]] || return 0
  {
    echo 'namespace Gestura.Tests; internal static class DocsTests { public static void Run() {'
    echo 'File.WriteAllBytes("anna.vrm", Rig.Mannequin().ToGlb());'
    awk '/^## Unity/ { exit } /^```/ { inside = $0 == "```csharp"; next } inside && !/^using [A-Z]/' "$source/docs/csharp.md"
    echo '} }'
  } >Docs.cs
  quietly "$dotnet" build "$here" --configuration Release --artifacts-path "$scratch/tests" -warnaserror \
    -p:RestoreSources="$scratch/feed" -p:DocsCode="$scratch/Docs.cs"
}

check_tests() {
  build_tests
  "$dotnet" tests/bin/Tests/release/Tests.dll "$source"
}

# While the right hand waves above the shoulder, the feet must pass each other; later the left hand points.
check_example() {
  mkdir example
  cp "$source"/examples/csharp/*.* example
  quietly "$dotnet" restore example --source "$scratch/feed"
  (cd example && "$dotnet" run --no-restore)
  awk -F, '$2 == "LeftFoot" { foot = $5 } $2 == "LeftHand" { points += $3 < -0.45 && $4 > 1.2 }
           $2 == "RightHand" && $4 > 1.41 { ahead += foot > 0.1; behind += foot < -0.1 }
           END { exit !(ahead && behind && points) }' example/walk.csv
}

check_speed() {
  build_tests
  "${CC:-cc}" -O2 -I"$source/include" "$here/frame_speed.c" "$library" -Wl,-rpath,"${library%/*}" -o frame_speed
  ./frame_speed
  "$dotnet" tests/bin/Tests/release/Tests.dll speed
}

quietly "$source/bindings/csharp/pack.sh" feed host="$library"
for check in "${@:2}"; do
  declare -F "check_$check" >/dev/null || usage
  "check_$check"
  echo "$check: passed"
done
