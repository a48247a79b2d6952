"""The count-in, the roll call, and a box that is switched on with old players."""

import pytest

from lcrbox.flows.menu import Item
from lcrbox.night.questions import Answer
from lcrbox.scenes.table import (
    AwaitingRoll,
    Counting,
    Ready,
    RollCall,
    SamePeople,
    Won,
)
from tests import eyes
from tests.table import Players

NAMES = ["Ann", "Ben", "Cy", "Di"]


def roll_call(table):
    """The light of each seat that is called before the start screen or the first turn."""
    called = {}
    table.watchers.append(
        lambda frame: table.is_at(RollCall) and called.setdefault(table.scene.seat, frame)
    )
    table.wait(60)
    table.watchers.clear()
    return list(called.values())


def test_a_count_waits_for_slow_people_and_slow_hands():
    table = Players()
    for people, seconds in enumerate([0.1, 0.9, 0.6, 0.1, 0.95], 1):
        table.press(seconds)
        table.wait(19.5)
        assert table.is_at(Counting(people))
        assert table.frame.lights == set(range(1, people + 1))
    table.wait(1)
    assert len(table.seated) == 5


@pytest.mark.parametrize("seconds", [1.01, 1.5, 2.4])
@pytest.mark.parametrize("so_far", [0, 3])
def test_a_hold_that_is_let_go_too_soon_counts_nobody_and_the_count_goes_on(so_far, seconds):
    table = Players()
    table.tap(so_far)
    table.press(seconds)
    assert table.is_at(Counting(so_far, was_not_counted=True))
    assert eyes.shows(table.frame.image, "THAT WAS NOT COUNTED")
    assert table.frame.lamp
    table.count_in(4)
    assert len(table.seated) == so_far + 4


@pytest.mark.parametrize(("item", "people"), [(Item.ONE_FEWER, 4), (Item.ONE_MORE, 6)])
def test_a_miscount_is_mended_in_the_first_game_and_leaves_no_account(item, people):
    table = Players(stake=1)
    table.count_in(5)
    table.tap(4)
    table.menu(item)
    table.pick(Answer.GIVE_UP)
    table.until(lambda: table.frame.lamp)
    assert table.view.game.table.tokens == (3,) * people
    assert len(table.view.night.roster.players) == people
    table.rush_to_the_end()
    assert sorted(table.owed.values()) == [-300] * (people - 1) + [300 * (people - 1)]
    table.tap(2)
    assert item not in table.offered()


def test_a_roll_call_follows_the_count_and_a_late_tap_does_not_start_the_game():
    table = Players()
    table.tap(4)
    table.long_hold()
    table.press()
    assert (table.frame.lamp, table.view.is_playing) == (False, False)
    frames = roll_call(table)
    assert [frame.lights for frame in frames] == [{1}, {4}, {7}, {10}]
    for number, frame in enumerate(frames):
        assert eyes.shows(frame.image, f"PLAYER {number + 1}")
        assert eyes.apart(eyes.pointer(frame.image), 90 * number) < 8
    table.tap()
    assert table.is_at(AwaitingRoll)


@pytest.mark.parametrize(
    ("people", "names"), [(1, ["Player 1", "Pip", "Bolt"]), (2, ["Player 1", "Player 2", "Pip"])]
)
def test_one_or_two_people_get_computers_until_more_come(people, names):
    table = Players()
    table.count_in(people)
    assert table.names == names
    for _ in range(3 - people):
        table.menu(Item.ONE_MORE)
    assert table.names == ["Player 1", "Player 2", "Player 3"]


def test_known_players_get_a_roll_call_that_one_tap_cuts_short():
    assert len(roll_call(Players(names=NAMES))) == 4
    table = Players(names=NAMES)
    table.until_at(RollCall(2))
    table.tap()
    assert table.is_at(AwaitingRoll)


