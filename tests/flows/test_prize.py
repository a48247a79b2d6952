"""A game with no stake can be for a prize, which shows wherever the pot does."""

import json

import pytest

from lcrbox.night.actions import Set
from lcrbox.scenes.table import Cheering
from lcrbox.show import speech
from tests import eyes
from tests.store.box import switched_on
from tests.table import Players

NAMES = ["Ann", "Ben", "Cy"]


def is_shown_within(table, seconds, text):
    table.wait(seconds, lambda: eyes.shows(table.frame.image, text))
    return eyes.shows(table.frame.image, text)


@pytest.mark.parametrize("view", ["far", "map", "hand"])
def test_it_is_shown_and_said_from_the_start_screen_to_the_win(view):
    table = Players(names=NAMES, tokens=1, prize="pie", view=view)
    assert eyes.shows(table.frame.image, "FOR PIE")
    table.tap()
    assert "Playing for pie." in table.text
    assert is_shown_within(table, 14, "PIE")
    while not table.is_at(Cheering):
        table.press()
        table.until(lambda: table.frame.lamp or table.is_at(Cheering))
    assert speech.call(table.showing).text.endswith(" wins pie!")
    assert is_shown_within(table, 4, "PIE")


def test_a_game_for_money_has_no_prize():
    table = Players(names=NAMES, prize="pie", stake=1)
    table.rush_to_the_end()
    assert "wins $9!" in table.text
    assert not any("pie" in text for text in table.said)


def test_a_game_keeps_its_prize_through_a_change_and_a_restart(tmp_path, lcrbox):
    with switched_on(tmp_path) as table:
        table.set(prize="{name} & <b>pie")
        table.tap()
        table.agree(Set({"prize": "the washing up"}))
    with switched_on(tmp_path) as table:
        table.rush_to_the_end()
        assert "wins {name} & <b>pie!" in table.text
        table.rush_to_the_end()
    games = json.loads(lcrbox("history", "--json", "--state-dir", tmp_path).out)
    assert [game["prize"] for game in games] == ["{name} & <b>pie", "the washing up"]
    assert lcrbox("verify", "--state-dir", tmp_path).status == 0


def test_forty_characters_are_the_most(lcrbox):
    assert lcrbox("settings", "--prize", "é" * 40).status == 0
    refused = lcrbox("settings", "--prize", "é" * 41)
    assert refused.status == 2
    assert "allows 40 letters" in refused.err
