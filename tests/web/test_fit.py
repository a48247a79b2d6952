"""Every state of every page, in every language and at each extreme of size, with long names."""

import json
import os
from pathlib import Path

import pytest

from lcrbox.commands import Claim, Me, Sender, ShowSettling, Stay
from lcrbox.flows.menu import Item
from lcrbox.night import actions
from lcrbox.scenes import table as scenes
from lcrbox.settings import SETTINGS
from tests.phones import AT_HOME, HOTSPOT, Phone
from tests.table import Players
from tests.twin import playing
from tests.web.looks import is_on_screen
from tests.web.wired import WiredPage, Wires

MISFITS = (Path(__file__).parent / "misfits.js").read_text("utf-8")
NAMES = ["María de los Ángeles", "Bartholomew Featherstonehaugh", "Wolfgang-Maximilian"]
NAMES += ["عبد الرحمن بن محمد", "Анастасия Владимировна", "Al"]
PICTURES = os.environ.get("PICTURES")
PRIZE = "the last slice of Grandma's birthday pie"
PHONE, TABLET, SMALL_TV, FULL_HD = (360, 640), (768, 1024), (960, 540), (1920, 1080)
# Each page has its route, its phone's key, and its sizes.
PAGES = {
    "host": ("join", "host", [PHONE, TABLET]),
    "guest": ("join", "guest", [PHONE, TABLET]),
    "tv": ("tv", "tv", [SMALL_TV, TABLET, FULL_HD]),
    "twin": ("twin", "", [PHONE, FULL_HD]),
}
# Apple's least size for a target is 44. A TV has a remote control, and far larger pixels.
IN_THE_HAND = {"scrolls": True, "smallestText": 9, "smallestTarget": 44}
ON_A_TV = {"scrolls": False, "smallestText": 7, "smallestTarget": 0}
PRESS = "(selector) => answered().then(() => document.querySelector(selector).click())"


class Tour:
    """Shows each state on the pages, and notes what does not fit."""

    def __init__(self, device, home, language):
        self.language = language
        self.faults = {}
        self.pages = {}
        for name, (route, key, sizes) in PAGES.items():
            for width, height in sizes:
                page = device({"width": width, "height": height}, reduced_motion="reduce")
                if name == "tv":
                    page.clock.install()
                self.pages[name, width] = WiredPage(page, home, route, key)
                if not PICTURES:
                    # The page is still laid out, and painting it would take most of the time.
                    page.evaluate("document.documentElement.style.opacity = 0")

    def at(self, table, invite=AT_HOME):
        """Moves to another table. The first two people have the host's phone and the guest's."""
        table.ask(invite, Sender.PAGES_SERVICE)
        wires = Wires(table)
        for each in self.pages.values():
            each.wires = wires
        return table

    def settings(self, **more):
        return {"language": self.language, "guests": "network", "currency": "€"} | more

    def look(self, state, names=tuple(PAGES), press=(), tell=None, wait=0):
        """First it may `press` some selectors, `tell` a message, or `wait` some seconds."""
        for (name, width), each in self.pages.items():
            if name not in names:
                continue
            each.catch_up()
            for selector in press:
                each.page.evaluate(PRESS, selector)
            if tell:
                each.page.evaluate("(line) => tell([line])", json.dumps(tell))
            if wait:
                each.page.clock.fast_forward(wait * 1000)
            is_tv = name == "tv"
            for fault, text in each.page.evaluate(MISFITS, ON_A_TV if is_tv else IN_THE_HAND):
                self.faults.setdefault(f"{name} at {width}: {fault}", f"{text} ({state})")
            if PICTURES:
                path = f"{PICTURES}/{self.language} {state} {name} {width}.png"
                each.page.screenshot(path=path, full_page=not is_tv)

    def above_the_fold(self, name, selector):
        page = self.pages[name, PHONE[0]].page
        page.evaluate("scrollTo(0, 0)")
        if not is_on_screen(page.locator(selector).first):
            self.faults[f"{name}: {selector} is below the fold"] = ""


def with_phones(table):
    host, guest = (Phone(table, key=key) for key in ("host", "guest"))
    for phone, person in zip((host, guest), table.seated, strict=False):
        phone.converse(Claim("", person.id))
    table.state.apply(actions.MakeHost(table.seated[0].id), {})
    table.skip(0)
    return host, guest


def arriving(tour):
    table = tour.at(Players(**tour.settings(guests="hotspot")), HOTSPOT)
    tour.look("an empty table", ["guest", "tv", "twin"])
    table.set(names=[NAMES[1], "", "", NAMES[0]], prize=PRIZE)
    tour.look("some have no name", ["guest", "tv", "twin"])
    table.ask(Stay(), Sender.TV, "tv")
    Phone(table, key="guest").converse(Claim("", table.seated[0].id))
    tour.look("a TV asks to stay", ["guest", "tv", "twin"])
    table.tap()
    table.menu(Item.MORE)
    tour.look("the menu", ["tv", "twin"])


