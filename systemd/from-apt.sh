#!/bin/sh
# Usage: from-apt.sh PACKAGE... Installs them, and needs no network if they are all there.
set -eu
export DEBIAN_FRONTEND=noninteractive

[ "$(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ] || exit 0
dpkg --configure --pending || true # A power cut may have stopped an earlier try.
apt-get update
apt-get install -y --no-install-recommends --fix-broken -o DPkg::Lock::Timeout=120 "$@"
