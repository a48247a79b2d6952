"""Makes a backup of a store, and restores one. A backup is a whole store with no secret in it."""

import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from lcrbox.errors import BadInput, Failure
from lcrbox.folders import give_to_the_folders_owner, unused_path, write_atomically
from lcrbox.night.snapshot import GIVEN_UP, Lost
from lcrbox.progress import unwatched
from lcrbox.store import database, secret, tables
from lcrbox.store.convert import GROUP_MAY_READ, MEMORY, temporary_copy
from lcrbox.store.database import Unusable, transaction, translated_errors
from lcrbox.store.games import read_game, unfinished
from lcrbox.store.lock import take_lock
from lcrbox.store.secret import Secret
from lcrbox.store.snapshot import read_tonight

NAME = "lcrbox-backup.db"
# The box may save between two steps of a copy. SQLite then begins the copy again.
PAGES_AT_A_TIME = 64
REPLACED_STORES = "before-restore-*.db"


class Restored(NamedTuple):
    """How many games came back, and where the store that was replaced is kept, if there was one."""

    games: int
    replaced: Path | None


class _Copy(NamedTuple):
    """A temporary store in today's format. `seeds` are those that an older format held."""

    database: sqlite3.Connection
    was_damaged: bool = False
    seeds: Mapping[str, str] = {}


def make_backup(folder: Path) -> bytes:
    """Return the content of a backup of this folder's store. The box may be running.

    It reads every row, so it is slow on a big store. It raises Failure if there is no store.
    """
    path = folder / database.FILE
    with translated_errors(path):
        if not path.exists():
            raise Failure(f"there is nothing to back up: {folder} has no store")
        with _copy_of(path) as copy:
            return _without_secrets(copy.database, known_seeds=())


def restore(file: Path, folder: Path) -> Restored:
    """Make a backup, or a store of any format, this folder's store. The box must be stopped."""
    path = folder / database.FILE
    with _checked_copy_of(file) as copy:
        seeds = {**secret.read(file.parent).seeds, **copy.seeds}
        content = _without_secrets(copy.database, seeds)
        games = len(_fingerprints(copy.database))
    with translated_errors(folder), closing(take_lock(folder)):
        replaced = _keep(path) if path.exists() else None
        # The old seed stays until the box next starts, so that a restore can be taken back.
        secret.write(folder, Secret(seeds={**secret.read(folder).seeds, **seeds}))
        database.remove_journal(path)
        write_atomically(path, content, GROUP_MAY_READ)
        give_to_the_folders_owner(path)
    return Restored(games, replaced)


def games_in(file: Path) -> set[str]:
    """Name each game in a backup or a store, by text that is the same in any copy of it.

    It reads no more than it must. It raises BadInput if the games cannot all be read.
    """
    with suppress(Unusable), _reading(file) as store:
        return _fingerprints(store)
    with _checked_copy_of(file) as copy:
        return _fingerprints(copy.database)


def has_game_in_play(folder: Path) -> bool:
    """Whether the folder's store has a game that is not over."""
    with _reading(folder / database.FILE) as store:
        return bool(unfinished(store, read_tonight(store).last_game))


def is_store(file: Path) -> bool:
    """Whether a file starts as a backup does."""
    return bool(database.Header.of(file).stamped)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with translated_errors(path), closing(database.connect(path)) as store, transaction(store):
        yield store


@contextmanager
def _checked_copy_of(file: Path) -> Iterator[_Copy]:
    with translated_errors(file):
        if not file.is_file():
            raise BadInput(f"there is no file {file}")
        try:
            with _copy_of(file) as copy:
                if copy.was_damaged:
                    raise BadInput(f"{file} is damaged or cut short")
                yield copy
        except Unusable:
            cause = "is damaged or cut short" if is_store(file) else "is not a backup of lcrbox"
            raise BadInput(f"{file} {cause}") from None


@contextmanager
def _copy_of(path: Path) -> Iterator[_Copy]:
    """It raises Unusable if nothing in the file can be read."""
    try:
        copy = _plain_copy(path)
    except Unusable:
        copy = _converted_copy(path)
    with closing(copy.database):
        yield copy


def _plain_copy(path: Path) -> _Copy:
    """The checks run on the copy, because the box cannot save while its store is being read."""
    copy = sqlite3.connect(MEMORY)
    try:
        with translated_errors(path):
            with closing(database.connect(path)) as store:
                read_tonight(store)  # This waits for the lock, or fails.
                store.backup(copy, pages=PAGES_AT_A_TIME)
            database.check_structure(copy)
            last_game = read_tonight(copy).last_game
            for table in tables.TABLES:
                if table.has_copy:
                    table.select(copy)
            for number in range(1, last_game + 1):
                read_game(copy, number)
    except BaseException:
        copy.close()
        raise
    return _Copy(copy)


def _converted_copy(path: Path) -> _Copy:
    copy, conversion = temporary_copy(path, unwatched)
    if any(loss.what is Lost.EVERYTHING for loss in conversion.losses):
        copy.close()
        raise Unusable(str(conversion.losses[0]))
    return _Copy(copy, not conversion.copy_name, conversion.secret.seeds)


def _without_secrets(copy: sqlite3.Connection, known_seeds: Collection[str]) -> bytes:
    """No phone or TV keeps a right. A game in play is given up, unless its seed is known."""
    with transaction(copy):
        tonight = read_tonight(copy)
        tables.TONIGHT.put(copy, [tonight._replace(host="")])
        for table in (tables.PHONES, tables.SCREENS):
            copy.execute(f"DELETE FROM {table.name}")
        with_phones = tables.PEOPLE.select(copy, "phone != ''")
        tables.PEOPLE.put(copy, [person._replace(phone="") for person in with_phones])
        game = unfinished(copy, tonight.last_game)
        if game and game.fingerprint not in known_seeds:
            tables.GAMES.put(copy, [game._replace(status=GIVEN_UP)])
        database.mark_format(copy)
    # What was deleted stays in the file's free space until it is rewritten.
    copy.execute("VACUUM")
    return copy.serialize()


def _fingerprints(copy: sqlite3.Connection) -> set[str]:
    """The number is part of each, because two games may have one fixed seed."""
    return {f"{game.number} {game.fingerprint}" for game in tables.GAMES.select(copy)}


def _keep(path: Path) -> Path:
    """Copy a store to a new name beside it, so that the folder is never without one."""
    with suppress(Failure), _reading(path):
        pass  # Opening it undoes a write that was cut off.
    kept = unused_path(path.parent, REPLACED_STORES)
    write_atomically(kept, path.read_bytes(), secret.OWNER_ONLY)
    return kept
