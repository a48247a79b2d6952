"""Puts the last release on the box, wired by its guide, for a test to upgrade."""

import subprocess
from contextlib import contextmanager

import pytest

from lcrbox.settings import Pins
from tests.changelog import block_for
from tests.vm import image
from tests.vm.box import BACKUPS, INSTALL, PINS, SETTINGS
from tests.vm.machine import SHIPPED

LAST_RELEASE = "494123c"
ITS_WIRING = Pins(17, 27, 18, (22, 23, 24, 25, 5, 6, 12, 13, 19, 16, 26, 20))
ITS_OWN_LIBRARY = "charset-normalizer==3.5.3"


@contextmanager
def last_release(box, flags=""):
    command = ["git", "archive", "--format=tar.gz", LAST_RELEASE, *SHIPPED]
    archive = subprocess.run(command, cwd=image.PROJECT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"the git history does not have the release {LAST_RELEASE}")
    box.upload("/root/old.tar.gz", archive.stdout)
    box.run(f"""
        {INSTALL} --uninstall
        rm -rf /var/lib/lcrbox {SETTINGS} {BACKUPS}
        mkdir /root/old
        tar -xf /root/old.tar.gz -C /root/old
        cp -r /run/project/wheels /root/old
    """)
    wheel = image.pure_wheel(ITS_OWN_LIBRARY)
    box.upload(f"/root/old/wheels/{wheel.name}", wheel.read_bytes())
    box.run(f"bash /root/old/systemd/install.sh --wheels /root/old/wheels {flags}")
    box.run("rm -r /root/old /root/old.tar.gz")  # The disk has little room to spare.
    box.run("rm -f /run/reboot-required")  # I2C stayed on, so this saves a reboot.
    box.pins = ITS_WIRING
    try:
        yield
    finally:
        box.pins = PINS


def paste_the_changelogs_block(box):
    box.upload("/run/block", block_for("The cheaper drum").encode())
    box.run(f"echo >>{SETTINGS}; cat /run/block >>{SETTINGS}")


def dice_of(games):
    """What no upgrade may change. A newer version may report more, or number people anew."""
    return [[game[key] for key in ("names", "rolls", "winner")] for game in games]
