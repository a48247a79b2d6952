"""Finds the beats, which are the dramatic moments of a game. They follow from the rules alone."""

from enum import StrEnum
from functools import lru_cache
from itertools import combinations_with_replacement

from lcrbox.game.rules import MAX_DICE, Roll, Table, dice_for, settle, sides


class Beat(StrEnum):
    """A dramatic moment, which the box marks with a pause, a sound or a line."""

    NONE = ""
    DECIDING = "deciding"
    OUT = "out"
    COMEBACK = "comeback"
    TWO_LEFT = "two left"
    WIN = "win"


FEW_HOLDERS = 3


def is_endgame(table: Table) -> bool:
    """Whether few hold tokens and the pot has half of them, so that each roll matters."""
    return len(table.holders) <= FEW_HOLDERS and 2 * table.center >= table.prize


@lru_cache(maxsize=128)
def is_deciding(table: Table) -> bool:
    """Return whether some throw of the roller's dice would end the game.

    The default wild choice is enough: a wild can only win by taking every other token.
    """
    if table.winner or len(table.holders) > MAX_DICE:
        return False
    dice = dice_for(table.held_by(table.roller))
    throws = combinations_with_replacement(sorted(set(sides(table.rules))), dice)
    return any(settle(table, "".join(faces)).after.winner for faces in throws)


def beats_after(before: Table, roll: Roll) -> dict[Beat, tuple[int, ...]]:
    """Return the beats that follow a roll, in order, each with the seats that it is about."""
    after = roll.after
    if after.winner:
        return {Beat.WIN: (after.winner,)}
    if roll.refilled:
        return {}
    beats = {}
    if gone_out := tuple(seat for seat in before.holders if not after.held_by(seat)):
        beats[Beat.OUT] = gone_out
    if roll.comebacks:
        beats[Beat.COMEBACK] = roll.comebacks
    if len(before.holders) > 2 and len(after.holders) == 2:
        beats[Beat.TWO_LEFT] = tuple(after.holders)
    return beats
