"""Runs the flows: button edges and time go in, and what is showing comes out."""

import math

from lcrbox.flows import main
from lcrbox.flows.button import Button
from lcrbox.flows.session import Session
from lcrbox.flows.step import SLOW_TAP, Ending, Event, Input, Mode, Step
from lcrbox.night.actions import Change, EndNight
from lcrbox.night.guests import ApprovalRequest
from lcrbox.scenes import Showing
from lcrbox.scenes.base import BLINK_SECONDS, FRAMES_PER_SECOND, Moment
from lcrbox.scenes.menu import Notice
from lcrbox.scenes.table import Cheering, Settled, Telling
from lcrbox.settings.model import Stick

# A longer gap between frames is a stall.
STALL_SECONDS = 0.2
STUCK_AFTER = 20
SLEEP_AFTER = 10 * 60
NIGHT_ENDS_AFTER = 8 * 60 * 60
# Until this share of a hold has passed, the press may still be a tap.
BAR_SHOWS_AT = 0.4
RING_FRAME_SECONDS = BLINK_SECONDS / 10
# A step that waits for the voice ends this long after the last word.
PAUSE_AFTER_SPEECH = 0.2
HURRIED_STEP_SECONDS = 0.04
# This is added to a wake-up, so that rounding cannot put it before the frame that it is for.
EPSILON = 1e-6


