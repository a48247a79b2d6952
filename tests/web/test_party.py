"""A careless party, in real Chromium: no slip costs money, and nobody is left wondering."""

import pytest
from playwright.sync_api import expect

from tests.vectors import VECTORS
from tests.web.devices import become_host, open_tv, open_twin, sit_down, unfold
from tests.web.looks import RECORD_SOUNDS, answer, barriers, button, is_on_screen
from tests.web.party import party
from tests.web.test_show import GAME, play_a_game

FIVE = "--names=Ann,Ben,Cy,Di,Eve"


def host_of(device, night, name="Ann"):
    phone = sit_down(device, night, name)
    become_host(phone, night)
    return phone


def tap_twice(control):
    """The second tap comes half a second later, on whatever is then at that spot."""
    page = control.page
    page.clock.install()
    expect(page.locator(".cover")).to_have_count(0)
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(500)
        page.clock.run_for(500)
    page.clock.resume()


def seated(night):
    table = night.twin().table
    names = {person["id"]: person["name"] for person in table["people"]}
    return [names[each] for each in table["seats"]]


@pytest.mark.parametrize("page", ["twin", "host"])
def test_a_removed_person_keeps_their_row_with_undo(device, page):
    with party(FIVE) as night:
        manager = open_twin(device, night) if page == "twin" else host_of(device, night)
        unfold(manager, "People")
        button(manager, "Remove Cy").scroll_into_view_if_needed()
        button(manager, "Remove Ben").scroll_into_view_if_needed()
        place = button(manager, "Remove Cy").bounding_box()
        tap_twice(button(manager, "Remove Ben"))
        expect(manager.locator(".people li").nth(1)).to_contain_text("BenOff the table")
        assert seated(night) == ["Ann", "Cy", "Di", "Eve"]
        assert button(manager, "Remove Cy").bounding_box() == pytest.approx(place, abs=1)
        assert not barriers(manager)

        tap_twice(button(manager, "Undo: Remove Ben"))
        expect(manager.get_by_label("Name in seat 2")).to_have_value("Ben")
        assert seated(night) == ["Ann", "Ben", "Cy", "Di", "Eve"]


def test_undo_also_brings_back_a_computer_and_a_seat_with_no_name(device):
    with party("--names=Ann,,Cy,Di", "--players=5", "--computers=5") as night:
        page = open_twin(device, night)
        unfold(page, "People")
        for name in ("Player 2", "Pip"):
            button(page, f"Remove {name}").click()
            button(page, f"Undo: Remove {name}").click()
            expect(page.locator(".people input")).to_have_count(5)
            expect(page.locator(".people li")).to_have_count(5)
        assert [name[:3] for name in seated(night)] == ["Ann", "Pla", "Cy", "Di", "Pip"]


def test_a_win_shows_the_host_who_pays_and_a_guest_both_their_result_and_what_is_due(device):
    with party("--names=Ann,Ben,Cy", *GAME) as night:
        host = host_of(device, night, "Ben")
        ann = sit_down(device, night, "Ann")
        tv = open_tv(device, night)
        play_a_game(night.twin())
        expect(host.locator("#title")).to_have_text("You lost $3")
        assert is_on_screen(button(host, "Paid: Ben pays Ann $3"))
        sums = ann.locator("#balance > div")
        expect(sums).to_have_text(["Won or lost tonight+$6", "You are still owed$6"])

        tap_twice(button(host, "Paid: Ben pays Ann $3"))
        expect(sums).to_have_text(["Won or lost tonight+$6", "You are still owed$3"])
        expect(host.locator("#balance")).to_contain_text("-$3Nothing is left to pay")
        expect(tv.locator("#scores li").first).to_contain_text("+$6")


