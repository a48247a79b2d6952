"""A flow is a generator of steps: a scene, how long it lasts, and what can end it.

A flow yields a step and is told how it ended, so it reads from top to bottom like a script.
It keeps nothing that matters: that is all in the session, so a flow can restart at any time.
"""

import math
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeVar, cast

from lcrbox.night.actions import Change
from lcrbox.night.guests import ApprovalRequest
from lcrbox.scenes import Scene
from lcrbox.settings.model import Stick

T = TypeVar("T")

# This is longer than a good shake of the dice, or a slow hand's tap.
LONG_HOLD = 2.5
SHORT_HOLD = 0.8
# In a count, a press this long may be a hold that was let go too soon.
SLOW_TAP = 1.0


class Ending(Enum):
    """How a step ended: by a press, by the joystick pushed back, or by running out of time."""

    TAP = auto()
    SLOW_TAP = auto()
    HOLD = auto()
    BACK = auto()
    TIME = auto()


# These map the bonnet's joystick to the endings of a step, in a list and in a count.
STICK_IN_A_LIST = {
    Stick.DOWN: Ending.TAP,
    Stick.RIGHT: Ending.TAP,
    Stick.UP: Ending.BACK,
    Stick.LEFT: Ending.BACK,
    Stick.PRESS: Ending.HOLD,
}
STICK_IN_A_COUNT = STICK_IN_A_LIST | {Stick.UP: Ending.TAP, Stick.DOWN: Ending.BACK}


@dataclass(frozen=True)
class Throw:
    """The roller's phone throws. `turn` counts the rolls, so a late request throws nothing."""

    turn: int


@dataclass(frozen=True)
class Take:
    """The roller's phone picks the seat that a wild die takes from."""

    turn: int
    die: int
    seat: int


# A phone's input ends only a step that lists exactly that input, so a late one does nothing.
Input = Throw | Take
Event = Ending | Input | Stick


class Mode(Enum):
    """Says what the button does during a step.

    BUSY takes no press. In RESTING a tap plays on and a hold opens the menu, and WATCHING takes
    only that hold. In COUNTING a tap counts one and a hold ends the count. In CHOOSING a tap
    moves on and a hold picks.
    """

    BUSY = auto()
    RESTING = auto()
    WATCHING = auto()
    COUNTING = auto()
    CHOOSING = auto()

    @property
    def takes_taps(self) -> bool:
        """Whether a tap ends the step. The lamp is then lit."""
        return self in (Mode.RESTING, Mode.COUNTING, Mode.CHOOSING)

    @property
    def opens_menu(self) -> bool:
        """Whether a hold opens the menu."""
        return self in (Mode.RESTING, Mode.WATCHING)

    @property
    def hold_seconds(self) -> float:
        """How long a press must last to be a hold."""
        if self is Mode.BUSY:
            return math.inf
        return SHORT_HOLD if self is Mode.CHOOSING else LONG_HOLD


class Step(NamedTuple):
    """A scene, how long it lasts, and what may end it sooner.

    The flow restarts after an action that changes what `relies_on` names, or the whole night.

    With `may_hurry`, a press cuts short this step and all like it that follow. A step that
    `is_idle` was caused by nobody, and so does not keep the box awake. A step with `quiet` ends
    only when the button has been left alone for that many seconds, and the voice has finished. Only
    a step that `tells_slow_taps` can end in a slow tap. The joystick ends a step only as its
    `stick` says. A step that `asks` shows a phone's request too, and a hold then says yes to that.
    """

    scene: Scene
    seconds: float = math.inf
    mode: Mode = Mode.BUSY
    relies_on: Change = Change.GAME
    inputs: Sequence[Input] = ()
    may_hurry: bool = False
    is_idle: bool = False
    quiet: float = 0
    tells_slow_taps: bool = False
    stick: Mapping[Stick, Ending | Stick] = {}
    asks: ApprovalRequest | None = None


Flow = Generator[Step, Event, T]


def resting(scene: Scene, seconds: float = math.inf, mode: Mode = Mode.RESTING) -> Step:
    """Return a step that waits for the table.

    Between turns and between games, any change may call for another scene.
    """
    return Step(scene, seconds, mode, relies_on=~Change.NOTHING)


def choosing(scene: Scene, seconds: float, relies_on: Change = Change.GAME) -> Step:
    """Return a step in a list, where a tap moves on and a hold picks."""
    return Step(scene, seconds, Mode.CHOOSING, relies_on, stick=STICK_IN_A_LIST)


def hurriable(flow: Flow[T]) -> Flow[T]:
    """Run a flow so that a press cuts all its steps short."""
    try:
        step = next(flow)
        while True:
            step = flow.send((yield step._replace(may_hurry=True)))
    except StopIteration as end:
        return cast(T, end.value)
