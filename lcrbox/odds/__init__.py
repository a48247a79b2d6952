"""Works out the odds. This module has the table of throws that `exact` and `simulation` share.

Importing this module or `job` does not load NumPy. The table comes from the game's own `settle`. It
assumes that a throw moves at most one token for each die, whatever else the roller holds.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from lcrbox.game import CENTER, MAX_DICE, Face, Rules, Table, dice_for, settle, sides

THROWS = 6**MAX_DICE


@dataclass(frozen=True)
class Odds:
    """Each seat's chance to win, and whether that was solved or only simulated."""

    win: tuple[float, ...]  # The first chance is that of seat 1.
    exact: bool


class Effect(NamedTuple):
    """Counts the tokens that a throw passes each way, and the wild dice still to be played."""

    left: int = 0
    right: int = 0
    center: int = 0
    wilds: int = 0


def effects(rules: Rules, held: int) -> list[Effect]:
    """List the effect of each equally likely throw of three dice, for a seat with `held` tokens.

    Dice that the seat has no token for are ignored, so every list has the same length.
    """
    throws = product(sides(rules), repeat=MAX_DICE)
    return [_effect(rules, "".join(throw[: dice_for(held)])) for throw in throws]


@cache
def _effect(rules: Rules, faces: str) -> Effect:
    # The roller needs a token for each die, and a neighbour on each side.
    table = Table((len(faces), 1, 1), rules=rules)
    moves = settle(table, faces).moves
    passed = [
        move.target for move in moves if move.source == table.roller for _ in range(move.count)
    ]
    return Effect(
        left=passed.count(table.left_of(table.roller)),
        right=passed.count(table.right_of(table.roller)),
        center=passed.count(CENTER),
        wilds=faces.count(Face.WILD),
    )
