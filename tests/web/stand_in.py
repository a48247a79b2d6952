"""A stand-in for the box, on the socket of a real `lcrbox pages`. A test writes all its lines."""

import itertools
import json
import os
import socket
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from unittest.mock import patch

from websockets.exceptions import ConnectionClosed

from tests.web.party import ROOM, Page, service

CODE = "271828"


@contextmanager
def stand_in_box():
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, LCRBOX_PAGES=f"{folder}/pages"),
        service() as party,
        ExitStack() as closing,
    ):
        yield StandInBox(party, f"{folder}/pages", closing)


class TablePage(Page):
    """A TV or a phone that need not wait for its replies."""

    def __init__(self, address, device, hello):
        super().__init__(address, device, "/table", hello)
        self.hello = hello

    @property
    def key(self):
        return self.latest["welcome"]["key"]

    def send(self, kind, **more):
        self.socket.send(json.dumps({"type": kind, **more}))

    def ping(self):
        self.send("ping")
        self.next("pong")

    def had(self, kind):
        return [message for message in self.all if message["type"] == kind]

    def refusal(self):
        """Reads to the end, and gives the reason why the page was closed."""
        with suppress(ConnectionClosed):
            self.next("never")
        return self.all[-1]["why"]

    def hang_up(self):
        with suppress(OSError):
            self.socket.socket.shutdown(socket.SHUT_RDWR)


class StandInBox:
    """The box's end of the socket, and the pages that a test opens. They close with it."""

    def __init__(self, party, path, closing):
        self._party = party
        self._closing = closing
        self._socket = closing.enter_context(socket.socket(socket.AF_UNIX))
        self._socket.settimeout(30)
        self._socket.connect(path)
        self._lines = closing.enter_context(self._socket.makefile("rb"))
        self._writing = threading.Lock()
        self._frames = itertools.count()
        self._rights = {
            "code": CODE,
            "phones": {},
            "host": "",
            "screens": [],
            "waiting": {},
            "declined": {},
        }
        self._devices = (f"127.0.{1 + count // 200}.{1 + count % 200}" for count in range(999))
        self.send(words={}, auth=self._rights, invite={"code": CODE}, night={}, now={})
        assert "reach" in self.request()
        self.answer()
        stopped = threading.Event()
        closing.callback(stopped.set)
        threading.Thread(target=self._beat, args=[stopped], daemon=True).start()

    def _beat(self, stopped):
        with suppress(OSError):
            while not stopped.wait(1):
                self.send(beat={})

    def send(self, **messages):
        """Sends one batch of lines, in the order given."""
        lines = [
            f"{kind} {json.dumps({'type': kind, **each})}\n" for kind, each in messages.items()
        ]
        with self._writing:
            self._socket.sendall("".join(lines).encode())

    def grant(self, **changes):
        self._rights |= changes
        self.send(auth=self._rights)

    def request(self):
        return json.loads(self._lines.readline())

    def answer(self, **reply):
        self.send(answer={"type": "done", **reply})

    def flush(self, *pages):
        """Returns once these pages have had all that the box has sent."""
        frame = next(self._frames)
        self.send(now={"frame": frame})
        for page in pages:
            page.until("now", lambda now: now.get("frame") == frame)

    def page(self, kind="join", device=None, **more):
        """Gives a page that has had its verdict."""
        hello = {"type": "hello", "page": kind, "code": CODE, **more}
        page = self._open(device or next(self._devices), hello)
        assert page.verdict
        return page

    def _open(self, device, hello):
        page = TablePage(self._party.address, device, hello)
        self._closing.callback(page.hang_up)
        return page

    def silent_page(self, device):
        page = self._open(device, None)
        page.next("words")
        return page

    def silent_connection(self, device):
        port = int(self._party.address.rpartition(":")[2])
        return self._closing.enter_context(socket.create_connection((ROOM, port), 30, (device, 0)))

    def digest(self, page):
        """Gives the name by which the service tells the box of this page."""
        page.send("stay" if page.hello["page"] == "tv" else "away")
        request = self.request()
        self.answer()
        page.next("done")
        return request.get("screen") or request["phone"]

    def placed_phone(self, person, **more):
        phone = self.page(**more)
        self.grant(phones=self._rights["phones"] | {self.digest(phone): person})
        phone.until("you", lambda you: you["id"] == person)
        return phone

    def staying_tv(self):
        tv = self.page("tv")
        self.grant(screens=[*self._rights["screens"], self.digest(tv)])
        tv.until("you", lambda you: you["stays"])
        return tv
