import json
import os
import pty
import select
import signal
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy import stats

from lcrbox import Rules, new_game, replay
from lcrbox.game import Table, dice_for, settle, sides
from lcrbox.odds.simulation import GameBatch, Sample, fair_thrower, simulate
from lcrbox.settings.pace import PACES
from tests.benchmark.odds import peak_bytes, plain_games
from tests.odds.test_odds import REFERENCE

# Wins by seat, from an answer to question 261133 on Mathematics Stack Exchange.
PUBLISHED = {
    3: [91720, 98359, 109921],
    4: [95913, 97396, 101796, 104895],
    5: [96340, 97629, 99926, 103080, 103025],
}
UNLIKELY = 0.001


def simulated(lcrbox, *words):
    result = lcrbox("simulate", "--json", *words)
    assert (result.status, result.err) == (0, "")
    return json.loads(result.out)


def agree(*counts):
    return stats.chi2_contingency(counts).pvalue > UNLIKELY


@pytest.mark.parametrize("players", PUBLISHED)
def test_wins_agree_with_the_published_counts_and_the_exact_odds(lcrbox, players):
    found = simulated(lcrbox, "--players", players, "--games", 400_000, "--seed", "1")
    assert (found["games"], found["exact"]) == (400_000, False)
    assert agree([share * 400_000 for share in found["win"]], PUBLISHED[players])
    assert found["win"] == pytest.approx(REFERENCE[players][0], abs=0.0025)
    assert found["rolls"] == pytest.approx(REFERENCE[players][1], abs=0.07)


def test_wins_agree_with_the_plain_loop_of_the_benchmark():
    assert agree(plain_games(3, 20_000, seed=1), simulate(Table((3,) * 3), 20_000, seed=1).wins)


@pytest.mark.parametrize("rules", Rules)
def test_wins_and_lengths_agree_with_games_played_through_the_engine(lcrbox, rules):
    seeds = [number.to_bytes(32) for number in range(1_000)]
    games = [replay(new_game(seed, 3, rules=rules, tokens=2, first=1)) for seed in seeds]
    wins, lengths = Counter(game.winner for game in games), [len(game.rolls) for game in games]
    found = simulated(lcrbox, "--players", 3, "--tokens", 2, "--rules", rules, "--seed", "2")
    assert agree([wins[1], wins[2], wins[3]], [share * found["games"] for share in found["win"]])
    assert stats.ttest_1samp(lengths, found["rolls"]).pvalue > UNLIKELY


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize(
    "start",
    [
        Table((3, 3)),
        Table((1, 1, 1), starting_tokens=1),
        Table((3,) * 6),
        Table((0, 7, 0, 2, 1), roller=4, center=5),
        Table((254, 3, 250), center=65_400),  # piles that overflow one byte, and two
    ],
    ids=lambda table: str(table.tokens),
)
def test_the_arrays_follow_the_engine_turn_for_turn(start, rules):
    start, throws = replace(start, rules=rules), list(product(sides(rules), repeat=3))
    generator, tables, rolls = np.random.default_rng(3), [start] * 60, [0] * 60

    class Watched(GameBatch):
        def turn(self, seat):
            thrown[:] = generator.integers(len(throws), size=len(tables))
            super().turn(seat)
            for game, table in enumerate(tables):
                if table.roller == seat + 1 and not table.winner:
                    faces = "".join(throws[thrown[game]][: dice_for(table.tokens[seat])])
                    tables[game] = settle(table, faces).after
                    rolls[game] += 1

    thrown = np.zeros(len(tables), np.uint16)
    games = Watched(start, len(tables), lambda count: thrown)
    for _ in range(20):
        games.play_round()
        assert games.tokens.T.tolist() == [list(table.tokens) for table in tables]
        assert games.playing.tolist() == [not table.winner for table in tables]
        assert games.rolls.tolist() == rolls


def test_the_simulator_throws_fair_dice():
    counts = np.bincount(fair_thrower(seed=4)(2_000_001))
    assert counts.size == 6**3
    assert stats.chisquare(counts).pvalue > UNLIKELY


