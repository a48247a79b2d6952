"""Draws the menu: one choice at a time, and pages to read."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from lcrbox.scenes.base import Moment
from lcrbox.show.frame import WIDTH
from lcrbox.show.language import _
from lcrbox.show.screen import dice, font
from lcrbox.show.screen.canvas import DARK, FULL_WIDTH, LIT, MIDDLE, POINTER, Canvas, shape
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.names import NARROWEST, Name
from lcrbox.show.screen.pages import footer, with_button

RIGHT = WIDTH - 1
# The row of dots, one for each option, has this many columns.
DOTS_WIDTH = 120


def choice(title: str, index: int, count: int, moment: Moment) -> Canvas:
    """Draw all of a choice but the option itself."""
    canvas = Canvas()
    canvas.text(title, MIDDLE, 1)
    dots = min(count, DOTS_WIDTH)
    step = min(7, DOTS_WIDTH // dots)
    for dot in range(dots):
        x = MIDDLE + dot * step - (dots - 1) * step // 2
        reach = 2 if dot == index * dots // count else 0
        canvas.pen.rectangle((x - reach - 1, 12 - reach // 2, x + reach, 13 + reach // 2), fill=LIT)
    footer(canvas, _("TAP: NEXT, HOLD: PICK"), _("PICK"), moment)
    return canvas


def option(canvas: Canvas, label: str | Name, detail: str, room: int = FULL_WIDTH) -> Image.Image:
    """Draw an option on a canvas from `choice`."""
    top = 22 if detail else 28
    canvas.text(label, MIDDLE, top, Size.LARGE, room)
    canvas.text(detail, MIDDLE, 42)
    return canvas.image


def answer_about(canvas: Canvas, people: Sequence[Name], answer: str | Name) -> Image.Image:
    """Draw an answer that changes some people for good.

    The names stand above the answer, which is on a lit tile so as not to be read as one.
    """
    room = (FULL_WIDTH - 16 * (len(people) - 1)) // len(people)
    canvas.headline(" + ".join(name.within(room) for name in people), MIDDLE, 17, FULL_WIDTH)
    canvas.tile((MIDDLE - 30, 35, MIDDLE + 29, 52))
    canvas.text(answer, MIDDLE, 37, Size.LARGE, room=56, ink=DARK, above=1)
    return canvas.image


def with_globe(canvas: Canvas) -> Canvas:
    """Add a globe at each side.

    A globe marks Language for someone who cannot read the word.
    """
    for left in (2, RIGHT - 15):
        canvas.pen.ellipse((left, 21, left + 14, 35), outline=LIT)
        canvas.pen.ellipse((left + 4, 21, left + 10, 35), outline=LIT)
        canvas.pen.line((left, 28, left + 14, 28), fill=LIT)
    return canvas


def person(canvas: Canvas, name: Name, chair: int) -> Image.Image:
    """Draw a person as an option.

    An arrow points at their chair, since few know their own number.
    """
    arrow = shape(POINTER, 36, chair)
    if chair <= 180:
        canvas.stamp(arrow, 1, 18)
        canvas.text(name, 83, 29, Size.LARGE, room=86)
    else:
        canvas.stamp(arrow, RIGHT - 36, 18)
        canvas.text(name, 45, 29, Size.LARGE, room=86)
    return canvas.image


def _yes_or_no(title: str, moment: Moment) -> Canvas:
    canvas = Canvas()
    canvas.text(title, MIDDLE, 1, Size.LARGE)
    footer(canvas, _("TAP: NO, HOLD: YES"), _("YES"), moment)
    return canvas


def confirmation(title: str, outcome: str, moment: Moment) -> Image.Image:
    """Draw a question, and what a yes will do."""
    canvas = _yes_or_no(title, moment)
    for index, line in enumerate(lines := font.wrap(outcome, FULL_WIDTH)):
        canvas.text(line, MIDDLE, 37 - 11 * len(lines) // 2 + 11 * index)
    return canvas.image


class DebtWords(NamedTuple):
    """The words that show one payment, or several that are alike.

    `verb` agrees with who pays, `place` is the page's among all, and `night` an earlier one.
    """

    payers: str | Name
    verb: str
    payee: Name
    amount: str
    place: str
    night: str = ""


def confirmation_with_debt(title: str, debt: DebtWords, moment: Moment) -> Image.Image:
    """Draw a question over a payment that is still due."""
    canvas = _yes_or_no(title, moment)
    left = canvas.headline(debt.payers, 1, 18, 66, "left") + 5
    canvas.text(debt.verb, left, 26, room=RIGHT - left, align="left")
    canvas.text(debt.place, RIGHT, 18, align="right")
    taken = canvas.headline(debt.amount, RIGHT, 37, 70, "right")
    canvas.headline(debt.payee, 1, 37, RIGHT - taken - 7, "left")
    return canvas.image


def confirmation_with_honour(title: str, feat: str, who: Name, moment: Moment) -> Image.Image:
    """Draw a question over one of the night's honours."""
    canvas = _yes_or_no(title, moment)
    canvas.text(feat, MIDDLE, 22)
    canvas.headline(who, MIDDLE, 35, FULL_WIDTH)
    return canvas.image


