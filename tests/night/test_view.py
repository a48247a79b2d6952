"""The view may be sent anywhere, so it gives nothing away."""

import dataclasses

import pytest

from lcrbox.game import Dice, Game
from lcrbox.scenes.table import Settled, Starts, Tumbling
from tests.table import Players
from tests.vectors import VECTORS


def parts(value):
    """The value and all that it holds, at any depth."""
    yield value
    if dataclasses.is_dataclass(value):
        value = tuple(vars(value).values())
    elif isinstance(value, dict):
        value = tuple(value.items())
    if isinstance(value, tuple):
        for part in value:
            yield from parts(part)


def is_a_new_settling(before, scene):
    return isinstance(scene, Settled) and not isinstance(before, Settled)


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["fingerprint"])
def test_no_view_holds_the_seed_or_a_roll_that_is_not_yet_shown(vector):
    def check(_):
        view, scene = table.view, table.scene
        if scene != scenes[-1]:
            scenes.append(scene)
        for part in parts((view, scene)):
            assert not isinstance(part, bytes | Dice | Game)
            assert not callable(part)
            assert part != vector["seed"]
        if view.game:
            shown = vector["rolls"][: sum(map(is_a_new_settling, scenes, scenes[1:]))]
            assert [roll.faces for roll in view.game.rolls] == [r["faces"] for r in shown]
            assert list(view.game.table.tokens) == (shown[-1]["tokens"] if shown else start)
            is_over = shown == vector["rolls"]
            assert (view.is_playing, bool(view.account.due)) == (not is_over, is_over)
            if vector["roll_off"] and Starts() not in scenes:
                assert view.game.table.roller == 1

    table = Players(
        players=vector["players"],
        rules=vector["rules"],
        seed=bytes.fromhex(vector["seed"]),
        first=None if vector["roll_off"] else vector["first"],
        stake=1,
        pace="fast",
    )
    scenes, start = [None], [3] * vector["players"]
    table.watchers.append(check)
    table.play_to_the_end()
    assert scenes.count(Tumbling()) == len(vector["rolls"])
