"""What a guest's phone can and cannot do."""

import pytest

from lcrbox.commands import CallMe, Claim, Me, Press, Sender, Take, Throw
from lcrbox.flows.menu import Item
from lcrbox.money import Payment
from lcrbox.night.actions import (
    Add,
    AddComputers,
    CoinsReturned,
    Forget,
    ForgetScreens,
    Forgive,
    GiveUp,
    Leave,
    MarkAll,
    Merge,
    MoveSeat,
    NewNight,
    Paid,
    Rename,
    Set,
    Start,
    Unlink,
    Unpaid,
)
from lcrbox.scenes.menu import ConnectPage, Page
from lcrbox.scenes.table import AwaitingRoll, Counting, Ready, RollCall, WildChoice, Won
from tests.phones import AT_HOME, Phone
from tests.table import Players

ANN, BEN, CY = 1, 2, 3
NAMES = ["Ann", "Ben", "Cy"]


def test_guests_fill_an_empty_table_and_the_computers_give_way():
    table = Players(guests="network")
    for name in NAMES:
        Phone(table, name)
    assert table.names == NAMES
    assert table.is_at(Ready)


def test_a_guest_takes_a_counted_place_or_says_who_they_are():
    table = Players(names=["Ann", "", "Cy"])
    assert Phone(table, "Ben", place=BEN).player.id == BEN
    assert Phone(table, place=CY).player.label == "Cy"
    assert table.names == NAMES


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (Claim("Zed", 3), "taken"),
        (Claim("Zed", 99), "no such player"),
        (Claim(" \u200b"), "type a name"),
        (Claim("x" * 201), "200 letters"),
        (Claim("a\x1b"), "cannot be shown"),
        (Throw(0), "take a place"),
        (Me.BE_HOST, "take a place"),
    ],
)
def test_a_stranger_is_refused_with_the_cause(request_, cause):
    table = Players(names=["Ann", "Ben"])
    Phone(table, place=ANN)
    before = table.storage.snapshot
    assert cause in Phone(table, key="stranger").ask(request_)
    assert table.storage.snapshot == before


def test_the_sixty_first_guest_is_told_that_the_table_is_full():
    table = Players(names=[f"P{number}" for number in range(60)])
    assert Phone(table, key="late").ask(Claim("Zed")) == "every seat is taken"


@pytest.mark.parametrize(
    "request_",
    [
        Set({"stake": 5}),
        Rename(BEN, "X"),
        Add("X"),
        MoveSeat(BEN, 1),
        Leave(BEN),
        Unlink(BEN),
        AddComputers(),
        Start(),
        GiveUp(),
        NewNight(),
        Merge(BEN, CY),
        Forget(BEN),
        ForgetScreens(),
        Paid(Payment(ANN, BEN, 300, "$")),
        Forgive(Payment(ANN, BEN, 300, "$")),
        Unpaid(Payment(BEN, ANN, 300, "$")),
        MarkAll(1),
        CoinsReturned(),
    ],
)
def test_a_guest_cannot_act_for_the_table(request_):
    table = Players.mid_game([3, 3, 3], "", names=NAMES)
    ann = Phone(table, place=ANN)
    before = table.storage.snapshot
    assert ann.ask(request_) == "only the host can do that"
    assert table.storage.snapshot == before


def test_not_even_the_host_can_press_the_button():
    table = Players(names=NAMES)
    assert "may not" in Phone(table, place=ANN).become_host().ask(Press(True))


def test_only_the_roller_rolls_and_only_once():
    table = Players.mid_game([3, 3, 3], "...L..", names=NAMES)
    ann, ben = Phone(table, place=ANN), Phone(table, place=BEN)
    assert ben.roll() == "it is not your turn"
    assert ann.roll() is None
    assert ann.roll() == "it is not your turn"
    table.until_my_turn()
    assert [roll.faces for roll in table.game.rolls] == ["..."]


@pytest.mark.parametrize("after", [0, 0.05, 0.11, 0.3])
def test_the_button_and_the_phone_together_make_one_roll(after):
    table = Players.mid_game([3, 3, 3], "...LLL", names=NAMES)
    ann = Phone(table, place=ANN)
    table.down()
    table.wait(min(after, 0.1))
    if after > 0.1:
        table.up()
        table.wait(after - 0.1)
    ann.ask(Throw(0))
    table.up()
    table.wait(20)
    assert len(table.game.rolls) == 1


def test_a_late_request_does_not_throw_the_same_players_next_turn():
    table = Players.mid_game([2, 0, 0], ".C.", rules="dot-to-win", names=NAMES)
    ann = Phone(table, place=ANN)
    table.tap()
    assert ann.ask(Throw(0)) == "it is not your turn"
    assert ann.ask(Throw(1)) is None


def test_a_phone_wakes_the_box_and_rolls():
    table = Players.mid_game([3, 3, 3], "...", names=NAMES)
    ann = Phone(table, place=ANN)
    table.skip(3600)
    assert ann.roll() is None
    assert len(table.game.rolls) == 1


