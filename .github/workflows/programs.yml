name: programs

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu, so that the program needs no newer C library than most people have.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64, ending: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --target wasm32-unknown-unknown && rustup default 1.95
      - run: cargo build --release --locked -p pixelpond
      - name: Pack the program with its web player
        run: |
          mkdir pixelpond
          cp target/release/pixelpond${{ matrix.ending }} README.md LICENSE-MIT LICENSE-APACHE pixelpond/
          pixelpond/pixelpond new trial
          pixelpond/pixelpond check trial
          pixelpond/pixelpond export trial --web -o site
          cp site/game.wasm pixelpond/pixelpond.wasm
          # An archive keeps the program's permission to run, which an artifact alone does not.
          tar -czf pixelpond-${{ matrix.name }}.tar.gz pixelpond
      - uses: actions/upload-artifact@v4
        with:
          name: pixelpond-${{ matrix.name }}
          path: pixelpond-${{ matrix.name }}.tar.gz
