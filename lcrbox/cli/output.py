"""Guards all that a command prints or logs, and draws its charts and progress bars."""

import io
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TextIO

# A terminal would act on control characters and marks of text direction, so they are escaped.
CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029"
DIRECTION_MARKS = r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
UNSAFE_CHARACTERS = re.compile(f"[{CONTROLS}{DIRECTION_MARKS}]")

EIGHTHS = " ▏▎▍▌▋▊▉█"
LONGEST_BAR = 40
QUIET_SECONDS = 0.5  # Work that ends sooner shows no progress.
REDRAW_SECONDS = 0.1


class OutputLost(Exception):
    """Ends a command whose output cannot be written.

    It is not an OSError, because the command would take that for a problem with its own files.
    """


class Output:
    """Wraps a standard stream. After an error it keeps the cause, and writes no more."""

    def __init__(self, stream: TextIO | None, *, stops_the_command: bool) -> None:
        self.stream = stream  # It is None if the shell closed it.
        self._stops_the_command = stops_the_command
        self.encoding = getattr(stream, "encoding", None) or "utf-8"
        self.error: OSError | None = None
        if isinstance(stream, io.TextIOWrapper):
            # Names that the terminal cannot encode must neither crash it, nor all look alike.
            stream.reconfigure(errors="backslashreplace")

    def write(self, text: str) -> int:
        """Write text, with anything that a terminal would obey escaped."""
        shown = UNSAFE_CHARACTERS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
        self._attempt(lambda stream: stream.write(shown))
        if self.error and self._stops_the_command:
            raise OutputLost
        return len(text)

    def write_bytes(self, data: bytes) -> None:
        """Write bytes as they are, whatever the stream's encoding is."""
        self._attempt(lambda stream: stream.buffer.write(data))
        if self.error:
            raise OutputLost

    def flush(self) -> None:
        """Flush the stream. An error is kept in `error`, and not raised."""
        if self.stream:
            self._attempt(lambda stream: stream.flush())

    def isatty(self) -> bool:
        """Whether the stream is a terminal."""
        return bool(self.stream and self.stream.isatty())

    def _attempt(self, action: Callable[[TextIO], object]) -> None:
        if self.error:
            return
        if not self.stream:
            self.error = OSError(0, "it is closed")
            return
        try:
            action(self.stream)
        except OSError as error:
            self.error = error
            # Python flushes once more as it exits, and that must not fail again.
            with suppress(OSError), open(os.devnull, "wb") as null:
                os.dup2(null.fileno(), self.stream.fileno())


def print_error(message: object) -> None:
    """Print one line on standard error, even if the message quotes a path with a line break."""
    print("lcrbox:", str(message).replace("\n", "\\n"), file=sys.stderr)


def print_csv(text: str) -> None:
    """Print to a file or a pipe as UTF-8, whatever the console's code page is."""
    if isinstance(sys.stdout, Output) and not sys.stdout.isatty():
        sys.stdout.write_bytes(text.encode())
    else:
        print(text.removeprefix("\ufeff").replace("\r\n", "\n"), end="")


def print_chart(heading: str, labels: Sequence[str], values: Sequence[float]) -> None:
    """Print each label with a bar for its value.

    Bars start from zero, so that a small advantage looks small.
    """
    room = shutil.get_terminal_size().columns - max(map(len, labels)) - 3
    scale = max(1, min(room, LONGEST_BAR)) / max(values)
    print(heading)
    for label, value in zip(labels, values, strict=True):
        print(f"{label}  {_bar(value * scale)}".rstrip())


def _bar(cells: float) -> str:
    if not sys.stdout.encoding.lower().startswith("utf"):
        return "#" * round(cells)
    whole, part = divmod(round(cells * 8), 8)
    return EIGHTHS[-1] * whole + EIGHTHS[part]


@contextmanager
def progress_bar(*, knows_its_length: bool = True) -> Iterator[Callable[..., None]]:
    """Yield a function that takes the fraction of the work that is done, and perhaps a note.

    The bar is shown only on a terminal. It is erased at the end, even after Ctrl-C.
    """
    if not (isinstance(sys.stderr, Output) and sys.stderr.isatty()):
        yield lambda done, note="": None
        return

    from tqdm import tqdm

    gauge = "{percentage:3.0f}% |{bar:20}|" if knows_its_length else ""
    bar = tqdm(
        total=1,
        file=sys.stderr.stream,  # `Output` would escape the carriage returns.
        bar_format=gauge + "{desc}  Ctrl-C stops",
        leave=False,
        delay=QUIET_SECONDS,
        mininterval=REDRAW_SECONDS,
        miniters=0,
    )

    def show(done: float, note: str = "") -> None:
        bar.set_description_str(note and f"  {note}", refresh=False)
        bar.n = done
        bar.update(0)

    with bar:
        yield show
