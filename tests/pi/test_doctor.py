"""The doctor, on a folder laid out like a Pi, with mock pins and a decoded display."""

import errno
import json
import os
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
import smbus2
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from lcrbox import entropy
from lcrbox.pi.devices import buses
from lcrbox.pi.doctor import checks, wiring
from tests.oled import Screen
from tests.pins import hold

CLOCK = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
RUNNING = {
    "LoadState": "loaded",
    "UnitFileState": "enabled",
    "ActiveState": "active",
    "SubState": "running",
    "ExecMainStatus": "0",
    "NRestarts": "0",
}


class Pi:
    """A healthy Pi, which each test breaks in one way."""

    def __init__(self, root):
        self.root, self.screen = root, Screen()
        self.pins = MockFactory(pin_class=MockPWMPin)
        self.pins.chip = 0
        self.write("proc/device-tree/model", "Raspberry Pi 3 Model A Plus Rev 1.0\0")
        self.write("proc/mounts", "/dev/mmcblk0p2 / ext4 rw 0 0\n")
        self.write("etc/group", f"gpio:x:{os.getgid()}:pi\ni2c:x:{os.getgid()}:pi\n")
        self.write("dev/gpiochip0", "", 0o660)
        self.write("dev/i2c-1", "", 0o660)
        self.write("dev/hwrng", bytes(range(64)), 0o640)
        self.write(CLOCK, (400_000).to_bytes(4, "big"))
        self.write("lcrbox.toml", "players = 5")
        self.write("bin/systemctl", f'#!/bin/sh\n/bin/cat "{root}/$2"', 0o755)
        self.unit("lcrbox.service")
        self.unit("lcrbox-poweroff.path")
        self.throttled("0x0")

    def write(self, name, content, mode=0o644):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        path.chmod(mode)

    def remove(self, name):
        (self.root / name).unlink()

    def unit(self, name, **changes):
        self.write(name, "".join(f"{key}={value}\n" for key, value in (RUNNING | changes).items()))

    def service(self, **changes):
        self.unit("lcrbox.service", **changes)

    def throttled(self, flags):
        self.write("bin/vcgencmd", f"#!/bin/sh\necho throttled={flags}", 0o755)

    def await_reboot(self):
        self.remove("dev/i2c-1")
        self.write("boot/firmware/config.txt", "[all]\ndtparam=i2c_arm=on\n")

    def store_from_the_future(self):
        self.write("games/games.db", "")
        with closing(sqlite3.connect(self.root / "games/games.db")) as database:
            database.execute("PRAGMA user_version = 99")


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path / "pi")
    monkeypatch.setattr(checks, "ROOT", pi.root)
    monkeypatch.setattr("lcrbox.folders.MOUNTS", pi.root / "proc/mounts")
    monkeypatch.setattr(buses, "CONFIG_TXT", pi.root / "boot/firmware/config.txt")
    monkeypatch.setattr(entropy, "DEVICE", str(pi.root / "dev/hwrng"))
    monkeypatch.setattr(Device, "pin_factory", pi.pins)
    monkeypatch.setattr(smbus2, "SMBus", pi.screen.bus)
    monkeypatch.setattr(wiring, "STEP_SECONDS", 0)
    monkeypatch.setattr(wiring, "BUTTON_SECONDS", 0)
    monkeypatch.setenv("PATH", str(pi.root / "bin"))
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    yield pi
    pi.pins.close()


@pytest.fixture
def consult(pi, lcrbox):
    places = ["--config", pi.root / "lcrbox.toml", "--state-dir", pi.root / "games"]
    return lambda *flags: lcrbox("doctor", *places, *flags)


def complaints(result):
    findings = json.loads(result.out)
    return {name: found for name, found in findings.items() if found["status"] in ("warn", "fail")}


def test_a_healthy_pi_passes_every_check(consult):
    result = consult()
    assert result.status == 0
    assert [line.split()[0] for line in result.out.splitlines()] == ["ok"] * 11
    for fact in ("lcrbox 1.3.0\n", "Model A Plus Rev 1.0\n", "at most 400 kHz", "0x3C", "0 games"):
        assert fact in result.out


