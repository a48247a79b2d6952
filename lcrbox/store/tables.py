"""Defines the store's tables and their rows. docs/store.md describes them.

Every table but the rolls has a second copy. A roll needs none, as its game's seed gives it again.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from lcrbox.money import Entry, Kind
from lcrbox.night.snapshot import Loss
from lcrbox.people import Person
from lcrbox.standings import Career, Records, Tally
from lcrbox.standings.totals import Numbers
from lcrbox.store.sql_table import SqlTable


class TonightRow(NamedTuple):
    """The one row that says how tonight stands."""

    night: int = 1
    was_played: bool = False
    last_game: int = 0
    last_person: int = 0
    may_be_another_party: bool = False
    chose_fun: bool = False
    host: str = ""
    listed_players: int | None = None
    listed_names: str = ""
    listed_computers: Numbers = ()
    biggest_pot_cents: int = 0
    biggest_pot_tokens: int = 0
    biggest_pot_currency: str = ""
    longest_game: int = 0


class VisitRow(NamedTuple):
    """One person's part in tonight.

    `seat` and `chair` count from 1, and are 0 for someone who has none.
    """

    person: int
    arrival: int
    seat: int = 0
    chair: int = 0
    wins: int = 0
    comebacks: int = 0
    stars: int = 0
    is_new: bool = False
    has_played: bool = False
    has_had_a_phone: bool = False
    is_away: bool = False
    is_latecomer: bool = False
    left_by_phone: bool = False


class PhoneRow(NamedTuple):
    """One of tonight's phones, with whose it is and whose it has been."""

    digest: str
    person: int | None
    places_had: Numbers


class ScreenRow(NamedTuple):
    """A TV that has been let in."""

    digest: str


class ChoiceRow(NamedTuple):
    """A setting that was chosen in the menu or on a page.

    The value, and what the settings file said when it was chosen, are JSON.
    """

    setting: str
    value: str
    in_file: str


class GameRow(NamedTuple):
    """One game, without its seats and rolls.

    A game in play has no `seed` here, because anyone who reads it could predict the dice.
    """

    number: int
    night: int
    status: str
    rules: str
    players: int
    tokens: int
    first: int
    roll_off: str
    rolls: int
    winner: int | None
    fingerprint: str
    seed: str | None
    fixed_seed: bool
    stake_cents: int = 0
    currency: str = ""
    is_coins: bool = False
    date: str | None = None
    prize: str = ""


class SeatRow(NamedTuple):
    """Who had one seat in a game.

    `name` is the label as it was when the game began. It is empty once it is forgotten.
    """

    game: int
    seat: int
    person: int
    name: str
    is_computer: bool


class RollRow(NamedTuple):
    """One roll of a game, with the tokens and the pot that it left."""

    game: int
    number: int
    seat: int
    faces: str
    tokens: Numbers
    center: int
    takes: Numbers


class NightRow(NamedTuple):
    """Sums up a night's journal. `settled_on` is 0 while anything from that night is open."""

    number: int
    entries: int
    settled_on: int


def _refers(column: str, table: str) -> str:
    return f"FOREIGN KEY ({column}) REFERENCES {table} DEFERRABLE INITIALLY DEFERRED"


TONIGHT = SqlTable("tonight", TonightRow, 1, ["CHECK (night > 0)"])
PEOPLE = SqlTable("people", Person, 1, ["CHECK (id > 0 AND merged_into != id)"])
VISITS = SqlTable("visits", VisitRow, 1, [_refers("person", "people")])
PHONES = SqlTable("phones", PhoneRow, 1, [_refers("person", "visits")])
SCREENS = SqlTable("screens", ScreenRow, 1)
CHOICES = SqlTable("choices", ChoiceRow, 1)
GAMES = SqlTable(
    "games",
    GameRow,
    1,
    [
        "CHECK (status IN ('playing', 'won', 'given up'))",
        "CHECK ((status = 'won') = (winner IS NOT NULL) AND winner BETWEEN 1 AND players)",
        "CHECK (status != 'playing' OR seed IS NULL)",
        "CHECK (first BETWEEN 1 AND players AND tokens > 0 AND stake_cents >= 0)",
    ],
)
SEATS = SqlTable("seats", SeatRow, 2, [_refers("game", "games"), _refers("person", "people")])
ROLLS = SqlTable("rolls", RollRow, 2, [_refers("game", "games")], has_copy=False)
JOURNAL = SqlTable(
    "journal", Entry, 3, ["CHECK (cents >= 0 AND night > 0 AND entered_on >= night)"]
)
NIGHTS = SqlTable("nights", NightRow, 1)
LOSSES = SqlTable("losses", Loss, 2)
RECORDS = SqlTable("records", Records, 1)
CAREERS = SqlTable("careers", Career, 1, [_refers("person", "people")])
TALLIES = SqlTable("tallies", Tally, 2, [_refers("person", "people"), "CHECK (wins <= games)"])

TABLES: list[SqlTable[Any]] = [
    *(TONIGHT, PEOPLE, VISITS, PHONES, SCREENS, CHOICES),
    *(GAMES, SEATS, ROLLS, JOURNAL, NIGHTS, LOSSES),
    *(RECORDS, CAREERS, TALLIES),
]
# The copies come last, so that a file that is cut short loses those first.
SCHEMA = [
    *(table.definition for table in TABLES),
    *(table.copy_definition for table in TABLES if table.has_copy),
]


def listed(values: Iterable[int | Kind]) -> str:
    """Return numbers or kinds as a list for SQL's IN. It may be longer than parameters can be."""
    return f"({', '.join(map(_literal, values))})"


def _literal(value: int | Kind) -> str:
    return f"'{value}'" if isinstance(value, Kind) else str(value)
