#!/bin/sh
# Builds the package into build/checked with tiny pages, assertions and the validators.
set -eu
cd "$(dirname "$0")/.."
rm -rf build/checked
./build.sh build/checked/wasm -DCHECKED -DTINY_PAGES
cp -R js tsconfig.json build/checked/
node scripts/compile.js build/checked
