"""Keeps money as a journal that only grows, and works out from it what is due.

People are only ids here. Start reading at entries.py.
"""

from lcrbox.money.account import Account, Mark
from lcrbox.money.entries import Entry, Kind
from lcrbox.money.journal import Debt, Journal
from lcrbox.money.payments import Payment, Stake

__all__ = ["Account", "Debt", "Entry", "Journal", "Kind", "Mark", "Payment", "Stake"]
