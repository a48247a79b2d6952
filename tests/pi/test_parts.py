"""Parts that work backwards, pins that something else holds, and edges that come late."""

from contextlib import closing

import pytest
from gpiozero.pins import mock

from lcrbox.pi.devices.panel import PiPanel
from lcrbox.settings import Settings
from tests import eyes
from tests.pins import BUTTON, BUZZER, LAMP, LIGHTS, Clock, hold, wired
from tests.table import Players

OUTPUTS = {"lamp": [LAMP], "buzzer": [BUZZER], "lights": LIGHTS}


@pytest.mark.parametrize("backwards", OUTPUTS)
def test_a_backwards_output_is_high_when_off_and_stays_so_after_the_stop(bench, backwards):
    def level(part, pin):
        state = bench.pin(pin).state
        return 1 - state if part == backwards else state

    def check(frame):
        lit = {light for light, pin in enumerate(LIGHTS, 1) if level("lights", pin)}
        assert (lit, level("lamp", LAMP)) == (frame.lights, frame.lamp)
        assert level("buzzer", BUZZER) == (0.5 if frame.tone else 0)
        tones.add(bool(frame.tone))

    table, tones = Players(players=3, pace="fast", pins_invert=[backwards]), set()
    table.edge = bench.edge
    with wired(table):
        table.watchers.append(check)
        table.tap(times=4)
    assert tones == {True, False}
    for part, pins in OUTPUTS.items():
        assert not any(level(part, pin) for pin in pins)
        assert {bench.pin(pin).pull for pin in pins} == {"up" if part == backwards else "down"}


def test_a_normally_closed_button_rolls_once_for_each_tap(bench):
    table = Players.mid_game([3, 3, 3], "... " * 3, pins_invert=["button"])
    table.edge = lambda down: bench.edge(not down)
    with wired(table):
        bench.pin(BUTTON).drive_low()
        table.wait(30)
        assert (len(table.game.rolls), table.frame.lamp) == (0, True)
        table.tap(times=2)
    assert len(table.game.rolls) == 2


def test_each_edge_comes_with_its_age(bench, monkeypatch):
    edges = []
    with closing(PiPanel(Settings(), lambda *edge: edges.append(edge))):
        monkeypatch.setattr(bench.factory, "ticks", lambda: 100.0)
        for down, stamp in ((True, 99.0), (False, 99.25), (True, 2e9)):
            monkeypatch.setattr(mock, "monotonic", lambda stamp=stamp: stamp)
            bench.edge(down)
    assert edges == [(True, 1.0), (False, 0.75), (True, 0.0)]


@pytest.mark.parametrize(("pin", "name"), [(BUZZER, "buzzer"), (LAMP, "lamp"), (7, "light 1")])
def test_a_held_pin_costs_that_part_alone(bench, monkeypatch, tmp_path, caplog, pin, name):
    def check(frame):
        assert bench.screen.picture() == frame.image
        assert bench.lights == frame.lights - ({1} if pin == 7 else set())
        assert bench.lamp == (frame.lamp and pin != LAMP)

    hold(monkeypatch.setattr, tmp_path, bench.factory, {pin: "sdmode"})
    table = Players(players=3, pace="fast", tokens=1)
    table.edge = bench.edge
    with wired(table):
        assert eyes.shows(bench.screen.picture(), f"{name}: GPIO {pin}")
        table.watchers.append(check)
        table.play_to_the_end()
    assert f"no {name}: GPIO {pin} is held by sdmode" in caplog.text


def test_held_pins_are_named_for_a_while_from_when_the_display_comes(bench, monkeypatch, tmp_path):
    monkeypatch.setattr("lcrbox.pi.devices.panel.time", clock := Clock())
    hold(monkeypatch.setattr, tmp_path, bench.factory, dict.fromkeys((18, 19, 20), ""))
    bench.screen.unplug()
    table = Players(players=3)
    with wired(table):
        clock.sleep(60)
        bench.screen.plugged_in = True
        table.skip(0)
        for line in ("buzzer: GPIO 18", "light 9: GPIO 19", "light 12: GPIO 20"):
            assert eyes.shows(bench.screen.picture(), line)
        clock.sleep(11)
        table.skip(0)
        assert bench.screen.picture() == table.frame.image
