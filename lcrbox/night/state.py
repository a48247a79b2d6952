"""Holds the current snapshot and the requests that wait, and saves every change."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from lcrbox.game import Game, new_game
from lcrbox.night import actions
from lcrbox.night.actions import Change
from lcrbox.night.apply import apply, resume
from lcrbox.night.guests import ApprovalRequest, Requests
from lcrbox.night.questions import Cause, NeedsApproval, Question, Refused
from lcrbox.night.snapshot import SeatedGame, Snapshot, Storage
from lcrbox.night.stories import When
from lcrbox.night.view import NextGame
from lcrbox.settings import Layers


class State:
    """The box's snapshot, as it changes. It knows nothing of what is on the screen.

    A roll is saved as it is thrown, but joins `now` only at `reveal`. So actions and views see
    only what the table has seen, and cannot give a roll away.
    """

    def __init__(
        self,
        layers: Layers,
        storage: Storage,
        draw_seed: Callable[[], bytes],
        seed: bytes | None = None,
        first: int | None = None,
        draw_code: Callable[[], str] = str,
    ) -> None:
        self.storage = storage
        self._draw_seed = draw_seed
        self._draw_code = draw_code
        self._next_seed = seed
        self._next_first = first
        self._has_new_change = False
        self._resume(storage.snapshot, layers)

    def _resume(self, stored: Snapshot, layers: Layers) -> None:
        now = self._with_a_code(resume(stored, layers))
        is_changed = now != stored._replace(layers=now.layers) or now.choices != stored.choices
        # The Pi has no clock, so players that it kept may be those of a party long ago.
        has_own_table = now.roster.seats and not now.roster.listed.players
        was_in_use = now.tonights_game or now.guests.host or has_own_table
        is_same_table = now.roster.seating.seats() == stored.roster.seating.seats()
        if now.playing or (was_in_use and is_same_table):
            now = now._replace(may_be_another_party=True)
        self.stored_at_start = stored
        self.now = now
        self.requests = Requests()
        self._thrown: Game | None = None
        if is_changed:
            self.save()

    def resume_late(self) -> bool:
        """Switch to the stored people and nights, if the store has only now become readable."""
        if self.now.was_read or self._thrown or self.storage.busy:
            return False
        if stored := self.storage.late_snapshot:
            self._resume(stored, self.now.layers)
        return bool(stored)

    @property
    def has_unrevealed_roll(self) -> bool:
        """Whether a roll is stored that the table has yet to see."""
        return self._thrown is not None

    @property
    def has_fixed_seed(self) -> bool:
        """Whether the next game's seed was given with a flag."""
        return self._next_seed is not None

    @property
    def is_storing_a_change(self) -> bool:
        """Whether `now` has a change that a power cut would undo, and so may not be shown yet."""
        self._has_new_change &= self.storage.busy
        return self._has_new_change

    def apply(
        self, action: actions.Action, picked: Mapping[str, object], at: float = 0
    ) -> Change | Refused | Question:
        """Apply and save an action, and say what it changed. `at` is the time, in seconds."""
        after = apply(self.now, action, picked)
        if isinstance(after, NeedsApproval):
            return self.request_approval(after.request, at)
        if not isinstance(after, Snapshot):
            return after
        change = actions.changes(action)
        if after == self.now and Change.GAME not in change:
            return Change.NOTHING
        if self._thrown and not after.playing:
            if self._thrown.winner:
                # The winning roll is already stored, so it is too late to give up.
                return Refused(Cause.GAME_IN_PLAY) if Change.NIGHT in change else Change.NOTHING
            # The roll is stored too, but the table has moved no coins for it.
            assert after.latest
            after = after._replace(latest=replace(after.latest, game=self._thrown))
            self._thrown = None
        before = self.now
        self._change_to(self._with_a_code(after))
        if before.roster.visits.keys() - after.roster.visits.keys():
            change |= Change.PEOPLE  # A rename may have merged two people.
        return change | self._review_requests(before, change)

    def request_approval(self, request: ApprovalRequest, at: float) -> Change | Refused:
        """Put a phone's request to the table, unless it is over the limits."""
        if request == self.requests.waiting:
            return Change.NOTHING  # This is the second half of a double click.
        if not (requests := self.requests.with_new(request, at)):
            return Refused(Cause.ASKED_TOO_OFTEN)
        self.requests = requests
        return Change.REQUEST

    def answer_request(self, is_yes: bool) -> Change:
        """Close the request that waits, and on a yes apply its action."""
        request = self.requests.waiting
        self.requests = self.requests.answered(is_yes)
        outcome = self.apply(request.action, {}) if request and is_yes else None
        return Change.PHONES | outcome if isinstance(outcome, Change) else Change.PHONES

    def _review_requests(self, before: Snapshot, change: Change) -> Change:
        """Drop a request if the night or its phone's place changes, or it can have no effect."""
        waiting = self.requests.waiting
        if Change.NIGHT in change:
            self.requests = Requests(asked_at=self.requests.asked_at)
        for phone, _ in before.guests.phones.items() ^ self.now.guests.phones.items():
            self.requests = self.requests.without(phone)
        if request := self.requests.waiting:
            if isinstance(outcome := apply(self.now, request.action, {}), Refused):
                self.requests = self.requests.answered(is_yes=False)
            elif outcome == self.now:
                self.requests = self.requests.without(request.phone)
        return Change.NOTHING if self.requests.waiting is waiting else Change.PHONES

    def start_game(self, date: str = "") -> SeatedGame:
        """Begin the next game. Who starts is hidden until `reveal`, if a roll-off decides it."""
        now = self.now
        plan = NextGame.of(now)
        seed = self._next_seed or self._draw_seed()
        game = new_game(
            seed, len(plan.players), rules=plan.rules, tokens=plan.tokens, first=self.who_starts()
        )
        seated = SeatedGame(
            number=now.last_game + 1,
            night=now.night.number,
            game=game,
            ids=plan.ids,
            names=tuple(player.label for player in plan.players),
            computers=tuple(seat for seat, each in enumerate(plan.players, 1) if each.is_computer),
            stake=plan.stake,
            fixed_seed=self.has_fixed_seed,
            date=date,
            played_for=plan.played_for,
        )
        roster = now.roster.recoloured().with_game(seated.number, seated.ids)
        night = replace(now.night, roster=roster, was_played=True)
        now = now._replace(night=night, latest=seated, last_game=seated.number)
        undecided = replace(game, start=replace(game.start, roller=1))
        self._thrown = game if game.roll_off else None
        self._next_seed = self._next_first = None
        now = now.with_stakes(plan.tokens).with_stories(When.START, now.totals)
        seen = undecided if game.roll_off else game
        self._change_to(now.with_game(seen))
        return seated

    def who_starts(self) -> int | None:
        """Return the seat that starts the next game, or None if a roll-off decides it."""
        plan = NextGame.of(self.now)
        if self._next_first and self._next_first <= len(plan.players):
            return self._next_first
        last = self.now.tonights_win
        # A fixed seed must give the same game, whatever came before it.
        if last and last.winner_id in plan.ids and not self.has_fixed_seed:
            return plan.ids.index(last.winner_id) + 1
        people = [seat for seat, player in enumerate(plan.players, 1) if not player.is_computer]
        return people[0] if 0 < len(people) < len(plan.players) else None

    def throw(self, game: Game) -> None:
        """Store a roll, or store it again with another wild choice."""
        self._thrown = game
        self.save()

    def reveal(self) -> None:
        """Let the stored roll be seen."""
        if self._thrown:
            self.now = self.now.with_game(self._thrown)
            self._thrown = None

    def save(self) -> None:
        """Store the snapshot, with any roll that is not yet revealed."""
        whole = self.now.with_game(self._thrown) if self._thrown else self.now
        self.storage.save(whole)

    def _change_to(self, now: Snapshot) -> None:
        self.now = now
        self._has_new_change = True
        self.save()

    def _with_a_code(self, now: Snapshot) -> Snapshot:
        if now.settings.guests == "off" or now.guests.code:
            return now
        return now._replace(guests=now.guests._replace(code=self._draw_code()))
