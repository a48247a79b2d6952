"""One bad byte costs at most the row that it hit, and whatever changes is named."""

import json
import sqlite3
from contextlib import closing

import pytest

from lcrbox.scenes.menu import Notice, Page
from lcrbox.scenes.table import AwaitingRoll
from lcrbox.scenes.texts import Topic
from lcrbox.store import Store
from lcrbox.store.sql_table import BadRow
from tests.store import flips
from tests.store.box import headless, put, switched_on
from tests.table import contents
from tests.vectors import DATA

COUNT_OF_FREE_PAGES = 39  # This is its last byte, in SQLite's header.
KEPT_TABLE = {"players": None, "guests": "network"}


def edit(folder, script):
    """SQLite makes this change in both copies of a row, so neither fits its checksum."""
    with closing(sqlite3.connect(folder / "games.db")) as database:
        database.executescript(script)


def doctor(lcrbox):
    finding = json.loads(lcrbox("doctor", "--json").out)["store"]
    return finding["status"], finding["found"]


@pytest.fixture
def debts(tmp_path):
    """What is due in the store of format 4, while it is sound."""
    put("4", tmp_path / "sound")
    with headless(tmp_path / "sound") as box:
        return box.debts


@pytest.mark.slow
def test_no_flipped_byte_costs_anything(folder):
    verdicts = {(at, mask): found for at, mask, found in flips.sweep("4", 40, folder)}
    assert set(verdicts.values()) == {"no effect", "named, and nothing lost"}, verdicts


@pytest.mark.slow
def test_in_an_older_store_whatever_a_flipped_byte_costs_is_named(folder):
    results = flips.sweep("3-family", 10, folder)
    assert [result for result in results if "not named" in result[-1]] == []


def test_no_flipped_byte_in_format_1_stops_the_box(folder):
    results = flips.sweep("1-party", 10, folder)
    assert "a game lost, and not named" not in {found for *_, found in results}


def test_a_flipped_byte_in_either_copy_of_a_mark_makes_nothing_due_again(tmp_path, debts, lcrbox):
    whole = (DATA / "store-format-4.db").read_bytes()
    marks = [at for at in range(4096 * 3, len(whole)) if whole.startswith((b"paid", b"forg"), at)]
    assert len(marks) >= 6
    for at in marks:
        folder = tmp_path / str(at)
        put("4", folder).write_bytes(whole[:at] + b"x" + whole[at + 1 :])
        assert "is damaged" in lcrbox("history", "--state-dir", folder).err
        with headless(folder) as box:
            assert box.debts == debts


def test_no_flipped_byte_of_the_secret_costs_the_game_or_the_code(folder):
    put("4", folder)
    whole = (folder / "secret.json").read_bytes()
    for at in [*range(0, len(whole), 11), whole.index(b"\n")]:
        (folder / "secret.json").write_bytes(whole[:at] + b"7" + whole[at + 1 :])
        with headless(folder) as box:
            assert (box.now.playing.number, box.now.guests.code) == (4, "314160")


def test_without_its_seed_the_game_in_play_is_named_and_costs_nothing(folder, debts, lcrbox):
    put("4", folder)
    (folder / "secret.json").unlink()
    with switched_on(folder, **KEPT_TABLE) as table:
        assert table.is_at(Page(Notice(Topic.GAME_DAMAGED, "4")))
    with headless(folder) as box:
        assert (box.debts, box.storage.losses) == (debts, [])
    assert "game 4 is lost" in lcrbox("history").err


def test_a_damaged_roll_is_named_and_thrown_again(folder, lcrbox, history):
    put("4", folder)
    before = history()
    edit(folder, "UPDATE rolls SET center = 9 WHERE game IN (2, 4) AND number = 3")
    assert (history(), "in game 2" in lcrbox("history").err) == (before, True)
    assert json.loads(lcrbox("verify", "--json").out)["damaged"] == [2]
    with switched_on(folder, **KEPT_TABLE) as table:
        assert table.is_at(AwaitingRoll)
    assert (history(), lcrbox("verify").status) == (before, 0)


