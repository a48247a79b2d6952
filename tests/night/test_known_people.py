"""People last from night to night, until they are merged or forgotten."""

import json

import pytest

from lcrbox.commands import CallMe, Claim
from lcrbox.night.actions import (
    Add,
    Back,
    Forget,
    Leave,
    MarkAll,
    Merge,
    NewNight,
    Rename,
    Set,
    Start,
)
from tests.phones import Phone
from tests.senders import from_every_page, from_every_sender, manager
from tests.store.box import switched_on
from tests.table import Players
from tests.web.test_views import Told

ANN, BEN, CY, DI = 1, 2, 3, 4
NAMES = ["Ann", "Ben", "Cy", "Di"]


def second_night(names=NAMES, **file):
    """Ann won the first night's game. Now three people with no names have counted in."""
    table = Players(names=names, guests="network", **file)
    table.play_a_game(winner=table.seated[0])
    table.count_in_other_people()
    return table


def ids(table):
    return [person.id for person in table.seated]


def earlier(table):
    return [each["text"] for each in Told(table)["private"]["host"]["earlier"]]


def ids_in_the_history(lcrbox):
    return [game["ids"] for game in json.loads(lcrbox("history", "--json").out)]


def name_the_first_seat(table, how, name, *keys):
    """Gives what was asked."""
    seat = table.seated[0].id
    if how == "list":
        return table.converse(Set({"names": name, "players": 3}), *keys)
    if how == "add":
        return table.converse(Add(name), *keys)
    if how == "rename":
        return table.converse(Rename(seat, name), *keys)
    phone = Phone(table, key="new")
    if how == "call me":
        phone.converse(Claim("", seat))
    abouts = phone.converse(CallMe(name) if how == "call me" else Claim(name, seat), *keys)
    if table.state.requests.waiting:
        phone.get_a_yes()
    return abouts


WAYS_THAT_ASK = ["add", "rename", "phone", "call me"]


@pytest.mark.parametrize("how", ["list", *WAYS_THAT_ASK])
def test_a_known_name_is_that_person_with_their_colour_and_no_question(tmp_path, how):
    with switched_on(tmp_path, names=NAMES) as table:
        table.rush_to_the_end()
        cy = table.seated[2]
        table.count_in_other_people()
    with switched_on(tmp_path, names=NAMES) as table:
        assert name_the_first_seat(table, how, " cY") == []
        table.converse(Start())
        assert (table.seated[0].id, table.seated[0].colour) == (cy.id, cy.colour)
        assert len(table.seated) == 3


@pytest.mark.parametrize("how", WAYS_THAT_ASK)
@pytest.mark.parametrize(("key", "label"), [("same", "Cy"), ("other", "Cy 2")])
def test_a_known_name_with_money_due_is_asked_about(how, key, label):
    table = second_night(stake=1)
    assert name_the_first_seat(table, how, "Cy", key) == ["same person"]
    assert (table.names[0], ids(table)[0] == CY) == (label, key == "same")


@pytest.mark.parametrize("how", WAYS_THAT_ASK)
@pytest.mark.parametrize(("key", "label"), [("1", "Sam"), ("3", "Sam 2"), ("other", "Sam 3")])
def test_a_name_that_fits_several_people_is_asked_about(how, key, label):
    table = second_night(["Sam", "Ben", "Sam"])
    assert name_the_first_seat(table, how, "Sam", key) == ["same person"]
    assert table.names[0] == label


@pytest.mark.parametrize("how", ["list", *WAYS_THAT_ASK])
def test_a_label_picks_one_namesake(how):
    table = second_night(["Sam", "Ben", "Sam"])
    assert name_the_first_seat(table, how, "sam 2") == []
    assert (ids(table)[0], table.names[0]) == (3, "Sam 2")


def test_a_list_never_asks_and_matches_namesakes_in_order():
    table = second_night(["Sam", "Ben", "Sam"], stake=1)
    table.set(names="Ben, Sam, Sam")
    assert ids(table) == [2, 1, 3]


def test_the_menu_offers_each_namesake():
    table = second_night(["Sam", "Ben", "Sam"])
    manager(table, "menu")(Back(3))
    assert table.names[-1] == "Sam 2"


def test_ids_and_colours_last_in_any_order_and_no_id_is_given_twice(tmp_path):
    with switched_on(tmp_path, names=NAMES) as table:
        table.rush_to_the_end()
        first = {person.name: (person.id, person.colour) for person in table.seated}
        table.converse(Add("Slip"))
        slip = table.seated[-1].id
        table.set(names="Ann, Ben, Cy, Di")
        table.agree(NewNight(other_people=True))
    with switched_on(tmp_path, names=["Cy", "Ann", "Eve", "Di", "Ben"], players=5) as table:
        table.rush_to_the_end()
        second = {person.name: (person.id, person.colour) for person in table.seated}
    assert second.pop("Eve")[0] > slip
    assert second == first


