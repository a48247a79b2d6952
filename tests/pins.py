"""`lcrbox run` on gpiozero's mock pins and a decoded bus, with someone at the button."""

import fcntl
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import periphery
import smbus2
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from lcrbox.cli import main
from lcrbox.pi.devices import gpiochip
from lcrbox.pi.devices.panel import PiPanel
from tests.oled import Screen
from tests.ring import Pixels

# The contract's pin map, written out again so that a slip in the code's own shows.
BUTTON = 5
LAMP = 26
BUZZER = 18
LIGHTS = (7, 8, 24, 25, 9, 11, 12, 13, 19, 16, 21, 20)
SWITCHES = (5, 6, 17, 22, 27, 23, 4)


def hold(patch, folder, factory, holders):
    """A header on which others have some pins. The kernel names them, and refuses the box."""

    def answer(device, question, details):
        if question == gpiochip.GET_CHIP_INFO:
            return gpiochip.CHIP_INFO.pack(b"pinctrl-bcm2835")
        _, line, _ = gpiochip.LINE_INFO.unpack(details)
        return gpiochip.LINE_INFO.pack(holders.get(line, "").encode(), line, line in holders)

    def pin(name):
        if name in holders:
            raise OSError("GPIO busy")
        return free_pin(name)

    free_pin = factory.pin
    (folder / "gpiochip0").touch()
    patch(gpiochip, "DEVICES", folder)
    patch(fcntl, "ioctl", answer)
    patch(factory, "pin", pin)


def wired(table):
    """Connects a table on the simulated clock to the pins and the display."""
    panel = PiPanel(table.session.settings, lambda down, _: table.loop.edge(down))
    table.watchers.append(panel.show)
    table.skip(0)
    return closing(panel)


class Clock:
    """Stands in for the module `time`. Sleeping takes none, and does whatever is due."""

    def __init__(self):
        self.now, self.due = 0.0, {}

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        for at in [at for at in self.due if at <= self.now]:
            self.due.pop(at)()


class Bench:
    def __init__(self, patch, screen=None, ring=None):
        self.ring = ring or Pixels()
        self.factory, self.screen = MockFactory(pin_class=MockPWMPin), screen or Screen()
        self.pin = self.factory.pin
        patch(Device, "pin_factory", self.factory)
        patch(periphery, "SPI", self.ring.bus)
        patch(smbus2, "SMBus", self.screen.bus)

    @property
    def lights(self):
        return {light for light, pin in enumerate(LIGHTS, 1) if self.pin(pin).state}

    @property
    def lamp(self):
        return bool(self.pin(LAMP).state)

    def edge(self, down):
        self.pin(BUTTON).drive_low() if down else self.pin(BUTTON).drive_high()

    def until(self, condition, patience=60):
        give_up = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < give_up, "the box never got there"
            time.sleep(0.002)

    def press(self, seconds=0.06):
        self.edge(True)
        time.sleep(seconds)
        self.edge(False)

    def tap(self):
        self.until(lambda: self.lamp)
        self.edge(True)
        self.until(lambda: not self.lamp)
        self.press()
        self.until(lambda: self.lamp)

    def run(self, words, person):
        """The real command, in real time, until `person` is done and systemd stops it."""

        def play_then_stop():
            try:
                self.until(lambda: signal.getsignal(signal.SIGTERM) is not before or ended)
                return person()
            finally:
                if not ended:
                    os.kill(os.getpid(), signal.SIGTERM)

        before, ended = signal.getsignal(signal.SIGTERM), []
        with ThreadPoolExecutor(1) as pool:
            played = pool.submit(play_then_stop)
            ended.append(main(["run", *map(str, words)]))
            assert ended == [0]
            return played.result()
