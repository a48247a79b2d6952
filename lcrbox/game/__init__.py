"""The rules and the dice, as frozen values and pure functions with no clock and no I/O."""

from lcrbox.game.beats import Beat, beats_after, is_deciding, is_endgame
from lcrbox.game.dice import SEED_BYTES, Dice, fingerprint
from lcrbox.game.play import Game, new_game, replay
from lcrbox.game.rules import (
    CENTER,
    MAX_DICE,
    Face,
    Move,
    Roll,
    Rules,
    Table,
    dice_for,
    settle,
    sides,
)

__all__ = [
    "CENTER",
    "MAX_DICE",
    "SEED_BYTES",
    "Beat",
    "Dice",
    "Face",
    "Game",
    "Move",
    "Roll",
    "Rules",
    "Table",
    "beats_after",
    "dice_for",
    "fingerprint",
    "is_deciding",
    "is_endgame",
    "new_game",
    "replay",
    "settle",
    "sides",
]
