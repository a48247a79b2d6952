"""Tests the wiring one part at a time, with the help of whoever built the box.

That person answers with the button. A tap is no, and a hold is yes.
"""

import itertools
import json
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from lcrbox.errors import Failure
from lcrbox.pi.devices.bounce import Edges, next_edge, settles_down
from lcrbox.pi.devices.oled import find_address
from lcrbox.pi.devices.panel import PiPanel
from lcrbox.pi.devices.ring import PixelRing
from lcrbox.pi.doctor.checks import service_is_running
from lcrbox.scenes.menu import self_test_steps, switch_tests
from lcrbox.settings import Settings
from lcrbox.settings.model import DEBOUNCE_SECONDS, MOST_RGBW_PIXELS, Ring
from lcrbox.show import render
from lcrbox.show.frame import OFF, Frame, Rgb
from lcrbox.show.ring import Painter
from lcrbox.show.screen import pages

STEP_SECONDS = 1.5
BUTTON_SECONDS = 30
ANSWER_SECONDS = 120
HOLD_SECONDS = 0.8
COARSE_STEPS = 12
RED = (255, 0, 0)
GREEN = (0, 255, 0)
QUESTIONS = {
    "buzzer": "Is the buzzer sounding?",
    "lamp": "Is the lamp lit?",
    "lights": "Are the lights lit?",
}


def check_wiring(settings: Settings) -> Iterator[str]:
    """Leads the whole test.

    Yields each line to print, while the box is doing what the line says.
    """
    if service_is_running():
        raise Failure(
            "the service is using the pins. Run sudo systemctl stop lcrbox, then this test, "
            "then sudo systemctl start lcrbox"
        )
    edges = Edges()
    without_ring = replace(settings, ring=Ring())
    with closing(PiPanel(without_ring, lambda down, _: edges.put(down))) as panel:
        panel.drop_notice()
        try:
            began_pressed = panel.controls.is_pressed
            yield "Watch the box, and check that each line is true."
            for frame in map(render.self_test, self_test_steps(without_ring)):
                panel.show(frame)
                yield frame.text
                time.sleep(STEP_SECONDS)
            backwards = []
            # Nobody holds the button through all of those steps, so it must be wired backwards.
            if settings.board == "bonnet":
                yield from _switches(panel, settings)
            elif began_pressed and panel.controls.is_pressed:
                panel.controls.is_inverted = not panel.controls.is_inverted
                backwards.append("button")
            if settings.board == "wired" or panel.outputs.parts:
                backwards += yield from _backwards_outputs(panel, edges, settings.pins.button)
            if backwards:
                yield "Put this under [pins] in lcrbox.toml:\n"
                yield f"invert = {json.dumps(sorted({*backwards} ^ {*settings.pins.invert}))}\n"
            if settings.ring.pixels:
                with closing(PixelRing(settings.ring)) as ring:
                    yield from calibrate_ring(ring, panel.show, edges)
        finally:
            panel.show(Frame(pages.blank(), contrast=OFF))
    # The box plays on with any of these faults, but a test must say.
    faults = [*panel.controls.faults, *panel.outputs.faults]
    faults += [_advice(part, settings) for part in backwards]
    if faults:
        raise Failure("; ".join(faults))
    find_address(settings.display)
    yield "If a line was not true, see docs/help.md."


def _switches(panel: PiPanel, settings: Settings) -> Iterator[str]:
    """Asks for each of the bonnet's switches in turn. One that is pressed early counts too."""
    for step in switch_tests(settings.inputs):
        panel.show(frame := render.self_test(step))
        yield frame.text
        give_up_at = time.monotonic() + BUTTON_SECONDS
        while step.pin not in panel.controls.ever_closed:
            if time.monotonic() > give_up_at:
                advice = "Unplug the Pi, and press the bonnet onto all 40 pins"
                raise Failure(f"GPIO {step.pin} did not close in {BUTTON_SECONDS} s. {advice}")
            time.sleep(DEBOUNCE_SECONDS)
    yield "Both buttons and the joystick work."


