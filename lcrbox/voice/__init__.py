"""Plays words and sounds through a speaker. All sound here is 16-bit mono at `RATE`."""

import subprocess
from contextlib import suppress

# This is the sample rate that espeak-ng produces.
RATE = 22_050
CHUNK_SAMPLES = 512
CHUNK_BYTES = 2 * CHUNK_SAMPLES
CHUNK_SECONDS = CHUNK_SAMPLES / RATE
SILENCE = bytes(CHUNK_BYTES)


def gain(volume: int) -> float:
    """Turn a percentage into a factor from 0 to 1, on a curve whose steps sound about even."""
    return float((volume / 100) ** 1.5)


def kill_process(process: subprocess.Popen[bytes]) -> None:
    """End a child and close its pipes, without waiting long for it."""
    process.kill()
    for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
        pipe.close()
    with suppress(subprocess.TimeoutExpired):  # A process stuck in a driver survives a kill.
        process.wait(0.5)
