"""Defines faults that a person can mend. Each ends a command with a message and no traceback."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

INSTALL = "Run the installer: sudo bash systemd/install.sh"


class Finding(NamedTuple):
    """The result of one of the doctor's checks, with the fix for a fault.

    Only a `fail` means that some part does not work.
    """

    status: Literal["ok", "warn", "fail", "skip"]
    found: str
    fix: str = ""


class Failure(Exception):
    """A check failed, or something that the box needs is missing."""

    exit_status = 1


class BadInput(Failure):
    """A flag or a file is wrong."""

    exit_status = 2

    def __init__(self, cause: str, key: str = "", errors: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__(cause)
        self.key = key  # This names the setting at fault, if a page has a field for it.
        self.errors = errors  # A refused form has a key and a cause for each wrong field.
