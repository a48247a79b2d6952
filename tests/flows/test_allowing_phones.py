"""Phones are switched on and off from the menu, with no settings file."""

import socket
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from lcrbox.cli.box import Pages
from lcrbox.commands import Sender
from lcrbox.night.actions import Set
from lcrbox.scenes.menu import ConnectPage, Initial, Page, SettingItem, Value
from lcrbox.scenes.texts import Country
from lcrbox.store import Store
from tests.phones import AT_HOME, HOTSPOT
from tests.table import Flushed, Players


def allow(table, way, *then):
    table.menu(SettingItem("guests"), Value("guests", way), *then)


@pytest.fixture
def runtime(monkeypatch):
    """The service's runtime folder. A folder of pytest's can be too long for a socket."""
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("RUNTIME_DIRECTORY", folder)
        monkeypatch.setenv("LCRBOX_PAGES", f"{folder}/pages")
        yield Path(folder)


def test_the_hotspot_asks_for_the_country_and_lasts_through_a_restart(tmp_path):
    with closing(Store(tmp_path)) as store:
        table = Players(Flushed(store), players=3)
        allow(table, "hotspot", Value("country", "GB"))
        assert table.scene == Page(ConnectPage.WIFI_CODE)
        table.ask(AT_HOME, Sender.PAGES_SERVICE)
        assert "Not ready yet" in table.text
        table.ask(HOTSPOT, Sender.PAGES_SERVICE)
        table.tap()
        assert HOTSPOT.wifi_name in table.text
    with closing(Store(tmp_path)) as store:
        settings = Players(Flushed(store), players=3).session.settings
    assert (settings.guests, settings.country) == ("hotspot", "GB")


@pytest.mark.parametrize(
    ("language", "letter", "code", "name"),
    [("en", "J", "JP", "Japan"), ("de", "A", "EG", "Ägypten"), ("es", "P", "NL", "Países Bajos")],
)
def test_any_country_is_found_by_its_first_letter(language, letter, code, name):
    table = Players(players=3, language=language)
    allow(table, "hotspot", Country.OTHER, Initial(letter))
    table.pick(Value("country", code))
    assert any(name in said for said in table.said)
    assert table.session.settings.country == code


def test_walking_away_from_the_country_leaves_the_radio_off():
    table = Players(players=3)
    allow(table, "hotspot")
    table.wait(400)
    assert (table.session.settings.guests, table.session.settings.country) == ("off", None)


def test_no_page_can_open_a_network():
    table = Players(players=3, guests="network")
    assert "cannot be set from a page" in table.ask(Set({"guests": "hotspot", "country": "US"}))


def test_the_services_are_told_of_each_change(runtime):
    def flags():
        found = {flag.name for flag in runtime.iterdir()} - {"pages"}
        (runtime / "guests-changed").unlink(missing_ok=True)
        return found

    table = Players(players=3)
    service = socket.create_server(str(runtime / "pages"), family=socket.AF_UNIX)
    service.settimeout(30)
    with service, closing(Pages(table.session, table.loop, for_downloads=lambda: None)) as pages:
        table.watchers.append(lambda _frame: pages.update(table.showing))
        table.wait(1)
        assert flags() == set()
        allow(table, "hotspot", Value("country", "CA"))
        assert flags() == {"guests-changed", "hotspot-CA"}
        box, _ = service.accept()
        box.settimeout(30)
        with box, box.makefile() as lines:
            assert table.state.now.guests.code in lines.readline()
            table.tap(5)
            allow(table, "off")
            assert flags() == {"guests-changed"}
            assert lines.read().endswith("\n")  # The read ends, so the box has hung up.
