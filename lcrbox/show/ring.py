"""Turns a scene into the ring's colours. Each token is a pixel. docs/ring.md has the details.

Pixels count from 0 at the screen's bottom edge, clockwise.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import assert_never

from lcrbox.game import CENTER, Beat, Move, Table
from lcrbox.night.view import GameView
from lcrbox.people.person import Person
from lcrbox.scenes import Showing, menu, table
from lcrbox.scenes.base import FLIGHT, Moment
from lcrbox.scenes.texts import Topic
from lcrbox.show.frame import PALETTE, WHITE, Rgb
from lcrbox.show.lights import way_round

FEWEST_PIXELS_FOR_TOKENS = 3  # Each seat needs this many.

BEHIND_TOKENS = 0.4  # The rest of a lit arc is this dim, so that its tokens can be counted.

SHORTEST_CYCLE_SECONDS = 0.35  # This keeps a pixel under three flashes a second.
PULSE_SECONDS = 1.2
FAINTEST = 0.35
LAP_SECONDS = 1.6
WAVES_IN_A_CHEER = 2
TEST_COLOURS = ((255, 0, 0), (0, 255, 0), (0, 0, 255))


@lru_cache(maxsize=4)
def arcs(seats: int, pixels: int) -> tuple[tuple[int, ...], ...]:
    """Lists each seat's pixels, from the middle outwards. With too few pixels, seats share one."""
    found = []
    for place in range(seats):
        # Positions are multiplied by twice the number of seats, so that they are whole numbers.
        middle = 2 * place * pixels
        unit = 2 * seats
        start, end = (math.ceil((middle + side * pixels) / unit) for side in (-1, 1))
        own = sorted(range(start, end), key=lambda pixel: abs(pixel * unit - middle))
        found.append(tuple(pixel % pixels for pixel in own or [round(middle / unit)]))
    return tuple(found)


def shows_tokens(seats: int, pixels: int) -> bool:
    """Returns whether each seat has enough pixels to count its tokens."""
    return pixels >= FEWEST_PIXELS_FOR_TOKENS * seats


class Painter:
    """Builds one frame of the ring, in `glow`."""

    def __init__(self, pixels: int, players: tuple[Person, ...] = ()) -> None:
        self.size = pixels
        self.glow = bytearray(3 * pixels)
        self.arcs = arcs(len(players), pixels)
        self._players = players

    def colour(self, seat: int) -> Rgb:
        """Returns the colour of the player in a seat."""
        return PALETTE[self._players[seat - 1].colour]

    def middle(self, seat: int) -> int:
        """Returns the pixel that is straight in front of a seat."""
        return self.arcs[seat - 1][0]

    def paint(self, pixels: Iterable[int], colour: Rgb, level: float = 1) -> None:
        """Sets some pixels to a colour, dimmed to `level`."""
        value = bytes(round(part * level) for part in colour)
        for pixel in pixels:
            at = 3 * (pixel % self.size)
            self.glow[at : at + 3] = value

    def tokens(self, held: tuple[int, ...]) -> None:
        """Paints a pixel for each seat's tokens.

        Covers whatever was painted before, so call it first.
        """
        self.glow[:] = _tokens(self.size, self._players, held)

    def arc(self, seat: int, held: int | None = None, level: float = 1) -> None:
        """Paints a seat's whole arc. If `held` is given, that many pixels are brighter."""
        own = self.arcs[seat - 1]
        colour = self.colour(seat)
        if held is None or not shows_tokens(len(self.arcs), self.size):
            held = len(own)
        self.paint(own[:held], colour, level)
        self.paint(own[held:], colour, level * BEHIND_TOKENS)

    def crown(self, seat: int) -> None:
        """Paints the champion's whole arc, with a white point on every other pixel."""
        self.arc(seat)
        here = self.middle(seat)
        points = (each for each in self.arcs[seat - 1] if (each - here) % self.size % 2)
        self.paint(points, WHITE, 0.6)

    def comet(self, way: Sequence[int], progress: float, colour: Rgb) -> None:
        """Paints a light with a short tail, part of the way along."""
        head = round(min(progress, 1) * (len(way) - 1))
        for behind, level in ((2, 0.15), (1, 0.4), (0, 1)):
            if head >= behind:
                self.paint([way[head - behind]], colour, level)


