"""The arc of a game: when each beat plays, and what a win holds back."""

from itertools import groupby

import pytest

from lcrbox.flows.menu import Item
from lcrbox.scenes.table import AwaitingRoll, Cheering, Landed, Tumbling, WildChoice, Won
from lcrbox.show import sounds, speech
from tests import eyes
from tests.table import Players

NAMES = ["Ann", "Ben", "Cy", "Di"]
PACES = ["relaxed", "normal", "fast"]


def beats_of_a_turn(table):
    """Each beat from this lamp to the next, with whether the lamp was ever lit in it."""
    seen = [(table.showing.beat, True)]
    table.watchers.append(lambda frame: seen.append((table.showing.beat, frame.lamp)))
    table.tap()
    beats = groupby(seen, key=lambda each: each[0])
    return [(beat, any(lamp for _, lamp in frames)) for beat, frames in beats if beat]


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize(
    ("tokens", "faces", "beats"),
    [
        ([3, 3, 3, 3], "L..", []),
        ([1, 0, 3, 3], "L", [("out", False), ("comeback", False)]),
        ([1, 0, 3, 3], "C", [("out", False), ("two left", False), ("deciding", True)]),
        ([1, 0, 4, 0], ".", [("deciding", True)]),
        ([1, 0, 4, 0], "C", [("deciding", True), ("win", False)]),
    ],
)
def test_each_beat_plays_at_every_pace_and_is_over_before_the_next_lamp(pace, tokens, faces, beats):
    assert beats_of_a_turn(Players.later_on(tokens, faces, pace=pace)) == beats


def test_a_beat_follows_the_last_wild_pick():
    table = Players.later_on([1, 3, 1, 0], "W", rules="wild")
    table.tap()
    table.tap()
    assert table.scene.victim == 3
    seen = set()
    table.watchers.append(lambda _: seen.add(table.showing.beat))
    table.until_at(AwaitingRoll)
    assert {"out", "two left"} <= seen


@pytest.mark.parametrize("view", ["far", "map"])
def test_nothing_before_a_die_lands_depends_on_what_it_will_be(view):
    def until_the_last_die(faces):
        table, seen = Players.later_on([3, 0, 2], faces, view=view, ring_pixels=60), []
        table.watchers.append(
            lambda frame: seen.append(
                (table.now, frame, speech.call(table.showing), sounds.cue(table.showing))
            )
        )
        table.press()
        table.until_at(Landed)
        return seen[:-1]

    assert until_the_last_die("CCC") == until_the_last_die("CC.")
    assert until_the_last_die("CCC")[:40] == until_the_last_die("...")[:40]


def test_the_dice_of_a_deciding_roll_land_one_by_one():
    table, landed = Players.later_on([3, 0, 2], "CR."), []
    table.watchers.append(lambda _: table.is_at(Tumbling) and landed.append(table.scene.landed))
    table.tap()
    assert list(dict.fromkeys(landed)) == ["", "C", "CR"]


def test_after_a_few_deciding_rolls_the_drum_roll_is_no_longer_than_a_throw():
    table, seconds = Players.later_on([1, 0, 1], "." * 9), []
    for _ in range(8):
        table.press()
        began = table.now
        table.until_at(Landed)
        seconds.append(table.now - began)
        table.until(lambda: table.frame.lamp)
    assert (seconds[0] > 1.3, seconds[-1] < 0.8) == (True, True)


def winning(**settings):
    table = Players.later_on([1, 0, 0, 1], "C", names=NAMES, **settings)
    table.press()
    table.until_at(Cheering)
    return table


def test_a_win_lasts_five_seconds():
    table = winning()
    table.wait(5)
    assert (table.showing.beat, table.frame.lamp) == ("win", False)


@pytest.mark.parametrize("pace", PACES)
def test_a_child_who_keeps_tapping_does_not_start_the_next_game_over_the_win(pace):
    table = winning(pace=pace)
    for _ in range(20):
        table.press()
        table.wait(0.8)
        assert (table.showing.beat, table.frame.lamp) == ("win", False)
    table.wait(0.3)
    assert (table.is_at(Won), table.frame.lamp) == (True, True)


@pytest.mark.parametrize("pace", PACES)
def test_a_hold_opens_the_menu_over_the_win(pace):
    winning(pace=pace).open_menu()


def test_a_restart_in_a_wild_pick_says_what_was_taken_before_a_computer_rolls():
    settings = {"names": NAMES[:3], "computers": [2], "rules": "wild"}
    table = Players.opening(". W", first=3, tokens=1, **settings)
    table.tap(2)
    assert table.is_at(WildChoice)
    table = table.restarted(**settings)
    table.wait(2.5)
    assert all(eyes.shows(table.frame.image, text) for text in ("WILD", "BEN"))
    assert len(table.game.rolls) == 2


def test_a_night_ends_with_honours_from_its_record():
    table = Players.mid_game([1, 0, 1, 2], "L C C LL CC", names=NAMES)
    table.play_to_the_end()
    table.menu(Item.POWER_OFF)
    assert "Most comebacks: " in table.text
    assert eyes.shows(table.frame.image, "MOST WINS: 1")
