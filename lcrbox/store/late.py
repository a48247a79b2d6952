"""Joins what was played while the store could not be read to what the store turns out to hold."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from lcrbox.money import Entry, Journal
from lcrbox.night.identity import merged
from lcrbox.night.night_actions import cut_off
from lcrbox.night.snapshot import SeatedGame, Snapshot
from lcrbox.people import Person

T = TypeVar("T")


def joined(
    stored: Snapshot, played: Snapshot, games: Iterable[SeatedGame]
) -> tuple[Snapshot, list[SeatedGame]]:
    """End the stored night, and number the people, nights and games since to follow its own.

    Return the whole, and the games that have changed. Its totals are still the stored ones.
    """
    choices = {**stored.choices, **played.choices}
    before = cut_off(stored._replace(layers=played.layers))
    shift = _Shift(before)
    roster = played.roster
    scores = played.scores
    guests = played.guests
    people = [shift.person(each) for each in roster.known.by_id.values()]
    entries = [shift.entry(each) for its_own in played.journal.entries.values() for each in its_own]
    earlier = (entry for its_own in before.journal.entries.values() for entry in its_own)
    now = played._replace(
        night=replace(played.night, number=played.night.number + shift.nights),
        journal=Journal.of([*earlier, *entries]),
        latest=played.latest and shift.game(played.latest),
        last_game=played.last_game + shift.games,
        layers=replace(played.layers, choices=choices),
        guests=guests._replace(
            phones={phone: shift.id(each) for phone, each in guests.phones.items()},
            places_had={phone: shift.ids(each) for phone, each in guests.places_had.items()},
            screens=guests.screens | before.guests.screens,
        ),
        was_read=True,
        totals=before.totals,
        stories=(),
    )
    now = now.with_roster(
        replace(
            roster,
            known=before.roster.known.updated(*people),
            visits=shift.keys(roster.visits),
            seats=shift.ids(roster.seats),
            chairs=shift.ids(roster.chairs),
        )
    )
    now = now.with_scores(
        replace(
            scores,
            wins=shift.keys(scores.wins),
            comebacks=shift.keys(scores.comebacks),
            stars=shift.keys(scores.stars),
        )
    )
    for person in people:
        now = _recognised(now, person, before)
    return now, [*filter(None, [before.latest]), *map(shift.game, games)]


def _recognised(now: Snapshot, person: Person, before: Snapshot) -> Snapshot:
    """Someone with the label of a person whom the store knows is that person."""
    if not (person.name or person.is_computer):
        return now
    known = before.roster.known.by_id.values()
    alike = (each for each in known if each.is_computer == person.is_computer)
    if same := next((each for each in alike if each.readings == person.readings), None):
        return merged(now, person, now.roster[same.id])
    if not person.name:
        return now
    return now.with_roster(now.roster.renumbered(person.id))


class _Shift:
    """Adds the store's last id, night and game to those that began again from 1.

    A 0 means none, so it stays 0.
    """

    def __init__(self, before: Snapshot) -> None:
        self.people = before.roster.known.last_id
        self.nights = before.night.number - 1
        self.games = before.last_game

    def id(self, person_id: int) -> int:
        return person_id and person_id + self.people

    def ids(self, ids: Iterable[int]) -> tuple[int, ...]:
        return tuple(map(self.id, ids))

    def keys(self, by_id: Mapping[int, T]) -> dict[int, T]:
        return {self.id(each): value for each, value in by_id.items()}

    def person(self, person: Person) -> Person:
        shifted = person._replace(
            id=self.id(person.id),
            games="",
            only_night=person.only_night and person.only_night + self.nights,
            merged_into=self.id(person.merged_into),
            forgotten_before=person.forgotten_before and person.forgotten_before + self.games,
        )
        return shifted.with_games(number + self.games for number in person.game_numbers)

    def entry(self, entry: Entry) -> Entry:
        return entry._replace(
            night=entry.night + self.nights,
            entered_on=entry.entered_on + self.nights,
            game=entry.game and entry.game + self.games,
            payer=self.id(entry.payer),
            payee=self.id(entry.payee),
        )

    def game(self, game: SeatedGame) -> SeatedGame:
        number = game.number + self.games
        return replace(game, number=number, night=game.night + self.nights, ids=self.ids(game.ids))
