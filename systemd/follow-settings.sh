#!/bin/sh
# This runs at each boot of a flashed card, so that editing lcrbox.toml on a laptop is all it takes.
set -eu
seen=/opt/lcrbox/settings-seen

fingerprint() {
    cat /boot/firmware/config.txt /boot/firmware/lcrbox.* /etc/lcrbox.* 2>/dev/null | cksum
}

# Python would hold up the game for seconds on a Zero, so it runs only after an edit.
[ "$(fingerprint)" != "$(cat $seen 2>/dev/null)" ] || exit 0
changed=$(/opt/lcrbox/bin/python -I -m lcrbox.pi.system.boot_options follow-settings)
fingerprint >$seen || true # The card may be full.
if [ "$changed" ]; then
    sync
    echo "Restarting, for the new boot options"
    systemctl start --no-block --job-mode=replace-irreversibly reboot.target
fi