@pytest.mark.parametrize("how", ["list", "rename"])
def test_naming_a_seat_after_a_known_person_gives_them_its_wins_money_and_games(
    tmp_path, lcrbox, how
):
    file = {"names": NAMES, "stake": 1}
    with switched_on(tmp_path / "state", **file) as table:
        table.count_in_other_people()
        table.play_a_game(winner=table.seated[0])
        name_the_first_seat(table, how, "Cy")
    with switched_on(tmp_path / "state", **file) as table:
        assert (table.view.night.scores.wins, table.owed[CY]) == ({CY: 1}, 600)
        assert table.view.last_winner.id == CY
        assert ids_in_the_history(lcrbox) == [ids(table)]


def test_a_seat_is_not_someone_whom_it_played_against():
    table = Players(names=NAMES, players=5)
    table.rush_to_the_end()
    table.converse(Leave(CY))
    table.converse(Rename(5, "Cy"))
    assert (ids(table)[-1], table.names[-1]) == (5, "Cy 2")


@pytest.mark.parametrize("name", ["Player 2", "player 2", "Player 2 🎉"])
def test_a_seat_with_no_name_never_reads_like_an_absent_person_who_owes(name):
    table = second_night(["Ann", name, "Cy"], stake=1)
    assert earlier(table) == [f"{name} pays Ann $3", "Cy pays Ann $3"]
    assert table.names == ["Player 1", "Player 3", "Player 4"]


def test_someone_with_no_name_goes_by_their_night_while_they_owe(tmp_path):
    file = {"players": 3, "stake": 1}
    debts = [f"Player {number} (night 1) pays Player 1 (night 1) $3" for number in (2, 3)]
    with switched_on(tmp_path, **file) as table:
        table.play_a_game(winner=table.seated[0])
        table.converse(NewNight(), "yes")
        assert (table.names, ids(table)) == (["Player 1", "Player 2", "Player 3"], [4, 5, 6])
        assert earlier(table) == debts
    with switched_on(tmp_path, **file) as table:
        assert earlier(table) == debts
        table.converse(MarkAll(1), "yes")
        assert [each["id"] for each in Told(table)["private"]["host"]["known"]] == [4, 5, 6]


def test_an_earlier_nights_player_can_still_be_named():
    table = second_night(["Ann", "Ben"], players=3, stake=1)
    table.converse(Rename(3, "Cy"))
    assert earlier(table) == ["Ben pays Ann $3", "Cy pays Ann $3"]
    table.converse(Add("Cy"), "same")
    assert ids(table)[0] == 3


def test_a_name_from_an_earlier_night_is_not_erased_by_renaming():
    table = Players(names=NAMES, stake=1)
    table.rush_to_the_end()
    table.converse(NewNight(), "yes")
    assert table.ask(Rename(BEN, "")) == "type a name first"


@from_every_sender
def test_a_merge_gives_one_person_the_games_wins_and_debts_of_both(tmp_path, lcrbox, sender):
    file = {"names": NAMES, "stake": 1}
    with switched_on(tmp_path / "state", **file) as table:
        table.play_a_game(winner=table.seated[0])
        table.converse(NewNight(), "yes")
        table.set(names="Ann, Benny, Cy, Di")
        benny = table.seated[1]
        table.play_a_game(winner=benny)
        assert manager(table, sender)(Merge(benny.id, BEN), "yes") == ["merge"]
    with switched_on(tmp_path / "state", **file) as table:
        assert (table.names, table.view.night.scores.wins) == (NAMES, {BEN: 1})
        assert (table.owed[BEN], earlier(table)[0]) == (900, "Ben pays Ann $3")
        assert "no such player" in table.ask(Rename(benny.id, "Zed"))
        assert "one game" in table.ask(Merge(BEN, ANN))
    assert ids_in_the_history(lcrbox) == [[ANN, BEN, CY, DI]] * 2


def test_a_merge_moves_an_earlier_nights_debt_and_its_last_phone():
    table = Players(names=NAMES, stake=1)
    Phone(table, key="bens").converse(Claim("", BEN))
    table.play_a_game(winner=table.seated[0])
    table.converse(NewNight(), "yes")
    table.set(names="Ann, Benny, Cy, Di")
    table.converse(Merge(BEN, table.seated[1].id), "yes")
    assert "Benny pays Ann $3" in earlier(table)
    phone = Phone(table, key="bens")
    phone.converse(Claim("", table.seated[1].id))
    assert phone.player.name == "Benny"


