"""Every store that a release has written opens whole.

The text and JSON beside each store in tests/data are what its own release printed.
"""

import json
import os
import sqlite3
from contextlib import closing
from unittest.mock import ANY

import pytest

from lcrbox.night.actions import Add, GiveUp, NewNight, Paid, Set
from lcrbox.scenes.table import AwaitingRoll
from tests.phones import Phone
from tests.store.box import headless, put, switched_on
from tests.table import contents
from tests.vectors import DATA, VECTORS

STORES = [path.stem.removeprefix("store-format-") for path in sorted(DATA.glob("store-*.db"))]
# The file that the party's box had. Its page was given six seats, and other names.
PARTY_FILE = {"players": None, "names": ["Ann", "Bo", "Cy"], "stake": 1}
PARTY_HISTORY = (DATA / "store-format-1-party.txt").read_text("utf-8")


@pytest.fixture
def party(folder):
    """Two nights in format 1, with two Bens, two people with no name, and a game in play."""
    put("1-party", folder)
    return folder


def format_of(folder):
    with closing(sqlite3.connect(folder / "games.db")) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def printed(name, ending="txt"):
    return (DATA / f"store-format-{name}.{ending}").read_text("utf-8")


def in_any_order(history):
    """A release listed payments, and those with as many wins, in the order in which they came."""

    def with_sorted_wins(line):
        start, wins, winners = line.partition("Wins: ")
        return start + wins + ", ".join(sorted(winners.split(", ")))

    return [sorted(map(with_sorted_wins, night.splitlines())) for night in history.split("\n\n")]


def owed_by_label(table):
    return {table.view.night.roster[each].label: cents for each, cents in table.owed.items()}


def people_and_payments(history):
    return [
        [line for line in night if "Night" in line or "Game" in line or " pays " in line]
        for night in in_any_order(history)
    ]


@pytest.mark.parametrize("name", STORES)
def test_reading_changes_nothing_and_gives_the_same_after_the_box_has_started(folder, lcrbox, name):
    def read():
        lines = [["history"], ["history", "--json"], ["verify"]]
        return [lcrbox(*words) for words in lines]

    put(name, folder)
    before = contents(folder)
    results = read()
    assert [(result.status, result.err) for result in [*results, lcrbox("settings")]] == [
        (0, "")
    ] * 4
    assert json.loads(lcrbox("doctor", "--json").out)["store"]["status"] == "ok"
    assert contents(folder) == before

    with headless(folder) as box:
        assert not box.storage.losses
    assert (format_of(folder), read()) == (4, results)
    assert contents(folder).get("before-upgrade.db") == (
        None if name == "4" else before["games.db"]
    )


def test_a_store_in_format_1_opens_whole(folder, history, lcrbox):
    put("1", folder)
    released = json.loads((DATA / "store-format-1.json").read_text())
    assert history() == [
        game | {"ids": [1, 2, 3, 4], "check": ANY, "date": None} for game in released
    ]
    assert history()[0].items() >= VECTORS[1].items()
    assert lcrbox("history").out.splitlines()[-3:] == [
        "  Zoë pays Maya $0.75",
        "  Ben pays Maya $0.75",
        "  Seat 4 pays Maya $0.75",
    ]
    in_force = json.loads(lcrbox("settings", "--json").out)
    assert in_force["rules"] == {"value": "wild", "from": "menu"}
    with switched_on(folder) as table:
        assert table.view.night.scores.wins == {3: 1}
        table.play_to_the_end()
    assert [game["status"] for game in history()] == ["won", "given up", "won"]
    assert lcrbox("verify").status == 0


def test_format_1_prints_the_same_before_and_after_its_migration(party, lcrbox, history):
    games = history()
    assert people_and_payments(lcrbox("history").out) == people_and_payments(PARTY_HISTORY)
    assert format_of(party) == 1
    with switched_on(party, **PARTY_FILE):
        pass
    assert (format_of(party), history()) == (4, games)
    assert people_and_payments(lcrbox("history").out) == people_and_payments(PARTY_HISTORY)


