"""Defines the ways in which an action is not applied: a refusal, a question, a wait for a yes.

Each is declared here with its English words, which show/questions.py translates and fills in.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, unique
from typing import NamedTuple, Self

from lcrbox.money import Payment
from lcrbox.money.bills import Bill
from lcrbox.night.guests import ApprovalRequest
from lcrbox.people import Person
from lcrbox.settings.values import BadValue
from lcrbox.translatable import N_

NEVER_FOR_MONEY = N_("A game with computer players is never for money.")


@unique
class Cause(Enum):
    """Why an action is refused. Each value is the message, which may have a `{detail}`."""

    NO_SUCH_PLAYER = N_("there is no such player here: {detail}")
    HAS_LEFT = N_("{detail} has left the table")
    TABLE_IS_FULL = N_("every seat is taken")
    NIGHT_IS_FULL = N_("tonight has had {detail} people; for more, start a new night")
    NAME_IS_EMPTY = N_("type a name first")
    NAME_IS_TOO_LONG = N_("a name allows {detail} letters")
    NAME_HAS_A_COMMA = N_(
        "a name cannot have a comma or a semicolon, as a list would split it there"
    )
    NAME_IS_NOT_TEXT = N_("a name has a character that cannot be shown")
    PLACE_IS_TAKEN = N_("that place is taken")
    PLACE_WAS_JUST_TAKEN = N_("{detail} has just taken that place; pick another")
    PHONE_HAS_A_PLACE = N_("this phone has a place already")
    NEEDS_A_PLACE = N_("take a place first")
    NEEDS_THREE = N_("a game needs three players")
    NEEDS_A_PERSON = N_("add a person first")
    EVERYONE_IS_AWAY = N_("everyone is away")
    GAME_IN_PLAY = N_("finish this game or give it up first")
    NOT_DUE = N_("that payment is not due")
    NOT_MARKED = N_("that payment was not marked lately")
    SHARED_A_GAME = N_("they played in one game, so they are two people")
    NOT_TWO_PEOPLE = N_("pick two different people")
    MONEY_IS_DUE = N_("money is due to or from {detail}; mark it paid or forgiven first")
    BAD_SETTING = N_("the box cannot take that value")
    HOST_ONLY = N_("only the host can do that")
    NOT_YOUR_TURN = N_("it is not your turn")
    ASKED_TOO_OFTEN = N_("the box has been asked already; try again in a minute or two")
    NOBODY_IS_ASKING = N_("no phone is asking for that place now")
    BOX_ONLY = N_("only a hold on the big button can say yes to that")
    NIGHT_HAS_ENDED = N_("a new night has just begun; look at the table and try again")


@dataclass
class Refused(Exception):
    """An action cannot be applied.

    `detail` is the player or the value at fault, and `faults` has each wrong setting.
    """

    cause: Cause
    detail: Person | int | str = ""
    faults: tuple[BadValue, ...] = ()


@dataclass
class NeedsApproval(Exception):
    """The sender may not do this alone, but the table may approve `request`."""

    request: ApprovalRequest


class About(StrEnum):
    """What a question is about. Each has the `about` of a page's message, and then its words.

    The box has room only for the heading. A page shows the text, if there is one.
    """

    heading: str
    text: str

    TOO_FEW = (
        "too few",
        N_("A game needs three"),
        N_("A game needs three, so a computer will sit in. Games with one are not for money."),
    )
    SETTLE = ("settle", N_("Is that paid?"))
    SAME_PERSON = (
        "same person",
        N_("The same person?"),
        N_("The box knows {person} already. Is this the same person?"),
    )
    GIVE_UP = (
        "give up",
        N_("Give up this game?"),
        N_("Stop this game? It will cost nobody anything."),
    )
    WHOSE_NAME = ("whose name", "", N_("Whose name is {name}?"))
    WHICH_NAME = ("which name", "", N_("{person} has played with no name. Which is theirs?"))
    WHO_SITS_OUT = ("who sits out", N_("Who sits out?"))
    WHO_JOINS = ("who joins", N_("Who joins?"))
    ENDS_MONEY = ("ends money", N_("Play just for fun?"), NEVER_FOR_MONEY)
    COMPUTERS = ("computers", N_("No money with computers"), NEVER_FOR_MONEY)
    COINS_BACK = ("coins back", N_("Is it all handed back?"))
    SAME_PEOPLE = ("same people", N_("SAME PEOPLE?"), N_("Are these the same people as last time?"))
    NEW_NIGHT = ("new night", N_("New night?"), N_("Start a new night? The scores start again."))
    FILL_IN = (
        "fill in",
        N_("More guests coming?"),
        N_(
            "A game needs three, so computers would fill in. Start without waiting for more guests?"
        ),
    )
    NOT_ME = (
        "not me",
        "",
        N_("Unlink this phone from {person}? The seat and its money stay at the table."),
    )
    FOR_MONEY = (
        "for money",
        N_("Play for money now?"),
        N_("The computers have gone, so this game could be for money. Is it?"),
    )
    ALL_PAID = ("all paid", N_("Is all of it paid?"))
    ALL_FORGIVEN = ("all forgiven", N_("Forgive all of it?"))
    MERGE = (
        "merge",
        N_("Make them one for good?"),
        N_("Give all of {person}'s games and money to {other}? This cannot be undone."),
    )
    FORGET = (
        "forget",
        N_("Erase this name for good?"),
        N_("Erase the name {person} from the box? Their games stay. This cannot be undone."),
    )

    def __new__(cls, about: str, heading: str, text: str = "") -> Self:
        member = str.__new__(cls, about)
        member._value_ = about
        member.heading = heading
        member.text = text or heading
        return member


@unique
class Answer(Enum):
    """The fixed answers. Each has the key by which a page picks it, and then its words.

    One that only cancels has no key. The box shows the label with the detail under it, and a page
    shows the button.
    """

    WAIT = ("", N_("Wait"), N_("for more to join"))
    START_NOW = ("yes", N_("Start"), N_("computers fill in"), N_("Start with computers"))
    FREE_THE_PLACE = ("yes", N_("Unlink phone"))
    STAY = ("", N_("Stay"), N_("nothing changes"))
    PLAY_ON = ("", N_("Play on"), N_("finish this game"))
    NOT_YET = ("", N_("Not yet"))
    COMPUTER_SITS_IN = (
        "yes",
        # Translators: an answer, which seats a computer player.
        N_("Computer"),
        N_("sits in: no more money"),
        N_("Play with a computer"),
    )
    # Translators: to abandon a game. It must not read like Cancel.
    GIVE_UP = ("yes", N_("Give up"), N_("it costs nothing"), N_("Stop the game"))
    COINS_ARE_BACK = ("yes", N_("Done"), N_("it is all handed back"), N_("It is all handed back"))
    NEW_NIGHT = ("yes", N_("New night"))
    YES = ("yes", N_("Yes"))
    NO = ("", N_("No"), N_("nothing changes"))
    FOR_FUN = ("no", N_("Fun"), N_("nothing is at stake"), N_("Play just for fun"))
    FOR_MONEY = ("yes", N_("Money"), N_("at the stake that is set"), N_("Play for money"))
    NONE_OF_THEM = ("other", N_("None of these"))
    FORGIVEN = ("forgiven", N_("Forgiven"), N_("nobody has to pay"))
    LATER = ("later", N_("Later"), N_("it stays on the tab"), N_("Leave, and settle later"))
    PAID = ("paid", N_("Paid"), N_("the money changed hands"), N_("Leave: it is paid"))
    SAME_PERSON = ("same", N_("The same person"))
    SOMEONE_NEW = ("other", N_("Someone new"))
    SAME_PEOPLE = ("yes", N_("Yes"), N_("keep the seats"), N_("The same people"))
    OTHER_PEOPLE = ("no", N_("No"), N_("count in again"), N_("Other people"))
    KEEP_COMPUTERS = ("keep", N_("Keep them"), N_("just for fun"), N_("Play just for fun"))
    REMOVE_COMPUTERS = (
        "remove",
        N_("Take them out"),
        N_("and play for money"),
        N_("Take the computers out"),
    )

    def __init__(self, key: str, label: str, detail: str = "", button: str = "") -> None:
        self.key = key
        self.label = label
        self.detail = detail
        self.button = button or label


class TypedName(NamedTuple):
    """A name from a list that was typed. `place` counts from 1."""

    place: int
    name: str


AnswerOption = Answer | Person | TypedName


def key_of(option: AnswerOption) -> str:
    """Return the key by which a page picks an option."""
    if isinstance(option, Answer):
        return option.key
    if isinstance(option, Person):
        return str(option.id)
    return str(option.place)


@dataclass
class Question(Exception):
    """An action needs an answer first.

    The fields after `options` hold whatever its wording needs.

    `game` is the number of the game that a yes gives up. `count` tells apart the questions that
    would otherwise be the same.
    """

    about: About
    options: tuple[AnswerOption, ...]
    people: tuple[Person, ...] = ()
    name: str = ""
    bills: tuple[Bill, ...] = ()
    payments: tuple[Payment, ...] = ()
    game: int = 0
    count: int = 0

    @property
    def id(self) -> str:
        """A digest of the question.

        It changes whenever the question would read differently, so an old answer is not used.
        """
        shown = [
            (each.id, each.label) if isinstance(each, Person) else each
            for each in (*self.options, *self.people)
        ]
        facts = (self.about, shown, self.name, self.bills, self.payments, self.game, self.count)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


class Answers:
    """Holds the keys that a sender has picked, by question id."""

    def __init__(self, picked: Mapping[str, object]) -> None:
        self._picked = picked

    def to(self, question: Question) -> AnswerOption:
        """Return the answer, or raise the question."""
        for option in question.options:
            if key_of(option) == self._picked.get(question.id):
                return option
        raise question
