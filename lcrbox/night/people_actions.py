"""Applies the actions on people, such as joining, leaving and renaming. `apply` calls it.

Each function returns the new snapshot, or raises a refusal or a question.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import assert_never

from lcrbox.night import actions
from lcrbox.night.bills import bills
from lcrbox.night.guests import Request, RequestKind
from lcrbox.night.ledger import Ledger
from lcrbox.night.name_matching import counted
from lcrbox.night.player import Player, name_key
from lcrbox.night.questions import About, Answer, Answers, Cause, NeedsApproval, Question, Refused
from lcrbox.night.roster import Roster
from lcrbox.night.snapshot import Snapshot
from lcrbox.settings.seating import MAX_SEATS, MIN_SEATS
from lcrbox.settings.values import LONGEST_NAME, SEPARATORS, split_list, text


def change_people(now: Snapshot, action: actions.PeopleAction, answers: Answers) -> Snapshot:
    roster = now.roster
    match action:
        case actions.Join(after):
            roster, newcomer = _with_room(roster).with_newcomer()
            roster = roster.updated(roster[newcomer]._replace(is_latecomer=True))
            return now.with_roster(roster.joined(newcomer, after))
        case actions.Add(names):
            return now.with_roster(_add(now, names, answers))
        case actions.TakePlace():
            return _take_place(now, action, answers)
        case actions.GivePlace():
            return _give_place(now, action)
        case actions.Leave(player):
            return _leave(now, _known(roster, player), action, answers)
        case actions.Away(player):
            return now.with_roster(_away(roster, _known(roster, player), answers))
        case actions.Back(player, after, by_own_phone):
            if by_own_phone and answers.can_be_asked and roster.was_removed(roster[player]):
                raise _for_approval(now, actions.GivePlace(now.guests.phone_of(player), player))
            return now.with_roster(_back(roster, _known(roster, player), after))
        case actions.Rename(player, name, may_be_empty):
            name = _valid_name(name, may_be_empty)
            return now.with_roster(roster.renamed(_known(roster, player).id, name))
        case actions.Move(player, seat):
            place = min(max(seat, 1), len(roster.seats)) - 1
            return now.with_roster(roster.moved(_seated(roster, player).id, place))
        case actions.Count(people, is_recount):
            if is_recount and roster.people:
                return now.with_roster(_recount(roster, people, answers))
            return now.with_roster(counted(roster, people))
        case actions.OneFewer():
            return _one_fewer(now, answers)
        case actions.AddComputers(count):
            return now.with_roster(_add_computers(now, count, answers))
        case actions.Unlink(player, by_own_phone):
            if by_own_phone:
                answers.to(Question(About.NOT_ME, (Answer.FREE_THE_PLACE,), (roster[player],)))
            return now._replace(guests=now.guests.unlinked(player))
        case actions.MakeHost(player):
            if not (phone := now.guests.phone_of(player)):
                raise Refused(Cause.NEEDS_A_PLACE)
            return now._replace(guests=now.guests._replace(host=phone))
    assert_never(action)


def confirm_end_of_money(now: Snapshot, after: Roster, answers: Answers) -> None:
    """A game with a computer is never for money, so ask before the first one sits down."""
    if now.settings.stake and now.roster.people and after.computers and not now.roster.computers:
        answers.to(Question(About.ENDS_MONEY, (Answer.COMPUTER_SITS_IN,)))


def _add(now: Snapshot, typed: str, answers: Answers) -> Roster:
    roster, placed = now.roster, set[int]()
    if not (names := [_valid_name(each) for each in split_list(typed) if each.strip()]):
        raise Refused(Cause.NAME_IS_EMPTY)
    for name in names:
        roster, player_id = _add_one(roster, name, placed, answers)
        placed.add(player_id)
    has_company = len(now.roster.people) == 1 and len(roster.people) > 1
    if has_company and now.roster.seating.computers == now.layers.default_computers:
        return roster.with_computers(0)
    return roster


def _add_one(
    roster: Roster, name: str, placed: Collection[int], answers: Answers
) -> tuple[Roster, int]:
    """A name typed twice in one list means two people, so those just `placed` are passed over."""
    others = [each for each in (*roster.leavers, *roster.people) if each.id not in placed]
    if person := _namesake(others, name):
        has_left = person.id not in roster.seats
        if _is_same_person(person, answers, by_default=has_left):
            return (_back(roster, person) if has_left else roster), person.id
    if seat := _seat_to_name(roster, name, answers):
        return roster.renamed(seat.id, name), seat.id
    roster, newcomer = _with_room(roster).with_newcomer(name)
    return roster.joined(newcomer), newcomer


def _seat_to_name(roster: Roster, name: str, answers: Answers) -> Player | None:
    """Names go to counted seats in order. A latecomer's name cannot be guessed like that."""
    unnamed = [person for person in roster.people if person.is_just_a_count]
    if not any(person.is_latecomer for person in unnamed):
        return next(iter(unnamed), None)
    answer = answers.to(Question(About.WHOSE_NAME, (*unnamed, Answer.SOMEONE_NEW), name=name))
    return answer if isinstance(answer, Player) else None


