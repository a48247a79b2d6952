"""Declares the stories, which are the things that only a memory could say about a game.

Each is a function under `@story`, and they stand in order of rarity. The box says only the first
that applies. A story's English has `{name}`, `{other}` and `{count}`, and its count is never 1.
"""

from collections.abc import Callable
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from lcrbox.game import Game
from lcrbox.people import Directory, Person, runs
from lcrbox.settings.values import N_
from lcrbox.standings import Period, Totals
from lcrbox.standings.rankings import champion

# Any early game would set some record, so none is told until this many have been played.
GAMES_BEFORE_RECORDS = 10
SHORTEST_DROUGHT = 10
NIGHTS_AWAY = 3


class When(Enum):
    """The moments of a game at which a story may be told."""

    START = auto()
    TWO_LEFT = auto()
    WIN = auto()


class Story(NamedTuple):
    """Something to say. `ids` are who `{name}` and `{other}` are."""

    kind: str
    english: str
    ids: tuple[int, ...]
    number: int


class Facts(NamedTuple):
    """What a story may use. `before` and `after` differ only by a game that was just won.

    `game` has only what the table has seen. After a restart it may lack its first rolls, so a story
    about all of them must check `is_whole`.
    """

    game: Game
    players: tuple[Person, ...]
    night: int
    counts_for_standings: bool
    is_whole: bool
    known: Directory
    before: Totals
    after: Totals

    @property
    def winner(self) -> Person:
        """The player who has just won."""
        assert self.game.winner
        return self.players[self.game.winner - 1]

    @property
    def named(self) -> list[Person]:
        """The people in the game who have a name."""
        return [each for each in self.players if each.name and not each.is_computer]

    @property
    def sets_records(self) -> bool:
        """Whether enough games have been played for a record to be news."""
        return self.before.records.games >= GAMES_BEFORE_RECORDS

    @property
    def winners_wins(self) -> int:
        """How many games the winner has now won, or 0 if the box does not know who they are."""
        return self.after.tally(self.winner.id).wins if self.winner in self.named else 0

    @property
    def winners_comebacks(self) -> int:
        """How often the winner came back from having no tokens, or 0 if that is not known."""
        if not self.is_whole:
            return 0
        has_tokens = (self.game.winner in roll.after.holders for roll in self.game.rolls)
        return sum(now and not before for before, now in pairwise(has_tokens))


class Subject(NamedTuple):
    """What a story that applies is about."""

    people: tuple[Person, ...] = ()
    number: int = 0


Finder = Callable[[Facts], Subject | None]


class Declaration(NamedTuple):
    """A kind of story: when it may be told, its words, and the function that finds it."""

    kind: str
    when: When
    english: str
    find: Finder
    needs_a_game_that_counts: bool


STORIES: list[Declaration] = []


def story(
    kind: str, when: When, english: str, needs_a_game_that_counts: bool = True
) -> Callable[[Finder], Finder]:
    """Declare a story. The function returns what it is about, or None if it does not apply."""

    def declare(find: Finder) -> Finder:
        STORIES.append(Declaration(kind, when, english, find, needs_a_game_that_counts))
        return find

    return declare


def stories(facts: Facts, when: When) -> tuple[Story, ...]:
    """Return every story that is true of this moment, the rarest first."""
    found = []
    for each in STORIES:
        is_allowed = each.when is when and (
            facts.counts_for_standings or not each.needs_a_game_that_counts
        )
        if is_allowed and (about := each.find(facts)):
            ids = tuple(person.id for person in about.people)
            found.append(Story(each.kind, each.english, ids, about.number))
    return tuple(found)


def _is_a_milestone(count: int) -> bool:
    return count in (10, 25, 50) or (count > 0 and count % 100 == 0)


@story("hundredth game", When.WIN, N_("That makes {count} games on this box!"))
def _hundredth_game(facts: Facts) -> Subject | None:
    games = facts.after.records.games
    return Subject(number=games) if games % 100 == 0 else None


@story("record streak", When.WIN, N_("{name} sets a record: {count} wins in a row!"))
def _record_streak(facts: Facts) -> Subject | None:
    best = facts.after.records.best_streak
    is_new = best > max(2, facts.before.records.best_streak)
    return Subject((facts.winner,), best) if is_new else None


@story("beginner's luck", When.WIN, N_("{name} wins their very first game!"))
def _beginners_luck(facts: Facts) -> Subject | None:
    is_first_game = facts.winners_wins and not facts.before.tally(facts.winner.id).games
    return Subject((facts.winner,)) if is_first_game and facts.sets_records else None


@story("everyone has won", When.WIN, N_("Everyone here has now won a game tonight!"))
def _everyone_has_won(facts: Facts) -> Subject | None:
    def all_have_won(totals: Totals) -> bool:
        return all(totals.tally(each.id, Period.TONIGHT).wins for each in facts.players)

    return Subject() if all_have_won(facts.after) and not all_have_won(facts.before) else None


