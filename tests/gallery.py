"""Draws every screen into docs/, by playing the box. Run it as `python -m tests.gallery`."""

import logging
import math
import re
import shutil
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

from PIL import Image, ImageDraw, ImageOps

from lcrbox.cli.run import fault_page
from lcrbox.commands import Claim, Me, Sender, Stay
from lcrbox.flows.menu import Item
from lcrbox.money.payments import alike_together
from lcrbox.night import actions
from lcrbox.night.guests import Guests, Invite, Trouble
from lcrbox.night.questions import Answer
from lcrbox.night.snapshot import Loss, Lost, Snapshot
from lcrbox.scenes import table as scenes
from lcrbox.scenes.menu import Page, SelfTest, SettingItem
from lcrbox.scenes.texts import Clearing, Group, Naming
from lcrbox.settings import SETTINGS, SettingsError
from lcrbox.show.render import Renderer
from lcrbox.standings import Period
from tests import chairs
from tests.family import Family
from tests.phones import AT_HOME, HOTSPOT, Phone
from tests.table import Card, Players

DOCS = Path(__file__).parents[1] / "docs"
NAMES = ["Maya", "Zoë", "Ben", "François"]
PARTY = ["Gran", "Maya", "Zoë", "Ben", "François", "Sam", "Luis", "Grandpa Joe"]
GLOW, ZOOM = "#d6f0ff", 2


def before_a_game():
    table = Players()
    yield "With no count given", table
    table.tap(5)
    table.wait(4)
    yield "Counting in", table
    table.press(1.5)
    yield "A press that was neither", table
    table.long_hold()
    table.until_at(scenes.RollCall(3))
    yield "The roll call", table
    table.until_at(scenes.Ready)
    yield "Ready to start", table
    table.press()
    table.until_at(scenes.RollOff)
    table.wait(0.6)
    yield "The star roll-off", table
    table.until_at(scenes.Starts)
    yield "Who starts", table
    table.until_at(scenes.AwaitingRoll)
    yield "The first turn", table
    table.rush_to_the_end()
    yield "After a power-on", table.restarted()


def a_turn():
    tokens = [2, 0, 3, 0, 5, 1, 3, 2]
    table = Players.later_on(tokens, "LC. R", roller=3, center=8, names=PARTY)
    table.wait(1.1)
    yield "Whose turn", table
    table.down()
    table.wait(0.2)
    yield "Shaking", table
    table.wait(1.5)
    yield "Held long enough for the menu", table
    table.up()
    table.wait(0.3)
    yield "Tumbling", table
    table.until_at(scenes.Landed)
    yield "Landed, turned to the roller", table
    table.wait(0.55)
    yield "A token goes left", table
    table.wait(0.7)
    yield "The pot grows", table
    table.until_at(scenes.AwaitingRoll)
    table.wait(9)
    yield "The whole table", table
    table = Players.later_on(tokens, "C", roller=6, center=8, names=PARTY)
    table.tap()
    yield "An early out", table
    table = Players.later_on(tokens, "L..", roller=3, center=8, names=PARTY)
    table.tap()
    yield "An early comeback", table
    table = Players.mid_game([4, 0, 3], "...", names=["", "", ""], computers=[2, 3])
    yield "Alone against computers", table
    table.press()
    table.until_at(scenes.Skipped)
    yield "A skipped seat", table
    table.until_at(scenes.AwaitingRoll)
    yield "A computer's turn", table


def the_climax():
    table = Players.later_on([1, 1, 2, 1], "C", center=7, names=NAMES, stake=0.25)
    table.press()
    table.until_at(scenes.Out)
    yield "Out, for now", table
    table = Players.later_on([2, 0, 0, 1], "L.", center=9, names=NAMES, stake=0.25)
    table.press()
    table.until_at(scenes.Comeback)
    table.wait(0.3)
    yield "A comeback", table
    table = Players.later_on([0, 1, 2, 1], "C CC", roller=2, center=8, names=NAMES, stake=0.25)
    table.press()
    table.until_at(scenes.TwoLeft)
    yield "Two left", table
    table.until_at(scenes.AwaitingRoll)
    yield "A deciding roll", table
    table.press()
    table.until_at(scenes.Tumbling("C"))
    yield "Its dice land one by one", table
    table.until_at(scenes.Cheering)
    yield "The winner", table
    table.wait(3)
    yield "The prize", table
    table.until_at(scenes.Won)
    table.wait(7.6)
    yield "The winner's chair", table
    table = Players.mid_game([1, 2, 0, 0], "C", center=9, names=NAMES, stake=1, currency="sweets")
    table.press()
    table.wait(5)
    yield "A prize of sweets", table


