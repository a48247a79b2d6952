"""The twin, in real Chromium."""

import base64
import io
import json
import re
import signal
import sys
from collections import Counter
from functools import partial

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests import eyes
from tests.twin import playing, running
from tests.vectors import VECTORS
from tests.web.looks import RECORD_SOUNDS, RECORD_SPEECH, answer, barriers, is_on_screen, is_whole


@pytest.fixture
def page(device):
    return device()


def said(page, words):
    expect(page.get_by_role("log").locator("p").last).to_contain_text(words)


def lamp(page):
    page.wait_for_selector("#button.lit")


def screen(page):
    url = page.evaluate("document.getElementById('screen').toDataURL()")
    picture = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))
    return picture.getchannel("A").convert("1", dither=None)


def test_a_whole_game_by_click_touch_and_keys_with_a_reload_on_the_way(page, lcrbox):
    presses = [
        lambda: page.click("#button"),
        lambda: page.tap("#button"),
        lambda: page.keyboard.press("Space"),
        lambda: page.keyboard.press("Enter"),
        lambda: page.keyboard.press("r"),
        lambda: page.evaluate("document.getElementById('button').click()"),  # a screen reader
    ]
    vector = VECTORS[0]
    with playing(
        "--players=3", "--first=1", "--pace=fast", "--view=map", "--seed", vector["seed"]
    ) as address:
        page.add_init_script(RECORD_SOUNDS)
        page.goto(address)
        lamp(page)
        page.click("#button")
        for number, roll in enumerate(vector["rolls"]):
            said(page, f"Player {roll['seat']} to roll")
            if number == 4:
                page.reload()
                lamp(page)
                assert eyes.counts(screen(page)) == {6: 0, 10: 3, 2: 2}
            presses[number % len(presses)]()
        said(page, "Player 1 wins 9 tokens! Tap to play again.")
        assert eyes.shows(screen(page), "WINNER")
        glows = page.locator(".pixel").evaluate_all(
            "all => all.map(e => e.style.getPropertyValue('--glow'))"
        )
        winners_colour = page.locator(".name").first.evaluate(
            "e => e.style.getPropertyValue('--colour')"
        )
        assert glows == [winners_colour] * 10 + ["#000000"] * 40 + [winners_colour] * 10
        expect(page.locator(".light.lit")).to_be_hidden()
        page.get_by_role("switch", name="Plain lights").click()
        expect(page.locator(".light.lit")).to_be_visible()
        expect(page.locator("#night")).to_contain_text("Wins: Player 1 (1)")
        words = {"L": "left", "R": "right", "C": "star", ".": "dot"}
        told = [
            f"Player {roll['seat']} rolled {', '.join(words[face] for face in roll['faces'])}"
            for roll in vector["rolls"]
        ]
        lines = page.get_by_role("log").locator("li").all_text_contents()
        assert [line.partition(".")[0] for line in lines] == told
        assert {"rattle", "land", "fanfare"} <= set(page.evaluate("sounded"))
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert json.loads(lcrbox("history", "--json").out)[0].items() >= vector.items()
    expect(page.get_by_text("The box is off")).to_be_visible()


def test_with_no_options_you_go_first_against_computers_and_may_change_speed_and_seats(page):
    with playing() as address:
        page.goto(address)
        said(page, "4 players")
        page.get_by_role("switch", name="Fast").click()
        page.keyboard.press("Space")
        said(page, "Your turn to roll")
        expect(page.get_by_role("switch", name="Fast")).to_be_checked()
        page.keyboard.press("Space")
        expect(page.get_by_role("log")).to_contain_text("Gizmo rolled")
        page.get_by_label("Seats").select_option("6")
        expect(page.locator("#later")).to_contain_text("You, Pip, Bolt, Gizmo, Nova, Ziggy")
        page.reload()
        expect(page.locator(".name")).to_have_count(4)
        page.get_by_role("button", name="Stop the game").click()
        answer(page, "Stop this game?", "Stop the game")
        said(page, "6 players")
        names = [name for name in page.locator(".name").all_inner_texts() if name]
        assert names == ["You", "Pip", "Bolt", "Gizmo", "Nova", "Ziggy"]


