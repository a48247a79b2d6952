"""Reads single values, from TOML or typed text. Each reader raises BadValue with the cause."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Self, TypeVar

from lcrbox.settings import locales
from lcrbox.settings.seating import MAX_SEATS
from lcrbox.translatable import N_ as N_

T = TypeVar("T")
ValueReader = Callable[[object], T]

NOTHING = {"", "none", "no", "off", "false", "unwired", "auto"}
DISPLAY_ADDRESSES = (0x3C, 0x3D)
I2C_PINS = {"SDA": 2, "SCL": 3}
HAT_I2C_PINS = (0, 1)
LAST_PIN = 27
LONGEST_NAME = 200
LONGEST_QUOTE = 30
# These are commas and semicolons, as Latin, Chinese, Japanese and Arabic keyboards type them.
SEPARATORS = ",;\uff0c\uff1b\u3001\uff64\ufe50\ufe51\ufe54\u060c\u061b"
SEPARATOR = f"[{SEPARATORS}]"
# In `Ann" "Ben`, a quote closes that no word has opened. In `Big "Al" 'Jr'`, one has.
MISSING_COMMA = r"(?:(?! [\"'\u2018\u201c\u201e]).)*[\"'\u2019\u201d] ?[\"'\u2018\u201c]."

PERCENT = "%|percent|per cent"
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
# These are other ways to type an option, written with no spaces or hyphens.
SPELLINGS = {
    "on": "true yes y 1 enabled ja an ein sí si oui",
    "off": "false no n 0 disabled none mute muted nein aus non",
    "relaxed": "slow",
    "normal": "medium standard default",
    "fast": "quick",
    "classic": "standard normal original default",
    "dot-to-win": "dotstowin dot2win",
    "wild": "wilds lcrwild",
    "wild-dot-to-win": "wilddotstowin dottowinwild wild+dottowin wild,dottowin wildanddottowin",
    "coins": "coin cash",
    "network": "wifi wlan lan home homenetwork",
    "hotspot": "accesspoint ap",
    "i2s": "max98357 max98357a",
    "lights": "light leds",
    "clockwise": "cw",
    "anticlockwise": "counterclockwise ccw acw",
    "0": "0° 0degrees none no false",
    # luma counts quarter turns, so its users write 2 for 180.
    "180": "180° 180degrees upsidedown 2",
}


class BadValue(ValueError):
    """A value that a setting cannot have.

    The `cause` and its `fields` stay apart, so that a page can give them in its language.
    """

    def __init__(self, cause: str, **fields: object) -> None:
        super().__init__(cause.format(**fields))
        self.cause = cause
        self.fields = fields
        self.subject = ""
        self.key = ""

    def of(self, setting: str, *, at_field: bool = True) -> Self:
        """Name the setting at fault. A page shows the cause beside the field that `key` names."""
        self.subject = setting
        self.key = setting if at_field else ""
        return self

    def __str__(self) -> str:
        return f"{self.subject} {self.args[0]}".lstrip()


def without_invisibles(text: str) -> str:
    """Remove the byte-order marks and zero-width spaces that pasted text often has."""
    return text.replace("\ufeff", "").replace("\u200b", "")


def split_list(typed: str) -> list[str]:
    """Split a list that is typed as text. The file, the flags and the pages all use this rule."""
    lines = filter(None, map(str.strip, typed.splitlines()))
    return [item for line in lines for item in re.split(SEPARATOR, line.rstrip(SEPARATORS))]


def _word(value: object) -> str:
    return without_invisibles(str(value)).strip().lower()


def quoted(value: object) -> str:
    """Return a value in quotes for a message, cut short if it is long."""
    text = str(value)
    if len(text) > LONGEST_QUOTE:
        text = f"{text[:LONGEST_QUOTE]}..."
    return repr(text)


def closest(word: str, known: Iterable[str]) -> str:
    """Return the known word that this may be a slip for, or an empty string."""
    import difflib

    return "".join(difflib.get_close_matches(word, list(known), n=1))


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return "; did you mean ...?" for the end of a message, if a known word is close."""
    close = closest(word, known)
    return f"; did you mean {close}?" if close else ""


def optional(read: ValueReader[T]) -> ValueReader[T | None]:
    """Return a reader that also takes words such as "none" and "off", and gives None."""

    def read_or_none(value: object) -> T | None:
        return None if _word(value) in NOTHING else read(value)

    return read_or_none


def whole(least: int, most: int, unit: str = "") -> ValueReader[int]:
    """Return a reader of whole numbers. `unit` is a pattern for what may follow one."""

    def read(value: object) -> int:
        word = re.sub(f" ?({unit})$", "", _word(value))
        if word in NUMBER_WORDS:
            word = str(NUMBER_WORDS.index(word))
        match = re.fullmatch(r"\+?(\d{1,9})([.,]00?)?", word)
        if not match or not least <= int(match[1]) <= most:
            cause = N_("must be a whole number from {least} to {most}, not {value}")
            raise BadValue(cause, least=least, most=most, value=quoted(value))
        return int(match[1])

    return read


def _squeezed(value: object) -> str:
    """Drop what people put between the parts of a word: `anti-clockwise`, `SSD 1306`."""
    word = unicodedata.normalize("NFKC", _word(value))
    return re.sub(r"(?<=.)[-\s_\u2010-\u2014]+", "", word)


