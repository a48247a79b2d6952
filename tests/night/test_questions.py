"""Every sender is asked the same questions, and a question or a refusal changes nothing."""

import itertools

import pytest

from lcrbox.commands import Claim, Me, Take, Throw
from lcrbox.flows.menu import Item
from lcrbox.night import actions
from lcrbox.night.actions import Add, AddComputers, Away, Back, Leave, MoveSeat, Rename, Set, Start
from lcrbox.night.questions import Answer, Question
from lcrbox.scenes.menu import Choice, Refusal
from lcrbox.scenes.table import PutOut, RollCall, Starts
from tests.phones import Phone
from tests.senders import from_every_page, from_every_sender, manager
from tests.store.box import switched_on
from tests.table import Players

ANN, BEN, CY, DI = 1, 2, 3, 4
NAMES = ["Ann", "Ben", "Cy", "Di"]
TWINS_TABLE = {"players": 4, "computers": (2, 3, 4)}


def test_requests_of_different_kinds_never_compare_equal():
    with_one = [Throw(3), Leave(3), Away(3), actions.Unlink(3), actions.MakeHost(3), Back(3)]
    with_more = [
        MoveSeat(3, 1),
        Rename(3, 1),
        Claim(3, 1),
        Take(3, 1, 1),
        Start(),
        actions.GiveUp(),
    ]
    assert not any(one == other for one, other in itertools.combinations(with_one + with_more, 2))


@from_every_sender
def test_the_box_asks_before_a_computer_ends_playing_for_money(sender):
    table = Players(names=NAMES[:3], stake=1)
    assert manager(table, sender)(Leave(CY), "yes") == ["too few"]
    assert (table.names, table.view.next_game.stake) == (["Ann", "Ben", "Pip"], None)


@pytest.mark.parametrize("request_", [Me.LEAVE, Me.AWAY])
def test_a_guest_is_asked_too(request_):
    assert Phone(Players(names=NAMES[:3]), place=CY).converse(request_, "yes") == ["too few"]


@pytest.mark.parametrize("action", [AddComputers(), Set({"names": "Ann, Ben"})])
def test_any_other_way_of_seating_a_computer_asks_if_it_ends_the_stake(action):
    assert Players(names=NAMES[:3], stake=1).converse(action, "yes") == ["ends money"]
    assert Players(names=NAMES[:3]).converse(action) == []


def test_a_question_changes_nothing_and_is_asked_again_when_it_would_read_differently():
    table = Players(names=NAMES, stake=1)
    table.play_a_game(winner=table.seated[0])
    before = table.storage.snapshot
    first = table.ask(Leave(BEN))
    assert table.ask(Leave(BEN), answers={first.id: "no such key"}) == first
    assert table.storage.snapshot == before
    table.play_a_game(winner=table.seated[0])
    second = table.ask(Leave(BEN), answers={first.id: "paid"})
    assert (first.text, second.text) == (
        "Ben leaves the table. Ben pays Ann $3. Is that paid?",
        "Ben leaves the table. Ben pays Ann $6. Is that paid?",
    )


@from_every_sender
@pytest.mark.parametrize(
    ("key", "names", "cents"),
    [
        ("remove", ["Player 1", "Player 2", "Player 3"], 100),
        ("keep", ["Player 1", "Pip", "Bolt", "Gizmo"], None),
    ],
)
def test_a_stake_with_computers_says_so_and_offers_to_take_them_out(sender, key, names, cents):
    table = Players(defaults=TWINS_TABLE)
    assert manager(table, sender)(Set({"stake": "1.00"}), key) == ["computers"]
    stake = table.view.next_game.stake
    assert (table.names, stake and stake.cents, table.showing.settings.stake) == (names, cents, 1)


@from_every_page
@pytest.mark.parametrize(
    ("typed", "key", "names"),
    [
        ("cy", "same", ["Ann", "Cy", "Di"]),
        ("cy", "other", ["Ann", "Cy", "Di", "cy 2"]),
        ("Ben", "same", NAMES),
        ("Ben", "other", ["Ann", "Cy", "Di", "Ben 2"]),
    ],
)
def test_adding_a_name_that_tonight_has_asks_whether_it_is_the_same_person(
    sender, typed, key, names
):
    table = Players(names=NAMES, stake=1)
    table.play_a_game(winner=table.seated[0])
    ask = manager(table, sender)
    ask(Leave(BEN), "later")
    assert ask(Add(typed), key) == ["same person"]
    assert table.names == names
    assert table.owed == {ANN: 900, BEN: -300, CY: -300, DI: -300}


