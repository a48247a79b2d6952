"""Defines the requests that the button or a page can send, and the box's replies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from lcrbox.errors import BadInput
from lcrbox.flows.step import Take as Take
from lcrbox.flows.step import Throw as Throw
from lcrbox.night.actions import Action
from lcrbox.night.guests import Invite
from lcrbox.night.view import TableView
from lcrbox.settings.model import Stick


class Sender(Enum):
    """Where a command came from."""

    BUTTON = auto()
    TWIN = auto()
    PHONE = auto()
    TV = auto()
    PAGES_SERVICE = auto()


@dataclass(frozen=True)
class Press:
    """The button's contact has closed or opened."""

    down: bool


@dataclass(frozen=True)
class Claim:
    """A phone asks for a player's place, or for a new seat if `player` is None."""

    name: str
    player: int | None = None


@dataclass(frozen=True)
class CallMe:
    """A phone names its own player."""

    name: str


@dataclass(frozen=True)
class Approve:
    """Answers the request that is about this player. One for a new seat or a TV has 0."""

    player: int
    is_yes: bool


@dataclass(frozen=True)
class ShowSettling:
    """The host puts who pays whom on every page, or takes it off."""

    is_shown: bool


@dataclass(frozen=True)
class Stay:
    """A TV asks to be kept from night to night."""


@dataclass(frozen=True)
class TellTime:
    """Gives the time that the host's phone shows, as 2026-12-30T19:04."""

    local_time: str


@dataclass(frozen=True)
class AllStandings:
    """Asks for the standings of everyone, including those who are not here tonight."""


@dataclass(frozen=True)
class PersonsPage:
    """Asks for someone's records and head-to-heads."""

    person: int


@dataclass(frozen=True)
class Download:
    """Asks for a part of the `history`, the `standings` or a `backup`.

    It leaves out the first `start` games, or that many bytes of a backup.
    """

    file: str
    start: int = 0


class Me(Enum):
    """What a phone may ask for its own player, by its message's type."""

    AWAY = "away"
    BACK = "back"
    LEAVE = "leave"
    NOT_ME = "not me"
    BE_HOST = "be host"


# These name no player. They apply to the phone's own player, so nobody can act for someone else.
OwnRequest = CallMe | Throw | Take | Me
# These change nothing, and do not wake the box.
ReadRequest = AllStandings | PersonsPage | Download
TableRequest = Claim | OwnRequest | Stay | Approve | ShowSettling | Action
Request = Press | Stick | Invite | TellTime | ReadRequest | TableRequest


class Prompt(NamedTuple):
    """Holds a question in the table's language. `options` has each option's text, by its key."""

    id: str
    about: str
    text: str
    options: dict[str, str]


class Reading(NamedTuple):
    """Allows a request to read, and holds all that the sender's own thread needs to answer it.

    `games_over` leaves out the game in play, whose last roll may be stored before it is seen.
    """

    request: ReadRequest
    view: TableView
    language: str
    sees_everyone: bool
    games_over: int


# None means that the change is stored and shown.
Reply = BadInput | Prompt | Reading | None


class Command(NamedTuple):
    """A request and its sender. `phone` is the digest of a phone's or a TV's key."""

    sender: Sender
    request: Request
    reply: Callable[[Reply], None] | None = None
    phone: str = ""
    answers: Mapping[str, object] = {}
