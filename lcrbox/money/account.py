"""Works out how a night's money stands. An account is a fold over that night's entries.

Only the winnings of a game on the tab pair people anew. Every other entry leaves the payments
that it does not name as they were shown.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar, assert_never

from lcrbox.money.entries import Entry, Kind
from lcrbox.money.payments import Payment, in_order, one_for_each_pair, simplified

T = TypeVar("T")


class Mark(NamedTuple):
    """A payment that was paid or forgiven. `game` is set if it was a leaver's deposit."""

    payment: Payment
    is_forgiven: bool = False
    entered_on: int = 0
    game: int = 0


class Account(NamedTuple):
    """How one night's money stands.

    `stakes` are the entries of the latest game for money, and `open_game` is its number until it
    ends. `deposits` and `promises` are what leavers did about their stakes in it. `gone` has the
    ids of those who have left. `results` has the effect of every game that was won, paid or not.
    """

    due: tuple[Payment, ...] = ()
    marks: tuple[Mark, ...] = ()
    coins_owed: tuple[Payment, ...] = ()
    open_game: int = 0
    stakes: tuple[Entry, ...] = ()
    deposits: tuple[Payment, ...] = ()
    promises: tuple[Payment, ...] = ()
    gone: frozenset[int] = frozenset()
    results: tuple[Payment, ...] = ()

    def staked(self, game: int) -> Counter[int]:
        """Return the cents that each person put into this game, if it is the latest for money."""
        cents: Counter[int] = Counter()
        for stake in self.stakes:
            if stake.game == game:
                cents[stake.payer] += stake.cents
        return cents

    @property
    def is_on_the_tab(self) -> bool:
        """Whether a game is in play whose stakes go on the tab."""
        return bool(self.open_game) and self.stakes[0].kind is Kind.STAKE

    @property
    def people(self) -> set[int]:
        """Everyone whom the account names."""
        payments = [*self.due, *self.coins_owed, *self.deposits, *self.promises]
        payments += [mark.payment for mark in self.marks]
        payments += [stake.payment for stake in self.stakes]
        return {person for payment in payments for person in payment.people} - {0}

    def after(self, entry: Entry) -> "Account":
        """Return the account with one more entry."""
        payment = entry.payment
        match entry.kind:
            case Kind.OWED:
                return self._with_due([payment])
            case Kind.SUMMED_UP:
                return self._replace(due=(), results=())
            case Kind.STAKE | Kind.COINS:
                earlier = self.stakes if entry.game == self.open_game else ()
                return self._replace(open_game=entry.game, stakes=(*earlier, entry))
            case Kind.DEPOSIT:
                return self._replace(deposits=(*self.deposits, payment))
            case Kind.PROMISE:
                return self._replace(promises=(*self.promises, payment))
            case Kind.WINNINGS:
                won = self._won_by(entry.payee)._with_the_result(entry.payee)
                return won._with_the_game_over()
            case Kind.GIVEN_UP:
                refunds = [deposit.refund for deposit in self.deposits]
                return self._with_due(refunds)._with_the_game_over()
            case Kind.LEFT:
                return self._replace(gone=self.gone | {entry.payer})
            case Kind.BACK:
                others = tuple(each for each in self.promises if each.payer != entry.payer)
                return self._replace(gone=self.gone - {entry.payer}, promises=others)
            case Kind.PAID | Kind.FORGIVEN:
                return self._marked(entry)
            case Kind.UNPAID:
                return self._unmarked(payment)
            case Kind.COINS_OWED:
                return self._replace(coins_owed=(*self.coins_owed, payment))
            case Kind.COINS_BACK:
                return self._replace(coins_owed=())
            case Kind.MERGED:
                return self._merged(entry.payer, entry.payee)
        assert_never(entry.kind)

    def _with_due(self, payments: Iterable[Payment]) -> "Account":
        return self._replace(due=in_order([*self.due, *payments]))

    def _with_the_game_over(self) -> "Account":
        return self._replace(open_game=0, deposits=(), promises=())

    def _with_the_result(self, winner: int) -> "Account":
        won = (stake.payment._replace(payee=winner) for stake in self.stakes)
        return self._replace(results=(*self.results, *won))

    def _won_by(self, winner: int) -> "Account":
        """Add a game's debts. Those who have left cannot read new payments, so theirs stay."""
        if not self.is_on_the_tab:
            return self
        staying = [due for due in self.due if due.people & self.gone]
        to_pair = [due for due in self.due if not due.people & self.gone]
        to_pair += [stake.payment._replace(payee=winner) for stake in self.stakes]
        # Whoever took over a leaver's stake pays it to the winner in their place.
        to_pair += [each.refund for each in (*self.deposits, *self.promises)]
        due = one_for_each_pair([*staying, *self.promises]) + simplified(to_pair)
        return self._replace(due=in_order(due))

    def _marked(self, entry: Entry) -> "Account":
        """Record that a payment was paid or forgiven, so that it is no longer due."""
        payment = entry.payment
        mark = Mark(payment, entry.kind is Kind.FORGIVEN, entry.entered_on, entry.game)
        marked = self._replace(marks=(*self.marks, mark))
        if entry.game:
            return marked  # A deposit is paid before it is due.
        if payment in self.due:
            return marked._replace(due=_without(self.due, payment))
        # The entries that made it due were not read, but the money has still changed hands.
        return marked._replace(due=in_order(simplified([*self.due, payment.refund])))

    def _unmarked(self, payment: Payment) -> "Account":
        """Take back a payment's latest mark. A deposit in the open game is not due yet."""
        alike = [mark for mark in self.marks if mark.payment == payment]
        if not alike:
            return self
        latest = alike[-1]
        unmarked = self._replace(marks=_without(self.marks, latest))
        is_a_deposit_in_play = self.open_game and latest.game == self.open_game
        if not is_a_deposit_in_play:
            return unmarked._with_due([payment])
        unmarked = unmarked._replace(deposits=_without(self.deposits, payment))
        if payment.payer not in self.gone:
            return unmarked
        return unmarked._replace(promises=(*self.promises, payment))

    def _merged(self, source: int, target: int) -> "Account":
        """Give the source's part to the target. What they owed each other is gone."""

        def moved(payment: Payment) -> Payment:
            if payment.payer == source:
                return payment._replace(payer=target)
            if payment.payee == source:
                return payment._replace(payee=target)
            return payment

        def all_moved(payments: Iterable[Payment]) -> tuple[Payment, ...]:
            return tuple(each for each in map(moved, payments) if each.payer != each.payee)

        gone = self.gone
        if source in gone:
            gone = (gone - {source}) | {target}
        marks = (mark._replace(payment=moved(mark.payment)) for mark in self.marks)
        return self._replace(
            due=in_order(all_moved(self.due)),
            marks=tuple(mark for mark in marks if mark.payment.payer != mark.payment.payee),
            coins_owed=all_moved(self.coins_owed),
            stakes=tuple(each._replace(payer=moved(each.payment).payer) for each in self.stakes),
            deposits=all_moved(self.deposits),
            promises=all_moved(self.promises),
            results=all_moved(self.results),
            gone=gone,
        )


def account_of(entries: Iterable[Entry]) -> Account:
    """Return the account of one night's entries, which come in order."""
    account = Account()
    for entry in entries:
        account = account.after(entry)
    return account


def _without(items: Sequence[T], item: T) -> tuple[T, ...]:
    """Leave out one such item, as two payments may be exactly alike."""
    kept = list(items)
    if item in kept:
        kept.remove(item)
    return tuple(kept)
