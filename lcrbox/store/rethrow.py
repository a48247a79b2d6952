"""Throws a game's missing rolls again from its seed."""

import itertools
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from lcrbox.game import Dice, Face, Game, Roll, Table
from lcrbox.game.play import next_roll, report_roll


class BadRoll(ValueError):
    """A roll agrees with none of its records, or would be a guess."""

    def __init__(self, number: int) -> None:
        super().__init__(f"its roll {number} is damaged, and cannot be worked out")
        self.number = number


def rethrown(game: Game, found: Mapping[int, Sequence[object]], length: int | None) -> Game:
    """Play a game from its start, for `length` rolls or else to its end.

    `found` has the records that may be each roll's, by its number. It may raise BadRoll.
    """
    table = game.table
    dice = game.dice
    rolls: list[Roll] = []
    while not table.winner and len(rolls) != length:
        number = len(rolls) + 1
        possible, dice = _possible_rolls(table, dice, found.get(number, ()))
        if len(possible) > 1:
            # The next roll's tokens show whom a wild die took from.
            following = found.get(number + 1, ())
            possible = [roll for roll in possible if _can_lead_to(following, roll, dice)]
        if len(possible) != 1:
            raise BadRoll(number)
        rolls.append(possible[0])
        table = possible[0].after
    return replace(game, dice=dice, rolls=tuple(rolls))


def _can_lead_to(following: Sequence[object], roll: Roll, dice: Dice) -> bool:
    """Whether the turn after this roll can agree with one of the `following` records."""
    if not following or roll.after.winner:
        return False
    possible, _ = _possible_rolls(roll.after, dice, following)
    return bool(possible)


def _possible_rolls(table: Table, dice: Dice, found: Sequence[object]) -> tuple[list[Roll], Dice]:
    """List the next roll once for each choice of its wild dice, if it agrees with any `found`."""
    default, after = next_roll(table, dice)
    if report_roll(default) in found:
        return [default], after
    rolls = {default.takes: default}
    wild_moves = (move for move in default.moves if default.faces[move.die] == Face.WILD)
    choices = sum(move.source in table.others() for move in wild_moves)
    for takes in itertools.product(table.others(), repeat=choices):
        with suppress(ValueError):
            roll, _ = next_roll(table, dice, takes)
            rolls[roll.takes] = roll
    return [roll for roll in rolls.values() if not found or report_roll(roll) in found], after
