"""The champion is crowned on each of the box's outputs, and tonight's games can dethrone them."""

import pytest

from lcrbox.scenes.table import Ready, RollCall
from lcrbox.show import sounds, speech
from lcrbox.show.screen.canvas import sprite
from tests import eyes
from tests.table import Players


@pytest.fixture
def table():
    """Ben has won the only game, and the start screen is back."""
    table = Players(names=["Ann", "Ben", "Cy"], tokens=1, ring_pixels=24, pins_lights=[12, 13, 16])
    table.play_a_game(table.person("Ben"))
    table.set(tokens="2")
    table.until_at(Ready)
    return table


def test_a_box_with_no_games_has_no_champion():
    table = Players(names=["Ann", "Ben", "Cy"])
    assert "champion" not in table.text
    assert table.blinking_and_steady() == (set(), {1, 5, 9})


def test_the_start_screen_names_them_and_their_lights_stand_out(table):
    assert "Ben is the champion." in speech.call(table.showing).text
    assert table.blinking_and_steady() == ({2}, {1, 3})
    ring = table.frame.ring
    is_white = [len(set(ring[at : at + 3])) == 1 and ring[at] > 0 for at in range(0, 72, 3)]
    assert [pixel for pixel in range(24) if is_white[pixel]] == [5, 7, 9, 11]
    table.until(lambda: eyes.shows(table.frame.image, "THE CHAMPION"), 10)
    assert eyes.shows(table.frame.image, "BEN")


def test_only_they_have_a_crown_on_their_turn(table):
    table.tap()
    crowned = {}
    while len(crowned) < 3:
        table.wait(1.1)
        crowned[table.view.game.roller.name] = bool(eyes.find(table.frame.image, sprite("crown")))
        table.tap()
    assert crowned == {"Ann": False, "Ben": True, "Cy": False}


def test_the_roll_call_has_another_sound_for_them(table):
    cues = [sounds.cue(table.showing._replace(scene=RollCall(seat))).name for seat in (1, 2, 3)]
    assert cues[0] == cues[2] != cues[1]


def test_it_takes_more_wins_than_theirs_to_dethrone_them(table):
    table.play_a_game(table.person("Cy"))
    assert table.view.champion.name == "Ben"
    table.play_a_game(table.person("Cy"))
    assert table.view.champion.name == "Cy"
    assert "new champion" in [story.kind for story in table.view.stories]
