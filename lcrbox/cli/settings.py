"""`lcrbox settings` shows the settings in force, and where each value came from."""

import argparse
import json

from lcrbox.cli.arguments import add_json, add_settings, load_settings, warn_of_missing_state_dir
from lcrbox.cli.output import print_error
from lcrbox.errors import Failure
from lcrbox.night.apply import resume
from lcrbox.night.snapshot import Snapshot
from lcrbox.records import Json
from lcrbox.settings import SETTINGS
from lcrbox.settings.model import example_file
from lcrbox.settings.values import as_text, plain
from lcrbox.store import read_snapshot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the settings' own flags, `--json` and `--example`."""
    add_settings(parser)
    add_json(parser)
    parser.add_argument("--example", action="store_true", help="print a commented settings file")


def run(args: argparse.Namespace) -> int:
    """Print each setting with its source, or else the example file."""
    if args.example:
        print(example_file(), end="")
        return 0
    layers = load_settings(args)
    warn_of_missing_state_dir(args)
    try:
        stored = read_snapshot(args.state_dir)
    except Failure as failure:
        print_error(f"choices made in the menu are left out: {failure}")
        stored = Snapshot()
    report = _report(resume(stored, layers))
    if args.json:
        print(
            json.dumps({key: row | {"value": plain(row["value"])} for key, row in report.items()})
        )
    else:
        for key, row in report.items():
            print(_line(key, row))
    return 0


def _report(now: Snapshot) -> dict[str, Json]:
    """Return each setting's value in force, and where it came from."""
    layers = now.layers
    table = layers.reported(now.roster.seating)
    # Once people have come or gone, all three keys of the seating describe the table.
    changed = {} if table == layers.settings.seating else table._asdict()
    report = {}
    for key in SETTINGS:
        value = changed.get(key, layers.value(key))
        source = layers.source(key)
        if key in changed and value != layers.flags.get(key):
            source = "menu"
        report[key] = {"value": value, "from": source}
        if source == "file":
            in_file = layers.file[key]
            report[key] |= {"file": str(in_file.path), "line": in_file.line}
    return report


def _line(key: str, row: Json) -> str:
    shown = as_text(row["value"]) or "-"
    if key == "display.address" and row["value"]:
        shown = f"0x{row['value']:X}"
    source = row["from"]
    if source == "file":
        source = f"{row['file']}, line {row['line']}"
    return f"{key:16} {shown:12} ({source})"
