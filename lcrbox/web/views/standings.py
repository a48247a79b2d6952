"""Describes the standings, the chart and a person's page. Each names only the people given."""

from collections.abc import Sequence

from lcrbox.night.view import TableView
from lcrbox.people import Person
from lcrbox.show import amounts, names, stories
from lcrbox.standings import Period, rankings
from lcrbox.standings.rankings import Standing
from lcrbox.web.views import Json, night

MOST_ON_THE_CHART = 8
MOST_RIVALS = 20


def standings(view: TableView, people: Sequence[Person]) -> Json:
    """Describe a table for each period that has games, and the chart."""
    named = [person for person in people if person.name]
    periods = []
    for period in view.periods:
        # Someone with no name lasts only for the night.
        listed = people if period is Period.TONIGHT else named
        rows = [_row(row, view) for row in _ranked(view, listed, period)]
        if rows:
            periods.append({"key": period, "title": stories.period(period, view), "rows": rows})
    return {"periods": periods, "chart": _chart(view, named)}


def sources(view: TableView) -> object:
    """Tonight's standings change only when this does, which no roll but a game's last changes."""
    # A person also changes at the start of each game, when a press is waiting for its frame.
    people = [*view.night.roster.players, *filter(None, [view.champion])]
    looks = [(person.id, person.name, person.number, person.colour) for person in people]
    return view.totals, view.year, view.you, looks


def page_of(person: Person, view: TableView, people: Sequence[Person]) -> Json:
    """Give someone's records, and how they have done against each of `people`."""
    totals = view.totals
    career = totals.career(person.id)
    (all_time,) = rankings.standings(totals, [person], Period.ALL_TIME)
    rivals = rankings.head_to_heads(totals, person.id, people)[:MOST_RIVALS]
    return _row(all_time, view) | {
        "nights": rankings.nights_played(totals, person.id),
        "best_streak": career.best_streak,
        "biggest_pot": amounts.tokens(career.biggest_pot) if career.wins else "",
        "rivals": [
            _who(each.rival, view) | {"games": each.games, "wins": each.wins, "losses": each.losses}
            for each in rivals
        ],
    }


def _ranked(view: TableView, people: Sequence[Person], period: Period) -> list[Standing]:
    return [row for row in rankings.standings(view.totals, people, period) if row.games]


def _row(standing: Standing, view: TableView) -> Json:
    return _who(standing.person, view) | {
        "games": standing.games,
        "wins": standing.wins,
        "luck": round(standing.luck, 1),
        "net": amounts.net(standing.net),
    }


def _who(person: Person, view: TableView) -> Json:
    return {
        "id": person.id,
        "name": names.at_the_table(person, view),
        "colour": night.colour(person.colour),
        "champion": person == view.champion,
    }


def _chart(view: TableView, people: Sequence[Person]) -> Json | None:
    """Each line counts wins from the chart's first night, or ten years' lines would lie flat."""
    records = view.totals.records
    if records.nights < 2:
        return None
    lines = []
    for row in _ranked(view, people, Period.ALL_TIME):
        wins = rankings.wins_by_night(view.totals, row.person.id)
        before = 0
        if records.nights > len(wins):
            before = wins.pop(0)
        lines.append(_who(row.person, view) | {"wins": [count - before for count in wins]})
    lines.sort(key=lambda line: -line["wins"][-1])
    if not lines or not lines[0]["wins"][-1]:
        return None
    nights = records.recent_nights[-len(lines[0]["wins"]) :]
    return {"nights": nights, "lines": lines[:MOST_ON_THE_CHART]}
