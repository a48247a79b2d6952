"""Converts a store of format 1, 2 or 3. No other file knows of those formats.

They kept JSON in three tables: `games`, `rolls`, and `state`, which had a record of each night's
own people and money. Format 2 kept balances where format 3 kept payments. Format 1 had no such
records, no ids and no checksums, so its nights are worked out from their games.

_OldStore reads the file. _Family and _OldNight give each night's players ids that last.
_Migration writes the nights in order, and `_tonight` makes the snapshot that the box starts from.
"""

import itertools
import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from lcrbox.game import Game
from lcrbox.money import Entry, Journal, Kind, Payment, Stake
from lcrbox.money.account import account_of
from lcrbox.money.journal import staking
from lcrbox.money.payments import balances, simplified
from lcrbox.night.guests import Guests
from lcrbox.night.name_matching import matched
from lcrbox.night.roster import Roster, Visit
from lcrbox.night.scores import Pot, Scores
from lcrbox.night.snapshot import GIVEN_UP, PLAYING, WON, Loss, Lost, Night, SeatedGame, Snapshot
from lcrbox.people import Directory, Person, name_key
from lcrbox.people.colours import COLOURS
from lcrbox.people.person import COMPUTER_NAMES
from lcrbox.progress import Progress, first_half, second_half
from lcrbox.records import Json, checked_start, checksum, game_check
from lcrbox.settings import SEATING, SETTINGS, Layers
from lcrbox.settings.model import MAX_TOKENS
from lcrbox.settings.seating import MAX_SEATS, Seating
from lcrbox.settings.stake import MOST_STAKE
from lcrbox.store import database, tables, writer
from lcrbox.store.games import write_game
from lcrbox.store.raw_pages import rows_in
from lcrbox.store.rethrow import BadRoll, rethrown
from lcrbox.store.secret import Secret

OLD_TABLES = (
    "games (number INTEGER PRIMARY KEY, game TEXT NOT NULL)",
    "rolls (game INTEGER NOT NULL, number INTEGER NOT NULL, roll TEXT NOT NULL,"
    " PRIMARY KEY (game, number)) WITHOUT ROWID",
    "state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
)
KEPT_AS = "before-upgrade.db"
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


def convert(
    path: Path, target: sqlite3.Connection, on_progress: Progress
) -> tuple[Secret, list[Loss], str] | None:
    """Fill a new store from an old file. Return None if the file has nothing that can be read.

    Otherwise return its secret, its losses, and a name to keep it under if it is undamaged.
    """
    is_damaged = not (is_older(path) and _is_sound(path))
    if is_damaged:
        rows = _from_raw_pages(path, first_half(on_progress))
        on_progress = second_half(on_progress)
    else:
        rows = sqlite3.connect(path, timeout=2)
    with closing(rows):
        old = _OldStore(rows, path.stat().st_size, is_damaged)
        if is_damaged and old.is_empty:
            return None
        migration = _Migration(old, target)
        for game in old.games():
            on_progress(game.number / old.last_game)
            migration.add(game)
        snapshot = migration.finish()
    tables.LOSSES.put(target, old.losses)
    is_sound = not (old.is_damaged or old.losses)
    copy_name = KEPT_AS if is_sound else ""
    return Secret.of(snapshot), old.losses, copy_name


def _without_spaces(text: str) -> str:
    return "".join(text.split())


@contextmanager
def _ignoring_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        if not database.is_damage(error):
            raise


def _is_sound(path: Path) -> bool:
    with _ignoring_damage(), closing(sqlite3.connect(path, timeout=2)) as old:
        database.check_structure(old)
        return True
    return False


def _from_raw_pages(path: Path, on_progress: Progress) -> sqlite3.Connection:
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


class _OldStore:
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
        "number": _is_from(number, number, facts["number"]),
        "night": _is_from(1, number, facts["night"]),
        "players": _is_from(2, MAX_SEATS, facts["players"]),
        "tokens": _is_from(1, MAX_TOKENS, facts["tokens"]),
        "status": facts["status"] in statuses,
        "names": len(set(names)) == len(names) == facts["players"] and all(map(_is_text, names)),
        "computers": all(_is_from(1, len(names), seat) for seat in facts["computers"]),
        "stake": not has_stake or _is_from(1, 100 * MOST_STAKE, facts["stake_cents"]),
        "currency": not has_stake or _is_text(facts["currency"]),
    }
    for key, is_right in verdicts.items():
        if not is_right:
            raise ValueError(f"its {key} cannot be right")


def _is_from(least: int, most: int, value: object) -> bool:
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


