"""Finds the language, country or currency that some text names, from Unicode's CLDR data.

Babel and each of its locales are slow to load on a Pi Zero, so the usual spellings need neither.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

# The CLDR gives these two-letter codes to groups of countries, and to test data.
NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}
# The CLDR lacks these everyday names, or Babel leaves them out.
NICKNAMES = {
    "GB": "england scotland wales northernireland britain greatbritain grossbritannien",
    "US": "america unitedstatesofamerica eeuu",
    "NL": "holland",
    "CZ": "czechrepublic",
    "TR": "turkey",
    "HK": "hongkong",
    "es": "castellano castilian",
}
# The CLDR has most of these signs only in the locale of their own country, and to search every
# locale would take minutes on a Pi Zero. A test compares this table with the CLDR.
SIGNS = {
    "$": "USD CAD AUD NZD MXN ARS CLP COP SGD HKD TWD",
    "£": "GBP",
    "¥": "JPY CNY",
    "kr": "DKK ISK NOK SEK",
    "Rs": "INR LKR MUR NPR PKR",
    "Fr": "CHF",
    **{"€": "EUR", "R$": "BRL", "₹": "INR", "US$": "USD", "RD$": "DOP", "S/": "PEN", "zł": "PLN"},
    **{"Kč": "CZK", "Ft": "HUF", "lei": "RON", "Rp": "IDR", "RM": "MYR", "Ksh": "KES"},
    **{"R": "ZAR", "₽": "RUB", "₴": "UAH", "₺": "TRY", "₸": "KZT", "₼": "AZN", "₾": "GEL"},
    **{"֏": "AMD", "؋": "AFN", "৳": "BDT", "฿": "THB", "៛": "KHR", "₭": "LAK", "₮": "MNT"},
    **{"₦": "NGN", "₵": "GHS", "GH₵": "GHS", "₡": "CRC", "₲": "PYG"},
}
WORDS = {
    "$": "dollar dollars dólar dólares bucks",
    "€": "euro euros",
    "£": "pound pounds pfund libra libras livre livres quid",
    "¥": "yen yens yenes",
}


@cache
def locale(language: str) -> "Locale | None":
    """Return a language's CLDR data, or None for a catalogue that the CLDR lacks."""
    from babel import Locale, UnknownLocaleError

    with suppress(UnknownLocaleError, ValueError):
        return Locale.parse(language, sep="-")
    return None


def _locales(languages: Sequence[str]) -> Iterator["Locale"]:
    return filter(None, map(locale, languages))


def _folded(name: str) -> str:
    """Drop letter case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("&", "and"))
    return "".join(filter(str.isalnum, letters))


def _nicknamed(name: str) -> str | None:
    return next((code for code, names in NICKNAMES.items() if name in names.split()), None)


def language(typed: str, offered: Sequence[str]) -> str | None:
    """Find the one of `offered` that a tag names, or a name in any of those languages."""
    tag = typed.lower().replace("_", "-")
    first = re.split(r"\W", tag)[0]
    if found := next((code for code in (tag, first) if code in offered), None):
        return found
    from babel.core import get_global

    alias = get_global("language_aliases").get(first) or _nicknamed(first)
    if alias in offered:
        return str(alias)
    for each in _locales(offered):
        for code, name in each.languages.items():
            if _folded(name) in (_folded(tag), _folded(first)):
                tags = (code.lower().replace("_", "-"), code.partition("_")[0])
                return next((code for code in tags if code in offered), None)
    return None


@cache
def is_country(code: str) -> bool:
    """Whether this is a country's two-letter code, in capitals."""
    from babel import Locale

    return code.isalpha() and code in Locale("en").territories and code not in NOT_COUNTRIES


def country(typed: str, languages: Sequence[str]) -> str | None:
    """Find the two-letter code for a three-letter code, or for a name in one of `languages`."""
    from babel.core import get_global

    wanted = _folded(typed.lower().removeprefix("the "))
    codes = get_global("territory_aliases").get(wanted.upper(), ())
    is_a_code = len(codes) == 1 and wanted.isalpha()
    code = codes[0] if is_a_code else _nicknamed(wanted)
    if code:
        return code if is_country(code) else None
    for each in _locales(languages):
        for code, name in each.territories.items():
            if _folded(name) == wanted and is_country(code):
                return str(code)
    return None


@lru_cache(maxsize=1)
def countries(language: str) -> dict[str, str]:
    """Return each country's name in a language, by its code, in the order of the names."""
    from babel import Locale

    names = (locale(language) or Locale("en")).territories
    codes = sorted(filter(is_country, names), key=lambda code: _folded(names[code]))
    return {code: names[code] for code in codes}


def initial(name: str) -> str:
    """Return the letter that a name is listed under."""
    return _folded(name)[:1].upper()


def plain_sign(currency: str) -> str:
    """Return the spelling in SIGNS, so that `Kr.` is `kr`. Other text stays as it is."""
    sign = unicodedata.normalize("NFKC", currency).removesuffix(".")
    return next((each for each in SIGNS if each[1:] and each.lower() == sign.lower()), sign)


def has_symbol(text: str) -> bool:
    """Whether the text has a currency sign in it, such as $ or €."""
    return any(unicodedata.category(letter) == "Sc" for letter in text)


def currencies(currency: str) -> list[str]:
    """Return the ISO code of each currency that a sign or a code may stand for."""
    if (sign := plain_sign(currency)) in SIGNS:
        return SIGNS[sign].split()
    if not (has_symbol(sign) or re.fullmatch("[A-Z]{3}", sign)):
        return []
    from babel import Locale

    english = Locale("en")
    if sign in english.currencies:
        return [sign]
    return [code for code, symbol in english.currency_symbols.items() if symbol == sign]


def decimals(currency: str) -> list[int]:
    """Return the number of decimals of each currency that this may be, the likeliest first."""
    sign = sign_for(currency)
    if sign in ("$", "€", "£"):
        return [2]
    if not (codes := currencies(sign)):
        return []
    from babel.numbers import get_currency_precision

    return [get_currency_precision(code) for code in codes]


def sign_for(word: str) -> str:
    """Return $ for `dollars`, and USD for `usd`. Other text stays as it is."""
    if word.upper() in " ".join(SIGNS.values()).split():
        return word.upper()
    return next((sign for sign, words in WORDS.items() if word.lower() in words.split()), word)


def is_same_currency(one: str, other: str) -> bool:
    """Whether two signs, codes or words may stand for one currency."""
    one = sign_for(one)
    other = sign_for(other)
    return one.casefold() == other.casefold() or bool({*currencies(one)} & {*currencies(other)})
