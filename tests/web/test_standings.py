"""The standings, the dates and the downloads, from a real box over real sockets."""

import csv
import io
import json

import pytest

from lcrbox.commands import TellTime
from lcrbox.night.actions import NewNight
from lcrbox.web.readings import GAMES_A_PART
from tests.phones import Phone
from tests.table import Players
from tests.web.earlier import earlier_nights
from tests.web.party import party

HOST_ONLY = "only the host can do that"


def three_nights():
    """Quentin is champion and Xenia has played, but neither is here tonight. Each game is $3."""
    with earlier_nights() as before:
        before.night("Ann, Quentin, Xenia", winner="Quentin")
        before.night("Ann, Ben, Quentin, Xenia", winner="Quentin")
        before.seat("Ann, Ben, Cy")
        before.play(winner="Ann")


def take_place(night, twin, name):
    phone = night.guest("", place=twin.id_of(name))
    for request in twin.table["requests"]:
        assert twin.ask("approve", id=request["id"], yes=True) is None
    phone.until("you", lambda you: you["id"])
    return phone


def rows(standings, key):
    (period,) = [each for each in standings["periods"] if each["key"] == key]
    columns = ("name", "wins", "games", "luck", "net")
    return [tuple(row[column] for column in columns) for row in period["rows"]]


def download(page, file):
    parts = [page.reply("download", file=file)]
    while parts[-1]["next"]:
        parts.append(page.reply("download", file=file, start=parts[-1]["next"]))
    return [part["text"] for part in parts]


def test_guests_get_the_standings_of_tonights_people_and_only_the_name_of_the_champion():
    three_nights()
    with party() as night:
        twin = night.twin()
        tv = night.page("tv")
        ann = take_place(night, twin, "Ann")
        standings = tv.until("standings")
        assert standings == ann.until("standings")
        assert [period["title"] for period in standings["periods"]] == ["Tonight", "All time"]
        assert rows(standings, "tonight")[0] == ("Ann", 1, 1, 0.3, "+$6")
        assert rows(standings, "all time") == [
            ("Ann", 1, 3, 0.9, ""),
            ("Cy", 0, 1, 0.3, "-$3"),
            ("Ben", 0, 2, 0.6, "-$6"),
        ]
        assert standings["chart"]["nights"] == [1, 2, 3]
        assert standings["chart"]["lines"][0]["wins"] == [0, 0, 1]
        assert "Quentin is the champion." in tv.until("night")["lobby"]
        assert "Xenia" not in json.dumps(tv.catch_up())

        page = ann.reply("person", id=twin.id_of("Ann"))
        assert (page["nights"], page["games"], page["best_streak"]) == (3, 3, 1)
        assert [(each["name"], each["games"]) for each in page["rivals"]] == [("Ben", 2), ("Cy", 1)]
        for person in (twin.id_of("Quentin"), twin.id_of("Xenia"), 99, -1, 10**30):
            assert ann.ask("person", id=person) == f"there is no such player here: {person}"
        assert ann.ask("standings") == HOST_ONLY
        assert night.page().ask("person", id=twin.id_of("Ann")) == "take a place first"
        assert tv.ask("person", id=twin.id_of("Ann")) == "this page sends no commands"


def test_the_twin_sees_everyone():
    three_nights()
    with party() as night:
        twin = night.twin()
        everyone = rows(twin.reply("standings"), "all time")
        assert everyone[0] == ("Quentin", 2, 2, 0.6, "+$15")
        assert len(everyone) == 5
        rivals = twin.reply("person", id=twin.id_of("Ann"))["rivals"]
        (quentin,) = [each for each in rivals if each["name"] == "Quentin"]
        assert (quentin["games"], quentin["wins"], quentin["losses"]) == (2, 0, 2)
        assert twin.ask("add computer", "yes") is None
        assert twin.ask("person", id=twin.table["seats"][-1]).startswith("there is no such player")


def test_after_many_nights_the_chart_counts_from_its_own_first_night():
    with earlier_nights() as before:
        before.set(tokens="1")
        for number in range(1, 24):
            before.night("Ann, Ben, Cy", winner="Ann" if number <= 20 else "Ben")
    with party() as night:
        chart = night.twin().reply("standings")["chart"]
    assert chart["nights"] == list(range(5, 24))
    assert [line["wins"] for line in chart["lines"]] == [
        [*range(1, 17), 16, 16, 16],
        [0] * 16 + [1, 2, 3],
        [0] * 19,
    ]


@pytest.mark.slow
def test_the_host_downloads_what_the_commands_print_and_a_guest_is_refused(lcrbox):
    with earlier_nights() as before:
        before.set(tokens="1")
        before.seat("=1+1, שרה, Cy")
        for _ in range(GAMES_A_PART + 1):
            before.play()
        before.do(NewNight())
    with party() as night:
        twin = night.twin()
        phone = take_place(night, twin, "Cy")
        for file in ("history", "standings"):
            assert phone.ask("download", file=file) == HOST_ONLY
        assert phone.ask("be host") is None
        twin.say_yes_to_a_host()
        phone.until("you", lambda you: you["host"])
        for page in (phone, twin):
            history = download(page, "history")
            assert len(history) == 2
            assert "".join(history) == lcrbox("history", "--csv").out
            assert download(page, "standings") == [lcrbox("standings", "--csv").out]
        for wrong in ({"file": "../secret.json"}, {"start": -1}, {"start": "1"}, {"start": True}):
            assert phone.ask("download", **{"file": "history"} | wrong)
        assert phone.reply("download", file="history", start=10**30)["text"] == ""


def test_a_download_leaves_out_the_game_in_play():
    three_nights()
    with party() as night:
        twin = night.twin()
        assert twin.ask("start") is None
        twin.until("status", lambda status: status["playing"])
        (text,) = download(twin, "history")
    games = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert [game["winner"] for game in games] == ["Quentin", "Quentin", "Ann"]


def test_a_store_that_cannot_be_read_refuses_the_download_and_the_pages_go_on(tmp_path):
    three_nights()
    with party() as night:
        twin = night.twin()
        (tmp_path / "state" / "games.db").rename(tmp_path / "moved")
        assert twin.ask("download", file="history") == "the box cannot read its games"
        assert twin.reply("standings")["periods"]


@pytest.mark.parametrize("absurd", ["", "soon", "1970-01-01T00:00", "9999-12-31T23:59", "\ud800"])
def test_only_the_hosts_phone_sets_the_date_and_only_to_one_that_could_be(absurd):
    table = Players(names=["Ann", "Ben", "Cy"], guests="network")
    host = Phone(table, place=1).become_host()
    assert Phone(table, place=2).ask(TellTime("2031-05-06T19:04")) == HOST_ONLY
    assert host.ask(TellTime(absurd)) == "that cannot be the time"
    assert table.view.year == 0
    assert host.ask(TellTime("2031-05-06T19:04:05")) is None
    table.rush_to_the_end()
    assert table.storage.snapshot.latest.date == "2031-05-06"
