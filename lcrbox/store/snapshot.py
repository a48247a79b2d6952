"""Reads the snapshot that the box starts from, and recounts a night whose sums are damaged."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import replace

from lcrbox.night.guests import Guests
from lcrbox.night.ledger import Ledger, balances
from lcrbox.night.player import COLOURS, COMPUTER_NAMES, Player
from lcrbox.night.roster import Roster
from lcrbox.night.snapshot import Damage, Night, Snapshot
from lcrbox.settings import Layers
from lcrbox.store import reader
from lcrbox.store.checks import Json, StoredGame, shape_checked
from lcrbox.store.database import is_blank
from lcrbox.store.reader import DamagedGame
from lcrbox.store.rows import coins_from, seated_from


def load_snapshot(database: sqlite3.Connection) -> Snapshot:
    if is_blank(database):
        return Snapshot()
    place = reader.state(database, "place")
    night = place and reader.night(database, place["night"])
    if not (place and night):
        return _recounted(database, place)

    last = max(place["last_game"], reader.highest_number(database))
    last_night = reader.night(database, place["last_night"]) if place["last_night"] else None
    snapshot = Snapshot(
        night,
        last_night=last_night,
        layers=_choices(database),
        last_game=last,
        guests=Guests(**reader.state(database, "guests") or {}),
        coins_back=coins_from(place["coins_back"]) if place.get("coins_back") else None,
        may_be_another_party=place.get("may_be_another_party", False),
    )
    if any(reader.is_damaged(database, key) for key in ("menu", "guests")):
        snapshot = snapshot._replace(damage=Damage(0, touches_sums=False))
    if not place["has_latest"]:
        return snapshot
    latest = reader.game(database, place["last_game"], recent_only=True)
    if isinstance(latest, DamagedGame):
        night = replace(night, ledger=night.ledger.after_giving_up())
        return snapshot._replace(night=night, damage=Damage(latest.number, touches_sums=False))
    return snapshot._replace(latest=seated_from(latest))


def _recounted(database: sqlite3.Connection, place: Json | None) -> Snapshot:
    """Works out tonight and the night before from their games, for format 1 or a damaged night."""
    last = reader.highest_number(database)
    old_record = _format_1_state(database, "night")
    number = place["night"] if place else _tonights_number(database, old_record, last)
    games: list[StoredGame] = []
    lost: list[int] = []
    for game in reader.games_backwards(database, last):
        if isinstance(game, DamagedGame) or game.facts["night"] > number:
            if not games or games[0].facts["night"] == number:
                lost.append(game.number if isinstance(game, DamagedGame) else game.facts["number"])
        elif game.facts["night"] < number - 1:
            break
        else:
            games.insert(0, game)

    before, tonight = Recount(number - 1), Recount(number)
    games = [(tonight if game.facts["night"] == number else before).add(game) for game in games]
    latest = seated_from(games[-1]) if games and games[-1].facts["number"] == last else None
    last_night = reader.night(database, number - 1) or before.night
    snapshot = Snapshot(
        tonight.night,
        latest,
        last_night if last_night.ledger.games else None,
        _choices(database),
        last,
    )
    if stored := reader.night(database, number):
        return snapshot._replace(night=stored, damage=Damage(max(lost, default=0), False))
    if _sums_agree(old_record, tonight.night):
        return snapshot._replace(damage=Damage(last, touches_sums=False) if last in lost else None)
    is_new = not last and not reader.has_place(database)
    return snapshot._replace(damage=None if is_new else Damage(max(lost, default=0), True))


def _tonights_number(database: sqlite3.Connection, old_record: Json, last: int) -> int:
    """Tonight is the last sound game's night or, if the store says so, the one after."""
    sound = (
        game for game in reader.games_backwards(database, last) if isinstance(game, StoredGame)
    )
    played = next((game.facts["night"] for game in sound), 1)
    recorded = old_record.get("number")
    if type(recorded) is int and 1 <= recorded <= last + 1:
        return recorded
    return played + 1 if reader.raw_state(database, f"night {played + 1}") else int(played)


def _sums_agree(old_record: Json, night: Night) -> bool:
    """Format 1 kept running sums by name, which vouch for the stakes in its games."""

    def amounts(owed: Json) -> list[int]:
        return sorted(cents for balance in owed.values() for cents in balance.values() if cents)

    with suppress(ValueError), shape_checked():
        same_wins = sum(old_record["wins"].values()) == night.ledger.games
        return same_wins and amounts(old_record["balances"]) == amounts(balances(night.ledger.tab))
    return False


def _choices(database: sqlite3.Connection) -> Layers:
    return Layers(choices=reader.state(database, "menu") or _format_1_state(database, "choices"))


def _format_1_state(database: sqlite3.Connection, key: str) -> Json:
    with suppress(ValueError), shape_checked():
        return dict(json.loads(reader.raw_state(database, key) or b"{}"))
    return {}


class Recount:
    """Works out a night's people and sums from its games. Format 1 kept names, and no ids."""

    def __init__(self, number: int) -> None:
        self.number = number
        self._ids: dict[str, int] = {}
        self._players: dict[int, Player] = {}
        self._seats: tuple[int, ...] = ()
        self._ledger = Ledger()

    def add(self, game: StoredGame) -> StoredGame:
        """A game with no ids gets them by its names: one name in one night is one player."""
        if "ids" not in game.facts:
            ids = [self._ids.setdefault(name, len(self._ids) + 1) for name in game.facts["names"]]
            game = game._replace(facts=game.facts | {"ids": ids})
        seated = seated_from(game)
        self._seats = seated.ids
        for seat, player_id in enumerate(seated.ids, 1):
            self._players[player_id] = _player(game.facts, seat)
        if result := seated.result:
            self._ledger = self._ledger.after_win(result)
        return game

    @property
    def night(self) -> Night:
        """Its people sit as they did in its last game."""
        roster = Roster(tuple(sorted(self._players.values())), self._seats)
        return Night(self.number, roster, self._ledger)


def _player(game: Json, seat: int) -> Player:
    """Undoes what the box added to a name: "Ben 5" is the second Ben, and "Seat 4" has no name."""
    player_id, label = game["ids"][seat - 1], game["names"][seat - 1]
    colour, is_computer = COLOURS[(player_id - 1) % len(COLOURS)], seat in game["computers"]
    player = Player(player_id, label, colour=colour, is_computer=is_computer, has_played=True)
    start, _, number = label.rpartition(" ")
    if is_computer and label in COMPUTER_NAMES:
        return player._replace(name="", number=COMPUTER_NAMES.index(label) + 1)
    if start in ("Seat", "Player") and number.isdecimal() and len(number) < 5 and not is_computer:
        return player._replace(name="", number=int(number))
    if number == str(seat) and start in game["names"][: seat - 1]:
        return player._replace(name=start, number=seat)
    return player
