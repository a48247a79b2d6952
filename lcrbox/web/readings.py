"""Answers the requests that only read. That may take a while, so the loop's thread never does."""

import base64
import json
import logging
from collections.abc import Callable, Iterable
from typing import NamedTuple

from lcrbox.commands import AllStandings, Download, PersonsPage, Reading, Reply
from lcrbox.errors import BadInput, Failure
from lcrbox.show import spreadsheets
from lcrbox.show.language import _, speaking
from lcrbox.web import messages
from lcrbox.web.views import Json, standings

# Other pages' requests wait while one part is read.
GAMES_A_PART = 150
BYTES_A_PART = 192 * 1024

log = logging.getLogger(__name__)


class Stored(NamedTuple):
    """Reads the store for a download.

    `games` gives the games that have these numbers. `backup` takes a start and a length, and gives
    those bytes, the size of the whole and the number of the copy, or None until it is ready.
    """

    games: Callable[[range], Iterable[Json]]
    backup: Callable[[int, int], tuple[bytes, int, int] | None]


def answer(reply: Reply, stored: Stored) -> str:
    """Give the message for any reply from the loop."""
    if not isinstance(reply, Reading):
        return messages.from_reply(reply)
    try:
        with speaking(reply.language):
            return json.dumps({"type": "done", **_read(reply, stored)}, separators=(",", ":"))
    except Failure as failure:
        log.warning("a download failed: %s", failure)
        with speaking(reply.language):
            return messages.from_reply(BadInput(_("the box cannot read its games")))
    except Exception:
        # If this thread died, no phone would be answered again.
        log.exception("unexpected error in answering a page")
        return messages.from_reply(BadInput("the box met an unexpected error"))


def _read(reading: Reading, stored: Stored) -> Json:
    view = reading.view
    roster = view.night.roster
    people = list(roster.players)
    if reading.sees_everyone:
        people += roster.absent
    match reading.request:
        case AllStandings():
            return standings.standings(view, people)
        case PersonsPage(person):
            return standings.page_of(roster[person], view, people)
        case Download("history", start):
            return _part_of_the_history(start, reading.games_over, stored)
        case Download("backup", start):
            return _part_of_a_backup(start, stored)
    sheet = spreadsheets.standings_sheet(view.totals, roster.known)
    return {"text": sheet, "next": None, "of": 0}


def _part_of_the_history(start: int, games_over: int, stored: Stored) -> Json:
    end = min(start + GAMES_A_PART, games_over)
    lines = [] if start else [spreadsheets.history_heading()]
    if start < end:
        lines += map(spreadsheets.history_row, stored.games(range(start + 1, end + 1)))
    return {"text": "".join(lines), "next": end if end < games_over else None, "of": games_over}


def _part_of_a_backup(start: int, stored: Stored) -> Json:
    if not (part := stored.backup(start, BYTES_A_PART)):
        return {"base64": "", "next": start, "of": 0}
    content, size, copy = part
    end = start + len(content)
    text = base64.b64encode(content).decode()
    return {"base64": text, "next": end if end < size else None, "of": size, "copy": copy}
