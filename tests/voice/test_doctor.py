"""The doctor's checks of the voice."""

import json
from contextlib import closing

import pytest

from lcrbox.settings import Settings
from lcrbox.store import Store
from lcrbox.voice import doctor
from tests.table import Flushed, Players
from tests.voice.cards import I2S


def examined(**settings):
    return dict(doctor.examine(Settings(**{"voice": True, **settings})))


def test_a_box_with_no_voice_is_not_asked_about_it():
    assert examined(voice=False) == {}


def test_all_is_well(cards):
    assert examined(language="fr") == {
        "voice": ("ok", "espeak-ng speaks fr", ""),
        "speaker": ("ok", "plughw:2,0 takes sound", ""),
    }


def test_missing_programs_lead_to_the_installer(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert list(examined().values()) == [
        ("fail", f"{program} is not installed", doctor.INSTALL)
        for program in ("espeak-ng", "aplay")
    ]


@pytest.mark.parametrize(
    ("script", "found"), [("exec sleep 60", "hangs"), ("exit 1", "cannot speak en")]
)
def test_a_broken_synthesizer_is_to_be_reinstalled(cards, monkeypatch, script, found):
    monkeypatch.setattr(doctor, "TIMEOUT_SECONDS", 1 if found == "hangs" else 30)
    cards.install("espeak-ng", script)
    status, said, fix = examined()["voice"]
    assert (status, said, "--reinstall" in fix) == ("fail", f"espeak-ng {found}", True)


@pytest.mark.parametrize(
    ("cause", "status"), [("Device or resource busy", "ok"), ("Input/output error", "fail")]
)
def test_a_card_that_the_box_holds_is_sound_and_one_that_errs_is_not(cards, cause, status):
    cards.play_with(f"echo 'aplay: main:831: audio open error: {cause}' >&2; exit 1")
    assert examined()["speaker"][0] == status


def test_the_wrong_kind_of_speaker_points_to_the_setting(cards):
    cards.plug_in(I2S)
    assert 'speaker = "i2s"' in examined()["speaker"][2]


@pytest.mark.parametrize(("options", "fix"), [("", "installer"), ("dtoverlay=max98357a", "Reboot")])
def test_an_amplifier_needs_its_overlay_and_a_reboot(cards, tmp_path, monkeypatch, options, fix):
    (config := tmp_path / "config.txt").write_text(options)
    monkeypatch.setattr(doctor, "CONFIG_TXT", config)
    assert fix in examined(speaker="i2s")["speaker"][2]


def test_the_command_checks_a_voice_that_was_switched_on_in_the_menu(cards, lcrbox, tmp_path):
    assert "voice" not in json.loads(lcrbox("doctor", "--json").out)
    with closing(Store(tmp_path / "state")) as store:
        Players(Flushed(store), players=3).pick_setting("voice", "on")
    assert json.loads(lcrbox("doctor", "--json").out)["voice"]["found"] == "espeak-ng speaks en"
