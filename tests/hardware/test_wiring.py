"""The wires, the parts list and the breadboard agree with the code's pin map."""

import json
import re
from collections import Counter

import pytest

from hardware import FOLDER, breadboard
from hardware.circuit import BOX, BREADBOARD, BUILDS, LEDS, box, part_of, twelve_leds
from hardware.parts import PARTS, parts_for
from lcrbox.settings.model import Pins


def gpio_of(circuit):
    wires = circuit.wires
    return {w.end: int(w.signal.removeprefix("GPIO")) for w in wires if "GPIO" in w.signal}


def pin_of(circuit):
    return {wire.end: wire.pin for wire in circuit.wires if "GPIO" in wire.signal}


def rail_of(circuit):
    return {wire.end: wire.signal for wire in circuit.wires if "GPIO" not in wire.signal}


def test_each_part_is_wired_to_the_pin_that_the_code_drives():
    pins = Pins()
    shared = {"Screen SDA": 2, "Screen SCL": 3, "Switch NO": pins.button}
    assert gpio_of(BOX) == shared | {
        "Driver In": pins.lamp,
        "Buzzer signal": pins.buzzer,
        "Shifter DAT": 10,
    }
    assert gpio_of(LEDS) == shared | {
        "Q1 base": pins.lamp,
        "Piezo +": pins.buzzer,
        **{f"D{n} long leg": bcm for n, bcm in enumerate(pins.lights, 1)},
    }


def test_physical_numbers_are_those_of_the_pi_header():
    pins = Pins(button=4, lamp=21, buzzer=7, lights=(14, 10))
    shared = {"Screen SDA": 3, "Screen SCL": 5, "Switch NO": 7}
    assert pin_of(box(pins)) == shared | {"Driver In": 40, "Buzzer signal": 26, "Shifter DAT": 19}
    assert pin_of(twelve_leds(pins)) == shared | {
        "Q1 base": 40,
        "Piezo +": 26,
        "D1 long leg": 8,
        "D2 long leg": 19,
    }


def test_power_and_ground_go_to_the_right_legs():
    shared = {"Screen VCC": "3V3", "Screen GND": "GND", "Switch COM": "GND"}
    assert rail_of(BOX) == shared | {
        "Driver V+": "5V",
        "Driver GND": "GND",
        "Buzzer VCC": "3V3",
        "Buzzer GND": "GND",
        "Shifter V": "5V",
        "Shifter G": "GND",
    }
    assert rail_of(LEDS) == shared | {
        "Switch NO": "3V3",
        "Lamp +": "5V",
        "Q1 emitter": "GND",
        "Piezo -": "GND",
        "LEDs' short legs": "GND",
    }


@pytest.mark.parametrize("build", BUILDS)
def test_no_pin_has_to_take_two_jumper_wires(build):
    assert max(Counter(wire.pin for wire in BUILDS[build].wires).values()) == 1


def test_the_ring_is_alone_on_the_spi_pins():
    assert [end for end, bcm in gpio_of(BOX).items() if 7 <= bcm <= 11] == ["Shifter DAT"]


def test_the_box_has_few_wires_and_no_loose_part_to_solder():
    assert len(BOX.wires) <= 16
    assert [run for run in BOX.runs if run.through] == []


@pytest.mark.parametrize("lever", ["Red-lever", "Black-lever"])
def test_each_five_way_lever_has_a_hole_to_spare_for_an_amplifier(lever):
    assert sum(lever in (link.start, link.end) for link in BOX.links) < 5


def test_no_wire_moves_between_the_breadboard_and_the_cheaper_box():
    assert set(BREADBOARD.wires) < set(LEDS.wires)


def refs_in(circuit):
    legs = [run.end for run in circuit.runs] + [link.start for link in circuit.links]
    through = {ref for run in circuit.runs for ref in run.through}
    return through | set(map(part_of, legs)) - {"LEDs'"} | {"Pi"}


def refs_bought_for(build):
    return {ref for part in parts_for(build) for ref in part.each_ref()}


def test_each_shopping_list_has_what_its_circuit_uses():
    assert refs_bought_for("box") == refs_in(BOX) | {"Supply"}
    assert refs_bought_for("leds") == refs_in(LEDS)
    assert refs_bought_for("breadboard") >= refs_in(BREADBOARD)


def test_numbered_parts_are_bought_in_that_number():
    for part in PARTS:
        if re.search(r"\d", part.refs):
            assert part.quantity == len(part.each_ref()), part.refs


def test_the_breadboard_settings_drive_what_the_breadboard_has(lcrbox):
    result = lcrbox("settings", "--config", FOLDER / "breadboard.toml", "--json")
    value = {key: setting["value"] for key, setting in json.loads(result.out).items()}
    wired = gpio_of(BREADBOARD)
    assert value["pins.lights"] == [wired[f"D{n} long leg"] for n in (1, 2, 3)]
    assert value["pins.button"] == wired["Switch NO"]
    assert (value["pins.lamp"], value["pins.buzzer"], value["players"]) == (None, None, 3)


def strip(hole):
    """The metal under a hole: a rail, or half a row."""
    column, row = hole
    return "rail" if column == "-" else (row, column in "abcde")


def test_the_breadboards_strips_join_just_what_the_circuit_joins():
    layout = breadboard.lay_out()
    holes = {f"pin {wire.pin}": hole for wire, hole in layout.jumpers.items()} | layout.legs
    for ref, ends in layout.resistors.items():
        holes[f"{ref} in"], holes[f"{ref} out"] = ends
    assert len(set(holes.values())) == len(holes)
    joined = {
        frozenset(leg for leg, other in holes.items() if strip(other) == strip(hole))
        for hole in holes.values()
    }
    expected = [
        {"pin 30", "Switch COM"},
        {"pin 29", "R13 in"},
        {"R13 out", "Switch NO"},
        {"pin 39", "D1 short leg", "D2 short leg", "D3 short leg"},
    ]
    for n, pin in enumerate((26, 24, 18), 1):
        expected += [{f"pin {pin}", f"R{n} in"}, {f"R{n} out", f"D{n} long leg"}]
    assert joined == set(map(frozenset, expected))
