"""Defines the flags that several commands share."""

import argparse
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lcrbox.cli.output import print_error
from lcrbox.errors import BadInput
from lcrbox.game import SEED_BYTES, Rules
from lcrbox.settings import TOP_LEVEL, Layers, load
from lcrbox.settings.model import MAX_TOKENS


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Return an argparse type for a whole number in this range."""

    def parse(text: str) -> int:
        with suppress(ValueError):
            if least <= int(text) <= most:
                return int(text)
        raise argparse.ArgumentTypeError(
            f"needs a whole number from {least:,} to {most:,}, not {text!r}"
        )

    return parse


def game_seed(text: str) -> bytes:
    """Read a seed from its hex digits.

    Spaces are allowed, because the box shows a seed in groups.
    """
    digits = "".join(text.split())
    if len(digits) != 2 * SEED_BYTES:
        raise argparse.ArgumentTypeError(f"needs {2 * SEED_BYTES} hex digits, not {len(digits)}")
    try:
        return bytes.fromhex(digits)
    except ValueError:
        raise argparse.ArgumentTypeError("needs hex digits only: 0 to 9 and a to f") from None


def add_json(parser: argparse.ArgumentParser) -> None:
    """Add `--json`."""
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def add_json_or_csv(parser: argparse.ArgumentParser) -> None:
    """Add `--json` and `--csv`, of which only one may be given."""
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON and nothing else")
    formats.add_argument("--csv", action="store_true", help="print CSV, for a spreadsheet")


def _is_missing_folder(path: Path) -> bool:
    """A path that may not be read passes, because the store reports it and advises sudo."""
    try:
        return not stat.S_ISDIR(path.stat().st_mode)
    except OSError as error:
        return not isinstance(error, PermissionError)


def _folder(text: str) -> Path:
    if _is_missing_folder(Path(text)):
        raise argparse.ArgumentTypeError(f"there is no folder {text}")
    return Path(text)


def add_state_dir(parser: argparse.ArgumentParser, *, may_be_new: bool = False) -> None:
    """Add `--state-dir`. The folder must exist, unless it `may_be_new`."""
    kind = Path if may_be_new else _folder
    parser.add_argument("--state-dir", type=kind, metavar="DIR", help="where games are stored")


def warn_of_missing_state_dir(args: argparse.Namespace) -> None:
    """Warn of a missing folder. It is no error, because `lcrbox run` would create it."""
    if args.state_dir and _is_missing_folder(args.state_dir):
        print_error(f"there is no folder {args.state_dir}, so nothing stored is read")


def add_house_rules(parser: argparse.ArgumentParser) -> None:
    """Add `--rules` and `--tokens`, for a command that reads no settings."""
    parser.add_argument("--rules", choices=[rules.value for rules in Rules], default="classic")
    parser.add_argument(
        "--tokens",
        type=whole_number(1, MAX_TOKENS),
        default=3,
        metavar="N",
        help="tokens for each player at the start (default: 3)",
    )


def add_config(parser: argparse.ArgumentParser) -> None:
    """Add `--config`."""
    parser.add_argument("--config", type=Path, metavar="FILE", help="the settings file")


def add_settings(parser: argparse.ArgumentParser) -> None:
    """Add `--config`, `--state-dir`, and a flag for each top-level setting."""
    add_config(parser)
    add_state_dir(parser, may_be_new=True)
    flags = parser.add_argument_group("settings", "Each beats the menu and the file.")
    for setting in TOP_LEVEL:
        flags.add_argument(f"--{setting.key}", help=setting.help)


def load_settings(args: argparse.Namespace) -> Layers:
    """Return the settings that the file and the flags give, or raise the first fault."""
    return load(args.config, settings_flags(args))


def settings_flags(args: argparse.Namespace) -> dict[str, object]:
    """Return the value of each setting that was given as a flag."""
    flags = {}
    for setting in TOP_LEVEL:
        if (text := getattr(args, setting.key)) is not None:
            try:
                flags[setting.key] = setting.read(text)
            except ValueError as error:
                raise BadInput(f"--{setting.key} {error}") from None
    return flags