def refilling_a_leavers_seat(**settings):
    """Ben has left a game for coins, and then the last token has gone into the pot."""
    settings |= {"names": NAMES, "rules": "dot-to-win", "stake": 0.25, "pay": "coins"}
    table = Players.mid_game([1, 0, 0, 0], "C", center=11, **settings)
    table.menu(Item.LEAVE, table.seated[2])
    table.until_my_turn()
    table.press()
    table.until_at(scenes.Refill(empty_seat=3))
    return table


def other_tables():
    crowd = [3, 1, 0, 5, 2, 4, 1, 0, 0, 3, 2, 1]
    for caption, times in {"Twelve seats": 1, "Twenty-four seats": 2, "Sixty seats": 5}.items():
        table = Players.later_on(crowd * times, "", roller=5, center=14 * times)
        table.wait(9)
        yield caption, table
    table = Players(names=NAMES, stake=0.25, pay="coins")
    table.press()
    yield "Cash: what to put out", table
    table = Players.mid_game([3, 3, 3, 2], "LC.", center=1, names=NAMES, stake=0.25, pay="coins")
    table.press()
    table.until_at(scenes.TokenMoves)
    yield "Cash: what to hand over", table
    table.wait(1)
    yield "Cash: to the pot", table
    table.until_at(scenes.AwaitingRoll)
    table.wait(9)
    yield "Cash: the last roll again", table
    table.menu(Item.NEW_GAME, Answer.GIVE_UP)
    yield "Cash: a game is given up", table
    table.tap()
    yield "Cash: what each takes back", table
    table.tap()
    yield "Cash: is it all back?", table
    table = Players.mid_game([1, 2, 1, 5], "W", center=3, names=NAMES, rules="wild")
    table.tap()
    yield "Wild: whom to take from", table
    table = Players.opening("RW.", names=NAMES, rules="wild")
    table.tap()
    yield "Wild: after a restart", table.restarted(names=NAMES)
    table = Players.mid_game([1, 0, 0], "C", center=8, rules="dot-to-win")
    table.press()
    table.until_at(scenes.Refill)
    yield "Dot-to-win: all put in again", table
    yield "Dot-to-win: a leaver's seat", refilling_a_leavers_seat()
    table = Players.mid_game([1, 2, 0], "C", center=6, rules="dot-to-win")
    table.tap()
    yield "Dot-to-win: the last holder", table
    table = Players.mid_game([1, 2, 3], "")
    table.wait(5)
    yield "An old game, after a power-on", table


def coming_and_going():
    table = Players(names=NAMES, stake=0.25)
    maya, zoe, ben, francois = table.seated
    table.play_a_game(winner=zoe)
    table.tap(3)
    table.menu(Item.LAST_ROLLS)
    yield "Last rolls", table
    table.hold()
    table.pick(Item.JOIN)
    yield "Joining, at a chosen place", table
    table.skip(20)
    table.menu(Item.LEAVE, ben)
    yield "Leaving: what to pay", table
    table.tap(2)
    yield "Leaving: paid or later", table
    table.pick(Answer.PAID)
    table.menu(Item.AWAY, maya)
    table.tap()
    yield "Too few are left", table
    table.pick(Answer.COMPUTER_SITS_IN)
    for person in (zoe, francois):
        table.until(lambda: table.frame.lamp)
        table.menu(Item.AWAY, person)
    yield "Everyone is away", table


