"""The box's end of its socket to the pages. Whatever they do, it never keeps the loop waiting.

Each line to them is a kind and its JSON. Only the latest of a kind is worth sending.
"""

import logging
import queue
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from lcrbox.commands import Command, Reply, Sender
from lcrbox.folders import pages_socket
from lcrbox.night.guests import Invite, Trouble
from lcrbox.scenes import Showing
from lcrbox.web import messages, readings
from lcrbox.web.auth import HEARTBEAT, HEARTBEAT_SECONDS, LONGEST_LINE
from lcrbox.web.views.changes import Changes

RETRY_SECONDS = 1
# The pause after each command is longer than a frame, so that a waiting roll gets its turn.
PAUSE_SECONDS = 0.05
# Rights go before what they guard, and an answer goes after the change that it is for.
RANKS = {"auth": -2, "private": -1, "answer": 1}

log = logging.getLogger(__name__)


def to_the_service() -> socket.socket:
    """Connects to the pages' service, which systemd then starts."""
    pages = socket.socket(socket.AF_UNIX)
    try:
        pages.connect(str(pages_socket()))
    except OSError:
        pages.close()
        raise
    return pages


class Link:
    """Keeps a connection to the pages, on threads of its own, and passes on their requests."""

    def __init__(
        self,
        connect: Callable[[], socket.socket],
        send: Callable[[Command], None],
        changes: Changes,
        stored: readings.Stored,
    ) -> None:
        self._connect = connect
        self._send = send
        self._changes = changes
        self._stored = stored
        self._latest: dict[str, str] = {}
        self._unsent: dict[str, str] = {}
        self._has_unsent = threading.Condition()
        self._closed = threading.Event()
        threading.Thread(target=self._keep_connected, name="pages", daemon=True).start()

    def publish(self, showing: Showing) -> None:
        """Queues whichever messages this instant has changed."""
        if changed := self._changes.since_last(showing):
            with self._has_unsent:
                self._latest |= changed
                self._post(changed)

    def close(self) -> None:
        """Hangs up, and does not connect again."""
        self._closed.set()
        self._post({HEARTBEAT: "{}"})

    def _post(self, changed: dict[str, str]) -> None:
        with self._has_unsent:
            self._unsent |= changed
            self._has_unsent.notify_all()

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            with suppress(OSError), self._connect() as pages:
                self._serve(pages)
                if not self._closed.is_set():
                    log.warning("the pages' service has gone; the game goes on")
                    self._send(Command(Sender.PAGES_SERVICE, Invite()))
            self._closed.wait(RETRY_SECONDS)

    def _serve(self, pages: socket.socket) -> None:
        with self._has_unsent:
            self._unsent = dict(self._latest)
        writer = threading.Thread(target=self._write, args=[pages], name="pages", daemon=True)
        writer.start()
        with suppress(OSError), pages.makefile("rb") as lines:
            while (line := lines.readline(LONGEST_LINE)).endswith(b"\n"):
                self._dispatch(messages.parsed(line))
                if self._closed.wait(PAUSE_SECONDS):
                    break
        with suppress(OSError):
            pages.shutdown(socket.SHUT_RDWR)
        # Sending this fails, which ends the writer.
        self._post({HEARTBEAT: "{}"})
        writer.join()

    def _write(self, pages: socket.socket) -> None:
        with suppress(OSError):
            while not self._closed.is_set():
                with self._has_unsent:
                    self._has_unsent.wait_for(lambda: self._unsent, HEARTBEAT_SECONDS)
                    unsent = self._unsent or {HEARTBEAT: "{}"}
                    self._unsent = {}
                kinds = sorted(unsent, key=lambda kind: RANKS.get(kind, 0))
                pages.sendall("".join(f"{kind} {unsent[kind]}\n" for kind in kinds).encode())
            # This ends the reader's wait, and tells the pages that the box has gone.
            pages.shutdown(socket.SHUT_RDWR)

    def _dispatch(self, message: object) -> None:
        """Commands go one at a time, so that a flood waits in the socket and not in the loop."""
        replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        match message:
            case {"phone": str(phone), "ask": ask} if request := messages.request_in(ask):
                answers = messages.answers_in(ask)
                self._send(Command(Sender.PHONE, request, replies.put, phone[:64], answers))
            case {"screen": str(screen), "ask": ask} if request := messages.request_in(ask):
                self._send(Command(Sender.TV, request, replies.put, screen[:64]))
            case {"reach": [str(address), str(name), str(password), str(trouble)]} if _is_plain(
                address, name + password
            ):
                reach = Invite(address, "", name, password, Trouble.__members__.get(trouble))
                self._send(Command(Sender.PAGES_SERVICE, reach, replies.put))
            case _:
                replies.put(messages.UNKNOWN)
        self._post({"answer": readings.answer(replies.get(), self._stored)})


def _is_plain(address: str, wifi: str) -> bool:
    """Each must fit the screen's QR code."""
    return len(address) <= 29 and len(wifi) <= 35 and (address + wifi).isascii()
