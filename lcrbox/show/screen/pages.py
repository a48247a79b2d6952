"""Draws whole-screen pages: those before a game, the messages and the self-test."""

import math
from collections.abc import Sequence

from PIL import Image

from lcrbox import __version__
from lcrbox.people.person import Person
from lcrbox.scenes.base import Moment
from lcrbox.scenes.menu import SelfTest
from lcrbox.show import amounts, labels
from lcrbox.show.frame import HEIGHT, WIDTH
from lcrbox.show.language import _, pgettext
from lcrbox.show.screen import dice, font
from lcrbox.show.screen.canvas import DARK, FULL_WIDTH, LIT, MIDDLE, Canvas, button, sprite
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.names import Name

FOOT = 56
MOST_FIGURES = 10
# The little button lies within one of the display's pages, so that it blinks cheaply.
BUTTON_AT = (WIDTH - 6, 1)
# A centred title has this much room beside that button.
BESIDE_BUTTON = 104


def footer(canvas: Canvas, prompt: str | Name, hold: str, moment: Moment) -> None:
    """Say what a tap does or, while the button is held, what the hold will do."""
    if moment.hold:
        left = canvas.text(hold, 1, FOOT, align="left") + 5
        canvas.bar((left, FOOT, WIDTH - 2, FOOT + 6), moment.hold)
    else:
        canvas.prompt(prompt, MIDDLE, FOOT, moment.button_looks_down)


def _tap_or_menu(canvas: Canvas, prompt: str, moment: Moment) -> None:
    if moment.elapsed % 6 >= 4:
        prompt = _("HOLD FOR THE MENU")
    footer(canvas, prompt, _("MENU"), moment)


