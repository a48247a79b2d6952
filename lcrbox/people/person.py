"""Defines a person, and the label that tells them from everyone else."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Set
from functools import lru_cache
from typing import NamedTuple

from lcrbox.people import runs
from lcrbox.people.colours import COLOURS
from lcrbox.translatable import N_

COMPUTER_NAMES = ("Pip", "Bolt", "Gizmo", "Nova", "Ziggy", "Mochi", "Fizz", "Echo", "Juno", "Otto")
LONGEST_ON_A_PAGE = 20


class Labels(NamedTuple):
    """Holds one language's words for those who have no name."""

    tonight: str = N_("Player {number}")
    earlier: str = N_("Player {number} (night {night})")
    forgotten: str = N_("Former player {number}")
    computer: str = N_("Computer {number}")


class Person(NamedTuple):
    """Someone whom the box knows, or one of its computer players.

    `name` is as it was typed, and `number` keeps two labels from reading alike. `only_night` is
    set for someone with no name, once their night is over. `phone` is the one they last used.
    `games` has the numbers of their games, as runs. Their name was erased from all games before
    the number `forgotten_before`.
    """

    id: int
    name: str = ""
    number: int = 0
    colour: str = COLOURS[0]
    is_computer: bool = False
    only_night: int = 0
    phone: str = ""
    games: str = ""
    merged_into: int = 0
    forgotten_before: int = 0

    @property
    def goes_by_number(self) -> bool:
        """Whether they lack a name that can be drawn and called. An emoji is no such name."""
        return not plain_letters(self.name)

    @property
    def label(self) -> str:
        """What they are called in English, which the history and lists of names use."""
        return self.label_with(Labels())

    def label_with(self, labels: Labels) -> str:
        """Return what they are called, in the language of these words."""
        if not self.goes_by_number:
            return f"{self.name} {self.number}" if self.number else self.name
        if not self.number:
            return labels.forgotten.format(number=self.id)
        if self.only_night:
            by_number = labels.earlier.format(number=self.number, night=self.only_night)
        elif not self.is_computer:
            by_number = labels.tonight.format(number=self.number)
        elif self.number <= len(COMPUTER_NAMES):
            by_number = COMPUTER_NAMES[self.number - 1]
        else:
            by_number = labels.computer.format(number=self.number)
        return f"{self.name} {by_number}".lstrip()

    def shortened(self, label: str) -> str:
        """Cut a typed name to the length that a page shows. The number is never cut off."""
        if len(label) <= LONGEST_ON_A_PAGE or not self.name:
            return label
        start = f"{label[: LONGEST_ON_A_PAGE - 3].rstrip()}…"
        return f"{start} {self.number}" if self.number else start

    @property
    def readings(self) -> set[str]:
        """The forms of their label. Two people who share one would look or sound alike."""
        return {plain_letters(self.label), name_key(self.shortened(self.label))}

    def numbered(self, taken: Set[str], first: int = 1) -> "Person":
        """Return them with the lowest number that gives none of the readings in `taken`.

        Someone who goes by number has `first` at least. Anyone else has no number if they can.
        """
        numbers: Iterable[int] = itertools.count(first)
        if not self.goes_by_number:
            numbers = itertools.chain([0], itertools.count(2))
        candidates = (self._replace(number=number) for number in numbers)
        return next(each for each in candidates if each.readings.isdisjoint(taken))

    def is_called(self, typed: str) -> bool:
        """Whether this is their name or their label, such as "Sam" or "Sam 2"."""
        return name_key(typed) in (name_key(self.name), name_key(self.label))

    @property
    def last_game(self) -> int:
        """The number of their latest game, or 0."""
        return runs.last(self.games)

    @property
    def game_numbers(self) -> set[int]:
        """The numbers of all their games."""
        return runs.numbers(self.games)

    def with_game(self, number: int) -> "Person":
        """Return them with one more game, which is later than all their others."""
        return self._replace(games=runs.added(self.games, number))

    def with_games(self, numbers: Iterable[int]) -> "Person":
        """Return them with these games as well as their own."""
        return self._replace(games=runs.joined(self.games, numbers))

    def has_played_with(self, other: "Person") -> bool:
        """Whether the two have been in one game, and so cannot be one person."""
        return not self.game_numbers.isdisjoint(other.game_numbers)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Remove letter case, spacing and Unicode form. Names with one key are the same name."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(letter for letter in folded if unicodedata.category(letter) not in ("Zs", "Cf"))


@lru_cache(maxsize=1024)
def plain_letters(name: str) -> str:
    """Reduce a name to A to Z and digits, which is all that the screen and the voice both keep."""
    text = "".join(letter for letter in name if unicodedata.category(letter) not in ("So", "Sk"))
    if not text.isascii():
        from anyascii import anyascii

        text = anyascii(text)
    return re.sub("[^A-Z0-9]", "", text.upper())
