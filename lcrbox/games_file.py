"""Reads a JSON file of games, one game at a time, so that the file may be of any length.

`ijson.items` would be shorter. But it takes 250 MB for 10 kB of brackets, and when its compiled
parser reads a file by itself, a number with thousands of digits can crash Python.
"""

import codecs
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, BinaryIO

import ijson

from lcrbox.errors import BadInput

# These limits are for one game, which is all that is in memory.
MOST_BYTES = 64 * 2**20  # This allows over 250,000 rolls at 60 seats.
MOST_BRACKETS = 1_000_000  # A real game never reaches this, and each bracket costs memory.
MOST_IN_A_ROW = 1_000_000  # This limits the values that have no bracket between them.
DEEPEST = 1_000
TOO_MUCH = "too deeply nested, or too big, to be a list of games"

CHUNK = 2**17
# This much of the file's start is kept, to find the line and column of a syntax error.
PREFIX_LENGTH = 2**20
# ijson's compiled parser raises SystemError for a number with thousands of digits.
NOT_JSON = (ijson.JSONError, ValueError, ArithmeticError, SystemError)


def read_records(file: BinaryIO) -> Iterator[Any]:
    """Yield each item of the file's list, or else its only value."""
    source = _Source(file)
    games_read = 0
    try:
        for record in _records(source.events()):
            yield record
            source.game_length = 0
            games_read += 1
    except NOT_JSON:
        fault = _syntax_error(source.prefix) or f"not JSON in or after game {games_read or 1}"
        raise BadInput(f"{fault}; save the output of 'lcrbox history --json'") from None
    except MemoryError:
        raise BadInput(TOO_MUCH) from None


class _Source:
    """Feeds a file to the streaming parser."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.prefix = ""
        self.game_length = 0

    def events(self) -> Iterator[tuple[str, Any]]:
        found = ijson.sendable_list()
        parser = ijson.basic_parse_coro(found)
        try:
            for text in self._texts():
                parser.send(text.encode())
                yield from found
                found.clear()
            parser.close()
            yield from found
        finally:
            # A parser that is left open would print a traceback later.
            with suppress(ijson.JSONError):
                parser.close()

    def _texts(self) -> Iterator[str]:
        first = self._file.read(CHUNK)
        chunks = chain([first], iter(partial(self._file.read, CHUNK), b""))
        # Windows may add a byte-order mark, write UTF-16, or save a name in another encoding.
        for text in codecs.iterdecode(chunks, json.detect_encoding(first), errors="replace"):
            if len(self.prefix) < PREFIX_LENGTH:
                self.prefix += text
            self.game_length += len(text)
            if self.game_length > MOST_BYTES:
                raise BadInput(f"too big: the limit is {MOST_BYTES // 2**20} MB for one game")
            yield text


def _records(events: Iterator[tuple[str, Any]]) -> Iterator[Any]:
    is_in_the_list = False
    for kind, value in events:
        if kind == "start_array" and not is_in_the_list:
            is_in_the_list = True
        elif kind != "end_array":
            yield _next_value(chain([(kind, value)], events))


def _next_value(events: Iterator[tuple[str, Any]]) -> Any:
    builder = ijson.ObjectBuilder()
    depth = 0
    brackets = 0
    in_a_row = 0
    for kind, value in events:
        builder.event(kind, value)
        if kind in ("start_map", "start_array"):
            depth += 1
            brackets += 1
            in_a_row = 0
        elif kind in ("end_map", "end_array"):
            depth -= 1
            in_a_row = 0
        else:
            in_a_row += 1
        if depth > DEEPEST or in_a_row > MOST_IN_A_ROW:
            raise BadInput(TOO_MUCH)
        if brackets > MOST_BRACKETS:
            raise BadInput("too many lists and objects to be a list of games")
        if not depth:
            break
    # The builder refers to itself, so a value left in it would wait for the garbage collector.
    return vars(builder).pop("value")


def _syntax_error(prefix: str) -> str | None:
    """Say where the file's start is not JSON. ijson gives no line or column, but json does."""
    if not prefix:
        return "empty"
    try:
        json.loads(prefix)
    except json.JSONDecodeError as error:
        # If the prefix is only part of the file, an error near its end comes from the cut.
        if len(prefix) < PREFIX_LENGTH or error.pos < len(prefix) - CHUNK:
            return f"not JSON at line {error.lineno}, column {error.colno}"
    except (RecursionError, ValueError):
        raise BadInput(TOO_MUCH) from None
    return None
