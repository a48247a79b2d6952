"""`lcrbox play` runs the box in a browser."""

import argparse
import asyncio
import socket
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from lcrbox.calendar import Calendar
from lcrbox.cli.arguments import load_settings
from lcrbox.cli.box import Pages, add_box_arguments, for_downloads, open_session, start_odds
from lcrbox.cli.output import progress_bar
from lcrbox.cli.pages import add_arguments as add_address
from lcrbox.commands import Command
from lcrbox.errors import BadInput
from lcrbox.flows.session import Services
from lcrbox.loop import Loop
from lcrbox.network import home_address
from lcrbox.scenes import Showing
from lcrbox.settings import Layers, Pins
from lcrbox.show.render import Renderer
from lcrbox.web.box_client import MOST_VIEW_BYTES, report_address
from lcrbox.web.clients import Clients
from lcrbox.web.readings import Stored
from lcrbox.web.site import EVERYWHERE, LOOPBACK, Site, listen
from lcrbox.web.twin import Twin

DEFAULT_SEATS = 4
DEFAULT_PIXELS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's flags."""
    add_address(parser)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    add_box_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Run the box in a browser until it is stopped, and return the exit status."""
    layers = _twin_settings(load_settings(args))
    loop = Loop()
    renderer = Renderer()
    has_guests = layers.settings.guests != "off"
    with ExitStack() as stack:
        listeners = []
        port = args.port
        for address in _addresses(args.address, has_guests):
            listeners.append(stack.enter_context(listen(address, port)))
            port = listeners[-1].getsockname()[1]
        calendar = Calendar(may_have_a_clock=True)
        services = Services(start_odds, power_off=loop.stop)
        with progress_bar() as on_upgrade:
            session = stack.enter_context(
                open_session(args, layers, calendar, services, on_upgrade)
            )
        stored = for_downloads(args)
        pages = stack.enter_context(closing(PageServer(listeners, loop.send, stored, has_guests)))
        guest_pages = Pages(session, loop, lambda: stored, pages.connect)
        stack.enter_context(closing(guest_pages))

        def show(showing: Showing) -> None:
            now = session.now
            pages.twin.show(renderer.frame(showing), showing, now.layers, now.guests)
            guest_pages.update(showing)

        loop.start(session, show)
        loop.turn(0)
        home = f"http://{LOOPBACK}:{port}"
        print(f"The box is at {home} (Ctrl-C stops it)", flush=True)
        if has_guests:
            print(_guest_instructions(args.address, port, session.now.guests.code), flush=True)
        # Some browsers return only when they close, so this needs a thread.
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[home], daemon=True).start()
        loop.run()
    return 0


def _addresses(for_guests: str, has_guests: bool) -> list[str]:
    if not has_guests and for_guests != EVERYWHERE:
        raise BadInput("--address is for guests; add --guests network")
    if not has_guests:
        return [LOOPBACK]
    return [for_guests] if for_guests in (EVERYWHERE, LOOPBACK) else [LOOPBACK, for_guests]


def _guest_instructions(address: str, port: int, code: str) -> str:
    found = home_address() if address == EVERYWHERE else address
    if not found:
        return "This computer is on no network yet, so guests cannot join."
    return f"Guests: http://{found}:{port}/join, or /tv for a TV. The code is {code}."


def _twin_settings(layers: Layers) -> Layers:
    """A wired twin has every part, whatever the real box has. One person alone plays computers."""
    file = {key: entry for key, entry in layers.file.items() if not key.startswith("pins.")}
    defaults: dict[str, object] = {"pins.lights": Pins().lights, "ring.pixels": DEFAULT_PIXELS}
    if layers.settings.board == "bonnet":
        defaults = {}
    if not layers.settings.ring.pixels:
        file.pop("ring.pixels", None)
    if layers.flags.get("guests") == "hotspot":
        raise BadInput("only an installed box can be a hotspot; use --guests network")
    if "guests" in file and file["guests"].value == "hotspot":
        del file["guests"]
    guests = replace(layers, file=file).settings.guests
    if not layers.settings.players and guests == "off":
        seats = max([DEFAULT_SEATS, *layers.settings.computers])
        defaults |= {"players": seats, "computers": tuple(range(2, DEFAULT_SEATS + 1))}
    # The twin listens from its start, so a choice that a real box has stored must not count.
    return replace(layers, file=file, flags={**layers.flags, "guests": guests}, defaults=defaults)


class PageServer:
    """Serves the twin, the TV and the phones from a thread of the box's own process."""

    def __init__(
        self,
        listeners: Sequence[socket.socket],
        send: Callable[[Command], None],
        stored: Stored,
        has_guests: bool,
    ) -> None:
        self._event_loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self.twin = Twin(self._event_loop, send, stored)
        self._clients = Clients(trusts_loopback=True)
        serving = self._serve(listeners, has_guests)
        self._thread = threading.Thread(
            target=self._event_loop.run_until_complete, args=[serving], daemon=True
        )
        self._thread.start()

    def connect(self) -> socket.socket:
        """Returns the box's end of a socket. It carries the same messages as on a Pi."""
        for_the_box, ours = socket.socketpair()

        async def connect_to_box() -> None:
            streams = await asyncio.open_connection(sock=ours, limit=MOST_VIEW_BYTES)
            await self._clients.box.handle_connection(*streams)

        asyncio.run_coroutine_threadsafe(connect_to_box(), self._event_loop)
        return for_the_box

    def close(self) -> None:
        """Stop serving, and wait for the thread."""
        self._event_loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(2)

    async def _serve(self, listeners: Sequence[socket.socket], has_guests: bool) -> None:
        site = Site(
            self._clients.handle_connection, self._clients.words, self.twin.handle_connection
        )
        servers = [await site.open(listener) for listener in listeners]
        if has_guests:
            reporting = report_address(self._clients.box, *listeners[-1].getsockname())
            self._reporting = asyncio.create_task(reporting)
        await self._closing.wait()
        for server in servers:
            server.close()
        await asyncio.wait([asyncio.create_task(each.wait_closed()) for each in servers], timeout=1)
        for task in (tasks := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
