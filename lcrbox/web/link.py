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
from lcrbox.web import messages
from lcrbox.web.auth import HEARTBEAT, HEARTBEAT_SECONDS, LONGEST_LINE
from lcrbox.web.views.changes import Changes

RETRY_SECONDS = 1
# The pause after each command is longer than a frame, so that a waiting roll gets its turn.
PAUSE_SECONDS = 0.05

log = logging.getLogger(__name__)


def to_the_service() -> socket.socket:
    pages = socket.socket(socket.AF_UNIX)
    try:
        pages.connect(str(pages_socket()))
    except OSError:
        pages.close()
        raise
    return pages


class Link:
    def __init__(
        self,
        connect: Callable[[], socket.socket],
        send: Callable[[Command], None],
        changes: Changes,
    ) -> None:
        self._connect, self._send, self._changes = connect, send, changes
        self._latest: dict[str, str] = {}
        self._unsent: dict[str, str] = {}
        self._has_unsent = threading.Condition()
        self._closed = threading.Event()
        threading.Thread(target=self._keep_connected, name="pages", daemon=True).start()

    def publish(self, showing: Showing) -> None:
        if changed := self._changes.since_last(showing):
            with self._has_unsent:
                self._latest |= changed
                self._post(changed)

    def close(self) -> None:
        self._closed.set()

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
            while True:
                with self._has_unsent:
                    self._has_unsent.wait_for(lambda: self._unsent, HEARTBEAT_SECONDS)
                    unsent, self._unsent = self._unsent or {HEARTBEAT: "{}"}, {}
                # The answer goes last, so that a page has the change before it.
                kinds = sorted(unsent, key=lambda kind: kind == "answer")
                pages.sendall("".join(f"{kind} {unsent[kind]}\n" for kind in kinds).encode())

    def _dispatch(self, message: object) -> None:
        """Commands go one at a time, so that a flood waits in the socket and not in the loop."""
        replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        match message:
            case {"phone": str(phone), "ask": ask} if request := messages.request_in(ask):
                answers = messages.answers_in(ask)
                self._send(Command(Sender.PHONE, request, replies.put, phone[:64], answers))
            case {"reach": [str(address), str(name), str(password), str(trouble)]} if _is_plain(
                address, name + password
            ):
                reach = Invite(address, "", name, password, Trouble.__members__.get(trouble))
                self._send(Command(Sender.PAGES_SERVICE, reach, replies.put))
            case _:
                replies.put(messages.UNKNOWN)
        self._post({"answer": messages.from_reply(replies.get())})


def _is_plain(address: str, wifi: str) -> bool:
    """Each must fit the screen's QR code."""
    return len(address) <= 29 and len(wifi) <= 35 and (address + wifi).isascii()
