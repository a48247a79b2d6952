"""The three journeys that every release must make: `pytest -m vm -k "bookworm and acceptance"`.

This file is the first in the alphabet, and its first test needs the box as it was installed.
"""

import json
import re
import shlex
from collections import Counter

import pytest

from tests.vm import upgrading
from tests.vm.box import BONNET_PINS, FINGER, HELPERS, OUTPUTS, SETTINGS, STATUS, UPGRADE
from tests.vm.machine import PATIENCE, wait_for

pytestmark = pytest.mark.vm

FOR_MONEY = """
names = ["Ana", "Ben", "Cy", "Di"]
tokens = 2
stake = 1
pay = "tab"
pace = "fast"
guests = "network"
"""
ONE_DOLLAR_EACH = 'names = ["Ana", "Ben", "Cy", "Di"]\ntokens = 1\nstake = 1\n'


def payments_in_the_history(box):
    """Gives each as its line, its payer, its payee and its dollars."""
    return re.findall(r"^  ((\w+) pays (\w+) \$([\d.]+))$", box.run("lcrbox history"), re.M)


def test_a_fresh_install_plays_from_the_bonnets_buttons_and_drives_none_of_its_pins(installed):
    box = installed
    assert box.run(f"cat {SETTINGS}") == box.example
    for pin in (5, 6, 5):
        box.press(pin=pin)
    box.wait_for_lamp()
    box.push_the_joystick(4)  # This ends the count.

    def games_after_a_tap(pin):
        box.press(pin=pin)
        box.wait_for_lamp()
        return json.loads(box.run("lcrbox history --json"))

    wait_for(lambda: games_after_a_tap(5), PATIENCE)
    (game,) = wait_for(lambda: (games := games_after_a_tap(6))[0]["winner"] and games, PATIENCE)
    assert game["players"] == 3
    box.run("lcrbox verify")

    pid = box.service("MainPID")
    box.run(f"kill -KILL {pid}")  # The step after a crash switches the outputs off.
    wait_for(lambda: box.service("MainPID") != pid and box.service("SubState") == "running")
    assert box.pins_ever("in") >= BONNET_PINS
    # The trace shows the true outputs, so it would have shown a switch among them.
    assert box.pins_ever("out") == box.outputs_while_installing == {*OUTPUTS}
    assert not BONNET_PINS & {*OUTPUTS}


def test_a_night_for_money_with_coming_and_going_plays_to_its_end(box):
    box.run(f"""
        {HELPERS}/guest.sh cable
        systemctl stop lcrbox
        rm -rf /var/lib/lcrbox/*
        echo '{FOR_MONEY}' >{SETTINGS}
        systemctl start lcrbox
    """)
    wait_for(lambda: box.run(f"test -e {STATUS} || echo gone"))
    link, pid = box.scan_the_start_screen(), box.service("MainPID")
    # The button's files are in the Pi's own /sys, which `ip netns exec` would replace.
    at_home = "nsenter --net=/run/netns/home /opt/lcrbox/bin/python"
    press = shlex.quote(f"{FINGER} lamp 1; down; lamp 0; sleep 0.05; up")
    night = json.loads(box.run(f"{at_home} {HELPERS}/night.py '{link}' {press}"))

    games = json.loads(box.run("lcrbox history --json"))
    assert [sorted(game["names"]) for game in games] == [
        ["Ana", "Ben", "Cy", "Di"],
        ["Ana", "Cy", "Di", "Eve"],
    ]
    expected = Counter()
    for game in games:
        expected.subtract(dict.fromkeys(game["names"], 2))
        expected[game["names"][game["winner"] - 1]] += 8
    payments = payments_in_the_history(box)
    paid = Counter()
    for _, payer, payee, dollars in payments:
        paid[payer] -= float(dollars)
        paid[payee] += float(dollars)
    assert paid == expected
    assert sorted(due["text"] for due in night["payments"]) == sorted(line for line, *_ in payments)
    box.run("lcrbox verify")
    assert box.service("MainPID") == pid
    assert "Traceback" not in box.journal()


def test_a_box_of_the_last_release_plays_on_after_the_changelogs_steps(installed):
    box = installed
    with upgrading.last_release(box):
        box.start_afresh(ONE_DOLLAR_EACH).play_a_game()
        box.tap(times=2)
        games = json.loads(box.run("lcrbox history --json"))
        debts = payments_in_the_history(box)
        assert (len(debts), len(games), len(games[1]["rolls"])) == (3, 2, 1)

        upgrading.paste_the_changelogs_block(box)
        # That release did not fix the core clock, so the boot options change.
        assert box.run(UPGRADE).endswith("Reboot to finish: sudo reboot")
        box.reboot()
        box.wait_for_lamp()

        kept = json.loads(box.run("lcrbox history --json"))
        assert upgrading.dice_of(kept) == upgrading.dice_of(games)
        assert sorted(payments_in_the_history(box)) == sorted(debts)
        box.tap()
        assert box.last_game()["rolls"][:-1] == games[1]["rolls"]
        winner = box.play_to_the_end()["winner"]
        lit = {box.pins.lamp, box.pins.lights[3 * (winner - 1)]}
        assert box.high_pins() - {box.pins.buzzer} == lit
        box.run("lcrbox verify")
        assert "Traceback" not in box.journal()
