"""Plays one turn: it waits, throws, settles the dice one at a time, and shows any beats."""

import math

from lcrbox.flows.dialog import STORE_POLL, stepped, wait_until_stored
from lcrbox.flows.session import Session, Stage
from lcrbox.flows.step import (
    Ending,
    Event,
    Flow,
    Mode,
    Step,
    Take,
    Throw,
    choosing,
    hurriable,
    resting,
)
from lcrbox.game import CENTER, Beat, Game, Move, Roll, Table, beats_after, is_endgame
from lcrbox.night.actions import Change
from lcrbox.scenes import table as scenes

PICK_SECONDS = 6
PICK_SECONDS_WITH_A_PHONE = 12
REMINDERS = 3
REMIND_AFTER = 30
REMINDER_SECONDS = 1
# The lamp is dark this long, so that a tap meant to hurry the computers throws no dice.
DARK_BEFORE_YOUR_TURN = 0.5
# A child who is still tapping after a win must not start the next game over it.
QUIET_AFTER_A_WIN = 1
SECONDS_TO_RECALL_A_WILD = 3
# In the hand view each die has a name under it, and no other screen repeats the roll at once.
SECONDS_TO_READ_IN_HAND = 0.8


def play(session: Session) -> Flow[Event]:
    """Play one turn. Return a hold if someone wants the menu."""
    may_hurry = session.view.lone_player and _is_automatic(session)
    turn = _wait_and_play(session)
    if may_hurry:
        turn = hurriable(turn)
    ending = yield from turn
    if ending is Ending.HOLD:
        return ending
    if not session.playing:
        cheer = Step(scenes.Cheering(), session.pace.win, Mode.WATCHING, Change.NOTHING)
        last = cheer
        if session.view.stories:
            if (ending := (yield cheer)) is Ending.HOLD:
                return ending
            last = cheer._replace(scene=scenes.Telling(), seconds=session.pace.story)
        ending = yield last._replace(quiet=QUIET_AFTER_A_WIN)
    elif may_hurry and not _is_automatic(session):
        ending = yield Step(scenes.UpNext(), DARK_BEFORE_YOUR_TURN, Mode.WATCHING)
    return ending


def _is_automatic(session: Session) -> bool:
    """The box rolls for a computer, and for someone who is away."""
    seated = session.playing
    assert seated
    seat = seated.game.table.roller
    return seat in seated.computers or session.view.shown_game.roller_is_away


def _wait_and_play(session: Session) -> Flow[Event]:
    assert session.playing
    game = session.playing.game
    if is_automatic := _is_automatic(session):
        ending = yield _automatic_wait(session)
        # Actions do not interrupt that wait, or a stream of them would hold up the game.
        if session.now.everyone_is_away or not _is_automatic(session):
            return ending
    else:
        ending = yield from _wait_for_a_press(session)
    if ending is not Ending.HOLD:
        roll = yield from _throw(session, game)
        # No choice can change who wins, so a winning roll asks nothing.
        asks = not is_automatic and not roll.after.winner
        roll = yield from _settle(session, game, roll, asks)
        session.reveal()
        yield from _after_roll(session, game.table, roll)
    return ending


def _automatic_wait(session: Session) -> Step:
    """After a restart, the box first says whom the last wild dice took from."""
    game = session.view.shown_game
    if session.stage is Stage.RESUMED and game.wild_victims:
        scene = scenes.AwaitingRoll(is_automatic=True, is_resumed=True)
        return Step(scene, SECONDS_TO_RECALL_A_WILD, Mode.WATCHING, quiet=STORE_POLL)
    seconds = session.pace.think if game.rolls else session.pace.notice
    return Step(scenes.AwaitingRoll(is_automatic=True), seconds, Mode.WATCHING)


def _wait_for_a_press(session: Session) -> Flow[Event]:
    """The roller's phone may throw in place of the button. No request holds up a throw."""
    game = session.view.shown_game
    waiting = scenes.AwaitingRoll(is_resumed=session.stage is Stage.RESUMED)
    from_phone = Throw(game.turn)
    request = session.state.requests.waiting
    wait = resting(waiting, REMIND_AFTER)._replace(inputs=[from_phone], asks=request)
    reminder = scenes.AwaitingRoll(is_reminder=True)
    for _ in range(REMINDERS):
        for step in (wait, wait._replace(scene=reminder, seconds=REMINDER_SECONDS, is_idle=True)):
            if (ending := (yield step)) is not Ending.TIME:
                return ending
        wait = wait._replace(is_idle=True)
    return (yield wait._replace(seconds=math.inf))


