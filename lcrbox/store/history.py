"""Reads the store for commands, one game at a time, and never changes it."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from lcrbox.folders import default_folder
from lcrbox.money import Account
from lcrbox.money.account import account_of
from lcrbox.night.snapshot import Lost, Snapshot
from lcrbox.people import Person
from lcrbox.progress import unwatched
from lcrbox.records import Json
from lcrbox.store import tables
from lcrbox.store.database import (
    DAMAGED_COPIES,
    FILE,
    Unusable,
    connect,
    transaction,
    translated_errors,
)
from lcrbox.store.games import BadGame, read_game
from lcrbox.store.secret import Secret
from lcrbox.store.snapshot import load_snapshot, read_entries, read_tonight

PEOPLE_AT_ONCE = 500

T = TypeVar("T")
# A fault has the number of the game that it is in, or 0, and a sentence.
Fault = tuple[int, str]


class History:
    """Reads a store. If it is damaged or in another format, it reads from a converted copy."""

    def __init__(self, path: Path) -> None:
        self.games_read = 0
        self._path = path
        self._database: sqlite3.Connection | None = None
        self._is_a_copy = False
        self._damage: list[Fault] = []

    @property
    def damaged_copies(self) -> list[Path]:
        """The damaged files that the box has set aside."""
        return sorted(self._path.parent.glob(DAMAGED_COPIES))

    @property
    def emptied(self) -> str:
        """A sentence for a store that has no games because a damaged one was set aside."""
        if self.games_read or not self.damaged_copies:
            return ""
        return (
            f"the games were lost, and the damaged store was set aside as {self.damaged_copies[-1]}"
        )

    def games(self) -> Iterator[Json]:
        """Yield every game, oldest first. A game in play keeps its seed secret."""
        for number in range(1, self._tonight().last_game + 1):
            if game := self._read(read_game, number):
                self.games_read += 1
                yield game.record()

    def account(self, night: int) -> Account:
        """Return how a night's money stands, from all of its entries."""
        return account_of(self._read(read_entries, night) or ())

    def people(self, ids: Collection[int]) -> dict[int, Person]:
        """Return each of these people by id. An id that was merged leads to who they are now."""
        rows = self._read(tables.PEOPLE.select, f"id IN {tables.listed(ids)}") or []
        targets = {each.merged_into for each in rows} - {0}
        now = self.people(targets) if targets else {}
        return {each.id: now.get(each.merged_into, each) for each in rows}

    def snapshot(self) -> Snapshot:
        """Return the stored snapshot, without the code or a game in play."""
        return self._use(lambda database: load_snapshot(database, Secret())) or Snapshot()

    def faults(self) -> list[Fault]:
        """Read every row that `games` does not, and list all that is damaged or was lost."""
        for table in (tables.VISITS, tables.PHONES, tables.SCREENS, tables.CHOICES):
            self._read(table.select)
        # These are read a few at a time, so that memory does not grow with the years.
        for night in range(1, self._tonight().night + 1):
            self._read(tables.NIGHTS.select, "number = ?", night)
            self._read(read_entries, night)
        for first in range(0, self._tonight().last_person + 1, PEOPLE_AT_ONCE):
            self._read(tables.PEOPLE.select, "id >= ? AND id < ?", first, first + PEOPLE_AT_ONCE)
        lost = []
        for loss in self._read(tables.LOSSES.select) or []:
            game = loss.number if loss.what is Lost.GAME else 0
            lost.append((game, str(loss)))
        return [*lost, *self._damage]

    def close(self) -> None:
        """Close the store, or discard its converted copy."""
        if self._database:
            self._database.close()

    def _tonight(self) -> tables.TonightRow:
        return self._read(read_tonight) or tables.TonightRow()

    def _read(self, read: Callable[..., T], *arguments: object) -> T | None:
        def in_a_transaction(database: sqlite3.Connection) -> T:
            with transaction(database):
                return read(database, *arguments)

        return self._use(in_a_transaction)

    def _use(self, job: Callable[[sqlite3.Connection], T]) -> T | None:
        """Run a job on the store, or return None if there is no store."""
        try:
            with translated_errors(self._path):
                if not self._database and self._path.exists():
                    self._database = connect(self._path)
                return job(self._database) if self._database else None
        except Unusable as error:
            if self._is_a_copy:
                raise
            self._switch_to_a_copy(error)
        return self._use(job)

    def _switch_to_a_copy(self, error: Unusable) -> None:
        from lcrbox.store.convert import temporary_copy

        self.close()
        self._database = None
        with translated_errors(self._path):
            self._database, conversion = temporary_copy(self._path, unwatched)
        self._is_a_copy = True
        if everything := [loss for loss in conversion.losses if loss.what is Lost.EVERYTHING]:
            self._damage = [(0, str(everything[0]))]
        elif not conversion.copy_name and not conversion.losses:
            self._damage = [self._harmless_damage(error)]

    def _harmless_damage(self, error: Unusable) -> Fault:
        if isinstance(error.__cause__, BadGame):
            return error.__cause__.number, f"{error}; no game or sum is lost"
        return 0, f"{self._path} is damaged; no game or sum is lost"


@contextmanager
def reading(folder: Path | None) -> Iterator[History]:
    """Open the store in a folder, or in the default one, for reading only."""
    with closing(History((folder or default_folder()) / FILE)) as history:
        yield history


def read_snapshot(folder: Path | None) -> Snapshot:
    """Return a folder's stored snapshot, without the code or a game in play."""
    with reading(folder) as history:
        return history.snapshot()
