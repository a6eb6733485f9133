name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  everything:
    name: .ci/run
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # The script installs Debian's browsers. The version of Rust is fixed so that a new lint cannot fail an old commit.
    container:
      image: rust:1.95-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: apt-get update -qq && apt-get install -y -qq python3-venv
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      # Firefox refuses to run as root in a home folder that belongs to another user, as the runner's does.
      - run: HOME=/root .ci/run

  native:
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: cargo test --locked --no-fail-fast
      - name: Test the Python package
        if: ${{ !cancelled() }}
        env:
          SEDAPS_BINARY: target/debug/sedaps
        run: |
          python -m pip install --upgrade pip
          python -m pip install --group test .
          python -m pytest
