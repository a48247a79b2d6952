"""`lcrbox history` lists the stored games, and each night's record."""

import argparse
import json
from collections.abc import Iterable
from itertools import groupby

from lcrbox.cli.arguments import add_json_or_csv, add_state_dir
from lcrbox.cli.output import print_csv, print_error
from lcrbox.errors import Failure
from lcrbox.money import Stake
from lcrbox.night.scores import Pot, Scores
from lcrbox.records import Json
from lcrbox.show import listings, spreadsheets
from lcrbox.show.amounts import money, rolls
from lcrbox.store import History, reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags that choose the store and the format."""
    add_state_dir(parser)
    add_json_or_csv(parser)


def run(args: argparse.Namespace) -> int:
    """Print the stored games, and then any damage that was found."""
    with reading(args.state_dir) as history:
        if args.json:
            _print_json(history.games())
        elif args.csv:
            print_csv(spreadsheets.history_heading())
            for game in history.games():
                print_csv(spreadsheets.history_row(game))
        else:
            _print_nights(history)
        faults = history.faults()
    for _game, text in faults:
        print_error(text)
    if history.games_read:
        return 0
    if faults:
        raise Failure("no stored game can be read")
    if history.emptied:
        raise Failure(history.emptied)
    if not (args.json or args.csv):
        print("No games are stored yet.")
    return 0


def _print_json(games: Iterable[Json]) -> None:
    # The list is opened late, so that a store that cannot be read prints nothing.
    before = "["
    for game in games:
        print(before + json.dumps(game), end="")
        before = ", "
    ending = "[]" if before == "[" else "]"
    print(ending)


def _print_nights(history: History) -> None:
    gap = ""
    for night, games in groupby(history.games(), lambda game: game["night"]):
        print(f"{gap}Night {night}")
        gap = "\n"
        scores = Scores()
        in_games: dict[int, str] = {}
        for game in games:
            print(f"  {_line(game)}")
            in_games.update(zip(game["ids"], game["names"], strict=True))
            scores = _scored(scores, game)
        account = history.account(night)
        # Each person has their latest name. Someone with no name has the label from their games.
        names = {}
        for person_id, person in history.people(account.people | in_games.keys()).items():
            if person.name:
                names[person_id] = person.label
            else:
                names[person_id] = in_games.get(person.id, person.label)
        for line in listings.record(scores, account, names):
            print(f"  {line}")


def _line(game: Json) -> str:
    result = game["status"]
    if winner := game["winner"]:
        result = f"{game['names'][winner - 1]} won"
    facts = [f"{game['players']} players", game["rules"], rolls(len(game["rolls"]))]
    if game.get("stake_cents"):
        facts.append(f"{money(game['stake_cents'], game['currency'])} a token")
    if game.get("pay") == "coins":
        facts.append("paid in coins")
    if game["fixed_seed"]:
        facts.append("fixed seed")
    return f"Game {game['number']}  {game['fingerprint']}  {result} ({', '.join(facts)})"


def _scored(scores: Scores, game: Json) -> Scores:
    if not game["winner"]:
        return scores
    stake = Stake(game["stake_cents"], game["currency"]) if "stake_cents" in game else None
    pot = Pot.of(max(roll["center"] for roll in game["rolls"]), stake)
    return scores.after_win(game["ids"][game["winner"] - 1], pot, len(game["rolls"]))
