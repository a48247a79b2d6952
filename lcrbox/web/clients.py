"""The TVs and phones that are connected: it lets them in, keeps them up to date and closes them."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from lcrbox.web import auth, messages
from lcrbox.web.box_client import BoxClient
from lcrbox.web.connections import device_of, kept_open
from lcrbox.web.latest import ORDER, Latest
from lcrbox.web.site import is_local
from lcrbox.web.views import Json


def _message(kind: str, **more: object) -> str:
    return json.dumps({"type": kind, **more})


@dataclass(eq=False)
class Client:
    """A TV or a phone. It holds no queue: however long it stalls, it is owed one of each kind."""

    socket: ServerConnection
    device: str
    key: str
    digest: str
    reader: auth.Reader
    is_trusted: bool
    # It may stay while this is the night's code. A TV that came in only by its key has none.
    code: str | None
    refusal: str | None = None
    sent: dict[str, str] = field(default_factory=dict)
    has_changes: asyncio.Event = field(default_factory=asyncio.Event)
    tasks: list[asyncio.Task[None]] = field(default_factory=list)


class Clients:
    """All the open pages, oldest first."""

    def __init__(self, trusts_loopback: bool) -> None:
        self.box = BoxClient(self.on_box_message)
        self._trusts_loopback = trusts_loopback
        self._auth = auth.Auth()
        self._has_rights = asyncio.Event()
        self._latest = Latest()
        self._pages: list[Client] = []

    def on_box_message(self, kind: str, text: str) -> None:
        """Takes a line from the box, and wakes every page to look for news."""
        if kind == "auth":
            self._update_rights(json.loads(text))
        else:
            self._latest.update(kind, text)
        for page in self._pages:
            page.has_changes.set()

    def words(self) -> Json:
        """Gives the pages' wording, which is English until the box has said otherwise."""
        if text := self._latest.words():
            return dict(json.loads(text))
        from lcrbox.web.views.phrases import phrases

        return {"type": "words", **phrases("en")}

    async def handle_connection(self, socket: ServerConnection) -> None:
        """Serves one page, from its hello until it goes or is turned away."""
        with suppress(ConnectionClosed, TimeoutError):
            hello = await self._greet(socket)
            if refusal := await self._let_in(socket, hello):
                await socket.send(_message("refused", why=refusal))

    def _update_rights(self, line: Json) -> None:
        fields = {name: value for name, value in line.items() if name in auth.Rights._fields}
        self._auth.update(auth.Rights(**fields))
        self._has_rights.set()
        code = self._auth.rights.code
        for page in list(self._pages):
            page.reader = self._auth.reader(page.digest, page.reader.is_tv)
            if page.reader.is_host:
                # Whoever began the night is its guest, even after they stop being the host.
                page.code = code
            if not (page.is_trusted or page.reader.stays or page.code == code):
                self._dismiss(page, "night")

    async def _greet(self, socket: ServerConnection) -> object:
        """Sends the words that a page needs to ask for the code, and gives its first message."""
        async with asyncio.timeout(auth.TIMEOUT_SECONDS):
            await self._has_rights.wait()
            await socket.send(self._latest.words() or json.dumps(self.words()))
            return messages.parsed(await socket.recv())

    async def _let_in(self, socket: ServerConnection, hello: object) -> str | None:
        """Serves a page for as long as it may stay. Gives the reason if it is turned away."""
        match hello:
            case {"type": "hello", "page": "tv" | "join" as kind, **more}:
                typed = str(more.get("code") or "")
                page = self._new_page(socket, kind == "tv", auth.page_key(more.get("key")), typed)
                return self._refusal(page, typed) or await self._serve(page)
        return "no code"

    def _new_page(self, socket: ServerConnection, is_tv: bool, key: str, typed: str) -> Client:
        digest = auth.digest(key, is_tv)
        is_tonights_guest = not is_tv or self._auth.is_tonights(typed)
        return Client(
            socket=socket,
            device=device_of(socket),
            key=key,
            digest=digest,
            reader=self._auth.reader(digest, is_tv),
            is_trusted=self._trusts_loopback and is_local(socket),
            code=self._auth.rights.code if is_tonights_guest else None,
        )

    def _refusal(self, page: Client, typed: str) -> str | None:
        if page.reader.has_right:
            return None
        if not page.is_trusted and (
            refusal := self._auth.refusal(typed, page.device, time.monotonic())
        ):
            return refusal
        devices = [each.device for each in self._pages if not each.reader.has_right]
        if len(devices) >= auth.MOST_PAGES:
            return "full"
        if devices.count(page.device) >= auth.MOST_PAGES_A_DEVICE:
            return "full"
        return None

    async def _serve(self, page: Client) -> str | None:
        with_its_key = [each for each in self._pages if each.digest == page.digest]
        if len(with_its_key) >= auth.MOST_PAGES_A_KEY:
            self._dismiss(with_its_key[0], "full")
        self._pages.append(page)
        page.tasks.append(asyncio.create_task(self._keep_up(page)))
        page.tasks.append(asyncio.create_task(self._listen(page)))
        try:
            with kept_open(page.socket):
                ended, _ = await asyncio.wait(page.tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._dismiss(page, None)
        for task in ended:
            if not task.cancelled():
                task.result()
        return page.refusal

    def _dismiss(self, page: Client, refusal: str | None) -> None:
        """Stops serving a page at once. It is sent no more news, and its request is dropped."""
        if page in self._pages:
            self._pages.remove(page)
            page.refusal = refusal
            for task in page.tasks:
                task.cancel()

    async def _keep_up(self, page: Client) -> None:
        with suppress(ConnectionClosed):
            await page.socket.send(_message("welcome", key=page.key))
            while True:
                page.has_changes.clear()
                await self._catch_up(page)
                await page.has_changes.wait()

    async def _catch_up(self, page: Client) -> None:
        for kind in ORDER:
            text = self._latest.version(kind, page.reader, self._auth.rights.code)
            if text and text != page.sent.get(kind):
                page.sent[kind] = text
                await page.socket.send(text)

    async def _listen(self, page: Client) -> None:
        recent = auth.SlidingWindow(auth.MESSAGES_WITHIN)
        with suppress(ConnectionClosed):
            async for text in page.socket:
                now = time.monotonic()
                recent.add(now)
                if recent.count(now) > auth.MOST_MESSAGES:
                    await page.socket.close(1008, "too many messages")
                    return
                reply = await self._reply(page, messages.parsed(text))
                await self._catch_up(page)
                await page.socket.send(reply)

    async def _reply(self, page: Client, message: object) -> str:
        match message:
            case {"type": "ping"}:
                return _message("pong")
            case {"type": "stay"} if page.reader.is_tv:
                line = {"screen": page.digest, "ask": {"type": "stay"}}
                return await self.box.ask(line, _queues(page))
            case {"type": "stay"}:
                return _message("error", text="only a TV may ask to stay", key="")
        if page.reader.is_tv:
            return _message("error", text="this page sends no commands", key="")
        if not messages.request_in(message):
            return messages.from_reply(messages.UNKNOWN)
        return await self.box.ask({"phone": page.digest, "ask": message}, _queues(page))


def _queues(page: Client) -> list[str]:
    """Names the queues that a page's request waits in, so that more pages earn no more turns.

    Each device gets one turn for its pages with a right. All the other pages share one turn.
    """
    if page.reader.has_right:
        return [f"key {page.digest}", f"rights at {page.device}"]
    return [f"no right at {page.device}", "no right"]
