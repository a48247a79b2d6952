"""Holds everything that must survive a power cut, as one immutable value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from lcrbox.game import Face, Game, Roll
from lcrbox.money import Account, Debt, Entry, Journal, Stake
from lcrbox.money.journal import staking, winning
from lcrbox.night.guests import Guests
from lcrbox.night.roster import Roster
from lcrbox.night.scores import Pot, Scores
from lcrbox.night.stories import Facts, Story, When, stories
from lcrbox.people import Person
from lcrbox.settings import Layers, Settings
from lcrbox.standings import Result, Totals
from lcrbox.standings.totals import counts, final_two

# This many rolls go once round the biggest table.
RECENT_ROLLS = 60
PLAYING = "playing"
WON = "won"
GIVEN_UP = "given up"


@dataclass(frozen=True)
class SeatedGame:
    """A game, with who sat where and what they played for.

    `names` are the labels as they were when it began, and `computers` are seats. After a restart
    `game` has only its last rolls, so that a long game is quick to pick up. `earlier_rolls` counts
    the others, and `earlier_pot` is the most that the center held in them. `date` is empty if no
    clock could be trusted. `played_for` is the prize of a game with no stake, if it has one.
    """

    number: int
    night: int
    game: Game
    ids: tuple[int, ...]
    names: tuple[str, ...]
    computers: tuple[int, ...] = ()
    stake: Stake | None = None
    fixed_seed: bool = False
    given_up: bool = False
    earlier_rolls: int = 0
    earlier_pot: int = 0
    date: str = ""
    played_for: str = ""

    @property
    def rolls(self) -> int:
        """How many rolls it has had in all."""
        return self.earlier_rolls + len(self.game.rolls)

    @property
    def status(self) -> str:
        """Its `status` in the history: playing, won or given up."""
        if self.game.winner:
            return WON
        return GIVEN_UP if self.given_up else PLAYING

    @property
    def winner_id(self) -> int | None:
        """The id of the winner, once there is one."""
        return self.ids[self.game.winner - 1] if self.game.winner else None

    @property
    def biggest_pot(self) -> Pot:
        """The most that the center has held."""
        tokens = max(self.earlier_pot, *(roll.after.center for roll in self.game.rolls))
        return Pot.of(tokens, self.stake)

    @property
    def people(self) -> tuple[int, ...]:
        """The ids of the players who are not computers."""
        return tuple(each for seat, each in enumerate(self.ids, 1) if seat not in self.computers)

    def result(self, staked: Mapping[int, int]) -> Result:
        """Describe the game once it is won. `staked` has the cents that each person put in."""
        assert self.winner_id
        piles = [roll.after.tokens for roll in self.game.rolls[-RECENT_ROLLS:]]
        return Result(
            number=self.number,
            night=self.night,
            year=int(self.date[:4] or 0),
            seats=len(self.ids),
            people=self.people,
            winner=self.winner_id,
            final_two=final_two(self.ids, piles),
            rolls=self.rolls,
            pot=self.biggest_pot.tokens,
            fixed_seed=self.fixed_seed,
            staked=staked,
            currency=self.stake.currency if self.stake else "",
        )


@dataclass(frozen=True)
class Night:
    """One party. Nights are counted, not timed, because the Pi's clock cannot be trusted.

    A night in which no game was begun gives its number to the next.
    """

    number: int = 1
    roster: Roster = field(default_factory=Roster)
    scores: Scores = field(default_factory=Scores)
    was_played: bool = False


class Lost(StrEnum):
    """Says what kind of thing the store has lost."""

    GAME = "game"
    MONEY = "money"
    TABLE = "table"
    EVERYTHING = "everything"


class Loss(NamedTuple):
    """Something that the store has lost. `number` is a game's, or else a night's."""

    what: Lost
    number: int
    cause: str

    def __str__(self) -> str:
        return {
            Lost.GAME: f"game {self.number} is lost: {self.cause}",
            Lost.MONEY: f"the sums of night {self.number} may be wrong: {self.cause}",
            Lost.TABLE: f"the table of night {self.number} is lost: {self.cause}",
            Lost.EVERYTHING: f"the stored games are lost: {self.cause}",
        }[self.what]


class Snapshot(NamedTuple):
    """The box's people, money, night and latest game. `last_game` is the highest game number.

    Of `layers`, only the choices are stored. `chose_fun` is true if the table gave up its stake
    so as to play with computers. `was_read` is false if the box began with a blank snapshot
    because the store could not be read. `stories` are about the latest game just now, and are
    not stored.
    """

    night: Night = Night()
    journal: Journal = Journal()
    latest: SeatedGame | None = None
    last_game: int = 0
    layers: Layers = Layers()
    guests: Guests = Guests()
    may_be_another_party: bool = False
    chose_fun: bool = False
    was_read: bool = True
    totals: Totals = Totals()
    stories: tuple[Story, ...] = ()

    @property
    def roster(self) -> Roster:
        """Who is here tonight, and where they sit."""
        return self.night.roster

    @property
    def scores(self) -> Scores:
        """Tonight's wins and records."""
        return self.night.scores

    @property
    def account(self) -> Account:
        """How tonight's money stands."""
        return self.journal.account(self.night.number)

    @property
    def earlier_debts(self) -> list[Debt]:
        """The debts that are still open from nights before this one."""
        return [debt for debt in self.journal.debts if debt.night != self.night.number]

    @property
    def settings(self) -> Settings:
        """The settings in force, from all their sources."""
        return self.layers.settings

    @property
    def choices(self) -> Mapping[str, Any]:
        """The settings that were picked in the menu or on a page."""
        return self.layers.choices

    @property
    def tonights_game(self) -> SeatedGame | None:
        """The latest game, if it was begun tonight."""
        return self.latest if self.latest and self.latest.night == self.night.number else None

    @property
    def tonights_win(self) -> SeatedGame | None:
        """Tonight's latest game, if it was won."""
        game = self.tonights_game
        return game if game and game.game.winner else None

    @property
    def playing(self) -> SeatedGame | None:
        """The latest game, if it is neither won nor given up."""
        return self.latest if self.latest and self.latest.status == PLAYING else None

    @property
    def people(self) -> list[Person]:
        """Those who have a seat, or were dropped by a list and are playing their last game."""
        in_game = self.playing.ids if self.playing else ()
        last = (each for each in self.roster.leavers if each.id in in_game)
        return [*self.roster.people, *(each for each in last if not self.roster.is_away(each))]

    @property
    def may_be_miscounted(self) -> list[Person]:
        """The people whom One fewer may take away.

        Until a game is won or money moves, any seat with no name or phone may be a miscount.
        """
        roster = self.roster
        if self.scores.games or self.account.marks or self.account.due:
            return [person for person in roster.people if roster.is_just_a_count(person)]
        nameless = (person for person in roster.people if not person.name)
        return [person for person in nameless if not roster.visit(person).has_had_a_phone]

    @property
    def everyone_is_away(self) -> bool:
        """Whether the box would be rolling for every person at the table."""
        players = self.roster.by_ids(self.playing.ids) if self.playing else self.roster.seated
        people = [player for player in players if not player.is_computer]
        return bool(people) and all(map(self.roster.is_away, people))

    def has_money_due(self, person: Person) -> bool:
        """Whether they owe or are owed, from any night."""
        return person.id in self.journal.people_with_money_due

    def with_roster(self, roster: Roster) -> "Snapshot":
        """Return the snapshot with another roster for tonight."""
        return self._replace(night=replace(self.night, roster=roster))

    def with_scores(self, scores: Scores) -> "Snapshot":
        """Return the snapshot with other scores for tonight."""
        return self._replace(night=replace(self.night, scores=scores))

    def with_entries(self, entries: Iterable[Entry], night: int | None = None) -> "Snapshot":
        """Add entries to the journal, for tonight unless another night is given."""
        tonight = self.night.number
        return self._replace(journal=self.journal.added(entries, night or tonight, tonight))

    def with_stakes(self, new_tokens: int) -> "Snapshot":
        """Enter what the players put into the game in play, as each seat is given `new_tokens`.

        Someone who has left puts in no more. If they return to a game on the tab, they owe what
        they missed. Nobody asks them for coins that they missed, so those are not entered.
        """
        game = self.playing
        if not (game and (stake := game.stake)):
            return self
        staked = self.account.staked(game.number)
        tokens = {}
        for person in self.people:
            if person.id in game.ids:
                missed = game.game.table.put_in - staked[person.id] // stake.cents
                tokens[person.id] = new_tokens if stake.is_coins else missed
        return self.with_entries(staking(game.number, stake, tokens))

    def with_game(self, game: Game) -> "Snapshot":
        """Move the latest game on, and enter any refill or win."""
        assert self.latest
        latest = replace(self.latest, game=game)
        now = self._replace(latest=latest, may_be_another_party=False)
        for roll in game.rolls[len(self.latest.game.rolls) :]:
            now = now._after_roll(roll, latest.ids)
        if winner := latest.winner_id:
            now = now.with_scores(now.scores.after_win(winner, latest.biggest_pot, latest.rolls))
            now = now.with_entries(winning(now.account, winner))
            result = latest.result(now.account.staked(latest.number))
            before = now.totals
            return now._replace(totals=before.after(result)).with_stories(When.WIN, before)
        if len(game.rolls) == len(self.latest.game.rolls):
            return now
        if len(game.table.holders) == 2:
            return now.with_stories(When.TWO_LEFT, now.totals)
        return now._replace(stories=())

    def with_stories(self, when: When, before: Totals) -> "Snapshot":
        """Find what is worth saying of the latest game. `before` are the totals without it."""
        game = self.latest
        assert game
        facts = Facts(
            game=game.game,
            players=self.roster.by_ids(game.ids),
            night=game.night,
            counts_for_standings=counts(game.people, game.fixed_seed),
            is_whole=not game.earlier_rolls,
            known=self.roster.known,
            before=before,
            after=self.totals,
        )
        return self._replace(stories=stories(facts, when))

    def _after_roll(self, roll: Roll, ids: tuple[int, ...]) -> "Snapshot":
        came_back = (ids[seat - 1] for seat in roll.comebacks)
        stars = roll.faces.count(Face.CENTER)
        now = self.with_scores(self.scores.after_roll(ids[roll.seat - 1], stars, came_back))
        return now.with_stakes(roll.after.starting_tokens) if roll.refilled else now


class Storage(Protocol):
    """Stores a snapshot without keeping the box waiting.

    It `is_unsaved` if it cannot save, or if what it saves will not outlast a reboot. `losses` are
    new ones, which the table has yet to be told. `late_snapshot` comes from a store that could not
    be read at the start, and now can. It takes in all that was saved meanwhile.
    """

    snapshot: Snapshot
    late_snapshot: Snapshot | None
    losses: list[Loss]

    @property
    def is_unsaved(self) -> bool:
        """Whether the latest snapshot would be lost at a reboot."""

    @property
    def busy(self) -> bool:
        """Whether a save is still on its way to the card."""

    def save(self, snapshot: Snapshot) -> None:
        """Begin to store a snapshot, and return at once."""
