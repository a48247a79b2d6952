"""systemd runs this after the box fails, to record why and to switch off what was left on.

systemd limits its time, so the cheap jobs come first, and each loads only what it needs.
"""

import os
import sys
from collections.abc import Callable

from lcrbox import systemd
from lcrbox.folders import default_folder
from lcrbox.pi.devices import ring_spi
from lcrbox.pi.system import last_failure
from lcrbox.settings import Settings, load_good_lines


def main() -> int:
    """Record the ending and clear up. The status is 1 if any job failed."""
    result, code, status = (
        os.environ.get(name, "unknown") for name in ("SERVICE_RESULT", "EXIT_CODE", "EXIT_STATUS")
    )
    ending = f"{result} ({code}, status {status})"
    was_explained = code == "exited" and (
        systemd.take_flag(systemd.FAULT_WAS_REPORTED) or not systemd.runtime_folder()
    )
    last_failure.record_ending(default_folder(), ending, was_explained=was_explained)

    jobs: list[Callable[[], None]] = []
    layers, _ = load_good_lines(None)
    settings = layers.settings
    if systemd.take_flag(systemd.RING_WAS_LIT) or settings.ring.pixels:
        jobs.append(ring_spi.darken)
    jobs.append(lambda: _switch_off(settings))
    if not was_explained:  # Otherwise the box's own fault page is on the screen.
        jobs.append(lambda: _show_ending(settings, ending))
    failures = 0
    for job in jobs:
        try:
            job()
        except Exception as error:  # Whatever broke the box may also break one of these jobs.
            print(f"lcrbox: while clearing up: {last_failure.cause_of(error)}", file=sys.stderr)
            failures += 1
    return int(failures > 0)


def _switch_off(settings: Settings) -> None:
    from lcrbox.pi.devices.gpio import Outputs

    Outputs(settings.pins).close()


def _show_ending(settings: Settings, ending: str) -> None:
    from lcrbox.pi.devices.oled import show_fault_page
    from lcrbox.show.screen.pages import message

    show_fault_page(message("STOPPED", f"{ending}\nSee lcrbox doctor"), settings)


if __name__ == "__main__":
    sys.exit(main())
