"""Defines what may be shown of a snapshot. It has no seed, and no roll that is not yet revealed."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from lcrbox.game import CENTER, Beat, Roll, Rules, Table, beats_after, is_deciding
from lcrbox.money import Account, Journal, Stake
from lcrbox.night.snapshot import RECENT_ROLLS, Night, SeatedGame, Snapshot
from lcrbox.night.stories import Story
from lcrbox.people import Person
from lcrbox.settings.pace import PACES
from lcrbox.standings import Period, Totals
from lcrbox.standings.rankings import champion

# A person takes about this long to notice their turn and reach the button.
SECONDS_TO_PRESS = 2.2
LONG_GAME_MINUTES = 15
MOST_CALLED_AGAIN = 8
# A game can have twenty deciding rolls, so only the first few get a drum roll.
MOST_DRUM_ROLLS = 3


def mean_rolls(seats: int, rules: Rules, tokens: int) -> float:
    """Estimate how many rolls a game takes.

    The figures are fitted to `lcrbox simulate`, and a test holds them to it.
    """
    for_each_seat = 3.6 + 3 * tokens if rules.needs_dots else 2.6 + 2.23 * tokens
    rolls = seats * for_each_seat
    if rules.has_wilds:
        # The more tokens there are, the likelier it is that three wilds bring them all back.
        with_refills = 1.5 * tokens if rules.needs_dots else tokens
        rolls *= math.exp((seats * with_refills / 360) ** 1.6)
    return rolls


class NextGame(NamedTuple):
    """The game that a start would begin.

    `minutes` is how long it is likely to last, allowing for people.

    `hours` is the box's own share of that, or 0 for less than one. The twin's `status` has it.
    `played_for` is the prize, if there is one and no stake.
    """

    players: tuple[Person, ...]
    rules: Rules
    tokens: int
    stake: Stake | None
    hours: int
    minutes: float
    played_for: str

    @classmethod
    def of(cls, now: Snapshot) -> "NextGame":
        """Work it out from the table and the settings."""
        settings = now.settings
        players = now.roster.present
        rules = settings.rules
        tokens = settings.tokens
        stake = None
        is_for_fun = now.chose_fun or any(player.is_computer for player in players)
        if settings.stake and not is_for_fun:
            stake = Stake(int(settings.stake * 100), settings.currency, settings.pay == "coins")
        rolls = mean_rolls(len(players), rules, tokens)
        pace = PACES[settings.pace]
        waits = [pace.think if player.is_computer else SECONDS_TO_PRESS for player in players]
        hours = rolls * pace.turn / 3600
        minutes = 60 * hours + rolls * sum(waits) / max(1, len(waits)) / 60
        whole_hours = round(hours) if hours > 1 else 0
        played_for = "" if stake else settings.prize
        return cls(players, rules, tokens, stake, whole_hours, minutes, played_for)

    @property
    def is_long(self) -> bool:
        """Whether the table should be told how long it may take."""
        return self.minutes >= LONG_GAME_MINUTES

    @property
    def ids(self) -> tuple[int, ...]:
        """The players' ids, by seat."""
        return tuple(player.id for player in self.players)

    def differs_from(self, game: "GameView") -> bool:
        """Return whether it has other players or settings than `game`."""
        return (
            self.players != game.players
            or self.rules != game.table.rules
            or self.tokens != game.table.starting_tokens
            or self.stake != game.stake
            or self.played_for != game.played_for
        )


class SeatsToCall(NamedTuple):
    """Lists the seats to call. After a change, only newcomers and new neighbours are called."""

    seats: list[int]
    is_for_a_change: bool

    @classmethod
    def between(cls, before: tuple[int, ...], now: tuple[int, ...]) -> "SeatsToCall":
        """Find whom to call when the ids round the table change from `before` to `now`."""
        if not set(before) & set(now):
            return cls(list(range(1, len(now) + 1)), is_for_a_change=False)
        old, new = (
            {each: (ids[at - 1], ids[(at + 1) % len(ids)]) for at, each in enumerate(ids)}
            for ids in (before, now)
        )
        moved = [seat for seat, player in enumerate(now, 1) if old.get(player) != new[player]]
        if not moved and before != now:
            # The whole table has shifted round, so every light has a new owner.
            moved = list(range(1, len(now) + 1))
        moved.sort(key=lambda seat: now[seat - 1] in before)
        return cls(sorted(moved[:MOST_CALLED_AGAIN]), is_for_a_change=True)


