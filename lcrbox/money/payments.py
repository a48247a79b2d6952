"""Defines stakes and payments, and pairs those who owe with those who are owed."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

# These are the cents that each person is up or down, by currency and then by id.
Balances = dict[str, dict[int, int]]


class Stake(NamedTuple):
    """One token's worth. With coins the money moves on the table, so no tab is kept."""

    cents: int
    currency: str
    is_coins: bool = False


class Payment(NamedTuple):
    """A sum that goes from one person to another."""

    payer: int
    payee: int
    cents: int
    currency: str

    @property
    def people(self) -> set[int]:
        """The ids of the payer and the payee."""
        return {self.payer, self.payee}

    @property
    def refund(self) -> "Payment":
        """The same sum, going the other way."""
        return Payment(self.payee, self.payer, self.cents, self.currency)


def balances(payments: Iterable[Payment]) -> Balances:
    """Add up the cents that these payments bring each person."""
    sums: dict[str, Counter[int]] = {}
    for payer, payee, cents, currency in payments:
        balance = sums.setdefault(currency, Counter())
        balance[payer] -= cents
        balance[payee] += cents
    return {currency: dict(sorted(each.items())) for currency, each in sums.items()}


def simplified(payments: Iterable[Payment]) -> list[Payment]:
    """Return few payments with the same effect. Each clears someone, and the last clears two."""
    fewer = []
    for currency, balance in balances(payments).items():
        while any(balance.values()):
            payer = min(balance, key=balance.__getitem__)
            payee = max(balance, key=balance.__getitem__)
            cents = min(-balance[payer], balance[payee])
            balance[payer] += cents
            balance[payee] -= cents
            fewer.append(Payment(payer, payee, cents, currency))
    return fewer


def one_for_each_pair(payments: Iterable[Payment]) -> list[Payment]:
    """Set off what two people owe each other, without bringing in anyone else."""
    by_pair: dict[frozenset[int], list[Payment]] = {}
    for payment in payments:
        by_pair.setdefault(frozenset(payment.people), []).append(payment)
    return [payment for between_two in by_pair.values() for payment in simplified(between_two)]


def in_order(payments: Iterable[Payment]) -> tuple[Payment, ...]:
    """Sort payments, largest first, so that one that is taken back returns to its place."""
    return tuple(sorted(payments, key=lambda due: (due.currency, -due.cents, due.payer, due.payee)))


def alike_together(payments: Iterable[Payment]) -> list[tuple[Payment, ...]]:
    """Group the payments of one sum to one person, which a single slide can show."""
    groups: dict[object, list[Payment]] = {}
    for due in payments:
        groups.setdefault((due.payee, due.cents, due.currency), []).append(due)
    return list(map(tuple, groups.values()))
