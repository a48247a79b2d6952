import copy
import io
import json
import re
import shutil
import sqlite3
import sys
import weakref
from collections import Counter
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lcrbox import new_game, replay
from lcrbox.errors import BadInput
from lcrbox.games_file import read_records
from lcrbox.night.snapshot import SeatedGame
from lcrbox.records import GAME_KEYS, ROLL_KEYS
from lcrbox.store.tables import ROLLS
from lcrbox.verify import chance_if_fair, verify
from tests.store.box import fill
from tests.vectors import DATA, VECTORS

GAME = VECTORS[1]  # four seats: the roll-off is "....RC", seat 2 starts, seat 3 wins in 16 rolls


@pytest.fixture
def check(lcrbox, tmp_path):
    """Verifies a file that holds these bytes, or this value as JSON."""

    def run(content, *words):
        path = tmp_path / "games.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return lcrbox("verify", path, *words)

    return run


def with_roll(number, **changes):
    game = copy.deepcopy(GAME)
    game["rolls"][number - 1] |= changes
    return game


def test_the_worked_games_match_and_their_faces_are_tallied(check):
    thrown = Counter()
    for game in VECTORS:
        thrown.update(game["roll_off"], **Counter("".join(r["faces"] for r in game["rolls"])))
    result = check(VECTORS, "--json")
    found = json.loads(result.out)
    assert (result.status, found["ok"], found["matched"]) == (0, True, len(VECTORS))
    assert found["faces"] == {face: thrown[face] for face in "LCR"} | {
        ".": thrown["."] + thrown["W"]
    }
    assert found["fair_faces"]["C"] == pytest.approx(thrown.total() / 6)


def test_the_report_lists_each_fingerprint_to_compare_with_the_box(check):
    out = check(GAME).out
    assert "   1  c7286de45532d4f0     16  seat 3 won" in out
    assert "1 game matches its seed" in out
    assert "That is within luck" in out


@pytest.mark.parametrize("counts", [[10, 10, 10, 30], [17, 9, 12, 22], [150, 90, 100, 260]])
def test_the_tally_is_judged_by_chi_squared(counts):
    expected = stats.chisquare(counts, [sum(counts) * sides / 6 for sides in (1, 1, 1, 3)])
    assert chance_if_fair(dict(zip("LCR.", counts, strict=True))) == pytest.approx(expected.pvalue)


def test_a_lopsided_tally_is_called_unusual_and_a_short_one_is_not_judged(check):
    assert "That is unusual" in check([GAME] * 100).out
    assert "too few dice" in check(GAME | {"rolls": [], "winner": None}).out


@pytest.mark.parametrize(
    ("game", "roll", "what"),
    [
        (GAME | {"fingerprint": "0" * 16}, None, "fingerprint"),
        (GAME | {"seed": "0" * 64}, None, "fingerprint"),
        (GAME | {"roll_off": ".C"}, None, "roll_off"),
        (GAME | {"first": 1}, None, "first"),
        (GAME | {"roll_off": ""}, 1, "faces"),
        (GAME | {"tokens": 4}, 1, "tokens"),
        (with_roll(3, seat=1), 3, "seat"),
        (with_roll(3, faces="RL."), 3, "faces"),
        (with_roll(5, tokens=[2, 0, 4, 1]), 5, "tokens"),
        (with_roll(16, center=11), 16, "center"),
        (with_roll(2, takes=[1]), 2, "takes"),
        (GAME | {"rolls": GAME["rolls"][:4] + GAME["rolls"][5:]}, 5, "seat"),
        (GAME | {"rolls": GAME["rolls"] * 2}, 17, "rolls"),
        (GAME | {"rolls": GAME["rolls"][:-1]}, None, "winner"),
        (GAME | {"winner": 1}, None, "winner"),
        (GAME | {"winner": None}, None, "winner"),
    ],
)
def test_the_first_difference_is_named(check, game, roll, what):
    result = check([VECTORS[0], game, VECTORS[0] | {"winner": 2}], "--json")
    found = json.loads(result.out)
    assert (result.status, found["ok"], found["matched"]) == (1, False, 1)
    assert found["difference"].items() >= {"game": 2, "roll": roll, "what": what}.items()


