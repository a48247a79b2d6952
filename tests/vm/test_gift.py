"""A box that nobody logs in to: a stock card, real cloud-init, and files that a laptop drags on.

The test's shell only presses the button, stands in for a router and reads. The tests follow one
family's card through its life, so they run in order.
"""

import json
import shlex
import zipfile

import pytest

from card import folder
from lcrbox import __version__
from tests import eyes
from tests.vm import image
from tests.vm.box import HELPERS, Box
from tests.vm.machine import PATIENCE, wait_for

pytestmark = pytest.mark.vm

STOCK = {
    "meta-data": "dsmode: local\ninstance_id: rpios-image\n",
    "user-data": "#cloud-config\n",
    "network-config": "",
}
FROM_IMAGER = "#cloud-config\nhostname: party\nusers:\n- name: ana\nruncmd:\n- touch /root/imager\n"
SETTINGS = 'names = ["Ana", "Ben", "Cy", "Di"]\r\ntokens = 1\r\nstake = 1\r\npace = "fast"\r\n'
MACOS_NOTES = b"\0\5\x16\7\0\2\0\0Mac OS X"
WIFI = 'Zoë\'s "Дом" #1'
PASSWORD = ' a\\b "c"; $d#é '
NEWER = "9.9.9"
PROBLEM = "lcrbox-problem-install.txt"


@pytest.fixture(scope="module")
def dragged(tmp_path_factory, builder):
    made = tmp_path_factory.mktemp("laptop") / "lcrbox-card"
    folder.make(made, image.wheels_to_drag())
    return made


def install_file(dragged):
    (file,) = dragged.glob("lcrbox-install*")
    return file


def release(dragged, to, version, broken=False):
    """Make the install file of another version. A broken one fails only once it has a store."""
    changes = {"lcrbox/__init__.py": (__version__, version)}
    if broken:
        changes["lcrbox/cli/run.py"] = ("loop.run()", "raise RuntimeError('a bug')")
    to.mkdir(parents=True, exist_ok=True)
    file = to / f"lcrbox-install-{version}.dat"
    with zipfile.ZipFile(install_file(dragged)) as old, zipfile.ZipFile(file, "w") as new:
        for entry in old.infolist():
            content = old.read(entry)
            if entry.filename in changes:
                was, now = map(str.encode, changes[entry.filename])
                assert was in content
                content = content.replace(was, now)
            new.writestr(entry, content)
    return file


def stock_card(place):
    box = Box(place, image.system("lite-amd64"))
    for name, text in STOCK.items():
        box.save_from_a_laptop(name, text)
    return box


def wait_to_see(box, *texts):
    wait_for(lambda: all(eyes.shows(box.picture(), text) for text in texts), PATIENCE)


def boot_and_see(box, *texts):
    """A page may come and go before the test's shell has started."""
    box.plug_in()
    wait_to_see(box, *texts)
    box.wait_for_the_shell()


def wait_for_the_game(box):
    wait_for(lambda: box.service("SubState") == "running", PATIENCE)
    box.run("systemctl is-system-running --wait", status=None)
    box.wait_for_lamp()


def cut_the_power_while_it_builds(box, environment):
    unfinished = f"/opt/{environment}/lib/python3*/site-packages/babel"
    box.run(f"until ls {unfinished} &>/dev/null; do sleep 1; done; sync")
    box.pull_plug()


def reports(box):
    return [json.loads(box.run(f"lcrbox {name} --json")) for name in ("history", "standings")]


@pytest.fixture(scope="module")
def family(tmp_path_factory, dragged):
    box = stock_card(tmp_path_factory.mktemp("family"))
    yield box
    box.pull_plug()


def test_a_stock_card_installs_itself_beside_imagers_files_and_through_a_cut(family, dragged):
    box = family
    box.save_from_a_laptop("user-data", FROM_IMAGER)
    box.drag_from_a_laptop(*dragged.iterdir())
    for file in dragged.iterdir():
        box.save_from_a_laptop(f"._{file.name}", MACOS_NOTES)
    box.save_from_a_laptop(
        "vendor-data", (dragged / "vendor-data").read_text().replace("\n", "\r\n")
    )
    box.save_from_a_laptop("lcrbox.toml", SETTINGS)
    boot_and_see(box, "INSTALLING")
    cut_the_power_while_it_builds(box, "lcrbox-a")
    boot_and_see(box, "INSTALLED", f"lcrbox {__version__}")
    box.wait_until_off()

    box.boot()
    wait_for_the_game(box)
    assert box.play_a_game()["names"] == ["Ana", "Ben", "Cy", "Di"]
    box.run("lcrbox verify")
    assert box.run("hostname; id -un ana; ls /root/imager").split() == [
        "party",
        "ana",
        "/root/imager",
    ]
    assert not box.run("systemctl list-units --failed --no-legend 'lcrbox*'")
    game = f"nsenter --target {box.service('MainPID')} --mount"
    assert "Read-only" in box.run(f"{game} touch /boot/firmware/mine", status=1)
    box.reports = reports(box)
    box.pull_plug()
    assert not {"vendor-data", install_file(dragged).name, PROBLEM} & box.list_on_a_laptop()


