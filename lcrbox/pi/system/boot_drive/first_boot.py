"""Installs lcrbox on a stock Pi. card/vendor-data unpacks the install file, and then runs this.

It runs from the unpacked folder, so it and all that it imports need only Python itself.
"""

import subprocess
import sys
import time
from contextlib import suppress

from lcrbox import __version__
from lcrbox.errors import Failure
from lcrbox.pi.system.boot_drive import files, installing, plain_screen, wifi
from lcrbox.pi.system.boot_drive.installing import InstallFailed, NeedsNetwork

RETRY_SECONDS = 30
NETWORK_SECONDS = "3600"
# With no user set, cloud-init may never finish, as it waits for someone at the console.
CLOUD_INIT_SECONDS = "120"
HEADLINE = "lcrbox is not installed"
ONLINE_ADVICE = (
    f"This Pi needs the internet once. Put your Wi-Fi's name and password in {wifi.NAME} on this "
    "drive, or plug in a network cable. The box tries again by itself."
)
OTHER_ADVICE = "The box tries again each time that it is plugged in."


def main() -> int:
    """Install lcrbox and restart, or say on the screen and the drive why that failed."""
    plain_screen.switch_the_bus_on()
    _show_installing()
    _run("systemctl", "start", "basic.target")  # By then the root partition has its full size.
    try:
        _install()
    except InstallFailed as failure:
        installing.report(failure, HEADLINE, OTHER_ADVICE)
        plain_screen.show("FAILED", "On the card, read", files.PROBLEM)
        return 1
    files.clear_problem("install")
    installing.clear_up()
    plain_screen.show("INSTALLED", f"lcrbox {__version__}", "Restarting...")
    # A restart in the middle of cloud-init's work would lose the user that was set in Imager.
    _run("timeout", CLOUD_INIT_SECONDS, "cloud-init", "status", "--wait")
    _run("systemctl", "--no-block", "reboot")
    return 0


def _show_installing() -> None:
    plain_screen.show("INSTALLING", f"lcrbox {__version__}", "This takes some minutes.")


def _install() -> None:
    """The Wi-Fi file is left for the installed box, unless the installer needs a network."""
    wifi_trouble = ""
    while True:
        try:
            installing.run_installer("--follow-settings")
            return
        except NeedsNetwork as failure:
            installing.report(failure, HEADLINE, ONLINE_ADVICE)
        plain_screen.show("WAITING", "for the internet.")
        wifi_trouble = _join_the_wifi() or wifi_trouble
        plain_screen.show("WAITING", "for the internet.", wifi_trouble or f"See {wifi.NAME}")
        _run("nm-online", "--quiet", "--timeout", NETWORK_SECONDS)
        _show_installing()
        time.sleep(RETRY_SECONDS)  # apt also needs the clock, which the network sets.


def _join_the_wifi() -> str:
    """Return a line for the screen if that fails."""
    try:
        wifi.take()
    except (Failure, OSError):
        return "The Wi-Fi did not join."
    return ""


def _run(*command: str) -> None:
    with suppress(FileNotFoundError):
        subprocess.run(command, check=False)


if __name__ == "__main__":
    sys.exit(main())
