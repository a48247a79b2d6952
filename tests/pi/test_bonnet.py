"""Adafruit's OLED Bonnet on mock pins. The numbers are from its board file."""

import json
import re
from contextlib import closing, nullcontext

import pytest

from lcrbox.errors import Failure
from lcrbox.night.actions import Set
from lcrbox.pi.devices.panel import PiPanel
from lcrbox.pi.doctor import wiring
from lcrbox.settings import Layers
from tests.pins import Clock
from tests.table import Players
from tests.vectors import VECTORS

BUTTONS, STICK = (5, 6), {"up": 17, "down": 22, "left": 27, "right": 23, "press": 4}
SEVEN = (*BUTTONS, *STICK.values())
BONNET = Layers(flags={"board": "bonnet"}).settings


@pytest.fixture
def heard(bench):
    events = []
    with closing(PiPanel(BONNET, lambda down, _: events.append(down), events.append)):
        yield events


def test_a_game_is_played_on_either_button_and_no_pin_is_ever_an_output(bench, outputs):
    def edge(down):
        pin = bench.pin(BUTTONS[table.presses % 2])
        pin.drive_low() if down else pin.drive_high()

    vector = VECTORS[0]
    table = Players(
        board="bonnet", players=3, first=1, pace="fast", seed=bytes.fromhex(vector["seed"])
    )
    table.edge = edge
    with closing(PiPanel(table.session.settings, lambda down, _: table.loop.edge(down))) as panel:
        table.watchers.append(panel.show)
        table.play_to_the_end()
        assert bench.screen.picture() == table.frame.image
        assert {bench.pin(pin).pull for pin in SEVEN} == {"up"}
    assert (table.game.report(), outputs) == (vector, set())


def test_both_buttons_at_once_are_one_press(bench, heard):
    for pin in BUTTONS:
        bench.pin(pin).drive_low()
    for pin in BUTTONS:
        assert heard == [True]
        bench.pin(pin).drive_high()
    assert heard == [True, False]


@pytest.mark.parametrize("way", STICK)
def test_a_push_of_the_joystick_counts_once_however_it_bounces_or_slips(
    bench, heard, way, monkeypatch
):
    now = [1.0]
    monkeypatch.setattr("gpiozero.pins.mock.monotonic", lambda: now[0])
    pin, beside = bench.pin(STICK[way]), bench.pin(STICK["left" if way == "up" else "up"])
    closing_bounce = [pin.drive_low, pin.drive_high, pin.drive_low]
    for moves in (
        closing_bounce,
        [beside.drive_low, beside.drive_high],
        [pin.drive_high, *closing_bounce[:2]],
    ) * 2:
        now[0] += 0.1
        for move in moves:
            now[0] += 0.002
            move()
    assert heard == [way, way]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lamp = 27", "line 3: GPIO 27 is the bonnet's joystick, so a press would short the lamp"),
        ("buzzer = 6", "GPIO 6 is the bonnet's button, so a press would short the buzzer"),
        ("lights = [24, 4]", "GPIO 4 is the bonnet's joystick, so a press would short the lights"),
        ("button = 17", "the bonnet's buttons are fixed, on GPIO 5 and 6; remove pins.button"),
        ('invert = ["button"]', "remove pins.invert"),
    ],
)
def test_an_output_on_one_of_its_pins_is_refused_with_the_cause(lcrbox, tmp_path, line, cause):
    (file := tmp_path / "lcrbox.toml").write_text(f'board = "bonnet"\n[pins]\n{line}\n')
    assert cause in lcrbox("settings", "--config", file).err


def test_the_board_is_all_that_it_needs_and_no_page_can_set_it(lcrbox):
    report = json.loads(lcrbox("settings", "--json", "--board", "bonnet").out)
    keys = ("view", "pins.lamp", "pins.buzzer", "pins.lights")
    assert [report[key]["value"] for key in keys] == ["hand", None, None, []]
    assert "cannot be set from a page" in Players().ask(Set({"board": "bonnet"}))


@pytest.mark.parametrize("dead", [None, 22])
def test_the_wiring_test_asks_for_all_seven_and_names_a_dead_one(bench, outputs, monkeypatch, dead):
    monkeypatch.setattr(wiring, "time", Clock())
    monkeypatch.setattr(wiring, "service_is_running", lambda: False)
    asked = []
    with pytest.raises(Failure, match="GPIO 22 did not close") if dead else nullcontext():
        for line in wiring.check_wiring(BONNET):
            if pin := re.search(r"Try: .*GPIO (\d+)", line):
                asked.append(int(pin[1]))
                if asked[-1] != dead:
                    bench.pin(asked[-1]).drive_low()
                    bench.pin(asked[-1]).drive_high()
    assert (asked, outputs) == (list(SEVEN[:4] if dead else SEVEN), set())
