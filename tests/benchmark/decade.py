"""Measures the start, the memory, a save and the standings, with ten years of play in the store."""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from lcrbox.flows.menu import Item
from lcrbox.scenes.menu import Ranking
from lcrbox.standings import Period
from tests.benchmark.growth import STARTS, first_frame, ratio, typical
from tests.benchmark.years import TEN_YEARS, upgraded
from tests.store.box import headless, switched_on


def save_seconds(folders):
    """Gives the median time to save a roll, taken in turn on each store: in all, and of CPU."""
    with ExitStack() as stack:
        boxes = [stack.enter_context(headless(folder)) for folder in folders]
        rounds = [[timed_roll(box) for box in boxes] for _ in range(300)]
    return [typical([[times[clock] for times in each] for each in rounds]) for clock in (0, 1)]


def timed_roll(box):
    if not box.now.playing:
        box.start()
    began = time.perf_counter()
    cpu_began = time.process_time()
    box.roll(1)
    return time.perf_counter() - began, time.process_time() - cpu_began


def standings_seconds(folder):
    """Gives the time from the hold that picks all time to the first page of wins."""
    with switched_on(folder, players=None) as table:
        table.menu(Item.STANDINGS)
        began = time.perf_counter()
        table.pick(Period.ALL_TIME)
        table.tap()
        assert isinstance(table.scene.content, Ranking)
        return time.perf_counter() - began


def ten_years(folders):
    """Sets a store of ten years against one that has only the game in play."""
    name = "Ten years of play, against none"
    lines = [["run", "--pace=fast", "--state-dir", folder] for folder in folders]
    rounds = [[first_frame(*words) for words in lines] for _ in range(STARTS)]
    seconds = typical([[start.seconds for start in each] for each in rounds])
    yield ratio(f"{name}: start to first frame", *seconds, "ms", 1e3, 1.25)
    cpu_seconds = typical([[start.cpu_seconds for start in each] for each in rounds])
    yield ratio(f"{name}: the CPU for that", *cpu_seconds, "ms", 1e3, 1.25)
    peaks = [first_frame(*words, taps=10).peak for words in lines]
    yield ratio(f"{name}: peak memory over 10 rolls", *peaks, "MB", 1, 1.25)
    seconds, cpu_seconds = save_seconds(folders)
    yield ratio(f"{name}: a roll's save", *seconds, "ms", 1e3, 1.25)
    yield ratio(f"{name}: the CPU for that", *cpu_seconds, "ms", 1e3, 1.25)
    seconds = standings_seconds(folders[1])
    name = "Ten years of play: opening the standings, with the frames of the hold"
    yield name, "", f"{1e3 * seconds:.0f} ms", "100 ms", seconds <= 0.1


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        yield from ten_years([upgraded(Path(scratch, str(each)), each) for each in (0, TEN_YEARS)])
