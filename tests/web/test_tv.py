"""/tv, in real Chromium."""

import io
import itertools
import re

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.vectors import VECTORS
from tests.web.devices import open_tv, open_twin, unfold
from tests.web.looks import RECORD_SPEECH, barriers, is_on_screen, is_whole
from tests.web.party import party

TV = {"width": 1280, "height": 720}
NAMES = ["Gran", "李明", "مريم", "<b>Ben</b>", "Bartholomew Featherstonehaugh", "Аня"]
BOXES = """(all) => all.map((part) => {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  return [left, top, right, bottom];
})"""
WATCH_THE_AIR = """() => {
  window.flights = 0;
  new MutationObserver(() => (flights += air.querySelectorAll(".token").length))
    .observe(air, { childList: true });
}"""


def assert_all_fits(tv, selector):
    boxes = tv.locator(selector).evaluate_all(BOXES)
    for one, other in itertools.combinations(boxes, 2):
        across = min(one[2], other[2]) - max(one[0], other[0])
        assert across < 2 or min(one[3], other[3]) - max(one[1], other[1]) < 2, len(boxes)
    assert all(min(box) >= 0 and box[2] <= 1280 and box[3] <= 720 for box in boxes)
    assert tv.locator("#seats .name, #seats li").evaluate_all(
        "all => all.every((part) => part.scrollWidth <= part.clientWidth + 1)"
    )


def test_every_size_of_table_fits_with_whole_names_and_nothing_overlapping(device):
    with party("--first=1", "--pace=fast") as night:
        tv, twin = device(TV, reduced_motion="reduce"), night.twin()
        tv.goto(f"{night.address}/tv?code={night.code}")
        for seats in (*range(3, 14), 26, 27, 45, 60):
            twin.ask("set", values={"names": (NAMES * 10)[:seats], "tokens": 1 + seats % 10})
            expect(tv.locator("#seats li")).to_have_count(seats)
            assert_all_fits(tv, "#seats li, .logo:visible, #title, #lobby, #side")
            twin.ask("start")
            expect(tv.locator("#title")).to_contain_text("to roll")
            assert_all_fits(tv, "#seats li, #dice .die, #pot-text, #side")
            twin.ask("new game", "yes")
        assert tv.locator("#seats .name").nth(3).inner_text() == "<b>Ben</b>"
        assert len(set(tv.locator("#seats .name").all_inner_texts())) == 60
        assert tv.evaluate("document.documentElement.scrollHeight") <= 720


def test_a_remote_types_the_code_and_the_tv_shows_it_and_follows_a_game_for_money(device):
    vector = VECTORS[0]
    words = (
        "--names=Ann,Ben,Cy",
        "--first=1",
        "--pace=fast",
        "--stake=1",
        "--seed",
        vector["seed"],
    )
    with party(*words) as night:
        tv, twin = device(TV), night.twin()
        tv.add_init_script(RECORD_SPEECH)
        tv.goto(f"{night.address}/tv")
        expect(tv.get_by_label("Tonight's code")).to_be_focused()
        assert not barriers(tv)
        tv.keyboard.type(f"{night.code}\n")
        expect(tv.locator("#title")).to_have_text(re.compile("Ready|Ann|Ben|Cy"))
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(tv.screenshot())))
        assert code.text == f"{night.address}/join?code={night.code}"
        tv.get_by_role("switch", name="Speak").click()
        tv.evaluate(WATCH_THE_AIR)

        twin.tap()
        tokens = [3, 3, 3]
        for roll in vector["rolls"]:
            expect(tv.locator("#title")).to_have_text(
                f"{['Ann', 'Ben', 'Cy'][roll['seat'] - 1]} to roll"
            )
            held = tv.locator("#seats .pile").evaluate_all(
                "all => all.map((pile) => pile.ariaLabel)"
            )
            assert held == [f"Tokens: {count}" for count in tokens]
            twin.tap()
            tokens = roll["tokens"]
            twin.until("frame", lambda frame: frame["lamp"])
        expect(tv.locator("#title")).to_have_text("Ann wins!")
        expect(tv.locator("#payments li")).to_have_text(["Ben pays Ann $3", "Cy pays Ann $3"])
        expect(tv.locator("#scores li").first).to_contain_text("+$6")
        assert tv.evaluate("flights") > 0
        assert any(
            phrase.startswith("en: ") and "Ann" in phrase for phrase in tv.evaluate("spoken")
        )
        assert not barriers(tv)
    expect(tv.get_by_text("The box is not answering")).to_be_visible()


