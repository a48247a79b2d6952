"""Lists every setting in one row, with its default, its reader, its help and its menu wording.

A row gives the file's key, the flag, the reference page and, with a label, the menu's item and the
pages' field. The defaults of `Pins` are the project's pin map.
"""

import json
from collections.abc import Mapping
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
from lcrbox.settings.values import PERCENT
from lcrbox.translatable import N_

T = TypeVar("T")

MAX_TOKENS = 10
LONGEST_PRIZE = 40
I2C_BUS = 1
# A switch bounces for less than this.
DEBOUNCE_SECONDS = 0.025
# The ring's data line is SPI0's MOSI. Switching SPI on takes all five pins, whatever is wired.
RING_PIN = 10
SPI_PINS = range(7, 12)
# No frame may make the ring draw more than this.
RING_MILLIAMPS = 500
# The amplifier's overlay takes four pins, though it is wired to three.
I2S_PINS = range(18, 22)
LIGHT_PINS = (7, 8, 24, 25, 9, 11, 12, 13, 19, 16, 21, 20)
# A frame for the ring must fit one transfer of 4,096 bytes.
MOST_PIXELS = 144
MOST_RGBW_PIXELS = 113
COLOUR_ORDERS = ["".join(order) + white for white in ("", "w") for order in permutations("grb")]

ENGLISH = "en"
CATALOGUES = Path(__file__).parents[1] / "languages"
LANGUAGES = (ENGLISH, *sorted(file.stem for file in CATALOGUES.iterdir() if file.suffix == ".po"))


class Stick(StrEnum):
    """A way in which the bonnet's joystick moves."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    PRESS = "press"


# Each of the bonnet's switches closes straight to ground, so a press would short an output. The
# bonnet cannot be detected, so no default makes one of these an output on any board.
BONNET_BUTTONS = (5, 6)
STICK_PINS = {17: Stick.UP, 22: Stick.DOWN, 27: Stick.LEFT, 23: Stick.RIGHT, 4: Stick.PRESS}
SWITCHES = dict.fromkeys(BONNET_BUTTONS, "button") | dict.fromkeys(STICK_PINS, "joystick")


class Setting(NamedTuple):
    """All that is known of one setting, other than its value.

    `options` are what the menu and the form offer, as typed. `wording` has their labels. One
    with a `label` is on the pages' form, and one with a `group` is in that part of the menu.

    A `live` setting applies at once, and the others wait for the next game. With `free`, the
    options are only suggestions. No page can set one that is part of the box's `set_up`.
    """

    help: str
    read: values.ValueReader[object]
    example: str = ""
    label: str = ""
    group: str = ""
    hint: str = ""
    options: tuple[str, ...] = ()
    wording: Mapping[str, tuple[str, str]] = {}
    live: bool = False
    free: bool = False
    set_up: bool = False
    key: str = ""


def row(default: T, help: str, read: values.ValueReader[object] | None = None, **more: Any) -> T:
    """Declare a setting, as a field of a dataclass.

    With no reader, it takes one of its options. With no example, the default is shown.
    """
    options = more.pop("options", tuple(more.get("wording", ())))
    setting = Setting(help, read or values.one_of(options), options=options, **more)
    example = setting.example or json.dumps(default)
    return field(default=default, metadata={"setting": setting._replace(example=example)})


@dataclass(frozen=True)
class Pins:
    """The `[pins]` section. Pins are given by their BCM numbers."""

    button: int = row(5, "The button, by BCM number.", values.pin)
    lamp: int | None = row(26, 'The lamp in the button, or "none".', values.optional(values.pin))
    buzzer: int | None = row(18, 'The passive buzzer, or "none".', values.optional(values.pin))
    lights: tuple[int, ...] = row(
        LIGHT_PINS,
        "The seat lights, clockwise from the screen's bottom edge, or []. Left out, they are"
        f" {values.as_text(LIGHT_PINS)}.",
        values.list_of(values.pin, unique=True),
        example="[24, 25, 12, 13]",  # These suit a box with a ring or an amplifier too.
    )
    invert: tuple[str, ...] = row(
        (),
        "Parts that work backwards: button, lamp, buzzer, lights.",
        values.list_of(values.one_of(("button", "lamp", "buzzer", "lights")), unique=True),
        example='["button"]',
    )

    @property
    def outputs(self) -> list[tuple[str, int]]:
        """Each output's part and pin."""
        parts = [("lamp", self.lamp), ("buzzer", self.buzzer)]
        parts += [("lights", pin) for pin in self.lights]
        return [(part, pin) for part, pin in parts if pin is not None]


