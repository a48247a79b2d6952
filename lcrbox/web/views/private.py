"""Describes the parts of the `night` message that only some readers may see.

The host and the twin see everyone and every debt. A guest sees their own debts, and a TV those
between people who are here tonight.
"""

from collections.abc import Iterable, Sequence

from lcrbox.money import Debt
from lcrbox.night.guests import Guests
from lcrbox.night.roster import Roster
from lcrbox.night.view import TableView
from lcrbox.people import Person
from lcrbox.scenes import Showing
from lcrbox.show import names
from lcrbox.web.views import Json, night

# A table that never marks anything gathers thousands of debts, and a page gets only the latest.
MOST_FOR_THE_HOST = 300
MOST_FOR_A_GUEST = 50


def private(showing: Showing, guests: Guests) -> Json:
    """Give the keys that the pages' service lays over `night`, for each reader."""
    roster = showing.view.night.roster
    debts = _earlier_debts(showing.view)
    own: dict[int, list[Debt]] = {person: [] for person in guests.phones.values()}
    for debt in debts:
        for person in debt.payment.people & own.keys():
            own[person].append(debt)
    between_guests = [debt for debt in debts if debt.payment.people <= roster.visits.keys()]
    return {
        "host": for_the_host(showing, guests),
        "tv": _earlier(between_guests, roster, MOST_FOR_A_GUEST),
        "people": {
            person: _earlier(theirs, roster, MOST_FOR_A_GUEST) for person, theirs in own.items()
        },
    }


def sources(showing: Showing, guests: Guests) -> object:
    """Give all that these parts are made from.

    These parts change only when this does, which no roll but a game's last changes.
    """
    view = showing.view
    return view.night.number, view.night.roster, view.journal, view.you, guests, showing.requests


def for_the_host(showing: Showing, guests: Guests) -> Json:
    """Give the keys that only the host and the twin get."""
    view = showing.view
    roster = view.night.roster
    marks = [(number, mark) for number, mark in view.journal.marks if number != view.night.number]
    return _earlier(_earlier_debts(view), roster, MOST_FOR_THE_HOST) | {
        "earlier_marked": [
            night.payment(mark.payment, roster, mark) | {"night": number}
            for number, mark in marks[:MOST_FOR_THE_HOST]
        ],
        "known": [_known(person, view) for person in _everyone(view)],
        "tvs": len(guests.screens),
        "requests": night.requests(showing.requests.for_the_host(guests), roster),
        "coins_back": night.coins_back(view.journal.coins_owed, roster),
    }


def _earlier_debts(view: TableView) -> list[Debt]:
    return [debt for debt in view.journal.debts if debt.night != view.night.number]


def _earlier(debts: Sequence[Debt], roster: Roster, most: int) -> Json:
    """List the latest of these debts, and count the older ones that are left out."""
    latest = [night.payment(debt.payment, roster) | {"night": debt.night} for debt in debts[-most:]]
    return {"earlier": latest, "earlier_left_out": len(debts) - len(latest)}


def _everyone(view: TableView) -> Iterable[Person]:
    """Tonight's people come first, then the absent, and then those with a debt but no name."""
    roster = view.night.roster
    debts = _earlier_debts(view)[-MOST_FOR_THE_HOST:]
    with_debts = roster.by_ids(sorted({who for debt in debts for who in debt.payment.people}))
    return dict.fromkeys([*roster.people, *roster.leavers, *roster.absent, *with_debts])


def _known(person: Person, view: TableView) -> Json:
    return {
        "id": person.id,
        "name": names.at_the_table(person, view),
        "typed": person.name,
        "colour": night.colour(person.colour),
        "here": person.id in view.night.roster.seats,
        "money_due": person.id in view.journal.people_with_money_due,
    }
