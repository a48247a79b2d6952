"""Applies the actions on seats, such as joining, leaving and counting. `apply` calls it.

Each function returns what has changed, or raises a refusal or a question.
"""

from typing import assert_never

from lcrbox.night import actions, guards
from lcrbox.night.money_actions import settled
from lcrbox.night.name_matching import counted
from lcrbox.night.phone_actions import approval_for, seated_again
from lcrbox.night.questions import About, Answer, Answers, Cause, Question, Refused
from lcrbox.night.roster import Roster
from lcrbox.night.scores import Scores
from lcrbox.night.snapshot import Snapshot
from lcrbox.people import Person
from lcrbox.settings.seating import MAX_SEATS, MIN_SEATS


def change_seats(now: Snapshot, action: actions.SeatAction, answers: Answers) -> Snapshot:
    """Apply an action on seats, or raise its refusal or question."""
    roster = now.roster
    match action:
        case actions.Join(after):
            roster, newcomer = guards.with_room(roster).with_newcomer()
            roster = roster.noted(newcomer, is_latecomer=True)
            return now.with_roster(roster.joined(newcomer, after))
        case actions.Back(player, after, by_own_phone):
            person = guards.known(roster, player)
            if by_own_phone and roster.was_removed(person):
                raise approval_for(now, actions.GivePlace(now.guests.phone_of(player), player))
            return now.with_roster(seated_again(roster, person, after))
        case actions.Leave(player):
            return _leave(now, guards.tonights(roster, player), action, answers)
        case actions.Away(player):
            return now.with_roster(_away(roster, guards.tonights(roster, player), answers))
        case actions.MoveSeat(player, seat):
            place = min(max(seat, 1), len(roster.seats)) - 1
            return now.with_roster(roster.moved(guards.seated(roster, player).id, place))
        case actions.Count(people, is_recount):
            if is_recount and roster.people:
                return _recount(now, people, answers)
            return now.with_roster(counted(roster, people))
        case actions.OneFewer():
            return _one_fewer(now, answers)
        case actions.AddComputers(count):
            return _add_computers(now, count, answers)
    assert_never(action)


def with_new_roster(now: Snapshot, roster: Roster, answers: Answers) -> Snapshot:
    """Change the table. A game with a computer is never for money, so ask before the first."""
    if now.settings.stake and now.roster.people and roster.computers and not now.roster.computers:
        answers.to(Question(About.ENDS_MONEY, (Answer.COMPUTER_SITS_IN,)))
        now = now._replace(chose_fun=True)
    return now.with_roster(roster)


def _leave(now: Snapshot, player: Person, action: actions.Leave, answers: Answers) -> Snapshot:
    if player.is_computer:
        _check_enough_seats(now.roster, len(now.roster.computers) - 1)
        return now.with_roster(now.roster.left(guards.seated(now.roster, player.id).id))
    if player not in now.people:
        raise Refused(Cause.HAS_LEFT, player)
    roster = _away(now.roster, player, answers)
    if action.by_own_phone and player.id in roster.seats:
        roster = roster.noted(player.id, left_by_phone=True)
    now = settled(now, player, answers, may_pay=action.may_pay, leaves_the_game=True)
    return now.with_roster(roster.left(player.id))


def _away(roster: Roster, person: Person, answers: Answers) -> Roster:
    after = roster.away(person.id)
    if after.computers and not roster.computers:
        answers.to(Question(About.TOO_FEW, (Answer.COMPUTER_SITS_IN,), (person,)))
    return after


def _recount(now: Snapshot, people: int, answers: Answers) -> Snapshot:
    """Ask who has gone or come back, because money follows the person."""
    roster = now.roster
    while len(here := roster.people) > people:
        going = here[-1]
        if not all(map(roster.is_just_a_count, here)):
            answer = answers.to(Question(About.WHO_SITS_OUT, tuple(here)))
            going = answer if isinstance(answer, Person) else going
        now = settled(now, going, answers)
        roster = roster.left(going.id)
    while (count := len(roster.people)) < people:
        known = guards.with_room(roster).could_join
        question = Question(About.WHO_JOINS, (Answer.SOMEONE_NEW, *known), count=count)
        coming = answers.to(question) if known else None
        if isinstance(coming, Person):
            roster = roster.joined(coming.id)
        else:
            roster = roster.with_people(count + 1)
    if roster.computers and not now.roster.computers:
        answers.to(Question(About.TOO_FEW, (Answer.COMPUTER_SITS_IN,)))
    return now.with_roster(roster)


def _one_fewer(now: Snapshot, answers: Answers) -> Snapshot:
    if now.playing or not now.may_be_miscounted:
        cause = Cause.GAME_IN_PLAY if now.playing else Cause.NEEDS_A_PERSON
        raise Refused(cause)
    extra = now.may_be_miscounted[-1]
    if now.roster.visit(extra).has_played:
        # Only games that were given up have been played, and their stars should not count.
        now = now.with_scores(Scores())
    roster = _away(now.roster.noted(extra.id, has_played=False), extra, answers)
    return now.with_roster(roster.left(extra.id))


def _add_computers(now: Snapshot, more: int, answers: Answers) -> Snapshot:
    roster = now.roster
    count = len(roster.computers) + more
    if more > 0 and not roster.people:
        raise Refused(Cause.NEEDS_A_PERSON)
    if len(roster.seats) + more > MAX_SEATS:
        raise Refused(Cause.TABLE_IS_FULL)
    _check_enough_seats(roster, count)
    return with_new_roster(now, roster.with_computers(count), answers)


def _check_enough_seats(roster: Roster, computers: int) -> None:
    fewest = roster.fewest_computers if roster.people else MIN_SEATS
    if computers < fewest:
        raise Refused(Cause.NEEDS_THREE)