@pytest.mark.parametrize(("key", "label"), [("same", "Ben"), ("other", "ben 2")])
def test_a_phone_that_types_a_known_name_is_asked_too(key, label):
    phone = Phone(Players(names=NAMES), key="new")
    assert phone.converse(Claim("ben"), key) == ["same person"]
    assert phone.player.label == label


def test_a_seated_phone_cannot_claim_a_second_place():
    table = Players(names=NAMES)
    ann = Phone(table, place=ANN)
    for request in (Claim("", BEN), Claim("Zed")):
        assert ann.ask(request) == "this phone has a place already"
    assert (ann.player.id, table.names) == (ANN, NAMES)


@from_every_page
@pytest.mark.parametrize(("key", "last"), [("5", ["Eve"]), ("other", ["Player 5", "Eve"])])
def test_a_name_is_not_given_to_a_latecomer_without_asking(sender, key, last):
    table = Players(names=NAMES)
    ask = manager(table, sender)
    table.menu(Item.JOIN, table.seated[3])
    assert ask(Add("Eve"), key) == ["whose name"]
    assert table.names == NAMES + last


def test_names_still_go_to_counted_seats_without_a_question():
    table = Players(players=4)
    assert table.converse(Add("Sam, Ben, Sam")) == []
    assert table.names == ["Sam", "Ben", "Sam 2", "Player 4"]


@pytest.mark.parametrize("sender", ["menu", "twin", "phone"])
@pytest.mark.parametrize("leavers", [[ANN], [BEN], [BEN, CY], [CY, BEN], [DI, ANN]])
def test_leavers_come_back_to_the_same_seats_even_before_the_first_game(sender, leavers):
    table = Players(names=[*NAMES, "Eve"])
    phones = {leaver: Phone(table, place=leaver) for leaver in leavers if sender == "phone"}
    for leaver in leavers:
        table.converse(Leave(leaver))
    for leaver in leavers:
        if sender == "menu":
            manager(table, sender)(Back(leaver))
        elif sender == "twin":
            table.converse(Add(NAMES[leaver - 1]), "same")
        else:
            phones[leaver].converse(Me.BACK)
            phones[leaver].get_a_yes()
    assert table.names == [*NAMES, "Eve"]


def test_a_second_guest_keeps_their_seat_through_a_restart():
    table = Players(guests="network")
    Phone(table, "Ann").converse(Me.AWAY)
    assert table.ask(Leave(table.seated[-1].id)) is None
    ben = Phone(table, "Ben")
    table = table.restarted(guests="network")
    assert Phone(table, key=ben.key).player in table.seated
    assert not table.storage.snapshot.choices


def test_a_guest_who_joins_during_the_roll_call_skips_nothing():
    table = Players(names=NAMES[:3], stake=1, pay="coins")
    table.rush_to_the_end()
    Phone(table, "Di")
    table.press()
    assert table.is_at(RollCall)
    Phone(table, "Eve")
    table.until_at(PutOut)
    table.until_at(Starts)


def apply_with_a_yes(table, action):
    if isinstance(question := table.state.apply(action, {}), Question):
        table.state.apply(action, {question.id: "yes"})


def test_a_refused_start_leaves_the_menu_open():
    table = Players(names=NAMES[:3])
    host = Phone(table, place=ANN).become_host()
    for person in (ANN, BEN, CY):
        apply_with_a_yes(table, Away(person))
    table.open_menu()
    assert host.ask(Start()) == "everyone is away"
    assert table.is_in_menu


def test_a_night_that_has_had_200_people_says_so_and_still_takes_leavers_back():
    table = Players(names=NAMES)
    phone = Phone(table, place=BEN)
    phone.ask(Me.LEAVE)
    for number in range(5, 201):
        assert table.state.apply(Add(f"Guest {number}"), {})
        table.state.apply(Leave(number), {})
    cause = "tonight has had 200 people; for more, start a new night"
    assert table.ask(Add("Zed")) == Phone(table, key="late").ask(Claim("Zed")) == cause
    table.menu(Item.JOIN, Answer.SOMEONE_NEW, table.seated[0])
    assert table.is_at(Refusal)
    assert cause in table.text
    assert (phone.ask(Me.BACK), table.agree(Add("Guest 7"))) == (None, None)
    assert Phone(table, place=8).get_a_yes().player in table.seated
    assert (table.agree(actions.NewNight()), table.ask(Add("Zed"))) == (None, None)


