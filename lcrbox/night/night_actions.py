"""Applies the actions that start a game, give one up, or end the night."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from lcrbox.money.journal import giving_up
from lcrbox.night import actions
from lcrbox.night.guests import Guests
from lcrbox.night.money_actions import named, with_coins_back
from lcrbox.night.name_matching import matched
from lcrbox.night.questions import About, Answer, Answers, Cause, Question, Refused
from lcrbox.night.roster import Roster
from lcrbox.night.snapshot import Night, Snapshot
from lcrbox.people import Person
from lcrbox.settings.seating import MAX_SEATS


def change_night(now: Snapshot, action: actions.NightAction, answers: Answers) -> Snapshot:
    """Apply an action on the game or the night, or raise its refusal or question."""
    match action:
        case actions.Start():
            return _start(now, answers)
        case actions.GiveUp():
            if now.playing:
                answers.to(Question(About.GIVE_UP, (Answer.GIVE_UP,), game=now.playing.number))
            return _given_up(now)
        case actions.NewNight(other_people):
            return _new_night(now, other_people, answers)
        case actions.EndNight():
            return ended(now)
    assert_never(action)


def ended(now: Snapshot) -> Snapshot:
    """End the night. The next has the owner's list, or offers the same people if any had a name."""
    if now.playing:
        raise Refused(Cause.GAME_IN_PLAY)
    old = now.roster
    after = _next_night(now)
    has_a_list = now.layers.owner_lists_seats and now.settings.players
    if has_a_list or not any(player.name for player in old.players):
        return after.with_roster(matched(after.roster, now.settings.seating))
    staying = old.regulars or old.by_ids(old.all_chairs())[:MAX_SEATS]
    roster = _seated_as_before(after.roster, staying)
    return after.with_roster(roster)._replace(may_be_another_party=bool(roster.seats))


def cut_off(now: Snapshot) -> Snapshot:
    """End the night whatever is going on, and leave the next one's table empty."""
    return _next_night(_given_up(now))


def _start(now: Snapshot, answers: Answers) -> Snapshot:
    if now.playing:
        raise Refused(Cause.GAME_IN_PLAY)
    if now.everyone_is_away:
        raise Refused(Cause.EVERYONE_IS_AWAY)
    if not now.roster.present:
        raise Refused(Cause.NEEDS_A_PERSON)
    if now.roster.awaits_guests:
        answers.to(Question(About.FILL_IN, (Answer.START_NOW,), tuple(now.roster.people)))
    now = _with_coins_returned(now, answers)
    if not (now.chose_fun and now.settings.stake) or now.roster.computers:
        return now
    options = (Answer.FOR_FUN, Answer.FOR_MONEY)
    if answers.to(Question(About.FOR_MONEY, options, count=now.last_game)) is Answer.FOR_MONEY:
        return now._replace(chose_fun=False)
    return now._replace(layers=now.layers.choose({"stake": None}))


def _with_coins_returned(now: Snapshot, answers: Answers) -> Snapshot:
    if now.journal.coins_owed:
        answers.to(Question(About.COINS_BACK, (Answer.COINS_ARE_BACK,), count=now.last_game))
    return with_coins_back(now)


def _given_up(now: Snapshot) -> Snapshot:
    """A game that is given up costs nothing."""
    if not (seated := now.playing):
        return now
    table = seated.game.table
    have_moved = bool(table.center) or len(set(table.tokens)) > 1
    # A leaver's coins stay on the table, so they must be handed back even if none has moved.
    has_a_leaver = not now.account.gone.isdisjoint(seated.ids)
    now = now._replace(latest=replace(seated, given_up=True))
    return now.with_entries(giving_up(now.account, lists_coins=have_moved or has_a_leaver))


def _new_night(now: Snapshot, other_people: bool, answers: Answers) -> Snapshot:
    """The same people keep their seats, and the host keeps their phone. Other people count in."""
    is_confirmed = other_people
    if now.may_be_another_party and not other_people:
        question = Question(About.SAME_PEOPLE, (Answer.SAME_PEOPLE, Answer.OTHER_PEOPLE))
        other_people = answers.to(question) is Answer.OTHER_PEOPLE
    over = _given_up(_with_coins_returned(now, answers))
    game = now.playing.number if now.playing else 0
    due = over.account.due
    if game or due or not is_confirmed:
        options = (Answer.NEW_NIGHT,)
        answers.to(Question(About.NEW_NIGHT, options, named(now, due), payments=due, game=game))
    after = _next_night(over)
    if other_people:
        return after

    staying = now.roster.regulars
    roster = _seated_as_before(after.roster, staying)
    host = now.guests.host
    guests = after.guests._replace(host=host)
    for before, person in zip(staying, roster.seated, strict=False):
        if before.id == now.guests.hosts_place:
            roster = roster.updated(person._replace(phone=host))
            roster = roster.noted(person.id, has_had_a_phone=True)
            guests = guests.linked(host, person.id)
    return after.with_roster(roster)._replace(guests=guests)


def _seated_as_before(roster: Roster, staying: Sequence[Person]) -> Roster:
    """Seat last night's table. Nobody can tell who had no name, so those are new people."""
    seats = []
    for seat, person in enumerate(staying, 1):
        if person.id in roster.known and (person.name or person.is_computer):
            roster = roster.arrived(person.id)
            seats.append(person.id)
        else:
            roster, newcomer = roster.with_newcomer(is_computer=person.is_computer, seat=seat)
            roster = roster.updated(roster[newcomer]._replace(colour=person.colour))
            seats.append(newcomer)
    roster = replace(roster, seats=tuple(seats))
    return roster.with_computers(len(roster.computers))


def _next_night(now: Snapshot) -> Snapshot:
    """Begin a night with nobody at the table. Every phone loses its rights, and the code ends."""
    night = now.night
    roster = now.roster
    for person in now.roster.players:
        if not person.name:
            roster = roster.without(person.id)
    empty = Roster(roster.known.after_night(night.number), listed=now.settings.seating.digested())
    return now._replace(
        night=Night(night.number + night.was_played, empty),
        journal=now.journal.summed_up(night.number),
        totals=now.totals.after_the_night(),
        guests=Guests(screens=now.guests.screens),
        may_be_another_party=False,
    )
