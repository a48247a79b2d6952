"""Runs the top flow, which finds out who is here and then plays one game after another."""

from contextlib import suppress

from lcrbox.flows import menu, opening, people_menu, turn
from lcrbox.flows.dialog import TimedOut, choose, notice, paged, perform, stepped
from lcrbox.flows.step import (
    STICK_IN_A_LIST,
    Ending,
    Event,
    Flow,
    Mode,
    Services,
    Step,
    choosing,
    resting,
)
from lcrbox.night import actions
from lcrbox.night.actions import Change
from lcrbox.night.guests import Request
from lcrbox.night.questions import About, Answer
from lcrbox.night.snapshot import CoinsBack
from lcrbox.night.state import State
from lcrbox.scenes.menu import Approval, Blank, Notice, Page, TakeBack, Topic
from lcrbox.scenes.table import Paused, Won
from lcrbox.settings.model import Stick

FAULT_SECONDS = 3
# Nobody may be looking when the box starts, so news of damage stays up this long.
DAMAGE_SECONDS = 5 * 60
APPROVAL_SECONDS = 20


def run(state: State, services: Services, fault: str = "", starts_game: bool = False) -> Flow[None]:
    """`fault` names an unexpected error that ended the last run of the flow."""
    if fault:
        yield notice(Topic.FAULT, fault, seconds=FAULT_SECONDS)
    if state.has_unrevealed_roll:
        yield from turn.wait_until_stored(state, Blank())
        state.reveal()
    if starts_game:
        yield from opening.open_game(state)
    if damage := state.now.damage:
        topic = Topic.SUMS_DAMAGED if damage.touches_sums else Topic.GAME_DAMAGED
        if damage.touches_sums or damage.game:
            yield choosing(Page(Notice(topic, str(damage.game))), DAMAGE_SECONDS)
        state.dismiss_damage()
    was_pressed = False
    while True:
        if request := state.requests.waiting:
            yield from _approve(state, request)
            continue
        with suppress(TimedOut):
            if (yield from _next_part(state, was_pressed)) is Ending.HOLD:
                yield from menu.run(state, services)
        was_pressed = True


def _next_part(state: State, was_pressed: bool) -> Flow[Event]:
    """Play whatever the night now calls for. It ends in a hold if someone wants the menu."""
    if coins := state.now.coins_back:
        return (yield from _coins_back(state, coins))
    if state.now.everyone_is_away:
        if (ending := (yield resting(Paused()))) is Ending.TAP:
            yield from people_menu.back(state)
        return ending
    if state.playing:
        return (yield from turn.play(state))
    if not state.roster.seats:
        return (yield from opening.count_in(state))
    if state.asks_same_people:
        return (yield from opening.same_people(state))
    if not state.shows_winner:
        return (yield from opening.ready(state, was_pressed))
    if (ending := (yield resting(Won()))) is Ending.TAP:
        yield from opening.start(state)
    return ending


def _coins_back(state: State, coins: CoinsBack) -> Flow[Event]:
    """The pages repeat until someone says that the coins have been handed back."""
    pages, index = paged(coins.rows), 0
    while index < len(pages):
        page = Page(TakeBack(pages[index], coins.currency, index + 1, len(pages)))
        stick = STICK_IN_A_LIST | {Stick.PRESS: Ending.TAP}
        if (ending := (yield resting(page)._replace(stick=stick))) is Ending.HOLD:
            return ending
        index = max(0, stepped(index, ending))
    answers = [Answer.NOT_YET, Answer.COINS_ARE_BACK]
    if (yield from choose(About.COINS_BACK, answers)) is Answer.COINS_ARE_BACK:
        yield from perform(state, actions.CoinsReturned())
    return ending


def _approve(state: State, request: Request) -> Flow[None]:
    """Only a hold that begins after the question is a yes. The joystick is too easily knocked."""
    scene = Approval(state.roster[request.action.player], request.kind)
    ending = yield Step(scene, APPROVAL_SECONDS, Mode.CHOOSING, Change.PHONES)
    state.answer_request(is_yes=ending is Ending.HOLD)
