"""Three nights for money, in real Chromium, with coming and going and a power cut."""

import json

from playwright.sync_api import expect

from tests.web.devices import arrive, become_host, open_tv, open_twin, type_name, unfold
from tests.web.looks import answer, button
from tests.web.party import party

# With one token each, the player in the first seat wins on this seed, at three seats or four.
GAME = ("--tokens=1", "--stake=1", "--pace=fast", "--first=1", "--seed", f"{36:064}")


def roll(twin):
    twin.tap()
    twin.until("frame", lambda frame: frame["lamp"])


def play_to_the_end(night):
    twin = night.twin()
    roll(twin)
    while twin.table["playing"]:
        roll(twin)


def add(page, names):
    page.get_by_label("Names to add").fill(names)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Names to add")).to_be_empty()


def new_night(page, *asked_first):
    unfold(page, "Tonight")
    button(page, "New night").click()
    for asked, label in asked_first:
        answer(page, asked, label)
    answer(page, "What is not paid stays listed.", "New night")
    expect(page.locator("#tonights-bills")).to_be_hidden()


def tonight(page):
    return page.locator("#payments .line")


def test_the_first_nights_debt_is_settled_on_the_third(device, lcrbox):
    with party(*GAME) as night:
        same_port = f"--port={night.address.rpartition(':')[2]}"
        page = open_twin(device, night)
        ann = arrive(device, night, "Ann")
        ben = arrive(device, night, "Ben")
        unfold(page, "People")
        add(page, "Cy")
        play_to_the_end(night)
        expect(tonight(page)).to_have_text(["Ben pays Ann $1", "Cy pays Ann $1"])
        button(page, "Paid: Cy pays Ann $1").click()
        new_night(page)
        expect(ben.get_by_text("A new night has begun")).to_be_visible()

    # Ben stays at home. Di and Eve come, Eve leaves in mid-game, and then the power goes.
    with party(*GAME, same_port) as night:
        unfold(page, "People")
        add(page, "Di, Eve")
        page.get_by_label("Remove Ben").click()
        expect(page.locator("#scores li > b")).to_have_text(["Ann", "Cy", "Di", "Eve"])
        twin = night.twin()
        roll(twin)
        roll(twin)
        page.get_by_label("Remove Eve").click()
        answer(page, "Eve pays Ann $1, which is the stake in this game.", "Leave: it is paid")
        expect(tonight(page)).to_have_text(["Eve paid Ann $1"])
        night.cut_the_power()
        expect(page.get_by_text("The box is off")).to_be_visible()
    with party(same_port, "--pace=fast") as night:
        expect(page.get_by_text("The box is off")).to_be_hidden()
        play_to_the_end(night)
        expect(tonight(page)).to_have_text(["Cy pays Ann $1", "Di pays Ann $1", "Eve paid Ann $1"])
        new_night(page)

    # Ben is back with the phone that he last used, so he needs no yes.
    with party(*GAME, same_port) as night:
        tv = open_tv(device, night)
        for phone in (ann, ben):
            phone.goto(f"{night.address}/join?code={night.code}")
        button(ann, "Ann").click()
        type_name(ben, "ben")
        answer(ben, "The box knows Ben already", "The same person")
        expect(ben.locator("#my-debts > *")).to_have_text(["Night 1", "Ben pays Ann $1"])
        become_host(ann, night)
        button(ann, "Start the game").click()
        expect(ann.locator("#roll")).to_be_visible()
        play_to_the_end(night)
        expect(ben.locator("#balance dd")).to_have_text(["-$1", "$1"])

        button(ann, "Settle up on the TV").click()
        old = tv.locator("#bills .earlier .name")
        expect(old).to_have_text(["Cy pays Ann $1", "Di pays Ann $1", "Ben pays Ann $1"])
        unfold(ann, "Old debts")
        unfold(ann, "Night 1")
        button(ann.locator("#earlier"), "Paid: Ben pays Ann $1").click()
        expect(old).to_have_text(["Cy pays Ann $1", "Di pays Ann $1"])
        expect(ben.locator("#my-earlier")).to_be_hidden()
        expect(ben.locator("#dues")).to_have_text("Ben pays Ann $1")
        night.cut_the_power()

    with party() as night:
        table = night.twin().table
    assert {each["night"] for each in table["earlier"]} == {2}
    first = [each["text"] for each in table["earlier_marked"] if each["night"] == 1]
    assert sorted(first) == ["Ben paid Ann $1", "Cy paid Ann $1"]
    games = json.loads(lcrbox("history", "--json").out)
    assert [game["names"][game["winner"] - 1] for game in games] == ["Ann"] * 3
