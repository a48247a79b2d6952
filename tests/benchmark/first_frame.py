"""Runs `lcrbox run` or a bare program up to its first frame, in a process of its own.

Prints the clock and the CPU time at that frame, and the peak memory in kB after $TAPS taps. It
imports little, so as to add little.
"""

import os
import sys
import threading
import time

import smbus2

SECONDS_PER_BYTE = 9 / 400_000


class Bus:
    """Acts as a 400 kHz bus, and notes when a picture has been sent to a display that is on."""

    is_on = has_picture = has_shown = False

    def __init__(self, port):
        pass

    def write_i2c_block_data(self, address, register, data):
        self.is_on |= data == [0xAF]
        self._sent(2 + len(data))

    def i2c_rdwr(self, message):
        self.has_picture |= any(bytes(message)[1:])
        self._sent(1 + message.len)

    def _sent(self, count):
        time.sleep(count * SECONDS_PER_BYTE)
        if self.is_on and self.has_picture and not self.has_shown:
            self.has_shown = True
            print(time.monotonic(), time.process_time())
            threading.Thread(target=play_and_report).start()


def play_and_report():
    for _ in range(0 if sys.argv[1] == "bare" else int(os.environ["TAPS"])):
        button = Device.pin_factory.pin(5)
        for drive, seconds in ((button.drive_low, 0.1), (button.drive_high, 0.8)):
            drive()
            time.sleep(seconds)
    with open("/proc/self/status") as status:
        print(status.read().partition("VmHWM:")[2].split()[0], flush=True)
    os._exit(0)


smbus2.SMBus = Bus
if sys.argv[1] == "bare":
    import gpiozero  # noqa: F401
    from luma.core.interface.serial import i2c
    from luma.oled.device import ssd1306
    from PIL import Image, ImageDraw

    image = Image.new("1", (128, 64))
    ImageDraw.Draw(image).rectangle((10, 10, 50, 50), fill=255)
    ssd1306(i2c()).display(image)
else:
    from gpiozero import Device
    from gpiozero.pins.mock import MockFactory

    from lcrbox.cli import main

    Device.pin_factory = MockFactory()
    main(sys.argv[1:])
