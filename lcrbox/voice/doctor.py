"""Checks the voice and the speaker for `lcrbox doctor`. Each fault comes with its fix."""

import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing

from lcrbox.errors import INSTALL, Finding
from lcrbox.folders import CONFIG_TXT
from lcrbox.settings import Settings
from lcrbox.voice import CHUNK_BYTES, SILENCE, alsa, espeak

TIMEOUT_SECONDS = 5
AS_ROOT = "Only root and the group audio can see it, so try sudo"


def examine(settings: Settings) -> Iterator[tuple[str, Finding]]:
    """Yield a finding for the voice and one for the speaker, if the settings use them."""
    if settings.voice:
        yield "voice", _voice(settings)
    if settings.uses_speaker:
        yield "speaker", _speaker(settings.speaker)


def _voice(settings: Settings) -> Finding:
    reinstall = "Run: sudo apt-get install --reinstall espeak-ng espeak-ng-data"
    deadline = time.monotonic() + TIMEOUT_SECONDS
    try:
        with closing(espeak.Speech("1, 2, 3", settings)) as speech:
            while speech.read(CHUNK_BYTES) is None:
                if time.monotonic() > deadline:
                    return Finding("fail", "espeak-ng hangs", reinstall)
                time.sleep(0.01)
    except FileNotFoundError:
        return Finding("fail", "espeak-ng is not installed", INSTALL)
    except OSError:
        return Finding("fail", f"espeak-ng cannot speak {settings.language}", reinstall)
    return Finding("ok", f"espeak-ng speaks {settings.language}")


def _speaker(kind: str) -> Finding:
    replug = "Plug the speaker in again, or reboot"
    try:
        if not (device := alsa.find(kind)):
            return _absent(kind)
        trial = subprocess.run(
            ["env", "LC_ALL=C", *alsa.command(device), "--nonblock"],
            input=SILENCE,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
    except (TimeoutError, subprocess.TimeoutExpired):
        return Finding("fail", "aplay hangs", replug)
    except OSError:
        return Finding("fail", "aplay is not installed", INSTALL)
    cause = trial.stderr.decode(errors="replace").strip().rpartition(": ")[2]
    if "busy" in cause:
        return Finding("ok", f"{device}, which is in use, as it is while the box is awake")
    if trial.returncode:
        return Finding("fail", f"{device} does not play: {cause}", replug)
    return Finding("ok", f"{device} takes sound")


def _absent(kind: str) -> Finding:
    if kind == "usb":
        fix = f'Plug one in, or set speaker = "i2s" for an amplifier on the header. {AS_ROOT}'
        return Finding("fail", "there is no USB speaker", fix)
    options = CONFIG_TXT.read_text(errors="replace") if CONFIG_TXT.exists() else ""
    if re.search(r"^dtoverlay=max98357a", options, re.MULTILINE):
        return Finding("fail", "the amplifier is set up, but not on yet", f"Reboot. {AS_ROOT}")
    return Finding("fail", "the amplifier is not set up", f"{INSTALL}, and reboot")