def old_debts():
    table = Players(names=NAMES, stake=0.25)
    for winner in table.seated[:2]:
        table.play_a_game(winner)
        table.menu(Item.NEW_NIGHT)
        table.hold()
        table.until(lambda: table.frame.lamp)
    table.menu(Item.EARLIER_DEBTS)
    yield "Old debts: which night", table
    table.hold()
    yield "Old debts: how to clear them", table
    table.pick(Clearing.ONE_BY_ONE)
    yield "An old debt", table
    table.hold()
    table.tap(2)
    yield "Forgiving it", table
    table.hold()
    table.tap(2)
    table.pick(Item.TAKE_BACK)
    yield "Undo: what was marked", table
    table.hold()
    yield "Undo asks first", table
    table.pick(Answer.NO, Item.EARLIER_DEBTS)
    table.hold()
    table.pick(Clearing.ALL_PAID)
    table.tap()
    yield "All paid asks first", table
    table.pick(Answer.YES)
    yield "The night is settled", table
    table = Players(players=4, stake=0.25)
    table.play_a_game(winner=table.seated[3])
    table.menu(Item.NEW_NIGHT)
    table.hold()
    table.until(lambda: table.frame.lamp)
    table.menu(Item.EARLIER_DEBTS, Clearing.ONE_BY_ONE)
    yield "An old debt with no names", table


def people_who_last():
    table = Players()
    table.converse(actions.Add("Maya, Zoë, Ben"))
    table.rush_to_the_end()
    maya, zoe, _ben = table.seated
    table.converse(actions.NewNight(other_people=True))
    table.converse(actions.Add("Maja, Sam, Luis"))
    table.until(lambda: table.frame.lamp)
    maja = table.seated[0]
    table.menu(Item.JOIN)
    table.tap(2)
    yield "Join offers those it knows", table
    table.skip(20)
    table.menu(Item.MERGE, maja, maya)
    yield "Merge asks first", table
    table.skip(20)
    table.menu(Item.FORGET, zoe)
    yield "Forget asks first", table
    table = Players(names=NAMES, stake=0.25)
    table.converse(actions.AddComputers(1), "yes")
    table.converse(actions.AddComputers(-1))
    table.until(lambda: table.frame.lamp)
    table.tap()
    yield "The computer has left", table


def the_tenth_evening():
    family = Family()
    for _ in range(9):
        family.gather(PARTY[:5], tokens=1, stake="0.25")
        family.play()
        family.play()
    family.do(actions.NewNight(other_people=True))
    table = Players(Card(family.state.storage.snapshot))
    table.count_in(4)
    yield "Who is here", table
    table.hold()
    yield "A name for each seat", table
    table.hold()
    table.pick(Naming.SPELL)
    table.pick(table.scene.options[1], "J")
    yield "Spelling with one button", table
    table.push("down", *["down"] * 14)
    yield "Spelling with a joystick", table
    family.gather(PARTY[:5], stake="", prize="the last slice of cake")
    table = Players(Card(family.state.storage.snapshot))
    table.set(names=",".join(reversed(PARTY[:5])))
    table.until_at(scenes.RollCall(table.view.champions_seat, is_hurried=True))
    yield "The champion's chair", table
    table.until_at(scenes.Ready)
    table.wait(4.1)
    yield "The champion", table
    table.menu(Item.STANDINGS, Period.ALL_TIME)
    table.tap()
    yield "Standings", table
    table.tap()
    yield "Money won or lost", table
    table.skip(100)
    table.choose_dice(table.view.champion)
    table.tap()
    while table.view.game.roller != table.view.champion:
        table.tap()
    table.wait(1.1)
    yield "The champion's turn", table
    table.wait(3)
    yield "A prize in place of money", table
    table.rush_to_the_end()
    table.choose_dice(table.view.champion)
    while not table.is_at(scenes.Cheering):
        table.press()
        table.until(lambda: table.frame.lamp or table.is_at(scenes.Cheering))
    table.wait(3)
    yield "The prize is won", table
    table.until_at(scenes.Telling)
    yield "A story", table


