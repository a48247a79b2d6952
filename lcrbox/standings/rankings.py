"""Answers questions from the totals: who leads, who is champion, and who is likely to be here."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from typing import NamedTuple

from lcrbox.people import Directory, Person, runs
from lcrbox.standings.totals import ONE_WIN, Period, Sums, Totals

# In guessing who is here, each night weighs this much of the one after it.
FADING = 0.85
NIGHTS_REMEMBERED = 50


class Standing(NamedTuple):
    """One row of the standings. `luck` is the wins that fair shares would have given."""

    person: Person
    games: int
    wins: int
    luck: float
    net: Sums


class HeadToHead(NamedTuple):
    """The games that someone has shared with a rival, and how many of them each won."""

    rival: Person
    games: int
    wins: int
    losses: int


def standings(totals: Totals, people: Iterable[Person], period: Period) -> list[Standing]:
    """Rank people by their wins. Of two with as many, whoever needed fewer games comes first."""
    rows = []
    for person in people:
        if not person.is_computer:
            tally = totals.tally(person.id, period)
            rows.append(Standing(person, tally.games, tally.wins, tally.luck / ONE_WIN, tally.net))
    return sorted(rows, key=lambda row: (-row.wins, not row.games, row.games, row.person.id))


def champion(totals: Totals, known: Directory) -> Person | None:
    """Return the champion, who won most of the last twenty games.

    In a tie it is whoever got there first. Only someone with a name can be champion.
    """
    wins: dict[int, int] = {}
    best = None
    for winner in totals.records.recent_winners:
        if winner in known and known[winner].name and not known[winner].is_computer:
            wins[winner] = wins.get(winner, 0) + 1
            if not best or wins[winner] > wins[best.id]:
                best = known[winner]
    return best


def nights_played(totals: Totals, person: int) -> int:
    """Return on how many nights someone was in a game that counts."""
    return len(runs.numbers(totals.career(person).nights))


def wins_by_night(totals: Totals, person: int) -> list[int]:
    """Return how many wins someone had at the end of each of the recent nights."""
    wins = sorted(runs.numbers(totals.career(person).wins))
    return [bisect_right(wins, last_game) for last_game in totals.records.their_last_games]


def head_to_heads(totals: Totals, person: int, rivals: Iterable[Person]) -> list[HeadToHead]:
    """Compare someone with each rival whom they have played, most games first."""
    career = totals.career(person)
    games = runs.numbers(career.games)
    wins = runs.numbers(career.wins)
    rows = []
    for rival in rivals:
        theirs = totals.career(rival.id)
        shared = games & runs.numbers(theirs.games)
        if shared and rival.id != person:
            losses = len(shared & runs.numbers(theirs.wins))
            rows.append(HeadToHead(rival, len(shared), len(shared & wins), losses))
    return sorted(rows, key=lambda row: -row.games)


def likeliest_first(
    totals: Totals, people: Iterable[Person], here: Collection[int], tonight: int
) -> list[Person]:
    """Order people by how often they came lately, above all with those who are `here`."""
    recent = range(max(1, tonight - NIGHTS_REMEMBERED), tonight + 1)
    company = [runs.numbers(totals.career(each).nights) for each in here]
    weights = {}
    for night in recent:
        also_there = sum(night in nights for nights in company)
        weights[night] = FADING ** (tonight - night) * (1 + also_there) ** 2

    def likelihood(person: Person) -> float:
        nights = runs.numbers(totals.career(person.id).nights)
        return sum(weights[night] for night in sorted(nights.intersection(recent)))

    return sorted(people, key=likelihood, reverse=True)
