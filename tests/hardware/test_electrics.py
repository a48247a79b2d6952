"""The circuits stay within their limits. Expected figures were worked apart from the code."""

from dataclasses import replace
from math import log

import pytest

from hardware import electrics, paths
from hardware.circuit import BOX, BUILDS, LEDS, Circuit, Link, Wire
from hardware.parts import BY_REF

# Raspberry Pi's documentation, "Power Supply" and "General Purpose I/O".
PIN_LIMIT, TOTAL_LIMIT = 0.016, 0.050
HIGHEST_LOW, LOWEST_HIGH, LEAST_INTERNAL_PULL_UP = 0.9, 1.6, 50_000


def rewired(circuit, end, new):
    """With `new` in place of whatever went to `end`, if anything did."""
    runs = [run for run in circuit.runs if run.end != end] + [new]
    return Circuit(*([run for run in runs if isinstance(run, kind)] for kind in (Wire, Link)))


@pytest.mark.parametrize(
    ("build", "job", "milliamps"),
    [
        ("leds", "lights", 3.01),  # 1.6 V across 532 Ω
        ("leds", "lamp", 2.95),  # 2.8 V across 950 Ω
        ("leds", "buzzer", 3.58),  # 3.4 V across 950 Ω
        ("leds", "screen", 2.75),  # 3.4 V across 1,236 Ω
        ("box", "lamp", 3.58),
        ("box", "buzzer", 3.58),
        ("box", "ring", 3.58),
    ],
)
def test_no_pin_carries_more_than_it_may(build, job, milliamps):
    most = max(electrics.pin_currents(BUILDS[build].only(job)).values())
    assert most * 1000 == pytest.approx(milliamps, abs=0.01)
    assert most < PIN_LIMIT


@pytest.mark.parametrize(("build", "outputs"), [("leds", 12 + 1 + 1 + 2), ("box", 1 + 1 + 1 + 2)])
def test_all_pins_together_stay_within_the_limit(build, outputs):
    currents = electrics.pin_currents(BUILDS[build]).values()
    assert len(currents) == outputs
    assert sum(currents) < TOTAL_LIMIT


def test_the_usual_330_ohms_on_each_light_would_be_too_much(monkeypatch):
    for n in range(1, 13):
        monkeypatch.setitem(BY_REF, f"R{n}", replace(BY_REF[f"R{n}"], value="330 Ω"))
    assert sum(electrics.pin_currents(LEDS).values()) > TOTAL_LIMIT


def test_the_guarded_button_pin_survives_being_set_as_an_output_while_pressed():
    assert electrics.most_current(LEDS.wire_to("Switch NO")) < PIN_LIMIT


def test_a_press_reads_low_through_the_protecting_resistor():
    ohms = electrics.ohms(LEDS.wire_to("Switch NO"))
    assert 3.3 * ohms / (ohms + LEAST_INTERNAL_PULL_UP) < HIGHEST_LOW


def test_the_transistor_has_five_times_the_drive_that_it_needs():
    assert electrics.gain_needed(LEDS) == pytest.approx(15)  # 30 mA over 2.1 V across 1,050 Ω
    assert electrics.gain_needed(LEDS) * 5 <= 100


def test_the_filter_settles_long_before_the_next_tap():
    assert electrics.filter_time_constant(LEDS) == pytest.approx(0.001)
    seconds_to_read_high = -electrics.filter_time_constant(LEDS) * log(1 - LOWEST_HIGH / 3.3)
    assert seconds_to_read_high < 0.005


@pytest.mark.parametrize("build", BUILDS)
def test_5_volts_reaches_no_other_pin(build):
    assert paths.pins_with_5_volts(BUILDS[build]) == set()


def test_5_volts_reaches_the_lamp_and_the_ring():
    assert "Lamp -" in paths.reached("5V", LEDS.runs, stop="GND")
    assert {"Lamp -", "Ring 5V", "Ring DIN"} <= paths.reached("Socket +", BOX.runs, stop="GND")


@pytest.mark.parametrize(
    ("slip", "burnt"),
    [
        (Wire("screen", 4, "Screen VCC"), {"GPIO2", "GPIO3"}),
        (Wire("buzzer", 4, "Buzzer VCC"), {"GPIO18"}),
        (Link("lamp", "Driver out +", "Switch COM"), {"GPIO5"}),
        (Wire("ring", 19, "Shifter D5"), {"GPIO10"}),
    ],
)
def test_a_slip_that_puts_5_volts_on_a_pin_would_be_caught(slip, burnt):
    assert paths.pins_with_5_volts(rewired(BOX, slip.end, slip)) == burnt


def test_a_lamp_on_the_transistors_base_would_be_caught():
    slipped = rewired(LEDS, "Q1 collector", Link("lamp", "Lamp -", "Q1 base"))
    assert paths.pins_with_5_volts(slipped) == {"GPIO26"}


def test_the_supply_carries_everything_at_its_peak():
    # Pi 1,340, screen 250, lamp 30, pins 16, ring 500 + 60, shifter 60, buzzer 40, speaker 656 mA.
    worst = sum(electrics.worst_loads(BOX).values())
    assert worst == pytest.approx(2.952, abs=0.001)
    assert worst < BY_REF["Supply"].amount


def test_a_4_ohm_speaker_would_be_too_much():
    assert sum(electrics.worst_loads(BOX, speaker_ohms=4).values()) > BY_REF["Supply"].amount


def test_the_cheaper_box_has_room_to_spare_on_a_2_amp_supply():
    assert electrics.watts(LEDS) == pytest.approx(2.64, abs=0.01)  # 350 + 100 + 30 + 48 mA at 5 V
    assert electrics.watts(LEDS) < 5 * 2 / 2


def test_the_pocket_box_lasts_an_evening_on_a_small_bank():
    # 5,000 mAh gives 14.8 Wh. The load is 390 mA or 160 mA at 5 V.
    assert electrics.pocket_hours(BY_REF["Bank"].amount) == pytest.approx((7.59, 18.5), abs=0.01)


def test_the_rings_current_keeps_to_thick_wire():
    assert paths.ring_current_keeps_to_thick_wire(BOX)


@pytest.mark.parametrize(
    ("instead_of", "slip"),
    [
        ("Ring 5V", Wire("ring", 4, "Ring 5V")),
        ("Ring GND", Link("ring", "Black-lever", "Ring GND", thick=False)),
        (None, Link("ring", "Shifter out G", "Ring GND")),
    ],
    ids=["from the header", "a thin lead", "a second ground"],
)
def test_a_thin_way_for_the_rings_current_would_be_caught(instead_of, slip):
    assert not paths.ring_current_keeps_to_thick_wire(rewired(BOX, instead_of, slip))
