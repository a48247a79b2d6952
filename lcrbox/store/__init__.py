"""Keeps the people, their games and money, and the menu's choices in SQLite."""

from lcrbox.store.history import History, read_snapshot, reading
from lcrbox.store.storage import Store

__all__ = ["History", "Store", "read_snapshot", "reading"]