def test_a_difference_is_one_sentence_with_the_game_s_own_number(check):
    assert check([with_roll(3, faces="...") | {"number": 41}]).err == (
        'lcrbox: game 41, roll 3 differs in faces: the record has "...", but the seed gives "LR."\n'
    )


def test_a_chosen_victim_is_followed_and_cannot_be_left_out(check):
    vector = next(game for game in VECTORS if game["rules"] == "wild")
    game = new_game(bytes.fromhex(vector["seed"]), 5, rules="wild")
    while game.roll().rolls[-1].faces.count("W") != 1:
        game = game.roll()
    chosen = len(game.rolls)
    record = replay(game.roll(takes=game.table.victims()[-1:])).report()
    assert check(record).status == 0
    del record["rolls"][chosen]["takes"]
    assert f"roll {chosen + 1} differs in tokens" in check(record).err


def test_stored_games_are_checked_and_one_in_play_is_skipped(lcrbox, check, tmp_path):
    game, names = new_game(bytes.fromhex(GAME["seed"]), 4), ("Zoë", "B", "C", "D")
    records = [
        SeatedGame(1, 1, replay(game), (1, 2, 3, 4), names, fixed_seed=True),
        SeatedGame(2, 1, game.roll(), (1, 2, 3, 4), names, given_up=True),
        SeatedGame(3, 1, game.roll(), (1, 2, 3, 4), names),
    ]
    fill(tmp_path, records)

    result = lcrbox("verify", "--state-dir", tmp_path)
    assert "seat 3 won (the seed was chosen, not drawn)" in result.out
    assert "Game 3 is skipped" in result.out
    assert "2 games match" in result.out
    assert check(lcrbox("history", "--json", "--state-dir", tmp_path).out.encode()) == result

    # This edit comes with a checksum that fits, so only the seed can show it.
    with closing(sqlite3.connect(tmp_path / "games.db")) as store, store:
        (roll,) = ROLLS.select(store, "game = 1 AND number = 3")
        ROLLS.put(store, [roll._replace(faces="LL.")])
    assert "game 1, roll 3 differs in faces" in lcrbox("verify", "--state-dir", tmp_path).err


@pytest.mark.parametrize(
    "change",
    [{"stake_cents": 2500}, {"names": ["Ben", "Zoë", "Maya", "Seat 4"]}, {"currency": "£"}],
    ids=str,
)
def test_a_changed_name_or_stake_in_an_export_is_caught(lcrbox, check, tmp_path, change):
    shutil.copy(DATA / "store-format-1.db", tmp_path / "games.db")
    games = json.loads(lcrbox("history", "--json", "--state-dir", tmp_path).out)
    assert check(games).status == 0
    for place in range(3):  # won, given up, and in play
        result = check([*games[:place], games[place] | change])
        assert (result.status, f"game {place + 1} is damaged" in result.err) == (1, True)


def test_an_empty_store_is_no_fault(lcrbox):
    assert lcrbox("verify") == (0, "No games to check yet.\n", "")


