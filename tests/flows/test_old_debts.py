"""Debts outlast their night, and the one button can settle them, or take that back."""

from dataclasses import replace

import pytest

from lcrbox.flows.menu import Item
from lcrbox.money import Entry, Kind, Payment
from lcrbox.night.actions import NewNight
from lcrbox.night.questions import Answer
from lcrbox.scenes.menu import Choice, Notice, Page
from lcrbox.scenes.table import Ready
from lcrbox.scenes.texts import Clearing, Heading, Topic
from tests import eyes
from tests.store.box import switched_on
from tests.table import Card, Players

NAMES = ["Ann", "Ben", "Cy", "Di"]


def after_nights(*winners, **settings):
    """Each night had one game at $1 a token, which this seat won. The next night has begun."""
    table = Players(**{"names": NAMES, "stake": 1, **settings})
    for seat in winners:
        table.play_a_game(winner=table.seated[seat - 1])
        table.converse(NewNight(), "yes")
        table.until_at(Ready)
    return table


def pages_of(table):
    """Tap to the end, and give what each page said."""
    pages = []
    while table.is_at(Page):
        pages.append(table.text)
        table.tap()
    return pages


def still_open(table):
    """What Scores lists of earlier nights, after a power cut."""
    table = table.restarted(names=NAMES, stake=1)
    table.until(lambda: table.frame.lamp)
    table.menu(Item.SCORES)
    return [page for page in pages_of(table) if page.startswith("Night")]


def mark(table, answer):
    table.hold()
    table.pick(answer)


def test_one_by_one_a_debt_is_paid_forgiven_or_left():
    table = after_nights(1)
    table.menu(Item.EARLIER_DEBTS, Clearing.ONE_BY_ONE)
    assert table.text == "Night 1: Ben pays Ann $3."
    assert all(eyes.shows(table.frame.image, each) for each in ("BEN", "ANN", "$3", "NIGHT 1"))
    mark(table, Answer.PAID)
    mark(table, Answer.LATER)
    assert table.text == "Night 1: Di pays Ann $3."
    mark(table, Answer.FORGIVEN)
    assert still_open(table) == ["Night 1: Cy pays Ann $3."]
    table.pick(Item.TAKE_BACK)
    assert pages_of(table) == ["Night 1: Ann forgave Di $3.", "Night 1: Ben paid Ann $3."]


@pytest.mark.parametrize(
    ("how", "verb"), [(Clearing.ALL_PAID, "PAID"), (Clearing.ALL_FORGIVEN, "FORGIVEN BY")]
)
def test_a_whole_night_is_shown_and_then_cleared_and_no_other(how, verb):
    table = after_nights(1, 2)
    table.menu(Item.EARLIER_DEBTS)
    assert table.text.startswith("Which night: Night 2 (3 payments).")
    table.tap()
    table.hold()
    table.pick(how)
    assert pages_of(table) == ["Night 1: Ben pays Ann $3. Cy pays Ann $3. Di pays Ann $3."]
    table.pick(Answer.YES)
    assert table.is_at(Notice(Topic.ALL_SETTLED))
    assert still_open(table) == ["Night 2: Ann pays Ben $3. Cy pays Ben $3. Di pays Ben $3."]
    table.until_at(Ready)
    table.menu(Item.TAKE_BACK)
    assert eyes.shows(table.frame.image, verb)


@pytest.mark.parametrize("how", Clearing)
def test_holding_again_and_again_clears_nothing(how):
    table = after_nights(1)
    table.menu(Item.EARLIER_DEBTS, how)
    for _ in range(8):
        table.hold()
    assert len(table.state.now.earlier_debts) == 3


def test_an_old_debt_is_under_scores_after_a_later_win_and_apart_from_tonights():
    table = after_nights(1)
    table.play_a_game(winner=table.seated[1])
    table.menu(Item.SCORES)
    assert [page for page in pages_of(table) if " pays " in page] == [
        "Ann pays Ben $3. Cy pays Ben $3. Di pays Ben $3.",
        "Night 1: Ben pays Ann $3. Cy pays Ann $3. Di pays Ann $3.",
    ]


