"""Starts or stops the box's own Wi-Fi. A root unit runs this at each start, and at each change.

The box asks for the hotspot by creating a file, whose name has the country. This runs as root, so
it never opens that file.
"""

import json
import re
import secrets
import sys
from contextlib import suppress
from pathlib import Path

from lcrbox.errors import Failure
from lcrbox.folders import HOTSPOT_STATUS, write_atomically
from lcrbox.network import HOTSPOT_ADDRESS
from lcrbox.pi.system import radio

FLAGS = Path("/run/lcrbox")
SECRET = Path("/var/lib/lcrbox-hotspot/wifi")
# The profile is under /run, because Trixie's netplan rewrites the profiles that are stored.
PROFILE = Path("/run/NetworkManager/system-connections/lcrbox-hotspot.nmconnection")
UUID = "6c637262-6f78-4000-8000-686f7473706f"
# Characters that look like one another are left out.
EASY_TO_TYPE = "abcdefghjkmnpqrstuvwxyz23456789"

# The Pi's radio turns phones away when PMF is on, so pmf is 1, "disable". Sharing switches
# forwarding on, so the routing rule refuses whatever a guest sends to anyone but the box.
TEMPLATE = """\
# For the country {country}
[connection]
id=lcrbox-hotspot
uuid={uuid}
type=wifi
interface-name={radio}
autoconnect=false
[wifi]
mode=ap
ssid={ssid}
band=bg
channel=6
powersave=2
[wifi-security]
key-mgmt=wpa-psk
proto=rsn
pairwise=ccmp
group=ccmp
pmf=1
wps-method=1
psk={password}
[ipv4]
method=shared
address1={address}/24
routing-rule1=priority 1 from 0.0.0.0/0 iif {radio} type prohibit
[ipv6]
method=disabled
"""


def start_or_stop() -> None:
    """Do what the box has asked for, and write the outcome where the box reads it."""
    flag = next(FLAGS.glob("hotspot-*"), None)
    if not flag:
        stop()
        return
    country = flag.name.removeprefix("hotspot-")
    try:
        if re.fullmatch("[A-Z]{2}", country):
            _report(start(country))
        else:
            stop()
            _report({"trouble": "country"})
    except (Failure, OSError):
        _report({"trouble": "hotspot"})
        raise


def start(country: str) -> dict[str, str]:
    """Bring the hotspot up, and return its name and password."""
    ssid, password = name_and_password()
    profile = TEMPLATE.format(
        country=country,
        uuid=UUID,
        radio=radio.RADIO,
        address=HOTSPOT_ADDRESS,
        ssid=ssid,
        password=password,
    )
    # A restart of the box must not throw the phones off.
    if not (PROFILE.exists() and PROFILE.read_text() == profile and is_up()):
        radio.run("iw", "reg", "set", country)
        radio.run("nmcli", "radio", "wifi", "on")
        _write(PROFILE, profile, 0o600)
        radio.run("nmcli", "connection", "load", str(PROFILE))
        radio.wait_until_ready()
        radio.run("nmcli", "connection", "up", "uuid", UUID)
    return {"ssid": ssid, "password": password}


def stop() -> None:
    """NetworkManager then goes back to the home network, if it knows one."""
    HOTSPOT_STATUS.unlink(missing_ok=True)
    if PROFILE.exists():
        with suppress(Failure):  # This fails if the hotspot never came up.
            radio.run("nmcli", "connection", "down", "uuid", UUID)
        PROFILE.unlink()
        radio.run("nmcli", "connection", "reload")


def is_up() -> bool:
    """Whether NetworkManager has the hotspot among its active connections."""
    return UUID in radio.run("nmcli", "--get-values", "UUID", "connection", "show", "--active")


def name_and_password() -> tuple[str, str]:
    """They are made at first use and kept, so that phones join by themselves at the next party."""
    with suppress(OSError, UnicodeError):
        if kept := re.fullmatch(r"(lcrbox[a-z0-9]{4}) ([a-z0-9]{12})\n", SECRET.read_text()):
            return kept[1], kept[2]
    ssid, password = f"lcrbox{_random(4)}", _random(12)
    with suppress(OSError):  # If the card is full, they are used without being kept.
        _write(SECRET, f"{ssid} {password}\n", 0o600)
    return ssid, password


def _random(length: int) -> str:
    return "".join(secrets.choice(EASY_TO_TYPE) for _ in range(length))


def _report(status: dict[str, str]) -> None:
    _write(HOTSPOT_STATUS, json.dumps(status), 0o644)


def _write(path: Path, text: str, mode: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text.encode(), mode)


if __name__ == "__main__":
    try:
        start_or_stop()
    except (Failure, OSError) as error:
        sys.exit(f"no hotspot: {error}")
