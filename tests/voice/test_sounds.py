"""The sound files, when each is cued, and how they are mixed with the words."""

import itertools
import json
import wave

import numpy as np
import pytest

from lcrbox.scenes.table import AwaitingRoll, Tumbling
from lcrbox.show import sounds
from lcrbox.show.sounds import FOLDER, Cue, cue
from lcrbox.voice import CHUNK_BYTES, SILENCE
from lcrbox.voice.mixer import Mixer
from lcrbox.web.views import twin
from lcrbox.web.views.changes import Changes
from sounds.score import render
from tests.table import Players
from tests.voice.ears import sound_of

RATE = 22_050
CLINKS = [f"clink-{step}" for step in range(1, 9)]
LOOPS = ("rattle", "drumroll")
MOST_SECONDS = {
    **{"rattle": 0.7, "land": 0.2, "left": 0.3, "right": 0.3, "keep": 0.1, "wild": 0.4},
    **{"drumroll": 2, "out": 0.7, "comeback": 1, "two-left": 1.2, "start": 0.5, "skip": 0.2},
    **{"call": 0.15, "reminder": 0.4, "click": 0.05, "join": 0.5, "fanfare": 3},
    **dict.fromkeys(CLINKS, 0.4),
}
each_sound = pytest.mark.parametrize("name", MOST_SECONDS)


def samples(name):
    with wave.open(str(FOLDER / f"{name}.wav")) as file:
        assert file.getparams()[:3] == (1, 2, RATE)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2")


def decibels(sound):
    return 10 * np.log10(np.mean((sound / 32768) ** 2))


def spectrum(sound):
    return np.fft.rfftfreq(len(sound), 1 / RATE), abs(np.fft.rfft(sound)) ** 2


def pitch(sound):
    hertz, power = spectrum(sound)
    return hertz[power.argmax()]


def mixed(mixer, chunks, words=b"", volume=100):
    words = words.ljust(chunks * CHUNK_BYTES, b"\0")
    starts = range(0, chunks * CHUNK_BYTES, CHUNK_BYTES)
    sound = b"".join(mixer.mix(words[at : at + CHUNK_BYTES], volume) for at in starts)
    return np.frombuffer(sound, "<i2").astype(int)


def playing(*cues):
    mixer = Mixer()
    for each in cues:
        mixer.offer(each)
    return mixer


def listen(table):
    """Gives a function that lists the sounds that have started since."""
    cues = []
    table.watchers.append(lambda _: cues.append(cue(table.showing)))
    return lambda: [each.name for each, _ in itertools.groupby(cues) if each.name]


def test_the_files_are_these_and_are_small():
    assert {path.stem for path in FOLDER.iterdir()} == set(MOST_SECONDS)
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 550_000


@each_sound
def test_a_file_is_what_the_script_makes(name):
    # Another processor may round a sample the other way.
    assert abs(samples(name).astype(int) - render(name)).max() <= 1


