"""Reads games and state from an open store, in any format. It changes nothing."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from lcrbox.night.snapshot import Night
from lcrbox.night.view import RECENT_ROLLS
from lcrbox.store.checks import Json, StoredGame, checked_game, checked_state, shape_checked
from lcrbox.store.database import is_blank
from lcrbox.store.rows import night_from


class DamagedGame(NamedTuple):
    """`facts` has what the game's rows hold, if that is still JSON."""

    number: int
    cause: str
    facts: Any = None

    def __str__(self) -> str:
        return f"game {self.number} is damaged: {self.cause}"


def game(
    database: sqlite3.Connection, number: int, recent_only: bool = False
) -> StoredGame | DamagedGame:
    """With `recent_only`, only its last rolls are kept, however long the game."""
    # The transaction is kept short, because the box cannot commit meanwhile.
    with database:
        database.execute("BEGIN")
        head, rolls = raw_game(database, number)
    if not head:
        return DamagedGame(number, "it cannot be found")
    try:
        if recent_only:
            return checked_game(number, head, rolls.values(), RECENT_ROLLS, kept=RECENT_ROLLS)
        return checked_game(number, head, rolls.values())
    except ValueError as error:
        facts = None
        with suppress(ValueError), shape_checked():
            facts = json.loads(head) | {"rolls": list(map(json.loads, rolls.values()))}
        return DamagedGame(number, str(error), facts)


def raw_game(database: sqlite3.Connection, number: int) -> tuple[bytes, dict[int, bytes]]:
    """Returns a game's row, which is empty if it is lost, and its rolls by number."""
    row = database.execute("SELECT game FROM games WHERE number = ?", (number,)).fetchone()
    query = "SELECT number, roll FROM rolls WHERE game = ? ORDER BY number"
    return row[0] if row else b"", dict(database.execute(query, (number,)))


def number_after(database: sqlite3.Connection, number: int) -> int | None:
    query = "SELECT min(number) FROM games WHERE number > ?"
    (found,) = database.execute(query, (number,)).fetchone()
    return found if type(found) is int and found > number else None


def highest_number(database: sqlite3.Connection) -> int:
    (found,) = database.execute("SELECT max(number) FROM games").fetchone()
    return max(0, found) if type(found) is int else 0


def games_backwards(database: sqlite3.Connection, last: int) -> Iterator[StoredGame | DamagedGame]:
    query = "SELECT number FROM games WHERE number <= ? ORDER BY number DESC LIMIT 1"
    while (row := database.execute(query, (last,)).fetchone()) and 0 < row[0] <= last:
        yield game(database, row[0], recent_only=True)
        last = row[0] - 1


def raw_state(database: sqlite3.Connection, key: str) -> bytes | None:
    row = database.execute("SELECT value FROM state WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def has_place(database: sqlite3.Connection) -> bool:
    return not is_blank(database) and raw_state(database, "place") is not None


def state(database: sqlite3.Connection, key: str) -> Json | None:
    """A row that is missing or damaged gives None."""
    with suppress(ValueError):
        return checked_state(key, raw_state(database, key) or b"")
    return None


def is_damaged(database: sqlite3.Connection, key: str) -> bool:
    return raw_state(database, key) is not None and state(database, key) is None


def night(database: sqlite3.Connection, number: int) -> Night | None:
    with suppress(ValueError), shape_checked():
        return night_from(number, state(database, f"night {number}") or {})
    return None
