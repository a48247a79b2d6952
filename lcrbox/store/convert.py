"""Makes a sound store of today's format from a file that is damaged, or is in another format."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from lcrbox.folders import give_to_the_folders_owner, sync, unused_path
from lcrbox.night.snapshot import Loss, Lost
from lcrbox.progress import Progress, first_half, second_half
from lcrbox.store import database, migrate, salvage, secret, tables
from lcrbox.store.secret import Secret
from lcrbox.store.totals import rebuild_totals

GROUP_MAY_READ = 0o640
EMPTY_STORE_BYTES = 200_000
# These are SQLite's names for places that are not files.
TEMPORARY_FILE = ""
MEMORY = ":memory:"
NO_ROOM_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


class Conversion(NamedTuple):
    """What came of converting a file. `losses` are new. Only a sound file has a `copy_name`."""

    secret: Secret
    losses: list[Loss]
    copy_name: str = ""


def temporary_copy(path: Path, on_progress: Progress) -> tuple[sqlite3.Connection, Conversion]:
    """Convert a file without changing it. The copy is gone once its connection is closed."""
    try:
        return _copy_in(TEMPORARY_FILE, path, on_progress)
    except sqlite3.OperationalError as error:
        if database.code_of(error) not in NO_ROOM_CODES:
            raise
        return _copy_in(MEMORY, path, on_progress)


def _copy_in(
    place: str, path: Path, on_progress: Progress
) -> tuple[sqlite3.Connection, Conversion]:
    copy = database.create(place)
    try:
        return copy, _fill(copy, path, on_progress)
    except BaseException:
        copy.close()
        raise


def replace(path: Path, on_progress: Progress) -> tuple[Path, Conversion]:
    """Put a converted store in a file's place, and return where the file is kept.

    The last step is one rename. If any step fails, the file is as it was.
    """
    # The box tries again at every roll, so a full card must fail quickly and without wear.
    if shutil.disk_usage(path.parent).free < 2 * path.stat().st_size + EMPTY_STORE_BYTES:
        raise OSError(errno.ENOSPC, "there is no room to convert it and keep a copy")
    new = path.with_suffix(".new")
    copy = path.with_suffix(".copy")
    made = [new, copy]
    try:
        with closing(_created(new)) as target:
            conversion = _fill(target, path, on_progress)
        if conversion.copy_name:
            kept = path.with_name(conversion.copy_name)
        else:
            kept = unused_path(path.parent, database.DAMAGED_COPIES)
        _copy_privately(path, copy)
        secret.write(path.parent, conversion.secret)
        copy.replace(kept)
        made.append(kept)
        _move_into_place(new, path)
        made.remove(kept)
    finally:
        for each in made:
            with suppress(OSError):
                each.unlink()
    sync(path.parent)
    return kept, conversion


def create_empty(path: Path) -> None:
    """Make a new store. It appears whole, so that an empty file always means that one was lost."""
    new = path.with_suffix(".new")
    try:
        with closing(_created(new)) as target, target:
            tables.TONIGHT.put(target, [tables.TonightRow()])
        _move_into_place(new, path)
    finally:
        with suppress(OSError):
            new.unlink()
    sync(path.parent)


def _copy_privately(path: Path, copy: Path) -> None:
    """Copy a file, and make this copy and all earlier ones private.

    Any file that is set aside may have secrets in it.
    """
    for earlier in path.parent.glob(database.DAMAGED_COPIES):
        with suppress(OSError):
            earlier.chmod(secret.OWNER_ONLY)
    copy.unlink(missing_ok=True)
    copy.touch(secret.OWNER_ONLY)
    shutil.copyfile(path, copy)
    # Unlike folders.sync, this works on Windows too.
    with copy.open("rb+") as file:
        os.fsync(file.fileno())


def _created(path: Path) -> sqlite3.Connection:
    path.unlink(missing_ok=True)
    path.touch(GROUP_MAY_READ)
    give_to_the_folders_owner(path)
    return database.create(path)


def _move_into_place(new: Path, path: Path) -> None:
    database.remove_journal(path)
    new.replace(path)


def _fill(target: sqlite3.Connection, path: Path, on_progress: Progress) -> Conversion:
    """Fill a new store from a file, in one transaction."""
    on_progress(0)
    with target:
        conversion = _copied(target, path, first_half(on_progress))
        rebuild_totals(target, second_half(on_progress))
    return conversion


def _copied(target: sqlite3.Connection, path: Path, on_progress: Progress) -> Conversion:
    if not migrate.is_older(path):
        _refuse_a_newer_store(path)
        if salvage.copy_rows(path.read_bytes(), target, first_half(on_progress)):
            kept = secret.read(path.parent)
            return Conversion(kept, salvage.mend(target, kept, second_half(on_progress)))
    if found := migrate.convert(path, target, on_progress):
        return Conversion(*found)
    tables.TONIGHT.put(target, [tables.TonightRow()])
    state = "damaged, and nothing in it can be read" if path.stat().st_size else "empty"
    return Conversion(Secret(), [Loss(Lost.EVERYTHING, 0, f"{path} is {state}")])


def _refuse_a_newer_store(path: Path) -> None:
    """Without its stamp, a newer store is one with a higher number and with other tables."""
    stated = database.Header.of(path).stated
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(path)) as unknown:
        if stated > database.FORMAT and database.schema_of(unknown) != tables.SCHEMA:
            raise database.Newer(path, stated)
