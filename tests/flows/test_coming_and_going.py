"""People join, leave, step away and come back, and each is paid what they won."""

import json
from contextlib import closing

import pytest

from lcrbox.flows.menu import Item
from lcrbox.night.actions import (
    AddComputers,
    GiveUp,
    Rename,
    Set,
)
from lcrbox.night.questions import Answer
from lcrbox.scenes.menu import Notice, Page
from lcrbox.scenes.table import (
    Paused,
)
from lcrbox.scenes.texts import Topic
from lcrbox.store import Store
from tests import eyes, gallery
from tests.table import Flushed, Players

NAMES = ["Ann", "Ben", "Cy", "Di"]


def leave(table, person, *answers):
    """Gives the pages that say what they pay or get."""
    table.until(lambda: table.frame.lamp)
    table.menu(Item.LEAVE, person)
    pages = []
    while table.is_at(Page):
        pages.append(table.text)
        table.tap()
    table.pick(*answers)
    return pages


def second_game(storage=None, **settings):
    """Ann has won the first, at $1 a token."""
    table = Players(storage, names=NAMES, stake=1, **settings)
    table.play_a_game(winner=table.seated[0])
    table.tap(2)
    return table


def test_the_box_rolls_for_someone_who_is_away_until_they_are_back():
    table = Players.mid_game([3, 1, 3, 3], "... W" + "." * 30, names=NAMES, rules="wild")
    ben = table.seated[1]
    table.menu(Item.AWAY, ben)
    table.tap()
    assert [roll.seat for roll in table.game.rolls] == [1, 2]
    table.menu(Item.BACK, ben)
    table.tap(3)
    table.wait(20)
    assert table.text.startswith("Ben to roll, with 2 tokens")


def test_a_leavers_game_goes_on_is_checkable_and_counts_and_they_sit_out_the_next(tmp_path, lcrbox):
    with closing(Store(tmp_path / "state")) as store:
        table = second_game(Flushed(store))
        ann, ben, cy, di = table.seated
        assert leave(table, ben, Answer.LATER) == [
            "Pay $6: Finished games -$3, This game's stake -$3, Ann gets $6."
        ]
        table.rush_to_the_end()
        table.tap()
    _, left, following = json.loads(lcrbox("history", "--json").out)
    assert (left["status"], left["computers"], left["stake_cents"]) == ("won", [], 100)
    assert (left["ids"], following["ids"]) == ([1, 2, 3, 4], [ann.id, cy.id, di.id])
    assert table.owed[ben.id] == (600 if left["winner"] == 2 else -600)
    assert lcrbox("verify").status == 0


def a_game_that_is_won_by(seat, storage=None):
    table = Players(storage, names=NAMES, stake=1)
    table.play_a_game(winner=table.seated[0])
    table.choose_dice(winner=table.seated[seat - 1])
    table.tap(2)
    return table


def test_whoever_paid_on_leaving_is_not_billed_again(tmp_path, lcrbox):
    with closing(Store(tmp_path / "state")) as store:
        table = a_game_that_is_won_by(3, Flushed(store))
        ann, ben, cy, di = table.seated
        leave(table, ben, Answer.PAID)
        assert table.owed == {ann.id: 600, cy.id: -300, di.id: -300}
    with closing(Store(tmp_path / "state")) as store:
        table = Players(Flushed(store), names=NAMES, stake=1)
        table.rush_to_the_end()
    assert table.owed == {cy.id: 600, di.id: -600}
    assert lcrbox("history").out.splitlines()[-3:] == [
        "  Ben paid Ann $3",
        "  Ben paid Ann $3",
        "  Di pays Cy $6",
    ]


def test_what_a_leavers_seat_wins_afterwards_stays_on_their_account():
    table = a_game_that_is_won_by(2)
    ben = table.seated[1]
    leave(table, ben, Answer.PAID)
    table.rush_to_the_end()
    assert table.owed[ben.id] == 1200


def test_a_winner_who_leaves_is_paid_by_those_who_owe():
    table = second_game()
    ann = table.seated[0]
    assert leave(table, ann, Answer.PAID) == [
        "Get $6: Finished games +$9, This game's stake -$3, Ben pays $3, Cy pays $3.",
        "Get $6: Finished games +$9, This game's stake -$3, Di pays $3, Ben gets $3.",
    ]


def test_someone_who_left_comes_back_to_a_chosen_place_and_their_own_account():
    table = second_game()
    _, ben, cy, _ = table.seated
    leave(table, ben, Answer.LATER)
    table.rush_to_the_end()
    before = table.owed
    table.menu(Item.JOIN, ben, cy)
    assert (table.names, table.owed) == (["Ann", "Cy", "Ben", "Di"], before)


