#!/bin/bash
# Runs the installer inside root.img, with any flags that it is given. It is started in the work
# folder, in namespaces of its own.
set -euo pipefail

refuse() {
    echo "$1" >&2
    exit 1
}

mkdir root
mount -o loop root.img root
[[ -d root/boot/firmware ]] || refuse "This needs Raspberry Pi OS Bookworm or later."

# Every card made from such an image would share its secrets.
fresh="Use a fresh download."
if grep -qsE '^[0-9a-f]{32}' root/etc/machine-id || compgen -G 'root/etc/ssh/ssh_host_*_key' >/dev/null; then
    refuse "This image has been started before, so it has an id or keys of its own. $fresh"
fi
if grep -qE '^[^:]+:[^!*:]' root/etc/shadow; then refuse "This image has a password set. $fresh"; fi
# The fifth byte of a program is 1 if it has 32 bits.
if [[ $(getconf PAGESIZE) != 4096 ]] && (($(od -An -j4 -N1 -tu1 root/usr/bin/bash) == 1)); then
    refuse "A 32-bit image needs a kernel with 4 kB pages. On a Pi 5, add kernel=kernel8.img to /boot/firmware/config.txt and reboot. Or use the 64-bit image."
fi
if [[ -d root/etc/cloud ]]; then touch cloud-init; fi

mount --bind boot root/boot/firmware
mount --rbind /dev root/dev
mount -t proc none root/proc
for folder in run tmp var/log; do mount -t tmpfs none root/$folder; done
mkdir -p root/var/log/apt
cp -r project root/run/lcrbox-project

# During the install, the image uses this machine's name servers, and apt starts no service. The
# first boot must make its own machine id, so that is restored too, in case a package sets it.
# A 32-bit image preloads a library that is written for a Pi's processor, and may not run on this one.
borrowed=(etc/resolv.conf etc/ld.so.preload usr/sbin/policy-rc.d etc/machine-id var/lib/dbus/machine-id)
(cd root && tar -cf ../borrowed.tar --ignore-failed-read --warning=none "${borrowed[@]}")
rm -f root/etc/resolv.conf root/etc/ld.so.preload root/usr/sbin/policy-rc.d
cp /etc/resolv.conf root/etc
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin root/usr/sbin/policy-rc.d

flags=(--follow-settings "$@")
if [[ -d project/wheels ]]; then flags+=(--wheels /run/lcrbox-project/wheels); fi
# This namespace hides the machine's list of emulators, so only trying a program shows if one is there.
emulator=()
chroot root /usr/bin/true 2>/dev/null || emulator=(bash with-arm.sh)
"${emulator[@]}" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin LC_ALL=C.UTF-8 \
    ${http_proxy:+"http_proxy=$http_proxy"} ${https_proxy:+"https_proxy=$https_proxy"} \
    chroot root bash -ec '
        bash /run/lcrbox-project/systemd/install.sh "$@"
        # This notes the settings as seen, so that the first boot does not wait for it.
        /opt/lcrbox/follow-settings.sh
        apt-get clean
    ' - "${flags[@]}"
# The installer can do without these, but a card that is never online could not get them later.
for program in bin/espeak-ng bin/aplay sbin/dnsmasq sbin/iw; do
    [[ -e root/usr/$program ]] || refuse "apt could not install the voice and the hotspot. Try again."
done

(cd root && rm -f "${borrowed[@]}" && tar -xf ../borrowed.tar)
umount --lazy root/dev
umount --recursive root
