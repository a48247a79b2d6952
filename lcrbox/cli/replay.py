"""`lcrbox replay` prints the game that a seed gives. It keeps no roll, as a game may be huge."""

import argparse
import json

from lcrbox.cli.arguments import add_house_rules, add_json, game_seed, whole_number
from lcrbox.errors import BadInput
from lcrbox.game import Game, new_game
from lcrbox.game.play import report_roll, rolls_to_the_end

# Every roll lists every seat, so the output grows with the square of the players.
MOST_PLAYERS = 500


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags that give the seed and the table."""
    parser.add_argument("--players", type=whole_number(2, MOST_PLAYERS), required=True, metavar="N")
    parser.add_argument("--seed", type=game_seed, required=True, metavar="HEX")
    parser.add_argument(
        "--first", type=int, metavar="SEAT", help="who starts (default: the first to throw a star)"
    )
    add_house_rules(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    """Print every roll of the game, and its winner."""
    try:
        game = new_game(
            args.seed, args.players, rules=args.rules, tokens=args.tokens, first=args.first
        )
    except ValueError as error:
        raise BadInput(str(error)) from None
    if args.json:
        _print_json(game)
    else:
        _print_table(game)
    return 0


def _print_json(game: Game) -> None:
    # The report is cut at its empty list of rolls, and the rolls are printed one by one.
    heading, _, _ = json.dumps(game.report()).partition("[]")
    print(heading, end="[")
    for roll, _dice in rolls_to_the_end(game):
        separator = "" if roll.after.winner else ", "
        print(json.dumps(report_roll(roll)), end=separator)
    print(f'], "winner": {roll.after.winner}}}')


def _print_table(game: Game) -> None:
    start = game.start
    print(f"Fingerprint {game.fingerprint}: {start.seats} players, {start.rules} rules.")
    roll_off = f"Roll-off: {' '.join(game.roll_off)}. " if game.roll_off else ""
    print(f"{roll_off}Seat {start.roller} starts.\n")
    print("Roll  Seat  Dice  Center  Tokens")
    for number, (roll, _dice) in enumerate(rolls_to_the_end(game), 1):
        tokens = " ".join(map(str, roll.after.tokens))
        print(f"{number:4}  {roll.seat:4}  {roll.faces:4}  {roll.after.center:6}  {tokens}")
    print(f"\nSeat {roll.after.winner} wins after {number} rolls.")
