"""The show, in real Chromium: the lobby, the beats, the sounds and settling up."""

import pytest
from playwright.sync_api import expect

from tests.vectors import VECTORS
from tests.web.devices import arrive, become_host, scan
from tests.web.looks import RECORD_SOUNDS, RECORD_SPEECH, barriers, is_whole
from tests.web.party import party
from tests.web.test_tv import TV

# Ann wins this game, and each of the three runs out on the way.
GAME = ("--first=1", "--pace=fast", "--stake=1", "--seed", VECTORS[0]["seed"])
WATCH = """([selector, attribute]) => {
  const part = document.querySelector(selector);
  window.seen = {};
  const note = () => (seen[part.getAttribute(attribute)] = part.textContent);
  new MutationObserver(note).observe(part, { attributeFilter: [attribute] });
}"""
# For each L or R on show: the face, and whether its arrow is turned round from pointing left.
ARROWS = """() => [...document.querySelectorAll("#dice .left, #dice .right")].map((die) =>
  `${die.ariaLabel} ${new DOMMatrix(getComputedStyle(die, "::before").transform).a}`)"""


def watch(device, night):
    tv = device(TV)
    tv.add_init_script(RECORD_SOUNDS)
    tv.goto(f"{night.address}/tv?code={night.code}")
    tv.wait_for_selector("#rules", state="attached")
    return tv


def play_a_game(twin):
    while not twin.until("status")["night"]:
        twin.tap()
        twin.until("frame", lambda frame: frame["lamp"])


def test_a_remote_allows_sound_and_each_guest_arrives_in_the_lobby_with_one(device):
    with party() as night:
        tv = watch(device, night)
        expect(tv.get_by_role("button", name="Press OK")).to_be_focused()
        assert tv.locator(".qr").bounding_box()["width"] > TV["height"] / 3
        tv.keyboard.press("Enter")
        expect(tv.get_by_role("button", name="Press OK")).to_be_hidden()
        tv.wait_for_load_state("networkidle")
        night.guest("Maya")
        expect(tv.locator("#seats .arrived").first).to_contain_text("Maya")
        expect(tv.locator("#lobby")).to_contain_text("Wait for more guests")
        assert tv.evaluate("sounded") == ["join"]
        assert tv.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]
        assert not barriers(tv)

        for key in ("ArrowRight", "ArrowRight", "Enter"):
            tv.keyboard.press(key)
        expect(tv.get_by_role("switch", name="Speak")).to_be_checked()


def test_the_beats_fill_the_tv_and_payments_are_ticked_off(device):
    with party("--names=Ann,Ben,Cy", *GAME) as night:
        tv, twin = watch(device, night), night.twin()
        tv.click("#allow")
        tv.evaluate(WATCH, ["#beat", "data-beat"])
        play_a_game(twin)
        expect(tv.locator("#title")).to_have_text("Ann wins!")
        seen = tv.evaluate("seen")
        assert {"deciding", "two left", "win"} <= seen.keys()
        assert "For $9" in seen["deciding"]
        assert seen["win"] == "Ann wins!$9"
        assert {"land", "fanfare"} <= set(tv.evaluate("sounded"))
        table = twin.until("status")["table"]
        expect(tv.locator("#fingerprint")).to_have_text(table["fingerprint"])

        twin.ask("settle up", show=True)
        expect(tv.locator("#bills li")).to_have_text(["Ben pays Ann $3", "Cy pays Ann $3"])
        assert tv.locator("#settle").bounding_box() == {"x": 0, "y": 0, **TV}
        twin.ask("paid", **table["payments"][1])
        expect(tv.locator("#bills li")).to_have_text(["Ben pays Ann $3", "Cy paid Ann $3"])
        expect(tv.locator("#bills li").last.get_by_role("img", name="Paid")).to_be_visible()
        expect(tv.locator("#honours")).to_contain_text("Ann")
        assert is_whole(tv.locator("#settle .fit"))
        assert not barriers(tv)


