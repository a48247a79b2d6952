"""Measures `verify` on an export and `replay` of a very long game, each in its own process."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lcrbox import new_game, replay
from tests.benchmark.growth import ratio
from tests.benchmark.years import TEN_YEARS, upgraded

# The child reports for itself: the kernel's count for a child includes its parent's memory.
MEASURED = """
import re, sys, time
from lcrbox.cli import main
{program}
peak = re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]
print(time.process_time(), int(peak) / 1024, file=sys.stderr)
"""
COMMAND = "assert main(sys.argv[1:]) == 0"
LONG_GAME = 43_608
LONG_SEED = (19).to_bytes(32)  # This game has 51,392 rolls.


def cost(*words, stdin=None, most_output=-1, program=COMMAND):
    """Gives CPU seconds and peak megabytes. The reader leaves after `most_output` bytes."""
    line = [sys.executable, "-c", MEASURED.format(program=program), *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, stdin=stdin, **pipes) as child:
        child.stdout.read(most_output)
        child.stdout.close()
        return tuple(map(float, child.stderr.read().split()))


def export(path, count):
    games = [replay(new_game(seed.to_bytes(32), 10)).report() for seed in range(100)]
    path.write_text(json.dumps([games[at % 100] | {"number": at + 1} for at in range(count)]))
    return path


def long_game(path, rolls):
    """Gives the start of a wild game at 60 seats, as if it were given up there."""
    whole = replay(new_game(LONG_SEED, 60, rules="wild", tokens=10)).report()
    assert len(whole["rolls"]) > rolls
    path.write_text(json.dumps(whole | {"rolls": whole["rolls"][:rolls], "winner": None}))
    return path


def seconds_a_roll(tokens):
    began = time.process_time()
    game = replay(new_game(bytes(32), 3, tokens=tokens))
    return (time.process_time() - began) / len(game.rolls)


def stores():
    with tempfile.TemporaryDirectory() as scratch:
        folders = [
            upgraded(Path(scratch, str(each)), each) for each in (TEN_YEARS // 10, TEN_YEARS)
        ]
        for words in (["history"], ["history", "--json"], ["verify"]):
            (short, small), (long, large) = (cost(*words, "--state-dir", at) for at in folders)
            name = f"`{' '.join(words)}`, 10,000 stored games against 1,000"
            yield ratio(f"{name}: memory", small, large, "MB", 1, 1.5)
            yield ratio(f"{name}: CPU", short, long, "s", 1, 12)


def measure():
    yield from stores()
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (export(Path(scratch, str(count)), count) for count in (1_000, 10_000))
        small, big = cost("verify", few), cost("verify", many)
        name = f"`verify` on a file of 10,000 games ({many.stat().st_size / 2**20:.0f} MB)"
        yield ratio(f"{name}, against 1,000: memory", small[1], big[1], "MB", 1, 1.5)
        yield ratio("The same: CPU", small[0], big[0], "s", 1, 12)
        with many.open() as file:
            _, peak = cost("verify", "-", stdin=file)
        yield ratio("The same from standard input: memory", small[1], peak, "MB", 1, 1.5)
        tenth, whole = (
            cost("verify", long_game(Path(scratch, "long"), rolls))
            for rolls in (LONG_GAME // 10, LONG_GAME)
        )
        name = f"`verify` on one game of 43,608 rolls (in {whole[1]:.0f} MB), against a tenth: CPU"
        yield ratio(name, tenth[0], whole[0], "s", 1, 12)
    endless = ["replay", "--players=500", "--tokens=10", "--rules=wild", "--seed", "0" * 64]
    for form in ([], ["--json"]):
        small, big = (cost(*endless, *form, most_output=mb * 2**20)[1] for mb in (2, 20))
        name = f"`{' '.join(['replay', *form])}` at 500 seats, 20 MB of output against 2: memory"
        yield ratio(name, small, big, "MB", 1, 1.1)
    short, long = (min(seconds_a_roll(tokens) for _ in range(5)) for tokens in (1_000, 10_000))
    yield ratio("`lcrbox.replay()`: a roll in a game ten times as long", short, long, "µs", 1e6, 2)
