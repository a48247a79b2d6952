"""Measures what the voice costs the loop, and how its phrases fit the turns."""

import math
import os
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from lcrbox.cli.box import Sound
from lcrbox.scenes.table import AwaitingRoll, Won
from lcrbox.settings.pace import PACES
from lcrbox.show.render import Renderer
from tests.table import Players
from tests.voice.cards import Cards
from tests.voice.ears import Listeners

NAMES = ["Maya", "Ben", "Sam", "Zoë", "Grandma", "Christopher"]
REACTION = 1  # People press this many seconds after the lamp lights.


def play(table):
    """Gives the times at which the lamp came on for a roll."""
    lamps = []
    while not table.is_at(Won):
        if table.is_at(AwaitingRoll):
            lamps.append(table.now)
        table.wait(REACTION)
        table.tap()
    return lamps


def each_frame(show, instants):
    """Gives the best CPU seconds on this thread."""
    best = float("inf")
    for _ in range(5):
        began = time.thread_time()
        for instant in instants:
            show(*instant)
        best = min(best, time.thread_time() - began)
    return best / len(instants)


def on_the_loop(voice):
    table, instants, renderer = Players(names=NAMES, voice=voice), [], Renderer()
    table.watchers.append(lambda frame: instants.append((table.showing, frame)))
    play(table)
    drawing = each_frame(lambda showing, _: renderer.frame(showing), instants)
    with closing(Sound()) as sound:
        added = each_frame(lambda showing, _: sound.play(showing), instants)
    name = f"CPU that the voice adds to a frame, against drawing it: {'on' if voice else 'off'}"
    target, share = ("a quarter", 0.25) if voice else ("1%", 0.01)
    cells = f"{drawing * 1e6:.0f} µs", f"{added * 1e6:.1f} µs", target
    return name, *cells, added <= share * drawing


def off_the_loop():
    """Measures ten seconds of real play, with the programs that it starts."""

    def seconds_so_far():
        times = os.times()
        return time.process_time() - time.thread_time(), times.children_user + times.children_system

    table, before = Players(names=NAMES, voice=True), seconds_so_far()
    with closing(Sound()) as sound:
        table.watchers.append(lambda _: sound.play(table.showing))
        for _ in range(300):
            if table.frame.lamp:
                table.press()
            table.wait(1 / 30)
            time.sleep(1 / 30)
    thread, programs = (
        (end - start) / 10 for start, end in zip(before, seconds_so_far(), strict=True)
    )
    cell = f"{thread:.1%} + {programs:.1%}"
    name = "Share of a core while talking: the speaker's thread + espeak-ng and aplay"
    return name, "", cell, "5%", thread + programs <= 0.05


def fit(pace):
    table = Listeners(names=NAMES, pace=pace)
    lamps = play(table) + play(_again(table)) + play(_again(table))
    faces = ("Left", "Star", "Right", "Keep")
    rolls = [phrase for phrase in table.phrases if phrase.text.startswith(faces)]
    whole = [phrase.ended - phrase.began for phrase in rolls if phrase.is_whole]
    yield (
        f"A roll's call, against the turn and a second to press: {pace}",
        f"{PACES[pace].turn + REACTION:.1f} s",
        f"{statistics.mean(whole):.1f} s; {len(whole) / len(lamps):.0%} end before the next throw",
        "90%",
        len(whole) >= 0.9 * len(lamps),
    )
    prompts = [phrase.began for phrase in table.phrases if phrase.text.startswith(tuple(NAMES))]
    waits = [
        min((began - at for began in prompts if began >= at), default=math.inf) for at in lamps
    ]
    waits = [wait for wait in waits if wait <= REACTION + 0.2]
    yield (
        f"From the lamp to the roller's name, median: {pace}",
        "",
        f"{statistics.median(waits):.2f} s",
        "1 s",
        statistics.median(waits) <= 1,
    )


def _again(table):
    table.tap()
    return table


def measure():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        Cards(Path(folder), monkeypatch)
        yield on_the_loop(voice=False)
        yield on_the_loop(voice=True)
        yield off_the_loop()
    for pace in PACES:
        yield from fit(pace)
