"""Fills a new store with every whole row of a damaged one, and mends the gaps between them."""

import sqlite3
from collections.abc import Iterator

from lcrbox.money import Entry, Journal, Kind
from lcrbox.night.snapshot import GIVEN_UP, PLAYING, Loss, Lost
from lcrbox.people import Person
from lcrbox.progress import Progress
from lcrbox.store import tables
from lcrbox.store.games import roll_record, roll_row, start_of
from lcrbox.store.raw_pages import rows_in
from lcrbox.store.rethrow import rethrown
from lcrbox.store.secret import Secret
from lcrbox.store.snapshot import read_entries
from lcrbox.store.tables import GameRow, SeatRow, TonightRow, VisitRow
from lcrbox.store.writer import night_row


def copy_rows(file: bytes, database: sqlite3.Connection, on_progress: Progress) -> bool:
    """Copy each row whose checksum fits a table, and return whether there was any.

    A damaged page may lead to an outdated row. So a row that is found twice, in its table and in
    the copy, replaces one that is found once.
    """
    found_once: set[int] = set()
    changes_before = database.total_changes
    for raw in rows_in(file, on_progress):
        values = tuple(map(_as_sqlite_gives_it, raw))
        table = next((each for each in tables.TABLES if each.is_whole(values)), None)
        if not table:
            continue
        row = table.decoded(values)
        if hash(values) in found_once:
            table.put(database, [row])
        else:
            table.put_if_new(database, row)
        if table.has_copy:
            found_once.add(hash(values))
    return database.total_changes > changes_before


def _as_sqlite_gives_it(value: int | bytes | None) -> int | str | None:
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def mend(database: sqlite3.Connection, secret: Secret, on_progress: Progress) -> list[Loss]:
    """Make the copied rows a store that works. Record and return what is newly lost."""
    losses = []
    stored = tables.TONIGHT.select(database)
    tonight = stored[-1] if stored else _night_after_the_last(database)
    if not stored:
        losses.append(Loss(Lost.TABLE, max(1, tonight.night - 1), "its row cannot be found"))
    tonight = tonight._replace(
        last_game=max(tonight.last_game, _highest(database, "number", "games")),
        last_person=max(
            tonight.last_person,
            _highest(database, "id", "people"),
            _highest(database, "person", "seats"),
        ),
    )
    tables.TONIGHT.change(database, stored, [tonight])
    losses += _mend_games(database, tonight, secret, on_progress)
    losses += _mend_journal(database, tonight.night)
    _mend_people(database, tonight)
    known = {loss[:2] for loss in tables.LOSSES.select(database)}
    new = [loss for loss in losses if loss[:2] not in known]
    tables.LOSSES.put(database, new)
    return new


def _highest(database: sqlite3.Connection, column: str, table: str) -> int:
    return int(database.execute(f"SELECT coalesce(max({column}), 0) FROM {table}").fetchone()[0])


def _night_after_the_last(database: sqlite3.Connection) -> TonightRow:
    """Without tonight's row, nobody can say whether the last night is over. So it ends."""
    database.execute("DELETE FROM visits")
    last = max(_highest(database, "night", "games"), _highest(database, "entered_on", "journal"))
    return TonightRow(night=last + 1)


def _mend_games(
    database: sqlite3.Connection, tonight: TonightRow, secret: Secret, on_progress: Progress
) -> Iterator[Loss]:
    for number in range(1, tonight.last_game + 1):
        on_progress(number / tonight.last_game)
        try:
            if not (rows := tables.GAMES.select(database, "number = ?", number)):
                raise ValueError("it cannot be found")
            _mend_game(database, rows[0], tonight, secret)
        except ValueError as error:
            database.execute("DELETE FROM games WHERE number = ?", (number,))
            yield Loss(Lost.GAME, number, str(error))
    for table in ("seats", "rolls"):
        database.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT number FROM games)")