def test_after_a_leaver_of_forty_only_the_neighbours_are_called_within_six_seconds():
    table, calls = Players(players=40), []
    table.wait(60)
    table.watchers.append(lambda _: table.is_at(RollCall) and calls.append((table.now, table.text)))
    table.menu(Item.LEAVE, table.seated[9])
    table.wait(60)
    assert {text for _, text in calls} == {"Seat 9: Player 9.", "Seat 10: Player 11."}
    assert calls[-1][0] - calls[0][0] <= 6


def test_after_a_change_in_mid_game_the_next_game_opens_with_a_roll_call():
    table = Players(names=NAMES)
    table.tap()
    table.menu(Item.JOIN, table.seated[0])
    table.rush_to_the_end()
    table.press()
    assert [frame.text for frame in roll_call(table)] == [
        "Seat 1: Ann.",
        "Seat 2: Player 5.",
        "Seat 3: Ben.",
    ]
    table.rush_to_the_end()
    table.press()
    assert not roll_call(table)


def a_month_later(**settings):
    table = Players(**settings)
    table.count_in(4)
    table.play_a_game(winner=table.seated[1])
    return table.restarted(**settings)


def test_the_same_people_start_with_one_tap_and_keep_their_night():
    table = a_month_later(stake=1)
    assert table.is_at(SamePeople)
    table.tap()
    assert table.is_at(AwaitingRoll)
    assert (table.game.start.roller, table.owed[2]) == (2, 900)


def test_a_win_that_a_power_cut_hid_is_named_with_the_question():
    table = Players.opening("C C", names=NAMES[:3], tokens=1)
    table.tap()
    table.press()
    table = table.restarted(names=NAMES[:3])
    assert table.text.startswith("Cy won the last game. The same 3 players?")
    table.wait(4)
    assert eyes.shows(table.frame.image, "WINNER")


def test_other_people_see_the_open_debts_and_may_go_back():
    table = a_month_later(stake=1)
    table.long_hold()
    assert "Player 1 pays Player 2 $3." in table.text
    table.tap()
    assert (table.is_at(Won), table.owed[2]) == (True, 900)


@pytest.mark.parametrize("stake", ["", "1"])
def test_other_people_are_counted_into_a_new_night(stake):
    table = a_month_later(stake=stake)
    table.long_hold()
    if stake:
        table.hold()
        table.pick_setting("tokens", 2)
        table.pick(Item.RESUME)
    table.count_in(3)
    assert (table.view.night.number, table.owed) == (2, {})
    assert table.names == ["Player 1", "Player 2", "Player 3"]
    assert bool(table.state.now.earlier_debts) == bool(stake)


def test_with_no_debts_a_second_hold_opens_the_old_tables_menu():
    table = a_month_later()
    table.long_hold()
    table.menu(Item.RESUME)
    assert (table.is_at(Won), table.view.night.scores.games) == (True, 1)


def test_a_new_group_is_not_given_the_files_names():
    table = Players(names=NAMES)
    table.rush_to_the_end()
    table = table.restarted(names=NAMES)
    table.long_hold()
    table.count_in(3)
    assert table.restarted(names=NAMES).names == ["Player 1", "Player 2", "Player 3"]


def test_a_list_that_was_edited_is_not_asked_about():
    table = Players(names=NAMES)
    table.rush_to_the_end()
    assert table.restarted(names=NAMES[:3]).is_at(Ready)


@pytest.mark.parametrize("view", ["far", "map"])
def test_a_game_in_play_offers_a_new_night_in_full_and_a_tap_rolls_on(view):
    table = Players.mid_game([3, 3, 3], "L..", view=view)
    table.wait(6)
    assert all(eyes.shows(table.frame.image, text) for text in ("NEW NIGHT?", "TAP TO ROLL ON."))
    table.tap()
    assert len(table.game.rolls) == 1


def test_after_a_restart_in_a_wild_choice_the_box_says_that_the_default_was_taken():
    table = Players.opening("RW.", names=NAMES, rules="wild")
    table.tap()
    table = table.restarted(names=NAMES)
    assert all(eyes.shows(table.frame.image, text) for text in ("BY DEFAULT", "DI"))
    assert "By default, the last roll took from Di." in table.text
