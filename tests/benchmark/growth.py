"""Measures start-up, and what stays flat as the game, the evening and the table grow."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lcrbox import new_game
from lcrbox.settings.model import example_file
from lcrbox.store import Store, secret
from tests.benchmark.years import upgraded
from tests.store.box import fill
from tests.table import Flushed, Players, seed_number

STARTS = 21
LONG_SEED, LONG_ROLLS = seed_number(2), 43_608


class Start(NamedTuple):
    """The time from the launch to the first frame, and the `peak` megabytes after any taps."""

    seconds: float
    cpu_seconds: float
    peak: float


def first_frame(*words, taps=0):
    script = Path(__file__).with_name("first_frame.py")
    environment = os.environ | {"TAPS": str(taps)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed box has its bytecode.
    began = time.monotonic()
    line = [sys.executable, "-W", "ignore", script, *words]
    output = subprocess.check_output(line, env=environment, stderr=subprocess.DEVNULL)
    shown, cpu_seconds, peak = map(float, output.split())
    return Start(shown - began, cpu_seconds, peak / 1024)


def evening(folder):
    """Prints the resident megabytes after 10 games and after 1,000."""
    with closing(Store(Path(folder))) as store:
        table = Players(Flushed(store), players=3, pace="fast")
        resident = {}
        while len(resident) < 2:
            table.down()
            table.skip(0.1)
            table.up()
            for seconds in (0.05, 0.2, 0.1, 0.1, 3):
                table.skip(seconds)
            table.said.clear()
            if (games := table.state.now.night.scores.games) in (10, 1000):
                status = Path("/proc/self/status").read_text()
                resident[games] = int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024
    print(json.dumps(list(resident.values())))


def frame_seconds(players):
    table = Players(players=players, tokens=10, first=1)
    table.tap()
    frames, began = table.wake_ups, time.process_time()
    for _ in range(30):
        table.tap()
    return (time.process_time() - began) / (table.wake_ups - frames)


def restart_seconds(scratch):
    """Times the reading of a wild game of 60 seats and 10 tokens: a quarter, and then all."""
    settings = {"players": 60, "rules": "wild", "tokens": 10, "first": 1}
    table = Players(seed=LONG_SEED, **settings)
    seated, game, rolls = table.state.start_game(), new_game(LONG_SEED, **settings), []
    while len(rolls) < LONG_ROLLS:
        game = replace(game, rolls=game.rolls[-1:]).roll()
        rolls.append(game.rolls[-1])
    folders = {count: Path(scratch, f"long-{count}") for count in (LONG_ROLLS // 4, LONG_ROLLS)}
    for count, folder in folders.items():
        fill(folder, [replace(seated, game=replace(game, rolls=tuple(rolls[:count])))])
        secret.write(folder, secret.Secret(seeds={game.fingerprint: LONG_SEED.hex()}))

    def seconds(count):
        began = time.perf_counter()
        with closing(Store(folders[count])) as store:
            assert store.snapshot.latest.rolls == count
            return time.perf_counter() - began

    return typical([[seconds(count) for count in folders] for _ in range(STARTS)])


def typical(pairs):
    """Each time is set against one just before it, as the machine's own speed drifts."""
    usual = statistics.median(baseline for baseline, _ in pairs)
    return usual, usual * statistics.median(ours / baseline for baseline, ours in pairs)


def ratio(name, baseline, ours, unit, scale, most):
    shown = f"{ours * scale:.3g} {unit} ({ours / baseline:.2f} times)"
    return name, f"{baseline * scale:.3g} {unit}", shown, f"{most} times", ours <= most * baseline


def starts(scratch):
    (config := Path(scratch, "lcrbox.toml")).write_text(example_file())
    empty = ["run", "--state-dir", upgraded(Path(scratch, "empty"), 0)]
    lines = {"bare": ["bare"], "": empty, ", with a settings file": [*empty, "--config", config]}
    rounds = [
        {name: first_frame(*words).seconds for name, words in lines.items()} for _ in range(STARTS)
    ]
    bare = first_frame(*lines.pop("bare"))
    for name, words in lines.items():
        pairs = [(times["bare"], times[name]) for times in rounds]
        yield ratio(f"Start to first frame{name}", *typical(pairs), "ms", 1e3, 2)
        ours = first_frame(*words, "--pace=fast", taps=20)
        yield ratio(f"Peak memory over 20 rolls{name}", bare.peak, ours.peak, "MB", 1, 1.75)


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        yield from starts(scratch)
        name = f"A restart after {LONG_ROLLS:,} rolls, against a quarter of them"
        yield ratio(name, *restart_seconds(scratch), "s", 1, 4.5)
        output = subprocess.check_output([sys.executable, "-m", __name__, f"{scratch}/evening"])
        yield ratio("Memory after 1,000 games, against 10", *json.loads(output), "MB", 1, 1.1)
    small, big = (min(frame_seconds(players) for _ in range(3)) for players in (6, 60))
    yield ratio("A frame at 60 seats, against 6", small, big, "µs", 1e6, 2)


if __name__ == "__main__":
    evening(sys.argv[1])
