"""`lcrbox simulate` plays many games and counts the wins."""

import argparse
import json
import re
import secrets
from typing import Any

from lcrbox.cli.arguments import add_house_rules, add_json, whole_number
from lcrbox.cli.output import print_chart, progress_bar
from lcrbox.errors import BadInput
from lcrbox.game import Rules, Table
from lcrbox.odds.simulation import MOST_ROLLS, Sample, simulate
from lcrbox.settings.pace import PACES

MOST_PLAYERS = 10_000
MOST_WILD_TOKENS = 1_000
MOST_WITH_REFILLS = 360
SPREAD = {"shortest": 0, "p5": 5, "median": 50, "p95": 95, "longest": 100}
LENGTH_BARS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags that give the table, and how many games to play."""
    parser.add_argument("--players", type=whole_number(2, MOST_PLAYERS), required=True, metavar="N")
    parser.add_argument(
        "--games",
        type=whole_number(1, 10**12),
        default=100_000,
        metavar="N",
        help="how many games to play (default: 100000)",
    )
    add_house_rules(parser)
    parser.add_argument(
        "--seed", type=_seed, metavar="HEX", help="up to 64 hex digits, to repeat a run"
    )
    parser.add_argument(
        "--pace", choices=PACES, default="normal", help="for the minutes (default: normal)"
    )
    add_json(parser)


def _seed(text: str) -> int:
    digits = "".join(text.split())
    if not re.fullmatch("[0-9a-fA-F]{1,64}", digits):
        raise argparse.ArgumentTypeError("needs 1 to 64 hex digits: 0 to 9 and a to f")
    return int(digits, 16)


def run(args: argparse.Namespace) -> int:
    """Play the games, and print each seat's share of the wins and how long they took."""
    table = Table(
        (args.tokens,) * args.players, rules=Rules(args.rules), starting_tokens=args.tokens
    )
    most = MOST_WITH_REFILLS if table.rules.needs_dots else MOST_WILD_TOKENS
    if table.rules.has_wilds and table.prize > most:
        raise BadInput(
            f"a wild game with {table.prize:,} tokens hardly ever ends, as three wilds keep "
            f"emptying the center; use {most:,} tokens or fewer in all"
        )
    seed = secrets.randbits(32) if args.seed is None else args.seed
    with progress_bar() as progress:
        sample = simulate(table, args.games, seed, progress)

    minutes_per_roll = PACES[args.pace].turn / 60
    lengths = {name: sample.length_at(percent) for name, percent in SPREAD.items()}
    with_mean = {"mean": sample.rolls} | lengths
    minutes = {name: rolls * minutes_per_roll for name, rolls in with_mean.items()}
    if args.json:
        extras = {"seed": f"{seed:x}", "lengths": lengths, "pace": args.pace, "minutes": minutes}
        print(json.dumps(report(sample) | extras))
        return 0
    print(
        f"Players: {args.players:,}. Tokens each: {args.tokens}. Rules: {args.rules}. "
        f"Games: {args.games:,}. Seed: {seed:x}.\nSeat 1 rolls first.\n"
    )
    print_sample(sample)
    print(f"\n{'':8}{'Shortest':>10}{'5%':>10}{'Median':>10}{'95%':>10}{'Longest':>10}")
    print("Rolls   " + "".join(f"{lengths[name]:10,}" for name in SPREAD))
    print("Minutes " + "".join(f"{minutes[name]:10,.1f}" for name in SPREAD))
    print(f"Minutes are rough: at the {args.pace} pace, if nobody keeps the box waiting.\n")
    _print_lengths(sample)
    return 0


def report(sample: Sample) -> dict[str, Any]:
    """Return a sample as `simulate --json` and `odds --json` print it."""
    margin = sample.rolls_margin
    found = {"win": sample.win, "rolls": sample.rolls, "exact": False, "games": sample.games}
    if sample.stopped:
        found["stopped"] = sample.stopped
    found["win_intervals"] = sample.win_intervals
    found["rolls_interval"] = [sample.rolls - margin, sample.rolls + margin]
    return found


def print_sample(sample: Sample) -> None:
    """Print a chart of each seat's wins, and the mean length of a game."""
    rows = zip(sample.win, sample.win_intervals, strict=True)
    labels = [
        f"{seat:4}  {share:7.2%}  {low:7.2%} to {high:7.2%}"
        for seat, (share, (low, high)) in enumerate(rows, 1)
    ]
    print_chart("Seat      Won        95% interval", labels, sample.win)
    print(f"\nRolls to the end: {sample.rolls:,.2f} on average (+/- {sample.rolls_margin:,.2f}).")
    if sample.stopped:
        print(
            f"Games left out, as they had not ended after {MOST_ROLLS:,} rolls: {sample.stopped:,}."
        )


def _print_lengths(sample: Sample) -> None:
    """The rare long games share the last bar, so that they do not squash the rest."""
    shortest = sample.length_at(0)
    usual = sample.length_at(99)
    step = (usual - shortest) // LENGTH_BARS + 1
    starts = range(shortest, usual + 1, step)
    ends = [*starts[1:], sample.lengths.size]
    labels = []
    shares = []
    for start, end in zip(starts, ends, strict=True):
        shares.append(sample.lengths[start:end].sum() / sample.games)
        labels.append(f"{start:7,} to {end - 1:7,}  {shares[-1]:6.1%}")
    print_chart(f"{'Rolls':>18}   Games", labels, shares)
