"""`lcrbox backup` writes the people, their games and their money to one file."""

import argparse
from pathlib import Path

from lcrbox.cli.arguments import add_state_dir
from lcrbox.errors import BadInput, Failure
from lcrbox.folders import default_folder, write_atomically
from lcrbox.store import backup, database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the file to write, and the flag that chooses the store."""
    parser.add_argument("file", type=Path, metavar="FILE", help=f"such as {backup.NAME}")
    add_state_dir(parser)


def run(args: argparse.Namespace) -> int:
    """Write the backup. The box may be playing meanwhile."""
    folder = args.state_dir or default_folder()
    try:
        file = args.file.resolve()
        _check_the_place(file, folder)
        write_atomically(file, backup.make_backup(folder))
    except OSError as error:
        raise Failure(f"cannot write {args.file}: {error.strerror}") from None
    print(f"Backed up to {args.file}.")
    return 0


def _check_the_place(file: Path, folder: Path) -> None:
    """An earlier backup may be replaced, and nothing else."""
    if file.is_dir():
        raise BadInput(f"{file} is a folder. Name a file, such as {file / backup.NAME}")
    if not file.parent.is_dir():
        raise BadInput(f"there is no folder {file.parent}")
    if file == (folder / database.FILE).resolve():
        raise BadInput(f"{file} is the store itself. Give another name")
    if file.exists() and not (file.is_file() and _may_be_replaced(file)):
        raise BadInput(f"{file} is already there, and is no backup. Give another name")


def _may_be_replaced(file: Path) -> bool:
    return not file.stat().st_size or backup.is_store(file)
