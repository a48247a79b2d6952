"""Models of things that are struck, slid and blown. Pitches are in hertz, and times in seconds."""

from collections.abc import Iterable

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from lcrbox.voice import RATE

Wave = NDArray[np.float64]
# A higher partial would fold back as an unrelated pitch.
HIGHEST = 0.46 * RATE


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def band(wave: Wave, low: float, high: float) -> Wave:
    """Filters at 12 dB an octave. The end wraps round to the start, so a loop stays seamless."""
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE)
    response = hertz**2 / np.hypot(hertz**2, low**2) / np.hypot(1, (hertz / high) ** 2)
    return np.fft.irfft(np.fft.rfft(wave) * response, len(wave))


def noise(random: RandomState, seconds: float, low: float, high: float) -> Wave:
    wave = band(random.standard_normal(round(seconds * RATE)), low, high)
    return wave / float(wave.std())


def struck(seconds: float, modes: Iterable[tuple[float, float, float]]) -> Wave:
    """A solid rings in modes, each with a pitch, a strength and a time of decay."""
    t = times(seconds)
    wave = np.zeros_like(t)
    for hertz, strength, decay in modes:
        if hertz < HIGHEST:
            wave += strength * np.sin(2 * np.pi * hertz * t) * np.exp(-t / decay)
    return wave * np.minimum(1, t / 0.0004) * np.minimum(1, (seconds - t) / (seconds / 4))


def contact(random: RandomState, seconds: float, low: float, high: float) -> Wave:
    """This is the millisecond or two of noise with which two hard things meet."""
    return noise(random, seconds, low, high) * np.exp(-times(seconds) / 0.0015)


def clack(random: RandomState) -> Wave:
    """One die hits another, and the cup that holds them answers."""
    size, cup = random.uniform(0.85, 1.2), random.uniform(0.95, 1.05)
    die = [(2300 * size, 1, 0.004), (3500 * size, 0.8, 0.003), (5200 * size, 0.4, 0.002)]
    hollow = [(640 * cup, 0.4, 0.011), (1130 * cup, 0.4, 0.007)]
    return struck(0.06, die + hollow) + 0.3 * contact(random, 0.06, 1500, 7000)


def knock(random: RandomState, hertz: float) -> Wave:
    """Something hard meets a wooden board, whose modes are far from harmonic."""
    board = [(1, 1, 0.016), (1.59, 0.7, 0.012), (2.42, 0.6, 0.008), (3.9, 0.45, 0.005)]
    modes = [(hertz * ratio, strength, decay) for ratio, strength, decay in board]
    return struck(0.08, modes) + 0.3 * contact(random, 0.08, 1200, 6000)


def coin(random: RandomState, hertz: float) -> Wave:
    """A free disc rings at these ratios. No coin is quite round, so each mode is a beating pair."""
    disc = [(1, 1, 0.075), (1.73, 0.55, 0.055), (2.33, 0.45, 0.04), (3.91, 0.25, 0.025)]
    modes = [
        (hertz * ratio + split, strength * share * random.uniform(0.8, 1.2), decay)
        for ratio, strength, decay in disc
        for split, share in ((0, 1), (random.uniform(7, 19), 0.45))
    ]
    return struck(0.3, modes) + 0.5 * contact(random, 0.3, 3000, 9000)


def marimba(hertz: float, decay: float = 0.09) -> Wave:
    bar = [(hertz, 1, decay), (4 * hertz, 0.35, decay / 4), (9.9 * hertz, 0.12, decay / 12)]
    return struck(6 * decay, bar)


def chime(hertz: float, decay: float = 0.12) -> Wave:
    bar = [(hertz, 1, decay), (2.76 * hertz, 0.25, decay / 2), (5.4 * hertz, 0.1, decay / 5)]
    return struck(6 * decay, bar)


