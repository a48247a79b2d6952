"""The ring's settings."""

import json

import pytest


@pytest.fixture
def settings(lcrbox, tmp_path):
    def read(text):
        (config := tmp_path / "lcrbox.toml").write_text(text)
        return lcrbox("settings", "--json", "--config", config)

    return read


@pytest.mark.parametrize(
    ("text", "lights"),
    [("", 12), ("[ring]\npixels = 60", 0), ("[ring]\npixels = 60\n[pins]\nlights = [24, 25]", 2)],
)
def test_with_a_ring_there_are_no_plain_lights_unless_they_are_listed(settings, text, lights):
    assert len(json.loads(settings(text).out)["pins.lights"]["value"]) == lights


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[ring]\npixels = 145", 2, "from 12 to 144"),
        ("[ring]\npixels = 24\nfirst = 24", 3, "the last pixel is 23"),
        ("[ring]\npixels = 120\norder = 'grbw'", 3, "113 pixels at most"),
        ("[ring]\npixels = 60\n[pins]\nlamp = 9", 4, "SPI takes GPIO 7 to 11"),
    ],
)
def test_a_ring_that_cannot_work_is_refused_by_its_line(settings, text, line, cause):
    result = settings(text)
    assert (result.status, f"line {line}: " in result.err, cause in result.err) == (2, True, True)


def test_without_a_ring_the_spi_pins_are_free(settings):
    assert settings("[pins]\nlamp = 10").status == 0