def test_holding_opens_the_menu_and_picks(page):
    with playing("--players=3") as address:
        page.goto(address)
        lamp(page)
        page.keyboard.down("Space")
        said(page, "Menu: Resume")
        page.keyboard.up("Space")
        lamp(page)
        page.get_by_role("button", name="Hold it for me").click()
        said(page, "Tap to start")


def test_a_wrong_value_is_named_at_its_field(page):
    with playing("--players=3") as address:
        page.goto(address)
        page.get_by_text("Set-up").click()
        page.get_by_label("Stake").fill("a lot")
        page.get_by_role("button", name="Save").click()
        fault = page.get_by_text("stake must be a plain amount")
        expect(page.get_by_label("Stake")).to_be_focused()
        expect(page.get_by_label("Stake")).to_have_attribute("aria-invalid", "true")
        assert is_on_screen(fault)
        assert not barriers(page)
        page.get_by_label("Stake").fill("0,25")
        page.get_by_label("Rules").select_option("dot-to-win")
        page.get_by_role("button", name="Save").click()
        said(page, "$0.25 a token")
        expect(fault).to_be_hidden()
        expect(page.locator("#rules")).to_contain_text("roll nothing but dots")


def test_five_names_are_five_people_and_a_name_stays_text(page, lcrbox):
    names = ["<img src=x onerror=alert(1)>", "Zoë", "Ben", "Rory", "{name}"]
    with playing() as address:
        page.goto(address)
        page.get_by_text("People", exact=True).click()
        page.get_by_label("Names to add").fill(", ".join(names))
        page.keyboard.press("Enter")
        expect(page.locator(".name")).to_have_text(["<img src=x onerro…", *names[1:]])
        assert page.locator("img").count() == 0
        assert not barriers(page)
    stored = json.loads(lcrbox("settings", "--json").out)
    assert (stored["names"]["value"], stored["computers"]["value"]) == (names, [])


def test_people_who_are_added_one_by_one_replace_the_computers(page):
    with playing() as address:
        page.goto(address)
        page.get_by_text("People", exact=True).click()
        for name in ("Ann", "Ben", "Cy"):
            page.get_by_label("Names to add").fill(name)
            page.keyboard.press("Enter")
            expect(page.get_by_label("Names to add")).to_be_empty()
        expect(page.locator(".name")).to_have_text(["Ann", "Ben", "Cy"])


def test_no_name_is_cut_and_seats_cannot_drop_someone(page):
    with playing() as address:
        page.goto(address)
        page.get_by_text("People", exact=True).click()
        page.get_by_label("Names to add").fill("Grandma Josephine, Grandma Josefa, Al, Bo, Cy")
        page.keyboard.press("Enter")
        expect(page.locator(".name")).to_have_count(5)
        assert is_whole(page.locator(".name"))
        assert page.locator("#seats option:disabled").all_inner_texts() == ["3", "4"]


def test_someone_is_renamed_in_mid_game_and_the_page_says_so_aloud(page):
    with playing("--names=Ann,Bne,Cy", "--first=2") as address:
        page.add_init_script(RECORD_SPEECH)
        page.goto(address)
        lamp(page)
        page.click("#button")
        said(page, "Bne to roll")
        assert is_on_screen(page.locator("#latest"))
        assert page.evaluate("spoken") == []
        page.get_by_role("switch", name="Speak").click()
        page.get_by_text("People", exact=True).click()
        page.get_by_label("Name in seat 2").fill("Ben")
        page.keyboard.press("Enter")
        said(page, "Ben to roll")
        assert "Ben" in page.evaluate("spoken")[-1]


def test_a_reload_with_the_button_held_leaves_it_free(page):
    with playing("--players=3") as address:
        page.goto(address)
        space = [partial(act, "Space") for act in (page.keyboard.down, page.keyboard.up)]
        for down, up in ((page.mouse.down, page.mouse.up), space):
            lamp(page)
            page.hover("#button")
            down()
            page.reload()
            down()
            up()
        lamp(page)
        expect(page.locator("#button")).not_to_have_class("lit down")


