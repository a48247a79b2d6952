"""Waiting for computers, and being waited for."""

from lcrbox.scenes.table import (
    AwaitingRoll,
    Tumbling,
    UpNext,
)
from tests import eyes
from tests.table import Players


def alone(seats=12):
    table = Players.mid_game([3] * seats, "..." * 30, computers=list(range(2, seats + 1)))
    table.tap()
    return table


def test_alone_against_computers_a_person_with_no_name_is_you():
    table = Players(players=3, computers=[2, 3], first=1, pace="fast")
    table.tap()
    assert eyes.shows(table.frame.image, "YOU")
    table.play_to_the_end()
    assert not any("Player 1" in text for text in table.said)
    assert table.state.now.latest.names[0] == "Player 1"


def test_a_tap_hurries_the_computers_up_to_the_persons_turn():
    patient, hasty = alone(), alone()
    began = patient.now
    patient.until_my_turn()
    hasty.press()
    assert not hasty.frame.lamp
    hasty.until_my_turn()
    assert hasty.game == patient.game
    assert (hasty.now - began < 5, patient.now - began > 20) == (True, True)
    began = hasty.now
    hasty.tap()
    hasty.until_my_turn()
    assert hasty.now - began > 20


def test_the_lamp_is_dark_for_half_a_second_before_the_persons_turn():
    table = alone(seats=3)
    table.until_at(UpNext)
    table.wait(0.3)
    assert not table.frame.lamp
    table.press(0.4)  # meant for the computers, and let go in the person's turn
    table.wait(5)
    assert (len(table.game.rolls), table.frame.lamp) == (3, True)
    table = alone(seats=3)
    table.until_at(UpNext)
    began = table.now
    table.until(lambda: table.frame.lamp)
    assert table.now - began >= 0.5


def test_a_hold_while_computers_play_still_opens_the_menu():
    table = alone()
    table.until_at(Tumbling)
    table.open_menu()


def test_a_slow_roller_is_reminded_gently_three_times_and_the_box_still_sleeps():
    table, sounded, lights = Players.later_on([4, 0, 0, 4]), set(), set()
    began = table.now
    table.watchers.append(lambda frame: frame.tone and sounded.add(round(table.now - began)))
    table.watchers.append(lambda frame: lights.update(frame.lights))
    table.wait(29)
    assert (sounded, lights) == (set(), {1, 10})
    table.wait(572)
    assert (sounded, len(lights)) == ({30, 61, 92}, 12)
    assert table.frame.contrast == 0


def test_a_tap_during_a_reminder_rolls():
    table = Players.later_on([3, 3, 3])
    table.until_at(AwaitingRoll(is_reminder=True))
    table.tap()
    assert len(table.game.rolls) == 2
