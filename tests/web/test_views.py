"""What the pages are told, and when."""

import json

import pytest

from lcrbox.flows.menu import Item
from lcrbox.night.actions import (
    GiveUp,
    Leave,
    NewNight,
    Paid,
)
from lcrbox.scenes.table import Landed, Settled, Won
from lcrbox.web.views import twin
from lcrbox.web.views.changes import Changes
from tests import eyes
from tests.table import Players

NAMES = ["Ann", "Ben", "Cy"]


class Told(dict):
    """The latest of each message, and all of their text."""

    def __init__(self, table):
        self.text, changes = (
            "",
            Changes(lambda: table.state.now.layers, lambda: table.state.now.guests),
        )

        def hear(frame):
            for kind, text in changes.since_last(table.showing).items():
                self[kind], self.text = json.loads(text), self.text + text

        table.watchers.append(hear)
        hear(table.frame)


def test_nothing_of_the_last_roll_is_told_before_the_box_shows_it():
    table = Players.mid_game([1, 2, 0], "C", names=NAMES, stake=1)
    told = Told(table)
    before = dict(told)
    table.press()
    assert told["now"]["dice"] == "?"
    assert told["now"]["tokens"] == [1, 2, 0]
    assert {**told, "now": None} == {**before, "now": None}
    table.until_at(Landed)
    assert (told["now"]["dice"], told["night"]["payments"]) == ("C", [])
    table.until_at(Won)
    assert (told["now"]["title"], told["now"]["prize"]) == ("Ben wins!", "$3")
    assert [due["text"] for due in told["night"]["payments"]] == [
        "Ann pays Ben $1",
        "Cy pays Ben $1",
    ]


def test_each_player_hears_what_happened_to_them():
    table = Players.mid_game([3, 3, 3], "LCR", names=NAMES)
    told = Told(table)
    table.press()
    table.until_at(Settled)
    assert told["rolls"]["news"] == {
        "1": ["You gave Ben one.", "You put one in the pot.", "You gave Cy one."],
        "2": ["Ann gave you one."],
        "3": ["Ann gave you one."],
    }


def test_no_seed_is_ever_told_even_when_the_box_shows_one():
    table = Players(names=NAMES)
    told = Told(table)
    table.rush_to_the_end()
    table.menu(Item.CHECK_DICE)
    table.tap()
    assert table.game.seed.hex() in table.text
    assert table.game.seed.hex()[:8] not in told.text.replace(" ", "")


def test_changes_in_mid_game_are_a_lasting_note_beside_the_game_in_play():
    table = Players.mid_game([3, 3, 3], "", names=NAMES)
    told = Told(table)
    table.set(names="Ann, Ben, Cy, Di", rules="dot-to-win", tokens=1, stake="0.5")
    assert (told["now"]["seats"], len(told["night"]["rules"])) == ([1, 2, 3], 1)
    assert told["night"]["next"][:4] == [
        "The players are: Ann, Ben, Cy, Di.",
        "Dot to win: hold the last tokens, and then roll nothing but dots.",
        "Each starts with 1 token.",
        "Each token is worth $0.50.",
    ]


def test_who_pays_whom_outlasts_a_new_night():
    table = Players(names=NAMES, stake=1)
    told = Told(table)
    table.play_a_game(winner=table.seated[2])
    table.converse(NewNight(), "yes")
    assert told["night"]["payments"] == []
    assert [(due["night"], due["text"]) for due in told["private"]["tv"]["earlier"]] == [
        (1, "Ann pays Cy $3"),
        (1, "Ben pays Cy $3"),
    ]


def test_long_names_are_cut_and_still_differ():
    start = "Maria de los Angeles Fernandez "
    names = [
        each["name"]
        for each in Told(Players(names=[start + "A", start + "B", "Cy"]))["night"]["people"]
    ]
    assert names == ["Maria de los Ange…", "Maria de los Ange… 2", "Cy"]


def test_the_note_stays_while_the_winner_is_shown_in_the_old_seats():
    table = Players.mid_game([1, 2, 0], "C", names=NAMES)
    told = Told(table)
    table.set(names="Ann, Ben, Cy, Di")
    table.tap()
    assert told["night"]["next"] == ["The players are: Ann, Ben, Cy, Di."]


def test_the_pages_say_whose_coins_go_back():
    table = Players.later_on([1, 5, 3], names=NAMES, stake=1, pay="coins")
    told = Told(table)
    table.converse(GiveUp(), "yes")
    assert told["now"]["text"] == "Put every coin in the pot: $9 in all."
    assert told["night"]["coins_pot"] == "Put every coin in the pot: $9 in all."
    rows = [row["text"] for row in told["night"]["coins_back"]]
    assert rows == ["Ann takes $3", "Ben takes $3", "Cy takes $3"]


def test_after_a_restart_the_start_screen_has_no_old_prize():
    table = Players(names=NAMES, stake=1)
    table.rush_to_the_end()
    now = Told(table.restarted(names=NAMES, stake=1))["now"]
    assert (now["title"], now["tokens"], now["pot"]) == ("Ready to play", [3, 3, 3], 0)
    assert "prize" not in now


