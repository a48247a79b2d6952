"""Knows the box's people, who last from one night to the next. It knows nothing of any night."""

from lcrbox.people.directory import Directory
from lcrbox.people.person import Person, name_key

__all__ = ["Directory", "Person", "name_key"]
