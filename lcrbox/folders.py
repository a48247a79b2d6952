"""Gives the places of the box's files, and writes files safely."""

import os
from pathlib import Path

SERVICE_STATE = Path("/var/lib/lcrbox")
CONFIG_TXT = Path("/boot/firmware/config.txt")
HOTSPOT_STATUS = Path("/run/lcrbox-hotspot/status.json")


def _user_folder(variable: str, on_windows: str, in_home: str) -> Path:
    folder = os.environ.get(variable) or os.environ.get(on_windows)
    return Path(folder or os.path.expanduser(f"~/{in_home}"))


def user_config() -> Path:
    return _user_folder("XDG_CONFIG_HOME", "APPDATA", ".config")


def default_folder() -> Path:
    """On an installed box, every command uses the service's games."""
    if folder := os.environ.get("STATE_DIRECTORY"):
        return Path(folder)
    if SERVICE_STATE.is_dir():
        return SERVICE_STATE
    return _user_folder("XDG_STATE_HOME", "LOCALAPPDATA", ".local/state") / "lcrbox"


def pages_socket() -> Path:
    """`lcrbox run` reaches `lcrbox pages` through this socket."""
    return Path(os.environ.get("LCRBOX_PAGES") or "/run/lcrbox-pages.sock")


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    """A power cut leaves either the old file or the new one. The umask applies to `mode`."""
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
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
