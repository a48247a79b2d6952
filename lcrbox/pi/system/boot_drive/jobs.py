"""Does one job with the boot drive of an installed box. systemd/boot-drive.sh runs it.

`wifi`, `upgrade` and `restore` run at boot, before the game, and say on the screen how they went.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from lcrbox import __version__
from lcrbox.errors import BadInput, Failure
from lcrbox.folders import default_folder
from lcrbox.pi.devices.wait_for_device import DeviceWaiter
from lcrbox.pi.system.boot_drive import backups, files, installing, wifi
from lcrbox.pi.system.boot_drive.installing import InstallFailed
from lcrbox.settings import Settings, load_good_lines
from lcrbox.show.language import N_, _, speaking
from lcrbox.store import read_snapshot
from lcrbox.store.database import Newer

COMMAND = "/opt/lcrbox/bin/lcrbox"
READING_SECONDS = 8
# boot-drive.sh knows these statuses.
NOT_NOW = os.EX_TEMPFAIL
NO_GAMES = os.EX_NOINPUT
UPGRADE_ADVICE = (
    "The box plays on as before, with all its games. To try again, drag the files onto this drive "
    "once more, and eject it before you take the card out."
)

Message = tuple[str, str]
JOINING = (N_("WI-FI"), N_("Joining…"))
JOINED = (N_("WI-FI"), N_("Joined {name}"))
NOT_JOINED = (N_("NO WI-FI"), N_("Could not join {name}"))
WRONG_WIFI_FILE = (N_("NO WI-FI"), N_("{name} has a mistake."))
UPGRADING = (N_("UPGRADING"), N_("This takes some minutes."))
UPGRADED = (N_("UPGRADED"), "{name}")
NOT_UPGRADED = (N_("NO UPGRADE"), N_("This is still {name}."))
RESTORED = (N_("RESTORED"), N_("Games from the backup: {name}"))
HAS_OWN_GAMES = (N_("BACKUP"), N_("Not restored: this card has its own games."))
BAD_BACKUP = (N_("BACKUP"), N_("Not restored: the file cannot be used."))


def join_the_wifi() -> int:
    """Join the network in the Wi-Fi file, or leave a blank file to fill in."""
    try:
        if not wifi.is_wanted():
            wifi.leave_a_blank_file()
            return 0
        _show(JOINING)
        return _tell(JOINED, wifi.take())
    except wifi.NotJoined as failure:
        return _tell(NOT_JOINED, failure.name, failed=True)
    except BadInput:
        return _tell(WRONG_WIFI_FILE, wifi.NAME, failed=True)
    except OSError as error:
        files.report_problem("wifi", f"The Wi-Fi could not be set up: {error}.")
        return 1


def upgrade() -> int:
    """Install the newest dropped install file, if there is one."""
    if not (dropped := files.dropped(installing.PREFIX)):
        return 0
    _show(UPGRADING)
    try:
        installing.unpack(dropped[-1])
        installing.run_installer()
    except InstallFailed as failure:
        installing.report(failure, "lcrbox was not upgraded", UPGRADE_ADVICE)
        return _tell(NOT_UPGRADED, f"lcrbox {__version__}", failed=True)
    finally:
        # A failed upgrade is not tried again, as it would hold up the game at every boot.
        installing.clear_up()
    files.clear_problem("install")
    return _tell(UPGRADED, subprocess.check_output([COMMAND, "--version"], text=True).strip())


def restore() -> int:
    """Restore a backup from the drive, if the box has no games of its own."""
    try:
        games = backups.restore()
    except backups.HasOtherGames:
        return _tell(HAS_OWN_GAMES, failed=True)
    except (BadInput, Newer):
        return _tell(BAD_BACKUP, failed=True)
    except (Failure, OSError) as error:
        files.report_problem("restore", f"No backup was restored: {error}.")
        return _tell(BAD_BACKUP, failed=True)
    return _tell(RESTORED, str(games)) if games else 0


def back_up(may_be_in_a_game: bool) -> int:
    """Bring the drive's backup up to date. The status says if that must wait."""
    try:
        if not backups.own_games():
            return NO_GAMES
        if not backups.write(may_be_in_a_game):
            return NOT_NOW
    except (Failure, OSError) as error:
        files.report_problem("backup", f"The backup on this drive is not up to date: {error}.")
        return 1
    files.clear_problem("backup")
    return 0


def _tell(page: Message, name: str = "", failed: bool = False) -> int:
    """Show how a job ended, for long enough to read. Return its exit status."""
    _show(page, name, failed)
    time.sleep(READING_SECONDS)
    return int(failed)


def _show(page: Message, name: str = "", failed: bool = False) -> None:
    # These are imported late, because most boots have nothing to show.
    from lcrbox.pi.devices.oled import show_fault_page
    from lcrbox.show.screen.pages import message

    settings = _settings()
    title, body = page
    with speaking(settings.language):
        lines = [_(body).format(name=name)]
        if failed:
            lines += [_("On the card, read"), files.PROBLEM]
        picture = message(_(title), "\n".join(lines))
    show_fault_page(picture, settings, DeviceWaiter())


@cache
def _settings() -> Settings:
    """The language may have been chosen in the menu."""
    layers, _mistake = load_good_lines(None)
    with suppress(Failure), backups.as_the_service():
        layers = layers.with_choices(read_snapshot(default_folder()).choices)
    return layers.settings


JOBS: dict[str, Callable[[], int]] = {
    "wifi": join_the_wifi,
    "upgrade": upgrade,
    "restore": restore,
    "back-up-between-games": lambda: back_up(may_be_in_a_game=False),
    "back-up-at-shutdown": lambda: back_up(may_be_in_a_game=True),
}


def main() -> int:
    """Run the job that the command line names, and return its status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=JOBS)
    return JOBS[parser.parse_args().job]()


if __name__ == "__main__":
    sys.exit(main())