def _throw(session: Session, before: Game) -> Flow[Roll]:
    """The roll is stored at once, with the default choice for each wild die."""
    thrown = before.roll()
    game = session.view.shown_game
    pace = session.pace
    session.state.throw(thrown)
    tumble = pace.tumble
    if game.has_drum_roll:
        tumble = pace.drum_roll
    elif game.is_deciding or is_endgame(game.table):
        tumble = pace.late_tumble
    yield Step(scenes.Tumbling(), tumble)
    yield from wait_until_stored(session, scenes.Tumbling())
    faces = thrown.rolls[-1].faces
    if game.is_deciding:
        for landed in range(1, len(faces)):
            yield Step(scenes.Tumbling(faces[:landed]), pace.each_die)
    is_read_in_hand = session.settings.view == "hand" and not _is_automatic(session)
    yield Step(scenes.Landed(faces), max(pace.land, SECONDS_TO_READ_IN_HAND * is_read_in_hand))
    return thrown.rolls[-1]


def _settle(session: Session, before: Game, roll: Roll, asks: bool) -> Flow[Roll]:
    """Move the tokens, die by die. Return the roll as it stands after any wild choices."""
    table = before.table
    for index in range(len(roll.moves)):
        if asks and _takes_from_a_seat(roll, roll.moves[index]) and len(table.victims()) > 1:
            roll = yield from _choose_victim(session, before, roll, index, table)
        move = roll.moves[index]
        pace = session.pace
        seconds = pace.for_a_move(session.view.shown_game.has_coins) if move.count else pace.keep
        yield Step(scenes.TokenMoves(roll.faces, table, move), seconds)
        table = table.moved(move)
    return roll


def _takes_from_a_seat(roll: Roll, move: Move) -> bool:
    return move.source not in (roll.seat, CENTER)


def _choose_victim(
    session: Session, before: Game, roll: Roll, index: int, table: Table
) -> Flow[Roll]:
    """Taps go round to the left from the default. A hold, or waiting, takes the one shown."""
    default = roll.moves[index]
    victims = [seat for seat in table.others() if table.held_by(seat)]
    victim = default.source
    game = session.view.shown_game
    roller = game.player(roll.seat).id
    seconds = PICK_SECONDS_WITH_A_PHONE if session.now.guests.has_phone(roller) else PICK_SECONDS
    from_phone = [Take(game.turn, default.die, seat) for seat in victims]
    while True:
        choice = scenes.WildChoice(table, victim, roll.faces, default.die, seconds)
        ending = yield choosing(choice, seconds)._replace(inputs=from_phone)
        if ending not in (Ending.TAP, Ending.BACK):
            break
        victim = victims[stepped(victims.index(victim), ending) % len(victims)]
    if isinstance(ending, Take):
        victim = ending.seat
    if victim == default.source:
        return roll
    earlier = [move.source for move in roll.moves[:index] if _takes_from_a_seat(roll, move)]
    chosen = before.roll([*earlier, victim])
    session.state.throw(chosen)
    yield from wait_until_stored(session, scenes.StoringChoice(roll.faces, table, default.die))
    return chosen.rolls[-1]


def _after_roll(session: Session, before: Table, roll: Roll) -> Flow[None]:
    """Show each beat of the roll, with a pause only for those that are rare."""
    pace = session.pace
    beats = beats_after(before, roll)
    if Beat.WIN in beats:
        yield Step(scenes.Settled(), pace.rest, relies_on=Change.NOTHING)
        return
    marks = [beat for beat in beats if not _is_worth_a_pause(beat, before, roll.after)]
    for beat in marks:
        yield Step(scenes.Settled(beat, beats[beat]), pace.mark)
    if not marks:
        yield Step(scenes.Settled(), pace.rest)
    if roll.refilled:
        yield Step(scenes.Refill(), pace.notice)
        yield from _refill_empty_seats(session)
    for scene, seconds in (
        (scenes.Out, pace.out),
        (scenes.Comeback, pace.comeback),
        (scenes.TwoLeft, pace.two_left),
    ):
        if scene.beat in beats and scene.beat not in marks:
            yield Step(scene(beats[scene.beat]), seconds)
    if session.view.stories:
        yield Step(scenes.Telling(), pace.story)
    # Once a few seats are out, nobody wonders why the turn passes them by.
    if roll.skipped and not beats and roll.after.tokens.count(0) == 1:
        yield Step(scenes.Skipped(roll.skipped), pace.skip)


def _is_worth_a_pause(beat: Beat, before: Table, after: Table) -> bool:
    """An out is worth one if it leaves three, and a comeback if it spoils a duel.

    An out that leaves two needs none, because the two are then announced.
    """
    if beat is Beat.OUT:
        return is_endgame(after) and 2 < len(after.holders) < len(before.holders)
    if beat is Beat.COMEBACK:
        return is_endgame(before) and len(before.holders) <= 2
    return True


def _refill_empty_seats(session: Session) -> Flow[None]:
    """Someone who has left puts in no more coins, so their seat's come out of the pot."""
    game = session.view.shown_game
    if game.has_coins:
        for seat, player in enumerate(game.players, 1):
            if player not in session.now.people:
                yield Step(scenes.Refill(empty_seat=seat), 3 * session.pace.notice)
