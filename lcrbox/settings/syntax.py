"""Reads the text of a settings file as sections, assignments and mistakes, each with its line.

tomllib stops at the first mistake and gives no lines, so it is given one value at a time.
"""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from lcrbox.settings.values import SEPARATOR, without_invisibles

DOUBLE = '["\u201c\u201d\u201e\u00ab\u00bb]'
SINGLE = "['\u2018\u2019\u201a]"
# A quote counts only where a value can start or end, so O'Brien keeps its apostrophe.
STARTS = r"(?<![^\s=\[{,])"
ENDS = r"(?=\s*(?:[,\]}#=]|$))"
IN_DOUBLE = rf"{STARTS}{DOUBLE}(?P<double>(?:\\.|[^\\]){{0,999}}?){DOUBLE}{ENDS}"
IN_SINGLE = rf"{STARTS}(?!''){SINGLE}(?P<single>.{{0,999}}?){SINGLE}{ENDS}"
QUOTED_WORD = rf"(?:{DOUBLE}|{SINGLE})([\w.]+)(?:{DOUBLE}|{SINGLE})"
SECTION = r'\[\s*(?P<quote>"?)(?P<name>[^,=\s]+)(?P=quote)\s*\]'
# Without quotes, text such as `C#`, `Player #2` or `#Team, Ben` may be names.
HASH_IN_A_NAME = rf"[^#]*(?:\w#|#\d|# \d+ *(?:{SEPARATOR}|#|$)|#\w[^#]*{SEPARATOR})"
MOST_ENDINGS = 200  # Each line on which a value might end costs a parse of all of it.
PARSE_ERRORS = (ValueError, ArithmeticError, RecursionError)


class Section(NamedTuple):
    """A line such as `[pins]`."""

    line: int
    name: str


class Assignment(NamedTuple):
    """A key with its value, which may go on for more lines."""

    line: int
    key: str
    value: object


class Mistake(NamedTuple):
    """A line that cannot be read. A message puts the `key`, if any, before the `cause`."""

    line: int
    cause: str
    key: str = ""


def split_lines(text: str) -> list[str]:
    """Return the file's lines, with plain spaces for odd ones and nothing invisible."""
    text = without_invisibles(text).replace("\x1a", "")
    text = re.sub(r"[^\S\t\n\v\f\r\x85\u2028\u2029]", " ", text)
    # As in TOML, only CR or LF ends a comment.
    text = re.sub(r"#[^\r\n]*", lambda comment: " ".join(comment[0].splitlines()), text)
    return text.splitlines()


def statements(lines: list[str]) -> Iterator[Section | Assignment | Mistake]:
    """Yield what the lines say, in order. It goes on after a mistake."""
    at = 0
    while at < len(lines):
        tidy = _tidied(lines[at])
        key, _, source = map(str.strip, tidy.partition("="))
        length = 1
        if key and source:
            statement, length = _assignment(lines, at, source)
            yield statement
        elif section := re.fullmatch(SECTION, tidy):
            yield Section(at + 1, section["name"])
        # A block that is copied from a manual may bring its Markdown fence.
        elif tidy and not re.fullmatch(r"```\w*", tidy):
            yield Mistake(at + 1, "expected name = value, or a [section]")
        at += length


def _assignment(lines: list[str], at: int, source: str) -> tuple[Assignment | Mistake, int]:
    """Read the value that starts on a line, and count its lines. `source` is its tidied start."""
    line = at + 1
    key, _, as_typed = lines[at].partition("=")
    key = re.sub(QUOTED_WORD, r"\1", key).strip()
    with suppress(*PARSE_ERRORS):
        value, length = _first_value([as_typed, *lines[line:]])
        return Assignment(line, key, value), length
    try:
        value, length = _first_value(map(_tidied, [source, *lines[line:]]))
    except PARSE_ERRORS as error:
        if re.search(rf"[\[\]{{}}=]|{DOUBLE}|^{SINGLE}", source):
            cause = "lacks a quote, a comma or a bracket"
            return Mistake(_line_of(error, lines, at), cause, key), 1
        if key.lower() == "names" and re.match(HASH_IN_A_NAME, lines[at]):
            cause = 'has a # that may be in a name or start a comment; write ["Ann", "Ben #2"]'
            return Mistake(line, cause, key), 1
        # A word with no quotes, such as fast, has only one meaning.
        return Assignment(line, key, source), 1
    return Assignment(line, key, value), length


def _first_value(lines: Iterable[str]) -> tuple[object, int]:
    """Return the TOML value that the fewest of these lines make, and how many that is."""
    text = "value = "
    tries = 0
    for length, line in enumerate(lines, 1):
        text += f"{line}\n"
        if length > 1 and not re.search(r"\]|\'\'\'|\"\"\"", line):
            continue
        try:
            return tomllib.loads(text, parse_float=Decimal)["value"], length
        except tomllib.TOMLDecodeError as error:
            if "at end of document" not in str(error):
                raise
        tries += 1
        if tries == MOST_ENDINGS:
            break
    raise ValueError("never closed")


def _tidied(line: str) -> str:
    """Return the line with straight quotes and no comment."""

    def tidy(found: re.Match[str]) -> str:
        if found["double"] is not None:
            return f'"{found["double"]}"'
        if found["single"] is not None:
            return json.dumps(found["single"], ensure_ascii=False)
        return ""

    return re.sub(f"{IN_DOUBLE}|{IN_SINGLE}|#.*", tidy, line).strip()


def _line_of(error: Exception, lines: list[str], at: int) -> int:
    """Return the line where tomllib stopped, or the first if it ran into the next statement."""
    if place := re.search(r"at line (\d+)", str(error)):
        line = at + int(place[1])
        if not re.match(r"\s*(\[|[\w.]+\s*=)", lines[line - 1]):
            return line
    return at + 1
