"""Unpacks the install file that was dropped on the boot drive, and runs the installer in it.

card/folder.py makes that file. It is a zip of the project and its libraries. An older lcrbox runs
a newer installer, so the file's name and the installer's flags here must keep working.
"""

import errno
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

from lcrbox.errors import Failure
from lcrbox.pi.system.boot_drive import files

PREFIX = "lcrbox-install"
HOOK = "vendor-data"
UNPACKED = Path("/var/cache/lcrbox-install")
TIME_LIMIT = "60m"
REFUSAL = "install.sh: "
REPORTED_LINES = 30
CARD_ERRORS = (errno.ENOSPC, errno.EROFS, errno.EIO)


class InstallFailed(Failure):
    """The installer stopped. `output` has its last lines."""

    def __init__(self, cause: str, output: str = "") -> None:
        super().__init__(cause)
        self.output = output


class NeedsNetwork(InstallFailed):
    """Something must come from apt, and apt could not fetch it."""


def unpack(file: Path) -> None:
    """Each file in a zip has a checksum, so this finds a copy that is cut short or damaged."""
    shutil.rmtree(UNPACKED, ignore_errors=True)
    UNPACKED.parent.mkdir(parents=True, exist_ok=True)
    try:
        with zipfile.ZipFile(file) as archive:
            archive.extractall(UNPACKED)
    except Exception as error:  # zipfile has many errors for a damaged file.
        if isinstance(error, OSError) and error.errno in CARD_ERRORS:
            raise InstallFailed(f"{file.name} cannot be unpacked: {error.strerror}") from None
        raise InstallFailed(f"{file.name} is damaged or cut short") from None


def run_installer(*flags: str) -> None:
    """Run the unpacked installer. If it stops, raise InstallFailed with its reason."""
    command = ["bash", f"{UNPACKED}/systemd/install.sh", "--wheels", f"{UNPACKED}/wheels"]
    done = subprocess.run(
        # This stops the installer's own programs too, as Python's time limit would not.
        ["timeout", TIME_LIMIT, *command, "--from-card", *flags],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    print(done.stdout, end="", flush=True)
    if not done.returncode:
        return
    lines = done.stdout.splitlines()
    refusals = [line.removeprefix(REFUSAL) for line in lines if line.startswith(REFUSAL)]
    cause = refusals[-1] if refusals else f"the installer stopped with status {done.returncode}"
    output = "\n".join(lines[-REPORTED_LINES:])
    if done.returncode == os.EX_TEMPFAIL:
        raise NeedsNetwork(cause, output)
    raise InstallFailed(cause, output)


def report(failure: InstallFailed, headline: str, advice: str) -> None:
    """Write a failed install's cause and last lines on the boot drive."""
    details = [f"The installer's last lines:\n{failure.output}"] if failure.output else []
    files.report_problem("install", f"{headline}: {failure}.", advice, *details)


def clear_up() -> None:
    """Remove the dropped files, so that they are not installed again."""
    shutil.rmtree(UNPACKED, ignore_errors=True)
    hooks = [file for file in files.dropped(HOOK) if PREFIX.encode() in file.read_bytes()]
    for file in (*hooks, *files.dropped(PREFIX)):
        files.remove(file)
