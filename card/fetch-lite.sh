#!/bin/sh
# Usage: fetch-lite.sh ADDRESS FILE. Downloads an image of Raspberry Pi OS Lite, and keeps it only
# if it matches the checksum at ADDRESS.sha256.
set -eu
part=$2.part
trap 'rm -f "$part"' EXIT

fetch() { curl --fail --location --silent --show-error --retry 3 "$@"; }

checksum=$(fetch "$1.sha256")
fetch --output "$part" "$1"
echo "${checksum%% *}  $part" | sha256sum --check --quiet --strict
mv "$part" "$2"
