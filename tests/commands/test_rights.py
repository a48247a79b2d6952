"""When a phone must wait for a yes, and how long a phone's or a TV's right lasts."""

import pytest

from lcrbox.commands import Approve, CallMe, Claim, Command, Me, Press, Sender, Stay, Throw
from lcrbox.flows.menu import Item
from lcrbox.night.actions import (
    Add,
    Forget,
    ForgetScreens,
    GivePlace,
    KeepScreen,
    Leave,
    MakeHost,
    MarkAll,
    NewNight,
    Rename,
    Set,
    TakePlace,
    Unlink,
)
from lcrbox.night.guests import Guests
from lcrbox.scenes.menu import Approval
from tests.phones import Phone
from tests.senders import from_every_sender, manager
from tests.store.box import switched_on
from tests.table import Players
from tests.web.test_views import Told

ANN, BEN, CY, DI = 1, 2, 3, 4
NAMES = ["Ann", "Ben", "Cy", "Di"]
FILE = {"names": NAMES, "stake": 1, "guests": "network"}


def places(table):
    return table.storage.snapshot.guests.phones


def waits(phone, request):
    """Whether the request only put a question on the box. The answer is then no."""
    table = phone.table
    before = table.storage.snapshot
    assert phone.agree(request) is None
    if not table.state.requests.waiting:
        return False
    assert table.storage.snapshot == before
    table.until_at(Approval)
    table.tap()
    table.skip(120)
    assert table.storage.snapshot == before
    return True


@pytest.fixture
def table():
    """Ben has had a phone, and everyone owes Ann."""
    table = Players(**FILE)
    Phone(table, key="bens").converse(Claim("", BEN))
    table.play_a_game(winner=table.seated[0])
    return table


@pytest.fixture
def new(table):
    return Phone(table, key="new")


@pytest.mark.parametrize("request_", [Me.BACK, Claim("", BEN), Claim("Ben")])
def test_a_request_with_no_answers_gets_round_no_yes(table, request_):
    table.converse(Leave(BEN), "later")
    before = table.storage.snapshot
    phone = "bens" if request_ is Me.BACK else "new"
    table.loop.send(Command(Sender.PHONE, request_, phone=phone))
    table.skip(0)
    assert table.storage.snapshot == before


@pytest.mark.parametrize(
    "request_", [Claim("", ANN), Claim("ann"), Claim("", CY), Claim("Zed", CY)]
)
def test_the_place_of_someone_who_owes_or_is_owed_needs_a_yes(new, request_):
    assert waits(new, request_)
    assert new.ask(CallMe("Zed")) == "take a place first"


@pytest.mark.parametrize("by", ["box", "twin", "host"])
def test_the_box_the_twin_or_the_host_gives_that_yes(table, new, by):
    host = Phone(table, key="bens").become_host()
    new.converse(Claim("", ANN))
    if by == "box":
        new.get_a_yes()
    else:
        (host if by == "host" else table).converse(Approve(ANN, True))
    assert new.player.id == ANN


@pytest.mark.parametrize(("key", "must_wait"), [("bens", False), ("new", True)])
@pytest.mark.parametrize("request_", [Claim("Ben"), Claim("Ben", BEN)])
def test_an_earlier_nights_debt_guards_a_place_from_all_but_the_last_phone(
    tmp_path, key, must_wait, request_
):
    with switched_on(tmp_path, **FILE) as table:
        Phone(table, key="bens").converse(Claim("", BEN))
        table.play_a_game(winner=table.seated[0])
        table.count_in_other_people()
    with switched_on(tmp_path, **FILE) as table:
        assert places(table) == {}
        assert waits(Phone(table, key=key), request_) == must_wait
        assert places(table) == ({} if must_wait else {key: BEN})


def test_only_the_very_last_phone_is_spared_the_yes(table, new):
    new.converse(Claim("", BEN))
    new.get_a_yes()
    table.converse(NewNight(), "yes")
    assert waits(Phone(table, key="bens"), Claim("", BEN))
    assert not waits(new, Claim("", BEN))


@pytest.mark.parametrize("by_the_twin", [False, True])
def test_a_phone_that_was_unlinked_is_not_their_last_phone(table, by_the_twin):
    ben = Phone(table, key="bens")
    assert (table.agree(Unlink(BEN)) if by_the_twin else ben.agree(Me.NOT_ME)) is None
    assert waits(ben, Claim("", BEN))


