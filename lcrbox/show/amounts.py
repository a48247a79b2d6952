"""Formats money and counts, for writing and for speech."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

from lcrbox.money import Mark, Payment, Stake
from lcrbox.night.scores import Pot
from lcrbox.settings.locales import currencies, has_symbol, plain_sign
from lcrbox.settings.stake import word_forms
from lcrbox.show import pronounce
from lcrbox.show.language import _, cached_by_language, cldr, current, is_english, ngettext

NO_BREAK = "\N{NO-BREAK SPACE}"
# English readers expect these signs after the number.
SIGNS_THAT_FOLLOW = "¢₽₫₴₸₾֏"
# These turn the usual plural endings of each language into the singular, and the first that fits
# is used. The owner can type both forms of any other word.
SINGULARS = {
    "en": (
        (r"(?<=[su])s$", "s"),
        (r"(cook|brown|smart|sweet|\bp|\bt)ies$", r"\1ie"),
        (r"ies$", "y"),
        (r"(ch|sh|x|ss|ato)es$", r"\1"),
        (r"s$", ""),
    ),
    "es": (
        (r"ones$", "ón"),
        (r"([aeiou])ces$", r"\1z"),
        (r"([aeiou][lrnd])es$", r"\1"),
        (r"s$", ""),
    ),
    "fr": ((r"(?<=[^oi])s$|(?<=[ae]u)x$", ""),),
    "de": ((r"(?<=[^su])s$|(?<=el)n$", ""), (r"(keks|punkt|stein|chip)e$", r"\1")),
}

AMOUNT = r"(?P<whole>\d+(?:[.,\xa0\u202f]\d{3})*)(?:[.,](?P<cents>\d\d))?(?!\d)"
# These find what may be a currency. After a plain space, a point is the end of the sentence.
SIGN_FIRST = re.compile(rf"(?<![^\s+(-])(?P<sign>[^\s\d+(-]{{0,3}}[^\s\w,:])\xa0?{AMOUNT}")
SIGN_LAST = re.compile(rf"{AMOUNT}(?P<sign>\xa0[^\W\d]+\.|\s?[^\s\d.,:;!?)]+)")
# A synthesizer may read each group of digits alone. The pattern must not match an IP address.
GROUPED = re.compile(r"(?<![\d.])\d{1,3}(?:[.\xa0\u202f]\d{3})+(?![\d:]|\.\d)")
# Without a comma between the numbers, "Player 20 5 dollars" sounds like 25.
BETWEEN_NUMBERS = re.compile(r"(?<=\d) (?=\d)")


def tokens(count: int) -> str:
    """Returns "1 token" or "3 tokens"."""
    return ngettext("{count} token", "{count} tokens", count).format(count=count)


def rolls(count: int) -> str:
    """Returns "1 roll" or "3 rolls"."""
    return ngettext("{count} roll", "{count} rolls", count).format(count=count)


def players(count: int) -> str:
    """Returns "1 player" or "3 players"."""
    return ngettext("{count} player", "{count} players", count).format(count=count)


def seats(count: int) -> str:
    """Returns "1 seat" or "3 seats"."""
    return ngettext("{count} seat", "{count} seats", count).format(count=count)


def percent(number: object) -> str:
    """Returns a percentage, spaced as the language has it."""
    return _("{number}%").format(number=number)


def money(cents: int, currency: str) -> str:
    """Returns an amount as the language writes it, such as $0.25, 0,25 € or 3 sweets."""
    number = _number(cents)
    if currency == "sweets":
        return ngettext("{amount} sweet", "{amount} sweets", _count(cents)).format(amount=number)
    if currency == "points":
        return ngettext("{amount} point", "{amount} points", _count(cents)).format(amount=number)
    if currency[-1:].isalpha() or not currency:
        return f"{number} {_unit(currency, cents)}".strip()
    is_sign = has_symbol(currency) or currencies(currency)
    is_first = is_english() or cldr().currency_formats["standard"].pattern.startswith("¤")
    if currency == "¢":
        return f"{number}¢"
    if not (is_sign and is_first) or currency in SIGNS_THAT_FOLLOW:
        return f"{number}{NO_BREAK}{currency}"
    gap = "" if has_symbol(currency[-1]) else NO_BREAK
    return f"{currency}{gap}{number}"


def _unit(currency: str, cents: int) -> str:
    """Returns the form of a typed word that goes with this amount."""
    is_one = abs(cents) == 100
    if forms := word_forms(currency):
        singular, plural = forms
        return singular if is_one else plural
    if is_one and len(currency) > 3 and not currency.isupper():
        for ending, replacement in SINGULARS.get(current(), ()):
            if re.search(ending, currency, re.IGNORECASE):
                return re.sub(ending, replacement, currency, flags=re.IGNORECASE)
    return currency


def typed(amount: Decimal) -> str:
    """Returns an amount for a field of a form. Its two decimals keep it from being ambiguous."""
    return _number(int(amount * 100), has_decimals=True)


def _number(cents: int, has_decimals: bool = False) -> str:
    amount = Decimal(cents) / 100
    has_decimals = has_decimals or bool(cents % 100)
    if is_english():  # With no mark for thousands, a plain English box needs no Babel.
        return f"{amount:.2f}" if has_decimals else f"{amount:.0f}"
    from babel.numbers import format_decimal

    pattern = cldr().decimal_formats[None].pattern.partition(".")[0]
    if has_decimals:
        pattern += ".00"
    return format_decimal(amount, pattern, cldr())


def _count(cents: int) -> int:
    """Catalogues count only in whole numbers, so this gives one with the amount's plural form."""
    if not cents % 100:
        return cents // 100
    return 1 if not is_english() and cldr().plural_form(Decimal(cents) / 100) == "one" else 2


