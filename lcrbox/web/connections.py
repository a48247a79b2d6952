"""Limits the connections that are not open pages: those that fetch a file, or have said nothing.

Until its hello, nobody can tell a player's phone from a socket that will stay silent. So a new
connection is never refused. The one that has had the longest to speak is dropped to make room.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from websockets import http11
from websockets.asyncio.server import ServerConnection

from lcrbox.web import auth

# All of a browser's cookies come in one line. `LimitedConnection` limits the request as a whole.
http11.MAX_LINE_LENGTH = auth.MOST_REQUEST_BYTES


def device_of(connection: ServerConnection) -> str:
    """Gives the address that a connection comes from."""
    return str((connection.remote_address or [""])[0])


# This gives the device of each connection, oldest first. All the ports of a process share it.
_counted: dict[ServerConnection, str] = {}


def _count(connection: ServerConnection) -> None:
    device = device_of(connection)
    _counted[connection] = device
    from_device = [each for each, source in _counted.items() if source == device]
    if len(from_device) > auth.MOST_CONNECTIONS_A_DEVICE:
        _drop(from_device[0])
    elif len(_counted) > auth.MOST_CONNECTIONS:
        _drop(next(iter(_counted)))


def _drop(connection: ServerConnection) -> None:
    del _counted[connection]
    connection.transport.abort()


@contextmanager
def kept_open(connection: ServerConnection) -> Iterator[None]:
    """Takes a connection out of the count while it is an open page, so that it is not dropped."""
    _counted.pop(connection, None)
    try:
        yield
    finally:
        if not connection.transport.is_closing():
            _count(connection)


class LimitedConnection(ServerConnection):
    """A connection that counts towards the limits from the moment that it is made."""

    _request_bytes = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        _count(self)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if not self.request:
            self._request_bytes += len(data)
            if self._request_bytes > auth.MOST_REQUEST_BYTES:
                self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        _counted.pop(self, None)
