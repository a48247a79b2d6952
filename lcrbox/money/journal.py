"""Holds the journal, and makes the entries for what happens in a game and at a night's end."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from lcrbox.money.account import Account, Mark, account_of
from lcrbox.money.entries import Entry, Kind
from lcrbox.money.payments import Payment, Stake


class Debt(NamedTuple):
    """A payment, with the night that it comes from."""

    night: int
    payment: Payment


@dataclass(frozen=True)
class Journal:
    """Each night's entries, with the account that they fold to.

    A start reads all of tonight's entries. Of earlier nights it reads only the summaries, and
    only if they have open debts or were marked lately.
    """

    entries: Mapping[int, tuple[Entry, ...]] = field(default_factory=dict)
    accounts: Mapping[int, Account] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Journal":
        """Return the journal of stored entries, which may come in any order."""
        by_night: dict[int, list[Entry]] = {}
        for entry in sorted(entries, key=lambda entry: (entry.night, entry.number)):
            by_night.setdefault(entry.night, []).append(entry)
        return cls(
            {night: tuple(its_own) for night, its_own in by_night.items()},
            {night: account_of(its_own) for night, its_own in by_night.items()},
        )

    def account(self, night: int) -> Account:
        """Return how a night's money stands. It is empty if the night has no entries."""
        return self.accounts.get(night, Account())

    def length(self, night: int) -> int:
        """Return how many entries a night has, whether or not they were all read."""
        if night not in self.entries:
            return 0
        return self.entries[night][-1].number

    def added(self, new: Iterable[Entry], night: int, entered_on: int) -> "Journal":
        """Return the journal with these entries at the end of that night's."""
        numbered = [
            entry._replace(night=night, number=number, entered_on=entered_on)
            for number, entry in enumerate(new, self.length(night) + 1)
        ]
        if not numbered:
            return self
        account = self.account(night)
        for entry in numbered:
            account = account.after(entry)
        entries = (*self.entries.get(night, ()), *numbered)
        return Journal({**self.entries, night: entries}, {**self.accounts, night: account})

    def summed_up(self, night: int) -> "Journal":
        """End a night. Its debts are written out as they were shown, and so never change."""
        if night not in self.entries:
            return self
        journal = self.added(giving_up(self.account(night)), night, night)
        owed = [Entry.of(Kind.OWED, due) for due in journal.account(night).due]
        return journal.added([Entry(Kind.SUMMED_UP), *owed], night, night)

    @cached_property
    def debts(self) -> list[Debt]:
        """All that is due, from any night, oldest first."""
        nights = sorted(self.accounts)
        return [Debt(night, due) for night in nights for due in self.accounts[night].due]

    @cached_property
    def marks(self) -> list[tuple[int, Mark]]:
        """The marks that can be taken back, each with its night. The latest come first."""
        marks = [(night, mark) for night, each in self.accounts.items() for mark in each.marks]
        oldest_first = sorted(marks, key=lambda pair: (pair[1].entered_on, pair[0]))
        return oldest_first[::-1]

    @cached_property
    def people_with_money_due(self) -> set[int]:
        """The ids of everyone who owes or is owed."""
        return {person for debt in self.debts for person in debt.payment.people}

    @cached_property
    def night_with_coins_owed(self) -> int:
        """The night whose coins must still be handed back, or 0. They can outlast that night."""
        return next((night for night, each in self.accounts.items() if each.coins_owed), 0)

    @property
    def coins_owed(self) -> tuple[Payment, ...]:
        """The coins that each person must take back from a game that was given up."""
        return self.account(self.night_with_coins_owed).coins_owed

    @property
    def coins_in_all(self) -> tuple[int, str]:
        """The cents and the currency of all the coins that must be handed back."""
        return sum(each.cents for each in self.coins_owed), self.coins_owed[0].currency


def staking(game: int, stake: Stake, tokens: Mapping[int, int]) -> list[Entry]:
    """Return the entries by which people put tokens into a game. `tokens` is by id."""
    kind = Kind.COINS if stake.is_coins else Kind.STAKE
    return [
        Entry(kind, game=game, payer=person, cents=count * stake.cents, currency=stake.currency)
        for person, count in tokens.items()
        if count > 0
    ]


def winning(account: Account, winner: int) -> list[Entry]:
    """Return the entry by which someone wins the open game, if there is one."""
    if not account.open_game:
        return []
    cents = account.staked(account.open_game).total()
    prize = Payment(0, winner, cents, account.stakes[0].currency)
    return [Entry.of(Kind.WINNINGS, prize, account.open_game)]


def giving_up(account: Account, lists_coins: bool = True) -> list[Entry]:
    """Return the entries that reverse the open game. Everyone takes back all that they put in."""
    if not (game := account.open_game):
        return []
    entries = [Entry(Kind.GIVEN_UP, game=game)]
    if lists_coins and not account.is_on_the_tab:
        currency = account.stakes[0].currency
        for person, cents in account.staked(game).items():
            entries.append(Entry.of(Kind.COINS_OWED, Payment(0, person, cents, currency), game))
    return entries
