"""Translates wording into the table's language. Outside `speaking`, the language is English.

English needs no catalogue. Other languages are read from their .po files, so there is no compiled
copy that could go out of date.
"""

import gettext
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from lcrbox.settings.locales import locale
from lcrbox.settings.model import CATALOGUES, ENGLISH
from lcrbox.settings.values import N_ as N_

if TYPE_CHECKING:
    from babel import Locale

Returned = TypeVar("Returned")
Arguments = TypeVarTuple("Arguments")

_language = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Makes a language the current one, within a `with` block."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def is_english() -> bool:
    """Returns whether nothing needs translating."""
    return _language.get() == ENGLISH


def _(message: str) -> str:
    """Translates English into the current language."""
    # In a catalogue, the empty string stands for the header.
    return message and _translations(current()).gettext(message)


def pgettext(context: str, message: str) -> str:
    """Translates English that means different things in different places."""
    return _translations(current()).pgettext(context, message)


def ngettext(one: str, many: str, count: int, context: str = "") -> str:
    """Translates English that has a singular and a plural, and picks the form for `count`."""
    if context:
        return _translations(current()).npgettext(context, one, many, count)
    return _translations(current()).ngettext(one, many, count)


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    write_mo(compiled, read_po((CATALOGUES / f"{language}.po").read_text("utf-8-sig").split("\n")))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def cached_by_language(
    most: int,
) -> Callable[[Callable[[*Arguments], Returned]], Callable[[*Arguments], Returned]]:
    """Works like `lru_cache`, but keeps a separate result for each language."""

    def decorate(function: Callable[[*Arguments], Returned]) -> Callable[[*Arguments], Returned]:
        cached = lru_cache(most)(lambda language, arguments: function(*arguments))
        return lambda *arguments: cached(_language.get(), arguments)

    return decorate


def current() -> str:
    """Returns the current language's code."""
    return _language.get()


def cldr() -> "Locale":
    """Returns Unicode's data for the language, or for English if it has none."""
    from babel import Locale

    return locale(_language.get()) or Locale(ENGLISH)


@cache
def language_name(code: str) -> str:
    """Returns a language's name for itself."""
    if code == ENGLISH:
        return "English"
    name = getattr(locale(code), "display_name", None) or code
    return name[0].upper() + name[1:]


def espeak_voice(code: str) -> str:
    """Returns the synthesizer's name for a language."""
    with speaking(code):
        # Translators: a name from `espeak-ng --voices`. Leave CODE if it is this file's name.
        return pgettext("espeak-ng voice", "CODE").replace("CODE", code)


def language_tag(code: str) -> str:
    """Returns the browsers' name for a language."""
    with speaking(code):
        # Translators: for browsers, such as pt-BR. Leave CODE if it is this file's name.
        return pgettext("BCP 47 tag", "CODE").replace("CODE", code)


def listed(items: Sequence[str]) -> str:
    """Returns "Ann, Ben and Cy"."""
    if is_english():  # A plain English game does not wait for Babel to load.
        return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
    from babel.lists import format_list

    return format_list(items, locale=cldr())
