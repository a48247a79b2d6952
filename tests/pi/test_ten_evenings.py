"""One family's first ten evenings, by the button's pin alone. `pytest -s` prints what was said."""

import json
import random
import subprocess
import sys
from collections import Counter
from contextlib import closing

import pytest

from lcrbox.flows.menu import Item
from lcrbox.scenes.menu import Choice, Seat, WhoIsHere
from lcrbox.scenes.table import Ready, SamePeople, Telling, Won
from lcrbox.scenes.texts import Key, Naming
from lcrbox.store import Store
from tests import eyes
from tests.family import REGULARS
from tests.flows.test_naming import spell_by_button
from tests.pins import wired
from tests.table import Flushed, Players, seed_number

GAMES_AN_EVENING = 3
# On these evenings some regulars are away, and guests have their chairs.
CHANGES = {
    3: {"Hal": "Ivy"},
    4: {"Hal": "Jo", "Di": "Ivy"},
    5: {"Hal": "Jo"},
    8: {"Ann": "Kit"},
    9: {"Flo": "Ivy", "Gus": "Lou"},
}


def guests_at(evening):
    order = random.Random(evening).sample(REGULARS, len(REGULARS))
    return [CHANGES.get(evening, {}).get(name, name) for name in order]


def spell(table, name):
    spell_by_button(table, name.upper())
    table.pick(Key.DONE)


def sit_down(table, names):
    """Return how many presses the names took, after the count."""
    if table.is_at(SamePeople):
        table.long_hold()
    table.count_in(len(names))
    before = table.presses
    if not table.is_at(WhoIsHere):
        for seat, name in enumerate(names):
            table.until(lambda: table.frame.lamp)
            table.menu(Item.NAMES, table.seated[seat])
            spell(table, name)
            table.skip(20)
        return table.presses - before
    table.hold()
    for seat, name in enumerate(names, 1):
        assert table.is_at(Choice)
        assert table.scene.heading == Seat(seat)
        known = [each for each in table.scene.options if getattr(each, "name", "") == name]
        table.pick(*known or [Naming.SPELL])
        if not known:
            spell(table, name)
    return table.presses - before


def play_a_game(bench, table):
    """Return the winner and each story. Frames are drawn only where a story may come."""
    told = []

    def look():
        if table.is_at(Telling) and table.text not in told:
            told.append(table.text)
            assert bench.screen.picture().getbbox()
        return table.frame.lamp

    while True:
        is_quiet = table.view.is_playing and len(table.view.game.table.holders) > 4
        table.press()
        if is_quiet:
            table.skip(10)
        table.until(look)
        if table.is_at(Won):
            assert eyes.shows(bench.screen.picture(), "WINNER")
            return table.view.last_winner.name, told


@pytest.mark.slow
def test_each_evening_has_something_that_the_one_before_did_not(bench, tmp_path):
    wins, games, last_time = Counter(), Counter(), set()
    for evening in range(1, 11):
        names = guests_at(evening)
        with closing(Store(tmp_path / "state")) as store:
            table = Players(Flushed(store), pace="fast")
            table.seeds = map(seed_number, range(100 * evening, 1000 * evening))
            with wired(table):
                table.edge = bench.edge
                presses = sit_down(table, names)
                table.until_at(Ready)
                assert table.names == names
                print(f"\nEvening {evening}: {presses} presses for the names. {table.text}")
                tonight = set()
                for _ in range(GAMES_AN_EVENING):
                    winner, told = play_a_game(bench, table)
                    print(f"  {winner} wins.", *told)
                    wins[winner] += 1
                    games.update(names)
                    tonight.update(told)
                table.menu(Item.POWER_OFF)
                table.hold()
        assert tonight - last_time
        last_time = tonight
    command = [sys.executable, "-m", "lcrbox", "standings", "--json"]
    people = json.loads(subprocess.check_output(command))["people"]
    assert {each["name"]: (each["wins"], each["games"]) for each in people} == {
        name: (wins[name], games[name]) for name in games
    }
