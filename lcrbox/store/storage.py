"""Saves snapshots for the running box. Whatever the disk does, the game goes on."""

import logging
import queue
import threading
from contextlib import suppress
from pathlib import Path

from lcrbox.errors import Failure
from lcrbox.folders import is_lost_at_reboot
from lcrbox.night.snapshot import Loss, Lost, SeatedGame, Snapshot
from lcrbox.progress import Progress, unwatched
from lcrbox.store.file import StoreFile
from lcrbox.store.lock import InUse

# That is about a thousand games of eight, and what a Pi Zero has memory for.
MOST_UNSAVED_ROLLS = 100_000
CHECK_AFTER_SECONDS = 2
RETRY_SECONDS = 2
log = logging.getLogger(__name__)


class Store:
    """The running box's store. It commits on a thread, so a slow card never stalls the dice.

    `failure` is why it cannot save, and `holds_a_change` is true until the last save is stored.
    `on_progress` is given the fraction that is done, while a store is converted or repaired.
    """

    def __init__(self, folder: Path, on_progress: Progress = unwatched) -> None:
        self.snapshot = Snapshot(was_read=False)
        self.late_snapshot: Snapshot | None = None
        self.losses: list[Loss] = []
        self.failure = ""
        self.holds_a_change = False
        self._is_in_memory = is_lost_at_reboot(folder)
        self._file = StoreFile(folder, self.losses)
        self._read_late: Snapshot | None = None
        self._unsaved_games: dict[int, SeatedGame] = {}
        self._dropped_games: list[Loss] = []
        self._queue: queue.Queue[Snapshot | None] = queue.Queue()
        self._has_work = threading.Event()
        try:
            self._file.lock()
        except InUse:
            raise
        except Failure as failure:
            self._fail(failure)
        try:
            self.snapshot = self._file.load(on_progress)
        except Exception as error:
            # Whatever is in the file, the table can still play.
            self._fail(error)
        self._writer = threading.Thread(target=self._write_until_closed, name="store", daemon=True)
        self._writer.start()

    @property
    def is_unsaved(self) -> bool:
        """Whether a power cut would lose what is played now."""
        return bool(self.failure) or self._is_in_memory

    @property
    def busy(self) -> bool:
        """Whether a save is still waiting to be tried."""
        return self._queue.unfinished_tasks > 0

    def save(self, snapshot: Snapshot) -> None:
        """Queue a snapshot to be stored. It returns at once."""
        self._queue.put(snapshot)
        self._has_work.set()

    def flush(self) -> None:
        """Wait until every save so far has been tried."""
        self._queue.join()

    def close(self) -> None:
        """Finish every save, try once more if the last one failed, and close the file."""
        self._queue.put(None)
        self._has_work.set()
        self._writer.join()
        if self.holds_a_change:
            # The card may work again by now.
            self._try_to_write()
        self._file.close()

    def _write_until_closed(self) -> None:
        if self.snapshot.was_read:
            # The check is slow on a big store, and on one core it would delay the first picture.
            self._has_work.wait(CHECK_AFTER_SECONDS)
            # If it fails, the first write tries again and says why.
            with suppress(Exception):
                self._file.check()
        while True:
            timeout = RETRY_SECONDS if self.failure else None
            try:
                snapshot = self._queue.get(timeout=timeout)
            except queue.Empty:
                self._try_to_write()
                continue
            if snapshot is None:
                self._queue.task_done()
                return
            self._hold(snapshot)
            self._try_to_write()
            self._queue.task_done()

    def _hold(self, snapshot: Snapshot) -> None:
        """Keep a snapshot until it is stored.

        A snapshot has all the people and money, but only one game. So the others are kept.
        """
        self.snapshot = snapshot
        self.holds_a_change = True
        games = self._unsaved_games
        if snapshot.latest:
            games[snapshot.latest.number] = snapshot.latest
        while len(games) > 2 and sum(each.rolls for each in games.values()) > MOST_UNSAVED_ROLLS:
            # The oldest is kept, because it may be half stored.
            dropped = games.pop(sorted(games)[1])
            loss = Loss(Lost.GAME, dropped.number, "the card could not save it for too long")
            log.error("%s", loss)
            self._dropped_games.append(loss)
            self.losses.append(loss)

    def _try_to_write(self) -> None:
        try:
            self._write()
        except Exception as error:
            # If this thread died, the dice would never land.
            self._fail(error)
        else:
            self._unsaved_games.clear()
            self._dropped_games.clear()
            self.holds_a_change = False
            self.failure = ""

    def _write(self) -> None:
        games = list(self._unsaved_games.values())
        if self.snapshot.was_read:
            self._file.save(self.snapshot, games, self._dropped_games)
            return

        from lcrbox.store.late import joined

        self.late_snapshot = None
        self._file.lock()
        if not self._read_late:
            self._read_late = self._file.load()
        whole = self._read_late
        # Until a game has begun, the box simply takes up the stored night.
        if self.snapshot.latest:
            earlier = whole.last_game
            dropped = [loss._replace(number=loss.number + earlier) for loss in self._dropped_games]
            whole, games = joined(whole, self.snapshot, games)
            self._file.save(whole, games, dropped)
            whole = self._file.recounted()
        self.late_snapshot = whole

    def _fail(self, error: Exception) -> None:
        if not self.failure:
            unexpected = None if isinstance(error, Failure) else error
            log.warning("playing on without saving: %s", error, exc_info=unexpected)
        self.failure = str(error) or type(error).__name__
