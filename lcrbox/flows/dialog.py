"""Provides the parts of a menu: picking from a list, turning pages and answering questions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from lcrbox.flows.session import Session
from lcrbox.flows.step import STICK_IN_A_LIST, Ending, Event, Flow, Step, choosing
from lcrbox.money.bills import Bill
from lcrbox.money.payments import Payment, alike_together
from lcrbox.night import questions
from lcrbox.night.actions import Action, Change
from lcrbox.night.questions import About, Answer, Question, Refused, key_of
from lcrbox.people import Person
from lcrbox.scenes import Scene, menu
from lcrbox.scenes.base import FRAMES_PER_SECOND
from lcrbox.scenes.menu import Choice
from lcrbox.scenes.texts import Heading, Outcome, Topic
from lcrbox.settings.model import Stick

CHOICE_SECONDS = 12
PAGE_SECONDS = 60
NOTICE_SECONDS = 2
SECONDS_TO_FIND_CASH = 5 * 60
SECONDS_FOR_EACH_DEBT = 30
STORE_POLL = 1 / FRAMES_PER_SECOND
ROWS_PER_PAGE = 4
MOST_ROWS_IN_A_BILL = 8
# An open menu may list people or sums, so it closes when a page changes those.
MENU_RELIES_ON = Change.SEATS | Change.PEOPLE | Change.MONEY | Change.GAME
# These questions start on an answer that changes nothing. The others are cancelled by waiting.
CANCELS = {
    About.TOO_FEW: Answer.STAY,
    About.ENDS_MONEY: Answer.STAY,
    About.FILL_IN: Answer.WAIT,
    About.GIVE_UP: Answer.PLAY_ON,
    About.COINS_BACK: Answer.NOT_YET,
    About.ALL_PAID: Answer.NO,
    About.ALL_FORGIVEN: Answer.NO,
    About.MERGE: Answer.NO,
    About.FORGET: Answer.NO,
}
# A yes to these cannot be undone, so the screen names those whom they are about.
FOR_GOOD = (About.MERGE, About.FORGET)
T = TypeVar("T")
Picked = TypeVar("Picked", bound=menu.Option)


class TimedOut(Exception):
    """Nobody is pressing, so the whole menu closes."""


def wait_for_press(
    scene: Scene,
    seconds: float,
    relies_on: Change = MENU_RELIES_ON,
    stick: Mapping[Stick, Ending | Stick] = STICK_IN_A_LIST,
) -> Flow[Event]:
    """Show a scene until a press, and return what that was. No press raises `TimedOut`."""
    ending = yield choosing(scene, seconds, relies_on)._replace(stick=stick)
    if ending is Ending.TIME:
        raise TimedOut
    return ending


def choose(
    heading: menu.Title,
    options: Sequence[Picked],
    index: int = 0,
    seconds: float = CHOICE_SECONDS,
    people: tuple[Person, ...] = (),
) -> Flow[Picked]:
    """Offer the options one at a time, from `index`, and return the one that is held."""
    scene = Choice(heading, tuple(options), index, is_opening=True, people=people)
    while (ending := (yield from wait_for_press(scene, seconds))) is not Ending.HOLD:
        index = stepped(scene.index, ending) % len(options)
        scene = replace(scene, index=index, is_opening=False)
    return options[scene.index]


def read(
    contents: Iterable[menu.Content],
    seconds: float = PAGE_SECONDS,
    relies_on: Change = MENU_RELIES_ON,
) -> Flow[None]:
    """Show pages in turn, until the last is turned or someone holds."""
    pages = list(contents)
    index = 0
    while index < len(pages):
        ending = yield from wait_for_press(menu.Page(pages[index]), seconds, relies_on)
        if ending is Ending.HOLD:
            return
        index = max(0, stepped(index, ending))


def stepped(index: int, ending: Event) -> int:
    """Return the next index, or the one before if the joystick was pushed back."""
    return index - 1 if ending is Ending.BACK else index + 1


def paged(rows: Sequence[T], per_page: int = ROWS_PER_PAGE) -> list[tuple[T, ...]]:
    """Split rows into pages."""
    return [tuple(rows[at : at + per_page]) for at in range(0, len(rows), per_page)]


def notice(topic: Topic, detail: str = "", seconds: float = NOTICE_SECONDS) -> Step:
    """Return a step that shows a message and takes no press."""
    return Step(menu.Notice(topic, detail), seconds)


def wait_until_stored(session: Session, meanwhile: Scene) -> Flow[None]:
    """Show `meanwhile` for as long as the card is busy.

    Nothing new is shown until it would survive a power cut.
    """
    while session.state.storage.busy:
        yield Step(meanwhile, STORE_POLL)


def warn_if_unsaved(session: Session) -> Flow[bool]:
    """Wait for the card. If it has not kept the last change, say so and return True."""
    yield from wait_until_stored(session, menu.Blank())
    if is_unsaved := session.state.storage.is_unsaved:
        yield choosing(menu.Page(menu.Notice(Topic.NOT_SAVED)), PAGE_SECONDS)
    return is_unsaved


def report(session: Session, topic: Topic) -> Flow[None]:
    """Say that a change is done, but only once the card has it."""
    if not (yield from warn_if_unsaved(session)):
        yield notice(topic)


def confirm(heading: Heading | About, outcome: Outcome, payments: Sequence[Payment]) -> Flow[bool]:
    """Show who pays whom, and return True if someone confirms with a hold."""
    seconds = PAGE_SECONDS + SECONDS_FOR_EACH_DEBT * len(payments)
    scene = menu.Confirmation(heading, outcome, tuple(payments))
    return (yield choosing(scene, seconds, MENU_RELIES_ON)) is Ending.HOLD


def perform(session: Session, action: Action, heading: Heading | None = None) -> Flow[bool]:
    """Apply an action, putting its questions to the table. Return True if it was applied.

    `heading` takes the place of the question's own.
    """
    answers: dict[str, str] = {}
    while isinstance(outcome := session.apply(action, answers), Question):
        answer = yield from _ask(outcome, heading)
        if not (key := key_of(answer)):
            return False
        answers[outcome.id] = key
    if isinstance(outcome, Refused):
        yield Step(menu.Refusal(outcome), 2 * NOTICE_SECONDS)
    return not isinstance(outcome, Refused)


def _ask(question: Question, heading: Heading | None) -> Flow[questions.AnswerOption]:
    about = question.about
    options = question.options
    if about is About.NEW_NIGHT:
        outcome = Outcome.GAME_IS_GIVEN_UP if question.game else Outcome.SCORES_CLEAR
        is_yes = yield from confirm(about, outcome, question.payments)
        return options[0] if is_yes else Answer.NOT_YET
    for bill in question.bills:
        pages = (menu.Statement(bill, page) for page in paged(_rows_of(bill), 2))
        yield from read(pages, SECONDS_TO_FIND_CASH)
    if about in CANCELS:
        options = (CANCELS[about], *options)
    seconds = SECONDS_TO_FIND_CASH if question.bills else CHOICE_SECONDS
    people = question.people if about in FOR_GOOD else ()
    return (yield from choose(heading or about, options, seconds=seconds, people=people))


def _rows_of(bill: Bill) -> list[tuple[Payment, ...]]:
    """A few payers are named one by one, and many who pay the same are one row.

    A stake for someone who is being paid anyway is added to that, as two rows look like a slip.
    """
    totals: Counter[tuple[int, int]] = Counter()
    for due in bill.payments:
        totals[due.payer, due.payee] += due.cents
    payments = [Payment(*people, cents, bill.currency) for people, cents in totals.items()]
    if len(payments) > MOST_ROWS_IN_A_BILL:
        return alike_together(payments)
    return [(due,) for due in payments]
