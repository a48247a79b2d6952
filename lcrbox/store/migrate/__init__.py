"""Converts a store of format 1, 2 or 3. Nothing outside this package knows of those formats."""

from lcrbox.store.migrate.migration import convert
from lcrbox.store.migrate.old_store import is_older

__all__ = ["convert", "is_older"]
