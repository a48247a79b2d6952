"""The bonnet's joystick, in menus, pages, a wild pick and the count."""

import pytest

from lcrbox.commands import Me
from lcrbox.flows.menu import Item
from lcrbox.scenes.menu import Page, SelfTest
from lcrbox.scenes.table import AwaitingRoll, Counting, Ready, RollCall
from lcrbox.scenes.texts import Lesson
from tests.phones import Phone
from tests.table import Players


@pytest.mark.parametrize(("on", "back"), [("down", "up"), ("right", "left")])
def test_it_steps_both_ways_round_a_menu_and_its_press_picks(on, back):
    table = Players(board="bonnet", players=4)
    table.open_menu()
    table.push(on, on, back)
    assert table.scene.index == 1
    table.push(back, back)
    assert table.scene.option is Item.MORE
    table.push(on, "press")
    table.until_at(Ready)


def test_it_turns_pages_both_ways_and_stops_at_the_first():
    table = Players(board="bonnet", players=4)
    table.menu(Item.HOW_TO_PLAY)
    table.push("down", "down", "up")
    assert table.is_at(Page(Lesson.LEFT))
    table.push("up", "up")
    assert table.is_at(Page(Lesson.ROLL))
    table.push("press")
    assert table.is_in_menu


def test_it_steps_both_ways_through_a_wild_pick():
    table = Players.mid_game([1, 2, 1, 5], "W", rules="wild", board="bonnet")
    table.tap()
    table.push("down")
    assert table.scene.victim == 2
    table.push("up", "up", "press")
    table.until_at(AwaitingRoll)
    assert table.game.table.tokens == (2, 2, 0, 5)


def test_it_sets_the_number_of_players_and_a_roll_call_follows():
    table, scenes = Players(board="bonnet"), set()
    table.watchers.append(lambda _: scenes.add(type(table.scene)))
    table.push("down", "press", "up", "down", "left")
    assert table.is_at(Counting(1))
    table.push(*["up"] * 4, "right", "down", "press")
    table.wait(30)
    assert (len(table.seated), table.is_at(Ready), RollCall in scenes) == (5, True, True)


def test_knocking_it_neither_rolls_nor_opens_the_menu_but_wakes_the_box():
    table = Players.later_on([3, 3, 3], board="bonnet")
    table.wait(700)
    table.push("up", "down", "left", "right", "press")
    assert (table.showing.is_asleep, table.is_at(AwaitingRoll)) == (False, True)
    assert len(table.game.rolls) == 1


def test_knocking_it_makes_nobody_the_host():
    table = Players(board="bonnet", players=3, guests="network")
    phone = Phone(table, place=table.seated[0].id)
    phone.ask(Me.BE_HOST)
    table.push("press")
    assert not table.state.now.guests.host
    table.hold()
    assert table.state.now.guests.host


def test_the_self_test_asks_for_each_way_of_it():
    table = Players(board="bonnet", players=3)
    table.menu(Item.SELF_TEST)
    for way, pin in {"up": 17, "down": 22, "left": 27, "right": 23, "press": 4}.items():
        table.until_at(SelfTest("switch", pin))
        table.push("left" if way == "up" else "up")
        assert f"(GPIO {pin})" in table.text
        table.push(way)
    assert table.is_at(Page)
