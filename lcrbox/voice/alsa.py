"""Finds the sound card, turns it up and plays on it, through aplay and amixer."""

import fcntl
import os
import re
import subprocess
from contextlib import suppress

from lcrbox.voice import RATE, kill_process

# The buffer prevents gaps when the thread is late. Interrupted speech goes on for this long.
BUFFER_SECONDS = 0.16
# This is the smallest pipe that Linux allows. The default would hold 1.5 seconds of old speech.
PIPE_BYTES = 4096
LISTING_SECONDS = 3
MIXER_SECONDS = 1
# A USB speaker's level usually has this name, but its maker may choose any.
USUAL_CONTROL = "PCM"
# These controls would play a microphone back through the speaker.
INPUT_CONTROLS = r"(?i)mic|capture|line|side ?tone|monitor|loopback|\bin(put)?\b"
# An amplifier is found by name, since HDMI's line says "i2s" too. The hifiberry and voicehat
# overlays are often used for a MAX98357A.
KINDS = {"usb": r"device \d+: USB Audio", "i2s": r"(?i)max98357|hifiberry|voicehat"}


def find(speaker: str) -> str | None:
    """Return the first device of that kind. plughw converts to a rate that the card takes."""
    try:
        listing = subprocess.run(
            ["aplay", "-l"],
            capture_output=True,
            timeout=LISTING_SECONDS,
            env={**os.environ, "LC_ALL": "C"},
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError("aplay hangs") from None
    for line in listing.stdout.decode(errors="replace").splitlines():
        place = re.match(r"card (\d+): .*, device (\d+): ", line)
        if place and re.search(KINDS[speaker], line):
            return f"plughw:{place[1]},{place[2]}"
    return None


def turn_up(device: str) -> None:
    """Set a card's outputs to full volume.

    ALSA starts a new card at -20 dB. If this fails, the speaker plays at the level it has.
    """
    card = device.removeprefix("plughw:").partition(",")[0]

    def amixer(*words: str) -> str:
        line = ["amixer", "-c", card, *words]
        done = subprocess.run(line, input=b"", capture_output=True, timeout=MIXER_SECONDS)
        return done.stdout.decode(errors="replace")

    with suppress(OSError, subprocess.TimeoutExpired):
        for control in {USUAL_CONTROL, *re.findall(r"'(.+)',\d", amixer("scontrols"))}:
            if not re.search(INPUT_CONTROLS, control):
                amixer("sset", control, "playback", "100%", "unmute")


def command(device: str) -> list[str]:
    """Return the aplay command that plays raw sound from its input on a device."""
    sound = ["-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE)]
    return ["aplay", "-q", "-D", device, *sound, f"--buffer-time={BUFFER_SECONDS * 1e6:.0f}"]


class Stream:
    """A running aplay, which takes sound a chunk at a time.

    The stream stays open through silence, since an I2S amplifier pops at each opening.
    """

    def __init__(self, device: str) -> None:
        self._process = subprocess.Popen(
            command(device), bufsize=0, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        assert self._process.stdin
        self._input = self._process.stdin.fileno()
        os.set_blocking(self._input, False)
        fcntl.fcntl(self._input, fcntl.F_SETPIPE_SZ, PIPE_BYTES)

    def write(self, chunk: bytes) -> bool:
        """Write the whole chunk, or return False if there is no room. It never waits."""
        try:
            return bool(os.write(self._input, chunk))
        except BlockingIOError:
            return False
        except BrokenPipeError:
            raise OSError("aplay has stopped") from None

    def close(self) -> None:
        """Stop aplay at once. Sound that it has not played is lost."""
        kill_process(self._process)
