"""Every screen in one language, and what is wrong with any: `python -m tests.sheets LANGUAGE`."""

import logging
import re
import sys
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from functools import cache
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from lcrbox.flows.main import LOSS_TOPICS
from lcrbox.flows.menu import Item
from lcrbox.game import CENTER, Beat, Move
from lcrbox.money import Mark
from lcrbox.night import stories
from lcrbox.night.guests import Invite, RequestKind, Trouble
from lcrbox.night.questions import About, Answer, Cause, Refused
from lcrbox.people import Person
from lcrbox.scenes import menu
from lcrbox.scenes import table as scenes
from lcrbox.scenes.texts import (
    Clearing,
    Country,
    Group,
    Heading,
    Lesson,
    Naming,
    Outcome,
    PlayFor,
    Topic,
)
from lcrbox.settings import SETTINGS
from lcrbox.show import labels
from lcrbox.show.language import speaking
from lcrbox.show.screen import font, large, pages
from lcrbox.show.screen.canvas import Canvas
from tests import gallery
from tests.table import Players

COLUMNS, ROWS = 6, 8
PAGED = (
    *LOSS_TOPICS.values(),
    Topic.GAMES_DAMAGED,
    Topic.MORE_EARLIER_DEBTS,
    Topic.NOT_SAVED,
    Topic.SEED_IS_SECRET,
    Topic.TEST_THE_BUTTON,
)
SECONDS = (0, 1.6, 2.6, 3.2, 4.5, 5.2, 9, 23)  # which reach each slide of a scene


@cache
def showings():
    """The gallery, and then the screens that differ from its own only in their words."""
    seen = {
        caption: table.showing
        for section in gallery.SECTIONS
        for caption, table in section()
        if isinstance(table, Players)
    }
    alone, winner = seen["Alone against computers"], seen["The winner's chair"]
    played = [
        *seen.values(),
        *(alone._replace(scene=scene) for scene in (scenes.Starts(), scenes.RollCall(1))),
        *_games(seen["Whose turn"]),
        *_games(seen["Cash: the last roll again"]),
        winner._replace(scene=scenes.Cheering()),
        winner._replace(scene=scenes.SamePeople()),
        *_deciding(seen["A deciding roll"]),
        *_deciding(seen["Map: a deciding roll"]),
        *_deciding(seen["An early out"]),
        *_deciding(seen["An early comeback"]),
        *_deciding(
            Players.later_on([0, 2, 0], center=7, roller=2, rules="wild-dot-to-win").showing
        ),
        *_start_screens(),
    ]
    return [
        *seen.values(),
        *(variant for showing in played for variant in _variants(showing)),
        *(seen["The menu"]._replace(scene=scene) for scene in _menus()),
        *_stories(seen["A story"]),
        *_phones(seen["Ready to start"]),
        *_phones(seen["With no count given"]),
        *(alone._replace(scene=menu.Approval(alone.view.players[0], kind)) for kind in RequestKind),
        *_listings(seen["Leaving: what to pay"]),
        *_old_debts(seen["An old debt with no names"]),
        seen["Last rolls"]._replace(scene=menu.Page(menu.PastRoll(1))),
    ]


def _variants(showing):
    for view in ("far", "map", "hand"):
        viewed = showing._replace(settings=replace(showing.settings, view=view))
        for seconds in SECONDS:
            yield viewed._replace(moment=showing.moment._replace(elapsed=seconds))
        yield viewed._replace(moment=showing.moment._replace(hold=0.5))
        yield viewed._replace(moment=showing.moment._replace(progress=0.9))


def _games(showing):
    table = showing.view.game.table
    seat = table.roller
    moves = {
        "L": Move(0, seat, table.left_of(seat), 1),
        "R": Move(0, seat, table.right_of(seat), 1),
        "C": Move(0, seat, CENTER, 1),
        ".": Move(0, seat, seat, 0),
        "W": Move(0, seat, seat, 0),
        "WW": Move(0, 1, seat, 1),
        "WWW": Move(0, CENTER, seat, 1),
    }
    for scene in (
        *(scenes.TokenMoves(faces, table, move) for faces, move in moves.items()),
        *(
            kind(seats)
            for kind in (scenes.Out, scenes.Comeback, scenes.Skipped)
            for seats in ((1,), (1, 2))
        ),
        scenes.WildChoice(table, 1, seconds=12),
        *(scenes.Settled(beat, (1,)) for beat in (Beat.OUT, Beat.COMEBACK)),
    ):
        yield showing._replace(scene=scene)


