"""Applies actions. This is the only way in which people, money, settings and the night change.

It is pure, and knows no sender, screen or wording. Each kind of action has a module of its own.
"""

from collections.abc import Mapping
from dataclasses import replace

from lcrbox.money.journal import giving_up
from lcrbox.night import actions
from lcrbox.night.money_actions import change_money, settled, with_leavers_entered
from lcrbox.night.name_actions import change_names
from lcrbox.night.name_matching import with_dropped_people, with_list
from lcrbox.night.night_actions import change_night, ended
from lcrbox.night.phone_actions import change_phones
from lcrbox.night.questions import About, Answer, Answers, Cause, NeedsApproval, Question, Refused
from lcrbox.night.seat_actions import change_seats, with_new_roster
from lcrbox.night.snapshot import Snapshot
from lcrbox.settings import SEATING, Layers
from lcrbox.settings.form import BadForm, read_form
from lcrbox.settings.seating import MIN_SEATS

MOST_PEOPLE_A_NIGHT = 200

Applied = Snapshot | Refused | Question | NeedsApproval


def apply(now: Snapshot, action: actions.Action, picked: Mapping[str, object]) -> Applied:
    """Return the snapshot after an action. `picked` has each answer's key, by its question's id."""
    try:
        after = _applied(now, action, Answers(picked))
    except (Refused, Question, NeedsApproval) as outcome:
        return outcome
    if _headcount(after) > max(_headcount(now), MOST_PEOPLE_A_NIGHT):
        return Refused(Cause.NIGHT_IS_FULL, MOST_PEOPLE_A_NIGHT)
    if not isinstance(action, actions.Set):
        after = _without_default_computers(now, after)
    return after if after.roster == now.roster else _reseated(after)


def resume(stored: Snapshot, layers: Layers) -> Snapshot:
    """Take up a stored snapshot under the file and the flags that the box was started with."""
    now = stored._replace(layers=layers.with_choices(stored.choices))
    if not now.playing:
        # Stakes are open with no game in play only if the store has lost that game.
        now = now.with_entries(giving_up(now.account))
    before = now.roster
    wanted = now.settings.seating
    listed = before.listed if layers.seats_are_unread and before.seats else wanted.digested()
    # A default list, unlike the owner's, replaces only a table that nobody has changed.
    is_untouched = before.seating.digested().seats() == before.listed.seats()
    if listed != before.listed and (layers.owner_lists_seats or is_untouched):
        now = with_list(now, wanted)
    is_same_table = now.roster.seated == before.seated
    now = _reseated(now.with_roster(replace(now.roster, listed=listed)))
    if now.tonights_game and not (now.roster.seats or now.playing):
        return _reseated(ended(now))
    return now._replace(may_be_another_party=now.may_be_another_party and is_same_table)


def _applied(now: Snapshot, action: actions.Action, answers: Answers) -> Snapshot:
    if isinstance(action, actions.SeatAction):
        return change_seats(now, action, answers)
    if isinstance(action, actions.NameAction):
        return change_names(now, action, answers)
    if isinstance(action, actions.PhoneAction):
        return change_phones(now, action, answers)
    if isinstance(action, actions.MoneyAction):
        return change_money(now, action, answers)
    if isinstance(action, actions.NightAction):
        return change_night(now, action, answers)
    if isinstance(action, actions.AllowGuests):
        country = {"country": action.country} if action.country else {}
        return now._replace(layers=now.layers.choose({"guests": action.guests, **country}))
    return _set(now, action.form, answers)


def _headcount(now: Snapshot) -> int:
    return sum(not player.is_computer for player in now.roster.players)


def _without_default_computers(before: Snapshot, after: Snapshot) -> Snapshot:
    """The computers that kept one person company go when a second person comes."""
    has_company = len(before.roster.people) == 1 and len(after.roster.people) > 1
    if has_company and before.roster.seating.computers == before.layers.default_computers:
        return after.with_roster(after.roster.with_computers(0))
    return after


def _reseated(now: Snapshot) -> Snapshot:
    """Bring the journal and the colours into line with the seats. Colours wait for a game's end."""
    now = with_leavers_entered(now)
    return now if now.playing else now.with_roster(now.roster.recoloured())


def _set(before: Snapshot, form: Mapping[str, object], answers: Answers) -> Snapshot:
    try:
        values, seating = read_form(before.layers, before.roster.seating, form)
    except BadForm as bad:
        raise Refused(Cause.BAD_SETTING, faults=bad.faults) from None
    now = before._replace(layers=before.layers.choose(values))
    if "stake" in values:
        now = now._replace(chose_fun=False)

    if seating is not None and form.keys() & SEATING == {"players"}:
        now = with_list(now, with_dropped_people(now.roster, seating))
        # The number does not say who goes, so each is shown their bill.
        for person in before.roster.people:
            if now.roster.has_left(person):
                now = settled(now, person, answers)
    elif seating is not None:
        now = with_list(now, seating)

    if values.get("stake") and now.roster.computers:
        return _stake_or_computers(now, answers)
    return with_new_roster(now.with_roster(before.roster), now.roster, answers)


def _stake_or_computers(now: Snapshot, answers: Answers) -> Snapshot:
    people_only = now.roster.with_people(MIN_SEATS).with_computers(0)
    # A computer that sits in for someone who is away cannot be taken out.
    removal = () if people_only.computers else (Answer.REMOVE_COMPUTERS,)
    question = Question(About.COMPUTERS, (Answer.KEEP_COMPUTERS, *removal))
    if answers.to(question) is Answer.REMOVE_COMPUTERS:
        return now.with_roster(people_only)
    return now._replace(chose_fun=True)
