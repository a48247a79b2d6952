"""Waits for the button's edges, for the doctor and the fault page, which have no game loop."""

import queue

from lcrbox.settings.model import DEBOUNCE_SECONDS

# An edge is True if the button went down.
Edges = queue.SimpleQueue[bool]


def next_edge(edges: Edges, seconds: float) -> bool | None:
    """Return the next edge, or None if none comes in time."""
    try:
        return edges.get(timeout=seconds)
    except queue.Empty:
        return None


def settles_down(edges: Edges, down: bool) -> bool:
    """Wait out the bounce that follows the edge `down`, and return whether the button is down."""
    while (later := next_edge(edges, DEBOUNCE_SECONDS)) is not None:
        down = later
    return down
