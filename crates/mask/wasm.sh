#!/usr/bin/env bash
# Runs the mask tests as WebAssembly in Node.js, on the plain and the wasm-simd path.
#
# That target cannot print or read files: a failing test traps, and the stored cases are skipped.
# CARGO names a cargo that has the wasm32-unknown-unknown target, if the usual one does not.
set -euo pipefail
cd "$(dirname "$0")"

export RUSTFLAGS="-C target-feature=+simd128"
run='const code = new WebAssembly.Module(fs.readFileSync(process.argv[1]));
process.exit(new WebAssembly.Instance(code).exports.main(0, 0))'
"${CARGO:-cargo}" test --test it --target wasm32-unknown-unknown --target-dir ../../target/simd128 \
  --config "target.wasm32-unknown-unknown.runner=['node', '-e', '''$run''']"
echo "passed"
