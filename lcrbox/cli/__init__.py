"""Runs the `lcrbox` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import importlib
import logging
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import NoReturn

from lcrbox import __version__
from lcrbox.cli.output import Output, OutputLost, print_error
from lcrbox.errors import BadInput, Failure

__all__ = ["main"]

COMMANDS = {
    "play": "play in a browser, on any computer",
    "run": "run the box on its Raspberry Pi",
    "pages": "serve the TV and the phones, beside 'run'",
    "doctor": "check this machine and its wiring, and say how to mend each fault",
    "settings": "show the settings in force, and where each came from",
    "history": "list the stored games and the night's record",
    "standings": "rank everyone by their wins, and list what is due",
    "backup": "write the people, games and money to one file",
    "restore": "bring back the people, games and money from a backup",
    "replay": "show the game that a seed gives",
    "verify": "check games against their seeds",
    "odds": "work out each seat's chance to win",
    "simulate": "play many games and count the wins",
}
# These commands give an exit status or run a game, so they are useful even if their output is lost.
CONTINUE_WITHOUT_OUTPUT = ("doctor", "verify", "play", "run", "pages")
INTERRUPTED_STATUS = 130


class _HelpShown(Exception):
    """The parser has printed its help, so the command is over."""


class _Parser(argparse.ArgumentParser):
    """A parser that raises exceptions, where argparse would print its usage and exit."""

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        raise _HelpShown

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see '{self.prog} --help')")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status. A fault is one line on standard error."""
    arguments = sys.argv[1:] if argv is None else list(argv)
    continues = bool(arguments) and arguments[0] in CONTINUE_WITHOUT_OUTPUT
    out = Output(sys.stdout, stops_the_command=not continues)
    errors = Output(sys.stderr, stops_the_command=False)
    with redirect_stdout(out), redirect_stderr(errors):
        logging.basicConfig(format="lcrbox: %(message)s")
        try:
            return _run_and_flush(arguments, out)
        except Failure as failure:
            print_error(failure)
            return failure.exit_status
        except KeyboardInterrupt:
            print_error("stopped")
            return INTERRUPTED_STATUS


def _run_and_flush(arguments: list[str], out: Output) -> int:
    try:
        status = _dispatch(arguments)
    except (OutputLost, _HelpShown):
        status = 0
    finally:
        out.flush()  # An error message must come after the output, even in a pipe.
    # A closed pipe is no error, because a reader such as `head` closes it when it has enough.
    if out.error and not isinstance(out.error, BrokenPipeError):
        raise Failure(f"cannot write to standard output: {out.error.strerror}")
    return status


def _dispatch(arguments: list[str]) -> int:
    if arguments and (name := arguments[0]) in COMMANDS:
        # Only the chosen command is imported, because imports are slow on a Pi Zero.
        command = importlib.import_module(f"lcrbox.cli.{name}")
        parser = _Parser(prog=f"lcrbox {name}", description=COMMANDS[name], allow_abbrev=False)
        command.add_arguments(parser)
        return int(command.run(parser.parse_args(arguments[1:])))

    parser = _Parser(prog="lcrbox", description="Left Center Right in a box.")
    parser.add_argument("--version", action="store_true", help="show the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if parser.parse_args(arguments).version:
        print(f"lcrbox {__version__}")
    else:
        parser.print_help()
    return 0
