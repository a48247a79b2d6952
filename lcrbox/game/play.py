"""Plays a whole game, which is a seed, a table and the rolls so far."""

import reprlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from lcrbox.game.dice import SEED_BYTES, Dice, fingerprint
from lcrbox.game.rules import Face, Roll, Rules, Table, dice_for, settle, sides

# This is far more than any table has. It keeps a slip from using up the memory.
MOST_SEATS = 1_000_000


@dataclass(frozen=True)
class Game:
    """A game so far. It never changes: `roll` gives a new one, a turn later."""

    start: Table
    roll_off: str
    dice: Dice
    rolls: tuple[Roll, ...] = ()

    @property
    def table(self) -> Table:
        """The table as the latest roll left it."""
        return self.rolls[-1].after if self.rolls else self.start

    @property
    def seed(self) -> bytes:
        """The 32 bytes from which every die of this game comes."""
        return self.dice.seed

    @property
    def fingerprint(self) -> str:
        """The seed's fingerprint, which may be shown while the seed is secret."""
        return fingerprint(self.seed)

    @property
    def winner(self) -> int | None:
        """The winner's seat, or None while the game is in play."""
        return self.table.winner

    def roll(self, takes: Sequence[int] = ()) -> "Game":
        """Return the game one turn later. `takes` are the seats that its wild dice take from."""
        if self.winner:
            raise ValueError("the game is over")
        if not _is_a_list_of_seats(takes):
            raise _wrong_argument("takes", "a list of seats", takes)
        try:
            roll, dice = next_roll(self.table, self.dice, takes)
        except ValueError as error:
            raise ValueError(f"takes does not fit this roll: {error}") from None
        return replace(self, dice=dice, rolls=(*self.rolls, roll))

    def report(self) -> dict[str, Any]:
        """Return the game as `lcrbox replay --json` prints it."""
        return {
            "seed": self.seed.hex(),
            "fingerprint": self.fingerprint,
            "rules": self.start.rules.value,
            "players": self.start.seats,
            "tokens": self.start.starting_tokens,
            "first": self.start.roller,
            "roll_off": self.roll_off,
            "rolls": [report_roll(roll) for roll in self.rolls],
            "winner": self.winner,
        }


def next_roll(table: Table, dice: Dice, takes: Sequence[int] = ()) -> tuple[Roll, Dice]:
    """Return one turn and the dice after it. Unlike `Game.roll`, it copies no earlier rolls."""
    faces, dice = dice.throw(dice_for(table.held_by(table.roller)), sides(table.rules))
    return settle(table, faces, takes), dice


def report_roll(roll: Roll) -> dict[str, Any]:
    """Return a roll as `lcrbox replay --json` prints it."""
    report = {
        "seat": roll.seat,
        "faces": roll.faces,
        "tokens": list(roll.after.tokens),
        "center": roll.after.center,
    }
    if roll.takes:
        report["takes"] = list(roll.takes)
    return report


def new_game(
    seed: bytes,
    players: int,
    *,
    rules: Rules | str = Rules.CLASSIC,
    tokens: int = 3,
    first: int | None = None,
) -> Game:
    """Return a game with no rolls yet. With no `first`, the first seat to throw a star starts.

    A wrong argument raises a ValueError that names it.
    """
    if not isinstance(seed, bytes | bytearray) or len(seed) != SEED_BYTES:
        raise _wrong_argument("seed", f"{SEED_BYTES} bytes", seed)
    if not _is_whole(players) or not 2 <= players <= MOST_SEATS:
        raise _wrong_argument("players", f"a whole number from 2 to {MOST_SEATS:,}", players)
    if not isinstance(rules, str) or rules not in list(Rules):
        raise _wrong_argument("rules", f"one of {', '.join(Rules)}", rules)
    if not _is_whole(tokens) or tokens < 1:
        raise _wrong_argument("tokens", "one whole number for all players, 1 or more", tokens)
    if first is not None and not (_is_whole(first) and 1 <= first <= players):
        raise _wrong_argument("first", f"a seat from 1 to {players}", first)

    rules = Rules(rules)
    dice = Dice(bytes(seed))
    roll_off = ""
    if first is None:
        while not roll_off.endswith(Face.CENTER):
            face, dice = dice.throw(1, sides(rules))
            roll_off += face
        first = (len(roll_off) - 1) % players + 1
    start = Table((tokens,) * players, first, rules=rules, starting_tokens=tokens)
    return Game(start, roll_off, dice)


def start_of(report: Mapping[str, Any]) -> Game:
    """Return a reported game before its first roll. Any roll-off is thrown again from the seed."""
    first = None if report["roll_off"] else report["first"]
    return new_game(
        bytes.fromhex(report["seed"]),
        report["players"],
        rules=report["rules"],
        tokens=report["tokens"],
        first=first,
    )


def rolls_to_the_end(game: Game) -> Iterator[tuple[Roll, Dice]]:
    """Yield each remaining turn, with the default choice for every wild die."""
    table = game.table
    dice = game.dice
    while not table.winner:
        roll, dice = next_roll(table, dice)
        yield roll, dice
        table = roll.after


def replay(game: Game) -> Game:
    """Play a game to its end, with the default choice for every wild die."""
    if not isinstance(game, Game):
        raise _wrong_argument("game", "a Game, as new_game gives", game)
    rolls = list(game.rolls)
    dice = game.dice
    for roll, after in rolls_to_the_end(game):
        rolls.append(roll)
        dice = after
    return replace(game, dice=dice, rolls=tuple(rolls))


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _is_a_list_of_seats(value: object) -> bool:
    return isinstance(value, Collection) and all(map(_is_whole, value))


def _wrong_argument(name: str, wanted: str, value: object) -> ValueError:
    return ValueError(f"{name} must be {wanted}, not {reprlib.repr(value)}")
