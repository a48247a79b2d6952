"""The codes on the screen, read as a phone's camera would read them."""

import zxingcpp
from PIL import ImageOps

from lcrbox.commands import Sender
from lcrbox.flows.menu import Item
from lcrbox.night.guests import Invite, Trouble
from tests import eyes
from tests.phones import AT_HOME, HOTSPOT
from tests.table import Players


def scanned(table):
    picture = ImageOps.expand(table.frame.image.convert("L"), 4).resize((544, 288), 0)
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


def on_the_start_screen(table):
    seen = []
    for _ in range(30):
        table.wait(1)
        seen += scanned(table) or [""]
    return set(seen)


def test_the_start_screen_takes_turns_with_the_link():
    table = Players(guests="network")
    table.ask(AT_HOME, Sender.PAGES_SERVICE)
    link = f"http://192.168.100.200:8527/join?code={table.storage.snapshot.guests.code}"
    assert on_the_start_screen(table) == {"", link}


def test_the_menu_shows_the_hotspots_password_as_it_is_and_then_the_link():
    table = Players.mid_game([3, 3, 3], "", guests="hotspot")
    table.ask(HOTSPOT, Sender.PAGES_SERVICE)
    code = table.storage.snapshot.guests.code
    table.menu(Item.PHONES)
    assert scanned(table) == ["WIFI:T:WPA;S:lcrbox-k7m2;P:wxq3hp7dne;;"]
    table.tap(2)
    assert scanned(table) == [f"http://10.42.0.1:8527/join?code={code}"]
    table.tap()
    assert eyes.shows(table.frame.image, f"{code[:3]} {code[3:]}")


def test_a_hotspot_with_no_country_says_so():
    table = Players(guests="hotspot")
    table.ask(Invite(trouble=Trouble.NO_COUNTRY), Sender.PAGES_SERVICE)
    table.menu(Item.PHONES)
    assert "needs a country" in table.text
    assert not scanned(table)
