"""Folds each won game into totals. They are stored, but the games can always give them again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from lcrbox.game.rules import holders
from lcrbox.people import runs

Numbers = tuple[int, ...]
# These are cents, each with its currency.
Sums = tuple[tuple[str, int], ...]

# Luck is kept in millionths of a win, so that it adds up exactly.
ONE_WIN = 1_000_000
GAMES_FOR_THE_CROWN = 20
NIGHTS_ON_THE_CHART = 20


class Period(StrEnum):
    """The stretch of time that a tally covers."""

    TONIGHT = "tonight"
    YEAR = "year"
    ALL_TIME = "all time"


class Result(NamedTuple):
    """What the totals need of a won game.

    `people` leaves out the computers. `year` is 0 with no date, `pot` is the most tokens that the
    center held, and `staked` has the cents that each person put in.
    """

    number: int
    night: int
    year: int
    seats: int
    people: Numbers
    winner: int
    final_two: Numbers
    rolls: int
    pot: int
    fixed_seed: bool
    staked: Mapping[int, int]
    currency: str

    @property
    def counts(self) -> bool:
        """Whether the standings count this game."""
        return counts(self.people, self.fixed_seed)

    def net(self, person: int) -> Sums:
        """Return what someone won or lost in this game. It is empty with no stake."""
        if not self.staked:
            return ()
        won = sum(self.staked.values()) if person == self.winner else 0
        return ((self.currency, won - self.staked.get(person, 0)),)


def counts(people: Sequence[int], fixed_seed: bool) -> bool:
    """Whether the standings count a game. Those alone or with chosen dice would inflate them."""
    return len(people) > 1 and not fixed_seed


def final_two(ids: Sequence[int], piles: Sequence[Sequence[int]]) -> Numbers:
    """Return the last two who alone held tokens. `piles` are the seats' tokens after each roll."""
    pairs = (seats for seats in map(holders, reversed(piles)) if len(seats) == 2)
    return tuple(sorted(ids[seat - 1] for seat in next(pairs, ())))


class Tally(NamedTuple):
    """One person's counts for one period. `luck` is the wins that fair shares would have given."""

    person: int
    period: Period
    games: int = 0
    wins: int = 0
    luck: int = 0
    net: Sums = ()

    def plus(self, other: "Tally") -> "Tally":
        """Return this tally with another's counts and money added."""
        net = Counter(dict(self.net))
        net.update(dict(other.net))
        return self._replace(
            games=self.games + other.games,
            wins=self.wins + other.wins,
            luck=self.luck + other.luck,
            net=tuple(sorted(net.items())),
        )


class Career(NamedTuple):
    """The runs of one person's nights, games and wins, and the best that they have done."""

    person: int
    nights: str = ""
    games: str = ""
    wins: str = ""
    best_streak: int = 0
    biggest_pot: int = 0

    def plus(self, other: "Career") -> "Career":
        """Return one career for two people who turned out to be the same."""
        return self._replace(
            nights=runs.joined(self.nights, runs.numbers(other.nights)),
            games=runs.joined(self.games, runs.numbers(other.games)),
            wins=runs.joined(self.wins, runs.numbers(other.wins)),
            best_streak=max(self.best_streak, other.best_streak),
            biggest_pot=max(self.biggest_pot, other.biggest_pot),
        )