def test_each_player_is_told_their_own_result_until_the_next_game():
    table = Players(names=[*NAMES, "Di"], stake=0.25)
    told = Told(table)
    table.play_a_game(winner=table.seated[1])
    lost = dict.fromkeys("134", "You lost $0.75")
    assert told["night"]["result"] == lost | {"2": "You won $2.25"}
    table.ask(Paid(table.view.account.due[0]))
    assert [each["text"] for each in told["night"]["paid"]] == ["Ann paid Ben $0.75"]
    table.press()
    assert told["night"]["result"] == {}


def test_a_right_to_left_name_is_isolated_in_every_sentence():
    name = "שרה"
    table = Players.mid_game([1, 2, 0], "C", names=["Ann", name, "Cy"], stake=1)
    told, said = Told(table), []

    def hear_the_twin(frame):
        now = table.state.now
        said.extend(twin.status(table.showing, now.layers, now.guests)["night"])
        said.extend([twin.frame(frame, table.showing)["text"], told["now"]["text"]])

    table.watchers.append(hear_the_twin)
    table.tap()
    said.append(table.ask(Leave(2)).text)
    table.converse(Leave(2), "yes", "later")
    said.append(table.ask(Leave(2)))
    assert f"Wins: \u2068{name}\u2069 (1)" in said
    assert not [each for each in said if name in each.replace(f"\u2068{name}\u2069", "")]
    assert not [each for each in said if "\u2068\u2068" in each]


def test_the_twin_says_you_where_the_box_does():
    table = Players(players=3, computers=[2, 3])
    table.play_a_game(winner=table.seated[0])
    status = twin.status(table.showing, table.state.now.layers, table.state.now.guests)
    assert (status["night"][0], status["table"]["lobby"][0]) == ("Wins: You (1)", "Playing: You.")
    assert status["seats"][0]["name"] == "Player 1"


def test_a_computer_past_the_tenth_never_reads_like_a_person():
    table = Players(players=12, names=["Computer 11"], computers=list(range(2, 13)))
    shown = [each["name"] for each in Told(table)["night"]["people"]]
    assert shown[-1].startswith("Computer ")
    assert len(set(shown)) == 12


def press_and_hint(table):
    frame = twin.frame(table.frame, table.showing)
    return frame["press"], frame["hint"]


def test_the_twins_button_says_what_it_does():
    table = Players()
    assert press_and_hint(table) == ("Count me in", "")
    table.set(names=NAMES)
    assert press_and_hint(table) == ("Start", "")
    table.rush_to_the_end()
    assert press_and_hint(table) == ("Play again", "")
    table.open_menu()
    assert press_and_hint(table) == ("Next", "")

    table = Players.mid_game([3, 3, 3], "W..", rules="wild")
    assert press_and_hint(table) == ("Roll", "")
    table.tap()
    assert press_and_hint(table) == ("Next seat", "")


@pytest.mark.parametrize("view", ["far", "map", "hand"])
def test_the_box_and_the_pages_say_that_a_press_hurries_the_computers(view):
    table = Players.mid_game([3, 3, 3], "......", computers=[2, 3], view=view)
    told = Told(table)
    table.tap()
    hint = "Press the big button to hurry the computers."
    assert (press_and_hint(table), told["now"]["hint"]) == (("Hurry", hint), hint)
    assert eyes.shows(table.frame.image, "TAP TO HURRY")
    table.until_my_turn()
    assert (press_and_hint(table), told["now"]["hint"]) == (("Roll", ""), "")


@pytest.mark.parametrize(
    ("typed", "name", "title"), [("", "You", "Your roll!"), ("Ann", "Ann", "Ann to roll")]
)
def test_a_lone_player_has_one_name(typed, name, title):
    table = Players.mid_game([3, 3, 3], "", names=[typed, "", ""], computers=[2, 3])
    told = Told(table)
    assert eyes.shows(table.frame.image, name.upper())
    assert (told["night"]["people"][0]["name"], told["now"]["title"]) == (name, title)
    table.converse(GiveUp(), "yes")
    assert "Player 1" not in told.text


def test_a_rolls_caption_stays_until_the_next_dice_land():
    table = Players.mid_game([3, 3, 3], "LC.RRR", names=NAMES)
    told = Told(table)
    table.tap()
    table.press()
    assert told["now"]["text"] == "Ann: one to Ben, one to the pot."
    table.until_at(Landed)
    assert told["now"]["text"] == "Ben rolled right, right, right."


def test_play_by_play_has_every_roll_of_a_long_game():
    table = Players(players=12)
    table.rush_to_the_end()
    log = twin.status(table.showing, table.state.now.layers, table.state.now.guests)["log"]
    rollers = [int(line.split()[1]) for line in log["rolls"]]
    assert len(rollers) > 60
    assert (log["first"], rollers) == (1, [roll.seat for roll in table.game.rolls])


@pytest.mark.parametrize("pay", ["tab", "coins"])
def test_what_someone_has_won_tonight_does_not_change_when_they_are_paid(pay):
    table = Players(names=NAMES, stake=1, pay=pay)
    told = Told(table)
    for winner in (0, 0, 1):
        table.play_a_game(winner=table.seated[winner])
    for due in table.view.account.due:
        table.ask(Paid(due))
    sums = [(each["net"], each["owes"], each["owed"]) for each in told["night"]["people"]]
    assert sums == [("+$9", "", ""), ("$0", "", ""), ("-$9", "", "")]
