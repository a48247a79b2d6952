"""Nothing is lost: pulled plugs, damaged files and failing cards."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, nullcontext

import pytest

from lcrbox import new_game, replay
from lcrbox.commands import Command, Sender
from lcrbox.errors import Failure
from lcrbox.loop import Loop
from lcrbox.night.actions import NewNight, Paid, Set
from lcrbox.show.screen.canvas import sprite
from lcrbox.store import Store
from tests import eyes
from tests.store.box import headless, put, switched_on
from tests.vectors import VECTORS

SEED = bytes.fromhex(VECTORS[1]["seed"])
WORDS = {"L": "left", "R": "right", "C": "star", ".": "dot"}


def is_marked(table):
    return bool(eyes.find(table.frame.image, sprite("unsaved")))


def test_after_a_restart_the_table_is_as_it_was_and_the_next_tap_rolls_on(folder, history, lcrbox):
    with switched_on(folder, seed=SEED) as table:
        table.tap(6)
        picture = table.frame.image
        (game,) = history()
        assert (game["seed"], game["winner"], len(game["rolls"])) == (None, None, 5)
        assert SEED.hex() not in lcrbox("history").out
    with switched_on(folder, players=7, rules="wild") as table:
        assert table.frame.image == picture
        table.play_to_the_end()
    assert history()[0].items() >= VECTORS[1].items()


@pytest.mark.slow
def test_no_shown_roll_is_lost_or_changed_by_200_power_cuts(folder, history, lcrbox):
    command = [sys.executable, "-m", "tests.power_cuts", folder, "200"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    shown = {tuple(json.loads(line)) for line in lines}
    games = history()
    assert len(shown) > 50
    for number, count, text in shown:
        game = games[number - 1]
        roll = game["rolls"][count - 1]
        faces = ", ".join(WORDS[face] for face in roll["faces"])
        name = "You" if roll["seat"] == 1 else game["names"][roll["seat"] - 1]
        assert text == f"{name} rolled {faces}."
    assert {game["status"] for game in games[:-1]} == {"won"}
    assert lcrbox("verify").status == 0
    assert not list(folder.glob("damaged*"))


def test_a_wild_choice_is_there_after_a_restart(folder, history):
    seed = bytes.fromhex(VECTORS[3]["seed"])  # seat 2 throws LW., and by default takes from 3
    with switched_on(folder, players=3, rules="wild", seed=seed, first=2, view="map") as table:
        table.tap(3)
        table.hold()
    with switched_on(folder, view="map") as table:
        assert table.view.game.table.tokens == (2, 3, 4)
    assert history()[0]["rolls"][0]["takes"] == [1]


def scribble(path):
    path.write_bytes(b"not a database " * 99)


def read_only(connect, path, **options):
    return connect(f"file:{path}?mode=ro", uri=True, **options)


def full(connect, path, **options):
    database = connect(path, **options)
    if str(path).endswith("games.db"):
        database.execute("PRAGMA max_page_count = 1")  # it cannot grow from what it is
    return database


@pytest.mark.parametrize("card", [read_only, full])
def test_on_a_failing_card_the_game_goes_on_marked_and_is_saved_when_it_mends(
    folder, history, monkeypatch, card
):
    with switched_on(folder, seed=SEED, players=12, tokens=6) as table:
        table.tap(3)
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *path, **more: card(connect, *path, **more))
    with switched_on(folder) as table:
        assert len(table.game.rolls) == 2
        table.play_to_the_end()
        assert is_marked(table)
        won = table.game.report()
        monkeypatch.setattr(sqlite3, "connect", connect)
        table.tap()
        assert not is_marked(table)
    assert history()[0].items() >= won.items()


def test_a_surprise_in_the_writer_stops_no_game_and_a_clean_stop_tries_again(
    folder, history, monkeypatch
):
    with switched_on(folder) as table, monkeypatch.context() as patch:
        patch.setattr("lcrbox.store.writer.write", lambda *_: 1 / 0)
        table.tap(4)
        assert is_marked(table)
    assert len(history()[0]["rolls"]) == 3


def test_a_garbled_lock_file_does_no_harm(folder):
    folder.mkdir()
    scribble(folder / "lock")
    with switched_on(folder) as table:
        table.tap()
        assert not is_marked(table)


def test_with_nowhere_to_store_the_game_goes_on_marked(folder):
    folder.write_text("a file, not a folder")
    with switched_on(folder) as table:
        table.play_to_the_end()
        assert is_marked(table)


def test_a_second_copy_is_refused(folder):
    with switched_on(folder), pytest.raises(Failure, match="another lcrbox"):
        Store(folder)


@contextmanager
def locked_at_the_start(folder, **settings):
    with closing(sqlite3.connect(folder / "games.db")) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        with switched_on(folder, **settings) as table:
            assert is_marked(table)
            yield table, other_program.rollback


@pytest.fixture
def impatient(monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda *path, **more: connect(*path, **more | {"timeout": 0})
    )


@pytest.mark.usefixtures("impatient")
def test_games_played_while_the_store_was_locked_are_stored_after_the_others(folder, history):
    with switched_on(folder, seed=SEED) as table:
        table.play_to_the_end()
        table.tap(2)
    won, _ = history()
    with locked_at_the_start(folder) as (table, unlock):
        table.tap(2)
        unlock()
        table.tap(2)
        assert not is_marked(table)
    assert history()[0] == won
    assert [(game["night"], game["status"], len(game["rolls"])) for game in history()[1:]] == [
        (1, "given up", 1),
        (2, "playing", 3),
    ]
    with switched_on(folder) as table:
        assert (len(table.game.rolls), table.view.night.number) == (3, 2)


@pytest.mark.usefixtures("impatient")
def test_a_store_that_is_unlocked_before_anyone_plays_is_taken_up_by_itself(folder, history):
    with switched_on(folder, seed=SEED) as table:
        table.tap(4)
    with locked_at_the_start(folder) as (table, unlock):
        unlock()
        for _ in range(300):
            time.sleep(0.1)
            table.skip(0.1)
            if table.view.is_playing:
                break
        table.play_to_the_end()
    (game,) = history()
    assert game.items() >= VECTORS[1].items()


@pytest.mark.usefixtures("impatient")
def test_a_night_for_money_on_a_locked_store_joins_the_people_and_debts_that_it_has(folder, lcrbox):
    path = put("4", folder)
    with headless(folder) as box:
        earlier = box.debts
        ann = box.id_of("Ann")
    with closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        with headless(folder, names=["Eve", "ann", "Sam"], stake=1) as box:
            box.play(2)
            box.do(Paid(box.now.account.due[0]))
            other_program.rollback()
            box.play()
            box.start()
            tonights = [(3, payer, payee, cents) for _, payer, payee, cents in box.debts]
            assert box.state.resume_late()
            box.roll(2)
    with headless(folder, names=["Eve", "ann", "Sam"], stake=1) as box:
        assert str(box.debts).lower() == str([*earlier, *sorted(tonights)]).lower()
        assert (box.now.playing.number, box.now.playing.rolls) == (8, 2)
        assert box.now.playing.ids[1] == ann
        box.roll()
        assert box.now.scores.games == 4
    assert lcrbox("verify").status == 0


@contextmanager
def failing(monkeypatch):
    def write(*_):
        raise Failure("the card is full")

    with monkeypatch.context() as patch:
        patch.setattr("lcrbox.store.writer.write", write)
        yield


def test_74_games_on_a_full_card_are_all_saved_once_there_is_room(
    folder, history, monkeypatch, lcrbox
):
    with headless(folder, players=8, stake=1) as box:
        box.start()
        with failing(monkeypatch):
            box.roll()
            box.play(40)
            box.do(NewNight())
            box.play(33)
        debts = box.debts
    assert [game["status"] for game in history()] == ["won"] * 74
    assert lcrbox("verify").status == 0
    with headless(folder, players=8, stake=1) as box:
        assert box.debts == debts


def test_past_the_bound_each_lost_game_is_named_and_the_money_is_kept(
    folder, history, monkeypatch, lcrbox
):
    monkeypatch.setattr("lcrbox.store.storage.MOST_UNSAVED_ROLLS", 100)
    with headless(folder, players=4, stake=1) as box:
        box.start()
        with failing(monkeypatch):
            box.roll()
            box.play(9)
        debts = box.debts
        lost = [loss.number for loss in box.storage.losses]
    kept = [game["number"] for game in history() if game["winner"]]
    assert lost
    assert [kept[0], *lost, *kept[1:]] == list(range(1, 11))
    complaints = lcrbox("history").err
    assert all(f"game {number} is lost: the card could not" in complaints for number in lost)
    with headless(folder, players=4, stake=1) as box:
        assert box.debts == debts


def test_a_mark_that_cannot_be_stored_is_unsaved_on_the_pages_until_it_saves_itself(
    folder, monkeypatch, lcrbox
):
    monkeypatch.setattr("lcrbox.store.storage.RETRY_SECONDS", 0.01)
    put("4", folder)
    with switched_on(folder, players=None, guests="network") as table:
        with failing(monkeypatch):
            assert table.ask(Paid(table.view.account.due[0])) is None
            assert table.showing.is_unsaved
            assert "Ben pays Zoë $3" in lcrbox("history").out
        for _ in range(3000):
            time.sleep(0.01)
            table.wait(2)
            if not table.showing.is_unsaved:
                break
        assert not table.showing.is_unsaved
        assert "Ben paid Zoë $3" in lcrbox("history").out


@pytest.mark.parametrize("words", [["run"], ["play", "--no-browser", "--port=0"]])
@pytest.mark.parametrize("is_full", [False, True])
@pytest.mark.usefixtures("bench")
def test_a_box_that_stops_with_a_change_unsaved_exits_with_1(
    folder, monkeypatch, lcrbox, words, is_full
):
    def change_the_rules(loop):
        loop.send(Command(Sender.TWIN, Set({"rules": "wild"})))
        loop.turn(0)

    monkeypatch.setattr(Loop, "run", change_the_rules)
    with failing(monkeypatch) if is_full else nullcontext():
        result = lcrbox(*words, "--players=4")
    assert result.status == is_full
    assert ("were not saved: the card is full" in result.err) == is_full


@pytest.mark.parametrize(
    ("mounts", "is_in_memory"),
    [
        ("/dev/mmcblk0p2 / ext4 rw 0 0", False),
        ("overlayroot / overlay rw 0 0", True),
        ("/dev/mmcblk0p2 / ext4 rw 0 0\ntmpfs {folder} tmpfs rw 0 0", True),
        ("overlayroot / overlay rw 0 0\n/dev/sda1 {folder} ext4 rw 0 0", False),
    ],
)
def test_a_store_that_is_only_in_memory_is_marked_but_still_written(
    folder, tmp_path, history, mounts, is_in_memory
):
    (tmp_path / "mounts").write_text(mounts.format(folder=folder.resolve()))
    with switched_on(folder) as table:
        table.tap(3)
        assert (is_marked(table), table.showing.is_unsaved) == (is_in_memory, is_in_memory)
    assert len(history()[0]["rolls"]) == 2


def test_a_store_that_is_deleted_under_the_box_is_made_again(folder, history):
    with headless(folder, players=4, stake=1) as box:
        box.play(2)
        (folder / "games.db").unlink()
        box.play()
        debts = box.debts
    with headless(folder, players=4, stake=1) as box:
        assert (box.debts, history()[-1]["number"]) == (debts, 3)


def test_a_long_game_is_picked_up_from_its_last_rolls_and_ends_as_its_seed_says(folder, history):
    settings = {"players": 12, "rules": "wild", "tokens": 5, "first": 1}
    whole = replay(new_game(SEED, **settings))
    with switched_on(folder, seed=SEED, **settings) as table:
        table.tap()
        while len(table.game.rolls) < len(whole.rolls) - 5:
            table.state.throw(table.game.roll())
    with switched_on(folder) as table:
        assert len(table.game.rolls) < len(whole.rolls) / 2
        table.rush_to_the_end()
        scores = table.view.night.scores
    assert history()[0].items() >= whole.report().items()
    assert scores.longest_game == len(whole.rolls)
    assert scores.biggest_pot.tokens == max(roll.after.center for roll in whole.rolls)