def test_a_person_on_offer_is_pointed_at_and_lit():
    table = Players.later_on([3] * 4)
    table.menu(Item.LEAVE)
    table.tap()
    assert table.frame.lights == {4}
    assert eyes.shows(table.frame.image, "PLAYER 2")


def test_with_everyone_away_play_pauses_until_someone_is_back():
    table = Players.mid_game([9, 9, 9], "", names=NAMES[:3], stake=1)
    ann, ben, cy = table.seated
    table.menu(Item.AWAY, cy, Answer.COMPUTER_SITS_IN)
    table.menu(Item.AWAY, ben)
    table.menu(Item.AWAY, ann)
    table.wait(300)
    assert (table.is_at(Paused), table.game.rolls) == (True, ())
    for person in (ben, ann, cy):
        table.tap() if table.is_at(Paused) else table.menu(Item.BACK)
        table.pick(person)
        table.until(lambda: table.frame.lamp)
    assert (table.names, table.view.next_game.stake.cents) == (NAMES[:3], 100)


@pytest.mark.parametrize("item", [Item.LEAVE, Item.AWAY])
def test_before_a_computer_sits_in_the_box_asks(item):
    table = Players(names=NAMES[:3], stake=1)
    table.menu(item, table.seated[1], Answer.STAY)
    assert [player.label for player in table.view.next_game.players] == NAMES[:3]
    table.menu(item, table.seated[1], Answer.COMPUTER_SITS_IN)
    assert [player.label for player in table.view.next_game.players] == ["Ann", "Cy", "Pip"]
    assert table.view.next_game.stake is None


def test_a_list_that_changes_in_mid_game_takes_nobodys_dice():
    table = Players.mid_game([3, 3, 3], "", names=NAMES[:3])
    table.set(names="Di, Eve, Flo")
    table.wait(20)
    assert (table.text[:11], table.game.rolls) == ("Ann to roll", ())


def test_with_coins_the_box_says_what_to_hand_over_and_keeps_no_tab(tmp_path, lcrbox):
    with closing(Store(tmp_path / "state")) as store:
        table = Players(Flushed(store), names=NAMES, stake=0.25, pay="coins", pace="fast")
        table.play_to_the_end()
        assert "Everyone puts out $0.75, as 3 of $0.25." in table.said
        assert any(": $0.25 to the pot" in text for text in table.said)
        table.tap(2)
        assert leave(table, table.seated[1]) == []
        assert table.is_at(Notice(Topic.COINS_STAY))
        table.rush_to_the_end()
        table.menu(Item.POWER_OFF)
    assert not any(" pays " in text for text in [*table.said, lcrbox("history").out])
    assert json.loads(lcrbox("history", "--json").out)[0]["pay"] == "coins"


def test_with_coins_each_hand_over_comes_back_until_the_next_press():
    table = Players.mid_game([3, 3, 3], "LC.", names=NAMES[:3], stake=0.25, pay="coins")
    table.tap()
    table.wait(9)
    assert all(eyes.shows(table.frame.image, t) for t in ("ANN", "-$0.50", "BEN", "+$0.25", "POT"))


@pytest.mark.parametrize("where", ["menu", "page", "new night"])
def test_with_coins_a_game_that_is_given_up_says_who_takes_back_what(where):
    table = Players.mid_game([3, 3, 3], "LC.", names=NAMES[:3], stake=0.25, pay="coins")
    table.tap()
    if where == "menu":
        table.menu(Item.NEW_GAME, Answer.GIVE_UP)
    elif where == "page":
        table.converse(GiveUp(), "yes")
    else:
        table.menu(Item.NEW_NIGHT)
        table.hold()
    assert table.text == "Put every coin in the pot: $2.25 in all."
    assert eyes.shows(table.frame.image, "$2.25 IN ALL")
    table.tap()
    assert table.text == "Hand back: Ann takes $0.75, Ben takes $0.75, Cy takes $0.75."
    table.tap()
    table.pick(Answer.NOT_YET)
    assert table.text == "Put every coin in the pot: $2.25 in all."
    table.tap(2)
    table.pick(Answer.COINS_ARE_BACK)
    assert not table.is_at(Page)


@pytest.mark.parametrize(
    ("view", "shown"),
    [("far", "THE POT PUTS IN"), ("hand", "THE POT PUTS IN"), ("map", "FROM POT")],
)
def test_at_a_refill_the_pot_puts_in_for_a_leavers_seat(view, shown):
    table = gallery.refilling_a_leavers_seat(view=view)
    assert table.text == "Ben has left, so take $0.75 from the pot for their seat."
    assert eyes.shows(table.frame.image, shown)
    table.until_my_turn()
    assert "Pot: $2.25." in table.text


