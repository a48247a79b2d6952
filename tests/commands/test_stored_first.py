"""A change is shown and answered only once the card has it, or has failed to take it."""

import pytest

from lcrbox.commands import Claim, Command, Sender
from lcrbox.flows.menu import Item
from lcrbox.money import Payment
from lcrbox.night.actions import Add, Forgive, Paid, Rename, Set
from lcrbox.night.questions import Answer
from tests.phones import Phone
from tests.table import Card, Players
from tests.web.test_views import Told

ANN, BEN, CY = 1, 2, 3
BENS_DEBT = Payment(BEN, ANN, 300, "$")


class SlowCard(Card):
    """Once it `is_slow`, it is busy from each save until the test lets it finish."""

    is_slow = False

    def save(self, snapshot):
        super().save(snapshot)
        self.busy = self.is_slow


@pytest.fixture
def table():
    table = Players(SlowCard(), names=["Ann", "Ben", "Cy"], stake=1, guests="network")
    Phone(table, key="host").converse(Claim("", ANN))
    Phone(table, key="host").become_host()
    table.play_a_game(winner=table.seated[0])
    return table


@pytest.mark.parametrize(
    ("sender", "phone", "request_"),
    [
        (Sender.TWIN, "", Paid(BENS_DEBT)),
        (Sender.PHONE, "host", Paid(BENS_DEBT)),
        (Sender.PHONE, "host", Forgive(BENS_DEBT)),
        (Sender.TWIN, "", Set({"players": 5})),
        (Sender.TWIN, "", Rename(CY, "Cyril")),
        (Sender.PHONE, "new", Claim("Di")),
    ],
)
def test_a_change_is_shown_only_once_stored_and_is_answered_after_that(
    table, sender, phone, request_
):
    told = Told(table)
    before = dict(told)
    events = []
    table.watchers.append(lambda frame: events.append("frame"))
    table.storage.is_slow = True
    table.loop.send(Command(sender, request_, events.append, phone))
    table.wait(5)
    assert (events, told) == ([], before)
    table.storage.busy = False
    table.wait(1, until=lambda: None in events)
    assert events == ["frame", None]
    assert told != before


def test_a_mark_from_the_menu_is_shown_only_once_stored(table):
    told = Told(table)
    table.menu(Item.SETTLE_UP)
    table.hold()
    table.storage.is_slow = True
    table.pick(Answer.PAID)
    table.wait(5)
    assert BENS_DEBT not in table.state.now.account.due
    assert (BENS_DEBT in table.view.account.due, told["night"]["paid"]) == (True, [])
    table.storage.busy = False
    table.wait(0.1)
    assert len(told["night"]["paid"]) == 1


def test_a_refusal_does_not_give_away_a_change_that_is_not_yet_stored(table):
    replies = []
    table.storage.is_slow = True
    for _ in range(2):
        table.loop.send(Command(Sender.TWIN, Paid(BENS_DEBT), replies.append))
        table.wait(1)
    assert replies == []
    table.storage.busy = False
    table.wait(0.1)
    assert list(map(str, replies)) == ["None", "that payment is not due"]


def test_a_fault_does_not_show_a_change_early():
    table = Players(SlowCard(), players=3, survives_faults=True)
    table.storage.is_slow = True
    table.loop.send(Command(Sender.TWIN, Set({"players": 5})))
    table.loop.send(Command(Sender.TWIN, Add(None)))
    table.wait(1)
    assert len(table.seated) == 3


def test_a_change_that_could_not_be_stored_is_shown_as_unsaved_before_it_is_answered(table):
    told = Told(table)
    seen = []
    table.storage.is_slow = True
    table.loop.send(Command(Sender.TWIN, Paid(BENS_DEBT), lambda _: seen.append(told["night"])))
    table.wait(1)
    table.storage.is_unsaved = True
    table.storage.busy = False
    table.wait(0.1)
    assert [(night["unsaved"], len(night["paid"])) for night in seen] == [(True, 1)]
    table.storage.is_unsaved = False
    table.wait(3)
    assert not told["night"]["unsaved"]
