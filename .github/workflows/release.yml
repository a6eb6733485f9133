# A `v*` tag makes a release. A run by hand builds the same files and publishes nothing. See ARCHITECTURE.md.
name: Release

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
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - if: github.ref_type == 'tag'
        run: .ci/release-notes "$GITHUB_REF_NAME"

  tests:
    needs: version
    uses: ./.github/workflows/ci.yml

  programs:
    name: ${{ matrix.target }}
    needs: version
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      matrix:
        include:
          # Clusters keep old systems, so Zig links these two against glibc 2.17.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, glibc: ".2.17" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, glibc: ".2.17" }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          # With the C runtime linked in, these two need no Visual C++ Redistributable.
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: cargo fetch --locked
      - id: binary
        uses: taiki-e/upload-rust-binary-action@v1
        env:
          RUSTFLAGS: ${{ matrix.rustflags }}
        with:
          bin: sedaps
          target: ${{ matrix.target }}${{ matrix.glibc }}
          build-tool: ${{ matrix.glibc && 'cargo-zigbuild' || 'cargo' }}
          include: LICENSE,README.md
          leading-dir: true
          # This only packs. The `publish` job uploads, so no job that compiles can write to the repository.
          dry-run: true
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          # On Linux this runs in an old container, which could not run the build scripts that are in target/ already.
          args: --release --out dist --target-dir target/wheel
      - name: Recompute the published figures with both
        env:
          TARGET: ${{ matrix.target }}
          ARCHIVE: ${{ steps.binary.outputs.tar || steps.binary.outputs.zip }}
        run: |
          "target/$TARGET/release/sedaps" reproduce
          python -m pip install dist/*.whl
          sedaps reproduce
          python -c 'import sedaps; assert sedaps.play(example="loop-520").period == 520'
          mv "$ARCHIVE" dist/
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: dist
          if-no-files-found: error

  source-and-page:
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Check that the source distribution builds
        run: |
          python -m pip install dist/*.tar.gz
          sedaps play --example loop-520
      - name: Build the page
        run: |
          cargo run --locked --package sedaps-page -- dist/sedaps.html
          install -D -m 644 dist/sedaps.html target/site/index.html
      - uses: actions/upload-artifact@v7
        with:
          name: release-source-and-page
          path: dist
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  publish:
    if: github.event_name == 'push'
    needs: [tests, programs, source-and-page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          .ci/release-notes "$GITHUB_REF_NAME" >notes.md
          (cd dist && sha256sum -- *) >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "Sedaps ${GITHUB_REF_NAME#v}" --notes-file notes.md dist/* SHA256SUMS

  site:
    needs: publish
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
