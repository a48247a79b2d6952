"""One bad byte costs one game at most, and the table is told."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from lcrbox.scenes.menu import Item, Notice, Page, Topic
from lcrbox.scenes.table import AwaitingRoll
from tests.store.box import switched_on
from tests.vectors import DATA

FLIPS = 70
FILE = {"players": None, "names": ["Ann", "Ben", "Cy", "Di"], "stake": 1}


@pytest.fixture(scope="module")
def evenings(tmp_path_factory):
    """The bytes of a store: three games on each of two nights, and a seventh in play."""
    folder = tmp_path_factory.mktemp("evenings")
    with switched_on(folder, **FILE) as table:
        for count in range(6):
            if count == 3:
                table.menu(Item.NEW_NIGHT)
                table.hold()
            table.play_a_game(winner=table.seated[count % 2])
        table.tap(4)
    return (folder / "games.db").read_bytes()


TONIGHT = {1: 300, 2: 1500, 3: -900, 4: -900}


@pytest.fixture
def store(folder, evenings):
    folder.mkdir()
    (folder / "games.db").write_bytes(evenings)
    return folder


def change(folder, table, where, old, new):
    column = {"games": "game", "rolls": "roll", "state": "value"}[table]
    with closing(sqlite3.connect(folder / "games.db")) as database, database:
        query = f"UPDATE {table} SET {column} = replace({column}, ?, ?) WHERE {where}"
        database.execute(query, (old, new))
    assert new.encode() in (folder / "games.db").read_bytes()


CHANGES = [
    ("games", '"stake_cents": 100', '"stake_cents": 900'),
    ("games", '"stake_cents": 100', '"stake_cents": "25"'),
    ("games", '"Ann"', '"Anm"'),
    ("games", '"number": ', '"number": 0, "was": '),
    ("games", '"ids"', '"idz"'),
    ("games", '"rules"', "}rules{"),
    ("rolls", '"center":', '"center":1'),
    ("rolls", '"seat":', '"seat":1'),
]


@pytest.mark.parametrize(("table", "old", "new"), CHANGES)
def test_a_damaged_old_game_is_named_and_the_rest_go_on(store, lcrbox, history, table, old, new):
    before, sums = history(), lcrbox("history").out.splitlines()[-3:]
    change(store, table, "number = 5" if table == "games" else "game = 5", old, new)
    result = lcrbox("history")
    assert (result.status, result.err.count("\n")) == (0, 1)
    assert result.err.startswith("lcrbox: game 5 is damaged: ")
    assert result.out.splitlines()[-3:] == sums
    assert history() == before[:4] + before[5:]
    verdict = json.loads((result := lcrbox("verify", "--json")).out)
    assert (result.status, verdict["matched"], verdict["difference"]["game"]) == (1, 5, 5)
    doctor = json.loads(lcrbox("doctor", "--json").out)["store"]
    assert (doctor["status"], doctor["found"][:17]) == ("warn", "game 5 is damaged")
    with switched_on(store, **FILE) as box:
        assert (box.is_at(AwaitingRoll), box.owed) == (True, TONIGHT)


@pytest.mark.parametrize(("table", "old", "new"), CHANGES)
def test_a_damaged_last_game_costs_that_game_and_not_tonights_money(
    store, history, table, old, new
):
    before = history()
    change(store, table, "number = 7" if table == "games" else "game = 7", old, new)
    damaged = (store / "games.db").read_bytes()
    with switched_on(store, **FILE) as box:
        assert (box.is_at(Page(Notice(Topic.GAME_DAMAGED, "7"))), box.owed) == (True, TONIGHT)
    with switched_on(store, **FILE) as box:
        assert not box.is_at(Page)
        box.tap(2)
    assert [path.read_bytes() for path in store.glob("damaged-*")] == [damaged]
    assert history()[:6] == before[:6]
    assert [(game["number"], game["night"]) for game in history()[6:]] == [(8, 2)]


@pytest.mark.parametrize("key", ["night 2", "place"])
def test_damaged_sums_are_recounted_from_the_games(store, key):
    change(store, "state", f"key = '{key}'", '"check": "', '"check": "f')
    with switched_on(store, **FILE) as box:
        assert box.is_at(Page(Notice(Topic.SUMS_DAMAGED, "0"))) == (key == "night 2")
        assert (box.owed, len(box.game.rolls)) == (TONIGHT, 3)


@pytest.mark.parametrize("key", ["menu", "guests"])
def test_damaged_choices_or_phones_are_kept_in_one_copy_and_the_doctor_says_so(store, lcrbox, key):
    change(store, "state", f"key = '{key}'", '"check": "', '"check": "f')
    damaged = (store / "games.db").read_bytes()
    for _ in range(2):
        with switched_on(store, **FILE) as box:
            assert (box.owed, len(box.game.rolls)) == (TONIGHT, 3)
    assert [copy.read_bytes() for copy in store.glob("damaged-*")] == [damaged]
    assert "damaged-1.db" in json.loads(lcrbox("doctor", "--json").out)["store"]["found"]


@pytest.mark.parametrize(
    ("number", "new", "told"),
    [
        (4, '"stake_cents": "25"', Topic.GAME_DAMAGED),
        (3, '"stake_cents": "25"', Topic.SUMS_DAMAGED),
        (3, '"stake_cents": 900', Topic.SUMS_DAMAGED),
    ],
)
def test_in_format_1_the_table_is_told_if_tonights_sums_are_touched(folder, number, new, told):
    folder.mkdir()
    shutil.copy(DATA / "store-format-1-party.db", folder / "games.db")
    old = '"stake_cents": 25' if number == 4 else '"stake_cents": 100'
    change(folder, "games", f"number = {number}", old, new)
    with switched_on(folder) as box:
        assert box.scene.content.topic is told
        assert box.view.night.ledger.wins[4] == 1


def test_a_store_that_is_no_store_is_kept_and_the_table_is_told(store, history, lcrbox):
    (store / "games.db").write_bytes(scribble := b"not a database " * 999)
    result = lcrbox("history")
    assert (result.status, result.err.count("\n"), "games.db is damaged" in result.err) == (
        1,
        1,
        True,
    )
    assert [path.name for path in store.iterdir()] == ["games.db"]
    with switched_on(store) as box:
        assert box.scene.content.topic is Topic.SUMS_DAMAGED
        box.tap(3)
    assert (len(history()[0]["rolls"]), (store / "damaged-1.db").read_bytes()) == (1, scribble)


@pytest.mark.parametrize("page", [0, 1, 3])
def test_when_a_whole_page_is_lost_the_rest_is_salvaged(store, evenings, history, page):
    """They are the header with the list of tables, the games' facts, and the state."""
    before, damaged = history(), bytearray(evenings)
    damaged[4096 * page : 4096 * (page + 1)] = b"\x55" * 4096
    (store / "games.db").write_bytes(damaged)
    with switched_on(store, **FILE) as box:
        assert box.owed == TONIGHT
    assert history() == ([] if page == 1 else before)


