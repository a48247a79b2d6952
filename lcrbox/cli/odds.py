"""`lcrbox odds` gives each seat's chance under the classic rules, exactly where it can."""

import argparse
import json
import re
from contextlib import suppress
from pathlib import Path

from lcrbox.cli.arguments import add_json, whole_number
from lcrbox.cli.output import print_chart, progress_bar
from lcrbox.cli.simulate import MOST_PLAYERS, print_sample, report
from lcrbox.game import Table
from lcrbox.odds import exact
from lcrbox.odds.simulation import simulate

MOST_HELD = 1_000
MOST_WORK = exact.work(Table((3,) * 7))
MEMINFO = Path("/proc/meminfo")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags that give the table."""
    table = parser.add_mutually_exclusive_group(required=True)
    table.add_argument(
        "--players",
        type=whole_number(2, MOST_PLAYERS),
        metavar="N",
        help="a new game, with 3 tokens each and seat 1 first",
    )
    table.add_argument(
        "--position",
        type=_position,
        metavar="1,0,5,2",
        help="the tokens that each seat holds, going left from the seat that is to roll",
    )
    add_json(parser)


def _position(text: str) -> tuple[int, ...]:
    piles = re.split(r"\s*,\s*|\s+", text.strip())
    tokens = tuple(map(whole_number(0, MOST_HELD), piles))
    if not 2 <= len(tokens) <= MOST_PLAYERS:
        raise argparse.ArgumentTypeError(f"needs 2 to {MOST_PLAYERS:,} seats, as in 1,0,5,2")
    if not any(tokens):
        raise argparse.ArgumentTypeError("needs a seat that holds a token")
    return tokens


def run(args: argparse.Namespace) -> int:
    """Print the exact odds, or simulated ones if the table is too big to solve."""
    table = Table(args.position or (3,) * args.players)
    if len(table.holders) == 1:
        win = tuple(float(tokens > 0) for tokens in table.tokens)
        _print_exact(table, exact.Solution(win, rolls=0.0), args.json)
    elif exact.work(table) > MOST_WORK:
        _print_simulated(table, "this table is too big to solve exactly", args.json)
    elif solution := _solve_if_it_fits(table):
        _print_exact(table, solution, args.json)
    else:
        _print_simulated(table, "too little memory is free to solve it exactly", args.json)
    return 0


def _solve_if_it_fits(table: Table) -> exact.Solution | None:
    """Check the free memory first, as Linux may grant too much and then kill the running box."""
    with suppress(OSError):
        free = re.search(r"MemAvailable: *(\d+) kB", MEMINFO.read_text())
        if free and int(free[1]) * 1024 < exact.memory(table):
            return None
    with suppress(MemoryError), progress_bar() as progress:
        return exact.solve(table, progress)
    return None


def _print_exact(table: Table, solution: exact.Solution, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"win": solution.win, "rolls": solution.rolls, "exact": True}))
        return
    print(f"Exact odds under the classic rules. {_who_rolls(table)}\n")
    labels = [
        f"{seat:4}  {table.held_by(seat):6}  {chance:9.4%}"
        for seat, chance in enumerate(solution.win, 1)
    ]
    print_chart("Seat  Tokens     Chance", labels, solution.win)
    print(f"\nRolls to the end: {solution.rolls:,.4f} on average.")


def _print_simulated(table: Table, reason: str, as_json: bool) -> None:
    # Fewer games are played when they are long, so that the wait stays about the same.
    games = min(max(30_000_000 // (table.prize + table.seats), 1_000), 1_000_000)
    with progress_bar() as progress:
        sample = simulate(table, games, seed=0, progress=progress)
    if as_json:
        print(json.dumps(report(sample) | {"reason": reason}))
        return
    print(f"Simulated, not exact: {reason}.")
    print(f"{games:,} games under the classic rules. {_who_rolls(table)}\n")
    print_sample(sample)


def _who_rolls(table: Table) -> str:
    first, *others = table.holders
    if not others:
        return f"The game is over: seat {first} has won."
    if first == 1:
        return "Seat 1 is to roll."
    return f"Seat {first} is to roll, as the first with a token."