def _deciding(showing):
    """The caption changes from turn to turn."""
    for turn in range(4):
        view = replace(showing.view, game=showing.view.game._replace(turn=turn))
        yield showing._replace(view=view)


def _stories(showing):
    ids = tuple(player.id for player in showing.view.players[3:5])
    for kind in stories.STORIES:
        told = (stories.Story(kind.kind, kind.english, ids, 100),)
        yield showing._replace(view=replace(showing.view, stories=told))


def _start_screens():
    yield Players(players=4, rules="wild-dot-to-win").showing
    yield Players(players=4, rules="dot-to-win").showing
    yield Players(players=4, rules="wild", stake=0.25, currency="€", pay="coins").showing
    yield Players(players=4, stake=2, currency="sweets").showing
    yield Players(players=60, tokens=10).showing
    yield Players(players=40).showing
    table = Players.later_on([3, 3, 3], names=gallery.NAMES[:3], stake=1, currency="sweets")
    yield table.showing
    table.menu(Item.AWAY, table.seated[0])
    yield table.showing
    table = Players.later_on([3, 3, 3, 3], "... ...", names=gallery.NAMES)
    table.menu(Item.AWAY, table.seated[0])
    table.until_at(scenes.AwaitingRoll(is_automatic=True))
    yield table.showing


def _menus():
    def choice(question, option):
        return menu.Choice(question, (option, option), 0, is_opening=False)

    counted = (menu.Computers(0, 4), menu.EarlierNights((500, 430), 213))
    for heading in (*Heading, *(about for about in About if about.heading)):
        yield choice(heading, Item.RESUME)
    for option in (
        *Item,
        *Group,
        *PlayFor,
        *Clearing,
        *Answer,
        *counted,
        *Naming,
        *Country,
    ):
        yield choice(Heading.MENU, option)
    for key in (key for key in SETTINGS if SETTINGS[key].options and SETTINGS[key].label):
        yield choice(Heading.MORE, menu.SettingItem(key))
        values = [SETTINGS[key].read(typed) for typed in SETTINGS[key].options]
        for value in values[:2] if isinstance(values[-1], int | Decimal) else values:
            yield choice(menu.SettingItem(key), menu.Value(key, value))
    for outcome in Outcome:
        yield menu.Confirmation(About.NEW_NIGHT, outcome, ())
    for cause in (Cause.TABLE_IS_FULL, Cause.NIGHT_IS_FULL):
        yield menu.Refusal(Refused(cause, 200))
    yield menu.Refusal(Refused(Cause.MONEY_IS_DUE, Person(1, "Grandpa Joe")))
    for topic in Topic:
        yield menu.Notice(topic, "25")
    for content in (*Lesson, *(menu.Notice(topic, "12") for topic in PAGED)):
        yield menu.Page(content)
    for part in ("lamp", "buzzer", "ring"):
        yield menu.SelfTest(part, 18)


def _listings(showing):
    """What a leaver gets, and odds that are only estimated."""
    statement = showing.scene.content
    gains = statement.bill._replace(leaver=statement.rows[0][0].payee)
    chances = menu.Chances(((showing.view.players[0], 0.999),), 1, is_exact=False)
    for content in (
        menu.Statement(gains, statement.rows[:1]),
        menu.Statement(gains, (statement.rows[0] * 39,)),
        chances,
    ):
        yield showing._replace(scene=menu.Page(content))
    yield showing._replace(scene=menu.Page(menu.TakeBack((), 10, 15)))


def _old_debts(showing):
    """A payment of the 500th night: due, paid and forgiven."""
    page = showing.scene.content._replace(night=500)
    for mark in (
        None,
        *(Mark(page.payments[0], is_forgiven, 500) for is_forgiven in (False, True)),
    ):
        yield showing._replace(scene=menu.Page(page._replace(mark=mark)))