class _Family:
    """The people who last. One label, such as "Sam" or "Sam 2", is one person on every night."""

    def __init__(self) -> None:
        self.last_id = 0
        self.lasting: dict[int, Person] = {}
        self._ids_by_label: dict[object, list[int]] = defaultdict(list)
        self._readings: set[str] = set()

    def recognised(self, old: Person, taken: set[int]) -> Person | None:
        """Find a player among those who are not yet `taken`. They get this night's spelling."""
        for person_id in self._ids_by_label.get(_label_key(old), ()):
            if person_id not in taken:
                person = self.lasting[person_id]._replace(name=old.name, colour=old.colour)
                return person._replace(number=old.number) if old.goes_by_number else person
        return None

    def added(self, old: Person, tonights: set[str]) -> Person:
        """Give a new id to someone whom no earlier night had. `tonights` are readings in use."""
        self.last_id += 1
        person = old._replace(id=self.last_id)
        taken = tonights if person.goes_by_number else tonights | self._readings
        is_unlabelled = person.goes_by_number and not person.number
        if is_unlabelled or person.readings & taken:
            person = person.numbered(taken, first=max(1, old.number))
        if person.name or person.is_computer:
            self.lasting[person.id] = person
            self._ids_by_label[_label_key(old)].append(person.id)
        if not person.goes_by_number:
            self._readings |= person.readings
        return person

    def update(self, people: Iterable[Person]) -> None:
        self.lasting |= {person.id: person for person in people if person.id in self.lasting}


def _label_key(person: Person) -> object:
    """The number beside an emoji was only that night's seat, so it tells nobody apart."""
    is_an_emoji = person.name and person.goes_by_number
    number = 0 if is_an_emoji else person.number
    return person.is_computer, name_key(person.name), number


class _OldNight:
    """Gathers one night. `people` are by that night's own ids, and all else has the new ones.

    `record` is empty in format 1, and if it is damaged.
    """

    def __init__(self, number: int, record: Json, family: _Family) -> None:
        self.number = number
        self.record = record
        self.people: dict[int, Person] = {}
        self.entries: list[Entry] = []
        self.scores = Scores()
        self.last_game: SeatedGame | None = None
        self.needs_a_record = False
        self._family = family
        self._format_1_ids: dict[str, int] = {}
        fields = ("id", "name", "number", "colour", "is_computer")
        players = record.get("players", ())
        self._add_people([Person(*(each[key] for key in fields)) for each in players])

    def with_new_ids(self, game: SeatedGame) -> SeatedGame:
        """Enter a game for each of its players, and return it with their new ids."""
        self.needs_a_record |= bool(game.ids)
        old_ids = game.ids or tuple(map(self._format_1_id, game.names))
        unknown = [(seat, each) for seat, each in enumerate(old_ids, 1) if each not in self.people]
        self._add_people([_from_label(game, seat, old_id) for seat, old_id in unknown])
        for old_id in old_ids:
            self.people[old_id] = self.people[old_id].with_game(game.number)
        return replace(game, night=self.number, ids=self.new_ids(old_ids))

    def new_ids(self, old_ids: Iterable[int]) -> tuple[int, ...]:
        return tuple(self.people[each].id for each in old_ids if each in self.people)

    def by_new_id(self, by_old_id: Json) -> dict[int, int]:
        known = (each for each in by_old_id if int(each) in self.people)
        return {self.people[int(each)].id: by_old_id[each] for each in known}

    def payments(self, *keys: str) -> list[Payment]:
        """Return the payments in these lists of the record."""
        payments = []
        for key in keys:
            for each in self.record.get(key, ()):
                payer, payee = self.new_ids([each["payer"], each["payee"]])
                payments.append(Payment(payer, payee, each["cents"], each["currency"]))
        return payments

    def due(self) -> list[Payment]:
        """Return the debts as they were shown, or else as the games give them."""
        if not self.record:
            return list(account_of(self.entries).due)
        format_2_balances = [
            Payment(0, person, cents, currency)
            for currency, balance in self.record.get("balances", {}).items()
            for person, cents in self.by_new_id(balance).items()
        ]
        return [*self.payments("promised", "tab"), *simplified(format_2_balances)]

    def _format_1_id(self, name: str) -> int:
        """In format 1, one name in one night is one player."""
        return self._format_1_ids.setdefault(name, len(self._format_1_ids) + 1)

    def _add_people(self, players: list[Person]) -> None:
        """Known people go first, so that a newcomer never takes one's label."""
        for old in players:
            taken = {person.id for person in self.people.values()}
            if person := self._family.recognised(old, taken):
                self.people[old.id] = person
        for old in players:
            if old.id not in self.people:
                readings = {each for person in self.people.values() for each in person.readings}
                self.people[old.id] = self._family.added(old, readings)