def phones():
    table = Players(Card(Snapshot(guests=Guests("271828"))), names=NAMES, guests="network")
    table.ask(AT_HOME, Sender.PAGES_SERVICE)
    table.wait(15)
    yield "Scan to join", table
    table.menu(Item.PHONES)
    table.tap()
    yield "For a TV's remote", table
    table.tap()
    Phone(table, place=1).ask(Me.BE_HOST)
    yield "A phone asks to be host", table
    table.tap()
    table.ask(Stay(), Sender.TV, "a TV")
    yield "A TV asks to stay", table
    table.tap()
    phone = Phone(table, key="a third time")
    for name in ("Sam", "Luis"):
        phone.ask(Claim(name))
        phone.converse(Me.NOT_ME, "yes")
    phone.ask(Claim("Gran"))
    yield "A phone asks for a third place", table
    table = Players.mid_game([3, 3, 3], "", names=["Ann", "Ben", "Cy"])
    Phone(table, place=2)
    Phone(table, key="new").ask(Claim("", 2))
    table.wait(2)
    yield "A phone asks in a game", table
    table = Players(guests="hotspot")
    table.ask(HOTSPOT, Sender.PAGES_SERVICE)
    table.menu(Item.PHONES)
    yield "The hotspot's Wi-Fi", table
    table.tap()
    yield "The hotspot, to type", table
    table.ask(Invite(trouble=Trouble.NO_COUNTRY), Sender.PAGES_SERVICE)
    yield "A hotspot with no country", table
    table = Players()
    table.menu(SettingItem("guests"))
    table.tap(2)
    yield "Allowing phones", table
    table.hold()
    table.tap()
    yield "The hotspot's country", table


def the_map_view():
    map_of = partial(Players.later_on, view="map")
    table = map_of([4, 0, 0, 5], "LC. R", center=9, names=NAMES[:3], computers=[4])
    yield "Map: whose turn", table
    table.press()
    table.wait(0.3)
    yield "Map: tumbling", table
    table.until_at(scenes.Landed)
    table.wait(0.65)
    yield "Map: a token goes left", table
    table.until_at(scenes.Comeback)
    yield "Map: a comeback", table
    crowd = [3, 1, 0, 5, 2, 4, 1, 0, 0, 3, 2, 1]
    yield "Map: twelve seats", map_of([3, 1, 0, 5, 2, 10, 1, 0, 2, 3, 4, 1], center=4)
    yield "Map: twenty-four seats", map_of(crowd * 2, roller=17, center=28)
    table = map_of([3, 3, 3, 2], "LC.", center=1, names=NAMES, stake=0.25)
    table.tap()
    table.wait(2.1)
    yield "Map: what each seat gained", table
    table = map_of([1, 2, 1, 5], "W", center=3, names=NAMES, rules="wild")
    table.tap()
    yield "Map: whom to take from", table
    table = map_of([1, 2, 0, 0], "C", center=9, names=NAMES)
    table.wait(2)
    yield "Map: a deciding roll", table


def the_menu():
    # The exact chances of a new game of four, from docs/odds.md.
    odds = SimpleNamespace(win=[0.239258, 0.243180, 0.255345, 0.262217], exact=True)
    job = SimpleNamespace(result=lambda: odds, cancel=lambda: None)
    table = Players(names=NAMES, stake=0.25, pace="fast", first=1, odds=lambda _: job)
    table.tap()
    table.open_menu()
    yield "The menu", table
    table.pick(Item.MORE)
    table.tap()
    yield "Its groups", table
    table.pick(Group.BOX)
    table.tap(3)
    yield "Language", table
    table.pick(Item.PLAY_FOR)
    yield "Play for", table
    table.skip(20)
    table.menu(SettingItem("rules"))
    table.down()
    table.wait(0.6)
    yield "A hold picks", table
    table.wait(0.3)
    table.up()
    table.wait(0.1)
    table.pick(Item.NEW_GAME)
    table.tap()
    yield "Giving up asks first", table
    table.pick(Answer.PLAY_ON)
    table.menu(Item.ODDS)
    yield "Odds", table
    table.hold()
    table.pick(Item.RESUME)
    for _ in range(3):
        table.rush_to_the_end()
    table.open_menu()
    for item, captions in {
        Item.SCORES: ["Tonight's wins", "Tonight's records", "Who pays whom"],
        Item.CHECK_DICE: ["The fingerprint", "The seed", "The seed as a QR code"],
        Item.HOW_TO_PLAY: [f"How to play, page {page}" for page in range(1, 8)],
    }.items():
        table.pick(item)
        for index, caption in enumerate(captions):
            if index:
                table.tap()
            yield caption, table
        table.hold()
    table.pick(Item.SELF_TEST)
    yield "Self-test", table
    table.until_at(SelfTest("border"))
    yield "Self-test: the border", table
    table.until_at(Page)
    table.tap()
    table.pick(Item.POWER_OFF)
    yield "Power off, with the debts", table
    table.wait(4 * len(alike_together(table.scene.payments)))
    yield "The night's honours", table
    table.hold()
    yield "Powering off", table


