"""Makes settings from the good lines of a file that has a mistake, so that the box can play on."""

from pathlib import Path

from lcrbox.settings.file import SettingsError, read_first
from lcrbox.settings.layers import NO_OUTPUTS, Layers, Values, settled_flags
from lcrbox.settings.model import SETTINGS

PINS = {key for key in SETTINGS if key.startswith("pins.")}
# Each of these decides whether some pin is driven.
WIRING = {"board", "speaker", "ring.pixels", *PINS}
NOTHING_DRIVEN = {f"pins.{part}": value for part, value in NO_OUTPUTS.items()}


def load_good_lines(
    config: Path | None, flags: Values | None = None
) -> tuple[Layers, SettingsError | None]:
    """Give the settings that can be trusted, and the file's first fault if it has one."""
    entries, first_fault, unread = read_first(config)
    flags = settled_flags(flags or {}, entries)
    # Good lines may still clash. Each round leaves out one more.
    while True:
        layers = Layers(entries, flags, unread=unread)
        if unread & WIRING:
            layers = _driving_nothing(layers)
        try:
            return layers.check(), first_fault
        except SettingsError as clash:
            first_fault = first_fault or clash
            unread |= {clash.key}
            entries = {key: entry for key, entry in entries.items() if key != clash.key}


def _driving_nothing(layers: Layers) -> Layers:
    outputs = {*NOTHING_DRIVEN, "ring.pixels"}
    file = {key: entry for key, entry in layers.file.items() if key not in outputs}
    return Layers(file, layers.flags, defaults=NOTHING_DRIVEN, unread=layers.unread)