@lru_cache(maxsize=2)
def _tokens(pixels: int, players: tuple[Person, ...], held: tuple[int, ...]) -> bytes:
    ring = Painter(pixels, players)
    if shows_tokens(len(held), pixels):
        for seat, count in enumerate(held, 1):
            ring.paint(ring.arcs[seat - 1][:count], ring.colour(seat))
    elif pixels >= len(held):
        # With too few pixels to count tokens, one for each seat shows who is still in.
        for seat, count in enumerate(held, 1):
            ring.paint(ring.arcs[seat - 1][: min(count, 1)], ring.colour(seat), BEHIND_TOKENS)
    return bytes(ring.glow)


class FlashLimiter:
    """Keeps the ring from flashing, however fast the scenes change.

    A pixel that has brightened and then dimmed must wait before it brightens again.
    """

    def __init__(self) -> None:
        self._shown = b""
        self._rose_at: dict[int, float] = {}
        self._rising: set[int] = set()

    def limit(self, glow: bytes, now: float) -> bytes:
        """Returns `glow`, less any pixel's rise that comes too soon."""
        before = self._shown if len(self._shown) == len(glow) else bytes(len(glow))
        if glow == before:
            return glow
        shown = bytearray(glow)
        for at in range(0, len(glow), 3):
            if (new := glow[at : at + 3]) == (old := before[at : at + 3]):
                continue
            if at not in self._rising and any(map(int.__gt__, new, old)):
                if now - self._rose_at.get(at, -math.inf) < SHORTEST_CYCLE_SECONDS:
                    shown[at : at + 3] = old
                    continue
                self._rose_at[at] = now
            if any(map(int.__lt__, new, old)):
                self._rising.discard(at)
            else:
                self._rising.add(at)
        self._shown = bytes(shown)
        return self._shown


def pulse(moment: Moment) -> float:
    """Returns how bright whatever pulses is just now.

    The pulse starts at its brightest.
    """
    return FAINTEST + (1 - FAINTEST) * math.cos(math.pi * moment.elapsed / PULSE_SECONDS) ** 2