class GameView(NamedTuple):
    """What may be shown of a game.

    `players` are by seat, `rolls` are only the recent ones, and `turn` counts them all.

    `staked` has the tokens that each id has paid for, in a game for money. `away` has the ids of
    those for whom the box rolls. `all_rolls` lacks only the older ones from before a restart.
    """

    number: int
    players: tuple[Person, ...]
    table: Table
    rolls: tuple[Roll, ...]
    before_last_roll: Table
    fingerprint: str
    stake: Stake | None
    turn: int
    staked: Mapping[int, int]
    away: frozenset[int]
    played_for: str
    all_rolls: tuple[Roll, ...]

    @classmethod
    def of(cls, seated: SeatedGame, now: Snapshot) -> "GameView":
        """Make the view of a game."""
        game = seated.game
        players = now.roster.by_ids(seated.ids)
        staked = {}
        if stake := seated.stake:
            cents = now.account.staked(seated.number)
            staked = {each: cents[each] // stake.cents for each in seated.ids}
        return cls(
            seated.number,
            players,
            game.table,
            game.rolls[-RECENT_ROLLS:],
            game.rolls[-2].after if len(game.rolls) > 1 else game.start,
            game.fingerprint,
            seated.stake,
            seated.rolls,
            staked,
            away=frozenset(each.id for each in players if now.roster.is_away(each)),
            played_for=seated.played_for,
            all_rolls=game.rolls,
        )

    def player(self, seat: int) -> Person:
        """Return who is in a seat, counted from 1."""
        return self.players[seat - 1]

    @property
    def roller(self) -> Person:
        """The player whose turn it is."""
        return self.player(self.table.roller)

    @property
    def has_coins(self) -> bool:
        """Whether money changes hands on the table, so that no tab is kept."""
        return bool(self.stake and self.stake.is_coins)

    @property
    def roller_is_away(self) -> bool:
        """Whether the box is rolling for someone who has stepped out."""
        return self.roller.id in self.away

    @property
    def prize(self) -> int:
        """How many tokens the winner is paid for."""
        return self.table.prize - self.unpaid

    @property
    def unpaid(self) -> int:
        """How many tokens refills gave to leavers' seats. Their worth comes out of the pot."""
        return sum(self.table.put_in - tokens for tokens in self.staked.values())

    def pot(self, center: int | None = None) -> int:
        """Return how many of the tokens in the center are paid for."""
        if center is None:
            center = self.table.center
        return max(0, center - self.unpaid)

    @property
    def is_deciding(self) -> bool:
        """Whether the next roll could end the game."""
        return is_deciding(self.table)

    @property
    def has_drum_roll(self) -> bool:
        """Whether the next roll is one of the game's first few deciding ones."""
        earlier = (is_deciding(roll.after) for roll in self.rolls[:-1])
        return self.is_deciding and sum(earlier) < MOST_DRUM_ROLLS

    @property
    def beats(self) -> dict[Beat, tuple[int, ...]]:
        """The beats of the last roll."""
        return beats_after(self.before_last_roll, self.rolls[-1]) if self.rolls else {}

    def varied(self, forms: Sequence[str]) -> str:
        """Pick one of a line's wordings. It goes by the count of games and rolls, not the dice."""
        return forms[(self.number - 1 + self.turn) % len(forms)]

    @property
    def wild_victims(self) -> list[Person]:
        """List whom a person's wild dice took from in the last roll."""
        if not self.rolls or self.player((roll := self.rolls[-1]).seat).is_computer:
            return []
        seats = (move.source for move in roll.moves if move.source not in (roll.seat, CENTER))
        return [self.player(seat) for seat in dict.fromkeys(seats)]

    @property
    def seats_of_people(self) -> list[int]:
        """The seats that have someone in them who can press the button."""
        seats = enumerate(self.players, 1)
        return [seat for seat, each in seats if not each.is_computer and each.id not in self.away]

    @property
    def places_from_the_last_person(self) -> int:
        """Count the people clockwise from the last one who rolled to the roller, or return 0."""
        people = self.seats_of_people
        last = next((roll.seat for roll in reversed(self.rolls) if roll.seat in people), None)
        if last is None or self.table.roller not in people:
            return 0
        return (people.index(self.table.roller) - people.index(last) - 1) % len(people) + 1

    @property
    def is_passed_on(self) -> bool:
        """Whether a box that goes from hand to hand must now go to someone else."""
        people = self.seats_of_people
        places = self.places_from_the_last_person
        return self.table.roller in people and len(people) > max(1, places)

    @property
    def rollers_news(self) -> dict[int, int]:
        """By seat, the tokens that others have given the roller or taken, since their last roll."""
        seat = self.table.roller
        news: Counter[int] = Counter()
        for roll in takewhile(lambda roll: roll.seat != seat, reversed(self.rolls)):
            news[roll.seat] += sum(move.count for move in roll.moves if move.target == seat)
            news[roll.seat] -= sum(move.count for move in roll.moves if move.source == seat)
        return {other: change for other, change in news.items() if change}

    @property
    def needs_dots(self) -> bool:
        """Whether the roller holds the last tokens, and wins by throwing no L, C or R."""
        return self.table.rules.needs_dots and len(self.table.holders) == 1

    @property
    def changes(self) -> dict[int, int]:
        """By seat, the tokens gained or lost by the last roll."""
        piles = zip(self.before_last_roll.tokens, self.table.tokens, strict=True)
        return {seat: now - then for seat, (then, now) in enumerate(piles, 1) if now != then}


@dataclass(frozen=True, eq=False)
class TableView:
    """What may be shown of a snapshot.

    There is a new view for each change, so views compare by identity, which is quick.

    `game` is tonight's latest. If the view `shows_game`, because that is in play or was just won,
    `players` are its players. Otherwise they are the next game's. `year` is this year, or 0 if that
    is not known.
    """

    night: Night
    journal: Journal
    next_game: NextGame
    game: GameView | None
    is_playing: bool
    shows_game: bool
    on_fixed_seed: bool
    totals: Totals
    stories: tuple[Story, ...]
    year: int

    @classmethod
    def of(
        cls, now: Snapshot, shows_winner: bool, next_seed_is_fixed: bool, year: int
    ) -> "TableView":
        """Make the view of a snapshot."""
        seated = now.tonights_game
        shown = seated if now.playing or shows_winner else None
        return cls(
            now.night,
            now.journal,
            NextGame.of(now),
            GameView.of(seated, now) if seated else None,
            is_playing=bool(now.playing),
            shows_game=bool(shown),
            on_fixed_seed=shown.fixed_seed if shown else next_seed_is_fixed,
            totals=now.totals,
            stories=now.stories if shown else (),
            year=year,
        )

    @property
    def players(self) -> tuple[Person, ...]:
        """The players of the game that is shown, or else of the next, by seat."""
        return self.shown_game.players if self.shows_game else self.next_game.players

    @property
    def account(self) -> Account:
        """How tonight's money stands."""
        return self.journal.account(self.night.number)

    @cached_property
    def champion(self) -> Person | None:
        """The champion, who may be absent tonight."""
        return champion(self.totals, self.night.roster.known)

    @property
    def periods(self) -> list[Period]:
        """The periods that have standings. A year has none unless it is known to be this one."""
        has_this_year = self.year and self.year == self.totals.records.year
        return [each for each in Period if each is not Period.YEAR or has_this_year]

    @property
    def champions_seat(self) -> int | None:
        """The champion's seat, if they have one."""
        return self.seat_of(self.champion) if self.champion else None

    def seat_of(self, player: Person) -> int | None:
        """Return someone's seat among `players`, counted from 1."""
        return next((at for at, each in enumerate(self.players, 1) if each.id == player.id), None)

    @cached_property
    def lone_player(self) -> Person | None:
        """This is the person who is alone against computers, if there is one."""
        people = [player for player in self.players if not player.is_computer]
        return people[0] if len(people) == 1 else None

    @cached_property
    def you(self) -> int | None:
        """This is the id of a lone player with no name, whom the box and the pages call You."""
        return self.lone_player.id if self.lone_player and not self.lone_player.name else None

    @property
    def last_winner(self) -> Person | None:
        """The winner of tonight's latest game, if it was won."""
        winner = self.game and self.game.table.winner
        return self.game.player(winner) if self.game and winner else None

    @property
    def shown_game(self) -> GameView:
        """The game, for a scene that is part of one."""
        assert self.game
        return self.game
