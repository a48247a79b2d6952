"""Draws the map view of a game: counts round the edge, the pot, and the dice or a name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, assert_never

from PIL.Image import Image

from lcrbox.game import CENTER, Beat, Face, Move, Roll, Table, dice_for
from lcrbox.money.payments import Stake
from lcrbox.night.view import GameView, TableView
from lcrbox.scenes import Showing
from lcrbox.scenes import table as scenes
from lcrbox.scenes.base import FLIGHT, Moment
from lcrbox.show import amounts, labels
from lcrbox.show.amounts import worth
from lcrbox.show.language import N_, _, cached_by_language, pgettext
from lcrbox.show.screen import dice, font
from lcrbox.show.screen.canvas import DARK, LIT, Canvas
from lcrbox.show.screen.edge import POT, Edge, Point
from lcrbox.show.screen.far import Far
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.names import NARROWEST, Name, shown

STAGE = 76
STAGE_WIDTH = 62
INSIDE_LEFT = 21
INSIDE_RIGHT = 107
DICE_TOP = 17
NAME_TOP = 22
CAPTION_TOP = 40
# This leaves room for any name beside the pot.
POT_ROOM = INSIDE_RIGHT - INSIDE_LEFT - 4 - NARROWEST
MOVE_CAPTIONS: dict[str, str] = {
    Face.LEFT: N_("LEFT"),
    Face.RIGHT: N_("RIGHT"),
    Face.CENTER: N_("POT"),
    Face.DOT: N_("KEEP"),
    Face.WILD: N_("TAKE"),
}
MARKS = {Beat.OUT: N_("OUT"), Beat.COMEBACK: N_("BACK!")}
PICKING_HELP = (N_("TAKE FROM?"), N_("TAP: NEXT"), N_("HOLD: TAKE"))


def drawn(scene: scenes.InAGame | scenes.Won, showing: Showing) -> Image:
    """Return the picture for a scene."""
    game = showing.view.shown_game
    moment = showing.moment
    table = game.table

    def name(seat: int) -> Name:
        return shown(game.player(seat), showing.view)

    def who(seats: Sequence[int]) -> str | Name:
        return name(seats[0]) if len(seats) == 1 else amounts.seats(len(seats))

    def seen_by(seat: int) -> Map:
        return Map(Edge(table, seat), name(seat), game.stake, game.unpaid)

    view = seen_by(table.roller)
    match scene:
        case scenes.RollOff(seat, face):
            return seen_by(seat).rolling_off(moment, face)
        case scenes.Starts():
            is_you = game.roller.id == showing.view.you
            starts = pgettext("said to you", "START") if is_you else _("STARTS")
            return view.news(view.name, starts, [table.roller], moment)
        case scenes.AwaitingRoll(is_automatic):
            return _awaiting(view, showing.view, is_automatic, moment)
        case scenes.UpNext():
            return view.news(view.name, "", [], moment)
        case scenes.Tumbling(landed):
            return view.tumbling(moment, landed)
        case scenes.Landed(faces):
            return view.landed(faces, range(len(faces)))
        case scenes.TokenMoves(faces, before, move):
            return view.showing(before).moving(faces, move, moment)
        case scenes.WildChoice(before, victim):
            seconds = str(labels.seconds_left(scene, moment))
            return view.showing(before).picking(victim, name(victim), seconds, moment)
        case scenes.StoringChoice(faces, before, die):
            return view.showing(before).landed(faces, [die])
        case scenes.TwoLeft() | scenes.Cheering() | scenes.Telling() | scenes.Won():
            # These take the whole screen in either view.
            return Far(showing.view).drawn(scene, moment)
    view = seen_by(game.rolls[-1].seat)
    match scene:
        case scenes.Refill(seat) if seat:
            amount = worth(table.starting_tokens, showing.view.shown_game.stake)
            # Translators: under a sum that a leaver's seat gets. It has room for ten letters.
            return view.news(amount, _("FROM POT"), [seat], moment)
        case scenes.Refill():
            # Translators: everyone gets new tokens. It is not the poker term.
            return view.news(_("ALL IN"), _("NEW TOKENS"), table.holders, moment)
        case scenes.Out(seats):
            # Translators: "FOR NOW" follows "OUT".
            caption = _("OUT") if moment.progress < 0.5 else _("FOR NOW")
            return view.news(who(seats), caption, seats, moment)
        case scenes.Comeback(seats):
            return view.news(who(seats), _("BACK!"), seats, moment)
        case scenes.Skipped(seats):
            return view.news(_("SKIP"), who(seats), seats, moment)
        case scenes.Settled(beat, seats):
            mark = _(MARKS[beat]) if beat else ""
            return view.landed(game.rolls[-1].faces, (), mark, seats)
    assert_never(scene)


def _awaiting(view: "Map", table: TableView, is_automatic: bool, moment: Moment) -> Image:
    game = table.shown_game
    if moment.is_pressing:
        return view.shaking(moment)
    name_seconds = 0.3 if is_automatic else 1.5
    if game.is_deciding and moment.elapsed % 3 >= name_seconds:
        return view.deciding(game)
    if is_automatic:
        return view.thinking(labels.while_the_box_rolls(table))
    if game.stake and game.rolls and not (game.is_deciding and moment.elapsed % 6 < 3):
        return view.paying(game.rolls[-1], game.changes, moment)
    return _waiting(view, moment.blink)


class Map(NamedTuple):
    """Draws the table as one seat sees it, with that seat's name."""

    edge: Edge
    name: str | Name
    stake: Stake | None
    unpaid: int = 0

    def showing(self, table: Table) -> "Map":
        """Return the same viewpoint on other counts, such as those before a move."""
        return self._replace(edge=self.edge._replace(table=table))

    def thinking(self, caption: str) -> Image:
        """Draw the wait before the box rolls for a computer, or for someone away."""
        if caption:
            return self._named(self.name, caption).image
        canvas = self._named(self.name, "")
        canvas.sprite("robot", STAGE, CAPTION_TOP - 3)
        return canvas.image

    def deciding(self, game: GameView) -> Image:
        """Draw the wait for a roll that could end the game.

        What is at stake takes the name's place, and the name goes under it.
        """
        # Translators: what a roll could win. It may be a bare number of tokens.
        prize = _("FOR {prize}").format(prize=worth(game.prize, game.stake) or game.prize)
        if game.needs_dots:
            prize = _("DOTS WIN!")
        return self._named(prize, self.name).image

    def paying(self, last: Roll, changes: Mapping[int, int], moment: Moment) -> Image:
        """Draw the wait for a roll in a game for money.

        The last roll alternates with the next roller's name, so people have time to pay.
        """
        # A big table has room for one seat's neighbours: those of the seat that pays.
        view = self._replace(edge=Edge(last.after, last.seat)) if self.edge.is_big else self
        chair = view.edge.chair(last.seat)
        if moment.elapsed % 4 < 2:
            faces = dice.as_text(last.faces, chair)
            return self._named(self.name, faces, list(changes), moment.blink).image
        canvas = view._canvas(self.name, framed=list(changes), blink=moment.blink)
        dice.resting(canvas, last.faces, STAGE, DICE_TOP, (), chair)
        for seat, change in changes.items():
            view.edge.write(canvas, seat, f"{change:+}", framed=True)
        return canvas.image

    def shaking(self, moment: Moment) -> Image:
        """Draw the dice while the button is down."""
        caption = _("MENU") if moment.hold else self.name
        canvas = self._canvas(caption, bar=moment.hold)
        dice.shaken(canvas, self._dice, STAGE, DICE_TOP, moment.tick)
        return canvas.image

    def tumbling(self, moment: Moment, landed: str) -> Image:
        """Draw the dice in the air, beside any that have `landed`."""
        canvas = self._canvas(self.name)
        rolling = self._dice - len(landed)
        x = STAGE - self._dice * dice.STEP // 2 + len(landed) * dice.STEP // 2
        dice.resting(canvas, landed, x, DICE_TOP, range(len(landed)), self._chair)
        dice.tumbling(canvas, rolling, STAGE + len(landed) * dice.STEP // 2, DICE_TOP, moment.tick)
        return canvas.image

    def rolling_off(self, moment: Moment, face: str) -> Image:
        """Draw one die of the roll-off, which still tumbles if it has no face."""
        canvas = self._canvas(_("★ STARTS"))
        if face:
            lit = [0] if face == Face.CENTER else []
            dice.resting(canvas, face, STAGE, DICE_TOP, lit, self._chair)
        else:
            dice.tumbling(canvas, 1, STAGE, DICE_TOP, moment.tick)
        return canvas.image

    def landed(
        self, faces: str, lit: Sequence[int], mark: str = "", framed: Sequence[int] = ()
    ) -> Image:
        """Draw the dice at rest, over the roller's name or a `mark`."""
        canvas = self._canvas(mark or self.name, framed)
        dice.resting(canvas, faces, STAGE, DICE_TOP, lit, self._chair)
        return canvas.image

    def moving(self, faces: str, move: Move, moment: Moment) -> Image:
        """One die is settled: its token leaves, travels and arrives."""
        table = self.edge.table
        caption = _(MOVE_CAPTIONS[faces[move.die]])
        in_the_air = move.count and moment.progress < FLIGHT
        if in_the_air:
            canvas = self.showing(_lifted(table, move))._canvas(caption)
        else:
            canvas = self.showing(table.moved(move))._canvas(caption, framed=[move.target])
        lit = range(len(faces)) if move.source == CENTER else [move.die]
        dice.resting(canvas, faces, STAGE, DICE_TOP, lit, self._chair)
        if in_the_air:
            _token(canvas, self.edge.path(move.source, move.target), moment.progress / FLIGHT)
        return canvas.image

    def picking(self, victim: int, name: Name, seconds: str, moment: Moment) -> Image:
        """Draw the offer of a seat for a wild die to take from."""
        caption = _("TAKE") if moment.hold else _(PICKING_HELP[int(moment.elapsed / 1.5) % 3])
        framed = [] if moment.blink else [victim]
        canvas = self._canvas(caption, framed, bar=moment.hold)
        left = STAGE - 3 * dice.STEP // 2
        canvas.tile((left, DICE_TOP, left + dice.SIZE - 1, DICE_TOP + dice.SIZE - 1))
        canvas.text(seconds, left + dice.SIZE // 2, DICE_TOP + 3, Size.LARGE, 18, ink=DARK)
        canvas.text(name, STAGE + dice.STEP // 2, NAME_TOP, Size.LARGE, STAGE_WIDTH - dice.STEP - 2)
        return canvas.image

    def news(
        self, name: str | Name, caption: str | Name, seats: Sequence[int], moment: Moment
    ) -> Image:
        """Draw a name and a caption, while a frame flickers round some seats."""
        framed = [] if moment.flicker else seats
        return self._named(name, caption, framed).image

    @property
    def _chair(self) -> int:
        return self.edge.chair(self.edge.roller)

    @property
    def _dice(self) -> int:
        return dice_for(self.edge.table.held_by(self.edge.roller))

    def _named(
        self,
        name: str | Name,
        caption: str | Name,
        framed: Sequence[int] = (),
        blink: bool | None = None,
        bar: float = 0,
    ) -> Canvas:
        canvas = self._canvas(caption, framed, blink, bar)
        canvas.text(name, STAGE, NAME_TOP, Size.LARGE, STAGE_WIDTH)
        return canvas

    def _canvas(
        self,
        caption: str | Name = "",
        framed: Sequence[int] = (),
        blink: bool | None = None,
        bar: float = 0,
    ) -> Canvas:
        """Draw the edge, and the line under the pot and the stage: a caption, a prompt or a bar."""
        canvas = self.edge.canvas(framed=framed)
        pot = worth(max(0, self.edge.table.center - self.unpaid), self.stake) or _("POT")
        if font.width(pot, Size.SMALL) > 36:
            # In "12 sweets", the amount matters more than the word.
            pot = pot.split(" ")[0]
        left = max(INSIDE_LEFT, POT[0] - font.width(pot, Size.SMALL) // 2)
        left += canvas.text(pot, left, CAPTION_TOP, room=POT_ROOM, align="left") + 4
        left = max(left, STAGE - STAGE_WIDTH // 2)
        middle = (left + INSIDE_RIGHT) // 2
        room = INSIDE_RIGHT - left
        if bar:
            left += canvas.text(caption, left, CAPTION_TOP, align="left") + 2
            canvas.bar((left, CAPTION_TOP + 1, INSIDE_RIGHT - 1, CAPTION_TOP + 5), bar)
        elif blink is None:
            canvas.text(caption, middle, CAPTION_TOP, room=room)
        else:
            canvas.prompt(caption, middle, CAPTION_TOP, blink, room)
        return canvas


@cached_by_language(2)
def _waiting(view: Map, blink: bool) -> Image:
    """These two pictures are cached, because the box shows them for most of a night."""
    return view._named(view.name, _("TAP"), blink=blink).image


def _lifted(table: Table, move: Move) -> Table:
    """A token in the air is in neither count."""
    landed = table.moved(move)
    tokens = tuple(map(min, table.tokens, landed.tokens))
    return replace(table, tokens=tokens, center=min(table.center, landed.center))


def _token(canvas: Canvas, path: Sequence[Point], progress: float) -> None:
    def at(fraction: float) -> Point:
        leg, part = divmod(max(fraction, 0) * (len(path) - 1), 1)
        (x, y) = path[int(leg)]
        (next_x, next_y) = path[int(leg) + 1]
        return round(x + (next_x - x) * part), round(y + (next_y - y) * part)

    # Even the first frame shows the token on its way.
    travelled = 0.15 + 0.8 * progress
    for behind in (0.12, 0.24, 0.36):
        x, y = at(travelled - behind)
        canvas.pen.rectangle((x - 1, y - 1, x, y), fill=LIT)
    x, y = at(travelled)
    canvas.pen.ellipse((x - 6, y - 6, x + 5, y + 5), fill=DARK)
    canvas.sprite("token", x, y - 5)
