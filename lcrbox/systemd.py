"""Sends messages to systemd, and sets flags for other units. Outside a service it does nothing.

A flag is an empty file in the service's runtime folder, which is kept in memory.
"""

import math
import os
from contextlib import suppress
from pathlib import Path

# The box sets these two flags for pi/system/after_crash.py.
RING_WAS_LIT = "ring"
FAULT_WAS_REPORTED = "explained"
# This flag starts lcrbox-hotspot.service again.
GUESTS_CHANGED = "guests-changed"


def notify(state: str) -> None:
    """Sends systemd a state, such as READY=1."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        import socket

        if address.startswith("@"):
            address = "\0" + address[1:]

        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.sendto(state.encode(), address)


def watchdog_interval() -> float:
    """Returns the seconds between watchdog messages, which is half of systemd's timeout."""
    return int(os.environ.get("WATCHDOG_USEC", "0")) / 2e6 or math.inf


def request_power_off(language: str) -> bool:
    """Sets the flag that a root unit watches for. Returns False outside the service."""
    _create_flag(f"language-{language}")  # The shutdown page is drawn in this language.
    return _create_flag("poweroff")


def request_the_hotspot(is_wanted: bool, country: str | None) -> None:
    """The flag's name has the country, so that the root unit need not open a file of the box's."""
    if not (folder := runtime_folder()):
        return
    for flag in Path(folder).glob("hotspot-*"):
        flag.unlink()
    if is_wanted:
        _create_flag(f"hotspot-{country or ''}")


def runtime_folder() -> str:
    """Returns the folder that holds the flags, or an empty string outside a service."""
    return os.environ.get("RUNTIME_DIRECTORY", "")


def set_flag(name: str) -> None:
    """Sets a flag, and ignores a failure to."""
    with suppress(OSError):
        _create_flag(name)


def take_flag(name: str) -> bool:
    """Clears the flag, and returns whether it was set."""
    if folder := runtime_folder():
        with suppress(OSError):
            Path(folder, name).unlink()
            return True
    return False


def _create_flag(name: str) -> bool:
    if folder := runtime_folder():
        Path(folder, name).touch()
    return bool(folder)
