"""Checks who may ask for what, and hands each request to the night or to the flow in progress."""

from enum import Flag, auto

from lcrbox.commands import (
    AllStandings,
    Approve,
    CallMe,
    Claim,
    Command,
    Download,
    Me,
    OwnRequest,
    PersonsPage,
    Press,
    Prompt,
    Reading,
    ReadRequest,
    Reply,
    ShowSettling,
    Stay,
    TableRequest,
    Take,
    TellTime,
    Throw,
)
from lcrbox.errors import BadInput
from lcrbox.flows.runner import Runner
from lcrbox.flows.session import Session
from lcrbox.night import actions
from lcrbox.night.actions import Change
from lcrbox.night.guests import ApprovalRequest, Guests, Invite, RequestKind
from lcrbox.night.questions import Cause, Question, Refused, key_of
from lcrbox.night.state import State
from lcrbox.people.person import name_key
from lcrbox.settings.model import Stick
from lcrbox.settings.values import split_list
from lcrbox.show import names, questions
from lcrbox.show.language import speaking


class Role(Flag):
    """What a sender is, which decides what it may ask.

    A phone is also a player once it has a place, and may be the host as well.
    """

    BUTTON = auto()
    TWIN = auto()
    PHONE = auto()
    TV = auto()
    PLAYER = auto()
    HOST = auto()
    PAGES_SERVICE = auto()


MANAGER = Role.TWIN | Role.HOST
# The box's own menu may apply any action. An action that is not listed here is for it alone.
WHO_MAY_ASK: dict[type, Role] = {
    Press: Role.BUTTON | Role.TWIN,
    Stick: Role.BUTTON | Role.TWIN,
    Invite: Role.PAGES_SERVICE,
    Claim: Role.PHONE,
    Stay: Role.TV,
    CallMe: Role.PLAYER,
    Throw: Role.PLAYER,
    Take: Role.PLAYER,
    Me: Role.PLAYER,
    PersonsPage: Role.PLAYER | MANAGER,
    AllStandings: MANAGER,
    Download: MANAGER,
    TellTime: MANAGER,
    Approve: MANAGER,
    ShowSettling: MANAGER,
    actions.Add: MANAGER,
    actions.AddComputers: MANAGER,
    actions.Leave: MANAGER,
    actions.Back: MANAGER,
    actions.Join: MANAGER,
    actions.Rename: MANAGER,
    actions.MoveSeat: MANAGER,
    actions.Unlink: MANAGER,
    actions.Set: MANAGER,
    actions.Merge: MANAGER,
    actions.Forget: MANAGER,
    actions.ForgetScreens: MANAGER,
    actions.Paid: MANAGER,
    actions.Forgive: MANAGER,
    actions.Unpaid: MANAGER,
    actions.MarkAll: MANAGER,
    actions.CoinsReturned: MANAGER,
    actions.Start: MANAGER,
    actions.GiveUp: MANAGER,
    actions.NewNight: MANAGER,
}
# These mean the same in any night. The others rely on seats or sums that a new night changes.
VALID_IN_ANY_NIGHT = (
    actions.Add | actions.AddComputers | actions.Set | actions.GiveUp | actions.NewNight
)


def dispatch(command: Command, at: float, session: Session, runner: Runner) -> Reply:
    """Carry out a command if its sender may ask for it, and return the reply.

    A refusal or a question changes nothing.
    """
    request = command.request
    role = _role(command, session.now.guests)
    allowed = WHO_MAY_ASK.get(type(request), Role(0))
    outcome: Refused | Question | None = None
    if not role & allowed:
        if Role.PHONE not in role or not allowed & (Role.PLAYER | Role.HOST):
            return BadInput(f"the {command.sender.name.lower()} may not ask for that")
        cause = Cause.NEEDS_A_PLACE if Role.PLAYER in allowed else Cause.HOST_ONLY
        outcome = Refused(cause)
    elif isinstance(request, Press):
        runner.edge(at, request.down)
    elif isinstance(request, Stick):
        runner.push_stick(at, request)
    elif isinstance(request, Invite):
        session.set_invite(request)
    elif isinstance(request, TellTime):
        return _tell_time(request, session)
    elif isinstance(request, ReadRequest):
        return _reading(request, role, session)
    else:
        runner.advance_to(at)
        if runner.wake() and not (role is Role.TWIN and isinstance(request, VALID_IN_ANY_NIGHT)):
            outcome = Refused(Cause.NIGHT_HAS_ENDED)
        else:
            with speaking(session.settings.language):
                outcome = _handle(request, command, at, session, runner)
    return _as_reply(outcome, session) if outcome else None