def _from_label(game: SeatedGame, seat: int, old_id: int) -> Person:
    """Undo what the box added to a name: "Ben 5" is the second Ben, and "Seat 4" has no name."""
    label = game.names[seat - 1]
    colour = COLOURS[(old_id - 1) % len(COLOURS)]
    person = Person(old_id, label, colour=colour, is_computer=seat in game.computers)
    if person.is_computer and label in COMPUTER_NAMES:
        return person._replace(name="", number=COMPUTER_NAMES.index(label) + 1)
    if numbered := re.fullmatch(r"(.+) ([0-9]{1,4})", label):
        start, number = numbered.groups()
        nameless = ["Computer"] if person.is_computer else ["Seat", "Player"]
        if start in nameless:
            return person._replace(name="", number=int(number))
        if start in game.names:
            return person._replace(name=start, number=int(number))
    return person


class _Migration:
    """Writes an old store's nights in order. It holds only one at a time."""

    def __init__(self, old: _OldStore, target: sqlite3.Connection) -> None:
        self._old = old
        self._target = target
        self._family = _Family()
        self._night = self._opened(1)
        stated: Any = old.place.get("night", old.format_1_state("night").get("number"))
        # This is 0 if the row that gives it is damaged.
        self._tonight: int = stated if _is_from(1, old.last_game + 1, stated) else 0

    def add(self, game: SeatedGame) -> None:
        """Write the next game."""
        self._go_to(min(game.night, self._tonight or game.night))
        night = self._night
        game = night.with_new_ids(game)
        is_in_play = self._is_last(game) and night.number >= self._tonight
        if game.status == PLAYING and not is_in_play:
            game = replace(game, given_up=True)
        write_game(self._target, game)
        night.last_game = game
        night.entries += self._entries_of(game)
        if winner := game.winner_id:
            night.scores = night.scores.after_win(winner, game.biggest_pot, game.rolls)

    def finish(self) -> Snapshot:
        """Write tonight, and return it."""
        next_night = self._night.number + 1
        if not self._tonight and self._old.has_state(f"night {next_night}"):
            self._tonight = next_night
        self._go_to(self._tonight)
        self._check_format_1_sums()
        self._family.update(self._night.people.values())
        latest = self._night.last_game
        if latest and not self._is_last(latest):
            latest = None
        snapshot = _tonight(self._old, self._night, self._family)
        snapshot = snapshot._replace(latest=latest, journal=self._journal())
        tables.TONIGHT.put(self._target, [tables.TonightRow()])
        writer.write(self._target, Snapshot(), snapshot, games=[])
        return snapshot

    def _is_last(self, game: SeatedGame) -> bool:
        return game.number == self._old.last_game

    def _opened(self, number: int) -> _OldNight:
        return _OldNight(number, self._old.state(f"night {number}") or {}, self._family)

    def _go_to(self, number: int) -> None:
        """Write out every night before this one. Those with no name end with their night."""
        while self._night.number < number:
            night = self._night
            writer.write_journal(self._target, Journal(), self._journal())
            self._family.update(night.people.values())
            for person in night.people.values():
                if person.id not in self._family.lasting:
                    tables.PEOPLE.put(self._target, [person._replace(only_night=night.number)])
            self._night = self._opened(night.number + 1)

    def _entries_of(self, game: SeatedGame) -> list[Entry]:
        """Return the money of a game that is over."""
        if game.stake and game.winner_id:
            stakes = self._stakes(game, game.stake)
            cents = sum(each.cents for each in stakes)
            prize = Payment(0, game.winner_id, cents, game.stake.currency)
            return [*stakes, Entry.of(Kind.WINNINGS, prize, game.number)]
        has_coins_owed = self._is_last(game) and self._old.place.get("coins_back")
        if game.stake and game.given_up and has_coins_owed:
            stakes = self._stakes(game, game.stake)
            return [Entry.of(Kind.COINS_OWED, each.payment.refund, game.number) for each in stakes]
        return []

    def _stakes(self, game: SeatedGame, stake: Stake) -> list[Entry]:
        """What a leaver did not put into a refill is known only for the latest game."""
        tokens = dict.fromkeys(game.ids, game.game.table.put_in)
        if self._is_last(game):
            final = self._night.by_new_id(self._night.record.get("final_stakes", {}))
            tokens = {person: final.get(person, count) for person, count in tokens.items()}
        return staking(game.number, stake, tokens)

    def _journal(self) -> Journal:
        """Return the night's games, its marks, its debts as shown, and then any game in play."""
        night = self._night
        due = night.due()
        should_have_a_record = night.needs_a_record or self._old.has_state(f"night {night.number}")
        if due and should_have_a_record and not night.record:
            self._doubt("its record was damaged, so its debts were counted again from its games")

        game = night.last_game
        deposits = night.payments("deposits", "advances")
        in_play = []
        if game and game.stake and game.status == PLAYING:
            in_play = self._stakes(game, game.stake)
            in_play += [Entry.of(Kind.DEPOSIT, each, game.number) for each in deposits]
        else:
            due += [deposit.refund for deposit in deposits]

        entries = list(night.entries)
        entries += [Entry.of(Kind.PAID, each) for each in night.payments("paid", "advances")]
        if entries or due:
            entries += [Entry(Kind.SUMMED_UP), *(Entry.of(Kind.OWED, each) for each in due)]
        return Journal().added([*entries, *in_play], night.number, night.number)

    def _check_format_1_sums(self) -> None:
        """Format 1 kept running sums by name, which vouch for the stakes in its games."""

        def amounts(owed: Json) -> list[int]:
            return sorted(cents for each in owed.values() for cents in each.values() if cents)

        if self._night.record or not self._old.has_state("night"):
            return
        with suppress(*BAD_JSON):
            stored = self._old.format_1_state("night")["balances"]
            if amounts(stored) == amounts(balances(self._night.due())):
                return
        self._doubt("its games give other sums than it had")

    def _doubt(self, cause: str) -> None:
        self._old.losses.append(Loss(Lost.MONEY, self._night.number, cause))


