"""Reports how far some long work has got, such as solving the odds or converting a store."""

from collections.abc import Callable

# It is given the fraction that is done.
Progress = Callable[[float], object]


def unwatched(done: float) -> None:
    """The Progress of work that nobody is shown."""


def first_half(on_progress: Progress) -> Progress:
    """Return the Progress of a step that is the first half of the work."""
    return lambda done: on_progress(done / 2)


def second_half(on_progress: Progress) -> Progress:
    """Return the Progress of a step that is the second half of the work."""
    return lambda done: on_progress((1 + done) / 2)
