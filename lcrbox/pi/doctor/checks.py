"""Checks the machine that the box runs on. Each fault comes with its fix."""

import os
import re
import shutil
import stat
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from lcrbox import __version__
from lcrbox.entropy import read_hardware
from lcrbox.errors import INSTALL, Failure, Finding
from lcrbox.folders import CONFIG_TXT, is_lost_at_reboot
from lcrbox.pi.devices.buses import bus_pins
from lcrbox.pi.devices.gpio import open_factory
from lcrbox.pi.devices.gpiochip import held_pins
from lcrbox.pi.devices.oled import BusJammed, find_address
from lcrbox.pi.devices.ring_spi import DEVICE as RING_DEVICE
from lcrbox.pi.system import last_failure, radio
from lcrbox.pi.system.boot_drive.files import PROBLEM
from lcrbox.settings import Settings, load_good_lines
from lcrbox.settings.model import I2C_BUS
from lcrbox.settings.values import I2C_PINS
from lcrbox.store import reading

ROOT = Path("/")
BUS = f"dev/i2c-{I2C_BUS}"
BOOT_OPTIONS = CONFIG_TXT.relative_to(ROOT).as_posix()
FAST_BUS_HERTZ = 400_000
READ_WRITE = stat.S_IRGRP | stat.S_IWGRP
LEAST_FREE_BYTES = 10_000_000
ENTROPY_TIMEOUT_SECONDS = 2.0
WPASUPPLICANT_WITH_WPA3 = "2:2.10-24+rpt"
LOW_VOLTAGE_NOW = 1 << 0
LOW_VOLTAGE_SINCE_BOOT = 1 << 16

READ_JOURNAL = "See why: journalctl -u lcrbox -b"


def examine(config: Path | None, folder: Path) -> Iterator[tuple[str, Finding]]:
    """Yields each check's name and finding, as soon as it has one."""
    yield "version", Finding("ok", f"lcrbox {__version__}")
    board = _board()
    finding, settings = _settings(config)
    if board.status == "ok" and settings.board == "bonnet":
        board = board._replace(found=f"{board.found}, set up for the OLED Bonnet")
    yield "board", board
    yield "settings", finding
    yield "store", _store(folder)
    on_a_pi: dict[str, Callable[[], Finding]] = {
        "gpio": lambda: _gpio(settings),
        "permissions": _permissions,
        "i2c": _i2c,
        "display": lambda: _display(settings),
        "ring": _ring,
        "entropy": _entropy,
        "power": _power,
        "service": _service,
    }
    if not settings.ring.pixels:
        del on_a_pi["ring"]
    for name, check in on_a_pi.items():
        if board.status == "ok":
            yield name, check()
        else:
            yield name, Finding("skip", "needs a Raspberry Pi")
    if wifi := _mixed_wifi(board.found):
        yield "wi-fi", wifi
    if problem := _problem_on_the_boot_drive():
        yield "boot drive", problem
    if failure := _last_failure(folder):
        yield "failure", failure


def _board() -> Finding:
    names = read_text("proc/device-tree/model") + read_text("proc/cpuinfo")
    if model := re.search(r"Raspberry Pi[^\0\n]*", names):
        return Finding("ok", model[0])
    return Finding("fail", "this is not a Raspberry Pi", "To play here, run: lcrbox play")


def _settings(config: Path | None) -> tuple[Finding, Settings]:
    fix = "Correct the file, then run: sudo systemctl restart lcrbox"
    try:
        layers, mistake = load_good_lines(config)
    except Failure as failure:
        return Finding("fail", str(failure), fix), Settings()
    if mistake:
        return Finding("fail", str(mistake), fix), layers.settings
    source = " and ".join(dict.fromkeys(str(entry.path) for entry in layers.file.values()))
    return Finding("ok", f"from {source}" if source else "the defaults"), layers.settings


