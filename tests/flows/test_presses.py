"""How many presses each common job takes, holds included.

The taps that only step round the table to a person or a place are not counted.
"""

from decimal import Decimal

import pytest

from lcrbox.flows.menu import Item
from lcrbox.money.payments import Stake
from lcrbox.night.questions import Answer
from lcrbox.people.person import Person
from lcrbox.scenes.menu import Page, SettingItem, Value
from lcrbox.scenes.texts import PlayFor
from lcrbox.settings.model import LANGUAGES
from tests.table import Players


def presses(table, *options):
    """Open the menu, and pick each option. A page in the way takes a tap."""
    before, stepping = table.presses, 0
    table.open_menu()
    for option in options:
        while table.is_at(Page):
            table.tap()
        began = table.presses
        table.pick(option)
        if isinstance(option, Person):
            stepping += table.presses - began - 1
    return table.presses - before - stepping


def eight(moment, **settings):
    table = Players(**settings)
    table.count_in(8)
    if moment != "just counted":
        table.play_a_game(winner=table.seated[0])
    if moment.startswith("mid-game"):
        table.tap(3)
    if moment.endswith("one away"):
        table.menu(Item.AWAY, table.seated[7])
        table.until(lambda: table.frame.lamp)
    if moment.endswith("restarted"):
        table = table.restarted(**settings)
    return table


LATER = ["won", "won, one away", "mid-game", "mid-game, one away", "mid-game, restarted"]


@pytest.mark.parametrize(("item", "people"), [(Item.ONE_MORE, 9), (Item.ONE_FEWER, 7)])
def test_mending_a_count_takes_four(item, people):
    table = Players()
    table.tap(8)
    table.long_hold()  # and they see the mistake during the roll call
    assert presses(table, item) <= 4
    assert table.names == [f"Player {number + 1}" for number in range(people)]


@pytest.mark.parametrize("moment", ["just counted", *LATER])
def test_adding_a_ninth_person_takes_eight(moment):
    table = eight(moment)
    assert presses(table, Item.JOIN, table.seated[2]) <= 8
    assert table.names[2:5] == ["Player 3", "Player 9", "Player 4"]


@pytest.mark.parametrize("moment", LATER)
def test_one_of_eight_leaves_in_nine_and_the_game_goes_on(moment):
    table = eight(moment, stake=1)
    assert presses(table, Item.LEAVE, table.seated[4], Answer.PAID) <= 9
    assert (len(table.seated), table.view.is_playing) == (7, moment.startswith("mid-game"))


@pytest.mark.parametrize("moment", ["just counted", "won", "won, one away"])
@pytest.mark.parametrize(
    ("kind", "stake", "most"),
    [
        (PlayFor.SWEETS, Stake(100, "sweets", is_coins=False), 10),
        (PlayFor.CASH, Stake(25, "$", is_coins=True), 12),
        (PlayFor.TAB, Stake(25, "$", is_coins=False), 10),
    ],
)
def test_playing_for_sweets_or_a_quarter_takes_ten_or_twelve(moment, kind, stake, most):
    table, amount = eight(moment), Value("stake", Decimal(stake.cents) / 100)
    assert presses(table, Item.PLAY_FOR, kind, amount) <= most
    assert (table.view.next_game.stake, table.is_in_menu) == (stake, False)


@pytest.mark.parametrize(
    ("key", "value"), [("voice", True), *(("language", each) for each in LANGUAGES)]
)
def test_from_a_new_box_the_voice_or_any_language_takes_ten(key, value):
    table = Players()
    assert presses(table, SettingItem(key), Value(key, value)) <= 10
    assert getattr(table.showing.settings, key) == value


def test_a_new_group_of_eight_is_playing_in_twelve():
    table = eight("won", stake=1).restarted(stake=1)
    table.long_hold()
    table.hold()
    table.count_in(8)
    table.tap()
    assert table.presses <= 12
    assert (table.view.night.number, len(table.view.players), table.view.is_playing) == (2, 8, True)


@pytest.mark.parametrize("moment", LATER)
def test_power_off_with_the_debts_shown_takes_eight(moment):
    table = eight(moment, stake=1)
    count = presses(table, Item.POWER_OFF) + 1
    assert table.text.count(" pays ") == 7
    table.hold()
    assert (count <= 8, table.powered_off) == (True, True)
