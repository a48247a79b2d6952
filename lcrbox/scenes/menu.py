"""Defines the scenes of the menu: choices, notices and pages to read."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto, unique
from typing import Literal, NamedTuple

from lcrbox.money import Mark
from lcrbox.money.bills import Bill
from lcrbox.money.payments import Payment
from lcrbox.night.guests import RequestKind
from lcrbox.night.questions import About, Answer, Refused, TypedName
from lcrbox.night.scores import Honour
from lcrbox.people.person import Person
from lcrbox.scenes.base import BaseScene
from lcrbox.settings import Settings
from lcrbox.settings.model import RING_PIN
from lcrbox.standings import Period
from lcrbox.standings.rankings import Standing
from lcrbox.translatable import N_


class Label(Enum):
    """The base of anything in the menu that has fixed words. `show` translates them.

    The `text` is shown large, and the `detail` small under it.
    """

    def __init__(self, text: str, detail: str = "") -> None:
        self.text = text
        self.detail = detail


@unique
class Heading(Label):
    """The headings of the menu's own lists. A question is headed by its `About`."""

    MENU = N_("Menu")
    MORE = N_("More")
    SET_FOR_NEXT_GAME = N_("Set for the next game")
    START_AGAIN = N_("Start the game again?")
    PLAY_FOR = N_("Play for")
    POWER_OFF = N_("Power off?")
    TO_WHOSE_LEFT = N_("To the left of?")
    WHO_LEAVES = N_("Who leaves?")
    WHO_IS_AWAY = N_("Who is away?")
    WHO_IS_BACK = N_("Who is back?")
    COMPUTERS = N_("Computer players")
    WHO_IS_HERE_TWICE = N_("Who is listed twice?")
    SAME_PERSON_AS = N_("The same person as?")
    WHO_TO_FORGET = N_("Forget whom?")
    WHOSE_NAME = N_("Whose name?")
    # Translators: of the name of a country.
    FIRST_LETTER = N_("Its first letter?")
    STANDINGS = N_("Standings")
    WHICH_NIGHT = N_("Which night?")
    DUE_AGAIN = N_("Make it due again?")


class Country(Label):
    """What is offered after the likely countries."""

    # Translators: a country that is not in the short list.
    OTHER = (N_("Another"), N_("pick from all countries"))


@unique
class Group(Label):
    """The lists under More. A setting's row names its group in small letters."""

    PEOPLE = (N_("People"), N_("coming and going"))
    GAME = (N_("Game"), N_("rules, pace and odds"))
    MONEY = (N_("Money"), N_("stakes and payments"))
    BOX = (N_("Box"), N_("sound, view and language"))
    TONIGHT = (N_("Tonight"), N_("scores, and ending it"))
    HELP = (N_("Help"), N_("how to play, and checks"))


@unique
class PlayFor(Label):
    """What a game can be played for."""

    FUN = (N_("Fun"), N_("nothing is at stake"))
    SWEETS = N_("Sweets")
    CASH = (N_("Cash"), N_("on the table"))
    TAB = (N_("A tab"), N_("the box keeps the sums"))


@unique
class Naming(Label):
    """What is offered for a seat, beside the people whom the box knows."""

    SPELL = (N_("Someone new"), N_("spell the name"))
    NO_NAME = (N_("No name"), N_("go on to the next seat"))
    STOP = (N_("Done"), N_("skip the other seats"))


@unique
class Key(Label):
    """What is offered beside the letters, while a name is spelt."""

    DONE = N_("Done")
    # Translators: take away the last letter.
    ERASE = N_("Erase")
    # Translators: the gap between two words.
    SPACE = N_("Space")
    BACK = N_("Go back")


@dataclass(frozen=True)
class Seat:
    """This heads the list of who may be sitting in a seat."""

    number: int


@unique
class Clearing(Label):
    """The ways to clear an earlier night's debts."""

    ONE_BY_ONE = (N_("One by one"), N_("hold a payment to mark it"))
    ALL_PAID = (N_("All paid"), N_("the money changed hands"))
    ALL_FORGIVEN = (N_("Forgive all"), N_("nobody has to pay"))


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


@unique
class Outcome(Label):
    """What a yes to a confirmation will do."""

    SCORES_CLEAR = N_("The scores start again.")
    GAME_IS_GIVEN_UP = N_("This game is given up, and the scores start again.")
    NIGHT_ENDS = N_("The night is over.")
    GAME_WAITS = N_("This game will wait.")
    NOTHING_IS_SAVED = N_("The card is not saving!")

    @property
    def is_warning(self) -> bool:
        """Whether something will be lost."""
        return self in (Outcome.GAME_IS_GIVEN_UP, Outcome.NOTHING_IS_SAVED)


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


