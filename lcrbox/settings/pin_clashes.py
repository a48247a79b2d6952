"""Finds settings for the pins and the ring that are each fine, but cannot hold together."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from lcrbox.settings.model import (
    BONNET_BUTTONS,
    I2S_PINS,
    MOST_RGBW_PIXELS,
    SPI_PINS,
    SWITCHES,
    Pins,
    Ring,
    Settings,
)


class Clash(NamedTuple):
    """The setting to blame, and the cause."""

    key: str
    cause: str


def pin_clashes(settings: Settings, keys_in_file: Container[str]) -> Iterator[Clash]:
    """Yield each clash. Of two parts on one pin, it blames one that the file names."""
    if settings.board == "bonnet":
        yield from _on_the_bonnet(settings.pins)
    parts_by_pin = settings.inputs
    for part, pin in settings.pins.outputs:
        other = parts_by_pin.setdefault(pin, part)
        if other != part:
            blamed = part if f"pins.{part}" in keys_in_file else other
            yield Clash(f"pins.{blamed}", f"GPIO {pin} is used twice: for {other} and for {part}")
    yield from _with_the_ring(settings.ring, parts_by_pin)
    if settings.speaker == "i2s":
        yield from _with_the_amplifier(parts_by_pin)


def _on_the_bonnet(pins: Pins) -> Iterator[Clash]:
    fixed = "the bonnet's buttons are fixed, on GPIO 5 and 6"
    if "button" in pins.invert:
        yield Clash("pins.invert", f"{fixed}; remove pins.invert")
    if pins.button not in BONNET_BUTTONS:
        yield Clash("pins.button", f"{fixed}; remove pins.button")
    for part, pin in pins.outputs:
        if switch := SWITCHES.get(pin):
            cause = f"GPIO {pin} is the bonnet's {switch}, so a press would short the {part}"
            yield Clash(f"pins.{part}", cause)


def _with_the_ring(ring: Ring, parts_by_pin: Mapping[int, str]) -> Iterator[Clash]:
    if not ring.pixels:
        return
    if ring.first >= ring.pixels:
        cause = f"ring.first is {ring.first}, but the last pixel is {ring.pixels - 1}"
        yield Clash("ring.first", cause)
    if "w" in ring.order and ring.pixels > MOST_RGBW_PIXELS:
        cause = f"a ring with white in its order can have {MOST_RGBW_PIXELS} pixels at most"
        yield Clash("ring.order", cause)
    for pin in SPI_PINS:
        if part := parts_by_pin.get(pin):
            cause = f"GPIO {pin} is used for {part}, but the ring's SPI takes GPIO 7 to 11"
            yield Clash(f"pins.{part}", cause)


def _with_the_amplifier(parts_by_pin: Mapping[int, str]) -> Iterator[Clash]:
    for pin in I2S_PINS:
        if part := parts_by_pin.get(pin):
            cause = f"GPIO {pin} is used for {part}, but the i2s speaker takes GPIO 18 to 21"
            yield Clash(f"pins.{part}", cause)
