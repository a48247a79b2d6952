"""Short journals, with the payments worked out by hand."""

import pytest

from lcrbox.money import Entry, Journal, Kind, Mark, Payment, Stake
from lcrbox.money.account import account_of
from lcrbox.money.bills import bills
from lcrbox.money.journal import giving_up, staking, winning
from lcrbox.money.payments import alike_together

ANN = 1
BEN = 2
CY = 3
DI = 4


def pays(payer, payee, cents, currency="$"):
    return Payment(payer, payee, cents, currency)


def owed(*payments):
    return [Entry.of(Kind.OWED, payment) for payment in payments]


def in_play(is_coins=False):
    """In game 7, all four have put in three tokens of 25 cents."""
    return staking(7, Stake(25, "$", is_coins), dict.fromkeys((ANN, BEN, CY, DI), 3))


def leaves(entries, leaver, holder, is_paid):
    (bill,) = bills(account_of(entries), leaver, [holder])
    return [*entries, *bill.entries(7, is_paid), Entry(Kind.LEFT, payer=leaver)]


def won_by(entries, winner):
    return account_of([*entries, *winning(account_of(entries), winner)])


def test_an_account_names_everyone_in_it_but_not_the_pot():
    assert account_of(in_play()).people == {ANN, BEN, CY, DI}


def test_whoever_puts_in_one_token_has_a_stake_and_whoever_puts_in_none_has_not():
    account = account_of(staking(7, Stake(25, "$"), {ANN: 0, BEN: 1}))
    assert account.staked(7) == {BEN: 25}
    assert (account.staked(6), account.staked(8), account.people) == ({}, {}, {BEN})


@pytest.mark.parametrize("leaver", [ANN, CY])
def test_another_leavers_deposit_is_no_part_of_a_bill(leaver):
    account = account_of(leaves(in_play(), BEN, DI, is_paid=True))
    (bill,) = bills(account, leaver, [DI])
    assert (bill.payments, bill.total) == ((pays(leaver, DI, 75),), -75)
    assert bills(account, BEN, [DI]) == []


def test_each_currency_has_its_own_bill_and_the_stake_goes_to_someone_on_one():
    debts = [pays(BEN, CY, 100, "€"), pays(CY, BEN, 30, "#"), pays(CY, BEN, 200)]
    found = bills(account_of([*owed(*debts), *in_play()]), BEN, [ANN, CY])
    assert {bill.currency: bill.total for bill in found} == {"€": -100, "#": 30, "$": 125}
    assert [bill.stake for bill in found if bill.stake] == [pays(BEN, CY, 75)]


@pytest.mark.parametrize("is_paid", [True, False])
def test_whoever_holds_a_leavers_stake_pays_it_to_the_winner(is_paid):
    account = won_by(leaves(in_play(), BEN, CY, is_paid), ANN)
    promised = set() if is_paid else {pays(BEN, CY, 75)}
    assert set(account.due) == {pays(CY, ANN, 150), pays(DI, ANN, 75), *promised}


def test_a_leaver_who_returns_ends_only_their_own_promise():
    entries = in_play()
    for leaver in (ANN, BEN, CY):
        entries = leaves(entries, leaver, DI, is_paid=False)
    account = account_of([*entries, Entry(Kind.BACK, payer=BEN)])
    assert account.promises == (pays(ANN, DI, 75), pays(CY, DI, 75))
    assert account.gone == {ANN, CY}


def test_coins_go_back_from_a_game_that_is_given_up_and_a_tab_costs_nothing():
    coins = Journal().added(in_play(is_coins=True), 5, 5).summed_up(5)
    assert (coins.night_with_coins_owed, coins.coins_in_all) == (5, (300, "$"))
    assert coins.coins_owed == tuple(pays(0, each, 75) for each in (ANN, BEN, CY, DI))
    tab = account_of([*in_play(), *giving_up(account_of(in_play()))])
    assert (tab.due, tab.coins_owed, tab.open_game) == ((), (), 0)


