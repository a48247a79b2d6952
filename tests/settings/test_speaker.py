"""The pins that an I2S amplifier takes."""

import pytest

from lcrbox.settings import SettingsError, load


@pytest.fixture
def settings(tmp_path):
    def read(text, **flags):
        (config := tmp_path / "lcrbox.toml").write_text(text)
        return load(config, flags).settings

    return read


def test_an_amplifier_drops_the_default_buzzer_and_three_lights(settings):
    pins = settings("speaker = 'i2s'").pins
    assert (pins.buzzer, pins.lights) == (None, (7, 8, 24, 25, 9, 11, 12, 13, 16))
    assert settings("speaker = 'usb'").pins.buzzer == 18
    assert settings("speaker = 'i2s'\n[ring]\npixels = 60").pins.lights == ()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("buzzer = 18", "GPIO 18 is used for buzzer"),
        ("lights = [5, 19]", "GPIO 19 is used for lights"),
        ("lamp = 20", "GPIO 20 is used for lamp"),
        ("button = 21", "GPIO 21 is used for button"),
    ],
)
def test_a_pin_that_it_needs_is_refused_by_name(settings, line, cause):
    with pytest.raises(SettingsError, match=f"line 2: {cause}, but the i2s speaker"):
        settings(f"[pins]\n{line}", speaker="i2s")


@pytest.mark.parametrize(
    ("more", "is_used"), [("", True), ("sound = false", False), ("[pins]\nbuzzer = 14", False)]
)
def test_with_the_voice_off_it_only_stands_in_for_the_buzzer(settings, more, is_used):
    assert settings(f"speaker = 'i2s'\n{more}").uses_speaker is is_used
