"""Records the last failure beside the games, because a Pi loses its journal when it is unplugged.

The box writes the error, if it has time. Then after_crash.py adds how the process ended.
"""

import json
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lcrbox.errors import Failure
from lcrbox.folders import write_atomically

FILE = "last-failure.json"
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
# A restart loop must not wear out the card, even if it fails in a new way each time.
FIRST_WRITES = 10
SECONDS_PER_LATER_WRITE = 3600


class LastFailure(NamedTuple):
    """The record of why the box last stopped.

    `cause` comes from the box and `ending` from systemd. `writes` counts within one `boot`.
    """

    cause: str = ""
    traceback: str = ""
    ending: str = ""
    boot: str = ""
    writes: int = 0


def read(folder: Path) -> LastFailure:
    """Returns the record, which is empty if there is none or it is damaged."""
    with suppress(OSError, ValueError, TypeError):
        kept = LastFailure(**json.loads((folder / FILE).read_bytes()))
        if list(map(type, kept)) == list(map(type, LastFailure())):
            return kept
    return LastFailure()


def cause_of(error: BaseException) -> str:
    """Words an error in one line."""
    return str(error) if isinstance(error, Failure) else f"{type(error).__name__}: {error}"


def record_error(folder: Path, error: BaseException) -> None:
    """Records an error, unless it is the one that is already there."""
    cause = cause_of(error)
    kept = read(folder)
    is_plain = isinstance(error, Failure) and not error.__cause__
    trace = "" if is_plain else "".join(traceback.format_exception(error))
    if (cause, trace) != (kept.cause, kept.traceback):
        _write(folder, LastFailure(cause, trace), kept)


def record_ending(folder: Path, ending: str, *, was_explained: bool) -> None:
    """Records how the process ended. The error stays only if it `was_explained` by that."""
    kept = read(folder)
    new = kept._replace(ending=ending) if was_explained else LastFailure(ending=ending)
    if (new.cause, new.ending) != (kept.cause, kept.ending):
        _write(folder, new, kept)


def _write(folder: Path, new: LastFailure, kept: LastFailure) -> None:
    boot = ""
    with suppress(OSError):
        boot = BOOT_ID.read_text().strip()
    writes = kept.writes if kept.boot == boot else 0
    if writes >= FIRST_WRITES + time.monotonic() // SECONDS_PER_LATER_WRITE:
        return
    record = new._replace(boot=boot, writes=writes + 1)
    with suppress(OSError):  # The card itself may be what failed.
        write_atomically(folder / FILE, json.dumps(record._asdict(), indent=1).encode())
