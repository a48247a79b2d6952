"""Whatever stops the box is on the screen and on the card, and nothing is left switched on."""

import errno
import json
import os
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest
from gpiozero import Device

from lcrbox.pi.devices import gpio, gpiochip
from lcrbox.pi.system import after_crash, last_failure
from lcrbox.store import Store
from tests import eyes
from tests.oled import Screen
from tests.pins import BUTTON, BUZZER, LAMP, LIGHTS, Bench, Clock, hold
from tests.ring import Pixels


@pytest.fixture
def bench(monkeypatch):
    return Bench(monkeypatch.setattr, Screen("sh1106"))


class Service:
    """The unit's folders and environment, and its last step."""

    def __init__(self, folder, patch):
        self.state, self.patch, self.clock = folder / "state", patch, Clock()
        self.config = folder / "config/lcrbox.toml"
        for name in ("state", "config", "run"):
            (folder / name).mkdir()
        self.settings("")
        patch.setenv("RUNTIME_DIRECTORY", str(folder / "run"))
        patch.setenv("NOTIFY_SOCKET", str(folder / "run/notify"))
        patch.setattr("lcrbox.pi.devices.wait_for_device.time", self.clock)

    def settings(self, text):
        self.config.write_text(f'{text}\n[display]\ndriver = "sh1106"\n')

    def ended(self, result="signal", code="killed", status="KILL"):
        ending = {"SERVICE_RESULT": result, "EXIT_CODE": code, "EXIT_STATUS": status}
        for name, value in ending.items():
            self.patch.setenv(name, value)
        return after_crash.main()


@pytest.fixture
def service(tmp_path, monkeypatch):
    return Service(tmp_path, monkeypatch)


@pytest.fixture
def failure(lcrbox):
    """What the doctor finds."""
    return lambda: json.loads(lcrbox("doctor", "--json").out).get("failure", {}).get("found")


@pytest.fixture
def writes(monkeypatch):
    """Lists each file that is replaced on the card."""

    def replace(old, new):
        written.append(new)
        os.rename(old, new)

    written = []
    monkeypatch.setattr(os, "replace", replace)
    return written


def test_without_the_button_the_screen_says_why(
    bench, service, lcrbox, failure, monkeypatch, tmp_path
):
    hold(monkeypatch.setattr, tmp_path, bench.factory, {BUTTON: "shutdown"})
    assert lcrbox("run").status == 1
    page = bench.screen.picture()
    assert eyes.shows(page, "no button: GPIO 5")
    assert eyes.shows(page, "shutdown")
    assert not bench.factory.pins
    service.ended("exit-code", "exited", "1")
    assert bench.screen.picture() == page
    assert "GPIO 5 is held by shutdown; exit-code (exited, status 1)" in failure()


