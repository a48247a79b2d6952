"""Reads and writes one game, which is a row with its seats and its rolls."""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from lcrbox.game import Game, Roll, new_game, sides
from lcrbox.game.play import next_roll
from lcrbox.money import Stake
from lcrbox.night.snapshot import GIVEN_UP, PLAYING, RECENT_ROLLS, SeatedGame
from lcrbox.people.person import Labels
from lcrbox.records import Json, game_check
from lcrbox.store.sql_table import BadRow
from lcrbox.store.tables import GAMES, PEOPLE, ROLLS, SEATS, GameRow, RollRow, SeatRow, listed


class BadGame(BadRow):
    """A row of this game is damaged or missing."""

    def __init__(self, number: int, cause: object) -> None:
        super().__init__(f"in game {number}, {cause}")
        self.number = number


class StoredGame(NamedTuple):
    """A game's rows. Someone who was merged into another person has that person's id."""

    row: GameRow
    seats: list[SeatRow]
    rolls: list[RollRow]

    @property
    def names(self) -> list[str]:
        """Each seat's label. Someone who was forgotten is a former player."""
        return [seat.name or Labels().forgotten.format(number=seat.person) for seat in self.seats]

    @property
    def computers(self) -> list[int]:
        """The seats that rolled by themselves."""
        return [seat.seat for seat in self.seats if seat.is_computer]

    def record(self) -> Json:
        """Return the game as `lcrbox history --json` prints it."""
        row = self.row
        record: Json = {
            "seed": row.seed,
            "fingerprint": row.fingerprint,
            "rules": row.rules,
            "players": row.players,
            "tokens": row.tokens,
            "first": row.first,
            "roll_off": row.roll_off,
            "winner": row.winner,
            "number": row.number,
            "night": row.night,
            "date": row.date,
            "status": row.status,
            "names": self.names,
            "ids": [seat.person for seat in self.seats],
            "computers": self.computers,
            "fixed_seed": row.fixed_seed,
        }
        if row.stake_cents:
            record |= {"stake_cents": row.stake_cents, "currency": row.currency}
        if row.is_coins:
            record["pay"] = "coins"
        if row.prize:
            record["prize"] = row.prize
        record["check"] = game_check(record, row.rolls)
        return record | {"rolls": [roll_record(roll) for roll in self.rolls]}

    def seated(self, seed: str) -> SeatedGame:
        """Return the game to play on from. Only its last rolls go through the rules again."""
        row = self.row
        earlier = self.rolls[:-RECENT_ROLLS]
        recent = self.rolls[-RECENT_ROLLS:]
        game = start_of(row, seed)
        table = game.start
        dice = game.dice
        if earlier:
            thrown = sum(len(each.faces) for each in earlier)
            _, dice = dice.throw(thrown, sides(table.rules))
            last = earlier[-1]
            table = replace(table, tokens=last.tokens, center=last.center, roller=recent[0].seat)
        rolls = []
        for stored in recent:
            roll, dice = next_roll(table, dice, stored.takes)
            rolls.append(roll)
            table = roll.after
        stake = Stake(row.stake_cents, row.currency, row.is_coins) if row.stake_cents else None
        return SeatedGame(
            number=row.number,
            night=row.night,
            game=replace(game, dice=dice, rolls=tuple(rolls)),
            ids=tuple(seat.person for seat in self.seats),
            names=tuple(self.names),
            computers=tuple(self.computers),
            stake=stake,
            fixed_seed=row.fixed_seed,
            given_up=row.status == GIVEN_UP,
            date=row.date or "",
            played_for=row.prize,
            earlier_rolls=len(earlier),
            earlier_pot=max((each.center for each in earlier), default=0),
        )


def start_of(row: GameRow, seed: str) -> Game:
    """Return a stored game as it was before its first roll."""
    first = None if row.roll_off else row.first
    return new_game(
        bytes.fromhex(seed), row.players, rules=row.rules, tokens=row.tokens, first=first
    )


def roll_record(roll: RollRow) -> Json:
    """Return a stored roll as `lcrbox history --json` prints it."""
    record = {
        "seat": roll.seat,
        "faces": roll.faces,
        "tokens": [*roll.tokens],
        "center": roll.center,
    }
    if roll.takes:
        record["takes"] = [*roll.takes]
    return record


def roll_row(game: int, number: int, roll: Roll) -> RollRow:
    """Return the row that stores this roll of a game."""
    after = roll.after
    return RollRow(game, number, roll.seat, roll.faces, after.tokens, after.center, roll.takes)


def read_game(
    database: sqlite3.Connection, number: int, with_rolls: bool = True
) -> StoredGame | None:
    """Return a game, or None if it is not stored. Call it inside a transaction."""
    try:
        rows = GAMES.select(database, "number = ?", number)
        seats = SEATS.select(database, "game = ?", number)
        rolls = ROLLS.select(database, "game = ?", number) if with_rolls else []
    except BadRow as error:
        raise BadGame(number, error) from None
    if not rows:
        return None
    if len(seats) != rows[0].players or (with_rolls and len(rolls) != rows[0].rolls):
        raise BadGame(number, "a seat or a roll is missing")
    ids = listed(seat.person for seat in seats)
    merged = PEOPLE.select(database, f"id IN {ids} AND merged_into")
    new_ids = {person.id: person.merged_into for person in merged}
    seats = [seat._replace(person=new_ids.get(seat.person, seat.person)) for seat in seats]
    return StoredGame(rows[0], seats, rolls)


def unfinished(database: sqlite3.Connection, number: int) -> GameRow | None:
    """Return this game's row, if it is stored as being in play."""
    rows = GAMES.select(database, "number = ? AND status = ?", number, PLAYING)
    return rows[0] if rows else None


def write_game(database: sqlite3.Connection, seated: SeatedGame) -> None:
    """Store a game, or what is new in it."""
    number = seated.number
    game = seated.game
    seed = None if seated.status == PLAYING else game.seed.hex()
    row = GameRow(
        number=number,
        night=seated.night,
        status=seated.status,
        rules=game.start.rules.value,
        players=game.start.seats,
        tokens=game.start.starting_tokens,
        first=game.start.roller,
        roll_off=game.roll_off,
        rolls=seated.rolls,
        winner=game.winner,
        fingerprint=game.fingerprint,
        seed=seed,
        fixed_seed=seated.fixed_seed,
        date=seated.date or None,
        prize=seated.played_for,
    )
    if stake := seated.stake:
        row = row._replace(
            stake_cents=stake.cents, currency=stake.currency, is_coins=stake.is_coins
        )
    stored = GAMES.select(database, "number = ?", number)
    GAMES.change(database, stored, [row])
    if not stored:
        SEATS.put(database, _seat_rows(seated))
    # The last stored roll goes in again, as a wild die's choice may have changed it.
    last_stored = stored[0].rolls if stored else 0
    first = max(last_stored, seated.earlier_rolls + 1)
    new = enumerate(game.rolls[first - 1 - seated.earlier_rolls :], first)
    ROLLS.put(database, (roll_row(number, count, roll) for count, roll in new))


def _seat_rows(seated: SeatedGame) -> Iterator[SeatRow]:
    for seat, (person, name) in enumerate(zip(seated.ids, seated.names, strict=True), 1):
        yield SeatRow(seated.number, seat, person, name, is_computer=seat in seated.computers)
