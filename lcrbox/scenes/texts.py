"""Declares the fixed words of the menu: its headings, options, messages and lessons."""

from enum import Enum, unique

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


@unique
class Clearing(Label):
    """The ways to clear an earlier night's debts."""

    ONE_BY_ONE = (N_("One by one"), N_("hold a payment to mark it"))
    ALL_PAID = (N_("All paid"), N_("the money changed hands"))
    ALL_FORGIVEN = (N_("Forgive all"), N_("nobody has to pay"))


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
