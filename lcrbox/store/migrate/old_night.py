"""Gives the players of an old night ids that last, and reads its record with those ids.

The old formats numbered each night's players afresh, so only a label can link two nights.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from lcrbox.money import Entry, Payment
from lcrbox.money.account import account_of
from lcrbox.money.payments import simplified
from lcrbox.night.scores import Scores
from lcrbox.night.snapshot import SeatedGame
from lcrbox.people import Person, name_key
from lcrbox.people.colours import COLOURS
from lcrbox.people.person import COMPUTER_NAMES
from lcrbox.records import Json


class Family:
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
        """Keep these people as their night left them, if they are among those who last."""
        self.lasting |= {person.id: person for person in people if person.id in self.lasting}


def _label_key(person: Person) -> object:
    """The number beside an emoji was only that night's seat, so it tells nobody apart."""
    is_an_emoji = person.name and person.goes_by_number
    number = 0 if is_an_emoji else person.number
    return person.is_computer, name_key(person.name), number


class OldNight:
    """Gathers one night. `people` are by that night's own ids, and all else has the new ones.

    `record` is empty in format 1, and if it is damaged.
    """

    def __init__(self, number: int, record: Json, family: Family) -> None:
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
        """Translate this night's ids, leaving out any that it does not know."""
        return tuple(self.people[each].id for each in old_ids if each in self.people)

    def by_new_id(self, by_old_id: Json) -> dict[int, int]:
        """Translate the keys of one of the record's tallies."""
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
