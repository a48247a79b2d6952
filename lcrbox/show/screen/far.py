"""Draws the far view of a game: one large thing at a time, turned to the chair that it is for."""

import math
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import ClassVar, Self, TypeVar, assert_never

from PIL.Image import Image

from lcrbox.game import CENTER, Face, Move, Table, dice_for
from lcrbox.night.view import GameView, TableView
from lcrbox.scenes import table as scenes
from lcrbox.scenes.base import FLIGHT, Moment
from lcrbox.show import amounts, labels, listings
from lcrbox.show.amounts import worth
from lcrbox.show.language import N_, _, cached_by_language, pgettext
from lcrbox.show.screen import edge, font, large, pages
from lcrbox.show.screen import menu as menus
from lcrbox.show.screen.canvas import FULL_WIDTH, LIT, MIDDLE, Canvas, chair, shape
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.names import NARROWEST, Name, shown, shown_or_text

# A wait opens on the last roll. These slides then come round, each for so many seconds. Whose
# roll it is has over half of the time, and the last roll has over a quarter.
LAST_ROLL_SECONDS = 1
WAIT = (("turn", 3), ("roll", 2), ("turn", 2.5), ("table", 2), ("turn", 2.5), ("roll", 2))
WINNER_SLIDE_SECONDS = 2.5
MOVE_CAPTIONS: dict[str, str] = {
    Face.LEFT: N_("ONE TO THE LEFT"),
    Face.RIGHT: N_("ONE TO THE RIGHT"),
    Face.CENTER: N_("ONE TO THE POT"),
    Face.DOT: N_("KEEPS"),
    # Translators: a wild die has nobody to take a token from.
    Face.WILD: N_("NOBODY HAS ANY"),
}
# Translators: the name above this is of the player whose token is on offer.
PICKING_HELP = (N_("WILD! THEY HAVE {count}"), N_("TAP: NEXT"), N_("HOLD: TAKE ONE"))


