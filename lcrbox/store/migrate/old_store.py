"""Reads the games and the records in a file of format 1, 2 or 3, however damaged it is.

These formats kept JSON in three tables: `games`, `rolls`, and `state`, which had a record of each
night's own people and money. Format 2 kept balances where format 3 kept payments. Format 1 had no
such records, no ids and no checksums.
"""

import itertools
import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from lcrbox.game import Game
from lcrbox.money import Stake
from lcrbox.night.snapshot import GIVEN_UP, PLAYING, WON, Loss, Lost, SeatedGame
from lcrbox.progress import Progress
from lcrbox.records import Json, checked_start, checksum, game_check
from lcrbox.settings.model import MAX_TOKENS
from lcrbox.settings.seating import MAX_SEATS
from lcrbox.settings.stake import MOST_STAKE
from lcrbox.store import database
from lcrbox.store.raw_pages import rows_in
from lcrbox.store.rethrow import BadRoll, rethrown

OLD_TABLES = (
    "games (number INTEGER PRIMARY KEY, game TEXT NOT NULL)",
    "rolls (game INTEGER NOT NULL, number INTEGER NOT NULL, roll TEXT NOT NULL,"
    " PRIMARY KEY (game, number)) WITHOUT ROWID",
    "state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
)
# This limits how many games a file can hold.
SMALLEST_GAME_BYTES = 100
# A game's checksum gives its length, if no more than this many rolls are missing from its end.
MOST_LOST_ROLLS = 5000
# JSON of the wrong shape can cause any of these.
BAD_JSON = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def is_older(path: Path) -> bool:
    """Whether a file has the old tables. Its number alone cannot say, as that may be damaged."""
    wanted = [_without_spaces(f"CREATE TABLE {table}") for table in OLD_TABLES]
    schema = []
    with _ignoring_damage(), closing(sqlite3.connect(path, timeout=2)) as old:
        schema = [_without_spaces(sql or "") for sql in database.schema_of(old)]
    is_newer = schema != wanted and database.Header.of(path).stated > database.FORMAT
    return schema[: len(wanted)] == wanted and not is_newer


def _without_spaces(text: str) -> str:
    return "".join(text.split())


@contextmanager
def _ignoring_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        if not database.is_damage(error):
            raise


def is_sound(path: Path) -> bool:
    """Whether SQLite finds no fault in a file's structure."""
    with _ignoring_damage(), closing(sqlite3.connect(path, timeout=2)) as old:
        database.check_structure(old)
        return True
    return False


def from_raw_pages(path: Path, on_progress: Progress) -> sqlite3.Connection:
    """Copy the rows to tables with no keys, as a damaged key may be the same as a sound one."""
    copy = sqlite3.connect("")
    copy.executescript(
        """CREATE TABLE games (number, game); CREATE INDEX by_number ON games (number);
        CREATE TABLE rolls (game, number, roll); CREATE INDEX by_game ON rolls (game);
        CREATE TABLE state (key, value)"""
    )
    for row in rows_in(path.read_bytes(), on_progress):
        match row:
            case (bytes(), bytes()):
                copy.execute("INSERT INTO state VALUES (CAST(? AS TEXT), ?)", row)
            case (int(), bytes()):
                copy.execute("INSERT INTO games VALUES (?, CAST(? AS TEXT))", row)
            case (int(), int(), bytes()):
                copy.execute("INSERT INTO rolls VALUES (?, ?, ?)", row)
    return copy


