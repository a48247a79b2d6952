"""Damages one byte of a store, and judges what that costs.

`python -m tests.store.flips NAME COUNT` does it many times to a store in tests/data.
"""

import io
import json
import logging
import random
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from lcrbox.cli import main
from tests.store.box import headless, put

PAGE = 4096


class Seen(NamedTuple):
    """What `history` prints of a store, and what a box on it has and goes on to store."""

    text: str
    games: dict
    complaint: str
    table: tuple
    told: list
    was_set_aside: bool
    later_text: str
    later_complaint: str


def printed(*words):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        main(list(map(str, words)))
    return out.getvalue(), err.getvalue()


def seen(folder):
    text, complaint = printed("history", "--state-dir", folder)
    games = json.loads(printed("history", "--json", "--state-dir", folder)[0])
    with headless(folder) as box:
        now = box.now
        table = (box.debts, now.roster.seated, now.guests, now.choices, now.scores)
        if not now.playing:
            box.start()
        box.roll()
        assert not box.storage.store.failure
    set_aside = list(folder.glob("damaged-*"))
    assert len(set_aside) <= 1
    return Seen(
        text,
        {game["number"]: game for game in games},
        complaint,
        table,
        box.storage.losses,
        bool(set_aside),
        *printed("history", "--state-dir", folder),
    )


def places(whole, count, seed):
    """Most are bytes of rows. The others are in the header of a page, or of the file."""
    dice = random.Random(seed)
    used = [at for at, byte in enumerate(whole) if byte and at >= PAGE]
    heads = [at + offset for at in range(PAGE, len(whole), PAGE) for offset in range(14)]
    kinds = [used] * 6 + [heads] * 2 + [range(100), range(100, PAGE)]
    for number in range(count):
        mask = dice.choice([1 << dice.randrange(8), dice.randrange(1, 256)])
        yield dice.choice(kinds[number % len(kinds)]), mask


def after_flip(name, folder, at, mask):
    shutil.rmtree(folder, ignore_errors=True)
    path = put(name, folder)
    damaged = bytearray(path.read_bytes())
    damaged[at] ^= mask
    path.write_bytes(damaged)
    return seen(folder)


def verdict(sound, found):
    if found == sound:
        return "no effect"
    is_same = all(
        getattr(found, part) == getattr(sound, part)
        for part in ("text", "games", "table", "later_text")
    )
    if is_same:
        return "named, and nothing lost"
    if not (found.complaint and (found.told or found.was_set_aside)):
        return "changed, and not named"
    lost = sound.games.keys() - found.games.keys()
    if not all(f"game {number} is lost" in found.complaint for number in lost):
        return "a game lost, and not named"
    return "named, and a row's worth lost" if len(found.told) <= 1 else "named, and more lost"


def sweep(name, count, folder, seed=0):
    """Yield each place and mask, with its verdict."""
    whole = put(name, folder).read_bytes()
    sound = seen(folder)
    for at, mask in places(whole, count, seed):
        yield at, mask, verdict(sound, after_flip(name, folder, at, mask))


if __name__ == "__main__":
    logging.disable()
    with tempfile.TemporaryDirectory() as scratch:
        verdicts = Counter()
        for *flip, found in sweep(sys.argv[1], int(sys.argv[2]), Path(scratch, "state"), seed=1):
            verdicts[found] += 1
            if "not named" in found or "more" in found:
                print(*flip, found, flush=True)
    print(dict(verdicts))
