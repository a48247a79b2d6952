"""The real installer, in a virtual machine."""

import json

import pytest

from lcrbox import __version__
from lcrbox.show.labels import safe_to_unplug
from lcrbox.show.screen import pages
from tests.vm import upgrading
from tests.vm.box import (
    BACKUPS,
    BONNET_PINS,
    HELPERS,
    INSTALL,
    OUTPUTS,
    RESTART_THE_TRACE,
    SETTINGS,
    TRACE_PINS,
    UPGRADE,
)
from tests.vm.machine import wait_for

pytestmark = pytest.mark.vm

OWNERS_FILES = f"/boot/firmware/config.txt {SETTINGS}"
PACKAGE = "/opt/lcrbox/lib/python3*/site-packages/lcrbox"
# bash reads this before the installer. It exits just before the first command that matches.
STOPPER = "set -T; trap '[[ $BASH_COMMAND != $STOP_AT ]] || exit 99' DEBUG"
# This phone takes a place if it has no key, and otherwise returns with its key.
RETURNING_PHONE = """
import json, sys
from phone import CODE, Phone
key = sys.argv[2]
phone = Phone("" if key else CODE, key)
if not key:
    assert phone.ask("join", name="Maya", id=phone.next_turn()["seats"][0]) == "done"
while not phone.latest.get("you", {}).get("id"):
    phone.hear()
phone.socket.close()
print(json.dumps([phone.latest["you"]["id"], phone.latest["welcome"]["key"]]))
"""


def test_one_command_and_a_reboot_make_a_box(box):
    assert box.first_install.endswith("Reboot to finish: sudo reboot")
    assert "# players = " in box.example
    assert box.first_options.startswith(f"{box.owners_options}\n[all]\n")
    assert "spi" not in box.first_options
    assert (box.first_boot, box.first_restarts) == ("running", "0")
    assert box.first_picture.getbbox()
    assert box.run(f"ps -o user= {box.service('MainPID')}") == "lcrbox"


def test_installing_again_upgrades_and_keeps_what_is_the_owners(box):
    box.tap(times=2)
    owners = f"cat {OWNERS_FILES}; lcrbox history --json"
    before = box.run(owners)
    box.run("echo '# a newer version' >>/root/lcrbox/lcrbox/errors.py")
    assert box.run(UPGRADE).endswith("no need to reboot. The box is running.")
    assert box.run(owners) == before
    assert box.run("tail -n 1 /opt/lcrbox/lib/*/*/lcrbox/errors.py") == "# a newer version"


def test_a_ring_is_set_up_when_asked_and_plays_a_game_inside_the_sandbox(installed):
    box, with_a_ring = installed, "tokens = 1\n[ring]\npixels = 60"
    assert box.run(f"{UPGRADE} --ring").endswith("sudo reboot")
    assert "\ndtparam=spi=on\n" in box.run("cat /boot/firmware/config.txt")
    box.run(f"sh {HELPERS}/board.sh buses")  # as a reboot would, but sooner
    box.run(f"systemctl stop lcrbox; {RESTART_THE_TRACE}")
    box.start_afresh().tap()  # The settings do not name the ring yet.
    assert box.pins_ever("out") == {*OUTPUTS} - {7, 8, 9, 11}
    winner = box.start_afresh(with_a_ring).play_a_game()["winner"]
    assert box.ring().lit == {(15 * (winner - 1) + step) % 60 for step in range(-7, 8)}
    assert box.doctor()["ring"]["status"] == "ok"
    box.run("systemctl stop lcrbox")
    assert not box.ring().lit

    box.start_afresh(with_a_ring, unit="Restart=no")
    wait_for(lambda: box.ring().lit)
    box.run(f"kill -KILL {box.service('MainPID')}")
    wait_for(lambda: box.service("ActiveState") == "failed")
    assert not box.ring().lit, box.journal()


def test_a_box_that_is_set_up_for_the_bonnet_has_no_output(installed):
    box = installed
    box.run(f"{INSTALL} --uninstall; rm -rf /var/lib/lcrbox {SETTINGS} {BACKUPS}")
    owners = 'players = 3\r\ntokens = 1\r\npace = "fast"\r\n[display]\r\nrotate = 0\r\n'
    box.upload("/etc/lcrbox.toml", owners.encode("utf-16"))
    box.run(RESTART_THE_TRACE)
    try:
        report = box.run(f"{UPGRADE} --board bonnet")
        assert "Bonnet" in report
        assert f"lcrbox {__version__}" in report
        box.play_a_game_on_the_bonnet()
        box.run("lcrbox verify")
        assert box.pins_ever("in") >= BONNET_PINS
        assert not box.pins_ever("out")

        box.reboot(kernel_says=TRACE_PINS)
        box.run(UPGRADE)
        pid = box.service("MainPID")
        box.run(f"kill -KILL {pid}")  # The step after a crash switches the outputs off.
        wait_for(lambda: box.service("MainPID") != pid and box.service("SubState") == "running")
        assert json.loads(box.run("lcrbox settings --json"))["board"]["value"] == "bonnet"
        assert box.pins_ever("in") >= BONNET_PINS
        assert not box.pins_ever("out")

        # The trace would have shown an output, as it does for the wired board. SPI may be on.
        box.run(f"{UPGRADE} --board wired")
        assert box.pins_ever("out") >= {18, 24, 25, 26}
        assert not box.pins_ever("out") & BONNET_PINS
    finally:
        box.run("rm /etc/lcrbox.toml")


