"""The hotspot and the doctor's word on it, with stand-ins for nmcli and iw. tests/vm has them."""

import configparser
import json
import socket
import threading
from types import SimpleNamespace

import pytest

from lcrbox.errors import Failure
from lcrbox.pi.doctor import checks, guests
from lcrbox.pi.system import hotspot, radio
from lcrbox.settings import Settings
from lcrbox.systemd import request_the_hotspot

NMCLI = """#!/bin/sh
echo "$@" >>{root}/said
case "$*" in
*" device") /bin/cat {root}/devices ;;
*--active) /bin/cat {root}/active ;;
"connection up"*) echo $4 >{root}/active ;;
"connection down"*) : >{root}/active ;;
esac
"""
RUNNING = "ActiveState=active\nSubState=running\n"


@pytest.fixture
def pi(tmp_path, monkeypatch):
    def write(name, text=""):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)

    write("usr/bin/nmcli", NMCLI.format(root=tmp_path))
    write("usr/sbin/iw", f'#!/bin/sh\necho "$@" >>{tmp_path}/said')
    write("usr/bin/systemctl", f"#!/bin/sh\n/bin/cat {tmp_path}/$2")
    write("devices", "wlan0:disconnected\n")
    write("sys/class/net/wlan0/operstate", "up\n")
    for name in ("said", "active", "run/lcrbox/ring", "usr/sbin/dnsmasq"):
        write(name)
    monkeypatch.setenv("RUNTIME_DIRECTORY", f"{tmp_path}/run/lcrbox")
    request_the_hotspot(True, "DE")
    for unit in ("lcrbox-pages.socket", "lcrbox-pages.service"):
        write(unit, RUNNING)
    for name in ("FLAGS", "HOTSPOT_STATUS", "SECRET", "PROFILE"):
        monkeypatch.setattr(hotspot, name, tmp_path / getattr(hotspot, name).relative_to("/"))
    monkeypatch.setattr(radio, "RADIO_TIMEOUT_SECONDS", 0)
    monkeypatch.setattr(checks, "ROOT", tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path}/usr/bin:{tmp_path}/usr/sbin")
    return SimpleNamespace(root=tmp_path, write=write, said=(tmp_path / "said").read_text)


def status():
    return json.loads(hotspot.HOTSPOT_STATUS.read_text())


def test_the_screen_is_told_what_the_radio_is_told(pi):
    hotspot.start_or_stop()
    profile = configparser.ConfigParser()
    profile.read(hotspot.PROFILE)
    name, password = profile["wifi"]["ssid"], profile["wifi-security"]["psk"]
    assert status() == {"ssid": name, "password": password}
    assert len(name + password) <= 35  # what the screen's QR code holds
    assert "reg set DE" in pi.said()
    assert password not in pi.said()  # any user can read a command line
    assert {path.stat().st_mode & 0o777 for path in (hotspot.PROFILE, hotspot.SECRET)} == {0o600}


def test_a_restart_leaves_the_phones_on_but_a_new_country_is_obeyed(pi):
    hotspot.start_or_stop()
    hotspot.start_or_stop()
    assert pi.said().count("connection up") == 1
    request_the_hotspot(True, "FR")
    hotspot.start_or_stop()
    assert pi.said().count("connection up") == 2


def test_each_card_makes_its_own_password_and_keeps_it(pi):
    first = hotspot.name_and_password()
    assert hotspot.name_and_password() == first
    hotspot.SECRET.write_bytes(b"\xff\0 torn")
    assert hotspot.name_and_password()[1] != first[1]


def test_with_no_request_the_hotspot_goes_down(pi):
    hotspot.start_or_stop()
    request_the_hotspot(False, "DE")
    hotspot.start_or_stop()
    assert not hotspot.is_up()
    assert not hotspot.HOTSPOT_STATUS.exists()
    assert not hotspot.PROFILE.exists()


@pytest.mark.parametrize("country", [None, "DE; reboot", "--help"])
def test_with_no_country_the_radio_is_left_alone(pi, country):
    request_the_hotspot(True, country)
    hotspot.start_or_stop()
    assert (status(), pi.said()) == ({"trouble": "country"}, "")


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("devices", "wlan0:unavailable\n", "missing or switched off"),
        ("usr/bin/nmcli", "#!/bin/sh\necho not running >&2; exit 8", "not running"),
    ],
)
def test_a_hotspot_that_cannot_start_says_why(pi, file, text, cause):
    pi.write(file, text)
    with pytest.raises(Failure, match=cause):
        hotspot.start_or_stop()
    assert status() == {"trouble": "hotspot"}


@pytest.fixture
def pages(monkeypatch):
    def answer():
        with listener.accept()[0] as line:
            line.recv(4096)
            line.sendall(b"HTTP/1.1 200 OK\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setattr(guests, "PAGES", listener.getsockname())
        monkeypatch.setattr(guests, "PAGES_TIMEOUT_SECONDS", 1)
        yield threading.Thread(target=answer, daemon=True)


def test_the_doctor_is_content_with_a_working_hotspot(pi, pages):
    pages.start()
    hotspot.start_or_stop()
    findings = dict(guests.examine(Settings(guests="hotspot", country="DE")))
    assert [finding.status for finding in findings.values()] == ["ok", "ok"]
    assert status()["password"] not in str(findings)
    assert not list(guests.examine(Settings()))


def test_the_doctor_notices_pages_that_hang(pi, pages):
    findings = dict(guests.examine(Settings(guests="hotspot")))
    assert "do not answer" in findings["guests"].found


@pytest.mark.parametrize(
    ("country", "gone", "fix"),
    [
        (None, "said", "country ="),
        ("DE", "usr/sbin/dnsmasq", "install dnsmasq-base"),
        ("DE", "sys/class/net/wlan0", "disable-wifi"),
    ],
)
def test_the_doctor_gives_the_fix_for_a_hotspot(pi, country, gone, fix):
    pi.write("lcrbox-pages.socket", "ActiveState=inactive")
    (pi.root / gone).rename(pi.root / "gone")
    findings = dict(guests.examine(Settings(guests="hotspot", country=country)))
    assert "install.sh" in findings["guests"].fix
    assert (findings["hotspot"].status, fix in findings["hotspot"].fix) == ("fail", True)