@story("record pot", When.WIN, N_("The biggest pot yet: {count} tokens!"))
def _record_pot(facts: Facts) -> Subject | None:
    pot = facts.after.records.biggest_pot
    is_new = pot > max(1, facts.before.records.biggest_pot)
    return Subject(number=pot) if is_new and facts.sets_records else None


@story("longest game", When.WIN, N_("The longest game yet: {count} rolls!"))
def _longest_game(facts: Facts) -> Subject | None:
    rolls = facts.after.records.longest_game
    is_new = rolls > facts.before.records.longest_game
    return Subject(number=rolls) if is_new and facts.sets_records else None


@story("shortest game", When.WIN, N_("The quickest game yet: {count} rolls!"))
def _shortest_game(facts: Facts) -> Subject | None:
    rolls = facts.after.records.shortest_game
    is_new = 1 < rolls < facts.before.records.shortest_game
    return Subject(number=rolls) if is_new and facts.sets_records else None


@story("win milestone", When.WIN, N_("That makes {count} wins for {name}!"))
def _win_milestone(facts: Facts) -> Subject | None:
    wins = facts.winners_wins
    return Subject((facts.winner,), wins) if _is_a_milestone(wins) else None


@story("first win", When.WIN, N_("A first win for {name}!"))
def _first_win(facts: Facts) -> Subject | None:
    return Subject((facts.winner,)) if facts.winners_wins == 1 else None


@story("most wins", When.WIN, N_("{name} now has the most wins of all: {count}!"))
def _most_wins(facts: Facts) -> Subject | None:
    others = (each for each in facts.known.named if each.id != facts.winner.id)
    most = max((facts.after.tally(each.id).wins for each in others), default=0)
    has_just_passed = most > 0 and facts.winners_wins == most + 1
    return Subject((facts.winner,), most + 1) if has_just_passed and facts.sets_records else None


@story("drought ends", When.WIN, N_("{name} wins again, after {count} games!"))
def _drought_ends(facts: Facts) -> Subject | None:
    """A drought is twice as long as the table's size would lead one to expect."""
    career = facts.before.career(facts.winner.id)
    since = sum(game > runs.last(career.wins) for game in runs.numbers(career.games))
    is_long = since >= max(SHORTEST_DROUGHT, 2 * len(facts.players))
    return Subject((facts.winner,), since) if is_long and facts.winners_wins > 1 else None


@story("new champion", When.WIN, N_("{name} takes the crown from {other}!"))
def _new_champion(facts: Facts) -> Subject | None:
    old = champion(facts.before, facts.known)
    new = champion(facts.after, facts.known)
    return Subject((new, old)) if old and new and old != new else None


@story("game milestone", When.WIN, N_("{name} has now played {count} games!"))
def _game_milestone(facts: Facts) -> Subject | None:
    for person in facts.named:
        if (games := facts.after.tally(person.id).games) > 25 and _is_a_milestone(games):
            return Subject((person,), games)
    return None


@story("streak", When.WIN, N_("{count} in a row for {name}!"), needs_a_game_that_counts=False)
def _streak(facts: Facts) -> Subject | None:
    streak = facts.after.records.streak
    return Subject((facts.winner,), streak) if streak > 1 else None


@story("from no tokens", When.WIN, N_("{name} was out {count} times, and still won!"))
def _from_no_tokens(facts: Facts) -> Subject | None:
    """Most winners at a big table have been out once, so that is no story."""
    comebacks = facts.winners_comebacks
    return Subject((facts.winner,), comebacks) if comebacks > 2 else None


@story("rematch", When.TWO_LEFT, N_("{name} and {other} again, just like last game!"))
def _rematch(facts: Facts) -> Subject | None:
    seats = facts.game.table.holders
    if any(roll.after.holders == seats for roll in facts.game.rolls[:-1]):
        return None  # It has been said in this game.
    two = tuple(facts.players[seat - 1] for seat in seats)
    is_again = tuple(sorted(each.id for each in two)) == facts.before.records.final_two
    # At a table of three, it would be every third game.
    return Subject(two) if is_again and len(facts.players) > 3 else None


@story("night milestone", When.START, N_("This is game night number {count}!"))
def _night_milestone(facts: Facts) -> Subject | None:
    records = facts.before.records
    is_the_first_game = facts.night not in records.recent_nights
    nights = records.nights + 1
    return Subject(number=nights) if is_the_first_game and _is_a_milestone(nights) else None


@story("welcome back", When.START, N_("Welcome back, {name}, after {count} nights away!"))
def _welcome_back(facts: Facts) -> Subject | None:
    recent = [night for night in facts.before.records.recent_nights if night != facts.night]
    for person in facts.named:
        last_here = runs.last(facts.before.career(person.id).nights)
        missed = sum(night > last_here for night in recent)
        # Only the recent nights can be counted.
        if last_here in recent and missed >= NIGHTS_AWAY:
            return Subject((person,), missed)
    return None


@story("newcomer", When.START, N_("Welcome to your first game, {name}!"))
def _newcomer(facts: Facts) -> Subject | None:
    new = [each for each in facts.named if not facts.before.tally(each.id).games]
    return Subject((new[0],)) if len(new) == 1 and facts.sets_records else None
