"""Defines the scenes of the menu: choices, notices and pages to read."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from lcrbox.money import Mark
from lcrbox.money.bills import Bill
from lcrbox.money.payments import Payment
from lcrbox.night.guests import RequestKind
from lcrbox.night.questions import About, Answer, Refused, TypedName
from lcrbox.night.scores import Honour
from lcrbox.people.person import Person
from lcrbox.scenes.base import BaseScene
from lcrbox.scenes.texts import Heading, Key, Label, Lesson, Outcome, Topic
from lcrbox.settings import Settings
from lcrbox.settings.model import RING_PIN
from lcrbox.standings import Period
from lcrbox.standings.rankings import Standing


@dataclass(frozen=True)
class Seat:
    """This heads the list of who may be sitting in a seat."""

    number: int


class SettingItem(NamedTuple):
    """A setting is both an item of the menu and the heading of its list of values."""

    key: str


class Value(NamedTuple):
    """One value that a setting may be given.

    An amount has a `currency` if that is about to change with it.
    """

    key: str
    value: object
    currency: str = ""


@dataclass(frozen=True)
class Initial:
    """This stands for all the countries whose names begin with a letter."""

    letter: str


@dataclass(frozen=True)
class Computers:
    """A number of computers to pick, and the seats that the table would then have."""

    count: int
    seats: int


@dataclass(frozen=True)
class EarlierNights:
    """One or more nights that are over, the latest first, and how many payments they have open."""

    numbers: tuple[int, ...]
    payments: int


Option = (
    Label
    | Period
    | Answer
    | SettingItem
    | Value
    | Initial
    | Computers
    | EarlierNights
    | Person
    | TypedName
)
Title = Label | About | SettingItem | EarlierNights | Seat


@dataclass(frozen=True)
class Choice(BaseScene):
    """The box shows one option of a list. `people` are those whom a yes would change for good."""

    heading: Title
    options: tuple[Option, ...]
    index: int
    is_opening: bool
    people: tuple[Person, ...] = ()

    @property
    def option(self) -> Option:
        """The option that is on offer."""
        return self.options[self.index]

    @property
    def redraws_fully(self) -> bool:
        return self.is_opening


class WhoIsHere(BaseScene):
    """The box offers to go round the seats for their names."""


@dataclass(frozen=True)
class Spelling(BaseScene):
    """A name is being spelt. An option is a letter, a group of letters, or a key."""

    text: str
    options: tuple[str | Key, ...]
    index: int
    is_a_wheel: bool

    @property
    def option(self) -> str | Key:
        """The letter, group or key that is on offer."""
        return self.options[self.index]


@dataclass(frozen=True)
class Confirmation(BaseScene):
    """The box shows who pays whom, and asks before something ends."""

    heading: Heading | About
    outcome: Outcome
    payments: tuple[Payment, ...]


@dataclass(frozen=True)
class Approval(BaseScene):
    """A phone or a TV waits for the table's yes."""

    player: Person
    kind: RequestKind


class ConnectPage(Enum):
    """These are the pages that tell a guest how to connect a phone."""

    WIFI_CODE = auto()
    WIFI_TYPED = auto()
    LINK_CODE = auto()
    LINK_TYPED = auto()
    MOBILE_DATA = auto()


@dataclass(frozen=True)
class Notice(BaseScene):
    """The box shows a message.

    `detail` fills the gap in its wording, such as a flag's name or an error's.
    """

    topic: Topic
    detail: str = ""

    @property
    def redraws_fully(self) -> bool:
        return self.topic is Topic.FAULT


@dataclass(frozen=True)
class Refusal(BaseScene):
    """The box says why something was not done."""

    refused: Refused


class Wins(NamedTuple):
    """This page has some people's wins tonight. `most` is the length of the longest bar."""

    rows: tuple[tuple[Person, int], ...]
    most: int


@dataclass(frozen=True)
class NightRecords:
    """This page has tonight's games, biggest pot and longest game."""


@dataclass(frozen=True)
class Champion:
    """This page names the champion."""


class Ranking(NamedTuple):
    """This page has some people's wins and games, and the wins that luck would have given."""

    period: Period
    rows: tuple[Standing, ...]


class Winnings(NamedTuple):
    """This page has the money that some people have won or lost."""

    rows: tuple[Standing, ...]


class DebtPage(NamedTuple):
    """This page has payments that are all of one sum, to one person. A `mark` says it is done."""

    night: int
    payments: tuple[Payment, ...]
    page: int
    pages: int
    mark: Mark | None = None


class Statement(NamedTuple):
    """This page has what a leaver pays or gets. A row has payments that are alike."""

    bill: Bill
    rows: tuple[tuple[Payment, ...], ...]


class AllInThePot(NamedTuple):
    """This page has the table put every coin of a given-up game together."""

    cents: int
    currency: str


class TakeBack(NamedTuple):
    """This page has the coins that each player then takes from the pot."""

    rows: tuple[Payment, ...]
    page: int
    pages: int


class PastRoll(NamedTuple):
    """This page has an earlier roll. The last one is 0 rolls `ago`."""

    ago: int


class Chances(NamedTuple):
    """This page has some players' chances. `best` is the length of the longest bar."""

    rows: tuple[tuple[Person, float], ...]
    best: float
    is_exact: bool


class Fingerprint(NamedTuple):
    """This page has the digest that commits the box to a game's seed."""

    digits: str


class RevealedSeed(NamedTuple):
    """This page has a game's seed, in digits or as a QR code.

    The seed of a game that is over is no longer a secret.
    """

    digits: str
    as_code: bool = False


Listing = Wins | Ranking | Winnings | NightRecords | Chances | Statement | TakeBack
MoneyPage = DebtPage | AllInThePot
DicePage = PastRoll | Fingerprint | RevealedSeed
Content = Notice | Lesson | Listing | Honour | Champion | MoneyPage | DicePage | ConnectPage


@dataclass(frozen=True)
class Page(BaseScene):
    """The box shows something to read, and a tap turns to the next page."""

    content: Content


@dataclass(frozen=True)
class SelfTest(BaseScene):
    """The box tries one part, or waits for one switch."""

    part: Literal["light", "lamp", "buzzer", "ring", "border", "switch"]
    pin: int = 0
    light: int = 0


class Blank(BaseScene):
    """The screen is dark for a moment, while the card saves."""


MenuScene = (
    Choice
    | Confirmation
    | Approval
    | Notice
    | Refusal
    | Page
    | SelfTest
    | Blank
    | WhoIsHere
    | Spelling
)


def self_test_steps(settings: Settings) -> list[SelfTest]:
    """List the steps of the self-test.

    The menu and `lcrbox doctor --wiring` try every wired output, then the screen's border.
    """
    pins = settings.pins
    tests = [SelfTest("light", pin, light) for light, pin in enumerate(pins.lights, 1)]
    if pins.lamp is not None:
        tests.append(SelfTest("lamp", pins.lamp))
    if pins.buzzer is not None:
        tests.append(SelfTest("buzzer", pins.buzzer))
    if settings.ring.pixels:
        tests.append(SelfTest("ring", RING_PIN))
    return [*tests, SelfTest("border")]


def switch_tests(pins: Iterable[int]) -> list[SelfTest]:
    """List a step of the self-test for each of these switches."""
    return [SelfTest("switch", pin) for pin in pins]
