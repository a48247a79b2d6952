"""Lists every change that can be asked of the night, as plain data. Players are given by id."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Flag, auto
from typing import assert_never

from lcrbox.money import Payment
from lcrbox.settings import SEATING, SETTINGS


@dataclass(frozen=True)
class Join:
    """Seat a newcomer with no name, to the left of `after`."""

    after: int | None = None


@dataclass(frozen=True)
class Add:
    """Seat people by name. The names are one text, as a list is typed."""

    names: str


@dataclass(frozen=True)
class TakePlace:
    """Link a phone to a player, or to a new seat if `player` is None."""

    phone: str
    name: str
    player: int | None = None


@dataclass(frozen=True)
class GivePlace:
    """Link a phone to a person and seat them, with no more checks. A `player` of 0 is a newcomer.

    `name` is for someone who has none. `seat` is someone with no name who turns out to be them.
    """

    phone: str
    player: int
    name: str = ""
    seat: int = 0

    @property
    def places(self) -> set[int]:
        """The ids of everyone whose place this hands over."""
        return {self.player, self.seat} - {0}


@dataclass(frozen=True)
class Leave:
    """Take someone's seat away.

    Without `may_pay`, their bill can only be left for later.
    """

    player: int
    may_pay: bool = True
    by_own_phone: bool = False


@dataclass(frozen=True)
class Away:
    """Have the box roll for someone until they are back."""

    player: int


@dataclass(frozen=True)
class Back:
    """Seat someone who is away, gone or absent. With no `after`, they have their old chair."""

    player: int
    after: int | None = None
    by_own_phone: bool = False


@dataclass(frozen=True)
class Rename:
    """Give someone a name, or another one."""

    player: int
    name: str
    by_own_phone: bool = False


@dataclass(frozen=True)
class Merge:
    """Make two people one, with the id and the name of `into`."""

    player: int
    into: int


@dataclass(frozen=True)
class Recognise:
    """Say who sits in a seat that has no name. The table picked them, so nothing is asked."""

    seat: int
    person: int


@dataclass(frozen=True)
class Forget:
    """Erase someone's name. Their games stay."""

    player: int


@dataclass(frozen=True)
class MoveSeat:
    """Put someone in another seat, from the next game."""

    player: int
    seat: int


@dataclass(frozen=True)
class Count:
    """Seat this many people. Only a recount takes seats away, or asks who is new."""

    people: int
    is_recount: bool = False


@dataclass(frozen=True)
class OneFewer:
    """Take away the last seat that may be a miscount, as if it had never been counted."""


@dataclass(frozen=True)
class AddComputers:
    """Seat more computers.

    A negative count takes computers out.
    """

    count: int = 1


@dataclass(frozen=True)
class Unlink:
    """Free a player's place for another phone."""

    player: int
    by_own_phone: bool = False


@dataclass(frozen=True)
class MakeHost:
    """Give the host's right to someone's phone. It needs approval."""

    player: int


@dataclass(frozen=True)
class KeepScreen:
    """Let a TV stay from night to night. It needs approval."""

    screen: str


@dataclass(frozen=True)
class ForgetScreens:
    """End the right of every TV to stay."""


@dataclass(frozen=True)
class Set:
    """Change top-level settings, as they were typed. A list of names goes to the roster."""

    form: Mapping[str, object]


@dataclass(frozen=True)
class AllowGuests:
    """Set `guests`, and `country` if one is given. No page can ask this, as it opens a network."""

    guests: str
    country: str = ""


@dataclass(frozen=True)
class Marking:
    """The base of the actions on one payment. With no `night`, it is one of tonight's."""

    payment: Payment
    night: int | None = None


class Paid(Marking):
    """Mark a payment as made."""


class Forgive(Marking):
    """Mark a payment as no longer wanted."""


class Unpaid(Marking):
    """Take back a Paid or a Forgive."""


@dataclass(frozen=True)
class MarkAll:
    """Mark all of one night's payments."""

    night: int
    is_forgiven: bool = False


@dataclass(frozen=True)
class CoinsReturned:
    """Record that the coins of a game that was given up are handed back."""


@dataclass(frozen=True)
class Start:
    """Check that a game can start. The flow then starts it, because that needs a fresh seed."""


@dataclass(frozen=True)
class GiveUp:
    """End the game in play with no winner, and at no cost."""


@dataclass(frozen=True)
class NewNight:
    """End this night and begin another.

    The table clears its scores. With `other_people`, it is known to be another party.
    """

    other_people: bool = False


@dataclass(frozen=True)
class EndNight:
    """End this night.

    The party is over, so whoever comes next may be another one.
    """


# Each of these unions is applied by a module of its own.
SeatAction = Join | Back | Leave | Away | MoveSeat | Count | OneFewer | AddComputers
NameAction = Add | Rename | Recognise | Merge | Forget
PhoneAction = TakePlace | GivePlace | Unlink | MakeHost | KeepScreen | ForgetScreens
MoneyAction = Marking | MarkAll | CoinsReturned
NightAction = Start | GiveUp | NewNight | EndNight
Action = SeatAction | NameAction | PhoneAction | MoneyAction | NightAction | Set | AllowGuests


class Change(Flag):
    """Lists what an action can change. Each step of a flow says which of these interrupt it."""

    NOTHING = 0
    SEATS = auto()
    WHOLE_LIST = auto()
    PEOPLE = auto()
    RULES = auto()
    MONEY = auto()
    PHONES = auto()
    REQUEST = auto()
    GAME = auto()
    NIGHT = auto()


def changes(action: Action) -> Change:
    """Return what an action changes, if it is applied."""
    if isinstance(action, SeatAction | Add | TakePlace | GivePlace):
        return Change.SEATS
    if isinstance(action, MoneyAction):
        return Change.MONEY
    match action:
        case Set(form) if form.keys() & SEATING:
            return Change.SEATS | Change.WHOLE_LIST
        case Set(form):
            return Change.NOTHING if all(SETTINGS[key].live for key in form) else Change.RULES
        case Rename() | Start():
            return Change.NOTHING
        case Recognise() | Merge() | Forget():
            return Change.PEOPLE
        case Unlink() | MakeHost() | KeepScreen() | ForgetScreens() | AllowGuests():
            return Change.PHONES
        case GiveUp():
            return Change.GAME
        case NewNight() | EndNight():
            return Change.NIGHT
    assert_never(action)
