#!/bin/sh
# Usage: boot-drive.sh at-boot|between-games|at-shutdown. Acts on the files that the owner has
# dropped on the boot drive, or brings the backup there up to date.
# Python takes seconds to start on a Zero, so it runs only if something has changed.
set -u
seen=/var/lib/lcrbox-boot-drive
# systemd has set this to the folder above, but lcrbox looks for its games there.
export STATE_DIRECTORY=/var/lib/lcrbox
store=$STATE_DIRECTORY/games.db
backup=/boot/firmware/lcrbox-backup.db
no_games=66
not_now=75

dropped() {
    find /boot/firmware -maxdepth 3 -type f -iname 'lcrbox-*' -printf '%p %s %T@\n'
}

describe() {
    stat -c '%n %s %y' "$1" 2>/dev/null
}

was_seen() {
    [ -e "$seen/$1" ] && [ "$(cat "$seen/$1")" = "$2" ]
}

# An upgrade moves the link, and a job must go on with the version that it began with.
job() {
    "$(readlink -f /opt/lcrbox)/bin/python" -I -m lcrbox.pi.system.boot_drive.jobs "$1"
}

at_boot() {
    if $drive_is_known && { [ -s $store ] || [ ! -e $backup ]; }; then return; fi
    job wifi
    if dropped | grep -qi /lcrbox-install; then job upgrade; fi
    if dropped | grep -qi /lcrbox-backup; then
        install -d -o lcrbox -g gpio -m 750 $STATE_DIRECTORY
        job restore
    fi
    dropped >$seen/drive
}

# The game may find only as it starts that its store is lost, and a restore needs it stopped. This
# is tried once for each backup, so that one with no games cannot keep the box restarting.
restore_now() {
    if was_seen restored "$(describe $backup)"; then return; fi
    describe $backup >$seen/restored
    systemctl stop lcrbox.service
    systemctl restart lcrbox-boot-drive.service
    systemctl start lcrbox.service
}

back_up() {
    games=$(describe $store) || return 0
    if was_seen backed-up "$games $(describe $backup)" || was_seen "$1" "$games"; then return; fi
    job "back-up-$1"
    case $? in
    0)
        echo "$games $(describe $backup)" >$seen/backed-up
        # A file that was dropped since the boot must still be new at the next one.
        if $drive_is_known; then dropped >$seen/drive; fi
        ;;
    "$no_games")
        echo "$games" >"$seen/$1"
        [ -e $backup ] || return 0
        rm -f $seen/drive # The backup then counts as newly dropped.
        if [ "$1" = between-games ] && systemctl is-active --quiet lcrbox.service; then restore_now; fi
        ;;
    "$not_now") echo "$games" >"$seen/$1" ;;
    *) return 1 ;;
    esac
}

drive_is_known=false
if was_seen drive "$(dropped)"; then drive_is_known=true; fi
if [ "$1" = at-boot ]; then at_boot; else back_up "$1"; fi
