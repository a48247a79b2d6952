"""Leads from an empty table to the first roll: the count-in, the roll call and who starts."""

import itertools
import math

from lcrbox.flows.dialog import perform, stepped, wait_until_stored
from lcrbox.flows.naming import who_is_here
from lcrbox.flows.session import Session, Trigger
from lcrbox.flows.step import STICK_IN_A_COUNT, Ending, Event, Flow, Mode, Step, resting
from lcrbox.game import Face, Game
from lcrbox.night import actions
from lcrbox.night.actions import Change
from lcrbox.night.view import SeatsToCall
from lcrbox.scenes import table as scenes
from lcrbox.settings.model import Stick
from lcrbox.settings.seating import MAX_SEATS

QUIET_SECONDS = 20
PRESSES = (Ending.TAP, Ending.SLOW_TAP)
SECONDS_TO_CALL_A_CHANGE = 5.6
# The start screen shows this long before a roll call that nobody is waiting for.
SECONDS_BEFORE_ROLL_CALL = 2
# With more seats or dice than these, each gets less time.
LONGEST_ROLL_CALL = 20
LONGEST_ROLL_OFF = 10


def count_in(session: Session) -> Flow[Event]:
    """Wait at an empty table, and count the people once someone taps."""
    if (ending := (yield count_prompt())) in PRESSES:
        yield from _count(session, ending)
    return ending


def count_prompt(seconds: float = math.inf, relies_on: Change = ~Change.NOTHING) -> Step:
    """Return the step that waits for the first tap of a count."""
    step = Step(scenes.CountPrompt(), seconds, Mode.RESTING, relies_on, tells_slow_taps=True)
    return step._replace(stick={Stick.UP: Ending.TAP, Stick.RIGHT: Ending.TAP})


def _count(session: Session, first: Event) -> Flow[None]:
    people, _ = yield from count_taps(first)
    if people and (yield from perform(session, actions.Count(people))):
        yield from who_is_here(session)


def count_taps(ending: Event) -> Flow[tuple[int, Event]]:
    """Count on from the first press. Return the number of people, and what ended the count.

    Guests who join meanwhile are among those counted, but a whole new list cancels the count.
    """
    people = 0
    while ending in (*PRESSES, Ending.BACK):
        if ending is not Ending.SLOW_TAP:
            people = min(max(1, stepped(people, ending)), MAX_SEATS)
        scene = scenes.Counting(people, was_not_counted=ending is Ending.SLOW_TAP)
        step = Step(scene, QUIET_SECONDS, Mode.COUNTING, Change.WHOLE_LIST, tells_slow_taps=True)
        ending = yield step._replace(stick=STICK_IN_A_COUNT)
    return people, ending


def same_people(session: Session) -> Flow[Event]:
    """Ask whether the last table is back.

    A tap is yes, and a hold is no. A second hold opens the menu, in case that was meant.
    """
    if (ending := (yield resting(scenes.SamePeople()))) is Ending.TAP:
        yield from start(session)
        return ending
    session.follow(Trigger.NOT_THE_SAME_PEOPLE)
    if session.now.account.due:
        yield from perform(session, actions.NewNight(other_people=True))
        return Ending.TIME
    ending = yield count_prompt(QUIET_SECONDS, Change.WHOLE_LIST)
    if ending is not Ending.HOLD:
        yield from perform(session, actions.NewNight(other_people=True))
    if ending in PRESSES:
        yield from _count(session, ending)
    return ending


def ready(session: Session, was_pressed: bool) -> Flow[Event]:
    """Call the roll if the table has changed, and wait for the tap that starts a game.

    Straight after a count, a late tap must not start the game, so the roll call takes none.
    """
    ending: Event = Ending.TIME
    if session.needs_roll_call and was_pressed:
        ending = yield from _roll_call(session, session.roll_call, Mode.WATCHING)
    elif session.needs_roll_call and not session.view.lone_player:
        ending = yield resting(scenes.Ready(), SECONDS_BEFORE_ROLL_CALL)
        if ending is Ending.TIME:
            ending = yield from _roll_call(session, session.roll_call, Mode.RESTING)
    if ending is Ending.TIME:
        session.end_roll_call()
        ending = yield resting(scenes.Ready())
    if ending is Ending.TAP:
        yield from start(session)
    return ending


def _roll_call(session: Session, call: SeatsToCall, mode: Mode) -> Flow[Event]:
    """Once a game has opened its seats are fixed, so nobody who comes or goes cuts this short."""
    ending: Event = Ending.TIME
    seats = call.seats
    if session.settings.view == "hand":
        # A box that is passed round goes only to people, and one person keeps it.
        people = [seat for seat in seats if not session.view.players[seat - 1].is_computer]
        seats = [] if session.view.you else people
    usual = session.pace.roll_call
    longest = SECONDS_TO_CALL_A_CHANGE if call.is_for_a_change else usual * LONGEST_ROLL_CALL
    for seat in seats:
        seconds = min(usual, longest / len(seats))
        scene = scenes.RollCall(seat, is_hurried=seconds < 0.8 * usual)
        if session.playing:
            ending = yield Step(scene, seconds)
        else:
            ending = yield resting(scene, seconds, mode)
        if ending is not Ending.TIME:
            break
    return ending


def start(session: Session, calls_roll: bool = False) -> Flow[None]:
    """Ask whatever must be settled first, and then open a game."""
    if (yield from perform(session, actions.Start())):
        yield from open_game(session, calls_roll)


def open_game(session: Session, calls_roll: bool = False) -> Flow[None]:
    """Begin a game, and lead up to its first roll."""
    call = session.roll_call if calls_roll or session.shows_winner else SeatsToCall([], False)
    seated = session.start_game()
    pace = session.pace
    yield from _roll_call(session, call, Mode.BUSY)
    if seated.stake and seated.stake.is_coins:
        yield Step(scenes.PutOut(), 2 * pace.roll_call)
    if seated.game.roll_off:
        yield from _roll_off(session, seated.game)
        session.reveal()
    if session.view.stories:
        yield Step(scenes.Telling(), pace.story)
    yield Step(scenes.Starts(), pace.notice)
    while session.state.storage.busy:
        yield Step(scenes.Starts(), pace.notice)


def _roll_off(session: Session, game: Game) -> Flow[None]:
    usual = session.pace.roll_off
    yield Step(scenes.RollOff(), usual)
    yield from wait_until_stored(session, scenes.RollOff())
    seconds = usual * min(1, LONGEST_ROLL_OFF / len(game.roll_off))
    for seat, face in zip(itertools.cycle(range(1, game.start.seats + 1)), game.roll_off):
        length = 2 * usual if face == Face.CENTER else seconds
        yield Step(scenes.RollOff(seat, face), length)
