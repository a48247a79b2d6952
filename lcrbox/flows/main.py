"""Runs the top flow, which finds out who is here and then plays one game after another."""

from contextlib import suppress

from lcrbox.flows import menu, opening, people_menu, turn
from lcrbox.flows.dialog import TimedOut, choose, notice, paged, perform, stepped, wait_until_stored
from lcrbox.flows.session import Session
from lcrbox.flows.step import (
    STICK_IN_A_LIST,
    Ending,
    Event,
    Flow,
    Mode,
    Step,
    choosing,
    resting,
)
from lcrbox.money import Journal
from lcrbox.night import actions
from lcrbox.night.actions import Change
from lcrbox.night.guests import ApprovalRequest
from lcrbox.night.questions import About, Answer
from lcrbox.night.snapshot import Loss, Lost
from lcrbox.scenes.menu import AllInThePot, Approval, Blank, Notice, Page, TakeBack
from lcrbox.scenes.table import Paused, Won
from lcrbox.scenes.texts import Topic
from lcrbox.settings.model import Stick

FAULT_SECONDS = 3
# Nobody may be looking when the box starts, so news of damage stays up this long.
DAMAGE_SECONDS = 5 * 60
APPROVAL_SECONDS = 20
# The worst comes first.
LOSS_TOPICS = {
    Lost.EVERYTHING: Topic.GAMES_LOST,
    Lost.MONEY: Topic.SUMS_DAMAGED,
    Lost.TABLE: Topic.TABLE_LOST,
    Lost.GAME: Topic.GAME_DAMAGED,
}


def run(session: Session, fault: str = "", starts_game: bool = False) -> Flow[None]:
    """`fault` names an unexpected error that ended the last run of the flow."""
    if fault:
        yield notice(Topic.FAULT, fault, seconds=FAULT_SECONDS)
    if session.state.has_unrevealed_roll:
        yield from wait_until_stored(session, Blank())
        session.reveal()
    if starts_game:
        yield from opening.open_game(session)
    was_pressed = False
    while True:
        if session.state.storage.losses:
            yield from _tell_of_losses(session.state.storage.losses)
        is_in_play = session.playing and not session.now.everyone_is_away
        if (request := session.state.requests.waiting) and not is_in_play:
            yield from _approve(session, request)
            continue
        with suppress(TimedOut):
            if (yield from _next_part(session, was_pressed)) is Ending.HOLD:
                yield from menu.run(session)
        was_pressed = True


def _next_part(session: Session, was_pressed: bool) -> Flow[Event]:
    """Play whatever the night now calls for. It ends in a hold if someone wants the menu."""
    if session.now.journal.coins_owed:
        return (yield from _coins_back(session, session.now.journal))
    if session.now.everyone_is_away:
        if (ending := (yield resting(Paused()))) is Ending.TAP:
            yield from people_menu.back(session)
        return ending
    if session.playing:
        return (yield from turn.play(session))
    if not session.roster.seats:
        return (yield from opening.count_in(session))
    if session.asks_same_people:
        return (yield from opening.same_people(session))
    if not session.shows_winner:
        return (yield from opening.ready(session, was_pressed))
    if (ending := (yield resting(Won()))) is Ending.TAP:
        yield from opening.start(session)
    return ending


def _tell_of_losses(losses: list[Loss]) -> Flow[None]:
    """One screen names the worst. `lcrbox history` lists them all."""
    told = len(losses)
    worst = min(reversed(losses), key=lambda loss: list(LOSS_TOPICS).index(loss.what))
    news = Notice(LOSS_TOPICS[worst.what], str(worst.number))
    games = {loss.number for loss in losses}
    if worst.what is Lost.GAME and len(games) > 1:
        news = Notice(Topic.GAMES_DAMAGED, str(len(games)))
    yield choosing(Page(news), DAMAGE_SECONDS)
    del losses[:told]


def _coins_back(session: Session, journal: Journal) -> Flow[Event]:
    """The pages repeat until someone says that the coins have been handed back."""
    rows = paged(journal.coins_owed)
    pages = [TakeBack(each, page, len(rows)) for page, each in enumerate(rows, 1)]
    contents: list[AllInThePot | TakeBack] = [AllInThePot(*journal.coins_in_all), *pages]
    index = 0
    while index < len(contents):
        page = Page(contents[index])
        stick = STICK_IN_A_LIST | {Stick.PRESS: Ending.TAP}
        if (ending := (yield resting(page)._replace(stick=stick))) is Ending.HOLD:
            return ending
        index = max(0, stepped(index, ending))
    answers = [Answer.NOT_YET, Answer.COINS_ARE_BACK]
    if (yield from choose(About.COINS_BACK, answers)) is Answer.COINS_ARE_BACK:
        yield from perform(session, actions.CoinsReturned())
    return ending


def _approve(session: Session, request: ApprovalRequest) -> Flow[None]:
    """Only a hold that begins after the question is a yes. The joystick is too easily knocked."""
    scene = Approval(request.about(session.roster.known), request.kind)
    ending = yield Step(scene, APPROVAL_SECONDS, Mode.CHOOSING, Change.PHONES)
    session.state.answer_request(is_yes=ending is Ending.HOLD)
