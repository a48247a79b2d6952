"""`lcrbox doctor` checks this machine, or its wiring."""

import argparse
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lcrbox.cli.arguments import add_config, add_json, add_state_dir, warn_of_missing_state_dir
from lcrbox.errors import BadInput, Failure, Finding
from lcrbox.folders import default_folder
from lcrbox.settings import Layers, load, load_good_lines
from lcrbox.store import read_snapshot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's flags."""
    parser.add_argument(
        "--wiring",
        action="store_true",
        help="try each light, the lamp, the buzzer, the screen and the button",
    )
    add_config(parser)
    add_state_dir(parser, may_be_new=True)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    """Print each finding, or lead the wiring test. Return the exit status."""
    try:
        from lcrbox.pi.doctor import wiring
    except ImportError as error:
        raise Failure(f"no Raspberry Pi hardware here ({error}). Try: lcrbox play") from None

    if args.wiring:
        if args.json:
            raise BadInput("--wiring is for a person to watch, so it has no --json")
        for line in wiring.check_wiring(load(args.config).settings):
            print(line, flush=True)
        return 0

    warn_of_missing_state_dir(args)
    findings = {}
    for name, finding in _examine(args.config, args.state_dir or default_folder()):
        findings[name] = finding
        if not args.json:
            status = "FAIL" if finding.status == "fail" else finding.status
            print(f"{status:4}  {name:11}  {finding.found}", flush=True)
            if finding.fix:
                print(f"{'':19}{finding.fix}")
    if args.json:
        print(json.dumps({name: finding._asdict() for name, finding in findings.items()}))
    return int(any(finding.status == "fail" for finding in findings.values()))


def _examine(config: Path | None, folder: Path) -> Iterator[tuple[str, Finding]]:
    """Checks the plain box, and then each extra that is switched on."""
    from lcrbox.pi.doctor import checks, guests
    from lcrbox.voice import doctor as voice

    yield from checks.examine(config, folder)
    layers = Layers()
    with suppress(Failure):  # The checks above have already reported any failure here.
        layers, _ = load_good_lines(config)
        layers = layers.with_choices(read_snapshot(folder).choices)
    yield from voice.examine(layers.settings)
    yield from guests.examine(layers.settings)
