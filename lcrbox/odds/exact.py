"""Finds exact odds under the classic rules, by following probability through every position.

A position lists the seats' tokens from the seat whose turn it is. Tokens never leave the center,
so positions fall into layers by the tokens still held, and probability only drains downwards.
Each layer is finished and forgotten before the next, which is what keeps the memory small.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, combinations, count
from math import comb

import numpy as np
from numpy.typing import NDArray

from lcrbox.game import MAX_DICE, Rules, Table
from lcrbox.odds import THROWS, Effect, effects
from lcrbox.progress import Progress, unwatched

NEGLIGIBLE = 1e-12  # A layer is finished when less probability than this is left in it.

Probabilities = NDArray[np.float64]
Piles = NDArray[np.int16]  # It has a row for each seat and a column for each position.


@dataclass(frozen=True)
class Solution:
    """Each seat's chance to win, and the mean number of rolls to the end."""

    win: tuple[float, ...]
    rolls: float


def work(table: Table) -> int:
    """Count the numbers that `solve` must find: one for each position and each seat to roll."""
    return table.seats * comb(sum(table.tokens) + table.seats, table.seats)


def memory(table: Table) -> int:
    """Return the most bytes that `solve` can need. The cost per position was measured."""
    fullest = comb(sum(table.tokens) + table.seats - 1, table.seats - 1)
    return fullest * (300 + 25 * table.seats)


def solve(table: Table, progress: Progress = unwatched) -> Solution:
    """Return the exact odds from a table, under the classic rules."""
    assert table.rules is Rules.CLASSIC
    seats = table.seats
    most = sum(table.tokens)
    index = _Index(seats, most)
    # This holds the chance of entering a layer at each position, by layer and by the seat to roll.
    entering = {most: np.zeros((seats, index.size(most)))}
    start = np.roll(np.array(table.tokens, np.int16), 1 - table.roller)
    entering[most][table.roller - 1, index.of(start[:, None])] = 1

    win = np.zeros(seats)
    rolls = 0.0
    done = 0
    for held in range(most, 0, -1):
        piles = index.positions(held)
        won = np.count_nonzero(piles, axis=0) == 1
        visits = _visits(entering.pop(held), _Turn(index, piles, won, to_center=0))
        for lost in range(1, min(MAX_DICE, held - 1) + 1):
            turn = _Turn(index, piles, won, to_center=lost)
            below = entering.setdefault(held - lost, np.zeros((seats, index.size(held - lost))))
            for seat in range(seats):
                turn.carry(visits[seat], into=below[(seat + 1) % seats])

        holder = piles[:, won].argmax(axis=0)
        for seat in range(seats):
            win[(seat + holder) % seats] += visits[seat, won]
        rolls += visits.sum(axis=0)[~won & (piles[0] > 0)].sum()
        done += visits.size
        progress(done / work(table))
    return Solution(tuple(win.tolist()), float(rolls))


def _visits(entering: Probabilities, turn: "_Turn") -> Probabilities:
    """Return the expected visits to each position of a layer, by the seat to roll."""
    seats, size = entering.shape
    visits = np.zeros_like(entering)
    flowing = np.zeros(size)
    for lap in count():
        for seat in range(seats):
            if lap == 0:
                flowing += entering[seat]
            visits[seat] += flowing
            before = flowing
            flowing = np.zeros(size)
            turn.carry(before, into=flowing)
        if flowing.sum() < NEGLIGIBLE:
            break
    return visits


class _Index:
    """Numbers a layer's positions from 0 with no gaps, so that no dictionary is needed.

    Lay the tokens in a row with a bar between seats. The bars' places are a combination, and
    the combinatorial number system ranks those.
    """

    def __init__(self, seats: int, most: int) -> None:
        self._bars = seats - 1
        self._rank = np.array(
            [[comb(ahead + bar, bar + 1) for ahead in range(most + 1)] for bar in range(self._bars)]
        )

    def size(self, held: int) -> int:
        return comb(held + self._bars, self._bars)

    def of(self, piles: Piles) -> NDArray[np.intp]:
        """Return the number of each position."""
        numbers = np.zeros(piles.shape[1], np.intp)
        ahead = np.zeros_like(numbers)
        for rank, pile in zip(self._rank, piles[:-1], strict=True):
            ahead += pile
            numbers += rank[ahead]
        return numbers

    def positions(self, held: int) -> Piles:
        """List every way to share `held` tokens among the seats, in order of number."""
        places = held + self._bars
        bars = np.fromiter(chain.from_iterable(combinations(range(places), self._bars)), np.int16)
        edges = np.pad(bars.reshape(-1, self._bars), [(0, 0), (1, 1)], constant_values=(-1, places))
        piles = np.diff(edges).T - np.int16(1)
        return piles.take(self.of(piles).argsort(), axis=1)


class _Turn:
    """Maps each position of a layer to the next, for turns that put `to_center` in the center."""

    def __init__(self, index: _Index, piles: Piles, won: NDArray[np.bool_], to_center: int) -> None:
        self._routes = []
        for dice in range(MAX_DICE + 1):
            ways = Counter(e for e in effects(Rules.CLASSIC, dice) if e.center == to_center)
            sources = np.flatnonzero(~won & (np.minimum(piles[0], MAX_DICE) == dice))
            if ways and sources.size:
                before = piles.take(sources, axis=1)
                targets = np.concatenate([index.of(_after(before, effect)) for effect in ways])
                self._routes.append((sources, targets, np.array([*ways.values()]) / THROWS))

    def carry(self, chances: Probabilities, into: Probabilities) -> None:
        """Add to `into` the chance of each position after the turn, from those before it."""
        for sources, targets, shares in self._routes:
            flows = np.outer(shares, chances[sources]).ravel()
            into += np.bincount(targets, flows, into.size)


def _after(piles: Piles, effect: Effect) -> Piles:
    """Return the positions after a throw, as the next seat sees them."""
    after = piles.copy()
    after[0] -= effect.left + effect.right + effect.center
    after[1] += effect.left
    after[-1] += effect.right
    return np.roll(after, -1, axis=0)
