"""Phones, the hotspot and the voice, in a virtual machine. Its neighbours are namespaces in it."""

import array
import json

import pytest

from lcrbox.flows.menu import Item
from tests.vm.box import HELPERS, STATUS
from tests.vm.machine import wait_for

pytestmark = pytest.mark.vm

PAGES = "lcrbox-pages.service"
HOTSPOT = 'guests = "hotspot"\ncountry = "GB"'
A_GUEST_MEETS = {
    **{"/": 302, "/ws": 403, "/join": 200, "/tv": 200},
    **{"wrong code": "refused", "answers": ["welcome", "done", "done"]},
}
LOUD = 2000  # of 32,767


@pytest.fixture
def party(installed):
    installed.run(f"{HELPERS}/guest.sh cable")
    box = installed.start_afresh('guests = "network"')
    wait_for(lambda: box.run(f"test -e {STATUS} || echo gone"))
    box.wait_for_the_pages()
    box.pick_from_menu(Item.PHONES, in_a_game=False, guests="network")
    box.link = box.scan()
    box.press(1.2)
    box.tap()
    return box


def test_a_phone_on_the_network_rolls_and_the_pages_can_reach_nothing_else(party):
    assert party.link.startswith("http://10.9.0.1:8527/join?code=")
    assert party.phone("home", party.link) == A_GUEST_MEETS
    assert len(party.last_game()["rolls"]) == 1

    pid = party.service("MainPID", PAGES)
    user, groups = party.run(f"ps -o uid=,supgid= {pid}").split()
    assert groups == user != party.run("id -u lcrbox")
    as_the_pages = f"nsenter --target {pid} --mount --setuid {user} --setgid {user}"
    party.run(f"{as_the_pages} cat /etc/hostname")
    for secret in ("/var/lib/lcrbox/games.db", "/boot/firmware/lcrbox.toml", "/dev/hwrng"):
        party.run(f"test -r {secret}")
        party.run(f"{as_the_pages} head -c 1 {secret}", status=1)
    party.run("runuser -u nobody -- test -w /run/lcrbox-pages.sock", status=1)
    box_network = party.run(f"nsenter --target {party.service('MainPID')} --net ip -brief link")
    assert [line.split()[0] for line in box_network.splitlines()] == ["lo"]


def test_the_game_goes_on_while_the_pages_are_frozen_or_dead(party):
    box, pages = party.service("MainPID"), party.service("MainPID", PAGES)
    party.run(f"kill -STOP {pages}")
    party.tap(times=2)
    party.run(f"kill -KILL {pages}")
    party.tap()
    party.wait_for_the_pages()
    assert party.phone("home", party.link) == A_GUEST_MEETS
    assert len(party.last_game()["rolls"]) == 4
    assert party.service("MainPID") == box


def test_a_guest_joins_the_hotspot_from_the_screen_and_gets_no_further(installed):
    box = installed
    box.run(f"{HELPERS}/guest.sh cable; {HELPERS}/guest.sh radios")
    link = box.start_afresh(HOTSPOT).join_the_hotspot()
    box.tap()
    assert link.startswith("http://10.42.0.1:8527/")
    assert box.phone("phone", link) == A_GUEST_MEETS
    assert "country GB" in box.run("iw reg get")
    findings = box.doctor()
    assert (findings["guests"]["status"], findings["hotspot"]["status"]) == ("ok", "ok")

    # A restart keeps the password, and the phones.
    since = "journalctl --boot --unit NetworkManager --grep 'Activation: successful'"
    before = box.run(f"cat {STATUS}; {since}")
    box.run("systemctl restart lcrbox; systemctl start lcrbox-hotspot")
    assert box.run(f"cat {STATUS}; {since}") == before

    next_door = "ip netns exec phone busybox ping -c 2 -W 5 10.9.0.2"
    box.run(next_door, status=1)
    box.run(f"ip rule delete priority 1; {next_door}")  # so it was the rule that stopped it

    box.start_afresh()
    wait_for(lambda: "lcrbox" not in box.run("nmcli connection show"))
    box.run(f"test -e {STATUS}", status=1)


def test_the_menu_switches_the_hotspot_on_and_off_with_no_file(installed):
    up, down, press = 17, 22, 4

    def allow_phones(*pushes):
        box.press(3)
        # More is last in the menu, People first under it, and Allow phones last under that.
        for pin in (up, press, down, press, up, press, *pushes):
            box.wait_for_lamp()
            box.push_the_joystick(pin)

    box = installed
    box.run(f"{HELPERS}/guest.sh radios")
    pid = box.start_afresh().service("MainPID")
    allow_phones(up, press, down, press, *[down] * 5)
    assert "ssid" in wait_for(lambda: box.run(f"cat {STATUS} 2>/dev/null", status=None))
    assert "country GB" in box.run("iw reg get")
    wait_for(lambda: box.service("ActiveState", PAGES) == "active")
    allow_phones(down, press)
    wait_for(lambda: "lcrbox" not in box.run("nmcli connection show"))
    assert box.service("MainPID") == pid


def test_with_no_country_the_hotspot_says_so(installed):
    box = installed.start_afresh('guests = "hotspot"')
    status = wait_for(lambda: box.run(f"cat {STATUS} 2>/dev/null", status=None))
    assert json.loads(status) == {"trouble": "country"}


def test_with_guests_off_the_pages_end_by_themselves(box):
    wait_for(lambda: box.service("ActiveState", PAGES) == "inactive", patience=200)
    box.tap()
    assert box.service("ActiveState", PAGES) == "inactive"
    assert not box.run("ss -Hltn")


def test_the_voice_reaches_a_usb_speaker_that_comes_late_from_inside_the_sandbox(installed):
    box = installed
    box.run("systemctl stop lcrbox; rmmod snd_usb_audio || test ! -e /sys/module/snd_usb_audio")
    # With no sounds, all that is heard is speech. German needs Babel and its data.
    box.start_afresh('voice = true\nsound = false\nlanguage = "de"')
    before = (box.folder / "sound.wav").stat().st_size // 2 * 2
    box.run("modprobe snd_usb_audio")

    def loud_samples():
        box.tap()
        sound = (box.folder / "sound.wav").read_bytes()[before:]
        return sum(abs(each) > LOUD for each in array.array("h", sound[: len(sound) // 2 * 2]))

    wait_for(lambda: loud_samples() > 10_000, patience=280)
    assert "aplay" in box.run("systemctl status lcrbox --lines 0")
    assert "Traceback" not in box.journal()
