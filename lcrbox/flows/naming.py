"""Puts names on the seats with no phone: it offers the people whom the box knows, or spells one."""

from string import ascii_uppercase

from lcrbox.flows.dialog import PAGE_SECONDS, choose, perform, stepped, wait_for_press
from lcrbox.flows.session import Session
from lcrbox.flows.step import Ending, Flow
from lcrbox.night import actions
from lcrbox.night.identity import could_be
from lcrbox.people import Person
from lcrbox.scenes.menu import Seat, Spelling, WhoIsHere
from lcrbox.scenes.texts import Heading, Key, Naming
from lcrbox.settings.model import Stick
from lcrbox.settings.seating import MAX_SEATS
from lcrbox.standings.rankings import likeliest_first

SECONDS_TO_ANSWER = 20
# The ways out of a long list come after this many people, so that they are never far.
LIKELY_PEOPLE = 10
LONGEST_SPELT_NAME = 12

# One button picks a group and then its letter, which takes six presses and not fourteen.
GROUPS = ("ABCDE", "FGHIJ", "KLMNO", "PQRST", "UVWXYZ")
KEYS = (Key.DONE, Key.ERASE, Key.SPACE)
# The joystick turns a wheel of letters, which has Done just before A.
WHEEL = (*ascii_uppercase, *reversed(KEYS))
STICK_ON_THE_WHEEL: dict[Stick, Ending | Stick] = {
    Stick.DOWN: Ending.TAP,
    Stick.UP: Ending.BACK,
    Stick.RIGHT: Ending.HOLD,
    Stick.PRESS: Ending.HOLD,
    Stick.LEFT: Stick.LEFT,
}


def who_is_here(session: Session) -> Flow[None]:
    """Go round the seats after a count. A tap skips it, and a box that knows nobody never asks."""
    seats = [person for person in session.roster.people if not person.name]
    if not (seats and session.roster.absent):
        return
    if (yield from wait_for_press(WhoIsHere(), SECONDS_TO_ANSWER)) is not Ending.HOLD:
        return
    for seat in seats:
        if not (yield from _name_a_seat(session, seat)):
            return


def name_someone(session: Session) -> Flow[bool]:
    """Name a seat, or correct a name. The list opens on the first seat that has none."""
    people = session.roster.people
    first = next((place for place, each in enumerate(people) if not each.name), 0)
    person = yield from choose(Heading.WHOSE_NAME, people, first)
    if not person.name and _candidates(session, person):
        yield from _name_a_seat(session, person)
    else:
        yield from _spell_for(session, person)
    return False


def _name_a_seat(session: Session, seat: Person) -> Flow[bool]:
    """Ask who sits in a seat. Return False if the table has had enough."""
    known = _candidates(session, seat)
    options: list[Person | Naming] = [*known[:LIKELY_PEOPLE], *Naming, *known[LIKELY_PEOPLE:]]
    heading = Seat(session.roster.seats.index(seat.id) + 1)
    picked = yield from choose(heading, options, seconds=SECONDS_TO_ANSWER)
    if isinstance(picked, Person):
        yield from perform(session, actions.Recognise(seat.id, picked.id))
    elif picked is Naming.SPELL:
        yield from _spell_for(session, seat)
    return picked is not Naming.STOP


def _candidates(session: Session, seat: Person) -> list[Person]:
    roster = session.roster
    here = [person.id for person in roster.people if person.name]
    known = likeliest_first(session.now.totals, roster.absent, here, session.now.night.number)
    return [person for person in known[:MAX_SEATS] if could_be(roster, seat, person)]


def _spell_for(session: Session, person: Person) -> Flow[None]:
    if name := (yield from spell(has_a_stick=session.settings.board == "bonnet")):
        yield from perform(session, actions.Rename(person.id, name))


def spell(has_a_stick: bool) -> Flow[str]:
    """Return a name that is spelt letter by letter. Any push of a joystick brings up the wheel."""
    text = ""
    while True:
        pick_from = _from_the_wheel if has_a_stick else _from_the_groups
        picked = yield from pick_from(text)
        if isinstance(picked, Stick):
            has_a_stick = True
        elif picked is Key.DONE:
            return text.strip().title()
        elif picked is Key.ERASE:
            text = text[:-1]
        elif picked is not Key.BACK and len(text) < LONGEST_SPELT_NAME:
            text += " " if isinstance(picked, Key) else picked


def _from_the_groups(text: str) -> Flow[str | Key | Stick]:
    any_push: dict[Stick, Ending | Stick] = {way: way for way in Stick}
    picked = yield from _pick(text, (*GROUPS, *KEYS), any_push)
    if isinstance(picked, Key | Stick):
        return picked
    return (yield from _pick(text, (*picked, Key.BACK), any_push))


def _from_the_wheel(text: str) -> Flow[str | Key]:
    picked = yield from _pick(text, WHEEL, STICK_ON_THE_WHEEL)
    return Key.ERASE if picked is Stick.LEFT else picked


def _pick(
    text: str, options: tuple[str | Key, ...], stick: dict[Stick, Ending | Stick]
) -> Flow[str | Key | Stick]:
    index = 0
    while True:
        scene = Spelling(text, options, index, is_a_wheel=options is WHEEL)
        ending = yield from wait_for_press(scene, PAGE_SECONDS, stick=stick)
        if isinstance(ending, Stick):
            return ending
        if ending is Ending.HOLD:
            return options[index]
        index = stepped(index, ending) % len(options)
