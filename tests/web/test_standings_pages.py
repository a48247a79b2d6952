"""The standings, the stories, the crown and the prize, in real Chromium."""

import json

import pytest
from playwright.sync_api import expect

from lcrbox.web import readings
from tests.web.devices import FULL_HD, become_host, open_tv, open_twin, scan, sit_down, unfold
from tests.web.earlier import earlier_nights
from tests.web.looks import barriers, button, is_on_screen, is_whole
from tests.web.party import party

ODD = "<b>=1+1"
PRIZE = "<i>the last slice</i>"
# The TV's slides then turn when a test says so.
BY_HAND = """
const every = setInterval;
window.setInterval = (job, ms) => (ms === 8000 ? (window.nextSlide = job, 0) : every(job, ms));
"""


def two_nights(more=""):
    with earlier_nights() as before:
        before.set(stake="0", tokens="1")
        before.night(f"{ODD}, Ben, Xenia", winner=ODD)
        before.seat(f"{ODD}, Ben, שרה{more}")
        before.play(winner=ODD)


def take_place(phone, name):
    button(phone, name).click()
    expect(phone.locator("#me")).to_have_text(name)


def names_in(page):
    return page.locator(".ranking tbody th:visible")


def test_between_games_the_tv_shows_each_period_and_the_chart_in_turn(device):
    two_nights(more="".join(f", Maximiliana Theodora {letter}" for letter in "ABCDEFGHI"))
    with party() as night:
        tv = device(FULL_HD, reduced_motion="reduce")
        tv.add_init_script(BY_HAND)
        tv.goto(f"{night.address}/tv?code={night.code}")
        expect(tv.locator("#seats li:has(.crowned)")).to_have_text(ODD)
        shown = set()
        for title in ("Tonight", "All time", "night by night", "", "Tonight"):
            tv.evaluate("nextSlide()")
            if not title:
                expect(tv.locator("#slide")).to_be_hidden()
                continue
            expect(tv.locator("#slide h2")).to_contain_text(title)
            expect(tv.locator("#slide")).to_contain_text(f"{ODD} is the champion.")
            assert is_whole(tv.locator("#slide, #slide .fit:visible"))
            assert not barriers(tv)
            shown.update(names_in(tv).all_text_contents())
        assert len(shown) == 12
        assert is_on_screen(tv.locator(".qr"))
        assert night.twin().ask("start") is None
        expect(tv.locator("#slide")).to_be_hidden()


def test_a_guest_reads_tonights_people_and_as_host_everyone_and_downloads(device, lcrbox):
    two_nights()
    with party() as night:
        phone = scan(device, night)
        take_place(phone, "Ben")
        unfold(phone, "Standings")
        button(phone, "All time").click()
        expect(names_in(phone)).to_have_count(3)
        expect(phone.locator(".ranking tbody tr").first.locator("td")).to_have_text(
            ["2", "0.7", "2"]
        )
        expect(phone.locator(".chart li").first).to_have_text(f"{ODD}2")
        dashes = "all => all.map((line) => getComputedStyle(line).strokeDasharray)"
        assert len(set(phone.locator(".chart .line").evaluate_all(dashes))) == 3
        expect(button(phone, "Download history.csv")).to_be_hidden()
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        assert not barriers(phone)

        button(phone, f"The champion {ODD}").click()
        expect(phone.locator(".records")).to_contain_text("Nights2Games2Wins2")
        expect(names_in(phone)).to_have_count(2)
        assert not barriers(phone)
        become_host(phone, night)
        expect(names_in(phone)).to_have_count(3)
        button(phone, "\u2039 Standings").click()
        expect(names_in(phone)).to_have_count(4)
        with phone.expect_download() as saving:
            button(phone, "Download history.csv").click()
        assert saving.value.suggested_filename == "history.csv"
        assert saving.value.path().read_bytes() == lcrbox("history", "--csv").out.encode()