def test_in_rows_that_turn_back_an_l_still_points_left(device):
    with party("--players=30", "--first=6", f"--seed={'5' * 64}") as night:
        tv, twin = watch(device, night), night.twin()
        tv.evaluate(f"""() => {{
          window.arrows = [];
          const note = () => arrows.push(...({ARROWS})());
          new MutationObserver(note).observe(dice, {{ childList: true }});
        }}""")
        twin.ask("set", values={"pace": "fast"})
        while len(set(tv.evaluate("arrows"))) < 2:
            twin.tap()
        assert set(tv.evaluate("arrows")) == {"left 1", "right -1"}


def test_a_phone_says_how_soon_and_has_its_own_beats_and_its_own_result(device):
    with party("--names=Ann,Ben,Cy", *GAME) as night:
        phone, twin = scan(device, night), night.twin()
        phone.get_by_role("button", name="Cy").click()
        expect(phone.get_by_role("button", name="Ask to be host")).to_be_visible()
        phone.evaluate(WATCH, ["body", "data-mood"])
        twin.tap()
        expect(phone.locator("#title")).to_have_text("Ann to roll")
        expect(phone.locator("#aside")).to_have_text("You are after Ben.")
        expect(phone.locator("#seats .rolling")).to_contain_text("Ann")
        assert not barriers(phone)
        twin.tap()
        expect(phone.locator("#aside")).to_have_text("You are next!")
        play_a_game(twin)
        expect(phone.locator("#title")).to_have_text("You lost $3")
        expect(phone.locator("#aside")).to_have_text("Ann wins!")
        assert "$9" not in phone.locator("#play").inner_text()
        assert {"roll", "over"} <= phone.evaluate("seen").keys()
        assert not barriers(phone)


def test_a_guest_with_a_new_browser_is_told_no_and_then_gets_their_place_back(device):
    with party() as night:
        host = arrive(device, night, "Maya")
        become_host(host, night)
        night.guest("Ana")
        phone = scan(device, night)
        phone.get_by_role("textbox", name="Your name").fill("Ana")
        for verdict, told in (("No", "Nobody said yes"), ("Yes", "")):
            phone.get_by_role("button", name="Join").click()
            phone.get_by_role("button", name="The same person").click()
            expect(phone.locator("#pending")).to_contain_text("needs a yes")
            host.get_by_role("button", name=verdict, exact=True).click()
            expect(phone.locator("#pending")).to_contain_text(told)
        expect(phone.locator("#me")).to_have_text("Ana")


def test_a_counted_place_is_the_preset_only_until_it_has_played(device):
    with party("--players=4", *GAME) as night:
        phones = [scan(device, night), scan(device, night)]
        for phone, name in zip(phones, ("Ana", "Bo"), strict=True):
            phone.get_by_role("textbox", name="Your name").fill(name)
            expect(phone.get_by_label("Where do you sit?")).to_have_value("1")
        # Bo's page sends the place that it showed a moment ago, which Ana has taken since.
        phones[0].keyboard.press("Enter")
        expect(phones[1].get_by_label("Where do you sit?")).to_have_value("2")
        phones[1].evaluate("""() => {
          place.options[0].value = "1";
          document.querySelector("#join").requestSubmit();
          place.options[0].value = "2";
        }""")
        expect(phones[1].locator("#me")).to_have_text("Bo")
        twin = night.twin()
        play_a_game(twin)
        assert twin.until("status")["table"]["seats"] == [1, 2, 3, 4]
        expect(scan(device, night).locator("#place option:checked")).to_have_text("A new seat")


@pytest.mark.parametrize("route", ["join", "tv"])
def test_a_page_whose_socket_never_opens_says_what_to_try(device, route):
    with party("--language=de") as night:
        page = device()
        page.add_init_script("window.WebSocket = class { close() {} static OPEN = 1 }")
        page.goto(f"{night.address}/{route}?code={night.code}")
        expect(page.get_by_role("alert")).to_contain_text("anderen Browser")
        link = page.get_by_role("link").get_attribute("href")
        assert link.endswith(f".local:{night.address.rpartition(':')[2]}/{route}?code={night.code}")
        assert not barriers(page)


def test_speak_says_something_within_the_press_even_between_calls(device):
    """On iOS, speech stays mute otherwise."""
    with party() as night:
        tv = device(TV)
        tv.add_init_script(RECORD_SPEECH)
        tv.goto(f"{night.address}/tv?code={night.code}")
        tv.wait_for_selector("#allow")
        assert tv.evaluate("document.getElementById('speak').click(), spoken")[0] == ":  "
