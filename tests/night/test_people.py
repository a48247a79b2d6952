"""Money and names stay with the person, whoever comes and goes."""

import json
import random
from collections import Counter
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lcrbox.flows.menu import Item
from lcrbox.night.actions import Back, Join, Leave, MoveSeat, Rename
from lcrbox.night.questions import Answer
from lcrbox.scenes.menu import Computers, Page
from lcrbox.store import Store
from tests.table import Flushed, Players


def count_again(table, people, *picks):
    table.menu(Item.PLAYERS)
    table.tap(people)
    table.long_hold()
    for pick in picks:
        while table.is_at(Page):
            table.tap()
        table.pick(pick)
    table.until(lambda: table.frame.lamp)


def ids(table):
    return [player.id for player in table.seated]


def test_a_debt_stays_with_the_sam_who_ran_it_up():
    table = Players(names=["Sam", "Ben", "Sam", "Maya"], stake=1)
    first_sam, ben, second_sam, maya = table.seated
    for _ in range(3):
        table.play_a_game(winner=second_sam)
    count_again(table, 3, first_sam, Answer.LATER)
    table.play_a_game(winner=ben)
    assert table.names == ["Ben", "Sam 2", "Maya"]
    assert table.owed == {first_sam.id: -900, ben.id: -300, second_sam.id: 2400, maya.id: -1200}


def test_when_ben_leaves_each_sam_still_has_one_account():
    table = Players(names=["Sam", "Ben", "Sam", "Maya"], stake=1)
    first_sam, ben, second_sam, maya = table.seated
    table.play_a_game(winner=second_sam)
    table.set(names="Sam, Sam, Maya")
    table.play_a_game(winner=second_sam)
    assert table.owed == {first_sam.id: -600, ben.id: -300, second_sam.id: 1500, maya.id: -600}


def test_a_namesake_who_comes_back_gets_their_own_account():
    table = Players(names=["Sam", "Ben", "Sam", "Maya"], stake=1)
    before = table.seated
    table.play_a_game(winner=before[1])
    count_again(table, 3, before[0], Answer.LATER)
    table.set(names="Sam, Ben, Sam, Maya")
    assert ids(table) == [player.id for player in before]


@pytest.mark.parametrize(
    ("typed", "mended"),
    [("ana", "Ana"), ("MaryAnn", "Mary  Ann"), ("Zoe\u0308", "ZOË"), ("\uff22\uff4f", "Bo")],
)
def test_mending_a_names_case_spacing_or_form_keeps_the_money_together(typed, mended):
    table = Players(names=[typed, "Ben", "Cy"], stake=1)
    ana, ben, cy = table.seated
    table.play_a_game(winner=ana)
    table.set(names=f"{mended}, Ben, Cy")
    table.play_a_game(winner=ana)
    assert table.owed == {ana.id: 1200, ben.id: -600, cy.id: -600}
    assert table.names[0] == " ".join(mended.split())


def test_another_name_is_a_newcomer_but_a_rename_is_the_same_person():
    table = Players(names=["Ann", "Ben", "Cy"], stake=1)
    ann, ben, cy = table.seated
    table.play_a_game(winner=ann)
    table.set(names="Ann, Bob, Cy")
    assert table.ask(Rename(cy.id, "Cyril")) is None
    table.play_a_game(winner=ann)
    bob = table.seated[1]
    assert table.names == ["Ann", "Bob", "Cyril"]
    assert table.owed == {ann.id: 1200, ben.id: -300, bob.id: -300, cy.id: -600}


def test_naming_a_seat_that_had_no_name_names_that_person():
    table = Players(players=4, stake=1)
    before = ids(table)
    table.play_a_game(winner=table.seated[2])
    table.set(names="Ann, , Cy")
    assert (ids(table), table.names) == (before, ["Ann", "Player 2", "Cy", "Player 4"])


def test_a_list_may_call_people_what_the_box_calls_them():
    table = Players(players=4, names=["Sam", "", "Sam"])
    table.play_a_game(winner=table.seated[0])
    table.set(players=3, names="Player 4, Sam 2, Player 2")
    assert (ids(table), table.names) == ([4, 3, 2], ["Player 4", "Sam 2", "Player 2"])


def test_at_an_unnamed_table_people_keep_their_number_and_a_newcomer_gets_a_new_one():
    table = Players(players=5, stake=1)
    leaver, winner = table.seated[1], table.seated[4]
    table.play_a_game(winner)
    count_again(table, 4, leaver, Answer.LATER)
    count_again(table, 5, Answer.SOMEONE_NEW)
    assert table.names == ["Player 1", "Player 3", "Player 4", "Player 5", "Player 6"]
    table.tap()
    assert table.view.game.player(table.game.start.roller).id == winner.id
    assert table.owed == {1: -300, 2: -300, 3: -300, 4: -300, 5: 1200}


def test_a_newcomer_in_the_last_winners_seat_does_not_start_by_right():
    table = Players(names=["Ann", "Ben", "Cy"])
    table.play_a_game(winner=table.seated[1])
    table.set(names="Ann, Di, Cy")
    table.tap()
    assert table.game.roll_off


def test_names_typed_in_the_page_outlast_a_count_a_new_night_and_a_restart():
    file = {"names": ["Ann", "Ben", "Cy", "Di"]}
    table = Players(**file)
    table.set(names="Eve, Flo, Gus")
    count_again(table, 3)
    assert table.names == ["Eve", "Flo", "Gus"]
    table.play_a_game(winner=table.seated[0])
    table.ask(Rename(table.seated[2].id, "Gustav"))
    table.menu(Item.NEW_NIGHT)
    table.hold()
    assert table.view.night.number == 2
    assert table.names == table.restarted(**file).names == ["Eve", "Flo", "Gustav"]


