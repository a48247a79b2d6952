# Publishes the ready image, Imager's manifest, the wheel and the folder to drag. See docs/release.md.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    # The image's programs run here without an emulator.
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Install the tools
        run: |
          sudo apt-get update
          sudo apt-get install -y mtools fdisk e2fsprogs xz-utils python3-venv
          python3 -m venv .venv
          .venv/bin/pip install "setuptools>=77"

      - name: Fetch Raspberry Pi OS Lite
        run: sh card/fetch-lite.sh https://downloads.raspberrypi.com/raspios_lite_arm64_latest lite.img.xz

      - name: Make the image
        run: sudo python3 -B -m card lite.img.xz lcrbox.img

      - name: Gather the files
        run: >-
          .venv/bin/python -m card.release lcrbox.img release --tag "$GITHUB_REF_NAME"
          --url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"

      - name: Publish them
        env:
          GH_TOKEN: ${{ github.token }}
        run: >-
          gh release create "$GITHUB_REF_NAME" release/* --verify-tag
          --title "lcrbox $GITHUB_REF_NAME" --notes "See README.md to start, and CHANGELOG.md for what is new."
