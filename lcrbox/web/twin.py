"""The twin's socket: frames go out, and anyone at this computer may press and set up."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from lcrbox.commands import Command, Press, Reading, Reply, Sender
from lcrbox.night.guests import Guests
from lcrbox.scenes import Showing
from lcrbox.settings import Layers
from lcrbox.show.frame import Frame
from lcrbox.show.language import speaking
from lcrbox.web import messages, readings
from lcrbox.web.views import Json, night, twin

# A click can be over at once, which the box would take for noise.
SHORTEST_EDGE = 0.05


class Twin:
    """All the open twin pages. They show one box, and share its button."""

    def __init__(
        self,
        events: asyncio.AbstractEventLoop,
        send: Callable[[Command], None],
        stored: readings.Stored,
    ) -> None:
        self._events = events
        self._send = send
        self._stored = stored
        self._published_from: object = None
        self._latest: dict[str, str] = {}
        self._pages: set[ServerConnection] = set()
        self._pressing: set[ServerConnection] = set()

    def show(self, frame: Frame, showing: Showing, layers: Layers, guests: Guests) -> None:
        """Send a frame and any new status to every page. The loop's thread calls this."""
        facts = (showing.view, layers, night.sources(showing, guests))
        with speaking(showing.settings.language):
            if facts != self._published_from:
                self._published_from = facts
                status = twin.status(showing, layers, guests)
                self._events.call_soon_threadsafe(self._publish, status)
            self._events.call_soon_threadsafe(self._publish, twin.frame(frame, showing))

    def _publish(self, message: Json) -> None:
        if self._latest.get(message["type"]) != (text := json.dumps(message)):
            self._latest[message["type"]] = text
            broadcast(self._pages, text)

    async def handle_connection(self, page: ServerConnection) -> None:
        """Serve one page until it goes, and then let go of the button for it."""
        self._pages.add(page)
        for latest in self._latest.values():
            broadcast([page], latest)
        try:
            with suppress(ConnectionClosed):
                async for message in page:
                    await self._pass_on(page, messages.parsed(message))
        finally:
            self._pages.remove(page)
            await self._press(page, down=False)

    async def _pass_on(self, page: ServerConnection, message: object) -> None:
        match request := messages.request_in(message):
            case None if message == {"type": "ping"}:
                await page.send(json.dumps({"type": "pong"}))
            case None:
                await page.send(messages.from_reply(messages.UNKNOWN))
            case Press(down):
                await self._press(page, down)
            case _:
                reply: Future[Reply] = Future()
                answers = messages.answers_in(message)
                self._send(Command(Sender.TWIN, request, reply.set_result, answers=answers))
                await page.send(await self._answer(await asyncio.wrap_future(reply)))

    async def _answer(self, reply: Reply) -> str:
        if isinstance(reply, Reading):
            # The frames go on meanwhile.
            return await asyncio.to_thread(readings.answer, reply, self._stored)
        return messages.from_reply(reply)

    async def _press(self, page: ServerConnection, down: bool) -> None:
        """The button is down while any page holds it."""
        was_down = bool(self._pressing)
        if down:
            self._pressing.add(page)
        else:
            self._pressing.discard(page)
        if bool(self._pressing) != was_down:
            self._send(Command(Sender.TWIN, Press(down=not was_down)))
            await asyncio.sleep(SHORTEST_EDGE)
