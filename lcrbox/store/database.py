"""Opens the SQLite file and interprets its errors. docs/store.md describes the format."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from lcrbox.errors import Failure
from lcrbox.store.tables import SCHEMA

FORMAT = 4
FILE = "games.db"
DAMAGED_COPIES = "damaged-*.db"
# The header's `application_id` repeats the format's number, with its complement to check it.
STAMP_PREFIX = b"LC"
STAMP = int.from_bytes(STAMP_PREFIX + bytes([FORMAT, 255 - FORMAT]))
# Any other code comes from a disk or a lock, which may work again.
DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
)
# These are fields of SQLite's header. It will not write to a file whose write version is above 2.
WRITE_VERSION = slice(18, 19)
USER_VERSION = slice(60, 64)
APPLICATION_ID = slice(68, 72)


class Unusable(Failure):
    """The file cannot be used as it is. convert.py makes a sound store of it."""


class Newer(Failure):
    """The file is from a newer lcrbox, and must be left alone."""

    def __init__(self, path: Path, number: int) -> None:
        super().__init__(f"{path} is in format {number}, from a newer lcrbox; upgrade to use it")


class Header(NamedTuple):
    """What a file's first bytes say. `stamped` is 0 unless the stamp is whole."""

    stated: int
    stamped: int
    is_writable: bool

    @classmethod
    def of(cls, path: Path) -> "Header":
        """Read a file's header.

        It is read without SQLite, so that a newer store is known even if it is damaged.
        """
        with path.open("rb") as file:
            header = file.read(APPLICATION_ID.stop)
        stamp = header[APPLICATION_ID]
        is_stamped = stamp.startswith(STAMP_PREFIX) and sum(stamp[2:]) == 255
        stamped = stamp[2] if is_stamped else 0
        return cls(
            stated=int.from_bytes(header[USER_VERSION], signed=True),
            stamped=stamped,
            is_writable=header[WRITE_VERSION] <= b"\2",
        )


@contextmanager
def translated_errors(path: Path) -> Iterator[None]:
    """Raise Unusable for a file that must be converted, and Failure for a disk that may recover."""
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        if is_damage(error):
            raise Unusable(f"{path} is damaged: {ascii(str(error))[1:-1]}") from error
        raise Failure(f"cannot use {path}: {error}") from error
    except OSError as error:
        advice = "; try sudo" if isinstance(error, PermissionError) else ""
        raise Failure(f"cannot use {path}: {error.strerror or error}{advice}") from error


def code_of(error: Exception) -> int:
    """Return SQLite's code for an error. One that has none came from a value that is wrong."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF


def is_damage(error: Exception) -> bool:
    """Whether an error means a damaged file, and not a disk or a lock that may recover."""
    return code_of(error) in DAMAGE_CODES


def connect(path: Path) -> sqlite3.Connection:
    """Open a store in today's format. SQLite opens it read-only if it may not write."""
    header = Header.of(path)
    if header.stamped > FORMAT:
        raise Newer(path, header.stamped)
    database = sqlite3.connect(path, timeout=2, check_same_thread=False)
    try:
        if not header.is_writable:
            raise sqlite3.DatabaseError("its header is not SQLite's")
        # The tables decide, because damage to one number must not make a store look newer.
        schema = schema_of(database)
        has_more = len(schema) > len(SCHEMA)
        if not schema:
            raise sqlite3.DatabaseError("it is empty")
        if not set(SCHEMA) <= set(schema) or (has_more and header.stated > FORMAT):
            raise sqlite3.DatabaseError("its tables are not a store's")
        # EXTRA also syncs the folder, without which a power cut can undo the last commit.
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("PRAGMA foreign_keys = ON")
        database.execute("PRAGMA secure_delete = ON")
        # The size is in pages. It can be small, because only the newest pages are used again.
        database.execute("PRAGMA cache_size = 32")
    except BaseException:
        database.close()
        raise
    return database


def create(path: Path | str) -> sqlite3.Connection:
    """Make an empty store, to be filled at one go. An empty path makes a temporary one."""
    database = sqlite3.connect(path, check_same_thread=False)
    try:
        # Work that is cut off starts again from nothing, so it needs no journal.
        database.execute("PRAGMA journal_mode = OFF")
        database.execute("BEGIN")
        for statement in SCHEMA:
            database.execute(statement)
        mark_format(database)
    except BaseException:
        database.close()
        raise
    return database


def remove_journal(path: Path) -> None:
    """Prepare a store to be replaced. SQLite would roll its journal back into the new file."""
    Path(f"{path}-journal").unlink(missing_ok=True)


@contextmanager
def transaction(database: sqlite3.Connection, kind: str = "DEFERRED") -> Iterator[None]:
    """Read or write at one moment. Keep a read short, because the box cannot commit meanwhile."""
    with database:
        database.execute(f"BEGIN {kind}")
        yield


def schema_of(database: sqlite3.Connection) -> list[str]:
    """List the statements that made a file's tables and indexes."""
    return [sql for (sql,) in database.execute("SELECT sql FROM sqlite_master")]


def mark_format(database: sqlite3.Connection) -> None:
    """Write the format's number in both of its places, unless it is there already."""
    query = "SELECT * FROM pragma_user_version, pragma_application_id"
    if database.execute(query).fetchone() != (FORMAT, STAMP):
        database.execute(f"PRAGMA user_version = {FORMAT}")
        database.execute(f"PRAGMA application_id = {STAMP}")


def check_structure(database: sqlite3.Connection) -> None:
    """Read every page, and compare each row with its copy. A big store takes a while."""
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)
