"""Joins the Wi-Fi that lcrbox-wifi.toml names, and takes its password off the boot drive."""

import hashlib
import os
import re
import tomllib
import uuid
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lcrbox.errors import BadInput, Failure
from lcrbox.folders import write_atomically
from lcrbox.pi.system import radio
from lcrbox.pi.system.boot_drive import files
from lcrbox.settings.file import NOT_UTF_8, UNDECODED, SettingsError, decode
from lcrbox.settings.syntax import DOUBLE, SINGLE

PREFIX = "lcrbox-wifi"
NAME = f"{PREFIX}.toml"
BLANK = (
    "# To put the box on your Wi-Fi, type between the quotes, save, and plug the box in.\r\n"
    "# The box then empties this file. The country is two letters, such as US, GB or DE.\r\n"
    'name = ""\r\n'
    'password = ""\r\n'
    'country = ""\r\n'
)
KEYS = {"name": "name", "ssid": "name", "password": "password", "country": "country"}
PROFILES = Path("/etc/NetworkManager/system-connections")
COUNTRY_FILE = Path("/etc/modprobe.d/lcrbox-country.conf")
LONGEST_NAME_BYTES = 32
SHORTEST_PASSWORD_BYTES = 8
LONGEST_PASSWORD_BYTES = 63
JOIN_SECONDS = "45"
# A radio that has only just started may miss the network in its first scans.
JOIN_TRIES = 3
# The name is a list of bytes, so that nothing in it has a meaning. `hidden` also finds a network
# that does not announce itself.
PROFILE = """\
[connection]
id={id}
uuid={uuid}
type=wifi
autoconnect-retries=0
[wifi]
ssid={name_bytes}
hidden=true
"""
SECURITY = """\
[wifi-security]
key-mgmt=wpa-psk
psk={password}
"""


class Network(NamedTuple):
    """The values in the Wi-Fi file."""

    name: str = ""
    password: str = ""
    country: str = ""


class NotJoined(Failure):
    """The network is stored, but the box is not on it."""

    def __init__(self, name: str) -> None:
        super().__init__(f"the box did not join {name}")
        self.name = name


def is_wanted() -> bool:
    """Whether a Wi-Fi file has been filled in, rightly or wrongly."""
    try:
        return any(any(read(file)) for file in files.dropped(PREFIX))
    except BadInput:
        return True


def take() -> str:
    """Store and join the network, if a file names one, and return its name.

    A failure is also written on the drive. A file with a mistake is left there, to be corrected.
    """
    try:
        filled = {file: found for file in files.dropped(PREFIX) if any(found := read(file))}
    except SettingsError as mistake:
        advice = (
            "Correct the file, and plug the box in again. Until then the file is left as it is."
        )
        files.report_problem("wifi", f"{mistake}.", advice)
        raise
    for file, network in filled.items():
        _store(network)
        _erase(file)
    leave_a_blank_file()
    if not filled:
        return ""
    _join(newest := [*filled.values()][-1])
    files.clear_problem("wifi")
    return newest.name


def leave_a_blank_file() -> None:
    """It is much easier to fill in a file than to make one with this ending."""
    if not (files.DRIVE / NAME).exists():
        write_atomically(files.DRIVE / NAME, BLANK.encode())


def read(file: Path) -> Network:
    """A message never quotes a line, which may hold the password."""
    text, _ = decode(file)
    values: dict[str, str] = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if re.fullmatch(r"\s*(#.*|```.*|\[\w+\]\s*)?", line):
            continue
        if UNDECODED in line:
            raise SettingsError(NOT_UTF_8, file, number)
        key, equals, source = line.partition("=")
        if not equals or not (key := KEYS.get(key.strip().lower(), "")):
            raise SettingsError(
                'expected name = "…", password = "…" or country = "…"', file, number
            )
        if values.get(key):
            raise SettingsError(f"{key} is set twice", file, number)
        try:
            values[key] = _text_of(source.strip())
        except ValueError as error:
            raise SettingsError(f"{key} {error}", file, number) from None
    try:
        return _checked(Network(**values))
    except ValueError as error:
        raise SettingsError(str(error), file) from None