@pytest.mark.parametrize("format_", [1, 3])
def test_no_flipped_byte_stops_the_box_or_costs_a_sound_game(tmp_path, evenings, lcrbox, format_):
    def games(folder):
        result = lcrbox("history", "--json", "--state-dir", folder)
        return {game["number"]: game for game in json.loads(result.out or "[]")}, result.err

    whole = evenings if format_ == 3 else (DATA / "store-format-1-party.db").read_bytes()
    (tmp_path / "games.db").write_bytes(whole)
    before, _ = games(tmp_path)
    dice, used = random.Random(format_), [at for at, byte in enumerate(whole) if byte]
    # A byte of a page's own header can cost all the games on that page.
    heads = [at + offset for at in range(4096, len(whole), 4096) for offset in range(14)]
    for count in range(FLIPS):
        at = dice.choice([used, used, used, heads, range(100)][count % 5])
        damaged = bytearray(whole)
        damaged[at] ^= 1 << dice.randrange(8)
        (folder := tmp_path / str(count)).mkdir()
        (folder / "games.db").write_bytes(damaged)
        listed, complaint = games(folder)
        same = [number for number in listed if _played(listed[number]) == _played(before[number])]
        assert format_ == 1 or all(listed[number] == before[number] for number in listed), at
        assert all(f"game {number} is" in complaint for number in before if number not in listed), (
            at
        )
        assert lcrbox("verify", "--state-dir", folder).status in (0, 1)
        with switched_on(folder, **FILE) as box:
            box.tap(3)
            assert not box.storage.failing, at
        after, _ = games(folder)
        kept = [number for number in same if _goes_on_from(after.get(number), before[number])]
        assert at in heads or len(kept) >= len(before) - 1, at


def _goes_on_from(game, earlier):
    rolls = earlier["rolls"]
    return game and game["first"] == earlier["first"] and game["rolls"][: len(rolls)] == rolls


def _played(game):
    """All that a seed can vouch for."""
    return game["fingerprint"], game["rolls"], game["winner"]
