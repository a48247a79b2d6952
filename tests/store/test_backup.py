"""`lcrbox backup` and `lcrbox restore`."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.store.box import headless, put
from tests.table import contents
from tests.vectors import DATA

FAMILY = {"names": ["Ana", "Ben", "Олег"], "stake": 1}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "family.db"


@pytest.fixture
def report(lcrbox):
    def of(command, folder):
        return json.loads(lcrbox(command, "--json", "--state-dir", folder).out)

    return of


def played(folder, games):
    with headless(folder, **FAMILY) as box:
        box.play(games)


def test_a_backup_of_a_running_box_brings_the_family_to_another(lcrbox, report, folder, file):
    new = folder.with_name("new")
    with headless(folder, **FAMILY) as box:
        box.play(3)
        debts = box.debts
        assert lcrbox("backup", file) == (0, f"Backed up to {file}.\n", "")
        box.play()
    assert lcrbox("restore", file, "--state-dir", new) == (0, "Restored 3 games.\n", "")
    assert report("history", new) == report("history", folder)[:3]
    with headless(new, **FAMILY) as box:
        assert box.debts == debts != []
        box.play()
    assert [person["games"] for person in report("standings", new)["people"]] == [4, 4, 4]
    assert lcrbox("verify", "--state-dir", new).status == 0


def test_a_game_in_play_is_given_up_in_the_backup_alone(lcrbox, report, folder, file):
    new = folder.with_name("new")
    with headless(folder, **FAMILY) as box:
        box.play()
        debts = box.debts
        box.start()
        box.roll(2)
        lcrbox("backup", file)
        seed = box.now.playing.game.seed
    assert seed.hex().encode() not in file.read_bytes()
    assert [game["status"] for game in report("history", folder)] == ["won", "playing"]
    lcrbox("restore", file, "--state-dir", new)
    with headless(new, **FAMILY) as box:
        assert (box.debts, box.now.playing, box.storage.losses) == (debts, None, [])
        box.play()
    assert [game["status"] for game in report("history", new)] == ["won", "given up", "won"]
    assert lcrbox("verify", "--state-dir", new).status == 0


@pytest.mark.parametrize("name", ["2-phones", "3-family", "4"])
def test_a_backup_has_no_code_key_or_seed_in_any_byte(lcrbox, folder, file, name):
    put(name, folder)
    untouched = contents(folder)
    assert lcrbox("backup", file).status == 0
    assert contents(folder) == untouched
    with headless(folder) as box:
        stored = box.state.stored_at_start
    guests = stored.guests
    secrets = {guests.code, guests.host, *guests.phones, *guests.screens}
    secrets |= {person.phone for person in stored.roster.known.by_id.values()}
    if stored.playing:
        secrets.add(stored.playing.game.seed.hex())
    secrets.discard("")
    assert len(secrets) > 1
    assert [each for each in secrets if each.encode() in file.read_bytes()] == []


@pytest.mark.parametrize("old", sorted(DATA.glob("store-format-*.db")), ids=lambda path: path.stem)
def test_every_released_format_is_restored(lcrbox, report, folder, tmp_path, old):
    original = put(old.stem.removeprefix("store-format-"), tmp_path / "old")
    untouched = contents(original.parent)
    assert lcrbox("restore", original).status == 0
    assert contents(original.parent) == untouched
    for command in ("history", "standings"):
        assert report(command, folder) == report(command, original.parent)


def test_each_restore_keeps_the_store_that_it_replaces(lcrbox, report, folder, file):
    played(folder, 1)
    lcrbox("backup", file)
    with headless(folder, **FAMILY) as box:
        box.start()
        box.roll(2)
    before = report("history", folder)
    kept = folder / "before-restore-1.db"
    assert str(kept) in lcrbox("restore", file).out
    assert len(report("history", folder)) == 1
    assert "before-restore-2.db" in lcrbox("restore", kept).out
    assert report("history", folder) == before
    with headless(folder, **FAMILY) as box:
        assert box.now.playing.rolls == len(before[-1]["rolls"])


def other_database(_):
    with closing(sqlite3.connect(":memory:")) as other:
        other.execute("CREATE TABLE recipes (name)")
        return other.serialize()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"", "is not a backup of lcrbox"),
        (lambda good: b"players = 4\n", "is not a backup of lcrbox"),
        (other_database, "is not a backup of lcrbox"),
        (lambda good: good[:100], "is damaged or cut short"),
        (lambda good: good[: len(good) // 2], "is damaged or cut short"),
        (lambda good: good[:-1], "is damaged or cut short"),
        (lambda good: good.replace(b"Ana", b"Anb"), "is damaged or cut short"),
        (lambda good: good[:70] + bytes([9, 246]) + good[72:], "is in format 9, from a newer"),
    ],
)
def test_what_is_no_whole_backup_is_refused(lcrbox, folder, file, spoil, cause):
    played(folder, 2)
    lcrbox("backup", file)
    file.write_bytes(spoil(file.read_bytes()))
    untouched = contents(folder)
    status, out, err = lcrbox("restore", file)
    assert status != 0
    assert (out, err.count("\n")) == ("", 1)
    assert f"{file} {cause}" in err
    assert contents(folder) == untouched


def test_nothing_is_restored_under_a_running_box(lcrbox, folder, file):
    with headless(folder, **FAMILY) as box:
        box.play()
        lcrbox("backup", file)
        untouched = contents(folder)
        status, _, err = lcrbox("restore", file)
        assert (status, contents(folder)) == (1, untouched)
    assert "Stop it" in err


def test_a_damaged_store_gives_a_whole_backup(lcrbox, report, folder, file):
    played(folder, 2)
    games = report("history", folder)
    store = folder / "games.db"
    store.write_bytes(store.read_bytes().replace(b"Ana", b"Anb", 1))
    assert lcrbox("backup", file).status == 0
    assert lcrbox("restore", file).status == 0
    assert report("history", folder) == games


def test_a_backup_replaces_only_a_backup(lcrbox, folder, file, tmp_path):
    assert "nothing to back up" in lcrbox("backup", file).err
    played(folder, 1)
    assert lcrbox("backup", file).status == lcrbox("backup", file).status == 0
    (notes := tmp_path / "notes.txt").write_text("mine")
    untouched = contents(folder)
    for place, cause in [
        (notes, "is no backup"),
        (folder / "games.db", "is the store itself"),
        (folder / "secret.json", "is no backup"),
        (tmp_path, "is a folder"),
        (tmp_path / "no" / "b.db", "there is no folder"),
    ]:
        status, _, err = lcrbox("backup", place)
        assert (status, cause in err) == (2, True)
    assert (notes.read_text(), contents(folder)) == ("mine", untouched)

    good = file.read_bytes()
    (folder / "games.db").write_bytes(b"")
    assert (lcrbox("backup", file).status, file.read_bytes()) == (1, good)