class Records(NamedTuple):
    """What the box as a whole remembers. All but the `streak` is of games that count.

    `year` is the one that the yearly tallies are for. `recent_nights` are the latest, and
    `their_last_games` has the number of the last game of each.
    """

    games: int = 0
    nights: int = 0
    year: int = 0
    biggest_pot: int = 0
    longest_game: int = 0
    shortest_game: int = 0
    best_streak: int = 0
    final_two: Numbers = ()
    recent_winners: Numbers = ()
    recent_nights: Numbers = ()
    their_last_games: Numbers = ()
    # Whoever won tonight's latest game has won this many in a row.
    streak_holder: int = 0
    streak: int = 0
    # This is how many of the latest of those count.
    counted_streak: int = 0

    def after(self, result: Result) -> "Records":
        """Return the records with one more won game."""
        streak = 1
        counted_streak = 1
        if result.winner == self.streak_holder:
            streak += self.streak
            counted_streak += self.counted_streak
        records = self._replace(streak_holder=result.winner, streak=streak, counted_streak=0)
        if not result.counts:
            return records

        is_a_new_night = self.recent_nights[-1:] != (result.night,)
        # A new night may push the oldest off the chart. Any other replaces its own last place.
        earlier = slice(1 - NIGHTS_ON_THE_CHART, None) if is_a_new_night else slice(-1)
        return records._replace(
            games=self.games + 1,
            nights=self.nights + is_a_new_night,
            year=max(self.year, result.year),
            biggest_pot=max(self.biggest_pot, result.pot),
            longest_game=max(self.longest_game, result.rolls),
            shortest_game=min(self.shortest_game or result.rolls, result.rolls),
            best_streak=max(self.best_streak, counted_streak),
            counted_streak=counted_streak,
            final_two=result.final_two,
            recent_winners=(*self.recent_winners, result.winner)[-GAMES_FOR_THE_CROWN:],
            recent_nights=(*self.recent_nights[earlier], result.night),
            their_last_games=(*self.their_last_games[earlier], result.number),
        )


@dataclass(frozen=True)
class Totals:
    """Everything that the standings and the stories are told from."""

    records: Records = field(default_factory=Records)
    careers: Mapping[int, Career] = field(default_factory=dict)
    tallies: Mapping[tuple[int, Period], Tally] = field(default_factory=dict)

    def career(self, person: int) -> Career:
        """Return someone's career. It is blank if they have no game that counts."""
        return self.careers.get(person) or Career(person)

    def tally(self, person: int, period: Period = Period.ALL_TIME) -> Tally:
        """Return someone's counts for a period. They are 0 if they have not played in it."""
        return self.tallies.get((person, period)) or Tally(person, period)

    def after(self, result: Result) -> "Totals":
        """Return the totals with one more won game."""
        records = self.records.after(result)
        if not result.counts:
            return replace(self, records=records)
        before = self
        if records.year != self.records.year:
            before = self.without(Period.YEAR)
        periods = [Period.TONIGHT, Period.ALL_TIME]
        if result.year and result.year == records.year:
            periods.append(Period.YEAR)
        luck = ONE_WIN // result.seats
        careers = dict(self.careers)
        tallies = dict(before.tallies)
        for person in result.people:
            careers[person] = _career_after(self.career(person), result, records.counted_streak)
            for period in periods:
                has_won = person == result.winner
                game = Tally(person, period, 1, int(has_won), luck, result.net(person))
                tallies[person, period] = before.tally(person, period).plus(game)
        return Totals(records, careers, tallies)

    def after_the_night(self) -> "Totals":
        """Return the totals for a new night, with no streak and no tallies for it."""
        records = self.records._replace(streak_holder=0, streak=0, counted_streak=0)
        return replace(self.without(Period.TONIGHT), records=records)

    def without(self, period: Period) -> "Totals":
        """Return the totals with nobody's tally for this period."""
        kept = {key: tally for key, tally in self.tallies.items() if tally.period is not period}
        return replace(self, tallies=kept)

    def merged(self, source: int, target: int) -> "Totals":
        """Give the source's totals to the target."""

        def moved(person: int) -> int:
            return target if person == source else person

        careers = dict(self.careers)
        tallies = dict(self.tallies)
        if career := careers.pop(source, None):
            careers[target] = self.career(target).plus(career)
        for period in Period:
            if tally := tallies.pop((source, period), None):
                tallies[target, period] = self.tally(target, period).plus(tally)
        records = self.records._replace(
            final_two=tuple(sorted(map(moved, self.records.final_two))),
            recent_winners=tuple(map(moved, self.records.recent_winners)),
            streak_holder=moved(self.records.streak_holder),
        )
        return Totals(records, careers, tallies)


def _career_after(career: Career, result: Result, streak: int) -> Career:
    career = career._replace(
        nights=runs.added(career.nights, result.night),
        games=runs.added(career.games, result.number),
    )
    if career.person != result.winner:
        return career
    return career._replace(
        wins=runs.added(career.wins, result.number),
        best_streak=max(career.best_streak, streak),
        biggest_pot=max(career.biggest_pot, result.pot),
    )
