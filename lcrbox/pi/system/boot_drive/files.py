"""Finds what the owner has dropped on the boot drive, and leaves word there of what went wrong."""

import os
from contextlib import suppress
from pathlib import Path

from lcrbox.folders import CONFIG_TXT, sync, write_atomically

DRIVE = CONFIG_TXT.parent
# A whole folder may have been dragged, and Windows may have put that inside another.
PLACES = ("*", "*/*", "*/*/*")
# Names that start so are macOS's notes on a file, or either system's bin.
HIDDEN = (".", "$")
# The screen has room for only this much of a problem file's name.
PROBLEM = "lcrbox-problem"


def dropped(prefix: str) -> list[Path]:
    """List the files whose names start so, in any letter case, with the newest last."""
    found = []
    for place in PLACES:
        for file in DRIVE.glob(place):
            is_hidden = any(part.startswith(HIDDEN) for part in file.relative_to(DRIVE).parts)
            if file.name.lower().startswith(prefix) and file.is_file() and not is_hidden:
                found.append(file)
    return sorted(found, key=lambda file: (file.stat().st_mtime, file))


def remove(file: Path) -> None:
    """Remove a file and macOS's notes on it, so that a power cut cannot bring them back."""
    file.unlink(missing_ok=True)
    file.with_name(f"._{file.name}").unlink(missing_ok=True)
    sync(file.parent)


def problem_file(subject: str) -> Path:
    """Return where a problem with this subject, such as `wifi`, is reported."""
    return DRIVE / f"{PROBLEM}-{subject}.txt"


def report_problem(subject: str, *paragraphs: str) -> None:
    """Write a text file that any laptop can open. The journal gets the same words."""
    text = "\n\n".join(paragraphs).replace(f"{DRIVE}{os.sep}", "")
    print(text, flush=True)
    content = f"{text}\n".replace("\n", "\r\n").encode(errors="replace")
    file = problem_file(subject)
    with suppress(OSError):  # The drive itself may be what failed.
        if not file.exists() or file.read_bytes() != content:
            write_atomically(file, content)


def clear_problem(subject: str) -> None:
    """Remove the report of a problem that is over."""
    if problem_file(subject).exists():
        remove(problem_file(subject))
