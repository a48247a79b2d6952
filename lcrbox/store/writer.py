"""Writes what has changed between two snapshots. The caller makes that one transaction."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from lcrbox.money import Journal
from lcrbox.night.snapshot import GIVEN_UP, SeatedGame, Snapshot
from lcrbox.people import Directory, Person
from lcrbox.store import tables
from lcrbox.store.games import unfinished, write_game
from lcrbox.store.secret import lost_seed
from lcrbox.store.sql_table import SqlTable
from lcrbox.store.tables import ChoiceRow, NightRow, PhoneRow, ScreenRow, TonightRow, VisitRow
from lcrbox.store.totals import write_totals


def write(
    database: sqlite3.Connection, before: Snapshot, after: Snapshot, games: Iterable[SeatedGame]
) -> None:
    """Bring a store that holds `before` up to `after`. `games` are those that may have changed."""
    if not before.latest:
        _give_up_a_game_with_no_seed(database, before.last_game)
    for seated in games:
        write_game(database, seated)
    _write_people(database, before.roster.known, after.roster.known)
    write_journal(database, before.journal, after.journal)
    write_totals(database, before.totals, after.totals)
    old_rows = _tonights_rows(before)
    for table, rows in _tonights_rows(after).items():
        table.change(database, old_rows[table], rows)


def write_journal(database: sqlite3.Connection, before: Journal, after: Journal) -> None:
    """Store the entries that are new or changed.

    An entry is replaced only if it came from a roll that the table had not yet seen.
    """
    if after is before:
        return
    for night, entries in after.entries.items():
        stored = before.entries.get(night, ())
        if entries is not stored:
            tables.JOURNAL.change(database, stored, entries)
            tables.NIGHTS.put(database, [night_row(after, night)])


def night_row(journal: Journal, night: int) -> NightRow:
    """Return the row that sums up a night's journal."""
    account = journal.account(night)
    last = journal.entries[night][-1]
    is_open = account.due or account.coins_owed
    settled_on = 0 if is_open else last.entered_on
    return NightRow(night, last.number, settled_on)


def newly_forgotten(before: Directory, after: Directory) -> list[Person]:
    """List those whose name was erased between two directories."""
    if after is before:
        return []
    forgotten = []
    for person in after.by_id.values():
        if person.forgotten_before:
            earlier = before.by_id.get(person.id, Person(0))
            lost_a_name = earlier.name and not person.name
            if lost_a_name or person.forgotten_before != earlier.forgotten_before:
                forgotten.append(person)
    return forgotten


def _write_people(database: sqlite3.Connection, before: Directory, after: Directory) -> None:
    if after is before:
        return
    # Someone with a game is never removed. They were only left out when the store was read.
    stored = (each for each in before.by_id.values() if each.id in after.by_id or not each.games)
    tables.PEOPLE.change(database, stored, after.by_id.values())
    for person in newly_forgotten(before, after):
        is_theirs = "person = ? AND game < ?"
        seats = tables.SEATS.select(database, is_theirs, person.id, person.forgotten_before)
        tables.SEATS.put(database, (seat._replace(name="") for seat in seats))


def _give_up_a_game_with_no_seed(database: sqlite3.Connection, number: int) -> None:
    if row := unfinished(database, number):
        tables.GAMES.put(database, [row._replace(status=GIVEN_UP)])
        tables.LOSSES.put(database, [lost_seed(number)])


def _tonights_rows(snapshot: Snapshot) -> dict[SqlTable[Any], Iterable[Any]]:
    guests = snapshot.guests
    return {
        tables.TONIGHT: [_tonight_row(snapshot)],
        tables.VISITS: _visit_rows(snapshot),
        tables.PHONES: (
            PhoneRow(phone, guests.phones.get(phone), guests.places_had.get(phone, ()))
            for phone in {*guests.phones, *guests.places_had}
        ),
        tables.SCREENS: map(ScreenRow, guests.screens),
        tables.CHOICES: (
            ChoiceRow(key, json.dumps(choice["value"]), json.dumps(choice["file"]))
            for key, choice in snapshot.choices.items()
        ),
    }


def _tonight_row(snapshot: Snapshot) -> TonightRow:
    listed = snapshot.roster.listed
    pot = snapshot.scores.biggest_pot
    return TonightRow(
        night=snapshot.night.number,
        was_played=snapshot.night.was_played,
        last_game=snapshot.last_game,
        last_person=snapshot.roster.known.last_id,
        may_be_another_party=snapshot.may_be_another_party,
        chose_fun=snapshot.chose_fun,
        host=snapshot.guests.host,
        listed_players=listed.players,
        listed_names="".join(listed.names),
        listed_computers=listed.computers,
        biggest_pot_cents=pot.cents,
        biggest_pot_tokens=pot.tokens,
        biggest_pot_currency=pot.currency,
        longest_game=snapshot.scores.longest_game,
    )


def _visit_rows(snapshot: Snapshot) -> Iterator[VisitRow]:
    roster = snapshot.roster
    scores = snapshot.scores
    seats = {person: place for place, person in enumerate(roster.seats, 1)}
    chairs = {person: place for place, person in enumerate(roster.chairs, 1)}
    for arrival, (person, visit) in enumerate(roster.visits.items(), 1):
        yield VisitRow(
            person,
            arrival,
            seat=seats.get(person, 0),
            chair=chairs.get(person, 0),
            wins=scores.wins.get(person, 0),
            comebacks=scores.comebacks.get(person, 0),
            stars=scores.stars.get(person, 0),
            **visit._asdict(),
        )
