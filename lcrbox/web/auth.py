"""Decides who may use the pages, and sets the limits on each connection.

This computer may, and so may anyone with the night's code. A page with a *right* needs no code: a
phone that has a place or is the host's, and a TV that may stay. Each limit is well above what a
party of sixty needs.
"""

import hashlib
import secrets
import unicodedata
from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

MOST_MESSAGE_BYTES = 16 * 1024
# Cookies know no ports, so a browser also sends those of every other server on this computer.
MOST_REQUEST_BYTES = 128 * 1024
# A line to the box is longer than its message, because characters may be escaped.
LONGEST_LINE = 8 * MOST_MESSAGE_BYTES
# These count the pages with no right. A whole party may share one address, behind a Wi-Fi extender.
MOST_PAGES = 200
MOST_PAGES_A_DEVICE = 70
# A phone may have a second tab open, or a dead socket from before it was locked.
MOST_PAGES_A_KEY = 3
# These count the connections that are not open pages.
MOST_CONNECTIONS = 200
MOST_CONNECTIONS_A_DEVICE = 150
# One page may send this many messages in this many seconds.
MOST_MESSAGES = 40
MESSAGES_WITHIN = 10
MOST_GUESSES = 30
MOST_GUESSES_A_DEVICE = 5
GUESSES_WITHIN = 60
TIMEOUT_SECONDS = 10  # A request, a hello or a pong must come within this time.
# With nothing else to send, the box sends a line of this kind, this often.
HEARTBEAT = "beat"
HEARTBEAT_SECONDS = 2

KEY_LETTERS = 32


class SlidingWindow:
    """Counts the events of the last `seconds`, in all or for one device."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._events: deque[tuple[float, str]] = deque()

    def add(self, now: float, who: str = "") -> None:
        """Records an event."""
        self._events.append((now, who))

    def count(self, now: float, who: str | None = None) -> int:
        """Counts the recent events of one device, or with None of all."""
        while self._events and self._events[0][0] <= now - self._seconds:
            self._events.popleft()
        return sum(who in (None, each) for _, each in self._events)


def page_key(offered: object) -> str:
    """Gives the page's key, or a new one, as a page on plain HTTP has no good randomness."""
    is_valid = isinstance(offered, str) and len(offered) == KEY_LETTERS and offered.isascii()
    return str(offered) if is_valid else secrets.token_hex(KEY_LETTERS // 2)


def digest(key: str, is_tv: bool) -> str:
    """Gives the name by which the box knows a key. A TV's differs, so its key only ever reads."""
    text = f"tv {key}" if is_tv else key
    return hashlib.sha256(text.encode()).hexdigest()[:24]


class Rights(NamedTuple):
    """The box's `auth` line. It names each phone and TV by the digest of its key."""

    code: str = ""
    host: str = ""
    phones: Mapping[str, int] = {}
    screens: Sequence[str] = ()
    waiting: Mapping[str, str] = {}
    declined: Mapping[str, str] = {}
    lost: Mapping[str, int] = {}


class Reader(NamedTuple):
    """Who is reading a page, as far as that decides what the page is sent."""

    is_tv: bool
    is_host: bool
    person: int | None
    stays: bool
    waiting: str
    declined: str
    lost: int | None

    @property
    def has_right(self) -> bool:
        """Whether the page may come in with no code."""
        return self.is_host or self.stays or self.person is not None


class Auth:
    """Tonight's rights, and the recent wrong guesses at the code."""

    def __init__(self) -> None:
        self.rights = Rights()
        self._last_code = ""
        self._guesses = SlidingWindow(GUESSES_WITHIN)

    def update(self, rights: Rights) -> None:
        """Takes new rights from the box."""
        if rights.code != self.rights.code:
            self._last_code = self.rights.code
        self.rights = rights

    def reader(self, digest: str, is_tv: bool) -> Reader:
        """Gives what the rights say of one key."""
        return Reader(
            is_tv=is_tv,
            is_host=digest == self.rights.host,
            person=self.rights.phones.get(digest),
            stays=digest in self.rights.screens,
            waiting=self.rights.waiting.get(digest, ""),
            declined=self.rights.declined.get(digest, ""),
            lost=self.rights.lost.get(digest),
        )

    def is_tonights(self, typed: str) -> bool:
        """Whether some typed text is tonight's code."""
        code = _digits(typed)
        return bool(code) and secrets.compare_digest(code.encode(), self.rights.code.encode())

    def refusal(self, typed: str, device: str, now: float) -> str | None:
        """Gives the reason why this code lets nobody in, if there is one.

        Past the limit even the right code is refused, or else guessing could go on.
        """
        code = _digits(typed)
        if not code:
            return "no code"
        # Every phone may still have last night's code, so it does not count as a guess.
        if code == self._last_code:
            return "night"
        if (
            self._guesses.count(now) >= MOST_GUESSES
            or self._guesses.count(now, device) >= MOST_GUESSES_A_DEVICE
        ):
            return "wait"
        if self.is_tonights(code):
            return None
        self._guesses.add(now, device)
        return "code"


def _digits(typed: str) -> str:
    """A phone's keypad may write its digits in any script."""
    return "".join(str(unicodedata.digit(each)) for each in typed if each.isdigit())
