"""Keeps a second copy of the box from using the same folder."""

import os
import sqlite3
from pathlib import Path

from lcrbox.errors import Failure
from lcrbox.folders import give_to_the_folders_owner


class InUse(Failure):
    """Another copy of the box has this store."""


def take_lock(folder: Path) -> sqlite3.Connection:
    """Lock a folder until the connection is closed. SQLite's lock is released by a crash too."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "lock"
    if path.exists() and path.stat().st_size:
        # The lock file is always empty, unless the card has garbled it.
        os.truncate(path, 0)
    lock = sqlite3.connect(path, timeout=0, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        advice = "stop it, or give this one its own --state-dir"
        raise InUse(f"another lcrbox is using {folder}; {advice}") from None
    give_to_the_folders_owner(path)
    return lock
