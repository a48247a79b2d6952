"""Matches a list of names, from the file, a flag or a page, to the people whom the box knows.

A list never asks a question.
"""

from collections import defaultdict
from dataclasses import replace

from lcrbox.night.identity import could_be, merged
from lcrbox.night.roster import Roster
from lcrbox.night.snapshot import Snapshot
from lcrbox.people import Person, name_key
from lcrbox.settings.seating import Seating

# Each seat of a list has a name, and says whether a computer has it.
Seats = list[tuple[str, bool]]
# The people who have been matched so far are kept by their place in the list.
Found = dict[int, Person]


def with_list(now: Snapshot, seating: Seating) -> Snapshot:
    """Seat a list. A known name, put on a seat that had none, says who has been sitting there."""
    before = now.roster
    for place, person in _by_name_or_label(before, seating.seats()).items():
        seat = before.seated[place] if place < len(before.seats) else None
        is_nameless = seat and not (seat.name or seat.is_computer or person.is_computer)
        is_arriving = person.id not in before.visits
        if seat and is_nameless and is_arriving and could_be(before, seat, person):
            now = merged(now, seat, person)
    return now.with_roster(matched(now.roster, seating))


def with_dropped_people(roster: Roster, seating: Seating) -> Seating:
    """Fill a list's new seats with the people whom a shorter list dropped."""
    names = [name for name, _ in seating.seats()]
    computers = set(seating.computers)
    new_places = range(len(roster.regulars), len(names))
    for place, person in zip(new_places, _dropped(roster), strict=False):
        names[place] = person.label
        computers.discard(place + 1)
    return Seating(seating.players, tuple(names), tuple(sorted(computers)))


def matched(roster: Roster, seating: Seating) -> Roster:
    """Seat a list. Whoever is missing from it has left, and a name that is unknown is new."""
    seats = seating.seats()
    found = _by_name_or_label(roster, seats)
    by_name = set(found)
    found |= _newly_named(roster, seats, found)
    for is_computer in (False, True):
        found |= _nameless(roster, seats, found, is_computer)

    before = roster
    roster = replace(roster, chairs=roster.all_chairs())
    for person in before.seated:
        # A name that was typed and replaced before any game was a slip.
        if person not in found.values() and not before.visit(person).has_taken_part:
            roster = roster.without(person.id)
    ids = []
    for place, (name, is_computer) in enumerate(seats):
        if not (player := found.get(place)):
            roster, newcomer = roster.with_newcomer(name, is_computer, seat=place + 1)
            ids.append(newcomer)
            continue
        roster = roster.arrived(player.id)
        if player.id not in before.seats or is_computer:
            roster = roster.noted(player.id, is_away=False, left_by_phone=False)
        # Someone who was listed by their label must not have it become their name.
        if place not in by_name or name_key(name) == name_key(player.name):
            roster = roster.updated(roster[player.id]._replace(is_computer=is_computer))
            roster = roster.renamed(player.id, name)
        ids.append(player.id)
    roster = replace(roster, seats=tuple(ids))
    # More computers may be needed, to sit in for those who are away.
    return roster.with_computers(len(roster.computers))


def counted(roster: Roster, people: int) -> Roster:
    """Seat this many people, round any computers that the settings list."""
    if roster.people:
        # These came in by phone during the count, and are among those who were counted.
        return roster.with_people(people)
    computers = () if roster.listed.players else roster.listed.computers
    return matched(roster, Seating(computers=computers).for_people(people))


def _dropped(roster: Roster) -> list[Person]:
    """List those who lost their seat without picking Leave, in the order in which they sat."""
    chairs = roster.by_ids(roster.all_chairs())
    return [each for each in chairs if roster.has_left(each) and not roster.is_away(each)]


def _by_name_or_label(roster: Roster, seats: Seats) -> Found:
    found = _by_name(roster, seats)
    return found | _by_label(roster, seats, found)


def _by_name(roster: Roster, seats: Seats) -> Found:
    """Namesakes match in order: of their seats, or of their ids if one is coming back."""
    places = defaultdict(list)
    for place, (name, _) in enumerate(seats):
        if name:
            places[name_key(name)].append(place)
    # Tonight's leavers are likelier to be meant than people from other nights.
    unseated = [each for each in roster.known.named if each.id not in roster.seats]
    unseated.sort(key=lambda each: each.id not in roster.visits)
    found: Found = {}
    for name, wanted in places.items():
        here = [each for each in roster.seated if each.name and name_key(each.name) == name]
        others = [each for each in unseated if name_key(each.name) == name]
        back = others[: max(0, len(wanted) - len(here))]
        in_order = sorted(here + back) if back else here
        found.update(zip(wanted, in_order, strict=False))
    return found


def _by_label(roster: Roster, seats: Seats, found: Found) -> Found:
    """People type what the box shows, such as "Sam 2" or "Player 5"."""
    people = (*roster.absent, *roster.leavers, *roster.people)
    labels = {name_key(each.label): each for each in people if each not in found.values()}
    return {
        place: labels.pop(name_key(name))
        for place, (name, _) in enumerate(seats)
        if place not in found and name_key(name) in labels
    }


def _newly_named(roster: Roster, seats: Seats, found: Found) -> Found:
    """To name a seat which had no name is to name whoever sits there."""
    sitting = zip(seats, roster.seated, strict=False)
    return {
        place: player
        for place, ((name, is_computer), player) in enumerate(sitting)
        if name and not player.name and is_computer == player.is_computer
        if place not in found and player not in found.values()
    }


def _nameless(roster: Roster, seats: Seats, found: Found, is_computer: bool) -> Found:
    """They keep their order. If their number changes, those who can keep their seats do."""

    def is_free(player: Person) -> bool:
        same_kind = player.is_computer == is_computer and not player.name
        return same_kind and player not in found.values()

    places = [place for place, seat in enumerate(seats) if seat == ("", is_computer)]
    here = {place: player for place, player in enumerate(roster.seated) if is_free(player)}
    staying = {}
    if len(places) != len(here):
        staying = {place: here.pop(place) for place in places if place in here}
    spare = roster.idle_computers if is_computer else _dropped(roster)
    unseated = filter(is_free, spare)
    empty = (place for place in places if place not in staying)
    return staying | dict(zip(empty, (*here.values(), *unseated), strict=False))
