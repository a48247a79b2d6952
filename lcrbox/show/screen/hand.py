"""Draws the hand view, which is the far view laid out for the one person who holds the box."""

from functools import lru_cache

from PIL import Image, ImageChops

from lcrbox.game import Face
from lcrbox.show import labels
from lcrbox.show.language import _, ngettext
from lcrbox.show.screen import large
from lcrbox.show.screen.canvas import DARK, LIT, Canvas, shape
from lcrbox.show.screen.far import Far, Slide, in_rotation
from lcrbox.show.screen.names import Name

# A wait goes round these slides, each for so many seconds.
WAIT = (("pass", 2.5), ("tokens", 2.5), ("turn", 2), ("roll", 2))
# A die is shorter here, to leave a line for the name under it.
DIE_HEIGHT, MARK_SHRINKS_BY = 30, 10
LAMP = (0, large.CAPTION_TOP - 1, 128, large.TOP)


class Hand(Far):
    two_left_top = large.TOP + 2

    def _slide_at(self, elapsed: float) -> "Slide[Hand] | None":
        slide, _laps = in_rotation(WAIT, elapsed)
        if slide == "pass" and self.game.is_passed_on:
            return Hand._pass_to
        if slide == "tokens":
            return Far._holding
        return Far.past_roll if slide == "roll" and self.game.rolls else None

    def _pass_to(self) -> Image.Image:
        """The caption says where they sit, which is all that helps if they have only a number."""
        game, seat, caption = self.game, self.game.table.roller, ""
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
        table, label = self.game.table, {Face.CENTER: _("POT"), Face.WILD: _("TAKE")}
        if face in (Face.LEFT, Face.RIGHT):
            side = table.left_of if face == Face.LEFT else table.right_of
            return labelled_die(face, mark, self._name(side(seat)))
        return labelled_die(face, mark, label.get(Face(face), _("KEEP")))

    def _chair(self, seat: int) -> int:
        return 0

    def _pointing(self, canvas: Canvas, seat: int, *parts: Image.Image) -> Image.Image:
        return large.row(canvas, parts, gap=8)


@lru_cache(maxsize=64)
def labelled_die(face: str, mark: int, label: str | Name) -> Image.Image:
    canvas, mark = Canvas(), mark - MARK_SHRINKS_BY
    canvas.pen.rounded_rectangle((1, large.TOP, large.SIZE, large.TOP + DIE_HEIGHT - 1), 5, LIT)
    top = large.TOP + (DIE_HEIGHT - mark) // 2
    canvas.stamp(shape(face, mark), 1 + (large.SIZE - mark) // 2, top, DARK)
    canvas.text(label, 1 + large.SIZE // 2, 56, room=large.SIZE, above=2)
    return canvas.image.crop((1, large.TOP, 1 + large.SIZE, large.TOP + large.SIZE))


def with_lamp(image: Image.Image) -> Image.Image:
    """The caption's line is lit while a press would be taken, as the button has no lamp."""
    lit = image.copy()
    lit.paste(ImageChops.invert(image.crop(LAMP)), LAMP)
    return lit
