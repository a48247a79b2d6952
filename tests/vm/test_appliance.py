"""The service under the real systemd, udev and lgpio, in a virtual machine. See docs/vm.md."""

import json

import pytest

from lcrbox.flows.menu import Item
from lcrbox.show.labels import safe_to_unplug
from lcrbox.show.screen import menu, pages
from tests import eyes
from tests.vm.box import FINGER, HELPERS, PINS, RESTART_THE_TRACE
from tests.vm.machine import PATIENCE, wait_for

pytestmark = pytest.mark.vm

# With no restart, what a failure leaves behind stays to be seen.
ONCE = "Restart=no"


def test_the_doctor_finds_nothing_wrong_for_the_pis_owner(box):
    box.tap()
    box.run("useradd --groups gpio,i2c owner")
    findings = json.loads(box.run("cd /; runuser -u owner -- lcrbox doctor --json"))
    assert findings.pop("power")["status"] == "skip"  # there is no vcgencmd here
    assert {finding["status"] for finding in findings.values()} == {"ok"}, findings
    assert findings["gpio"]["found"] == "lgpio on /dev/gpiochip1"
    assert findings["store"]["found"] == "1 game in /var/lib/lcrbox"


def test_a_whole_game_is_played_by_the_pin(installed):
    box = installed.start_afresh("tokens = 1")
    game = box.play_a_game()
    assert box.high_pins() - {PINS.buzzer} == {PINS.lamp, PINS.lights[3 * (game["winner"] - 1)]}
    box.run("lcrbox verify")
    assert "seed from /dev/hwrng" in box.journal()


def test_after_a_power_cut_the_table_is_as_it_was(box):
    box.tap(times=3)
    before, picture = box.last_game(), box.picture()
    box.pull_plug()
    box.boot()
    box.wait_for_picture(picture)
    box.tap()
    assert len(before["rolls"]) == 2
    assert box.last_game()["rolls"][:-1] == before["rolls"]


def test_games_that_are_lost_come_back_from_the_backup_unaided(installed):
    box = installed.start_afresh("tokens = 1")
    game = box.play_a_game()
    box.run("""
        systemctl stop lcrbox
        systemctl stop lcrbox-backup.service
        systemctl start lcrbox-backup.service
        shred --iterations 1 /var/lib/lcrbox/games.db
    """)
    box.reboot()
    wait_for(lambda: eyes.shows(box.picture(), "Games from the backup: 1"), PATIENCE)
    box.wait_for_lamp()
    assert box.last_game() == game


def test_a_backup_with_no_games_does_not_keep_the_box_restarting(box):
    look = "touch /var/lib/lcrbox/games.db; systemctl start lcrbox-backup.service"
    box.run("""
        systemctl stop lcrbox
        install -o lcrbox -g gpio -m 640 /dev/null /var/lib/lcrbox/games.db
        systemctl start lcrbox
        lcrbox backup /boot/firmware/lcrbox-backup.db
    """)
    first = box.service("MainPID")
    box.run(look)
    restarted = box.service("MainPID")
    box.run(look)
    assert first != restarted == box.service("MainPID") != "0"


def test_the_watchdog_replaces_a_frozen_box(box):
    box.tap(times=2)
    frozen = box.service("MainPID")
    box.run(f"kill -STOP {frozen}")
    wait_for(lambda: box.service("MainPID") != frozen and box.service("SubState") == "running")
    assert "Watchdog timeout" in box.journal()
    assert 'File "/opt/lcrbox' in box.journal()  # where it was stuck
    box.tap()
    assert len(box.last_game()["rolls"]) == 2


def test_a_display_that_was_unplugged_comes_back(box):
    box.plug_display(False)
    box.tap(times=2)
    box.plug_display(True)
    wait_for(lambda: box.picture().getbbox())
    assert len(box.last_game()["rolls"]) == 1


def test_the_odds_can_be_worked_out_inside_the_sandbox(box):
    box.tap()
    box.pick_from_menu(Item.ODDS, in_a_game=True)
    title, expected = (0, 0, 100, 16), menu.listing("Odds", [])
    wait_for(lambda: box.picture().crop(title).tobytes() == expected.crop(title).tobytes())