def worth(tokens: int, stake: Stake | None) -> str:
    """Returns the tokens' value as money, or an empty string if the game has no stake."""
    return money(tokens * stake.cents, stake.currency) if stake else ""


def signed(cents: int, currency: str) -> str:
    """Returns an amount with + or - before it."""
    sign = "-" if cents < 0 else "+"
    return sign + money(abs(cents), currency)


def net(sums: Iterable[tuple[str, int]]) -> str:
    """Word what someone has won or lost in each currency. It is empty if that is nothing."""
    return ", ".join(signed(cents, currency) for currency, cents in sums if cents)


def pot(biggest: Pot) -> str:
    """Returns a pot as money, or as tokens if it had no stake."""
    return money(biggest.cents, biggest.currency) if biggest.cents else tokens(biggest.tokens)


def payment(due: Payment, names: Mapping[int, str], mark: Mark | None = None) -> str:
    """Word a payment that is due, or with a `mark` one that was paid or forgiven."""
    form = _("{payer} pays {payee} {amount}")
    if mark and mark.is_forgiven:
        form = _("{payee} forgave {payer} {amount}")
    elif mark:
        form = _("{payer} paid {payee} {amount}")
    amount = money(due.cents, due.currency)
    return form.format(payer=names[due.payer], payee=names[due.payee], amount=amount)


@cached_by_language(16)
def readable(text: str) -> str:
    """Prepares text for a synthesizer, which would say $0.25 as "dollar zero point two five"."""
    text = SIGN_LAST.sub(_in_words, SIGN_FIRST.sub(_in_words, text))
    text = GROUPED.sub(lambda number: re.sub(r"\D", "", number[0]), text)
    text = BETWEEN_NUMBERS.sub(", ", pronounce.letters(text))
    return pronounce.numbers(text).replace(NO_BREAK, " ")


def _in_words(found: re.Match[str]) -> str:
    whole = int(re.sub(r"\D", "", found["whole"]))
    cents = int(found["cents"] or 0)
    sign = plain_sign(found["sign"].strip())
    if not (units := _units(sign, whole or _count(cents))):
        return found[0]
    hundredths = _hundredths(sign, cents)
    if not whole and cents:
        if hundredths:
            return hundredths.format(count=cents)
        return units.format(count=_number(cents))
    # Where the small coin has no name, people say "2 kroner 50".
    rest = f" {hundredths or '{count}'}".format(count=cents) if cents else ""
    return units.format(count=whole) + rest


def _units(sign: str, count: int) -> str:
    """Returns a currency's common word or else its full name, after a field for the count."""
    common = {
        "$": ngettext("{count} dollar", "{count} dollars", count),
        "€": ngettext("{count} euro", "{count} euros", count),
        "£": ngettext("{count} pound", "{count} pounds", count),
        "¥": ngettext("{count} yen", "{count} yen", count),
        "¢": ngettext("{count} cent", "{count} cents", count),
        "kr": ngettext("{count} krone", "{count} kroner", count),
        "Fr": ngettext("{count} franc", "{count} francs", count),
        # Translators: the currency of Brazil.
        "R$": ngettext("{count} real", "{count} reais", count),
        **dict.fromkeys(("Rs", "₹"), ngettext("{count} rupee", "{count} rupees", count)),
    }
    if sign in common:
        return common[sign]
    if not (codes := currencies(sign)):
        return ""
    if sign.isalpha() and codes[0] in ("EUR", "GBP"):
        return common["€"] if codes[0] == "EUR" else common["£"]
    from babel.numbers import get_currency_name

    # The no-break space tells `pronounce.numbers` that a noun follows.
    return f"{{count}}{NO_BREAK}{get_currency_name(codes[0], count, cldr())}"


def _hundredths(sign: str, count: int) -> str:
    if sign in ("£", "GBP"):
        return ngettext("{count} penny", "{count} pence", count)
    if sign in ("€", "EUR"):
        # Translators: a hundredth of a euro.
        return ngettext("{count} cent", "{count} cents", count, "of a euro")
    if sign == "R$":
        return ngettext("{count} centavo", "{count} centavos", count)
    if sign.endswith("$") or sign == "USD":
        # Translators: a hundredth of a dollar.
        return ngettext("{count} cent", "{count} cents", count)
    return ""