def _store(folder: Path) -> Finding:
    try:
        with reading(folder) as history:
            count = sum(1 for _ in history.games())
            faults = history.faults()
    except Failure as failure:
        fix = "The box plays on regardless. For each cause, see docs/doctor.md"
        return Finding("fail", str(failure), fix)
    disk = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if os.statvfs(disk).f_flag & os.ST_RDONLY:
        fix = "Reboot. If the card turns read-only again, it is worn out: replace it"
        return Finding("fail", f"{folder} is on a read-only disk", fix)
    if shutil.disk_usage(disk).free < LEAST_FREE_BYTES:
        return Finding("fail", f"the disk of {folder} is full", "Make room: sudo apt-get clean")
    if is_lost_at_reboot(folder):
        fix = "Turn off the overlay in sudo raspi-config, under Performance Options"
        return Finding("warn", f"{folder} is only in memory, so games vanish at each reboot", fix)
    if faults:
        more = f", and {len(faults) - 1:,} more" if faults[1:] else ""
        fix = "The box plays on with all that can be read. If more follow, replace the card"
        found = f"{faults[0][1]}{more}"
        return Finding("warn", found, fix) if count else Finding("fail", found, fix)
    if history.emptied:
        return Finding("warn", history.emptied, "If it happens again, replace the card")
    if history.damaged_copies:
        fix = "What could be read of it is in use, so you may delete it"
        found = f"a damaged store was set aside as {history.damaged_copies[-1]}"
        return Finding("warn", found, fix)
    noun = "game" if count == 1 else "games"
    return Finding("ok", f"{count:,} {noun} in {folder}")


def _last_failure(folder: Path) -> Finding | None:
    kept = last_failure.read(folder)
    path = folder / last_failure.FILE
    if not (words := [word for word in (kept.cause, kept.ending) if word]):
        return None
    fix = f"Once that is mended, forget it: sudo rm {path}"
    if kept.traceback:
        fix += ". Until then, that file has the traceback"
    return Finding("warn", f"the last was: {'; '.join(words)}", fix)


def _problem_on_the_boot_drive() -> Finding | None:
    notes = sorted((ROOT / BOOT_OPTIONS).parent.glob(f"{PROBLEM}-*.txt"))
    if not notes:
        return None
    first_lines = [read_text(str(note)).partition("\r\n")[0] for note in notes]
    return Finding("warn", " ".join(first_lines), f"Read and delete {', '.join(map(str, notes))}")


def _mixed_wifi(board: str) -> Finding | None:
    """This fault and its cure are reported in raspberrypi/linux#7634."""
    if "Zero 2" not in board:
        return None
    packages = read_text("var/lib/dpkg/status")
    version = re.search(r"^Package: wpasupplicant\n(?:.+\n)*?Version: (.+)", packages, re.MULTILINE)
    if not version or not version[1].startswith(WPASUPPLICANT_WITH_WPA3):
        return None
    files = ["proc/cmdline", *map(str, ROOT.glob("etc/modprobe.d/*.conf"))]
    if any(radio.WITHOUT_WPA3 in read_text(file) for file in files):
        return None
    found = f"with wpasupplicant {version[1]}, a Zero 2 W may not join a mixed WPA2/WPA3 router"
    return Finding("warn", found, f"If it does not: {radio.MIXED_ROUTER_ADVICE}")


def _gpio(settings: Settings) -> Finding:
    try:
        factory = open_factory()
    except Failure as failure:
        return Finding("fail", str(failure), INSTALL)
    buses = bus_pins()
    if held := held_pins(settings, passed_over=buses):
        fix = f"Take the overlay that holds it out of /{BOOT_OPTIONS} and reboot"
        fix += ", or stop the program"
        if settings.board == "wired":
            fix += ". Or wire the part to a free pin, and name that under [pins]"
        return Finding("fail", "; ".join(held), fix)
    if idle := sorted(pin for _, pin in settings.pins.outputs if pin in buses):
        names = " and ".join(sorted({buses[pin] for pin in idle}))
        found = f"GPIO {', '.join(map(str, idle))}: left to {names}, so any part there stays off"
        fix = 'For a ring, set pixels under [ring]. For an amplifier, set speaker = "i2s"'
        fix += f". With neither, switch the bus off in /{BOOT_OPTIONS} and reboot"
        return Finding("warn", found, fix)
    if chosen := os.environ.get("GPIOZERO_PIN_FACTORY"):
        fix = "Unset it, and lcrbox finds the header's pins by itself"
        return Finding("warn", f"GPIOZERO_PIN_FACTORY asks for {chosen}", fix)
    return Finding("ok", f"lgpio on /dev/gpiochip{factory.chip}")


