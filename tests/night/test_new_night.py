"""Who is still at the table, and whose phone still works, after each end of a night."""

import pytest

from lcrbox.commands import Me
from lcrbox.flows.menu import Item
from lcrbox.night.actions import Add, Back, Leave, NewNight, Set
from lcrbox.scenes.table import CountPrompt, Ready, SamePeople
from tests.phones import Phone
from tests.senders import from_every_sender, manager
from tests.table import Players

NAMES = ["Ann", "Ben", "Cy", "Di"]


def has_nothing(table, phone):
    phone = Phone(table, key=phone.key)
    causes = (phone.ask(Set({})), phone.ask(Me.AWAY))
    return causes == ("only the host can do that", "take a place first")


@from_every_sender
def test_a_new_night_keeps_whoever_sits_there_and_leavers_can_still_be_picked(sender):
    table = Players(names=NAMES)
    ask = manager(table, sender)
    table.rush_to_the_end()
    table.ask(Leave(2))
    table.ask(Add("Eve"))
    assert ask(NewNight(), "yes") == ["new night"]
    assert (table.view.night.number, table.names) == (2, ["Ann", "Cy", "Di", "Eve"])
    table = table.restarted(names=NAMES)
    manager(table, "menu")(Back(2))
    assert (table.names[-1], table.seated[-1].id) == ("Ben", 2)


@pytest.mark.parametrize("sender", ["menu", "twin"])
def test_a_new_night_keeps_a_counted_table_and_only_the_hosts_phone(sender):
    table = Players(guests="network")
    table.count_in(5)
    host, guest = Phone(table, place=4).become_host(), Phone(table, place=1)
    manager(table, sender)(NewNight(), "yes")
    assert table.names == [f"Player {number}" for number in range(1, 6)]
    assert (host.ask(Set({})), host.player.label) == (None, "Player 4")
    assert has_nothing(table, guest)


def test_namesakes_keep_their_numbers_in_a_new_night():
    table = Players(names=["Sam", "Sam", "Cy", "Di"])
    table.ask(Leave(1))
    table.converse(NewNight(), "yes")
    assert table.names == ["Sam 2", "Cy", "Di"]


def test_the_question_names_the_payments_that_are_still_open():
    table = Players(names=NAMES[:3], stake=1)
    table.play_a_game(winner=table.seated[2])
    assert table.ask(NewNight()).text.startswith(
        "Ann pays Cy $3. Ben pays Cy $3. What is not paid stays listed. Start"
    )


@pytest.mark.parametrize("sender", ["menu", "twin"])
@pytest.mark.parametrize("key", ["yes", "no"])
def test_straight_after_a_power_on_it_asks_whether_these_are_the_same_people(sender, key):
    table = Players(names=NAMES, guests="network")
    host = Phone(table, place=1).become_host()
    table.tap(2)
    table = table.restarted(names=NAMES, guests="network")
    assert manager(table, sender)(NewNight(), key, "yes") == ["same people", "new night"]
    assert table.names == (NAMES if key == "yes" else [])
    assert has_nothing(table, host) == table.is_at(CountPrompt) == (key == "no")


@pytest.mark.parametrize("taps", [3, 0])
def test_after_not_the_same_people_the_old_host_has_no_rights(taps):
    table = Players(names=NAMES, guests="network")
    host, code = Phone(table, place=1).become_host(), table.showing.invite.code
    table.rush_to_the_end()
    table = table.restarted(names=NAMES, guests="network")
    table.long_hold()
    table.count_in(taps) if taps else table.wait(21)
    assert has_nothing(table, host)
    assert (len(table.seated), table.showing.invite.code != code) == (taps, True)


def power_off(table, file):
    table.menu(Item.POWER_OFF)
    table.hold()
    return table.restarted(**file)


def sleep(table, file):
    table.skip(9 * 3600)
    table.press()
    return table


def all_go(table, file):
    for person in table.view.night.roster.people:
        table.agree(Leave(person.id))
    return table.restarted(**file)


@pytest.mark.parametrize("end", [power_off, sleep, all_go])
@pytest.mark.parametrize(
    ("listed", "typed", "scene", "names"),
    [
        (NAMES[:3], "Di", Ready, NAMES[:3]),
        ([], "Di", SamePeople, ["Di", "Player 2", "Player 3"]),
        ([], "", CountPrompt, []),
    ],
)
def test_any_other_end_of_a_night_may_mean_another_party(end, listed, typed, scene, names):
    file = {"names": listed, "guests": "network"}
    table = Players(**file)
    if not listed:
        table.count_in(3)
    if typed:
        table.ask(Add(typed))
    host = Phone(table, place=2).become_host()
    table.rush_to_the_end()
    table = end(table, file)
    assert (table.view.night.number, type(table.scene), table.names) == (2, scene, names)
    assert has_nothing(table, host)