def _backwards_outputs(panel: PiPanel, edges: Edges, pin: int) -> Generator[str, None, list[str]]:
    """Tests the button while every output is off. Any part that is on then is wired backwards."""
    advice = f"The switch must join GPIO {pin} to ground"
    panel.show(Frame(pages.message("BUTTON", "Tap it now. But if a light or a sound is on, hold.")))
    while not edges.empty():
        edges.get()
    yield f"Press the button (GPIO {pin}). If a light, the lamp or the buzzer is on, hold it down."
    is_something_on = _read_answer(edges, advice, BUTTON_SECONDS)
    yield "The button works."
    found = []
    for part, question in QUESTIONS.items():
        if is_something_on and part in panel.outputs.parts:
            panel.show(Frame(pages.message(part.upper(), f"{question}\nTap: no. Hold: yes.")))
            yield f"{question} Tap for no, or hold for yes."
            if _read_answer(edges, advice):
                panel.outputs.invert(part)
                found.append(part)
    return found


def _advice(part: str, settings: Settings) -> str:
    verb = "work" if part == "lights" else "works"
    fault = f"the {part} {verb} backwards"
    if part == "button" and part not in settings.pins.invert:
        return f"{fault}. Move its wire from the NC terminal to NO, or use the line above"
    return f"{fault}. Use the line above"


def calibrate_ring(
    ring: PixelRing, show_page: Callable[[Frame], None], edges: Edges
) -> Generator[str, None, None]:
    """Finds the ring's colour order, first pixel and direction by asking.

    Yields each line to print. The last ones are for the settings file.
    """
    pixels = ring.settings.pixels or 0

    def ask(
        question: str, guesses: Sequence[Ring], *lit: tuple[Sequence[int], Rgb]
    ) -> Generator[str, None, Ring]:
        painter = Painter(pixels)
        for some, colour in lit:
            painter.paint(some, colour)
        frame = Frame(pages.message("RING", f"Tap until {question}. Then hold."), lamp=True)
        show_page(frame)
        for count, guess in enumerate(itertools.cycle(guesses)):
            ring.settings = guess
            ring.show(frame._replace(ring=bytes(painter.glow)))
            if ring.fault:
                raise Failure(f"the ring cannot be driven: {ring.fault}. See lcrbox doctor")
            if not count:
                yield f"Tap until {question}. Then hold the button."
            if _read_answer(edges, "If the ring is dark, see docs/help.md"):
                break
        return ring.settings

    everything = range(pixels)
    given = ring.settings
    # These three orders put red in each position. The next question tells green from blue.
    orders = ["grb", "rgb", "gbr"]
    if pixels <= MOST_RGBW_PIXELS:
        orders += [f"{order}w" for order in orders]
    guesses = [replace(given, order=order, first=0, direction="clockwise") for order in orders]
    found = yield from ask("the whole ring is red", guesses, (everything, RED))
    swapped = replace(found, order=found.order.translate(str.maketrans("gb", "bg")))
    found = yield from ask("the whole ring is green", [found, swapped], (everything, GREEN))

    stride = pixels // COARSE_STEPS
    guesses = [replace(found, first=first) for first in range(0, pixels, stride)]
    found = yield from ask("the red light is nearest the screen's bottom edge", guesses, ([0], RED))
    if stride > 1:
        nudges = sorted(range(1 - stride, stride), key=abs)
        guesses = [replace(found, first=(found.first + nudge) % pixels) for nudge in nudges]
        found = yield from ask("it is right under the middle of the screen", guesses, ([0], RED))
    guesses = [found, replace(found, direction="anticlockwise")]
    lit = ([0], RED), ([pixels // 4], GREEN)
    found = yield from ask("the green light is left of the screen", guesses, *lit)

    yield "Put this in lcrbox.toml:\n"
    yield f"[ring]\npixels = {pixels}\nfirst = {found.first}"
    yield f'direction = "{found.direction}"\norder = "{found.order}"\n'


def _read_answer(edges: Edges, advice: str, timeout: float = ANSWER_SECONDS) -> bool:
    """Waits for a press, and returns True if it is a hold. Contact bounce is ignored."""
    while True:
        if (down := next_edge(edges, timeout)) is None:
            raise Failure(f"no press in {timeout} seconds. {advice}")
        if down and settles_down(edges, down):
            break
    while (down := next_edge(edges, HOLD_SECONDS)) is not None:
        if not settles_down(edges, down):
            return False
    return True