def _text_of(source: str) -> str:
    """A TOML string means what TOML says. Anything else is taken letter for letter."""
    with suppress(tomllib.TOMLDecodeError):
        text = tomllib.loads(f"value = {source}")["value"]
        # A control character comes from a backslash that was meant as itself.
        if isinstance(text, str) and not re.search(r"[\0-\x1f]", text):
            return text
    for quote in (DOUBLE, SINGLE):
        if quoted := re.fullmatch(rf"{quote}(.*){quote}(\s+#.*)?", source):
            return quoted[1]
    if re.match(DOUBLE, source) or re.search(rf"{DOUBLE}$", source):
        raise ValueError("lacks a quote")
    return source


def _checked(network: Network) -> Network:
    if not network.name:
        if network.password:
            raise ValueError("has a password, but no name")
        return Network()
    if len(network.name.encode()) > LONGEST_NAME_BYTES:
        raise ValueError("the name is longer than a Wi-Fi's name can be")
    length = len(network.password.encode())
    is_a_key = re.fullmatch("[0-9a-fA-F]{64}", network.password)
    if length and not is_a_key and not SHORTEST_PASSWORD_BYTES <= length <= LONGEST_PASSWORD_BYTES:
        raise ValueError("a Wi-Fi's password has 8 to 63 characters")
    country = network.country.strip().upper().replace("UK", "GB")
    if not re.fullmatch("([A-Z]{2})?", country):
        raise ValueError("the country must be two letters, such as US, GB or DE")
    return network._replace(country=country)


def _id_of(network: Network) -> uuid.UUID:
    """Each name has a profile of its own, so a mistyped one does not replace one that works."""
    return uuid.UUID(bytes=hashlib.sha256(network.name.encode()).digest()[:16], version=4)


def _store(network: Network) -> None:
    title = f"{PREFIX}-{_id_of(network).hex[:8]}"
    name_bytes = "".join(f"{byte};" for byte in network.name.encode())
    profile = PROFILE.format(id=title, uuid=_id_of(network), name_bytes=name_bytes)
    if network.password:
        escaped = network.password.replace("\\", "\\\\").replace(" ", r"\s").replace("\t", r"\t")
        profile += SECURITY.format(password=escaped)
    PROFILES.mkdir(parents=True, exist_ok=True)
    write_atomically(PROFILES / f"{title}.nmconnection", profile.encode(), 0o600)
    if network.country:
        option = f"options cfg80211 ieee80211_regdom={network.country}\n"
        COUNTRY_FILE.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(COUNTRY_FILE, option.encode())


def _erase(file: Path) -> None:
    """FAT leaves a deleted file's bytes on the drive, so they are overwritten first."""
    with file.open("r+b") as opened:
        # If the power fails now, a file of spaces still reads as a blank one.
        opened.write(b" " * file.stat().st_size)
        opened.flush()
        os.fsync(opened.fileno())
    files.remove(file)


def _connect(network: Network) -> None:
    command = ["nmcli", "--wait", JOIN_SECONDS, "connection", "up", str(_id_of(network))]
    for _ in range(JOIN_TRIES - 1):
        with suppress(Failure):
            radio.run(*command)
            return
    radio.run(*command)


def _join(network: Network) -> None:
    try:
        radio.run("systemctl", "start", "NetworkManager.service")
        if network.country:
            radio.run("iw", "reg", "set", network.country)
        radio.run("nmcli", "radio", "wifi", "on")
        radio.run("nmcli", "connection", "reload")
        radio.wait_until_ready()
        _connect(network)
    except Failure as failure:
        files.report_problem(
            "wifi",
            f"The box did not join the Wi-Fi {network.name}. It will go on trying.",
            f"If the name or the password was wrong, fill in {NAME} again. A Pi Zero sees only "
            "2.4 GHz networks.",
            "A Zero 2 W may not join a router that mixes WPA2 and WPA3. If so, "
            f"{radio.MIXED_ROUTER_ADVICE}.",
            f"The cause: {failure}",
        )
        raise NotJoined(network.name) from None
