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
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      DOWNLOAD: pixelpond-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --target wasm32-unknown-unknown && rustup default 1.95
      - run: python scripts/package -o "$DOWNLOAD"
      - name: Try the download with no Rust
        run: |
          for line in "new trial" "check trial" "export trial -o dist" "export trial --web -o site"; do
            read -ra words <<<"$line"
            PATH=/usr/bin "$DOWNLOAD/pixelpond" "${words[@]}"
          done
      # An archive keeps the program's permission to run, which an artifact alone does not.
      - name: Pack it
        run: |
          mkdir packed
          python -c 'import shutil, sys; shutil.make_archive("packed/" + sys.argv[1], sys.argv[2], ".", sys.argv[1])' \
            "$DOWNLOAD" "${{ runner.os == 'Windows' && 'zip' || 'gztar' }}"
      - uses: actions/upload-artifact@v4
        with:
          name: pixelpond-${{ matrix.name }}
          path: packed/*

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: |
            3.10
            3.11
            3.12
            3.13
            3.14
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.95"
          manylinux: auto
          args: --release --manifest-path python/Cargo.toml --out packed -i 3.10 3.11 3.12 3.13 3.14
      - run: python -m pip install --no-index --find-links packed pixelpond
      - run: python -m pip install -r python/requirements-test.txt
      - run: python -m pytest python
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: packed/*

  release:
    if: github.ref_type == 'tag'
    needs: [build, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packed
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packed/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