def test_a_night_in_format_1_goes_on_with_the_same_people_money_and_choices(party, history):
    with switched_on(party, **PARTY_FILE) as table:
        assert table.is_at(AwaitingRoll)
        assert owed_by_label(table) == {
            "Zoë": -600,
            "Ben": -600,
            "Maya": 1200,
            "Player 4": 1200,
            "Ben 5": -600,
            "Player 6": -600,
        }
        table.rush_to_the_end()
        table.set(names="Ben, Zoë, Maya, , Ben")
        table.tap()
    *_, resumed, fresh = history()
    assert resumed["names"] == ["Zoë", "Ben", "Maya", "Seat 4", "Ben 5", "Seat 6"]
    assert fresh["names"] == ["Ben", "Zoë", "Maya", "Player 4", "Ben 5", "Player 6"]
    assert (resumed["ids"], fresh["ids"]) == ([4, 5, 6, 7, 8, 9], [5, 4, 6, 7, 8, 9])
    assert (resumed["status"], fresh["stake_cents"]) == ("won", 25)


def test_the_debts_of_the_night_before_in_format_1_are_still_open(party):
    for _ in ("in format 1", "in format 4"):
        with headless(party) as box:
            assert box.debts[:2] == [(1, "Ann", "Cy", 300), (1, "Bo", "Cy", 300)]


def test_a_store_in_format_2_opens_whole(folder, lcrbox):
    """A night of coins; then one on a tab, where a Sam has paid and left, and Zoë is away."""
    put("2", folder)
    assert lcrbox("history").out == (DATA / "store-format-2.txt").read_text("utf-8")
    with switched_on(folder, players=None, stake=1) as table:
        assert table.names == ["Zoë", "Maya", "Player 4", "Sam 2", "Player 6"]
        assert [
            player.label for player in table.view.players if table.view.night.roster.is_away(player)
        ] == ["Zoë", "Sam"]
        assert owed_by_label(table) == {
            "Zoë": -300,
            "Maya": -300,
            "Player 4": -300,
            "Sam 2": 1200,
            "Player 6": -300,
        }
        table.rush_to_the_end()
        assert owed_by_label(table).get("Sam", 0) == (450 if table.game.winner == 2 else 0)
        assert table.view.next_game.stake.cents == 25
    assert lcrbox("verify").status == 0


def test_phones_in_format_2_keep_their_places(folder):
    put("2-phones", folder)
    with switched_on(folder, players=None, names=["Ann", "Ben", "Cy"], guests="network") as table:
        ben, maya = Phone(table, key="ben's"), Phone(table, key="maya's")
        assert (ben.player.label, maya.player.label, len(table.game.rolls)) == ("Ben", "Maya", 2)
        assert (ben.ask(Set({})), maya.ask(Set({}))) == ("only the host can do that", None)
        assert table.showing.invite.code == "271828"


def test_a_store_in_format_3_opens_whole(folder, lcrbox):
    """Ann won a game. Ben left and has not paid, and Di paid and left in the second game."""
    put("3", folder)
    assert lcrbox("history").out == (DATA / "store-format-3.txt").read_text("utf-8")
    file = {"names": ["Ann", "Ben", "Cy", "Di", "Eve"], "stake": 1, "guests": "network"}
    with switched_on(folder, players=None, **file) as table:
        assert table.names == ["Ann", "Cy", "Eve"]
        table.rush_to_the_end()
        assert (2, 1, 300, "$") in table.view.account.due
        assert 4 not in table.owed
        Phone(table, key="ann's").converse(Add("Ben"), "same")
        assert table.names == ["Ann", "Ben", "Cy", "Eve"]