@pytest.mark.parametrize("answer", [Answer.PAID, Answer.FORGIVEN])
@pytest.mark.parametrize("is_tonights", [False, True])
def test_undo_asks_and_makes_a_marked_payment_due_again(answer, is_tonights):
    table = after_nights(1)
    table.play_a_game(winner=table.seated[1])
    before = table.state.now.journal.debts
    table.menu(Item.SETTLE_UP) if is_tonights else table.menu(
        Item.EARLIER_DEBTS, Clearing.ONE_BY_ONE
    )
    mark(table, answer)
    pages_of(table)
    table.pick(Item.TAKE_BACK)
    mark(table, Answer.NO)
    assert len(table.state.now.journal.debts) == 5
    table.pick(Item.TAKE_BACK)
    mark(table, Answer.YES)
    assert table.is_at(Notice(Topic.IS_DUE_AGAIN))
    assert table.storage.snapshot.journal.debts == before


def test_undo_still_names_people_with_no_names_after_a_power_cut(tmp_path):
    with switched_on(tmp_path, stake=1) as table:
        table.play_a_game(winner=table.seated[3])
        table.converse(NewNight(), "yes")
        table.until_at(Ready)
        table.menu(Item.EARLIER_DEBTS, Clearing.ALL_FORGIVEN)
        table.tap()
        table.pick(Answer.YES)
    with switched_on(tmp_path, stake=1) as table:
        table.menu(Item.TAKE_BACK)
        assert table.text == "Night 1: Player 4 (night 1) forgave Player 3 (night 1) $3."
        mark(table, Answer.YES)
        table.until(lambda: table.frame.lamp)
        table.menu(Item.SCORES)
        assert pages_of(table) == ["Night 1: Player 3 (night 1) pays Player 4 (night 1) $3."]


def after_500_nights():
    """On each night, Ben lost as many dollars to Ann as the night's number."""
    table = after_nights(1)
    table.menu(Item.EARLIER_DEBTS, Clearing.ALL_PAID)
    table.tap()
    table.pick(Answer.YES)
    ann, ben, *_ = table.seated
    now = table.storage.snapshot
    now = now._replace(night=replace(now.night, number=501))
    for night in range(1, 501):
        debt = Entry.of(Kind.OWED, Payment(ben.id, ann.id, 100 * night, "$"))
        now = now.with_entries([debt], night)
    table = Players(Card(now), names=NAMES, stake=1)
    table.until(lambda: table.frame.lamp)
    return table


@pytest.mark.parametrize(("night", "most"), [(500, 1), (499, 2), (250, 30), (1, 30)])
def test_any_of_500_nights_is_a_few_presses_away(night, most):
    table = after_500_nights()
    table.menu(Item.EARLIER_DEBTS)
    before = table.presses
    while table.scene.heading is Heading.WHICH_NIGHT:
        table.hold() if night in table.scene.option.numbers else table.tap()
    assert table.presses - before <= most
    table.pick(Clearing.ONE_BY_ONE)
    assert table.text == f"Night {night}: Ben pays Ann ${night}."


def test_after_500_nights_scores_still_ends_and_says_where_the_rest_is():
    table = after_500_nights()
    table.menu(Item.SCORES)
    assert pages_of(table) == [
        *(f"Night {night}: Ben pays Ann ${night}." for night in (500, 499, 498)),
        "Old debts. Pick Old debts in the menu for the rest.",
    ]


def test_an_earlier_player_4_is_told_from_tonights():
    table = after_nights(4, names=[], players=4)
    table.play_a_game(winner=table.seated[3])
    table.menu(Item.SETTLE_UP)
    assert table.text == "Player 1 pays Player 4 $3."
    assert not eyes.shows(table.frame.image, "NIGHT")
    table.skip(400)
    table.menu(Item.EARLIER_DEBTS, Clearing.ONE_BY_ONE)
    assert table.text == "Night 1: Player 1 (night 1) pays Player 4 (night 1) $3."
    assert eyes.shows(table.frame.image, "PLAYER 1 (NIGHT 1)")
    assert eyes.shows(table.frame.image, "PLAYER 4 (NIGHT 1)")


def test_a_leaver_with_only_an_old_debt_is_not_told_that_there_is_nothing_to_pay():
    table = after_nights(1)
    table.menu(Item.LEAVE, table.seated[1])
    assert table.text == "GOODBYE. Nothing is due for tonight. See Old debts."


def test_the_items_for_old_debts_and_undo_come_only_when_they_have_something():
    assert not {Item.EARLIER_DEBTS, Item.TAKE_BACK} & set(after_nights().offered())
    table = after_nights(1)
    table.menu(Item.EARLIER_DEBTS)
    assert table.is_at(Choice)
    assert table.text.startswith("Night 1: One by one")
