"""Holds everyone whom the box knows, by id."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lcrbox.people.person import Person


@dataclass(frozen=True)
class Directory:
    """The known people. A start leaves out those with no name whose night and debts are over.

    `last_id` is the highest id that was ever given, so that none is given twice.
    """

    by_id: Mapping[int, Person] = field(default_factory=dict)
    last_id: int = 0

    def __getitem__(self, person_id: int) -> Person:
        return self.by_id[person_id]

    def __contains__(self, person_id: int) -> bool:
        return person_id in self.by_id and not self[person_id].merged_into

    @property
    def named(self) -> list[Person]:
        """Everyone with a name, in the order in which the box met them."""
        return [person for person in self.by_id.values() if person.name]

    def updated(self, *changed: Person) -> "Directory":
        """Return the directory with these people added or replaced."""
        if all(self.by_id.get(person.id) == person for person in changed):
            return self
        by_id = {**self.by_id, **{person.id: person for person in changed}}
        return Directory(by_id, max(self.last_id, *(person.id for person in changed)))

    def without(self, person_id: int) -> "Directory":
        """Return the directory without this person. Their id is not given again."""
        kept = {each: person for each, person in self.by_id.items() if each != person_id}
        return replace(self, by_id=kept)

    def merged(self, source: Person, target: Person) -> "Directory":
        """Make two people one. The source's id stays, to lead their old games to the target."""
        target = target.with_games(source.game_numbers)
        target = target._replace(phone=target.phone or source.phone)
        if source.name and not target.name:
            target = target._replace(name=source.name, number=source.number, only_night=0)
        aliases = [
            Person(each.id, merged_into=target.id, forgotten_before=each.forgotten_before)
            for each in (source, *self._aliases_of(source))
        ]
        return self.updated(target, *aliases)

    def forgotten(self, person: Person, next_game: int) -> "Directory":
        """Erase someone's name and phone, under every id that they have had."""
        blank = person._replace(name="", number=0, only_night=0, phone="")
        everyone = (blank, *self._aliases_of(person))
        return self.updated(*(each._replace(forgotten_before=next_game) for each in everyone))

    def after_night(self, night: int) -> "Directory":
        """Return the directory once a night is over. Those with no name now go by that night."""
        nameless = (each for each in self.by_id.values() if each.number and not each.name)
        tonights = (each for each in nameless if not (each.only_night or each.is_computer))
        return self.updated(*(each._replace(only_night=night, phone="") for each in tonights))

    def _aliases_of(self, person: Person) -> list[Person]:
        return [each for each in self.by_id.values() if each.merged_into == person.id]
