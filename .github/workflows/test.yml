name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The corpus of other people's levels is not in this repository. With CI empty, the tests
      # that read it skip instead of failing.
      - if: runner.os == 'Linux'
        run: CI='' .ci/run
        env:
          PIXELPOND_CHROMIUM: google-chrome
      # The pinned hashes among these tests show that every platform plays the same game.
      - if: runner.os != 'Linux'
        run: CI='' cargo test --workspace
