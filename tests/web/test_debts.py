"""Money on the pages, in real Chromium: marks, old debts, coins, and a box that cannot save."""

import resource

import pytest
from playwright.sync_api import expect

from lcrbox.night.actions import MarkAll
from tests.vectors import VECTORS
from tests.web.devices import become_host, open_tv, open_twin, scan, sit_down, type_name, unfold
from tests.web.earlier import earlier_nights
from tests.web.looks import answer, barriers, button, is_on_screen, is_whole
from tests.web.party import party


def lines(part):
    return part.locator(".bills .line")


def old_night(page, number):
    return page.locator("#earlier-nights details", has_text=f"Night {number}")


def take_place(device, night, name):
    """Money is due to or from this person, so a new phone needs a yes."""
    phone = scan(device, night)
    phone.locator("#unclaimed button", has_text=name).click()
    expect(phone.locator("#pending")).to_contain_text("needs a yes")
    twin = night.twin()
    assert twin.ask("approve", id=twin.id_of(name), yes=True) is None
    expect(phone.locator("#me")).to_have_text(name)
    return phone


@pytest.fixture
def third_night():
    """Ann has won tonight's one game. Di and Eve, of the earlier nights, have not come."""
    with earlier_nights() as before:
        before.night("Ann, Ben, Di", winner="Di")
        before.night("Ben, Cy, Eve", winner="Cy")
        before.seat("Ann, Ben, Cy")
        before.play("Ann")
    with party() as night:
        yield night


@pytest.fixture(params=["twin", "host"])
def manager(request, device, third_night):
    if request.param == "twin":
        return open_twin(device, third_night)
    phone = take_place(device, third_night, "Ben")
    become_host(phone, third_night)
    return phone


def test_a_marked_row_stays_put_and_a_slow_double_tap_marks_once(manager):
    tonight = manager.locator("#payments")
    for label, marked in (
        ("Paid: Ben pays Ann $3", ["Ben paid Ann $3", "Cy pays Ann $3"]),
        ("Forgive: Cy pays Ann $3", ["Ben paid Ann $3", "Ann forgave Cy $3"]),
    ):
        button(manager, label).scroll_into_view_if_needed()
        spot = button(manager, label).bounding_box()
        places = [row.bounding_box() for row in tonight.locator("li").all()]
        for _ in range(2):
            manager.touchscreen.tap(spot["x"] + spot["width"] / 2, spot["y"] + 20)
            expect(lines(tonight)).to_have_text(marked)
        for row, place in zip(tonight.locator("li").all(), places, strict=True):
            assert row.bounding_box() == pytest.approx(place, abs=1)
    assert is_whole(tonight.locator(".fit, button"))
    assert not barriers(manager)

    manager.reload()
    expect(lines(tonight)).to_have_text(["Ben paid Ann $3", "Ann forgave Cy $3"])
    button(manager, "Undo: Ann forgave Cy $3").press("Enter")
    expect(lines(tonight)).to_have_text(["Ben paid Ann $3", "Cy pays Ann $3"])
    manager.keyboard.press("Enter")
    button(manager, "Undo: Ben paid Ann $3").click()
    expect(lines(tonight)).to_have_text(["Ben pays Ann $3", "Cy pays Ann $3"])


def test_old_debts_are_marked_one_by_one_or_a_night_at_a_time(manager):
    expect(manager.locator("#earlier-count")).to_have_text("4")
    unfold(manager, "Old debts")
    first = old_night(manager, 1)
    second = old_night(manager, 2)
    expect(lines(second)).to_have_text(["Ben pays Cy $3", "Eve pays Cy $3"])
    button(manager, "Forgive: Eve pays Cy $3").click()
    expect(second).to_contain_text("Still due: 1")

    unfold(manager, "Night 1")
    button(first, "All paid").click()
    answer(manager, "Ann pays Di $3. Ben pays Di $3. Is all of it paid?", "Cancel")
    button(first, "Forgive all").click()
    answer(manager, "Forgive all of it?", "Yes")
    expect(lines(first)).to_have_text(["Di forgave Ann $3", "Di forgave Ben $3"])
    expect(button(first, "All paid")).to_be_disabled()
    assert not barriers(manager)

    manager.reload()
    unfold(manager, "Old debts")
    unfold(manager, "Night 1")
    button(manager, "Undo: Di forgave Ben $3").click()
    expect(lines(first)).to_have_text(["Di forgave Ann $3", "Ben pays Di $3"])
    expect(manager.locator("#earlier-count")).to_have_text("2")
    expect(lines(manager.locator("#payments"))).to_have_text(["Ben pays Ann $3", "Cy pays Ann $3"])