def test_format_2_keeps_its_table_and_its_record_through_the_migration(folder, lcrbox):
    """Its table was typed in the twin, and so was stored among the settings."""
    put("2", folder)
    for _ in ("in format 2", "in format 4"):
        names = json.loads(lcrbox("settings", "--json").out)["names"]
        assert names == {"value": ["Zoë", "Maya", "", "Sam"], "from": "menu"}
        with switched_on(folder, players=None, stake=1) as table:
            assert table.names == ["Zoë", "Maya", "Player 4", "Sam 2", "Player 6"]
        assert lcrbox("history").out == (DATA / "store-format-2.txt").read_text("utf-8")
    assert format_of(folder) == 4


FAMILY = {"players": None, "guests": "network"}
FAMILY_DEBTS = [
    (1, "Player 5 (night 1)", "Ann", 300),
    (1, "Player 5 (night 1)", "Sam 2", 300),
    (1, "ZOË", "Sam 2", 600),
    (2, "Ann", "Ben", 75),
    (2, "Player 4 (night 2)", "Ben", 75),
    (2, "ZOË", "Ben", 75),
    (4, "Ann", "Ben", 150),
    (4, "Cy", "Ben", 150),
    (4, "Sam 2", "Ben", 150),
]


@pytest.fixture
def family(folder):
    """Four nights for money in format 3. In the game in play, Ben left by Later and Di by Paid."""
    put("3-family", folder)
    return folder


def test_format_3_keeps_every_game_and_every_payment(family, history, lcrbox):
    released = json.loads(printed("3-family", "json"))
    assert history() == [game | {"ids": ANY, "check": ANY, "date": None} for game in released]
    # Each person now has the last spelling of their name.
    respelled = printed("3-family").replace("ann pays", "Ann pays").replace("Zoë pays", "ZOË pays")
    text = lcrbox("history").out
    assert in_any_order(text) == in_any_order(respelled)
    for _ in ("in format 3", "in format 4"):
        with headless(family, guests="network") as box:
            assert box.debts == FAMILY_DEBTS


def test_one_name_on_several_nights_is_one_person_and_namesakes_stay_apart(family, history):
    people = {}
    for game in history():
        for name, person in zip(game["names"], game["ids"], strict=True):
            people.setdefault(person, set()).add(name)
    assert sorted(map(sorted, people.values())) == [
        ["Ann", "ann"],
        ["Ben"],
        ["Cy"],
        ["Di"],
        ["Player 4"],
        ["Player 5"],
        ["Sam"],
        ["Sam 2"],
        ["ZOË", "Zoë"],
    ]


def test_format_3_keeps_tonights_table_and_its_game_ends_as_under_its_release(family, lcrbox):
    with switched_on(family, **FAMILY) as table:
        ann = Phone(table, key="ann's")
        cy = Phone(table, key="cy's")
        assert table.names == ["Sam", "Ann", "Sam 2", "Cy"]
        assert (ann.player.label, cy.player.label) == ("Ann", "Cy")
        assert (ann.ask(Set({})), cy.ask(Set({}))) == (None, "only the host can do that")
        assert table.showing.invite.code == "314162"
        assert (table.view.next_game.stake.cents, table.view.next_game.rules) == (50, "dot-to-win")
        table.tap()
    with switched_on(family, **FAMILY) as table:
        assert table.showing.invite.code == "314162"
        table.rush_to_the_end()
    tonight = lcrbox("history").out.split("\n\n")[-1]
    assert in_any_order(tonight) == in_any_order(printed("3-family-ended"))


def test_a_game_from_format_3_that_is_given_up_costs_its_leavers_nothing(family):
    with switched_on(family, **FAMILY) as table:
        table.converse(GiveUp(), "yes")
        owed = owed_by_label(table)
    # Ben won the only finished game, at $1.50 each. Di has paid that, and her stake as well.
    assert owed == {"Ben": 600, "Di": 150, "Sam": -300, "Ann": -150, "Sam 2": -150, "Cy": -150}


