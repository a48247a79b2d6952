"""Plays on a disk that is really full, or really read-only.

test_upgrade.py runs `python -m tests.store.small_card SCENE FOLDER` with mounts of its own, which
no other process sees.
"""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from lcrbox.night.actions import Paid
from tests.store.box import headless, put
from tests.store.flips import printed
from tests.table import contents


def leave_room(card, room):
    filler = card / "filler"
    with suppress(OSError), filler.open("ab", buffering=0) as file:
        while file.write(bytes(2**16)):
            pass
    os.truncate(filler, max(0, filler.stat().st_size - room))


def history(folder):
    text, complaint = printed("history", "--state-dir", folder)
    assert not complaint
    return text


def a_mark(card, fail, mend):
    folder = card / "state"
    put("4", folder)
    fail()
    with headless(folder) as box:
        box.do(Paid(box.now.account.due[0]))
        box.roll()
        box.play(2)
        assert box.storage.store.holds_a_change
        assert "Ben pays Zoë $3" in history(folder)
        mend()
        debts = box.debts
    assert "Ben paid Zoë $3" in history(folder)
    with headless(folder) as box:
        assert (box.debts, box.now.last_game) == (debts, 6)


def full(card):
    a_mark(card, lambda: leave_room(card, 0), (card / "filler").unlink)


def read_only(card):
    def remount(how):
        subprocess.run(["mount", "-o", f"remount,bind,{how}", card], check=True)

    a_mark(card, lambda: remount("ro"), lambda: remount("rw"))


def upgrade(card):
    """The box is not told how little room there is, so that the disk refuses each step in turn."""
    usage = shutil.disk_usage(card)
    shutil.disk_usage = lambda path: usage
    folder = card / "state"
    endings = set()
    outcomes = set()
    for room in range(0, 260_000, 20_480):
        shutil.rmtree(folder, ignore_errors=True)
        old = put("3-family", folder).read_bytes()
        before = history(folder)
        leave_room(card, room)
        with headless(folder) as box:
            files = contents(folder)
            assert old == files.get("before-upgrade.db", files["games.db"])
            assert not files.keys() & {"games.new", "games.copy"}
            assert history(folder) == before
            outcomes.add(files["games.db"] == old)
            box.roll()
            (card / "filler").unlink()
        endings.add(history(folder))
    assert (outcomes, len(endings)) == ({True, False}, 1)
    assert "playing" not in endings.pop()


def big_upgrade(card):
    """The temporary folder is on the same full disk, and the store outgrows SQLite's cache."""
    from tests.benchmark.years import old_store

    folder = old_store(card / "state", nights=45)
    leave_room(card, 0)
    with headless(folder) as box:
        assert (box.now.last_game, box.now.playing.number) == (901, 901)


if __name__ == "__main__":
    scene, place = sys.argv[1:]
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "card", place], check=True)
    globals()[scene](Path(place))
