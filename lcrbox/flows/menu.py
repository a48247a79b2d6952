"""Runs the menu. It lists the likeliest items first, and all items in groups under More."""

from collections.abc import Callable
from enum import unique

from lcrbox.flows import info_pages, money_menu, naming, people_menu, settings_menu
from lcrbox.flows.dialog import choose, confirm, notice, perform
from lcrbox.flows.session import Session, Stage
from lcrbox.flows.step import Flow
from lcrbox.night import actions
from lcrbox.scenes.menu import SettingItem
from lcrbox.scenes.texts import Group, Heading, Label, Outcome, Topic
from lcrbox.settings import SETTINGS
from lcrbox.translatable import N_

LANGUAGE = SettingItem("language")
VOICE = SettingItem("voice")
SHUTDOWN_SECONDS = 60


def _give_up(session: Session) -> Flow[bool]:
    yield from perform(session, actions.GiveUp())
    return True


def _new_night(session: Session) -> Flow[bool]:
    yield from perform(session, actions.NewNight())
    return True


def _power_off(session: Session) -> Flow[bool]:
    outcome = Outcome.GAME_WAITS if session.playing else Outcome.NIGHT_ENDS
    if session.state.storage.is_unsaved:
        outcome = Outcome.NOTHING_IS_SAVED
    if (yield from confirm(Heading.POWER_OFF, outcome, session.now.account.due)):
        if not session.playing:
            yield from perform(session, actions.EndNight())
        # A card that was failing gets one more try.
        session.state.save()
        while session.state.storage.busy:
            yield notice(Topic.SAVING, seconds=0.1)
        session.services.power_off()
        yield notice(Topic.SHUTTING_DOWN, seconds=SHUTDOWN_SECONDS)
        yield notice(Topic.STILL_ON, seconds=5)
    return True


@unique
class Item(Label):
    """The menu's items. Each has its words, its group, its flow, and when it is offered.

    The menu closes if the flow returns True, and otherwise it is shown again. A setting needs no
    item, as its own row gives its group.
    """

    # Each row is: text, detail, group, flow, and perhaps a test of whether it is offered.
    RESUME = N_("Resume")
    MORE = (N_("More"), N_("settings and the rest"))

    JOIN = (
        N_("Join"),
        N_("from the next game"),
        Group.PEOPLE,
        people_menu.join,
        people_menu.can_join,
    )
    LEAVE = (
        N_("Leave"),
        N_("and settle up"),
        Group.PEOPLE,
        people_menu.leave,
        lambda session: session.now.people,
    )
    # Translators: an item of the menu, for someone who steps away from the table.
    AWAY = (
        N_("Away"),
        N_("the box rolls for you"),
        Group.PEOPLE,
        people_menu.away,
        people_menu.present,
    )
    BACK = (
        N_("Back"),
        N_("roll for yourself again"),
        Group.PEOPLE,
        people_menu.back,
        people_menu.has_someone_away,
    )
    NAMES = (
        N_("Names"),
        N_("pick or spell one"),
        Group.PEOPLE,
        naming.name_someone,
        lambda session: session.roster.people,
    )
    # Translators: the small line must follow both "One more" and "One fewer".
    ONE_MORE = (
        N_("One more"),
        N_("than was counted"),
        Group.PEOPLE,
        people_menu.one_more,
        people_menu.can_correct_count,
    )
    ONE_FEWER = (
        N_("One fewer"),
        N_("than was counted"),
        Group.PEOPLE,
        people_menu.one_fewer,
        people_menu.can_correct_count,
    )
    PLAYERS = (N_("Players"), N_("count in again"), Group.PEOPLE, people_menu.recount)
    COMPUTERS = (N_("Computers"), "{computers}", Group.PEOPLE, people_menu.computers)
    PHONES = (
        N_("Phones"),
        N_("the code to join"),
        Group.PEOPLE,
        info_pages.invite_phones,
        lambda session: session.invite,
    )
    FORGET_TVS = (
        N_("Forget TVs"),
        N_("they need the code again"),
        Group.PEOPLE,
        people_menu.forget_tvs,
        lambda session: session.now.guests.screens,
    )
    MERGE = (
        N_("Merge"),
        N_("two who are one person"),
        Group.PEOPLE,
        people_menu.merge,
        people_menu.can_merge,
    )
    FORGET = (
        N_("Forget"),
        N_("erase someone's name"),
        Group.PEOPLE,
        people_menu.forget,
        people_menu.knows_a_name,
    )
    NEW_GAME = (N_("New game"), N_("or just stop this one"), Group.GAME, _give_up)
    LAST_ROLLS = (N_("Last rolls"), N_("what did I roll?"), Group.GAME, info_pages.last_rolls)
    ODDS = (N_("Odds"), N_("as the table stands"), Group.GAME, info_pages.odds)
    PLAY_FOR = (N_("Play for"), N_("fun, sweets or money"), Group.MONEY, settings_menu.play_for)
    SETTLE_UP = (
        N_("Settle up"),
        N_("hold a payment to mark it"),
        Group.MONEY,
        money_menu.settle_up,
        lambda session: session.now.account.due,
    )
    EARLIER_DEBTS = (
        N_("Old debts"),
        N_("from earlier nights"),
        Group.MONEY,
        money_menu.earlier_debts,
        lambda session: session.now.earlier_debts,
    )
    TAKE_BACK = (
        N_("Undo"),
        N_("a payment that you marked"),
        Group.MONEY,
        money_menu.take_back,
        lambda session: session.now.journal.marks,
    )
    SCORES = (N_("Scores"), N_("tonight"), Group.TONIGHT, info_pages.scores)
    STANDINGS = (
        N_("Standings"),
        N_("who has won most"),
        Group.TONIGHT,
        info_pages.standings,
        lambda session: session.now.totals.records.games,
    )
    NEW_NIGHT = (N_("New night"), N_("clear the scores"), Group.TONIGHT, _new_night)
    POWER_OFF = (N_("Power off"), "", Group.TONIGHT, _power_off)
    HOW_TO_PLAY = (N_("How to play"), "", Group.HELP, info_pages.how_to_play)
    CHECK_DICE = (N_("Check dice"), N_("fingerprint and seed"), Group.HELP, info_pages.check_dice)
    SELF_TEST = (N_("Self-test"), N_("lights, lamp and buzzer"), Group.HELP, info_pages.self_test)

    def __init__(
        self,
        text: str,
        detail: str = "",
        group: Group | None = None,
        flow: Callable[[Session], Flow[bool | None]] | None = None,
        is_offered: Callable[[Session], object] = lambda session: True,
    ) -> None:
        super().__init__(text, detail)
        self.group = group
        self.flow = flow
        self.is_offered = is_offered