FAULTS = {
    "a laptop": (lambda pi: pi.remove("proc/device-tree/model"), "board fail", "lcrbox play"),
    "a typo": (lambda pi: pi.write("lcrbox.toml", "\nplyers = 5"), "settings fail", "line 2"),
    "a failed backup": (
        lambda pi: pi.write("boot/firmware/lcrbox-problem-backup.txt", "It is full.\r\n"),
        "boot drive warn",
        "It is full.",
    ),
    "no udev rule": (
        lambda pi: pi.write("dev/gpiochip0", "", 0o600),
        "permissions fail",
        "install",
    ),
    "no group": (lambda pi: pi.write("etc/group", ""), "permissions fail", "group gpio"),
    "I2C off": (lambda pi: pi.remove("dev/i2c-1"), "i2c fail", "I2C is off"),
    "no reboot yet": (Pi.await_reboot, "i2c fail", "Reboot"),
    "a slow bus": (lambda pi: pi.write(CLOCK, b"\0\1\x86\xa0"), "i2c warn", "100 kHz"),
    "a loose display": (lambda pi: pi.screen.unplug(), "display fail", "SDA to GPIO 2"),
    "the wrong address": (
        lambda pi: pi.write("lcrbox.toml", "[display]\naddress = 0x3D"),
        "display fail",
        "Take address out",
    ),
    "a stuck generator": (lambda pi: pi.write("dev/hwrng", bytes(64)), "entropy warn", "stuck"),
    "a damaged store": (lambda pi: pi.write("games/games.db", "x" * 999), "store fail", "damaged"),
    "a newer store": (Pi.store_from_the_future, "store fail", "newer"),
    "a store set aside": (lambda pi: pi.write("games/damaged-1.db", ""), "store warn", "aside"),
    "the overlay": (
        lambda pi: pi.write("proc/mounts", "overlayroot / overlay rw 0 0"),
        "store warn",
        "raspi-config",
    ),
    "low voltage": (lambda pi: pi.throttled("0x50005"), "power fail", "supply"),
    "an earlier dip": (lambda pi: pi.throttled("0x50000"), "power warn", "dipped"),
    "no service": (lambda pi: pi.service(LoadState="not-found"), "service fail", "install.sh"),
    "a dead service": (lambda pi: pi.service(ActiveState="failed"), "service fail", "journalctl"),
    "a crash loop": (lambda pi: pi.service(SubState="auto-restart"), "service fail", "journalctl"),
    "an old crash": (lambda pi: pi.service(NRestarts="2"), "service warn", "journalctl"),
    "stopped": (lambda pi: pi.service(ActiveState="inactive"), "service warn", "systemctl start"),
    "disabled": (lambda pi: pi.service(UnitFileState="disabled"), "service warn", "enable --now"),
    "no way to power off": (
        lambda pi: pi.unit("lcrbox-poweroff.path", ActiveState="inactive"),
        "service warn",
        "cannot power off",
    ),
}


@pytest.mark.parametrize(("harm", "verdict", "words"), FAULTS.values(), ids=FAULTS)
def test_a_fault_gets_one_complaint_with_its_fix(pi, consult, harm, verdict, words):
    harm(pi)
    result = consult("--json")
    ((name, finding),) = complaints(result).items()
    assert f"{name} {finding['status']}" == verdict
    assert words in finding["found"] + finding["fix"]
    assert result.status == (finding["status"] == "fail")
    assert finding["fix"]
    assert finding["fix"] in consult().out