def _tonight(old: _OldStore, night: _OldNight, family: _Family) -> Snapshot:
    """Return the table, the phones and the menu's choices, as the old box left them."""
    choices = old.state("menu") or old.format_1_state("choices")
    choices = {key: each for key, each in choices.items() if _is_a_choice(each)}
    guests = _guests(old.state("guests") or {}, night)
    roster = _with_a_pages_list(_roster(night, family, guests), choices)
    was_played = any(visit.has_played for visit in roster.visits.values())
    return Snapshot(
        Night(night.number, roster, _scores(night), was_played),
        last_game=old.last_game,
        layers=Layers(choices={key: choices[key] for key in choices if key not in SEATING}),
        guests=guests,
        may_be_another_party=old.place.get("may_be_another_party", False),
    )


def _scores(night: _OldNight) -> Scores:
    if not (record := night.record):
        return night.scores
    return Scores(
        wins=night.by_new_id(record["wins"]),
        comebacks=night.by_new_id(record.get("comebacks", {})),
        stars=night.by_new_id(record.get("stars", {})),
        biggest_pot=Pot(**record["biggest_pot"]),
        longest_game=record["longest_game"],
    )


def _guests(stored: Json, night: _OldNight) -> Guests:
    """Without the night's record, nobody can say whose a phone is."""
    code = stored.get("code", "")
    if not night.record:
        return Guests(code)
    guests = Guests(code, host=stored.get("host", ""))
    for phone, old_id in stored.get("phones", {}).items():
        if old_id in night.people:
            guests = guests.linked(phone, night.people[old_id].id)
    return guests


def _roster(night: _OldNight, family: _Family, guests: Guests) -> Roster:
    people = family.lasting | {each.id: each for each in night.people.values()}
    for phone, person_id in guests.phones.items():
        people[person_id] = people[person_id]._replace(phone=phone)
    known = Directory(dict(sorted(people.items())), family.last_id)
    last_table = night.last_game.ids if night.last_game else ()
    if not (record := night.record):
        everyone = {each.id: Visit(has_played=True) for each in night.people.values()}
        return Roster(known, everyone, seats=last_table, chairs=last_table)

    visits = {}
    for player in record["players"]:
        visit = Visit._make(bool(player.get(field)) for field in Visit._fields)
        # Those who came along from the night before, with no seat, have not been here tonight.
        if visit.has_taken_part or player["id"] in record["seats"]:
            visits[night.people[player["id"]].id] = visit
    chairs = night.new_ids(record.get("chairs", ())) or last_table
    listed = record["listed"]
    seating = Seating(listed["players"], tuple(listed["names"]), tuple(listed["computers"]))
    return Roster(
        known,
        visits,
        seats=night.new_ids(record["seats"]),
        chairs=tuple(each for each in chairs if each in visits),
        listed=seating.digested(),
    )


def _is_a_choice(stored: object) -> bool:
    return isinstance(stored, dict) and stored.keys() >= {"value", "file"}


def _with_a_pages_list(roster: Roster, choices: Json) -> Roster:
    """Seat a page's list of seats, which formats 1 and 2 kept among the menu's choices."""
    chosen = {key: choices[key] for key in SEATING if key in choices}
    with suppress(StopIteration, *BAD_JSON):
        # Each of those choices also has what the settings file said of all three keys.
        players, computers, names = next(iter(chosen.values()))["file"]
        in_file = Seating(players, tuple(names or ()), tuple(computers or ()))
        values = {key: SETTINGS[key].read(choice["value"]) for key, choice in chosen.items()}
        on_the_page = in_file._replace(**values).completed()  # type: ignore[arg-type]
        if on_the_page.players and not roster.listed.players:
            roster = matched(roster, on_the_page)
        return replace(roster, listed=in_file.completed().digested())
    return roster
