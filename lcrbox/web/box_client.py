"""Holds the web server's end of its socket to the box. `link.py` has the other end."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from weakref import WeakValueDictionary

from lcrbox.folders import HOTSPOT_STATUS
from lcrbox.network import HOTSPOT_ADDRESS, home_address
from lcrbox.web.auth import HEARTBEAT, HEARTBEAT_SECONDS
from lcrbox.web.site import EVERYWHERE

MOST_VIEW_BYTES = 2**20
OFFLINE = json.dumps({"type": "error", "text": "the box is not answering", "key": ""})

ADDRESS_POLL_SECONDS = 2


class BoxClient:
    """Passes on each line from the box, and sends it one request at a time."""

    def __init__(self, on_message: Callable[[str, str], None]) -> None:
        self._on_message = on_message
        self._box: asyncio.StreamWriter | None = None
        self._answer: asyncio.Future[str] | None = None
        self._request_lock = asyncio.Lock()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.is_up = asyncio.Event()
        self.connections = 0  # This counts how often the box has connected.

    async def handle_connection(
        self, lines: asyncio.StreamReader, box: asyncio.StreamWriter
    ) -> None:
        """Reads the box's lines until it goes. A new connection replaces the last."""
        if self._box:
            self._box.close()
            self._disconnect()
        self._box = box
        self.connections += 1
        with suppress(OSError, ValueError, TimeoutError):
            while line := await _next_line(lines):
                kind, _, text = line.decode().rstrip().partition(" ")
                if kind == "answer":
                    self._set_answer(text)
                elif kind != HEARTBEAT:
                    self._on_message(kind, text)
                if kind == "now" and not self.is_up.is_set():
                    self.is_up.set()
                    self._on_message("box", json.dumps({"type": "box", "up": True}))
        box.close()
        if self._box is box:
            self._disconnect()

    async def ask(self, message: object, queues: Sequence[str] = ()) -> str:
        """Gives the box's answer, once the request has come to the front of each named queue.

        A queue lets on one request at a time. So all who share it get one turn between them.
        """
        async with AsyncExitStack() as fronts:
            for name in queues:
                await fronts.enter_async_context(self._queues.setdefault(name, asyncio.Lock()))
            return await self._ask_in_turn(message)

    async def _ask_in_turn(self, message: object) -> str:
        await self._request_lock.acquire()
        self._answer = asyncio.get_running_loop().create_future()
        # The turn lasts until the answer even if the asker has gone, or the next would be given it.
        self._answer.add_done_callback(lambda _: self._request_lock.release())
        if self._box:
            self._box.write(f"{json.dumps(message)}\n".encode())
        else:
            self._set_answer(OFFLINE)
        return await asyncio.shield(self._answer)

    def _set_answer(self, answer: str) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(answer)

    def _disconnect(self) -> None:
        self._box = None
        self.is_up.clear()
        self._set_answer(OFFLINE)
        self._on_message("box", json.dumps({"type": "box", "up": False}))


async def _next_line(lines: asyncio.StreamReader) -> bytes:
    """Reads a line. No page runs between lines that came together, so none sees half a change."""
    async with asyncio.timeout(3 * HEARTBEAT_SECONDS):
        return await lines.readline()


async def report_address(box: BoxClient, address: str, port: int) -> None:
    """Tells the box where guests can find the pages, because the box has no network access."""
    reported = None
    while await box.is_up.wait():
        if (current := (box.connections, _guest_address(address, port))) != reported:
            reported = current
            await box.ask({"reach": current[1]})
        await asyncio.sleep(ADDRESS_POLL_SECONDS)


def _guest_address(address: str, port: int) -> list[str]:
    """Gives an address, the hotspot's name and password, and the name of any problem."""
    with suppress(OSError, ValueError):
        match json.loads(HOTSPOT_STATUS.read_bytes()):
            case {"ssid": name, "password": password}:
                return [f"{HOTSPOT_ADDRESS}:{port}", name, password, ""]
            case {"trouble": "country"}:
                return ["", "", "", "NO_COUNTRY"]
            case {"trouble": _}:
                return ["", "", "", "NO_HOTSPOT"]
    found = home_address() if address == EVERYWHERE else address
    if found:
        return [f"{found}:{port}", "", "", ""]
    return ["", "", "", "NO_NETWORK"]