def test_a_leavers_bill_shows_that_it_has_this_games_stake():
    table = second_game()
    table.menu(Item.LEAVE, table.seated[1])
    assert all(eyes.shows(table.frame.image, each) for each in ("THIS GAME'S STAKE", "PAY $6"))
    table.skip(400)
    table.rush_to_the_end()
    table.menu(Item.LEAVE, min(table.seated, key=lambda each: table.owed.get(each.id, 0)))
    assert table.text.startswith("Pay")
    assert not eyes.shows(table.frame.image, "STAKE")


@pytest.mark.parametrize(("answer", "cents"), [(Answer.FOR_FUN, None), (Answer.FOR_MONEY, 100)])
def test_once_the_computers_have_gone_the_box_asks_before_playing_for_money(answer, cents):
    table = Players(names=NAMES, stake=1)
    table.converse(AddComputers(1), "yes")
    table.converse(AddComputers(-1))
    table.until(lambda: table.frame.lamp)
    table.tap()
    assert table.text.startswith("Play for money now: Fun")
    table.wait(20)
    assert not table.view.is_playing
    table.tap()
    table.pick(answer)
    table.until_my_turn()
    assert getattr(table.view.game.stake, "cents", None) == cents


def test_a_leavers_stake_is_left_with_someone_who_plays_and_is_here_and_stays_on_the_books():
    table = Players(players=4, stake=1)
    table.tap(2)
    first, second, third, _ = table.seated
    table.menu(Item.JOIN, first)
    table.wait(3)
    table.menu(Item.AWAY, first)
    assert leave(table, second, Answer.PAID) == ["Pay $3: This game's stake -$3, Player 3 gets $3."]
    table.converse(Set({"players": 3, "names": "Player 1, Player 5, Player 4"}), "yes")
    table.converse(GiveUp(), "yes")
    assert table.view.night.roster[third.id].label == "Player 3"
    assert table.owed == {second.id: 300, third.id: -300}


def test_the_last_to_leave_is_still_told_what_they_owe_and_the_next_start_is_a_new_night():
    table = Players(names=NAMES[:3], stake=1)
    ann, ben, cy = table.seated
    table.play_a_game(winner=ann)
    table.menu(Item.LEAVE, ann, Answer.COMPUTER_SITS_IN)
    table.tap()
    table.pick(Answer.LATER)
    leave(table, ben, Answer.PAID)
    assert leave(table, cy, Answer.LATER) == ["Pay $3: Finished games -$3, Ann gets $3."]
    table = table.restarted(names=NAMES[:3], stake=1)
    assert (table.view.night.number, table.names, table.owed) == (2, NAMES[:3], {})


def test_there_is_time_to_find_the_cash():
    table = second_game()
    table.menu(Item.LEAVE, table.seated[1])
    table.wait(120)
    table.tap()
    table.wait(120)
    table.pick(Answer.PAID)
    assert table.names == ["Ann", "Cy", "Di"]


def test_a_new_night_in_mid_game_shows_the_debts_as_they_will_be_without_that_game():
    table = second_game()
    leave(table, table.seated[1], Answer.PAID)
    table.until(lambda: table.frame.lamp)
    table.menu(Item.NEW_NIGHT)
    assert "Ann pays Ben $3. Cy pays Ann $3. Di pays Ann $3." in table.text


def test_someone_who_is_off_the_list_but_still_in_the_game_can_leave_it():
    table = second_game()
    ben = table.seated[1]
    table.set(names="Ann, Cy, Di")
    assert leave(table, ben, Answer.PAID)
    assert table.view.game.away == {ben.id}


def test_a_computer_that_sat_in_gives_way_to_a_listed_newcomer_and_is_gone_the_next_night():
    table = Players(names=NAMES[:3], stake=1)
    table.menu(Item.AWAY, table.seated[2], Answer.COMPUTER_SITS_IN)
    table.set(names="Ann, Ben, Eve")
    assert (table.names, table.view.next_game.stake.cents) == (["Ann", "Ben", "Eve"], 100)
    table = Players(names=NAMES)
    table.rush_to_the_end()
    leave(table, table.seated[3])
    leave(table, table.seated[2], Answer.COMPUTER_SITS_IN)
    table.ask(Rename(1, "Anna"))
    table.until(lambda: table.frame.lamp)
    table.menu(Item.POWER_OFF)
    table.hold()
    assert table.names == NAMES


def test_naming_someone_who_joined_leaves_no_empty_seat_when_they_go():
    table = Players(names=NAMES)
    table.menu(Item.JOIN, table.seated[3])
    table.set(names="Ann, Ben, Cy, Di, Eve")
    table.set(names="Ann, Ben, Cy, Di")
    assert table.names == NAMES


def test_under_a_flag_a_list_from_the_page_undoes_nobodys_coming():
    table = Players(flags={"players": 4})
    table.menu(Item.JOIN, table.seated[3])
    table.set(names="Ann")
    assert (
        table.names[::4] == table.restarted(flags={"players": 4}).names[::4] == ["Ann", "Player 5"]
    )