class Runner:
    """Drives the top flow, ending each step when its time is up or a press says so."""

    def __init__(self, session: Session, now: float, fault: str = "") -> None:
        self._session = session
        self._button = Button()
        self._now = self._active_at = self._began = self._counts_from = now
        self._released_at = self._spoke_at = -math.inf
        self._redraws = self._holds = 0
        # A press counts if it began on this step, while the lamp was lit.
        self._press_counts = False
        self._may_hold = self._is_hurried = False
        # A hold says yes only to a request that was showing when the press began.
        self._asked_at_the_press: ApprovalRequest | None = None
        self._flow = main.run(session, fault)
        self._enter(next(self._flow))

    def edge(self, at: float, down: bool) -> None:
        """Take the button's contact closing or opening at the time `at`."""
        self._button.expect_no_earlier_edge()
        self._do_what_is_due(at)
        if not self._button.edge(at, down, received_at=self._now):
            return
        self._may_hold = True
        self._press_counts = self._step.mode.takes_taps and not self._is_asleep
        self._is_hurried = self._step.may_hurry
        self._asked_at_the_press = self._step.asks if self._press_counts else None
        self.wake()

    def push_stick(self, at: float, way: Stick) -> None:
        """Take a push of the joystick.

        Like a press, a push of the joystick that wakes the box does nothing else.
        """
        self.advance_to(at)
        ending = None if self._is_asleep else self._step.stick.get(way)
        self.wake()
        if ending:
            self._end_step(ending)

    def wake(self) -> bool:
        """Note that someone is there. Return whether the sleep was long enough to end the night."""
        night_is_over = self._idle >= NIGHT_ENDS_AFTER and not self._session.playing
        if self._is_asleep:
            self._redraws += 1
        self._active_at = self._now
        if night_is_over:
            self._session.apply(EndNight(), {})
            self.restart()
        return night_is_over

    @property
    def is_cheering(self) -> bool:
        """The game has only just been won, so the winner must stay on the screen."""
        return self._session.shows_winner and isinstance(
            self._step.scene, Settled | Cheering | Telling
        )

    def offer(self, given: Input, player: int) -> bool:
        """Return whether the step takes a player's input. Any press under way is then ignored."""
        is_taken = given in self._step.inputs and player == self._session.view.shown_game.roller.id
        if is_taken:
            self._end_step(given)
        return is_taken

    def interrupt(self, change: Change) -> None:
        """Restart the flow if its step relies on something that a page has changed."""
        # A phone's request waits while the button is down, so that the press is not lost.
        is_put_off = change is Change.REQUEST and self._is_held
        if change & (self._step.relies_on | Change.NIGHT) and not is_put_off:
            self.restart()

    def _end_step(self, event: Event) -> None:
        self._enter(self._flow.send(event))

    def advance_to(self, now: float) -> None:
        """Do everything that has fallen due by `now`."""
        if self._now + STALL_SECONDS < now and self._hold_at <= now:
            # The finger may have let go during the stall.
            self._button.wait_for_late_edges(self._hold_at, now)
        self._do_what_is_due(now)

    def _do_what_is_due(self, now: float) -> None:
        """Each thing happens at its own time, so a late frame does not lengthen a turn."""
        if self._session.resume_late():
            self.restart()
        if self._waits_for_the_voice and self._session.services.is_speaking():
            self._counts_from = max(self._counts_from, now)
        elif self._step.quiet and self._session.services.is_speaking():
            self._spoke_at = now
        while (due := self._due) <= now:
            self._now = max(self._now, due)
            if due == self._button.released_at:
                self._release()
            elif due == self._hold_at:
                self._hold()
            elif due == self._request_lapses_at:
                self._answer_the_request(is_yes=False)
            else:
                self._end_step(Ending.TIME)
        self._now = max(self._now, now)

    def _hold(self) -> None:
        self._may_hold = False
        self._holds += 1
        if self._step.asks and self._step.asks is self._asked_at_the_press:
            # Letting go must not then throw the dice.
            self._press_counts = False
            self._answer_the_request(is_yes=True)
        else:
            self._end_step(Ending.HOLD)

    def _answer_the_request(self, is_yes: bool) -> None:
        self.interrupt(self._session.state.answer_request(is_yes))

    def _release(self) -> None:
        seconds = self._button.release()
        counts = self._press_counts
        self._press_counts = False
        self._released_at = self._now
        if seconds and counts:
            is_slow = self._step.tells_slow_taps and seconds >= SLOW_TAP
            ending = Ending.SLOW_TAP if is_slow else Ending.TAP
            self._end_step(ending)

    def next_change(self) -> float:
        """Return when what is showing next changes by itself."""
        if self._is_asleep:
            return self._due
        scene = self._step.scene
        period = BLINK_SECONDS
        origin = self._began
        if scene.is_in_motion or self._is_held:
            period = 1 / FRAMES_PER_SECOND
            origin = 0.0
        elif self._session.settings.ring.pixels and scene.moves_on_a_ring:
            period = RING_FRAME_SECONDS
        return min(self._due, origin + ((self._now - origin) // period + 1) * period + EPSILON)

    def showing(self) -> Showing:
        """Describe this instant for the outputs."""
        session = self._session
        mode = self._step.mode
        may_hurry = self._step.may_hurry and not self._is_hurried
        return Showing(
            self._step.scene,
            session.view,
            session.settings,
            self._moment(),
            takes_tap=(mode.takes_taps or may_hurry) and self._button.pressed_at is None,
            idle=self._idle,
            is_asleep=self._is_asleep,
            is_stuck=mode.opens_menu and self._now >= self._button.held_for(STUCK_AFTER),
            is_unsaved=session.state.storage.is_unsaved,
            redraws=self._redraws,
            holds=self._holds,
            invite=session.invite,
            requests=session.state.requests,
            is_settling=session.is_settling,
            asks=self._step.asks,
            may_hurry=self._step.may_hurry,
        )

    def _moment(self) -> Moment:
        elapsed = self._now - self._began
        pressed = None
        hold = 0.0
        if self._is_held and self._button.pressed_at is not None:
            pressed = self._now - self._button.pressed_at
            share = pressed / self._step.mode.hold_seconds
            hold = max(0.0, (share - BAR_SHOWS_AT) / (1 - BAR_SHOWS_AT))
        progress = min(1.0, (self._now - self._counts_from) / self._seconds)
        if not self._press_counts:
            pressed = None
        return Moment(self._now, elapsed, progress, pressed, min(1.0, hold))

    def restart(self, starts_game: bool = False) -> None:
        """Begin the top flow again, which finds its own way back to the right screen."""
        self._flow = main.run(self._session, starts_game=starts_game)
        step = next(self._flow)
        press_counts = self._press_counts
        is_like_the_last = type(step.scene) is type(self._step.scene) and step.mode is Mode.RESTING
        self._enter(step)
        # A throw that is under way still counts.
        self._press_counts = press_counts and is_like_the_last

    def _enter(self, step: Step) -> None:
        self._step = step
        self._began = self._counts_from = self._now
        if not step.is_idle:
            self._active_at = self._now
        self._is_hurried &= step.may_hurry
        # Presses are not saved up for the next step.
        self._press_counts = False
        if step.scene.redraws_fully:
            self._redraws += 1

    @property
    def _seconds(self) -> float:
        return (
            min(self._step.seconds, HURRIED_STEP_SECONDS)
            if self._is_hurried
            else self._step.seconds
        )

    @property
    def _waits_for_the_voice(self) -> bool:
        """A choice or a message has its whole time once it has been read out."""
        step = self._step
        return step.mode in (Mode.CHOOSING, Mode.COUNTING) or isinstance(step.scene, Notice)

    @property
    def _due(self) -> float:
        return min(self._button.released_at, self._hold_at, self._ends_at, self._request_lapses_at)

    @property
    def _request_lapses_at(self) -> float:
        return math.inf if self._is_held else self._session.state.requests.lapses_at

    @property
    def _ends_at(self) -> float:
        """No step times out while the button is held."""
        ends_at = self._counts_from + self._seconds
        quiet = self._step.quiet
        if self._is_held or (quiet and self._button.pressed_at is not None):
            return math.inf
        if not quiet:
            return ends_at
        return max(ends_at, self._released_at + quiet, self._spoke_at + PAUSE_AFTER_SPEECH)

    @property
    def _hold_at(self) -> float:
        return self._button.held_for(self._step.mode.hold_seconds) if self._is_held else math.inf

    @property
    def _is_held(self) -> bool:
        """A hold that began in a roll still opens the menu, as computers may roll with no gap."""
        may_hold = self._may_hold and self._button.pressed_at is not None
        return may_hold and (self._press_counts or self._step.mode.opens_menu)

    @property
    def _idle(self) -> float:
        return self._now - self._active_at

    @property
    def _is_asleep(self) -> bool:
        return self._idle >= SLEEP_AFTER
