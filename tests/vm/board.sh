#!/bin/sh
# Usage: board.sh PART... Gives the virtual machine a Raspberry Pi's devices.
set -eu

pins() {
    modprobe gpio-sim
    # The header's is not the first chip, so only its label can lead to it.
    for label in brcmvirt-gpio pinctrl-bcm2835; do
        chip=/sys/kernel/config/gpio-sim/$label
        mkdir -p "$chip/bank0"
        echo 54 >"$chip/bank0/num_lines"
        printf %s $label >"$chip/bank0/label"
        echo 1 >"$chip/live"
    done
    ln -s "/sys/devices/platform/gpio-sim.1/$(cat "$chip/bank0/chip_name")" /run/pins
}

i2c() {
    port=$(sed -n 's/^ *\([0-9a-f]*\)-.* : serial$/0x\1/p' /proc/ioports)
    if [ "$(uname -m)" = x86_64 ]; then port=0xe9; fi
    modprobe oled port="$port"
}

# Like the firmware, bring up a bus only if it is asked for.
buses() {
    if grep -qx dtparam=i2c_arm=on /boot/firmware/config.txt; then i2c; fi
    if grep -qx dtparam=spi=on /boot/firmware/config.txt; then modprobe ring; fi
}

hwrng() { modprobe virtio_rng; }

boot() {
    mount --bind /run/cpuinfo /proc/cpuinfo
    if ! grep -qw devices-come-late /proc/cmdline; then pins && buses && hwrng; fi
}

for part; do "$part"; done