def test_a_run_repeats_by_its_seed_and_only_by_it(lcrbox):
    words = ["--players", 4, "--games", 500]
    first = simulated(lcrbox, *words)
    assert simulated(lcrbox, *words, "--seed", first["seed"].upper()) == first
    assert simulated(lcrbox, *words, "--seed", "ab" * 32) != simulated(lcrbox, *words, "--seed=ab")


@pytest.mark.parametrize(("players", "games"), [(2, 1), (3, 2**15 + 1), (300, 7)])
def test_every_game_asked_for_is_played_once(players, games):
    sample = simulate(Table((3,) * players), games, seed=5)
    assert (sum(sample.wins), sample.lengths.sum()) == (games, games)


def test_memory_does_not_grow_with_the_number_of_games():
    few, many = (peak_bytes(simulate, Table((3, 3)), games, 6) for games in (10**5, 2 * 10**6))
    assert many < 1.1 * few


def test_intervals_and_spread_match_scipy():
    lengths = [2, 2, 3, 3, 3, 5, 8, 8, 13, 40]
    sample = Sample((0, 3, 7), np.bincount(lengths))
    for wins, interval in zip(sample.wins, sample.win_intervals, strict=True):
        expected = stats.binomtest(wins, 10).proportion_ci(method="wilson")
        assert interval == pytest.approx(tuple(expected), abs=1e-6)
    assert sample.rolls == pytest.approx(8.7)
    assert sample.rolls_margin == pytest.approx(1.96 * stats.sem(lengths, ddof=0), rel=1e-3)
    assert [sample.length_at(percent) for percent in (0, 50, 51, 95, 100)] == [2, 3, 5, 40, 40]


def test_minutes_follow_the_pace(lcrbox):
    for pace in PACES:
        found = simulated(lcrbox, "--players", 4, "--pace", pace, "--seed", "7")
        seconds = REFERENCE[4][1] * PACES[pace].turn
        assert found["minutes"]["mean"] * 60 == pytest.approx(seconds, rel=0.01)


def test_the_report_charts_the_seats_and_the_lengths(lcrbox):
    """With one token each, half the games end on each roll."""
    out = lcrbox("simulate", "--players", 2, "--tokens", 1, "--games", 10**6, "--seed", "8").out
    assert "Seed: 8." in out
    assert "   1   33.3" in out
    bars = [line.split()[3] for line in out.partition("Rolls   Games\n")[2].splitlines()]
    shares = [float(bar.removesuffix("%")) for bar in bars]
    assert shares[:3] == pytest.approx([50, 25, 12.5], abs=0.2)
    assert sum(shares) == pytest.approx(100, abs=0.3)


def test_long_work_shows_progress_and_stops_cleanly_on_ctrl_c():
    screen, terminal = pty.openpty()
    words = ["simulate", "--players", "4", "--games", str(10**10), "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "lcrbox", *words],
        stdout=subprocess.PIPE,
        stderr=terminal,
        # Under a shell's &, the tests ignore Ctrl-C and so would the child.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            shown = ""
            while shown.count("|  Ctrl-C stops") < 2:
                assert select.select([screen], [], [], 60)[0]
                shown += os.read(screen, 4096).decode()
            child.send_signal(signal.SIGINT)
            assert (child.communicate(timeout=60)[0], child.returncode) == (b"", 130)
        finally:
            child.kill()
    os.close(terminal)
    with suppress(OSError):  # how Linux reports the end of a terminal
        while more := os.read(screen, 4096):
            shown += more.decode()
    os.close(screen)
    assert shown.endswith(" \rlcrbox: stopped\r\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--games", 0], "--games"),
        (["--seed", "xyz"], "hex digits"),
        (["--seed", ""], "hex digits"),
        (["--pace", "warp"], "--pace"),
        (["--rules", "wild", "--tokens", 10], "hardly ever ends"),
    ],
)
def test_bad_input_to_simulate_gets_one_line(lcrbox, words, cause):
    result = lcrbox("simulate", "--players", 200, *words)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err
