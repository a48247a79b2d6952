"""Applies the actions on phones and TVs, and decides when a place needs a yes."""

from typing import assert_never

from lcrbox.night import actions, guards
from lcrbox.night.guests import ApprovalRequest, RequestKind
from lcrbox.night.identity import could_be, identified, merged
from lcrbox.night.questions import About, Answer, Answers, Cause, NeedsApproval, Question, Refused
from lcrbox.night.roster import Roster
from lcrbox.night.snapshot import Snapshot
from lcrbox.people import Person
from lcrbox.people.person import plain_letters

# A phone that has had this many other places tonight needs a yes for the next.
MOST_FREE_PLACES = 2


def change_phones(now: Snapshot, action: actions.PhoneAction, answers: Answers) -> Snapshot:
    """Apply an action on phones, or raise its refusal, question or need for a yes."""
    guests = now.guests
    match action:
        case actions.TakePlace():
            return given_if_safe(now, _wanted_place(now, action, answers))
        case actions.GivePlace():
            return _given(now, action)
        case actions.Unlink(player, by_own_phone):
            person = guards.tonights(now.roster, player)
            if by_own_phone:
                answers.to(Question(About.NOT_ME, (Answer.FREE_THE_PLACE,), (person,)))
            now = now.with_roster(now.roster.updated(person._replace(phone="")))
            return now._replace(guests=guests.unlinked(player))
        case actions.MakeHost(player):
            if not (phone := guests.phone_of(player)):
                raise Refused(Cause.NEEDS_A_PLACE)
            return now._replace(guests=guests._replace(host=phone))
        case actions.KeepScreen(screen):
            return now._replace(guests=guests._replace(screens=guests.screens | {screen}))
        case actions.ForgetScreens():
            return now._replace(guests=guests._replace(screens=frozenset()))
    assert_never(action)


def seated_again(roster: Roster, person: Person, after: int | None = None) -> Roster:
    """Bring someone to the table, whether they are away, have left or have not yet come."""
    if person.id not in roster.seats:
        return guards.with_room(roster).joined(person.id, after)
    return roster.back(person.id) if roster.is_away(person) else roster


def given_if_safe(now: Snapshot, place: actions.GivePlace) -> Snapshot:
    """Give a phone a place at once if nothing is at stake, and otherwise ask for a yes."""
    others = set(now.guests.places_had.get(place.phone, ())) - place.places
    people = now.roster.by_ids(place.places)
    is_guarded = any(_is_guarded(now, each, place.phone) for each in people)
    if is_guarded or len(others) >= MOST_FREE_PLACES:
        raise approval_for(now, place)
    return _given(now, place)


def approval_for(now: Snapshot, place: actions.GivePlace) -> NeedsApproval:
    """Return the request for a place. It raises a refusal if a yes could not help."""
    _given(now, place)
    if not place.player:
        kind = RequestKind.NEW_SEAT
    elif now.roster.has_left(now.roster[place.player]):
        kind = RequestKind.RETURN
    else:
        kind = RequestKind.PLACE
    return NeedsApproval(ApprovalRequest(place.phone, kind, place))


def _is_guarded(now: Snapshot, person: Person, phone: str) -> bool:
    if now.guests.phone_of(person.id) == phone:
        return False
    has_anothers_money = now.has_money_due(person) and person.phone != phone
    return now.guests.has_phone(person.id) or now.roster.has_left(person) or has_anothers_money


def _wanted_place(now: Snapshot, action: actions.TakePlace, answers: Answers) -> actions.GivePlace:
    """Work out who a guest is, from the seat that they picked and the name that they typed."""
    roster = now.roster
    if action.phone in now.guests.phones:
        raise Refused(Cause.PHONE_HAS_A_PLACE)
    name = guards.valid_name(action.name, may_be_empty=action.player is not None)
    seat = _picked(now, action, name)
    if seat and seat.name:
        if name and not seat.is_called(name) and now.guests.has_phone(seat.id):
            # Two guests picked one counted seat, and the other was quicker.
            raise Refused(Cause.PLACE_WAS_JUST_TAKEN, seat)
        return actions.GivePlace(action.phone, seat.id)

    candidates = [each for each in roster.called(name) if each != seat] if name else []
    # A regular who was seated from a list or from last time is no surprise.
    visits = [roster.visit(each) for each in candidates if each.id in roster.seats]
    is_expected = any(not (visit.is_new or visit.has_had_a_phone) for visit in visits)
    if name and not candidates:
        # Each of these is here or has money due, so the guest is always asked.
        candidates = [each for each in _spelt_alike(now, name) if each != seat]
    person = identified(now, candidates, answers, is_expected)
    if not person:
        seat_id = seat.id if seat else 0
        return actions.GivePlace(action.phone, seat_id, name)
    if seat and could_be(roster, seat, person):
        return actions.GivePlace(action.phone, person.id, seat=seat.id)
    return actions.GivePlace(action.phone, person.id)


def _spelt_alike(now: Snapshot, name: str) -> list[Person]:
    """List who may have typed their own name in haste, such as José with no accent.

    It has only those for whom a second entry would be a second stake, or would hide a debt.
    """
    roster = now.roster
    at_risk = [*roster.people, *roster.leavers, *filter(now.has_money_due, roster.absent)]
    letters = plain_letters(name)
    return sorted(each for each in at_risk if letters and plain_letters(each.name) == letters)


def _picked(now: Snapshot, action: actions.TakePlace, name: str) -> Person | None:
    """A guest must not learn who is absent by trying ids, so for those an id is not enough."""
    if action.player is None:
        return None
    person = guards.known(now.roster, action.player)
    knows_the_name = name and person.name and person.is_called(name)
    if person.phone != action.phone and not knows_the_name:
        guards.tonights(now.roster, person.id)
    if person.is_computer:
        raise Refused(Cause.PLACE_IS_TAKEN)
    return person


def _given(now: Snapshot, place: actions.GivePlace) -> Snapshot:
    """The old phone keeps nothing. If it was the host's, the new phone becomes the host's."""
    person_id = place.player
    if not person_id:
        roster, person_id = now.roster.with_newcomer(place.name)
        now = now.with_roster(roster)
    person = guards.known(now.roster, person_id)
    if place.seat:
        seat = guards.tonights(now.roster, place.seat)
        if not could_be(now.roster, seat, person):
            raise Refused(Cause.PLACE_IS_TAKEN)
        now = merged(now, seat, person)

    is_arriving = not place.player or person_id not in now.roster.visits
    roster = now.roster.arrived(person_id).noted(person_id, has_had_a_phone=True)
    if is_arriving:
        roster = roster.noted(person_id, is_latecomer=True)
    roster = roster.renamed(person_id, roster[person_id].name or place.name)
    roster = roster.updated(roster[person_id]._replace(phone=place.phone))
    guests = now.guests.unlinked(person_id).linked(place.phone, person_id)
    if person_id == now.guests.hosts_place:
        guests = guests._replace(host=place.phone)
    return now.with_roster(seated_again(roster, roster[person_id]))._replace(guests=guests)
