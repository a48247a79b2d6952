"""One pin map for every build: what is a switch, what is driven, and what is left to a bus."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest

from lcrbox.pi.devices import buses
from lcrbox.pi.devices.panel import PiPanel
from lcrbox.pi.system import after_crash
from lcrbox.settings import SETTINGS, SettingsError, load
from lcrbox.settings.model import example_file
from tests.changelog import block_for
from tests.pins import BUZZER, LAMP, LIGHTS, SWITCHES, hold

PROJECT = Path(__file__).parents[2]
SPI = {7, 8, 9, 10, 11}
I2S = {18, 19, 20, 21}
EVERY_OUTPUT = {*LIGHTS, LAMP, BUZZER}
OLD_LIGHTS = (22, 23, 24, 25, 5, 6, 12, 13, 19, 16, 26, 20)
OLD_BREADBOARD = '[pins]\nlights = [22, 23, 24]\nlamp = "none"\nbuzzer = "none"\n[display]\n'


def shipped_settings():
    """Every settings file, and every block of settings in a manual."""
    example = example_file()
    found = {
        "no file": "",
        "the example": example,
        "the example's pins": re.sub(r"(?m)^# ((button|lamp|buzzer|lights) =)", r"\1", example),
        "a ring": "[ring]\npixels = 60",
        "an amplifier": 'speaker = "i2s"',
    }
    for folder in ("card", "docs", "hardware", "lcrbox", "systemd"):
        for file in (PROJECT / folder).rglob("*.toml"):
            found[file.name] = file.read_text("utf-8")
        for page in (PROJECT / folder).rglob("*.md"):
            blocks = re.findall(r"```toml\n([^`]*)```", page.read_text("utf-8"))
            blocks = [block for block in blocks if "password" not in block]  # That is for Wi-Fi.
            found |= {f"{page.name} {number}": block for number, block in enumerate(blocks)}
    return found


SHIPPED = shipped_settings()


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config").mkdir()
    return tmp_path / "config/lcrbox.toml"


@pytest.fixture
def box(bench, config):
    """Starts a panel with these settings, and gives what it hears when each pin is pressed."""

    def start(text, pins=(), **flags):
        config.write_text(text, "utf-8")
        events = []
        settings = load(config, flags).settings
        with closing(PiPanel(settings, lambda down, _: events.append(down), events.append)):
            for pin in pins:
                bench.pin(pin).drive_low()
                bench.pin(pin).drive_high()
        return events

    return start


def test_the_search_for_shipped_settings_finds_files_and_manuals():
    assert {"breadboard.toml", "settings.md 0"} <= SHIPPED.keys()


@pytest.mark.parametrize("board", SETTINGS["board"].options)
@pytest.mark.parametrize("name", SHIPPED)
def test_with_any_shipped_settings_the_seven_switches_work_and_none_is_driven(
    box, outputs, name, board
):
    heard = box(SHIPPED[name], SWITCHES, board=board)
    assert heard == [True, False, True, False, "up", "down", "left", "right", "press"]
    assert not outputs & {*SWITCHES}


def test_the_defaults_drive_the_lights_the_lamp_and_the_buzzer(box, outputs):
    box("")
    assert outputs == EVERY_OUTPUT


@pytest.mark.parametrize(
    ("line", "driven", "pressed", "heard"),
    [
        ("lamp = 27", 27, (5, 22), [True, False, "down"]),
        ("lamp = 5", 5, (6,), [True, False]),
        ("buzzer = 6", 6, (5,), [True, False]),
        ("button = 17", LAMP, (17,), [True, False]),
    ],
)
def test_an_owner_may_give_a_switchs_pin_another_job(box, outputs, line, driven, pressed, heard):
    assert box(f"[pins]\n{line}", pressed) == heard
    assert driven in outputs


def test_a_box_must_keep_one_button(box):
    with pytest.raises(SettingsError, match="line 2: GPIO 5 is used twice"):
        box("[pins]\nlights = [5, 6]")


def test_only_the_wired_button_is_inverted(box):
    assert box('[pins]\ninvert = ["button"]', (6, 17)) == [True, False, "up"]


@pytest.mark.parametrize(("board", "is_a_fault"), [("wired", False), ("bonnet", True)])
def test_a_switch_that_an_overlay_holds_does_not_stop_the_box(
    bench, box, caplog, monkeypatch, tmp_path, board, is_a_fault
):
    hold(monkeypatch.setattr, tmp_path, bench.factory, {4: "onewire"})
    assert box("", (5,), board=board) == [True, False]
    assert ("GPIO 4 is held by onewire" in caplog.text) == is_a_fault


@pytest.mark.parametrize(
    ("settings", "boot_options", "bus", "driven"),
    [
        ("[ring]\npixels = 60", "", SPI, {LAMP, BUZZER}),
        ("", "dtparam=spi=on", SPI, EVERY_OUTPUT - SPI),
        ("", "dtparam=spi=on\ndtparam=spi=off", set(), EVERY_OUTPUT),
        ('speaker = "i2s"', "", I2S, EVERY_OUTPUT - I2S),
        ("", "dtoverlay=max98357a,no-sdmode", I2S, EVERY_OUTPUT - I2S),
        ("", "dtoverlay=hifiberry-dac", I2S, EVERY_OUTPUT - I2S),
    ],
)
@pytest.mark.parametrize("crashes", [False, True], ids=["in play", "after a crash"])
def test_a_bus_keeps_its_pins_and_no_fault_is_logged(
    bench, box, config, outputs, caplog, monkeypatch, settings, boot_options, bus, driven, crashes
):
    monkeypatch.setattr(buses, "CONFIG_TXT", config.with_name("config.txt"))
    buses.CONFIG_TXT.write_text(boot_options)
    hold(monkeypatch.setattr, config.parent, bench.factory, dict.fromkeys(bus & {7, 8}, "spi0"))
    config.write_text(settings)
    if crashes:
        assert after_crash.main() == 0
    else:
        box(settings)
    assert (outputs, caplog.text) == (driven, "")


def test_spi_that_an_overlay_switched_on_keeps_its_pins(box, outputs, monkeypatch, tmp_path):
    monkeypatch.setattr(buses, "SPI_DEVICE", tmp_path / "spidev0.0")
    buses.SPI_DEVICE.touch()
    box("")
    assert outputs == EVERY_OUTPUT - SPI


@pytest.mark.parametrize(
    ("build", "file", "lamp", "buzzer", "lights"),
    [
        ("The cheaper drum", example_file(), 27, 18, OLD_LIGHTS),
        ("The drum with the ring", f"{example_file()}pixels = 60\n", 27, 18, ()),
        ("The breadboard", OLD_BREADBOARD, None, None, (22, 23, 24)),
    ],
    ids=["twelve LEDs", "ring", "breadboard"],
)
def test_the_changelogs_block_gives_an_older_box_its_pins(
    box, config, lcrbox, outputs, build, file, lamp, buzzer, lights
):
    assert box(file + block_for(build), (17,)) == [True, False]
    assert outputs == {lamp, buzzer, *lights} - {None}
    report = json.loads(lcrbox("settings", "--json", "--config", config).out)
    in_force = [report[f"pins.{part}"]["value"] for part in ("lamp", "buzzer", "lights")]
    assert in_force == [lamp, buzzer, list(lights)]
