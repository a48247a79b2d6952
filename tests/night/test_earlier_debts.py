"""A debt lasts until it is paid or forgiven, apart from any later night's sums."""

import pytest

from lcrbox.money import Payment
from lcrbox.night.actions import Forgive, Leave, MarkAll, NewNight, Paid, Start, Unpaid
from tests.phones import Phone
from tests.senders import from_every_sender, manager
from tests.store.box import switched_on
from tests.table import Players
from tests.web.test_views import Told

ANN, BEN, CY, DI = 1, 2, 3, 4
FILE = {"names": ["Ann", "Ben", "Cy", "Di"], "stake": 1, "guests": "network"}
BENS_DEBT = Payment(BEN, ANN, 300, "$")
FIRST_NIGHT = [(1, "Ben pays Ann $3"), (1, "Cy pays Ann $3"), (1, "Di pays Ann $3")]


def earlier(table):
    return [(each["night"], each["text"]) for each in Told(table)["private"]["host"]["earlier"]]


def tonight(table, key="payments"):
    return [each["text"] for each in Told(table)["night"][key]]


def play_a_night(table, winner):
    table.play_a_game(winner=table.seated[winner - 1])
    table.agree(NewNight())


@pytest.fixture
def table():
    """Ann won the first night's game, and Ben has just won the second's."""
    table = Players(**FILE)
    play_a_night(table, ANN)
    table.play_a_game(winner=table.seated[1])
    return table


def test_an_earlier_debt_outlasts_a_win_and_is_in_none_of_tonights_sums(table):
    assert earlier(table) == FIRST_NIGHT
    assert tonight(table) == ["Ann pays Ben $3", "Cy pays Ben $3", "Di pays Ben $3"]
    assert [each["net"] for each in Told(table)["night"]["people"]][:2] == ["-$3", "+$9"]
    assert table.ask(Leave(CY)).text == "Cy leaves the table. Cy pays Ben $3. Is that paid?"
    table.converse(Leave(CY), "paid")
    assert earlier(table) == FIRST_NIGHT


@from_every_sender
@pytest.mark.parametrize("marking", [Paid, Forgive])
def test_an_earlier_debt_is_marked_and_taken_back_with_a_power_cut_after_each(
    tmp_path, sender, marking
):
    with switched_on(tmp_path, **FILE) as table:
        play_a_night(table, ANN)
        table.play_a_game(winner=table.seated[0])
        manager(table, sender)(marking(BENS_DEBT, 1))
    with switched_on(tmp_path, **FILE) as table:
        assert earlier(table) == FIRST_NIGHT[1:]
        assert BENS_DEBT in table.view.account.due
        (mark,) = Told(table)["private"]["host"]["earlier_marked"]
        assert (mark["night"], mark["forgiven"]) == (1, marking is Forgive)
        table.tap()
        if sender == "host":
            Phone(table, key=table.state.now.guests.host).converse(Unpaid(BENS_DEBT, 1))
        else:
            manager(table, sender)(Unpaid(BENS_DEBT, 1))
    with switched_on(tmp_path, **FILE) as table:
        assert earlier(table) == FIRST_NIGHT


@from_every_sender
@pytest.mark.parametrize(("marking", "key"), [(Paid, "paid"), (Forgive, "forgiven")])
def test_tonights_payment_is_marked_and_taken_back(table, sender, marking, key):
    ask = manager(table, sender)
    before = tonight(table)
    debt = Payment(CY, BEN, 300, "$")
    ask(marking(debt))
    assert (tonight(table), len(tonight(table, key))) == ([before[0], before[2]], 1)
    ask(Unpaid(debt))
    assert (tonight(table), tonight(table, key)) == (before, [])
    assert table.ask(Unpaid(debt)) == "that payment was not marked lately"


def test_a_mark_that_is_taken_back_after_more_games_is_due_as_it_was_named(table):
    debt = Payment(CY, BEN, 300, "$")
    table.converse(Forgive(debt))
    table.play_a_game(winner=table.seated[2])
    shown = table.view.account.due
    table.converse(Unpaid(debt))
    assert sorted(table.view.account.due) == sorted([*shown, debt])


@from_every_sender
@pytest.mark.parametrize(("is_forgiven", "about"), [(False, "all paid"), (True, "all forgiven")])
def test_a_whole_night_is_marked_after_a_question_and_no_other_is(
    table, sender, is_forgiven, about
):
    table.converse(NewNight(), "yes")
    table.play_a_game(winner=table.seated[0])
    assert manager(table, sender)(MarkAll(1, is_forgiven), "yes") == [about]
    assert [night for night, _ in earlier(table)] == [2, 2, 2]
    assert len(tonight(table)) == 3
    marks = Told(table)["private"]["host"]["earlier_marked"]
    assert [each["forgiven"] for each in marks] == [is_forgiven] * 3


def test_a_yes_to_all_paid_covers_only_the_payments_that_it_named(table):
    table.converse(Paid(BENS_DEBT, 1))
    question = table.ask(MarkAll(1))
    table.converse(Unpaid(BENS_DEBT, 1))
    assert table.ask(MarkAll(1), answers={question.id: "yes"}).about == "all paid"


@pytest.mark.parametrize(
    "action", [Paid(BENS_DEBT), Paid(BENS_DEBT, 2), Forgive(BENS_DEBT, 9), MarkAll(0), MarkAll(9)]
)
def test_a_mark_for_the_wrong_night_is_refused(table, action):
    assert table.ask(action) == "that payment is not due"


def test_an_open_debt_is_read_from_the_disk_however_old_it_is(tmp_path):
    with switched_on(tmp_path, **FILE) as table:
        play_a_night(table, ANN)
        table.set(stake="")
        for _ in range(12):
            table.converse(Start())
            table.converse(NewNight(), "yes")
    with switched_on(tmp_path, **FILE) as table:
        assert (table.view.night.number, earlier(table)) == (14, FIRST_NIGHT)
