"""The real espeak-ng and the real aplay, on real time."""

import os
import signal
import subprocess
import sys
from array import array
from contextlib import closing

import pytest

from lcrbox.cli.box import Sound
from lcrbox.scenes.table import Cheering, Tumbling
from lcrbox.show.speech import call
from tests.table import Players
from tests.voice.cards import I2S, USB, eventually
from tests.voice.ears import sound_of
from tests.voice.test_sounds import samples


@pytest.fixture
def sound(cards):
    with closing(Sound()) as sound:
        yield sound


def mayas_turn(**settings):
    return Players.later_on((3, 3, 3), names=["Maya"], **{"voice": True, **settings})


def show(sound, **settings):
    """Gives the start of what should be heard."""
    table = mayas_turn(**settings)
    sound.play(table.showing)
    return sound_of(call(table.showing).text).strip(b"\0")[:200]


def is_running(pid):
    return os.path.exists(f"/proc/{pid}")


def loudest(sound):
    return max(array("h", sound))


@pytest.mark.parametrize(("speaker", "card"), [("usb", 2), ("i2s", 3)])
def test_the_words_reach_the_right_card_whole(cards, sound, speaker, card):
    cards.plug_in(USB, I2S)
    show(sound, speaker=speaker)
    assert sound.is_speaking()
    whole = sound_of(call(mayas_turn().showing).text).replace(b"\0", b"")
    eventually(lambda: cards.played(card).replace(b"\0", b"") == whole)
    eventually(lambda: not sound.is_speaking())
    show(sound, speaker=speaker, pace="relaxed")
    eventually(lambda: len(cards.played(card).replace(b"\0", b"")) > len(whole))
    assert len(cards.streams) == 1


@pytest.mark.parametrize("speaker", ["usb", "i2s"])
def test_hdmi_and_the_jack_are_never_taken_for_the_speaker(cards, sound, caplog, speaker):
    cards.plug_in()
    show(sound, speaker=speaker)
    eventually(lambda: f"there is no {speaker} speaker" in caplog.text)
    assert (cards.streams, sound.is_speaking()) == ([], False)


@pytest.mark.slow
def test_a_speaker_may_be_plugged_in_late_pulled_out_and_put_back(cards, sound, caplog):
    cards.plug_in()
    words = show(sound)
    eventually(lambda: "no usb speaker" in caplog.text)
    cards.plug_in(USB)
    eventually(lambda: words in cards.played())
    os.kill(cards.streams[0], signal.SIGKILL)
    eventually(lambda: len(cards.streams) == 2)
    assert "aplay has stopped" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "script", "cause"),
    [
        ("espeak-ng", "exec sleep 60", "the synthesizer hangs"),
        ("espeak-ng", "exit 1", "espeak-ng made no sound"),
        ("aplay", "exec sleep 60", "aplay hangs"),
    ],
)
def test_a_broken_program_holds_nothing_up(cards, sound, caplog, program, script, cause):
    cards.install(program, f"echo $$ > {cards.folder}/pid\n{script}")
    show(sound)
    eventually(lambda: cause in caplog.text and not sound.is_speaking())
    pid = int((cards.folder / "pid").read_text())
    eventually(lambda: not is_running(pid))


@pytest.mark.slow
def test_a_card_that_stops_taking_sound_is_given_up(cards, sound, caplog):
    cards.play_with("exec sleep 60")
    show(sound)
    eventually(lambda: "aplay hangs" in caplog.text)
    assert (sound.is_speaking(), is_running(cards.streams[0])) == (False, False)


def test_a_slow_card_builds_no_backlog_and_loses_no_words(cards, sound):
    cards.play_with(f"cd {cards.folder}; sleep 1; dd bs=64k count=1 of=backlog; exec cat > card2")
    show(sound)
    eventually(cards.played)
    backlog = (cards.folder / "backlog").read_bytes()
    assert len(backlog) <= os.sysconf("SC_PAGESIZE")
    whole = sound_of(call(mayas_turn().showing).text).replace(b"\0", b"")
    eventually(lambda: (backlog + cards.played()).replace(b"\0", b"") == whole)


