"""Serves the pages' files, and decides which device may use which route."""

import errno
import gzip
import html
import json
import logging
import os
import socket
from collections.abc import Awaitable, Callable
from functools import cache, lru_cache
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from lcrbox import network
from lcrbox.errors import BadInput
from lcrbox.show import sounds
from lcrbox.web import auth
from lcrbox.web.connections import LimitedConnection, device_of, kept_open
from lcrbox.web.views import Json

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
FOLDER = Path(__file__).parent / "page"
CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host}; img-src data:; base-uri 'none';"
    " frame-ancestors 'none'; form-action 'none'"
)
WRONG_HOST = "The box answers only to its own address, and not through a proxy."
BINARY_TYPES = {".wav": "audio/wav", ".woff": "font/woff"}
BINARY_CACHE_SECONDS = 24 * 60 * 60
Handler = Callable[[ServerConnection], Awaitable[None]]

# Browsers open sockets that they never use, and each would be logged with a traceback.
quiet_log = logging.getLogger("websockets.pages")
quiet_log.setLevel(logging.CRITICAL)


def listen(address: str, port: int) -> socket.socket:
    """Opens the port, or says in plain words why it cannot."""
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(f"port {port} is busy; choose another with --port") from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise BadInput(f"{address} is not an address of this computer") from None
        cause = os.strerror(error.errno or 0)
        raise BadInput(f"port {port} is refused: {cause}; choose another with --port") from None


def is_local(connection: ServerConnection) -> bool:
    """Whether a request may be trusted as this computer's own.

    The request is from this computer, and by a name that no other computer can answer to.
    """
    is_loopback = device_of(connection) == str(connection.local_address[0]) == LOOPBACK
    return is_loopback and _host_name(connection) in (LOOPBACK, "localhost")


def _host_name(connection: ServerConnection) -> str:
    """Give the name in the request's one Host header, or nothing if it is for another port."""
    assert connection.request
    hosts = connection.request.headers.get_all("Host")
    if len(hosts) != 1:
        return ""
    name, _, given_port = hosts[0].lower().partition(":")
    port = connection.local_address[1]
    return name if (given_port or "80") == str(port) else ""


@cache
def _files(folder: str) -> dict[str, Path]:
    return {
        f"/{path.name}": path
        for path in (FOLDER / folder).iterdir()
        if path.suffix in CONTENT_TYPES
    }


@cache
def _binaries() -> dict[str, Path]:
    typeface = {"/letters.woff": FOLDER / "shared" / "letters.woff"}
    return typeface | {f"/sounds/{path.name}": path for path in sounds.FOLDER.glob("*.wav")}


def _binary_response(file: Path) -> Response:
    body = file.read_bytes()
    headers = {
        "Connection": "close",
        "Content-Length": str(len(body)),
        "Content-Type": BINARY_TYPES[file.suffix],
        "Cache-Control": f"max-age={BINARY_CACHE_SECONDS}",
    }
    return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, Headers(headers), body)


@lru_cache(maxsize=128)
def _compressed(body: bytes) -> bytes:
    return gzip.compress(body)


def _text_response(request: Request, text: str, kind: str) -> Response:
    headers = {
        "Connection": "close",
        "Content-Type": f"{kind}; charset=utf-8",
        "Content-Security-Policy": CONTENT_SECURITY_POLICY.format(host=request.headers["Host"]),
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
    }
    body = text.encode()
    # A whole party loads the pages at once, over a Pi Zero's slow radio.
    if any("gzip" in accepted for accepted in request.headers.get_all("Accept-Encoding")):
        body = _compressed(body)
        headers["Content-Encoding"] = "gzip"
    headers["Content-Length"] = str(len(body))
    return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, Headers(headers), body)


class Site:
    """The routes: the files of the pages, their socket, and the twin's if there is a twin."""

    def __init__(
        self, clients: Handler, words: Callable[[], Json], twin: Handler | None = None
    ) -> None:
        self._words = words
        self._clients = clients
        self._twin = twin

    async def open(self, listener: socket.socket) -> Server:
        """Starts to serve on a socket that is already listening."""
        return await serve(
            self._dispatch,
            sock=listener,
            create_connection=LimitedConnection,
            process_request=self._process_request,
            open_timeout=auth.TIMEOUT_SECONDS,
            ping_interval=auth.TIMEOUT_SECONDS,
            ping_timeout=auth.TIMEOUT_SECONDS,
            close_timeout=1,
            max_size=auth.MOST_MESSAGE_BYTES,
            max_queue=4,
            compression=None,
            logger=quiet_log,
        )

    async def _dispatch(self, connection: ServerConnection) -> None:
        assert connection.request
        if self._twin and connection.request.path.partition("?")[0] == "/ws":
            with kept_open(connection):
                await self._twin(connection)
        else:
            await self._clients(connection)

    def _process_request(self, connection: ServerConnection, request: Request) -> Response | None:
        """Refuses other sites, which could reach the box through a visitor's own browser."""
        address, port = connection.local_address
        name = _host_name(connection)
        hosts = request.headers.get_all("Host")
        origins = request.headers.get_all("Origin")
        has_twin = is_local(connection) and self._twin is not None
        home = f"http://{address}:{port}"
        if not has_twin:
            home += "/join"
        if not (name == address or is_local(connection) or name in network.own_names()):
            return connection.respond(HTTPStatus.FORBIDDEN, f"{WRONG_HOST} Open {home}\n")
        if origins not in ([], [f"http://{hosts[0]}"]):
            return connection.respond(HTTPStatus.FORBIDDEN, "Only the box's own page may ask.\n")

        path = request.path.partition("?")[0]
        if path == "/table" or (path == "/ws" and has_twin):
            return None
        if path == "/" and not has_twin:
            response = connection.respond(HTTPStatus.FOUND, f"Open {home}, or /tv on a TV.\n")
            response.headers["Location"] = "/join"
            return response
        if path == "/ws":
            return connection.respond(HTTPStatus.FORBIDDEN, f"Open {home}, or /tv on a TV.\n")
        if path == "/words.json":
            words = self._words() | {"local": f"http://{network.short_name()}.local:{port}"}
            return _text_response(request, json.dumps(words), "application/json")
        if binary := _binaries().get(path):
            return _binary_response(binary)
        files = _files("shared") | _files("tv") | _files("join")
        if has_twin:
            files |= _files("twin")
        # People copy the address in capitals from the box's screen, and a TV may add a slash.
        path = "/twin" if path == "/" else path.lower().rstrip("/")
        if not (file := files.get(path) or files.get(f"{path}.html")):
            return connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
        text = file.read_text("utf-8")
        if file.suffix == ".html":
            text = self._with_a_notice(text, f"http://{address}:{port}{path.removesuffix('/twin')}")
        return _text_response(request, text, CONTENT_TYPES[file.suffix])

    def _with_a_notice(self, page: str, address: str) -> str:
        """Fill in what a page says if its scripts never run, which they cannot say themselves."""
        notice = self._words()["phrases"]["not started"]
        return page.replace("{not started}", html.escape(f"{notice} {address}"))
