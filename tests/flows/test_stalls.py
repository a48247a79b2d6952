"""A busy Pi hears of the button's edges late, after the loop has moved past them."""

import pytest

from lcrbox.scenes.menu import Choice
from tests.table import Players


def a_game():
    return Players.mid_game([3, 3, 3, 3], "L.. " * 9)


def hear_late(table, stall, *times, one_by_one=True):
    """Edges, down first, at these times into a stall."""
    table.skip(stall)
    for count, at in enumerate(times):
        table.loop.edge(count % 2 == 0, ago=stall - at)
        if one_by_one:
            table.loop.turn(0)
    table.wait(0.1)


@pytest.mark.parametrize("one_by_one", [True, False])
@pytest.mark.parametrize("stall", [0.3, 5])
def test_a_bouncing_tap_in_a_stall_is_one_roll(stall, one_by_one):
    table = a_game()
    hear_late(table, stall, 0.1, 0.101, 0.102, 0.2, 0.201, 0.202, one_by_one=one_by_one)
    table.wait(20)
    assert len(table.game.rolls) == 1


def test_noise_in_a_stall_is_still_noise():
    table = a_game()
    hear_late(table, 5, 0.1, 0.104, 2, 2.004)
    assert (len(table.game.rolls), table.frame.lamp) == (0, True)


def test_a_hold_in_a_stall_opens_the_menu_and_rolls_nothing():
    table = a_game()
    hear_late(table, 5, 0.1, 3.1)
    assert (type(table.scene), len(table.game.rolls)) == (Choice, 0)


def test_three_people_who_tap_in_one_stall_are_all_counted():
    table = Players()
    hear_late(table, 2, 0.1, 0.2, 0.6, 0.7, 1.1, 1.2)
    table.press(3)
    table.wait(20)
    assert len(table.session.roster.seated) == 3


def test_a_stall_in_the_middle_of_a_tap_makes_no_hold_of_it():
    table = a_game()
    table.down()
    table.skip(5)  # the loop wakes before the thread that reads the edges
    table.loop.edge(False, ago=4.9)
    table.wait(0.1)
    assert len(table.game.rolls) == 1


def test_a_box_whose_every_frame_is_a_stall_still_takes_a_hold():
    table = a_game()
    table.down()
    for _ in range(4):
        table.skip(1)
    assert table.is_in_menu