def a_game_for_money(tour):
    settings = tour.settings(names=NAMES, stake="12.50", rules="wild-dot-to-win")
    table = tour.at(Players.mid_game([5, 1, 12, 0, 1, 3], "WLC" + "L" + "." * 12, **settings))
    _host, guest = with_phones(table)
    tour.look("a turn")
    tour.above_the_fold("host", "#roll")
    tour.above_the_fold("twin", "#board")
    table.press()
    tour.look("tumbling", ["host", "tv"])
    table.until_at(scenes.WildChoice)
    tour.look("a wild die")
    table.push("press")
    table.until_at(scenes.TokenMoves)
    tour.look("a token moves", ["guest", "tv"])
    table.until_my_turn()
    guest.converse(Me.AWAY)
    Phone(table, key="new").converse(Claim("", table.seated[1].id))
    tour.look("away, and a request")
    table.state.answer_request(is_yes=True)
    table.skip(0)
    tour.look("a lost place", ["guest"])
    guest.converse(Claim("", table.seated[1].id))
    tour.look("waiting for a yes", ["guest"])
    table.state.answer_request(is_yes=True)
    table.skip(0)
    tour.look("the people", ["host", "twin"], ["details:has(#people) > summary"])
    tour.look("a question", ["host", "twin"], [".people li:nth-child(3) .remove"])
    tour.look("a removal", ["host"], ["dialog button"])
    tour.look("no question", ["twin"], ["dialog button:last-child"])
    tour.look("the set-up", ["host", "twin"], ["details:has(#setup) > summary"])
    tour.look("the fingerprint", ["tv"], ["#show-fingerprint"])
    tour.look("play by play", ["twin"], ["#show-log"])
    tour.look("my place", ["guest"], ["#mine > summary"])


def the_beats(tour):
    settings = tour.settings(names=NAMES[:4], prize=PRIZE)
    table = tour.at(Players.mid_game([1, 1, 1, 1], "CCLC", roller=2, **settings))
    with_phones(table)
    for scene in (scenes.Out, scenes.TwoLeft, scenes.Tumbling, scenes.Cheering):
        while not table.is_at(scene):
            table.press() if table.frame.lamp else table.wait(0.1)
        tour.look(scene.__name__)
    table = tour.at(Players.mid_game([3, 0, 3, 0], "L..", center=6, **settings))
    _host, guest = with_phones(table)
    table.press()
    table.until_at(scenes.Comeback)
    tour.look("a comeback", ["guest", "tv"])
    guest.agree(Me.LEAVE)
    tour.look("gone", ["guest"])


def a_family(tour):
    table = tour.at(Players(**tour.settings(names=NAMES, stake="12.50", tokens=1)))
    for winners in ([2, 1], [0]):
        for winner in winners:
            table.play_a_game(table.seated[winner])
        table.agree(actions.NewNight())
    table.agree(actions.MarkAll(2))
    table.agree(actions.Leave(table.seated[4].id))
    for key, person in zip(("host", "guest"), table.seated, strict=False):
        table.state.apply(actions.GivePlace(key, person.id), {})
    table.state.apply(actions.MakeHost(table.seated[0].id), {})
    table.skip(20)
    tour.look("a lobby with a champion")
    table.play_a_game(table.seated[1])
    table.choose_dice(table.seated[1])
    while not (table.is_at(scenes.Telling) and table.showing.beat):
        table.press() if table.frame.lamp else table.skip(0.5)
    tour.look("a story", ["guest", "tv"])
    table.until_at(scenes.Won)
    table.ask(actions.Paid(table.view.account.due[0]))
    tour.look("a win for money")
    tour.above_the_fold("host", "#payments li")
    for slide in range(3):
        tour.look(f"slide {slide}", ["tv"], wait=8)
    pages = ["host", "guest", "twin"]
    tour.look("standings", pages, ["#standings > summary", ".tabs button:last-child"])
    tour.look("a person", pages, [".ranking button"])
    tour.look("old debts", ["host", "twin"], ["#earlier > summary"])
    tour.look("tonight", ["host", "twin"], ["details:has(#new-night) > summary"])
    tour.look("everyone", ["twin"], ["details:has(#people) > summary"])
    tour.look("an editor", ["host", "twin"], ["#known > summary"])
    tour.look("an editor", ["host", "twin"], [".known .who"])
    table.storage.is_unsaved = True
    table.ask(ShowSettling(True))
    tour.look("settling up, unsaved")


def coins_go_back(tour):
    settings = tour.settings(names=NAMES, stake="12.50", pay="coins")
    table = tour.at(Players.mid_game([2, 3, 3, 3, 3, 3], "", center=1, **settings))
    with_phones(table)
    table.agree(actions.GiveUp())
    tour.look("coins go back")


def crowds(tour):
    for seats in (8, 12, 26, 60):
        names = [f"{NAMES[at % 3][:12]} {chr(65 + at // 3)}." for at in range(seats)]
        table = tour.at(Players.mid_game([3] * seats, "LRC", **tour.settings(names=names)))
        with_phones(table)
        table.press()
        table.until_at(scenes.TokenMoves)
        tour.look(f"{seats} seats", ["guest", "tv", "twin"])
        table.agree(actions.GiveUp())
        table.skip(60)
        tour.look(f"a lobby of {seats}", ["guest", "tv"])


def alone(tour):
    settings = tour.settings(computers=[2, 3], board="bonnet")
    table = tour.at(Players.mid_game([3, 3, 3], "LRC...", **settings))
    Phone(table, key="guest").converse(Claim("", table.seated[0].id))
    table.press()
    table.until(lambda: table.showing.may_hurry)
    tour.look("the computers' turns", ["guest", "tv", "twin"])


def getting_in(tour):
    tour.look("offline", ["guest", "tv"], tell={"type": "box", "up": False})
    tour.look("the code", ["guest", "tv"], tell={"type": "refused", "why": "wait"})


@pytest.mark.parametrize("language", SETTINGS["language"].options)
def test_everything_fits(device, language):
    with playing() as home:
        tour = Tour(device, home, language)
        for part in (arriving, a_game_for_money, the_beats, a_family, coins_go_back, crowds, alone):
            part(tour)
        getting_in(tour)
    if tour.faults:
        pytest.fail("\n".join(f"{fault}: {first}" for fault, first in sorted(tour.faults.items())))
