"""Money and the night's record."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from lcrbox.flows.menu import Item
from lcrbox.money import Stake
from lcrbox.money.account import account_of
from lcrbox.money.journal import staking, winning
from lcrbox.scenes.menu import Notice, Page
from tests import eyes
from tests.table import Players
from tests.vectors import VECTORS

NAMES = ["Ann", "Ben", "Cy"]


def after_the_worked_game(index=0, **settings):
    seed = bytes.fromhex(VECTORS[index]["seed"])
    table = Players(seed=seed, first=1, rules=VECTORS[index]["rules"], pace="fast", **settings)
    table.play_to_the_end()
    return table


def scores(table):
    table.menu(Item.SCORES)
    pages = []
    while table.is_at(Page) or table.is_at(Notice):
        pages.append(table.text)
        table.tap()
    table.pick(Item.RESUME)
    return pages


def test_with_a_stake_the_pot_is_money_and_the_moves_stay_up_until_the_next_press():
    table = Players.mid_game([3, 3, 3], "LC.", center=4, stake=0.25, view="map")
    table.tap()
    table.wait(21)
    assert all(eyes.shows(table.frame.image, text) for text in ("PLAYER 2", "$1.25", "L ★ ●"))
    table.wait(2)
    assert eyes.dice(table.frame.image) == "LC."
    assert all(eyes.shows(table.frame.image, text) for text in ("$1.25", "+1", "-2"))


def test_at_a_big_table_both_neighbours_see_what_they_are_paid():
    table = Players.mid_game([3] * 24, "LRR", stake=1, view="map")
    table.tap()
    table.wait(2.2)
    assert all(eyes.shows(table.frame.image, text) for text in ("+1", "-3", "+2", "#24"))


def test_whoever_sits_out_is_asked_for_by_name_and_may_come_back():
    table = Players(names=["Ann", "Ben", "Cy", "Di"], stake=1)
    ben = table.seated[1]
    for names in (["Ann", "Cy", "Di"], ["Ann", "Ben", "Cy", "Di"]):
        table.menu(Item.PLAYERS)
        table.tap(len(names))
        table.long_hold()
        table.pick(ben)
        assert table.restarted(names=["Ann", "Ben", "Cy", "Di"]).names == names


def test_the_winnings_the_record_and_who_pays_whom():
    table = after_the_worked_game(names=NAMES, stake=0.25)
    assert table.text == "Ann wins $2.25! Tap to play again."
    assert scores(table) == [
        "Wins: Ann (1).",
        "Tonight: Games 1, Biggest pot $1.75, Longest game 10 rolls.",
        "Ben pays Ann $0.75. Cy pays Ann $0.75.",
        "Most wins: 1, Ann.",
        "Most comebacks: 1, Ann.",
        "Most into the pot: 3, Cy.",
    ]


def test_thirty_nine_equal_debts_to_one_person_are_one_slide():
    table = Players(players=40, stake=1, pace="fast")
    table.rush_to_the_end()
    table.menu(Item.POWER_OFF)
    assert all(eyes.shows(table.frame.image, text) for text in ("EVERYONE", "$3", "1/1"))


def test_a_refill_under_dot_to_win_is_paid_for_too():
    table = after_the_worked_game(2, names=NAMES, stake=2, currency="sweets")
    assert scores(table)[2] == "Ann pays Cy 12 sweets. Ben pays Cy 12 sweets."


def test_money_appears_nowhere_without_a_stake_or_with_computer_players():
    for settings in ({}, {"stake": 1, "computers": [3]}):
        table = after_the_worked_game(names=NAMES, **settings)
        scores(table)
        said = [text for text in table.said if not text.startswith("Menu: Stake")]
        assert not any("$" in text or "pays" in text for text in said)


def test_the_record_lasts_through_a_power_cut_and_two_bens_are_two_people():
    table = after_the_worked_game(names=["Ben", "Ben", "Cy"], stake=1)
    assert "Ben 2 pays Ben $3. Cy pays Ben $3." in scores(table.restarted(players=3))


def test_power_off_says_who_pays_whom_for_as_long_as_it_takes_and_ends_the_night():
    table = after_the_worked_game(names=NAMES, stake=1)
    table.menu(Item.POWER_OFF)
    for payer in ("BEN", "CY", "BEN"):
        assert all(eyes.shows(table.frame.image, text) for text in (payer, "ANN", "$3"))
        table.wait(1)
    table.wait(60)  # looking for coins
    table.hold()
    assert table.powered_off
    next_time = table.restarted(names=NAMES)
    assert scores(next_time)[-1].endswith("Ben pays Ann $3. Cy pays Ann $3.")
    next_time.play_to_the_end()
    assert scores(next_time)[-1].endswith("Ben pays Ann $3. Cy pays Ann $3.")


GAMES = st.tuples(st.lists(st.integers(1, 8), min_size=3, unique=True), st.integers(1, 999))


@given(st.lists(GAMES, max_size=12))
def test_payments_settle_every_cent_in_fewer_payments_than_players(games):
    entries, due = [], Counter()
    for number, (ids, cents) in enumerate(games, 1):
        entries += staking(number, Stake(cents, "$"), dict.fromkeys(ids, 3))
        entries += winning(account_of(entries), ids[0])
        for loser in ids[1:]:
            due[loser] -= 3 * cents
            due[ids[0]] += 3 * cents
    assert len(account_of(entries).due) <= max(0, len(due) - 1)
    for payment in account_of(entries).due:
        due[payment.payer] += payment.cents
        due[payment.payee] -= payment.cents
    assert not any(due.values())


def test_a_night_does_not_end_while_a_game_is_in_play():
    table = after_the_worked_game(names=NAMES, stake=1)
    table.tap()
    table.skip(9 * 3600)
    table.play_to_the_end()
    assert (table.view.night.number, table.view.night.scores.games) == (1, 2)


def test_the_biggest_pot_is_the_most_that_the_center_ever_held():
    table = Players.mid_game([4, 1, 0], "C.. . WWW C", center=5, rules="wild", pace="fast")
    table.play_to_the_end()
    assert (table.view.night.scores.biggest_pot.tokens, table.game.table.center) == (6, 1)
