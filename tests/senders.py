"""The same change, asked for through the box's menu, the twin or the host's phone."""

import pytest

from lcrbox.night import actions
from lcrbox.night.questions import Answer, key_of
from lcrbox.scenes.menu import Choice, Confirmation, Debt, Heading, Item, Page, Setting, Value
from lcrbox.settings import SETTINGS
from tests.phones import Phone

from_every_sender = pytest.mark.parametrize("sender", ["menu", "twin", "host"])
from_every_page = pytest.mark.parametrize("sender", ["twin", "host"])


def manager(table, sender):
    """Gives a function of an action and the keys that answer it. That lists what was asked."""
    if sender == "twin":
        return table.converse
    if sender == "host":
        return Phone(table, place=table.seated[0].id).become_host().converse
    return lambda action, *keys: through_the_menu(table, action, keys)


def through_the_menu(table, action, keys):
    table.until(lambda: table.frame.lamp)
    roster = table.view.night.roster
    match action:
        case actions.Leave(player):
            table.menu(Item.LEAVE, roster[player])
        case actions.Away(player):
            table.menu(Item.AWAY, roster[player])
        case actions.Back(player):
            table.menu(Item.BACK if player in roster.seats else Item.JOIN, roster[player])
            if table.is_at(Choice) and table.scene.heading is Heading.TO_WHOSE_LEFT:
                table.hold()
        case actions.GiveUp():
            table.menu(Item.NEW_GAME)
        case actions.NewNight():
            table.menu(Item.NEW_NIGHT)
        case actions.Set({"stake": typed}):
            table.menu(Setting("stake"), Value("stake", SETTINGS["stake"].read(typed)))
        case actions.Paid(payment):
            place = table.view.night.ledger.payments().index(payment)
            table.menu(Item.SETTLE_UP)
            table.tap(place)
            table.hold()
            table.pick(Answer.PAID)
            while table.is_at(Page) and isinstance(table.scene.content, Debt):
                table.tap()
            if table.is_in_menu:
                table.pick(Item.RESUME)
    return [_answer(table, key) for key in keys]


def _answer(table, key):
    while table.is_at(Page):
        table.tap()
    about = table.scene.heading
    if table.is_at(Confirmation):
        table.hold()
    else:
        table.pick(next(option for option in table.scene.options if key_of(option) == key))
    return about
