# A tag such as v0.1.0 builds a wheel and a bare program for each system, and puts them on that tag's release page.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          - {runner: ubuntu-24.04, system: linux-x86_64}
          - {runner: ubuntu-24.04-arm, system: linux-aarch64}
          - {runner: macos-15-intel, system: macos-x86_64}
          - {runner: macos-15, system: macos-aarch64}
          - {runner: windows-2025, system: windows-x86_64}
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          rust-toolchain: "1.95"
          # An old C library, so that the wheel installs on Gradescope's image and on older campus servers.
          manylinux: "2014"
      - name: Install the wheel and use it
        run: .ci/try-wheel dist/*.whl
      - name: Pack the bare program
        env:
          SYSTEM: ${{ matrix.system }}
        run: |
          python -m zipfile --extract dist/*.whl wheel
          mkdir roomwright
          install wheel/*.data/scripts/roomwright* roomwright
          cp -R wheel/*.dist-info/licenses README.md roomwright
          case $SYSTEM in
            windows-*) python -m zipfile --create "dist/roomwright-$SYSTEM.zip" roomwright ;;
            *) tar -czf "dist/roomwright-$SYSTEM.tar.gz" roomwright ;;
          esac
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes --verify-tag