def test_with_neither_program_the_game_goes_on(sound, caplog, monkeypatch):
    table = Players(players=3, voice=True)
    monkeypatch.setenv("PATH", "")
    table.watchers.append(lambda _: sound.play(table.showing))
    table.play_to_the_end()
    eventually(lambda: "'aplay'" in caplog.text)
    assert (table.game.winner is not None, sound.is_speaking()) == (True, False)


def test_the_voice_is_switched_off_and_on_in_mid_sentence(cards, sound):
    words = show(sound)
    eventually(lambda: words in cards.played())
    show(sound, voice=False)
    assert not sound.is_speaking()
    eventually(lambda: not is_running(cards.streams[0]))
    show(sound)
    eventually(lambda: len(cards.streams) == 2 and words in cards.played())


def test_an_amplifier_plays_the_sounds_with_the_voice_off(cards, sound):
    cards.plug_in(I2S)
    table = Players.later_on((3, 3, 3), voice=False, speaker="i2s", volume=100)
    sound.play(table.showing._replace(scene=Tumbling()))
    assert not sound.is_speaking()
    eventually(lambda: 2 * samples("rattle").tobytes() in cards.played(3))
    assert not (cards.folder / "mixer").exists()


@pytest.mark.slow
def test_a_speaker_that_comes_late_plays_nothing_stale(cards, sound, caplog):
    cards.plug_in()
    table = Players.later_on((3, 3, 3), voice=True)
    sound.play(table.showing._replace(scene=Cheering()))
    words = show(sound)
    eventually(lambda: "no usb speaker" in caplog.text)
    cards.plug_in(USB)
    eventually(lambda: words in cards.played())


def test_a_usb_speaker_is_turned_up_before_it_plays(cards, sound):
    show(sound)
    eventually(lambda: cards.streams)
    assert "-c 2 sset PCM playback 100% unmute" in (cards.folder / "mixer").read_text()


def test_a_level_with_an_unusual_name_is_turned_up_too_but_no_microphone_is(cards, sound):
    listing = "Simple mixer control 'Audio Output',0\nSimple mixer control 'Mic',0"
    cards.install("amixer", f'echo "$@" >> {cards.folder}/mixer; echo "{listing}"')
    show(sound)
    eventually(lambda: cards.streams)
    calls = (cards.folder / "mixer").read_text()
    assert ("sset Audio Output playback 100%" in calls, "Mic" in calls) == (True, False)


@pytest.mark.parametrize("script", ["exit 1", "exec sleep 60"])
def test_a_mixer_that_fails_does_not_silence_the_voice(cards, sound, script):
    cards.install("amixer", script)
    words = show(sound)
    eventually(lambda: words in cards.played())


def test_with_the_voice_off_nothing_of_it_is_loaded():
    script = """
import sys
from lcrbox.cli.box import Sound
from lcrbox.scenes.table import Cheering, Tumbling
from tests.table import Players
table, sound = Players(players=3), Sound()
sound.play(table.showing)
print([name for name in sys.modules if "voice" in name or "speech" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_volume_turns_down_the_words():
    low, middle, full = (loudest(sound_of("Maya", volume=volume)) for volume in (10, 40, 100))
    assert 0 < 2 * low < middle < full / 2


def test_the_accent_follows_the_language():
    assert len({sound_of("21", language=language) for language in ("en", "de", "es", "fr")}) == 4


@pytest.mark.parametrize(
    ("name", "as_text"),
    [
        ("[[h@loU]]", "h@loU"),
        ("\x01400S Ben", "400S Ben"),
        ("<break/>", "break/"),
        ("Иван", "Ivan"),
        ("李明", "LiMing"),
    ],
)
def test_a_name_is_only_text(name, as_text):
    assert sound_of(name) == sound_of(as_text)


def test_a_name_is_never_an_option():
    assert len(sound_of("--version")) == pytest.approx(len(sound_of("version")), rel=0.5)


def test_the_hold_that_opens_the_menu_looks_for_a_speaker(sound, cards):
    table = Players(players=3)
    table.watchers.append(lambda frame: sound.play(table.showing))
    assert not sound.has_speaker()
    table.open_menu()
    eventually(sound.has_speaker)
    table.skip(20)
    cards.plug_in()
    table.open_menu()
    eventually(lambda: not sound.has_speaker())
    assert cards.streams == []