@dataclass(frozen=True)
class Far:
    """The hand view overrides where things point, how a die looks, and the slides of a wait."""

    view: TableView
    two_left_top: ClassVar[int] = 18

    @property
    def game(self) -> GameView:
        return self.view.shown_game

    def drawn(self, scene: scenes.InAGame | scenes.Won, moment: Moment) -> Image:
        table = self.game.table
        match scene:
            case scenes.RollOff(seat, face):
                canvas = self._headed(seat, _("A ★ STARTS"))
                if face:
                    return large.row(canvas, [large.die(face, self._chair(seat))])
                return large.rolling(canvas, 1, moment.tick, tumbles=True)
            case scenes.Starts():
                is_you = self.game.roller.id == self.view.you
                starts = pgettext("said to you", "START") if is_you else _("STARTS")
                return self._about(table.roller, starts)
            case scenes.UpNext():
                return self.turn(prompt="")
            case scenes.AwaitingRoll():
                return self._awaiting(scene, moment)
            case scenes.Tumbling(landed):
                stake = labels.at_stake(self.game) if self.game.is_deciding else ""
                faces = [self._die(table.roller, face) for face in landed]
                canvas = self._headed(table.roller, stake)
                return large.rolling(canvas, self._dice, moment.tick, tumbles=True, landed=faces)
            case scenes.Landed(faces):
                return self._roll(table.roller, faces)
            case scenes.StoringChoice(faces, before):
                return self._roll(table.roller, faces, pot=before.center)
            case scenes.TokenMoves(faces, before, move):
                return self._moving(faces, before, move, moment.progress)
            case scenes.WildChoice():
                return self._picking(scene, moment)
            case scenes.Settled():
                return self._settled()
            case scenes.Refill():
                # Translators: nobody has a token left, so everyone gets new ones.
                canvas = self._headed(_("ALL OUT!"), _("EVERYONE PUTS IN"))
                return large.row(canvas, self._amount(table.starting_tokens), gap=8)
            case scenes.Out(seats):
                seat = _in_turn(seats, moment)
                return self._about(seat, _("OUT"), _("YOU CAN COME BACK"), large.BANNER)
            case scenes.Comeback(seats):
                return self._comeback(_in_turn(seats, moment), moment)
            case scenes.TwoLeft(seats):
                return self._two_left(seats)
            case scenes.Skipped(seats):
                who = seats[0] if len(seats) == 1 else amounts.seats(len(seats))
                skip = large.banner(_("SKIP"), height=large.WORD)
                return large.row(self._headed(who, _("NO TOKENS")), [skip])
            case scenes.Cheering():
                return self._cheering(moment)
            case scenes.Won():
                return self._won(moment)
        assert_never(scene)

    def past_roll(self, ago: int = 0, caption: str = "") -> Image:
        roll = self.game.rolls[-1 - ago]
        return self._roll(roll.seat, roll.faces, caption)

    def note(self, title: str, body: str) -> Image:
        """Show a few lines in the middle of a game, with the pot still in its place."""
        return pages.with_lines(self._headed(title), body)

    def _awaiting(self, scene: scenes.AwaitingRoll, moment: Moment) -> Image:
        game, seat = self.game, self.game.table.roller
        if moment.is_pressing:
            canvas = large.with_hold(self._headed(seat), _("MENU"), moment.hold)
            return large.rolling(canvas, self._dice, moment.tick, tumbles=False)
        if scene.is_automatic:
            return self.turn(_("IS AWAY") if game.player(seat).is_away else "")
        slide = None if scene.is_reminder else self._slide_at(moment.elapsed)
        return _drawn_once(self, slide) if slide else _blinking(self, Far.turn, moment.blink)

    def _slide_at(self, elapsed: float) -> Callable[[Self], Image] | None:
        """None stands for whose roll it is, which comes first before a deciding roll."""
        if not self.game.rolls:
            return None
        if elapsed < LAST_ROLL_SECONDS:
            return None if self.game.is_deciding else Far.past_roll
        slide, laps = in_rotation(WAIT, elapsed - LAST_ROLL_SECONDS)
        if slide == "table" and self.game.has_coins and self.game.changes and laps % 2 == 0:
            return Far._hand_over_list
        return {"roll": Far.past_roll, "table": Far._table}.get(slide)

    def turn(self, prompt: str | None = None) -> Image:
        game, seat = self.game, self.game.table.roller
        if game.is_deciding:
            canvas = self._headed(seat, prompt or labels.at_stake(game))
            prize = self._amount(game.prize, large.BESIDE_POINTER, icon="crown")
            return self._pointing(canvas, seat, *prize)
        return self._holding(prompt)

    def _holding(self, prompt: str | None = None) -> Image:
        game, seat = self.game, self.game.table.roller
        icon = large.icon("robot" if game.player(seat).is_computer else "token", 2)
        canvas = self._headed(seat, _("TAP TO ROLL") if prompt is None else prompt)
        count = large.banner(str(game.table.held_by(seat)), room=54)
        return self._pointing(canvas, seat, count, icon)

    def _table(self) -> Image:
        return edge.overview(self._headed(self.game.table.roller), self.game.table)

    def _hand_over_list(self) -> Image:
        moved = listings.hand_over(self.game)
        rows = [(shown_or_text(row.name, self.view), row.value, None) for row in moved]
        return menus.with_rows(self._headed(_("Hand over")), rows[:4])

    def _roll(self, seat: int, faces: str, caption: str = "", pot: int | None = None) -> Image:
        canvas = self._headed(seat, caption or _("ROLLED"), pot)
        return large.row(canvas, [self._die(seat, face) for face in faces])

    def _die(self, seat: int, face: str, mark: int = large.MARK) -> Image:
        return large.die(face, self._chair(seat), mark)

    def _moving(self, faces: str, before: Table, move: Move, progress: float) -> Image:
        """The dice stay, and the mark of the one that is being settled shrinks and grows back."""
        seat, has_landed = self.game.table.roller, progress >= FLIGHT / 2
        pot = (before.moved(move) if has_landed else before).center
        if self.game.has_coins and move.count:
            return self._hand_over(seat, move, pot)
        if move.source not in (seat, CENTER):
            # Translators: the name above this is of the player who loses the token.
            canvas = self._headed(move.source, _("A WILD TAKES ONE"), pot)
            return self._pointing(canvas, move.source, large.banner("-1", large.BESIDE_POINTER))
        dice = [self._die(seat, face) for face in faces]
        mark = large.MARK - 2 * round(8 * math.sin(math.pi * progress))
        dice[move.die] = self._die(seat, faces[move.die], mark)
        canvas = self._headed(
            seat, self._move_caption(faces, move), pot, pot_is_lit=pot != before.center
        )
        return large.row(canvas, dice)

    def _move_caption(self, faces: str, move: Move) -> str:
        return _("TAKES THE POT") if move.source == CENTER else _(MOVE_CAPTIONS[faces[move.die]])

    def _hand_over(self, roller: int, move: Move, pot: int) -> Image:
        """The arrow points at whoever gets the money, and the star stands for the pot."""
        amount = large.amount(worth(move.count, self.game.stake), large.BESIDE_POINTER)
        if move.target == CENTER:
            canvas = self._headed(_("Hand over"), _("TO THE POT"), pot, pot_is_lit=True)
            return large.row(canvas, [amount, shape(Face.CENTER, large.SIZE)])
        caption = _("TO {name}").format(name=self._name(move.target).within(60))
        if move.source not in (CENTER, roller):
            # A wild takes from someone who did not roll, and it is they who must hand it over.
            # Translators: a wild die takes money from this player.
            caption = _("FROM {name}").format(name=self._name(move.source).within(NARROWEST))
        canvas = self._headed(_("Hand over"), caption, pot)
        return self._pointing(canvas, move.target, amount)

    def _settled(self) -> Image:
        roll = self.game.rolls[-1]
        if self.game.has_coins and roll.moves[-1].count:
            return self._hand_over(roll.seat, roll.moves[-1], self.game.table.center)
        return self.past_roll()

    def _picking(self, scene: scenes.WildChoice, moment: Moment) -> Image:
        table, victim = scene.table, scene.victim
        advice = _(PICKING_HELP[int(moment.elapsed / 1.5) % 3]).format(count=table.held_by(victim))
        canvas = self._headed(victim, "" if moment.hold else advice, table.center)
        question = large.banner(_("TAKE?"), large.BESIDE_POINTER, large.HALF)
        countdown = large.banner(labels.countdown(scene, moment), large.BESIDE_POINTER, large.HALF)
        canvas = large.with_hold(canvas, _("TAKE"), moment.hold)
        return self._pointing(canvas, victim, large.stacked(question, countdown))

    def _comeback(self, seat: int, moment: Moment) -> Image:
        """The word springs up to its full height."""
        height = large.BANNER - 12 * max(0, 2 - int(moment.elapsed * 14))
        # Translators: someone has a token again. The banner has room for about eight letters.
        word = pgettext("banner", "BACK!")
        canvas = Canvas(self._about(seat, word, _("IN THE GAME AGAIN"), height))
        return large.sparkling(canvas, large.CAPTION_TOP, moment.tick)

    def _two_left(self, seats: Sequence[int]) -> Image:
        canvas, top = self._headed(_("TWO LEFT")), self.two_left_top
        canvas.pen.line((MIDDLE, top + 2, MIDDLE, 63), fill=LIT)
        # Each is on the side of the screen that is nearer to their chair.
        by_side = sorted(seats, key=lambda seat: -math.sin(math.radians(self._chair(seat))))
        for seat, x in zip(by_side, (MIDDLE // 2, 3 * MIDDLE // 2), strict=True):
            canvas.headline(self._name(seat), x, top, MIDDLE - 4)
            count = large.banner(str(self.game.table.held_by(seat)), MIDDLE - 4, 46 - top)
            canvas.stamp(count, x - count.width // 2, top + 18)
        return canvas.image

    def _cheering(self, moment: Moment) -> Image:
        """The name comes first, and then the prize, which stays for as long as the cheer does."""
        slide = Far._winner if moment.progress < 0.4 else Far._prize
        return large.sparkling(Canvas(_drawn_once(self, slide)), 4, moment.tick)

    def _won(self, moment: Moment) -> Image:
        winner = self._name(self._winning_seat)
        if moment.hold:
            canvas = large.with_hold(large.headed(_("WINNER")), _("MENU"), moment.hold)
            return large.row(canvas, [large.banner(winner)])
        slides: list[Slide[Far]] = [Far._play_again, Far._takings, Far._crowned, Far.past_roll]
        slide = slides[int(moment.elapsed / WINNER_SLIDE_SECONDS) % len(slides)]
        return _blinking(self, slide, moment.button_looks_down)

    def _winner(self) -> Image:
        name = large.banner(self._name(self._winning_seat), height=large.TALLEST)
        return large.filling(large.headed(_("WINNER")), [name])

    def _prize(self) -> Image:
        name = self._name(self._winning_seat)
        is_you = self.game.player(self._winning_seat).id == self.view.you
        # Translators: the prize follows, in large figures.
        heading = _("YOU WIN") if is_you else _("{name} WINS").format(name=name.within(60))
        parts = self._amount(self.game.prize, height=large.TALLEST)
        return large.filling(large.headed(Name(heading)), parts)

    def _play_again(self) -> Image:
        canvas = large.headed(_("WINNER"), _("TAP TO PLAY AGAIN"))
        return large.row(canvas, [large.banner(self._name(self._winning_seat))])

    def _takings(self) -> Image:
        game, name = self.game, self._name(self._winning_seat)
        if self.game.has_coins:
            pot = self._amount(game.table.center - game.unpaid)
            return large.row(large.headed(name, _("TAKES THE POT")), pot)
        return large.row(large.headed(name, _("THE PRIZE")), self._amount(game.prize), gap=8)

    def _crowned(self) -> Image:
        canvas = large.headed(self._name(self._winning_seat), _("HOLD FOR THE MENU"))
        crown = large.icon("crown", 4).resize((56, large.BANNER))
        return self._pointing(canvas, self._winning_seat, crown)

    def _about(self, seat: int, word: str, caption: str = "", height: int = large.WORD) -> Image:
        banner = large.banner(word, large.BESIDE_POINTER, height)
        return self._pointing(self._headed(seat, caption), seat, banner)

    def _headed(
        self,
        heading: int | str,
        caption: str = "",
        pot: int | None = None,
        pot_is_lit: bool = False,
    ) -> Canvas:
        """The top band has a seat's name or a title, and the pot."""
        tokens = self.game.table.center if pot is None else pot
        # The prize decides, so that the pot does not change between money and tokens in a game.
        fits = (
            font.width(worth(self.game.prize, self.game.stake), Size.SMALL) <= large.LONGEST_PRIZE
        )
        mark = large.pot((fits and worth(tokens, self.game.stake)) or str(tokens), pot_is_lit)
        title = self._name(heading) if isinstance(heading, int) else heading
        return large.headed(title, caption, mark)

    def _amount(
        self, tokens: int, room: int = FULL_WIDTH, height: int = large.BANNER, icon: str = "token"
    ) -> list[Image]:
        if money := worth(tokens, self.game.stake):
            return [large.amount(money, room, height)]
        mark = large.icon(icon, 3 if room == FULL_WIDTH else 2)
        return [large.banner(str(tokens), room - mark.width - 4, height), mark]

    def _pointing(self, canvas: Canvas, seat: int, *parts: Image) -> Image:
        return large.pointing(canvas, self._chair(seat), *parts)

    def _name(self, seat: int) -> Name:
        return shown(self.game.player(seat), self.view)

    def _chair(self, seat: int) -> int:
        return chair(seat, self.game.table.seats)

    @property
    def _dice(self) -> int:
        return dice_for(self.game.table.held_by(self.game.table.roller))

    @property
    def _winning_seat(self) -> int:
        return self.game.table.holders[0]


View = TypeVar("View", bound=Far)
Slide = Callable[[View], Image]


def in_rotation(slides: Sequence[tuple[str, float]], elapsed: float) -> tuple[str, int]:
    """Return the slide that is due, and how many times they have all been round."""
    ends = list(accumulate(length for _slide, length in slides))
    laps, seconds = divmod(elapsed, ends[-1])
    return slides[bisect(ends, seconds)][0], int(laps)


@cached_by_language(6)
def _drawn_once(far: View, slide: Slide[View]) -> Image:
    """These are cached, because the box shows the same few pictures for most of a night."""
    return slide(far)


@cached_by_language(8)
def _blinking(far: Far, slide: Slide[Far], blink: bool) -> Image:
    return large.with_button(_drawn_once(far, slide), blink)


def _in_turn(seats: Sequence[int], moment: Moment) -> int:
    return seats[min(int(moment.progress * len(seats)), len(seats) - 1)]
