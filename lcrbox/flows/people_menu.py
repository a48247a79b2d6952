"""Runs the menu's items for people. Each asks who is meant, and applies an action."""

from lcrbox.flows import opening
from lcrbox.flows.dialog import MENU_RELIES_ON, choose, notice, perform, report, warn_if_unsaved
from lcrbox.flows.session import Session
from lcrbox.flows.step import Ending, Flow
from lcrbox.night import actions
from lcrbox.night.money_actions import bills_of
from lcrbox.night.questions import About, Answer
from lcrbox.people.person import Person
from lcrbox.scenes.menu import Computers
from lcrbox.scenes.texts import Heading, Topic
from lcrbox.settings.seating import MAX_SEATS, MIN_SEATS

MOST_COMPUTERS = 9


def can_correct_count(session: Session) -> bool:
    """Return whether it is early enough in the night for One more and One fewer."""
    now = session.now
    return bool(now.may_be_miscounted and not (now.playing and now.scores.games))


def can_join(session: Session) -> bool:
    """Return whether there is a table to join, or a known person to start one."""
    return bool(session.roster.players) or knows_a_name(session)


def can_merge(session: Session) -> bool:
    """Return whether the box knows two people, and at least one of them by name."""
    return knows_a_name(session) and len(everyone(session)) > 1


def knows_a_name(session: Session) -> bool:
    """Return whether any person, here or not, has a name."""
    return any(not each.is_computer for each in session.roster.known.named)


def has_someone_away(session: Session) -> bool:
    """Return whether anyone at the table has stepped away."""
    return any(map(session.roster.is_away, session.now.people))


def present(session: Session) -> list[Person]:
    """List the people at the table who have not stepped away."""
    return [person for person in session.now.people if not session.roster.is_away(person)]


def one_more(session: Session) -> Flow[bool]:
    """Seat someone whom the count missed."""
    action = actions.Count(len(session.roster.people) + 1, is_recount=True)
    return (yield from _correct_count(session, action))


def one_fewer(session: Session) -> Flow[bool]:
    """Take away a seat that was counted by mistake."""
    return (yield from _correct_count(session, actions.OneFewer()))


def _correct_count(session: Session, action: actions.Action) -> Flow[bool]:
    """A first game that began with the wrong count starts again with the right one."""
    was_playing = bool(session.playing)
    if (yield from perform(session, actions.GiveUp(), Heading.START_AGAIN)):
        is_corrected = yield from perform(session, action)
        if (
            is_corrected
            and was_playing
            and session.next_game.players
            and not session.now.journal.coins_owed
        ):
            yield from opening.start(session, calls_roll=True)
    return True


def join(session: Session) -> Flow[bool]:
    """Seat someone new, or someone whom the box knows."""
    options: list[Person | Answer] = [Answer.SOMEONE_NEW, *session.roster.could_join]
    returning = None
    if len(options) > 1:
        picked = yield from choose(About.WHO_JOINS, options)
        returning = picked.id if isinstance(picked, Person) else None
    yield from _seat(session, returning)
    return True


def _seat(session: Session, returning: int | None) -> Flow[None]:
    """The list opens on a leaver's old neighbour, or else on the last person."""
    people = session.roster.people
    after = None
    if len(people) > 1 and session.roster.has_room:
        neighbour = returning and session.roster.old_neighbour(returning)
        first = people.index(session.roster[neighbour]) if neighbour else len(people) - 1
        after = (yield from choose(Heading.TO_WHOSE_LEFT, people, first)).id
    action = actions.Back(returning, after) if returning else actions.Join(after)
    if (
        (yield from perform(session, action))
        and session.playing
        and returning not in session.playing.ids
    ):
        yield notice(Topic.JOINS_NEXT_GAME)