def faults():
    def run_out_of_memory(_):
        table.watchers.clear()
        raise MemoryError

    table = Players(players=3, computers=[2, 3], seed=bytes(32), survives_faults=True)
    table.storage.is_unsaved = True
    table.tap()
    yield "Marks: not saving, and a fixed seed", table
    table.down()
    table.wait(21)
    yield "A stuck button", table
    table.watchers.append(run_out_of_memory)
    table.skip(0)
    yield "An unexpected error", table
    table = Players(names=NAMES, stake=0.25)
    table.rush_to_the_end()
    table.storage.is_unsaved = True
    table.menu(Item.SETTLE_UP)
    yield "A payment, with the card not saving", table
    table.hold()
    table.pick(Answer.PAID)
    yield "A mark that was not saved", table
    for caption, lost in {
        "A lost game": Lost.GAME,
        "Damaged sums": Lost.MONEY,
        "Every game is lost": Lost.EVERYTHING,
    }.items():
        card = Card()
        card.losses.append(Loss(lost, 12, "damage"))
        yield caption, Players(card)
    cause = "there is no setting 'plyers'; did you mean players?"
    yield "A wrong settings file", fault_page(SettingsError(cause, Path("lcrbox.toml"), 3))


def the_pocket_box():
    table = Players(board="bonnet")
    table.wait(3.1)
    yield "Hand: counting in", table
    table = Players(board="bonnet", players=3)
    table.until_at(scenes.RollCall(1))
    yield "Hand: the roll call", table
    table.until_at(scenes.RollCall(2))
    yield "Hand: the roll call goes on", table
    in_hand = partial(Players.later_on, board="bonnet")
    table = in_hand([3, 2, 0, 5], "L.. LCR", center=2, names=NAMES, stake=0.25)
    table.tap()
    yield "Hand: pass it on", table
    table.wait(2.1)
    yield "Hand: your turn", table
    table.wait(2)
    yield "Hand: what happened to you", table
    table.wait(2)
    yield "Hand: your tokens and the pot", table
    table.press()
    table.until_at(scenes.Landed)
    yield "Hand: who gets each token", table
    table.until_at(scenes.Settled)
    yield "Hand: out for now", table
    yield "Hand: people with no names", in_hand([3, 0, 3, 3], roller=3)
    table = in_hand([1, 2, 0, 1], "C", center=8, names=NAMES)
    table.press()
    table.until_at(scenes.TwoLeft)
    yield "Hand: two left", table
    table.until(lambda: table.frame.lamp)
    table.wait(2.1)
    yield "Hand: a deciding roll", table
    table = in_hand([1, 2, 1, 5], "W", center=3, names=NAMES, rules="wild")
    table.tap()
    yield "Hand: whom to take from", table
    table.hold()
    table.until_at(scenes.Settled)
    yield "Hand: what a wild took", table


SECTIONS = (
    before_a_game,
    a_turn,
    the_climax,
    other_tables,
    coming_and_going,
    people_who_last,
    the_tenth_evening,
    old_debts,
    phones,
    the_menu,
    the_map_view,
    the_pocket_box,
    faults,
)


def lit(image, zoom):
    big = image.convert("L").resize((128 * zoom, 64 * zoom), Image.Resampling.NEAREST)
    return ImageOps.colorize(big, "black", GLOW)


def framed(image):
    return ImageOps.expand(lit(image, ZOOM), 4, "black").quantize(2)


def file_name(caption):
    return re.sub(r"[^a-z0-9]+", "-", caption.lower())


def frame_in(language, showing):
    return Renderer().frame(showing._replace(settings=replace(showing.settings, language=language)))


