"""A mistake in the settings file is shown, and a press plays on with the good lines."""

import json
import socket
from pathlib import Path

import pytest

from lcrbox.pi.system import after_crash, shutdown_page
from tests import eyes
from tests.oled import Screen
from tests.pins import BUZZER, LAMP, LIGHTS, Bench

DATA = Path(__file__).parents[1] / "data/settings"
EVERY_OUTPUT = {*LIGHTS, LAMP, BUZZER}
THREE = 'players = 3\npace = "fast"\n'
HIDES_THE_WIRING = {
    "a pin out of range": "[pins]\nlamp = 99",
    "a pin used twice": "[pins]\nlamp = 18",
    "a missing bracket": "[pins]\nlights = [22, 23",
    "a misspelt part": "[pins]\nlmap = 27",
    "a misspelt heading": "[pnis]\nlamp = 27",
    "a broken heading": "[pins\nlamp = 27",
    "no heading": "lamp = 27",
    "a wrong board": 'board = "hat"',
    "a misspelt board": 'bord = "bonnet"',
    "a board with no equals sign": 'board "bonnet"',
    "a board on the line before": 'tokens = 2 board = "bonnet"',
    "an output on the bonnet's switch": 'board = "bonnet"\n[pins]\nlamp = 27\nbuzzer = 18',
    "a wrong speaker": 'speaker = "amp"',
    "a wrong ring": "[ring]\npixels = 6000",
    "a ring and a wrong pin": "[ring]\npixels = 60\n[pins]\nlamp = 9",
    "too many mistakes": "?\n" * 100,
    "not text": "\0",
}


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config").mkdir()
    return tmp_path / "config/lcrbox.toml"


@pytest.fixture
def games(lcrbox):
    return lambda: json.loads(lcrbox("history", "--json").out)


def shows(bench, text):
    return bench.screen.on and eyes.shows(bench.screen.picture(), text)


def press_on(bench):
    bench.until(lambda: shows(bench, "Press to play on"))
    bench.press()
    bench.until(lambda: not shows(bench, "SETTINGS"))


def test_a_missing_quote_is_shown_and_a_press_plays_on_in_spanish(bench, config, games, caplog):
    def person():
        bench.until(lambda: shows(bench, "lcrbox.toml, line 2"))
        assert bench.lamp
        press_on(bench)
        bench.until(lambda: shows(bench, "PULSA"))

    config.write_bytes((DATA / "missing-quote.toml").read_bytes())
    bench.run(["--players=3"], person)
    assert "line 2: names lacks a quote" in caplog.text
    assert games() == []  # That press did not also start a game.


@pytest.mark.parametrize("command", ["settings", "play"])
def test_other_commands_still_refuse_the_file(lcrbox, command):
    assert lcrbox(command, "--config", DATA / "missing-quote.toml").status == 2


def test_a_slip_in_the_names_in_the_middle_of_a_party_unseats_nobody(bench, config, games):
    def play_on():
        press_on(bench)
        bench.tap()

    config.write_text('names = ["Ada", "Bo", "Cy"]\npace = "fast"')
    bench.run([], lambda: bench.until(lambda: bench.lamp))
    config.write_text('names = ["Ada", "Bo, "Cy", "Di"]\npace = "fast"')
    bench.run(["--first=1"], play_on)
    assert [game["names"] for game in games()] == [["Ada", "Bo", "Cy"]]


@pytest.mark.parametrize("mistake", HIDES_THE_WIRING.values(), ids=HIDES_THE_WIRING)
def test_a_mistake_that_may_hide_the_wiring_drives_no_output(bench, config, outputs, mistake):
    config.write_text(THREE + mistake)
    bench.run([], lambda: press_on(bench))
    assert after_crash.main() == 0
    assert (outputs, bench.ring.transfers) == (set(), 0)


@pytest.mark.parametrize(
    "mistake",
    [
        b"plyers = 4",
        b'names = ["Ann",\n"Boris,\n"Cy"]',
        b'names = ["A", "B", "C", "D"]',
        b'stake = "1 EUR"\ncurrency = "$"',
        b'country = "EN"',
        b"[display]\nrotate = 90",
        (DATA / "other-code-page.toml").read_bytes(),
    ],
)
def test_any_other_mistake_leaves_the_owners_wiring_working(bench, config, outputs, mistake):
    config.write_bytes(THREE.encode() + mistake + b"\n[pins]\nlamp = 27\n")
    bench.run([], lambda: press_on(bench))
    assert outputs == {*LIGHTS, 27, BUZZER}


@pytest.mark.parametrize(("line", "driven"), [("tokens = 2", EVERY_OUTPUT), ("pins.lamp=4", set())])
def test_two_copies_that_differ_are_named_and_what_they_agree_on_is_used(
    bench, config, outputs, line, driven
):
    def person():
        bench.until(lambda: shows(bench, "lcrbox.toml.toml"))
        press_on(bench)

    config.write_text(THREE)
    config.with_name("lcrbox.toml.toml").write_text(THREE + line)
    bench.run([], person)
    assert outputs == driven


def test_while_it_waits_systemd_is_kept_content_and_can_stop_it(monkeypatch, config, tmp_path):
    bench = Bench(monkeypatch.setattr, Screen("sh1106"))
    config.write_text('\nplyers = 4\n[display]\ndriver = "sh1106"\n')
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        monkeypatch.chdir(tmp_path)
        manager.bind("notify")
        manager.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        heard = bench.run([], lambda: [manager.recv(99) for _ in range(3)])
    assert heard == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
    assert shows(bench, "lcrbox.toml, line 2")
    assert shows(bench, "players?")
    assert not bench.lamp
    assert not (tmp_path / "state").exists()


def test_the_last_page_still_gets_the_displays_settings(config, monkeypatch, tmp_path):
    monkeypatch.setattr(shutdown_page, "SAVED_SETTINGS", tmp_path / "saved")
    config.write_text("plyers = 4\n[display]\nrotate = 180")
    shutdown_page.prepare()
    assert '"rotate": 180' in shutdown_page.SAVED_SETTINGS.read_text()