def _permissions() -> Finding:
    """Root may open anything, so this checks the groups that give the service its access."""
    for pattern, group, needed in [
        ("dev/gpiochip*", "gpio", READ_WRITE),
        (BUS, "i2c", READ_WRITE),
        ("dev/hwrng", "gpio", stat.S_IRGRP),
    ]:
        for device in sorted(ROOT.glob(pattern)):
            name = f"/dev/{device.name}"
            if not _is_open_to(group, device, needed):
                return Finding("fail", f"{name} is closed to the group {group}", INSTALL)
            if not os.access(device, os.R_OK):
                fix = f"Use sudo, or run sudo usermod -aG {group} $USER and log in again"
                return Finding("fail", f"you may not open {name}", fix)
    return Finding("ok", "the groups gpio and i2c may use the devices")


def _is_open_to(group: str, device: Path, needed: int) -> bool:
    group_ids = dict(re.findall(r"^([^:\n]+):[^:\n]*:(\d+):", read_text("etc/group"), re.MULTILINE))
    status = device.stat()
    return str(status.st_gid) == group_ids.get(group) and status.st_mode & needed == needed


def _i2c() -> Finding:
    if not (ROOT / BUS).exists():
        if re.search(r"^dtparam=i2c_arm=on", read_text(BOOT_OPTIONS), re.MULTILINE):
            fix = "Reboot. If that does not help, run the installer: sudo bash systemd/install.sh"
            return Finding("fail", "I2C is set up, but not on yet", fix)
        return Finding("fail", "I2C is off", INSTALL)
    clock = _read_bytes(f"sys/bus/i2c/devices/i2c-{I2C_BUS}/of_node/clock-frequency")
    if not clock:
        return Finding("ok", f"/{BUS}, which does not tell its speed")
    hertz = int.from_bytes(clock, "big")
    # The bus follows the core's clock, so on an idle Pi it may be slower than this.
    found = f"/{BUS}, set for at most {hertz // 1000} kHz"
    if hertz < FAST_BUS_HERTZ:
        fix = f"Put dtparam=i2c_arm_baudrate={FAST_BUS_HERTZ} last in /{BOOT_OPTIONS}, and reboot"
        return Finding("warn", f"{found}, so the dice move in jerks", fix)
    return Finding("ok", found)


def _display(settings: Settings) -> Finding:
    display = settings.display
    if not os.access(ROOT / BUS, os.R_OK | os.W_OK):
        return Finding("skip", "needs I2C")
    try:
        return Finding("ok", f"answers at 0x{find_address(display):X}, driven as {display.driver}")
    except Failure as failure:
        return Finding("fail", str(failure), ". ".join(_display_advice(settings, failure)))


def _display_advice(settings: Settings, failure: Failure) -> Iterator[str]:
    if settings.board == "bonnet":
        yield "Unplug the Pi, and press the bonnet fully onto all 40 pins, so that it covers the Pi"
    else:
        signals = ", ".join(f"{name} to GPIO {pin}" for name, pin in I2C_PINS.items())
        yield f"Go by the labels on the module: VCC to 3.3 V, GND to ground, {signals}"
        if isinstance(failure, BusJammed):
            yield "Look for a short on those wires, and for a module on the bus that has no power"
        yield "Many four-pin 2.42-inch boards answer only once their diode D2 is bridged"
    if settings.display.address:
        yield "Take address out of the settings file, and both are tried"


