"""A leaver's bill is final, and each payment stays as named until it is paid."""

import pytest

from lcrbox.commands import Me
from lcrbox.flows.menu import Item
from lcrbox.money.payments import Payment
from lcrbox.night.actions import Add, GiveUp, Join, Leave, Merge, NewNight, Paid, Start, Unpaid
from lcrbox.night.questions import Answer
from lcrbox.scenes.menu import Statement
from lcrbox.scenes.table import Won
from lcrbox.show.screen import large
from tests import eyes
from tests.phones import Phone
from tests.senders import from_every_sender, manager
from tests.store.box import switched_on
from tests.table import Players
from tests.web.test_views import Told

ANN, BEN, CY, DI = 1, 2, 3, 4
NAMES = ["Ann", "Ben", "Cy", "Di"]


def record(table):
    """What was paid tonight, and then what is due."""
    told = Told(table)["night"]
    return [payment["text"] for payment in (*told["paid"], *told["payments"])]


def after_a_win_by(winner, starts_another=False):
    table = Players(names=NAMES, stake=1)
    table.play_a_game(winner=table.seated[winner - 1])
    if starts_another:
        table.tap(2)
    return table


def with_five_debts():
    table = Players(players=6, stake=1)
    for seat, tokens in ((0, 1), (1, 2), (2, 4), (0, 3)):
        table.set(tokens=tokens)
        table.play_a_game(winner=table.seated[seat])
    return table


def last_token(dice, **more):
    """Ann holds the last of twelve tokens, so a star has everyone put in again."""
    return Players.mid_game(
        [1, 0, 0, 0], dice, center=11, rules="dot-to-win", names=NAMES, stake=1, **more
    )


# Ann throws a star. Then Ben, Cy and Di lose all that they put in, and Ann twice keeps hers.
REFILL_AND_ANN_WINS = "C CCC CCC CCC ..."


@from_every_sender
def test_a_leaver_puts_nothing_into_a_refill_and_the_prize_is_what_is_paid(sender):
    table = last_token(REFILL_AND_ANN_WINS)
    told = Told(table)
    assert manager(table, sender)(Leave(BEN), "paid") == ["settle"]
    table.play_to_the_end()
    assert record(table) == ["Ben paid Ann $3", "Cy pays Ann $6", "Di pays Ann $6"]
    assert (table.text, told["now"]["prize"]) == ("Ann wins $21! Tap to play again.", "$21")
    table.wait(2.6)
    assert eyes.find(table.frame.image, large.banner("$21"))


def test_a_bill_has_the_refills_so_far():
    table = last_token(REFILL_AND_ANN_WINS)
    table.tap()
    bill = table.ask(Leave(DI)).text
    assert (
        bill
        == "Di leaves the table. Di pays Ann $6, which is the stake in this game. Is that paid?"
    )
    table.converse(Leave(DI), "paid")
    table.play_to_the_end()
    assert record(table) == ["Di paid Ann $6", "Ben pays Ann $6", "Cy pays Ann $6"]


def test_the_bill_stays_final_through_a_restart():
    file = {"names": NAMES, "stake": 1, "tokens": 1, "rules": "dot-to-win"}
    table = Players.opening("C C C C", **file)  # All lose their one token, so there is a refill.
    table.converse(Leave(BEN), "later")
    table.tap()
    table = table.restarted(**file)
    table.play_to_the_end()
    assert table.owed[BEN] == -100
    assert min(table.owed.values()) <= -200


@pytest.mark.parametrize("answer", ["paid", "later"])
def test_one_who_returns_in_that_game_owes_its_refills(answer):
    table = last_token(REFILL_AND_ANN_WINS)
    table.converse(Leave(BEN), answer)
    table.press()
    table.wait(3)
    table.converse(Add("Ben"), "same")
    table.play_to_the_end()
    assert table.owed[BEN] == (-300 if answer == "paid" else -600)
    assert table.text.startswith("Ann wins $24")


def test_with_coins_a_leaver_puts_out_no_more_either():
    table = last_token(REFILL_AND_ANN_WINS, pay="coins")
    table.converse(Leave(BEN))
    table.play_to_the_end()
    assert table.text.startswith("Ann wins $21! Take the $18 in the pot.")


@from_every_sender
def test_what_a_leaver_owes_later_stays_as_named_and_can_be_marked_paid(sender):
    table = after_a_win_by(ANN)
    ask = manager(table, sender)
    ask(Leave(BEN), "later")
    for _ in range(3):
        table.play_a_game(winner=table.seated[1])
    assert record(table) == ["Di pays Cy $12", "Ann pays Cy $3", "Ben pays Ann $3"]
    ask(Paid(Payment(BEN, ANN, 300, "$")))
    assert record(table) == ["Ben paid Ann $3", "Di pays Cy $12", "Ann pays Cy $3"]


