"""What every screen must get right, and the gallery."""

import pytest
from PIL import Image, ImageSequence

from lcrbox.flows.menu import Item
from lcrbox.scenes.table import (
    AwaitingRoll,
)
from lcrbox.settings.model import LANGUAGES
from lcrbox.show.screen import font
from lcrbox.show.screen.font import Size
from tests import eyes, gallery, sheets
from tests.flows.test_menu import even_odds
from tests.table import Players

STALE = "run: python -m tests.gallery"


def test_the_gallery_is_up_to_date():
    made = gallery.outputs()
    kept = {f"screens/{path.name}" for path in (gallery.DOCS / "screens").iterdir()}
    assert kept == {name for name in made if name.endswith(".png")}, STALE
    for name, content in made.items():
        if isinstance(content, str):
            assert (gallery.DOCS / name).read_text("utf-8") == content, STALE
        else:
            with Image.open(gallery.DOCS / name) as picture:
                assert picture.convert("RGB") == content.convert("RGB"), f"{name}: {STALE}"


def test_the_readmes_animation_is_up_to_date():
    def pictures(frames):
        return {hash(frame.convert("RGB").tobytes()) for frame in frames}

    with Image.open(gallery.DOCS / "demo.gif") as kept:
        assert pictures(ImageSequence.Iterator(kept)) == pictures(gallery.demo()[0]), STALE


@pytest.fixture
def misplaced():
    with sheets.misplaced_text() as faults:
        yield faults


def test_no_text_in_the_gallery_is_misplaced(misplaced):
    gallery.outputs()
    assert not misplaced


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_in_every_language_no_text_is_misplaced_cut_or_missing_a_letter(language):
    pictures, faults = sheets.checked(language)
    assert len(pictures) > 200
    assert faults == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "currency", "view", "pay", "language"),
    [
        (3, "$", "map", "tab", "en"),
        (4, "$", "far", "tab", "en"),
        (12, "gummy worms", "map", "tab", "en"),
        (12, "gummy worms", "far", "coins", "en"),
        (60, "€", "map", "coins", "en"),
        (60, "gummy worms", "far", "tab", "en"),
        *((13, "€", "map", "coins", language) for language in LANGUAGES[1:]),
        *((4, "sweets", "far", "tab", language) for language in LANGUAGES[1:]),
    ],
)
def test_nothing_overflows_with_ten_tokens_long_names_and_high_stakes(
    misplaced, players, currency, view, pay, language
):
    names = [f"Åçéñ Wolfeschlegelsteinhausen {seat}" for seat in range(players)]
    settings = {"stake": 9999.99, "currency": currency, "view": view, "pay": pay}
    table = Players(
        names=names, tokens=10, pace="fast", odds=even_odds, language=language, **settings
    )
    table.tap(8)
    table.wait(20)
    table.rush_to_the_end()
    table.wait(10)
    table.tap(3)
    for item in table.offered():
        table.menu(item)
        if item in (Item.LEAVE, Item.NEW_GAME):
            table.tap()
            table.hold()
        for _ in range(3):
            table.press()
        table.skip(2500)  # every page closes, and the box falls asleep
        table.press()
        table.until(lambda: table.frame.lamp)
    assert not misplaced


@pytest.mark.slow
def test_every_still_screen_keeps_changing_so_that_a_lost_display_is_noticed():
    for section in gallery.SECTIONS[:-1]:
        for caption, table in section():
            if table.frame.lamp and table.scene != AwaitingRoll(is_automatic=True):
                first = table.frame.image
                table.wait(3.05, until=lambda first=first, table=table: table.frame.image != first)
                assert table.frame.image != first, caption


@pytest.mark.parametrize(
    ("name", "spelt"),
    [
        ("Борис", "BORIS"),
        ("Ελένη", "ELENI"),
        ("Strauß", "STRAUSS"),
        ("🎲🎉", "PLAYER 1"),
        ("<b>{0}%s", "<B>0%S"),
    ],
)
def test_any_name_is_spelt_or_falls_back_to_the_seat(name, spelt):
    table = Players.mid_game([3, 3, 3], "", names=[name])
    assert eyes.shows(table.frame.image, spelt)
    assert table.text.startswith(name)


def test_accented_letters_all_look_different_and_keep_their_letter():
    for letters in ("AÀÁÂÃÄÅĀĂĄ", "CÇĆČ", "EÈÉÊËĖĘĚ", "NÑŃŇ", "OÒÓÔÕÖŐ", "IÌÍÎÏİ"):
        glyphs = [font.render(letter, Size.SMALL) for letter in letters]
        assert len({(glyph.size, glyph.tobytes()) for glyph in glyphs}) == len(letters)
        assert all(eyes.shows(glyph, letters[0], Size.SMALL) for glyph in glyphs)