def test_a_phone_picks_for_each_wild_die_and_a_double_tap_picks_for_one():
    table = Players.mid_game([3, 5, 2, 0], "WW.", rules="wild", names=[*NAMES, "Di"])
    ann, ben = Phone(table, place=ANN), Phone(table, place=BEN)
    ann.roll()
    table.until_at(WildChoice)
    assert ben.ask(Take(0, die=0, seat=3))
    assert ann.ask(Take(0, die=0, seat=4))  # who has none
    assert ann.ask(Take(0, die=0, seat=3)) is None
    table.until_at(WildChoice)
    assert ann.ask(Take(0, die=0, seat=2))
    table.until_my_turn()
    assert table.game.table.tokens == (5, 4, 1, 0)


def test_a_wild_roll_is_told_once():
    table = Players.mid_game([3, 3, 3], "WW.", rules="wild")
    table.press()
    table.until_my_turn()
    assert sum("rolled" in text for text in table.said) == 1


def test_a_guest_who_leaves_keeps_their_debt_and_may_come_back_to_it():
    table = Players(names=[*NAMES, "Di"], stake=1)
    ben = Phone(table, place=BEN)
    table.play_a_game(winner=table.seated[0])
    ben.ask(CallMe("Benny"))
    ben.converse(Me.LEAVE, "later")
    assert (table.names, table.owed[BEN]) == (["Ann", "Cy", "Di"], -300)
    ben.ask(Me.BACK)
    assert (table.names[1], table.seated[1].id) == ("Benny", BEN)


def test_the_box_rolls_for_a_guest_who_steps_away_on_their_turn():
    table = Players.mid_game([3, 3, 3, 3], "...", names=[*NAMES, "Di"])
    Phone(table, place=ANN).ask(Me.AWAY)
    table.wait(10)
    assert len(table.game.rolls) == 1


def test_a_stream_of_requests_holds_up_no_computer():
    table = Players.mid_game([3, 3, 3], "......", roller=2, names=["Ann"], computers=[2, 3])
    ann = Phone(table, place=ANN)
    for count in range(160):
        ann.ask(CallMe(f"Ann {count}"))
        table.wait(0.05)
    assert table.is_at(AwaitingRoll)
    assert len(table.game.rolls) == 2


def test_a_phones_place_never_passes_to_a_newcomer():
    table = Players(names=NAMES)
    maya = Phone(table, "Maya")
    table.set(names="Ann, Ben, Cy, Zed")
    assert maya.player.label == "Maya"


def test_a_guest_who_joins_during_the_count_is_one_of_those_counted():
    table = Players(guests="network")
    table.tap(2)
    Phone(table, "Maya")
    table.tap(2)
    assert table.is_at(Counting(4))
    table.long_hold()
    assert (len(table.names), table.names[0]) == (4, "Maya")


def test_the_code_stays_up_while_guests_join():
    table = Players(names=NAMES, guests="network")
    table.ask(AT_HOME, Sender.PAGES_SERVICE)
    table.menu(Item.PHONES)
    Phone(table, "Maya")
    assert table.is_at(Page(ConnectPage.LINK_CODE))


def test_a_new_name_leaves_the_menu_open():
    table = Players(names=NAMES)
    ann = Phone(table, place=ANN)
    table.open_menu()
    ann.ask(CallMe("Anna"))
    assert table.is_in_menu


def test_a_restart_keeps_the_code_the_places_and_the_host():
    table = Players(names=NAMES, guests="network")
    maya = Phone(table, "Maya").become_host()
    code = table.showing.invite.code
    table = table.restarted(names=NAMES, guests="network")
    maya = Phone(table, key=maya.key)
    assert (maya.player.label, table.showing.invite.code) == ("Maya", code)
    assert maya.ask(Set({"tokens": 4})) is None


def test_with_guests_off_there_is_no_code_and_no_item_for_it():
    table = Players(names=NAMES)
    assert not table.storage.snapshot.guests.code
    assert Item.PHONES not in table.offered()


@pytest.mark.parametrize(
    ("key", "request_", "next_game"),
    [("ben", Me.AWAY, 3), ("ben", Me.LEAVE, 3), ("late", Claim("Zed"), 5)],
)
def test_the_winner_stays_up_while_guests_come_and_go(key, request_, next_game):
    table = Players(names=[*NAMES, "Di"])
    Phone(table, key="ben").ask(Claim("", BEN))
    table.play_a_game(winner=table.seated[0])
    assert Phone(table, key=key).ask(request_) is None
    assert table.is_at(Won)
    assert "Ann wins" in table.text
    table.press()
    assert table.is_at(RollCall)  # the seats have changed
    assert len(table.view.players) == next_game


@pytest.mark.parametrize("place", [ANN, BEN])
def test_a_leaver_who_comes_back_has_their_old_chair(place):
    table = Players.mid_game([3, 3, 3, 3], "", names=[*NAMES, "Di"])
    phone = Phone(table, place=place)
    phone.converse(Me.LEAVE)
    phone.converse(Me.BACK)
    assert table.names == [*NAMES, "Di"]