def test_damage_that_no_read_meets_is_repaired_before_anything_is_saved(folder, history):
    path = put("4", folder)
    before = history()
    damaged = bytearray(path.read_bytes())
    damaged[COUNT_OF_FREE_PAGES] += 1
    path.write_bytes(damaged)
    Store(folder).close()
    assert (folder / "damaged-1.db").read_bytes() == damaged
    assert history() == before


def test_a_lost_old_game_is_named_and_the_rest_go_on(folder, lcrbox, history):
    put("4", folder)
    before = history()
    sums = lcrbox("history").out.splitlines()[-4:]
    edit(folder, "UPDATE games SET stake_cents = 900 WHERE number = 3")
    result = lcrbox("history")
    assert (result.status, result.err) == (0, "lcrbox: game 3 is lost: it cannot be found\n")
    assert result.out.splitlines()[-4:] == sums
    assert history() == [*before[:2], before[3]]
    result = lcrbox("verify", "--json")
    verdict = json.loads(result.out)
    assert (result.status, verdict["matched"], verdict["difference"]["game"]) == (1, 2, 3)
    assert doctor(lcrbox) == ("warn", "game 3 is lost: it cannot be found")


def test_a_lost_last_game_costs_that_game_and_not_tonights_money(folder, history, debts):
    path = put("4", folder)
    before = history()
    edit(folder, "UPDATE games SET stake_cents = 900 WHERE number = 4")
    damaged = path.read_bytes()
    with switched_on(folder, **KEPT_TABLE) as table:
        assert table.is_at(Page(Notice(Topic.GAME_DAMAGED, "4")))
    with headless(folder) as box:
        assert (box.debts, box.storage.losses) == (debts, [])
        box.start()
    assert [copy.read_bytes() for copy in folder.glob("damaged-*")] == [damaged]
    assert history()[:3] == before[:3]
    assert [(game["number"], game["night"]) for game in history()[3:]] == [(5, 2)]


@pytest.mark.parametrize(
    ("where", "night", "due_again"),
    [
        ("kind = 'paid' AND night = 2", 2, [(2, "Ann", "Zoë", 300)]),
        ("kind = 'summed up'", 1, []),
    ],
)
def test_an_entry_that_is_lost_in_both_copies_costs_only_itself_and_is_named(
    folder, debts, lcrbox, where, night, due_again
):
    put("4", folder)
    edit(folder, f"UPDATE journal SET cents = cents + 1 WHERE {where}")
    named = f"the sums of night {night} may be wrong"
    assert named in lcrbox("history").err
    assert named in doctor(lcrbox)[1]
    with switched_on(folder, **KEPT_TABLE) as table:
        assert table.scene.content.topic is Topic.SUMS_DAMAGED
    with headless(folder) as box:
        assert box.debts == sorted(debts + due_again)
    assert named in lcrbox("verify").err


@pytest.mark.parametrize(
    "table", ["tonight", "people", "visits", "phones", "choices", "seats", "journal", "nights"]
)
def test_with_a_whole_table_lost_the_box_plays_and_saves(folder, history, lcrbox, table):
    put("4", folder)
    edit(folder, f"UPDATE {table} SET checksum = 0")
    assert lcrbox("history").err
    with switched_on(folder, guests="network") as box:
        box.tap(6)
        assert not box.storage.is_unsaved
    assert [game["winner"] for game in history()[:3]] == [5, 4, 5]
    assert doctor(lcrbox)[0] == "warn"