def test_a_bug_is_shown_and_its_traceback_is_kept(bench, service, lcrbox, failure, monkeypatch):
    monkeypatch.setattr("lcrbox.cli.run.Renderer", lambda **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        lcrbox("run")
    assert eyes.shows(bench.screen.picture(), "ZeroDivisionError")
    assert "ZeroDivisionError" in failure()
    assert "run.py" in (service.state / "last-failure.json").read_text()


def test_an_error_that_the_box_comes_back_from_is_kept_too(bench, service, failure, monkeypatch):
    divisors = count()
    monkeypatch.setattr("lcrbox.cli.run.Sound.play", lambda *_: 1 / next(divisors))
    bench.run([], lambda: bench.until(lambda: bench.screen.on))
    assert "ZeroDivisionError" in failure()


def test_a_second_lcrbox_leaves_the_first_its_screen(bench, lcrbox, failure, monkeypatch, tmp_path):
    with closing(Store(tmp_path / "state")):
        assert "another lcrbox" in lcrbox("run").err
    assert not failure()
    hold(monkeypatch.setattr, tmp_path, bench.factory, {BUTTON: "lcrbox"})
    assert "Is another lcrbox running?" in lcrbox("run").err
    assert not bench.screen.bytes_sent


def test_the_fault_page_waits_for_the_bus_and_its_group(bench, service, lcrbox):
    bench.screen.bus_fault = errno.ENOENT
    service.clock.due[5] = lambda: setattr(bench.screen, "bus_fault", errno.EACCES)
    service.clock.due[20] = lambda: setattr(bench.screen, "bus_fault", None)
    assert lcrbox("run", "--tokens=0").status == 2
    assert eyes.shows(bench.screen.picture(), "tokens")


def test_with_i2c_off_the_service_gives_up_in_time_and_a_person_does_not_wait(
    bench, service, lcrbox, monkeypatch
):
    bench.screen.bus_fault = errno.ENOENT
    assert lcrbox("run", "--tokens=0").status == 2
    assert 0 < (waited := service.clock.now) < 60
    monkeypatch.delenv("NOTIFY_SOCKET")
    assert (lcrbox("run", "--tokens=0").status, service.clock.now) == (2, waited)


@pytest.fixture
def no_chip(bench, monkeypatch, tmp_path):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(gpiochip, "DEVICES", tmp_path)
    monkeypatch.setattr(gpio, "_open_lgpio", lambda _: bench.factory)


@pytest.mark.usefixtures("no_chip")
def test_the_service_waits_for_the_chip_and_its_group(
    bench, service, failure, monkeypatch, tmp_path
):
    def read_label(_):
        if service.clock.now < 20:
            raise PermissionError
        return "pinctrl-bcm2835"

    monkeypatch.setattr(gpiochip, "read_label", read_label)
    service.clock.due[5] = (tmp_path / "gpiochip0").touch
    bench.run(["--players=3", "--first=1", "--pace=fast"], bench.tap)
    assert service.clock.now >= 20
    assert not failure()


@pytest.mark.usefixtures("no_chip")
def test_a_chip_that_never_comes_is_named_on_the_screen(bench, service, lcrbox):
    assert lcrbox("run").status == 1
    assert eyes.shows(bench.screen.picture(), "GPIO")


def test_after_a_kill_every_output_is_off_and_the_screen_and_the_doctor_say_so(
    bench, service, failure
):
    service.settings('[pins]\ninvert = ["buzzer"]')
    for pin in (*LIGHTS, LAMP, BUZZER):
        bench.pin(pin).output_with_state(pin != BUZZER)
    assert service.ended() == 0
    assert {pin for pin in (*LIGHTS, LAMP, BUZZER) if bench.pin(pin).state} == {BUZZER}
    assert eyes.shows(bench.screen.picture(), "KILL")
    assert "signal (killed, status KILL)" in failure()
    assert bench.ring.transfers == 0


@pytest.mark.parametrize(("pixels", "order"), [(144, "grb"), (113, "grbw")])
def test_after_a_kill_the_largest_ring_is_dark(monkeypatch, service, pixels, order):
    bench = Bench(monkeypatch.setattr, ring=Pixels(pixels, order))
    service.settings(f'[ring]\npixels = {pixels}\norder = "{order}"')
    bench.ring.values = [9] * len(bench.ring.values)
    service.ended()
    assert not any(bench.ring.values)


def test_with_a_bad_file_a_ring_that_was_lit_is_darkened_and_no_pin_is_driven(bench, service):
    service.settings("[ring]\npixels = 60")
    bench.run(["--players=3"], lambda: bench.until(lambda: bench.ring.transfers))
    bench.factory.reset()
    bench.ring.values = [9] * 180
    service.settings("[pins]\nlmap = 4")
    service.ended()
    assert (bench.ring.lit, bench.factory.pins) == (set(), {})


def test_a_missing_bus_does_not_leave_the_buzzer_on(bench, service, capsys):
    service.settings("[ring]\npixels = 60")
    bench.ring.plugged_in = False
    bench.pin(BUZZER).output_with_state(True)
    assert (service.ended(), bench.pin(BUZZER).state) == (1, 0)
    assert "SPI" in capsys.readouterr().err


def test_an_old_cause_is_not_blamed_for_a_new_failure(bench, service, lcrbox, failure):
    lcrbox("run", "--tokens=0")
    service.ended("exit-code", "exited", "2")
    assert "tokens" in failure()
    service.ended("exit-code", "exited", "1")
    assert failure() == "the last was: exit-code (exited, status 1)"


def test_a_restart_loop_writes_to_the_card_only_on_its_first_round(bench, service, lcrbox, writes):
    for _ in range(5):
        lcrbox("run", "--tokens=0")
        service.ended("exit-code", "exited", "2")
    assert len(writes) == 2


def test_a_loop_of_ever_new_faults_is_rationed_until_the_next_boot(
    bench, service, writes, failure, monkeypatch, tmp_path
):
    monkeypatch.setattr(last_failure, "time", Clock())
    monkeypatch.setattr(last_failure, "BOOT_ID", boot := tmp_path / "boot_id")
    boot.write_text("first")
    for status in range(30):
        service.ended(status=str(status))
    assert len(writes) == 10
    boot.write_text("second")
    service.ended(status="SEGV")
    assert "SEGV" in failure()


@pytest.mark.parametrize("damage", [b"", b"\xff\0", b"[]", b'{"cause": 3}', b'{"what": ""}'])
def test_a_damaged_record_is_replaced(bench, service, failure, damage):
    (service.state / "last-failure.json").write_bytes(damage)
    assert not failure()
    service.ended()
    assert "KILL" in failure()


def test_the_last_step_runs_as_a_program(service, failure):
    ending = {"SERVICE_RESULT": "exit-code", "EXIT_CODE": "exited", "EXIT_STATUS": "1"}
    environment = os.environ | ending | {"GPIOZERO_PIN_FACTORY": "mock"}
    subprocess.run(
        [sys.executable, "-m", "lcrbox.pi.system.after_crash"], env=environment, check=True
    )
    assert "status 1" in failure()
