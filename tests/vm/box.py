"""What a person can do to the box in the virtual machine, and what they can see of it."""

import base64
import json
import re
import struct
from unittest import mock

import zxingcpp

from lcrbox.flows.menu import Item
from lcrbox.settings import Pins
from tests.oled import Screen
from tests.ring import Pixels
from tests.table import Players
from tests.vm.machine import PATIENCE, Machine, wait_for

PINS = Pins()
OUTPUTS = (*PINS.lights, PINS.lamp, PINS.buzzer)
LENGTH = struct.Struct("<H")
SETTINGS = "/boot/firmware/lcrbox.toml"
BACKUPS = "/boot/firmware/lcrbox-{*backup,problem}*"
INSTALL = "bash /root/lcrbox/systemd/install.sh"
UPGRADE = f"{INSTALL} --wheels /run/project/wheels"
HELPERS = "/run/project/tests/vm"
DROP_IN = "/run/systemd/system/lcrbox.service.d/test.conf"
BONNET_PINS = {4, 5, 6, 17, 22, 23, 27}
TRACE = "/sys/kernel/tracing"
RESTART_THE_TRACE = f"echo >{TRACE}/trace; echo 1 >{TRACE}/events/gpio/gpio_direction/enable"
# With these options, the kernel traces from its very start, and keeps the earliest events.
TRACE_PINS = "trace_event=gpio:gpio_direction trace_options=nooverwrite"
TRACE_DISPLAY = TRACE_PINS.replace("=gpio", "=i2c:i2c_write,gpio")
FOUR_FAST_PLAYERS = 'players = 4\r\npace = "fast"\r\n'
STATUS = "/run/lcrbox-hotspot/status.json"


def finger(button, lamp):
    """Gives shell functions, so that a press is timed by the machine's own clock."""
    return f"""
        down() {{ echo pull-down >/run/pins/sim_gpio{button}/pull; }}
        up() {{ echo pull-up >/run/pins/sim_gpio{button}/pull; }}
        lamp() {{
            for try in {{1..3000}}; do
                read -r lit 2>/dev/null </run/pins/sim_gpio{lamp}/value || lit=
                if [ "$lit" = $1 ]; then return; else sleep 0.02; fi
            done
            echo the lamp never turned to $1; false
        }}
    """


FINGER = finger(PINS.button, PINS.lamp)


