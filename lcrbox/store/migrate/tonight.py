"""Makes the snapshot that the box starts from after a migration."""

from contextlib import suppress
from dataclasses import replace

from lcrbox.night.guests import Guests
from lcrbox.night.name_matching import matched
from lcrbox.night.roster import Roster, Visit
from lcrbox.night.scores import Pot, Scores
from lcrbox.night.snapshot import Night, Snapshot
from lcrbox.people import Directory
from lcrbox.records import Json
from lcrbox.settings import SEATING, SETTINGS, Layers
from lcrbox.settings.seating import Seating
from lcrbox.store.migrate.old_night import Family, OldNight
from lcrbox.store.migrate.old_store import BAD_JSON, OldStore


def tonights_snapshot(old: OldStore, night: OldNight, family: Family) -> Snapshot:
    """Return the table, the phones and the menu's choices, as the old box left them."""
    choices = old.state("menu") or old.format_1_state("choices")
    choices = {key: each for key, each in choices.items() if _is_a_choice(each)}
    guests = _guests(old.state("guests") or {}, night)
    roster = _with_a_pages_list(_roster(night, family, guests), choices)
    was_played = any(visit.has_played for visit in roster.visits.values())
    return Snapshot(
        Night(night.number, roster, _scores(night), was_played),
        last_game=old.last_game,
        layers=Layers(choices={key: choices[key] for key in choices if key not in SEATING}),
        guests=guests,
        may_be_another_party=old.place.get("may_be_another_party", False),
    )


def _scores(night: OldNight) -> Scores:
    if not (record := night.record):
        return night.scores
    return Scores(
        wins=night.by_new_id(record["wins"]),
        comebacks=night.by_new_id(record.get("comebacks", {})),
        stars=night.by_new_id(record.get("stars", {})),
        biggest_pot=Pot(**record["biggest_pot"]),
        longest_game=record["longest_game"],
    )


def _guests(stored: Json, night: OldNight) -> Guests:
    """Without the night's record, nobody can say whose a phone is."""
    code = stored.get("code", "")
    if not night.record:
        return Guests(code)
    guests = Guests(code, host=stored.get("host", ""))
    for phone, old_id in stored.get("phones", {}).items():
        if old_id in night.people:
            guests = guests.linked(phone, night.people[old_id].id)
    return guests


def _roster(night: OldNight, family: Family, guests: Guests) -> Roster:
    people = family.lasting | {each.id: each for each in night.people.values()}
    for phone, person_id in guests.phones.items():
        people[person_id] = people[person_id]._replace(phone=phone)
    known = Directory(dict(sorted(people.items())), family.last_id)
    last_table = night.last_game.ids if night.last_game else ()
    if not (record := night.record):
        everyone = {each.id: Visit(has_played=True) for each in night.people.values()}
        return Roster(known, everyone, seats=last_table, chairs=last_table)

    visits = {}
    for player in record["players"]:
        visit = Visit._make(bool(player.get(field)) for field in Visit._fields)
        # Those who came along from the night before, with no seat, have not been here tonight.
        if visit.has_taken_part or player["id"] in record["seats"]:
            visits[night.people[player["id"]].id] = visit
    chairs = night.new_ids(record.get("chairs", ())) or last_table
    listed = record["listed"]
    seating = Seating(listed["players"], tuple(listed["names"]), tuple(listed["computers"]))
    return Roster(
        known,
        visits,
        seats=night.new_ids(record["seats"]),
        chairs=tuple(each for each in chairs if each in visits),
        listed=seating.digested(),
    )


def _is_a_choice(stored: object) -> bool:
    return isinstance(stored, dict) and stored.keys() >= {"value", "file"}


def _with_a_pages_list(roster: Roster, choices: Json) -> Roster:
    """Seat a page's list of seats, which formats 1 and 2 kept among the menu's choices."""
    chosen = {key: choices[key] for key in SEATING if key in choices}
    with suppress(StopIteration, *BAD_JSON):
        # Each of those choices also has what the settings file said of all three keys.
        players, computers, names = next(iter(chosen.values()))["file"]
        in_file = Seating(players, tuple(names or ()), tuple(computers or ()))
        values = {key: SETTINGS[key].read(choice["value"]) for key, choice in chosen.items()}
        on_the_page = in_file._replace(**values).completed()  # type: ignore[arg-type]
        if on_the_page.players and not roster.listed.players:
            roster = matched(roster, on_the_page)
        return replace(roster, listed=in_file.completed().digested())
    return roster