@from_every_page
@pytest.mark.parametrize(
    ("merge", "cause"),
    [
        (Merge(BEN, ANN), "they played in one game, so they are two people"),
        (Merge(BEN, BEN), "pick two different people"),
        (Merge(BEN, 99), "there is no such player here: 99"),
    ],
)
def test_a_merge_of_two_who_cannot_be_one_is_refused(sender, merge, cause):
    table = second_night()
    asker = Phone(table, place=ids(table)[0]).become_host() if sender == "host" else table
    assert asker.ask(merge) == cause


def test_a_merged_person_has_shared_the_games_of_both():
    table = second_night()
    table.converse(Add("Eve, Flo, Gus"))
    eve, flo, _ = ids(table)
    table.rush_to_the_end()
    table.converse(Merge(eve, ANN), "yes")
    assert "one game" in table.ask(Merge(flo, ANN))


@from_every_sender
@pytest.mark.parametrize("is_here", [False, True])
def test_a_forgotten_name_is_nowhere_in_the_store_and_the_games_stay(
    tmp_path, lcrbox, sender, is_here
):
    folder = tmp_path / "state"
    with switched_on(folder, stake=1) as table:
        table.set(names="Ann, Wilhelmina, Cy, Di")
        table.play_a_game(winner=table.seated[0])
        if not is_here:
            table.count_in_other_people()
        assert "money is due" in table.ask(Forget(BEN))
        table.converse(MarkAll(1), "yes")
        assert manager(table, sender)(Forget(BEN), "yes") == ["forget"]
        assert "Wilhelmina" not in Told(table).text
        table.rush_to_the_end()
    assert not any(b"Wilhelmina" in path.read_bytes() for path in folder.iterdir())
    assert ids_in_the_history(lcrbox)[0] == [ANN, BEN, CY, DI]


def test_forgetting_erases_the_names_that_were_merged_too(tmp_path):
    with switched_on(tmp_path) as table:
        table.set(names="Ann, Ben, Cy, Di")
        table.rush_to_the_end()
        table.set(names="Ann, Wilhelmina, Cy, Di")
        table.rush_to_the_end()
        table.converse(Merge(table.seated[1].id, BEN), "yes")
        table.converse(Forget(BEN), "yes")
    assert not any(b"Wilhelmina" in path.read_bytes() for path in tmp_path.iterdir())


def test_a_forgotten_name_is_someone_new_when_it_is_typed_again():
    table = second_night()
    table.converse(Forget(BEN), "yes")
    table.converse(Add("Ben"))
    assert (table.names[0], ids(table)[0] > DI) == ("Ben", True)


def test_whoever_gets_the_seat_of_someone_forgotten_does_not_get_their_games(tmp_path):
    with switched_on(tmp_path) as table:
        table.set(names="Ann, Wilhelmina, Cy, Di")
        table.rush_to_the_end()
        table.converse(NewNight(), "yes")
        table.converse(Forget(BEN), "yes")
        assert table.names == ["Ann", "Player 4", "Cy", "Di"]
        table.converse(Add("Zed"))
        assert (table.names[1], ids(table)) == ("Zed", [ANN, 5, CY, DI])
    assert not any(b"Wilhelmina" in path.read_bytes() for path in tmp_path.iterdir())


def test_games_follow_a_person_through_two_merges(tmp_path, lcrbox):
    with switched_on(tmp_path / "state") as table:
        bens = []
        for name in ("Benny", "Benji", "Ben"):
            table.set(names=f"Ann, {name}, Cy, Di")
            table.rush_to_the_end()
            bens.append(ids(table)[1])
        table.converse(Merge(bens[0], bens[1]), "yes")
        table.converse(Merge(bens[1], bens[2]), "yes")
    assert ids_in_the_history(lcrbox) == [ids(table)] * 3


def test_the_phone_of_someone_forgotten_no_longer_leads_to_them():
    table = Players(names=NAMES)
    ben = Phone(table, place=BEN)
    table.rush_to_the_end()
    table.count_in_other_people()
    table.converse(Forget(BEN), "yes")
    assert "no such player" in ben.ask(Claim("", BEN))


@pytest.mark.parametrize("hosts_place", [None, BEN, CY])
def test_of_two_merged_phones_the_hosts_stays_or_else_that_of_the_one_who_remains(hosts_place):
    table = Players(names=NAMES)
    phones = {place: Phone(table, place=place) for place in (BEN, CY)}
    if hosts_place:
        phones[hosts_place].become_host()
    table.converse(Merge(BEN, CY), "yes")
    staying = phones[hosts_place or CY]
    assert table.storage.snapshot.guests.phones == {staying.key: CY}
    assert (staying.ask(Set({})) is None) == bool(hosts_place)


def test_a_merge_gives_nobody_the_number_of_someone_else_at_the_table():
    table = second_night(["Ann", "🎲", "Cy"])
    table.converse(Merge(BEN, ids(table)[0]), "yes")
    assert table.names == ["🎲 Player 1", "Player 2", "Player 3"]
