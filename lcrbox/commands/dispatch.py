"""Checks who may ask for what, and hands each request to the night or to the flow in progress."""

from enum import Flag, auto

from lcrbox.commands import (
    Approve,
    CallMe,
    Claim,
    Command,
    Me,
    OwnRequest,
    Press,
    Prompt,
    Reply,
    ShowSettling,
    Take,
    Throw,
)
from lcrbox.errors import BadInput
from lcrbox.flows.runner import Runner
from lcrbox.flows.step import Input, RollDice, TakeToken
from lcrbox.night import actions
from lcrbox.night.actions import Change
from lcrbox.night.guests import Guests, Invite, Request, RequestKind
from lcrbox.night.player import name_key
from lcrbox.night.questions import Cause, NeedsApproval, Question, Refused, key_of
from lcrbox.night.state import State
from lcrbox.settings.model import Stick
from lcrbox.settings.values import split_list
from lcrbox.show import names, questions
from lcrbox.show.language import speaking


class Role(Flag):
    """A phone is also a player once it has a place, and may be the host as well."""

    BUTTON = auto()
    TWIN = auto()
    PHONE = auto()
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
    CallMe: Role.PLAYER,
    Throw: Role.PLAYER,
    Take: Role.PLAYER,
    Me: Role.PLAYER,
    Approve: MANAGER,
    ShowSettling: MANAGER,
    actions.Add: MANAGER,
    actions.AddComputers: MANAGER,
    actions.Leave: MANAGER,
    actions.Rename: MANAGER,
    actions.Move: MANAGER,
    actions.Unlink: MANAGER,
    actions.Set: MANAGER,
    actions.Paid: MANAGER,
    actions.CoinsReturned: MANAGER,
    actions.Start: MANAGER,
    actions.GiveUp: MANAGER,
    actions.NewNight: MANAGER,
}
# These mean the same in any night. The others rely on ids or seats that a new night changes.
VALID_IN_ANY_NIGHT = (
    actions.Add | actions.AddComputers | actions.Set | actions.GiveUp | actions.NewNight
)


def dispatch(command: Command, at: float, state: State, runner: Runner) -> Reply:
    """A refusal or a question changes nothing."""
    request, role = command.request, _role(command, state.now.guests)
    allowed = WHO_MAY_ASK.get(type(request), Role(0))
    outcome: Refused | Question | None = None
    if not role & allowed:
        if Role.PHONE not in role or not allowed & (Role.PLAYER | Role.HOST):
            return BadInput(f"the {command.sender.name.lower()} may not ask for that")
        outcome = Refused(Cause.NEEDS_A_PLACE if Role.PLAYER in allowed else Cause.HOST_ONLY)
    elif isinstance(request, Press):
        runner.edge(at, request.down)
    elif isinstance(request, Stick):
        runner.push_stick(at, request)
    elif isinstance(request, Invite):
        state.set_invite(request)
    else:
        runner.advance_to(at)
        if runner.wake() and not (role is Role.TWIN and isinstance(request, VALID_IN_ANY_NIGHT)):
            outcome = Refused(Cause.NIGHT_HAS_ENDED)
        else:
            with speaking(state.settings.language):
                outcome = _handle(request, command, at, state, runner)
    return _as_reply(outcome, state) if outcome else None


def _role(command: Command, guests: Guests) -> Role:
    role = Role[command.sender.name]
    if role is Role.PHONE and command.phone in guests.phones:
        role |= Role.PLAYER
    if Role.PHONE in role and command.phone and command.phone == guests.host:
        role |= Role.HOST
    return role


def _handle(
    request: Claim | OwnRequest | Approve | ShowSettling | actions.Action,
    command: Command,
    at: float,
    state: State,
    runner: Runner,
) -> Refused | Question | None:
    me = state.now.guests.phones.get(command.phone, 0)
    outcome: Change | Refused | Question = Change.NOTHING
    match request:
        case Throw() | Take():
            return None if runner.offer(_as_input(request, me)) else Refused(Cause.NOT_YOUR_TURN)
        case Me.BE_HOST:
            to_host = Request(command.phone, RequestKind.HOST, actions.MakeHost(me))
            outcome = _request_approval(to_host, command, at, state)
        case Approve():
            outcome = _approve(request, state)
        case ShowSettling(is_shown):
            state.show_settling(is_shown)
        case actions.Start() if command.answers is not None and _has_just_started(state):
            return None
        case _:
            # One guest's coming or going does not take the winner off everyone's screen.
            keeps_screen = isinstance(request, Claim | OwnRequest) or runner.is_cheering
            action = _as_action(request, command, state)
            outcome = state.apply(action, command.answers, keeps_screen)
    if isinstance(outcome, NeedsApproval):
        outcome = _request_approval(outcome.request, command, at, state)
    if isinstance(outcome, Refused | Question):
        return outcome
    if isinstance(request, actions.Start):
        runner.restart(starts_game=True)
    else:
        runner.interrupt(outcome)
    return None


def _has_just_started(state: State) -> bool:
    """A Start that arrives before the first roll is the second half of a double click."""
    return bool(state.playing and not state.playing.rolls)


def _request_approval(
    request: Request, command: Command, at: float, state: State
) -> Change | Refused:
    is_a_double_click = request == state.requests.waiting and command.answers is not None
    return Change.NOTHING if is_a_double_click else state.request_approval(request, at)


def _approve(answer: Approve, state: State) -> Change | Refused:
    waiting = state.requests.waiting
    if not waiting or waiting.action.player != answer.player:
        return Refused(Cause.NOBODY_IS_ASKING)
    if not state.requests.for_the_host(state.now.guests):
        return Refused(Cause.BOX_ONLY)
    return state.answer_request(answer.is_yes)


def _as_input(request: Throw | Take, me: int) -> Input:
    if isinstance(request, Throw):
        return RollDice(me, request.turn)
    return TakeToken(me, request.turn, request.die, request.seat)


def _as_action(
    request: Claim | CallMe | Me | actions.Action, command: Command, state: State
) -> actions.Action:
    guests = state.now.guests
    me, is_host = guests.phones.get(command.phone, 0), Role.HOST in _role(command, guests)
    match request:
        case Claim(name, player):
            return actions.TakePlace(command.phone, name, player)
        case CallMe(name):
            return actions.Rename(me, name, may_be_empty=False)
        case Me.LEAVE if state.roster[me] in state.now.people:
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
            leavers = {name_key(names.called(each)): each.label for each in state.roster.leavers}
            listed = (leavers.get(name_key(name), name) for name in split_list(typed))
            return actions.Add(",".join(listed))
    return request


def _as_reply(outcome: Refused | Question, state: State) -> Reply:
    with speaking(state.settings.language):
        if isinstance(outcome, Refused):
            errors = [(each.key, questions.bad_value(each)) for each in outcome.faults]
            return BadInput(questions.refusal(outcome), errors[0][0] if errors else "", errors)
        options = {key_of(option): questions.option_text(option) for option in outcome.options}
        return Prompt(outcome.id, outcome.about, questions.text(outcome), options)
