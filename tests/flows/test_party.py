"""The box, used badly: any press, any change from the page and a pulled plug, at any moment."""

import random

import pytest

from lcrbox.commands import Prompt
from lcrbox.night.actions import (
    GiveUp,
    Rename,
    Set,
)
from lcrbox.scenes.menu import Choice
from tests.flows.test_menu import even_odds
from tests.table import Players

FILES = [
    {},
    {"names": ["Sam", "Ben", "Sam", "Zoë"], "stake": 1},
    {"players": 5, "stake": 0.25, "pay": "coins", "rules": "wild", "ring_pixels": 24},
    {"players": 3, "computers": [2, 3], "view": "map"},
    {"players": 14, "stake": 1, "rules": "dot-to-win", "ring_pixels": 60},
]
FORMS = [
    *({"players": players} for players in ("", 3, 4, 13)),
    *({"names": names} for names in ("", "Sam", "Ben, Sam, Sam", "Zoë, Player 2, Pip, Al, Bo")),
    *({"computers": seats} for seats in ("", "1", "2, 3", "1, 2, 3")),
    {"stake": "2", "currency": "sweets"},
    {"stake": ""},
    {"pay": "coins"},
    {"pay": "tab"},
    {"rules": "wild"},
    {"view": "map"},
]


def press(table, seconds):
    table.down()
    table.skip(seconds)
    table.up()
    table.skip(0.05)


def send(table, request, dice):
    """From the page, with any answer to each question."""
    answers = {}
    while isinstance(question := table.ask(request, answers=answers), Prompt):
        answers[question.id] = dice.choice(list(question.options))


@pytest.mark.parametrize("seed", range(5))
def test_no_evening_breaks_the_box_or_the_books(seed):
    dice, file = random.Random(seed), {"tokens": 1, "odds": even_odds, **FILES[seed % len(FILES)]}
    table = Players(**file)
    for _ in range(400):
        luck = dice.random()
        if table.is_at(Choice) and luck < 0.9:
            for _ in range(dice.randrange(min(8, len(table.scene.options)))):
                press(table, 0.1)
            press(table, 1)
        elif luck < 0.55:
            press(table, 0.1)
            table.skip(dice.choice([0, 0.5, 1, 2, 4, 4, 4]))
        elif luck < 0.8:
            press(table, 2.6)
        elif luck < 0.88:
            table.skip(dice.choice([3, 25, 700, 9 * 3600]))
        elif luck < 0.97:
            who = dice.choice([1, *table.session.roster.seats])
            rename = Rename(who, dice.choice(["", "Sam", "🎲"]))
            send(table, dice.choice([GiveUp(), rename, *[Set(dice.choice(FORMS))] * 4]), dice)
        else:
            table = table.restarted(**file)
        roster = table.session.roster
        assert len(roster.present) >= 3 or all(map(roster.is_away, roster.people))
        assert len({player.label.casefold() for player in roster.players}) == len(roster.players)
        for payment in table.state.now.account.due:
            assert payment.people <= {player.id for player in roster.players}
        assert all(each in roster.known for each in table.state.now.journal.people_with_money_due)
    assert table.storage.games
