"""Says where the settings file may be, and what an editor may have renamed it to."""

import os
import re
from contextlib import suppress
from pathlib import Path

from lcrbox.folders import user_config

NAME = "lcrbox.toml"
SYSTEM_FOLDERS = ("/boot/firmware", "/boot", "/etc")
# A file with one of these endings was put aside on purpose, or is an editor's own spare copy.
SPARE_ENDINGS = "bak|bk|backup|copy|disabled|example|new|off|old|orig|sample|save|swp|temp|tmp"
ADDED_ENDING = rf"\.(?!(?:{SPARE_ENDINGS})\b)[a-z]+"


def own_places() -> list[Path]:
    """List where this user's settings file may be. The first that exists is read."""
    return [user_config() / "lcrbox" / NAME, user_config() / NAME]


def system_places() -> list[Path]:
    """List where the machine's settings file may be. The first that exists is read."""
    return [Path(folder, NAME) for folder in SYSTEM_FOLDERS]


def copies_of(path: Path) -> list[Path]:
    """List the file, if it exists, and then each copy that an editor gave another ending.

    Windows and macOS hide such an ending, so the edited file is often beside the unchanged example.
    """
    stem = r"lcrbox\.(?:toml|txt|rtf)" if path.name == NAME else re.escape(path.name)
    renamed = re.compile(f"{stem}(?:{ADDED_ENDING})*", re.IGNORECASE)
    copies = [path] if os.path.exists(path) else []
    with suppress(OSError):
        for name in sorted(filter(renamed.fullmatch, os.listdir(path.parent))):
            if name.lower() != path.name.lower():
                copies.append(path.with_name(name))
    return copies
