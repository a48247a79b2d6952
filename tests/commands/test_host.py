"""How a phone becomes the host's, and what it can then do."""

import json
import random

import pytest

from lcrbox.commands import CallMe, Claim, Me, Sender, Take, Throw
from lcrbox.flows.menu import Item
from lcrbox.night.actions import (
    Add,
    AddComputers,
    GiveUp,
    Leave,
    MoveSeat,
    NewNight,
    Rename,
    Set,
    Start,
    Unlink,
)
from lcrbox.scenes.menu import Approval
from lcrbox.scenes.table import AwaitingRoll, Cheering, Ready, Tumbling
from lcrbox.web.views.changes import Changes
from tests.phones import AT_HOME, Phone
from tests.table import Players

ANN, BEN, CY, DI = 1, 2, 3, 4
NAMES = ["Ann", "Ben", "Cy", "Di"]


def is_host(phone):
    return phone.ask(Set({})) is None


@pytest.fixture
def game():
    return Players.mid_game([3, 3, 3, 3], "......", names=NAMES)


def test_between_games_a_tap_says_no_and_starts_nothing():
    table = Players(names=NAMES)
    ben = Phone(table, place=BEN)
    ben.ask(Me.BE_HOST)
    assert table.text == "Make Ben host? Hold for yes, or tap for no."
    table.tap()
    assert not table.view.is_playing
    assert not table.state.requests.waiting
    assert not is_host(ben)


def test_no_answer_is_no(game):
    ben = Phone(game, place=BEN)
    ben.ask(Me.BE_HOST)
    game.wait(61)
    game.long_hold()
    assert game.is_in_menu
    assert not is_host(ben)


def test_a_throw_under_way_is_made_and_the_question_follows_it(game):
    ben = Phone(game, place=BEN)
    game.down()
    ben.ask(Me.BE_HOST)
    game.wait(1.5)
    game.up()
    game.until(lambda: game.showing.asks)
    assert len(game.game.rolls) == 1


def test_a_hold_that_began_before_the_question_is_no_yes(game):
    ben = Phone(game, place=BEN)
    game.press()
    game.until_at(Tumbling)
    ben.ask(Me.BE_HOST)
    game.down()
    game.wait(9)
    game.up()
    assert not is_host(ben)


def test_asking_again_replaces_the_host(game):
    ann, ben = Phone(game, place=ANN).become_host(), Phone(game, place=BEN).become_host()
    assert (is_host(ann), is_host(ben)) == (False, True)


def test_a_yes_is_for_the_person_that_the_box_named(game):
    phone = Phone(game, place=BEN)
    phone.ask(Me.BE_HOST)
    phone.converse(Me.NOT_ME, "yes")
    assert game.is_at(AwaitingRoll)
    phone.ask(Claim("", CY))
    game.long_hold()
    assert not is_host(phone)


@pytest.mark.parametrize("by_the_twin", [False, True])
def test_a_phone_that_is_unlinked_is_the_hosts_no_more(game, by_the_twin):
    host = Phone(game, place=BEN).become_host()
    assert (game.ask(Unlink(BEN)) if by_the_twin else host.agree(Me.NOT_ME)) is None
    assert not is_host(host)


def test_the_question_comes_up_over_the_code_that_was_just_scanned():
    table = Players(names=NAMES, guests="network")
    table.menu(Item.PHONES)
    Phone(table, place=BEN).ask(Me.BE_HOST)
    assert table.is_at(Approval)


def test_nobody_can_keep_the_question_up():
    game = Players(names=NAMES)
    ben = Phone(game, place=BEN)
    for _ in range(3):
        assert ben.ask(Me.BE_HOST) is None
        game.tap()
    assert "try again" in ben.ask(Me.BE_HOST)
    game.skip(120)
    assert ben.ask(Me.BE_HOST) is None


def test_the_host_names_the_counted_orders_them_and_removes_one():
    table = Players(players=4)
    host = Phone(table, "Maya", place=2).become_host()
    host.ask(Add("Gran; Ben, Sam,Zoë"))
    assert table.names == ["Gran", "Maya", "Ben", "Sam", "Zoë"]
    host.ask(MoveSeat(table.seated[-1].id, seat=1))
    host.ask(Leave(table.seated[-1].id))
    assert table.names == ["Zoë", "Gran", "Maya", "Ben"]


