"""Decides which value wins: a flag, then a choice in the menu, then the file, then the default."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any

from lcrbox.errors import BadInput
from lcrbox.settings.file import FileValue, SettingsError, read_first
from lcrbox.settings.model import BONNET_BUTTONS, I2S_PINS, SETTINGS, Display, Pins, Ring, Settings
from lcrbox.settings.pin_clashes import pin_clashes
from lcrbox.settings.seating import SEATING, Seating
from lcrbox.settings.stake import with_currency
from lcrbox.settings.values import BadValue, plain
from lcrbox.translatable import N_

WEAKEST_FIRST = ("default", "file", "menu", "flag")
NO_OUTPUTS = {"lamp": None, "buzzer": None, "lights": ()}
Values = Mapping[str, Any]


@dataclass(frozen=True)
class Layers:
    """The values that each source gives, and the settings that they make together.

    `choices` are as the store holds them: each value, with what the file said at that time.
    """

    file: Mapping[str, FileValue] = field(default_factory=dict)
    flags: Values = field(default_factory=dict)
    choices: Values = field(default_factory=dict)
    defaults: Values = field(default_factory=dict)
    # The file may be meant to set these keys, on lines that could not be used.
    unread: frozenset[str] = frozenset()

    @cached_property
    def given(self) -> Values:
        """The strongest value for each key that any source sets."""
        from_file = {key: entry.value for key, entry in self.file.items()}
        menu = {key: SETTINGS[key].read(choice["value"]) for key, choice in self.choices.items()}
        return {**self.defaults, **from_file, **menu, **self.flags}

    @property
    def from_file_and_flags(self) -> Values:
        """The values that the file and the flags give, without the menu's."""
        return Layers(self.file, self.flags).given

    @property
    def owner_lists_seats(self) -> bool:
        """Whether the file or a flag says who sits at the table."""
        return any(key in self.from_file_and_flags for key in SEATING)

    @property
    def seats_are_unread(self) -> bool:
        """Whether a mistake in the file hides who is listed. That is no reason to unseat anyone."""
        return not self.unread.isdisjoint(SEATING)

    @property
    def default_computers(self) -> tuple[int, ...] | None:
        """The computers that the twin adds so that one person can play, if any."""
        if "computers" in self.from_file_and_flags:
            return None
        return self.defaults.get("computers")

    @cached_property
    def settings(self) -> Settings:
        """The settings in force, with the defaults that the board and its parts need."""
        sections: dict[str, dict[str, Any]] = {"": {}, "pins": {}, "display": {}, "ring": {}}
        for key, value in self.given.items():
            section, _, name = key.rpartition(".")
            sections[section][name] = value
        if sections[""].get("board") == "bonnet":
            sections[""].setdefault("view", "hand")
            sections["pins"] = NO_OUTPUTS | sections["pins"]
        if (ring := Ring(**sections["ring"])).pixels:
            sections["pins"].setdefault("lights", ())
        if sections[""].get("speaker") == "i2s":
            sections["pins"].setdefault("buzzer", None)
            free = tuple(pin for pin in Pins.lights if pin not in I2S_PINS)
            sections["pins"].setdefault("lights", free)
        pins = Pins(**sections["pins"])
        if "button" not in sections["pins"]:
            pins = _with_a_free_button(pins)
        display = Display(**sections["display"])
        settings = Settings(**sections[""], pins=pins, display=display, ring=ring)
        return replace(settings, **settings.seating.completed()._asdict())

    def value(self, key: str) -> Any:
        """Return the value in force for a key, such as `pins.lamp`."""
        return attrgetter(key)(self.settings)

    def source(self, key: str) -> str:
        """Return where a key's value comes from: flag, menu, file or default."""
        layers = {"flag": self.flags, "menu": self.choices, "file": self.file}
        return next((name for name, layer in layers.items() if key in layer), "default")

    def reported(self, table: Seating) -> Seating:
        """Return the table as it sits, in the settings' own words if nothing has changed."""
        listed = self.settings.seating
        return listed if listed.seats() == table.seats() else table

    def choose(self, values: Values) -> "Layers":
        """Return the layers with these values chosen in the menu or on a page."""
        chosen = {key: {"value": plain(values[key]), "file": self._in_file(key)} for key in values}
        return replace(self, choices={**self.choices, **chosen})

    def with_choices(self, choices: Values) -> "Layers":
        """Take back stored choices, but not those whose key has since been edited in the file."""
        values = {}
        for key, choice in choices.items():
            with suppress(KeyError, TypeError, ValueError):
                if choice["file"] == self._in_file(key):
                    values[key] = SETTINGS[key].read(choice["value"])
        return replace(self, choices={}).choose(values)

    def _in_file(self, key: str) -> object:
        return plain(self.file[key].value) if key in self.file else None

    def check(self) -> "Layers":
        """Refuse values that are each fine but cannot hold together."""
        seating = Seating(**{key: self.given[key] for key in SEATING if key in self.given})
        deciding_key = "players" if seating.players else "names"
        seats_from = self.source(deciding_key)
        for fault in overruns(seating):
            # A stronger source may shrink the table: the seats past its end just stay empty.
            if WEAKEST_FIRST.index(self.source(fault.subject)) >= WEAKEST_FIRST.index(seats_from):
                raise self._fault(fault.subject, str(fault))

        if clash := next(pin_clashes(self.settings, self.file), None):
            raise self._fault(*clash)
        return self

    def _fault(self, key: str, cause: str) -> BadInput:
        if self.source(key) != "file":
            return BadInput(cause)
        return SettingsError(cause, self.file[key].path, self.file[key].line, key)


def _with_a_free_button(pins: Pins) -> Pins:
    """Make the second button the first, if the first one's pin has been given another job."""
    taken = {pin for _, pin in pins.outputs}
    free = (pin for pin in BONNET_BUTTONS if pin not in taken)
    return replace(pins, button=next(free, pins.button))


def load(config: Path | None, flags: Values | None = None) -> Layers:
    """Return the settings in force, or raise the file's first fault."""
    reading = read_first(config)
    if reading.fault:
        raise reading.fault
    return Layers(reading.entries, settled_flags(flags or {}, reading.entries)).check()


def settled_flags(flags: Values, file: Mapping[str, FileValue]) -> Values:
    """Settle a stake or a currency among the flags, by what the file says of the other."""
    try:
        return with_currency(flags, Layers(file).given)
    except BadValue as fault:
        whose = "--" if "stake" in flags else "the file's "
        raise BadInput(f"{whose}{fault}") from None


def overruns(seating: Seating) -> list[BadValue]:
    """Return a fault for each of `names` and `computers` that reaches past the table."""
    cause = N_("reaches seat {last}, but players is {seats}")
    seats = seating.completed().players
    return [
        BadValue(cause, last=last, seats=seats).of(key, at_field=False)
        for key, last in seating.overruns().items()
    ]
