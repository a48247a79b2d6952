"""The box in Spanish, French and German."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from babel import Locale
from babel.lists import format_list
from babel.numbers import format_currency, format_percent
from hypothesis import given
from hypothesis import strategies as st

from lcrbox.flows.menu import Item
from lcrbox.night.name_matching import matched
from lcrbox.night.roster import Roster
from lcrbox.people.person import name_key
from lcrbox.scenes.menu import SettingItem
from lcrbox.scenes.table import Landed
from lcrbox.settings.model import LANGUAGES
from lcrbox.settings.seating import Seating
from lcrbox.show import amounts
from lcrbox.show.language import _, espeak_voice, language_name, language_tag, listed, speaking
from lcrbox.show.names import called
from lcrbox.show.screen import font
from lcrbox.show.screen.canvas import shape
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.names import NARROWEST, spelt
from tests import eyes, gallery, sheets
from tests.store.box import switched_on
from tests.table import Players

OTHERS = ("es", "fr", "de")


@pytest.mark.parametrize("language", OTHERS)
def test_money_percentages_and_lists_are_written_as_the_cldr_writes_them(language):
    with speaking(language):
        for cents in (5, 25, 1250, 99999, 1234567, 123456789012):
            expected = format_currency(Decimal(cents) / 100, "EUR", locale=language)
            assert amounts.money(cents, "€") == expected
        assert amounts.money(300, "€") == "3\xa0€"
        assert amounts.percent(25) == format_percent(0.25, locale=language)
        for names in (["Ana"], ["Ana", "Ben"], ["Ana", "Ben", "{0}", "Cy"]):
            assert listed(names) == format_list(names, locale=language)


@pytest.mark.parametrize(
    ("language", "cents", "currency", "written"),
    [
        ("en", 123456, "$", "$1234.56"),
        ("en", 100, "sweets", "1 sweet"),
        ("en", 100, "points", "1 point"),
        ("en", 150, "points", "1.50 points"),
        ("en", 250, "kr.", "kr.\xa02.50"),
        ("en", 250, "R$", "R$2.50"),
        ("en", 2500, "¢", "25¢"),
        ("en", 300, "🍬", "3\xa0🍬"),
        ("en", 300, "रुपये", "3\xa0रुपये"),
        ("de", 250, "kr.", "2,50\xa0kr."),
        ("es", 100, "sweets", "1 caramelo"),
        ("es", 0, "sweets", "0 caramelos"),
        ("fr", 0, "sweets", "0 bonbon"),
        ("fr", 150, "points", "1,50 point"),
        ("de", 150, "points", "1,50 Punkte"),
        ("de", 200, "{nuts}%s", "2 {nuts}%s"),
    ],
)
def test_a_currency_has_its_place_and_its_plural(language, cents, currency, written):
    with speaking(language):
        assert amounts.money(cents, currency) == written


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_its_own_name_a_tag_and_a_voice(language, missing):
    locale = Locale.parse(language_tag(language), sep="-")
    assert language_name(language).casefold().startswith(locale.language_name.casefold())
    if not shutil.which("espeak-ng"):
        missing("espeak-ng")
    subprocess.run(["espeak-ng", "-q", "-v", espeak_voice(language), "1"], check=True, timeout=30)


@pytest.mark.parametrize(("view", "word"), [("far", "PULSA PARA TIRAR"), ("map", "BOTE")])
def test_the_language_changes_at_once_from_the_menu(view, word):
    table = Players.later_on([3, 4, 2], view=view)
    table.wait(1.2)
    english = table.frame.image
    table.menu(SettingItem("language"))
    offered = []
    for _turn in LANGUAGES:
        offered.append(table.text)
        table.tap()
    assert {"Language: Deutsch.", "Language: Español.", "Language: Français."} < set(offered)
    table.hold()
    table.pick_setting("language", "es")
    table.pick(Item.RESUME)
    table.wait(1.2)
    assert table.text == "Le toca a Jugador 1, con 3 fichas. Bote: 0."
    assert all(eyes.shows(table.frame.image, text) for text in ("JUGADOR 1", word))
    table.set(language="en")
    table.wait(20, until=lambda: table.frame.image == english)
    assert table.frame.image == english


@pytest.mark.slow
def test_no_picture_is_remembered_from_another_language():
    showings = sheets.showings()[:80]
    for language in ("de", "es"):
        in_a_row = [gallery.frame_in(language, showing).image for showing in showings]
        for showing, expected in zip(showings, in_a_row, strict=True):
            gallery.frame_in("en", showing)
            assert gallery.frame_in(language, showing).image == expected, showing.scene


def test_each_thread_has_its_own_language():
    with speaking("de"), ThreadPoolExecutor(1) as pool:
        assert pool.submit(_, "Menu").result() == "Menu"
        assert _("Menu") == "Menü"
    assert _("Menu") == "Menu"


@pytest.mark.parametrize("language", OTHERS)
def test_a_name_stays_text(language):
    name = "{name}%s{0"
    table = Players.mid_game([1, 0, 1], "L C C", names=[name, name + "}"], language=language)
    table.tap(3)
    assert sum(name in text for text in table.said) >= 6


TYPED = ["", "", "Jugador", "jugador 2", '"Jugador 2"', "Joueur 3", "SPIELER  1", "Player 2", "Bot"]


@given(st.lists(st.sampled_from(TYPED), min_size=3, max_size=14), st.sampled_from(OTHERS))
def test_no_two_players_read_alike_in_any_language(names, language):
    roster = matched(Roster(), Seating(len(names), tuple(names), ()))
    everyone = roster.players
    with speaking(language):
        assert len({name_key(called(player)) for player in everyone}) == len(everyone)
        assert len({spelt(each, roster).within(NARROWEST) for each in everyone}) == len(everyone)


@pytest.mark.parametrize(("roller", "chair"), [(1, 0), (2, 90), (3, 180)])
def test_the_maps_dice_have_arrows_turned_to_the_roller_and_no_letters(roller, chair):
    table = Players.mid_game([3] * 4, "LR.", roller=roller, view="map", stake=1, language="fr")
    table.press()
    table.until_at(Landed)
    assert eyes.dice(table.frame.image) == ""
    (left,), (right,) = (eyes.find(table.frame.image, shape(face, 16, chair)) for face in "LR")
    assert left < right
    table.until(lambda: table.frame.lamp)
    assert eyes.shows(table.frame.image, {0: "← → ●", 90: "↑ ↓ ●", 180: "→ ← ●"}[chair])


def test_the_font_has_the_marks_and_letters_of_these_languages():
    assert font.spell("¿¡«œ» ß ñ ç ü l\u2019île 1\u202f000\xa0€") == "¿¡«Œ» SS Ñ Ç Ü L'ÎLE 1 000 €"
    assert font.wrap("de 0,25\xa0€", font.width("DE 0,25", Size.SMALL)) == ["DE", "0,25 €"]


@pytest.mark.parametrize("size", [Size.SMALL, Size.LARGE])
@pytest.mark.parametrize("above", [0, 1])
def test_an_accent_with_no_room_above_is_kept_within_the_line(size, above):
    glyphs = [font.render(letter, size, above) for letter in "EÉÈÊËUÚÜOÓÖNÑ"]
    assert len({glyph.tobytes() for glyph in glyphs}) == len(glyphs)
    assert min(glyph.getbbox()[1] for glyph in glyphs) == size.headroom - above


@pytest.mark.parametrize("size", [Size.SMALL, Size.NARROW, Size.LARGE])
@pytest.mark.parametrize("above", [0, 1, 2])
def test_a_capital_under_an_accent_is_as_tall_as_the_rest_of_its_line(size, above):
    line, half = font.render("ÖO", size, above), font.width("O", size)
    plain = line.crop((line.width - half, 0, line.width, line.height))
    top = plain.getbbox()[1]
    under_the_accent = line.crop((0, top - 1, half, line.height))
    assert under_the_accent == plain.crop((0, top - 1, half, line.height))
    assert line.getbbox()[1] < top


def test_english_lists_have_one_and():
    lists = [listed(list("ABC"[:count])) for count in range(4)]
    assert lists == ["", "A", "A and B", "A, B and C"]


@pytest.mark.parametrize(("currency", "printed"), [("kr.", "kr.\xa01 a"), ("points", "1 point a")])
def test_the_history_writes_money_as_the_box_does(lcrbox, tmp_path, currency, printed):
    with switched_on(tmp_path, stake=1, currency=currency) as table:
        table.tap()
        table.rush_to_the_end()
    out = lcrbox("history", "--state-dir", tmp_path).out
    assert printed in out
