"""Shows a fault that the box can play on with, and waits for someone to press."""

import itertools
import signal
from collections.abc import Callable
from contextlib import closing

from PIL.Image import Image

from lcrbox import systemd
from lcrbox.pi.devices.bounce import Edges, next_edge, settles_down
from lcrbox.pi.devices.panel import PiPanel
from lcrbox.settings.model import Settings
from lcrbox.show.frame import DIM, Frame

# The page is drawn again this often, for a display that comes late or loses power.
REDRAW_SECONDS = 2.0
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def wait_for_a_press(page: Image, settings: Settings) -> bool:
    """Return True once a press has ended, and False if the box is told to stop first."""
    edges = Edges()
    is_stopped = False

    def on_edge(down: bool, ago: float) -> None:
        edges.put(down)

    def on_stick(way: object) -> None:
        edges.put(True)
        edges.put(False)

    def on_signal(number: int, frame: object) -> None:
        nonlocal is_stopped
        is_stopped = True
        edges.put(False)  # This ends the wait for an edge.

    with closing(PiPanel(settings, on_edge, on_stick)) as panel:
        panel.drop_notice()
        handlers = {number: signal.signal(number, on_signal) for number in STOP_SIGNALS}
        try:
            _show_until_released(panel, page, edges, lambda: is_stopped)
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
    return not is_stopped


def _show_until_released(
    panel: PiPanel, page: Image, edges: Edges, should_stop: Callable[[], bool]
) -> None:
    """It returns only when the bounce is over, so that no part of the press reaches the game."""
    systemd.notify("READY=1")
    redraws = itertools.count()
    was_pressed = False
    while not should_stop():
        panel.show(Frame(page, lamp=not was_pressed, contrast=DIM, redraws=next(redraws)))
        systemd.notify("WATCHDOG=1")
        down = next_edge(edges, REDRAW_SECONDS)
        if down:
            was_pressed = True
        elif was_pressed and down is not None and not settles_down(edges, down):
            return
