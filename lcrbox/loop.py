"""Runs the main loop, which owns the session. Other threads and signals only queue commands."""

import logging
import queue
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from lcrbox import systemd
from lcrbox.commands import Command, Press, Sender
from lcrbox.commands.dispatch import dispatch
from lcrbox.errors import BadInput, Failure
from lcrbox.flows.runner import Runner
from lcrbox.flows.session import Session
from lcrbox.scenes import Showing
from lcrbox.settings.model import Stick

# Windows delivers Ctrl-C only between waits.
LONGEST_WAIT = 0.5 if sys.platform == "win32" else 24 * 60 * 60
STORE_POLL = 0.01
# A failing store tries again by itself, and the mark must go when it succeeds.
UNSAVED_POLL = 2
MOST_FAULTS_A_MINUTE = 5

log = logging.getLogger(__name__)


class Loop:
    """The one thread that owns the state. Other threads only put commands in its queue."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, *, survives_faults: bool = True
    ) -> None:
        self._clock = clock
        self._survives_faults = survives_faults
        self._inbox: queue.SimpleQueue[tuple[float, Command] | None] = queue.SimpleQueue()
        self._replies: list[Callable[[], None]] = []
        self._faults: list[float] = []
        self._is_holding_a_frame = False
        self.stopped = False

    def send(self, command: Command) -> None:
        """Queue a command, from any thread."""
        self._inbox.put((self._clock(), command))

    def edge(self, down: bool, ago: float = 0) -> None:
        """Queue the button's contact closing or opening.

        `ago` is how many seconds have passed since the kernel saw it.
        """
        self._inbox.put((self._clock() - ago, Command(Sender.BUTTON, Press(down))))

    def push_stick(self, way: Stick) -> None:
        """Queue a push of the joystick."""
        self.send(Command(Sender.BUTTON, way))

    def stop(self) -> None:
        """End `run`, from any thread or a signal's handler."""
        self.stopped = True
        self._inbox.put(None)

    def start(self, session: Session, show: Callable[[Showing], None]) -> None:
        """Begin the flows. `show` is then given each instant that is to be put out."""
        self._session = session
        self._show = show
        self._runner = Runner(session, self._clock())

    def next_turn(self) -> float:
        """Return when there is next something to do, if no command comes first."""
        due = self._runner.next_change()
        if self._replies or self._is_holding_a_frame:
            return min(due, self._clock() + STORE_POLL)
        if self._session.state.storage.is_unsaved:
            return min(due, self._clock() + UNSAVED_POLL)
        return due

    def run(self) -> None:
        """Turn until stopped, by `stop` or by a signal."""
        signals = (signal.SIGINT, signal.SIGTERM)
        handlers = [signal.signal(number, lambda *_: self.stop()) for number in signals]
        try:
            self._turn_and_feed_the_watchdog()
        finally:
            for number, handler in zip(signals, handlers, strict=True):
                signal.signal(number, handler)

    def _turn_and_feed_the_watchdog(self) -> None:
        self.turn(0)
        systemd.notify("READY=1")
        interval = systemd.watchdog_interval()
        feed_at = self._clock() + interval
        while not self.stopped:
            self.turn(min(self.next_turn(), feed_at) - self._clock())
            if self._clock() >= feed_at:
                systemd.notify("WATCHDOG=1")
                feed_at = self._clock() + interval
        systemd.notify("STOPPING=1")

    def turn(self, wait: float) -> None:
        """Sleep for `wait` seconds or until a command. Then dispatch, show, and reply last.

        A change is neither shown nor answered until it is stored, or storing it has failed.
        """
        arrivals = []
        with suppress(queue.Empty):
            arrivals.append(self._inbox.get(timeout=min(max(wait, 0), LONGEST_WAIT)))
        now = self._clock()
        while not self._inbox.empty():
            arrivals.append(self._inbox.get())
        for at, command in filter(None, arrivals):
            self._dispatch(command, at)
        state = self._session.state
        is_stored = False
        try:
            self._runner.advance_to(now)
            is_stored = not state.storage.busy
            self._show_if_stored()
        except Exception as error:
            self._recover(error, now)
        while self._replies and is_stored:
            self._replies.pop(0)()

    def _show_if_stored(self) -> None:
        self._is_holding_a_frame = self._session.state.is_storing_a_change
        if not (self.stopped or self._is_holding_a_frame):
            self._show(self._runner.showing())

    def _dispatch(self, command: Command, at: float) -> None:
        try:
            reply = dispatch(command, at, self._session, self._runner)
        except Exception as error:
            reply = BadInput("the box met an unexpected error")
            self._recover(error, at)
        if command.reply:
            self._replies.append(partial(command.reply, reply))

    def _recover(self, error: Exception, now: float) -> None:
        if not self._survives_faults:
            raise error
        log.error("unexpected error; coming back to the game", exc_info=error)
        self._faults = [*(at for at in self._faults if now - at < 60), now]
        if len(self._faults) > MOST_FAULTS_A_MINUTE:
            raise Failure("the same game keeps failing; the tracebacks above say where") from error
        self._runner = Runner(self._session, now, fault=type(error).__name__)
        # If showing is what failed, the next turn of the loop reports it.
        with suppress(Exception):
            self._show_if_stored()
