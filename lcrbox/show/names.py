"""Decides what each player is called. The screen, the voice and the pages all use `called`."""

import re
import unicodedata
from collections.abc import Iterable

from lcrbox.night.view import TableView
from lcrbox.people.person import Labels, Person, name_key
from lcrbox.show.language import _, cached_by_language, is_english

RIGHT_TO_LEFT = {"R", "AL", "RLE", "RLO", "RLI"}
ISOLATE = "\N{FIRST STRONG ISOLATE}"
END_ISOLATE = "\N{POP DIRECTIONAL ISOLATE}"

Names = dict[int, str]


def called(player: Person) -> str:
    """Return a person's label in the table's language. No two of a night read alike."""
    labels = _labels()
    label = player.label_with(labels)
    if player.goes_by_number or is_english():
        return label
    # Numbers keep a typed name apart only from the English labels. Here, quotes do that.
    typed = re.sub(r"\d+", "0", name_key(label).strip('"'))
    forms = (name_key(form.format(number=0)) for form in (labels.tonight, labels.computer))
    return f'"{label}"' if typed in forms else label


@cached_by_language(4)
def _labels() -> Labels:
    return Labels(*map(_, Labels()))


def on_a_page(player: Person) -> str:
    """Return a person's label, short and safe enough to stand in a page's sentence."""
    return isolated(player.shortened(called(player)))


def at_the_table(player: Person, view: TableView) -> str:
    """Return a name for a page to show alone or in a list, where it can be You, as on the box."""
    return _("You") if player.id == view.you else on_a_page(player)


def everyone_at_the_table(view: TableView) -> Names:
    """Return each player's name as `at_the_table` gives it, by id."""
    return {player.id: at_the_table(player, view) for player in view.night.roster.players}


def whole(players: Iterable[Person]) -> Names:
    """Return each person's full label, by id."""
    return {player.id: called(player) for player in players}


def for_a_page(players: Iterable[Person]) -> Names:
    """Return each person's label for a page, by id."""
    return {player.id: on_a_page(player) for player in players}


def isolated_in(sentence: str, players: Iterable[Person]) -> str:
    """Isolate the names in a sentence that was worded for the box, so that a page can show it."""
    labels = (called(player) for player in players if not player.name.isascii())
    wanted = sorted((each for each in labels if isolated(each) != each), key=len, reverse=True)
    if not wanted:
        return sentence
    pattern = "|".join([f"{ISOLATE}.*?{END_ISOLATE}", *map(re.escape, wanted)])
    return re.sub(pattern, lambda name: isolated(name[0].strip(ISOLATE + END_ISOLATE)), sentence)


def isolated(name: str) -> str:
    """Return a name with marks round it that keep its direction to itself.

    Without this, a name that runs from the right would reorder the rest of its sentence.
    """
    if RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"{ISOLATE}{name}{END_ISOLATE}"
