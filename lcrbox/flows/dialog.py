"""Provides the parts of a menu: picking from a list, turning pages and answering questions."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from lcrbox.flows.step import Ending, Event, Flow, Step, choosing
from lcrbox.night import questions
from lcrbox.night.actions import Action, Change
from lcrbox.night.ledger import Payment, alike_together
from lcrbox.night.questions import About, Answer, Question, Refused, key_of
from lcrbox.night.state import State
from lcrbox.scenes import Scene, menu
from lcrbox.scenes.menu import Choice, Heading, Outcome, Topic

CHOICE_SECONDS = 12
PAGE_SECONDS = 60
NOTICE_SECONDS = 2
SECONDS_TO_FIND_CASH = 5 * 60
SECONDS_FOR_EACH_DEBT = 30
ROWS_PER_PAGE = 4
MOST_ROWS_IN_A_BILL = 8
# An open menu may list people or sums, so it closes when a page changes those.
MENU_RELIES_ON = Change.SEATS | Change.MONEY | Change.GAME
# These questions start on an answer that changes nothing. The others are cancelled by waiting.
CANCELS = {
    About.TOO_FEW: Answer.STAY,
    About.ENDS_MONEY: Answer.STAY,
    About.FILL_IN: Answer.WAIT,
    About.GIVE_UP: Answer.PLAY_ON,
    About.COINS_BACK: Answer.NOT_YET,
}
T = TypeVar("T")
Picked = TypeVar("Picked", bound=menu.Option)


class TimedOut(Exception):
    """Nobody is pressing, so the whole menu closes."""


def wait_for_press(scene: Scene, seconds: float, relies_on: Change = MENU_RELIES_ON) -> Flow[Event]:
    ending = yield choosing(scene, seconds, relies_on)
    if ending is Ending.TIME:
        raise TimedOut
    return ending


def choose(
    heading: Heading | menu.Group | About | menu.Setting,
    options: Sequence[Picked],
    index: int = 0,
    seconds: float = CHOICE_SECONDS,
) -> Flow[Picked]:
    scene = Choice(heading, tuple(options), index, is_opening=True)
    while (ending := (yield from wait_for_press(scene, seconds))) is not Ending.HOLD:
        index = stepped(scene.index, ending) % len(options)
        scene = Choice(heading, scene.options, index, is_opening=False)
    return options[scene.index]


def read(
    contents: Iterable[menu.Content],
    seconds: float = PAGE_SECONDS,
    relies_on: Change = MENU_RELIES_ON,
) -> Flow[None]:
    pages, index = list(contents), 0
    while index < len(pages):
        ending = yield from wait_for_press(menu.Page(pages[index]), seconds, relies_on)
        if ending is Ending.HOLD:
            return
        index = max(0, stepped(index, ending))


def stepped(index: int, ending: Event) -> int:
    return index - 1 if ending is Ending.BACK else index + 1


def paged(rows: Sequence[T], per_page: int = ROWS_PER_PAGE) -> list[tuple[T, ...]]:
    return [tuple(rows[at : at + per_page]) for at in range(0, len(rows), per_page)]


def notice(topic: Topic, detail: str = "", seconds: float = NOTICE_SECONDS) -> Step:
    return Step(menu.Notice(topic, detail), seconds)


def confirm(heading: Heading | About, outcome: Outcome, payments: Sequence[Payment]) -> Flow[bool]:
    """Show who pays whom, and return True if someone confirms with a hold."""
    seconds = PAGE_SECONDS + SECONDS_FOR_EACH_DEBT * len(payments)
    scene = menu.Confirmation(heading, outcome, tuple(payments))
    return (yield choosing(scene, seconds, MENU_RELIES_ON)) is Ending.HOLD


def perform(state: State, action: Action, heading: Heading | None = None) -> Flow[bool]:
    """Apply an action, putting its questions to the table. Return True if it was applied.

    `heading` takes the place of the question's own.
    """
    answers: dict[str, str] = {}
    while isinstance(outcome := state.apply(action, answers), Question):
        answer = yield from _ask(outcome, heading)
        if not (key := key_of(answer)):
            return False
        answers[outcome.id] = key
    if isinstance(outcome, Refused):
        yield Step(menu.Refusal(outcome), 2 * NOTICE_SECONDS)
    return not isinstance(outcome, Refused)


def _ask(question: Question, heading: Heading | None) -> Flow[questions.Option]:
    about, options = question.about, question.options
    if about is About.NEW_NIGHT:
        outcome = Outcome.GAME_IS_GIVEN_UP if question.game else Outcome.SCORES_CLEAR
        is_yes = yield from confirm(about, outcome, question.payments)
        return options[0] if is_yes else Answer.NOT_YET
    for bill in question.bills:
        # A few payers are named one by one, and many who pay the same are one row.
        rows = alike_together(bill.payments)
        if len(bill.payments) <= MOST_ROWS_IN_A_BILL:
            rows = [(due,) for due in bill.payments]
        pages = (menu.Statement(bill, page) for page in paged(rows, 2))
        yield from read(pages, SECONDS_TO_FIND_CASH)
    if about in CANCELS:
        options = (CANCELS[about], *options)
    seconds = SECONDS_TO_FIND_CASH if question.bills else CHOICE_SECONDS
    return (yield from choose(heading or about, options, seconds=seconds))
