"""Checks recorded games against their seeds, and judges whether their dice look fair."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from math import erfc, exp, pi, sqrt
from typing import Any

from lcrbox.errors import BadInput
from lcrbox.game import Face, Rules, sides
from lcrbox.records import DAMAGE, Json, Malformed, Mismatch, check_record

FAIR_SIDES = Counter(sides(Rules.CLASSIC))
# The chi-squared test needs at least five of each face.
FEWEST_DICE = 30


@dataclass(frozen=True)
class Difference:
    """Describes the first place where a record differs from its seed."""

    game: int
    roll: int | None
    what: str
    detail: str

    def __str__(self) -> str:
        if self.what == DAMAGE:
            return f"game {self.game} is damaged: {self.detail}"
        place = f"game {self.game}"
        if self.roll:
            place += f", roll {self.roll}"
        return f"{place} differs in {self.what}: {self.detail}"


@dataclass
class Verdict:
    """What came of checking a list of games."""

    matched: int = 0
    # These are still in play, so their seeds are secret.
    skipped: list[int] = field(default_factory=list)
    difference: Difference | None = None
    faces: Counter[str] = field(default_factory=Counter)  # Only games that matched are counted.

    def tally(self) -> dict[str, int]:
        """Count how often each face was thrown.

        A wild face replaces a dot on the die, so it is counted as a dot.
        """
        faces = self.faces + Counter({Face.DOT.value: self.faces[Face.WILD]})
        return {face: faces[face] for face in FAIR_SIDES}


def fair_tally(dice: int) -> dict[str, float]:
    """Return how often each face would come up on average, in this many fair dice."""
    return {face: dice * count / FAIR_SIDES.total() for face, count in FAIR_SIDES.items()}


def chance_if_fair(tally: dict[str, int]) -> float | None:
    """Return how often fair dice are this uneven or more (chi-squared, 3 degrees of freedom)."""
    dice = sum(tally.values())
    if dice < FEWEST_DICE:
        return None
    chi_squared = sum((tally[face] - fair) ** 2 / fair for face, fair in fair_tally(dice).items())
    return erfc(sqrt(chi_squared / 2)) + sqrt(2 * chi_squared / pi) * exp(-chi_squared / 2)


def verify(
    records: Iterable[Any],
    on_match: Callable[[int, Json], object] = lambda number, record: None,
    on_roll: Callable[[int, int], object] = lambda number, roll: None,
) -> Verdict:
    """Replay each game, up to the first difference. It keeps none, but calls `on_match`."""
    verdict = Verdict()
    for place, record in enumerate(records, 1):
        number = _own_number(record)
        if number is None:
            number = place
        try:
            check_record(record, f"game {number}", partial(on_roll, number))
        except Malformed as error:
            raise BadInput(str(error)) from None
        except Mismatch as error:
            verdict.difference = Difference(number, error.roll, error.key, str(error))
            break
        if record["seed"] is None:
            verdict.skipped.append(number)
        else:
            verdict.matched += 1
            verdict.faces.update(record["roll_off"])
            verdict.faces.update("".join(roll["faces"] for roll in record["rolls"]))
            on_match(number, record)
    return verdict


def _own_number(record: object) -> int | None:
    """Return the number that a record gives its game. The record may be of any shape."""
    if isinstance(record, dict) and type(number := record.get("number")) is int:
        return number
    return None
