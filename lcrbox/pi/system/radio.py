"""Runs the programs that work the Pi's radio, for the hotspot and for the home Wi-Fi."""

import os
import re
import subprocess
import time

from lcrbox.errors import Failure

RADIO = "wlan0"
RADIO_TIMEOUT_SECONDS = 60
COMMAND_TIMEOUT_SECONDS = 100
# A Zero 2 W's radio may be offered WPA3, which it cannot do. This option of its driver stops that.
WITHOUT_WPA3 = "feature_disable=0x2282000"
MIXED_ROUTER_ADVICE = (
    f"set the router to WPA2, or add a space and brcmfmac.{WITHOUT_WPA3} "
    "to the end of the line in cmdline.txt"
)


def wait_until_ready() -> None:
    """The radio's driver may load late, and the radio takes a moment to start."""
    deadline = time.monotonic() + RADIO_TIMEOUT_SECONDS
    while True:
        devices = run("nmcli", "--get-values", "DEVICE,STATE", "device")
        if re.search(f"^{RADIO}:(dis)?connect", devices, re.MULTILINE):
            return
        if time.monotonic() > deadline:
            raise Failure(f"the radio, {RADIO}, is missing or switched off")
        time.sleep(1)


def run(*command: str) -> str:
    """Return what a program prints, in English. It raises Failure if the program fails."""
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=COMMAND_TIMEOUT_SECONDS,
            env=os.environ | {"LC_ALL": "C"},
        )
    except FileNotFoundError:
        raise Failure(f"{command[0]} is not installed") from None
    except subprocess.TimeoutExpired:
        raise Failure(f"{command[0]} does not answer") from None
    if done.returncode:
        raise Failure(f"{' '.join(command)}: {done.stderr.strip()}")
    return done.stdout
