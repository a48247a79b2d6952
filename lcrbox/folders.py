"""Gives the places of the box's files, and writes files safely."""

import itertools
import os
from contextlib import suppress
from pathlib import Path

SERVICE_STATE = Path("/var/lib/lcrbox")
CONFIG_TXT = Path("/boot/firmware/config.txt")
MOUNTS = Path("/proc/mounts")
HOTSPOT_STATUS = Path("/run/lcrbox-hotspot/status.json")


def _user_folder(variable: str, on_windows: str, in_home: str) -> Path:
    folder = os.environ.get(variable) or os.environ.get(on_windows)
    return Path(folder or os.path.expanduser(f"~/{in_home}"))


def user_config() -> Path:
    """Return the folder in which this user's programs keep their settings."""
    return _user_folder("XDG_CONFIG_HOME", "APPDATA", ".config")


def default_folder() -> Path:
    """Return the folder of the store, for a command with no `--state-dir`.

    On an installed box, every command uses the service's games.
    """
    if folder := os.environ.get("STATE_DIRECTORY"):
        return Path(folder)
    if SERVICE_STATE.is_dir():
        return SERVICE_STATE
    return _user_folder("XDG_STATE_HOME", "LOCALAPPDATA", ".local/state") / "lcrbox"


def pages_socket() -> Path:
    """Return the socket through which `lcrbox run` reaches `lcrbox pages`."""
    return Path(os.environ.get("LCRBOX_PAGES") or "/run/lcrbox-pages.sock")


def unused_path(folder: Path, pattern: str) -> Path:
    """Return a path that no file has. The pattern's * becomes the lowest number that serves."""
    paths = (folder / pattern.replace("*", str(number)) for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Replace a file's content in one step.

    A power cut leaves either the old file or the new one. The umask applies to `mode`.
    """
    # NetworkManager ignores a profile whose name starts with a dot.
    temporary = path.with_name(f".{path.name}.new")
    temporary.unlink(missing_ok=True)
    try:
        # The mode is set at creation, so a secret is never readable, and FAT needs no chmod.
        temporary.touch(mode, exist_ok=False)
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        rename_durably(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def rename_durably(old: Path, new: Path) -> None:
    """Rename a file so that it outlasts a power cut."""
    old.replace(new)
    # FAT keeps a file's size and place with its name. Until this, the new name is an empty file.
    sync(new)
    sync(new.parent)


def give_to_the_folders_owner(path: Path) -> None:
    """Give a file the owner of its folder, if this is root.

    A file that was made under sudo would otherwise be closed to the service.
    """
    if os.name == "posix" and os.geteuid() == 0:
        folder = path.parent.stat()
        with suppress(OSError):  # FAT has no owners.
            os.chown(path, folder.st_uid, folder.st_gid)


def sync(path: Path) -> None:
    """Make a file, or the names in a folder, outlast a power cut. Windows has no call for that."""
    if os.name != "posix":
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def is_lost_at_reboot(folder: Path) -> bool:
    """Whether a folder is kept only in memory, as under Raspberry Pi OS's read-only overlay."""
    try:
        mounts = [line.split() for line in MOUNTS.read_text(errors="replace").splitlines()]
    except OSError:
        return False  # Only Linux has that list.
    # Of two mounts on one folder, the later hides the earlier.
    by_place = {Path(place.replace("\\040", " ")): {name, kind} for name, place, kind, *_ in mounts}
    whole = folder.resolve()
    for place in (whole, *whole.parents):
        if place in by_place:
            return not by_place[place].isdisjoint({"tmpfs", "ramfs", "overlayroot"})
    return False
