"""Defines the entries of the journal. An entry is never changed: a later one reverses it."""

from enum import StrEnum
from typing import NamedTuple

from lcrbox.money.payments import Payment


class Kind(StrEnum):
    """Says what an entry records. account.py has what each kind does."""

    # The payer puts a sum into a game, on the tab or as coins on the table.
    STAKE = "stake"
    COINS = "coins"
    # The payer leaves in mid-game, and hands their stake to the payee or promises it to them.
    DEPOSIT = "deposit"
    PROMISE = "promise"
    # The payee wins all of a game's stakes.
    WINNINGS = "winnings"
    # A game's stakes are reversed.
    GIVEN_UP = "given up"
    # The payer leaves the table, or returns to it.
    LEFT = "left"
    BACK = "back"
    # A payment is marked, or its mark is taken back.
    PAID = "paid"
    FORGIVEN = "forgiven"
    UNPAID = "unpaid"
    # The payee is to take coins back from a game that was given up, until all are back.
    COINS_OWED = "coins owed"
    COINS_BACK = "coins back"
    # The payer and the payee turn out to be one person, who has the payee's id.
    MERGED = "merged"
    # What is due is exactly the payments that follow as OWED. Each night ends with this.
    SUMMED_UP = "summed up"
    OWED = "owed"


# These alone give the debts of a night that is over, so a start need not read its games.
SUMMARY_KINDS = (
    Kind.PAID,
    Kind.FORGIVEN,
    Kind.UNPAID,
    Kind.COINS_OWED,
    Kind.COINS_BACK,
    Kind.MERGED,
    Kind.SUMMED_UP,
    Kind.OWED,
)


class Entry(NamedTuple):
    """One line of the journal. A field that its kind does not use is 0 or empty.

    The money belongs to `night`, and `number` counts that night's entries from 1. `entered_on`
    is the night on which the entry was made. The journal fills in those three.
    """

    kind: Kind
    night: int = 0
    number: int = 0
    entered_on: int = 0
    game: int = 0
    payer: int = 0
    payee: int = 0
    cents: int = 0
    currency: str = ""

    @classmethod
    def of(cls, kind: Kind, payment: Payment, game: int = 0) -> "Entry":
        """Return an entry of this kind that records a payment."""
        payer, payee, cents, currency = payment
        return cls(kind, game=game, payer=payer, payee=payee, cents=cents, currency=currency)

    @property
    def payment(self) -> Payment:
        """The entry's payer, payee and sum."""
        return Payment(self.payer, self.payee, self.cents, self.currency)
