"""How a guest gets a place back, and what the box asks while guests are arriving."""

import pytest

from lcrbox.commands import Approve, Claim, Me, ShowSettling
from lcrbox.flows.menu import Item
from lcrbox.night.actions import Add, AddComputers, Leave, NewNight, Set, Start
from lcrbox.night.questions import About, Answer
from lcrbox.scenes.table import AwaitingRoll, Ready
from tests import eyes
from tests.phones import Phone
from tests.table import Players
from tests.web.test_views import Told

ANN, BEN, CY, DI = 1, 2, 3, 4
NAMES = ["Ann", "Ben", "Cy", "Di"]


@pytest.fixture
def table():
    return Players.mid_game([3, 3, 3, 3], "......", names=NAMES)


@pytest.fixture
def host(table):
    return Phone(table, place=ANN).become_host()


@pytest.fixture
def new(table):
    return Phone(table, key="new")


def places(table):
    return table.state.now.guests.phones


def test_a_guest_who_lost_their_key_gets_their_place_back_with_a_hold(table, new):
    old, told = Phone(table, place=BEN), Told(table)
    assert new.converse(Claim("ben"), "same") == ["same person"]
    assert (places(table), told["auth"]["waiting"]) == ({old.key: BEN}, {"new": "place"})
    table.long_hold()
    assert (places(table), told["auth"]["waiting"], table.names) == ({"new": BEN}, {}, NAMES)
    assert old.ask(Me.AWAY) == "take a place first"
    assert not table.game.rolls


def test_the_hosts_tap_says_yes_and_clears_the_boxs_question(table, host, new):
    old, told = Phone(table, place=BEN), Told(table)
    new.converse(Claim("", BEN))
    assert [each["id"] for each in told["night"]["requests"]] == [BEN]
    assert old.ask(Approve(BEN, True)) == new.ask(Approve(BEN, True)) == "only the host can do that"
    assert "no phone is asking" in host.ask(Approve(CY, True))
    assert host.ask(Approve(BEN, True)) is None
    assert (places(table)["new"], told["night"]["requests"]) == (BEN, [])
    assert table.is_at(AwaitingRoll)


def test_play_goes_on_under_a_request_and_no_roll_answers_it(table, host, new):
    ben, told = Phone(table, place=BEN), Told(table)
    new.converse(Claim("", BEN))
    assert (told["now"]["scene"], told["now"]["title"]) == ("roll", "Ann to roll")
    table.tap()
    assert ben.roll() is None
    table.until_my_turn()
    assert len(table.game.rolls) == 2
    assert (told["auth"]["waiting"], told["auth"]["declined"]) == ({"new": "place"}, {})
    assert host.ask(Approve(BEN, True)) is None
    assert places(table)["new"] == BEN


def test_in_a_game_the_request_takes_turns_with_the_rollers_screen(table, new):
    Phone(table, place=BEN)
    table.tap()
    new.converse(Claim("", BEN))
    seen = set()
    for _ in range(4):
        table.wait(1)
        seen.add(eyes.shows(table.frame.image, "TAP: ROLL, HOLD: YES"))
    assert seen == {True, False}


def test_a_phone_that_has_lost_its_place_is_told_which(table, new):
    old, told = Phone(table, place=CY), Told(table)
    for place in (BEN, CY):
        old.converse(Me.NOT_ME, "yes")
        old.converse(Claim("", place))
    assert told["auth"]["lost"] == {}
    new.converse(Claim("", CY))
    new.get_a_yes()
    assert told["auth"]["lost"] == {old.key: CY}


@pytest.mark.parametrize("no", ["wait", "host"])
def test_a_request_that_got_no_is_told_so_until_it_asks_again(table, host, new, no):
    Phone(table, place=BEN)
    told = Told(table)
    new.converse(Claim("", BEN))
    if no == "host":
        host.ask(Approve(BEN, False))
    else:
        table.wait(61)
    assert (told["auth"]["declined"], "new" in places(table)) == ({"new": "place"}, False)
    new.converse(Claim("", BEN))
    assert told["auth"]["declined"] == {}


def test_the_hosts_own_place_needs_the_box_and_its_rights_go_with_it(table, host, new):
    told = Told(table)
    new.converse(Claim("", ANN))
    assert told["night"]["requests"] == []
    assert "big button" in host.ask(Approve(ANN, True))
    table.long_hold()
    assert (host.ask(Set({})), new.ask(Set({}))) == ("only the host can do that", None)


def test_the_host_cannot_make_another_phone_host(table, host):
    Phone(table, place=BEN).ask(Me.BE_HOST)
    assert "big button" in host.ask(Approve(BEN, True))


def test_requests_for_places_and_to_be_host_share_their_limits():
    table = Players(names=NAMES)
    new = Phone(table, key="new")
    old = Phone(table, place=BEN)
    for _ in range(3):
        new.converse(Claim("", BEN))
        new.converse(Claim("", BEN))
        assert "try again" in Phone(table, key="third").ask(Claim("", BEN))
        table.tap()
    assert "try again" in new.ask(Claim("", BEN))
    assert "try again" in old.ask(Me.BE_HOST)


def test_a_phone_that_takes_another_seat_stops_waiting(table, new):
    Phone(table, place=BEN)
    new.converse(Claim("", BEN))
    new.converse(Claim("Zed"))
    assert table.is_at(AwaitingRoll)


