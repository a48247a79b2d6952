"""Lists every setting in one row, with its default, its reader, its help and its menu wording.

A row gives the file's key, the flag, the reference page and, with a label, the menu's item and the
pages' field. The defaults of `Pins` are the project's pin map.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal
from enum import StrEnum
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lcrbox.game import Rules
from lcrbox.settings import stake as stakes
from lcrbox.settings import values
from lcrbox.settings.seating import MAX_SEATS, MIN_SEATS, Seating
from lcrbox.settings.values import N_, PERCENT

T = TypeVar("T")

MAX_TOKENS = 10
I2C_BUS = 1
# A switch bounces for less than this.
DEBOUNCE_SECONDS = 0.025
# The ring's data line is SPI0's MOSI. Switching SPI on takes all five pins, whatever is wired.
RING_PIN, SPI_PINS = 10, range(7, 12)
# No frame may make the ring draw more than this.
RING_MILLIAMPS = 500
# The amplifier's overlay takes four pins, though it is wired to three.
I2S_PINS = range(18, 22)
# A frame for the ring must fit one transfer of 4,096 bytes.
MOST_PIXELS, MOST_RGBW_PIXELS = 144, 113
COLOUR_ORDERS = ["".join(order) + white for white in ("", "w") for order in permutations("grb")]

ENGLISH = "en"
CATALOGUES = Path(__file__).parents[1] / "languages"
LANGUAGES = (ENGLISH, *sorted(file.stem for file in CATALOGUES.iterdir() if file.suffix == ".po"))

# For these currencies, which have no cents, the menu offers whole stakes.
WHOLE_UNITS = ("¥", "sweets", "points")
WHOLE_STAKES = ("", "1", "2", "5", "10", "50", "100")


class Stick(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    PRESS = "press"


# Each of the bonnet's switches closes straight to ground, so a press would short an output.
BONNET_BUTTONS = (5, 6)
STICK_PINS = {17: Stick.UP, 22: Stick.DOWN, 27: Stick.LEFT, 23: Stick.RIGHT, 4: Stick.PRESS}


class Setting(NamedTuple):
    """`options` are what the menu and the form offer, as typed. `wording` has their labels.
    One with a `label` is in the menu, under its `group`.

    A `live` setting applies at once, and the others wait for the next game. With `free`, the
    options are only suggestions. Only the file or a flag can set one that is read `at_start`.
    A page refuses a value that fails `check`. Elsewhere it gets a warning, as releases took it.
    """

    help: str
    read: values.Reader[object]
    example: str = ""
    label: str = ""
    group: str = ""
    hint: str = ""
    options: tuple[str, ...] = ()
    wording: Mapping[str, tuple[str, str]] = {}
    live: bool = False
    free: bool = False
    at_start: bool = False
    check: Callable[[Any], None] | None = None
    key: str = ""


def row(default: T, help: str, read: values.Reader[object] | None = None, **more: Any) -> T:
    """With no reader, it takes one of its options. With no example, the default is shown."""
    options = more.pop("options", tuple(more.get("wording", ())))
    setting = Setting(help, read or values.one_of(options), options=options, **more)
    example = setting.example or json.dumps(default)
    return field(default=default, metadata={"setting": setting._replace(example=example)})


@dataclass(frozen=True)
class Pins:
    """Pins are given by their BCM numbers."""

    button: int = row(17, "The button, by BCM number.", values.pin)
    lamp: int | None = row(27, 'The lamp in the button, or "none".', values.optional(values.pin))
    buzzer: int | None = row(18, 'The passive buzzer, or "none".', values.optional(values.pin))
    lights: tuple[int, ...] = row(
        (22, 23, 24, 25, 5, 6, 12, 13, 19, 16, 26, 20),
        "The seat lights, clockwise from the screen's bottom edge, or [].",
        values.list_of(values.pin, unique=True),
    )
    invert: tuple[str, ...] = row(
        (),
        "Parts that work backwards: button, lamp, buzzer, lights.",
        values.list_of(values.one_of(("button", "lamp", "buzzer", "lights")), unique=True),
        example='["button"]',
    )


@dataclass(frozen=True)
class Display:
    driver: str = row(
        "ssd1306",
        "The display's chip: ssd1306, sh1106 (most 1.3-inch modules), ssd1309 or ssd1315.",
        options=("ssd1306", "sh1106", "ssd1309", "ssd1315"),
    )
    address: int | None = row(
        None,
        "0x3C or 0x3D. Left out, both are tried.",
        values.optional(values.address),
        example="0x3C",
    )
    rotate: int = row(
        0, "0, or 180 for a display that is mounted upside down.", values.one_of((0, 180))
    )


@dataclass(frozen=True)
class Ring:
    pixels: int | None = row(
        None,
        f"A colour ring's pixels, 12 to {MOST_PIXELS}. With one, pins.lights defaults to none.",
        values.optional(values.whole(12, MOST_PIXELS, "pixels|leds")),
        example="60",
    )
    first: int = row(
        0,
        "The pixel at the screen's bottom edge, counted from 0 along the wire.",
        values.whole(0, MOST_PIXELS - 1),
    )
    direction: str = row(
        "clockwise", "Clockwise or anticlockwise.", options=("clockwise", "anticlockwise")
    )
    order: str = row(
        "grb", "The pixels' colour order, such as grb, rgb or grbw.", options=COLOUR_ORDERS
    )
    brightness: int = row(40, "Percent, from 10 to 100.", values.whole(10, 100, PERCENT))


@dataclass(frozen=True)
class Settings:
    players: int | None = row(
        None,
        f"Seats, {MIN_SEATS} to {MAX_SEATS}, computers included. Left out, it is the number of"
        " names, or the table counts itself in.",
        values.optional(values.whole(MIN_SEATS, MAX_SEATS, "players|people|seats")),
        example="5",
    )
    names: tuple[str, ...] = row(
        (),
        "Names, clockwise from seat 1. A person with no name goes by a number.",
        values.list_of(values.text(values.LONGEST_NAME), unique=False),
        example='["Zoë", "Ben"]',
    )
    computers: tuple[int, ...] = row(
        (),
        "Seats that roll by themselves.",
        values.list_of(values.whole(1, MAX_SEATS), unique=True),
        example="[4, 5]",
    )
    pace: str = row(
        "normal",
        "Relaxed, normal or fast.",
        label=N_("Pace"),
        group="game",
        wording={
            "normal": (N_("normal"), ""),
            "fast": (N_("fast"), ""),
            "relaxed": (N_("relaxed"), ""),
        },
        live=True,
    )
    rules: Rules = row(
        Rules.CLASSIC,
        "Classic, dot-to-win or wild.",
        label=N_("Rules"),
        group="game",
        wording={
            Rules.CLASSIC: (N_("classic"), N_("last with tokens wins")),
            # Translators: the last holder must then throw only dots, which are a face of the dice.
            Rules.DOT_TO_WIN: (N_("dot-to-win"), N_("then they must roll dots")),
            Rules.WILD: (N_("wild"), N_("wilds take from anyone")),
        },
    )
    tokens: int = row(
        3,
        f"Tokens for each player at the start, 1 to {MAX_TOKENS}.",
        values.whole(1, MAX_TOKENS, "tokens?|chips?|each"),
        label=N_("Tokens"),
        group="game",
        options=tuple(str(count) for count in range(1, MAX_TOKENS + 1)),
    )
    stake: Decimal | None = row(
        None,
        "Money per token. Left out, tokens are just for fun.",
        values.optional(stakes.money),
        example="0.25",
        label=N_("Stake"),
        group="money",
        hint=N_("Money for each token, such as 0.25. Leave it empty to play for fun."),
        options=("", "0.05", "0.10", "0.25", "0.50", "1.00", "2.00", "5.00"),
        wording={"": (N_("just for fun"), "")},
        free=True,
    )
    currency: str = row(
        "$",
        "A sign such as $ or €, or a word such as sweets.",
        values.text(12),
        check=stakes.check_currency,
        # Translators: the kind of money, such as euros. It is not small change.
        label=N_("Currency"),
        group="money",
        hint=N_("A sign such as $ or €, or a word such as sweets."),
        options=("$", "€", "£", *WHOLE_UNITS),
        wording={"sweets": (N_("sweets"), ""), "points": (N_("points"), "")},
        free=True,
    )
    pay: str = row(
        "tab",
        "With tab, the box says who pays whom. With coins, money changes hands on the table.",
        label=N_("Pay"),
        group="money",
        wording={
            # Translators: as in a bar, debts are noted and paid at the end.
            "tab": (N_("tab"), N_("the box keeps the sums")),
            "coins": (N_("cash"), N_("hand it over as you go")),
        },
    )
    sound: bool = row(
        True,
        "Sound, true or false.",
        values.switch,
        label=N_("Sound"),
        group="box",
        wording={"on": (N_("on"), ""), "off": (N_("off"), "")},
        live=True,
    )
    view: str = row(
        "far",
        "Far shows one large thing at a time, and map the whole table. Hand, the bonnet's default,"
        " is for a box that is passed round.",
        label=N_("View"),
        group="box",
        wording={
            "far": (N_("far"), N_("large, for every chair")),
            "map": (N_("map"), N_("the whole table at once")),
            "hand": (N_("hand"), N_("for passing the box round")),
        },
        live=True,
    )
    language: str = row(
        ENGLISH,
        f"For the screen, the voice and the pages: {', '.join(LANGUAGES)}.",
        values.language(LANGUAGES),
        label=N_("Language"),
        group="box",
        options=LANGUAGES,
        live=True,
    )
    voice: bool = row(
        False,
        "The box calls the game through a speaker, true or false.",
        values.switch,
        example="true",
        label=N_("Voice"),
        group="box",
        wording={"on": (N_("on"), N_("the box calls the game")), "off": (N_("off"), "")},
        live=True,
    )
    volume: int = row(
        80,
        "The speaker's, in percent, from 10 to 100.",
        values.whole(10, 100, PERCENT),
        label=N_("Volume"),
        group="box",
        options=("20", "40", "60", "80", "100"),
        live=True,
        free=True,
    )
    board: str = row(
        "wired",
        "Wired, or bonnet for Adafruit's OLED Bonnet.",
        options=("wired", "bonnet"),
        at_start=True,
    )
    speaker: str = row(
        "usb",
        "A usb speaker, or an i2s amplifier on the header.",
        options=("usb", "i2s"),
        at_start=True,
    )
    guests: str = row(
        "off",
        "Phones and a TV: off, on the home network, or on the box's own hotspot.",
        values.one_of(("off", "network", "hotspot")),
        example='"network"',
        at_start=True,
    )
    country: str | None = row(
        None,
        "A code such as US or GB, or a name. The hotspot's radio stays off without one.",
        values.country(LANGUAGES),
        check=values.check_country,
        example='"US"',
        at_start=True,
    )
    pins: Pins = Pins()
    display: Display = Display()
    ring: Ring = Ring()

    @property
    def seating(self) -> Seating:
        return Seating(self.players, self.names, self.computers)

    @property
    def inputs(self) -> dict[int, str]:
        """Return each input's pin, and the part that it belongs to."""
        if self.board == "bonnet":
            return dict.fromkeys(BONNET_BUTTONS, "button") | dict.fromkeys(STICK_PINS, "joystick")
        return {self.pins.button: "button"}

    @property
    def uses_speaker(self) -> bool:
        """An amplifier that took the buzzer's pin plays its tunes, even with the voice off."""
        return self.voice or (self.speaker == "i2s" and self.sound and self.pins.buzzer is None)


SECTIONS = {"": Settings, "pins.": Pins, "display.": Display, "ring.": Ring}
SETTINGS: dict[str, Setting] = {
    section + each.name: each.metadata["setting"]._replace(key=section + each.name)
    for section, kind in SECTIONS.items()
    for each in fields(kind)
    if each.metadata
}
TOP_LEVEL = [setting for setting in SETTINGS.values() if "." not in setting.key]


def example_file() -> str:
    """Write out a settings file with every line switched off."""
    lines = ["# lcrbox settings. To use a line, remove the # before it. Then restart the box."]
    section = ""
    for setting in SETTINGS.values():
        table, _, key = setting.key.rpartition(".")
        if table != section:
            section = table
            lines += ["", f"[{section}]"]
        lines += ["", f"## {setting.help}", f"# {key} = {setting.example}"]
    return "\n".join(lines) + "\n"
