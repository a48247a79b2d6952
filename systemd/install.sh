#!/bin/bash
# Makes a Raspberry Pi boot into lcrbox. Run it again to upgrade. See docs/install.md.
# A copy from Windows has CRLF, so this restarts without it. Lines up to there must end in a comment.
[ -n "${BASH_EXECUTION_STRING-}" ] || exec bash -c "$(tr -d '\r' <"$0")" "$0" "$@" #
set -euo pipefail
umask 022

usage="usage: sudo bash $0 [--board wired|bonnet] [--ring] [--follow-settings] [--wheels FOLDER], or --uninstall"
project=$(dirname "$(readlink -f "$0")")/..
# This is a link to one of two environments. A new version is built in the other, and the link is
# moved last. So wherever the installer stops, one whole version is in use.
venv=/opt/lcrbox
boot_options=/boot/firmware/config.txt
settings=/boot/firmware/lcrbox.toml
wifi=/boot/firmware/lcrbox-wifi.toml
# Raspberry Pi OS Lite comes with these.
packages=(python3-venv python3-lgpio)
# These come from apt unless --wheels has them for this Pi. PyPI has none for a 32-bit one.
compiled_wheels=(numpy pillow cbor2)
compiled_packages=(python3-numpy python3-pil python3-cbor2)
for_voice_and_hotspot=(espeak-ng alsa-utils dnsmasq-base iw)
units=(lcrbox-pages.socket lcrbox.service lcrbox-poweroff.path lcrbox-backup.timer)
scripts=(boot-drive.sh follow-settings.sh from-apt.sh)
needs_a_network=75
declare -A places=(
    [lcrbox.service]=/etc/systemd/system/lcrbox.service
    [lcrbox-backup.service]=/etc/systemd/system/lcrbox-backup.service
    [lcrbox-backup.timer]=/etc/systemd/system/lcrbox-backup.timer
    [lcrbox-boot-drive.service]=/etc/systemd/system/lcrbox-boot-drive.service
    [lcrbox-extras.service]=/etc/systemd/system/lcrbox-extras.service
    [lcrbox-follow-settings.service]=/etc/systemd/system/lcrbox-follow-settings.service
    [lcrbox-hotspot.path]=/etc/systemd/system/lcrbox-hotspot.path
    [lcrbox-hotspot.service]=/etc/systemd/system/lcrbox-hotspot.service
    [lcrbox-pages.service]=/etc/systemd/system/lcrbox-pages.service
    [lcrbox-pages.socket]=/etc/systemd/system/lcrbox-pages.socket
    [lcrbox-poweroff.path]=/etc/systemd/system/lcrbox-poweroff.path
    [lcrbox-poweroff.service]=/etc/systemd/system/lcrbox-poweroff.service
    [shutdown-hook.sh]=/usr/lib/systemd/system-shutdown/lcrbox
    [udev.rules]=/etc/udev/rules.d/99-lcrbox.rules
    [modules.conf]=/etc/modules-load.d/lcrbox.conf
    [sysusers.conf]=/etc/sysusers.d/lcrbox.conf
    [cloud-init.conf]=/etc/systemd/system/cloud-init-main.service.d/lcrbox.conf
)

refuse() {
    echo "install.sh: $2" >&2
    exit "$1"
}

# The copy has Unix line ends, and building in it leaves no files of root's in the owner's folder.
copy_project() {
    copy=$(mktemp -d)
    trap clear_up EXIT
    cp -r "$project"/{pyproject.toml,README.md,LICENSE,lcrbox,systemd} "$copy"
    { grep -rIlZ $'\r$' "$copy" || true; } | xargs -0r sed -i 's/\r$//'
}

clear_up() {
    rm -rf "$copy"
    [[ $(readlink "$venv") = "$new" ]] || rm -rf "$new"
}

from_apt() {
    sh "$copy/systemd/from-apt.sh" "$@"
}

needed_from_apt() {
    from_apt "$@" || refuse $needs_a_network "apt could not install $*. Is the Pi online?"
}

pip() {
    "$new/bin/python" -Im pip "$1" --quiet --no-cache-dir --disable-pip-version-check "${@:2}"
}

from_wheels() {
    pip install --no-warn-conflicts --no-index --find-links "$wheels" "$@"
}