@dataclass(frozen=True)
class Display:
    """The `[display]` section."""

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
    """The `[ring]` section. A box with no ring has no `pixels`."""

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
    """Every setting in force."""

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
        f"One of {', '.join(Rules)}.",
        label=N_("Rules"),
        group="game",
        wording={rules: (rules.value, rules.hint) for rules in Rules},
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
        hint=N_("Money for each token, such as 0.25. Leave it empty to play for fun."),
        options=("", "0.05", "0.10", "0.25", "0.50", "1.00", "2.00", "5.00"),
        wording={"": (N_("just for fun"), "")},
        free=True,
    )
    currency: str = row(
        stakes.DEFAULT_CURRENCY,
        "A sign such as $ or €, a word such as sweets, or both forms of one: penny/pence.",
        stakes.sign_or_word,
        # Translators: the kind of money, such as euros. It is not small change.
        label=N_("Currency"),
        hint=N_("A sign such as $ or €, or a word such as sweets."),
        options=("$", "€", "£", "¥", "sweets", "points"),
        wording={"sweets": (N_("sweets"), ""), "points": (N_("points"), "")},
        free=True,
    )
    pay: str = row(
        "tab",
        "With tab, the box says who pays whom. With coins, money changes hands on the table.",
        label=N_("Pay"),
        wording={
            # Translators: as in a bar, debts are noted and paid at the end.
            "tab": (N_("tab"), N_("the box keeps the sums")),
            "coins": (N_("cash"), N_("hand it over as you go")),
        },
    )
    prize: str = row(
        "",
        f"What a game with no stake is played for, in up to {LONGEST_PRIZE} characters.",
        values.text(LONGEST_PRIZE),
        example='"the last slice"',
        label=N_("Prize"),
        hint=N_("What a game with no stake is played for, such as the last slice."),
        free=True,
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
        "Wired, or bonnet for Adafruit's OLED Bonnet, which has no lamp, buzzer or lights.",
        options=("wired", "bonnet"),
        set_up=True,
    )
    speaker: str = row(
        "usb",
        "A usb speaker, or an i2s amplifier on the header.",
        options=("usb", "i2s"),
        set_up=True,
    )
    guests: str = row(
        "off",
        "Phones and a TV: off, on the home network, or on the box's own hotspot.",
        example='"network"',
        label=N_("Allow phones"),
        group="people",
        wording={
            "off": (N_("off"), ""),
            "network": (N_("home Wi-Fi"), N_("the one that the box is on")),
            "hotspot": (N_("own Wi-Fi"), N_("the box makes one")),
        },
        set_up=True,
    )
    country: str | None = row(
        None,
        "A code such as US or GB, or a name. The hotspot's radio stays off without one.",
        values.country(LANGUAGES),
        example='"US"',
        # Translators: where the box is. The law says which radio channels it may use there.
        label=N_("Country"),
        set_up=True,
    )
    pins: Pins = Pins()
    display: Display = Display()
    ring: Ring = Ring()

    @property
    def seating(self) -> Seating:
        """The three settings that list the seats."""
        return Seating(self.players, self.names, self.computers)

    @property
    def inputs(self) -> dict[int, str]:
        """Each input's pin and part: the button, and each switch that has no other job."""
        taken = {pin for _, pin in self.pins.outputs}
        free = {pin: part for pin, part in SWITCHES.items() if pin not in taken}
        return free | {self.pins.button: "button"}

    @property
    def fitted_inputs(self) -> dict[int, str]:
        """The inputs that the board is known to have. A wired box may have just one."""
        return self.inputs if self.board == "bonnet" else {self.pins.button: "button"}

    @property
    def uses_speaker(self) -> bool:
        """Whether anything is played through the speaker.

        An amplifier that took the buzzer's pin plays its tunes, even with the voice off.
        """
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