def colours(showing: Showing, pixels: int, level: float) -> bytes:
    """Returns the red, green and blue of each pixel.

    `level` is how bright whatever pulses is just now.
    """
    scene = showing.scene
    view = showing.view
    moment = showing.moment
    if isinstance(scene, table.InAGame):
        ring = Painter(pixels, view.shown_game.players)
        _in_a_game(ring, scene, view.shown_game, moment, level)
        return bytes(ring.glow)
    ring = Painter(pixels, view.players)
    match scene:
        case table.CountPrompt():
            # A light shows which way to go round.
            ring.comet(range(pixels), moment.elapsed / 4 % 1, WHITE)
        case table.Counting(people):
            share = pixels / max(12, people)
            for person in range(people):
                start = round(person * share)
                ring.paint(range(start, start + max(1, int(share) - 1)), WHITE, 0.5)
        case table.RollCall(seat):
            ring.arc(seat)
            if seat == view.champions_seat:
                ring.crown(seat)
        case table.Won():
            ring.arc(view.shown_game.table.holders[0])
        case menu.Choice(heading=menu.Seat(seat)):
            ring.arc(seat)
        case menu.Choice(option=Person() as player) if place := view.seat_of(player):
            ring.arc(place)
        case menu.SelfTest("ring"):
            for third, colour in enumerate(TEST_COLOURS):
                ring.paint(range(third * pixels // 3, (third + 1) * pixels // 3), colour)
        case menu.SelfTest() | menu.Notice(Topic.SAVING | Topic.SHUTTING_DOWN):
            pass
        case _ if view.is_playing:
            ring.tokens(view.shown_game.table.tokens)
        case table.Ready() | table.SamePeople():
            ring.tokens((view.next_game.tokens,) * len(view.players))
            if view.champions_seat:
                ring.crown(view.champions_seat)
    return bytes(ring.glow)


def _in_a_game(
    ring: Painter, scene: table.InAGame, game: GameView, moment: Moment, level: float
) -> None:
    piles = game.table
    if isinstance(scene, table.WildChoice | table.StoringChoice):
        piles = scene.table
    ring.tokens(piles.tokens)
    held = piles.held_by(piles.roller)
    match scene:
        case table.RollOff(seat, face):
            if face:
                ring.arc(seat, piles.held_by(seat))
        case table.TokenMoves(_, before, move):
            _moving(ring, before, move, moment.progress / FLIGHT)
        case table.Cheering():
            _cheering(ring, piles.holders[0], moment.progress)
        case table.AwaitingRoll():
            ring.arc(piles.roller, held, level)
            if scene.is_reminder:
                here = ring.middle(piles.roller)
                for step in (-1, 1):
                    path = way_round(here + ring.size // 2, here, ring.size, step)
                    ring.comet(path, moment.progress, ring.colour(piles.roller))
        case table.Tumbling() if game.has_drum_roll:
            # Two white lights circle the ring while the drum rolls.
            ring.arc(piles.roller, held)
            for half in (0, 0.5):
                ring.comet(range(ring.size), (moment.now / LAP_SECONDS + half) % 1, WHITE)
        case table.Out(seats):
            # Each arc drains into its middle, and goes dark.
            for seat in seats:
                own = ring.arcs[seat - 1]
                ring.paint(own[: round(len(own) * (1 - moment.progress))], ring.colour(seat), 0.5)
        case table.TwoLeft(seats):
            for seat in seats:
                ring.arc(seat, piles.held_by(seat))
        case table.Starts() | table.UpNext() | table.Tumbling() | table.Landed():
            ring.arc(piles.roller, held)
        case table.WildChoice(_, victim):
            # The one on offer pulses, and a light keeps running from them to the roller.
            ring.arc(victim, piles.held_by(victim), level)
            ring.comet(_between(ring, victim, piles.roller), moment.elapsed % 1, WHITE)
        case table.Comeback(seats):
            # A burst runs from the middle of each arc to its ends.
            for seat in seats:
                own = ring.arcs[seat - 1]
                ring.paint(own[: 1 + int(len(own) * moment.progress)], ring.colour(seat))
                ring.paint(own[int(len(own) * moment.progress) :][:2], WHITE)
        case table.Settled(Beat.COMEBACK, seats):
            for seat in seats:
                ring.arc(seat, piles.held_by(seat))
        case (
            table.StoringChoice()
            | table.Settled()
            | table.Refill()
            | table.Skipped()
            | table.Telling()
        ):
            pass
        case _:
            assert_never(scene)


def _moving(ring: Painter, before: Table, move: Move, progress: float) -> None:
    after = before.moved(move)
    if not move.count or progress >= 1:
        ring.tokens(after.tokens)
        if move.count and move.target != CENTER:
            ring.paint([ring.middle(move.target)], ring.colour(move.target))
        return
    # A token in the air is in neither count.
    ring.tokens(tuple(map(min, before.tokens, after.tokens)))
    if CENTER in (move.source, move.target):
        # The center is off the ring, so the token turns white, spreads and fades; or the reverse.
        gone = progress if move.target == CENTER else 1 - progress
        own = ring.arcs[before.roller - 1]
        spare = own[min(before.held_by(before.roller), after.held_by(before.roller)) :] or own[-1:]
        ring.paint(spare[: 1 + int(gone * len(spare))], WHITE, (1 - gone) ** 2)
    else:
        ring.comet(_between(ring, move.source, move.target), progress, ring.colour(move.source))


def _between(ring: Painter, source: int, target: int) -> list[int]:
    """List the pixels on the short way round."""
    seats = len(ring.arcs)
    step = 1 if (target - source) % seats <= seats / 2 else -1
    return way_round(ring.middle(source), ring.middle(target), ring.size, step)


def _cheering(ring: Painter, winner: int, progress: float) -> None:
    """The winner's colour floods the ring from their chair in waves, and drains back to it."""
    wave = min(1, 1.3 * abs(math.sin(WAVES_IN_A_CHEER * math.pi * progress)))
    reach = round(ring.size / 2 * wave)
    here = ring.middle(winner)
    ring.paint(range(ring.size), WHITE, 0)
    ring.paint(range(here - reach, here + reach + 1), ring.colour(winner), 0.6)
    ring.arc(winner)
