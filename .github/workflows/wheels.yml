# Builds one wheel for each platform, which serves Python 3.14 and later, and the source archive.
# Each is installed and made to run the demo. Nothing is published.
# Only Linux x86-64 has been tried, with a local build; this workflow has not been run.
name: wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-24.04, command: build }
          - { name: linux-aarch64, runner: ubuntu-24.04-arm, command: build }
          - { name: macos-arm64, runner: macos-15, command: build }
          - { name: macos-x86_64, runner: macos-15-intel, command: build }
          - { name: windows-x86_64, runner: windows-2025, command: build }
          - { name: source, runner: ubuntu-24.04, command: sdist }
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - uses: PyO3/maturin-action@v1
        with:
          command: ${{ matrix.command }}
          args: --out dist ${{ matrix.command == 'build' && '--release --locked' || '' }}
          manylinux: "2_28"
          rust-toolchain: stable
      - name: Install it, and run the demo away from the sources
        run: |
          python -m pip install dist/*
          cd "$RUNNER_TEMP"
          cliquedb demo
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist
