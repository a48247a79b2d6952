"""Decides whom a typed name means, and makes two people one."""

from collections.abc import Sequence
from dataclasses import replace

from lcrbox.money import Entry, Kind
from lcrbox.night.questions import About, Answer, Answers, Question
from lcrbox.night.roster import Roster, Visit
from lcrbox.night.snapshot import Snapshot
from lcrbox.people import Person


def identified(
    now: Snapshot,
    candidates: Sequence[Person],
    answers: Answers,
    is_expected: bool = False,
    count: int = 0,
) -> Person | None:
    """Return which of the people whom a name fits is meant, or None for someone new.

    One known person is taken without asking, unless money is at stake or they are here already.
    `is_expected` says that a person who has a seat may well be the one who is arriving.
    """
    if not candidates:
        return None
    if len(candidates) > 1:
        answer = answers.to(
            Question(About.SAME_PERSON, (*candidates, Answer.SOMEONE_NEW), count=count)
        )
        return answer if isinstance(answer, Person) else None
    (person,) = candidates
    is_here = person.id in now.roster.visits and not is_expected
    if not (is_here or now.has_money_due(person)):
        return person
    options = (Answer.SAME_PERSON, Answer.SOMEONE_NEW)
    answer = answers.to(Question(About.SAME_PERSON, options, (person,), count=count))
    return person if answer is Answer.SAME_PERSON else None


def could_be(roster: Roster, seat: Person, person: Person) -> bool:
    """Whether someone at the table could turn out to be this known person."""
    is_elsewhere = person.id in roster.seats and seat.id in roster.seats
    return seat.id != person.id and not is_elsewhere and not seat.has_played_with(person)


def merged(now: Snapshot, source: Person, target: Person) -> Snapshot:
    """Give the target all that is the source's: their games, wins, money, seat and phone."""
    for night, account in now.journal.accounts.items():
        if source.id in account.people:
            now = now.with_entries([Entry(Kind.MERGED, payer=source.id, payee=target.id)], night)
    if now.latest:
        now = now._replace(latest=replace(now.latest, ids=_swapped(now.latest.ids, source, target)))
    now = now._replace(totals=now.totals.merged(source.id, target.id), stories=())
    now = now.with_scores(now.scores.merged(source.id, target.id))
    now = now.with_roster(_merged_roster(now.roster, source, target))
    if source.name and not target.name and target.id in now.roster.visits:
        # The name came with a number, which someone else may have tonight.
        now = now.with_roster(now.roster.renumbered(target.id))
    guests = now.guests.merged(source.id, target.id)
    if phone := guests.phone_of(target.id):
        now = now.with_roster(now.roster.updated(now.roster[target.id]._replace(phone=phone)))
    return now._replace(guests=guests)


def _merged_roster(before: Roster, source: Person, target: Person) -> Roster:
    known = before.known.merged(source, target)
    if before.is_a_stranger(source):
        # No game refers to their id, so it need not lead anywhere.
        known = known.without(source.id)
    roster = replace(before.without(source.id), known=known)
    if source.id not in before.visits:
        is_new_here = target.id in roster.visits
        return roster.noted(target.id, is_new=False) if is_new_here else roster

    keeps_own_seat = target.id in before.seats or source.id not in before.seats
    has_the_seat = target if keeps_own_seat and target.id in before.visits else source
    at_the_seat = before.visit(has_the_seat)
    visits: list[Visit] = [before.visit(source), before.visit(target)]
    visit = at_the_seat._replace(
        is_new=all(each.is_new for each in visits),
        has_played=any(each.has_played for each in visits),
        has_had_a_phone=any(each.has_had_a_phone for each in visits),
    )
    roster = roster.arrived(target.id).noted(target.id, **visit._asdict())
    if not keeps_own_seat or target.id not in before.visits:
        chairs = [each for each in before.chairs if each != target.id]
        seats = _swapped(before.seats, source, target)
        roster = replace(roster, seats=seats, chairs=_swapped(chairs, source, target))
    return roster.with_computers(len(roster.computers))


def _swapped(ids: Sequence[int], source: Person, target: Person) -> tuple[int, ...]:
    return tuple(target.id if each == source.id else each for each in ids)
