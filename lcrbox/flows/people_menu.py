"""Runs the menu's items for people and money. Each asks who is meant, and applies an action."""

from lcrbox.flows import opening
from lcrbox.flows.dialog import (
    MENU_RELIES_ON,
    SECONDS_TO_FIND_CASH,
    choose,
    notice,
    perform,
    stepped,
    wait_for_press,
)
from lcrbox.flows.step import Ending, Flow
from lcrbox.night import actions
from lcrbox.night.bills import bills
from lcrbox.night.player import Player
from lcrbox.night.questions import About, Answer
from lcrbox.night.state import State
from lcrbox.scenes.menu import Computers, Debt, Heading, Page, Topic
from lcrbox.settings.seating import MAX_SEATS, MIN_SEATS

MOST_COMPUTERS = 9


def one_more(state: State) -> Flow[bool]:
    action = actions.Count(len(state.roster.people) + 1, is_recount=True)
    return (yield from _correct_count(state, action))


def one_fewer(state: State) -> Flow[bool]:
    return (yield from _correct_count(state, actions.OneFewer()))


def _correct_count(state: State, action: actions.Action) -> Flow[bool]:
    """A first game that began with the wrong count starts again with the right one."""
    was_playing = bool(state.playing)
    if (yield from perform(state, actions.GiveUp(), Heading.START_AGAIN)):
        is_corrected = yield from perform(state, action)
        if is_corrected and was_playing and state.next_game.players and not state.now.coins_back:
            yield from opening.start(state, calls_roll=True)
    return True


def join(state: State) -> Flow[bool]:
    options: list[Player | Answer] = [Answer.SOMEONE_NEW, *state.roster.leavers]
    picked = (yield from choose(About.WHO_JOINS, options)) if len(options) > 1 else None
    yield from _seat(state, picked.id if isinstance(picked, Player) else None)
    return True


def _seat(state: State, returning: int | None) -> Flow[None]:
    """The list opens on a leaver's old neighbour, or else on the last person."""
    people, after = state.roster.people, None
    if len(people) > 1 and state.roster.has_room:
        neighbour = returning and state.roster.old_neighbour(returning)
        first = people.index(state.roster[neighbour]) if neighbour else len(people) - 1
        after = (yield from choose(Heading.TO_WHOSE_LEFT, people, first)).id
    action = actions.Back(returning, after) if returning else actions.Join(after)
    if (yield from perform(state, action)) and state.playing and returning not in state.playing.ids:
        yield notice(Topic.JOINS_NEXT_GAME)


def leave(state: State) -> Flow[bool]:
    person = yield from choose(Heading.WHO_LEAVES, state.now.people)
    has_a_bill = any(bill.payments for bill in bills(state.now, person.id))
    has_left = yield from perform(state, actions.Leave(person.id))
    if has_left and not has_a_bill and (state.settings.stake or state.now.ledger.payments()):
        game = state.playing
        has_coins_in = game and game.stake and game.stake.is_coins and person.id in game.ids
        yield notice(Topic.COINS_STAY if has_coins_in else Topic.NOTHING_TO_PAY, seconds=4)
    return True


def away(state: State) -> Flow[bool]:
    here = [person for person in state.now.people if not person.is_away]
    person = yield from choose(Heading.WHO_IS_AWAY, here)
    yield from perform(state, actions.Away(person.id))
    return True


def back(state: State) -> Flow[bool]:
    absent = [each for each in (*state.roster.seated, *state.roster.leavers) if each.is_away]
    person = yield from choose(Heading.WHO_IS_BACK, absent)
    if person.id in state.roster.seats:
        yield from perform(state, actions.Back(person.id))
    else:
        yield from _seat(state, person.id)
    return True


def settle_up(state: State) -> Flow[bool]:
    """A tap goes on to the next payment, and a hold asks whether the one on show is paid."""
    place = 0
    while place < len(payments := state.now.ledger.payments()):
        page = Page(Debt(state.now.night, (payments[place],), place + 1, len(payments)))
        ending = yield from wait_for_press(page, SECONDS_TO_FIND_CASH)
        answer = Answer.LATER
        if ending is Ending.HOLD:
            answer = yield from choose(About.SETTLE, [Answer.LATER, Answer.PAID])
        if answer is Answer.PAID:
            yield from perform(state, actions.Paid(payments[place]))
        else:
            place = max(0, stepped(place, ending))
    return not payments


def recount(state: State) -> Flow[bool]:
    first = yield opening.count_prompt(opening.QUIET_SECONDS, MENU_RELIES_ON)
    if first in opening.PRESSES:
        people, ending = yield from opening.count_taps(first)
        is_a_stray_tap = not people or (people, ending) == (1, Ending.TIME)
        action = actions.Count(people, is_recount=True)
        if not is_a_stray_tap and (yield from perform(state, action)):
            yield from offer_next_game(state)
    return True


def computers(state: State) -> Flow[bool]:
    if not state.roster.seats:
        yield notice(Topic.COUNT_IN_FIRST)
        return True
    now, people = len(state.roster.computers), len(state.roster.people)
    fewest = state.roster.fewest_computers if people else MIN_SEATS
    most = min(max(now, MOST_COMPUTERS), MAX_SEATS - people) if people else now
    options = [Computers(count, people + count) for count in range(fewest, max(now, most) + 1)]
    picked = yield from choose(Heading.COMPUTERS, options, now - fewest)
    more = picked.count - now
    if more and (yield from perform(state, actions.AddComputers(more))):
        return (yield from offer_next_game(state))
    return False


def offer_next_game(state: State) -> Flow[bool]:
    """A game keeps the rules and seats that it began with. Return True if one was in play."""
    if not state.playing:
        return False
    yield from perform(state, actions.GiveUp(), Heading.SET_FOR_NEXT_GAME)
    return True
