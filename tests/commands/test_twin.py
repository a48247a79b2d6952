"""Commands from outside are checked, applied, and only then answered."""

import pytest

from lcrbox.commands import Command, Sender
from lcrbox.flows.menu import Item
from lcrbox.night.actions import (
    Add,
    GiveUp,
    Rename,
    Set,
)
from lcrbox.scenes.table import (
    AwaitingRoll,
    Cheering,
    Counting,
    Ready,
    Settled,
    Tumbling,
    Won,
)
from tests.table import Players


def test_each_command_is_checked_against_what_the_one_before_it_did():
    table, answers = Players(players=6), []
    for form in ({"players": 3}, {"computers": "5"}):
        table.loop.send(Command(Sender.TWIN, Set(form), answers.append))
    table.skip(0)
    assert list(map(str, answers)) == ["None", "computers reaches seat 5, but players is 3"]


@pytest.mark.parametrize(
    ("request_", "sender", "cause"),
    [
        (Set({"pace": "fast", "tokens": 99}), Sender.TWIN, "tokens must be"),
        (Rename(1, "\x1b[2J"), Sender.TWIN, "cannot be shown"),
        (Rename(1, "Ann, Jr"), Sender.TWIN, "comma"),
        (Rename(9, "Zed"), Sender.TWIN, "no such player"),
        (GiveUp(), Sender.BUTTON, "may not"),
    ],
)
def test_a_refused_command_changes_nothing(request_, sender, cause):
    table = Players.mid_game([3, 3, 3], "")
    before = table.storage.snapshot
    assert cause in table.ask(request_, sender)
    assert table.storage.snapshot == before


@pytest.mark.parametrize("moment", [Tumbling, Settled, Cheering])
@pytest.mark.parametrize("request_", [Set({"players": 5}), Set({"stake": 1}), GiveUp()])
def test_a_change_during_the_last_roll_does_not_skip_the_winner(request_, moment):
    table = Players.mid_game([1, 2, 0], "C")
    table.press()
    table.until_at(moment)
    table.agree(request_)
    table.until_at(Cheering)
    assert table.text == "Player 2 wins 3 tokens!"
    assert len(table.view.players) == 3
    table.until_at(Won)


def test_giving_up_in_mid_roll_goes_to_the_start_screen():
    table = Players.mid_game([3, 3, 3], "LCR")
    table.press()
    table.converse(GiveUp(), "yes")
    assert table.is_at(Ready)


def test_a_change_of_rules_keeps_the_count_going():
    table = Players()
    table.tap(3)
    table.set(rules="wild")
    table.tap()
    assert table.is_at(Counting(4))


def test_a_name_that_is_added_keeps_the_count_going():
    table = Players()
    table.tap(3)
    table.ask(Add("Maya"))
    table.count_in(2)
    assert table.names == ["Maya", "Player 2", "Player 3", "Player 4", "Player 5"]


def test_a_change_under_a_finger_does_not_lose_the_press():
    table = Players.mid_game([3, 3, 3], "LCR")
    table.down()
    table.wait(0.1)
    table.set(stake=1)
    table.up()
    table.wait(0.1)
    assert len(table.game.rolls) == 1


def test_a_menu_that_lists_people_closes_when_they_change():
    table = Players.mid_game([3, 3, 3, 3], "", names=["A", "B", "C", "D"])
    table.menu(Item.COMPUTERS)
    table.set(names="A, B, C")
    assert table.is_at(AwaitingRoll)


def test_an_id_from_a_night_that_has_ended_renames_nobody():
    table = Players(names=["Ann", "Ben", "Cy"])
    table.set(names="Cy, Ben, Ann")
    table.rush_to_the_end()
    table.skip(9 * 3600)
    assert "new night" in table.ask(Rename(1, "Anna"))
    assert table.names == ["Ann", "Ben", "Cy"]