install_libraries() {
    needed_from_apt "${packages[@]}"
    if ! $from_card; then
        from_apt "${for_voice_and_hotspot[@]}" ||
            echo "apt could not install ${for_voice_and_hotspot[*]}. Only the voice and the hotspot need them."
    fi
    echo "Installing the libraries."
    rm -rf "$new"
    # Starting from a copy saves minutes on a Zero, and lets an upgrade do without a network.
    if [[ -e $venv ]]; then cp -a "$venv/." "$new"; fi
    /usr/bin/python3 -m venv --system-site-packages "$new"
    local libraries=(--requirement "$copy/systemd/constraints.txt")
    if [[ ! $wheels ]]; then
        # Only pure Python is fetched, so that a card made on one Pi works in any other. If this
        # fails, the libraries of an earlier install may still be enough.
        wheels=$copy/wheels
        mkdir "$wheels"
        pip download --no-deps --platform any --dest "$wheels" "${libraries[@]}" || true
    fi
    from_wheels "${compiled_wheels[@]}" 2>/dev/null || needed_from_apt "${compiled_packages[@]}"
    from_wheels "${libraries[@]}" ||
        refuse 1 "pip could not install the libraries. With no network, give them all with --wheels"
}

install_units() {
    for file in "${!places[@]}"; do
        if [[ $file = *.sh ]]; then mode=755; else mode=644; fi
        # A power cut must not leave an empty unit, which systemd would treat as masked.
        install -D -m $mode "$copy/systemd/$file" "${places[$file]}.new"
        sync "${places[$file]}.new"
        mv "${places[$file]}.new" "${places[$file]}"
    done
    systemd-sysusers lcrbox.conf
    if has_systemd; then systemctl daemon-reload; fi
}

install_game() {
    echo "Installing the game."
    rm -rf "$new"/lib/python3*/site-packages/lcrbox{,-*.dist-info}
    from_wheels --no-build-isolation "$copy" || refuse 1 "pip could not install lcrbox"
    for script in "${scripts[@]}"; do install -m 755 "$copy/systemd/$script" "$new"; done
    (cd "$copy" && "$new/bin/python" -Im lcrbox.pi.system.import_all) ||
        refuse 1 "this copy of lcrbox is faulty: a part of it does not load"
}

# Nobody watches an upgrade by card. So the new version must first start, in its own unit and on
# the real pins, with a copy of the games.
try_the_game() {
    echo "Trying the new version."
    local trial=lcrbox-trial works=false
    local unit=/run/systemd/system/$trial.service games=/var/lib/$trial
    rm -rf $games
    if [[ -d /var/lib/lcrbox ]]; then cp -a /var/lib/lcrbox $games; fi
    sed -e "s|$venv/|$new/|; s/^StateDirectory=.*/StateDirectory=$trial/; /^Restart=/d; /^Wants=/d" \
        "$copy/systemd/lcrbox.service" >$unit
    systemctl daemon-reload
    if systemctl start $trial && sleep 3 && systemctl is-active --quiet $trial; then works=true; fi
    systemctl stop $trial || true
    # The box would play on without saving, if the games were in a format that it does not know.
    $works && runuser -u lcrbox -- "$new/bin/lcrbox" standings --state-dir $games >/dev/null || works=false
    $works || journalctl --boot --unit $trial --output cat --lines 20 --no-pager
    systemctl reset-failed $trial 2>/dev/null || true
    rm -rf $games $unit
    $works || refuse 1 "the new version does not start with this box's games"
}

switch_to_the_new_version() {
    ln -sfn "$new" "$venv.new"
    sync
    # Up to release 1.2.0, the environment itself was there.
    if [[ -d $venv && ! -L $venv ]]; then mv -T "$venv" "$venv-b"; fi
    mv -T "$venv.new" "$venv"
    ln -sf "$venv/bin/lcrbox" /usr/local/bin/lcrbox
    sync
}

# systemd is not running inside the image of a card.
has_systemd() {
    [[ -d /run/systemd/system ]]
}

