"""Holds the web server's end of its socket to the box. `link.py` has the other end."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from lcrbox.folders import HOTSPOT_STATUS
from lcrbox.network import HOTSPOT_ADDRESS, home_address
from lcrbox.web.auth import HEARTBEAT, HEARTBEAT_SECONDS
from lcrbox.web.site import EVERYWHERE

MOST_VIEW_BYTES = 2**20
OFFLINE = json.dumps({"type": "error", "text": "the box is not answering", "key": ""})

ADDRESS_POLL_SECONDS = 2


class BoxClient:
    def __init__(self, on_message: Callable[[str, str], None]) -> None:
        self._on_message = on_message
        self._box: asyncio.StreamWriter | None = None
        self._answer: asyncio.Future[str] | None = None
        self._request_lock = asyncio.Lock()
        self.is_up = asyncio.Event()
        self.connections = 0  # This counts how often the box has connected.

    async def handle_connection(
        self, lines: asyncio.StreamReader, box: asyncio.StreamWriter
    ) -> None:
        if self._box:
            self._box.close()
            self._disconnect()
        self._box, self.connections = box, self.connections + 1
        with suppress(OSError, ValueError, TimeoutError):
            while line := await asyncio.wait_for(lines.readline(), 3 * HEARTBEAT_SECONDS):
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

    async def ask(self, message: object) -> str:
        """Gives the box's answer. Only one request is sent at a time."""
        async with self._request_lock:
            if not self._box:
                return OFFLINE
            self._answer = asyncio.get_running_loop().create_future()
            self._box.write(f"{json.dumps(message)}\n".encode())
            return await self._answer

    def _set_answer(self, answer: str) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(answer)

    def _disconnect(self) -> None:
        self._box = None
        self.is_up.clear()
        self._set_answer(OFFLINE)
        self._on_message("box", json.dumps({"type": "box", "up": False}))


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
            case {"trouble": trouble}:
                return ["", "", "", "NO_COUNTRY" if trouble == "country" else "NO_HOTSPOT"]
    if found := home_address() if address == EVERYWHERE else address:
        return [f"{found}:{port}", "", "", ""]
    return ["", "", "", "NO_NETWORK"]
