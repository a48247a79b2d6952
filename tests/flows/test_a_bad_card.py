"""What the box says when its card has lost something, or keeps nothing."""

import pytest

from lcrbox.commands import Sender
from lcrbox.flows.menu import Item
from lcrbox.night.questions import Answer
from lcrbox.night.snapshot import Loss, Lost
from lcrbox.scenes.menu import Notice, Page
from lcrbox.scenes.table import Ready
from lcrbox.scenes.texts import Clearing, Topic
from lcrbox.show.screen.canvas import sprite
from tests import eyes, gallery
from tests.flows.test_menu import with_a_past
from tests.phones import AT_HOME
from tests.table import Card, Players

NOT_SAVED = Page(Notice(Topic.NOT_SAVED))


def has_the_mark(image):
    return bool(eyes.find(image, sprite("unsaved")))


@pytest.mark.parametrize(
    ("lost", "said"),
    [
        ([(Lost.GAME, 7)], "lost game 7. The other games are safe"),
        ([(Lost.GAME, 7), (Lost.GAME, 9), (Lost.GAME, 12)], "lost 3 games"),
        ([(Lost.GAME, 7), (Lost.MONEY, 2), (Lost.TABLE, 3)], "Night 2's sums may be wrong"),
        ([(Lost.TABLE, 3)], "lost who sat where on night 3"),
        ([(Lost.EVERYTHING, 0), (Lost.MONEY, 2)], "lost the stored games, names and debts"),
    ],
)
def test_the_worst_loss_stays_up_until_a_press_and_is_told_once(lost, said):
    card = Card()
    card.losses += [Loss(what, number, "damage") for what, number in lost]
    table = Players(card, players=3)
    table.wait(120)
    assert said in table.text
    table.tap()
    table.until_at(Ready)
    table.tap()
    assert table.view.is_playing


@pytest.mark.slow
def test_every_screen_that_rests_or_offers_something_has_the_mark_only_when_unsaved():
    seen = set()
    for section in gallery.SECTIONS[:-1]:
        for caption, table in section():
            kind = "Approval" if table.showing.asks else type(table.scene).__name__
            if table.frame.lamp and kind not in ("Approval", "Confirmation", "SelfTest"):
                seen.add(kind)
                unsaved = gallery.frame_in("en", table.showing._replace(is_unsaved=True))
                assert has_the_mark(unsaved.image), caption
                assert not has_the_mark(table.frame.image), caption
    assert seen >= {"Choice", "CountPrompt", "Page", "Paused", "Ready", "SamePeople", "Won"}


def test_the_mark_is_on_every_slide_of_a_box_that_shows_its_code_and_goes_by_itself():
    table = Players(players=3, guests="network")
    table.ask(AT_HOME, Sender.PAGES_SERVICE)
    table.storage.is_unsaved = True
    for _ in range(20):
        table.wait(1)
        assert has_the_mark(table.frame.image)
    table.storage.is_unsaved = False
    table.wait(2)
    assert not has_the_mark(table.frame.image)


def pay_one(table):
    table.menu(Item.EARLIER_DEBTS, Clearing.ONE_BY_ONE)
    table.hold()
    return Answer.PAID


def pay_all(table):
    table.menu(Item.EARLIER_DEBTS, Clearing.ALL_PAID)
    table.tap()
    return Answer.YES


def undo(table):
    table.menu(Item.TAKE_BACK)
    table.hold()
    return Answer.YES


def pay_on_leaving(table):
    table.tap()
    table.menu(Item.LEAVE, table.seated[0])
    table.tap()
    return Answer.PAID


def forget(table):
    debtors = table.state.now.journal.people_with_money_due
    table.menu(Item.FORGET, next(each for each in table.seated if each.id not in debtors))
    return Answer.YES


@pytest.mark.parametrize("begin", [pay_one, pay_all, undo, pay_on_leaving, forget])
@pytest.mark.parametrize("fails", [False, True])
def test_the_last_word_waits_for_the_card_and_is_never_done_if_it_failed(begin, fails):
    table = with_a_past()
    answer = begin(table)
    table.said.clear()
    table.storage.busy = True
    table.pick(answer)
    table.wait(5)
    assert not any("DONE" in text for text in table.said)
    table.storage.busy = False
    table.storage.is_unsaved = fails
    table.wait(0.1)
    assert table.is_at(NOT_SAVED) == fails
    if fails:
        table.wait(30)
        assert eyes.shows(table.frame.image, "NOT SAVED")
        table.tap()
        assert not any("DONE" in text for text in table.said)