def test_whoever_went_home_early_is_in_the_files_list_again_the_next_night():
    table = Players(names=["Ann", "Ben", "Cy", "Di"])
    table.play_a_game(winner=table.seated[0])
    count_again(table, 3, table.seated[1])
    table.menu(Item.POWER_OFF)
    table.hold()
    names = ["Ann", "Ben", "Cy", "Di"]
    assert table.restarted(names=names).names == names


def test_no_computers_takes_out_the_computer_and_not_the_last_person():
    table = Players(names=["Ann", "", "Ben", "Cy"], computers=[2])
    table.menu(Item.COMPUTERS, Computers(0, seats=3))
    assert table.names == ["Ann", "Ben", "Cy"]


def test_a_person_called_pip_is_not_the_computer():
    table = Players(names=["Ann", "Ben"])
    computer = table.seated[2]
    table.play_a_game(winner=computer)
    table.set(names="Ann, Ben, Pip")
    assert table.seated[2].id not in table.view.night.scores.wins
    assert table.names[2] != computer.label


def test_a_flag_only_seeds_the_table():
    flags = {"names": ("Ann", "Ben", "Cy", "Di")}
    table = Players(flags=flags)
    count_again(table, 3, table.seated[1])
    assert table.restarted(flags=flags).names == ["Ann", "Cy", "Di"]
    assert table.restarted(flags={"names": ("Di", "Ben", "Ann")}).names == [
        "Di",
        "Ben",
        "Ann",
    ]


def test_the_history_and_the_settings_follow_the_people(tmp_path, lcrbox):
    with closing(Store(tmp_path / "state")) as store:
        table = Players(Flushed(store))
        table.set(names="Sam, Ben, Sam, Maya", stake="1")
        first_sam, ben, second_sam, _ = table.seated
        table.play_a_game(winner=second_sam)
        count_again(table, 3, first_sam, Answer.LATER)
        table.play_a_game(winner=second_sam)
        table.ask(Rename(ben.id, "Benji"))
    games = json.loads(lcrbox("history", "--json").out)
    assert [game["ids"] for game in games] == [[1, 2, 3, 4], [2, 3, 4]]
    assert sorted(lcrbox("history").out.splitlines()[-3:]) == [
        "  Benji pays Sam 2 $6",
        "  Maya pays Sam 2 $6",
        "  Sam pays Sam 2 $3",
    ]
    report = json.loads(lcrbox("settings", "--json").out)
    assert [report[key] for key in ("players", "names", "computers")] == [
        {"value": value, "from": "menu"} for value in (3, ["Benji", "Sam", "Maya"], [])
    ]


class Guest:
    """The plain model of a person: a name, and a pocket."""

    def __init__(self, name, player_id=None):
        self.name, self.id, self.cents = name, player_id, 0


NAMES = ["", "", "Sam", "sam", "Sam 2", "Player 2", "Pip", "Zoë", "李娜"]
DEEDS = ["join", "leave", "return", "rename", "reorder", "game", "game", "restart"]


@settings(max_examples=20)
@given(st.lists(st.sampled_from(DEEDS), min_size=8, max_size=25), st.integers(0, 9999))
def test_each_persons_money_is_their_own_through_any_evening(tmp_path_factory, deeds, seed):
    def switched_on():
        store = Store(folder)
        return store, Players(Flushed(store), names=["Sam", "Ben", "Sam", ""], stake=0.35, tokens=1)

    folder = tmp_path_factory.mktemp("evening")
    store, table = switched_on()
    here, gone = [Guest(player.name, player.id) for player in table.seated], []
    dice = random.Random(seed)
    for deed in deeds:
        roster, guest = table.session.roster, dice.choice(here)
        if deed == "join":
            table.state.apply(Join(after=guest.id), {})
            place = here.index(guest) + 1
            here.insert(place, Guest("", table.session.roster.seats[place]))
        elif deed == "leave" and len(here) > 3:
            table.agree(Leave(guest.id))
            here.remove(guest)
            if guest.cents or roster.visit(roster[guest.id]).has_played:
                gone.append(guest)
        elif deed == "return" and gone:
            here.insert(here.index(guest) + 1, back := gone.pop(dice.randrange(len(gone))))
            table.state.apply(Back(back.id, after=guest.id), {})
            table.ask(MoveSeat(back.id, here.index(back) + 1))
        elif deed == "rename":
            guest.name = dice.choice(NAMES)
            rename_to_someone_new(table, guest)
        elif deed == "reorder":
            # A list cannot tell namesakes apart, so they keep their order among themselves.
            names = dice.sample([each.name for each in here], len(here))
            here = [_take_first(here, name) for name in names]
            table.set(
                players=len(here), names=[dice.choice([name, name.upper()]) for name in names]
            )
        elif deed == "game":
            table.rush_to_the_end()
            for each in here:
                each.cents -= 35
            here[table.game.winner - 1].cents += 35 * len(here)
        elif deed == "restart":
            store.close()
            store, table = switched_on()
        table.skip(0)
        assert ids(table) == [each.id for each in here]
        assert len({each.id for each in here + gone}) == len(here + gone)
        assert table.owed == {each.id: each.cents for each in here + gone if each.cents}
        labels = Counter(player.label.casefold() for player in table.view.night.roster.players)
        assert max(labels.values()) == 1
    store.close()


def rename_to_someone_new(table, guest):
    if question := table.ask(Rename(guest.id, guest.name)):
        assert table.ask(Rename(guest.id, guest.name), answers={question.id: "other"}) is None


def _take_first(guests, name):
    guest = next(each for each in guests if each.name.lower() == name.lower())
    guests.remove(guest)
    return guest