def test_a_game_can_be_piped_in(lcrbox, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(GAME).encode())))
    assert "1 game matches" in lcrbox("verify", "-").out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_saved_on_windows_is_read(check, encoding):
    text = json.dumps([GAME | {"names": ["Zoë"]}], indent=2, ensure_ascii=False)
    assert check(text.replace("\n", "\r\n").encode(encoding)) == check([GAME])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Game 1  won", "not JSON at line 1, column 1"),
        (b"\x89PNG\xff\x00", "not JSON"),
        (json.dumps(GAME).encode()[:-9], "not JSON"),
        (b"[" + b"{}," * 2_000_000 + b"{}]", 'game 1 has no "seed"'),
        (b"[[" + b"{}," * 1_000_000 + b"{}]]", "too many"),
        (b"[[" + b"0," * 1_000_000 + b"0]]", "too big"),
        (b'[\n  {"seed": "a"\n   "rules"', "not JSON at line 3, column 4"),
        (b"[] []", "not JSON at line 1, column 4"),
        (b"[" * 100_000, "nested"),
        (b"9" * 100_000, "too big"),
        ([GAME, 7], "game 2 must be a JSON object"),
        ({"players": 4}, 'no "seed"'),
        (GAME | {"players": 10**30}, '"players" must be from 2 to'),
        (GAME | {"tokens": 10**30}, '"tokens" must be from 1 to'),
        (GAME | {"first": True}, '"first" must be a whole number'),
        (GAME | {"rules": "\x1b[2J" * 9_999}, '"rules" must be one of'),
        (GAME | {"seed": "abc"}, "64 hex digits"),
        (GAME | {"seed": None}, "64 hex digits"),
        (with_roll(2, takes=1), 'roll 2: "takes"'),
        (with_roll(2, tokens=[1.5]), 'roll 2: "tokens" must be a list of whole numbers, not [1.5]'),
        (with_roll(2, tokens=[float("nan")]), "not JSON in or after game 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_file_is_refused_in_one_short_line(check, content, cause):
    result = check(content, "--json")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert result.err.rstrip("\n").isprintable()
    assert len(result.err) < 500


def test_the_limit_on_size_is_for_one_game_and_not_for_the_file(check, monkeypatch):
    monkeypatch.setattr("lcrbox.games_file.MOST_BYTES", 2**20)
    assert "40 games match" in check([GAME | {"note": "x" * 100_000}] * 40).out
    assert "the limit is 1 MB for one game" in check([GAME | {"note": "x" * 2**21}]).err


def test_a_long_file_that_is_cut_short_prints_no_games_and_names_the_last_whole_one(check):
    result = check(json.dumps([GAME | {"note": "x" * 100_000}] * 20).encode()[:-50])
    assert (result.status, result.out) == (2, "")
    assert "not JSON in or after game 19;" in result.err


def test_a_game_is_read_only_when_it_is_wanted():
    file = io.BytesIO(json.dumps([GAME] * 1000).encode())
    assert next(read_records(file)) == GAME
    assert file.tell() < len(file.getvalue()) / 4


def test_no_game_is_kept():
    class Watched(dict):
        pass

    seen = []

    def games():
        for _ in range(10):
            game = Watched(GAME)
            seen.append(weakref.ref(game))
            yield game
            assert sum(ref() is not None for ref in seen) == 1

    assert verify(games()).matched == 10


def test_a_listing_too_long_for_memory_is_printed_the_same(check, monkeypatch):
    in_memory = check(VECTORS)
    monkeypatch.setattr("lcrbox.cli.verify.LISTING_BYTES_IN_MEMORY", 10)
    assert check(VECTORS) == in_memory


def test_progress_is_shown_on_a_terminal_only_and_is_wiped(check, monkeypatch):
    monkeypatch.setattr("lcrbox.cli.output.QUIET_SECONDS", 0)
    monkeypatch.setattr("lcrbox.cli.output.REDRAW_SECONDS", 0)
    quiet = check([GAME])
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown = check([GAME])
    assert (quiet.err, shown.out) == ("", quiet.out)
    assert re.search(r"100% \|.{20}\|  Game 1, roll 1  Ctrl-C stops", shown.err)
    assert shown.err.endswith("   \r")


def test_a_file_that_cannot_be_read_is_refused(lcrbox, tmp_path):
    for path in (tmp_path, tmp_path / "missing.json"):
        result = lcrbox("verify", path)
        assert (result.status, result.err.startswith(f"lcrbox: cannot read {path}")) == (2, True)


@pytest.mark.parametrize("key", [*GAME_KEYS, *(f"roll {key}" for key in ROLL_KEYS)])
@given(
    value=st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=4
    )
)
def test_no_change_to_any_value_passes_or_crashes(key, value):
    in_roll = key.startswith("roll ")
    game = with_roll(9, **{key.removeprefix("roll "): value}) if in_roll else GAME | {key: value}
    try:
        matched = bool(verify([game]).matched)
    except BadInput:
        matched = False
    assert matched == (json.dumps(game) == json.dumps(GAME))