MenuEntry = Item | SettingItem
# These only show something, so they come after the settings of their group.
LAST_IN_THEIR_GROUP = (Item.LAST_ROLLS, Item.ODDS)


def run(session: Session) -> Flow[None]:
    """Show the menu until someone resumes, or an item closes it."""
    heading: Heading | Group = Heading.MENU
    while True:
        entry = yield from choose(heading, _entries_under(heading, session))
        if entry is Item.MORE:
            heading = Heading.MORE
        elif isinstance(entry, Group):
            heading = entry
        elif isinstance(entry, SettingItem):
            if (yield from settings_menu.setting(session, entry.key)):
                return
        elif entry.flow is None or (yield from entry.flow(session)):  # This is Resume.
            return


def group_of(entry: MenuEntry) -> Group | None:
    """Return the list under More that has this entry."""
    if isinstance(entry, Item):
        return entry.group
    return Group.__members__.get(SETTINGS[entry.key].group.upper())


def _entries_under(heading: Heading | Group, session: Session) -> list[MenuEntry | Group]:
    if heading is Heading.MORE:
        return [Item.RESUME, *Group]
    if heading is Heading.MENU:
        entries = [*_top_entries(session), Item.MORE]
    else:
        every: list[MenuEntry] = [*Item, *map(SettingItem, SETTINGS)]
        every.sort(key=lambda entry: entry in LAST_IN_THEIR_GROUP)
        entries = [Item.RESUME, *(entry for entry in every if group_of(entry) is heading)]
    return [entry for entry in entries if _is_offered(entry, session)]


def _is_offered(entry: MenuEntry, session: Session) -> bool:
    if isinstance(entry, Item):
        return bool(entry.is_offered(session))
    return settings_menu.has_an_effect(session, entry.key)


def _top_entries(session: Session) -> list[MenuEntry]:
    """The order keeps each common job to a few presses. A test counts them."""
    people = session.roster.people
    corrections = [Item.ONE_MORE, Item.ONE_FEWER]
    if session.playing:
        absence = Item.BACK if any(map(session.roster.is_away, people)) else Item.AWAY
        rest = [absence, Item.LEAVE, Item.JOIN, Item.POWER_OFF, *corrections, Item.PHONES]
        if session.stage is Stage.RESUMED:
            return [Item.NEW_NIGHT, Item.RESUME, *rest]
        return [Item.RESUME, Item.LAST_ROLLS, *rest]
    if not session.roster.seats:
        rest = [Item.SCORES, Item.SETTLE_UP, Item.EARLIER_DEBTS, Item.PHONES, Item.POWER_OFF]
        return [Item.RESUME, LANGUAGE, VOICE, Item.HOW_TO_PLAY, *rest]
    if not session.now.scores.games:
        rest = [Item.BACK, Item.LEAVE, Item.PHONES, Item.POWER_OFF, Item.EARLIER_DEBTS]
        return [Item.RESUME, *corrections, Item.PLAY_FOR, LANGUAGE, Item.JOIN, VOICE, *rest]
    rest = [Item.POWER_OFF, *corrections, Item.SCORES, Item.SETTLE_UP, Item.PHONES]
    rest.append(Item.EARLIER_DEBTS)
    return [Item.RESUME, Item.BACK, Item.JOIN, Item.LEAVE, Item.PLAY_FOR, *rest]
