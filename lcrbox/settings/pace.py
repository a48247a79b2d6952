"""Sets how many seconds each part of a turn lasts, including the beats."""

from typing import NamedTuple

from lcrbox.game import MAX_DICE


class Pace(NamedTuple):
    """The seconds that each part of a turn lasts, at one pace.

    `think` is a computer's wait before it throws, `move` a token's flight, and `keep` a dot.
    `roll_call` is for each seat, and `roll_off` for each die. `notice` is for a line of news.
    `hand_over` takes the place of `move` when money moves on the table. `tumble` grows to
    `late_tumble` in the endgame, and to `drum_roll` in a deciding roll, whose dice land `each_die`
    apart. Before the endgame, an out or a comeback is only a `mark`, in place of the `rest`.
    """

    think: float
    tumble: float
    late_tumble: float
    land: float
    move: float
    keep: float
    rest: float
    mark: float
    hand_over: float
    drum_roll: float
    each_die: float
    out: float
    two_left: float
    comeback: float
    skip: float
    roll_call: float
    roll_off: float
    notice: float
    win: float
    story: float

    def for_a_move(self, has_coins: bool) -> float:
        """Return the seconds that one token takes to move."""
        return self.hand_over if has_coins else self.move

    @property
    def turn(self) -> float:
        """The seconds of a mean throw of three dice, up to the next player's lamp."""
        return self.tumble + self.land + MAX_DICE * (self.move + self.keep) / 2 + self.rest


PACES = {
    "relaxed": Pace(
        think=1.2,
        tumble=0.8,
        late_tumble=1.0,
        land=0.7,
        move=0.8,
        keep=0.4,
        rest=0.6,
        # This leaves the voice time to say it, for someone who plays by ear.
        mark=1.8,
        hand_over=1.2,
        drum_roll=1.8,
        each_die=0.7,
        out=1.4,
        two_left=2.6,
        comeback=1.8,
        skip=0.9,
        roll_call=2.0,
        roll_off=0.7,
        notice=2.0,
        win=6.5,
        story=4.0,
    ),
    "normal": Pace(
        think=0.7,
        tumble=0.35,
        late_tumble=0.7,
        land=0.35,
        move=0.5,
        keep=0.2,
        rest=0.3,
        mark=0.3,
        hand_over=0.55,
        drum_roll=1.4,
        each_die=0.5,
        out=0.75,
        two_left=1.7,
        comeback=1.1,
        skip=0.6,
        roll_call=1.5,
        roll_off=0.45,
        notice=1.3,
        win=5.2,
        story=3.0,
    ),
    "fast": Pace(
        think=0.07,
        tumble=0.1,
        late_tumble=0.1,
        land=0.07,
        move=0.11,
        keep=0.06,
        rest=0.01,
        mark=0.07,
        hand_over=0.11,
        drum_roll=0.2,
        each_die=0.07,
        out=0.1,
        two_left=0.2,
        comeback=0.12,
        skip=0.08,
        roll_call=0.8,
        roll_off=0.1,
        notice=0.4,
        win=2.2,
        story=1.5,
    ),
}
