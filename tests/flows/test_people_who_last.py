"""The menu's items for people from other nights: Join, Merge and Forget. And TVs that stay."""

import pytest

from lcrbox.commands import Claim, Me, Sender, Stay
from lcrbox.flows.menu import Item
from lcrbox.night.actions import Add, NewNight
from lcrbox.night.questions import Answer
from lcrbox.scenes.menu import Approval, Notice
from lcrbox.scenes.table import Ready
from lcrbox.scenes.texts import Topic
from tests import eyes
from tests.phones import Phone
from tests.table import Players


def other_people(first="Maya, Zoe, Ben", **settings):
    """These played last night, and the first won. Maja, Sam and Luis sit here now."""
    table = Players(**settings)
    table.converse(Add(first)) if first else table.count_in(3)
    before = table.seated
    table.play_a_game(winner=before[0])
    table.converse(NewNight(other_people=True), *["yes"] * bool(table.owed))
    table.converse(Add("Maja, Sam, Luis"))
    table.until_at(Ready)
    return table, before


def known(table):
    return sorted(person.name for person in table.storage.snapshot.roster.known.named)


def test_join_offers_those_who_played_before_and_seats_the_same_person():
    table, (_, zoe, _) = other_people()
    table.menu(Item.JOIN)
    table.tap(3)
    assert table.said[-3:] == ["Who joins: Maya.", "Who joins: Zoe.", "Who joins: Ben."]
    table.pick(zoe, table.seated[0])
    assert table.names == ["Maja", "Zoe", "Sam", "Luis"]
    assert table.seated[1].id == zoe.id


def test_merge_names_both_and_gives_the_first_ones_debts_to_the_second():
    table, (maya, *_) = other_people(stake=1)
    table.menu(Item.MERGE, maya, table.seated[0])
    assert eyes.shows(table.frame.image, "MAYA + MAJA")
    assert table.text.startswith("Give all of Maya's games and money to Maja?")
    table.pick(Answer.YES)
    assert table.is_at(Notice(Topic.MERGED))
    assert known(table) == ["Ben", "Luis", "Maja", "Sam", "Zoe"]
    table.until(lambda: table.frame.lamp)
    table.menu(Item.SCORES)
    assert table.text == "Night 1: Zoe pays Maja $3. Ben pays Maja $3."


def test_merge_offers_nobody_who_shared_a_game():
    table, (maya, *_) = other_people()
    table.menu(Item.MERGE, maya)
    assert [person.name for person in table.scene.options] == ["Maja", "Sam", "Luis"]
    table = Players(names=["Ann", "Ben", "Cy"])
    table.rush_to_the_end()
    table.menu(Item.MERGE, table.seated[0])
    assert table.is_at(Notice(Topic.NOBODY_TO_MERGE))


def test_merge_gives_a_name_to_someone_who_lasts_only_by_a_debt():
    table, (winner, *_) = other_people("", stake=1)
    table.menu(Item.MERGE, winner, table.seated[1])
    assert eyes.shows(table.frame.image, "1 (1) + SAM")
    table.pick(Answer.YES)
    table.until(lambda: table.frame.lamp)
    table.menu(Item.SCORES)
    assert table.text.startswith("Night 1: Player 2 (night 1) pays Sam $3.")


def test_forget_shows_the_name_with_each_answer_and_then_erases_it():
    table, (_, zoe, _) = other_people()
    table.menu(Item.FORGET, zoe)
    assert table.text.startswith("Erase the name Zoe from the box?")
    assert all(eyes.shows(table.frame.image, each) for each in ("ZOE", "NO"))
    table.tap()
    assert all(eyes.shows(table.frame.image, each) for each in ("ZOE", "YES"))
    table.hold()
    assert table.is_at(Notice(Topic.FORGOTTEN))
    assert known(table) == ["Ben", "Luis", "Maja", "Maya", "Sam"]


@pytest.mark.parametrize("item", [Item.MERGE, Item.FORGET])
@pytest.mark.parametrize("seconds", [0.08, 1.4, 15])
def test_no_run_of_like_presses_merges_or_erases_anyone(item, seconds):
    table, (maya, *_) = other_people()
    table.menu(item, maya)
    for _ in range(5):
        table.press(seconds)
    table.skip(400)
    assert len(known(table)) == 6


def test_someone_who_owes_is_not_forgotten():
    table, (_, zoe, _) = other_people(stake=1)
    table.menu(Item.FORGET, zoe)
    assert table.text.startswith("NOT DONE: money is due to or from Zoe")
    assert "Zoe" in known(table)


def test_a_tv_stays_after_a_hold_and_until_the_menu_forgets_it():
    table = Players(players=3, guests="network")
    table.ask(Stay(), Sender.TV, "a TV")
    assert table.text.startswith("Let this TV stay")
    assert eyes.shows(table.frame.image, "THIS TV")
    table.tap()
    assert Item.FORGET_TVS not in table.offered()
    table.skip(300)
    table.ask(Stay(), Sender.TV, "a TV")
    table.hold()
    assert table.storage.snapshot.guests.screens
    table.menu(Item.FORGET_TVS)
    assert table.is_at(Notice(Topic.TVS_FORGOTTEN))
    assert not table.storage.snapshot.guests.screens


@pytest.mark.parametrize("is_yes", [False, True])
def test_a_phones_third_place_needs_a_hold(is_yes):
    table = Players(names=["Ann", "Ben", "Cy"], guests="network")
    phone = Phone(table, key="restless")
    for name in ("Sam", "Luis"):
        phone.ask(Claim(name))
        phone.converse(Me.NOT_ME, "yes")
    phone.ask(Claim("Gran"))
    table.until_at(Approval)
    assert "a seat as Gran" in table.text
    assert eyes.shows(table.frame.image, "GRAN")
    table.hold() if is_yes else table.tap()
    assert ("Gran" in table.names) == is_yes
