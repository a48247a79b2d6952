"""A table gives its names with the button or the joystick, and no phone."""

import random

import pytest

from lcrbox.flows.menu import Item
from lcrbox.scenes.menu import Seat, Spelling, WhoIsHere
from lcrbox.scenes.table import Ready, SamePeople
from lcrbox.scenes.texts import Key, Naming
from tests import eyes
from tests.family import GUESTS, REGULARS, Family
from tests.table import Card, Players


@pytest.fixture(scope="module")
def remembered():
    """The regulars have come for ten nights, and twelve guests once each, some only last time."""
    family = Family(Card())
    for guests in ([], [], GUESTS[:5], [], GUESTS[5:10], [], [], [], [], GUESTS[10:]):
        family.gather([*REGULARS, *guests], tokens=1, stake="1")
        family.play()
    return family.state.storage.snapshot


def counted_in(snapshot, people):
    table = Players(Card(snapshot))
    assert table.is_at(SamePeople)
    table.long_hold()
    table.hold()  # The debts are shown first.
    table.count_in(people)
    return table


def pick_by_name(table, name):
    table.pick(next(each for each in table.scene.options if getattr(each, "name", "") == name))


def test_eight_regulars_in_a_new_order_are_seated_in_about_25_presses(remembered):
    presses = []
    ids = {person.name: person.id for person in remembered.roster.known.named}
    for seed in range(8):
        order = random.Random(seed).sample(REGULARS, 8)
        table = counted_in(remembered, 8)
        before = table.presses
        table.hold()
        for seat, name in enumerate(order, 1):
            assert table.scene.heading == Seat(seat)
            pick_by_name(table, name)
        presses.append(table.presses - before)
        table.until_at(Ready)
        assert [(each.name, each.id) for each in table.seated] == [(n, ids[n]) for n in order]
    assert sum(presses) / len(presses) <= 25


def test_one_tap_skips_it_and_so_does_waiting(remembered):
    for skip in (Players.press, lambda table: table.wait(25)):
        table = counted_in(remembered, 3)
        assert table.is_at(WhoIsHere)
        skip(table)
        table.until_at(Ready)
        assert table.names == ["Player 1", "Player 2", "Player 3"]


def test_a_box_that_knows_nobody_never_asks():
    table = Players()
    table.count_in(3)
    assert table.is_at(Ready)


def spell_by_button(table, letters):
    for letter in letters:
        table.pick(next(each for each in table.scene.options if letter in each))
        table.pick(letter)


def test_a_seat_can_be_spelt_passed_over_or_left_with_the_rest(remembered):
    table = counted_in(remembered, 4)
    table.hold()
    assert table.frame.lights == {1}
    table.pick(Naming.SPELL)
    spell_by_button(table, "JOX")
    table.pick(Key.ERASE, Key.SPACE)
    spell_by_button(table, "B")
    assert eyes.shows(table.frame.image, "JO B")
    table.pick(Key.DONE, Naming.NO_NAME)
    assert table.frame.lights == {7}
    pick_by_name(table, "Hal")
    table.pick(Naming.STOP)
    table.until_at(Ready)
    assert table.names == ["Jo B", "Player 2", "Hal", "Player 4"]


def test_spelling_a_name_that_has_money_due_asks_whether_it_is_them(remembered):
    table = counted_in(remembered, 3)
    table.hold()
    table.pick(Naming.SPELL)
    spell_by_button(table, "DI")
    table.pick(Key.DONE)
    assert table.text.startswith("The same person")
    table.hold()
    assert table.seated[0].id == next(e.id for e in remembered.roster.people if e.name == "Di")


@pytest.mark.parametrize("board", ["bonnet", "wired"])
def test_a_joystick_turns_a_wheel_of_letters(board):
    table = Players(names=["Ann", "Bne", "Cy"], board=board)
    table.menu(Item.NAMES, table.seated[1])
    if board == "wired":
        table.push("down")  # Nothing says that it has a joystick, until that is pushed.
    table.push("down", "press", *["down"] * 4, "right", "press", "left", *["down"] * 13, "press")
    assert table.scene.text == "BEN"
    table.push("up", "press")
    assert not table.is_at(Spelling)
    assert table.names == ["Ann", "Ben", "Cy"]


def test_done_with_no_letter_changes_nothing():
    table = Players(names=["Ann", "Ben", "Cy"])
    table.menu(Item.NAMES, table.seated[0], Key.DONE)
    assert table.names == ["Ann", "Ben", "Cy"]
