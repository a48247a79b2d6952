"""Picks colours that neighbours can tell apart, with or without colour blindness."""

from collections import Counter
from collections.abc import Sequence

COLOURS = ("red", "blue", "green", "pink", "yellow", "cyan", "orange", "purple", "mint", "peach")
# A test holds these groups to a simulation of the three kinds of colour blindness.
ALIKE_COLOURS = (
    {"red", "green", "orange"},
    {"yellow", "green", "orange"},
    {"cyan", "green"},
    {"cyan", "pink"},
    {"pink", "orange"},
    {"purple", "blue"},
    {"mint", "green", "cyan"},
    {"peach", "yellow"},
    {"peach", "mint"},
)


def are_distinct(one: str, other: str) -> bool:
    """Return True if people with colour blindness can also tell the two colours apart."""
    return one != other and not any({one, other} <= group for group in ALIKE_COLOURS)


def least_used(at_the_table: Sequence[str], elsewhere: Sequence[str]) -> str:
    """Return the colour that fewest at the table have, and of those, fewest elsewhere."""
    return min(COLOURS, key=lambda colour: (at_the_table.count(colour), elsewhere.count(colour)))


def recoloured(table: Sequence[str], free_places: Sequence[int]) -> list[str]:
    """Return a table's colours, with those at `free_places` made distinct from their neighbours'.

    While there are colours enough, a free place shares its colour with nobody. Places that come
    earlier in `free_places` keep theirs if they can. If nothing fits, nothing changes.
    """
    in_use = Counter(table)
    may_share = len(table) > len(COLOURS)

    def completed(chosen: dict[int, str], places: Sequence[int]) -> dict[int, str] | None:
        """Colour the remaining places, and go back on a choice that leads nowhere."""
        if not places:
            return chosen
        place = places[0]
        sides = ((place - 1) % len(table), (place + 1) % len(table))
        beside = [chosen[side] for side in sides if side in chosen]
        taken = Counter(chosen.values())
        best_first = sorted(
            COLOURS, key=lambda colour: (colour != table[place], taken[colour] + in_use[colour])
        )
        for colour in best_first:
            is_free = may_share or not taken[colour]
            fits = is_free and all(are_distinct(colour, other) for other in beside)
            if fits and (found := completed(chosen | {place: colour}, places[1:])):
                return found
        return None

    fixed = {place: colour for place, colour in enumerate(table) if place not in free_places}
    colours = completed(fixed, free_places) or {}
    return [colours.get(place, own) for place, own in enumerate(table)]
