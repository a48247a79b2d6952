"""The TVs and phones that are connected. Each is sent the latest of what it may see."""

import asyncio
import json
import time
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from lcrbox.web import auth, messages
from lcrbox.web.box_client import BoxClient
from lcrbox.web.site import device_of, is_local
from lcrbox.web.views import Json

ORDER = ("words", "you", "invite", "night", "form", "now", "rolls", "box")


def _message(kind: str, **more: object) -> str:
    return json.dumps({"type": kind, **more})


class Page:
    """It holds no queue: however long it stalls, it is owed one message of each kind."""

    def __init__(self, socket: ServerConnection, phone: str, code: str) -> None:
        self.socket, self.phone, self.code = socket, phone, code
        self.sent: dict[str, str] = {}
        self.has_changes = asyncio.Event()
        self.has_changes.set()


class Clients:
    def __init__(self, trusts_loopback: bool) -> None:
        self.box = BoxClient(self.on_box_message)
        self._trusts_loopback, self._auth = trusts_loopback, auth.Auth()
        self._latest: dict[str, str] = {}
        self._requests: dict[str, dict[str, str]] = {}
        self._pages: set[Page] = set()
        self._devices: list[str] = []

    def on_box_message(self, kind: str, text: str) -> None:
        if kind == "auth":
            facts = json.loads(text)
            self._auth.update(facts["code"], facts["phones"], facts["host"])
            self._requests = {key: facts[key] for key in ("waiting", "declined")}
        self._latest[kind] = text
        for page in self._pages:
            page.has_changes.set()

    def words(self) -> Json:
        """Give the pages' wording, which is English until the box has said otherwise."""
        if text := self._latest.get("words"):
            return dict(json.loads(text))
        from lcrbox.web.views.phrases import phrases

        return {"type": "words", **phrases("en")}

    async def handle_connection(self, socket: ServerConnection) -> None:
        device = device_of(socket)
        self._devices.append(device)
        try:
            with suppress(ConnectionClosed, TimeoutError):
                if page := await self._admit(socket, device):
                    await self.serve(page)
        finally:
            self._devices.remove(device)

    def _is_trusted(self, socket: ServerConnection) -> bool:
        return self._trusts_loopback and is_local(socket)

    async def _admit(self, socket: ServerConnection, device: str) -> Page | None:
        is_greedy = self._devices.count(device) > auth.MOST_PAGES_A_DEVICE
        is_full = is_greedy or len(self._devices) > auth.MOST_PAGES
        async with asyncio.timeout(auth.TIMEOUT_SECONDS):
            if "auth" not in self._latest:
                await self.box.is_up.wait()
            await socket.send(self._latest["words"])
            hello = None if is_full else messages.parsed(await socket.recv())
        refusal: str | None = "full" if is_full else "no code"
        match hello:
            case {"type": "hello", "page": "tv" | "join" as kind, **more}:
                key = auth.phone_key(more.get("key")) if kind == "join" else ""
                phone, code = key and auth.digest(key), str(more.get("code") or "")
                if self._is_trusted(socket) or not (
                    refusal := self._auth.refusal(code, phone, device, time.monotonic())
                ):
                    page = Page(socket, phone, self._auth.code)
                    await socket.send(_message("welcome", key=key))
                    return page
        await socket.send(_message("refused", why=refusal))
        return None

    async def serve(self, page: Page) -> None:
        self._pages.add(page)
        sending = asyncio.create_task(self._keep_up(page))
        try:
            await self._listen(page)
        finally:
            self._pages.remove(page)
            sending.cancel()

    async def _keep_up(self, page: Page) -> None:
        with suppress(ConnectionClosed):
            while await page.has_changes.wait():
                page.has_changes.clear()
                await self._catch_up(page)

    async def _catch_up(self, page: Page) -> None:
        if not self._may_stay(page):
            await page.socket.send(_message("refused", why="night"))
            await page.socket.close()
        for kind in ORDER:
            if (text := self._for(page, kind)) and text != page.sent.get(kind):
                page.sent[kind] = text
                await page.socket.send(text)

    def _may_stay(self, page: Page) -> bool:
        """A new code keeps the TV, and the phone that is still the host's."""
        if page.phone in ("", self._auth.host) or self._is_trusted(page.socket):
            page.code = self._auth.code
        return page.code == self._auth.code

    def _for(self, page: Page, kind: str) -> str | None:
        is_host = bool(page.phone) and page.phone == self._auth.host
        if not self._may_stay(page):
            return None
        if kind == "you" and page.phone:
            asked = {key: each.get(page.phone, "") for key, each in self._requests.items()}
            return _message("you", id=self._auth.phones.get(page.phone), host=is_host, **asked)
        if (kind == "form" and not is_host) or (kind == "invite" and page.phone and not is_host):
            return None
        return self._latest.get(kind)

    async def _listen(self, page: Page) -> None:
        recent = auth.SlidingWindow(auth.MESSAGES_WITHIN)
        async for text in page.socket:
            recent.add(now := time.monotonic())
            if recent.count(now) > auth.MOST_MESSAGES:
                await page.socket.close(1008, "too many messages")
                return
            if (message := messages.parsed(text)) == {"type": "ping"}:
                await page.socket.send(_message("pong"))
            elif not page.phone or not self._may_stay(page):
                await page.socket.send(
                    _message("error", text="this page sends no commands", key="")
                )
            elif not messages.request_in(message):
                await page.socket.send(messages.from_reply(messages.UNKNOWN))
            else:
                answer = await self.box.ask({"phone": page.phone, "ask": message})
                await self._catch_up(page)
                await page.socket.send(answer)
