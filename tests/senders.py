"""The same change, asked for through the box's menu, the twin or the host's phone."""

import pytest

from lcrbox.flows.menu import Item
from lcrbox.night import actions
from lcrbox.night.questions import Answer, key_of
from lcrbox.scenes.menu import Choice, Computers, Confirmation, DebtPage, Notice, Page, Value
from lcrbox.scenes.texts import Clearing, Heading, PlayFor
from lcrbox.settings import SETTINGS
from tests.phones import Phone

from_every_sender = pytest.mark.parametrize("sender", ["menu", "twin", "host"])
from_every_page = pytest.mark.parametrize("sender", ["twin", "host"])
ENDS_WITH_A_REPORT = (
    actions.Marking | actions.MarkAll | actions.Merge | actions.Forget | actions.ForgetScreens
)


def manager(table, sender):
    """Gives a function of an action and the keys that answer it. That lists what was asked."""
    if sender == "twin":
        return table.converse
    if sender == "host":
        phone = Phone(table, place=table.seated[0].id)
        if table.state.requests.waiting:
            phone.get_a_yes()
        return phone.become_host().converse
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
        case actions.Set({"stake": ""}):
            table.menu(Item.PLAY_FOR, PlayFor.FUN)
        case actions.Set({"stake": typed}):
            kind = PlayFor.CASH if table.showing.settings.pay == "coins" else PlayFor.TAB
            table.menu(Item.PLAY_FOR, kind, Value("stake", SETTINGS["stake"].read(typed)))
        case actions.Set({"players": people}):
            table.menu(Item.PLAYERS)
            table.tap(people)
            table.long_hold()
        case actions.AddComputers(more):
            table.menu(Item.COMPUTERS)
            table.pick(Computers(len(roster.computers) + more, len(roster.seats) + more))
        case actions.Start():
            table.press()
        case actions.Merge(player, into):
            table.menu(Item.MERGE, roster[player], roster[into])
        case actions.Forget(player):
            table.menu(Item.FORGET, roster[player])
        case actions.ForgetScreens():
            table.menu(Item.FORGET_TVS)
        case actions.MarkAll(night, is_forgiven):
            _open_the_debts_of(table, night)
            table.pick(Clearing.ALL_FORGIVEN if is_forgiven else Clearing.ALL_PAID)
        case actions.Marking():
            _mark(table, action)
        case _:
            raise NotImplementedError(action)
    abouts = [_answer(table, key) for key in keys]
    if isinstance(action, ENDS_WITH_A_REPORT):
        _close_the_menu(table)
    return abouts


def _mark(table, action):
    night = action.night or table.view.night.number
    answer = Answer.FORGIVEN if isinstance(action, actions.Forgive) else Answer.PAID
    if isinstance(action, actions.Unpaid):
        table.menu(Item.TAKE_BACK)
        answer = Answer.YES
    elif night == table.view.night.number:
        table.menu(Item.SETTLE_UP)
    else:
        _open_the_debts_of(table, night)
        table.pick(Clearing.ONE_BY_ONE)
    while (table.scene.content.night, *table.scene.content.payments) != (night, action.payment):
        table.tap()
    table.hold()
    table.pick(answer)


def _open_the_debts_of(table, night):
    table.menu(Item.EARLIER_DEBTS)
    while table.scene.heading is Heading.WHICH_NIGHT:
        table.pick(next(each for each in table.scene.options if night in each.numbers))


def _close_the_menu(table):
    table.until(lambda: table.frame.lamp)
    while table.is_at(Page) and isinstance(table.scene.content, DebtPage | Notice):
        table.tap()
    if table.is_in_menu:
        table.pick(Item.RESUME)


def _answer(table, key):
    while table.is_at(Page):
        table.tap()
    about = table.scene.heading
    if table.is_at(Confirmation):
        table.hold()
    else:
        table.pick(next(option for option in table.scene.options if key_of(option) == key))
    return about
