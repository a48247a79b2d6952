"""A table that listens, on the jumping clock. Each phrase lasts as long as espeak-ng makes it."""

import io
import time
from contextlib import closing
from functools import cache
from typing import NamedTuple

from lcrbox.flows.session import Services
from lcrbox.settings import Settings
from lcrbox.show import speech
from lcrbox.voice import CHUNK_BYTES, CHUNK_SECONDS, RATE, espeak
from lcrbox.voice.speaker import SpeechQueue
from tests.table import Players


@cache
def sound_of(text, pace="normal", language="en", volume=80):
    sound, settings = b"", Settings(pace=pace, language=language, volume=volume)
    with closing(espeak.Speech(text, settings)) as phrase:
        while (more := phrase.read(CHUNK_BYTES)) != b"":
            if more is None:
                time.sleep(0.001)
            sound += more or b""
    return sound


def seconds_of(text, pace="normal"):
    return len(sound_of(text, pace)) / 2 / RATE


class Phrase(NamedTuple):
    text: str
    began: float
    ended: float
    is_whole: bool


class Recording(io.BytesIO):
    def __init__(self, text, settings, on_close):
        super().__init__(sound_of(text, settings.pace, settings.language))
        self._on_close = on_close

    def close(self):
        if not self.closed:
            self._on_close(self.read() == b"")
        super().close()


class Listeners(Players):
    def __init__(self, *storage, **settings):
        self.phrases, self._queue, self._played_to = [], SpeechQueue(self._synthesize), None
        super().__init__(*storage, **settings)
        self.session.services = Services(None, self._power_off, self.is_speaking)
        self.loop.start(self.session, self.see)

    def _synthesize(self, text, settings):
        def note(is_whole):
            self.phrases.append(Phrase(text, began, self._played_to, is_whole))

        began = self._played_to
        return Recording(text, settings, note)

    def see(self, showing):
        self.is_speaking()
        super().see(showing)
        self._queue.offer(speech.call(showing), showing.settings)

    def is_speaking(self):
        self._played_to = self._played_to or self.now
        while self._played_to + CHUNK_SECONDS <= self.now:
            self._played_to += CHUNK_SECONDS
            self._queue.chunk()
        return self._queue.is_busy

    @property
    def heard(self):
        """The phrases that were spoken to their end."""
        return [phrase.text for phrase in self.phrases if phrase.is_whole]

    def listen(self):
        """Wait for the next phrase that is spoken to its end."""
        count = len(self.heard)
        for _ in range(1200):
            self.wait(0.1)
            if self.heard[count:]:
                return self.heard[count]
        raise AssertionError(f"silence, after {self.heard[-3:]}")

    def hear_it_out(self):
        self.until(lambda: self.frame.lamp and not self.is_speaking())