def test_once_the_debts_are_settled_a_place_is_free_again(table, new):
    table.converse(MarkAll(1), "yes")
    assert not waits(new, Claim("", CY))


@pytest.mark.parametrize("first", [Claim("Zed"), Claim("", 5)])
def test_a_guest_cannot_get_round_the_yes_by_renaming(table, new, first):
    table.count_in_other_people()
    new.converse(first)
    mine = new.player.id
    assert waits(new, CallMe("Ann"))
    assert new.player.id == mine
    new.converse(CallMe("Ann"), "other")
    new.converse(CallMe("ANN"))
    assert (new.player.id, new.player.label) == (mine, "ANN 2")


def test_after_a_yes_a_guest_who_renames_themselves_is_the_known_person(table, new):
    table.count_in_other_people()
    new.converse(Claim("", 6))
    new.converse(CallMe("Ann"), "same")
    new.get_a_yes()
    assert (new.player.id, table.names) == (ANN, ["Player 1", "Ann", "Player 3"])


def test_a_guest_cannot_get_round_the_yes_by_typing_a_name_for_a_free_seat(table, new):
    table.count_in_other_people()
    assert waits(new, Claim("Ann", table.seated[0].id))


def test_a_known_name_does_not_free_a_seat_that_has_money():
    table = Players(**FILE)
    table.count_in_other_people()
    table.play_a_game(winner=table.seated[0])
    assert waits(Phone(table, key="new"), Claim("Ann", table.seated[0].id))


def test_a_guest_cannot_become_a_leaver_by_renaming():
    table = Players(names=NAMES)
    table.converse(Leave(BEN))
    assert waits(Phone(table, "Zed"), CallMe("Ben"))


@pytest.mark.parametrize(
    "action",
    [GivePlace("bens", ANN), TakePlace("bens", "", ANN), MakeHost(BEN), KeepScreen("x")],
)
def test_no_page_can_send_what_a_yes_would_apply(table, action):
    assert "may not" in Phone(table, key="bens").ask(action)
    assert "may not" in table.ask(action)


def test_the_hosts_place_needs_the_box_even_when_it_is_asked_for_under_a_known_name(table, new):
    table.count_in_other_people()
    host = Phone(table, place=table.seated[0].id).become_host()
    new.agree(Claim("Cy", host.player.id))
    assert "big button" in table.ask(Approve(CY, True))
    assert "big button" in host.ask(Approve(CY, True))


def test_a_host_who_turns_out_to_be_a_known_person_can_say_yes_to_that(table):
    table.count_in_other_people()
    host = Phone(table, place=table.seated[0].id).become_host()
    host.converse(CallMe("Cy"), "same")
    host.converse(Approve(CY, True))
    assert (host.player.id, host.ask(Set({}))) == (CY, None)


def test_a_guest_cannot_find_absent_people_by_their_ids(table, new):
    table.converse(MarkAll(1), "yes")
    table.count_in_other_people()
    table.converse(Forget(DI), "yes")
    for name, player in (("", ANN), ("Zed", ANN), ("Former player 4", DI), ("", 99)):
        assert new.ask(Claim(name, player)) == f"there is no such player here: {player}"


@pytest.mark.parametrize("third", [Claim("", CY), Claim("Cy"), Claim("Zed")])
@pytest.mark.parametrize("two", [(Claim("", ANN), Claim("", BEN)), (Claim("X"), Claim("Y"))])
def test_a_phones_third_place_needs_a_yes_even_after_a_restart(tmp_path, two, third):
    with switched_on(tmp_path, names=NAMES) as table:
        phone = Phone(table, key="restless")
        for request in two:
            assert not waits(phone, request)
            phone.converse(Me.NOT_ME, "yes")
    with switched_on(tmp_path, names=NAMES) as table:
        phone = Phone(table, key="restless")
        assert waits(phone, third)
        table.agree(NewNight())
        assert not waits(phone, third)


def test_a_phone_may_go_back_to_the_first_of_its_two_places():
    phone = Phone(Players(names=NAMES), key="unsure")
    for place in (ANN, BEN, ANN):
        assert not waits(phone, Claim("", place))
        phone.converse(Me.NOT_ME, "yes")


