"""`lcrbox run` runs the box on its hardware, and shows and records any fault that stops it."""

import argparse
import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from PIL.Image import Image

from lcrbox import systemd
from lcrbox.calendar import Calendar
from lcrbox.cli.arguments import settings_flags
from lcrbox.cli.box import (
    Pages,
    Sound,
    add_box_arguments,
    for_downloads,
    open_session,
    start_odds,
)
from lcrbox.errors import BadInput, Failure
from lcrbox.flows.session import Services
from lcrbox.folders import default_folder
from lcrbox.loop import Loop
from lcrbox.pi.devices.wait_for_device import DeviceWaiter
from lcrbox.pi.system import last_failure
from lcrbox.scenes import Showing
from lcrbox.scenes.menu import Notice
from lcrbox.scenes.texts import Topic
from lcrbox.settings import Layers, Settings, SettingsError, load_good_lines
from lcrbox.show import amounts, labels
from lcrbox.show.frame import DIM, OFF, Frame
from lcrbox.show.language import speaking
from lcrbox.show.render import Renderer
from lcrbox.show.screen import font, pages
from lcrbox.show.screen.canvas import FULL_WIDTH
from lcrbox.store.lock import InUse

# A page has five lines, and the prompt takes the last.
MISTAKE_LINES = 4
PROGRESS_SECONDS = 2
# After the last game, a conversion must still copy the old file, which is slow on a card.
MICROSECONDS_TO_FINISH = 300 * 10**6

add_arguments = add_box_arguments

log = logging.getLogger(__name__)


def run(args: argparse.Namespace) -> int:
    """Run the box until it is stopped, and return the exit status."""
    waiter = DeviceWaiter()
    folder = args.state_dir or default_folder()
    with recording_errors(folder):
        try:
            layers, mistake = load_good_lines(args.config, settings_flags(args))
            if mistake:
                log.warning("%s", mistake)
            _open_the_pins(waiter)
            if not mistake or _agrees_to_play_on(mistake, layers.settings):
                _play(args, layers)
        except Exception as error:
            report_fault(error, folder, args.config, waiter)
            raise
    return 0


def _open_the_pins(waiter: DeviceWaiter) -> None:
    """With no Pi, this stops the box before a store is created."""
    try:
        from lcrbox.pi.devices.gpio import open_factory
    except ImportError as error:
        raise Failure(f"no Raspberry Pi hardware here ({error}). Try: lcrbox play") from None
    waiter.wait_for(open_factory)


def _agrees_to_play_on(mistake: SettingsError, settings: Settings) -> bool:
    from lcrbox.pi.devices.fault_prompt import wait_for_a_press

    return wait_for_a_press(fault_page(mistake), settings)


def _play(args: argparse.Namespace, layers: Layers) -> None:
    from lcrbox.pi.devices.panel import PiPanel

    loop = Loop()
    last_frame = Frame(pages.blank(), contrast=OFF)

    def power_off() -> None:
        nonlocal last_frame
        if systemd.request_power_off(language := session.settings.language):
            with speaking(language):
                page = pages.message(*labels.notice(Notice(Topic.SHUTTING_DOWN)))
            last_frame = Frame(page, contrast=DIM)
        else:
            log.info("stopping. Only the service can switch the Pi off; run: sudo poweroff")
            loop.stop()

    sound = Sound()
    services = Services(
        start_odds, power_off, sound.is_speaking, sound.has_speaker, can_allow_guests=True
    )
    with (
        open_session(
            args, layers, Calendar(), services, _UpgradeProgress(layers.settings)
        ) as session,
        closing(PiPanel(session.settings, loop.edge, loop.push_stick)) as panel,
        closing(sound),
        closing(Pages(session, loop, lambda: for_downloads(args))) as guest_pages,
    ):
        renderer = Renderer(describes=False)

        def show(showing: Showing) -> None:
            panel.show(renderer.frame(showing), interruptible=True)
            sound.play(showing)
            guest_pages.update(showing)

        loop.start(session, show)
        loop.run()
        panel.drop_notice()
        panel.show(last_frame)


class _UpgradeProgress:
    """Shows how far the store's conversion has got, and tells systemd to wait for it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._due = 0.0

    def __call__(self, done: float) -> None:
        if time.monotonic() < self._due:
            return
        from lcrbox.pi.devices.oled import show_fault_page

        systemd.notify(f"EXTEND_TIMEOUT_USEC={MICROSECONDS_TO_FINISH}\nWATCHDOG=1")
        with speaking(self._settings.language):
            notice = Notice(Topic.UPGRADING, amounts.percent(int(100 * done)))
            show_fault_page(pages.message(*labels.notice(notice)), self._settings)
        self._due = time.monotonic() + PROGRESS_SECONDS


class _ErrorRecorder(logging.Handler):
    def __init__(self, folder: Path) -> None:
        super().__init__(logging.ERROR)
        self._folder = folder

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and (error := record.exc_info[1]):
            last_failure.record_error(self._folder, error)


@contextmanager
def recording_errors(folder: Path) -> Iterator[None]:
    """Records the errors that the box logs and then recovers from."""
    package_log = logging.getLogger("lcrbox")
    recorder = _ErrorRecorder(folder)
    package_log.addHandler(recorder)
    try:
        yield
    finally:
        package_log.removeHandler(recorder)


def report_fault(error: Exception, folder: Path, config: Path | None, waiter: DeviceWaiter) -> None:
    """Records and shows an error that stops the box."""
    systemd.set_flag(systemd.FAULT_WAS_REPORTED)
    is_misuse = isinstance(error, InUse | BadInput)
    # A mistake made at a terminal must not replace the record of the service's last failure.
    if systemd.runtime_folder() or not is_misuse:
        last_failure.record_error(folder, error)
    if isinstance(error, InUse):
        return  # Another lcrbox is running, and it is using the display.
    with suppress(Exception):  # A second error here must not hide the first.
        from lcrbox.pi.devices.oled import show_fault_page

        show_fault_page(fault_page(error), _settings_for_the_display(config), waiter)


def _settings_for_the_display(config: Path | None) -> Settings:
    try:
        layers, _ = load_good_lines(config)
    except BadInput:  # The file that was asked for is missing.
        return Settings()
    return layers.settings


def fault_page(error: Exception) -> Image:
    """Draw an error for the box's own screen, in English."""
    if isinstance(error, SettingsError):
        place = f"{error.path.name}, line {error.line}" if error.line else error.path.name
        lines = [*font.wrap(place, FULL_WIDTH), *font.wrap(error.cause, FULL_WIDTH)]
        return pages.message("SETTINGS", "\n".join([*lines[:MISTAKE_LINES], "Press to play on"]))
    advice = "" if isinstance(error, Failure) else "See lcrbox doctor\n"
    return pages.message("STOPPED", advice + last_failure.cause_of(error))