def test_stopping_in_the_middle_of_a_tune_leaves_every_output_low(box):
    wait_for(lambda: box.high_pins() > {PINS.lamp})
    box.run(f"""{FINGER}
        down; sleep 0.1; up
        timeout 60 sh -c 'until read high </run/pins/sim_gpio{PINS.buzzer}/value && [ $high = 1 ]
            do :; done'
        systemctl stop lcrbox
    """)
    assert box.service("Result") == "success"
    assert not box.high_pins()
    assert not box.picture().getbbox()


def test_a_box_that_is_killed_is_cleared_and_the_doctor_is_told(installed):
    box = installed.start_afresh(unit=ONCE)
    wait_for(lambda: box.high_pins() > {PINS.lamp})
    # A Pi's outputs stay as they were left. Simulated ones fall back to their pull, so set that.
    held = (PINS.buzzer, PINS.lamp, PINS.lights[0])
    box.run("; ".join(f"echo pull-up >/run/pins/sim_gpio{pin}/pull" for pin in held))
    box.run(f"kill -KILL {box.service('MainPID')}")
    wait_for(lambda: box.service("ActiveState") == "failed")
    assert not box.high_pins(), box.journal()
    assert "KILL" in box.doctor(status=1)["failure"]["found"]


def test_devices_and_then_their_groups_may_come_after_the_service(installed):
    box = installed.start_afresh()
    box.reboot(kernel_says="devices-come-late")
    wait_for(lambda: box.service("ActiveState") == "activating")
    box.run(f"""
        udevadm settle; udevadm control --stop-exec-queue
        sh {HELPERS}/board.sh pins buses hwrng
        sleep 3
    """)
    owners = box.run("stat -c %G /dev/gpiochip1 /dev/i2c-1; udevadm control -S")
    box.wait_for_lamp()
    wait_for(lambda: box.picture().getbbox())
    box.tap(times=2)
    assert owners.split() == ["root", "root"]
    assert len(box.last_game()["rolls"]) == 1
    assert "seed from /dev/hwrng" in box.journal()


def test_a_mistake_in_the_settings_is_shown_and_a_press_plays_on(installed):
    box = installed.start_afresh("tokns = 4")
    pid = box.service("MainPID")
    wait_for(lambda: eyes.shows(box.picture(), "lcrbox.toml, line 3"))
    assert "tokens" in box.run("lcrbox doctor", status=1)
    box.run("sleep 25")  # This is longer than the watchdog waits.
    box.tap(times=3)
    assert len(box.last_game()["rolls"]) == 1
    assert box.service("MainPID") == pid


def test_a_mistake_in_the_pins_drives_no_output(installed):
    box = installed
    box.run(f"systemctl stop lcrbox; {RESTART_THE_TRACE}")
    box.start_afresh("tokens = 1\n[pins]\nlamp = 99")
    wait_for(lambda: eyes.shows(box.picture(), "lcrbox.toml, line 5"))
    box.play_a_game_on_the_bonnet()
    assert not box.pins_ever("out")


def test_the_wiring_test_asks_for_the_pins_and_then_hears_the_button(box):
    assert "sudo systemctl stop lcrbox" in box.run("lcrbox doctor --wiring", status=1)
    lines = box.run(f"""{FINGER}
        systemctl stop lcrbox
        set -o pipefail
        lcrbox doctor --wiring | while read -r line; do
            echo "$line"
            if [[ $line = Press* ]]; then down; sleep 0.1; up; fi
        done
    """)
    assert "The button works." in lines


def test_power_off_in_the_menu_ends_with_safe_to_unplug(installed):
    box = installed.start_afresh("[display]\nrotate = 180")
    box.pick_from_menu(Item.POWER_OFF, in_a_game=False)
    box.press(1.2)
    box.wait_until_off()
    console, last_page = box.console(), box.picture()
    box.boot()
    assert "Power down" in console
    assert last_page.tobytes() == pages.message(*safe_to_unplug()).rotate(180).tobytes()