def test_one_phone_can_neither_unseat_the_table_nor_fill_it():
    table = Players(names=[*NAMES, "Eve", "Flo"])
    phone = Phone(table, key="restless")
    for place in range(1, 7):
        for request in (Claim("", place), Me.LEAVE, Me.NOT_ME):
            phone.agree(request)
    for number in range(20):
        for request in (Claim(f"Guest {number}"), Me.NOT_ME):
            phone.agree(request)
    assert table.names == ["Cy", "Di", "Eve", "Flo"]


@pytest.mark.parametrize(("key", "place"), [("1", 1), ("3", 3), ("other", 5)])
def test_a_name_that_fits_several_people_offers_each(key, place):
    table = Players(names=["Sam", "Ben", "Sam", "Di"])
    Phone(table, place=1)
    Phone(table, place=3)
    phone = Phone(table, key="another browser")
    question = phone.ask(Claim("Sam"))
    assert question.about == "same person"
    assert question.options == {"1": "Sam", "3": "Sam 2", "other": "Someone new"}
    phone.converse(Claim("Sam"), key)
    if key != "other":
        phone.get_a_yes()
    assert phone.player.id == place


def from_a_tv(table, request):
    return table.ask(request, Sender.TV, "tv")


@pytest.mark.parametrize("answer", ["hold", "tap", "host's yes", "host's no"])
def test_a_tv_stays_only_after_a_yes(table, answer):
    host = Phone(table, key="bens").become_host()
    told = Told(table)
    assert from_a_tv(table, Stay()) is None
    assert (told["auth"]["screens"], list(told["auth"]["waiting"])) == ([], ["tv"])
    if answer.startswith("host"):
        host.converse(Approve(0, answer == "host's yes"))
    else:
        table.press(1.4 if answer == "hold" else 0.08)
    stays = ["tv"] if answer in ("hold", "host's yes") else []
    assert told["auth"]["screens"] == stays
    code = told["auth"]["code"]
    table.converse(NewNight(other_people=True), "yes")
    assert (told["auth"]["screens"], told["auth"]["code"] != code) == (stays, True)


def test_a_tvs_request_ends_with_its_night(table):
    from_a_tv(table, Stay())
    table.converse(NewNight(), "yes")
    assert "no phone is asking" in table.ask(Approve(0, True))


@from_every_sender
def test_a_tv_stays_through_a_power_off_until_it_is_forgotten(tmp_path, sender):
    with switched_on(tmp_path, **FILE) as table:
        from_a_tv(table, Stay())
        table.converse(Approve(0, True))
        table.menu(Item.POWER_OFF)
        table.hold()
    with switched_on(tmp_path, **FILE) as table:
        assert Told(table)["auth"]["screens"] == ["tv"]
        assert (from_a_tv(table, Stay()), table.state.requests.waiting) == (None, None)
        manager(table, sender)(ForgetScreens())
    with switched_on(tmp_path, **FILE) as table:
        assert Told(table)["auth"]["screens"] == []


@pytest.mark.parametrize(
    "request_",
    [Claim("Zed"), Press(True), Throw(0), Me.BE_HOST, Add("Zed"), Rename(1, "X"), Approve(0, True)],
)
def test_a_tvs_key_only_reads(table, request_):
    from_a_tv(table, Stay())
    table.converse(Approve(0, True))
    assert from_a_tv(table, request_) == "the tv may not ask for that"


def test_a_phone_cannot_ask_to_stay(table):
    assert "may not" in Phone(table, key="bens").ask(Stay())


@pytest.mark.parametrize(
    ("host", "stays"), [("source", "source"), ("target", "target"), ("other", "target")]
)
def test_when_two_people_with_phones_merge_the_hosts_phone_stays_or_else_the_targets(host, stays):
    guests = Guests(phones={"source": 301, "target": 302, "other": 303}, host=host)
    after = guests.merged(int("301"), int("302"))  # Equal ids need not be one object.
    assert (after.phones, after.host) == ({stays: 302, "other": 303}, host)
    assert after.unlinked(int(str(after.hosts_place))).host == ""


def test_a_guest_who_names_their_own_seat_after_someone_with_nothing_at_stake_needs_no_yes():
    table = Players(names=NAMES, guests="network")
    table.play_a_game(winner=table.seated[0])
    table.count_in_other_people()
    guest = Phone(table, place=table.seated[0].id)
    assert guest.ask(CallMe("Ann")) is None
    assert guest.player.id == ANN
