"""The Python interface, as docs/commands.md gives it."""

import re
from pathlib import Path

import numpy as np
import pytest

from lcrbox import new_game, replay

SEED = bytes(32)
WRONG = {
    "seed": ["00" * 32, "x" * 32, bytes(31), bytes(33), [0] * 32, 0, None],
    "players": [1, 10**30, 4.0, "4", ["Ann", "Ben"], True, None],
    "rules": ["Wild", "", 1, ["wild"], None],
    "tokens": [[3, 3, 3], 0, -1, 2.5, "3", True, None],
    "first": [0, 5, 1.0, "1", [1], True],
}


def test_the_example_in_the_manual_runs(capsys):
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    # This is the start of the SHA-256 of 32 zero bytes.
    assert capsys.readouterr().out.startswith("66687aadf862bd77 [{'seat': 1, ")


@pytest.mark.parametrize(("name", "values"), WRONG.items())
def test_a_wrong_argument_is_refused_by_name(name, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^{name} must be .*, not "):
            new_game(**{"seed": SEED, "players": 4, name: value})


def test_the_message_shows_what_was_given():
    with pytest.raises(ValueError, match=r"tokens must be one whole number .* not \[3, 3, 3\]"):
        new_game(SEED, 3, tokens=[3, 3, 3])


def test_the_smallest_game_and_the_last_seat_are_taken():
    report = new_game(SEED, 2, tokens=1, first=2).report()
    assert (report["players"], report["tokens"], report["first"]) == (2, 1, 2)


def test_other_kinds_of_bytes_and_whole_numbers_are_taken():
    assert new_game(bytearray(32), np.int64(4)) == new_game(SEED, 4)


@pytest.mark.parametrize("takes", [2, "2", None, [2.0], [True], [[2]], [2], [99]], ids=repr)
def test_wrong_takes_are_refused_by_name(takes):
    with pytest.raises(ValueError, match=r"^takes "):
        new_game(SEED, 4).roll(takes)


def test_only_a_game_can_be_replayed():
    with pytest.raises(ValueError, match=r"^game must be "):
        replay(new_game(SEED, 4).report())


def test_a_game_that_is_over_has_no_next_roll():
    with pytest.raises(ValueError, match=r"^the game is over"):
        replay(new_game(SEED, 4)).roll()


def test_a_game_never_changes():
    game = new_game(SEED, 4)
    assert game.roll() != game == new_game(SEED, 4)
    with pytest.raises(AttributeError):
        game.rolls = ()
