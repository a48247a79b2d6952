"""The people whom the box knows, and the questions about them, in real Chromium."""

from playwright.sync_api import expect

from tests.web.devices import arrive, become_host, open_twin, scan, sit_down, type_name, unfold
from tests.web.earlier import earlier_nights
from tests.web.looks import answer, barriers, button, is_on_screen
from tests.web.party import party


def open_the_known(page):
    unfold(page, "People")
    unfold(page, "Everyone the box knows")
    return page.locator("#known")


def pick(known, name):
    known.locator(".who", has=known.page.get_by_text(name, exact=True)).click()


def test_someone_is_seated_again_renamed_merged_and_forgotten(device):
    with earlier_nights() as before:
        before.night("Gran, Sam, Sam", winner="Gran")
        before.set(stake="")
        before.night("Granny, Bne, Cy", winner="Cy")
    with party() as night:
        page = open_twin(device, night)
        known = open_the_known(page)
        names = known.locator(".who bdi")
        order = names.all_inner_texts()
        button(page, "Give a seat: Sam 2").click()
        button(page, "Give a seat: Gran").click()
        expect(button(page, "At the table: Gran")).to_be_disabled()
        expect(page.locator("#scores b", has_text="Sam")).to_have_text(["Sam 2"])
        assert names.all_inner_texts() == order

        pick(known, "Bne")
        known.get_by_label("Name", exact=True).fill("Ben")
        button(known, "Rename").click()
        expect(button(page, "Give a seat: Ben")).to_be_visible()
        assert not barriers(page)

        pick(known, "Granny")
        known.get_by_label("Is the same person as").select_option(label="Cy")
        button(known, "Merge").click()
        expect(known).to_contain_text("they played in one game")
        known.get_by_label("Is the same person as").select_option(label="Gran")
        button(known, "Merge").click()
        answer(page, "Give all of Granny's games and money to Gran?", "Yes")
        expect(known).not_to_contain_text("Granny")

        pick(known, "Sam")
        button(known, "Forget this name").click()
        expect(known).to_contain_text("money is due to or from Sam")
        pick(known, "Cy")
        button(known, "Forget this name").click()
        answer(page, "Erase the name Cy", "Yes")
        expect(names).to_have_count(4)
        assert sorted(names.all_inner_texts()) == ["Ben", "Gran", "Sam", "Sam 2"]


def test_one_of_three_hundred_is_found_on_the_hosts_phone(device):
    with earlier_nights() as before:
        before.set(stake="", tokens="1")
        before.night("Zoë, Al, Cy", winner="Cy")
        for party_number in range(5):
            names = [f"Alma {party_number}-{number}" for number in range(60)]
            before.night(", ".join(names))
    with party() as night:
        host = arrive(device, night, "Maya")
        become_host(host, night)
        known = open_the_known(host)
        expect(known.locator("li")).to_have_count(8)
        expect(known).to_contain_text("Not shown: 296.")
        search = known.get_by_label("Find a name")
        search.fill("al")
        expect(known.locator(".who").first).to_have_text("Al")
        search.fill("nobody")
        expect(known).to_contain_text("knows nobody by that name")
        search.fill(" ZOE")
        button(host, "Give a seat: Zoë").click()
        expect(host.get_by_label("Remove Zoë")).to_be_visible()
        pick(known, "Zoë")
        assert host.evaluate("document.documentElement.scrollWidth") == 360
        assert not barriers(host)


def test_a_guest_chooses_between_namesakes_and_waits_for_a_yes(device):
    with earlier_nights() as before:
        before.night("Gran, Sam, Sam", winner="Gran")
    with party() as night:
        host = arrive(device, night, "Maya")
        become_host(host, night)
        phone = scan(device, night)
        type_name(phone, "sam")
        options = phone.get_by_role("dialog").get_by_role("button")
        expect(options).to_have_text(["Sam", "Sam 2", "Someone new", "Cancel"])
        answer(phone, "Several people have that name", "Sam 2")
        expect(phone.locator("#pending")).to_contain_text("needs a yes")
        expect(button(phone, "Join")).to_be_hidden()
        expect(host.locator("#requests")).to_contain_text("Is Sam 2 on a new phone?")
        button(host, "Yes").click()
        expect(phone.locator("#me")).to_have_text("Sam 2")
        expect(phone.locator("#my-debts")).to_contain_text("Sam 2 pays Gran $3")

        # A guest who takes a known name later on waits too, and is not told that it is saved.
        other = arrive(device, night, "Grna")
        unfold(other, "My place")
        other.locator("#new-name").fill("Gran")
        button(other, "Rename").click()
        answer(other, "The box knows Gran already", "The same person")
        expect(other.locator("#asked")).to_contain_text("needs a yes")
        expect(other.locator("#changed")).to_be_empty()
        button(host, "Yes").click()
        expect(other.locator("#me")).to_have_text("Gran")


def test_a_third_seat_for_one_phone_is_a_request_that_the_twin_answers(device):
    with party() as night:
        page = open_twin(device, night)
        phone = scan(device, night)
        for name in ("Ann", "Ben"):
            type_name(phone, name)
            if not phone.locator("#mine").evaluate("(part) => part.open"):
                unfold(phone, "My place")
            button(phone, "This is not me").click()
            answer(phone, "Unlink this phone", "Unlink phone")
        type_name(phone, "Cy")
        expect(page.locator("#requests")).to_contain_text("asks for a seat as Cy")
        button(page, "Yes").click()
        expect(phone.locator("#me")).to_have_text("Cy")


def test_a_long_question_shows_its_start_and_a_double_tap_does_not_answer_it(device):
    with earlier_nights() as before:
        before.set(stake="", players="3", computers="2, 3")
        before.play("Player 1")
    with party() as night:
        page = device()
        page.goto(night.home)
        unfold(page, "People")
        page.get_by_label("Names to add").fill(", ".join(f"Guest {n}" for n in range(20)))
        page.evaluate("""() => new MutationObserver(() => {
          window.underTheFinger ??= document.elementFromPoint(180, 320).tagName;
        }).observe(document.body, { childList: true })""")
        page.keyboard.press("Enter")
        expect(page.locator("#question")).to_contain_text("Player 1 has played with no name")
        assert page.evaluate("underTheFinger") == "DIALOG"
        assert is_on_screen(page.locator("#question"))
        answer(page, "Which is theirs?", "Guest 19")
        expect(page.locator("#scores li", has_text="Guest 19").locator(".wins")).to_be_visible()


def test_after_playing_for_fun_the_host_is_asked_before_a_game_for_money(device):
    with party("--stake=1", "--names=Ann,Ben,Cy") as night:
        host = sit_down(device, night, "Ann")
        become_host(host, night)
        twin = night.twin()
        assert twin.ask("add computer", "yes") is None
        assert twin.ask("remove", id=twin.table["seats"][-1]) is None
        button(host, "Start the game").click()
        answer(host, "this game could be for money", "Play for money")
        expect(host.locator("#title")).not_to_have_text("Ready to play")
        expect(host.locator("#rules")).to_contain_text("worth $1")
