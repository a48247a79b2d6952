"""Runs the menu's items that only show something."""

from lcrbox.errors import Failure
from lcrbox.flows.dialog import CHOICE_SECONDS, MENU_RELIES_ON, notice, paged, read
from lcrbox.flows.step import Ending, Flow, Mode, Odds, OddsJob, Services, Step, choosing
from lcrbox.game import Rules, Table
from lcrbox.night.actions import Change
from lcrbox.night.honours import honours
from lcrbox.night.ledger import alike_together
from lcrbox.night.snapshot import Night
from lcrbox.night.state import State
from lcrbox.scenes import menu
from lcrbox.scenes.base import BLINK_SECONDS
from lcrbox.scenes.menu import ConnectPage, Lesson, Notice, Topic
from lcrbox.settings.model import STICK_PINS

ODDS_TIMEOUT = 120
SECONDS_TO_SCAN = 5 * 60
SELF_TEST_STEP = 0.7
BASICS = (Lesson.ROLL, Lesson.LEFT, Lesson.STAR, Lesson.RIGHT, Lesson.DOT, Lesson.NO_TOKENS)
ENDINGS = {
    Rules.CLASSIC: [Lesson.LAST_ONE_WINS],
    Rules.DOT_TO_WIN: [Lesson.DOTS_WIN],
    Rules.WILD: [Lesson.WILD, Lesson.THREE_WILDS, Lesson.LAST_ONE_WINS],
}


def invite_phones(state: State) -> Flow[bool]:
    """The code stays up while guests join. Only a request for approval interrupts it."""
    invite, pages = state.invite, [ConnectPage.LINK_CODE, ConnectPage.LINK_TYPED]
    if state.settings.guests == "hotspot":
        pages = [ConnectPage.WIFI_CODE, ConnectPage.WIFI_TYPED, *pages, ConnectPage.MOBILE_DATA]
    if invite and invite.trouble:  # Every page would show the same message.
        pages = pages[:1]
    if invite and invite.unknown_country:
        pages.insert(0, ConnectPage.UNKNOWN_COUNTRY)
    yield from read(pages, SECONDS_TO_SCAN, Change.REQUEST)
    return True


def debts(night: Night | None) -> list[menu.Debt]:
    if not night:
        return []
    groups = alike_together(night.ledger.payments())
    return [menu.Debt(night, group, page, len(groups)) for page, group in enumerate(groups, 1)]


def scores(state: State) -> Flow[None]:
    if ranking := state.now.ledger.ranking():
        rows = [(state.roster[player_id], won) for player_id, won in ranking]
        wins = [menu.Wins(page, most=rows[0][1]) for page in paged(rows)]
        yield from read([*wins, menu.Records(), *debts(state.now.night), *honours(state.now.night)])
    elif unpaid := debts(state.now.night):
        yield from read(unpaid)
    elif unpaid := debts(state.now.last_night):
        yield from read([Notice(Topic.LAST_NIGHT), *unpaid])
    else:
        yield notice(Topic.NO_WINS)


def last_rolls(state: State) -> Flow[None]:
    if (game := state.view.game) and game.rolls:
        yield from read(menu.PastRoll(ago) for ago in range(len(game.rolls)))
    else:
        yield notice(Topic.NO_ROLLS)


def how_to_play(state: State) -> Flow[None]:
    rules = state.playing.game.start.rules if state.playing else state.settings.rules
    yield from read([*BASICS, *ENDINGS[rules]])


def check_dice(state: State) -> Flow[None]:
    if not (latest := state.now.latest):
        yield notice(Topic.NO_DICE_TO_CHECK)
        return
    fingerprint, seed = menu.Fingerprint(latest.game.fingerprint), latest.game.seed
    if state.playing:
        yield from read([fingerprint, Notice(Topic.SEED_IS_SECRET)])
    else:
        digits, code = menu.RevealedSeed(seed.hex()), menu.RevealedSeed(seed.hex(), as_code=True)
        yield from read([fingerprint, digits, code])


def odds(state: State, services: Services) -> Flow[None]:
    """The odds are of the game in play, or else of the next."""
    players, rules, tokens, *_ = state.next_game
    if state.playing:
        players, table = state.view.players, state.playing.game.table
    elif len(players) > 1 and (first := state.who_starts()):
        table = Table((tokens,) * len(players), first, rules=rules, starting_tokens=tokens)
    else:
        yield notice(Topic.EVEN_ODDS, seconds=4)
        return
    try:
        found = yield from _wait_for_odds(services.start_odds(table))
    except Failure as failure:
        yield notice(Topic.ODDS_FAILED, str(failure), seconds=4)
        return
    if found:
        rows = list(zip(players, found.win, strict=True))
        yield from read(menu.Chances(page, max(found.win), found.exact) for page in paged(rows))


def _wait_for_odds(job: OddsJob) -> Flow[Odds | None]:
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


def self_test(state: State) -> Flow[None]:
    for step in menu.self_test_steps(state.settings):
        yield Step(step, SELF_TEST_STEP * (4 if step.part in ("ring", "border") else 1))
    for step in menu.switch_tests(STICK_PINS if state.settings.board == "bonnet" else ()):
        yield Step(step, CHOICE_SECONDS, Mode.CHOOSING, stick={STICK_PINS[step.pin]: Ending.TAP})
    yield from read([Notice(Topic.TEST_THE_BUTTON)])
