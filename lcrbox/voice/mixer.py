"""Adds the cues' sounds to the words.

A loop over samples is slow on a Pi Zero, and Python 3.13 has no audioop. So a chunk becomes one
large integer, with a lane of 32 bits for each sample, and one operation adds or scales them all.
"""

import logging
import wave
from array import array
from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import count

from lcrbox.errors import INSTALL
from lcrbox.show import sounds
from lcrbox.voice import CHUNK_BYTES, CHUNK_SAMPLES, SILENCE, gain

MOST_SOUNDS = 4
FADE_SAMPLES = 256
# While the voice speaks, the sounds drop by 9 dB. Their level moves by one step in each chunk.
UNDER_THE_VOICE = 0.35
DUCKING_STEP = 0.25
RECOVERY_STEP = 0.04
# After scaling, a lane has 12 bits of fraction, 16 of sample, and 4 that show an overflow.
FRACTION_BITS = 12
SIGN_BITS = int.from_bytes(b"\0\x80\0\0" * CHUNK_SAMPLES, "little")
OVERFLOW_BITS = int.from_bytes(b"\0\0\0\xf0" * CHUNK_SAMPLES, "little")

log = logging.getLogger(__name__)


class Mixer:
    """Plays up to four cues under the words. `offer` and `mix` may be on two threads."""

    def __init__(self) -> None:
        self._latest = sounds.SILENT
        # Cues wait in line, so that none is missed when the thread is late.
        self._cues: deque[sounds.Cue] = deque(maxlen=MOST_SOUNDS)
        self._playing: list[Iterator[bytes]] = []
        self._loop: Iterator[bytes] | None = None
        self._level = 1.0

    def offer(self, cue: sounds.Cue) -> None:
        """Queue a cue, unless it is the same as the last."""
        if cue != self._latest:
            self._latest = cue
            self._cues.append(cue)

    def clear(self) -> None:
        """Drop every sound that is playing or waiting."""
        self._cues.clear()
        self._playing = []
        self._loop = None

    def mix(self, words: bytes, volume: int) -> bytes:
        """Return a chunk of words with the next chunk of each sound added."""
        while self._cues:
            self._begin(self._cues.popleft())
        step = RECOVERY_STEP if words == SILENCE else -DUCKING_STEP
        self._level = min(max(UNDER_THE_VOICE, self._level + step), 1)
        chunks = {sound: chunk for sound in self._playing if (chunk := next(sound, b""))}
        self._playing = list(chunks)
        if not chunks:
            return words
        all_sounds = sum(map(_lanes, chunks.values()))
        return _add(words, all_sounds, self._level * gain(volume))

    def _begin(self, cue: sounds.Cue) -> None:
        if self._loop:
            self._playing[-1] = iter([_faded(next(self._loop))])
            self._loop = None
        if cue.name and (sound := _load(cue.name)):
            if cue.loops:
                self._loop = _looped(sound)
            chunks = self._loop or _once(sound)
            self._playing = [*self._playing, chunks][-MOST_SOUNDS:]


@cache
def _load(name: str) -> bytes:
    try:
        with wave.open(str(sounds.FOLDER / f"{name}.wav")) as file:
            return bytes(file.readframes(file.getnframes()))
    except (OSError, EOFError, wave.Error) as error:
        log.warning("playing on without the sound %s: %s. %s", name, error, INSTALL)
        return b""


def _once(sound: bytes) -> Iterator[bytes]:
    for start in range(0, len(sound), CHUNK_BYTES):
        yield sound[start : start + CHUNK_BYTES].ljust(CHUNK_BYTES, b"\0")


def _looped(sound: bytes) -> Iterator[bytes]:
    wrapped = sound + sound[:CHUNK_BYTES]
    for played in count(0, CHUNK_BYTES):
        start = played % len(sound)
        yield wrapped[start : start + CHUNK_BYTES].ljust(CHUNK_BYTES, b"\0")


def _faded(chunk: bytes) -> bytes:
    """Return a chunk that fades out, as a loop that stopped dead would click."""
    tail = zip(array("h", chunk), range(FADE_SAMPLES, 0, -1), strict=False)
    faded = array("h", [sample * left // FADE_SAMPLES for sample, left in tail])
    return faded.tobytes().ljust(CHUNK_BYTES, b"\0")


def _lanes(chunk: bytes) -> int:
    """Return a chunk as one integer, with 32 bits for each sample."""
    wide = bytearray(2 * CHUNK_BYTES)
    wide[0::4] = chunk[0::2]
    wide[1::4] = chunk[1::2]
    # Flipping the sign bit and then subtracting it extends each sample's sign.
    return (int.from_bytes(wide, "little") ^ SIGN_BITS) - SIGN_BITS


def _add(words: bytes, lanes: int, level: float) -> bytes:
    """Return the words with the sounds added at this level.

    Where the sum would clip, the sounds give way to the words.
    """
    unsigned_words = (_lanes(words) + SIGN_BITS) << FRACTION_BITS
    scale = round(level * (1 << FRACTION_BITS))
    while (total := unsigned_words + lanes * scale) & OVERFLOW_BITS:
        scale //= 2
    wide = ((total >> FRACTION_BITS) ^ SIGN_BITS).to_bytes(2 * CHUNK_BYTES, "little")
    return array("h", wide)[::2].tobytes()