class Box(Machine):
    pins = PINS  # This is how the box is wired.

    def plug_in(self, *extras, kernel_says=""):
        self._screen, self._decoded = Screen(), 0
        (self.folder / "i2c.log").write_bytes(b"")
        super().plug_in(*extras, kernel_says=kernel_says)

    def start_afresh(self, settings="", unit=""):
        """On its start screen, with no games stored, and any more settings or lines of the unit."""
        self.run(f"""
            systemctl stop lcrbox 'lcrbox-backup*.service'
            rm -rf /var/lib/lcrbox/* {BACKUPS}
            printf %s '{FOUR_FAST_PLAYERS}{settings}' >{SETTINGS}
            if [ -e {DROP_IN} ]; then rm {DROP_IN}; systemctl daemon-reload; fi
            if [ '{unit}' ]; then echo '[Service]\n{unit}' >{DROP_IN}; systemctl daemon-reload; fi
            systemctl start lcrbox
        """)
        return self

    def wait_for_lamp(self):
        self.run(f"{finger(self.pins.button, self.pins.lamp)} lamp 1")

    def press(self, seconds=0.05, times=1, pin=None):
        """Presses when the lamp invites it."""
        press = f"lamp 1; down; lamp 0; sleep {seconds}; up\n"
        self.run(finger(pin or self.pins.button, self.pins.lamp) + press * times)

    def push_the_joystick(self, pin):
        self.run(f"{finger(pin, self.pins.lamp)} down; sleep 0.1; up")

    def tap(self, times=1):
        self.press(times=times)
        self.wait_for_lamp()

    def play_a_game(self):
        self.tap()
        return self.play_to_the_end()

    def play_to_the_end(self):
        taps = len(self.last_game()["rolls"])
        while not (game := self.last_game())["winner"]:
            assert len(game["rolls"]) == taps
            # Reading the store is slow, so make as many rolls as cannot overshoot the end.
            sure = sum(map(bool, game["rolls"][-1]["tokens"])) - 1 if taps else 3
            self.tap(times=sure)
            taps += sure
        return game

    def pick_from_menu(self, item, in_a_game, **settings):
        """A rehearsal on the jumping clock finds the presses."""
        unfinished = mock.Mock(result=lambda: None)
        # The menu offers Voice only with a speaker.
        speaker = "snd_usb_audio" in self.run("cat /proc/modules")
        rehearsal = Players(players=4, odds=lambda _: unfinished, has_speaker=speaker, **settings)
        rehearsal.tap(int(in_a_game))
        with mock.patch.object(rehearsal, "press", wraps=rehearsal.press) as presses:
            rehearsal.menu(item)
        for press in presses.call_args_list:
            self.press(*press.args)

    def play_a_game_on_the_bonnet(self):
        """There is no lamp, so it taps until the store shows that the taps were taken."""

        def games_after_a_tap(pin):
            pull = f"/run/pins/sim_gpio{pin}/pull"
            self.run(f"echo pull-down >{pull}; sleep 0.05; echo pull-up >{pull}")
            return json.loads(self.run("lcrbox history --json"))

        wait_for(lambda: self.service("SubState") == "running", PATIENCE)
        wait_for(lambda: games_after_a_tap(5), PATIENCE)
        wait_for(lambda: games_after_a_tap(6)[0]["winner"], PATIENCE)

    def pins_ever(self, direction):
        """These pins have been set to "in" or "out" since the kernel began to trace them."""
        first = int(re.search(r"GPIOs (\d+).*bcm2835", self.run("cat /sys/kernel/debug/gpio"))[1])
        events = re.findall(rf"gpio_direction: (\d+) +{direction}", self.run(f"cat {TRACE}/trace"))
        return {int(number) - first for number in events}

    def seconds_to_the_first_picture(self):
        """The kernel's trace has the time of each write to the display, from its own start."""
        wait_for(lambda: self.picture().getbbox(), PATIENCE)
        times = re.findall(r"([\d.]+): i2c_write: .* a=03c", self.run(f"head -n 999 {TRACE}/trace"))
        self._screen, self._decoded = Screen(), 0
        for time, _ in zip(times, self._decode_writes(), strict=False):
            if self._screen.picture().getbbox():
                return float(time)
        raise AssertionError("the trace ends before the picture")

    def high_pins(self):
        outputs = [pin for _, pin in self.pins.outputs]
        levels = self.run(f"cd /run/pins; cat {' '.join(f'sim_gpio{n}/value' for n in outputs)}")
        return {pin for pin, level in zip(outputs, levels.split(), strict=True) if level == "1"}

    def picture(self):
        """The screen, decoded from every byte that has crossed the bus."""
        for _ in self._decode_writes():
            pass
        return self._screen.picture()

    def _decode_writes(self):
        log = (self.folder / "i2c.log").read_bytes()
        while (start := self._decoded + LENGTH.size) <= len(log):
            end = start + LENGTH.unpack_from(log, self._decoded)[0]
            if end > len(log):
                break
            self._screen.write(self._screen.address, log[start:end])
            self._decoded = end
            yield

    def wait_for_picture(self, expected):
        wait_for(lambda: self.picture().tobytes() == expected.tobytes())

    def scan(self):
        """The text of the QR code on the screen, once there is one."""

        def codes():
            return zxingcpp.read_barcodes(self.picture().convert("L").resize((512, 256), 0))

        return wait_for(codes, patience=280)[0].text

    def ring(self):
        """The pixels, decoded from the last transfer on the SPI bus."""
        pixels = Pixels()
        hertz, _, data = self.run("cd /sys/kernel/debug/ring; cat hertz; base64 last").partition(
            "\n"
        )
        pixels.bus("/dev/spidev0.0", 0, int(hertz)).transfer(base64.b64decode(data))
        return pixels

    def plug_display(self, plugged):
        self.run(f"echo {int(plugged)} >/sys/module/oled/parameters/plugged")
        self.picture()
        if not plugged:
            self._screen.lose_power()

    def service(self, name, unit="lcrbox"):
        return self.run(f"systemctl show --value --property {name} {unit}")

    def journal(self, unit="lcrbox"):
        return self.run(f"journalctl --boot --unit {unit} --output cat")

    def doctor(self, status=0):
        return json.loads(self.run("lcrbox doctor --json", status))

    def last_game(self):
        return json.loads(self.run("lcrbox history --json"))[-1]

    def join_the_hotspot(self):
        """From the start screen, with the first QR code. Gives the link in the second."""
        wait_for(lambda: self.service("ActiveState", "lcrbox-hotspot") == "inactive", 280)
        self.wait_for_the_pages()
        self.pick_from_menu(Item.PHONES, in_a_game=False, guests="hotspot")
        name, password = re.fullmatch(r"WIFI:T:WPA;S:(\w+);P:(\w+);;", self.scan()).groups()
        assert self.run(f"{HELPERS}/guest.sh join {name} {password}").startswith("10.42.0.")
        self.tap(times=2)
        link = wait_for(lambda: (text := self.scan()).startswith("http") and text)
        self.press(1.2)
        return link

    def wait_for_the_pages(self):
        wait_for(lambda: self.run("ss -Hltn sport = 8527"), 280)
        self.run("sleep 5")  # for them to tell the box where they are

    def scan_the_start_screen(self):
        """With guests on the network, it takes turns with the phones' link."""
        self.wait_for_the_pages()
        return self.scan()

    def phone(self, place, link, turns=1):
        script = f"/opt/lcrbox/bin/python {HELPERS}/phone.py '{link}' {turns}"
        return json.loads(self.run(f"ip netns exec {place} {script}"))