def test_an_upgrade_by_card_keeps_the_games_and_a_wifi_file_is_taken(family, dragged, tmp_path):
    box = family
    release(dragged, tmp_path / "lcrbox-card/lcrbox-card", NEWER)
    box.drag_from_a_laptop(tmp_path / "lcrbox-card")
    wifi = f"name = {WIFI}\r\npassword = '{PASSWORD}'\r\ncountry = de\r\n"
    box.save_from_a_laptop("lcrbox-wifi.toml", wifi.encode("utf-8-sig"))
    box.boot()
    # As on Lite, NetworkManager blocks every radio until the box asks, and so also the router's.
    wait_for(lambda: box.run("nmcli radio wifi", status=None) == "enabled", PATIENCE)
    router = shlex.join(["router", WIFI, PASSWORD])
    box.run(f"{HELPERS}/guest.sh radios; {HELPERS}/guest.sh {router}")
    wait_to_see(box, f"Joined {WIFI}")
    assert "10.8.0.5" in box.run("ip address show wlan0")
    cut_the_power_while_it_builds(box, "lcrbox-b")
    drive = (box.folder / "card.img").open("rb").read(72 << 20)
    assert PASSWORD.encode() not in drive

    boot_and_see(box, "UPGRADED", f"lcrbox {NEWER}")
    wait_for_the_game(box)
    assert box.run("lcrbox --version") == f"lcrbox {NEWER}"
    assert reports(box) == box.reports
    # This box has never been shut down since its game, so the backup is from just now.
    wait_for(lambda: box.run("ls /boot/firmware/lcrbox-backup.db", status=None).endswith(".db"))
    box.run(f"{HELPERS}/guest.sh radios; {HELPERS}/guest.sh {router}")
    wait_for(lambda: "10.8.0.5" in box.run("ip address show wlan0"))
    assert "country DE" in box.run("iw reg get")
    box.shut_down()


@pytest.mark.parametrize("cause", ["damaged or cut short", "does not start"])
def test_a_broken_upgrade_leaves_the_old_version_playing(family, dragged, tmp_path, cause):
    box = family
    file = release(dragged, tmp_path, "10.0.0", broken=True)
    if "cut" in cause:
        file.write_bytes(file.read_bytes()[:20_000_000])
    box.drag_from_a_laptop(file, dragged / "vendor-data")
    boot_and_see(box, "NO UPGRADE", f"This is still lcrbox {NEWER}.")
    wait_for_the_game(box)
    assert box.run("lcrbox --version") == f"lcrbox {NEWER}"
    assert reports(box) == box.reports
    box.play_a_game()
    box.reports = reports(box)
    box.shut_down()
    assert cause in box.read_on_a_laptop(PROBLEM).decode()
    assert file.name not in box.list_on_a_laptop()


def test_a_new_card_waits_for_what_it_lacks_and_gets_the_family_back(family, dragged, tmp_path):
    folder.make(as_for_32_bits := tmp_path / "pure", image.wheels())
    box = stock_card(tmp_path)
    try:
        box.drag_from_a_laptop(*as_for_32_bits.iterdir())
        boot_and_see(box, "WAITING", "See lcrbox-wifi.toml")
        box.pull_plug()
        assert "needs the internet" in box.read_on_a_laptop(PROBLEM).decode()

        box.drag_from_a_laptop(*dragged.iterdir())
        box.save_from_a_laptop("lcrbox-backup.db", family.read_on_a_laptop("lcrbox-backup.db"))
        box.boot()
        box.wait_until_off()
        boot_and_see(box, "RESTORED", "Games from the backup: 3")
        wait_for_the_game(box)
        assert reports(box) == family.reports
        assert not [name for name in box.list_on_a_laptop() if "problem" in name]
    finally:
        box.pull_plug()
