"""Loads and saves snapshots in one folder, and repairs or converts its store when it must.

Everything here waits for the disk, and raises Failure if the disk will not do it.
"""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from lcrbox.errors import Failure
from lcrbox.night.snapshot import Loss, SeatedGame, Snapshot
from lcrbox.progress import Progress, unwatched
from lcrbox.standings import Totals
from lcrbox.store import database, secret, tables, writer
from lcrbox.store.database import Unusable, transaction, translated_errors
from lcrbox.store.games import unfinished
from lcrbox.store.lock import take_lock
from lcrbox.store.secret import Secret
from lcrbox.store.snapshot import load_snapshot
from lcrbox.store.totals import read_totals, rebuild_totals

T = TypeVar("T")
log = logging.getLogger(__name__)


class StoreFile:
    """The store of one folder. `losses` gathers what is found to be lost, for the table."""

    def __init__(self, folder: Path, losses: list[Loss]) -> None:
        self._folder = folder
        self._path = folder / database.FILE
        self._losses = losses
        self._told: set[Loss] = set()
        self._lock: sqlite3.Connection | None = None
        self._database: sqlite3.Connection | None = None
        # These are what the disk holds. A save writes only what differs from them.
        self._stored = Snapshot()
        self._secret = Secret()
        self._is_checked = False
        self._must_erase = False
        self._must_convert = False
        self._is_just_converted = False

    def lock(self) -> None:
        """Take the folder for this process, or raise InUse."""
        if not self._lock:
            with translated_errors(self._folder):
                self._lock = take_lock(self._folder)
            # If it was opened while the folder could not be written to, it is read-only.
            self._disconnect()

    def load(self, on_progress: Progress = unwatched) -> Snapshot:
        """Read the stored snapshot. A card that cannot be written to can still be read."""
        with translated_errors(self._path):
            if not self._path.exists():
                self.lock()  # Without the folder, nobody can say that there is no store.
                return self._stored
        try:
            self._read()
        except Unusable:
            self._must_convert = True
            try:
                self._convert(on_progress)
            except database.Newer:
                raise
            except Failure:
                return self._read_a_copy(on_progress)
        return self._stored

    def check(self) -> None:
        """Make sure that the file is sound, as a write to a damaged one could destroy the rest."""
        self.lock()
        if not self._path.exists():
            return
        if self._must_convert:
            self._convert()
        if not self._is_checked:
            self._use(database.check_structure)
            self._is_checked = True

    def save(self, snapshot: Snapshot, games: Sequence[SeatedGame], losses: Sequence[Loss]) -> None:
        """Store a snapshot, with any games that may have changed, whole or not at all."""
        self.check()
        with translated_errors(self._path):
            if not self._path.exists():
                self._create()
            wanted = Secret.of(snapshot, self._stored)
            if not self._secret.covers(wanted):
                secret.write(self._folder, wanted)
                self._secret = wanted

        def write(connection: sqlite3.Connection) -> None:
            with transaction(connection, "IMMEDIATE"):
                database.mark_format(connection)
                writer.write(connection, self._stored, snapshot, games)
                tables.LOSSES.put(connection, losses)

        self._use(write)
        self._is_just_converted = False
        forgotten = writer.newly_forgotten(self._stored.roster.known, snapshot.roster.known)
        self._must_erase |= bool(forgotten)
        self._stored = snapshot
        if self._must_erase:
            # SQLite may have left a copy of the name behind when it moved rows between pages.
            self._use(lambda connection: connection.execute("VACUUM"))
            self._must_erase = False

    def recounted(self) -> Snapshot:
        """Work the totals out again from the games, and return the stored snapshot with them."""

        def recount(connection: sqlite3.Connection) -> Totals:
            with transaction(connection, "IMMEDIATE"):
                rebuild_totals(connection)
                return read_totals(connection, self._stored.roster.known.by_id)

        self._stored = self._stored._replace(totals=self._use(recount))
        return self._stored

    def close(self) -> None:
        """Close the file, and give up the folder."""
        self._disconnect()
        if self._lock:
            self._lock.close()

    def _read(self) -> None:
        with translated_errors(self._folder):
            self._secret = secret.read(self._folder)
        self._stored = self._run(lambda connection: self._loaded(connection, self._secret))

    def _loaded(self, connection: sqlite3.Connection, kept: Secret) -> Snapshot:
        snapshot = load_snapshot(connection, kept)
        if not snapshot.latest and unfinished(connection, snapshot.last_game):
            self._tell([secret.lost_seed(snapshot.last_game)])
        return snapshot

    def _read_a_copy(self, on_progress: Progress) -> Snapshot:
        from lcrbox.store.convert import temporary_copy

        with translated_errors(self._path):
            copy, conversion = temporary_copy(self._path, on_progress)
            with closing(copy):
                self._tell(conversion.losses)
                return self._loaded(copy, conversion.secret)

    def _create(self) -> None:
        from lcrbox.store.convert import create_empty

        self._disconnect()
        create_empty(self._path)
        self._stored = Snapshot()
        self._secret = Secret()
        self._must_convert = False
        self._is_checked = True

    def _convert(self, on_progress: Progress = unwatched) -> None:
        from lcrbox.store.convert import replace

        if self._is_just_converted:
            # Every try keeps a copy, so trying on and on would fill the card.
            raise Failure(f"{self._path} is damaged again, just after its repair")
        self.lock()
        self._disconnect()
        with translated_errors(self._path):
            kept, conversion = replace(self._path, on_progress)
        if conversion.copy_name:
            log.info(
                "%s is now in format %d, and the old file is %s", self._path, database.FORMAT, kept
            )
        else:
            log.error(
                "%s is damaged; what could be read is in use, and it is kept as %s",
                self._path,
                kept,
            )
        self._must_convert = False
        self._is_checked = True
        self._is_just_converted = True
        self._tell(conversion.losses)
        self._read()

    def _tell(self, losses: Sequence[Loss]) -> None:
        for loss in losses:
            if loss not in self._told:
                log.error("%s", loss)
                self._told.add(loss)
                self._losses.append(loss)

    def _use(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run a job on the store. If it meets damage, repair the store and try again."""
        try:
            return self._run(job)
        except Unusable:
            self._must_convert = True
            self._convert()
            return self._run(job)

    def _run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with translated_errors(self._path):
                self._database = self._database or database.connect(self._path)
                return job(self._database)
        except Failure:
            # When it is opened again, it sees a disk that has become writable.
            self._disconnect()
            raise

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None
