"""Sets up what `run` and `play` need: flags, the session, the link to the pages and the speaker.

The odds, the link and the speaker are imported only when they are used, to keep the start quick.
"""

import argparse
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from lcrbox import systemd
from lcrbox.calendar import Calendar
from lcrbox.cli.arguments import add_settings, game_seed, whole_number
from lcrbox.entropy import Seeds
from lcrbox.errors import BadInput, Failure
from lcrbox.flows.session import Services, Session
from lcrbox.folders import default_folder
from lcrbox.game import Table
from lcrbox.loop import Loop
from lcrbox.night.guests import CODE_DIGITS
from lcrbox.night.state import State
from lcrbox.scenes import Showing
from lcrbox.scenes.menu import MenuScene
from lcrbox.settings import Layers
from lcrbox.settings.seating import MAX_SEATS
from lcrbox.store import Store
from lcrbox.store.outlines import outlines

if TYPE_CHECKING:
    from socket import socket

    from lcrbox.odds.job import OddsJob
    from lcrbox.voice.speaker import Speaker
    from lcrbox.web.link import Link
    from lcrbox.web.readings import Stored

log = logging.getLogger(__name__)


def add_box_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags that `run` and `play` share."""
    add_settings(parser)
    first = parser.add_argument_group("the first new game only")
    first.add_argument("--seed", type=game_seed, metavar="HEX", help="fix the dice, for a demo")
    first.add_argument(
        "--first", type=whole_number(1, MAX_SEATS), metavar="SEAT", help="who starts"
    )


def start_odds(table: Table) -> "OddsJob":
    """Start working out a table's odds in a child process."""
    from lcrbox.odds.job import OddsJob

    return OddsJob(table)


def draw_code() -> str:
    """Return a random code for tonight's phones."""
    import secrets

    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


@contextmanager
def open_session(
    args: argparse.Namespace,
    layers: Layers,
    calendar: Calendar,
    services: Services,
    on_upgrade: Callable[[float], None],
) -> Iterator[Session]:
    """Open the store and take up its night. It fails at the end if a change was never stored.

    `on_upgrade` is given the fraction that is done, while a store is being converted.
    """
    logging.getLogger("lcrbox").setLevel(logging.INFO)
    with closing(Store(args.state_dir or default_folder(), on_upgrade)) as store:
        state = State(layers, store, Seeds().draw, args.seed, args.first, draw_code)
        session = Session(state, calendar, services)
        seats = len(session.next_game.players) or MAX_SEATS
        if args.first and args.first > seats:
            raise BadInput(f"--first is seat {args.first}, but there are only {seats} seats")
        if session.playing:
            is_changed = session.next_game.differs_from(session.view.shown_game)
            note = "; new settings wait for the next" if is_changed else ""
            log.info("resuming game %d%s", session.playing.number, note)
        yield session
    if store.holds_a_change:
        raise Failure(f"the latest changes were not saved: {store.failure}")


def for_downloads(args: argparse.Namespace) -> "Stored":
    """Return the functions that read the store for a page's downloads."""
    from lcrbox.store.backup_job import BackupJob
    from lcrbox.web.readings import Stored

    folder = args.state_dir or default_folder()
    return Stored(partial(outlines, folder), BackupJob(folder).part)


class Pages:
    """Keeps a link to the pages while guests are allowed, and asks for the hotspot if it is wanted.

    With `connect`, the pages are in this process and always linked. Otherwise they are the service.
    """

    def __init__(
        self,
        session: Session,
        loop: Loop,
        for_downloads: Callable[[], "Stored"],
        connect: Callable[[], "socket"] | None = None,
    ) -> None:
        self._session = session
        self._loop = loop
        self._for_downloads = for_downloads
        self._connect = connect
        self._link: Link | None = None
        self._guests = (session.settings.guests, session.settings.country)
        self._follow_settings()

    def update(self, showing: Showing) -> None:
        """Tell the pages what has changed. Call it after each frame has been shown."""
        guests = (showing.settings.guests, showing.settings.country)
        if guests != self._guests:
            self._guests = guests
            self._follow_settings()
            systemd.set_flag(systemd.GUESTS_CHANGED)
        if self._link:
            self._link.publish(showing)

    def _follow_settings(self) -> None:
        guests, country = self._guests
        systemd.request_the_hotspot(guests == "hotspot", country)
        if guests == "off" and not self._connect:
            self.close()
        elif not self._link:
            from lcrbox.web.link import Link, to_the_service
            from lcrbox.web.views.changes import Changes

            session = self._session
            changes = Changes(lambda: session.now.layers, lambda: session.now.guests)
            connect = self._connect or to_the_service
            self._link = Link(connect, self._loop.send, changes, self._for_downloads())

    def close(self) -> None:
        """End the link to the pages, if there is one."""
        if self._link:
            self._link.close()
            self._link = None


class Sound:
    """Starts the speaker when the settings ask for it, and stops it while the box sleeps."""

    def __init__(self) -> None:
        self._speaker: Speaker | None = None
        self._was_held = False
        self._has_speaker = False

    def play(self, showing: Showing) -> None:
        """Give the speaker what is on show. Call it after each frame has been shown."""
        # The menu needs to know of a speaker, and a hold leaves time to look before it opens.
        is_held = bool(showing.moment.hold) and not isinstance(showing.scene, MenuScene)
        if is_held and not self._was_held:
            kind = showing.settings.speaker
            threading.Thread(target=self._look_for, args=[kind], daemon=True).start()
        self._was_held = is_held
        is_wanted = showing.settings.uses_speaker and not showing.is_asleep
        if self._speaker and is_wanted:
            self._speaker.play(showing)
        elif self._speaker:
            self._speaker.stop()
            self._speaker = None
        elif is_wanted:
            from lcrbox.voice.speaker import Speaker

            self._speaker = Speaker(showing)

    def _look_for(self, kind: str) -> None:
        from lcrbox.voice import alsa

        try:
            self._has_speaker = bool(alsa.find(kind))
        except OSError:
            self._has_speaker = False

    def has_speaker(self) -> bool:
        """Whether a speaker was found when the button was last held."""
        return self._has_speaker

    def is_speaking(self) -> bool:
        """Whether the voice has words still to say."""
        return self._speaker is not None and self._speaker.is_speaking()

    def close(self) -> None:
        """Stop the speaker, and wait for its thread."""
        if self._speaker:
            self._speaker.stop()
            self._speaker.join()
