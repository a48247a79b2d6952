"""Neighbours' colours differ, for colour-blind eyes too."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcrbox.night.actions import GiveUp, Join, Leave
from lcrbox.show.frame import PALETTE
from tests.table import Players

# Full colour vision; then protanopia, deuteranopia and tritanopia, in linear RGB, from Machado,
# Oliveira and Fernandes, "A Physiologically-based Model for Simulation of Color Vision Deficiency".
EYES = [
    np.eye(3),
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
GAMMAS = (1, 2.2)  # a pixel of the ring, and a page
PLAINLY_DIFFERENT = 25  # in CIELAB, where about 2 can just be noticed


def lab(name, eyes, gamma):
    seen = np.clip(np.array(eyes) @ (np.array(PALETTE[name]) / 255) ** gamma, 0, 1)
    x, y, z = np.cbrt(TO_XYZ @ seen / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


DIFFERENCE = {
    (one, other): min(
        np.linalg.norm(lab(one, e, g) - lab(other, e, g)) for e in EYES for g in GAMMAS
    )
    for one in PALETTE
    for other in PALETTE
}


def colours(players):
    return {player.id: player.colour for player in players}


@given(st.integers(3, 60), st.integers(0, 9999))
def test_neighbours_differ_in_every_game_and_no_colour_changes_during_one(seats, seed):
    session, dice = Players(players=seats).session, random.Random(seed)
    for _ in range(5):
        session.start_game()
        in_game = session.view.players
        for one, other in zip(in_game, in_game[1:] + in_game[:1], strict=True):
            assert DIFFERENCE[one.colour, other.colour] >= PLAINLY_DIFFERENT
        for _ in range(3):
            roster, someone = session.roster, dice.choice(session.roster.people).id
            if roster.has_room and (len(roster.people) <= 3 or dice.random() < 0.5):
                session.apply(Join(after=someone), {})
            else:
                session.apply(Leave(someone), {})
        assert colours(session.view.players) == colours(in_game)
        question = session.apply(GiveUp(), {})
        session.apply(GiveUp(), {question.id: "yes"})


@pytest.mark.parametrize("people", range(3, 11))
def test_up_to_ten_people_all_differ_and_keep_their_colours_from_game_to_game(people):
    table = Players(players=people, pace="fast")
    before = colours(table.seated)
    table.rush_to_the_end()
    table.tap()
    assert (colours(table.seated), len(set(before.values()))) == (before, people)


@given(st.integers(0, 9999))
def test_up_to_ten_people_still_differ_after_coming_and_going(seed):
    session, dice = Players(players=6).session, random.Random(seed)
    for _ in range(12):
        people = session.roster.people
        joins = len(people) <= 3 or (len(people) < 10 and dice.random() < 0.6)
        someone = dice.choice(people).id
        session.apply(Join(after=someone) if joins else Leave(someone), {})
        assert len({player.colour for player in session.view.players}) == len(session.view.players)
