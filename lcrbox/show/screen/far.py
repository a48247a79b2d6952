"""Draws the far view of a game: one large thing at a time, turned to the chair that it is for."""

import math
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import ClassVar, Self, TypeVar, assert_never

from PIL.Image import Image

from lcrbox.game import CENTER, Beat, Face, Move, Roll, Table, dice_for
from lcrbox.night.view import GameView, TableView
from lcrbox.people import Person
from lcrbox.scenes import table as scenes
from lcrbox.scenes.base import FLIGHT, Moment
from lcrbox.show import amounts, labels, listings, stories
from lcrbox.show.amounts import worth
from lcrbox.show.language import N_, _, cached_by_language, pgettext
from lcrbox.show.screen import edge, font, large, pages
from lcrbox.show.screen import menu as menus
from lcrbox.show.screen.canvas import FULL_WIDTH, LIT, MIDDLE, Canvas, chair, shape
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.names import NARROWEST, Name, shown, shown_or_text, spelt

# A wait opens on the last roll. These slides then come round, each for so many seconds. Whose
# roll it is has over half of the time, and the last roll has over a quarter.
LAST_ROLL_SECONDS = 1
WAIT = (("turn", 3), ("roll", 2), ("turn", 2.5), ("table", 2), ("turn", 2.5), ("roll", 2))
STORY_NAME_WIDTH = 60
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
    """Draws the scenes of a game, to be read from across the table.

    The hand view overrides where things point, how a die looks, and the slides of a wait.
    """

    view: TableView
    two_left_top: ClassVar[int] = 18

    @property
    def game(self) -> GameView:
        """The game that is shown."""
        return self.view.shown_game

    def drawn(self, scene: scenes.InAGame | scenes.Won, moment: Moment) -> Image:
        """Return the picture for a scene."""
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
            case scenes.Settled(beat):
                return self._settled(beat)
            case scenes.Refill(seat) if seat:
                # Translators: under the name of someone who left, and over a sum for their seat.
                canvas = self._headed(seat, _("THE POT PUTS IN"))
                return large.row(canvas, self._amount(table.starting_tokens), gap=8)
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
            case scenes.Telling():
                return large.sparkling(Canvas(_drawn_once(self, Far._story)), 4, moment.tick)
            case scenes.Won():
                return self._won(moment)
        assert_never(scene)

    def past_roll(self, ago: int = 0, caption: str = "") -> Image:
        """Draw an earlier roll again. The last one is 0 rolls `ago`."""
        roll = self.game.rolls[-1 - ago]
        caption = caption or self._mark() or self._taken(roll) or _("ROLLED")
        return large.row(self._headed(roll.seat, caption), self._past_dice(roll))

    def _past_dice(self, roll: Roll) -> list[Image]:
        return [self._die(roll.seat, face) for face in roll.faces]

    def _taken(self, roll: Roll) -> str:
        """Say where a roll's wild dice took tokens from."""
        sources = {move.source for move in roll.moves if move.count} - {roll.seat}
        if sources == {CENTER}:
            return _("TOOK THE POT")
        if not sources:
            return ""
        who = amounts.seats(len(sources))
        if len(sources) == 1:
            who = self._name(sources.pop()).within(NARROWEST)
        return _("FROM {name}").format(name=who)

    def _mark(self, beat: Beat = Beat.NONE) -> str:
        return labels.mark(self.game, lambda seat: self._name(seat).within(NARROWEST), beat)

    def note(self, title: str, body: str) -> Image:
        """Show a few lines in the middle of a game, with the pot still in its place."""
        return pages.with_lines(self._headed(title), body)

    def played_for(self) -> Image:
        """Draw the prize of a game with no stake."""
        return _drawn_once(self, Far._played_for)

    def _played_for(self) -> Image:
        return pages.with_tall_lines(self._headed(_("THE PRIZE")), font.spell(self.game.played_for))

    def _awaiting(self, scene: scenes.AwaitingRoll, moment: Moment) -> Image:
        seat = self.game.table.roller
        if moment.is_pressing:
            canvas = large.with_hold(self._headed(seat), _("MENU"), moment.hold)
            return large.rolling(canvas, self._dice, moment.tick, tumbles=False)
        if scene.is_automatic:
            return self.turn(labels.while_the_box_rolls(self.view))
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
        """Draw whose roll it is. `prompt` takes the place of the usual caption."""
        game = self.game
        seat = self.game.table.roller
        if game.is_deciding:
            canvas = self._headed(seat, prompt or labels.at_stake(game))
            prize = self._amount(game.prize, large.BESIDE_POINTER, icon="crown")
            return self._pointing(canvas, seat, *prize)
        return self._holding(prompt)

    def _holding(self, prompt: str | None = None) -> Image:
        game = self.game
        seat = self.game.table.roller
        figure = "robot" if game.player(seat).is_computer else "token"
        icon = large.icon(figure, 2)
        if seat == self.view.champions_seat:
            icon = large.stacked(large.icon("crown", 1), icon, gap=2)
        if prompt is None:
            prompt = _("TAP TO ROLL")
        canvas = self._headed(seat, prompt)
        count = large.banner(str(game.table.held_by(seat)), room=54)
        return self._pointing(canvas, seat, count, icon)

    def _table(self) -> Image:
        return edge.overview(self._headed(self.game.table.roller), self.game.table)

    def _hand_over_list(self) -> Image:
        moved = listings.hand_over(self.game)
        rows = [(shown_or_text(row.name, self.view), row.value, None) for row in moved]
        return menus.with_rows(self._headed(_("Hand over")), rows[:4])

    def _roll(self, seat: int, faces: str, pot: int | None = None) -> Image:
        canvas = self._headed(seat, _("ROLLED"), pot)
        return large.row(canvas, [self._die(seat, face) for face in faces])

    def _die(self, seat: int, face: str, mark: int = large.MARK) -> Image:
        return large.die(face, self._chair(seat), mark)

    def _moving(self, faces: str, before: Table, move: Move, progress: float) -> Image:
        """The dice stay, and the mark of the one that is being settled shrinks and grows back."""
        seat = self.game.table.roller
        has_landed = progress >= FLIGHT / 2
        pot = before.moved(move).center if has_landed else before.center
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
            # Translators: a token or some money comes from this player.
            caption = _("FROM {name}").format(name=self._name(move.source).within(NARROWEST))
        canvas = self._headed(_("Hand over"), caption, pot)
        return self._pointing(canvas, move.target, amount)

    def _settled(self, beat: Beat) -> Image:
        roll = self.game.rolls[-1]
        if self.game.has_coins and roll.moves[-1].count:
            return self._hand_over(roll.seat, roll.moves[-1], self.game.table.center)
        return self.past_roll(caption=self._mark(beat))

    def _picking(self, scene: scenes.WildChoice, moment: Moment) -> Image:
        table = scene.table
        victim = scene.victim
        advice = _(PICKING_HELP[int(moment.elapsed / 1.5) % 3]).format(count=table.held_by(victim))
        if moment.hold:
            advice = ""
        canvas = self._headed(victim, advice, table.center)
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
        canvas = self._headed(_("TWO LEFT"))
        top = self.two_left_top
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
        if self.view.stories:
            slides.insert(2, Far._story)
        slide = slides[int(moment.elapsed / WINNER_SLIDE_SECONDS) % len(slides)]
        return _blinking(self, slide, moment.button_looks_down)

    def _story(self) -> Image:
        def name_of(person: Person) -> str:
            return spelt(person, self.view.night.roster).within(STORY_NAME_WIDTH)

        return pages.story(stories.told(self.view.stories[0], self.view, name_of))

    def _winner(self) -> Image:
        name = large.banner(self._name(self._winning_seat), height=large.TALLEST)
        return large.filling(large.headed(_("WINNER")), [name])

    def _prize(self) -> Image:
        name = self._name(self._winning_seat)
        is_you = self.game.player(self._winning_seat).id == self.view.you
        # Translators: the prize follows, in large figures.
        heading = _("YOU WIN") if is_you else _("{name} WINS").format(name=name.within(60))
        if prize := self.game.played_for:
            return pages.with_tall_lines(large.headed(Name(heading)), font.spell(prize))
        parts = self._amount(self.game.prize, height=large.TALLEST)
        return large.filling(large.headed(Name(heading)), parts)

    def _play_again(self) -> Image:
        canvas = large.headed(_("WINNER"), _("TAP TO PLAY AGAIN"))
        return large.row(canvas, [large.banner(self._name(self._winning_seat))])

    def _takings(self) -> Image:
        game = self.game
        name = self._name(self._winning_seat)
        if game.played_for:
            return self._prize()
        if game.has_coins:
            pot = self._amount(game.pot())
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
        money = worth(self.game.pot(tokens), self.game.stake)
        mark = large.pot((fits and money) or str(tokens), pot_is_lit)
        title = self._name(heading) if isinstance(heading, int) else heading
        return large.headed(title, caption, mark)

    def _amount(
        self, tokens: int, room: int = FULL_WIDTH, height: int = large.BANNER, icon: str = "token"
    ) -> list[Image]:
        if money := worth(tokens, self.game.stake):
            return [large.amount(money, room, height)]
        zoom = 3 if room == FULL_WIDTH else 2
        mark = large.icon(icon, zoom)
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