@unique
class Topic(Label):
    """The messages, each with a title and a body. A body may have a `{detail}` to fill in."""

    FAULT = (N_("OOPS!"), N_("{detail}\nYour game is safe."))
    GAME_DAMAGED = (
        N_("DAMAGED"),
        N_("The card has lost game {detail}. The other games are safe."),
    )
    SUMS_DAMAGED = (
        N_("DAMAGED"),
        N_("The card lost something. Night {detail}'s sums may be wrong: check them."),
    )
    GAMES_DAMAGED = (
        N_("DAMAGED"),
        # Translators: this is always more than one.
        N_("The card has lost {detail} games. The other games are safe."),
    )
    TABLE_LOST = (N_("DAMAGED"), N_("The card has lost who sat where on night {detail}."))
    GAMES_LOST = (
        N_("GAMES LOST"),
        N_("The card has lost the stored games, names and debts."),
    )
    UPGRADING = (N_("UPGRADING"), N_("Converting the stored games: {detail}"))
    FIXED_BY_FLAG = (N_("FIXED"), N_("The box was started with --{detail}."))
    LONG_GAME = (
        N_("A LONG GAME"),
        N_("Expect {detail}. Fewer tokens or a faster pace will shorten it."),
    )
    COUNT_IN_FIRST = (N_("NOT YET"), N_("Count the people in first."))
    NOBODY_TO_MERGE = (N_("NOT DONE"), N_("They have played against everyone else."))
    MORE_EARLIER_DEBTS = (N_("Old debts"), N_("Pick Old debts in the menu for the rest."))
    ALL_SETTLED = (N_("DONE"), N_("All of it is settled."))
    IS_DUE_AGAIN = (N_("DONE"), N_("That payment is due again."))
    MERGED = (N_("DONE"), N_("They are one person now."))
    FORGOTTEN = (N_("DONE"), N_("The name is erased."))
    TVS_FORGOTTEN = (N_("DONE"), N_("A TV now needs the code again."))
    NOT_SAVED = (
        N_("NOT SAVED"),
        N_("The card is not saving. This change is lost if the box is switched off."),
    )
    NO_STANDINGS = (N_("NO WINS YET"), N_("Nobody with a name has played in that time."))
    NO_WINS = (N_("NO WINS YET"), N_("Tonight's winners will be listed here."))
    NO_DICE_TO_CHECK = (
        N_("NO GAME YET"),
        N_("Each game's fingerprint and seed will be here."),
    )
    SEED_IS_SECRET = (N_("SEED"), N_("It stays secret until this game is over."))
    EVEN_ODDS = (
        N_("ODDS"),
        N_("Until it is known who starts, all have about the same chance."),
    )
    NO_ROLLS = (N_("NO ROLLS YET"), N_("This game's rolls will be here."))
    JOINS_NEXT_GAME = (N_("WELCOME"), N_("You are in from the next game."))
    NOTHING_TO_PAY = (N_("GOODBYE"), N_("There is nothing to pay."))
    ONLY_EARLIER_DEBTS = (N_("GOODBYE"), N_("Nothing is due for tonight. See Old debts."))
    COINS_STAY = (
        N_("GOODBYE"),
        N_("Leave your stake on the table. There is nothing more to pay."),
    )
    WORKING_OUT_ODDS = (N_("ODDS"), N_("Working it out."))
    ODDS_FAILED = (N_("NO ODDS"), "{detail}")
    TEST_THE_BUTTON = (N_("BUTTON"), N_("Tap to finish the test."))
    SAVING = (N_("GOOD NIGHT"), N_("Saving."))
    SHUTTING_DOWN = (N_("GOOD NIGHT"), N_("Shutting down.\nDo not unplug yet."))
    STILL_ON = (N_("STILL ON"), N_("The Pi did not shut down. Run lcrbox doctor."))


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


@unique
class Lesson(Enum):
    """The pages of How to play, each with a title, the dice to show, and two lines."""

    ROLL = (N_("TAP TO ROLL"), "LCR", N_("One die for each token,\nthree at most."))
    LEFT = (N_("LEFT"), "L", N_("Pass one\nleft"))
    STAR = (N_("STAR"), "C", N_("One to\nthe pot"))
    RIGHT = (N_("RIGHT"), "R", N_("Pass one\nright"))
    DOT = (N_("DOT"), ".", N_("Keep\nit"))
    NO_TOKENS = (N_("NO TOKENS?"), "LR", N_("You skip your turn,\nbut you are still in."))
    WILD = (N_("WILD"), "W", N_("Take from\nanyone"))
    THREE_WILDS = (N_("THREE WILDS"), "WWW", N_("Take the whole pot,\nand play on."))
    LAST_ONE_WINS = (N_("TO WIN"), "", N_("Be the last one\nwith any tokens."))
    DOTS_WIN = (N_("TO WIN"), "...", N_("Hold the last tokens,\nand roll only dots."))

    def __init__(self, title: str, faces: str, lines: str) -> None:
        self.title = title
        self.faces = faces
        self.lines = lines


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
