"""/join, in real Chromium: several phones at one table."""

import json
import signal

from playwright.sync_api import expect

from tests.web.devices import arrive, become_host, scan
from tests.web.looks import answer, barriers, is_on_screen
from tests.web.party import party


def play_to_the_end(phones):
    """Each presses whatever their own phone offers. Gives how many wild picks were made."""
    picks = 0
    while not phones[0].locator("#start").is_visible():
        for phone in phones:
            picks += phone.evaluate("""() => {
              const pick = document.querySelector("#victims button:last-child");
              (pick ?? document.querySelector("#roll:not([hidden])"))?.click();
              return pick ? 1 : 0;
            }""")
        phones[0].wait_for_timeout(300)
    return picks


def test_three_phones_play_two_games_for_money(device, lcrbox):
    with party("--pace=fast", "--first=1", "--seed", "6" * 64) as night:
        maya, ben, zoe = phones = [arrive(device, night, name) for name in ("Maya", "Ben", "Zoë")]
        become_host(maya, night)
        maya.get_by_text("Set-up").click()
        maya.get_by_label("Rules").select_option("wild")
        maya.get_by_label("Stake").fill("0,50")
        maya.get_by_role("button", name="Save").click()
        expect(ben.locator("#rules")).to_contain_text("Each token is worth $0.50.")
        maya.get_by_role("button", name="Start the game").click()
        roll = maya.get_by_role("button", name="Roll")
        expect(roll).to_be_visible()
        expect(ben.locator("#title")).to_have_text("Maya to roll")
        expect(ben.get_by_role("button", name="Roll")).to_be_hidden()
        maya.evaluate("scrollTo(0, 0)")
        assert is_on_screen(roll)
        assert not barriers(maya)
        roll.tap()
        zoe.reload()
        assert play_to_the_end(phones) > 0

        maya.get_by_label("Tokens", exact=True).select_option("1")
        maya.get_by_role("button", name="Save").click()
        maya.get_by_role("button", name="Start the game").click()
        expect(maya.locator("#start")).to_be_hidden()
        play_to_the_end(phones)

        cents = [0, 0, 0]
        games = json.loads(lcrbox("history", "--json").out)
        for game in games:
            last = game["rolls"][-1]
            prize = 50 * (sum(last["tokens"]) + last["center"])
            cents = [had - prize // 3 for had in cents]
            cents[game["winner"] - 1] += prize
        assert [game["tokens"] for game in games] == [3, 1]
        for phone, due in zip(phones, cents, strict=True):
            amount = f"{abs(due) / 100:.2f}".removesuffix(".00")
            net = f"{'+-'[due < 0]}${amount}" if due else "$0"
            expect(phone.locator("#balance dd").first).to_have_text(net)


def test_the_host_types_drags_and_removes_and_guests_say_who_they_are(device):
    with party() as night:
        host = arrive(device, night, "Maya")
        become_host(host, night)
        host.get_by_text("People", exact=True).click()
        host.get_by_label("Names to add").fill("Gran, <i>Ben</i>, Sam, Luis")
        host.keyboard.press("Enter")
        names = host.locator(".people input")
        expect(names).to_have_count(5)

        host.get_by_label("Move Luis:").drag_to(
            host.get_by_label("Move Gran:"), target_position={"x": 9, "y": 2}
        )
        expect(names.nth(1)).to_have_value("Luis")
        host.get_by_label("Move Sam:").press("ArrowUp")
        expect(names.nth(3)).to_have_value("Sam")
        expect(host.get_by_label("Move Sam:")).to_be_focused()
        host.get_by_label("Remove Gran").click()
        expect(names).to_have_count(4)
        assert names.evaluate_all("all => all.map((each) => each.value)") == [
            "Maya",
            "Luis",
            "Sam",
            "<i>Ben</i>",
        ]
        assert not barriers(host)

        sam = scan(device, night)
        sam.get_by_role("textbox", name="Your name").fill("sam")
        sam.get_by_role("button", name="Join").click()
        expect(sam.get_by_role("dialog")).to_be_visible()
        assert not barriers(sam)
        answer(sam, "The box knows Sam already", "The same person")
        sam.get_by_text("My place").click()
        sam.get_by_role("button", name="Step away").click()
        expect(host.locator(".people li:not(.removed)").nth(2)).to_contain_text("Away")
        sam.get_by_role("button", name="I am back").click()
        sam.get_by_role("textbox", name="Your name").fill("Sammy")
        sam.get_by_role("button", name="Rename").click()
        expect(names.nth(2)).to_have_value("Sammy")
        sam.get_by_role("button", name="Leave").click()
        expect(names).to_have_count(3)
        expect(sam.locator("#title")).to_have_text("You have left the table.")

        host.locator("summary", has_text="Tonight").click()
        host.get_by_role("button", name="New night").click()
        answer(host, "Start a new night?", "New night")
        expect(sam.get_by_text("A new night has begun")).to_be_visible()
        expect(host.locator(".digits")).not_to_have_text(f"{night.code[:3]} {night.code[3:]}")
        sam.get_by_label("Tonight's code").fill(host.locator(".digits").inner_text())
        sam.keyboard.press("Enter")
        expect(sam.get_by_role("textbox", name="Your name")).to_be_visible()


def test_a_phone_finds_its_place_after_the_box_has_hung_and_after_a_restart(device):
    with party() as night:
        phone = arrive(device, night, "Maya")
        night.process.send_signal(signal.SIGSTOP)
        try:
            expect(phone.get_by_text("The box is not answering")).to_be_visible()
            expect(phone.locator("#leave")).to_be_disabled()
        finally:
            night.process.send_signal(signal.SIGCONT)
        expect(phone.get_by_text("The box is not answering")).to_be_hidden()
    with party(f"--port={night.address.rpartition(':')[2]}"):
        phone.get_by_text("My place").click()
        phone.get_by_role("button", name="Step away").click()
        expect(phone.locator("#title")).to_contain_text("You are away")
        expect(phone.locator("#me")).to_have_text("Maya")


def test_all_three_pages_change_language_at_once(device):
    with party("--stake=0.25", "--currency=€") as night:
        phone, tv, twin = arrive(device, night, "Maya"), device(), device()
        for name in ("Ben", "Zoë"):
            night.guest(name)
        tv.goto(f"{night.address}/tv?code={night.code}")
        twin.goto(night.home)
        twin.get_by_text("Set-up").click()
        twin.get_by_label("Language").select_option(label="Deutsch")
        twin.get_by_role("button", name="Save").click()
        for page in (phone, tv, twin):
            expect(page.locator("html")).to_have_attribute("lang", "de")
            expect(page.locator("#rules")).to_contain_text("Jeder Chip zählt 0,25 €.")
        phone.get_by_text("Mein Platz").click()
        phone.locator("#new-name").fill(" ")
        phone.get_by_role("button", name="Ändern").click()
        expect(phone.get_by_text("Das ging nicht: gib zuerst einen Namen ein.")).to_be_visible()


def test_the_third_person_is_warned_that_going_ends_playing_for_money(device):
    with party() as night:
        twin = night.twin()
        twin.ask("set", values={"names": "Ann, Ben, Cy", "stake": "1"})
        phone = arrive(device, night, "Maya")
        phone.get_by_text("My place").click()
        phone.get_by_role("button", name="Step away").click()
        phone.get_by_role("button", name="I am back").click()
        twin.ask("remove", id=twin.id_of("Ann"))
        twin.ask("set", values={"stake": "2"})
        expect(phone.locator("#rules")).to_contain_text("worth $2")
        phone.get_by_role("button", name="Step away").click()
        answer(phone, "not for money", "Cancel")
        assert not twin.until("status")["table"]["people"][-1]["away"]
        phone.get_by_role("button", name="Step away").click()
        answer(phone, "not for money", "Play with a computer")
        expect(phone.locator("#rules")).not_to_contain_text("worth")
