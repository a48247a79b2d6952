"""Checks a game's record, as `history --json` and `replay --json` print it, against its seed."""

import json
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from types import NoneType
from typing import Any

from lcrbox.game import SEED_BYTES, Game, Rules
from lcrbox.game.play import next_roll, report_roll, start_of
from lcrbox.settings.model import MAX_TOKENS

# An exported game may have as many players as `lcrbox replay` accepts.
MOST_PLAYERS = 500
# A quoted value has room for the tokens of 60 seats.
LONGEST_QUOTE = 250
# A mismatch has this in place of a key when the checksum failed, which does not say what changed.
DAMAGE = "damage"

Json = dict[str, Any]
KeyTypes = dict[str, list[type]]
GAME_KEYS: KeyTypes = {
    "seed": [str, NoneType],
    "fingerprint": [str],
    "rules": [str],
    "players": [int],
    "tokens": [int],
    "first": [int],
    "roll_off": [str],
    "rolls": [list],
    "winner": [int, NoneType],
}
ROLL_KEYS: KeyTypes = {"seat": [int], "faces": [str], "tokens": [list], "center": [int]}
TYPE_NAMES = {str: "text", int: "a whole number", list: "a list"}
# The seed cannot confirm these values, so the game's checksum covers them.
CHECKSUM_KEYS = (
    *("fingerprint", "number", "night", "status", "names", "ids", "computers", "fixed_seed"),
    *("stake_cents", "currency", "pay", "rules", "players", "tokens"),
)


class Malformed(ValueError):
    """A record has the wrong shape."""


class Mismatch(ValueError):
    """A record differs from its seed or its checksum, at this `key` and perhaps this `roll`."""

    def __init__(self, detail: str, key: str, roll: int | None = None) -> None:
        super().__init__(detail)
        self.key = key
        self.roll = roll


def checksum(*values: object) -> str:
    """Return eight hex digits that show whether these values were damaged."""
    text = json.dumps(values, sort_keys=True, default=str)
    return f"{zlib.crc32(text.encode()):08x}"


def game_check(record: Mapping[str, Any], rolls: int) -> str:
    """Return a record's `check`, for a game with this many rolls."""
    return checksum([record.get(key) for key in CHECKSUM_KEYS], rolls)


def check_record(record: Any, place: str, on_roll: Callable[[int], object]) -> None:
    """Take every roll of a game through the rules. Unknown keys are ignored."""
    _check_shape(record, place)
    if record["seed"] is not None:
        _replay(record, on_roll)
    if "check" in record and record["check"] != game_check(record, len(record["rolls"])):
        raise Mismatch("its names, money or length do not match its check", DAMAGE)


def checked_start(record: Json) -> Game:
    """Return a game before its first roll, if its seed gives its fingerprint and who starts."""
    game = start_of(record)
    _compare(record, game.report(), ["fingerprint", "roll_off", "first"])
    return game


def _check_shape(record: Any, place: str) -> None:
    _check_types(record, GAME_KEYS, place)
    _check_ranges(record, place, players=(2, MOST_PLAYERS), tokens=(1, MAX_TOKENS))
    _check_ranges(record, place, first=(1, record["players"]))
    if record["rules"] not in list(Rules):
        raise _malformed(place, record, "rules", f"one of {', '.join(Rules)}")
    # Only a game in play may keep its seed secret, or any result could pass unchecked.
    secret = record["seed"] is None and record["winner"] is None
    if not secret and not re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", record["seed"] or ""):
        raise _malformed(place, record, "seed", f"{2 * SEED_BYTES} hex digits")
    for count, roll in enumerate(record["rolls"], 1):
        _check_types(roll, ROLL_KEYS, f"{place}, roll {count}")
        for key in ("tokens", "takes"):
            if not _is_list_of(int, roll.get(key, [])):
                raise _malformed(f"{place}, roll {count}", roll, key, "a list of whole numbers")


def _replay(record: Json, on_roll: Callable[[int], object]) -> None:
    game = checked_start(record)
    table = game.table
    dice = game.dice
    for count, recorded in enumerate(record["rolls"], 1):
        try:
            roll, dice = next_roll(table, dice, recorded.get("takes", ()))
        except ValueError as error:
            key = "rolls" if table.winner else "takes"
            raise Mismatch(str(error), key, count) from None
        _compare(recorded, report_roll(roll), [*ROLL_KEYS], count)
        on_roll(count)
        table = roll.after
    _compare(record, {"winner": table.winner}, ["winner"])


def _compare(recorded: Json, expected: Json, keys: Sequence[str], roll: int | None = None) -> None:
    for key in keys:
        has = recorded.get(key)
        gives = expected.get(key)
        if has != gives:
            detail = f"the record has {_quote(has)}, but the seed gives {_quote(gives)}"
            raise Mismatch(detail, key, roll)


def _check_types(record: Any, types: KeyTypes, place: str) -> None:
    if not isinstance(record, dict):
        raise Malformed(f"{place} must be a JSON object, not {_quote(record)}")
    for key, allowed in types.items():
        if key not in record:
            raise Malformed(f'{place} has no "{key}"')
        if type(record[key]) not in allowed:
            raise _malformed(place, record, key, TYPE_NAMES[allowed[0]])


def _check_ranges(record: Json, place: str, **ranges: tuple[int, int]) -> None:
    for key, (least, most) in ranges.items():
        if not least <= record[key] <= most:
            raise _malformed(place, record, key, f"from {least} to {most}")


def _is_list_of(kind: type, values: object) -> bool:
    return isinstance(values, list) and all(type(value) is kind for value in values)


def _malformed(place: str, record: Json, key: str, wanted: str) -> Malformed:
    return Malformed(f'{place}: "{key}" must be {wanted}, not {_quote(record[key])}')


def _quote(value: object) -> str:
    """Return short JSON with no control characters, however big or deep the value is."""
    text = "".join(islice(json.JSONEncoder(default=float).iterencode(value), LONGEST_QUOTE))
    return text if len(text) < LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."
