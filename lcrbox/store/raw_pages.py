"""Reads rows straight from the pages of a damaged SQLite file.

SQLite reaches a page only through its parent, and in a file that was cut short the parent is often
gone. Its shell's `.recover` would find such pages, but it fails in Debian 12's build.
"""

from collections.abc import Iterator
from contextlib import suppress

from lcrbox.progress import Progress

RawRow = tuple[int | bytes | None, ...]
PAGE_BYTES = 4096
FIRST_FREE_PAGE = slice(32, 36)
# A page's first byte is its kind. SQLite stores a table WITHOUT ROWID as an index.
INDEX_INTERIOR = 2
INDEX_LEAF = 10
TABLE_LEAF = 13
# These sizes decide how much of a long row stays on its page. The rest goes to overflow pages.
MOST_IN_TABLE = 4061
MOST_IN_INDEX = 1002
LEAST_ON_PAGE = 489
LINK_BYTES = 4
# A record's header gives each value's type, and these types are whole numbers.
WHOLE_NUMBER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}


def rows_in(file: bytes, on_progress: Progress) -> Iterator[RawRow]:
    """Yield every row that can be decoded, of any table. Text comes as bytes."""
    free = _free_pages(file)
    last = len(file) // PAGE_BYTES + 1
    for number in range(2, last + 1):
        on_progress(number / last)
        page = _page(file, number)
        if number in free or not page or page[0] not in (INDEX_INTERIOR, INDEX_LEAF, TABLE_LEAF):
            continue
        first = 12 if page[0] == INDEX_INTERIOR else 8
        cells = int.from_bytes(page[3:5])
        for pointer in range(first, min(first + 2 * cells, len(page)), 2):
            with suppress(ValueError, IndexError):
                yield _row(file, page, int.from_bytes(page[pointer : pointer + 2]))


def _page(file: bytes, number: int) -> bytes:
    return file[(number - 1) * PAGE_BYTES : number * PAGE_BYTES]


def _free_pages(file: bytes) -> set[int]:
    """List the pages that are out of use, as they may still hold outdated rows."""
    free: set[int] = set()
    number = int.from_bytes(file[FIRST_FREE_PAGE])
    # A page of this list starts with a zero, and a page of rows never does.
    while number not in free and (page := _page(file, number)).startswith(b"\0"):
        links = [int.from_bytes(page[at : at + LINK_BYTES]) for at in range(0, PAGE_BYTES, 4)]
        free |= {number, *links[2 : 2 + links[1]]}
        number = links[0]
    return free


def _row(file: bytes, page: bytes, at: int) -> RawRow:
    if page[0] == INDEX_INTERIOR:
        at += LINK_BYTES
    size, at = _varint(page, at)
    if page[0] != TABLE_LEAF:
        return _values(_record(file, page[at:], size, MOST_IN_INDEX))
    rowid, at = _varint(page, at)
    # The first column is the rowid, so the record holds only a NULL in its place.
    return (rowid, *_values(_record(file, page[at:], size, MOST_IN_TABLE))[1:])


def _record(file: bytes, cell: bytes, size: int, most_on_page: int) -> bytes:
    if size <= most_on_page:
        return cell[:size]
    on_page = LEAST_ON_PAGE + (size - LEAST_ON_PAGE) % (PAGE_BYTES - LINK_BYTES)
    if on_page > most_on_page:
        on_page = LEAST_ON_PAGE
    record = bytearray(cell[:on_page])
    link = cell[on_page : on_page + LINK_BYTES]
    while len(record) < size <= len(file) and (page := _page(file, int.from_bytes(link))):
        record += page[LINK_BYTES:]
        link = page[:LINK_BYTES] if len(page) == PAGE_BYTES else b""
    return bytes(record[:size])


def _values(record: bytes) -> RawRow:
    """Decode the types that a store uses: NULL, whole numbers and text."""
    values: list[int | bytes | None] = []
    header_size, at = _varint(record, 0)
    end = header_size
    while at < header_size:
        kind, at = _varint(record, at)
        start = end
        if kind in (0, 8, 9):
            values.append({0: None, 8: 0, 9: 1}[kind])
        elif kind in WHOLE_NUMBER_BYTES:
            end += WHOLE_NUMBER_BYTES[kind]
            values.append(int.from_bytes(record[start:end], signed=True))
        elif kind >= 12:
            end += (kind - 12) // 2
            values.append(record[start:end])
        else:
            raise ValueError("a store has no value of this type")
    if end != len(record):
        raise ValueError("the row is not whole")
    return tuple(values)


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """Return a number of seven bits to a byte, and the offset after it."""
    value = 0
    for at in range(start, start + 8):
        value = value << 7 | data[at] & 0x7F
        if data[at] < 0x80:
            return value, at + 1
    raise ValueError("the number is too long")
