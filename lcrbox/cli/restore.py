"""`lcrbox restore` makes a backup the store, and keeps the store that it replaces."""

import argparse
from pathlib import Path

from lcrbox.cli.arguments import add_state_dir
from lcrbox.errors import Failure
from lcrbox.folders import SERVICE_STATE, default_folder
from lcrbox.store import backup
from lcrbox.store.lock import InUse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the file to read, and the flag that chooses the store."""
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup, or an older store")
    add_state_dir(parser, may_be_new=True)


def run(args: argparse.Namespace) -> int:
    """Restore the backup, unless a box is using the store."""
    folder = args.state_dir or default_folder()
    try:
        restored = backup.restore(args.file, folder)
    except InUse:
        how = ": sudo systemctl stop lcrbox" if folder == SERVICE_STATE else ""
        raise Failure(f"lcrbox is using {folder}, so nothing was restored. Stop it{how}") from None
    print(f"Restored {restored.games} {'game' if restored.games == 1 else 'games'}.")
    if restored.replaced:
        print(f"The store that was there is kept as {restored.replaced}.")
    return 0
