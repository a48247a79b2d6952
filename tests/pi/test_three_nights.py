"""Three nights for money, by the button's pin alone, read from the display's end of the bus."""

import json
import shutil
from collections import Counter
from contextlib import closing, contextmanager

from lcrbox.flows.menu import Item
from lcrbox.night.questions import Answer
from lcrbox.scenes.menu import Page
from lcrbox.scenes.texts import Clearing
from lcrbox.show.screen.font import Size
from lcrbox.store import Store
from tests import eyes
from tests.pins import wired
from tests.table import Flushed, Players

NAMES = ["Ann", "Ben", "Cy", "Di"]
LATECOMER = "Player 5"
# In the classic game everyone stakes three tokens, and the winner takes them all.
DOLLARS_A_GAME = 3
# These are the parts of a payment's page.
AMOUNT = (0, 0, 80, 16)
PAYER = (0, 16, 128, 36)
PAYEE = (0, 45, 128, 64)


@contextmanager
def plugged_in(bench, folder):
    """The plug is pulled at the end: the card keeps only what it had before the store closed."""
    at_the_cut = folder.with_name("at the cut")
    with closing(Store(folder)) as store:
        table = Players(Flushed(store), names=NAMES, stake=1, pace="fast")
        with wired(table):
            table.edge = bench.edge
            yield table
        shutil.copytree(folder, at_the_cut)
    shutil.rmtree(folder)
    at_the_cut.rename(folder)
    bench.screen.lose_power()


def longest_shown(picture, part, texts):
    area = picture.crop(part)
    sizes = (Size.LARGE, Size.NARROW)
    return max((text for text in texts for size in sizes if eyes.shows(area, text, size)), key=len)


def read_payments(bench, table):
    """Tap through the pages, and give each payer, payee and sum in dollars that is on the glass."""
    names = [*NAMES, LATECOMER, f"{LATECOMER} (night 2)"]
    payments = []
    while table.is_at(Page):
        picture = bench.screen.picture()
        amount = longest_shown(picture, AMOUNT, [f"${dollars}" for dollars in range(1, 40)])
        payer = longest_shown(picture, PAYER, names)
        payee = longest_shown(picture, PAYEE, names)
        payments.append((payer, payee, int(amount[1:])))
        table.tap()
    table.pick(Item.RESUME)
    table.until(lambda: bench.lamp)
    return payments


def tonights_payments(bench, table):
    table.menu(Item.SETTLE_UP)
    return read_payments(bench, table)


def open_old_debts(table, night):
    table.menu(Item.EARLIER_DEBTS)
    if len(table.scene.options) == 2:
        table.tap(2 - night)
        table.hold()


def old_payments(bench, table, night):
    open_old_debts(table, night)
    table.pick(Clearing.ONE_BY_ONE)
    assert eyes.shows(bench.screen.picture(), f"NIGHT {night}")
    return read_payments(bench, table)


def net(payments):
    dollars = Counter()
    for payer, payee, amount in payments:
        dollars[payer] -= amount
        dollars[payee] += amount
    return {name: amount for name, amount in dollars.items() if amount}


def by_the_rules(games):
    """Each loser pays the winner their stake."""
    assert {(game["status"], game["stake_cents"]) for game in games} == {("won", 100)}
    return [
        (name, game["names"][game["winner"] - 1], DOLLARS_A_GAME)
        for game in games
        for name in game["names"]
    ]


def win(table, name):
    table.play_a_game(winner=table.seated[table.names.index(name)])
    table.until(lambda: table.frame.lamp)


def leave(bench, table, name, answer):
    """Gives the first page of their bill."""
    table.menu(Item.LEAVE, table.seated[table.names.index(name)])
    bill = bench.screen.picture()
    while table.is_at(Page):
        table.tap()
    table.pick(answer)
    table.until(lambda: bench.lamp)
    return bill


def power_off(table):
    table.menu(Item.POWER_OFF)
    table.hold()
    assert table.powered_off


def test_the_first_nights_debt_is_settled_on_the_third(bench, tmp_path, lcrbox):
    def games():
        return json.loads(lcrbox("history", "--json").out)

    folder = tmp_path / "state"

    # Night 1. Ann wins twice and Ben once, and nobody pays.
    with plugged_in(bench, folder) as table:
        for winner in ("Ann", "Ben", "Ann"):
            win(table, winner)
        first = tonights_payments(bench, table)
        power_off(table)
    assert net(first) == net(by_the_rules(games())) == {"Ann": 15, "Ben": 3, "Cy": -9, "Di": -9}

    # Night 2. Someone comes late, and Di pays and leaves in mid-game. Then the power fails.
    with plugged_in(bench, folder) as table:
        win(table, "Cy")
        table.menu(Item.JOIN, table.seated[3])
        table.until(lambda: bench.lamp)
        table.choose_dice(winner=table.seated[4])
        table.tap(3)
        bill = leave(bench, table, "Di", Answer.PAID)
        assert eyes.shows(bill, "PAY $6")
        assert eyes.shows(bill, "THIS GAME'S STAKE")
        assert eyes.shows(bill, "CY")
        before_the_cut = (table.text, table.game.rolls)
    with plugged_in(bench, folder) as table:
        assert table.text.startswith(before_the_cut[0])
        assert table.game.rolls == before_the_cut[1]
        table.rush_to_the_end()
        second = tonights_payments(bench, table)
        assert old_payments(bench, table, 1) == first
        power_off(table)
    in_cash = ("Cy", "Di", 6)
    assert net(second) == net([*by_the_rules(games()[3:]), in_cash])
    assert net(second) == {"Ann": -6, "Ben": -6, LATECOMER: 12}

    # Night 3. Ben wins, and then the first night is paid. The other two are left as they were.
    with plugged_in(bench, folder) as table:
        win(table, "Ben")
        third = tonights_payments(bench, table)
        assert old_payments(bench, table, 1) == first
        open_old_debts(table, 1)
        table.pick(Clearing.ALL_PAID)
        table.hold()
        table.pick(Answer.YES)
        assert eyes.shows(bench.screen.picture(), "ALL OF IT IS SETTLED")
    assert net(third) == net(by_the_rules(games()[5:]))

    with plugged_in(bench, folder) as table:
        table.menu(Item.EARLIER_DEBTS)
        assert table.scene.heading.numbers == (2,)
        table.skip(20)
        later = [(payer, f"{payee} (night 2)", dollars) for payer, payee, dollars in second]
        assert old_payments(bench, table, 2) == later
        assert tonights_payments(bench, table) == third
    assert lcrbox("verify").status == 0


def test_a_card_that_is_not_saving_costs_a_resting_display_no_more_bytes(bench):
    sent = []
    for is_unsaved in (False, True):
        table = Players(names=NAMES)
        table.storage.is_unsaved = is_unsaved
        with wired(table):
            table.wait(10)
            before = bench.screen.bytes_sent
            table.wait(15)
            sent.append(bench.screen.bytes_sent - before)
    assert 0 < sent[1] <= sent[0]