@pytest.mark.parametrize("by", ["own phone", "another phone"])
def test_someone_who_was_removed_needs_a_yes(table, host, new, by):
    ben, told = Phone(table, place=BEN), Told(table)
    host.ask(Leave(BEN))
    assert [(each["removed"], each["free"]) for each in told["night"]["people"]][:3] == [
        (False, False),
        (True, False),
        (False, True),
    ]
    phone, request = (ben, Me.BACK) if by == "own phone" else (new, Claim("", BEN))
    phone.converse(request)
    assert "Ben" not in table.names
    assert told["night"]["requests"] == [{"id": BEN, "text": "Let Ben back in?"}]
    table.long_hold()
    assert (table.names, phone.player.id) == (NAMES, BEN)


def test_someone_dropped_by_a_list_cannot_leave_by_phone_to_skip_the_yes(table):
    ben = Phone(table, place=BEN)
    table.set(names="Ann, Cy, Di")
    ben.converse(Me.LEAVE)
    ben.converse(Me.BACK)
    assert table.showing.asks


def test_leaving_by_phone_spares_the_yes_once_even_after_a_restart():
    ben = Phone(Players(names=NAMES), place=BEN)
    ben.converse(Me.LEAVE)
    table = ben.table.restarted(names=NAMES)
    ben = Phone(table, key=ben.key)
    ben.converse(Me.BACK)
    assert table.names == NAMES
    table.ask(Leave(BEN))
    ben.converse(Me.BACK)
    assert "Ben" not in table.names


def test_the_slower_of_two_guests_who_pick_one_seat_is_told_who_has_it():
    table = Players(players=4)
    Phone(table, key="a").converse(Claim("Maya", 1))
    cause = Phone(table, key="b").ask(Claim("Zed", 1))
    assert cause == "Maya has just taken that place; pick another"


def test_this_is_not_me_asks(table):
    assert Phone(table, place=BEN).converse(Me.NOT_ME, "yes") == ["not me"]
    assert places(table) == {}


def test_a_double_click_on_start_starts_one_game():
    table = Players(names=NAMES)
    assert [table.ask(Start()) for _ in range(2)] == [None, None]
    table.until_my_turn()
    table.tap()
    assert list(table.storage.games) == [1]
    assert "finish this game" in table.ask(Start())


@pytest.fixture
def lobby():
    table = Players(guests="network")
    Phone(table, "Ann")
    table.until(lambda: table.frame.lamp)
    return table


def test_the_box_asks_before_computers_fill_in_for_guests_but_only_once(lobby):
    assert Told(lobby)["night"]["lobby"][:2] == ["Playing: Ann.", "2 computers play too."]
    lobby.tap(5)
    assert (lobby.scene.heading, lobby.view.is_playing) == (About.FILL_IN, False)
    lobby.pick(Answer.START_NOW)
    assert lobby.view.is_playing
    lobby.rush_to_the_end()
    lobby.press()
    assert lobby.view.is_playing


def test_the_question_goes_when_nobody_answers_or_the_table_fills(lobby):
    lobby.tap()
    lobby.wait(15)
    assert lobby.is_at(Ready)
    lobby.tap()
    Phone(lobby, "Ben")
    Phone(lobby, "Cy")
    lobby.until_at(Ready)
    lobby.tap()
    assert lobby.view.is_playing


def test_the_hosts_start_is_asked_too(lobby):
    assert Phone(lobby, "Ben").become_host().converse(Start(), "yes") == ["fill in"]
    assert lobby.view.is_playing


@pytest.mark.parametrize("action", [AddComputers(), Add("Ben, Cy")])
def test_a_table_that_someone_has_made_up_is_not_asked(lobby, action):
    lobby.ask(action)
    assert lobby.converse(Start()) == []


def test_known_players_with_phones_start_at_one_tap():
    table = Players(names=["Ann", "Ben"], guests="network")
    Phone(table, place=ANN)
    table.press()
    assert table.view.is_playing


def test_the_pages_settle_up_when_asked_and_at_the_end_of_a_night():
    table = Players(names=NAMES, stake=1)
    told = Told(table)
    table.play_a_game(winner=table.seated[0])
    table.ask(ShowSettling(True))
    assert told["night"]["settling"]
    table.play_a_game(winner=table.seated[0])
    assert not told["night"]["settling"]
    table.menu(Item.NEW_NIGHT)
    assert told["night"]["settling"]
    table.converse(NewNight(), "yes")
    assert (told["night"]["settling"], len(told["private"]["tv"]["earlier"])) == (False, 3)


@pytest.mark.parametrize(("key", "names"), [("same", ["José"]), ("other", ["José", "jose 2"])])
def test_a_guest_who_leaves_out_an_accent_is_asked_whether_they_are_here_already(key, names):
    table = Players(names=["José", "Ben", "Cy"], guests="network")
    assert Phone(table, key="new").converse(Claim("jose"), key) == ["same person"]
    assert [name for name in table.names if name not in ("Ben", "Cy")] == names


def test_the_question_on_leaving_says_so_and_adds_up_the_bill():
    table = Players(names=NAMES, stake=1, guests="network")
    ben = Phone(table, place=BEN)
    table.play_a_game(winner=table.seated[0])
    table.until(lambda: table.frame.lamp)
    table.tap()
    question = ben.ask(Me.LEAVE)
    assert question.text.startswith("Ben leaves the table.")
    assert "In all, they pay $6." in question.text
    assert question.options == {"later": "Leave, and settle later"}