install_box() {
    echo "Installing lcrbox. On a Pi Zero this can take several minutes."
    new=$venv-a
    if [[ $(readlink "$venv") = "$new" ]]; then new=$venv-b; fi
    copy_project
    install_libraries
    install_game
    if $from_card && systemctl is-enabled --quiet lcrbox-boot-drive.service 2>/dev/null; then try_the_game; fi
    "$new/bin/python" -Im lcrbox.pi.system.settings_file ${board:+"$board"}
    changed=$("$new/bin/python" -Im lcrbox.pi.system.boot_options "$boot_job")
    install_units
    switch_to_the_new_version
    systemctl enable --quiet "${units[@]}" "${also_enable[@]}"
    # card/vendor-data takes this unit as the sign of a finished install, so it comes last.
    systemctl enable --quiet lcrbox-boot-drive.service
    sync
    if has_systemd && ! $from_card; then start_box; else echo "Installed."; fi
}

start_box() {
    if [[ $changed ]]; then touch /run/reboot-required; fi
    # This fails if an upgrade of the kernel has removed the running kernel's modules.
    modprobe -a i2c-dev spidev snd || touch /run/reboot-required
    udevadm control --reload
    udevadm trigger --settle --subsystem-match={gpio,i2c-dev,spidev,misc}
    sync
    systemctl stop lcrbox.service lcrbox-pages.{socket,service}
    systemctl start lcrbox-boot-drive.service # Its stop writes the backup at shutdown.
    systemctl restart "${units[@]}" || true # The doctor will say why it failed.

    if "$venv/bin/lcrbox" doctor; then next="The box is running."; else next="Mend what failed above."; fi
    if [[ -e /run/reboot-required ]]; then
        echo "Installed. Reboot to finish: sudo reboot"
    else
        echo "Installed, with no need to reboot. $next"
    fi
}

uninstall_box() {
    for unit in "${units[@]}" lcrbox-hotspot.path lcrbox-{pages,follow-settings,extras,backup,boot-drive}.service; do
        systemctl disable --quiet --now "$unit" 2>/dev/null || true # The unit may already be gone.
    done
    systemctl restart lcrbox-hotspot.service 2>/dev/null || true # With no box, it stops the hotspot.
    if "$venv/bin/lcrbox" settings --example 2>/dev/null | cmp -s - "$settings"; then rm "$settings"; fi
    if grep -qs '^password = ""' $wifi; then rm $wifi; fi
    rm -rf "$venv"{,-a,-b,.new} /usr/local/bin/lcrbox "${places[@]}" "${places[@]/%/.new}"
    rmdir "$(dirname "${places[cloud-init.conf]}")" 2>/dev/null || true # It may hold the owner's files.
    rm -rf /{run,var/lib}/lcrbox-hotspot /var/lib/lcrbox-boot-drive
    systemctl daemon-reload
    if id lcrbox &>/dev/null; then userdel lcrbox; fi
    (cd "$project" && /usr/bin/python3 -B -m lcrbox.pi.system.boot_options uninstall >/dev/null)
    sync
    echo "Removed. Your settings are kept, and so are your games, in /var/lib/lcrbox."
}

job=install_box
boot_job=install
also_enable=()
from_card=false
board=
wheels=
given=$*
while (($#)); do
    case $1 in
    --board)
        [[ ${2-} = wired || ${2-} = bonnet ]] || refuse 2 "--board must be wired or bonnet"
        board=$2
        shift
        ;;
    --ring) boot_job=install-ring ;;
    --follow-settings) also_enable+=(lcrbox-follow-settings.service) ;;
    --from-card) # The box runs it so, at boot, for files that were dragged onto its card.
        from_card=true
        also_enable+=(lcrbox-extras.service)
        ;;
    --wheels)
        (($# > 1)) || refuse 2 "$usage"
        [[ -d $2 ]] || refuse 2 "there is no folder $2"
        wheels=$2
        shift
        ;;
    --uninstall)
        [[ $given = --uninstall ]] || refuse 2 "$usage"
        job=uninstall_box
        ;;
    --help | -h) echo "$usage" && exit ;;
    *) refuse 2 "$usage" ;;
    esac
    shift
done
[[ -f $boot_options ]] || refuse 1 "this needs Raspberry Pi OS, Bookworm or later: $boot_options is missing"
((EUID == 0)) || refuse 1 "this needs root: sudo bash $0 $given"
[[ -w $boot_options && $(findmnt -no FSTYPE /) != overlay ]] ||
    refuse 1 "the card is read-only. Turn off the overlay in sudo raspi-config, under Performance Options"
"$job"