def test_the_installer_needs_root(installed):
    refusal = installed.run("runuser -u nobody bash /run/project/systemd/install.sh", status=1)
    assert refusal == "install.sh: this needs root: sudo bash /run/project/systemd/install.sh"


@pytest.fixture
def old_box(installed):
    with upgrading.last_release(installed, "--follow-settings"):
        yield installed


def test_the_last_release_upgrades_and_works_wherever_the_installer_stops(old_box):
    box = old_box
    box.upload("/root/stopper.sh", STOPPER.encode())
    box.run(f"{HELPERS}/guest.sh cable")
    link = box.start_afresh('guests = "network"').scan_the_start_screen()
    box.tap(times=2)
    place, key = returning_phone(box, link, key="")
    upgrading.paste_the_changelogs_block(box)
    before = what_the_owner_has(box)

    # The first stop leaves the new units with the old program, and the second with the new one.
    for stop_at in ("switch_to_the_new_version", "systemctl enable*"):
        box.run(f"BASH_ENV=/root/stopper.sh STOP_AT='{stop_at}' {UPGRADE}", status=99)
        is_new = bool(box.run(f"find {PACKAGE} -name good_lines.py"))
        assert is_new == (stop_at != "switch_to_the_new_version")
        check_every_step_that_names_a_module(box)

    # No module of an older version may stay.
    box.run(f"cd {PACKAGE}; touch pi/forgotten.py")
    assert box.run(UPGRADE).endswith("The box is running.")
    listing = "find . -name __pycache__ -prune -o -print"
    in_the_source = box.run(f"cd /run/project/lcrbox; {listing}").split()
    assert not set(box.run(f"cd {PACKAGE}; {listing}").split()) - set(in_the_source)
    files, games, settings = what_the_owner_has(box)
    assert files == before[0]
    assert upgrading.dice_of(games) == upgrading.dice_of(before[1])
    assert settings | before[2] == settings
    assert box.run("lcrbox --version") == f"lcrbox {__version__}"
    box.wait_for_the_pages()
    assert returning_phone(box, link, key)[0] == place
    box.tap()
    assert len(box.last_game()["rolls"]) == 2
    box.run("lcrbox verify")


def what_the_owner_has(box):
    settings = json.loads(box.run("lcrbox settings --json"))
    chosen = {key: each["value"] for key, each in settings.items() if each["from"] != "default"}
    assert chosen["guests"] == "network"
    return box.run(f"cat {SETTINGS}"), json.loads(box.run("lcrbox history --json")), chosen


def returning_phone(box, link, key):
    python = f"PYTHONPATH={HELPERS} ip netns exec home /opt/lcrbox/bin/python"
    return json.loads(box.run(f"{python} -c '{RETURNING_PHONE}' '{link}' '{key}'"))


def check_every_step_that_names_a_module(box):
    pid = box.service("MainPID")
    box.run(f"rm -f /var/lib/lcrbox/last-failure.json; kill -KILL {pid}")
    wait_for(lambda: box.service("MainPID") != pid and box.service("SubState") == "running")
    assert "KILL" in box.run("cat /var/lib/lcrbox/last-failure.json")

    status = box.run("""
        touch /run/lcrbox/hotspot{,-} # Each version has its own name for this flag.
        systemctl restart lcrbox-hotspot
        cat /run/lcrbox-hotspot/status.json
    """)
    assert json.loads(status) == {"trouble": "country"}

    box.run("rm -f /opt/lcrbox/settings-seen; systemctl restart lcrbox-follow-settings")
    box.run("test -s /opt/lcrbox/settings-seen")

    box.run("systemd-run --on-active=2 --timer-property=AccuracySec=1 touch /run/lcrbox/poweroff")
    box.wait_until_off()
    last_page = box.picture()
    box.boot()
    box.run(f"{HELPERS}/guest.sh cable")
    box.wait_for_lamp()
    assert last_page.tobytes() == pages.message(*safe_to_unplug()).tobytes()


def test_uninstalling_leaves_only_what_is_the_owners(box):
    """This file is the last in the alphabet that needs the box, and this is its last test."""
    box.tap()
    box.run(f"{INSTALL} --uninstall; {INSTALL} --uninstall")
    box.run(f"rm /boot/firmware/lcrbox-backup.db; rm -f {BACKUPS}")
    assert box.run("cat /boot/firmware/config.txt") == f"{box.owners_options}\n[all]"
    left = box.run("find /boot /etc /opt /usr /var/lib -xdev -name '*lcrbox*'; ls /boot/*/lcr*")
    assert left.split() == ["/var/lib/lcrbox", SETTINGS]
    box.run("test ! -e /etc/systemd/system/cloud-init-main.service.d")
    box.run("test -s /var/lib/lcrbox/games.db")
    assert not box.high_pins()
    box.run("id lcrbox", status=1)