def _ring() -> Finding:
    device = ROOT / RING_DEVICE.lstrip("/")
    options = read_text(BOOT_OPTIONS)
    install = f"{INSTALL} --ring, and reboot"
    if not device.exists():
        if re.search(r"^dtparam=spi=on", options, re.MULTILINE):
            return Finding("fail", "SPI is set up, but not on yet", f"Reboot. Or else: {install}")
        return Finding("fail", "SPI is off", install)
    if not _is_open_to("spi", device, READ_WRITE):
        return Finding("fail", f"{RING_DEVICE} is closed to the group spi", install)
    has_own_clock = re.search(r"Pi (Compute Module )?5", _board().found)
    if not has_own_clock and not re.search(r"^core_freq=", options, re.MULTILINE):
        return Finding("warn", "SPI's clock is not fixed, so the ring may flicker", install)
    return Finding("ok", f"on {RING_DEVICE}. To see it work: lcrbox doctor --wiring")


def _entropy() -> Finding:
    try:
        read_hardware(ENTROPY_TIMEOUT_SECONDS)
    except Failure as failure:
        fix = "The dice stay fair, seeded by the kernel alone. Run the installer and reboot"
        return Finding("warn", str(failure), fix)
    return Finding("ok", "the hardware generator answers")


def _power() -> Finding:
    if "Zero" in _board().found:
        return Finding("skip", "a Pi Zero cannot detect a low supply")
    answer = re.search(r"throttled=(0x[0-9a-f]+)", _output_of("vcgencmd", "get_throttled"))
    if not answer:
        return Finding("skip", "vcgencmd does not tell the voltage")
    flags = int(answer[1], 16)
    fix = "Use a stronger power supply or a fuller battery, and a short, thick cable"
    if flags & LOW_VOLTAGE_NOW:
        return Finding("fail", "the voltage is too low", fix)
    if flags & LOW_VOLTAGE_SINCE_BOOT:
        return Finding("warn", "the voltage has dipped since the Pi started", fix)
    return Finding("ok", "no under-voltage since the Pi started")


def _service() -> Finding:
    unit = unit_properties("lcrbox.service")
    if unit.get("LoadState") != "loaded":
        return Finding("fail", "is not installed", INSTALL)
    if unit["ActiveState"] == "failed" or unit["SubState"].startswith("auto-restart"):
        return Finding("fail", f"has stopped with status {unit['ExecMainStatus']}", READ_JOURNAL)
    if unit["UnitFileState"] != "enabled":
        return Finding("warn", "does not start at boot", "Run: sudo systemctl enable --now lcrbox")
    if unit["ActiveState"] == "inactive":
        return Finding("warn", "is stopped", "Run: sudo systemctl start lcrbox")
    if unit_properties("lcrbox-poweroff.path").get("ActiveState") != "active":
        return Finding("warn", "cannot power off: lcrbox-poweroff.path is not running", INSTALL)
    if unit["NRestarts"] != "0":
        return Finding("warn", f"restarts since boot: {unit['NRestarts']}", READ_JOURNAL)
    state = "running" if unit["ActiveState"] == "active" else "starting"
    return Finding("ok", f"is {state}")


def service_is_running() -> bool:
    """Returns whether the game's service has the pins, or is about to."""
    return unit_properties("lcrbox.service").get("ActiveState") in ("active", "activating")


def unit_properties(name: str) -> dict[str, str]:
    """Returns what systemd knows of a unit, or nothing if it does not answer."""
    return dict(re.findall(r"^(\w+)=(.*)", _output_of("systemctl", "show", name), re.MULTILINE))


def _read_bytes(path: str) -> bytes:
    try:
        return (ROOT / path).read_bytes()
    except OSError:
        return b""


def read_text(path: str) -> str:
    """Returns a system file's text, or an empty string if it cannot be read."""
    return _read_bytes(path).decode(errors="replace")


def _output_of(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
