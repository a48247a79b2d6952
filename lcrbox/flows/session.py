"""Joins the night's state to what the table is looking at. Flows and pages go through it."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from lcrbox.calendar import Calendar
from lcrbox.game import Table
from lcrbox.night import actions
from lcrbox.night.actions import Change
from lcrbox.night.guests import Invite
from lcrbox.night.questions import Question, Refused
from lcrbox.night.roster import Roster
from lcrbox.night.snapshot import SeatedGame, Snapshot
from lcrbox.night.state import State
from lcrbox.night.view import NextGame, SeatsToCall, TableView
from lcrbox.settings import Settings
from lcrbox.settings.pace import PACES, Pace

if TYPE_CHECKING:
    from lcrbox.odds.job import OddsJob

SETS_UP_A_GAME = Change.SEATS | Change.RULES


class Stage(Enum):
    """Says which screen the box comes back to."""

    READY = auto()
    PLAYING = auto()
    # A game was in play at power-on, and nobody has rolled since.
    RESUMED = auto()
    WINNER = auto()
    # The box asks "Same people?", with or without a winner to go back to.
    SAME_PEOPLE = auto()
    SAME_PEOPLE_AFTER_A_WIN = auto()


class Trigger(Enum):
    """Something that may move the box to another stage."""

    GAME_STARTED = auto()
    ROLL_SHOWN = auto()
    GAME_WON = auto()
    GAME_GIVEN_UP = auto()
    NEXT_GAME_SET_UP = auto()
    NOT_THE_SAME_PEOPLE = auto()
    NIGHT_BEGUN = auto()
    PARTY_OVER = auto()


# A trigger that does not list the current stage leaves it as it is.
TRANSITIONS = {
    Trigger.GAME_STARTED: dict.fromkeys(Stage, Stage.PLAYING),
    Trigger.ROLL_SHOWN: {Stage.RESUMED: Stage.PLAYING},
    Trigger.GAME_WON: dict.fromkeys(Stage, Stage.WINNER),
    Trigger.GAME_GIVEN_UP: {Stage.PLAYING: Stage.READY, Stage.RESUMED: Stage.READY},
    Trigger.NEXT_GAME_SET_UP: {
        Stage.WINNER: Stage.READY,
        Stage.SAME_PEOPLE: Stage.READY,
        Stage.SAME_PEOPLE_AFTER_A_WIN: Stage.READY,
    },
    Trigger.NOT_THE_SAME_PEOPLE: {
        Stage.SAME_PEOPLE: Stage.READY,
        Stage.SAME_PEOPLE_AFTER_A_WIN: Stage.WINNER,
    },
    Trigger.NIGHT_BEGUN: dict.fromkeys(Stage, Stage.READY),
    Trigger.PARTY_OVER: dict.fromkeys(Stage, Stage.SAME_PEOPLE),
}


class Services(NamedTuple):
    """The flows reach the outside world through these functions. None of them blocks."""

    start_odds: Callable[[Table], "OddsJob"]
    power_off: Callable[[], None]
    is_speaking: Callable[[], bool] = lambda: False
    has_speaker: Callable[[], bool] = lambda: True
    can_allow_guests: bool = False


class Session:
    """One run of the box. Nothing here is stored, as a start works it out from the snapshot.

    `is_settling` is true while the pages are to show who pays whom.
    """

    def __init__(self, state: State, calendar: Calendar, services: Services) -> None:
        self.state = state
        self.services = services
        self._calendar = calendar
        self._date = calendar.today()
        self._invite = Invite()
        self._begin(state.stored_at_start)

    def _begin(self, stored: Snapshot) -> None:
        self.stage = self._first_stage()
        self.is_settling = False
        # These are the players whom the last roll call, or the last game, told where they sit.
        self._called = tuple(player.id for player in stored.roster.present)
        self._look_again()

    def _look_again(self) -> None:
        year = int(self._date[:4] or 0)
        self._view = TableView.of(self.now, self.shows_winner, self.state.has_fixed_seed, year)
        self._viewed = (self.now, self.stage)

    def _first_stage(self) -> Stage:
        if self.playing:
            return Stage.RESUMED
        won = self.now.tonights_win
        has_winner = won and won.ids == self.next_game.ids and not self.state.has_fixed_seed
        if self.now.may_be_another_party:
            return Stage.SAME_PEOPLE_AFTER_A_WIN if has_winner else Stage.SAME_PEOPLE
        return Stage.WINNER if has_winner else Stage.READY

    def resume_late(self) -> bool:
        """Begin again from the store, and return True, if it has only now become readable."""
        if has_resumed := self.state.resume_late():
            self._begin(self.state.stored_at_start)
        return has_resumed

    def follow(self, trigger: Trigger) -> None:
        """Move to the stage that a trigger leads to from this one."""
        self.stage = TRANSITIONS[trigger].get(self.stage, self.stage)

    @property
    def now(self) -> Snapshot:
        """The snapshot, as far as the table has seen it."""
        return self.state.now

    @property
    def settings(self) -> Settings:
        """The settings in force."""
        return self.now.settings

    @property
    def pace(self) -> Pace:
        """How long each part of a turn lasts."""
        return PACES[self.settings.pace]

    @property
    def roster(self) -> Roster:
        """Who is here tonight, and where they sit."""
        return self.now.roster

    @property
    def playing(self) -> SeatedGame | None:
        """The game in play, if there is one."""
        return self.now.playing

    @property
    def next_game(self) -> NextGame:
        """The game that a start would begin."""
        return NextGame.of(self.now)

    @property
    def view(self) -> TableView:
        """What may be shown. It is the same object until something changes."""
        now, stage = self._viewed
        if now is not self.now or stage is not self.stage:
            self._look_again()
        return self._view

    @property
    def invite(self) -> Invite | None:
        """What a guest needs to join, or None if phones are off."""
        if self.settings.guests == "off":
            return None
        if self._invite.is_of_the_hotspot != (self.settings.guests == "hotspot"):
            return Invite(code=self.now.guests.code)  # The radio has yet to change over.
        return self._invite._replace(code=self.now.guests.code)

    def set_invite(self, invite: Invite) -> None:
        """The pages' service says where guests can find it, because the box has no network."""
        self._invite = invite

    def tell_time(self, local_time: str) -> None:
        """Take the time from the host's phone. It raises ValueError if that cannot be right."""
        self._calendar.tell(local_time)
        self._date = self._calendar.today()
        self._look_again()

    @property
    def shows_winner(self) -> bool:
        """Whether the screen comes back to the last game's winner."""
        return self.stage in (Stage.WINNER, Stage.SAME_PEOPLE_AFTER_A_WIN)

    @property
    def asks_same_people(self) -> bool:
        """Whether the screen comes back to "Same people?"."""
        return self.stage in (Stage.SAME_PEOPLE, Stage.SAME_PEOPLE_AFTER_A_WIN)

    @property
    def needs_roll_call(self) -> bool:
        """Whether the table has changed since everyone was told where they sit."""
        return self._called != self.next_game.ids

    @property
    def roll_call(self) -> SeatsToCall:
        """The seats that a roll call would name now."""
        return SeatsToCall.between(self._called, self.next_game.ids)

    def end_roll_call(self) -> None:
        """Note that everyone knows where they sit."""
        self._called = self.next_game.ids

    def apply(
        self,
        action: actions.Action,
        picked: Mapping[str, object],
        at: float = 0,
        keeps_screen: bool = False,
    ) -> Change | Refused | Question:
        """Apply an action. One that sets up another game brings back the start screen.

        With `keeps_screen` it does not, unless nobody is left to play.
        """
        shows_the_code = not (self.playing or self.shows_winner or self.needs_roll_call)
        change = self.state.apply(action, picked, at)
        if not isinstance(change, Change):
            return change
        if Change.NIGHT in change:
            trigger = Trigger.PARTY_OVER if self.now.may_be_another_party else Trigger.NIGHT_BEGUN
            self.follow(trigger)
            self.is_settling = False
            self._called = ()
        elif Change.GAME in change:
            self.follow(Trigger.GAME_GIVEN_UP)
        elif change & SETS_UP_A_GAME and not (keeps_screen and self.roster.present):
            self.follow(Trigger.NEXT_GAME_SET_UP)
        elif isinstance(action, actions.TakePlace) and shows_the_code:
            # A roll call after each guest would hide the code from the next one.
            self.end_roll_call()
        return change

    def start_game(self) -> SeatedGame:
        """Begin the next game, with today's date if that is known."""
        self._date = self._calendar.today()
        seated = self.state.start_game(self._date)
        self.follow(Trigger.GAME_STARTED)
        self.is_settling = False
        self._called = seated.ids
        return seated

    def reveal(self) -> None:
        """Let the table see the roll that was stored."""
        self.state.reveal()
        if self.now.tonights_win:
            self.follow(Trigger.GAME_WON)
        else:
            self.follow(Trigger.ROLL_SHOWN)
