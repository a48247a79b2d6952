"""The wild dice with the ending of dot-to-win, against a plain game written from the docs."""

import hashlib
import json

import pytest

from lcrbox import Rules, new_game, replay
from lcrbox.game import Table, settle
from tests.store.box import headless

RULES = "wild-dot-to-win"


@pytest.mark.parametrize(
    ("faces", "winner"), [("...", 2), ("W.W", 2), ("WWW", 2), ("W.C", None), ("WWL", None)]
)
def test_the_only_holder_wins_by_throwing_no_l_c_or_r(faces, winner):
    alone = Table((0, 3, 0), roller=2, center=6, rules=Rules(RULES))
    assert settle(alone, faces).after.winner == winner


def test_taking_the_last_other_token_does_not_win_yet():
    after = settle(Table((1, 1, 0), center=7, rules=Rules(RULES)), "W").after
    assert (after.tokens, after.winner, after.roller) == ((2, 0, 0), None, 1)


def test_it_throws_the_same_dice_as_wild_until_that_ends():
    for number in range(20):
        seed = hashlib.sha256(bytes([number])).digest()
        wild, both = (
            replay(new_game(seed, 5, rules=rules, first=1)).report() for rules in ("wild", RULES)
        )
        assert both["rolls"][: len(wild["rolls"])] == wild["rolls"]
        *_, before, last = both["rolls"]
        assert len(both["rolls"]) > len(wild["rolls"])
        assert [bool(held) for held in before["tokens"]].count(True) == 1
        assert set(last["faces"]) <= {".", "W"}
        assert both["winner"] == last["seat"]


def test_a_stored_game_replays_and_verifies(tmp_path, lcrbox):
    with headless(tmp_path, players=4, rules=RULES, stake=1) as box:
        box.play(5)
    assert lcrbox("verify", "--state-dir", tmp_path).status == 0
    for game in json.loads(lcrbox("history", "--json", "--state-dir", tmp_path).out):
        first = [] if game["roll_off"] else ["--first", game["first"]]
        words = ("--players", 4, "--rules", RULES, "--seed", game["seed"], *first)
        assert json.loads(lcrbox("replay", "--json", *words).out)["rolls"] == game["rolls"]


def test_simulated_games_that_run_away_are_stopped_and_counted(lcrbox, monkeypatch):
    monkeypatch.setattr("lcrbox.odds.simulation.MOST_ROLLS", 100)
    words = ("simulate", "--players", 8, "--rules", RULES, "--games", 500, "--seed", 1)
    report = json.loads(lcrbox(*words, "--json").out)
    assert 0 < report["stopped"] == 500 - report["games"]
    assert sum(report["win"]) == pytest.approx(1)
    assert report["lengths"]["longest"] < 108
    assert f": {report['stopped']}." in lcrbox(*words).out
    monkeypatch.setattr("lcrbox.odds.simulation.MOST_ROLLS", 2)
    assert "no game ended" in lcrbox(*words).err


def test_a_table_that_would_hardly_ever_end_is_refused(lcrbox):
    refused = lcrbox("simulate", "--players", 121, "--rules", RULES)
    assert refused.status == 2
    assert "360 tokens or fewer" in refused.err
