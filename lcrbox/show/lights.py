"""Picks which seat lights are on. They are numbered from 1, clockwise."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from lcrbox.game import CENTER, Move, Table
from lcrbox.night.view import GameView
from lcrbox.people.person import Person
from lcrbox.scenes import Showing, menu, table
from lcrbox.scenes.base import FLIGHT, Moment

Lit = frozenset[int]
NONE: Lit = frozenset()


def light_of(seat: int, seats: int, lights: int) -> int:
    """Return the light that is nearest a seat. With many seats, neighbours share one."""
    return (seat - 1) * lights // seats + 1


def way_round(start: int, end: int, size: int, step: int) -> list[int]:
    """List the places from `start` to `end` on a circle, counting from 0.

    A `step` of 1 is clockwise, and -1 anticlockwise.
    """
    length = (end - start) * step % size
    return [(start + step * passed) % size for passed in range(length + 1)]


class Lights(NamedTuple):
    """The patterns for a table of `seats`, on a box with `wired` lights."""

    seats: int
    wired: int

    def at(self, seats: Iterable[int]) -> Lit:
        """Return the lights of these seats."""
        if not self.wired:
            return NONE
        return frozenset(light_of(seat, self.seats, self.wired) for seat in seats)

    def everyone(self) -> Lit:
        """Return the lights of all the seats."""
        return self.at(range(1, self.seats + 1))

    def blink(self, seats: Iterable[int], others: Iterable[int], dark: bool) -> Lit:
        """Return the lights of `others`, and of `seats` unless it is their `dark` moment.

        A light that `seats` share with `others` still blinks.
        """
        return self.at(others) - self.at(seats) if dark else self.at(others) | self.at(seats)

    def follow(self, piles: Table, move: Move, progress: float) -> Lit:
        """One light travels with the token. For the center, the whole ring flashes."""
        if CENTER in (move.source, move.target):
            return frozenset(range(1, self.wired + 1)) if progress >= 1 else self.at([piles.roller])
        if not self.wired:
            return NONE
        start, end = (light_of(seat, self.seats, self.wired) for seat in (move.source, move.target))
        step = -1 if move.target == piles.right_of(move.source) else 1
        way = way_round(start - 1, end - 1, self.wired, step)
        return frozenset([way[round(min(progress, 1) * (len(way) - 1))] + 1])

    def closing_on(self, seat: int, progress: float) -> Lit:
        """Two lights come round from the far side, and meet at this seat."""
        if not self.wired:
            return NONE
        here = light_of(seat, self.seats, self.wired)
        to_go = int(self.wired / 2 * (1 - progress))
        return frozenset((here - 1 + step) % self.wired + 1 for step in (-to_go, 0, to_go))

    def circling(self, now: float) -> Lit:
        """One light goes round once a second."""
        return frozenset([int(now * self.wired) % self.wired + 1]) if self.wired else NONE

    def chase(self, winner: int, progress: float) -> Lit:
        """A light runs three laps, slows down, and stops at the winner."""
        if not self.wired:
            return NONE
        to_go = int(3 * self.wired * (1 - min(progress, 1)) ** 2)
        return frozenset([(light_of(winner, self.seats, self.wired) - 1 - to_go) % self.wired + 1])


def lit(showing: Showing) -> Lit:
    """Return the lights that are on."""
    scene = showing.scene
    view = showing.view
    wired = len(showing.settings.pins.lights)
    if isinstance(scene, table.InAGame):
        game = view.shown_game
        return _in_a_game(scene, game, Lights(game.table.seats, wired), showing.moment)
    match scene:
        case table.Counting(people):
            return frozenset(range(1, min(people, wired) + 1))
        case table.RollCall(seat):
            return Lights(len(view.players), wired).at([seat])
        case menu.Choice(heading=menu.Seat(seat)):
            return Lights(len(view.players), wired).at([seat])
        case menu.Choice(option=Person() as player) if place := view.seat_of(player):
            return Lights(len(view.players), wired).at([place])
        case table.Ready() if crowned := view.champions_seat:
            lights = Lights(len(view.players), wired)
            return lights.blink([crowned], range(1, lights.seats + 1), showing.moment.blink)
        case table.Ready() | table.SamePeople() | table.PutOut():
            return Lights(len(view.players), wired).everyone()
        case table.Won():
            return Lights(len(view.players), wired).at(view.shown_game.table.holders)
        case menu.SelfTest():
            return self_test(scene)
    return NONE


def _in_a_game(scene: table.InAGame, game: GameView, lights: Lights, moment: Moment) -> Lit:
    piles = game.table
    match scene:
        case table.RollOff(seat, face):
            return lights.at([seat]) if face else NONE
        case table.Starts():
            return lights.blink([piles.roller], [], moment.flicker)
        case table.AwaitingRoll(is_reminder=True):
            return lights.closing_on(piles.roller, moment.progress)
        case table.AwaitingRoll():
            return lights.blink([piles.roller], piles.holders, moment.blink)
        case table.TokenMoves(_, before, move):
            return lights.follow(before, move, moment.progress / FLIGHT)
        case table.WildChoice(_, victim):
            return lights.blink([piles.roller], [victim], moment.blink)
        case table.Settled() | table.Telling():
            return lights.at(piles.holders)
        case table.Refill():
            return lights.blink(piles.holders, [], moment.flicker)
        case table.Out(seats):
            return lights.blink(seats, piles.holders, dark=moment.progress > 0.4)
        case table.TwoLeft(seats):
            in_turn = seats[int(moment.elapsed / 0.4) % 2]
            return lights.at([in_turn]) if moment.progress < 0.7 else lights.at(seats)
        case table.Comeback(seats):
            return lights.closing_on(seats[0], moment.progress) | lights.at(seats)
        case table.Tumbling() if game.has_drum_roll:
            # A light circles the holders while the drum rolls.
            return lights.at(piles.holders) | lights.circling(moment.now)
        case table.Skipped(seats):
            return lights.blink(seats, [], moment.flicker)
        case table.Cheering():
            return lights.chase(piles.holders[0], moment.progress)
        case table.UpNext() | table.Tumbling() | table.Landed() | table.StoringChoice():
            return lights.at([piles.roller])
    assert_never(scene)


def self_test(step: menu.SelfTest) -> Lit:
    """Return the one light that a step of the self-test tries."""
    return frozenset([step.light]) if step.light else NONE