def test_a_box_that_is_suspended_looks_off_and_takes_no_changes(page):
    with running() as (box, address):
        page.goto(address)
        lamp(page)
        box.send_signal(signal.SIGSTOP)
        try:
            expect(page.get_by_text("The box is off")).to_be_visible()
            expect(page.get_by_role("switch", name="Fast")).to_be_disabled()
        finally:
            box.send_signal(signal.SIGCONT)
        expect(page.get_by_role("switch", name="Fast")).to_be_enabled()
        expect(page.locator("#latest")).to_contain_text("4 players")


def test_a_sleeping_box_says_how_to_wake_it(page):
    drowsy = "import lcrbox.cli, lcrbox.flows.runner as r; r.SLEEP_AFTER = 1; lcrbox.cli.main()"
    with playing(command=(sys.executable, "-c", drowsy)) as address:
        page.goto(address)
        expect(page.locator("#asleep")).to_have_text("Asleep. Press to wake the box.")
        assert is_on_screen(page.locator("#asleep"))


def test_flags_over_an_unfinished_game_are_a_note_for_the_next(page):
    with playing("--players=3", "--first=1") as address:
        page.goto(address)
        lamp(page)
        page.click("#button")
        said(page, "Player 1 to roll")
    with playing("--players=5", "--rules=wild") as address:
        page.goto(address)
        expect(page.locator(".name")).to_have_count(3)
        expect(page.locator("#rules")).not_to_contain_text("Wild")
        expect(page.locator("#later")).to_contain_text(re.compile("Player 5.*Wild"))


def test_a_night_for_money_with_coming_and_going(page, lcrbox):
    with playing("--pace=fast", "--tokens=1", "--first=1", "--seed", "6" * 64) as address:
        page.goto(address)
        page.get_by_text("Set-up").click()
        page.get_by_label("Stake").fill("1")
        page.get_by_role("button", name="Save").click()
        answer(page, "never for money", "Take the computers out")
        page.get_by_text("People", exact=True).click()
        page.get_by_label("Names to add").fill("Ann, Ben, Cy, Di")
        page.keyboard.press("Enter")
        said(page, "4 players, $1 a token")
        page.click("#button")
        said(page, "Ann to roll")

        page.get_by_label("Remove Ben").click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert not barriers(page)
        page.keyboard.press("Escape")
        page.get_by_label("Remove Ben").click()
        answer(page, "Ben pays Ann $1, which is the stake in this game.", "Leave, and settle later")
        page.get_by_label("Remove Cy").click()
        answer(page, "A game needs three", "Cancel")
        page.get_by_label("Names to add").fill("Eve")
        page.keyboard.press("Enter")
        expect(page.locator("#later")).to_contain_text("Ann, Cy, Di, Eve")
        page.locator("#button").focus()
        while "wins" not in page.locator("#latest").inner_text():
            if page.locator("#button.lit").count():
                page.keyboard.press("r")
            page.wait_for_timeout(300)

        page.get_by_label("Paid: Ben pays Ann $1").click()
        expect(page.locator("#payments")).to_contain_text("Ben paid Ann $1")
        buttons = page.locator("#payments").get_by_role("button", name="Paid:")
        while due := buttons.count():
            buttons.first.click()
            expect(buttons).to_have_count(due - 1)
    (game,) = json.loads(lcrbox("history", "--json").out)
    pockets = Counter()
    for payer, payee, dollars in re.findall(r"(\w+) paid (\w+) \$(\d+)", lcrbox("history").out):
        pockets.update({payer: -int(dollars), payee: int(dollars)})
    winner = game["names"][game["winner"] - 1]
    assert pockets == Counter(dict.fromkeys(game["names"], -1) | {winner: 3})


