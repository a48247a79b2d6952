"""Runs the menu's items for money: settling up, earlier nights' debts, and taking a mark back."""

import math

from lcrbox.flows.dialog import (
    SECONDS_TO_FIND_CASH,
    choose,
    paged,
    perform,
    read,
    report,
    stepped,
    wait_for_press,
    warn_if_unsaved,
)
from lcrbox.flows.session import Session
from lcrbox.flows.step import Ending, Flow
from lcrbox.money.payments import alike_together
from lcrbox.night import actions
from lcrbox.night.questions import About, Answer
from lcrbox.night.snapshot import Snapshot
from lcrbox.scenes.menu import DebtPage, EarlierNights, Page
from lcrbox.scenes.texts import Clearing, Heading, Topic

MARKINGS = {Answer.PAID: actions.Paid, Answer.FORGIVEN: actions.Forgive}
# A longer list of nights has the latest few singly, and the others in ranges.
LONGEST_LIST = 10
LISTED_SINGLY = 3


def settle_up(session: Session, night: int | None = None) -> Flow[bool]:
    """Show a night's payments. A tap goes on to the next, and a hold asks whether it is paid."""
    night = night or session.now.night.number
    place = 0
    while place < len(payments := session.now.journal.account(night).due):
        page = Page(DebtPage(night, (payments[place],), place + 1, len(payments)))
        ending = yield from wait_for_press(page, SECONDS_TO_FIND_CASH)
        answer = Answer.LATER
        if ending is Ending.HOLD:
            answer = yield from choose(About.SETTLE, [Answer.LATER, *MARKINGS])
        if answer not in MARKINGS:
            place = max(0, stepped(place, ending))
            continue
        yield from perform(session, MARKINGS[answer](payments[place], night))
        if session.now.journal.account(night).due:
            yield from warn_if_unsaved(session)
        else:
            yield from report(session, Topic.ALL_SETTLED)
    return not payments


def earlier_debts(session: Session) -> Flow[bool]:
    """Pick an earlier night, and mark its payments singly or all at once."""
    picked = _summed(session.now, nights_with_debts(session.now))
    while len(picked.numbers) > 1:
        options = [_summed(session.now, numbers) for numbers in _ranges(picked.numbers)]
        picked = yield from choose(Heading.WHICH_NIGHT, options)
    (night,) = picked.numbers
    how = yield from choose(picked, list(Clearing))
    if how is Clearing.ONE_BY_ONE:
        return (yield from settle_up(session, night))
    # A night's number tells nobody what a yes would mark, so its payments come first.
    yield from read(debt_pages(session.now, night), SECONDS_TO_FIND_CASH)
    action = actions.MarkAll(night, is_forgiven=how is Clearing.ALL_FORGIVEN)
    if is_marked := (yield from perform(session, action)):
        yield from report(session, Topic.ALL_SETTLED)
    return is_marked


def nights_with_debts(now: Snapshot) -> tuple[int, ...]:
    """Return the numbers of the earlier nights that have a debt open, the latest first."""
    return tuple(sorted({debt.night for debt in now.earlier_debts}, reverse=True))


def debt_pages(now: Snapshot, night: int) -> list[DebtPage]:
    """Return a night's open payments to read. Those that are alike share a page."""
    groups = alike_together(now.journal.account(night).due)
    return [DebtPage(night, group, page, len(groups)) for page, group in enumerate(groups, 1)]


def _summed(now: Snapshot, numbers: tuple[int, ...]) -> EarlierNights:
    return EarlierNights(numbers, sum(len(now.journal.account(each).due) for each in numbers))


def _ranges(numbers: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Split nights into a short list. Three such lists reach any of 500 nights."""
    older = numbers[LISTED_SINGLY:]
    per_range = max(1, math.ceil(len(older) / (LONGEST_LIST - LISTED_SINGLY)))
    return [*paged(numbers[:LISTED_SINGLY], 1), *paged(older, per_range)]


def take_back(session: Session) -> Flow[bool]:
    """Show the payments that were marked, the latest first. A hold asks whether one is due."""
    marks = session.now.journal.marks
    place = 0
    while place < len(marks):
        night, mark = marks[place]
        page = Page(DebtPage(night, (mark.payment,), place + 1, len(marks), mark))
        ending = yield from wait_for_press(page, SECONDS_TO_FIND_CASH)
        if ending is Ending.HOLD:
            return (yield from _ask_if_due(session, actions.Unpaid(mark.payment, night)))
        place = max(0, stepped(place, ending))
    return False


def _ask_if_due(session: Session, action: actions.Unpaid) -> Flow[bool]:
    if (yield from choose(Heading.DUE_AGAIN, [Answer.NO, Answer.YES])) is Answer.NO:
        return False
    if (yield from perform(session, action)):
        yield from report(session, Topic.IS_DUE_AGAIN)
    return True
