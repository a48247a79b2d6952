"""`lcrbox pages` serves the TV and the phones for `lcrbox run`."""

import argparse
import asyncio
import os
import signal
import socket
from ipaddress import IPv4Address

from lcrbox.cli.arguments import whole_number
from lcrbox.errors import Failure
from lcrbox.folders import pages_socket
from lcrbox.network import PORT
from lcrbox.web.box_client import MOST_VIEW_BYTES, BoxClient, report_address
from lcrbox.web.clients import Clients
from lcrbox.web.site import EVERYWHERE, Site, listen

SYSTEMD_SOCKET_FD = 3
# The service exits after this long with no box, because guests may have been switched off.
IDLE_EXIT_SECONDS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's flags."""
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        default=PORT,
        metavar="N",
        help=f"0 takes any free port (default: {PORT})",
    )
    parser.add_argument(
        "--address",
        type=_address,
        default=EVERYWHERE,
        metavar="IP",
        help="for guests, on a computer with several (default: all, and show the usual one)",
    )


def _address(text: str) -> str:
    try:
        return str(IPv4Address(text.strip()))
    except ValueError:
        raise argparse.ArgumentTypeError(f"needs one such as 192.168.1.20, not {text!r}") from None


def run(args: argparse.Namespace) -> int:
    """Serve the pages until stopped, and return the exit status."""
    with listen(args.address, args.port) as listener:
        asyncio.run(_serve(listener))
    return 0


async def _serve(listener: socket.socket) -> None:
    clients = Clients(trusts_loopback=False)
    (address, port) = listener.getsockname()
    is_a_service = os.environ.get("LISTEN_PID") == str(os.getpid())
    where = (
        {"sock": socket.socket(fileno=SYSTEMD_SOCKET_FD)}
        if is_a_service
        else {"path": pages_socket()}
    )
    try:
        box_server = await asyncio.start_unix_server(
            clients.box.handle_connection, limit=MOST_VIEW_BYTES, **where
        )
    except OSError as error:
        advice = "set LCRBOX_PAGES to another path, for this and for lcrbox run"
        raise Failure(f"cannot listen at {pages_socket()}: {error.strerror}; {advice}") from None
    server = await Site(clients.handle_connection, clients.words).open(listener)
    print(f"The pages are at http://{address}:{port}/join and /tv", flush=True)

    jobs = [asyncio.create_task(report_address(clients.box, address, port))]
    if is_a_service:
        jobs.append(asyncio.create_task(_until_box_is_gone(clients.box)))
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, jobs[0].cancel)
    await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
    server.close()
    if not is_a_service:  # Closing would remove the socket file that systemd owns.
        box_server.close()


async def _until_box_is_gone(box: BoxClient) -> None:
    while True:
        connections = box.connections
        was_up = box.is_up.is_set()
        await asyncio.sleep(IDLE_EXIT_SECONDS)
        if connections == box.connections and not was_up and not box.is_up.is_set():
            return
