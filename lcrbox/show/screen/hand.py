"""Draws the hand view, which is the far view laid out for the one person who holds the box."""

from functools import lru_cache

from PIL import Image, ImageChops

from lcrbox.game import CENTER, Face, Roll
from lcrbox.night.view import TableView
from lcrbox.scenes.base import Moment
from lcrbox.show import labels
from lcrbox.show.language import _, ngettext
from lcrbox.show.screen import large
from lcrbox.show.screen.canvas import DARK, LIT, Canvas, shape
from lcrbox.show.screen.far import Far, Slide, in_rotation
from lcrbox.show.screen.names import NARROWEST, Name, shown

# The last roller reads whom to pass to for this long, and is then taken to have done so.
PASS_SECONDS = 2
# The rest of a wait goes round these slides, each for so many seconds.
WAIT = (("yours", 2), ("news", 2), ("tokens", 2.5), ("yours", 2), ("roll", 2), ("turn", 2))
# A die is shorter here, to leave a line for the name under it.
DIE_HEIGHT = 30
MARK_SHRINKS_BY = 10
LAMP = (0, large.CAPTION_TOP - 1, 128, large.TOP)


class Hand(Far):
    """Draws the scenes of a game for one reader, with names in place of arrows."""

    two_left_top = large.TOP + 2

    def _slide_at(self, elapsed: float) -> "Slide[Hand] | None":
        game = self.game
        if game.is_passed_on and elapsed < PASS_SECONDS:
            return Hand._pass_to
        slide, _laps = in_rotation(WAIT, elapsed - PASS_SECONDS * game.is_passed_on)
        if slide == "yours" and game.is_passed_on:
            return Hand._your_turn
        if slide == "news" and game.rollers_news:
            return Hand._news
        if slide == "roll" and game.rolls:
            return Hand.past_roll
        return Hand._holding if slide == "tokens" else None

    def _your_turn(self) -> Image.Image:
        game = self.game
        caption = labels.at_stake(game) if game.is_deciding else _("TAP TO ROLL")
        name = large.banner(self._name(game.table.roller))
        return large.row(self._headed(_("YOUR TURN"), caption), [name])

    def _news(self) -> Image.Image:
        """Show what the roller has gained or lost while the box was in other hands."""
        news = self.game.rollers_news
        change = sum(news.values())
        # Translators: over the number of tokens that the player has gained or lost.
        caption = _("SINCE YOU ROLLED")
        if len(news) == 1:
            other = self._name(next(iter(news))).within(NARROWEST)
            form = _("FROM {name}") if change > 0 else _("TO {name}")
            caption = form.format(name=other)
        parts = [large.banner(f"{change:+}", room=64), large.icon("token", 3)]
        return large.row(self._headed(self.game.table.roller, caption), parts, gap=8)

    def _pass_to(self) -> Image.Image:
        """The caption says where they sit, which is all that helps if they have only a number."""
        game = self.game
        seat = self.game.table.roller
        caption = ""
        if game.is_deciding and game.player(seat).name:
            caption = labels.at_stake(game)
        elif places := game.places_from_the_last_person:
            # Translators: how many people round the table the box must go. It is not tokens.
            caption = ngettext("ON YOUR LEFT", "{count} TO YOUR LEFT", places).format(count=places)
        elif not game.player(seat).name:
            # Translators: count the seats, to find a player who has only a number.
            caption = _("COUNT CLOCKWISE")
        # Translators: the box is passed, not a token. A name follows, in large letters.
        return large.row(self._headed(_("PASS TO"), caption), [large.banner(self._name(seat))])

    def _die(self, seat: int, face: str, mark: int = large.MARK) -> Image.Image:
        table = self.game.table
        if face in (Face.LEFT, Face.RIGHT):
            side = table.left_of if face == Face.LEFT else table.right_of
            return labelled_die(face, mark, self._name(side(seat)))
        label = {Face.CENTER: _("POT"), Face.WILD: _("TAKE"), Face.DOT: _("KEEP")}
        return labelled_die(face, mark, label[Face(face)])

    def _past_dice(self, roll: Roll) -> list[Image.Image]:
        """A wild die that has been played is labelled with where its token came from."""
        dice = super()._past_dice(roll)
        wilds = [die for die, face in enumerate(roll.faces) if face == Face.WILD]
        for die in wilds:
            # Three wilds take the pot in one move.
            move = next((each for each in roll.moves if each.die == die), roll.moves[0])
            label: str | Name = _("KEEP")
            if move.source == CENTER:
                label = _("POT")
            elif move.count:
                label = self._name(move.source)
            dice[die] = labelled_die(Face.WILD, large.MARK, label)
        return dice

    def _chair(self, seat: int) -> int:
        return 0

    def _pointing(self, canvas: Canvas, seat: int, *parts: Image.Image) -> Image.Image:
        return large.row(canvas, parts, gap=8)


def roll_call(view: TableView, seat: int, moment: Moment) -> Image.Image:
    """Draw one person's turn in the roll call.

    With no chair to point at, each person is placed by the one before them.
    """
    people = [each for each in view.players if not each.is_computer]
    player = view.players[seat - 1]
    # Translators: over a name or a number, such as PLAYER 1.
    heading = _("HOLDS THE BOX")
    caption = ""
    if player in people[1:]:
        # Translators: the next person round the table, whose name follows.
        heading = _("NEXT")
        before = shown(people[people.index(player) - 1], view)
        caption = _("LEFT OF {name}").format(name=before.within(NARROWEST + 10))
    canvas = large.headed_or_held(heading, caption, moment.hold)
    return large.row(canvas, [large.banner(shown(player, view))])


@lru_cache(maxsize=64)
def labelled_die(face: str, mark: int, label: str | Name) -> Image.Image:
    """Draw a die with a word or a name under it."""
    canvas = Canvas()
    mark = mark - MARK_SHRINKS_BY
    canvas.pen.rounded_rectangle((1, large.TOP, large.SIZE, large.TOP + DIE_HEIGHT - 1), 5, LIT)
    top = large.TOP + (DIE_HEIGHT - mark) // 2
    canvas.stamp(shape(face, mark), 1 + (large.SIZE - mark) // 2, top, DARK)
    canvas.text(label, 1 + large.SIZE // 2, 56, room=large.SIZE, above=2)
    return canvas.image.crop((1, large.TOP, 1 + large.SIZE, large.TOP + large.SIZE))


def with_lamp(image: Image.Image) -> Image.Image:
    """Return a picture with its caption's line inverted.

    The caption's line is lit while a press would be taken, as the button has no lamp.
    """
    lit = image.copy()
    lit.paste(ImageChops.invert(image.crop(LAMP)), LAMP)
    return lit
