"""Shows SAFE TO UNPLUG. systemd runs `prepare` as shutdown begins, and `show` as it ends.

The settings file is unmounted before `show` runs, so `prepare` saves what `show` needs.
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from lcrbox.settings import Display, load_good_lines
from lcrbox.settings.model import ENGLISH, LANGUAGES

SAVED_SETTINGS = Path("/run/lcrbox-goodbye.json")
RUNTIME_FOLDER = Path("/run/lcrbox")


def prepare() -> None:
    """Save the display's settings and the table's language."""
    chosen = (code for code in LANGUAGES if (RUNTIME_FOLDER / f"language-{code}").exists())
    layers, _ = load_good_lines(None)
    SAVED_SETTINGS.write_text(json.dumps([asdict(layers.settings.display), next(chosen, ENGLISH)]))


def show() -> None:
    """Draw the page, from what `prepare` saved."""
    # These are imported late, as they would delay `prepare` for seconds on a Pi Zero.
    from lcrbox.pi.devices.oled import Oled
    from lcrbox.show.frame import DIM, Frame
    from lcrbox.show.labels import safe_to_unplug
    from lcrbox.show.language import speaking
    from lcrbox.show.screen.pages import message

    display, language = json.loads(SAVED_SETTINGS.read_text())
    with speaking(language):
        page = message(*safe_to_unplug())
    # A halted Pi keeps the display powered, perhaps for days, so a bright page would burn in.
    Oled(Display(**display)).show(Frame(page, contrast=DIM))


if __name__ == "__main__":
    {"prepare": prepare, "show": show}[sys.argv[1]]()
