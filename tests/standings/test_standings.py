"""The standings agree with a count made from `lcrbox history --json`, and open in a spreadsheet."""

import csv
import io
import json
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import closing

import pytest

from lcrbox.night import actions
from lcrbox.standings import Period, rankings
from lcrbox.store import Store, read_snapshot
from lcrbox.store.totals import rebuild_totals
from tests.family import Family
from tests.table import Card, seed_number
from tests.vectors import DATA

AWKWARD = ["=1+1", "+41 79", "-2", "@SUM(A1)", "007", "May 2", "TRUE", "Олег", "李雷", 'Bo "B"']


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Twelve nights over a new year, in two currencies, with restarts, a merge and a late name."""
    folder = tmp_path_factory.mktemp("family")
    store = Store(folder)
    family = Family(store, seed=2, first_seed=seed_number(3))
    for night in range(12):
        family.date = ["", "2026-12-30", "2027-01-02"][night // 4]
        names = {3: ["Ann"], 5: ["Ann", "Ben"], 7: ["Cy", "Dee", "", ""]}.get(night)
        money = {
            "stake": "0.25",
            "currency": "$€"[night % 2],
            "pay": ["tab", "coins"][night % 3 == 0],
        }
        family.gather(names or family.some_people(), rules="dot-to-win", tokens=1, **money)
        family.play()
        family.play(most_rolls=2)
        store.close()
        family.switch_on(store := Store(folder))
        family.play()
        if night == 7:
            roster = family.state.now.roster
            family.do(actions.Rename(roster.seats[2], "Ann"))
            di = next(each for each in roster.absent if each.name == "Di")
            family.do(actions.Merge(roster.seats[1], di.id))
    store.close()
    return folder


@pytest.fixture
def games(lcrbox, folder):
    everything = json.loads(lcrbox("history", "--json", "--state-dir", folder).out)
    return [
        game | {"winner": game["ids"][game["winner"] - 1]}
        for game in everything
        if game["status"] == "won" and not game["fixed_seed"]
        if game["players"] - len(game["computers"]) >= 2
    ]


def counted(person, games):
    theirs = [game for game in games if person in game["ids"]]
    net = Counter()
    for game in (each for each in theirs if "stake_cents" in each):
        last = game["rolls"][-1]
        pot = (sum(last["tokens"]) + last["center"]) * game["stake_cents"]
        net[game["currency"]] += pot * (game["winner"] == person) - pot // game["players"]
    return {
        "nights": len({game["night"] for game in theirs}),
        "games": len(theirs),
        "wins": sum(game["winner"] == person for game in theirs),
        "net": dict(net),
    }


def test_json_has_every_named_person_with_most_wins_first(lcrbox, folder, games):
    people = json.loads(lcrbox("standings", "--json", "--state-dir", folder).out)["people"]
    assert {"Ann", "Di"} <= {each["name"] for each in people}
    assert not {"Dee", "Pip", "Player 4"} & {each["name"] for each in people}
    assert people == [each | counted(each["id"], games) for each in people]
    assert [each["wins"] for each in people] == sorted((e["wins"] for e in people), reverse=True)


def test_what_is_due_adds_up_to_what_was_lost_on_the_tab(lcrbox, folder):
    due = json.loads(lcrbox("standings", "--json", "--state-dir", folder).out)["due"]
    history = json.loads(lcrbox("history", "--json", "--state-dir", folder).out)
    owed, expected = defaultdict(Counter), defaultdict(Counter)
    for debt in due:
        owed[debt["night"], debt["currency"]][debt["payee"]] += debt["cents"]
        owed[debt["night"], debt["currency"]][debt["payer"]] -= debt["cents"]
    for game in history:
        if game["winner"] and "stake_cents" in game and "pay" not in game:
            won = [game | {"winner": game["ids"][game["winner"] - 1]}]
            for person in game["ids"]:
                net = counted(person, won)["net"][game["currency"]]
                expected[game["night"], game["currency"]][person] += net
    assert due[-1]["night"] == history[-1]["night"]
    assert owed == expected


def test_tonight_this_year_luck_and_head_to_heads(folder, games):
    now = read_snapshot(folder)
    people = now.roster.known.named
    periods = {
        Period.TONIGHT: [game for game in games if game["night"] == 12],
        Period.YEAR: [game for game in games if (game["date"] or "").startswith("2027")],
        Period.ALL_TIME: games,
    }
    for period, played in periods.items():
        for row in rankings.standings(now.totals, people, period):
            expected = counted(row.person.id, played)
            luck = sum(1 / game["players"] for game in played if row.person.id in game["ids"])
            assert (row.games, row.wins) == (expected["games"], expected["wins"])
            assert (dict(row.net), row.luck) == (expected["net"], pytest.approx(luck, abs=1e-4))
    ann = people[[each.name for each in people].index("Ann")].id
    rivals = rankings.head_to_heads(now.totals, ann, people)
    assert len(rivals) > 5
    for rival, *counts in rivals:
        winners = [game["winner"] for game in games if {ann, rival.id} <= {*game["ids"]}]
        assert counts == [len(winners), winners.count(ann), winners.count(rival.id)]
    nights = sorted({game["night"] for game in games})
    so_far = [counted(ann, [g for g in games if g["night"] <= night])["wins"] for night in nights]
    assert rankings.wins_by_night(now.totals, ann) == so_far


def test_the_games_give_the_stored_totals_again(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    with closing(sqlite3.connect(copy / "games.db")) as database, database:
        rebuild_totals(database)
    assert read_snapshot(copy).totals == read_snapshot(folder).totals


@pytest.mark.parametrize("order", [1, -1], ids=["into the later", "into the earlier"])
def test_a_nameless_guest_of_two_nights_has_both_when_totals_are_worked_out_again(tmp_path, order):
    with closing(Store(tmp_path)) as store:
        family = Family(store)
        guests = []
        for _ in range(2):
            family.gather(["", "Ann"], tokens=1, stake="1")
            family.play()
            guests.append(family.state.now.roster.seats[0])
        family.gather(["Ann", "Ben"])
        source, target = guests[::order]
        family.do(actions.Merge(source, target))
    with closing(sqlite3.connect(tmp_path / "games.db")) as database, database:
        rebuild_totals(database)
    assert read_snapshot(tmp_path).totals.tally(target).games == 2


def test_an_older_store_has_standings_and_no_dates(lcrbox, tmp_path):
    """Ann won the one finished game, of five at $3 each."""
    shutil.copy(DATA / "store-format-3.db", tmp_path / "games.db")
    ann, ben, *_ = json.loads(lcrbox("standings", "--json", "--state-dir", tmp_path).out)["people"]
    assert ann == {"id": 1, "name": "Ann", "nights": 1, "games": 1, "wins": 1, "net": {"$": 1200}}
    assert (ben["name"], ben["wins"], ben["net"]) == ("Ben", 0, {"$": -300})
    history = json.loads(lcrbox("history", "--json", "--state-dir", tmp_path).out)
    assert [game["date"] for game in history] == [None, None]
    table = lcrbox("standings", "--state-dir", tmp_path).out.splitlines()
    assert table[:2] == [
        "Name  Nights  Games  Wins  By luck  Won or lost",
        "Ann        1      1     1      0.2  +$12",
    ]
    assert "Ann is the champion." in table
    assert "  Night 1: Ben pays Ann $3" in table


def test_with_no_store_there_are_no_standings(lcrbox):
    assert json.loads(lcrbox("standings", "--json").out) == {"people": [], "due": []}
    assert lcrbox("standings", "--json", "--csv").status == 2


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    """Both files, as a console with a narrow code page would save them."""
    folder = tmp_path_factory.mktemp("awkward")
    with closing(Store(folder)) as store:
        family = Family(store)
        family.gather(AWKWARD, tokens=1, stake="1")
        family.play()
    for command in ("standings", "history"):
        line = [sys.executable, "-X", "utf8=0", "-m", "lcrbox", command, "--csv"]
        with (folder / f"{command}.csv").open("wb") as file:
            narrow = {"PYTHONIOENCODING": "cp1252", "STATE_DIRECTORY": str(folder)}
            subprocess.run(line, stdout=file, env=narrow, check=True)
    return folder


def rows_of(path):
    data = path.read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_csv_is_utf_8_and_marks_each_name_that_a_spreadsheet_would_work_out(sheets):
    people = rows_of(sheets / "standings.csv")
    marked = [f"'{name}" for name in AWKWARD[:7]]
    assert {each["name"] for each in people} == {*marked, *AWKWARD[7:]}
    assert [each["net_cents $"] for each in people] == ["900", *["-100"] * 9]
    (game,) = rows_of(sheets / "history.csv")
    assert game["names"] == "'" + ", ".join(AWKWARD)
    assert (game["winner"], game["status"], game["date"]) == (people[0]["name"], "won", "")


def test_the_champion_won_most_of_the_last_twenty_games_and_has_a_name():
    family = Family(Card(), seed=4)
    family.gather(["Ann", "Ben", "Cy", ""], tokens=1)
    champions = set()
    for _ in range(60):
        family.play()
        now = family.state.now
        games = list(family.state.storage.games.values())[-20:]
        wins = Counter(game.names[game.game.winner - 1] for game in games)
        del wins["Player 4"]
        crowned = rankings.champion(now.totals, now.roster.known)
        assert (wins[crowned.name] if crowned else 0) == max(wins.values(), default=0)
        champions.add(crowned and crowned.name)
    assert len(champions - {None}) > 1
