import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from lcrbox.cli import odds as command
from lcrbox.errors import Failure
from lcrbox.game import Rules, Table
from lcrbox.odds import exact
from lcrbox.odds.job import OddsJob, estimate
from lcrbox.odds.simulation import simulate
from tests.benchmark.odds import peak_bytes, plain_solve

# Chances and mean rolls on which two separately written solvers agree with the public one in
# github.com/possibly-wrong/token-passing-games.
REFERENCE = {
    2: ([0.382075, 0.617925], 5.8099),
    3: ([0.306843, 0.328019, 0.365138], 17.5159),
    4: ([0.239258, 0.243180, 0.255345, 0.262217], 28.9454),
    5: ([0.193707, 0.193808, 0.199938, 0.206322, 0.206225], 39.7020),
}
LONG_GAME = Table((10,) * 60, rules=Rules.WILD, starting_tokens=10)


def odds(lcrbox, *words):
    result = lcrbox("odds", "--json", *words)
    assert (result.status, result.err) == (0, "")
    return json.loads(result.out)


def answer(job):
    deadline = time.monotonic() + 60
    while not (found := job.result()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


@pytest.mark.parametrize("players", REFERENCE)
def test_a_new_game_matches_the_reference_to_every_digit(lcrbox, players):
    found = odds(lcrbox, "--players", players)
    assert found["exact"]
    assert ([round(p, 6) for p in found["win"]], round(found["rolls"], 4)) == REFERENCE[players]


@pytest.mark.slow
def test_seven_seats_are_exact_and_within_the_memory_that_was_asked_for(lcrbox):
    found = {}
    peak = peak_bytes(lambda: found.update(odds(lcrbox, "--players", 7)))
    assert found["exact"]
    assert peak < exact.memory(Table((3,) * 7)) < 150e6
    assert sum(found["win"]) == pytest.approx(1, abs=1e-9)
    sample = simulate(Table((3,) * 7), 500_000, seed=7)
    assert found["win"] == pytest.approx(sample.win, abs=0.002)


@pytest.mark.parametrize(
    "position", [(1, 0, 5, 2), (9, 1), (2, 1, 0), (2, 0, 1), (1, *[0] * 20, 1)]
)
def test_a_position_matches_a_separately_written_solver(lcrbox, position):
    win, rolls = plain_solve(position)
    found = odds(lcrbox, "--position", ",".join(map(str, position)))
    assert found["win"] == pytest.approx(win, abs=1e-8)
    assert found["rolls"] == pytest.approx(rolls, abs=1e-6)


def test_one_token_each_can_be_worked_by_hand(lcrbox):
    """Half the throws lose, so seat 1 wins 1/4 + 1/16 + ... of games, after 2 rolls."""
    found = odds(lcrbox, "--position", "1 1")
    assert [*found["win"], found["rolls"]] == pytest.approx([1 / 3, 2 / 3, 2])


def test_an_empty_first_seat_is_skipped(lcrbox):
    win, _ = plain_solve((5, 2, 0))
    assert odds(lcrbox, "--position", "0,5,2")["win"] == pytest.approx([win[2], *win[:2]])
    assert "Seat 2 is to roll" in lcrbox("odds", "--position", "0,5,2").out


def test_a_lone_holder_has_already_won(lcrbox):
    assert odds(lcrbox, "--position", "0,900,0") == {"win": [0, 1, 0], "rolls": 0, "exact": True}
    assert "seat 2 has won" in lcrbox("odds", "--position", "0,900,0").out


def test_the_chart_gives_each_seat_a_bar_in_proportion(lcrbox, monkeypatch):
    monkeypatch.setenv("COLUMNS", "54")
    lines = lcrbox("odds", "--position", "1,1").out.splitlines()
    assert "   1       1   33.3333%  " + "█" * 14 in lines
    assert "   2       1   66.6667%  " + "█" * 28 in lines


def test_the_chart_is_ascii_where_blocks_cannot_be_shown():
    words = [sys.executable, "-m", "lcrbox", "odds", "--position", "1,1"]
    out = subprocess.check_output(words, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"66.6667%  ####" in out


def test_a_bigger_table_is_simulated_and_says_so(lcrbox):
    out = lcrbox("odds", "--players", 8).out
    assert out.startswith("Simulated, not exact: this table is too big")
    assert "95% interval" in out


def short_of_memory(tmp_path, monkeypatch):
    (tmp_path / "meminfo").write_text("MemTotal: 440000 kB\nMemAvailable:     10 kB\n")
    monkeypatch.setattr(command, "MEMINFO", tmp_path / "meminfo")


def refused_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(exact, "solve", lambda table, progress: bytearray(sys.maxsize // 2))


@pytest.mark.parametrize("starve", [short_of_memory, refused_memory])
def test_without_the_memory_it_simulates_and_says_why(lcrbox, tmp_path, monkeypatch, starve):
    starve(tmp_path, monkeypatch)
    found = odds(lcrbox, "--players", 3)
    assert not found["exact"]
    assert "memory" in found["reason"]
    assert found["win"] == pytest.approx(REFERENCE[3][0], abs=0.002)
    assert len(found["win_intervals"]) == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "is required"),
        (["--players", 1], "from 2 to"),
        (["--position", "3"], "seats"),
        (["--position", "0,0"], "holds a token"),
        (["--position", "1,,2"], "whole number"),
        (["--position", "1,-2"], "whole number"),
        (["--players", 3, "--position", "1,2"], "not allowed"),
    ],
)
def test_bad_input_to_odds_gets_one_line(lcrbox, words, cause):
    result = lcrbox("odds", *words)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_a_job_gives_exact_odds_by_real_seat_number():
    job = OddsJob(Table((3, 3, 3), roller=2))
    first, second, third = REFERENCE[3][0]
    assert answer(job).win == pytest.approx((third, first, second), abs=1e-6)
    assert answer(job).exact
    job.cancel()


def test_a_job_follows_the_house_rules():
    """Of 28 such games the lone token wins 15 here and 3 at each neighbour; 7 start again."""
    found = answer(OddsJob(Table((0, 0, 1), roller=3, center=8, rules=Rules.DOT_TO_WIN)))
    assert not found.exact
    assert found.win == pytest.approx([(wins + 7 / 3) / 28 for wins in (3, 3, 15)], abs=0.025)


def test_a_job_does_not_load_numpy_into_its_caller():
    script = (
        "import sys; from lcrbox.game import Table; from lcrbox.odds.job import OddsJob;"
        "OddsJob(Table((3, 3))).cancel(); print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_a_job_runs_at_low_priority_and_cancelling_leaves_no_process():
    children = Path(f"/proc/self/task/{threading.get_native_id()}/children")
    before = set(children.read_text().split())
    job = OddsJob(LONG_GAME)
    (child,) = map(int, set(children.read_text().split()) - before)
    assert job.result() is None
    assert os.getpriority(os.PRIO_PROCESS, child) == 19
    job.cancel()
    with pytest.raises(ChildProcessError):
        os.waitpid(child, os.WNOHANG)


def test_a_job_that_fails_says_why(tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text("raise ImportError('a broken NumPy')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(Failure, match="a broken NumPy"):
        answer(OddsJob(Table((3, 3))))


def test_an_estimate_of_a_larger_table_is_within_two_points():
    table = Table((0, 9, 1, 0, 4, 1), roller=5, center=3)
    found = estimate(table)
    assert not found.exact
    assert found.win == pytest.approx(exact.solve(table).win, abs=0.02)


def test_an_estimate_cut_short_still_shares_out_every_game():
    found = estimate(LONG_GAME, cpu_seconds=0.05)
    assert sum(found.win) == pytest.approx(1)
    assert found.win == pytest.approx([1 / 60] * 60, abs=0.01)


def test_an_estimate_of_a_won_game_is_certain():
    won = Table((0, 2, 0), roller=2, rules=Rules.DOT_TO_WIN, winner=2)
    assert estimate(won).win == (0, 1, 0)