@pytest.mark.parametrize("page", ["twin", "host"])
def test_a_backup_is_downloaded_in_mid_game_and_restores_every_game(device, lcrbox, tmp_path, page):
    with earlier_nights() as before:
        before.set(stake="")
        before.seat("Ann, Ben, Cy")
        for _ in range(250):
            before.play()
    with party() as night:
        manager = open_twin(device, night) if page == "twin" else sit_down(device, night, "Ben")
        if page == "host":
            become_host(manager, night)
        assert night.twin().ask("start") is None
        unfold(manager, "Standings")
        with manager.expect_download(timeout=120_000) as saving:
            button(manager, "Download a backup").click()
        expect(manager.get_by_text("lcrbox-backup.db is in your downloads.")).to_be_visible()
    file = saving.value.path()
    assert file.stat().st_size > readings.BYTES_A_PART
    assert lcrbox("restore", file, "--state-dir", tmp_path / "new").status == 0
    for command in ("history", "standings"):
        restored = lcrbox(command, "--csv", "--state-dir", tmp_path / "new").out.splitlines()
        assert restored[:251] == lcrbox(command, "--csv").out.splitlines()[:251]


def test_the_twins_open_standings_follow_a_rename_and_a_forgotten_name(device):
    two_nights()
    with party() as night:
        twin = night.twin()
        laptop = open_twin(device, night)
        unfold(laptop, "Standings")
        button(laptop, "All time").click()
        button(laptop, "Xenia").click()
        xenia = twin.id_of("Xenia")
        assert twin.ask("rename", id=xenia, name="Zena") is None
        expect(laptop.locator(".sheet h2").first).to_have_text("Zena")
        assert twin.ask("forget", "yes", id=xenia) is None
        expect(laptop.locator("#rankings")).not_to_contain_text("Zena")


def test_only_the_hosts_phone_tells_its_own_time_and_a_wrong_one_troubles_nobody(device):
    with party("--names=Ann,Ben,Cy") as night:
        phone = device(timezone_id="Pacific/Auckland")
        phone.clock.set_fixed_time("2001-01-01T20:00:00Z")
        sent = []
        phone.on("websocket", lambda line: line.on("framesent", lambda text: sent.append(text)))

        def told():
            return [each["local"] for each in map(json.loads, sent) if each["type"] == "time"]

        phone.goto(f"{night.address}/join?code={night.code}")
        take_place(phone, "Ann")
        assert not told()
        become_host(phone, night)
        phone.reload()
        unfold(phone, "Standings")
        expect(phone.locator("#rankings")).to_contain_text("No game has been won yet.")
        assert set(told()) == {"2001-01-02T09:00:00"}
        assert len(told()) > 1
        expect(phone.locator(".error:visible")).to_have_count(0)


def test_every_page_shows_the_prize_as_text_and_then_one_story(device):
    with party("--names=Ann,Ben,Cy", "--pace=fast") as night:
        twin = night.twin()
        tv = open_tv(device, night)
        phone = scan(device, night)
        take_place(phone, "Ann")
        laptop = open_twin(device, night)
        unfold(laptop, "Set-up")
        laptop.get_by_label("Prize").fill(PRIZE)
        laptop.locator("#set-rules").select_option("wild-dot-to-win")
        button(laptop, "Save").click()
        expect(tv.locator("#lobby")).to_contain_text(f"Playing for {PRIZE}.")
        assert twin.ask("set", values={"rules": "classic"}) is None
        twin.tap()
        for page in (tv, phone, laptop):
            expect(page.locator("#played-for")).to_have_text(PRIZE)

        for page in (tv, laptop):
            expect(page.locator("#fingerprint")).to_be_hidden()
            page.get_by_text("Fingerprint", exact=True).dispatch_event("click")
            expect(page.locator("#fingerprint:visible")).to_have_text(twin.table["fingerprint"])

        while not twin.until("frame", lambda frame: frame["lamp"])["stories"]:
            twin.tap()
        (winner,) = [each["name"] for each in twin.table["people"] if each["wins"]]
        expect(tv.locator("#dice")).to_have_text(PRIZE)
        for story in (tv.locator("#text"), phone.locator("#story"), laptop.locator("#story")):
            expect(story).to_have_text(f"A first win for {winner}!")
        for page in (phone, laptop):
            expect(page.locator("#champion")).to_contain_text(f"{winner} is the champion.")


def test_an_early_out_is_a_tag_on_the_seat_and_never_takes_the_tv(device):
    with party("--players=12", "--tokens=1", "--first=1", f"--seed={'5' * 64}") as night:
        twin = night.twin()
        tv = open_tv(device, night)
        tv.evaluate("""() => {
          window.tags = [];
          new MutationObserver(() => tags.push(air.textContent)).observe(air, { childList: true });
        }""")
        while all(twin.until("frame", lambda frame: frame["lamp"])["tokens"]):
            twin.tap()
        tv.wait_for_function("() => tags.includes('Out!')")
        assert tv.locator("#beat").get_attribute("data-beat") is None