def test_the_winnings_are_the_whole_pot():
    (entry,) = winning(account_of(in_play()), BEN)
    assert (entry.game, entry.payment) == (7, pays(0, BEN, 300))


def test_a_merge_moves_debts_and_marks_and_drops_those_between_the_two():
    payments = [pays(BEN, ANN, 1), pays(DI, BEN, 2), pays(BEN, CY, 3), pays(ANN, DI, 4)]
    marks = [Entry.of(Kind.PAID, payment) for payment in payments]
    entries = [*owed(*payments, *payments), *marks, Entry(Kind.LEFT, payer=BEN)]
    account = account_of([*entries, Entry(Kind.MERGED, payer=BEN, payee=CY)])
    moved = [pays(CY, ANN, 1), pays(DI, CY, 2), pays(ANN, DI, 4)]
    assert account.due == tuple(reversed(moved))
    assert account.marks == tuple(map(Mark, moved))
    assert account.gone == {CY}


def test_entries_count_from_1_in_each_night_and_the_latest_marks_come_first():
    debt = pays(ANN, BEN, 50)
    journal = Journal().added(owed(debt, debt), 1, 1).added(owed(debt), 2, 2)
    journal = journal.added([Entry.of(Kind.PAID, debt)], 1, 2)
    journal = journal.added([Entry.of(Kind.PAID, debt)], 2, 2)
    journal = journal.added([Entry.of(Kind.FORGIVEN, debt)], 1, 3)
    assert [entry.number for entry in journal.entries[1]] == [1, 2, 3, 4]
    assert [journal.length(night) for night in (1, 2, 3)] == [4, 2, 0]
    found = [(night, mark.is_forgiven) for night, mark in journal.marks]
    assert found == [(1, True), (2, False), (1, False)]
    undone = journal.added([Entry.of(Kind.UNPAID, debt)], 1, 3)
    assert undone.debts == [(1, debt)]
    assert undone.account(1).marks == (Mark(debt, entered_on=2),)


def test_only_payments_of_one_sum_to_one_person_share_a_slide():
    alike = (pays(ANN, DI, 50), pays(BEN, DI, 50))
    other = pays(CY, DI, 50, "€")
    assert alike_together([alike[0], other, alike[1]]) == [alike, (other,)]


def test_a_stake_of_one_cent_is_billed():
    account = account_of(staking(7, Stake(1, "$"), {ANN: 1, BEN: 1}))
    assert [bill.total for bill in bills(account, ANN, [BEN])] == [-1]


def test_undo_takes_back_only_the_payment_that_it_names():
    payments = [pays(BEN, DI, 50), pays(ANN, DI, 50), pays(CY, DI, 50)]
    paid = [*owed(*payments), *(Entry.of(Kind.PAID, each) for each in payments)]
    account = account_of([*paid, Entry.of(Kind.UNPAID, payments[0])])
    assert account.due == (payments[0],)
    assert account.marks == tuple(map(Mark, payments[1:]))


def test_a_bill_takes_off_what_the_leaver_pays_whoever_gets_it():
    account = account_of(owed(pays(BEN, ANN, 1), pays(BEN, CY, 10), pays(DI, BEN, 100)))
    assert [bill.total for bill in bills(account, BEN, [])] == [89]


def test_of_marks_from_one_evening_those_of_the_later_night_come_first():
    journal = Journal()
    for night, debt in enumerate([pays(BEN, CY, 9), pays(ANN, CY, 1)], 1):
        journal = journal.added([*owed(debt), Entry.of(Kind.PAID, debt)], night, 3)
    assert [night for night, _ in journal.marks] == [2, 1]


def test_the_stakes_of_the_thousandth_game_are_found():
    account = account_of(staking(1000, Stake(25, "$"), {ANN: 1}))
    assert account.staked(int("1000")) == {ANN: 25}
