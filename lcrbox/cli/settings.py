"""`lcrbox settings` shows the settings in force, and where each value came from."""

import argparse
import json

from lcrbox.cli.arguments import add_json, add_settings, load_settings, warn_of_missing_state_dir
from lcrbox.cli.output import print_error
from lcrbox.errors import Failure
from lcrbox.night.apply import resume
from lcrbox.night.snapshot import Snapshot
from lcrbox.settings import SETTINGS
from lcrbox.settings.model import example_file
from lcrbox.settings.values import as_text, plain
from lcrbox.store import read_snapshot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser)
    add_json(parser)
    parser.add_argument("--example", action="store_true", help="print a commented settings file")


def run(args: argparse.Namespace) -> int:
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
    now = resume(stored, layers)
    layers, report, lines = now.layers, {}, []
    table = layers.reported(now.roster.seating)
    # Once people have come or gone, all three keys of the seating describe the table.
    changed = {} if table == layers.settings.seating else table._asdict()
    for key in SETTINGS:
        value, source = changed.get(key, layers.value(key)), layers.source(key)
        if key in changed and value != layers.flags.get(key):
            source = "menu"
        report[key] = {"value": plain(value), "from": source}
        if source == "file":
            entry = layers.file[key]
            report[key] |= {"file": str(entry.path), "line": entry.line}
            source = f"{entry.path}, line {entry.line}"
        shown = f"0x{value:X}" if key == "display.address" and value else as_text(value)
        lines.append(f"{key:16} {shown or '-':12} ({source})")
    print(json.dumps(report) if args.json else "\n".join(lines))
    return 0
