"""Values as a stranger types them, in the file, a flag or a page."""

import json
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest
from babel import Locale
from babel.numbers import get_territory_currencies

from lcrbox.commands import Command, Sender
from lcrbox.night.actions import Set
from lcrbox.settings import SETTINGS, Layers
from lcrbox.settings.form import BadForm, read_form
from lcrbox.settings.locales import SIGNS, plain_sign
from lcrbox.settings.model import LANGUAGES
from lcrbox.settings.seating import Seating
from lcrbox.show.amounts import money
from lcrbox.show.language import speaking
from lcrbox.web import messages
from lcrbox.web.views.night import fields
from tests.table import Players

DATA = Path(__file__).parents[1] / "data/settings"
TAKEN = [
    ("language", "en", ["en-GB", "EN_us.UTF-8", "British English", "English (UK)", "anglais"]),
    ("language", "es", ["es_MX", "Español", "espanol", "Spanish", "castellano"]),
    ("language", "de", ["German", "Deutsch", "deu", "ger", "de-CH"]),
    ("country", "US", ["us", "U.S.", "USA", "United States", "Estados Unidos"]),
    ("country", "GB", ["UK", "the United Kingdom", "England"]),
    ("country", "AT", ["Österreich", "osterreich", "Autriche", "AUT"]),
    ("stake", 1000, ["1.000,00", "1,000.00", "1 000", "1\u202f000,00", "1'000", "1000,-"]),
    ("stake", 100000, ["1,00,000"]),
    ("stake", 2000000, ["2.000.000", "2,000,000"]),
    ("stake", Decimal("0.25"), ["$.25", "25¢", "25 cents", "0,25"]),
    ("stake", None, ["just for fun", "$0"]),
    (
        "ring.direction",
        "anticlockwise",
        ["counterclockwise", "Counter-clockwise", "CCW"],
    ),
    ("rules", "dot-to-win", ["DotToWin", "dots to win"]),
    ("pace", "relaxed", ["slow"]),
    ("pay", "coins", ["cash"]),
    ("guests", "network", ["Wi-Fi", "home network"]),
    ("guests", "off", [False, "none"]),
    ("speaker", "i2s", ["I²S"]),
    ("sound", False, ["N", "disabled", "nein"]),
    ("volume", 80, ["80%", "80 percent"]),
    ("players", 5, ["five", "5 players"]),
    ("computers", (4, 5, 6), ["4 5 6", "4-6", "4, 5 and 6", "[4, 5, 6]"]),
    ("display.rotate", 180, ["180°", "upside down", 2]),
    ("display.driver", "ssd1306", ["SSD 1306"]),
    ("pins.lights", (22, 23), ["GPIO 22 GPIO 23"]),
    ("names", ("""Big "Al" 'Jr'""", "Tom and Jo"), ["""Big "Al" 'Jr', Tom and Jo"""]),
]


@pytest.mark.parametrize(("key", "value", "spellings"), TAKEN)
def test_an_ordinary_spelling_is_taken(key, value, spellings):
    assert [SETTINGS[key].read(typed) for typed in spellings] == [value] * len(spellings)


@pytest.mark.parametrize(
    ("key", "cause", "spellings"),
    [
        ("language", "one of en, de, es, fr", ["it", "Italian", "pt-BR", ""]),
        ("country", "country's name", ["Narnia", "Europe", "276", "EN", "EU"]),
        ("stake", "plain amount", ["1k", "2 million", "$-1", "1.2.3", "1,000,00", "€5$", "1 5"]),
        ("computers", "whole number", ["6-4", "-1"]),
        ("display.rotate", "one of", ["-180"]),
        ("names", "comma", ['"Ann" "Ben"']),
    ],
)
def test_what_is_unclear_is_refused(key, cause, spellings):
    for typed in spellings:
        with pytest.raises(ValueError, match=cause):
            SETTINGS[key].read(typed)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("language-tag", {"language": "en"}),
        ("language-name", {"language": "es"}),
        ("stake-with-sign", {"stake": 0.4, "currency": "€"}),
        ("stake-grouped", {"stake": 1000}),
        ("counterclockwise", {"ring.direction": "anticlockwise"}),
        ("triple-quotes", {"names": ["Ana", "Ben", "Cy"]}),
        ("dong", {"stake": 20000}),
        ("ssd1315", {"display.driver": "ssd1315"}),
    ],
)
def test_a_file_gives_the_plain_value(lcrbox, name, expected):
    report = json.loads(lcrbox("settings", "--json", "--config", DATA / f"{name}.toml").out)
    assert {key: report[key]["value"] for key in expected} == expected