def test_a_leaver_who_returns_is_back_on_the_tab():
    table = after_a_win_by(ANN)
    table.converse(Leave(BEN), "later")
    table.converse(Add("Ben"), "same")
    table.play_a_game(winner=table.seated[1])
    assert record(table) == ["Cy pays Ann $6", "Di pays Ben $6"]


def test_marking_one_payment_changes_no_other_and_one_that_is_not_due_is_refused():
    table = with_five_debts()
    due = list(table.view.account.due)
    assert len(due) == 5
    while due:
        payment = due.pop(len(due) // 2)
        assert table.ask(Paid(payment._replace(cents=1))) == "that payment is not due"
        assert table.ask(Paid(payment)) is None
        assert table.ask(Paid(payment)) == "that payment is not due"
        assert list(table.view.account.due) == due
    assert table.is_at(Won)


@from_every_sender
def test_a_bill_is_the_payments_as_they_were_shown_and_the_stake(sender):
    table = after_a_win_by(DI, starts_another=True)
    manager(table, sender)(Leave(DI), "paid")
    assert record(table) == ["Ann paid Di $3", "Ben paid Di $3", "Cy paid Di $3", "Di paid Ann $3"]


@pytest.mark.parametrize(
    ("answer", "lines"),
    [
        ("later", ["Ben pays Ann $3", "Cy pays Ann $3", "Di pays Ann $3"]),
        ("paid", ["Ben paid Ann $3"] * 2 + ["Ann pays Ben $3", "Cy pays Ann $3", "Di pays Ann $3"]),
    ],
)
def test_a_leavers_stake_is_undone_if_the_game_is_given_up(answer, lines):
    table = after_a_win_by(ANN, starts_another=True)
    table.converse(Leave(BEN), answer)
    table.converse(GiveUp(), "yes")
    assert record(table) == lines


def test_a_guest_cannot_mark_their_own_bill_paid():
    table = after_a_win_by(ANN)
    ben = Phone(table, place=BEN).get_a_yes()
    question = ben.ask(Me.LEAVE)
    assert (question.about, list(question.options)) == ("settle", ["later"])
    assert ben.ask(Me.LEAVE, answers={question.id: "paid"}) == question
    assert ben.ask(Paid(Payment(BEN, ANN, 300, "$"))) == "only the host can do that"
    assert (table.names, table.owed[BEN]) == (NAMES, -300)


def test_a_bill_that_is_asked_for_while_the_dice_tumble_does_not_give_the_roll_away():
    questions = set()
    for face in "C.":
        table = Players.mid_game([1, 2, 0, 0], face, center=9, names=NAMES, stake=1)
        table.press()
        questions.add(table.ask(Leave(BEN)).text)
    assert questions == {
        "Ben leaves the table. Ben pays Ann $3, which is the stake in this game. Is that paid?"
    }


def test_someone_who_leaves_under_the_winning_roll_is_billed_once():
    table = Players.mid_game([1, 2, 0, 0], "C", center=9, names=NAMES, stake=1)
    table.press()
    table.converse(Leave(CY), "paid")
    table.until_at(Won)
    assert record(table) == ["Cy paid Ann $3", "Ann pays Ben $6", "Di pays Ben $3"]


def coins_given_up(sender="twin"):
    table = Players.mid_game([1, 2, 4, 5, 0, 3], "", center=3, stake=0.25, pay="coins")
    ask = manager(table, sender)
    assert ask(GiveUp(), "yes") == ["give up"]
    return table


@from_every_sender
def test_coins_back_is_paged_and_stays_until_someone_says_that_it_is_done(sender):
    table = coins_given_up(sender)
    table.wait(120)
    table.long_hold()
    table.pick(Item.RESUME)
    table = table.restarted(players=6, stake=0.25, pay="coins")
    assert table.text == "Put every coin in the pot: $4.50 in all."
    assert [each["cents"] for each in Told(table)["night"]["coins_back"]] == [75] * 6
    table.tap()
    assert table.text.startswith("Hand back 1/2: Player 1 takes $0.75, Player 2 takes $0.75")
    table.tap()
    assert table.text == "Hand back 2/2: Player 5 takes $0.75, Player 6 takes $0.75."
    table.tap()
    table.pick(Answer.NOT_YET)
    table.tap(3)
    table.pick(Answer.COINS_ARE_BACK)
    assert not Told(table)["night"]["coins_back"]
    table.tap()
    assert table.view.is_playing


def test_start_asks_whether_the_coins_are_back():
    table = coins_given_up()
    assert table.converse(Start(), "yes") == ["coins back"]
    assert (table.view.is_playing, Told(table)["night"]["coins_back"]) == (True, [])


def coins_back(table):
    return {each["id"]: each["cents"] for each in Told(table)["night"]["coins_back"]}


@from_every_sender
def test_after_a_leaver_and_a_refill_every_coin_of_a_given_up_game_goes_back(sender):
    table = last_token(REFILL_AND_ANN_WINS, pay="coins")
    ask = manager(table, sender)
    ask(Leave(DI))
    table.until_my_turn()
    table.tap()
    ask(GiveUp(), "yes")
    assert table.text == "Put every coin in the pot: $21 in all."
    assert coins_back(table) == {ANN: 600, BEN: 600, CY: 600, DI: 300}


@pytest.mark.parametrize(("leavers", "listed"), [([], []), ([DI], [ANN, BEN, CY, DI])])
def test_coins_that_have_not_moved_are_listed_only_if_a_leavers_are_among_them(leavers, listed):
    table = Players.mid_game([3, 3, 3, 3], "", names=NAMES, stake=1, pay="coins")
    for leaver in leavers:
        table.converse(Leave(leaver))
    table.converse(GiveUp(), "yes")
    assert coins_back(table) == dict.fromkeys(listed, 300)


@pytest.mark.parametrize("end", [GiveUp(), NewNight()])
def test_the_coins_to_hand_back_are_read_from_the_disk(tmp_path, end):
    file = {"names": NAMES, "stake": 1, "pay": "coins"}
    with switched_on(tmp_path, **file) as table:
        table.tap(5)
        table.converse(end, "yes")
    with switched_on(tmp_path, **file) as table:
        assert coins_back(table) == dict.fromkeys([ANN, BEN, CY, DI], 300)
        table.converse(Start(), "yes")
    with switched_on(tmp_path, **file) as table:
        assert coins_back(table) == {}


@from_every_sender
@pytest.mark.parametrize("answer", ["later", "paid"])
@pytest.mark.parametrize("starts_another", [False, True])
def test_when_one_of_several_debtors_leaves_the_others_payments_stay(
    sender, answer, starts_another
):
    table = with_five_debts()
    ask = manager(table, sender)
    shown = list(table.view.account.due)
    leaver = shown[0].payer
    if starts_another:
        table.tap()
    assert ask(Leave(leaver), answer) == ["settle"]
    if answer == "paid":
        shown = [due for due in shown if leaver not in due.people]
    assert list(table.view.account.due) == shown


@pytest.mark.parametrize("in_mid_game", [False, True])
def test_a_bill_says_so_on_the_box_and_on_a_page_if_it_has_this_games_stake(in_mid_game):
    table = after_a_win_by(ANN, starts_another=in_mid_game)
    host = Phone(table, place=ANN).get_a_yes().become_host()
    texts = [table.ask(Leave(BEN)).text, host.ask(Leave(BEN)).text]
    table.menu(Item.LEAVE, table.seated[1])
    assert isinstance(table.scene.content, Statement)
    assert ["this game" in text.lower() for text in (*texts, table.text)] == [in_mid_game] * 3


def test_a_stake_is_never_left_with_someone_who_may_be_a_miscount():
    table = Players.mid_game([1, 2, 0, 0], "C", center=9, names=NAMES, stake=1)
    table.state.apply(Join(after=ANN), {})
    assert "Ann pays Ben $3" in table.ask(Leave(ANN)).text
    table.converse(Leave(ANN), "paid")
    table.converse(Leave(table.person("Player 5").id))
    table.until_at(Won)
    assert record(table) == ["Ann paid Ben $3", "Cy pays Ben $3", "Di pays Ben $3"]


@pytest.mark.parametrize("ending", ["won", "given up"])
def test_a_stake_that_was_marked_paid_by_mistake_can_be_taken_back(ending):
    table = Players.mid_game([1, 2, 0, 0], "C", center=9, names=NAMES, stake=1)
    table.converse(Leave(CY), "paid")
    table.converse(Unpaid(Payment(CY, ANN, 300, "$")))
    assert record(table) == []
    if ending == "won":
        table.play_to_the_end()
        assert record(table) == ["Ann pays Ben $6", "Cy pays Ann $3", "Di pays Ben $3"]
    else:
        table.converse(GiveUp(), "yes")
        assert record(table) == []


def test_a_leaver_who_returns_under_another_name_and_is_merged_is_billed_once():
    table = Players.mid_game([1, 2, 0, 0], "C", center=9, names=NAMES, stake=1)
    table.converse(Leave(CY), "later")
    table.converse(Add("Cyril"))
    cyril = table.person("Cyril").id
    table.converse(Merge(CY, cyril), "yes")
    table.converse(Leave(cyril), "paid")
    table.play_to_the_end()
    assert record(table) == ["Cyril paid Ann $3", "Ann pays Ben $6", "Di pays Ben $3"]