FIVE = ["Ann", "Ben", "Cy", "Di", "Eve"]


@from_every_page
@pytest.mark.parametrize(
    ("key", "names"), [("3", ["Cy", "Ann", "Ben", "Di", "Eve"]), ("other", ["Player 1", *FIVE])]
)
def test_whoever_played_alone_is_asked_about_when_names_are_added(sender, key, names):
    table = Players(defaults=TWINS_TABLE)
    ask = manager(table, sender)
    table.play_a_game(winner=table.seated[0])
    assert ask(Add(", ".join(FIVE)), key) == ["which name"]
    ask(Set({"stake": "1"}))
    assert table.names == names
    assert table.view.night.scores.wins == {table.seated[0].id: 1}


@from_every_sender
@pytest.mark.parametrize("answer", ["later", "paid"])
def test_seats_turned_down_show_a_bill_and_turned_up_bring_back_the_same_person(sender, answer):
    table = Players(players=5, stake=1)
    ask = manager(table, sender)
    table.play_a_game(winner=table.seated[0])
    before = [person.id for person in table.seated]
    # Only the box asks who is meant, as a count by taps says nothing of seats.
    who = ["5"] if sender == "menu" else []
    assert ask(Set({"players": 4}), *who, answer)[-1] == "settle"
    assert len(table.seated) == 4
    ask(Set({"players": 5}), *who)
    assert [person.id for person in table.seated] == before
    assert table.owed.get(5) == (-300 if answer == "later" else None)


@from_every_page
def test_seats_turned_down_and_up_one_at_a_time_keep_everyone_in_their_chair(sender):
    table = Players(players=6, names=["Ann", "", "Sam", "", "Sam"], stake=1)
    ask = manager(table, sender)
    table.play_a_game(winner=table.seated[0])
    before = (table.seated, table.owed)
    for seats in (5, 4, 3):
        ask(Set({"players": seats}), "later")
    for seats in (4, 5, 6):
        ask(Set({"players": seats}))
    assert (table.seated, table.owed) == before


@from_every_sender
@pytest.mark.parametrize("how", ["a stake is set", "a computer is added"])
@pytest.mark.parametrize(("key", "is_for_money"), [("yes", True), ("no", False)])
def test_after_just_for_fun_the_box_asks_before_it_plays_for_money(sender, how, key, is_for_money):
    if how == "a stake is set":
        table = Players(names=NAMES[:3], players=4, computers=[4])
        ask = manager(table, sender)
        ask(Set({"stake": "1.00"}), "keep")
    else:
        table = Players(names=NAMES[:3], stake=1)
        ask = manager(table, sender)
        ask(AddComputers(), "yes")
    table.converse(AddComputers(-1))
    if table.is_in_menu:
        table.pick(Item.RESUME)
    table.wait(20)
    assert ask(Start(), key) == ["for money"]
    table.until_my_turn()
    assert bool(table.view.game.stake) == is_for_money
    table.rush_to_the_end()
    assert table.converse(Start()) == []
    assert bool(table.view.game.stake) == is_for_money


def test_just_for_fun_is_read_from_the_disk(tmp_path):
    with switched_on(tmp_path, names=NAMES, stake=1) as table:
        table.converse(AddComputers(), "yes")
        table.converse(AddComputers(-1))
    with switched_on(tmp_path, names=NAMES, stake=1) as table:
        assert table.ask(Start()).about == "for money"


@pytest.mark.parametrize("sender", ["menu", "twin", "host", "phone"])
def test_the_default_computers_go_when_people_arrive(sender):
    table = Players(defaults=TWINS_TABLE)
    ask = manager(table, sender) if sender in ("twin", "host") else None
    table.rush_to_the_end()
    computers = []
    for name in ("Ben", "Cy"):
        if ask:
            ask(Add(name), "other")
        elif sender == "phone":
            Phone(table, name)
        else:
            table.menu(Item.JOIN)
            if table.is_at(Choice):
                table.hold()
            table.wait(20)
        computers.append(len(table.view.night.roster.computers))
    assert (computers, len(table.seated)) == ([1, 0], 3)