@each_sound
def test_a_sound_is_short_clean_even_and_fit_for_a_small_speaker(name):
    sound = samples(name) / 32768
    assert len(sound) <= MOST_SECONDS[name] * RATE
    assert abs(sound).max() < 0.6
    assert abs(sound.mean()) < 0.0005
    assert max(abs(sound[[0, -1]])) <= (0.005 if name in LOOPS else 0)
    loudest_tenth = np.convolve(sound**2, np.ones(RATE // 10)).max() / min(len(sound), RATE // 10)
    assert -24 < 10 * np.log10(loudest_tenth) < -17
    hertz, power = spectrum(sound)
    assert power[hertz > 300].sum() > 0.75 * power.sum()


def test_pitches_tell_the_way_of_a_pass_and_the_size_of_the_pot():
    left, right = (
        [pitch(part) for part in np.array_split(samples(n), 4)] for n in ("left", "right")
    )
    assert left[-1] > 1.5 * left[0]
    assert right[0] > 1.5 * right[-1]
    clinks = [pitch(samples(name)) for name in CLINKS]
    assert all(higher > 1.04 * lower for lower, higher in itertools.pairwise(clinks))


def test_the_drum_roll_swells_and_meets_its_own_start():
    levels = [decibels(part) for part in np.array_split(samples("drumroll"), 20)]
    assert levels[16] > levels[1] + 5
    assert abs(levels[-1] - levels[0]) < 4


@pytest.mark.parametrize(
    ("dice", "moves"),
    [
        ("LLR", ["left", "left", "right", "skip", "two-left"]),
        ("C.C", ["clink-1", "keep", "clink-2"]),
    ],
)
def test_a_throw_is_one_rattle_a_landing_and_a_sound_for_each_die(dice, moves):
    table = Players.later_on((3, 3, 3), dice)
    heard = listen(table)
    table.press(0.3)
    table.until_at(AwaitingRoll)
    assert heard() == ["rattle", "land", *moves]


@pytest.mark.parametrize("players", [3, 8])
def test_over_a_game_the_clink_climbs_to_the_fanfare(players):
    table = Players(players=players)
    heard = listen(table)
    table.play_to_the_end()
    clinks = [name for name in heard() if name in CLINKS]
    assert clinks == sorted(clinks)
    assert len(set(clinks)) >= 6
    assert heard().count("fanfare") == 1
    assert set(heard()) <= set(MOST_SECONDS)


def test_nothing_is_cued_with_sound_off_or_asleep():
    on, off = (Players.mid_game([3, 3, 3], "", sound=sound).showing for sound in (True, False))
    assert cue(on._replace(scene=Tumbling())) == Cue("rattle", loops=True)
    assert cue(on._replace(scene=Tumbling(), is_asleep=True)) == Cue()
    assert cue(off._replace(scene=Tumbling())) == Cue()


def test_a_sound_plays_once_to_its_end_under_the_next():
    mixer = playing(Cue("out"), Cue("out"), Cue(), Cue("keep"), Cue("keep", key="2"))
    expected = np.zeros(40 * 512, int)
    for name in ("out", "keep", "keep"):
        expected[: len(samples(name))] += samples(name)
    assert np.array_equal(mixed(mixer, 40), expected)


def test_a_loop_repeats_and_fades_as_soon_as_the_cue_changes():
    mixer, roll = playing(Cue("drumroll", loops=True)), np.tile(samples("drumroll"), 2)
    assert np.array_equal(mixed(mixer, 125), roll[: 125 * 512])
    mixer.offer(Cue())
    tail = mixed(mixer, 5)
    assert tail[0] == roll[125 * 512]
    assert abs(tail[250:]).max() < 200
    assert not tail[512:].any()


@pytest.mark.parametrize("name", ["fanfare", *LOOPS])
def test_the_voice_stands_well_above_the_sounds(name):
    words = sound_of("Maya wins the pot of twelve tokens", volume=100)
    voice = mixed(Mixer(), 60, words)
    both = mixed(playing(Cue(name, loops=name in LOOPS)), 60, words)
    assert 7 < decibels(voice) - decibels(both - voice) < 15


@pytest.mark.parametrize("height", [-32768, -32000, -9, 9, 32000, 32767])
def test_loud_words_never_wrap_round(height):
    both = mixed(playing(Cue("land")), 1, np.full(512, height, "<i2").tobytes())
    assert abs(both - height).max() <= abs(samples("land")).max()


def test_volume_turns_down_the_sounds():
    low, middle, full = (mixed(playing(Cue("land")), 8, volume=at).max() for at in (10, 40, 100))
    assert 0 < 2 * low < middle < full / 2


@pytest.mark.parametrize("content", [b"", b"not a sound file at all"])
def test_a_damaged_file_is_left_out(tmp_path, monkeypatch, caplog, content):
    monkeypatch.setattr(sounds, "FOLDER", tmp_path)
    (tmp_path / f"{tmp_path.name}.wav").write_bytes(content)
    assert playing(Cue(tmp_path.name, loops=True)).mix(SILENCE, 100) == SILENCE
    assert "playing on without the sound" in caplog.text


def test_the_pages_hear_the_rattle_while_the_button_is_still_down():
    table = Players.later_on((3, 3, 3))
    changes = Changes(lambda: table.state.now.layers, lambda: table.state.now.guests)
    changes.since_last(table.showing)
    table.down()
    table.wait(0.2)
    told = json.loads(changes.since_last(table.showing)["now"])["sound"]
    assert told == {"name": "rattle", "loops": True, "key": ""}
    assert twin.frame(table.frame, table.showing)["sound"] == told
