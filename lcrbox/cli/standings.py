"""`lcrbox standings` ranks everyone whom the box knows by name, and lists what is due."""

import argparse
import json
import unicodedata
from collections.abc import Sequence

from lcrbox.cli.arguments import add_json_or_csv, add_state_dir
from lcrbox.cli.output import print_csv, print_error
from lcrbox.night.snapshot import Snapshot
from lcrbox.show import amounts, names, spreadsheets
from lcrbox.standings import Period
from lcrbox.standings.rankings import Standing, champion, nights_played, standings
from lcrbox.store import reading

HEADINGS = ("Name", "Nights", "Games", "Wins", "By luck", "Won or lost")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags that choose the store and the format."""
    add_state_dir(parser)
    add_json_or_csv(parser)


def run(args: argparse.Namespace) -> int:
    """Print the all-time standings and the open debts, and then any damage."""
    with reading(args.state_dir) as history:
        now = history.snapshot()
        faults = history.faults()
    ranked = standings(now.totals, now.roster.known.named, Period.ALL_TIME)
    if args.json:
        print(json.dumps(_report(now, ranked)))
    elif args.csv:
        print_csv(spreadsheets.standings_sheet(now.totals, now.roster.known))
    else:
        _print_people(now, ranked)
        _print_debts(now)
    for _game, text in faults:
        print_error(text)
    return 0


def _report(now: Snapshot, ranked: Sequence[Standing]) -> dict[str, object]:
    people = [
        {
            "id": row.person.id,
            "name": row.person.label,
            "nights": nights_played(now.totals, row.person.id),
            "games": row.games,
            "wins": row.wins,
            "net": dict(row.net),
        }
        for row in ranked
    ]
    due = [debt.payment._asdict() | {"night": debt.night} for debt in now.journal.debts]
    return {"people": people, "due": due}


def _print_people(now: Snapshot, ranked: Sequence[Standing]) -> None:
    if not ranked:
        print("Nobody has a name yet.")
        return
    widest = max(len(HEADINGS[0]), *(_width(row.person.label) for row in ranked))

    def print_row(
        name: str, nights: object, games: object, wins: object, luck: str, net: str
    ) -> None:
        padding = " " * (widest - _width(name))
        print(f"{name}{padding}  {nights:>6}  {games:>5}  {wins:>4}  {luck:>7}  {net}".rstrip())

    print_row(*HEADINGS)
    for row in ranked:
        nights = nights_played(now.totals, row.person.id)
        print_row(
            row.person.label, nights, row.games, row.wins, f"{row.luck:.1f}", amounts.net(row.net)
        )
    if crowned := champion(now.totals, now.roster.known):
        print(f"\n{crowned.label} is the champion.")


def _print_debts(now: Snapshot) -> None:
    if now.journal.debts:
        print("\nStill due:")
    for night, payment in now.journal.debts:
        people = names.whole(now.roster.by_ids(payment.people))
        print(f"  Night {night}: {amounts.payment(payment, people)}")


def _width(text: str) -> int:
    """Return how many columns a terminal gives this text."""
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    wide = [letter for letter in letters if unicodedata.east_asian_width(letter) in "WF"]
    return len(letters) + len(wide)