class OldStore:
    """Reads the old tables, and notes the damage and the losses that it meets."""

    def __init__(self, rows: sqlite3.Connection, file_size: int, is_damaged: bool) -> None:
        self._rows = rows
        self._rows.text_factory = bytes  # A row that is not UTF-8 must not stop the others.
        self.is_damaged = is_damaged
        self.losses: list[Loss] = []
        self.is_empty = not self._column("SELECT 1 FROM games UNION SELECT 1 FROM state")
        self.place = self.state("place") or {}
        highest = self._highest_game(most=file_size // SMALLEST_GAME_BYTES)
        self.last_game: int = max(highest, self.place.get("last_game", 0))

    def has_state(self, key: str) -> bool:
        """Whether a key has a row, even a damaged one."""
        return bool(self._state_texts(key))

    def state(self, key: str) -> Json | None:
        """Return a checked value of formats 2 and 3, or None if it is missing or damaged."""
        for text in self._state_texts(key):
            with suppress(*BAD_JSON):
                row = json.loads(text)
                if row["check"] == checksum(key, row["value"]):
                    return dict(row["value"])
            self.is_damaged = True
        return None

    def format_1_state(self, key: str) -> Json:
        """Return a value of format 1, which is empty if it is missing or damaged."""
        with suppress(*BAD_JSON):
            return dict(json.loads(self._state_texts(key)[0]))
        return {}

    def games(self) -> Iterator[SeatedGame]:
        """Yield each game that is whole, with the ids of its own night, or none in format 1."""
        for number in range(1, self.last_game + 1):
            if game := self._game(number):
                yield game

    def _highest_game(self, most: int) -> int:
        """A number is trusted only if it is stored twice, as one alone may be damaged."""
        stored_twice = self._column(
            """SELECT max(number) FROM games WHERE instr(game, '"number": ' || number || ',')
            UNION SELECT max(game) FROM (SELECT game FROM rolls GROUP BY 1 HAVING count(*) > 1)"""
        )
        return max((each for each in stored_twice if type(each) is int and each <= most), default=0)

    def _game(self, number: int) -> SeatedGame | None:
        # In a sound file, a gap is a game that a failing card never saved.
        cause = "it cannot be found" if self.is_damaged else ""
        for text in self._column("SELECT game FROM games WHERE number = ?", number):
            try:
                facts = json.loads(text)
                _check_facts(facts, number)
                return _seated(facts, self._played(facts))
            except BAD_JSON as error:
                cause = str(error) if type(error) in (ValueError, BadRoll) else "its row is damaged"
        if cause:
            self.losses.append(Loss(Lost.GAME, number, cause))
        return None

    def _played(self, facts: Json) -> Game:
        """Take a game's rolls through the rules. Any that is missing is thrown again."""
        found = defaultdict(list)
        query = "SELECT number, roll FROM rolls WHERE game = ?"
        for count, text in self._rows.execute(query, (facts["number"],)):
            try:
                found[count].append(json.loads(text))
            except BAD_JSON:
                found[count].append(None)
        start = checked_start(facts)
        length = _length(facts, set(found))
        try:
            game = rethrown(start, found, length)
        except BadRoll as bad:
            # One roll that differs is damage to that roll. With more, the facts may be wrong.
            found.pop(bad.number, None)
            game = rethrown(start, found, length)
        if game.winner != facts["winner"]:
            raise ValueError("its rolls give another winner")
        if found.keys() != set(range(1, len(game.rolls) + 1)):
            self.is_damaged = True
        return game

    def _state_texts(self, key: str) -> list[bytes]:
        return self._column("SELECT value FROM state WHERE key = ?", key)

    def _column(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in self._rows.execute(query, values)]


def _check_facts(facts: Json, number: int) -> None:
    """Check what the seed cannot confirm. In format 1, nothing else guards these."""
    names = facts["names"]
    has_stake = "stake_cents" in facts or "currency" in facts
    statuses = [WON] if facts["winner"] else [PLAYING, GIVEN_UP]
    verdicts = {
        "number": is_from(number, number, facts["number"]),
        "night": is_from(1, number, facts["night"]),
        "players": is_from(2, MAX_SEATS, facts["players"]),
        "tokens": is_from(1, MAX_TOKENS, facts["tokens"]),
        "status": facts["status"] in statuses,
        "names": len(set(names)) == len(names) == facts["players"] and all(map(_is_text, names)),
        "computers": all(is_from(1, len(names), seat) for seat in facts["computers"]),
        "stake": not has_stake or is_from(1, 100 * MOST_STAKE, facts["stake_cents"]),
        "currency": not has_stake or _is_text(facts["currency"]),
    }
    for key, is_right in verdicts.items():
        if not is_right:
            raise ValueError(f"its {key} cannot be right")


def is_from(least: int, most: int, value: object) -> bool:
    """Whether a stored value is a whole number from `least` to `most`."""
    return type(value) is int and least <= value <= most


def _is_text(value: object) -> bool:
    """JSON can hold half of a character, which SQLite cannot."""
    return isinstance(value, str) and not re.search("[\ud800-\udfff]", value)


def _length(facts: Json, found: set[int]) -> int | None:
    """Return how many rolls a game has, or None if that is for its winner to show."""
    if "check" in facts or "ids" in facts:
        for count in itertools.chain([len(found)], range(len(found) + MOST_LOST_ROLLS)):
            if facts["check"] == game_check(facts, count):
                return count
        raise ValueError("its names, money or length do not match its check")
    if facts["winner"]:
        return None
    # An unfinished game in format 1 ends where its rows do.
    return next(count for count in itertools.count() if found.isdisjoint({count + 1, count + 2}))


def _seated(facts: Json, game: Game) -> SeatedGame:
    stake = None
    if "stake_cents" in facts:
        stake = Stake(facts["stake_cents"], facts["currency"], facts.get("pay") == "coins")
    names = list(facts["names"])
    for seat in facts["computers"]:
        names[seat - 1] = re.sub(r"\bBot (\d+)$", r"Computer \1", names[seat - 1])
    return SeatedGame(
        number=facts["number"],
        night=facts["night"],
        game=game,
        ids=tuple(facts.get("ids", ())),
        names=tuple(names),
        computers=tuple(facts["computers"]),
        stake=stake,
        fixed_seed=facts["fixed_seed"] is True,
        given_up=facts["status"] == GIVEN_UP,
    )