def _phones(start):
    """How to connect a phone: as pages of the menu, and in turn with a start screen."""
    on_a_network = Invite("192.168.1.20:8080", "123456", trouble=None)
    on_the_hotspot = on_a_network._replace(wifi_name="lcrbox", wifi_password="abcdefgh")
    for invite in (on_a_network, on_the_hotspot, *(Invite(trouble=each) for each in Trouble)):
        for page in menu.ConnectPage:
            yield start._replace(scene=menu.Page(page), invite=invite)
        for seconds in range(0, 25, 5):
            yield start._replace(moment=start.moment._replace(now=seconds), invite=invite)


def pictures(language):
    for showing in showings():
        yield gallery.frame_in(language, showing).image
    with speaking(language):
        yield pages.message(*labels.safe_to_unplug())


@contextmanager
def misplaced_text():
    """Collects each text that leaves the screen, crosses row 16 or lands on something lit."""
    faults, text, stamp, writing = set(), Canvas.text, Canvas.stamp, []

    def watched_text(canvas, words, *place, **options):
        writing.append(words)
        try:
            return text(canvas, words, *place, **options)
        finally:
            writing.pop()

    def watched_stamp(canvas, shape, left, top, ink=255):
        if writing and (box := shape.getbbox()):
            x, y, right, bottom = left + box[0], top + box[1], left + box[2], top + box[3]
            if x < 1 or right > 127 or y < 0 or bottom > 64 or y < 16 < bottom:
                faults.add((writing[-1], "is out of bounds"))
            body = shape.crop((0, 0, shape.width, shape.height - 1))  # a cedilla's tip may touch
            under = canvas.image.crop((left, top, left + body.width, top + body.height))
            if under.histogram(body)[ink]:
                faults.add((writing[-1], "overlaps"))
        stamp(canvas, shape, left, top, ink)

    with patch.object(Canvas, "text", watched_text), patch.object(Canvas, "stamp", watched_stamp):
        yield faults


@contextmanager
def spoilt_text():
    """Collects each text that is cut short, is a thin banner, or has a letter that the font lacks.

    With those comes every text that was written, and in how much room.
    """
    written = set()
    faults = set()
    fit = font.fit
    stretched = font.stretched
    drawable = font._drawable

    def watched_fit(text, size, room):
        fitted = fit(text, size, room)
        written.add((re.sub(r"\d+", "", font.spell(text)), size, room))
        if fitted[0] != font.spell(text):
            faults.add((text, f"is {font.width(text, font.Size.SMALL)} wide, in {room} columns"))
        return fitted

    def watched_banner(text, room, height):
        if height >= large.WORD and fit(text, font.Size.LARGE, room)[1] is font.Size.NARROW:
            faults.add((text, "is too thin to read across a table"))
        return stretched(text, room, height)

    def watched_letter(letter):
        if drawable(letter) != letter:
            faults.add((letter, "is not in the font"))
        return drawable(letter)

    font.spell.cache_clear()
    font.stretched.cache_clear()
    with patch.multiple(font, fit=watched_fit, stretched=watched_banner, _drawable=watched_letter):
        yield faults, written
    for cached in (font.spell, font.fit, font.render, font.stretched):
        cached.cache_clear()


def checked(language):
    """Each picture that has new words, and all the faults."""
    showings()  # which are played in English
    kept, known = [], 0
    with misplaced_text() as misplaced, spoilt_text() as (spoilt, written):
        for picture in pictures(language):
            if len(written) > known:
                kept.append(picture)
            known = len(written)
    return kept, sorted(f"{text!r} {why}" for text, why in misplaced | spoilt)


def sheet(images):
    page = Image.new("RGB", (COLUMNS * 264, ROWS * 136), "grey")
    for place, image in enumerate(images):
        row, column = divmod(place, COLUMNS)
        page.paste(gallery.lit(image, 2), (4 + 264 * column, 4 + 136 * row))
    return page


if __name__ == "__main__":
    logging.disable()  # one screen is of an error
    (language,) = sys.argv[1:]
    images, faults = checked(language)
    Path("build").mkdir(exist_ok=True)
    for number, first in enumerate(range(0, len(images), COLUMNS * ROWS), 1):
        sheet(images[first : first + COLUMNS * ROWS]).save(f"build/screens-{language}-{number}.png")
    print(f"{len(images)} screens are in build/screens-{language}-*.png", *faults, sep="\n")
    sys.exit(1 if faults else 0)