def test_a_list_with_one_bad_name_adds_nobody(game):
    assert "200" in Phone(game, place=ANN).become_host().ask(Add("Ed, " + "x" * 300))
    assert game.names == NAMES


def test_the_host_frees_the_place_of_a_flat_phone(game):
    host, flat = Phone(game, place=ANN).become_host(), Phone(game, place=BEN)
    host.ask(Unlink(BEN))
    assert Phone(game, key="borrowed").ask(Claim("", BEN)) is None
    assert flat.ask(Me.AWAY) == "take a place first"


def test_the_host_cannot_start_a_game_or_a_night_over_the_last_roll():
    table = Players.later_on([1, 2, 0], "C", names=NAMES[:3])
    host = Phone(table, place=ANN).become_host()
    table.press()
    assert "finish this game" in host.ask(Start())
    assert "finish this game" in host.agree(NewNight())
    table.until_at(Cheering)
    assert host.ask(Start()) is None
    table.until_my_turn()
    assert table.view.game.table.tokens == (3, 3, 3)


def test_a_new_night_keeps_the_people_and_the_host_and_changes_the_code():
    table = Players(guests="network", stake=1)
    ann, ben, _ = (Phone(table, name) for name in NAMES[:3])
    ben.become_host()
    table.play_a_game(winner=table.seated[0])
    code = table.showing.invite.code
    assert ben.agree(NewNight()) is None
    assert table.is_at(Ready)
    assert (table.names, table.owed) == (NAMES[:3], {})
    assert table.showing.invite.code != code
    assert (is_host(ben), ben.player.label) == (True, "Ben")
    assert ann.ask(Me.AWAY) == "take a place first"


@pytest.mark.parametrize("name", ["Sam", ""])
def test_a_host_with_a_namesake_or_no_name_keeps_their_place_in_a_new_night(name):
    table = Players(guests="network", names=[name, "Ben", name], players=4)
    host = Phone(table, place=3).become_host()
    assert host.agree(NewNight()) is None
    assert host.player == table.seated[2]


def test_start_on_the_morning_after_starts_no_game_at_a_table_that_the_host_has_not_seen():
    table = Players(guests="network", names=NAMES)
    host = Phone(table, place=ANN).become_host()
    host.ask(Add("Ed"))
    table.skip(9 * 3600)
    assert "a new night has just begun" in host.ask(Start())
    assert (table.view.is_playing, table.names) == (False, NAMES)
    assert host.ask(Start()) == "only the host can do that"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_a_party_that_does_everything_at_once_breaks_nothing(seed):
    dice = random.Random(seed)
    table = Players(guests="network", pace="fast", stake=1, rules="wild", tokens=2)
    changes = Changes(lambda: table.state.now.layers, lambda: table.state.now.guests)
    told = {}

    def check_the_pages(frame):
        told.update(
            {kind: json.loads(text) for kind, text in changes.since_last(table.showing).items()}
        )
        known = {person["id"] for person in told["night"]["people"]}
        assert {*told["now"]["seats"], *told["auth"]["phones"].values()} <= known
        assert len(told["now"]["tokens"]) == len(told["now"]["seats"])

    table.watchers.append(check_the_pages)
    table.ask(AT_HOME, Sender.PAGES_SERVICE)
    for _ in range(500):
        who = dice.randint(1, 7) + min(table.view.night.roster.visits, default=1) - 1
        name = dice.choice([*NAMES, "Player 2", ""])
        turn = told["now"].get("turn", 0)
        own = [Claim(name), Claim(name, who), CallMe(name), Throw(turn), Take(turn, 0, who), *Me]
        form = dice.choice([{"names": "Ann, Cy, Ed"}, {"players": 5}, {"pay": "coins"}])
        for_all = [
            Add(name),
            Rename(who, name),
            MoveSeat(who, 2),
            Leave(who),
            Set(form),
            AddComputers(),
            Start(),
            GiveUp(),
            NewNight(),
        ]
        match dice.randrange(8):
            case 0 | 1 | 2:
                Phone(table, key=dice.choice("abcde")).agree(dice.choice(own))
            case 3:
                table.agree(dice.choice(for_all))
            case 4:
                table.press(dice.choice([1, 2.6]))
            case _:
                table.press()
        table.skip(dice.choice([0, 0.1, 1]))
    assert sum(table.owed.values()) == 0