def test_a_full_disk_fails(consult, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    assert "is full" in complaints(consult("--json"))["store"]["found"]


def test_a_read_only_disk_fails(consult, monkeypatch):
    monkeypatch.setattr(os, "statvfs", lambda _: SimpleNamespace(f_flag=os.ST_RDONLY))
    assert "read-only" in complaints(consult("--json"))["store"]["found"]


def test_a_user_outside_the_group_is_told_how_to_join(consult, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "usermod -aG gpio" in complaints(consult("--json"))["permissions"]["fix"]


@pytest.mark.parametrize(("back_end", "status"), [("mock", "warn"), ("absent", "fail")])
def test_a_back_end_from_the_environment_is_named(consult, monkeypatch, back_end, status):
    Device.pin_factory = None
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", back_end)
    finding = complaints(consult("--json"))["gpio"]
    assert finding["status"] == status
    assert back_end in finding["found"]


def test_the_doctor_touches_no_pin_and_makes_no_store(pi, consult):
    consult()
    assert not pi.pins.pins
    assert not (pi.root / "games").exists()


def test_the_wiring_test_leaves_the_pins_to_a_running_service(pi, consult):
    result = consult("--wiring")
    assert (result.status, result.out) == (1, "")
    assert "sudo systemctl stop lcrbox" in result.err
    assert not pi.pins.pins


def test_a_button_that_is_never_heard_fails_the_wiring_test(pi, consult):
    pi.service(ActiveState="inactive")
    result = consult("--wiring")
    assert result.status == 1
    assert "Light 12 (GPIO 20)" in result.out
    assert "join GPIO 5 to ground" in result.err


def test_the_wiring_test_has_no_json(consult):
    result = consult("--wiring", "--json")
    assert (result.status, result.out) == (2, "")


def with_a_ring(pi):
    pi.write("lcrbox.toml", "[ring]\npixels = 60")
    pi.write(
        "etc/group", "".join(f"{name}:x:{os.getgid()}:pi\n" for name in ("gpio", "i2c", "spi"))
    )
    pi.write("dev/spidev0.0", "", 0o660)
    pi.write("boot/firmware/config.txt", "dtparam=spi=on\ncore_freq=250\n")


def switch_spi_off(pi):
    pi.remove("dev/spidev0.0")
    pi.write("boot/firmware/config.txt", "#dtparam=spi=on\n")


@pytest.mark.parametrize(
    ("fault", "status", "found"),
    [
        (switch_spi_off, "fail", "SPI is off"),
        (lambda pi: pi.remove("dev/spidev0.0"), "fail", "not on yet"),
        (lambda pi: pi.write("dev/spidev0.0", "", 0o600), "fail", "closed to the group spi"),
        (lambda pi: pi.write("boot/firmware/config.txt", ""), "warn", "clock is not fixed"),
    ],
)
def test_each_fault_of_a_rings_bus_gets_its_fix(pi, consult, fault, status, found):
    with_a_ring(pi)
    assert not complaints(consult("--json"))
    fault(pi)
    finding = complaints(consult("--json"))["ring"]
    assert (finding["status"], found in finding["found"]) == (status, True)
    assert "install.sh --ring" in finding["fix"]


def test_spi_with_no_ring_in_the_settings_is_no_failure_but_is_named(pi, consult, monkeypatch):
    pi.write("boot/firmware/config.txt", "dtparam=spi=on\n")
    hold(monkeypatch.setattr, pi.root / "dev", pi.pins, {7: "spi0 CS1", 8: "spi0 CS0"})
    result = consult("--json")
    assert result.status == 0
    assert "GPIO 7, 8, 9, 11: left to SPI" in complaints(result)["gpio"]["found"]


def test_a_silent_display_is_told_of_the_diode(pi, consult):
    pi.screen.unplug()
    assert "diode D2" in complaints(consult("--json"))["display"]["fix"]


@pytest.mark.parametrize(
    ("code", "may_be_missing", "may_be_jammed"),
    [(errno.EREMOTEIO, True, False), (errno.ETIMEDOUT, False, True), (errno.EIO, True, True)],
)
def test_a_jammed_bus_is_told_from_a_missing_display_where_the_driver_can_tell(
    pi, consult, monkeypatch, code, may_be_missing, may_be_jammed
):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(pi.screen, "write", fail)
    finding = complaints(consult("--json"))["display"]
    assert ("no display answers" in finding["found"]) == may_be_missing
    assert ("jammed" in finding["found"]) == ("short" in finding["fix"]) == may_be_jammed
    assert "SDA to GPIO 2" in finding["fix"]


@pytest.mark.parametrize("model", ["Zero W Rev 1.1", "Zero 2 W Rev 1.0"])
def test_a_zero_is_not_said_to_have_good_power(pi, consult, model):
    pi.write("proc/device-tree/model", f"Raspberry Pi {model}\0")
    assert json.loads(consult("--json").out)["power"]["status"] == "skip"


@pytest.mark.parametrize("more", ["", "plyers = 4"], ids=["good settings", "a typo"])
def test_the_bonnet_is_named_and_gets_no_advice_about_wires(pi, consult, monkeypatch, more):
    pi.write("lcrbox.toml", f'board = "bonnet"\n{more}')
    pi.screen.unplug()
    hold(monkeypatch.setattr, pi.root / "dev", pi.pins, {4: "onewire"})
    findings = json.loads(consult("--json").out)
    assert "Bonnet" in findings["board"]["found"]
    assert "GPIO 4 is held by onewire" in findings["gpio"]["found"]
    assert "press the bonnet" in findings["display"]["fix"]
    for word in ("SDA", "diode", "wire the", "[pins]"):
        assert word not in findings["display"]["fix"] + findings["gpio"]["fix"]


@pytest.mark.parametrize(
    ("holders", "found"),
    [
        ({18: "sdmode"}, "no buzzer: GPIO 18 is held by sdmode"),
        ({5: "lcrbox", 26: "lg", 19: ""}, "no light 9: GPIO 19 is held by the kernel"),
        ({26: "lg"}, "no lamp: GPIO 26 is held by lg"),
        ({5: "shutdown"}, "no button: GPIO 5 is held by shutdown"),
        ({5: "lcrbox", 26: "lg", 4: "onewire"}, None),
    ],
)
def test_a_pin_that_is_not_the_running_boxs_own_is_named(pi, consult, monkeypatch, holders, found):
    hold(monkeypatch.setattr, pi.root / "dev", pi.pins, holders)
    assert complaints(consult("--json")).get("gpio", {}).get("found") == found


def test_a_zero_2_w_is_warned_of_mixed_routers_until_it_has_the_cure(pi, consult):
    status = "Package: wpasupplicant\nStatus: install ok installed\nVersion: {}\n\n"
    pi.write("var/lib/dpkg/status", status.format("2:2.10-24+rpt1"))
    assert "wi-fi" not in complaints(consult("--json"))
    pi.write("proc/device-tree/model", "Raspberry Pi Zero 2 W Rev 1.0\0")
    finding = complaints(consult("--json"))["wi-fi"]
    assert "WPA2/WPA3" in finding["found"]
    assert "brcmfmac.feature_disable=0x2282000" in finding["fix"]
    for place in ("proc/cmdline", "etc/modprobe.d/mine.conf"):
        pi.write(place, "brcmfmac feature_disable=0x2282000")
        assert "wi-fi" not in complaints(consult("--json"))
        pi.remove(place)
    pi.write("var/lib/dpkg/status", status.format("2:2.10-12+deb12u3"))
    assert "wi-fi" not in complaints(consult("--json"))
