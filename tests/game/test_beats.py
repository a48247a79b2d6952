"""The beats, against a search of every throw and every wild pick."""

from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from lcrbox.game import Beat, Rules, Table, beats_after, is_deciding, is_endgame
from lcrbox.game.rules import settle


def can_end(table):
    dice = min(3, table.held_by(table.roller))
    faces = "LCR.W" if "wild" in table.rules else "LCR."
    for throw in product(faces, repeat=dice):
        for victims in product(table.others(), repeat=throw.count("W")):
            try:
                roll = settle(table, "".join(throw), victims)
            except ValueError:
                roll = settle(table, "".join(throw))
            if roll.after.winner:
                return True
    return False


@given(
    st.lists(st.sampled_from([0, 0, 1, 1, 2, 3, 4]), min_size=3, max_size=6), st.sampled_from(Rules)
)
def test_a_roll_is_deciding_exactly_when_some_throw_would_end_the_game(tokens, rules):
    table = Table((tokens[0] or 1, *tokens[1:]), 1, 5, rules)
    assume(not table.winner)
    assert is_deciding(table) == can_end(table)


@pytest.mark.parametrize(
    ("rules", "tokens", "faces", "beats"),
    [
        ("classic", (3, 3, 3, 3), "LCR", {Beat.OUT: (1,)}),
        ("classic", (2, 3, 3, 3), "L.", {}),
        ("classic", (2, 0, 3, 3), "L.", {Beat.COMEBACK: (2,)}),
        ("classic", (1, 0, 3, 3), "L", {Beat.OUT: (1,), Beat.COMEBACK: (2,)}),
        ("classic", (1, 0, 3, 3), "C", {Beat.OUT: (1,), Beat.TWO_LEFT: (3, 4)}),
        ("classic", (1, 0, 3, 0), "L", {Beat.OUT: (1,), Beat.COMEBACK: (2,)}),
        ("classic", (1, 0, 3, 0), "C", {Beat.WIN: (3,)}),
        ("wild", (1, 1, 0, 1), "W", {Beat.OUT: (2,), Beat.TWO_LEFT: (1, 4)}),
        ("dot-to-win", (1, 0, 3, 0), "C", {Beat.OUT: (1,)}),
        ("dot-to-win", (1, 0, 0, 0), "C", {}),
        ("dot-to-win", (1, 0, 0, 0), ".", {Beat.WIN: (1,)}),
    ],
)
def test_the_beats_that_follow_a_roll(rules, tokens, faces, beats):
    table = Table(tokens, 1, 5, Rules(rules))
    assert beats_after(table, settle(table, faces)) == beats


@pytest.mark.parametrize(
    ("tokens", "center", "expected"),
    [
        ((2, 2, 1, 0), 5, True),
        ((2, 2, 1, 0), 4, False),
        ((2, 1, 1, 1), 9, False),
        ((1, 0, 0, 1), 9, True),
    ],
)
def test_the_endgame_has_three_holders_at_most_and_half_in_the_pot(tokens, center, expected):
    assert is_endgame(Table(tokens, center=center)) == expected


def test_a_game_that_is_won_has_no_deciding_roll():
    assert not is_deciding(Table((2, 0, 0), winner=1))
