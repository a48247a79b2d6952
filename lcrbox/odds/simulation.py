"""Plays many games from one table, and says how certain the counts are."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lcrbox.errors import BadInput
from lcrbox.game import MAX_DICE, Table
from lcrbox.odds import THROWS, effects
from lcrbox.progress import Progress, unwatched

Counts = NDArray[np.integer[Any]]
# It gives that many throws, each as an index into a list of `effects`.
Thrower = Callable[[int], Counts]

_SHIFTS = (0, 2, 4, 6)  # An effect's four counts share a byte, so one look-up fetches them all.

# This is enough to hide Python's overhead, and few enough to stay in the CPU's cache.
GAMES_AT_ONCE = 2**15
# This limits the seats in all those games together, and so the memory, at any size of table.
SEATS_AT_ONCE = 2**22
# Under rules that can run away, a game is stopped here. It would take a table all day.
MOST_ROLLS = 20_000
Z_95 = 1.959964  # 95% of a normal distribution lies within this many standard deviations.


def fair_thrower(seed: int) -> Thrower:
    """Return a source of fair throws that a seed repeats.

    Raw bits are twice as fast as `Generator.integers`, and the same in every NumPy version.
    """
    bits = np.random.PCG64(seed)

    def throw(games: int) -> Counts:
        numbers = bits.random_raw(games // 4 + 1).view(np.uint16)[:games]
        throws: Counts = numbers // (2**16 // THROWS)
        # The division leaves 88 of the 65,536 values over.
        unfair = np.flatnonzero(throws >= THROWS)
        if unfair.size:
            throws[unfair] = throw(unfair.size)
        return throws

    return throw


class GameBatch:
    """Plays many games from one table at once, in arrays with a column for each game.

    Rows are seats, from 0. The turn goes round all the games together, and a seat with no tokens
    throws no dice. A turn therefore changes three whole rows, and never has to look up whose turn
    it is.
    """

    def __init__(self, start: Table, games: int, throw: Thrower) -> None:
        self._start = start
        self._throw = throw
        by_dice = [effects(start.rules, dice) for dice in range(MAX_DICE + 1)]
        assert np.max(by_dice) <= 3, "each count of an effect is packed into two bits"
        self._effects = (np.array(by_dice) << _SHIFTS).sum(axis=2).astype(np.uint8).ravel()
        # The narrowest type that holds every token is also the fastest.
        pile = np.min_scalar_type(max(start.prize, start.seats * start.starting_tokens))
        if start.rules.can_run_away:
            pile = np.dtype(np.uint32)
        self.tokens: Counts = np.empty((start.seats, games), pile)
        self.rolls: Counts = np.empty(games, np.uint32)
        self.playing = np.empty(games, np.bool_)
        self._center: Counts = np.empty(games, pile)
        self._holders: Counts = np.empty(games, pile)
        self.restart(np.arange(games))

    def restart(self, games: Counts) -> None:
        """Put the games in these columns back to the starting table."""
        for row, tokens in zip(self.tokens, self._start.tokens, strict=True):
            row[games] = tokens
        self.rolls[games] = 0
        self.playing[games] = True
        self._center[games] = self._start.center
        self._holders[games] = len(self._start.holders)

    def keep(self, games: Counts) -> None:
        """Drop every game but those in these columns."""
        self.tokens = self.tokens.take(games, axis=1)
        self.rolls = self.rolls[games]
        self.playing = self.playing[games]
        self._center = self._center[games]
        self._holders = self._holders[games]

    def wins(self, games: Counts) -> Counts:
        """Count each seat's wins in these finished games, where only the winner holds tokens."""
        return np.array([np.count_nonzero(row.take(games)) for row in self.tokens])

    def play_round(self) -> None:
        """Give every seat one turn. A game that has ended does not change."""
        for seat in (self._start.roller, *self._start.others()):
            self.turn(seat - 1)

    def turn(self, seat: int) -> None:
        """Play one seat's turn in every game."""
        most_dice = self.playing * np.uint8(MAX_DICE)  # A game that has ended throws none.
        dice = np.minimum(self.tokens[seat], most_dice)
        rolling = dice > 0
        if not rolling.any():
            return
        effect = self._effects.take(dice.astype(np.uint16) * THROWS + self._throw(dice.size))
        left, right, center, wilds = ((effect >> shift) & 3 for shift in _SHIFTS)
        self.rolls += rolling
        self._give((seat + 1) % self._start.seats, left)
        self._give(seat - 1, right)
        self.tokens[seat] -= left + right + center
        self._holders -= rolling & (self.tokens[seat] == 0)

        rules = self._start.rules
        if rules.needs_dots:
            kept_every_token = rolling & (left + right + center == 0)
            self.playing &= ~(kept_every_token & (self._holders == 1))
        if rules.has_wilds:
            self._center += center
            self._play_wilds(seat, wilds)
        if rules.needs_dots:
            self._refill(np.flatnonzero(self._holders == 0))
        else:
            self.playing &= self._holders > 1

    def _give(self, seat: int, tokens: Counts) -> None:
        self._holders += (self.tokens[seat] == 0) & (tokens > 0)
        self.tokens[seat] += tokens

    def _play_wilds(self, seat: int, wilds: Counts) -> None:
        """Play the wild dice, with the default choice for each.

        A wild die keeps its token, so the roller is a holder before and after.
        """
        games = np.flatnonzero(wilds == MAX_DICE)
        self.tokens[seat, games] += self._center[games]
        self._center[games] = 0

        others = np.roll(np.arange(self._start.seats), -seat)[1:]
        for die in range(1, MAX_DICE):
            games = np.flatnonzero((wilds >= die) & (wilds < MAX_DICE) & (self._holders > 1))
            victims = others[self.tokens.take(games, axis=1)[others].argmax(axis=0)]
            self.tokens[victims, games] -= 1
            self.tokens[seat, games] += 1
            self._holders[games] -= self.tokens[victims, games] == 0

    def _refill(self, games: Counts) -> None:
        self.tokens[:, games] = self._start.starting_tokens
        self._holders[games] = self._start.seats


