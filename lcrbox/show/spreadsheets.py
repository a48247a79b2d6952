"""Writes the history and the standings as CSV, for Excel and LibreOffice.

Money is in cents, because a decimal point is read differently from one country to the next.
"""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lcrbox.people import Directory
from lcrbox.standings import Period, Totals
from lcrbox.standings.rankings import nights_played, standings

# Without this at its start, Excel reads a file in the computer's old code page.
BYTE_ORDER_MARK = "\ufeff"
HISTORY_COLUMNS = (
    *("game", "night", "date", "status", "winner", "players", "names", "rules", "tokens"),
    *("rolls", "stake_cents", "currency", "pay", "fixed_seed", "fingerprint"),
)
STANDINGS_COLUMNS = ("id", "name", "nights", "games", "wins")
MONTHS = "jan|ene|feb|f[eé]v|m[aä]r|a[pbv]r|ma[yi]|ju[nli]|aug|ago|ao[uû]|sep|o[ck]t|nov|d[eéi][cz]"
# A spreadsheet takes these for a formula, a number, a truth value or a date, such as "May 2".
NOT_READ_AS_TEXT = re.compile(
    rf"[=+\-@'#\t\r\uff1d\uff0b\uff0d\uff20]|\W*\d|(?:{MONTHS})\w*\W+\d"
    r"|(?:true|false|wahr|falsch|vrai|faux|verdadero|falso)$",
    re.IGNORECASE,
)


def history_heading() -> str:
    """Return the first line of the history's file."""
    return BYTE_ORDER_MARK + _csv([HISTORY_COLUMNS])


def history_row(game: Mapping[str, Any]) -> str:
    """Return the line for a game, which is given as `history --json` has it."""
    winner = game["names"][game["winner"] - 1] if game["winner"] else ""
    row = (
        *(game["number"], game["night"], game["date"], game["status"], _text(winner)),
        *(game["players"], _text(", ".join(game["names"])), game["rules"], game["tokens"]),
        *(len(game["rolls"]), game.get("stake_cents"), _text(game.get("currency", ""))),
        game.get("pay", "tab") if "stake_cents" in game else "",
        int(game["fixed_seed"]),
        # In one piece, a fingerprint such as 12e4… could be read as a number.
        " ".join(re.findall("....", game["fingerprint"])),
    )
    return _csv([row])


def standings_sheet(totals: Totals, known: Directory) -> str:
    """Return every named person's all-time row, with a column for each currency."""
    ranked = standings(totals, known.named, Period.ALL_TIME)
    currencies = sorted({currency for row in ranked for currency, _ in row.net})
    rows: list[Sequence[object]] = [
        [*STANDINGS_COLUMNS, *(f"net_cents {currency}" for currency in currencies)]
    ]
    for row in ranked:
        person = row.person
        counts = (nights_played(totals, person.id), row.games, row.wins)
        net = (dict(row.net).get(currency, 0) for currency in currencies)
        rows.append([person.id, _text(person.label), *counts, *net])
    return BYTE_ORDER_MARK + _csv(rows)


def _text(typed: str) -> str:
    """An apostrophe keeps a spreadsheet from working out what someone typed."""
    return f"'{typed}" if NOT_READ_AS_TEXT.match(typed) else typed


def _csv(rows: Iterable[Sequence[object]]) -> str:
    """Text is quoted, so that a program that splits at semicolons or spaces leaves it whole."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return file.getvalue()
