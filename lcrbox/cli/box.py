"""Sets up what `run` and `play` need: flags, the state, the link to the pages and the speaker.

The odds, the link and the speaker are imported only when they are used, to keep the start quick.
"""

import argparse
import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from lcrbox import systemd
from lcrbox.cli.arguments import add_settings, game_seed, whole_number
from lcrbox.entropy import Seeds
from lcrbox.errors import BadInput
from lcrbox.flows.step import OddsJob
from lcrbox.folders import default_folder
from lcrbox.game import Table
from lcrbox.loop import Loop
from lcrbox.night.guests import CODE_DIGITS
from lcrbox.night.state import State
from lcrbox.scenes import Showing
from lcrbox.settings import Layers
from lcrbox.settings.seating import MAX_SEATS
from lcrbox.store import Store

if TYPE_CHECKING:
    from socket import socket

    from lcrbox.voice.speaker import Speaker

log = logging.getLogger(__name__)


def add_box_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser)
    first = parser.add_argument_group("the first new game only")
    first.add_argument("--seed", type=game_seed, metavar="HEX", help="fix the dice, for a demo")
    first.add_argument(
        "--first", type=whole_number(1, MAX_SEATS), metavar="SEAT", help="who starts"
    )


def start_odds(table: Table) -> OddsJob:
    from lcrbox.odds.job import OddsJob

    return OddsJob(table)


def draw_code() -> str:
    import secrets

    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


@contextmanager
def open_state(args: argparse.Namespace, layers: Layers) -> Iterator[State]:
    logging.getLogger("lcrbox").setLevel(logging.INFO)
    with closing(Store(args.state_dir or default_folder())) as store:
        state = State(layers, store, Seeds().draw, args.seed, args.first, draw_code)
        if args.first and args.first > (seats := len(state.next_game.players) or MAX_SEATS):
            raise BadInput(f"--first is seat {args.first}, but there are only {seats} seats")
        if state.playing:
            log.info("resuming game %d; new settings wait for the next", state.playing.number)
        yield state


@contextmanager
def link_to_pages(
    state: State, loop: Loop, connect: Callable[[], "socket"] | None = None
) -> Iterator[Callable[[Showing], None]]:
    """Yields a function to call after each frame. The default is to connect to `lcrbox pages`."""
    if state.settings.guests == "off" and not connect:
        yield lambda showing: None
        return
    from lcrbox.web.link import Link, to_the_service
    from lcrbox.web.views.changes import Changes

    if state.settings.guests == "hotspot":
        systemd.request_the_hotspot()
    changes = Changes(lambda: state.now.layers, lambda: state.now.guests)
    with closing(Link(connect or to_the_service, loop.send, changes)) as link:
        yield link.publish


class Sound:
    """Starts the speaker when the settings ask for it, and stops it while the box sleeps."""

    def __init__(self) -> None:
        self._speaker: Speaker | None = None

    def play(self, showing: Showing) -> None:
        """Call this after each frame has been shown."""
        is_wanted = showing.settings.uses_speaker and not showing.is_asleep
        if self._speaker and is_wanted:
            self._speaker.play(showing)
        elif self._speaker:
            self._speaker.stop()
            self._speaker = None
        elif is_wanted:
            from lcrbox.voice.speaker import Speaker

            self._speaker = Speaker(showing)

    def is_speaking(self) -> bool:
        return self._speaker is not None and self._speaker.is_speaking()

    def close(self) -> None:
        if self._speaker:
            self._speaker.stop()
            self._speaker.join()