@pytest.mark.parametrize("content", [b"", b"not a database " * 999], ids=["empty", "scribble"])
def test_everything_says_that_the_games_of_an_unreadable_store_were_lost(
    folder, history, lcrbox, content
):
    def all_say(words):
        for result in (lcrbox("history"), lcrbox("verify")):
            assert (result.status, words in result.err, "yet" in result.out) == (1, True, False)
        status, found = doctor(lcrbox)
        assert (status != "ok", words in found) == (True, True)

    put("4", folder).write_bytes(content)
    before = contents(folder)
    all_say("the stored games are lost")
    assert contents(folder) == before
    with switched_on(folder) as table:
        assert table.scene.content.topic is Topic.GAMES_LOST
    all_say("the games were lost")
    with switched_on(folder) as table:
        table.tap(3)
    assert (len(history()), (folder / "damaged-1.db").read_bytes()) == (1, content)
    assert "damaged-1.db" in doctor(lcrbox)[1]


@pytest.mark.parametrize(
    ("name", "script"),
    [("4", "UPDATE games SET checksum = 0"), ("3", "UPDATE games SET game = '{}'")],
)
def test_history_says_so_when_every_game_is_damaged(folder, lcrbox, name, script):
    put(name, folder)
    edit(folder, script)
    for _ in ("before the repair", "after it"):
        result = lcrbox("history")
        assert (result.status, result.out) == (1, "")
        assert all(words in result.err for words in ("game 1 is lost", "no stored game can be"))
        with headless(folder):
            pass


def test_a_store_that_is_damaged_again_at_once_is_not_copied_on_and_on(folder, monkeypatch):
    def write(*_):
        raise BadRow("the card garbles every write")

    put("4", folder)
    monkeypatch.setattr("lcrbox.store.writer.write", write)
    with headless(folder) as box:
        for _ in range(4):
            box.roll(1)
        assert box.storage.is_unsaved
    assert [path.name for path in folder.glob("damaged-*")] == ["damaged-1.db"]


def test_a_surprise_in_reading_the_store_stops_no_game(folder, monkeypatch):
    path = put("3", folder)
    before = path.read_bytes()
    monkeypatch.setattr("lcrbox.store.migrate.convert", lambda *_: 1 / 0)
    with switched_on(folder) as table:
        table.tap(3)
        assert table.storage.is_unsaved
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "script", "told"),
    [
        ("1-party", "game = replace(game, ': 25', ': 2.5') WHERE number = 4", Topic.GAME_DAMAGED),
        ("1-party", "game = replace(game, ': 100', ': 1.0') WHERE number = 3", Topic.SUMS_DAMAGED),
        ("1-party", "game = replace(game, ': 100', ': 900') WHERE number = 3", Topic.SUMS_DAMAGED),
        ("3-family", "game = replace(game, 'Ann', 'Anm') WHERE number = 6", Topic.GAME_DAMAGED),
    ],
)
def test_the_table_is_told_of_a_damaged_game_in_an_older_store(folder, name, script, told):
    put(name, folder)
    edit(folder, f"UPDATE games SET {script}")
    with switched_on(folder, players=None) as table:
        assert table.scene.content.topic is told
        assert table.view.night.scores.wins


@pytest.mark.parametrize("key", ["night 1", "place", "menu", "guests"])
def test_a_damaged_record_in_format_3_is_named_and_costs_no_other_nights_debts(folder, lcrbox, key):
    path = put("3-family", folder)
    edit(folder, f"UPDATE state SET value = replace(value, 'check', 'chuck') WHERE key = '{key}'")
    damaged = path.read_bytes()
    assert ("night 1 may be wrong" if key == "night 1" else "is damaged") in lcrbox("history").err
    with headless(folder) as box:
        assert [cents for night, *_, cents in box.debts if night > 1] == [75] * 3 + [150] * 3
        assert box.now.playing.rolls == 8
    assert (folder / "damaged-1.db").read_bytes() == damaged
    assert doctor(lcrbox)[0] == "warn"


@pytest.mark.parametrize("name", ["1-party", "3-family"])
def test_a_damaged_roll_in_an_older_store_is_named_and_thrown_again(folder, history, lcrbox, name):
    put(name, folder)
    before = history()
    edit(folder, "UPDATE rolls SET roll = replace(roll, 'seat', 'sear') WHERE number = 2")
    assert (history(), "is damaged" in lcrbox("history").err) == (before, True)