def test_a_guest_sees_their_own_old_debts_and_the_tv_those_between_guests(device, third_night):
    ben = take_place(device, third_night, "Ben")
    expect(ben.locator("#my-debts > *")).to_have_text(
        ["Night 2", "Ben pays Cy $3", "Night 1", "Ben pays Di $3"]
    )
    expect(ben.locator("#balance dd")).to_have_text(["-$3", "$3"])
    assert not barriers(ben)

    tv = open_tv(device, third_night)
    twin = third_night.twin()
    twin.ask("settle up", show=True)
    twin.ask("forgive", **twin.table["payments"][0])
    expect(tv.locator("#bills li")).to_have_text(
        ["Ann forgave Ben $3", "Cy pays Ann $3", "Ben pays Cy $3Night 2"]
    )
    expect(tv.get_by_role("img", name="Forgiven")).to_be_visible()
    assert not barriers(tv)
    twin.ask("all paid", "yes", night=2)
    twin.ask("all paid", "yes", night=3)
    expect(tv.locator("#settle-title")).to_have_text("All paid up!")
    expect(ben.locator("#my-debts > *")).to_have_text(["Night 1", "Ben pays Di $3"])


def test_of_two_payments_that_are_just_alike_the_one_that_is_pressed_changes(device):
    with earlier_nights() as before:
        before.seat("Ann, Ben, Cy")
        before.play("Ann")
        before.do(MarkAll(1, is_forgiven=True))
        before.play("Ann")
    with party() as night:
        page = open_twin(device, night)
        bens = lines(page).filter(has_text="Ben")
        expect(bens).to_have_text(["Ann forgave Ben $3", "Ben pays Ann $3"])
        button(page, "Undo: Ann forgave Ben $3").click()
        expect(bens).to_have_text(["Ben pays Ann $3", "Ben pays Ann $3"])
        button(page, "Paid: Ben pays Ann $3").last.click()
        expect(bens).to_have_text(["Ben pays Ann $3", "Ben paid Ann $3"])


def test_the_pages_say_how_many_old_debts_they_leave_out(device):
    names = ", ".join(["Ann", *(f"Guest {number}" for number in range(51))])
    with earlier_nights() as before:
        before.set(tokens="1")
        for _ in range(6):
            before.night(names, winner="Ann")
        before.seat(names)
    with party() as night:
        page = open_twin(device, night)
        unfold(page, "Old debts")
        expect(page.locator("#earlier-count")).to_have_text("306")
        expect(page.get_by_text("not listed here: 6.")).to_be_visible()
        ann = take_place(device, night, "Ann")
        expect(ann.get_by_text("not listed here: 256.")).to_be_visible()
        tv = open_tv(device, night)
        night.twin().ask("settle up", show=True)
        expect(tv.locator("#settle")).to_contain_text("not listed here: 256.")

        # The oldest night's marks can be taken back, however many were made before them.
        night.twin().ask("all paid", "yes", night=6)
        unfold(page, "Night 1")
        button(page, "Paid: Guest 0 pays Ann $1").last.click()
        expect(button(old_night(page, 1), "Undo: Guest 0 paid Ann $1")).to_be_visible()


def test_coins_go_into_the_pot_and_then_back_to_each(device):
    words = ("--names=Ann,Ben,Cy", "--stake=1", "--pay=coins", "--first=1", "--pace=fast")
    with party(*words, "--seed", VECTORS[0]["seed"]) as night:
        page = open_twin(device, night)
        tv = open_tv(device, night)
        ben = sit_down(device, night, "Ben")
        twin = night.twin()
        while not twin.until("frame", lambda frame: frame["lamp"])["pot"]:
            twin.tap()
        twin.ask("new game", "yes")
        pot = "Put every coin in the pot: $9 in all."
        steps = [pot, "Ann takes $3", "Ben takes $3", "Cy takes $3"]
        expect(page.locator("#coins-pot, #coins li")).to_have_text(steps)
        expect(tv.locator("#payments li")).to_have_text(steps)
        expect(ben.locator("#dues li")).to_have_text([f"Hand back: {pot}", "Ben takes $3"])
        button(page, "It is all handed back").click()
        expect(ben.locator("#dues li")).to_have_count(0)


def test_every_page_says_so_while_the_box_cannot_save(device):
    with party("--names=Ann,Ben,Cy") as night:
        pages = [sit_down(device, night, "Ben"), scan(device, night)]
        pages += [open_tv(device, night), open_twin(device, night)]
        warnings = [page.get_by_text("The box is not saving") for page in pages]
        expect(pages[-1].locator("#scores li")).to_have_count(3)
        assert not any(warning.is_visible() for warning in warnings)

        limit = resource.prlimit(night.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(night.process.pid, resource.RLIMIT_FSIZE, (0, limit[1]))
        type_name(pages[1], "Di")
        for warning in warnings:
            expect(warning).to_be_visible()
            warning.page.evaluate("scrollTo(0, 9999)")
            assert is_on_screen(warning)
            assert is_whole(warning)
        assert not barriers(pages[0])

        resource.prlimit(night.process.pid, resource.RLIMIT_FSIZE, limit)
        night.twin().ask("add", names="Eve")
        for warning in warnings:
            expect(warning).to_be_hidden()
