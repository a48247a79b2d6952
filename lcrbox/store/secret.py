"""Keeps tonight's code and the seed of the game in play, in a file that only the box can read.

They are apart from the games so that the Pi's owner can read those without learning either.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lcrbox.folders import give_to_the_folders_owner, write_atomically
from lcrbox.night.snapshot import Loss, Lost, Snapshot
from lcrbox.records import checksum

FILE = "secret.json"
OWNER_ONLY = 0o600


class Secret(NamedTuple):
    """Tonight's code, and the seeds of games in play, in hex by their fingerprints."""

    code: str = ""
    seeds: Mapping[str, str] = {}

    @classmethod
    def of(cls, snapshot: Snapshot, stored: Snapshot | None = None) -> "Secret":
        """Return the secret that a snapshot needs.

        The file is written before the games, so it keeps the seed of the `stored` game too.
        """
        games = [each.playing.game for each in (stored, snapshot) if each and each.playing]
        return cls(snapshot.guests.code, {game.fingerprint: game.seed.hex() for game in games})

    def covers(self, other: "Secret") -> bool:
        """Whether this has all that the other has, so that nothing need be written."""
        return self.code == other.code and self.seeds.keys() >= other.seeds.keys()


def lost_seed(game: int) -> Loss:
    """Return the loss of a game in play whose seed cannot be found."""
    return Loss(Lost.GAME, game, f"it could not be played on, as its seed was not in {FILE}")


def read(folder: Path) -> Secret:
    """Return the first whole copy in the file. It is blank if this user may not read one."""
    try:
        lines = (folder / FILE).read_bytes().splitlines()
    except (FileNotFoundError, PermissionError):
        return Secret()
    for line in lines:
        with suppress(ValueError, KeyError, TypeError):
            stored = json.loads(line)
            if stored["check"] == checksum(stored["code"], stored["seeds"]):
                return Secret(stored["code"], stored["seeds"])
    return Secret()


def write(folder: Path, secret: Secret) -> None:
    """Write the secret twice, with an empty line between, so that one bad byte loses nothing."""
    line = json.dumps(secret._asdict() | {"check": checksum(*secret)})
    write_atomically(folder / FILE, f"{line}\n\n{line}\n".encode(), OWNER_ONLY)
    give_to_the_folders_owner(folder / FILE)
