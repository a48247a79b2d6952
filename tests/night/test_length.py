"""The box says when a game is likely to last a quarter of an hour or more."""

import json

import pytest

from lcrbox import Rules
from lcrbox.night.view import mean_rolls
from lcrbox.scenes.texts import Topic
from tests import eyes
from tests.table import Players


@pytest.mark.slow
@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize(("seats", "tokens"), [(24, 10), (40, 6), (60, 3)])
def test_the_estimate_is_within_a_third_of_the_simulators_mean(lcrbox, rules, seats, tokens):
    words = ("--players", seats, "--tokens", tokens, "--rules", rules, "--games", 200, "--seed", 1)
    simulated = json.loads(lcrbox("simulate", "--json", *words).out)["rolls"]
    assert mean_rolls(seats, rules, tokens) == pytest.approx(simulated, rel=1 / 3)


def test_the_box_says_so_as_a_long_game_is_picked_and_on_the_start_screen():
    table = Players(players=12)
    assert "about" not in table.text
    table.pick_setting("tokens", 10)
    assert table.scene.topic is Topic.LONG_GAME
    table = Players(players=40)
    assert eyes.shows(table.frame.image, "ABOUT 25 MINUTES")
    assert "hours" in Players(players=60, rules="wild", tokens=10).text