def test_many_debts_come_round_and_nothing_moves_for_those_who_ask(device):
    words = ("--players=13", "--tokens=1", "--first=1", "--pace=fast", "--stake=1")
    with party(*words, "--seed", "1" * 64) as night:
        tv, twin = device(TV, reduced_motion="reduce"), night.twin()
        tv.goto(f"{night.address}/tv?code={night.code}")
        tv.wait_for_selector("#seats li")
        tv.evaluate(WATCH_THE_AIR)
        while not twin.until("status")["night"]:
            twin.tap()
            twin.until("frame", lambda frame: frame["lamp"])
        expect(tv.locator("#payments li")).to_have_count(12)
        expect(tv.locator("#payments li").last).to_be_visible(timeout=60_000)
        assert is_on_screen(tv.locator("#payments"))
        tv.set_viewport_size({"width": 768, "height": 1024})
        tv.wait_for_timeout(500)
        assert is_on_screen(tv.locator("#payments"))
        assert tv.evaluate("[flights, document.getAnimations().length]") == [0, 0]


def test_german_and_wide_names_are_shown_whole(device):
    rules = ("--rules=wild", "--language=de", "--first=1", f"--seed={'ab' * 32}")
    with party(f"--names=Charlotte,Maximilian,{'W' * 20}", *rules) as night:
        tv, phone = device(TV), device()
        tv.goto(f"{night.address}/tv?code={night.code}")
        phone.goto(f"{night.address}/join?code={night.code}")
        expect(phone.locator("#unclaimed button")).to_have_count(3)
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        phone.get_by_role("button", name="Charlotte").click()
        night.twin().tap()
        expect(phone.locator("#roll")).to_be_visible()
        lines = """(button) => {
          const text = new Range();
          text.selectNodeContents(button);
          return text.getClientRects().length;
        }"""
        assert phone.locator("#roll").evaluate(lines) == 1
        assert is_whole(phone.locator("#roll"))
        phone.click("#roll")
        expect(tv.locator("body")).to_have_attribute("data-scene", "wild")
        assert is_whole(tv.locator("#text"))


def test_a_remote_asks_for_the_tv_to_stay_and_it_lasts_until_it_is_forgotten(device):
    with party("--names=Ann,Ben,Cy") as night:
        page = open_twin(device, night)
        visiting = open_tv(device, night)
        tv = open_tv(device, night)
        tv.keyboard.press("Enter")
        for verdict, told in (("No", "Nobody said yes"), ("Yes", "This TV stays")):
            expect(tv.get_by_role("button", name="Remember this TV")).to_be_visible()
            tv.keyboard.press("ArrowLeft")
            tv.keyboard.press("Enter")
            expect(tv.locator("#staying")).to_contain_text("needs a yes")
            expect(page.locator("#requests")).to_contain_text("Let this TV stay")
            page.get_by_role("button", name=verdict, exact=True).click()
            expect(tv.locator("#staying")).to_contain_text(told)
            assert is_whole(tv.locator("#staying"))
        assert not barriers(tv)

        twin = night.twin()
        twin.ask("new night", "yes")
        expect(visiting.get_by_role("alert")).to_contain_text("A new night has begun")
        expect(visiting.get_by_label("Tonight's code")).to_be_focused()
        expect(tv.locator(".digits")).not_to_have_text(f"{night.code[:3]} {night.code[3:]}")
        tv.evaluate("localStorage.removeItem('code')")
        tv.reload()
        expect(tv.locator("#staying")).to_contain_text("This TV stays")

        unfold(page, "Tonight")
        page.get_by_role("button", name="Forget the TVs that stay (1)").click()
        expect(tv.get_by_role("alert")).to_contain_text("has forgotten this TV")
        expect(page.locator("#forget-tvs")).to_be_hidden()