def honour(feat: str, who: Name) -> Image.Image:
    """Draw a name under a crown, and what it is for."""
    canvas = Canvas()
    canvas.sprite("crown", MIDDLE, 3)
    canvas.text(feat, MIDDLE, 22)
    canvas.headline(who, MIDDLE, 38, FULL_WIDTH)
    return canvas.image


def with_page_controls(page: Image.Image, moment: Moment) -> Image.Image:
    """Add the button that turns a page, and the bar of a hold."""
    canvas = Canvas(with_button(page, moment.button_looks_down))
    if moment.hold:
        canvas.bar((1, 13, RIGHT - 1, 15), moment.hold)
    return canvas.image


def _titled(title: str, room: int = 112) -> Canvas:
    canvas = Canvas()
    canvas.text(title, 1, 1, Size.LARGE, room=room, align="left")
    return canvas


def listing(title: str, rows: Sequence[tuple[str | Name, str, float | None]]) -> Image.Image:
    """Draw a title and up to four rows."""
    return with_rows(_titled(title), rows)


def with_rows(canvas: Canvas, rows: Sequence[tuple[str | Name, str, float | None]]) -> Image.Image:
    """Draw up to four rows under the top band.

    Each row is a name, a value, and perhaps a bar from 0 to 1.
    """
    for index, (name, value, share) in enumerate(rows):
        top = 19 + 12 * index
        taken = canvas.text(value, RIGHT, top, room=RIGHT - NARROWEST - 5, align="right")
        room = RIGHT - taken - 5 if share is None else 46
        canvas.text(name, 1, top, room=room, align="left")
        if share:
            canvas.pen.rectangle((50, top + 1, 50 + round(50 * share), top + 5), fill=LIT)
    return canvas.image


def payment(debt: DebtWords) -> Image.Image:
    """Draw who pays whom, as a page of its own."""
    canvas = _titled(debt.amount, room=80)
    canvas.text(debt.place, 113, 1, align="right")
    canvas.headline(debt.payers, 1, 18, FULL_WIDTH, "left")
    taken = canvas.text(debt.night, RIGHT, 37, align="right")
    canvas.text(debt.verb, 1, 37, room=RIGHT - taken - 5, align="left")
    canvas.headline(debt.payee, 1, 47, FULL_WIDTH, "left")
    return canvas.image


def digits(title: str, text: str, size: Size) -> Image.Image:
    """Draw a fingerprint or a seed.

    Hex digits are easier to compare in groups of four.
    """
    canvas = _titled(title)
    groups = [text[at : at + 4] for at in range(0, len(text), 4)]
    per_line, across, down = (4, 26, 11) if size is Size.SMALL else (2, 50, 21)
    for index, group in enumerate(groups):
        line, column = divmod(index, per_line)
        x = MIDDLE + column * across - (per_line - 1) * across // 2
        canvas.text(group, x, 21 + line * down, size)
    return canvas.image


def rule(title: str, faces: str, lines: str, as_arrows: bool) -> Image.Image:
    """Draw a page of How to play, with dice and what they mean."""
    canvas = _titled(title)
    first, _break, second = lines.partition("\n")
    if len(faces) == 1:
        dice.sample(canvas, faces, 14, 28, as_arrows)
        canvas.text(first, 78, 22, Size.LARGE, room=96)
        canvas.text(second, 78, 42, Size.LARGE, room=96, above=1)
    else:
        dice.sample(canvas, faces, MIDDLE, 19, as_arrows)
        if not faces:
            canvas.sprite("crown", MIDDLE, 24)
        canvas.text(first, MIDDLE, 44)
        canvas.text(second, MIDDLE, 55)
    return canvas.image
