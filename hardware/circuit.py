"""Every wire of each build, from the code's pin map. Tables, diagrams and sums all read this."""

from dataclasses import dataclass

from gpiozero.pins.pi import PiBoardInfo

from lcrbox.settings.model import RING_PIN, Pins
from lcrbox.settings.values import I2C_PINS

ZERO_2_W = 0x902120
BREADBOARD_LIGHTS = 3
HEADER: dict[int, str] = {
    number: pin.name
    for number, pin in PiBoardInfo.from_revision(ZERO_2_W).headers["J8"].pins.items()
}


@dataclass(frozen=True)
class Wire:
    """A jumper from a pin of the header to a part's leg, through the parts in `through`."""

    job: str  # the step of the guide that fits it
    pin: int  # physical
    end: str  # the part, then its leg
    through: tuple[str, ...] = ()

    @property
    def signal(self) -> str:
        return HEADER[self.pin]

    @property
    def start(self) -> str:
        return f"Pin {self.pin} ({self.signal})"


@dataclass(frozen=True)
class Link:
    """A connection between two legs, away from the header."""

    job: str
    start: str
    end: str
    through: tuple[str, ...] = ()
    thick: bool = False  # 22 AWG or more


@dataclass(frozen=True)
class Circuit:
    wires: list[Wire]
    links: list[Link]

    @property
    def runs(self) -> list[Wire | Link]:
        return [*self.wires, *self.links]

    def only(self, *jobs: str) -> "Circuit":
        return Circuit(
            [wire for wire in self.wires if wire.job in jobs],
            [link for link in self.links if link.job in jobs],
        )

    def wire_to(self, end: str, signal: str = "GPIO") -> Wire:
        (wire,) = (w for w in self.wires if w.end == end and w.signal.startswith(signal))
        return wire


def part_of(leg: str) -> str:
    return leg.split()[0]


def physical(bcm: int | None) -> int:
    return {name: number for number, name in HEADER.items()}[f"GPIO{bcm}"]


def box(pins: Pins) -> Circuit:
    """The recommended build: plug-in modules and the ring."""
    wires = [
        *screen_wires(),
        Wire("button", physical(pins.button), "Switch NO"),
        Wire("button", 30, "Switch COM"),
        Wire("lamp", 2, "Driver V+"),
        Wire("lamp", physical(pins.lamp), "Driver In"),
        Wire("lamp", 14, "Driver GND"),
        Wire("buzzer", physical(pins.buzzer), "Buzzer signal"),
        Wire("buzzer", 17, "Buzzer VCC"),
        Wire("buzzer", 20, "Buzzer GND"),
        Wire("ring", 4, "Shifter V"),
        Wire("ring", physical(RING_PIN), "Shifter DAT"),
        Wire("ring", 25, "Shifter G"),
    ]
    links = [
        Link("power", "Socket +", "Red-lever", thick=True),
        Link("power", "Socket -", "Black-lever", thick=True),
        Link("power", "Red-lever", "Plug +", thick=True),
        Link("power", "Black-lever", "Plug -", thick=True),
        Link("lamp", "Driver out +", "Lamp +"),
        Link("lamp", "Driver out -", "Lamp -"),
        Link("ring", "Shifter D5", "Ring DIN"),
        # The ring has no ground wire to the shifter: part of its current would go home that way.
        Link("ring", "Red-lever", "Ring 5V", thick=True),
        Link("ring", "Black-lever", "Ring GND", thick=True),
    ]
    return Circuit(wires, links)


def breadboard(pins: Pins) -> Circuit:
    lights = light_wires(pins.lights[:BREADBOARD_LIGHTS])
    return Circuit([*screen_wires(), *guarded_button_wires(pins), *lights], [])


def twelve_leds(pins: Pins) -> Circuit:
    """The cheaper build, of soldered parts."""
    wires = [
        *screen_wires(),
        *guarded_button_wires(pins),
        Wire("button", 17, "Switch NO", ("R16",)),
        Wire("lamp", 2, "Lamp +"),
        Wire("lamp", physical(pins.lamp), "Q1 base", ("R14",)),
        Wire("lamp", 14, "Q1 emitter"),
        Wire("buzzer", physical(pins.buzzer), "Piezo +", ("R15",)),
        Wire("buzzer", 20, "Piezo -"),
        *light_wires(pins.lights),
    ]
    links = [
        Link("button", "Switch NO", "Switch COM", ("C1",)),
        Link("lamp", "Lamp -", "Q1 collector"),
    ]
    return Circuit(wires, links)


def screen_wires() -> list[Wire]:
    return [
        Wire("screen", 1, "Screen VCC"),
        Wire("screen", physical(I2C_PINS["SDA"]), "Screen SDA"),
        Wire("screen", physical(I2C_PINS["SCL"]), "Screen SCL"),
        Wire("screen", 6, "Screen GND"),
    ]


def guarded_button_wires(pins: Pins) -> list[Wire]:
    """The lamp's 5 V tab is beside the switch's: R13 saves the pin from a slip of bare metal."""
    return [
        Wire("button", physical(pins.button), "Switch NO", ("R13",)),
        Wire("button", 30, "Switch COM"),
    ]


def light_wires(lights: tuple[int, ...]) -> list[Wire]:
    return [
        *(
            Wire("lights", physical(bcm), f"D{n} long leg", (f"R{n}",))
            for n, bcm in enumerate(lights, 1)
        ),
        Wire("lights", 39, "LEDs' short legs"),
    ]


BOX = box(Pins())
BREADBOARD = breadboard(Pins())
LEDS = twelve_leds(Pins())
BUILDS = {"box": BOX, "breadboard": BREADBOARD, "leds": LEDS}
