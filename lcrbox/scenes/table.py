"""Defines the scenes of a game, and of the time around one. Seats count from 1.

To add one, put it in a union at the end. mypy then names each output that lacks it.
"""

from dataclasses import dataclass
from typing import ClassVar

from lcrbox.game import Beat, Move, Table
from lcrbox.scenes.base import BaseScene


class CountPrompt(BaseScene):
    """Everyone is asked to tap once."""

    moves_on_a_ring = redraws_fully = True


@dataclass(frozen=True)
class Counting(BaseScene):
    """People are counting themselves in.

    The last press was not counted if it was too long for a tap, and too short for a hold.
    """

    people: int
    was_not_counted: bool = False
    is_in_motion = True


class Ready(BaseScene):
    """The table is known, and a tap starts a game."""

    redraws_fully = True


class SamePeople(BaseScene):
    """The box asks whether the last table is back."""


@dataclass(frozen=True)
class RollCall(BaseScene):
    """The box shows where one player sits.

    A hurried roll call goes by faster than a name can be said.
    """

    seat: int
    is_hurried: bool = False
    is_in_motion = True


class PutOut(BaseScene):
    """Everyone puts out the coins for a game."""


class Paused(BaseScene):
    """Everyone is away, so nobody rolls."""


class Won(BaseScene):
    """The winner stays up until the next game."""


@dataclass(frozen=True)
class RollOff(BaseScene):
    """A seat throws one die, to see who starts.

    There is no face while the first die tumbles.
    """

    seat: int = 1
    face: str = ""
    is_in_motion = True


class Starts(BaseScene):
    """The box says who goes first."""

    is_in_motion = redraws_fully = True


@dataclass(frozen=True)
class AwaitingRoll(BaseScene):
    """It is someone's turn.

    A resumed wait is the first since the box was switched on.
    """

    is_automatic: bool = False
    is_resumed: bool = False
    is_reminder: bool = False
    moves_on_a_ring = True

    @property
    def is_in_motion(self) -> bool:
        return self.is_reminder


class UpNext(BaseScene):
    """The computers have had their turns, and the person's is about to begin."""


@dataclass(frozen=True)
class Tumbling(BaseScene):
    """The dice are in the air.

    In a deciding roll the dice land one by one, and `landed` has the faces so far.
    """

    landed: str = ""
    is_in_motion = True


@dataclass(frozen=True)
class Landed(BaseScene):
    """The dice are at rest, and no token has moved yet."""

    faces: str
    redraws_fully = True


@dataclass(frozen=True)
class TokenMoves(BaseScene):
    """One die is being played.

    The table is as it was before the move.
    """

    faces: str
    table: Table
    move: Move
    is_in_motion = True


@dataclass(frozen=True)
class WildChoice(BaseScene):
    """The roller picks whom a wild die takes from.

    After `seconds` with no press, the box takes from the victim on offer.
    """

    table: Table
    victim: int
    faces: str = ""
    die: int = 0
    seconds: int = 0
    moves_on_a_ring = True


@dataclass(frozen=True)
class StoringChoice(BaseScene):
    """The choice for a wild die is on its way to the card."""

    faces: str
    table: Table
    die: int


@dataclass(frozen=True)
class Settled(BaseScene):
    """The tokens have arrived. A beat that gets no scene of its own is marked here."""

    beat: Beat = Beat.NONE
    seats: tuple[int, ...] = ()


@dataclass(frozen=True)
class Refill(BaseScene):
    """Everyone puts in again. With an `empty_seat`, that seat's coins come from the pot."""

    empty_seat: int = 0
    is_in_motion = True


@dataclass(frozen=True)
class BeatScene(BaseScene):
    """Shows a beat that follows a roll. `seats` are those that it is about."""

    seats: tuple[int, ...]
    beat: ClassVar[Beat]
    is_in_motion = True


class Out(BeatScene):
    """Someone has lost their last token, late in a game."""

    beat = Beat.OUT


class Comeback(BeatScene):
    """Someone has a token again, late in a game."""

    beat = Beat.COMEBACK


class TwoLeft(BeatScene):
    """Only two players have tokens."""

    beat = Beat.TWO_LEFT


@dataclass(frozen=True)
class Skipped(BaseScene):
    """The turn passes over seats that have no tokens."""

    seats: tuple[int, ...]
    is_in_motion = True


class Cheering(BaseScene):
    """The game has just been won."""

    is_in_motion = redraws_fully = True


class Telling(BaseScene):
    """The box tells the first of the view's stories."""

    is_in_motion = True


AroundAGame = CountPrompt | Counting | SamePeople | RollCall | Ready | PutOut | Paused
InAGame = (
    RollOff
    | Starts
    | AwaitingRoll
    | UpNext
    | Tumbling
    | Landed
    | TokenMoves
    | WildChoice
    | StoringChoice
    | Settled
    | Refill
    | Out
    | Comeback
    | TwoLeft
    | Skipped
    | Cheering
    | Telling
)