def _namesake(people: Collection[Player], name: str) -> Player | None:
    key = name_key(name)
    return next((each for each in people if key in map(name_key, (each.name, each.label))), None)


def _is_same_person(person: Player, answers: Answers, by_default: bool) -> bool:
    options = (Answer.SAME_PERSON, Answer.SOMEONE_NEW)
    question = Question(About.SAME_PERSON, options, (person,))
    return answers.to(question, options[0] if by_default else options[1]) is Answer.SAME_PERSON


def _take_place(now: Snapshot, action: actions.TakePlace, answers: Answers) -> Snapshot:
    roster, guests = now.roster, now.guests
    if action.phone in guests.phones:
        raise Refused(Cause.PHONE_HAS_A_PLACE)
    name = _valid_name(action.name, may_be_empty=action.player is not None)
    person = None if action.player is None else _known(roster, action.player)
    if person and person.name:
        is_another_name = name and not _namesake([person], name)
        if is_another_name and guests.has_phone(person.id) and answers.can_be_asked:
            # Two guests picked one counted seat, and the other was quicker.
            raise Refused(Cause.PLACE_WAS_JUST_TAKEN, person)
        name = ""
    others = [each for each in (*roster.people, *roster.leavers) if each != person]
    others.sort(key=lambda each: guests.has_phone(each.id))
    namesake = _namesake(others, name) if name else None
    if namesake and _is_same_person(namesake, answers, by_default=False):
        person, name = namesake, ""

    if person is None:
        roster, newcomer = roster.with_newcomer(name)
        roster = roster.updated(roster[newcomer]._replace(is_latecomer=True))
        return _give_place(now.with_roster(roster), actions.GivePlace(action.phone, newcomer))
    give, has_phone = actions.GivePlace(action.phone, person.id, name), guests.has_phone(person.id)
    if person.is_computer or (has_phone and not answers.can_be_asked):
        raise Refused(Cause.PLACE_IS_TAKEN)
    if answers.can_be_asked and (has_phone or person.id not in roster.seats):
        raise _for_approval(now, give)
    return _give_place(now, give)


def _for_approval(now: Snapshot, action: actions.GivePlace) -> NeedsApproval:
    is_seated = action.player in now.roster.seats
    if not is_seated:
        _with_room(now.roster)
    request = Request(action.phone, RequestKind.PLACE if is_seated else RequestKind.RETURN, action)
    return NeedsApproval(Cause.PLACE_IS_TAKEN, request=request)


def _give_place(now: Snapshot, action: actions.GivePlace) -> Snapshot:
    """The old phone keeps nothing. If it was the host's, the new phone becomes the host's."""
    person = _known(now.roster, action.player)
    roster = now.roster.renamed(person.id, person.name or action.name).with_phone(person.id)
    guests = now.guests.unlinked(person.id).linked(action.phone, person.id)
    if person.id == now.guests.hosts_place:
        guests = guests._replace(host=action.phone)
    return now.with_roster(_back(roster, roster[person.id]))._replace(guests=guests)


def _leave(now: Snapshot, player: Player, action: actions.Leave, answers: Answers) -> Snapshot:
    if player.is_computer:
        _check_enough_seats(now.roster, len(now.roster.computers) - 1)
        return now.with_roster(now.roster.left(_seated(now.roster, player.id).id))
    if player not in now.people:
        raise Refused(Cause.HAS_LEFT, player)
    roster, ledger = _away(now.roster, player, answers), now.ledger
    owed = bills(now, player.id)
    is_paid = False
    if named := tuple(bill for bill in owed if bill.payments):
        ids = sorted({who for bill in named for due in bill.payments for who in due.people})
        options = (Answer.LATER, Answer.PAID) if action.may_pay else (Answer.LATER,)
        question = Question(About.SETTLE, options, now.roster.by_ids(ids), bills=named)
        is_paid = answers.to(question) is Answer.PAID
    for bill in owed:
        roster, ledger = roster.with_accounts(bill.people), bill.entered(ledger, is_paid)
    if (game := now.playing) and player.id in game.ids:
        stakes = {**ledger.final_stakes, player.id: game.game.table.put_in}
        ledger = replace(ledger, final_stakes=stakes)
    if action.by_own_phone and player.id in roster.seats:
        roster = roster.updated(roster[player.id]._replace(left_by_phone=True))
    return now.with_roster(roster.left(player.id)).with_ledger(ledger)


