#!/bin/sh
# Compiles src/ with Emscripten: each module to a .wasm file with TypeScript bindings, and all of them to the fallback.
#
#   ./build.sh                 the release build, into wasm/
#   ./build.sh DIR [FLAG...]   into DIR, with more compiler flags
#
# Each folder of src/ is a module. src/core owns the memory. Any other is optional, and works over the core's
# memory by borrowing the core's stack, which is idle meanwhile. So every module is linked with the same stack
# at the start of memory, and an optional one may have no static data.
#
# This is POSIX sh, so that it needs neither a recent bash nor GNU tools.
set -eu
cd "$(dirname "$0")"
export LC_ALL=C

out=${1:-wasm}
[ $# -eq 0 ] || shift
more_flags=${*:-}
work=$(mktemp -d "${TMPDIR:-/tmp}/entity-wasm.XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"

abi_constant() {
  sed -n "s/^ *$1 = \([0-9]*\),\$/\1/p" src/core/abi.h
}

stack_bytes=$(abi_constant STACK_BYTES)
least_memory=$(($(abi_constant LEAST_WASM_PAGES) * $(abi_constant WASM_PAGE_BYTES)))
most_memory=$(($(abi_constant MOST_WASM_PAGES) * $(abi_constant WASM_PAGE_BYTES)))

# The stack is first in memory and grows down, so an overflow leaves the memory and traps. The fallback has no traps,
# so no one function may take over half of the stack.
# Without -ffp-contract=off the compiler may fuse a multiply and an add, and results would differ by engine.
# When the compiler chooses which loops to unroll, the benchmark's row "add_remove" takes a seventh longer, and no row
# gains. The few loops that are worth unrolling ask for it with a pragma.
# With SLP vectorising, clang 14 pairs two scalar shifts into a vector of two words, and then emits wrong wasm for that.
compile() {
  # shellcheck disable=SC2086 # more_flags is a list of words.
  emcc -O3 -fno-unroll-loops -fno-slp-vectorize -I. -Isrc -std=c17 -Wall -Wextra -Werror -Wframe-larger-than=$((stack_bytes / 2)) \
    -mbulk-memory -ffp-contract=off -fno-math-errno -fno-strict-aliasing $more_flags "$@"
}

link_module() {
  compile --no-entry -sSTANDALONE_WASM -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sSUPPORT_ERRNO=0 \
    -sINITIAL_MEMORY=$least_memory -sMAXIMUM_MEMORY=$most_memory -sTOTAL_STACK="$stack_bytes" -Wl,--stack-first "$@"
}

link_simd_module() {
  link_module "$@" -msimd128 -mnontrapping-fptoint -msign-ext -matomics
}

# A module is one translation unit, so that the hot paths inline across files.
include() {
  printf '#include "%s"\n' "$@"
}

sources_in() {
  find "${1%/}" -name '*.c' | sort | sed 's/.*/#include "&"/'
}

for folder in src/*/; do
  name=$(basename "$folder")

  # The compiler's own account of the module's ABI, for scripts/write-bindings.js.
  compile "$folder/exports.c" -fsyntax-only -Xclang -ast-dump=json >"$work/$name.ast"
  compile "$folder/exports.c" -fsyntax-only -Xclang -fdump-record-layouts-complete >"$work/$name.layouts"
  node scripts/lib/abi.js "$work/$name.ast"

  { include src/core/*.c | grep -v exports.c && sources_in "$folder"; } | sort -u >"$work/$name.c"
  if [ "$name" = core ]; then
    link_simd_module "$work/$name.c" -o "$work/$name.wasm"
  else
    # A switch that became a table of values would be static data. check-module.js says what it may import.
    link_simd_module "$work/$name.c" -o "$work/$name.wasm" -fno-jump-tables -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -Wl,--export=__data_end
    node scripts/check-module.js "$work/$name.wasm" "$stack_bytes"
  fi

  # Emscripten adds exports for its own JavaScript, which this package does not use.
  wasm-metadce "$work/$name.wasm" --graph-file "$work/$name.ast.roots" -o "$out/$name.wasm" \
    --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext --enable-threads >/dev/null
done

# The fallback is all the modules in one piece.
sources_in src/ >"$work/scalar.c"
link_module "$work/scalar.c" -o "$work/scalar.wasm"
wasm2js "$work/scalar.wasm" --enable-bulk-memory -O2 --emscripten -o "$work/scalar.js"

node scripts/write-bindings.js "$work" "$out"