def _role(command: Command, guests: Guests) -> Role:
    role = Role[command.sender.name]
    if role is Role.PHONE and command.phone in guests.phones:
        role |= Role.PLAYER
    if Role.PHONE in role and command.phone and command.phone == guests.host:
        role |= Role.HOST
    return role


def _tell_time(request: TellTime, session: Session) -> Reply:
    try:
        session.tell_time(request.local_time)
    except ValueError:
        return BadInput("that cannot be the time")
    return None


def _reading(request: ReadRequest, role: Role, session: Session) -> Reply:
    """A guest gets the same refusal for someone who is absent as for an id that is nobody's."""
    roster = session.roster
    sees_everyone = bool(role & MANAGER)
    if isinstance(request, PersonsPage):
        people = roster.known if sees_everyone else roster.visits
        if request.person not in people or roster[request.person].is_computer:
            return _as_reply(Refused(Cause.NO_SUCH_PLAYER, request.person), session)
    games_over = session.now.last_game - bool(session.playing)
    return Reading(request, session.view, session.settings.language, sees_everyone, games_over)


def _handle(
    request: TableRequest,
    command: Command,
    at: float,
    session: Session,
    runner: Runner,
) -> Refused | Question | None:
    me = session.now.guests.phones.get(command.phone, 0)
    outcome: Change | Refused | Question = Change.NOTHING
    match request:
        case Throw() | Take():
            return None if runner.offer(request, me) else Refused(Cause.NOT_YOUR_TURN)
        case Me.BE_HOST:
            to_host = ApprovalRequest(command.phone, RequestKind.HOST, actions.MakeHost(me))
            outcome = session.state.request_approval(to_host, at)
        case Stay() if command.phone in session.now.guests.screens:
            return None
        case Stay():
            to_stay = ApprovalRequest(
                command.phone, RequestKind.STAY, actions.KeepScreen(command.phone)
            )
            outcome = session.state.request_approval(to_stay, at)
        case Approve():
            outcome = _approve(request, session.state)
        case ShowSettling(is_shown):
            session.is_settling = is_shown
        case actions.Start() if _has_just_started(session):
            return None
        case _:
            # One guest's coming or going does not take the winner off everyone's screen.
            keeps_screen = isinstance(request, Claim | OwnRequest) or runner.is_cheering
            action = _as_action(request, command, session)
            outcome = session.apply(action, command.answers, at, keeps_screen)
    if isinstance(outcome, Refused | Question):
        return outcome
    if isinstance(request, actions.Start):
        runner.restart(starts_game=True)
    else:
        runner.interrupt(outcome)
    return None


def _has_just_started(session: Session) -> bool:
    """A Start that arrives before the first roll is the second half of a double click."""
    return bool(session.playing and not session.playing.rolls)


def _approve(answer: Approve, state: State) -> Change | Refused:
    waiting = state.requests.waiting
    if not waiting or waiting.player != answer.player:
        return Refused(Cause.NOBODY_IS_ASKING)
    if not state.requests.for_the_host(state.now.guests):
        return Refused(Cause.BOX_ONLY)
    return state.answer_request(answer.is_yes)


def _as_action(
    request: Claim | CallMe | Me | actions.Action, command: Command, session: Session
) -> actions.Action:
    guests = session.now.guests
    me = guests.phones.get(command.phone, 0)
    is_host = Role.HOST in _role(command, guests)
    match request:
        case Claim(name, player):
            return actions.TakePlace(command.phone, name, player)
        case CallMe(name):
            return actions.Rename(me, name, by_own_phone=True)
        case Me.LEAVE if session.roster[me] in session.now.people:
            # Only the table or its host can say that money has changed hands.
            return actions.Leave(me, may_pay=is_host, by_own_phone=True)
        case Me.AWAY | Me.LEAVE:
            return actions.Away(me)
        case Me.BACK:
            # The host needs no approval, because they could give it themselves.
            return actions.Back(me, by_own_phone=not is_host)
        case Me():
            return actions.Unlink(me, by_own_phone=True)
        case actions.Add(typed):
            # People type what the box calls someone, and the night knows only English labels.
            leavers = {name_key(names.called(each)): each.label for each in session.roster.leavers}
            listed = (leavers.get(name_key(name), name) for name in split_list(typed))
            return actions.Add(",".join(listed))
    return request


def _as_reply(outcome: Refused | Question, session: Session) -> Reply:
    with speaking(session.settings.language):
        if isinstance(outcome, Refused):
            errors = [(each.key, questions.bad_value(each)) for each in outcome.faults]
            key = errors[0][0] if errors else ""
            return BadInput(questions.refusal(outcome), key, errors)
        options = {key_of(option): questions.option_text(option) for option in outcome.options}
        return Prompt(outcome.id, outcome.about, questions.text(outcome), options)
