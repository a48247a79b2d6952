"""Makes a store with years of play, quickly, as format 3 kept it.

The family has 300 people. Eight of them play 20 games for money on each night, and they mark
their payments on only one night in five.
"""

import itertools
import json
import random
import sqlite3
from contextlib import closing
from string import ascii_lowercase

from lcrbox import new_game, replay
from lcrbox.money import Payment
from lcrbox.money.payments import simplified
from lcrbox.records import checksum, game_check
from lcrbox.store import Store
from lcrbox.store.migrate.old_store import OLD_TABLES
from tests.table import seed_number

TEN_YEARS = 500
GAMES_A_NIGHT = 20
IDS = [1, 2, 3, 4, 5, 6, 7, 8]
NAMES = [f"Jo{one}{two}" for one, two in itertools.product(ascii_lowercase, repeat=2)][:300]
DIFFERENT_GAMES = 101


def upgraded(folder, nights):
    Store(old_store(folder, nights)).close()
    (folder / "before-upgrade.db").unlink()
    return folder


def old_store(folder, nights, tokens=3):
    """After these nights comes one more, whose first game has just begun."""
    folder.mkdir()
    games = [
        new_game(seed_number(each), len(IDS), tokens=tokens) for each in range(DIFFERENT_GAMES)
    ]
    won = [replay(game).report() for game in games]
    dice = random.Random(0)
    with closing(sqlite3.connect(folder / "games.db")) as store, store:
        store.execute("PRAGMA journal_mode = OFF")
        for table in OLD_TABLES:
            store.execute(f"CREATE TABLE {table}")
        store.execute("PRAGMA user_version = 3")
        store.execute("CREATE TEMP TABLE patterns (seed, number, roll, PRIMARY KEY (seed, number))")
        for report in won:
            for count, roll in enumerate(report["rolls"], 1):
                row = (report["seed"], count, json.dumps(roll, separators=(",", ":")))
                store.execute("INSERT INTO patterns VALUES (?, ?, ?)", row)

        numbers = itertools.count(1)
        for night in range(1, nights + 2):
            names = dice.sample(NAMES, len(IDS))
            reports = dice.choices(won, k=GAMES_A_NIGHT) if night <= nights else [games[0].report()]
            for report in reports:
                number = next(numbers)
                _add_game(store, report, number, night, names)
            _add_state(store, f"night {night}", _record(names, reports, is_paid=night % 5 == 0))
        _add_state(store, "place", {"night": night, "last_game": number})
        _add_state(store, "menu", {"stake": {"value": 1, "file": None}})
    return folder


def _add_game(store, report, number, night, names):
    facts = {key: value for key, value in report.items() if key != "rolls"}
    facts |= {
        "number": number,
        "night": night,
        "status": "won" if report["winner"] else "playing",
        "names": names,
        "ids": IDS,
        "computers": [],
        "fixed_seed": False,
        "stake_cents": 100,
        "currency": "$",
    }
    facts["check"] = game_check(facts, len(report["rolls"]))
    store.execute("INSERT INTO games VALUES (?, ?)", (number, json.dumps(facts)))
    if report["rolls"]:
        copy = "INSERT INTO rolls SELECT ?, number, roll FROM patterns WHERE seed = ?"
        store.execute(copy, (number, report["seed"]))


def _record(names, reports, is_paid):
    winners = [report["winner"] for report in reports if report["winner"]]
    cents = 100 * reports[0]["tokens"]
    debts = simplified(Payment(loser, winner, cents, "$") for winner in winners for loser in IDS)
    alike = {"number": 0, "colour": "red", "is_computer": False, "has_played": True}
    return {
        "players": [{"id": each, "name": name, **alike} for each, name in enumerate(names, 1)],
        "seats": IDS,
        "listed": {"players": None, "names": [], "computers": []},
        "wins": {str(each): winners.count(each) for each in winners},
        "biggest_pot": {},
        "longest_game": 0,
        "paid" if is_paid else "tab": [debt._asdict() for debt in debts],
    }


def _add_state(store, key, value):
    text = json.dumps({"value": value, "check": checksum(key, value)})
    store.execute("INSERT INTO state VALUES (?, ?)", (key, text))
