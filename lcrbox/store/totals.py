"""Reads and writes the standings' totals, and works them out again from the games."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from lcrbox.money import Kind
from lcrbox.night.snapshot import RECENT_ROLLS
from lcrbox.progress import Progress, unwatched
from lcrbox.standings import Period, Records, Result, Totals
from lcrbox.standings.totals import final_two
from lcrbox.store import tables
from lcrbox.store.games import StoredGame, read_game
from lcrbox.store.tables import listed


def read_totals(database: sqlite3.Connection, people: Collection[int]) -> Totals:
    """Read the box's records, and the totals of these people."""
    is_theirs = f"person IN {listed(people)}"
    return Totals(
        next(iter(tables.RECORDS.select(database)), Records()),
        {career.person: career for career in tables.CAREERS.select(database, is_theirs)},
        {(each.person, each.period): each for each in tables.TALLIES.select(database, is_theirs)},
    )


def write_totals(database: sqlite3.Connection, before: Totals, after: Totals) -> None:
    """Bring the stored totals from `before` up to `after`."""
    if after is before:
        return
    if after.records.year != before.records.year:
        # Those who were not read may have a tally for the old year too.
        database.execute("DELETE FROM tallies WHERE period = ?", (Period.YEAR.value,))
        before = before.without(Period.YEAR)
    tables.RECORDS.change(database, [before.records], [after.records])
    tables.CAREERS.change(database, before.careers.values(), after.careers.values())
    tables.TALLIES.change(database, before.tallies.values(), after.tallies.values())


def rebuild_totals(database: sqlite3.Connection, on_progress: Progress = unwatched) -> None:
    """Replace the stored totals with those that the stored games give."""
    for table in (tables.RECORDS, tables.CAREERS, tables.TALLIES):
        database.execute(f"DELETE FROM {table.name}")
    tonight = tables.TONIGHT.select(database)[-1]
    new_ids = {each.id: each.merged_into for each in tables.PEOPLE.select(database, "merged_into")}
    totals = Totals()
    query = "SELECT night, min(number), max(number) FROM games GROUP BY night ORDER BY night"
    for night, first, last in database.execute(query).fetchall():
        stored = totals
        staked = _staked(database, night, new_ids)
        for number in range(first, last + 1):
            on_progress(number / tonight.last_game)
            if (game := read_game(database, number)) and game.row.winner:
                totals = totals.after(_result(game, staked.get(number, {})))
        if night < tonight.night:
            totals = totals.after_the_night()
        write_totals(database, stored, totals)
        newcomers = totals.careers.keys() - stored.careers.keys()
        totals = _without_the_nameless(database, totals, newcomers, last)


def _staked(
    database: sqlite3.Connection, night: int, new_ids: Mapping[int, int]
) -> dict[int, Counter[int]]:
    """Return the cents that each person put into each of a night's games."""
    is_a_stake = f"kind IN {listed([Kind.STAKE, Kind.COINS])} AND night = ?"
    by_game: dict[int, Counter[int]] = {}
    for entry in tables.JOURNAL.select(database, is_a_stake, night):
        person = new_ids.get(entry.payer, entry.payer)
        by_game.setdefault(entry.game, Counter())[person] += entry.cents
    return by_game


def _result(game: StoredGame, staked: Mapping[int, int]) -> Result:
    row = game.row
    ids = [seat.person for seat in game.seats]
    assert row.winner
    return Result(
        number=row.number,
        night=row.night,
        year=int((row.date or "0")[:4]),
        seats=row.players,
        people=tuple(seat.person for seat in game.seats if not seat.is_computer),
        winner=ids[row.winner - 1],
        final_two=final_two(ids, [roll.tokens for roll in game.rolls[-RECENT_ROLLS:]]),
        rolls=row.rolls,
        pot=max(roll.center for roll in game.rolls),
        fixed_seed=row.fixed_seed,
        staked=staked,
        currency=row.currency,
    )


def _without_the_nameless(
    database: sqlite3.Connection, totals: Totals, newcomers: Collection[int], last_game: int
) -> Totals:
    """Drop from memory the totals of those newcomers who had only the night of this game.

    They will not play again, so memory need not grow with them.
    """
    nameless = tables.PEOPLE.select(database, f"id IN {listed(newcomers)} AND only_night")
    # A merge may have given one of them the games of a later night.
    gone = {person.id for person in nameless if person.last_game <= last_game}
    return replace(
        totals,
        careers={key: each for key, each in totals.careers.items() if each.person not in gone},
        tallies={key: each for key, each in totals.tallies.items() if each.person not in gone},
    )
