"""Whole games through gpiozero's mock pins and the real luma drivers."""

import json
import os
import socket
import subprocess
import sys
import threading

import pytest
from gpiozero.pins.mock import MockPin

from tests import eyes
from tests.oled import Screen
from tests.pins import BUZZER, LAMP, LIGHTS, SWITCHES, Bench, wired
from tests.table import Players
from tests.vectors import VECTORS


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106", "ssd1309"])
def test_every_frame_of_a_game_reaches_the_pins_and_the_glass(monkeypatch, driver):
    def check(frame):
        assert bench.screen.picture() == frame.image
        assert (bench.lights, bench.lamp) == (frame.lights, frame.lamp)
        buzzer = bench.pin(BUZZER)
        assert (buzzer.frequency, buzzer.state) == ((frame.tone, 0.5) if frame.tone else (None, 0))

    bench = Bench(monkeypatch.setattr, Screen(driver))
    table = Players(players=4, seed=bytes.fromhex(VECTORS[1]["seed"]), display_driver=driver)
    table.edge = bench.edge
    with wired(table):
        table.watchers.append(check)
        table.play_to_the_end()
    assert table.game.report() == VECTORS[1]


def test_a_breadboard_with_three_lights_and_a_pin_without_pwm_still_plays(bench):
    bench.factory.pin_class = MockPin
    table = Players(players=3, pace="fast", pins_lamp="none", pins_lights=[7, 8, 24])
    table.edge = bench.edge
    with wired(table):
        table.play_to_the_end()
        assert {pin.info.name for pin in bench.factory.pins.values()} == {
            f"GPIO{pin}" for pin in (*SWITCHES, 18, 7, 8, 24)
        }
        assert bench.lights == {table.game.winner}


@pytest.mark.slow
def test_lcrbox_run_plays_to_the_winner_talks_to_systemd_and_stops_dark(
    bench, lcrbox, monkeypatch, tmp_path
):
    def person():
        for _ in range(1 + len(vector["rolls"])):
            bench.tap()
        bench.until(lambda: eyes.shows(bench.screen.picture(), "WINNER"))
        assert bench.lights == {1}

    vector = VECTORS[0]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        monkeypatch.chdir(tmp_path)
        manager.bind("notify")
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        monkeypatch.setenv("WATCHDOG_USEC", "6000000")
        bench.run(["--players=3", "--first=1", "--pace=fast", "--seed", vector["seed"]], person)
        heard = list(iter(lambda: manager.recv(99), b"STOPPING=1"))
    assert heard[0] == b"READY=1"
    assert set(heard[1:]) == {b"WATCHDOG=1"}
    assert not any(bench.pin(pin).state for pin in (*LIGHTS, LAMP, BUZZER))
    assert not bench.screen.on
    (stored,) = json.loads(lcrbox("history", "--json").out)
    assert stored.items() >= vector.items()


@pytest.mark.skipif(os.path.exists("/dev/gpiochip0"), reason="this machine has GPIO")
def test_with_no_pi_it_says_so_and_points_to_the_twin():
    result = subprocess.run([sys.executable, "-m", "lcrbox", "run"], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "lcrbox play" in result.stderr


@pytest.mark.slow
def test_a_game_loads_no_heavy_library_and_the_odds_page_shows_the_true_odds():
    script = """
import sys, time
import lcrbox.cli.run, lcrbox.pi.devices.panel
from lcrbox.cli.box import start_odds
from lcrbox.flows.menu import Item
from lcrbox.scenes.menu import Notice
from tests.table import Players
table = Players(players=3, first=1, pace="fast", odds=start_odds)
table.tap()
table.menu(Item.ODDS)
while isinstance(table.scene.content, Notice):
    time.sleep(0.2)
    table.wait(0.5)
print(table.text)
table.skip(100)
table.play_to_the_end()
print(sorted({"numpy", "segno", "anyascii", "websockets", "babel"} & set(sys.modules)))
"""
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert out.splitlines() == ["Odds: Player 1 (31%), Player 2 (33%), Player 3 (37%).", "[]"]


def test_the_box_never_asks_for_the_time_of_day(bench):
    """A Pi has no clock of its own, and its date jumps when a network appears."""

    def note_call(frame, event, called):
        if event == "c_call" and frame.f_globals["__name__"].startswith("lcrbox"):
            asked.add(called.__name__)

    asked = set()
    threading.setprofile(note_call)
    sys.setprofile(note_call)
    try:
        bench.run(["--players=3", "--first=1", "--pace=fast"], lambda: (bench.tap(), bench.tap()))
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
    assert "monotonic" in asked
    assert not asked & {"time", "time_ns", "localtime", "gmtime", "now", "today", "utcnow"}
