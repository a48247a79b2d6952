"""A salvage keeps every game that is left, and never loses the damaged file."""

import errno
import os
import random
import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest

from lcrbox import new_game
from lcrbox.night.actions import NewNight, Set
from lcrbox.night.snapshot import SeatedGame
from lcrbox.store import reading
from lcrbox.store.tables import PEOPLE
from tests.store.box import fill, headless, put, switched_on
from tests.table import seed_number

IDS = (1, 2, 3, 4, 5, 6)


def won_games(count, rules):
    """Wild dice take from anyone."""
    chance = random.Random(count)
    for number in range(1, count + 1):
        game = new_game(seed_number(number), 6, rules=rules)
        while not game.winner:
            takes = [chance.randint(1, 6)] if rules == "wild" else []
            with suppress(ValueError):
                game = game.roll(takes[: chance.randint(0, 1)])
        yield SeatedGame(number, 1, game, IDS, tuple("ABCDEF"))


def stored(folder):
    """Give the games by number, and all that is said of damage."""
    with reading(folder) as history:
        games = {game["number"]: game for game in history.games()}
        return games, " ".join(text for _, text in history.faults())


@pytest.mark.slow
@pytest.mark.parametrize(("count", "rules"), [(8, "classic"), (100, "classic"), (40, "wild")])
def test_a_store_that_was_cut_keeps_the_games_that_are_left_and_names_the_others(
    folder, count, rules
):
    games = {game.number: game.game for game in won_games(count, rules)}
    fill(folder, won_games(count, rules))
    path = folder / "games.db"
    whole = path.read_bytes()
    for size in (len(whole) - 1, len(whole) * 2 // 3, len(whole) * 7 // 8):
        path.write_bytes(left := whole[:size])
        found, named = stored(folder)
        assert all(found[each].items() >= games[each].report().items() for each in found)
        assert all(f"game {each} is lost" in named for each in games.keys() - found.keys())
        # A wild game is lost with a choice that cannot be worked out, as it is never guessed.
        with_a_row = {each for each, game in games.items() if game.seed.hex().encode() in left}
        assert found.keys() == with_a_row or rules == "wild"
    assert len(found) > count / 2
    with switched_on(folder) as table:
        table.tap(4)
        assert not table.storage.is_unsaved
    assert stored(folder)[0].items() > found.items()
    assert (folder / "damaged-1.db").read_bytes() == left


@pytest.mark.slow
@pytest.mark.parametrize("name", ["3-family", "4"])
def test_wherever_a_store_is_cut_the_box_saves_again_and_no_debt_changes_unnamed(tmp_path, name):
    whole = put(name, tmp_path / "whole").read_bytes()
    with headless(tmp_path / "whole") as box:
        debts = [(night, cents) for night, *_, cents in box.debts]
    for size in range(50, len(whole), 7000):
        folder = tmp_path / str(size)
        put(name, folder).write_bytes(whole[:size])
        assert stored(folder)[1], size
        with headless(folder, players=4) as box:
            found = [(night, cents) for night, *_, cents in box.debts]
            assert sorted(found) == sorted(debts) or box.storage.losses, size
            box.do(NewNight())
            box.play()
            assert not box.storage.is_unsaved, size


def test_values_that_span_several_pages_are_salvaged(folder):
    path = put("4", folder)
    with closing(sqlite3.connect(path)) as database, database:
        (ann,) = PEOPLE.select(database, "id = 1")
        ann = ann.with_games(range(10, 4000, 2))
        PEOPLE.put(database, [ann])
    with path.open("rb+") as file:
        file.write(bytes(4096))
    with headless(folder) as box:
        assert (box.now.roster[1], box.storage.losses) == (ann, [])


def test_an_outdated_row_on_a_stray_page_does_not_replace_the_true_one(folder):
    path = put("4", folder)
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'choices'"
        (page,) = database.execute(query).fetchone()
    outdated = path.read_bytes()[4096 * (page - 1) : 4096 * page]
    with headless(folder) as box:
        box.do(Set({"stake": "2"}))
    path.write_bytes(bytes(100) + path.read_bytes()[100:] + outdated)
    with headless(folder) as box:
        assert (box.now.settings.stake, box.storage.losses) == (2, [])


def no_room(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def half_copied(source, target):
    Path(target).write_bytes(Path(source).read_bytes()[:5000])
    no_room()


def one_page_at_most(path, connect=sqlite3.connect, **options):
    database = connect(path, **options)
    if str(path).endswith("games.new"):
        database.execute("PRAGMA max_page_count = 1")
    return database


def not_onto_the_store(source, target, move=Path.replace):
    return no_room() if target.name == "games.db" else move(source, target)


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ("shutil.disk_usage", lambda path, usage=shutil.disk_usage: usage(path)._replace(free=0)),
        ("sqlite3.connect", one_page_at_most),
        ("shutil.copyfile", half_copied),
        ("os.fsync", no_room),
        ("pathlib.Path.replace", no_room),
        ("pathlib.Path.replace", not_onto_the_store),
    ],
)
@pytest.mark.parametrize("name", ["3", "4"])
def test_a_store_is_not_replaced_until_a_copy_is_kept(folder, monkeypatch, step, fault, name):
    """One must be upgraded, and the other must be repaired."""
    path = put(name, folder)
    path.write_bytes(before := path.read_bytes().replace(b"longest_game INT", b"longest_gale INT"))
    with ExitStack() as failing:
        failing.enter_context(monkeypatch.context()).setattr(step, fault)
        with headless(folder) as box:
            box.roll(1)
            assert box.storage.is_unsaved
            assert set(os.listdir(folder)) <= {"games.db", "lock", "secret.json"}
            assert path.read_bytes() == before
            failing.close()
            box.roll(1)
            assert not box.storage.is_unsaved
            played = box.now.latest
    kept = "before-upgrade.db" if name == "3" else "damaged-1.db"
    assert sorted(os.listdir(folder)) == [kept, "games.db", "lock", "secret.json"]
    assert (folder / kept).read_bytes() == before
    assert stored(folder)[0][played.number]["rolls"] == played.game.report()["rolls"]
