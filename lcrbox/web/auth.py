"""Decides who may use the pages, and sets the limits on each connection.

This computer may, and so may a phone that has a place and anyone with the night's code. Each limit
is well above what a party of sixty needs.
"""

import hashlib
import secrets
from collections import deque
from collections.abc import Mapping

MOST_MESSAGE_BYTES = 16 * 1024
# A line to the box is longer than its message, because characters may be escaped.
LONGEST_LINE = 8 * MOST_MESSAGE_BYTES
# A whole party may share one address, behind a Wi-Fi extender.
MOST_PAGES, MOST_PAGES_A_DEVICE = 200, 70
# These include connections that only fetch a file.
MOST_CONNECTIONS, MOST_CONNECTIONS_A_DEVICE = 400, 150
MOST_MESSAGES, MESSAGES_WITHIN = 40, 10  # One page may send this many in this many seconds.
MOST_GUESSES, MOST_GUESSES_A_DEVICE, GUESSES_WITHIN = 30, 5, 60
TIMEOUT_SECONDS = 10  # A request, a hello or a pong must come within this time.
# With nothing else to send, the box sends a line of this kind, this often.
HEARTBEAT, HEARTBEAT_SECONDS = "beat", 2

KEY_LETTERS = 32


class SlidingWindow:
    """Counts the events of the last `seconds`, in all or for one device."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._events: deque[tuple[float, str]] = deque()

    def add(self, now: float, who: str = "") -> None:
        self._events.append((now, who))

    def count(self, now: float, who: str | None = None) -> int:
        while self._events and self._events[0][0] <= now - self._seconds:
            self._events.popleft()
        return sum(who in (None, each) for _, each in self._events)


def phone_key(offered: object) -> str:
    """Gives the phone's key, or a new one, as a page on plain HTTP has no good randomness."""
    is_valid = isinstance(offered, str) and len(offered) == KEY_LETTERS and offered.isascii()
    return str(offered) if is_valid else secrets.token_hex(KEY_LETTERS // 2)


def digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:24]


class Auth:
    def __init__(self) -> None:
        self.code = self.host = self._last_code = ""
        self.phones: Mapping[str, int] = {}
        self._guesses = SlidingWindow(GUESSES_WITHIN)

    def update(self, code: str, phones: Mapping[str, int], host: str) -> None:
        if code != self.code:
            self._last_code = self.code
        self.code, self.phones, self.host = code, phones, host

    def refusal(self, typed: str, phone: str, device: str, now: float) -> str | None:
        """Past the limit even the right code is refused, or else guessing could go on."""
        code = "".join(filter(str.isdigit, typed))
        if phone and (phone in self.phones or phone == self.host):
            return None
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
        if secrets.compare_digest(code.encode(), self.code.encode()):
            return None
        self._guesses.add(now, device)
        return "code"