def _means(value: object, option: str) -> bool:
    return _squeezed(value) in (_squeezed(option), *SPELLINGS.get(option, "").split())


def one_of(options: Iterable[T]) -> ValueReader[T]:
    """Return a reader of these options, in any of their usual spellings."""
    names = {str(option): option for option in options}

    def read(value: object) -> T:
        if (word := _word(value)) in names:
            return names[word]
        for name, option in names.items():
            if _means(value, name):
                return option
        cause = N_("must be one of {options}, not {value}")
        if close := closest(word, names):
            cause = N_("must be one of {options}, not {value}; did you mean {close}?")
        raise BadValue(cause, options=", ".join(names), value=quoted(value), close=close)

    return read


def list_of(read_item: ValueReader[T], *, unique: bool) -> ValueReader[tuple[T, ...]]:
    """Return a reader of a TOML list, or of a list that is typed as text."""

    def read(value: object) -> tuple[T, ...]:
        if not isinstance(value, list | tuple):
            value = _typed_items(str(value), unique)
        if len(value) > MAX_SEATS:
            cause = N_("has {count} entries, and {most} is the most")
            raise BadValue(cause, count=len(value), most=MAX_SEATS)
        items = tuple(map(read_item, value))
        for item in items:
            if unique and items.count(item) > 1:
                raise BadValue(N_("has {value} twice"), value=item)
        return items

    return read


def _typed_items(typed: str, unique: bool) -> list[str]:
    if not unique:
        # Names are the only list that is not unique. "No" and "Tom and Jo" may each be one.
        return split_list(typed) if _word(typed) else []
    if _word(typed) in NOTHING:
        return []
    return split_list(_with_commas(typed))


def _with_commas(typed: str) -> str:
    """Rewrite `4 5 6`, `4, 5 and 6` and `4-6` as `4,5,6`."""

    def every(ends: re.Match[str]) -> str:
        return ",".join(map(str, range(int(ends[1]), int(ends[2]) + 1))) or ends[0]

    typed = re.sub(r"\b(\d\d?) ?(?:-|\u2013|to) ?(\d\d?)\b", every, typed.strip("[] "))
    return re.sub(r",? (?:and|&) |(?<=\d) +(?=\w)", ",", typed)


def text(longest: int) -> ValueReader[str]:
    """Return a reader of short text, which tidies its spaces."""

    def read(value: object) -> str:
        if not isinstance(value, str | int) or isinstance(value, bool):
            raise BadValue(N_("must be text in quotes, not {value}"), value=quoted(value))
        tidy = unicodedata.normalize("NFC", " ".join(without_invisibles(str(value)).split()))
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
            cause = N_("has a character that cannot be shown, in {value}")
            raise BadValue(cause, value=quoted(value))
        if re.match(MISSING_COMMA, tidy):
            raise BadValue(N_("lacks a comma in {value}"), value=quoted(value))
        if len(tidy) > longest:
            cause = N_("allows {most} letters, and {value} has {count}")
            raise BadValue(cause, most=longest, value=quoted(value), count=len(tidy))
        return tidy

    return read


def switch(value: object) -> bool:
    """Read true or false, or a word that means one of them."""
    if not (_means(value, "on") or _means(value, "off")):
        raise BadValue(N_("must be true or false, not {value}"), value=quoted(value))
    return _means(value, "on")


def language(offered: Sequence[str]) -> ValueReader[str]:
    """Return a reader of a language's tag or name, which gives one of `offered`."""
    return lambda value: locales.language(_word(value), offered) or one_of(offered)(value)


def country(languages: Sequence[str]) -> ValueReader[str]:
    """Return a reader of a country's code, or of its name in one of `languages`."""

    def read(value: object) -> str:
        code = _word(value).upper().replace(".", "")
        if code == "UK":
            return "GB"
        if locales.is_country(code):
            return code
        if not (found := locales.country(_word(value), languages)):
            cause = "must be a country's code, such as US or GB, or a country's name, not {value}"
            raise BadValue(cause, value=quoted(value))
        return found

    return read


def pin(value: object) -> int:
    """Read a BCM number, such as `17` or `GPIO 17`. The I2C pins are refused."""
    number = whole(0, LAST_PIN)(re.sub(r"^(gpio|bcm|gp)[ _]?", "", _word(value)))
    if number in (*I2C_PINS.values(), *HAT_I2C_PINS):
        raise BadValue("cannot use GPIO {pin}, which is reserved for I2C", pin=number)
    return number


def address(value: object) -> int:
    """Read the display's I2C address, in any form that is printed on displays."""
    for known in DISPLAY_ADDRESSES:
        # Some displays are labelled with the address shifted left by one bit: 0x78 for 0x3C.
        for number in (known, known * 2):
            if _word(value) in (str(number), f"{number:x}", f"{number:x}h", f"{number:#x}"):
                return known
    raise BadValue("must be 0x3C or 0x3D (printed on some displays as 0x78 or 0x7A)")


def plain(value: object) -> object:
    """Return a value as JSON holds it. The value's reader accepts that form."""
    if isinstance(value, tuple):
        return list(value)
    return float(value) if isinstance(value, Decimal) else value


def as_text(value: object) -> str:
    """Return a value as a person would type it. The value's reader accepts that form."""
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    return "" if value is None else str(value)
