"""Applies the actions on money: marking payments, and settling with someone who leaves."""

from collections.abc import Iterable
from typing import assert_never

from lcrbox.money import Entry, Kind, Payment
from lcrbox.money.bills import Bill, bills
from lcrbox.night import actions
from lcrbox.night.questions import About, Answer, Answers, Cause, Question, Refused
from lcrbox.night.snapshot import Snapshot
from lcrbox.people import Person


def change_money(now: Snapshot, action: actions.MoneyAction, answers: Answers) -> Snapshot:
    """Apply an action on money, or raise its refusal or question."""
    match action:
        case actions.Marking():
            return _mark(now, action)
        case actions.MarkAll(night, is_forgiven):
            if not (due := now.journal.account(night).due):
                raise Refused(Cause.NOT_DUE)
            about = About.ALL_FORGIVEN if is_forgiven else About.ALL_PAID
            answers.to(Question(about, (Answer.YES,), named(now, due), payments=due, count=night))
            kind = Kind.FORGIVEN if is_forgiven else Kind.PAID
            return now.with_entries((Entry.of(kind, payment) for payment in due), night)
        case actions.CoinsReturned():
            return with_coins_back(now)
    assert_never(action)


def with_coins_back(now: Snapshot) -> Snapshot:
    """Enter that any coins that were owed have been handed back."""
    if night := now.journal.night_with_coins_owed:
        return now.with_entries([Entry(Kind.COINS_BACK)], night)
    return now


def named(now: Snapshot, payments: Iterable[Payment]) -> tuple[Person, ...]:
    """Return the people in these payments."""
    return now.roster.by_ids(sorted({who for due in payments for who in due.people}))


def bills_of(now: Snapshot, person: Person, leaves_the_game: bool) -> list[Bill]:
    """Return someone's bill. Their stake is on it only if they walk out of the game in play."""
    if not leaves_the_game:
        return bills(now.account, person.id, [])
    roster = now.roster
    # Someone who has yet to play may be a miscount, who would vanish with the money.
    others = [each for each in roster.people if each != person and roster.visit(each).has_played]
    # Cash is best left with someone who is in the room.
    holders = [each for each in others if not roster.is_away(each)] or others
    return bills(now.account, person.id, [each.id for each in holders])


def settled(
    now: Snapshot,
    person: Person,
    answers: Answers,
    may_pay: bool = True,
    leaves_the_game: bool = False,
) -> Snapshot:
    """Show someone who is leaving their bill, if they have one, and enter what they do with it."""
    if not (owed := tuple(bills_of(now, person, leaves_the_game))):
        return now
    people = named(now, (due for bill in owed for due in bill.payments))
    options = (Answer.LATER, Answer.PAID) if may_pay else (Answer.LATER,)
    is_paid = answers.to(Question(About.SETTLE, options, people, bills=owed)) is Answer.PAID
    game = now.account.open_game
    return now.with_entries(entry for bill in owed for entry in bill.entries(game, is_paid))


def with_leavers_entered(now: Snapshot) -> Snapshot:
    """Tell the journal who has left or come back, by whatever action."""
    account = now.account
    if not account.stakes and not account.due:
        return now
    roster = now.roster
    gone = {each.id for each in roster.leavers if roster.visit(each).has_played}
    entries = [Entry(Kind.LEFT, payer=each) for each in sorted(gone - account.gone)]
    entries += [Entry(Kind.BACK, payer=each) for each in sorted(account.gone - gone)]
    return now.with_entries(entries).with_stakes(new_tokens=0)


def _mark(now: Snapshot, action: actions.Marking) -> Snapshot:
    night = now.night.number if action.night is None else action.night
    account = now.journal.account(night)
    if isinstance(action, actions.Unpaid):
        if all(mark.payment != action.payment for mark in account.marks):
            raise Refused(Cause.NOT_MARKED)
        kind = Kind.UNPAID
    else:
        if action.payment not in account.due:
            raise Refused(Cause.NOT_DUE)
        kind = Kind.FORGIVEN if isinstance(action, actions.Forgive) else Kind.PAID
    return now.with_entries([Entry.of(kind, action.payment)], night)