def leave(session: Session) -> Flow[bool]:
    """Take someone's seat away, and tell them what they owe or are owed."""
    person = yield from choose(Heading.WHO_LEAVES, session.now.people)
    has_a_bill = bills_of(session.now, person, leaves_the_game=True)
    has_left = yield from perform(session, actions.Leave(person.id))
    if has_left and has_a_bill:
        yield from warn_if_unsaved(session)
    elif has_left and (session.settings.stake or session.now.account.due):
        game = session.playing
        has_coins_in = game and game.stake and game.stake.is_coins and person.id in game.ids
        topic = Topic.COINS_STAY if has_coins_in else Topic.NOTHING_TO_PAY
        if not has_coins_in and session.now.has_money_due(person):
            topic = Topic.ONLY_EARLIER_DEBTS
        yield notice(topic, seconds=4)
    return True


def away(session: Session) -> Flow[bool]:
    """Have the box roll for someone who steps out."""
    person = yield from choose(Heading.WHO_IS_AWAY, present(session))
    yield from perform(session, actions.Away(person.id))
    return True


def back(session: Session) -> Flow[bool]:
    """Let someone who was away roll again."""
    roster = session.roster
    absent = [each for each in (*roster.seated, *roster.leavers) if roster.is_away(each)]
    person = yield from choose(Heading.WHO_IS_BACK, absent)
    if person.id in session.roster.seats:
        yield from perform(session, actions.Back(person.id))
    else:
        yield from _seat(session, person.id)
    return True


def merge(session: Session) -> Flow[bool]:
    """Pick two entries that are one person, and join them."""
    people = everyone(session)
    source = yield from choose(Heading.WHO_IS_HERE_TWICE, people)
    others = [each for each in people if each != source and not each.has_played_with(source)]
    if others:
        target = yield from choose(Heading.SAME_PERSON_AS, others)
        if (yield from perform(session, actions.Merge(source.id, target.id))):
            yield from report(session, Topic.MERGED)
    else:
        yield notice(Topic.NOBODY_TO_MERGE, seconds=4)
    return True


def forget(session: Session) -> Flow[bool]:
    """Pick someone, and erase their name."""
    named = [person for person in everyone(session) if person.name]
    person = yield from choose(Heading.WHO_TO_FORGET, named)
    if (yield from perform(session, actions.Forget(person.id))):
        yield from report(session, Topic.FORGOTTEN)
    return True


def forget_tvs(session: Session) -> Flow[bool]:
    """End the right of every TV that was allowed to stay."""
    if (yield from perform(session, actions.ForgetScreens())):
        yield from report(session, Topic.TVS_FORGOTTEN)
    return True


def everyone(session: Session) -> list[Person]:
    """List tonight's people, then the others with names, then those who last only by a debt."""
    roster = session.roster
    with_debts = roster.by_ids(sorted(session.now.journal.people_with_money_due, reverse=True))
    nameless = (each for each in with_debts if each.only_night and not each.name)
    return [*roster.people, *roster.leavers, *roster.absent, *nameless]


def recount(session: Session) -> Flow[bool]:
    """Count the table again, for the next game."""
    first = yield opening.count_prompt(opening.QUIET_SECONDS, MENU_RELIES_ON)
    if first in opening.PRESSES:
        people, ending = yield from opening.count_taps(first)
        is_a_stray_tap = not people or (people, ending) == (1, Ending.TIME)
        action = actions.Count(people, is_recount=True)
        if not is_a_stray_tap and (yield from perform(session, action)):
            yield from offer_next_game(session)
    return True


def computers(session: Session) -> Flow[bool]:
    """Pick how many computers play."""
    if not session.roster.seats:
        yield notice(Topic.COUNT_IN_FIRST)
        return True
    now = len(session.roster.computers)
    people = len(session.roster.people)
    fewest = session.roster.fewest_computers if people else MIN_SEATS
    most = min(max(now, MOST_COMPUTERS), MAX_SEATS - people) if people else now
    options = [Computers(count, people + count) for count in range(fewest, max(now, most) + 1)]
    picked = yield from choose(Heading.COMPUTERS, options, now - fewest)
    more = picked.count - now
    if more and (yield from perform(session, actions.AddComputers(more))):
        return (yield from offer_next_game(session))
    return False


def offer_next_game(session: Session) -> Flow[bool]:
    """A game keeps the rules and seats that it began with. Return True if one was in play."""
    if not session.playing:
        return False
    yield from perform(session, actions.GiveUp(), Heading.SET_FOR_NEXT_GAME)
    return True
