#!/usr/bin/env bash
# symbols.sh NM SHARED_LIBRARY STATIC_API: the library exports the public APIs, whole, and nothing else.
set -euo pipefail
export LC_ALL=C
nm=$1 library=$2 api=$3
cd "$(dirname "${BASH_SOURCE[0]}")"

exported() { "$nm" --dynamic --defined-only --format=just-symbols "$@" "$library" | sort -u; }

echo "symbols.txt against the library and the header. A release may add to it, but never takes away."
exported | grep '^gestura_' | diff symbols.txt -
grep -oE '\bgestura_[a-z_0-9]+\([^)]' ../../include/gestura/gestura.h | cut -d'(' -f1 | sort -u | diff symbols.txt -

echo "Exported, but not public:"
if exported --demangle | grep -vE '^gestura_|^gestura::|gestura::Error$'; then exit 1; fi
if exported --demangle | grep '^gestura::impl::'; then exit 1; fi

echo "Public, but not exported:"
"$nm" --defined-only --demangle "$api" | sed -n 's/^[0-9a-f]* T //p' | grep -v '^gestura::impl::' | sort -u |
  comm -23 - <(exported --demangle) | diff /dev/null -
