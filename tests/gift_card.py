"""The card that goes with a box that is given away: one page to print, in each language."""

import base64
import io
import textwrap
from html import escape

from lcrbox.show import labels
from lcrbox.show.language import language_tag, pgettext, speaking
from lcrbox.show.screen import pages
from tests import gallery

CONTEXT = "gift card"
TITLE = "Left Center Right"
INTRODUCTION = "A dice game for everyone. The last one with tokens wins."
DEDICATION = ("For", "From")
# Each step has a heading, some words, and the caption of its screen in the gallery.
STEPS = (
    (
        "Plug in",
        "Wait until the screen lights up. Then everyone presses the button once, in turn."
        " Hold it when all are in.",
        "With no count given",
    ),
    (
        "Press",
        "Press to start. When it is your turn, press to roll. The box moves the tokens and"
        " names the winner.",
        "Whose turn",
    ),
    (
        "Hold",
        "Hold the button for the menu. Press for the next item, and hold to pick it. How to play"
        " is under More, Help.",
        "The menu",
    ),
    (
        "Switch off",
        "Pick Power off in the menu. Unplug when the screen says so. The box remembers your names"
        " and wins.",
        None,
    ),
)
LETTERS_ON_A_LINE = 34
# The page is A5, in millimetres, so it fits on both A4 and US Letter.
PAGE = """\
<svg xmlns="http://www.w3.org/2000/svg" width="148mm" height="210mm" viewBox="0 0 148 210"
  font-family="sans-serif" font-size="4.2" lang="{language}">
<!-- Made by: python -m tests.catalogues -->
<title>{title}</title>
<rect x="1" y="1" width="146" height="208" rx="5" fill="white" stroke="#999" stroke-width="0.3"/>
<text x="74" y="19" font-size="11" font-weight="bold" text-anchor="middle">{title}</text>
<text x="74" y="28" font-size="3.9" text-anchor="middle">{introduction}</text>
{steps}
<text x="8" y="201">{to}</text><text x="77" y="201">{sender}</text>
<path d="M20 202h51M89 202h51" stroke="#999" stroke-width="0.3"/>
</svg>
"""


def passages():
    return [INTRODUCTION, *DEDICATION, *(text for step in STEPS for text in step[:2])]


def file_name(language):
    return f"gift-card.{language}.svg"


def page(language):
    def said(english):
        return escape(pgettext(CONTEXT, english))

    screens = _screens(language)
    with speaking(language):
        screens[None] = pages.message(*labels.safe_to_unplug())
        steps = [
            _step(number, said(heading), pgettext(CONTEXT, words), screens[caption])
            for number, (heading, words, caption) in enumerate(STEPS, 1)
        ]
        return PAGE.format(
            language=language_tag(language),
            title=TITLE,
            introduction=said(INTRODUCTION),
            steps="\n".join(steps),
            to=said(DEDICATION[0]),
            sender=said(DEDICATION[1]),
        )


def _screens(language):
    wanted = {caption for *_, caption in STEPS if caption}
    found = {}
    for caption, image in gallery.screens(language):
        if caption in wanted:
            found[caption] = image
        if len(found) == len(wanted):
            break
    return found


def _step(number, heading, words, screen):
    top = 39 * number - 2
    picture = io.BytesIO()
    # With no compression, the bytes do not depend on the version of zlib.
    screen.save(picture, "PNG", compress_level=0)
    data = base64.b64encode(picture.getvalue()).decode()
    lines = [
        f'<rect x="8" y="{top}" width="52" height="28" rx="2"/>',
        f'<image x="10" y="{top + 2}" width="48" height="24" image-rendering="pixelated"',
        f'  href="data:image/png;base64,{data}"/>',
        f'<text x="65" y="{top + 5}" font-size="7" font-weight="bold">{number}. {heading}</text>',
    ]
    for place, line in enumerate(textwrap.wrap(words, LETTERS_ON_A_LINE)):
        lines.append(f'<text x="65" y="{top + 12 + 5 * place}">{escape(line)}</text>')
    return "\n".join(lines)
