"""Keeps a backup on the boot drive, and gives a box with no games those of a backup found there."""

import os
import pwd
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lcrbox.errors import BadInput, Failure
from lcrbox.folders import default_folder, rename_durably, unused_path, write_atomically
from lcrbox.pi.system.boot_drive import files
from lcrbox.store import backup, database

PREFIX = "lcrbox-backup"
# FAT has no journal, so a power cut can spoil the file that is being replaced. The two copies are
# written in turn, and so one of them is always whole.
COPIES = (f"{PREFIX}-spare.db", backup.NAME)
SET_ASIDE = "lcrbox-unused-backup-*.db"
SERVICE_USER = "lcrbox"


class HasOtherGames(BadInput):
    """A backup was not restored, because the box has games of its own."""


@contextmanager
def as_the_service() -> Iterator[None]:
    """The game can change anything in its folder, so root's rights are never used there."""
    user = pwd.getpwnam(SERVICE_USER)
    group_before = os.getegid()
    user_before = os.geteuid()
    os.setegid(user.pw_gid)
    os.seteuid(user.pw_uid)
    try:
        yield
    finally:
        os.seteuid(user_before)
        os.setegid(group_before)


def own_games() -> set[str]:
    """Return the fingerprints of the games in this box's store."""
    store = default_folder() / database.FILE
    with as_the_service():
        if not store.exists() or not store.stat().st_size:
            return set()
        return backup.games_in(store)


def is_in_a_game() -> bool:
    """Whether the store has a game that is not over."""
    with as_the_service():
        return backup.has_game_in_play(default_folder())


def write(may_be_in_a_game: bool) -> bool:
    """Bring the backup up to date, and return whether that was done."""
    games = own_games()
    if not games or (not may_be_in_a_game and is_in_a_game()):
        return False
    with as_the_service():
        content = backup.make_backup(default_folder())
    copies = [files.DRIVE / name for name in COPIES]
    for file in copies:
        if file.exists() and (refusal := _refusal(file, games)):
            _set_aside(file, refusal)
    # All that is slow on a big store, so a game may have begun meanwhile.
    if not may_be_in_a_game and is_in_a_game():
        return False
    for file in copies:
        write_atomically(file, content)
    return True


def restore() -> int:
    """Give a box with no games the fullest backup on the drive. Return how many games came back.

    A file that cannot be used is set aside. If none was restored, that raises Failure.
    """
    found = files.dropped(PREFIX)
    try:
        games = own_games()
    except Failure:
        return 0  # The store may well have games. The box repairs it when it starts.
    refusals: dict[Path, Failure] = {}
    restored = 0
    for file in sorted(found, key=_fullness, reverse=True):
        try:
            if not games:
                with as_the_service():
                    restored = backup.restore(file, default_folder()).games
                games = own_games()
            elif refusal := _refusal(file, games):
                refusals[file] = refusal
        except (BadInput, database.Newer) as refused:
            refusals[file] = refused
    if restored:
        files.clear_problem("restore")
    for file, refusal in refusals.items():
        _set_aside(file, refusal)
    if refusals and not restored:
        raise next(iter(refusals.values()))
    return restored


def _fullness(file: Path) -> tuple[int, float]:
    try:
        return len(backup.games_in(file)), file.stat().st_mtime
    except Failure:
        return 0, 0


def _refusal(file: Path, games: set[str]) -> Failure | None:
    """Say why a file is not simply an earlier backup of these games, if it is not."""
    try:
        if backup.games_in(file) <= games:
            return None
    except (BadInput, database.Newer) as refusal:
        return refusal
    return HasOtherGames(
        f"{file} has games that this card lacks, and the card has games of its own"
    )


def _set_aside(file: Path, refusal: Failure) -> None:
    """Under its new name, it is never overwritten and never tried again."""
    aside = unused_path(files.DRIVE, SET_ASIDE)
    rename_durably(file, aside)
    files.report_problem(
        "restore",
        f"{refusal}. So it was not restored, and is now {aside.name}.",
        f"To restore a backup, name it {backup.NAME} and put it on a newly written card, before "
        "any game is played there.",
    )
