"""Checks that several kinds of action share. Each returns what it checked, or raises a refusal."""

from lcrbox.night.questions import Cause, Refused
from lcrbox.night.roster import Roster
from lcrbox.people import Person, name_key
from lcrbox.settings.values import LONGEST_NAME, SEPARATORS, text


def known(roster: Roster, person_id: int) -> Person:
    """Return someone whom the box knows, from any night."""
    if person_id not in roster.known:
        raise Refused(Cause.NO_SUCH_PLAYER, person_id)
    return roster[person_id]


def tonights(roster: Roster, person_id: int) -> Person:
    """Return someone who has been here tonight."""
    if person_id not in roster.visits:
        raise Refused(Cause.NO_SUCH_PLAYER, person_id)
    return roster[person_id]


def seated(roster: Roster, person_id: int) -> Person:
    """Return someone who has a seat."""
    if roster.has_left(person := tonights(roster, person_id)):
        raise Refused(Cause.HAS_LEFT, person)
    return person


def with_room(roster: Roster) -> Roster:
    """Return a roster that has room for one more."""
    if not roster.has_room:
        raise Refused(Cause.TABLE_IS_FULL)
    return roster


def valid_name(typed: str, may_be_empty: bool = False) -> str:
    """Return a typed name, tidied."""
    if set(typed) & set(SEPARATORS):
        raise Refused(Cause.NAME_HAS_A_COMMA)
    if len(typed.strip()) > LONGEST_NAME:
        raise Refused(Cause.NAME_IS_TOO_LONG, LONGEST_NAME)
    try:
        name = text(LONGEST_NAME)(typed)
    except ValueError:
        raise Refused(Cause.NAME_IS_NOT_TEXT) from None
    if not name_key(name) and not may_be_empty:
        raise Refused(Cause.NAME_IS_EMPTY)
    return name if name_key(name) else ""
