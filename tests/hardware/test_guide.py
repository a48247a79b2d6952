"""The guide's pages are whole, and its tables and diagrams are fresh."""

import re
from xml.etree import ElementTree

import pytest

from hardware import FOLDER
from hardware.circuit import BOX, BUILDS, LEDS
from hardware.diagrams import diagrams
from hardware.parts import BY_REF, PARTS
from hardware.tables import PAGES, breadboard_settings, with_fresh_tables
from tests.test_manual import links_in

STALE = "run `python -m hardware wiring`"
BUILD_PAGES = {"box": "box.md", "breadboard": "breadboard.md", "leds": "twelve-leds.md"}
SOLDERED = ["button", "lamp", "buzzer", "lights"]


def read(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def words_in(svg):
    texts = ElementTree.fromstring(svg).iterfind(".//{*}text")
    return [" ".join("".join(text.itertext()).split()) for text in texts]


@pytest.mark.parametrize("page", PAGES)
def test_the_tables_are_fresh(page):
    assert read(page) == with_fresh_tables(read(page)), STALE


def test_the_breadboards_settings_file_is_fresh():
    assert read("breadboard.toml") == breadboard_settings(), STALE


def test_a_wrong_pin_in_the_guide_is_noticed():
    guide = read("box.md")
    wrong = guide.replace("Pin 29 (GPIO5)", "Pin 31 (GPIO5)")
    assert wrong != guide
    assert with_fresh_tables(wrong) == guide


@pytest.mark.parametrize("name", diagrams())
def test_the_diagrams_are_fresh(name):
    assert read(f"pictures/{name}") == diagrams()[name], STALE


@pytest.mark.parametrize("job", ["screen", "button", "lamp", "buzzer", "ring"])
def test_a_close_up_names_each_pin_and_leg_of_its_step(job):
    words = words_in(read(f"pictures/wires-{job}.svg"))
    wires = BOX.only(job).wires
    assert {word for word in words if word.startswith("pin ")} == {f"pin {w.pin}" for w in wires}
    assert {run.end.split(" ", 1)[1] for run in BOX.only(job).runs} <= set(words)


@pytest.mark.parametrize("job", SOLDERED)
def test_a_schematic_names_every_pin_and_value(job):
    words, step = words_in(read(f"pictures/schematic-{job}.svg")), LEDS.only(job)
    pins = [word for word in words if ", pin " in word]
    assert sorted(pins) == sorted(f"{wire.signal}, pin {wire.pin}" for wire in step.wires), STALE
    values = {f"{ref} {BY_REF[ref].value}" for run in step.runs for ref in run.through}
    assert values <= set(words), STALE


@pytest.mark.parametrize("job", SOLDERED)
def test_a_schematic_is_fresh(missing, job):
    try:
        from hardware.schematic import draw_schematic
    except ModuleNotFoundError as error:
        missing(error.name)
    # Words in drawing order tie each pin to its part, and outlast a change of library version.
    assert words_in(read(f"pictures/schematic-{job}.svg")) == words_in(draw_schematic(job)), STALE


def test_every_part_is_on_the_shopping_page_of_each_build_that_uses_it():
    for part in PARTS:
        for build in part.builds:
            assert part.what_matters in read("pocket.md" if build == "pocket" else "buy.md")


def test_the_pocket_boxs_price_includes_its_postage():
    # The Pi is 19, the card 7, the bonnet 23, the bank 12 and the cable 3, in one parcel at 7.
    assert "US$71" in read("pocket.md")


def test_the_drum_is_wired_and_tested_before_its_modules_are_taped_down():
    before, last_step = read("box.md").split("## 7. ")
    assert "kerb" in last_step
    assert "kerb" not in before


@pytest.mark.parametrize("build", BUILDS)
def test_every_wire_is_in_a_step(build):
    for run in BUILDS[build].runs:
        # Every build wires its screen alike, so the others link to the drum's step.
        page = "box.md" if run.job == "screen" else BUILD_PAGES[build]
        assert page == BUILD_PAGES[build] or "box.md#2-the-screen" in read(BUILD_PAGES[build])
        rows = re.findall(r"(?m)^\| (.*?) \|(?:.*\|)? (.*?) \|$", read(page))
        ends = tuple(leg.replace("-lever", " lever") for leg in (run.start, run.end))
        assert rows.count(ends) == 1, run


@pytest.mark.parametrize("page", BUILD_PAGES.values())
def test_every_step_has_a_picture_and_a_test(page):
    steps = re.split(r"(?m)^## \d\. ", read(page))[1:]
    assert len(steps) >= 2
    for step in steps:
        assert "](pictures/" in step, step
        assert "**Test:**" in step, step


def test_every_picture_and_stl_file_is_used():
    linked = {link for page in PAGES for link in links_in(FOLDER / page)}
    files = [*FOLDER.glob("pictures/*"), *FOLDER.glob("stl/*")]
    assert {str(file.relative_to(FOLDER)) for file in files} <= linked
