#!/usr/bin/env bash
# Compiles src/ with Emscripten into TypeScript modules.
#
#   ./build.sh                 the release build, into wasm/
#   ./build.sh DIR [FLAG...]   into DIR, with more compiler flags
set -euo pipefail
cd "$(dirname "$0")"
export LC_ALL=C

out=${1:-wasm}
extra=("${@:2}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"

# The kernel module's data and stack come first in memory, and the core's start here.
core_base=20480

# Usage: compile OUTPUT "ABI_FILE..." FLAG...
#
# Everything goes in one translation unit, so that the hot paths inline across files.
# Unrolling and automatic vectors would grow every user's bundle; the loops that gain use vector types.
# Without -ffp-contract=off the compiler may fuse a multiply and an add, and results would differ by engine.
compile() {
  for file in src/*.c; do
    [[ $file == src/exports* && " $2 " != *" ${file#src/} "* ]] || echo "#include \"$file\""
  done >"$work/all.c"
  emcc "$work/all.c" -o "$work/$1" -I. -O3 -std=c17 -Wall -Wextra -Werror -DCORE_BASE=$core_base \
    -mbulk-memory -ffp-contract=off -fno-math-errno -fno-strict-aliasing \
    -fno-unroll-loops -fno-vectorize -fno-slp-vectorize \
    --no-entry -sSTANDALONE_WASM -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH \
    -sINITIAL_MEMORY=262144 -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=16384 "${extra[@]}" "${@:3}"
}

simd=(-msimd128 -mnontrapping-fptoint -msign-ext)
compile core.wasm exports.c "${simd[@]}" -sGLOBAL_BASE=$core_base
compile kernel.wasm exports_kernel.c "${simd[@]}"

# Emscripten adds exports for its own JavaScript, which this package does not use.
calls=$(sed -n 's/^EXPORT(\([a-zA-Z]*\)).*/\1/p' src/exports.c)
for name in $calls; do echo "{\"name\":\"$name\",\"export\":\"$name\",\"root\":true}"; done |
  paste -sd, | sed 's/.*/[&]/' >"$work/roots.json"
wasm-metadce "$work/core.wasm" --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
  --graph-file "$work/roots.json" -o "$work/core.wasm" >/dev/null

compile scalar.wasm "exports.c exports_kernel.c"
wasm2js "$work/scalar.wasm" --enable-bulk-memory -O2 --emscripten -o "$work/scalar.js"
echo '#include "src/abi.h"' | emcc -E -P -I. "${extra[@]}" -x c - -o "$work/abi.i"

node scripts/embed.js "$work" "$out"