def screens(language):
    """Each caption, and its picture in a language. A wrong settings file is always English."""
    for section in SECTIONS:
        for caption, seen in section():
            if isinstance(seen, Players):
                yield caption, frame_in(language, seen.showing).image


def demo():
    """The last rolls of a game, with the colour ring: pictures, and milliseconds for each."""
    dice = "LC C .L. C. C CR"
    table = Players.later_on([2, 0, 3, 1], dice, center=6, names=NAMES, stake=0.25, ring_pixels=60)
    shots = [(table.now, table.frame)]
    table.watchers.append(lambda frame: shots.append((table.now, frame)))
    while not table.is_at(scenes.Won):
        table.wait(1.3)
        table.press(0.35)
        table.until(lambda: table.frame.lamp)
    table.wait(5)
    pictures, lengths, shown_until = [], [], shots[0][0]
    for (_, frame), (ends, _) in pairwise(shots):
        if (length := round(ends - shown_until, 2)) >= 0.05:  # which keeps the file small
            pictures.append(_on_the_box(frame))
            lengths.append(round(length * 1000))
            shown_until += length
    return pictures, lengths


def _on_the_box(frame):
    picture = Image.new("RGB", (420, 420), "#123a2b")
    pen = ImageDraw.Draw(picture)
    for radius, colour in ((206, "#ecdfc3"), (198, "#23262b"), (168, "#ecdfc3")):
        pen.ellipse(_round(210, 210, radius), fill=colour)
    pen.ellipse(_round(210, 108, 50), "#ee2a1c" if frame.lamp else "#7d1d18", "#26221e", 6)
    pen.rectangle((76, 168, 343, 307), fill="black")
    picture.paste(lit(frame.image, ZOOM), (82, 174))
    for pixel in range(60):
        angle, glow = math.tau * pixel / 60, frame.ring[3 * pixel : 3 * pixel + 3]
        place = round(210 - 183 * math.sin(angle)), round(210 + 183 * math.cos(angle))
        pen.ellipse(_round(*place, 8), fill=tuple(40 + part * 215 // 255 for part in glow))
    return picture


def _round(x, y, radius):
    return x - radius, y - radius, x + radius, y + radius


def settings_page():
    """The page as it stands, with its table made again from the table of settings."""
    rows = [f"| `{row.key}` | `{row.example}` | {row.help} |" for row in SETTINGS.values()]
    table = "\n".join(["| Key | Example | Meaning |", "|---|---|---|", *rows])
    page = (DOCS / "settings.md").read_text("utf-8")
    return re.sub(r"\| Key \|.*(\n\|.*)*", lambda _: table, page)


def outputs():
    """Every generated file under docs/, as text or as a picture."""
    files, lines = (
        {},
        ["# Every screen", "", "`python -m tests.gallery` plays the box to draw these."],
    )
    for section in SECTIONS:
        cells = []
        for caption, seen in section():
            name = f"screens/{file_name(caption)}.png"
            image = seen.frame.image if isinstance(seen, Players) else seen
            files[name] = framed(image)
            # With alt text too, a screen reader would say each caption twice.
            cells.append(f"![]({name})<br>{caption}")
        lines += [
            "",
            f"## {section.__name__.replace('_', ' ').capitalize()}",
            "",
            "| | | |",
            "|-|-|-|",
        ]
        lines += [f"| {' | '.join(cells[at : at + 3])} |" for at in range(0, len(cells), 3)]
    return files | {"gallery.md": "\n".join(lines) + "\n", "settings.md": settings_page()}


def write(files):
    for name, made in files.items():
        (DOCS / name).write_text(made, "utf-8") if isinstance(made, str) else made.save(DOCS / name)


if __name__ == "__main__":
    logging.disable()  # one screen is of an error
    shutil.rmtree(DOCS / "screens", ignore_errors=True)
    (DOCS / "screens").mkdir()
    write(outputs())
    (first, *rest), lengths = demo()
    first.save(DOCS / "demo.gif", save_all=True, append_images=rest, duration=lengths, loop=0)
    pictures = {caption: table.frame.image for caption, table in a_turn()}
    shown = [pictures["Landed, turned to the roller"], pictures["Whose turn"]]
    chairs.sheet(shown).save(DOCS / "chairs.png")