@pytest.mark.parametrize(
    ("stake", "beside", "currency"),
    [
        ("0,40 €", None, "€"),
        ("kr. 2,50", None, "kr."),
        ("50p", None, "£"),
        ("2 euros", None, "€"),
        ("usd 5", None, "USD"),
        ("1 sweet", None, "sweets"),
        ("€1", "EUR", "EUR"),
        ("$1", "CA$", "CA$"),
        ("€1", "$", None),
        ("1 USD", "CAD", None),
    ],
)
def test_a_sign_sets_the_currency_or_must_agree_with_it(lcrbox, tmp_path, stake, beside, currency):
    given = {"stake": stake} | ({"currency": beside} if beside else {})
    (file := tmp_path / "a.toml").write_text("".join(f'{k} = "{v}"\n' for k, v in given.items()))
    for words in (["--config", file], [f"--{key}={value}" for key, value in given.items()]):
        result = lcrbox("settings", "--json", *words)
        if currency:
            assert json.loads(result.out)["currency"]["value"] == currency
        else:
            assert (result.status, f"but the currency is {beside}" in result.err) == (2, True)
    table = Players(players=3, currency="¥")
    assert bool(table.ask(Set(given))) == (not currency)
    assert table.session.settings.currency == (currency or "¥")


def test_a_page_cannot_change_a_flags_currency_through_the_stake():
    layers = Layers(flags={"currency": "$"})
    assert read_form(layers, Seating(), {"stake": "$2"})[0] == {"stake": 2}
    with pytest.raises(BadForm, match="stake is in €"):
        read_form(layers, Seating(), {"stake": "2 €"})


@pytest.mark.parametrize("flag", ["--currency=0.25", "--country=EN"])
def test_an_amount_as_the_currency_or_a_false_country_is_refused(lcrbox, flag):
    result = lcrbox("settings", flag)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("language", "stake", "currency"),
    [
        ("en", "stake 1,000 is ambiguous", "'0.25' is an amount"),
        ("de", "Einsatz: 1,000 ist mehrdeutig", "'0.25' ist ein Betrag"),
        ("es", "Apuesta: 1,000 es ambiguo", "'0.25' es una cantidad"),
        ("fr", "Mise\xa0: 1,000 est ambigu", "'0.25' est un montant"),
    ],
)
def test_a_page_is_told_of_every_wrong_field_in_the_tables_language(language, stake, currency):
    table = Players(players=3, language=language)
    form = {"pace": "fast", "stake": "1,000", "currency": "0.25"}
    table.loop.send(Command(Sender.TWIN, Set(form), (replies := []).append))
    table.wait(1)
    answer = json.loads(messages.from_reply(*replies))
    first, second = answer.pop("errors")
    assert answer == {"type": "error", **first}
    assert (first["key"], second["key"]) == ("stake", "currency")
    assert stake in first["text"]
    assert currency in second["text"]
    assert table.session.settings.pace == "normal"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_page_shows_the_stake_in_the_tables_language_and_can_send_that_back(language):
    table = Players(players=3, stake=1000)
    with speaking(language):
        (stake,) = (f for f in fields(table.view, table.state.now.layers) if f["key"] == "stake")
    shown = {"en": "1000.00", "fr": "1\u202f000,00"}.get(language, "1.000,00")
    assert (stake["value"], stake["shown"]) == ("1000.00", shown)
    assert SETTINGS["stake"].read(shown) == 1000


