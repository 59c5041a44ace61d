#!/usr/bin/env bash
# Runs the mask tests under valgrind, which fails on any read outside a buffer or of an unset byte.
#
# The build is optimised and has no debug assertions, so these are the kernels that users get.
# Valgrind cannot run AVX-512: it hides that path, and the tests take plain, SSE2 and AVX2. The
# kernels read the same bytes on every path.
set -euo pipefail
cd "$(dirname "$0")"

host=$(rustc --print host-tuple)
# The red zone is wider than a block of rows, so a stray read cannot land in the next buffer.
runner="['valgrind', '--quiet', '--error-exitcode=1', '--partial-loads-ok=no', '--redzone-size=512']"
export PIXELPOND_CASES_PERCENT=${PIXELPOND_CASES_PERCENT:-25}
exec cargo test --release --test it --config "target.$host.runner=$runner" \
  --config profile.release.strip=false -- "$@"
