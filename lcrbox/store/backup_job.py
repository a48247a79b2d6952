"""Makes a backup for a page to download, in a child process so that the game never waits."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import IO, NamedTuple

from lcrbox.errors import Failure

LOWEST_PRIORITY = 19
ABANDONED_AFTER_SECONDS = 30


class Part(NamedTuple):
    """Some bytes of a backup. `size` is that of the whole, and `copy` counts the backups made."""

    content: bytes
    size: int
    copy: int


class BackupJob:
    """Holds the latest backup in a file with no name, so that a power cut leaves nothing behind."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._lock = threading.Lock()
        self._child: subprocess.Popen[str] | None = None
        self._file: IO[bytes] | None = None
        self._copy = 0
        self._asked_at = 0.0

    def part(self, start: int, length: int) -> Part | None:
        """Return these bytes, or None until they are ready. A `start` of 0 asks for a new one."""
        with self._lock:
            try:
                # A backup that its asker never came back for may be days old.
                is_abandoned = time.monotonic() - self._asked_at > ABANDONED_AFTER_SECONDS
                self._asked_at = time.monotonic()
                if not start and (not self._child or (is_abandoned and self._has_finished())):
                    self._begin()
                return self._read(start, length) if self._has_finished() else None
            except OSError as error:
                raise Failure(f"no backup could be made: {error}") from None

    def _begin(self) -> None:
        self._discard()
        self._copy += 1
        self._file = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
        self._child = subprocess.Popen(
            [sys.executable, "-m", __name__, self._folder],
            cwd=Path(__file__).parents[2],  # The child must run this copy of lcrbox.
            stdin=subprocess.DEVNULL,
            stdout=self._file,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        )

    def _has_finished(self) -> bool:
        if not (child := self._child):
            return True
        if child.poll() is None:
            return False
        self._child = None
        cause = child.communicate()[1].strip().rpartition("\n")[2]
        if child.returncode:
            self._discard()
            raise Failure(f"no backup could be made: {cause or child.returncode}")
        return True

    def _read(self, start: int, length: int) -> Part:
        if not self._file:
            raise Failure("no backup has been made")
        size = self._file.seek(0, os.SEEK_END)
        self._file.seek(min(start, size))
        content = self._file.read(length)
        if start + length >= size:
            self._discard()
        return Part(content, size, self._copy)

    def _discard(self) -> None:
        if self._file:
            self._file.close()
        self._file = None


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(LOWEST_PRIORITY)
    from lcrbox.store.backup import make_backup

    sys.stdout.buffer.write(make_backup(Path(sys.argv[1])))
