"""Reads games without their rolls, from inside the running box, for a download."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from lcrbox.records import Json
from lcrbox.store.database import FILE, transaction, translated_errors
from lcrbox.store.games import read_game


def outlines(folder: Path, numbers: Iterable[int]) -> Iterator[Json]:
    """Yield these games as `History` does, except that their `rolls` can only be counted."""
    path = (folder / FILE).absolute()
    # `connect` also opens the file without SQLite, and closing that would drop the writer's locks.
    with (
        translated_errors(path),
        closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database,
    ):
        for number in numbers:
            with transaction(database):
                game = read_game(database, number, with_rolls=False)
            if game:
                yield game.record() | {"rolls": range(game.row.rolls)}