def test_each_sign_is_what_the_cldr_has_for_a_country_that_uses_it():
    locales = {"lei": None, "Fr": None, "₵": None}  # These are in use, but not in Babel's data.
    locales |= {"£": "en_GB", "¥": "zh_CN", "Rs": "ur_PK", "€": "de_DE", "US$": "en_ZW"}
    for sign, codes in SIGNS.items():
        if name := locales.get(sign, f"und_{codes[:2]}"):
            locale = Locale.parse(name)
            used = set(get_territory_currencies(locale.territory)) & set(codes.split())
            assert sign in {plain_sign(locale.currency_symbols[code]) for code in used}


def test_the_usual_spellings_do_not_load_babel():
    flags = ["--language=en-GB", "--stake=$0.25", "--currency=$"]
    program = f"import sys, lcrbox.cli as c; c.main(['settings', *{flags}]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"babel", "lcrbox.settings.locales"} & {*loaded} == {"lcrbox.settings.locales"}


@pytest.mark.parametrize(
    ("stake", "currency", "expected"),
    [
        ("₩1,000", None, 1000),
        ("1.000", "JPY", 1000),
        ("1.500 KWD", None, 1.5),
        ("1,250", "BHD", 1.25),
        ("25c", "€", 0.25),
        ("0'50", "€", 0.5),
        ("1'500", "CHF", 1500),
        ("0.25", "CNY", 0.25),
        ("0.25 JPY", None, "JPY has no cents"),
        ("0.5", "₩", "₩ has no cents"),
        ("1.255", "KWD", "whole cents"),
        ("1,000", "€", "ambiguous"),
        ("$1,000", None, "ambiguous"),
        ("1.000", "sweets", "ambiguous"),
        ("25c", "sweets", "sweets has none"),
        ("100c", "JPY", "JPY has none"),
    ],
)
def test_the_currencys_decimals_decide_what_a_stake_means(
    lcrbox, tmp_path, stake, currency, expected
):
    line = f'currency = "{currency}"\n' if currency else ""
    (both := tmp_path / "both.toml").write_text(f'{line}stake = "{stake}"', "utf-8")
    (half := tmp_path / "half.toml").write_text(line, "utf-8")
    for words in (["--config", both], ["--config", half, "--stake", stake]):
        result = lcrbox("settings", "--json", *words)
        if isinstance(expected, str):
            assert (result.status, expected in result.err) == (2, True)
        else:
            assert json.loads(result.out)["stake"]["value"] == expected
    table = Players(players=3, currency=currency or "$")
    refusal = table.ask(Set({"stake": stake}))
    if isinstance(expected, str):
        assert (expected in refusal, table.session.settings.stake) == (True, None)
    else:
        assert table.session.settings.stake == expected


@pytest.mark.parametrize(("currency", "field"), [("₩", "stake"), (" ", "currency")])
def test_a_currency_that_does_not_suit_gets_a_message_at_the_field(currency, field):
    with pytest.raises(BadForm) as refusal:
        read_form(Layers().choose({"stake": 0.25}), Seating(), {"currency": currency})
    assert refusal.value.faults[0].key == field


@pytest.mark.parametrize(
    ("language", "typed", "one", "two"),
    [
        ("en", "cookies", "cookie", "cookies"),
        ("en", "candies", "candy", "candies"),
        ("en", "Matches", "Match", "Matches"),
        ("en", "beans", "bean", "beans"),
        ("en", "kisses", "kiss", "kisses"),
        ("en", "penny / pence", "penny", "pence"),
        ("en", "ILS", "ILS", "ILS"),
        ("es", "galletas", "galleta", "galletas"),
        ("es", "frijoles", "frijol", "frijoles"),
        ("es", "bombones", "bombón", "bombones"),
        ("fr", "gâteaux", "gâteau", "gâteaux"),
        ("fr", "noix", "noix", "noix"),
        ("de", "Murmeln", "Murmel", "Murmeln"),
        ("de", "Nuss/Nüsse", "Nuss", "Nüsse"),
    ],
)
def test_a_typed_unit_has_its_singular(language, typed, one, two):
    currency = SETTINGS["currency"].read(typed)
    with speaking(language):
        assert (money(100, currency), money(200, currency)) == (f"1 {one}", f"2 {two}")