def _away(roster: Roster, person: Player, answers: Answers) -> Roster:
    after = roster.away(person.id)
    if after.computers and not roster.computers:
        answers.to(Question(About.TOO_FEW, (Answer.COMPUTER_SITS_IN,), (person,)))
    return after


def _back(roster: Roster, person: Player, after: int | None = None) -> Roster:
    if person.id not in roster.seats:
        return _with_room(roster).joined(person.id, after)
    return roster.back(person.id) if person.is_away else roster


def _recount(before: Roster, people: int, answers: Answers) -> Roster:
    """Ask who has gone or come back, because the night's money follows the person."""
    roster = before
    while len(here := roster.people) > people:
        going = here[-1]
        if not all(person.is_just_a_count for person in here):
            answer = answers.to(Question(About.WHO_SITS_OUT, tuple(here)))
            going = answer if isinstance(answer, Player) else going
        roster = roster.left(going.id)
    while (count := len(roster.people)) < people:
        leavers = _with_room(roster).leavers
        question = Question(About.WHO_JOINS, (Answer.SOMEONE_NEW, *leavers), count=count)
        coming = answers.to(question) if leavers else None
        if isinstance(coming, Player):
            roster = roster.joined(coming.id)
        else:
            roster = roster.with_people(count + 1)
    if roster.computers and not before.computers:
        answers.to(Question(About.TOO_FEW, (Answer.COMPUTER_SITS_IN,)))
    return roster


def _one_fewer(now: Snapshot, answers: Answers) -> Snapshot:
    if now.playing or not now.may_be_miscounted:
        raise Refused(Cause.GAME_IN_PLAY if now.playing else Cause.NEEDS_A_PERSON)
    extra = now.may_be_miscounted[-1]
    if extra.has_played:
        # Only games that were given up hold its id, and the night keeps nothing of those.
        now = now._replace(latest=None).with_ledger(Ledger())
    roster = _away(now.roster.updated(extra._replace(has_played=False)), extra, answers)
    return now.with_roster(roster.left(extra.id))


def _add_computers(now: Snapshot, more: int, answers: Answers) -> Roster:
    roster, count = now.roster, len(now.roster.computers) + more
    if more > 0 and not roster.people:
        raise Refused(Cause.NEEDS_A_PERSON)
    if len(roster.seats) + more > MAX_SEATS:
        raise Refused(Cause.TABLE_IS_FULL)
    _check_enough_seats(roster, count)
    after = roster.with_computers(count)
    confirm_end_of_money(now, after, answers)
    return after


def _check_enough_seats(roster: Roster, computers: int) -> None:
    if computers < (roster.fewest_computers if roster.people else MIN_SEATS):
        raise Refused(Cause.NEEDS_THREE)


def _known(roster: Roster, player_id: int) -> Player:
    if all(player.id != player_id for player in roster.players):
        raise Refused(Cause.NO_SUCH_PLAYER, player_id)
    return roster[player_id]


def _seated(roster: Roster, player_id: int) -> Player:
    if _known(roster, player_id).id not in roster.seats:
        raise Refused(Cause.HAS_LEFT, roster[player_id])
    return roster[player_id]


def _with_room(roster: Roster) -> Roster:
    if not roster.has_room:
        raise Refused(Cause.TABLE_IS_FULL)
    return roster


def _valid_name(typed: str, may_be_empty: bool = False) -> str:
    if set(typed) & set(SEPARATORS):
        raise Refused(Cause.NAME_HAS_A_COMMA)
    if len(typed.strip()) > LONGEST_NAME:
        raise Refused(Cause.NAME_IS_TOO_LONG, LONGEST_NAME)
    try:
        name = text(LONGEST_NAME)(typed)
    except ValueError:
        raise Refused(Cause.NAME_IS_NOT_TEXT) from None
    if not name_key(name) and not may_be_empty:
        raise Refused(Cause.NAME_IS_EMPTY)
    return name if name_key(name) else ""