def test_every_switch_works_by_keyboard_and_is_as_it_was_after_a_reload(page):
    with playing() as address:
        page.goto(address)
        page.get_by_text("Set-up").click()
        page.get_by_label("Pace").select_option("relaxed")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("Saved.")).to_be_visible()
        page.get_by_text("People", exact=True).click()
        expect(page.locator("#button")).to_be_focused()
        page.keyboard.press("Space")
        said(page, "Your turn to roll")
        switches = {"Fast": True, "Plain lights": True, "Speak": True, "Sound": False}
        for name in switches:
            page.get_by_role("switch", name=name).press("Space")
        expect(page.get_by_label("Pace")).to_have_value("fast")
        lines = page.get_by_role("log").locator("p").all_text_contents()

        page.reload()
        lamp(page)
        for name, is_on in switches.items():
            expect(page.get_by_role("switch", name=name)).to_be_checked(checked=is_on)
        assert page.get_by_role("log").locator("p").all_text_contents() == lines
        page.get_by_role("switch", name="Fast").press("Space")
        expect(page.get_by_label("Pace")).to_have_value("relaxed")


def test_a_double_click_adds_once_and_rows_that_look_alike_can_be_told_apart(page):
    with playing() as address:
        page.goto(address)
        page.get_by_text("People", exact=True).click()
        page.get_by_label("Names to add").fill("Sam, Grandma Josephine, Grandma Josefa")
        page.get_by_role("button", name="Add", exact=True).dblclick()
        expect(page.locator(".people li")).to_have_count(3)
        page.get_by_role("button", name="Add a computer").dblclick()
        page.get_by_label("Names to add").fill("Sam")
        page.get_by_role("button", name="Add", exact=True).click()
        page.get_by_role("dialog").get_by_role("button").nth(1).click()
        expect(page.get_by_label("Names to add")).to_be_empty()
        labels = page.locator(".people bdi").all_inner_texts()
        assert sorted(filter(None, labels)) == ["Grandma Josefa", "Grandma Josephine", "Sam 2"]
        assert len(labels) == 5
        expect(page.locator(".error:not(:empty)")).to_have_count(0)


def test_two_wrong_fields_are_both_named(page):
    with playing("--players=3") as address:
        page.goto(address)
        page.get_by_text("Set-up").click()
        page.get_by_label("Stake").fill("a lot")
        page.get_by_label("Currency").fill("x" * 99)
        page.get_by_role("button", name="Save").click()
        expect(page.locator("[aria-invalid]")).to_have_count(2)
        expect(page.locator(".field .error")).to_have_count(2)


def test_the_scoreboard_follows_the_game_and_is_readable_at_sixty_seats(device, tmp_path):
    page, vector = device({"width": 1366, "height": 768}), VECTORS[0]
    with playing("--first=1", "--pace=fast", "--players=3", "--seed", vector["seed"]) as address:
        page.goto(address)
        for _ in range(3):
            lamp(page)
            page.click("#button")
            page.wait_for_selector("#button:not(.lit)")
        lamp(page)
        held = page.locator("#scores .pile").evaluate_all("all => all.map((e) => e.ariaLabel)")
        assert held == [f"Tokens: {count}" for count in vector["rolls"][1]["tokens"]]
        expect(page.locator("#pot-text")).to_contain_text(f"Pot: {vector['rolls'][1]['center']}")
        assert all(is_on_screen(page.locator(part)) for part in ("#lid", "#board", "#drawers"))
        assert not barriers(page)
    with playing("--state-dir", tmp_path / "sixty") as address:
        page.goto(address)
        page.get_by_label("Seats").select_option("60")
        names = page.locator("#scores li > b")
        expect(names).to_have_count(60)
        assert is_whole(names)
        sizes = names.evaluate_all(
            "all => all.map((e) => parseFloat(getComputedStyle(e).fontSize))"
        )
        assert min(sizes) >= 12


def test_the_bonnet_is_drawn_and_played_by_its_joystick_and_either_button(page):
    with playing("--board=bonnet", "--names=Ann,Ben,Cy", "--first=1", "--pace=fast") as address:
        page.goto(address)
        lamp(page)
        assert not page.is_visible("#labels")
        page.click("#hold")
        said(page, "Menu: Resume")
        page.get_by_role("button", name="stick up").click()
        said(page, "Menu: More")
        page.keyboard.press("ArrowDown")
        said(page, "Menu: Resume")
        page.keyboard.press("x")
        said(page, "Tap to start")
        page.click("#second-button")
        said(page, "Pass to Ann.")
        assert eyes.shows(screen(page), "PASS TO")
        assert barriers(page) == []
        page.click("#button")
        said(page, "Pass to Ben.")