def with_button(image: Image.Image, down: bool) -> Image.Image:
    """Add a little button that presses itself to a picture that waits for a tap."""
    canvas = Canvas(image)
    x, top = BUTTON_AT
    canvas.stamp(button(down), x - button(down).width // 2, top)
    return canvas.image


def count_prompt(has_stick: bool, moment: Moment) -> Image.Image:
    """Draw the invitation to count in."""
    canvas = Canvas()
    canvas.text(_("LEFT CENTER RIGHT"), MIDDLE, 4)
    for line, top in zip(_("EVERYONE\nTAP ONCE").splitlines(), (19, 36), strict=False):
        canvas.text(line, MIDDLE, top, Size.LARGE, above=1)
    is_sticks_turn = has_stick and moment.elapsed % 6 >= 3
    advice = _("OR PUSH THE STICK UP") if is_sticks_turn else _("GO ROUND CLOCKWISE")
    footer(canvas, advice, _("MENU"), moment)
    return canvas.image


def counting(people: int, was_not_counted: bool, has_stick: bool, moment: Moment) -> Image.Image:
    """Draw the count so far, and the time that is left for another tap."""
    canvas = Canvas()
    title = _("THAT WAS NOT COUNTED") if was_not_counted else _("EVERYONE TAP ONCE")
    canvas.text(title, MIDDLE, 2)
    canvas.bar((20, 12, WIDTH - 21, 13), 0)
    gone = round((WIDTH - 40) * moment.progress)
    canvas.pen.rectangle((WIDTH - 20 - gone, 12, WIDTH, 13), fill=DARK)
    canvas.text(str(people), 26, 21, Size.HUGE)
    _crowd(canvas, min(people, 15))
    # Translators: the last press was too long for a tap, and too short for a hold.
    advice = _("TAP, OR HOLD LONGER") if was_not_counted else _("HOLD WHEN ALL ARE IN")
    if has_stick and not was_not_counted and moment.elapsed % 4 >= 2:
        advice = _("OR PRESS THE STICK IN")
    footer(canvas, advice, _("DONE"), moment)
    return canvas.image


def _crowd(canvas: Canvas, people: int) -> None:
    """Figures stand beside the count, in up to three rows of five."""
    top = 36 - 6 * math.ceil(people / 5)
    for index in range(people):
        row, column = divmod(index, 5)
        canvas.stamp(sprite("person"), 54 + 13 * column, top + 12 * row)


def start(players: Sequence[Person], note: str, as_arrows: bool, moment: Moment) -> Image.Image:
    """Draw the start screen, with a figure for each player unless there is a `note`."""
    canvas = Canvas()
    canvas.text(amounts.players(len(players)), MIDDLE, 1, Size.LARGE)
    dice.sample(canvas, "LCR", MIDDLE, 19, as_arrows)
    if note or len(players) > MOST_FIGURES:
        canvas.text(note, MIDDLE, 44)
    else:
        for place, player in enumerate(players):
            x = MIDDLE + 6 + 12 * place - 6 * len(players)
            figure = "robot" if player.is_computer else "person"
            canvas.sprite(figure, x, 42)
    _tap_or_menu(canvas, _("TAP TO START"), moment)
    return canvas.image


def same_people(count: int, names: Sequence[Name], moment: Moment) -> Image.Image:
    """Draw "Same people?", with their names in turn at the foot."""
    canvas = Canvas()
    canvas.text(_("SAME PEOPLE?"), MIDDLE, 1, Size.LARGE)
    canvas.text(_("TAP: YES"), MIDDLE, 24, Size.LARGE)
    canvas.text(_("HOLD: NO"), MIDDLE, 40, Size.LARGE, above=1)
    lines: list[str | Name] = [amounts.players(count), *names]
    footer(canvas, lines[int(moment.elapsed) % len(lines)], _("NO"), moment)
    return canvas.image


def paused(moment: Moment) -> Image.Image:
    """Draw the wait while everyone is away."""
    canvas = Canvas()
    canvas.text(_("PAUSED"), MIDDLE, 1, Size.LARGE)
    canvas.text(_("ALL AWAY"), MIDDLE, 28, Size.LARGE)
    _tap_or_menu(canvas, _("TAP WHEN YOU ARE BACK"), moment)
    return canvas.image


def story(text: str) -> Image.Image:
    """Draw a story under three stars."""
    canvas = Canvas()
    for x in (MIDDLE - 20, MIDDLE, MIDDLE + 20):
        canvas.sprite("sparkle", x, 4)
    return with_tall_lines(canvas, text)


def with_tall_lines(canvas: Canvas, text: str) -> Image.Image:
    """Write up to three lines of tall letters under the top band. A longer text is small."""
    lines = font.wrap(text, FULL_WIDTH)
    if len(lines) > 3:
        return with_lines(canvas, text)
    # Narrower lines can have wider letters, so they are made as even as they will go.
    for room in range(FULL_WIDTH // 2, FULL_WIDTH, 4):
        if len(narrower := font.wrap(text, room)) <= 3:
            lines = narrower
            break
    top = 17 + 8 * (3 - len(lines))
    for index, line in enumerate(lines):
        canvas.headline(line, MIDDLE, top + 16 * index - 1, FULL_WIDTH)
    return canvas.image


def message(title: str, body: str, title_room: int = FULL_WIDTH) -> Image.Image:
    """Draw a title and a few lines."""
    canvas = Canvas()
    canvas.text(title, MIDDLE, 1, Size.LARGE, title_room)
    return with_lines(canvas, body)


def with_lines(canvas: Canvas, body: str) -> Image.Image:
    """Write small text under the top band.

    The body is cut short if five lines do not hold it.
    """
    lines = [line for part in body.splitlines() for line in font.wrap(part, FULL_WIDTH)]
    if len(lines) > 5:
        lines[4:] = [" ".join(lines[4:])]
    pitch = 9 if len(lines) == 5 else 11
    top = 41 - len(lines) * pitch // 2
    for index, line in enumerate(lines):
        canvas.text(line, MIDDLE, top + index * pitch, above=pitch - 8)
    return canvas.image


def self_test(step: SelfTest) -> Image.Image:
    """Draw which part is being tried, and its pin."""
    canvas = Canvas()
    part = {
        "light": _("LIGHT {number}").format(number=step.light),
        "lamp": _("LAMP"),
        "buzzer": _("BUZZER"),
        "ring": _("RING"),
        "border": _("BORDER"),
        "switch": labels.switch(step.pin),
    }[step.part]
    canvas.text(part, MIDDLE, 24, Size.LARGE)
    if step.part == "border":
        canvas.text(f"lcrbox {__version__}", MIDDLE, 5)
        canvas.text(_("ALL FOUR SIDES SHOW"), MIDDLE, 46)
        canvas.pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=LIT)
    else:
        canvas.text(_("SELF-TEST"), MIDDLE, 5)
        canvas.text(f"GPIO {step.pin}", MIDDLE, 46)
    return canvas.image


def marked(image: Image.Image, fixed_seed: bool, unsaved: bool) -> Image.Image:
    """Add the marks for a fixed seed and for a card that is not saving.

    The two warning marks go in gaps that no seat uses.
    """
    if not (fixed_seed or unsaved):
        return image
    canvas = Canvas(image)
    if unsaved:
        canvas.image.paste(sprite("unsaved"), (2, 16))
    if fixed_seed:
        # Translators: a mark of four letters, for dice that were fixed in advance.
        canvas.text(pgettext("mark", "SEED"), WIDTH - 1, 16, room=20, align="right")
    return canvas.image


def marked_in_the_corner(image: Image.Image, unsaved: bool) -> Image.Image:
    """Add the mark for a card that is not saving.

    A page or a list fills the usual gap, so there the mark goes under the little button.
    """
    if not unsaved:
        return image
    canvas = Canvas(image)
    mark = sprite("unsaved")
    canvas.image.paste(mark, (WIDTH - 1 - mark.width, 9))
    return canvas.image


def shifted(image: Image.Image, columns: int) -> Image.Image:
    """Return a picture moved sideways, against burn-in."""
    return image.crop((-columns, 0, WIDTH - columns, HEIGHT)) if columns else image


def blank() -> Image.Image:
    """Return a dark screen."""
    return Canvas().image
