"""Defines the scenes of the menu: choices, notices and pages to read."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Literal, NamedTuple

from lcrbox.night.bills import Bill
from lcrbox.night.guests import RequestKind
from lcrbox.night.honours import Honour
from lcrbox.night.ledger import Payment
from lcrbox.night.player import Player
from lcrbox.night.questions import About, Answer, Refused
from lcrbox.night.snapshot import Night
from lcrbox.scenes.base import BaseScene
from lcrbox.settings import Settings
from lcrbox.settings.model import RING_PIN


class Heading(Enum):
    """These head the menu's own lists. A question from the night is headed by its `About`."""

    MENU = auto()
    MORE = auto()
    SET_FOR_NEXT_GAME = auto()
    START_AGAIN = auto()
    PLAY_FOR = auto()
    POWER_OFF = auto()
    TO_WHOSE_LEFT = auto()
    WHO_LEAVES = auto()
    WHO_IS_AWAY = auto()
    WHO_IS_BACK = auto()
    COMPUTERS = auto()


class Item(Enum):
    RESUME = auto()
    MORE = auto()
    ONE_MORE = auto()
    ONE_FEWER = auto()
    JOIN = auto()
    LEAVE = auto()
    AWAY = auto()
    BACK = auto()
    LAST_ROLLS = auto()
    NEW_GAME = auto()
    SCORES = auto()
    SETTLE_UP = auto()
    PLAY_FOR = auto()
    PHONES = auto()
    PLAYERS = auto()
    COMPUTERS = auto()
    ODDS = auto()
    HOW_TO_PLAY = auto()
    CHECK_DICE = auto()
    SELF_TEST = auto()
    NEW_NIGHT = auto()
    POWER_OFF = auto()


class Group(StrEnum):
    """These are the lists under More. A setting's row names its group by one of these values."""

    PEOPLE = "people"
    GAME = "game"
    MONEY = "money"
    BOX = "box"
    TONIGHT = "tonight"
    HELP = "help"


class PlayFor(Enum):
    FUN = auto()
    SWEETS = auto()
    CASH = auto()
    TAB = auto()


class Setting(NamedTuple):
    """A setting is both an item of the menu and the heading of its list of values."""

    key: str


class Value(NamedTuple):
    """An amount has a `currency` if that is about to change with it."""

    key: str
    value: object
    currency: str = ""


@dataclass(frozen=True)
class Computers:
    count: int
    seats: int


Option = Item | Group | PlayFor | Answer | Setting | Value | Computers | Player


@dataclass(frozen=True)
class Choice(BaseScene):
    heading: Heading | Group | About | Setting
    options: tuple[Option, ...]
    index: int
    is_opening: bool

    @property
    def option(self) -> Option:
        return self.options[self.index]

    @property
    def redraws_fully(self) -> bool:
        return self.is_opening


class Outcome(Enum):
    SCORES_CLEAR = auto()
    GAME_IS_GIVEN_UP = auto()
    NIGHT_ENDS = auto()
    GAME_WAITS = auto()
    NOTHING_IS_SAVED = auto()

    @property
    def is_warning(self) -> bool:
        return self in (Outcome.GAME_IS_GIVEN_UP, Outcome.NOTHING_IS_SAVED)


@dataclass(frozen=True)
class Confirmation(BaseScene):
    """The box shows who pays whom, and asks before something ends."""

    heading: Heading | About
    outcome: Outcome
    payments: tuple[Payment, ...]


@dataclass(frozen=True)
class Approval(BaseScene):
    """A phone waits for the table's yes."""

    player: Player
    kind: RequestKind


class ConnectPage(Enum):
    """These are the pages that tell a guest how to connect a phone."""

    UNKNOWN_COUNTRY = auto()
    WIFI_CODE = auto()
    WIFI_TYPED = auto()
    LINK_CODE = auto()
    LINK_TYPED = auto()
    MOBILE_DATA = auto()


class Topic(Enum):
    JOINS_NEXT_GAME = auto()
    NOTHING_TO_PAY = auto()
    COINS_STAY = auto()
    NO_ROLLS = auto()
    EVEN_ODDS = auto()
    FAULT = auto()
    GAME_DAMAGED = auto()
    SUMS_DAMAGED = auto()
    FIXED_BY_FLAG = auto()
    LONG_GAME = auto()
    COUNT_IN_FIRST = auto()
    LAST_NIGHT = auto()
    NO_WINS = auto()
    NO_DICE_TO_CHECK = auto()
    SEED_IS_SECRET = auto()
    WORKING_OUT_ODDS = auto()
    ODDS_FAILED = auto()
    TEST_THE_BUTTON = auto()
    SAVING = auto()
    SHUTTING_DOWN = auto()
    STILL_ON = auto()


@dataclass(frozen=True)
class Notice(BaseScene):
    """`detail` fills the gap in its wording, such as a flag's name or an error's."""

    topic: Topic
    detail: str = ""

    @property
    def redraws_fully(self) -> bool:
        return self.topic is Topic.FAULT


@dataclass(frozen=True)
class Refusal(BaseScene):
    refused: Refused


class Lesson(Enum):
    ROLL = auto()
    LEFT = auto()
    STAR = auto()
    RIGHT = auto()
    DOT = auto()
    NO_TOKENS = auto()
    WILD = auto()
    THREE_WILDS = auto()
    LAST_ONE_WINS = auto()
    DOTS_WIN = auto()


class Wins(NamedTuple):
    rows: tuple[tuple[Player, int], ...]
    most: int


@dataclass(frozen=True)
class Records:
    pass


class Debt(NamedTuple):
    """This page has payments that are all of one sum, to one person."""

    night: Night
    payments: tuple[Payment, ...]
    page: int
    pages: int


class Statement(NamedTuple):
    """This page has what a leaver pays or gets. A row has payments that are alike."""

    bill: Bill
    rows: tuple[tuple[Payment, ...], ...]


class TakeBack(NamedTuple):
    """This page has the cents that each player takes back, or gives back if negative."""

    rows: tuple[tuple[Player, int], ...]
    currency: str
    page: int
    pages: int


class PastRoll(NamedTuple):
    ago: int


class Chances(NamedTuple):
    rows: tuple[tuple[Player, float], ...]
    best: float
    is_exact: bool


class Fingerprint(NamedTuple):
    digits: str


class RevealedSeed(NamedTuple):
    """The seed of a game that is over is no longer a secret."""

    digits: str
    as_code: bool = False


Listing = Wins | Records | Chances | Statement | TakeBack
Content = (
    Notice | Lesson | Listing | Debt | Honour | PastRoll | Fingerprint | RevealedSeed | ConnectPage
)


@dataclass(frozen=True)
class Page(BaseScene):
    """The box shows something to read, and a tap turns to the next page."""

    content: Content


@dataclass(frozen=True)
class SelfTest(BaseScene):
    part: Literal["light", "lamp", "buzzer", "ring", "border", "switch"]
    pin: int = 0
    light: int = 0


class Blank(BaseScene):
    pass


MenuScene = Choice | Confirmation | Approval | Notice | Refusal | Page | SelfTest | Blank


def self_test_steps(settings: Settings) -> list[SelfTest]:
    """The menu and `lcrbox doctor --wiring` try every wired output, then the screen's border."""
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
    return [SelfTest("switch", pin) for pin in pins]
