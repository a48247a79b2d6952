import json
from dataclasses import astuple, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcrbox import Rules, new_game
from lcrbox.game import Table, settle
from tests.vectors import VECTORS


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["fingerprint"])
def test_replay_gives_the_worked_games(lcrbox, vector):
    words = [f"--{key}={vector[key]}" for key in ("seed", "players", "rules", "tokens")]
    first = [] if vector["roll_off"] else ["--first", vector["first"]]
    assert json.loads(lcrbox("replay", "--json", *words, *first).out) == vector


def test_replay_reads_as_a_table(lcrbox):
    out = lcrbox("replay", "--players", 4, "--seed", VECTORS[1]["seed"]).out
    assert "Seat 2 starts" in out
    assert "Seat 3 wins after 16 rolls" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--players", 1, "--seed", "00" * 32], "--players"),
        (["--players", 3, "--seed", "abc"], "64 hex digits"),
        (["--players", 3, "--seed", "zz" * 32], "hex digits only"),
        (["--players", 3, "--seed", "00" * 32, "--first", 4], "from 1 to 3"),
    ],
)
def test_bad_input_to_replay_gets_one_line(lcrbox, words, cause):
    result = lcrbox("replay", *words)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_dot_to_win_needs_the_last_holder_to_throw_only_dots():
    alone = Table((0, 2, 0), roller=2, center=7, rules=Rules.DOT_TO_WIN)
    assert settle(alone, "..").after.winner == 2
    assert settle(alone, ".C").after == replace(alone, tokens=(0, 1, 0), center=8)


def test_a_wild_die_takes_after_the_passes_and_nearest_left_on_a_tie():
    table = Table((2, 2, 1, 2), roller=2, rules=Rules.WILD)
    assert settle(table, "WL").after.tokens == (2, 2, 1, 2)
    assert settle(table, "WL", takes=[1]).after.tokens == (1, 2, 2, 2)


@pytest.mark.parametrize(
    ("tokens", "faces", "moves"),
    [
        ((3, 1, 1), "L.C", [(0, 1, 2, 1), (1, 1, 1, 0), (2, 1, 0, 1)]),
        ((3, 1, 1), "WWW", [(0, 0, 1, 5)]),
        ((3, 0, 1), "WW.", [(2, 1, 1, 0), (0, 3, 1, 1), (1, 1, 1, 0)]),
    ],
)
def test_each_die_has_a_move_for_the_screen_to_show(tokens, faces, moves):
    """A move is its die, its source, its target and its count. The center is 0."""
    roll = settle(Table(tokens, center=5, rules=Rules.WILD), faces)
    assert list(map(astuple, roll.moves)) == moves


def test_the_seats_that_the_turn_passes_over_are_listed():
    roll = settle(Table((0, 1, 2, 0), roller=3), "..")
    assert (roll.skipped, roll.after.roller) == ((4, 1), 2)


def test_only_a_choice_that_is_not_the_default_is_recorded():
    table = Table((1,) * 299 + (2,), rules=Rules.WILD)
    assert settle(table, "W", takes=[300]).takes == ()
    assert settle(table, "W", takes=[299]).takes == (299,)
    assert settle(replace(table, tokens=(1, 2, 1)), "W", takes=[3]).takes == (3,)


@pytest.mark.parametrize("faces", [".", "..."])
def test_a_throw_has_one_die_for_each_token(faces):
    with pytest.raises(ValueError, match="throws 2 dice"):
        settle(Table((2, 2)), faces)


@pytest.mark.parametrize("takes", [[1], [2], [9], [3, 3]])
def test_a_wild_die_takes_only_from_another_seat_with_a_token(takes):
    with pytest.raises(ValueError, match="seat"):
        settle(Table((2, 0, 3), rules=Rules.WILD), "W.", takes)


@given(
    st.binary(min_size=32, max_size=32),
    st.integers(2, 12),
    st.sampled_from(Rules),
    st.integers(1, 5),
)
def test_tokens_are_conserved_to_the_end_of_any_game(seed, players, rules, tokens):
    game, put_in = new_game(seed, players, rules=rules, tokens=tokens), players * tokens
    while not game.winner:
        game = game.roll()
        put_in += players * tokens * game.rolls[-1].refilled
        assert sum(game.table.tokens) + game.table.center == put_in
        assert (game.table.prize, game.table.put_in * players) == (put_in, put_in)
        assert min(game.table.tokens) >= 0
    assert game.table.holders == [game.winner]
