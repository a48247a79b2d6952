#!/bin/sh
# Usage: system.sh FOLDER RELEASE-ARCHITECTURE. Leaves Debian there, as disk.img, with the two
# partitions of Raspberry Pi OS. The ARM one and lite-amd64 are Trixie with only what Lite has.
set -eu

if [ "$1" != --inside ]; then
    root=$1/root
    suite=${2%-*}
    case $2 in
    *-arm64) more=cloud-init ;;
    lite-amd64) more=cloud-init,iw,dnsmasq-base suite=trixie ;;
    *) more=python3-numpy,python3-pil,python3-cbor2,espeak-ng,alsa-utils,dnsmasq-base,iw ;;
    esac
    "${PYTHON:-python3}" -m pip download --no-deps --no-binary lgpio --dest "$1" lgpio==0.2.2.0
    mmdebstrap --mode=root --variant=apt --architectures="${2#*-}" --skip=check/qemu \
        --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
        --include=systemd-sysv,udev,dbus,kmod,mount,dosfstools,passwd,procps,python3-venv \
        --include=network-manager,wpasupplicant,wireless-regdb,nftables,iproute2,busybox,$more \
        --customize-hook="copy-in '$0' '$1/lgpio-0.2.2.0.tar.gz' /root" \
        --customize-hook="copy-in /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs" \
        --chrooted-customize-hook="sh /root/system.sh --inside" \
        "$suite" "$root"
    # As on Lite, this makes the next boot the first. It is slow, so the other systems do without.
    if [ -d "$root/etc/cloud" ]; then echo uninitialized >"$root/etc/machine-id"; fi
    rm -f "$root/var/lib/dbus/machine-id"

    # Like Lite's, the root partition has little room to spare.
    cd "$1"
    megabytes=$(($(du -sm "$root" | cut -f1) * 5 / 4 + 200))
    # This one stands for a card, whose root partition Lite grows at the first boot.
    if [ "$2" = lite-amd64 ]; then megabytes=$((megabytes + 1000)); fi
    truncate -s $((72 + megabytes))M disk.img
    printf 'label-id: 0x1c7b0c5a\n8M,64M,c\n72M,,83\n' | sfdisk --quiet disk.img
    mkfs.vfat -F 32 -s 1 -n BOOTFS --offset 16384 disk.img 65536
    printf 'dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n[cm4]\notg_mode=1' | mcopy -i disk.img@@8M - ::config.txt
    echo 'root=PARTUUID=1c7b0c5a-02 rootwait resize' | mcopy -i disk.img@@8M - ::cmdline.txt
    mke2fs -q -t ext4 -L rootfs -d "$root" -E offset=$((72 << 20)) disk.img ${megabytes}M
    exec rm -r --one-file-system "$root"
fi

# Raspberry Pi OS has python3-lgpio and Debian does not. Build one, and offer it through apt.
cd /root
tools="gcc swig python3-dev python3-setuptools"
echo "$tools" | xargs apt-get install --yes --no-install-recommends
tar -xf lgpio-*.tar.gz
(cd lgpio-*/ && PYPI=1 CFLAGS='-fpermissive -O1' python3 setup.py build \
    --build-lib /root/package/usr/lib/python3/dist-packages)
echo "$tools" | xargs apt-get purge --yes --auto-remove
mkdir -p package/DEBIAN /srv/apt
cat >package/DEBIAN/control <<END
Package: python3-lgpio
Version: 0.2.2
Architecture: $(dpkg --print-architecture)
Maintainer: lcrbox
Description: lgpio, built from its source release
END
dpkg-deb --build package /srv/apt/lgpio.deb
cat package/DEBIAN/control - >/srv/apt/Packages <<END
Filename: ./lgpio.deb
Size: $(wc -c </srv/apt/lgpio.deb)
SHA256: $(sha256sum </srv/apt/lgpio.deb | cut -d' ' -f1)
END
echo 'deb [trusted=yes] file:/srv/apt ./' >/etc/apt/sources.list.d/lgpio.list

if [ -d /etc/cloud ]; then
    # Imager's set-up, as on Trixie: cloud-init reads it from the boot partition.
    printf 'datasource_list: [NoCloud]\ndatasource: {NoCloud: {seedfrom: "file:///boot/firmware/"}}\n' \
        >/etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg
    # Lite has lgpio, for gpiozero.
    dpkg --install /srv/apt/lgpio.deb
    # On a Pi, this program switches a bus on until the next boot.
    printf '#!/bin/sh\nexec sh /run/project/tests/vm/board.sh i2c\n' | install /dev/stdin /usr/bin/dtparam
else
    rm /etc/apt/sources.list # the machine has no network
fi

mkdir /boot/firmware
cat >/etc/fstab <<END
PARTUUID=1c7b0c5a-01 /boot/firmware vfat defaults 0 2
PARTUUID=1c7b0c5a-02 / ext4 defaults,noatime 0 1
END
echo raspberrypi >/etc/hostname
# As on Lite, Wi-Fi is off until a country is set.
printf '[main]\nWirelessEnabled=false\n' >/var/lib/NetworkManager/NetworkManager.state
systemctl mask getty.target apt-daily.timer apt-daily-upgrade.timer
