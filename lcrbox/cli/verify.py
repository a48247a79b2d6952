"""`lcrbox verify` checks stored games, or a file of them, against their seeds."""

import argparse
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from lcrbox.cli.arguments import add_json, add_state_dir
from lcrbox.cli.output import print_error, progress_bar
from lcrbox.errors import BadInput
from lcrbox.games_file import read_records
from lcrbox.records import DAMAGE, Json
from lcrbox.store import History, reading
from lcrbox.verify import Difference, Verdict, chance_if_fair, fair_tally, verify

# This holds about 20,000 games. A longer listing waits in a temporary file.
LISTING_BYTES_IN_MEMORY = 2**20
ROLLS_PER_PROGRESS_UPDATE = 100
FACE_NAMES = {"L": "Left", "C": "Star", "R": "Right", ".": "Dot or wild"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags that choose a file of games or a store."""
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="saved from 'history --json' or 'replay --json'; - is standard input "
        "(default: the stored games)",
    )
    add_state_dir(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    """Check the games and print the verdict. The status is 1 if one differs or is damaged."""
    damage: list[Difference] = []
    # The listing waits for the verdict, so that a file that is refused prints nothing.
    with SpooledTemporaryFile(LISTING_BYTES_IN_MEMORY, "w+") as listing:
        if args.file is None:
            with reading(args.state_dir) as history:
                verdict = _verify(history.games(), listing)
                damage = _damage(history)
        else:
            verdict = _verify_file(args.file, listing)
        messages = [fault.detail for fault in damage]
        if verdict.difference:
            messages.append(str(verdict.difference))
        if damage:
            verdict.difference = damage[0]
        if args.json:
            numbers = sorted({fault.game for fault in damage} - {0})
            print(json.dumps(_report(verdict) | {"damaged": numbers}))
        else:
            _print_games(verdict, listing)
    for message in messages:
        print_error(message)
    if messages:
        return 1
    if not args.json:
        _print_tally(verdict)
    return 0


def _damage(history: History) -> list[Difference]:
    faults = history.faults()
    if history.emptied and not faults:
        faults = [(0, history.emptied)]
    return [Difference(game, None, DAMAGE, text) for game, text in faults]


def _verify(
    records: Iterable[Any], listing: IO[str], fraction_read: Callable[[], float] | None = None
) -> Verdict:
    def on_match(number: int, record: Json) -> None:
        listing.write(_row(number, record))

    with progress_bar(knows_its_length=bool(fraction_read)) as show:

        def on_roll(number: int, roll: int) -> None:
            if roll % ROLLS_PER_PROGRESS_UPDATE == 1:
                done = fraction_read() if fraction_read else 0
                show(done, f"Game {number:,}, roll {roll:,}")

        return verify(records, on_match, on_roll)


def _verify_file(name: str, listing: IO[str]) -> Verdict:
    is_piped = name == "-"
    shown = "standard input" if is_piped else name
    if is_piped and sys.stdin is None:
        raise BadInput("cannot read standard input: it is closed")
    try:
        if is_piped:
            return _verify(read_records(sys.stdin.buffer), listing)
        with open(name, "rb") as file:
            size = os.path.getsize(name)
            if not size:  # A named pipe also has a size of 0.
                return _verify(read_records(file), listing)
            return _verify(read_records(file), listing, lambda: min(file.tell() / size, 1))
    except OSError as error:
        raise BadInput(f"cannot read {shown}: {error.strerror}") from None
    except BadInput as error:
        raise BadInput(f"{shown}: {error}") from None


def _report(verdict: Verdict) -> dict[str, Any]:
    tally = verdict.tally()
    difference = asdict(verdict.difference) if verdict.difference else None
    return {
        "ok": not verdict.difference,
        "matched": verdict.matched,
        "skipped": verdict.skipped,
        "difference": difference,
        "faces": tally,
        "fair_faces": fair_tally(sum(tally.values())),
        "chance_if_fair": chance_if_fair(tally),
    }


def _row(number: int, record: Json) -> str:
    result = f"seat {record['winner']} won" if record["winner"] else "not finished"
    if record.get("fixed_seed"):
        result += " (the seed was chosen, not drawn)"
    return f"{number:4}  {record['fingerprint']}  {len(record['rolls']):5}  {result}\n"


def _print_games(verdict: Verdict, listing: IO[str]) -> None:
    if verdict.matched:
        print("Game  Fingerprint       Rolls  Result")
    listing.seek(0)
    shutil.copyfileobj(listing, sys.stdout)
    for number in verdict.skipped:
        print(f"Game {number} is skipped: its seed is secret while it is being played.")


def _print_tally(verdict: Verdict) -> None:
    games = verdict.matched
    tally = verdict.tally()
    if not games:
        print("No games to check yet.")
        return
    matches = "1 game matches its seed" if games == 1 else f"{games:,} games match their seeds"
    print(f"\n{matches}: fingerprint, faces, tokens and winner.\n")
    print("Face           Thrown   Fair dice")
    for face, fair in fair_tally(sum(tally.values())).items():
        print(f"{FACE_NAMES[face]:11} {tally[face]:9,} {fair:11,.1f}")
    chance = chance_if_fair(tally)
    if chance is None:
        print("\nThat is too few dice to judge.")
    elif chance < 0.01:
        print("\nThat is unusual: fair dice stray this far less than once in 100 tallies.")
    else:
        print(f"\nThat is within luck: fair dice stray this far in {chance:.0%} of tallies.")
