"""Checks what the guests' phones need: the pages, and the home network or the hotspot."""

import json
import socket
from collections.abc import Iterator

from lcrbox import network
from lcrbox.errors import INSTALL, Finding
from lcrbox.folders import HOTSPOT_STATUS
from lcrbox.network import PORT
from lcrbox.pi.doctor import checks
from lcrbox.pi.system.radio import RADIO
from lcrbox.settings import Settings

PAGES = ("127.0.0.1", PORT)
PAGES_TIMEOUT_SECONDS = 5
RESTART = "sudo systemctl restart lcrbox"


def examine(settings: Settings) -> Iterator[tuple[str, Finding]]:
    """Yields the findings on the pages and their network, if guests are on."""
    if settings.guests == "off":
        return
    yield "guests", _pages()
    if settings.guests == "hotspot":
        yield "hotspot", _hotspot(settings.country)
    else:
        yield "network", _network()


def _pages() -> Finding:
    if checks.unit_properties("lcrbox-pages.socket").get("ActiveState") != "active":
        return Finding("fail", "lcrbox-pages.socket is not running", INSTALL)
    see_why = "See why: journalctl -u lcrbox-pages -b"
    service = checks.unit_properties("lcrbox-pages.service")
    if service.get("ActiveState") == "inactive":
        return Finding("warn", "the box has not asked for the pages", f"Run: {RESTART}")
    if service.get("SubState") != "running":
        return Finding("fail", "the pages have stopped", see_why)
    if not _serves_the_page():
        fix = f"If they have only just started, try again. {see_why}"
        return Finding("warn", f"the pages do not answer on port {PAGES[1]}", fix)
    return Finding("ok", f"the pages answer on port {PAGES[1]}")


def _serves_the_page() -> bool:
    try:
        with socket.create_connection(PAGES, PAGES_TIMEOUT_SECONDS) as line:
            line.sendall(f"GET /join HTTP/1.1\r\nHost: {PAGES[0]}:{PAGES[1]}\r\n\r\n".encode())
            return line.recv(4096).startswith(b"HTTP/1.1 200")
    except OSError:
        return False


def _network() -> Finding:
    if address := network.home_address():
        return Finding("ok", f"guests are sent to {address}")
    fix = 'Fill in lcrbox-wifi.toml and reboot, plug in a cable, or set guests = "hotspot"'
    return Finding("fail", "the Pi is on no network", fix)


def _hotspot(country: str | None) -> Finding:
    if not country:
        fix = f'Add a line such as country = "US" to the settings file, then run: {RESTART}'
        return Finding("fail", "no country is set, so the radio stays off", fix)
    if not (checks.ROOT / "sys/class/net" / RADIO).exists():
        fix = 'Take dtoverlay=disable-wifi out of config.txt, or use a cable and guests = "network"'
        return Finding("fail", f"there is no radio named {RADIO}", fix)
    for program, package, without_it in [
        ("usr/bin/nmcli", "network-manager", "nothing can start the hotspot"),
        ("usr/sbin/iw", "iw", "the radio cannot be told its country"),
        ("usr/sbin/dnsmasq", "dnsmasq-base", "phones get no address"),
    ]:
        if not (checks.ROOT / program).exists():
            fix = f"Run: sudo apt-get install {package} && {RESTART}"
            return Finding("fail", f"{package} is missing, so {without_it}", fix)
    see_why = "See why: journalctl -u lcrbox-hotspot -u NetworkManager -b"
    radio_state = checks.read_text(f"sys/class/net/{RADIO}/operstate").strip()
    match _status():
        case {"ssid": name} if radio_state == "up":
            return Finding("ok", f"is up, as {name}")
        case {"ssid": _}:
            return Finding("fail", "has gone down", f"Run: {RESTART}")
        case {"trouble": "hotspot"}:
            return Finding("fail", "did not start", see_why)
    return Finding("warn", "has not started yet", f"Wait a minute, or run: {RESTART}")


def _status() -> object:
    try:
        return json.loads(checks.read_text(str(HOTSPOT_STATUS.relative_to("/"))))
    except ValueError:
        return None
