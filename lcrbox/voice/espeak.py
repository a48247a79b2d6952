"""Turns text into sound with espeak-ng. Another synthesizer needs only a class like `Speech`."""

import os
import subprocess
from contextlib import suppress

from lcrbox.settings import Settings
from lcrbox.show import pronounce
from lcrbox.show.language import espeak_voice
from lcrbox.voice import gain, kill_process

WORDS_PER_MINUTE = {"relaxed": 175, "normal": 195, "fast": 230}
# espeak-ng's normal amplitude is 100. A lower one leaves room to add a tune.
MAX_AMPLITUDE = 90
WAV_HEADER = 44
# On a Pi with one core, the game must come before the synthesizer.
NICENESS = 10


class Speech:
    """Synthesizes one phrase in the background. Starting or reading it may raise OSError."""

    def __init__(self, text: str, settings: Settings) -> None:
        speed = WORDS_PER_MINUTE[settings.pace]
        amplitude = round(MAX_AMPLITUDE * gain(settings.volume))
        options = ["-v", espeak_voice(settings.language), "-s", str(speed), "-a", str(amplitude)]
        self._process = subprocess.Popen(
            ["espeak-ng", *options, "-b", "1", "-z", "--stdin", "--stdout"],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._output = self._process.stdout.fileno()
        self._buffer = b""
        self._header_left = WAV_HEADER
        self._has_ended = False
        os.set_blocking(self._output, False)
        with suppress(OSError):  # If the process has already died, `read` reports that.
            os.setpriority(os.PRIO_PROCESS, self._process.pid, NICENESS)
        with suppress(OSError), self._process.stdin as words:
            words.write(f"{pronounce.letters(text)}\n".encode(errors="replace"))

    def read(self, size: int) -> bytes | None:
        """Return `size` bytes, fewer at the end, or None if they are not ready. It never waits."""
        while not self._has_ended and len(self._buffer) < self._header_left + size:
            try:
                more = os.read(self._output, self._header_left + size)
            except BlockingIOError:
                return None
            self._buffer = self._buffer + more
            self._has_ended = not more
        if len(self._buffer) < self._header_left:
            raise OSError("espeak-ng made no sound")
        start = self._header_left
        self._header_left = 0
        sound = self._buffer[start : start + size]
        self._buffer = self._buffer[start + size :]
        return sound

    def close(self) -> None:
        """Stop the synthesizer, whether or not it has finished."""
        kill_process(self._process)
