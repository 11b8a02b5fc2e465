#!/usr/bin/env bash
# Builds the package into build/checked with tiny pages, assertions and the validators.
set -euo pipefail
cd "$(dirname "$0")/.."
rm -rf build/checked
./build.sh build/checked/wasm -DCHECKED -DTINY_PAGES
cp -r js tsconfig.json build/checked/
node scripts/compile.js build/checked
