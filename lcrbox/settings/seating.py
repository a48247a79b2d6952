"""Combines `players`, `names` and `computers` into the list of seats that a roster starts from."""

import hashlib
from typing import NamedTuple

MIN_SEATS = 3
MAX_SEATS = 60


class Seating(NamedTuple):
    """The seats as the settings list them.

    `players` counts every seat, and None has the table count itself in. `names` run from seat 1,
    and an empty one is a seat with no name. `computers` are seats.
    """

    players: int | None = None
    names: tuple[str, ...] = ()
    computers: tuple[int, ...] = ()

    def completed(self) -> "Seating":
        """Work out the seats from the names if need be, and drop what lies past the last seat."""
        players, names, computers = self
        if players is None and names:
            people = sum(seat not in computers for seat in range(1, len(names) + 1))
            players, _, computers = self.for_people(people)
        if players is None:
            return self
        computers = tuple(sorted(seat for seat in computers if seat <= players))
        return Seating(players, names[:players], computers)

    def overruns(self) -> dict[str, int]:
        """Return the last seat of each of `names` and `computers` that reaches past the table."""
        seats = self.completed().players
        lasts = {"names": len(self.names), "computers": max(self.computers, default=0)}
        return {key: last for key, last in lasts.items() if seats and last > seats}

    def for_people(self, people: int) -> "Seating":
        """Seat people around the computers, and add computers to make a table."""
        seats = 0
        while seats < MAX_SEATS and (people or seats + 1 in self.computers):
            seats += 1
            if seats not in self.computers:
                people -= 1
        kept = sorted(seat for seat in self.computers if seat <= seats)
        added = range(seats + 1, MIN_SEATS + 1)
        return Seating(max(seats, MIN_SEATS), self.names, (*kept, *added))

    def digested(self) -> "Seating":
        """Return the list with one digest in place of its names. It can be compared, not read."""
        names = "\n".join(self.names).rstrip("\n")
        if not names:
            return self._replace(names=())
        digest = hashlib.sha256(names.encode()).hexdigest()[:16]
        return self._replace(names=(digest,))

    def seats(self) -> list[tuple[str, bool]]:
        """List each seat's name, and whether a computer has it."""
        names = dict(enumerate(self.names, 1))
        numbers = range(1, (self.players or 0) + 1)
        return [(names.get(seat, ""), seat in self.computers) for seat in numbers]


SEATING = Seating._fields
