"""Fits players' names to the screen. No two read alike, however they are cut."""

from collections.abc import Iterator
from typing import NamedTuple

from lcrbox.night.roster import Roster
from lcrbox.night.view import TableView
from lcrbox.people.person import Person, plain_letters
from lcrbox.show.language import _, cached_by_language
from lcrbox.show.names import called
from lcrbox.show.screen import font
from lcrbox.show.screen.font import Size

# No screen gives a name fewer columns than this.
NARROWEST = 39
LONGEST_ENDING = 4
# Only so many of a name's last letters are searched for what tells it from another.
LETTERS_SEARCHED = 40


class Name(NamedTuple):
    """A name as the screen spells it.

    The `ending` tells this name from others that begin alike, and so outlasts any cut.

    If there is a `brief` form, it takes the place of a whole that does not fit.
    """

    whole: str
    ending: str = ""
    brief: str = ""

    def within(self, room: int) -> str:
        """Return the longest form that fits `room` columns.

        Narrow letters are as wide as small ones, so this serves every size.
        """
        if font.width(self.whole, Size.SMALL) <= room:
            return self.whole
        if self.brief:
            return Name(self.brief, self.ending).within(room)
        return font.cut(self.whole.removesuffix(self.ending), room, self.ending)


def fitted(text: str | Name, room: int) -> str:
    """Return any text as it is, and a name in the form that fits `room`."""
    return text if isinstance(text, str) else text.within(room)


def shown_or_text(who: Person | str, view: TableView) -> Name | str:
    """Return any text as it is, and a person as their name."""
    return who if isinstance(who, str) else shown(who, view)


def shown(player: Person, view: TableView) -> Name:
    """Return a person's name for the screen."""
    if player.id == view.you:
        return Name(font.spell(_("You")))
    return spelt(player, view.night.roster)


def spelt(player: Person, roster: Roster) -> Name:
    """Return a name that reads like none of tonight's, and for someone absent, like nobody's."""
    if player.only_night and not player.name:
        return _of_an_earlier_night(player)
    everyone = roster.players
    if player.id not in roster.visits:
        start = plain_letters(player.name)[:2]
        alike = (each for each in roster.absent if plain_letters(each.name)[:2] == start)
        everyone = tuple(dict.fromkeys([*everyone, *alike, player]))
    return _names(everyone)[player.id]


def _of_an_earlier_night(player: Person) -> Name:
    """Only both numbers tell "Player 4 (night 12)" from everyone else, so no cut takes either."""
    brief = f"{called(player._replace(only_night=0))} ({player.only_night})"
    ending = f"{player.number} ({player.only_night})"
    return Name(font.spell(called(player)), ending, font.spell(brief))


@cached_by_language(4)
def _names(everyone: tuple[Person, ...]) -> dict[int, Name]:
    wholes = {player.id: font.spell(called(player)) for player in everyone}
    names = {}
    taken = set[str]()
    for player_id, whole in wholes.items():
        start = Name(whole).within(NARROWEST).removesuffix("…")
        rivals = [each for each in wholes.values() if each.startswith(start) and each != whole]
        candidates = [Name(whole, ending) for ending in _endings(whole, rivals)]
        # The id is a last resort. Its mark keeps it from being taken for a namesake's number.
        last_resort = Name(f"{whole} #{player_id}", f"#{player_id}")
        unused = (name for name in candidates if name.within(NARROWEST) not in taken)
        names[player_id] = next(unused, last_resort)
        taken.add(names[player_id].within(NARROWEST))
    return names


def _endings(whole: str, rivals: list[str]) -> Iterator[str]:
    """Return parts of a name that its rivals lack, the best first. A number is always kept."""
    last = _last_part(whole)
    if not rivals and not last.isdecimal():
        yield ""
    if all(_last_part(rival) != last for rival in rivals):
        yield last
    number = f" {last}" if last.isdecimal() else ""
    stem = whole.removesuffix(number)[-LETTERS_SEARCHED:]
    size = max(1, 3 - len(number) // 2)
    for at in range(len(stem) - size, -1, -1):
        part = stem[at : at + size]
        if " " not in part and not any(part in rival for rival in rivals):
            yield part + number
    yield last


def _last_part(whole: str) -> str:
    last_word = whole.rpartition(" ")[2]
    return last_word if len(last_word) <= LONGEST_ENDING else last_word[-3:]
