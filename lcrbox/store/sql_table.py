"""Keeps rows of one NamedTuple in an SQLite table, and notices when one is damaged.

SQLite checks a row's types and constraints as it is written. Against damage after that, each row
has a checksum. A table may also have an index of all its columns, which is a second copy of it.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from enum import Enum
from itertools import zip_longest
from typing import Any, Generic, TypeVar

from lcrbox.standings.totals import Numbers, Sums

# These are a row's values as SQLite holds them.
Cells = tuple[Any, ...]
R = TypeVar("R", bound=Cells)

_compact_json = json.JSONEncoder(separators=(",", ":")).encode


class BadRow(sqlite3.DatabaseError):
    """A row is damaged or missing."""


class SqlTable(Generic[R]):
    """One table. Its columns are the fields of `row_type`, and the first `keys` are its key."""

    def __init__(
        self,
        name: str,
        row_type: Callable[..., R],
        keys: int,
        constraints: Sequence[str] = (),
        has_copy: bool = True,
    ) -> None:
        self.name = name
        self.has_copy = has_copy
        self._row_type = row_type
        self._keys = keys
        self._constraints = constraints
        self._types: dict[str, Any] = row_type.__annotations__
        self._converted = [
            (place, _decoder(kind))
            for place, kind in enumerate(self._types.values())
            if _decoder(kind)
        ]
        columns = [*self._types, "checksum"]
        self._key = ", ".join(columns[:keys])
        self._columns = ", ".join(columns)
        updates = ", ".join(f"{column} = excluded.{column}" for column in columns[keys:])
        insert = f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})"
        self._put = f"{insert} ON CONFLICT DO UPDATE SET {updates}"
        self._put_if_new = f"{insert} ON CONFLICT DO NOTHING"

    @property
    def definition(self) -> str:
        """The statement that makes the table."""
        columns = [f"{column} {_sql_type(column, kind)}" for column, kind in self._types.items()]
        parts = [
            *columns,
            "checksum INT NOT NULL",
            f"PRIMARY KEY ({self._key})",
            *self._constraints,
        ]
        return f"CREATE TABLE {self.name} ({', '.join(parts)}) STRICT, WITHOUT ROWID"

    @property
    def copy_definition(self) -> str:
        """The statement that makes the index which is the table's second copy."""
        return f"CREATE INDEX {self.name}_copy ON {self.name} ({self._columns})"

    def select(self, database: sqlite3.Connection, where: str = "1", *values: object) -> list[R]:
        """Return the rows that match, in order of their keys. Call it inside a transaction."""

        def by_index(index: str) -> sqlite3.Cursor:
            query = f"SELECT * FROM {self.name} INDEXED BY {index} WHERE {where}"
            return database.execute(f"{query} ORDER BY {self._key}", values)

        with closing(by_index(f"sqlite_autoindex_{self.name}_1")) as rows:
            if not self.has_copy:
                return [self.decoded(row) for row in rows]
            # Damage to a key can hide a row from a search, but not in both copies.
            with closing(by_index(f"{self.name}_copy")) as copies:
                return [self._agreed(row, copy) for row, copy in zip_longest(rows, copies)]

    def put(self, database: sqlite3.Connection, rows: Iterable[R]) -> None:
        """Add these rows, in place of any that have their keys."""
        database.executemany(self._put, map(self._encoded, rows))

    def put_if_new(self, database: sqlite3.Connection, row: R) -> None:
        """Add a row, unless one has its key."""
        database.execute(self._put_if_new, self._encoded(row))

    def delete(self, database: sqlite3.Connection, rows: Iterable[R]) -> None:
        """Remove the rows that have the keys of these."""
        query = f"DELETE FROM {self.name} WHERE ({self._key}) = ({', '.join('?' * self._keys)})"
        database.executemany(query, (self._encoded(row)[: self._keys] for row in rows))

    def change(self, database: sqlite3.Connection, before: Iterable[R], after: Iterable[R]) -> None:
        """Turn the rows `before` into the rows `after`, and write only those that differ."""
        old = {row[: self._keys]: row for row in before}
        new = {row[: self._keys]: row for row in after}
        self.delete(database, [row for key, row in old.items() if key not in new])
        self.put(database, [row for key, row in new.items() if old.get(key) != row])

    def is_whole(self, stored: Cells) -> bool:
        """Whether these are the values of a row of this table, with its checksum."""
        has_every_column = len(stored) == len(self._types) + 1
        return has_every_column and stored[-1] == self._checksum(list(stored[:-1]))

    def decoded(self, stored: Cells) -> R:
        """Return a row from its stored values. It raises BadRow if its checksum is wrong."""
        if not self.is_whole(stored):
            raise BadRow(f"a row of {self.name} does not match its checksum")
        values = list(stored[:-1])
        for place, decode in self._converted:
            values[place] = decode(values[place])
        return self._row_type(*values)

    def _agreed(self, stored: Cells, copy: Cells) -> R:
        if stored != copy:
            raise BadRow(f"a row of {self.name} differs from its copy")
        return self.decoded(stored)

    def _encoded(self, row: R) -> list[Any]:
        values = list(row)
        for place, _ in self._converted:
            values[place] = _plain(values[place])
        return [*values, self._checksum(values)]

    def _checksum(self, values: list[Any]) -> int:
        return zlib.crc32(f"{self.name}{values!a}".encode())


def _sql_type(column: str, kind: Any) -> str:
    if kind is bool:
        return f"INT NOT NULL CHECK ({column} IN (0, 1))"
    return {int: "INT NOT NULL", int | None: "INT", str | None: "TEXT"}.get(kind, "TEXT NOT NULL")


def _decoder(kind: Any) -> Any:
    """Return what makes this type from its stored value, or None if SQLite has the type itself."""
    if kind == Numbers:
        return lambda text: tuple(json.loads(text))
    if kind == Sums:
        return lambda text: tuple(map(tuple, json.loads(text)))
    if kind in (int, str, int | None, str | None):
        return None
    return kind


def _plain(value: bool | Enum | Numbers | Sums) -> object:
    if isinstance(value, tuple):
        return _compact_json(value)
    return value.value if isinstance(value, Enum) else int(value)