def slide(random: RandomState, seconds: float, start: float, end: float) -> Wave:
    """A chip scrapes over felt, with a resonance that glides from one pitch to another."""
    t = times(seconds)
    phase = 2 * np.pi * np.cumsum(start * (end / start) ** (t / seconds)) / RATE
    ring = (1 + 0.45 * noise(random, seconds, 20, 160)) * (np.sin(phase) + 0.3 * np.sin(2 * phase))
    scrape = 0.3 * noise(random, seconds, 1200, 3800)
    return np.asarray((ring + scrape) * np.sin(np.pi * t / seconds) ** 1.5)


def snare(random: RandomState) -> Wave:
    """The head rings in the modes of a membrane, and the wires under it buzz for longer."""
    t, ratios = times(0.25), (1, 1.59, 2.14, 2.3, 2.65, 2.92, 3.5)
    head = struck(0.25, [(235 * ratio, random.uniform(0.3, 0.7), 0.03 / ratio) for ratio in ratios])
    wires = noise(random, 0.25, 1300, 6000) * np.exp(-t / 0.04) * np.minimum(1, t / 0.002)
    return np.asarray(head + 0.6 * wires + 0.5 * contact(random, 0.25, 800, 4000))


def timpani(random: RandomState, hertz: float) -> Wave:
    """The kettle pulls the modes near to harmonics, which a small speaker can play."""
    kettle = [
        (1, 0.7, 0.16),
        (1.5, 1, 0.14),
        (1.98, 0.9, 0.11),
        (2.44, 0.6, 0.08),
        (2.9, 0.4, 0.06),
    ]
    modes = [(hertz * ratio, strength, decay) for ratio, strength, decay in kettle]
    return struck(0.6, modes) + 0.5 * contact(random, 0.6, 300, 2000)


def cymbal(random: RandomState, seconds: float) -> Wave:
    modes = [(random.uniform(2500, 9500), 0.1, random.uniform(0.1, 0.4)) for _ in range(90)]
    wash = noise(random, seconds, 3500, 9000) * np.exp(-times(seconds) / 0.3)
    return np.asarray(struck(seconds, modes) + 0.7 * wash)


def brass(random: RandomState, hertz: float, seconds: float, force: float = 1) -> Wave:
    """A horn grows brighter as it is blown harder. The lips start flat, and a long note wavers."""
    release = 0.04 + seconds / 8
    t = times(seconds + release)
    swell = 0.8 + 0.2 * np.exp(-t / 0.07) + 0.2 * np.minimum(1, t / 0.9) ** 2
    breath = (1 - np.exp(-t / 0.012)) * swell * np.clip((seconds + release - t) / release, 0, 1)
    vibrato = np.sin(2 * np.pi * random.uniform(5, 6) * t) * np.clip((t - 0.25) / 0.4, 0, 1)
    drift = random.uniform(-0.002, 0.002) + 0.0012 * noise(random, seconds + release, 3, 30)
    pitch = hertz * (1 - 0.035 * np.exp(-t / 0.018) + 0.004 * vibrato + drift)
    phase, wave = 2 * np.pi * np.cumsum(pitch) / RATE, np.zeros_like(t)
    for harmonic in range(1, int(HIGHEST / hertz)):
        partial = harmonic * hertz
        bell = partial / np.hypot(partial, 1100)
        brightness = np.exp(-partial / (350 + 1500 * force * breath**2))
        wave += bell * brightness * np.sin(harmonic * phase + random.uniform(0, 2 * np.pi))
    return np.asarray(breath * (wave + 0.008 * noise(random, seconds + release, 1000, 4000)))


def room(random: RandomState, wave: Wave, decay: float) -> Wave:
    """Adds the echoes of a room, which arrive after 15 ms and die away like noise."""
    t = times(5 * decay)
    echoes = noise(random, 5 * decay, 300, 3500) * np.exp(-t / decay) * (t > 0.015)
    # Multiplying the spectra convolves the two. np.convolve can take a minute on a busy machine.
    size = len(wave) + len(echoes)
    spectrum = np.fft.rfft(wave, size) * np.fft.rfft(echoes / np.linalg.norm(echoes), size)
    return np.asarray(wave + 0.3 * np.fft.irfft(spectrum, size)[: len(wave)])