@dataclass(frozen=True)
class Sample:
    """The counts from many games: each seat's wins, and how long the games took."""

    wins: tuple[int, ...]
    lengths: Counts  # `lengths[n]` is the number of games that took n rolls.
    stopped: int = 0  # These games reached MOST_ROLLS, and are in neither count.

    @property
    def games(self) -> int:
        """The number of games that ended."""
        return sum(self.wins)

    @property
    def win(self) -> list[float]:
        """Each seat's share of the wins."""
        return [wins / self.games for wins in self.wins]

    @property
    def win_intervals(self) -> list[tuple[float, float]]:
        """Wilson's 95% interval for each share, which holds even for a share of 0."""
        pull = Z_95**2 / self.games
        intervals = []
        for share in self.win:
            middle = (share + pull / 2) / (1 + pull)
            margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
            intervals.append((max(0.0, middle - margin), min(1.0, middle + margin)))
        return intervals

    @property
    def rolls(self) -> float:
        """The mean number of rolls in a game."""
        return float(np.average(np.arange(self.lengths.size), weights=self.lengths))

    @property
    def rolls_margin(self) -> float:
        """Half the width of the 95% interval of `rolls`."""
        squares = (np.arange(self.lengths.size) - self.rolls) ** 2
        return Z_95 * sqrt(np.average(squares, weights=self.lengths) / self.games)

    def length_at(self, percent: int) -> int:
        """Return the fewest rolls within which `percent` in 100 games were over."""
        rounded_up = (self.games * percent + 99) // 100
        return int(self.lengths.cumsum().searchsorted(max(1, rounded_up)))


def simulate(table: Table, games: int, seed: int, progress: Progress = unwatched) -> Sample:
    """Play this many games from a table. The same seed gives the same sample."""
    started = min(games, GAMES_AT_ONCE, SEATS_AT_ONCE // table.seats)
    batch = GameBatch(table, started, fair_thrower(seed))
    wins = np.zeros(table.seats, np.int64)
    lengths: Counts = np.zeros(0, np.int64)
    while batch.playing.size:
        batch.play_round()
        won = np.flatnonzero(~batch.playing)
        over = won
        if table.rules.can_run_away:
            batch.playing &= batch.rolls < MOST_ROLLS
            over = np.flatnonzero(~batch.playing)
        if over.size:
            wins += batch.wins(won)
            lengths = _add_to_histogram(lengths, batch.rolls[won])
            # New games take the places of the old, so the arrays stay full until the very end.
            fresh = over[: games - started]
            batch.restart(fresh)
            started += fresh.size
            if fresh.size < over.size:
                batch.keep(np.flatnonzero(batch.playing))
        progress((started - batch.playing.size) / games)
    if not wins.any():
        raise BadInput(f"no game ended within {MOST_ROLLS:,} rolls; use fewer tokens")
    return Sample(tuple(wins.tolist()), lengths, stopped=games - int(wins.sum()))


def quick_chances(table: Table, count: int, cpu_seconds: float) -> tuple[float, ...]:
    """Return each seat's chance from `count` games, which are cut short when the time is up."""
    # The seed is fixed, so that opening the page twice does not give two answers.
    games = GameBatch(table, count, fair_thrower(seed=0))
    wins = np.zeros(table.seats)
    deadline = time.process_time() + cpu_seconds
    while games.playing.size and time.process_time() < deadline:
        games.play_round()
        wins += games.wins(np.flatnonzero(~games.playing))
        games.keep(np.flatnonzero(games.playing))
    # Unfinished games are long ones, where a lead matters little, so the holders share them.
    holding = games.tokens > 0
    wins += (holding / holding.sum(axis=0)).sum(axis=1)
    return tuple((wins / count).tolist())


def _add_to_histogram(lengths: Counts, rolls: Counts) -> Counts:
    counts = np.bincount(rolls.astype(np.intp), minlength=lengths.size).astype(np.int64)
    counts[: lengths.size] += lengths
    return counts
