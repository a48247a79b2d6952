"""`lcrbox run` runs the box on its hardware, and shows and records any fault that stops it."""

import argparse
import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from PIL.Image import Image

from lcrbox import systemd
from lcrbox.cli.arguments import load_settings
from lcrbox.cli.box import Sound, add_box_arguments, link_to_pages, open_state, start_odds
from lcrbox.errors import BadInput, Failure
from lcrbox.flows.step import Services
from lcrbox.folders import default_folder
from lcrbox.loop import Loop
from lcrbox.pi.devices.wait_for_device import DeviceWaiter
from lcrbox.pi.system import last_failure
from lcrbox.scenes import Showing
from lcrbox.scenes.menu import Notice, Topic
from lcrbox.settings import Layers, Settings, SettingsError, load
from lcrbox.show import labels
from lcrbox.show.frame import DIM, OFF, Frame
from lcrbox.show.language import speaking
from lcrbox.show.render import Renderer
from lcrbox.show.screen import pages
from lcrbox.store.storage import InUse

add_arguments = add_box_arguments

log = logging.getLogger(__name__)


def run(args: argparse.Namespace) -> int:
    waiter, layers = DeviceWaiter(), None
    with recording_errors(folder := args.state_dir or default_folder()):
        try:
            layers = load_settings(args)
            _play(args, layers, waiter)
        except Exception as error:
            report_fault(error, folder, args.config, layers, waiter)
            raise
    return 0


def _play(args: argparse.Namespace, layers: Layers, waiter: DeviceWaiter) -> None:
    try:
        from lcrbox.pi.devices.gpio import open_factory
        from lcrbox.pi.devices.panel import PiPanel
    except ImportError as error:
        raise Failure(f"no Raspberry Pi hardware here ({error}). Try: lcrbox play") from None
    # With no Pi, this stops before a store is created.
    waiter.wait_for(open_factory)

    loop, last_frame = Loop(), Frame(pages.blank(), contrast=OFF)

    def power_off() -> None:
        nonlocal last_frame
        if systemd.request_power_off(language := state.settings.language):
            with speaking(language):
                page = pages.message(*labels.notice(Notice(Topic.SHUTTING_DOWN)))
            last_frame = Frame(page, contrast=DIM)
        else:
            log.info("stopping. Only the service can switch the Pi off; run: sudo poweroff")
            loop.stop()

    with (
        open_state(args, layers) as state,
        closing(PiPanel(state.settings, loop.edge, loop.push_stick)) as panel,
        closing(Sound()) as sound,
        link_to_pages(state, loop) as update_pages,
    ):
        renderer = Renderer(describes=False)

        def show(showing: Showing) -> None:
            panel.show(renderer.frame(showing), interruptible=True)
            sound.play(showing)
            update_pages(showing)

        loop.start(state, Services(start_odds, power_off, sound.is_speaking), show)
        loop.run()
        panel.drop_notice()
        panel.show(last_frame)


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
    package_log, recorder = logging.getLogger("lcrbox"), _ErrorRecorder(folder)
    package_log.addHandler(recorder)
    try:
        yield
    finally:
        package_log.removeHandler(recorder)


def report_fault(
    error: Exception, folder: Path, config: Path | None, layers: Layers | None, waiter: DeviceWaiter
) -> None:
    """Records and shows an error that stops the box."""
    systemd.set_flag(systemd.FAULT_WAS_REPORTED)
    is_misuse = isinstance(error, InUse | BadInput) and not isinstance(error, SettingsError)
    # A mistake made at a terminal must not replace the record of the service's last failure.
    if systemd.runtime_folder() or not is_misuse:
        last_failure.record_error(folder, error)
    if isinstance(error, InUse):
        return  # Another lcrbox is running, and it is using the display.
    with suppress(Exception):  # A second error here must not hide the first.
        from lcrbox.pi.devices.oled import show_fault_page

        settings = layers.settings if layers else _readable_settings(error, config)
        show_fault_page(fault_page(error), settings, waiter)


def _readable_settings(error: Exception, config: Path | None) -> Settings:
    """Returns the valid part of the settings file, which may say how to drive the display."""
    if isinstance(error, SettingsError):
        return Layers(error.readable).settings
    try:
        return load(config).settings
    except SettingsError as settings_error:
        return Layers(settings_error.readable).settings


def fault_page(error: Exception) -> Image:
    if isinstance(error, SettingsError):
        place = f"{error.path.name}, line {error.line}" if error.line else error.path.name
        return pages.message("SETTINGS", f"{place}\n{error.cause}")
    advice = "" if isinstance(error, Failure) else "See lcrbox doctor\n"
    return pages.message("STOPPED", advice + last_failure.cause_of(error))
