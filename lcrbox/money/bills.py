"""Works out a leaver's bill: their payments as they were shown, and their stake in the game."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lcrbox.money.account import Account
from lcrbox.money.entries import Entry, Kind
from lcrbox.money.payments import Payment


class Bill(NamedTuple):
    """A leaver's bill in one currency. Someone who stays holds the `stake` for the winner."""

    leaver: int
    currency: str
    shown: tuple[Payment, ...]
    stake: Payment | None = None

    @property
    def payments(self) -> tuple[Payment, ...]:
        """All that is on the bill, with the stake last."""
        return (*self.shown, self.stake) if self.stake else self.shown

    @property
    def total(self) -> int:
        """The cents that the whole bill brings the leaver."""
        return self.cents(self.payments)

    def cents(self, payments: Iterable[Payment]) -> int:
        """Return what these payments bring the leaver. It is negative if they must pay."""
        cents = 0
        for payment in payments:
            if payment.payee == self.leaver:
                cents += payment.cents
            else:
                cents -= payment.cents
        return cents

    def entries(self, game: int, is_paid: bool) -> list[Entry]:
        """Return what the journal records of this bill. `game` is the one in play."""
        if not is_paid:
            return [Entry.of(Kind.PROMISE, self.stake, game)] if self.stake else []
        entries = [Entry.of(Kind.PAID, due) for due in self.shown]
        if self.stake:
            entries += [Entry.of(kind, self.stake, game) for kind in (Kind.DEPOSIT, Kind.PAID)]
        return entries


def bills(account: Account, leaver: int, holders: Sequence[int]) -> list[Bill]:
    """Return a bill for each currency in which the leaver has something to pay or collect.

    `holders` are those who could hold their stake. With none, the stake is left out.
    """
    shown = [due for due in account.due if leaver in due.people]
    stake = _stake(account, leaver, holders, shown)
    found = []
    for currency in dict.fromkeys(due.currency for due in (*shown, stake) if due):
        bill = Bill(leaver, currency, tuple(due for due in shown if due.currency == currency))
        if stake and stake.currency == currency:
            bill = bill._replace(stake=stake)
        found.append(bill)
    return found


def _stake(
    account: Account, leaver: int, holders: Sequence[int], shown: Sequence[Payment]
) -> Payment | None:
    """Return the payment by which a leaver hands over their stake in the open game, if any."""
    if not (account.is_on_the_tab and holders):
        return None
    # They may have left and come back in this game, and have handed some of it over then.
    handed_over = sum(each.cents for each in account.deposits if each.payer == leaver)
    cents = account.staked(account.open_game)[leaver] - handed_over
    if cents <= 0:
        return None
    # It is easiest to deal with someone who is on the bill already.
    on_the_bill = (holder for due in shown for holder in holders if holder in due.people)
    return Payment(leaver, next(on_the_bill, holders[0]), cents, account.stakes[0].currency)
