"""Chooses the words to speak, adds the sounds, and feeds the sound card from a thread."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple, Protocol

from lcrbox.scenes import Showing
from lcrbox.settings import Settings
from lcrbox.show import sounds, speech
from lcrbox.show.speech import Call
from lcrbox.voice import CHUNK_BYTES, CHUNK_SECONDS, SILENCE, alsa, espeak
from lcrbox.voice.mixer import Mixer

RETRY_SECONDS = 2
HANG_SECONDS = 2
SYNTHESIZER_TIMEOUT_CHUNKS = round(3 / CHUNK_SECONDS)
CHUNKS_BETWEEN_PHRASES = round(0.15 / CHUNK_SECONDS)

log = logging.getLogger(__name__)


class Speaker:
    """The thread that plays the box's words and sounds.

    The game's loop only stores values for the thread to read, so it never waits for sound.
    """

    def __init__(self, showing: Showing) -> None:
        self._queue = SpeechQueue(espeak.Speech)
        self._mixer = Mixer()
        self._stopping = threading.Event()
        self._last_error = ""
        self._alive_until = time.monotonic() + HANG_SECONDS
        self.play(showing)
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def play(self, showing: Showing) -> None:
        """Give the thread the words and the sound for what is on show."""
        self._settings = showing.settings
        self._mixer.offer(sounds.cue(showing))
        call = speech.call(showing) if showing.settings.voice else speech.HUSH
        self._queue.offer(call, showing.settings)

    def is_speaking(self) -> bool:
        """Whether words are still to be said. If the thread fails, it soon is not."""
        return self._queue.is_busy and time.monotonic() < self._alive_until

    def stop(self) -> None:
        """Ask the thread to end. It returns at once."""
        self._stopping.set()

    def join(self) -> None:
        """Wait a moment for the thread to end."""
        self._thread.join(1)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                if not (device := alsa.find(self._settings.speaker)):
                    raise OSError(f"there is no {self._settings.speaker} speaker")
                if self._settings.speaker == "usb":
                    alsa.turn_up(device)
                with closing(alsa.Stream(device)) as stream:
                    self._feed(stream)
            except OSError as error:
                self._alive_until = 0
                if str(error) != self._last_error:
                    log.warning("playing on without the speaker: %s. Run: lcrbox doctor", error)
                self._last_error = str(error)
            finally:
                self._queue.stop()
            self._stopping.wait(RETRY_SECONDS)
            self._mixer.clear()

    def _feed(self, stream: alsa.Stream) -> None:
        """Pace the writes, so that sound waits in the card's buffer and not also in the pipe."""
        due = time.monotonic()
        taken_at = due
        chunk = b""
        while not self._stopping.wait(due - time.monotonic()):
            chunk = chunk or self._next_chunk()
            now = time.monotonic()
            if stream.write(chunk):
                chunk = b""
                taken_at = now
                self._alive_until = now + HANG_SECONDS
                due = max(due, now - alsa.BUFFER_SECONDS) + CHUNK_SECONDS
            elif now - taken_at > HANG_SECONDS:
                raise TimeoutError("aplay hangs")
            else:
                due = now + CHUNK_SECONDS / 2

    def _next_chunk(self) -> bytes:
        return self._mixer.mix(self._queue.chunk(), self._settings.volume)


class Phrase(Protocol):
    """The sound of some words, as a synthesizer makes it. `espeak.Speech` is one."""

    def read(self, size: int) -> bytes | None:
        """Return `size` bytes, fewer at the end, or None if they are not ready."""

    def close(self) -> None:
        """Stop making the sound."""


class _Latest(NamedTuple):
    call: Call = Call()
    settings: Settings = Settings()
    # Interruptions are counted, so that none is missed between two chunks.
    interruptions: int = 0


class SpeechQueue:
    """Holds the phrase that is being spoken, and at most one more, which a newer call replaces.

    It has no clock, and measures time in chunks. One thread may call `offer` while another calls
    `chunk`, because they write different fields.
    """

    def __init__(self, synthesize: Callable[[str, Settings], Phrase]) -> None:
        self._synthesize = synthesize
        self._latest = _Latest()
        self._begun = self._latest
        self._phrase: Phrase | None = None
        self._waited = 0
        self._pause = 0
        self._last_error = ""

    def offer(self, call: Call, settings: Settings) -> None:
        """Make this the next call to speak, unless it is the same as the last."""
        if call != self._latest.call:
            self._latest = _Latest(call, settings, self._latest.interruptions + call.cuts_in)

    @property
    def is_busy(self) -> bool:
        """Whether a phrase is being spoken, or is waiting."""
        latest = self._latest
        has_words_waiting = latest is not self._begun and bool(latest.call.text)
        return has_words_waiting or self._phrase is not None

    def chunk(self) -> bytes:
        """Return the next chunk of speech, or of silence."""
        latest = self._latest
        if latest.interruptions != self._begun.interruptions:
            self.stop()
        if self._pause:
            self._pause -= 1
            return SILENCE
        try:
            if not self._phrase and latest is not self._begun:
                self._begin(latest)
            return self._read(self._phrase) if self._phrase else SILENCE
        except OSError as error:
            if str(error) != self._last_error:
                log.warning("playing on without the voice: %s. Run: lcrbox doctor", error)
            self._last_error = str(error)
            self.stop()
            return SILENCE

    def stop(self) -> None:
        """Cut off the phrase that is being spoken."""
        phrase = self._phrase
        self._phrase = None
        self._waited = 0
        self._pause = 0
        if phrase:
            phrase.close()

    def _begin(self, latest: _Latest) -> None:
        try:
            if latest.call.text:
                self._phrase = self._synthesize(latest.call.text, latest.settings)
        finally:
            self._begun = latest  # This is set last, so that `is_busy` stays true throughout.

    def _read(self, phrase: Phrase) -> bytes:
        if (sound := phrase.read(CHUNK_BYTES)) is None:
            self._waited += 1
            if self._waited > SYNTHESIZER_TIMEOUT_CHUNKS:
                raise TimeoutError("the synthesizer hangs")
            return SILENCE
        self._waited = 0
        self._last_error = ""
        if len(sound) < CHUNK_BYTES:
            self.stop()
            self._pause = CHUNKS_BETWEEN_PHRASES
        return sound.ljust(CHUNK_BYTES, b"\0")
