"""Runs the menu's items that only show something."""

from typing import TYPE_CHECKING

from lcrbox.errors import Failure
from lcrbox.flows.dialog import CHOICE_SECONDS, MENU_RELIES_ON, choose, notice, paged, read
from lcrbox.flows.money_menu import debt_pages, nights_with_debts
from lcrbox.flows.session import Session
from lcrbox.flows.step import Ending, Flow, Mode, Step, choosing
from lcrbox.game import Table
from lcrbox.night.actions import Change
from lcrbox.night.guests import Trouble
from lcrbox.scenes import menu
from lcrbox.scenes.base import BLINK_SECONDS
from lcrbox.scenes.menu import ConnectPage, Notice
from lcrbox.scenes.texts import Heading, Lesson, Topic
from lcrbox.settings.model import STICK_PINS
from lcrbox.standings import Period, rankings

if TYPE_CHECKING:
    from lcrbox.odds import Odds
    from lcrbox.odds.job import OddsJob

ODDS_TIMEOUT = 120
SECONDS_TO_SCAN = 5 * 60
SELF_TEST_STEP = 0.7
# Scores has the debts of only so many earlier nights, so that tapping through it comes to an end.
NIGHTS_IN_SCORES = 3
BASICS = (Lesson.ROLL, Lesson.LEFT, Lesson.STAR, Lesson.RIGHT, Lesson.DOT, Lesson.NO_TOKENS)


def invite_phones(session: Session) -> Flow[bool]:
    """Show how to join by phone.

    The code stays up while guests join. Only a request for approval interrupts it.
    """
    invite = session.invite
    pages = [ConnectPage.LINK_CODE, ConnectPage.LINK_TYPED]
    if session.settings.guests == "hotspot":
        pages = [ConnectPage.WIFI_CODE, ConnectPage.WIFI_TYPED, *pages, ConnectPage.MOBILE_DATA]
    if invite and invite.trouble not in (None, Trouble.STARTING):
        # Every page would show the same message.
        pages = pages[:1]
    yield from read(pages, SECONDS_TO_SCAN, Change.REQUEST)
    return True


def scores(session: Session) -> Flow[None]:
    """Show tonight's wins, records and debts, and then what is open from earlier nights."""
    now = session.now
    pages: list[menu.Content] = []
    if ranking := now.scores.ranking():
        rows = [(now.roster[player_id], won) for player_id, won in ranking]
        pages += [menu.Wins(page, most=rows[0][1]) for page in paged(rows)]
        pages.append(menu.NightRecords())
    pages += debt_pages(now, now.night.number)
    pages += now.scores.honours()
    nights = nights_with_debts(now)
    for night in nights[:NIGHTS_IN_SCORES]:
        pages += debt_pages(now, night)
    if len(nights) > NIGHTS_IN_SCORES:
        pages.append(Notice(Topic.MORE_EARLIER_DEBTS))
    if pages:
        yield from read(pages)
    else:
        yield notice(Topic.NO_WINS)


def standings(session: Session) -> Flow[None]:
    """Show the champion, and then one period's wins beside its luck, and its money."""
    view = session.view
    period = yield from choose(Heading.STANDINGS, view.periods, len(view.periods) - 1)
    people = session.roster.players if period is Period.TONIGHT else session.roster.known.named
    rows = [row for row in rankings.standings(view.totals, people, period) if row.games]
    if not rows:
        yield notice(Topic.NO_STANDINGS)
        return
    pages: list[menu.Content] = [menu.Champion()] if view.champion else []
    for page in paged(rows):
        pages.append(menu.Ranking(period, page))
        if with_money := tuple(row for row in page if row.net):
            pages.append(menu.Winnings(with_money))
    yield from read(pages)


def last_rolls(session: Session) -> Flow[None]:
    """Show the recent rolls, the latest first."""
    if (game := session.view.game) and game.rolls:
        yield from read(menu.PastRoll(ago) for ago in range(len(game.rolls)))
    else:
        yield notice(Topic.NO_ROLLS)


def how_to_play(session: Session) -> Flow[None]:
    """Show the rules of the game in play, or else of the next."""
    rules = session.playing.game.start.rules if session.playing else session.settings.rules
    wilds = [Lesson.WILD, Lesson.THREE_WILDS] if rules.has_wilds else []
    ending = Lesson.DOTS_WIN if rules.needs_dots else Lesson.LAST_ONE_WINS
    yield from read([*BASICS, *wilds, ending])


def check_dice(session: Session) -> Flow[None]:
    """Show the latest game's fingerprint, and its seed once it is over."""
    if not (latest := session.now.latest):
        yield notice(Topic.NO_DICE_TO_CHECK)
        return
    fingerprint = menu.Fingerprint(latest.game.fingerprint)
    seed = latest.game.seed
    if session.playing:
        yield from read([fingerprint, Notice(Topic.SEED_IS_SECRET)])
    else:
        digits = menu.RevealedSeed(seed.hex())
        code = menu.RevealedSeed(seed.hex(), as_code=True)
        yield from read([fingerprint, digits, code])


def odds(session: Session) -> Flow[None]:
    """Show each player's chance of winning.

    The odds are of the game in play, or else of the next.
    """
    players, rules, tokens, *_ = session.next_game
    if session.playing:
        players = session.view.players
        table = session.playing.game.table
    elif len(players) > 1 and (first := session.state.who_starts()):
        table = Table((tokens,) * len(players), first, rules=rules, starting_tokens=tokens)
    else:
        yield notice(Topic.EVEN_ODDS, seconds=4)
        return
    try:
        found = yield from _wait_for_odds(session.services.start_odds(table))
    except Failure as failure:
        yield notice(Topic.ODDS_FAILED, str(failure), seconds=4)
        return
    if found:
        rows = list(zip(players, found.win, strict=True))
        yield from read(menu.Chances(page, max(found.win), found.exact) for page in paged(rows))


def _wait_for_odds(job: "OddsJob") -> "Flow[Odds | None]":
    """Return None if someone presses first, or if it takes too long."""
    page = menu.Page(Notice(Topic.WORKING_OUT_ODDS))
    working = choosing(page, BLINK_SECONDS, MENU_RELIES_ON)
    try:
        for _ in range(int(ODDS_TIMEOUT / BLINK_SECONDS)):
            if (found := job.result()) or (yield working) is not Ending.TIME:
                return found
        return None
    finally:
        job.cancel()


def self_test(session: Session) -> Flow[None]:
    """Try each output in turn, and then ask for each switch."""
    for step in menu.self_test_steps(session.settings):
        seconds = 4 * SELF_TEST_STEP if step.part in ("ring", "border") else SELF_TEST_STEP
        yield Step(step, seconds)
    pins = STICK_PINS if session.settings.board == "bonnet" else ()
    for step in menu.switch_tests(pins):
        yield Step(step, CHOICE_SECONDS, Mode.CHOOSING, stick={STICK_PINS[step.pin]: Ending.TAP})
    yield from read([Notice(Topic.TEST_THE_BUTTON)])
