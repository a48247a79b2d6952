"""What the services cost on the real stack. `pytest -m vm -k costs -s` prints the figures."""

import json

import pytest

from lcrbox.flows.menu import Item
from lcrbox.show.screen import far
from tests.vm.box import HELPERS
from tests.vm.first_picture import COUNTED, time_a_bare_unit, time_a_boot
from tests.vm.machine import wait_for

pytestmark = pytest.mark.vm

MOST_MEGABYTES = 160
# The slides of a wait differ in cost, so a part of their rotation would not give the average.
WHOLE_ROTATIONS = round(4 * sum(seconds for _slide, seconds in far.WAIT))
EVERYTHING = 'voice = true\nguests = "hotspot"\ncountry = "US"\n[ring]\npixels = 60'
BARE_BUTTON = """
import signal, gpiozero, gpiozero.pins.lgpio as pins
button = gpiozero.Button(17, pin_factory=pins.LGPIOFactory(1))
open("ready", "w")
signal.pause()
"""
SLEEPY_BOX = """
import lcrbox.flows.runner, lcrbox.cli
lcrbox.flows.runner.SLEEP_AFTER = 5
lcrbox.cli.main(["run"])
"""


def test_peak_memory_with_everything_on(installed):
    box = installed
    box.run(f"""
        modprobe --all ring snd_usb_audio
        {HELPERS}/guest.sh radios
        systemd-run --unit=memory -p StandardOutput=truncate:/run/peak python3 {HELPERS}/memory.py
    """)
    link = box.start_afresh(EVERYTHING).join_the_hotspot()
    box.tap()
    box.phone("phone", link, turns=2)
    box.pick_from_menu(Item.ODDS, in_a_game=True, guests="hotspot")
    box.run("sleep 30")  # they are worked out in this time, with NumPy
    assert box.ring().lit
    peak = json.loads(box.run("systemctl stop memory; cat /run/peak"))
    print(f"\n{peak}")
    assert {"lcrbox: lcrbox", "lcrbox: aplay", "lcrbox-pages: lcrbox"} <= peak["each"].keys()
    assert peak["together"] <= MOST_MEGABYTES


def test_an_idle_box_takes_a_tenth_of_the_cpu_of_a_bare_button(box):
    box.reboot(*COUNTED)
    box.tap(times=2)
    box.run("sleep 95")  # past the reminders
    waiting = idle_cost(box, box.service("MainPID"), WHOLE_ROTATIONS)
    box.run(f"echo '{SLEEPY_BOX}' >/run/sleepy.py")
    box.start_afresh(unit="ExecStart=\nExecStart=/opt/lcrbox/bin/python /run/sleepy.py")
    wait_for(lambda: not box.picture().getbbox())
    traffic = (box.folder / "i2c.log").stat().st_size
    asleep = idle_cost(box, box.service("MainPID"))
    assert (box.folder / "i2c.log").stat().st_size == traffic
    pid = box.run(f"""
        systemctl stop lcrbox
        cd /tmp
        /opt/lcrbox/bin/python -c '{BARE_BUTTON}' &>/dev/null &
        for try in {{1..120}}; do if rm ready 2>/dev/null; then echo $!; break; fi; sleep 1; done
    """)
    bare = idle_cost(box, pid)
    box.run(f"kill {pid}")
    box.reboot()
    print(f"\nwaiting: {waiting}\nasleep: {asleep}\nbare button: {bare}")
    assert max(waiting["cpu_percent"], asleep["cpu_percent"]) <= bare["cpu_percent"] / 10


def test_the_first_picture_comes_soon_after_a_bare_units(box):
    box.shut_down()
    ours = time_a_boot(box)
    bare = time_a_bare_unit(box)
    box.boot()
    print(f"\nfirst picture: {ours:.1f} s; bare unit: {bare:.1f} s; {ours / bare:.2f} times")
    assert ours <= 1.25 * bare


def idle_cost(box, pid, seconds=10):
    return json.loads(box.run(f"python3 {HELPERS}/idle.py {pid} {seconds}"))
