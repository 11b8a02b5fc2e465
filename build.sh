#!/usr/bin/env bash
# Compiles src/ with Emscripten into TypeScript modules.
#
#   ./build.sh                 the release build, into wasm/
#   ./build.sh DIR [FLAG...]   into DIR, with more compiler flags
#
# Each folder of src/ is a module. src/core owns the memory. Any other is optional, and works over the core's
# memory by borrowing the core's stack, which is idle meanwhile. So every module is linked with the same stack
# at the start of memory, and an optional one may have no static data.
set -euo pipefail
cd "$(dirname "$0")"
export LC_ALL=C

out=${1:-wasm}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"

# Unrolling and automatic vectors would grow every user's bundle; the loops that gain use vector types.
# Without -ffp-contract=off the compiler may fuse a multiply and an add, and results would differ by engine.
flags=(-O3 -I. -Isrc -std=c17 -Wall -Wextra -Werror -mbulk-memory -ffp-contract=off -fno-math-errno -fno-strict-aliasing
  -fno-unroll-loops -fno-vectorize -fno-slp-vectorize "${@:2}")
stack_bytes=65536
link=(--no-entry -sSTANDALONE_WASM -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sSUPPORT_ERRNO=0
  -sINITIAL_MEMORY=262144 -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=$stack_bytes -Wl,--stack-first)
simd=(-msimd128 -mnontrapping-fptoint -msign-ext)
features=(--enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext)

# A module is one translation unit, so that the hot paths inline across files.
include() {
  for file in "$@"; do echo "#include \"$file\""; done
}

core_library=$(ls src/core/*.c | grep -v exports.c)
for folder in src/*/; do
  name=$(basename "$folder")
  include $( (echo "$core_library" && ls "$folder"*.c) | sort -u) >"$work/$name.c"
  if [[ $name == core ]]; then
    emcc "$work/$name.c" -o "$work/$name.wasm" "${flags[@]}" "${link[@]}" "${simd[@]}"
  else
    # A switch that became a table of values would be static data.
    emcc "$work/$name.c" -o "$work/$name.wasm" "${flags[@]}" "${link[@]}" "${simd[@]}" -fno-jump-tables \
      -Wl,--export=__data_end
    node scripts/check-module.js "$work/$name.wasm" $stack_bytes
  fi

  # The compiler's own account of the module's ABI, for scripts/embed.js.
  describe=(emcc "$folder/exports.c" "${flags[@]}" -fsyntax-only -Xclang)
  "${describe[@]}" -ast-dump=json >"$work/$name.ast"
  "${describe[@]}" -fdump-record-layouts-complete >"$work/$name.layouts"

  # Emscripten adds exports for its own JavaScript, which this package does not use.
  node scripts/lib/abi.js "$work/$name.ast" >"$work/roots.json"
  wasm-metadce "$work/$name.wasm" "${features[@]}" --graph-file "$work/roots.json" -o "$work/$name.wasm" >/dev/null
done

# The fallback is all the modules in one piece.
include src/*/*.c >"$work/scalar.c"
emcc "$work/scalar.c" -o "$work/scalar.wasm" "${flags[@]}" "${link[@]}"
wasm2js "$work/scalar.wasm" --enable-bulk-memory -O2 --emscripten -o "$work/scalar.js"

node scripts/embed.js "$work" "$out"