def test_the_host_just_stops_a_game_and_a_second_tap_does_not_answer_for_them(device):
    with party(FIVE, *GAME) as night:
        host = host_of(device, night, "Ben")
        button(host, "Start the game").click()
        button(host, "Stop the game").click()
        confirm = button(host.get_by_role("dialog"), "Stop the game")
        tap_twice(confirm)
        expect(host.locator("#title")).to_have_text("The game was stopped")
        table = night.twin().table
        assert (table["playing"], table["payments"], len(table["seats"])) == (False, [], 5)


def test_the_host_sees_a_request_at_once_and_the_old_phone_is_told_what_happened(device):
    with party(FIVE, *GAME) as night:
        host = host_of(device, night, "Eve")
        old = sit_down(device, night, "Ben")
        ann = sit_down(device, night, "Ann")
        button(host, "Start the game").click()
        unfold(host, "Set-up")
        button(host, "Save").scroll_into_view_if_needed()
        new = night.guest("Ben", "same")
        expect(host.locator("#requests")).to_contain_text("Is Ben on a new phone?")
        assert is_on_screen(host.locator("#requests .notice"))
        assert not barriers(host)

        button(ann, "Roll").tap()
        expect(button(old, "Roll")).to_be_visible()
        button(host, "Yes").click()
        new.until("you", lambda you: you["id"] == 2)
        for _ in range(2):
            expect(old.locator("#pending")).to_contain_text("Another phone now has Ben's place.")
            old.reload()
        button(old, "Ask to have it back").click()
        twin = night.twin()
        twin.until("frame", lambda frame: "Is Ben on a new phone?" in frame["text"])
        twin.hold()
        expect(button(old, "Roll")).to_be_visible()


def test_a_new_night_takes_settle_up_off_the_tv(device):
    with party("--names=Ann,Ben,Cy", *GAME) as night:
        host = host_of(device, night)
        tv = device()
        tv.goto(f"{night.home}/tv")
        play_a_game(night.twin())
        button(host, "Settle up on the TV").click()
        expect(tv.locator("#bills li")).to_have_count(2)
        unfold(host, "Tonight")
        button(host, "New night").click()
        answer(host, "Start a new night?", "New night")
        expect(host.get_by_text("A new night has begun.")).to_be_visible()
        expect(tv.locator("#settle")).to_be_hidden()
        expect(tv.locator("#lobby")).to_be_visible()


def test_a_phone_that_cannot_vibrate_sounds_and_flashes_on_its_turn(device):
    with party("--names=Ann,Ben,Cy", "--first=1", "--seed", VECTORS[0]["seed"]) as night:
        phone = device()
        phone.add_init_script(f"delete Navigator.prototype.vibrate; {RECORD_SOUNDS}")
        phone.goto(f"{night.address}/join?code={night.code}", wait_until="networkidle")
        button(phone, "Ben").click()
        twin = night.twin()
        twin.tap()
        expect(phone.locator("#title")).to_have_text("Ann to roll")
        assert phone.evaluate("sounded") == []
        twin.tap()
        expect(phone).to_have_title("Your roll!")
        assert phone.evaluate("sounded") == ["reminder"]
        flash = "getComputedStyle(document.body, '::after').animationName"
        assert phone.evaluate(flash) == "flash"


def test_a_stake_that_is_typed_says_that_it_is_not_saved_until_it_is(device):
    with party(FIVE, "--currency=sweets") as night:
        host = host_of(device, night)
        unfold(host, "Set-up")
        stake = host.get_by_label("Stake")
        reminder = host.get_by_text("Not saved yet")
        stake.fill("25c")
        expect(reminder).to_be_visible()
        button(host, "Save").click()
        expect(host.locator("#set-stake-answer")).to_contain_text("sweets has none")
        stake.fill("2")
        button(host, "Save").click()
        expect(reminder).to_have_count(0)


def test_someone_who_steps_away_between_games_is_told_that_they_sit_out(device):
    with party(FIVE) as night:
        ben = sit_down(device, night, "Ben")
        unfold(ben, "My place")
        button(ben, "Step away").click()
        expect(ben.locator("#title")).to_contain_text("you sit this game out")
        expect(button(ben, "I am back")).to_be_in_viewport()
