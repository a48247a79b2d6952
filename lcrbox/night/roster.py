"""Keeps who is here tonight, and who sits where. The settings only give the first list."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from lcrbox.people import Directory, Person, colours, name_key
from lcrbox.settings.seating import MAX_SEATS, MIN_SEATS, Seating


class Visit(NamedTuple):
    """What tonight knows of one person.

    The box first met them tonight if they are `is_new`. It rolls for someone who `is_away`,
    which everyone who picked Leave is too. A latecomer joined through the menu or by phone, and
    so was not part of a count or a list.
    """

    is_new: bool = False
    has_played: bool = False
    has_had_a_phone: bool = False
    is_away: bool = False
    is_latecomer: bool = False
    left_by_phone: bool = False

    @property
    def has_taken_part(self) -> bool:
        """Whether they have done anything that makes them more than a count."""
        return self.has_played or self.has_had_a_phone


@dataclass(frozen=True)
class Roster:
    """Tonight's table. It refers by id to the people in the directory `known`.

    `visits` has everyone of tonight in order of arrival, and `seats` runs clockwise. `chairs` is
    the seating when someone last left, with every leaver still in their place. `listed` is the
    settings' list as it was last seen, so that a restart does not apply it again.
    """

    known: Directory = field(default_factory=Directory)
    visits: Mapping[int, Visit] = field(default_factory=dict)
    seats: tuple[int, ...] = ()
    chairs: tuple[int, ...] = ()
    listed: Seating = field(default_factory=Seating)

    def __getitem__(self, person_id: int) -> Person:
        return self.known[person_id]

    def by_ids(self, ids: Iterable[int]) -> tuple[Person, ...]:
        """Return the people who have these ids."""
        return tuple(self.known[each] for each in ids)

    @property
    def players(self) -> tuple[Person, ...]:
        """Everyone of tonight, with the computers and those who have left."""
        return self.by_ids(self.visits)

    @property
    def seated(self) -> tuple[Person, ...]:
        """The people and computers who have a seat, clockwise."""
        return self.by_ids(self.seats)

    @property
    def present(self) -> tuple[Person, ...]:
        """Those who play in the next game."""
        return tuple(player for player in self.seated if not self.is_away(player))

    @property
    def people(self) -> list[Person]:
        """Those who have a seat, less the computers."""
        return [player for player in self.seated if not player.is_computer]

    @property
    def computers(self) -> list[Person]:
        """The computers that have a seat."""
        return [player for player in self.seated if player.is_computer]

    @property
    def leavers(self) -> list[Person]:
        """The people who had a seat tonight, and have none now."""
        unseated = (player for player in self.players if player.id not in self.seats)
        return [player for player in unseated if not player.is_computer]

    @property
    def absent(self) -> list[Person]:
        """The named people who have not come tonight. Those who played last come first."""
        people = (each for each in self.known.named if not each.is_computer)
        absent = (each for each in people if each.id not in self.visits)
        return sorted(absent, key=lambda person: -person.last_game)

    @property
    def could_join(self) -> list[Person]:
        """Those whom the box offers for a new seat."""
        return [*self.leavers, *self.absent[:MAX_SEATS]]

    @property
    def idle_computers(self) -> list[Person]:
        """The computers with no name that could be seated again."""
        computers = (each for each in self.known.by_id.values() if each.is_computer)
        return [each for each in computers if each.id not in self.seats and not each.name]

    @property
    def fewest_computers(self) -> int:
        """How many computers it takes to bring the people here up to three players."""
        here = sum(not self.is_away(person) for person in self.people)
        return max(0, MIN_SEATS - here) if here else 0

    @property
    def has_room(self) -> bool:
        """Whether one more can be seated."""
        return len(self.seats) < MAX_SEATS

    @property
    def is_smallest(self) -> bool:
        """Whether a computer must take the place of the next player who goes."""
        return len(self.present) <= MIN_SEATS

    @property
    def regulars(self) -> Sequence[Person]:
        """All who are seated, except computers that only sit in for someone away."""
        has_stand_ins = len(self.computers) == self.fewest_computers
        return self.people if has_stand_ins and len(self.people) >= MIN_SEATS else self.seated

    @property
    def seating(self) -> Seating:
        """The table, as a list in the settings would describe it."""
        regulars = self.regulars
        names = [player.name for player in regulars]
        while names and not names[-1]:
            names.pop()
        computers = (seat for seat, player in enumerate(regulars, 1) if player.is_computer)
        return Seating(len(regulars) or None, tuple(names), tuple(computers))

    @property
    def awaits_guests(self) -> bool:
        """Whether a guest has just joined by phone, and computers hold seats that others want."""
        visits = (self.visits[person.id] for person in self.people)
        arrivals = (visit for visit in visits if visit.is_latecomer and not visit.has_played)
        fills_in = len(self.people) < MIN_SEATS and len(self.computers) == self.fewest_computers
        return fills_in and any(visit.has_had_a_phone for visit in arrivals)

    def visit(self, person: Person) -> Visit:
        """Return what tonight knows of someone, which is nothing if they have not come."""
        return self.visits.get(person.id, Visit())

    def is_away(self, person: Person) -> bool:
        """Whether the box rolls for this person."""
        return self.visit(person).is_away

    def has_left(self, person: Person) -> bool:
        """Whether they were here tonight, and have no seat now."""
        return person.id in self.visits and person.id not in self.seats

    def was_removed(self, person: Person) -> bool:
        """Whether they left other than by their own phone."""
        by_choice = person.is_computer or self.visit(person).left_by_phone
        return self.has_left(person) and not by_choice

    def is_just_a_count(self, person: Person) -> bool:
        """Whether nothing is known of them but that they have a seat."""
        return not (person.name or self.visit(person).has_taken_part)

    def is_a_stranger(self, person: Person) -> bool:
        """Whether nothing but tonight's table refers to them."""
        return self.visit(person).is_new and not person.games

    def called(self, typed: str) -> list[Person]:
        """List the people whom a typed name fits, here or not."""
        everyone = (*self.people, *self.leavers, *self.absent)
        return sorted(person for person in everyone if person.is_called(typed))

    def joined(self, person_id: int, after: int | None = None) -> "Roster":
        """Seat someone to the left of `after`, or in their old chair, or after the last person."""
        roster = self.arrived(person_id)._without_a_stand_in()
        seats = [each for each in self.all_chairs() if each in (*roster.seats, person_id)]
        if person_id not in seats or after not in (None, self.old_neighbour(person_id)):
            seats = list(roster.seats)
            if after is None and self.people:
                after = self.people[-1].id
            place = seats.index(after) + 1 if after in seats else len(seats)
            seats.insert(place, person_id)
        roster = replace(roster, seats=tuple(seats)).noted(person_id, left_by_phone=False)
        return roster._with_away(person_id, is_away=False)

    def left(self, person_id: int) -> "Roster":
        """Take away a seat, from the next game. When the last person goes, the computers do too."""
        roster = replace(self, chairs=self.all_chairs())._unseated(person_id)
        computers = len(roster.computers) if roster.people else 0
        return roster.with_computers(computers)

    def away(self, person_id: int) -> "Roster":
        """Mark someone as away. A computer sits in if fewer than three would be left."""
        return self._with_away(person_id, is_away=True)

    def back(self, person_id: int) -> "Roster":
        """Mark someone as here again. Any computer that sat in for them goes."""
        return self._without_a_stand_in()._with_away(person_id, is_away=False)

    def moved(self, person_id: int, place: int) -> "Roster":
        """Put someone at another place in the seats, counted from 0."""
        seats = [seat for seat in self.seats if seat != person_id]
        seats.insert(place, person_id)
        return replace(self, seats=tuple(seats))

    def all_chairs(self) -> tuple[int, ...]:
        """List the seats as they are now, with each leaver after whoever was to their right."""
        chairs = list(self.seats)
        leavers = {each.id for each in self.leavers}
        place = 0
        for person_id in self.chairs:
            if person_id in leavers:
                chairs.insert(place, person_id)
            if person_id in chairs:
                place = chairs.index(person_id) + 1
        return tuple(chairs)

    def old_neighbour(self, leaver: int) -> int | None:
        """Find the person who would be to a leaver's right, were they back in their old chair."""
        ids = {leaver, *(person.id for person in self.people)}
        people = [each for each in self.all_chairs() if each in ids]
        return people[people.index(leaver) - 1] if leaver in people else None

    def with_computers(self, count: int) -> "Roster":
        """Seat this many computers. They go from the end, and come in after the last seat."""
        roster = self
        count = max(count, self.fewest_computers)
        for computer in self.computers[count:]:
            roster = roster._unseated(computer.id)
        while len(roster.computers) < count:
            if idle := roster.idle_computers:
                computer_id = idle[0].id
            else:
                roster, computer_id = roster.with_newcomer(is_computer=True)
            roster = replace(roster.arrived(computer_id), seats=(*roster.seats, computer_id))
        return roster

    def with_people(self, count: int) -> "Roster":
        """Add people with no name until there are this many, or the table is full."""
        roster = self
        while len(roster.people) < count and roster.has_room:
            roster, newcomer = roster.with_newcomer()
            roster = roster.joined(newcomer)
        return roster

    def with_newcomer(
        self, name: str = "", is_computer: bool = False, seat: int = 0
    ) -> tuple["Roster", int]:
        """Add someone whom the box has never met, with no seat yet. Return their id too."""
        colour = colours.least_used(
            [each.colour for each in self.players], [each.colour for each in self.known.named]
        )
        person = Person(self.known.last_id + 1, name, colour=colour, is_computer=is_computer)
        roster = self.updated(self._numbered(person, seat))
        return replace(roster, visits={**self.visits, person.id: Visit(is_new=True)}), person.id

    def arrived(self, person_id: int) -> "Roster":
        """Count a known person among tonight's, with no seat yet."""
        if person_id in self.visits:
            return self
        person = self[person_id]._replace(only_night=0)
        is_unlabelled = person.goes_by_number and not person.number
        if is_unlabelled or any(person.readings & other.readings for other in self.players):
            person = self._numbered(person)
        return replace(self.updated(person), visits={**self.visits, person_id: Visit()})

    def without(self, person_id: int) -> "Roster":
        """Undo someone's arrival. A stranger leaves nothing behind."""
        known = self.known
        if self.is_a_stranger(self[person_id]):
            known = known.without(person_id)
        return replace(
            self,
            known=known,
            visits={each: visit for each, visit in self.visits.items() if each != person_id},
            seats=tuple(each for each in self.seats if each != person_id),
            chairs=tuple(each for each in self.chairs if each != person_id),
        )

    def renamed(self, person_id: int, name: str) -> "Roster":
        """Change someone's name, and their number if it no longer tells them apart."""
        person = self[person_id]
        if name_key(name) == name_key(person.name):
            return self.updated(person._replace(name=name))
        return self.updated(self._numbered(person._replace(name=name, only_night=0)))

    def renumbered(self, person_id: int) -> "Roster":
        """Give someone a number that nobody else has tonight."""
        return self.updated(self._numbered(self[person_id]))

    def recoloured(self) -> "Roster":
        """Make neighbours' colours distinct. A named person's is theirs from their first game."""
        table = self.present
        free = [
            place
            for place, player in enumerate(table)
            if player.is_computer or not player.name or self.is_a_stranger(player)
        ]
        free.sort(key=lambda place: (table[place].is_computer, table[place].id))
        new = colours.recoloured([player.colour for player in table], free)
        return self.updated(*(table[place]._replace(colour=new[place]) for place in free))

    def with_game(self, number: int, ids: Sequence[int]) -> "Roster":
        """Record that these players are in a new game."""
        roster = self.updated(*(player.with_game(number) for player in self.by_ids(ids)))
        for person_id in ids:
            roster = roster.noted(person_id, has_played=True)
        return roster

    def noted(self, person_id: int, **facts: Any) -> "Roster":
        """Change some fields of someone's visit."""
        visit = self.visits[person_id]._replace(**facts)
        return replace(self, visits={**self.visits, person_id: visit})

    def updated(self, *changed: Person) -> "Roster":
        """Replace some people in the directory."""
        return replace(self, known=self.known.updated(*changed))

    def _with_away(self, person_id: int, is_away: bool) -> "Roster":
        roster = self.noted(person_id, is_away=is_away)
        return roster.with_computers(len(roster.computers))

    def _without_a_stand_in(self) -> "Roster":
        """A computer that was needed only to make three players gives its seat to a person."""
        if self.is_smallest and self.computers:
            return self._unseated(self.computers[-1].id)
        return self

    def _unseated(self, person_id: int) -> "Roster":
        """Someone with no name and no game was only a miscount, and so was never here."""
        if self.is_just_a_count(self[person_id]):
            return self.without(person_id)
        return replace(self, seats=tuple(seat for seat in self.seats if seat != person_id))

    def _numbered(self, person: Person, seat: int = 0) -> Person:
        """Pick the lowest number with which someone reads like nobody else.

        Someone with no name goes by their first seat, unless that many people came before.
        """
        rivals = [*self.players]
        if person.goes_by_number:
            # Someone absent may have typed "Player 2" as their name. Others are left out, so
            # that an absent "🎲 Player 2" does not keep that number from tonight's seats.
            rivals += [each for each in self.known.named if any(map(str.isdigit, each.name))]
        else:
            rivals += self.known.named
        if person.is_computer:
            rivals += self.idle_computers
        taken = {each for other in rivals if other.id != person.id for each in other.readings}
        people = [each.id for each in self.players if not each.is_computer]
        earlier = people.index(person.id) if person.id in people else len(people)
        first = 1 if person.is_computer else max(seat, earlier + 1)
        return person.numbered(taken, first)
