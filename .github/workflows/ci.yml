name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  check:
    runs-on: ubuntu-24.04
    # Debian 12, whose Stockfish 15.1 the tests need, with Rust and a root for apt.
    container: rust:1.95.0-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
        with:
          # The check of the bench reads the commit messages.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: |
          git config --global --add safe.directory "$PWD"
          rustup component add clippy rustfmt
          apt-get update && apt-get install -y python3-venv
      - run: .ci/run
      # The page and the npm package that have just passed their tests go into the release.
      - if: github.ref_type == 'tag'
        run: tar -czf dist/rokade-site.tar.gz -C dist site && rm -r dist/site
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v7
        with:
          name: web
          path: dist/

  build:
    if: github.ref_type == 'tag'
    needs: check
    strategy:
      fail-fast: false
      matrix:
        include:
          - platform: linux-x86-64
            runner: ubuntu-24.04
            targets: x86_64-unknown-linux-gnu
          - platform: windows-x86-64
            runner: ubuntu-24.04
            targets: x86_64-pc-windows-gnu
            packages: gcc-mingw-w64-x86-64
          - platform: linux-arm64
            runner: ubuntu-24.04
            targets: aarch64-unknown-linux-gnu
            packages: gcc-aarch64-linux-gnu libc6-dev-arm64-cross
          - platform: macos
            runner: macos-15
            targets: aarch64-apple-darwin,x86_64-apple-darwin
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - name: The tag is the package's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - if: matrix.packages
        run: sudo apt-get update && sudo apt-get install -y ${{ matrix.packages }}
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component llvm-tools --target ${{ matrix.targets }}
      - uses: actions/download-artifact@v8
        with:
          name: web
          path: target/web-files
      - run: scripts/release --page target/web-files/rokade.html ${{ matrix.platform }}
      - if: ${{ !matrix.packages }}
        run: tar -xzf dist/*.tar.gz -C target --strip-components 1 && target/rokade bench
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: dist/

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
