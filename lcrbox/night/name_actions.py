"""Applies the actions on names: adding people by name, renaming, merging and forgetting."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import assert_never

from lcrbox.night import actions, guards
from lcrbox.night.identity import could_be, identified, merged
from lcrbox.night.phone_actions import given_if_safe, seated_again
from lcrbox.night.questions import (
    About,
    Answer,
    AnswerOption,
    Answers,
    Cause,
    Question,
    Refused,
    TypedName,
)
from lcrbox.night.roster import Roster
from lcrbox.night.snapshot import Snapshot
from lcrbox.people import Person
from lcrbox.settings.values import split_list


def change_names(now: Snapshot, action: actions.NameAction, answers: Answers) -> Snapshot:
    """Apply an action on names, or raise its refusal or question."""
    match action:
        case actions.Add(typed):
            return _add(now, typed, answers)
        case actions.Rename():
            return _rename(now, action, answers)
        case actions.Recognise(seat_id, person_id):
            seat = guards.seated(now.roster, seat_id)
            person = guards.known(now.roster, person_id)
            if seat.name or not could_be(now.roster, seat, person):
                raise Refused(Cause.PLACE_IS_TAKEN)
            return merged(now, seat, person)
        case actions.Merge(player, into):
            source = guards.known(now.roster, player)
            return _merge(now, source, guards.known(now.roster, into), answers)
        case actions.Forget(player):
            return _forget(now, guards.known(now.roster, player), answers)
    assert_never(action)


def _add(now: Snapshot, typed: str, answers: Answers) -> Snapshot:
    """Seat each name. A name that is typed twice in one list means two people."""
    listed = (guards.valid_name(each) for each in split_list(typed) if each.strip())
    names = [TypedName(place, name) for place, name in enumerate(listed, 1)]
    if not names:
        raise Refused(Cause.NAME_IS_EMPTY)
    decided = _ask_seat_by_seat(now.roster, names, answers)
    seat_by_name = {name: seat for seat, name in decided.items()}
    placed = {seat.id for seat in decided}
    for name in names:
        candidates = [each for each in now.roster.called(name.name) if each.id not in placed]
        person = identified(now, candidates, answers, count=name.place)
        seat = seat_by_name.get(name)
        if not seat and not (person and person.id in now.roster.visits):
            seat = _seat_to_name(now.roster, name, person, placed, answers)
        now, person_id = _placed(now, name.name, person, seat)
        placed.add(person_id)
    return now


def _ask_seat_by_seat(
    roster: Roster, names: Sequence[TypedName], answers: Answers
) -> dict[Person, TypedName | None]:
    """Ask which name is that of each person who has played with none, if that is quicker.

    Otherwise `_seat_to_name` asks about each name in turn.
    """
    nameless = [each for each in roster.people if not (each.name or roster.is_just_a_count(each))]
    here = (*roster.people, *roster.leavers)
    new_names = [each for each in names if not any(one.is_called(each.name) for one in here)]
    if len(new_names) <= len(nameless):
        return {}
    decided: dict[Person, TypedName | None] = {}
    for person in nameless:
        unused = (name for name in new_names if name not in decided.values())
        options: list[AnswerOption] = [*unused, Answer.NONE_OF_THEM]
        answer = answers.to(Question(About.WHICH_NAME, tuple(options), (person,)))
        decided[person] = answer if isinstance(answer, TypedName) else None
    return decided


def _seat_to_name(
    roster: Roster,
    name: TypedName,
    person: Person | None,
    placed: Collection[int],
    answers: Answers,
) -> Person | None:
    """Names go to counted seats in order. For anyone else with no name, that would be a guess."""
    seats = [each for each in roster.people if not each.name and each.id not in placed]
    seats = [seat for seat in seats if not person or could_be(roster, seat, person)]
    visits = map(roster.visit, seats)
    if not any(visit.is_latecomer or visit.has_taken_part for visit in visits):
        return next(iter(seats), None)
    options: tuple[AnswerOption, ...] = (*seats, Answer.SOMEONE_NEW)
    answer = answers.to(Question(About.WHOSE_NAME, options, name=name.name, count=name.place))
    return answer if isinstance(answer, Person) else None


def _placed(
    now: Snapshot, name: str, person: Person | None, seat: Person | None
) -> tuple[Snapshot, int]:
    """Put a known person or a new name in a seat that has no name, or else in a new seat."""
    roster = now.roster
    if person and seat and could_be(roster, seat, person):
        return merged(now, roster[seat.id], person), person.id
    if person and person.id in roster.seats:
        return now, person.id
    if person:
        return now.with_roster(seated_again(roster, person)), person.id
    if seat:
        return now.with_roster(roster.renamed(seat.id, name)), seat.id
    roster, newcomer = guards.with_room(roster).with_newcomer(name)
    return now.with_roster(roster.joined(newcomer)), newcomer


def _rename(now: Snapshot, action: actions.Rename, answers: Answers) -> Snapshot:
    """A known name, given to someone whom the box does not know, says who they are."""
    roster = now.roster
    person = guards.known(roster, action.player)
    # Only Forget erases a name from an earlier night, as it asks first and waits for the debts.
    is_of_tonight = roster.visit(person).is_new or not person.name
    may_be_empty = is_of_tonight and not action.by_own_phone
    name = guards.valid_name(action.name, may_be_empty)
    is_unknown = not person.is_computer and (not person.name or roster.is_a_stranger(person))
    if name and is_unknown and not person.is_called(name):
        candidates = [each for each in roster.called(name) if could_be(roster, person, each)]
        if known := identified(now, candidates, answers):
            if not action.by_own_phone:
                return merged(now, person, known)
            phone = now.guests.phone_of(person.id)
            return given_if_safe(now, actions.GivePlace(phone, known.id, seat=person.id))
    return now.with_roster(roster.renamed(person.id, name))


def _merge(now: Snapshot, source: Person, target: Person, answers: Answers) -> Snapshot:
    if source == target or source.is_computer or target.is_computer:
        raise Refused(Cause.NOT_TWO_PEOPLE)
    if source.has_played_with(target):
        raise Refused(Cause.SHARED_A_GAME)
    answers.to(Question(About.MERGE, (Answer.YES,), (source, target)))
    return merged(now, source, target)


def _forget(now: Snapshot, person: Person, answers: Answers) -> Snapshot:
    """Someone who has taken part tonight keeps their seat, and goes by a number."""
    if now.has_money_due(person):
        raise Refused(Cause.MONEY_IS_DUE, person)
    answers.to(Question(About.FORGET, (Answer.YES,), (person,)))
    roster = replace(now.roster, known=now.roster.known.forgotten(person, now.last_game + 1))
    if person.id in roster.visits:
        # The store finds the name to erase through this person, so they must not be dropped.
        roster = roster.noted(person.id, is_new=False)
    if person.is_computer or roster.visit(person).has_taken_part:
        return now.with_roster(roster.renumbered(person.id))
    return now.with_roster(_with_the_seat_freed(roster, person))


def _with_the_seat_freed(roster: Roster, person: Person) -> Roster:
    """Put someone new in their seat, or the next name that is added would get their games."""
    if person.id not in roster.seats:
        return roster.without(person.id)
    place = roster.seats.index(person.id)
    roster, newcomer = roster.without(person.id).with_newcomer(seat=place + 1)
    roster = roster.moved(newcomer, place)
    return roster.with_computers(len(roster.computers))