def test_a_debt_from_format_3_can_be_paid_on_a_later_night(family):
    with headless(family) as box:
        box.roll()
        box.do(NewNight())
        box.do(Paid(box.now.journal.account(1).due[0], night=1))
    with headless(family) as box:
        assert [debt for debt in box.debts if debt[0] == 1] == FAMILY_DEBTS[:2]


def test_coins_from_format_3_are_still_to_be_handed_back(folder, lcrbox):
    put("3-coins", folder)
    assert lcrbox("history").out == printed("3-coins")
    for _ in ("in format 3", "in format 4"):
        with headless(folder) as box:
            owed = [
                (box.now.roster[to].label, cents) for _, to, cents, _ in box.now.journal.coins_owed
            ]
        assert owed == [("Ann", 75), ("Ben", 75), ("Cy", 75), ("Di", 75)]


def test_a_store_in_format_4_opens_whole(folder, history, lcrbox):
    """Two nights for money, with marks, a host's phone, and a game in play that Ben has left."""
    put("4", folder)
    assert lcrbox("history").out == printed("4")
    assert lcrbox("standings", "--json").out == printed("4-standings", "json")
    released = json.loads(printed("4", "json"))
    assert all(now.items() >= then.items() for now, then in zip(history(), released, strict=True))
    with switched_on(folder, **FAMILY) as table:
        assert (Phone(table, key="ann's").player.label, table.showing.invite.code) == (
            "Ann",
            "314160",
        )
        assert (table.names, len(table.game.rolls)) == (["Ann", "Cy", "Di", "Zoë"], 6)
        table.rush_to_the_end()
    assert lcrbox("verify").status == 0


# SQLite's header has `user_version` in bytes 60 to 63, and `application_id` in bytes 68 to 71.
NUMBERS = [(60, 0xFF), (62, 1), *((63, mask) for mask in (1, 2, 3, 4, 7, 16, 0xFF))]
STAMPS = [(68, 1), (70, 1), (70, 7), (71, 7)]


@pytest.mark.parametrize("name", ["1-party", "2", "3", "4"])
def test_a_damaged_format_number_changes_nothing(tmp_path, lcrbox, name):
    def after_a_roll(at, mask):
        folder = tmp_path / f"{at}-{mask}"
        path = put(name, folder)
        damaged = bytearray(path.read_bytes())
        damaged[at] ^= mask
        path.write_bytes(damaged)
        before = lcrbox("history", "--state-dir", folder)
        with headless(folder) as box:
            box.roll(1)
            assert not box.storage.is_unsaved
        after = lcrbox("history", "--state-dir", folder)
        return before, after, path.read_bytes()[60:72], sorted(os.listdir(folder))

    sound = after_a_roll(0, 0)
    for change in NUMBERS + STAMPS:
        assert after_a_roll(*change) == sound, change


FORMAT_5 = "PRAGMA application_id = 0x4C4305FA"


@pytest.mark.parametrize(
    ("name", "script", "size"),
    [
        ("4", f"PRAGMA user_version = 5; {FORMAT_5}", None),
        ("4", f"PRAGMA user_version = 5; {FORMAT_5}", 9000),
        ("4", f"PRAGMA user_version = 1; {FORMAT_5}", None),
        ("4", "PRAGMA user_version = 5; CREATE TABLE future (thing)", None),
        ("4", "PRAGMA user_version = 5; DROP TABLE screens", None),
        ("3", "PRAGMA user_version = 99; CREATE TABLE future (thing)", None),
        ("3", "PRAGMA user_version = 99; PRAGMA application_id = 0x4C43639C", 9000),
    ],
)
def test_a_newer_store_is_left_untouched_even_if_damaged(folder, lcrbox, name, script, size):
    path = put(name, folder)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    path.write_bytes(path.read_bytes()[:size])
    before = contents(folder)
    with switched_on(folder, guests="network") as table:
        table.tap(3)
        assert table.storage.is_unsaved
    assert contents(folder) == before | {"lock": b""}
    assert "newer lcrbox" in lcrbox("history").err