def _mend_game(
    database: sqlite3.Connection, row: GameRow, tonight: TonightRow, secret: Secret
) -> None:
    seed = row.seed or secret.seeds.get(row.fingerprint)
    rolls = tables.ROLLS.select(database, "game = ?", row.number)
    if [roll.number for roll in rolls] != [*range(1, row.rolls + 1)]:
        if not seed:
            raise ValueError("a roll of it cannot be found")
        found = {roll.number: [roll_record(roll)] for roll in rolls}
        game = rethrown(start_of(row, seed), found, row.rolls)
        whole = (roll_row(row.number, count, roll) for count, roll in enumerate(game.rolls, 1))
        tables.ROLLS.change(database, rolls, whole)

    taken = {seat.seat for seat in tables.SEATS.select(database, "game = ?", row.number)}
    for seat in sorted({*range(1, row.players + 1)} - taken):
        (latest,) = tables.TONIGHT.select(database)
        unknown = Person(latest.last_person + 1, number=seat)
        tables.TONIGHT.put(database, [latest._replace(last_person=unknown.id)])
        tables.SEATS.put(database, [SeatRow(row.number, seat, unknown.id, unknown.label, False)])
    if row.status == PLAYING and (row.number, row.night) != (tonight.last_game, tonight.night):
        tables.GAMES.put(database, [row._replace(status=GIVEN_UP, seed=seed)])


def _mend_journal(database: sqlite3.Connection, tonight: int) -> Iterator[Loss]:
    counted = {night.number: night.entries for night in tables.NIGHTS.select(database)}
    database.execute("DELETE FROM nights")
    query = "SELECT DISTINCT night FROM games WHERE stake_cents AND winner"
    for_money = {night for (night,) in database.execute(query)}
    for night in range(1, tonight + 1):
        entries = read_entries(database, night)
        length = max(counted.get(night, 0), _last(entries, *Kind))
        if length > len(entries):
            missing = length - len(entries)
            yield Loss(Lost.MONEY, night, f"its journal lacks {missing} of its entries")
        elif night in for_money and not entries:
            yield Loss(Lost.MONEY, night, "its journal cannot be found")
        if not entries:
            continue
        entries += _lost_summing_up(entries)
        journal = Journal.of(entries)
        if night < tonight and _last(entries, Kind.SUMMED_UP) <= _last(entries, Kind.STAKE):
            journal = journal.summed_up(night)
        tables.JOURNAL.put(database, journal.entries[night])
        tables.NIGHTS.put(database, [night_row(journal, night)])


def _last(entries: list[Entry], *kinds: Kind) -> int:
    return max((entry.number for entry in entries if entry.kind in kinds), default=0)


def _lost_summing_up(entries: list[Entry]) -> list[Entry]:
    """Return the SUMMED_UP that a list of debts has lost. Without it, each would count twice."""
    first_debt = next((entry for entry in entries if entry.kind is Kind.OWED), None)
    if not first_debt or _last(entries, Kind.SUMMED_UP):
        return []
    return [Entry(Kind.SUMMED_UP, first_debt.night, first_debt.number - 1, first_debt.entered_on)]


def _mend_people(database: sqlite3.Connection, tonight: TonightRow) -> None:
    """Give a row to everyone whom another row names, and a visit to everyone in tonight's."""
    query = """
        SELECT person, max(night) FROM (
            SELECT person, night FROM seats JOIN games ON game = number
            UNION SELECT payer, night FROM journal UNION SELECT payee, night FROM journal
            UNION SELECT person, :tonight FROM visits
            UNION SELECT merged_into, 0 FROM people
        ) WHERE person GROUP BY person
    """
    known = {person.id for person in tables.PEOPLE.select(database)}
    visits = {visit.person for visit in tables.VISITS.select(database)}
    aliases = {person.id for person in tables.PEOPLE.select(database, "merged_into")}
    arrival = _highest(database, "arrival", "visits")
    for person, night in database.execute(query, {"tonight": tonight.night}).fetchall():
        if person not in known:
            tables.PEOPLE.put(database, [_from_their_games(database, person, night, tonight.night)])
        if night == tonight.night and person not in visits and person not in aliases:
            arrival += 1
            tables.VISITS.put(database, [VisitRow(person, arrival, has_played=True)])
    database.execute("DELETE FROM phones WHERE person NOT IN (SELECT person FROM visits)")
    (latest,) = tables.TONIGHT.select(database)
    highest = max(latest.last_person, _highest(database, "id", "people"))
    tables.TONIGHT.put(database, [latest._replace(last_person=highest)])


def _from_their_games(
    database: sqlite3.Connection, person_id: int, night: int, tonight: int
) -> Person:
    """Someone whose own row is lost gets the name that they had in their last game."""
    seats = tables.SEATS.select(database, "person = ?", person_id)
    person = Person(person_id).with_games(seat.game for seat in seats)
    if seats and seats[-1].name and not seats[-1].name.startswith("Player "):
        return person._replace(name=seats[-1].name, is_computer=seats[-1].is_computer)
    only_night = 0 if night == tonight else night
    return person._replace(number=person_id, only_night=only_night)
