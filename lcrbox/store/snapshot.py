"""Reads the snapshot that the box starts from: tonight, the people, and the open debts."""

import json
import sqlite3
from collections.abc import Iterable

from lcrbox.money import Entry, Journal, Kind
from lcrbox.money.entries import SUMMARY_KINDS
from lcrbox.night.guests import Guests
from lcrbox.night.roster import Roster, Visit
from lcrbox.night.scores import Pot, Scores
from lcrbox.night.snapshot import Night, Snapshot
from lcrbox.people import Directory
from lcrbox.settings import Layers
from lcrbox.settings.seating import Seating
from lcrbox.store import tables
from lcrbox.store.database import transaction
from lcrbox.store.games import read_game
from lcrbox.store.secret import Secret
from lcrbox.store.sql_table import BadRow
from lcrbox.store.tables import TonightRow, VisitRow, listed
from lcrbox.store.totals import read_totals

# Once all of a night is settled, its marks can be taken back for this many more nights.
NIGHTS_TO_TAKE_BACK = 10


def load_snapshot(database: sqlite3.Connection, secret: Secret) -> Snapshot:
    """Read a snapshot. It has no `latest` if that game is lost, or its seed is."""
    with transaction(database):
        tonight = read_tonight(database)
        journal = _journal(database, tonight.night)
        latest = None
        if game := read_game(database, tonight.last_game):
            seed = game.row.seed or secret.seeds.get(game.row.fingerprint)
            latest = game.seated(seed) if seed else None
        wanted = {person for account in journal.accounts.values() for person in account.people}
        if latest:
            wanted.update(latest.ids)
        known = _directory(database, wanted, tonight)
        visits = tables.VISITS.select(database)
        choices = {
            row.setting: {"value": json.loads(row.value), "file": json.loads(row.in_file)}
            for row in tables.CHOICES.select(database)
        }
        guests = _guests(database, tonight, secret)
        totals = read_totals(database, known.by_id)
    roster = _roster(known, visits, tonight)
    return Snapshot(
        Night(tonight.night, roster, _scores(visits, tonight), tonight.was_played),
        journal,
        latest,
        tonight.last_game,
        Layers(choices=choices),
        guests,
        tonight.may_be_another_party,
        tonight.chose_fun,
        totals=totals,
    )


def read_tonight(database: sqlite3.Connection) -> TonightRow:
    """Return tonight's row, or raise BadRow."""
    if not (rows := tables.TONIGHT.select(database)):
        raise BadRow("tonight's row is missing")
    return rows[-1]


def read_entries(database: sqlite3.Connection, night: int) -> list[Entry]:
    """Return all of one night's entries, in order."""
    entries = tables.JOURNAL.select(database, f"kind IN {listed(Kind)} AND night = ?", night)
    return sorted(entries, key=lambda entry: entry.number)


def _journal(database: sqlite3.Connection, tonight: int) -> Journal:
    is_wanted = "number < ? AND (settled_on = 0 OR settled_on >= ?)"
    nights = tables.NIGHTS.select(database, is_wanted, tonight, tonight - NIGHTS_TO_TAKE_BACK)
    numbers = listed(night.number for night in nights)
    earlier = tables.JOURNAL.select(
        database, f"kind IN {listed(SUMMARY_KINDS)} AND night IN {numbers}"
    )
    return Journal.of([*earlier, *read_entries(database, tonight)])


def _directory(database: sqlite3.Connection, ids: Iterable[int], tonight: TonightRow) -> Directory:
    people = tables.PEOPLE.select(database, f"only_night = 0 OR id IN {listed(ids)}")
    return Directory({person.id: person for person in people}, tonight.last_person)


def _roster(known: Directory, rows: list[VisitRow], tonight: TonightRow) -> Roster:
    def ids_by(column: str) -> tuple[int, ...]:
        places = sorted((getattr(row, column), row.person) for row in rows)
        return tuple(person for place, person in places if place)

    def visit_in(row: VisitRow) -> Visit:
        return Visit._make(getattr(row, field) for field in Visit._fields)

    visits = {row.person: visit_in(row) for row in rows}
    names = (tonight.listed_names,) if tonight.listed_names else ()
    return Roster(
        known,
        visits={person: visits[person] for person in ids_by("arrival")},
        seats=ids_by("seat"),
        chairs=ids_by("chair"),
        listed=Seating(tonight.listed_players, names, tonight.listed_computers),
    )


def _scores(rows: list[VisitRow], tonight: TonightRow) -> Scores:
    return Scores(
        wins={row.person: row.wins for row in rows if row.wins},
        comebacks={row.person: row.comebacks for row in rows if row.comebacks},
        stars={row.person: row.stars for row in rows if row.stars},
        biggest_pot=Pot(
            tonight.biggest_pot_cents, tonight.biggest_pot_tokens, tonight.biggest_pot_currency
        ),
        longest_game=tonight.longest_game,
    )


def _guests(database: sqlite3.Connection, tonight: TonightRow, secret: Secret) -> Guests:
    phones = tables.PHONES.select(database)
    return Guests(
        code=secret.code,
        phones={row.digest: row.person for row in phones if row.person},
        host=tonight.host,
        places_had={row.digest: row.places_had for row in phones},
        screens=frozenset(row.digest for row in tables.SCREENS.select(database)),
    )
