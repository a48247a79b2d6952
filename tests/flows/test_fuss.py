"""The box saves its pauses and drum rolls for what is rare, and still reports every beat."""

import pytest

from lcrbox.game import Beat
from lcrbox.scenes import table as scenes
from lcrbox.show import sounds, speech
from tests import eyes
from tests.table import Players

NAMES = ["Ann", "Ben", "Cy", "Di", "Eve", "Flo"]


def watched_turn(tokens, dice, center, **settings):
    """Return the table after seat 1's roll, the seconds that took, and all that it showed."""
    table = Players.later_on(tokens, dice, center=center, names=NAMES, **settings)
    seen = []
    table.watchers.append(lambda frame: seen.append((table.showing, frame)))
    began = table.now
    table.tap()
    return table, table.now - began, seen


def beats(seen):
    return list(dict.fromkeys(showing.beat for showing, _ in seen if showing.beat))


def test_an_early_out_takes_no_longer_than_any_roll():
    _, plain, seen = watched_turn([4, 3, 3, 3, 3, 2], "CCC", 0)
    assert beats(seen) == []
    _, out, seen = watched_turn([3, 3, 3, 3, 3, 3], "CCC", 0)
    assert out == pytest.approx(plain)
    assert beats(seen) == [Beat.OUT]


def test_an_early_comeback_takes_no_longer_than_any_roll():
    _, plain, seen = watched_turn([4, 1, 3, 3, 3, 4], "L..", 0)
    assert beats(seen) == []
    table, back, seen = watched_turn([4, 0, 3, 3, 4, 4], "L..", 0)
    assert back == pytest.approx(plain)
    assert beats(seen) == [Beat.COMEBACK]
    assert eyes.shows(table.frame.image, "BEN")
    assert "Back in the game: Ben!" in table.said[-2]


@pytest.mark.parametrize("view", ["far", "map", "hand"])
@pytest.mark.parametrize("pace", ["relaxed", "normal", "fast"])
def test_an_early_roll_that_is_both_reports_both_and_is_seen_and_heard(view, pace):
    _, _, seen = watched_turn([1, 0, 4, 4, 4, 5], "L", 0, view=view, pace=pace)
    assert beats(seen) == [Beat.OUT, Beat.COMEBACK]
    for beat, seats in {Beat.OUT: (1,), Beat.COMEBACK: (2,)}.items():
        marks = [(showing, frame) for showing, frame in seen if showing.beat is beat]
        assert {showing.scene for showing, _ in marks} == {scenes.Settled(beat, seats)}
        assert any(frame.tone for _, frame in marks)
        assert sounds.cue(marks[0][0]).name
    out = next(frame.image for showing, frame in seen if showing.beat is Beat.OUT)
    assert any(eyes.shows(out, words) for words in ("OUT", "ALL GONE", "NONE LEFT"))


def test_at_relaxed_pace_the_voice_still_says_an_early_out():
    _, _, seen = watched_turn([1, 3, 3, 3, 4, 4], "C", 0, pace="relaxed")
    assert "Ann is out, for now." in [speech.call(showing).text for showing, _ in seen]


@pytest.mark.parametrize(
    ("tokens", "dice", "pauses"),
    [
        ([1, 1, 0, 2, 0, 2], "C", [scenes.Out]),
        ([1, 1, 0, 2, 0, 0], "C", [scenes.TwoLeft]),
        ([2, 0, 0, 2, 0, 0], "L.", [scenes.Comeback]),
        ([1, 1, 1, 2, 0, 2], "C", []),
    ],
)
def test_a_late_beat_gets_one_pause(tokens, dice, pauses):
    _, _, seen = watched_turn(tokens, dice, 18 - sum(tokens))
    shown = (type(each.scene) for each, _ in seen if isinstance(each.scene, scenes.BeatScene))
    assert list(dict.fromkeys(shown)) == pauses


def test_the_dice_tumble_longer_as_the_table_thins_and_the_pot_rises():
    def tumble(tokens):
        _, _, seen = watched_turn(tokens, "...", 18 - sum(tokens))
        return sum(showing.scene == scenes.Tumbling() for showing, _ in seen)

    early = tumble([3, 3, 3, 3, 3, 3])
    assert tumble([3, 6, 0, 6, 0, 0]) == early  # The pot is still small.
    assert early < tumble([3, 1, 0, 1, 0, 0]) < tumble([3, 0, 0, 1, 0, 0])


def test_only_three_of_many_deciding_rolls_get_the_drum():
    table = Players.mid_game([1, 0, 1, 0], "." * 8, center=10)
    drums = set()

    def listen(_frame):
        if sounds.cue(table.showing).name == "drumroll":
            drums.add(table.view.game.turn)

    table.watchers.append(listen)
    for _ in range(8):
        assert table.showing.beat is Beat.DECIDING
        table.tap()
    assert 3 <= len(drums) <= 4
    assert max(drums) < 4


def test_a_line_that_comes_in_every_game_changes_from_one_to_the_next():
    table = Players(names=NAMES[:3], tokens=1)
    starts = []
    for _ in range(3):
        table.press()
        table.until_at(scenes.Starts)
        starts.append(speech.call(table.showing).text.replace(table.view.game.roller.name, ""))
        table.rush_to_the_end()
        table.until(lambda: table.frame.lamp)
    assert len(set(starts)) == 3
