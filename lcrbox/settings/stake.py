"""Reads an amount of money as people write it, with any currency sign that is in it."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from lcrbox.settings import locales
from lcrbox.settings.values import BadValue, quoted, text, without_invisibles
from lcrbox.translatable import N_

MOST_STAKE = 1_000_000_000  # In some currencies a million is a small amount.
LONGEST_CURRENCY = 12
DEFAULT_CURRENCY = "$"
FOR_FUN = {"fun", "for fun", "just for fun", "free", "nothing"}
# The box has these words in every language.
COUNTED = {"sweet": "sweets", "sweets": "sweets", "point": "points", "points": "points"}
# Each small coin is given with the sign that it implies, if there is only one.
HUNDREDTHS = {"p": "£", "pence": "£"} | dict.fromkeys(
    ("¢", "c", "ct", "cts", "cent", "cents", "centime", "centimes", "céntimos", "centavos"), ""
)
# A point belongs to the sign in `kr.25`, and to the number in `$.25`. German writes 5 as `5,-`.
PARTS = re.compile(
    r"(?P<before>[^\d.,]*(?:(?<=[^\W\d])\.)?) ?(?P<number>[.,]?\d(?:[\d.,'\u2019 ]*\d)?)"
    r"(?:[.,][-\u2013]+)?(?P<after>\D*)"
)
# India groups the higher digits in twos.
NUMBER = re.compile(
    r"(?P<whole>\d{0,20}|[1-9]\d{0,2}(?P<mark>[.,'\u2019 ])(?:\d{2,3}(?P=mark)){0,5}\d{3})"
    r"(?:(?!(?P=mark))[.,](?P<part>\d{1,9}))?"
)
# Spain writes a half as 0'50. Before three digits, that mark is the Swiss one for thousands.
SPANISH_POINT = r"(?<=\d)['\u2019](?=\d\d?(?!\d))"
# The mark in such a number may be for thousands or for decimals.
AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Amount(Decimal):
    """A stake as it was typed. `with_currency` makes a plain number of it."""

    currency = ""
    is_in_cents = False
    number = ""


def money(value: object) -> Amount | None:
    """Read a stake, such as `0,25 €` or `50p`. It is None for a game that is just for fun."""
    typed = " ".join(unicodedata.normalize("NFKC", without_invisibles(str(value))).split())
    if isinstance(value, Decimal) and "E" in typed and abs(value.adjusted()) < 20:
        typed = f"{value:f}"  # TOML allows a form such as 2e4.
    typed = re.sub(SPANISH_POINT, ",", typed)
    if typed.lower() in FOR_FUN:
        return None
    if not (parts := _parts(typed)):
        raise BadValue(N_("must be a plain amount such as 0.25, not {value}"), value=quoted(value))
    number, sign = parts
    is_in_cents = sign.lower() in HUNDREDTHS
    whole = re.sub(r"\D", "", number["whole"])
    # An ambiguous number is read as thousands, until its currency says otherwise.
    point = "" if AMBIGUOUS.fullmatch(number[0]) else "."
    exponent = "e-2" if is_in_cents else ""
    amount = Amount(f"{whole}{point}{number['part'] or ''}{exponent}")
    _check_cents(amount, typed)
    amount.currency = HUNDREDTHS.get(sign.lower(), sign)
    amount.is_in_cents = is_in_cents
    amount.number = number[0]
    return amount or None


def _check_cents(amount: Decimal, typed: str) -> None:
    if amount > MOST_STAKE or amount * 100 % 1:
        cause = N_("must be whole cents, from 0.01 to {most}, not {value}")
        raise BadValue(cause, most=MOST_STAKE, value=typed)


def _parts(typed: str) -> tuple[re.Match[str], str] | None:
    """Split an amount into its number and its sign. An unknown word could mean anything."""
    parts = PARTS.fullmatch(typed)
    if not parts:
        return None
    number = NUMBER.fullmatch(parts["number"])
    if not number:
        return None
    before = parts["before"].strip()
    after = parts["after"].strip()
    if before and after and not locales.is_same_currency(before, after):
        return None
    sign = locales.sign_for(before or after)
    if word := COUNTED.get(sign.lower()):
        return number, word
    is_known = not sign or sign.lower() in HUNDREDTHS or locales.currencies(sign)
    return (number, sign) if is_known else None


def with_currency(given: Mapping[str, Any], in_force: Mapping[str, Any]) -> dict[str, Any]:
    """Settle the stake and the currency together. One that is not given is as `in_force`."""
    settled = dict(given)
    typed = given.get("stake")
    try:
        if isinstance(typed, Amount) and typed.currency:
            _check_sign(typed, settled.setdefault("currency", typed.currency))
        currency = settled.get("currency", in_force.get("currency", DEFAULT_CURRENCY))
        if isinstance(typed, Amount):
            settled["stake"] = _amount_in(currency, typed)
        if settled.keys() & {"stake", "currency"}:
            _check_payable(settled.get("stake", in_force.get("stake")), currency)
    except BadValue as fault:
        raise fault.of("stake") from None
    return settled


def _check_sign(typed: Amount, currency: str) -> None:
    if not locales.is_same_currency(typed.currency, currency):
        cause = N_("is in {sign}, but the currency is {currency}")
        raise BadValue(cause, sign=typed.currency, currency=currency)


def _amount_in(currency: str, typed: Amount) -> Decimal:
    """Return a typed stake as a plain number of this currency.

    The currency's own number of decimals decides what `1,000` and `25c` mean.
    """
    if typed.is_in_cents and 2 not in locales.decimals(currency):
        raise BadValue(N_("is in cents, and {currency} has none"), currency=currency)
    if not AMBIGUOUS.fullmatch(typed.number):
        return Decimal(typed)
    match locales.decimals(currency):
        case [0, *_]:
            return Decimal(typed)
        case [3, *_]:
            _check_cents(typed / 1000, typed.number)
            return typed / 1000
    cause = N_("{value} is ambiguous: write a thousand as 1000, and cents as 1.25")
    raise BadValue(cause, value=typed.number)


def _check_payable(stake: Decimal | None, currency: str) -> None:
    if stake and stake % 1 and set(locales.decimals(currency)) == {0}:
        cause = N_("must be a whole number, as {currency} has no cents, not {value}")
        raise BadValue(cause, currency=currency, value=f"{stake:.2f}")


def sign_or_word(value: object) -> str:
    """Read a currency. A word may have both its forms, as in `cookie/cookies`."""
    forms = word_forms(str(value))
    typed = "/".join(map(text(LONGEST_CURRENCY), forms or [value]))
    if _parts(typed):
        cause = N_("must be a sign or a word, and {value} is an amount, which belongs in the stake")
        raise BadValue(cause, value=quoted(typed))
    return typed


def word_forms(currency: str) -> tuple[str, ...]:
    """Return the singular and the plural of a currency that has both, or else nothing."""
    both = re.fullmatch(r"\s*(\w[^/]*\w)\s*/\s*(\w[^/]*\w)\s*", currency)
    return both.groups() if both else ()
