"""Reads the settings file, however Notepad or TextEdit saved it, and reads on after a mistake."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from lcrbox.errors import BadInput
from lcrbox.settings.model import SETTINGS
from lcrbox.settings.places import copies_of, own_places, system_places
from lcrbox.settings.stake import with_currency
from lcrbox.settings.values import BadValue, closest, split_list, suggestion

LARGEST_BYTES = 64 * 1024
# Only the first fault is reported. Reading goes on, so that the box can play with the good lines.
MOST_FAULTS = 100
# This stands in the text for each byte that could not be decoded.
UNDECODED = "\ufffd"
NOT_UTF_8 = "has an unreadable letter; save the file as UTF-8"
CURLY_QUOTE = "[\u201c\u201d\u201e\u00ab\u00bb\u2018\u2019\u201a]"
CURLY_SEPARATOR = f"{CURLY_QUOTE} *, *{CURLY_QUOTE}"
NAME_SUFFIX = r"(?i)\s*(?:jr|sr|jnr|snr|junior|senior|ii|iii|iv)\.?\s*"
EVERY_KEY = frozenset(SETTINGS)
KEYS_BY_NAME = {key.rpartition(".")[2]: key for key in SETTINGS}


class FileValue(NamedTuple):
    """A setting's value, with the file and the line that gave it."""

    value: object
    path: Path
    line: int


class SettingsError(BadInput):
    """A mistake in the settings file. `line` is 0 if it is in no one line."""

    def __init__(self, cause: str, path: Path, line: int = 0, key: str = "") -> None:
        place = f"{path}, line {line}" if line else path
        super().__init__(f"{place}: {cause}", key)
        self.cause = cause
        self.path = path
        self.line = line


class FileContents(NamedTuple):
    """A file's good lines, its first fault, and the keys that its bad lines may be meant to set."""

    entries: dict[str, FileValue]
    fault: SettingsError | None = None
    unread: frozenset[str] = frozenset()


def read_first(config: Path | None) -> FileContents:
    """Read `config`, or else the first settings file that exists."""
    if config:
        if not copies_of(config):
            raise BadInput(f"{config}: there is no such file")
        return _read_first_of([config])
    system = _read_first_of(system_places())
    if not any(map(copies_of, own_places())):
        return system
    # A user's own file hides the system's, but the machine still has the same board.
    board = {key: entry for key, entry in system.entries.items() if key == "board"}
    own = _read_first_of(own_places())
    return own._replace(entries=board | own.entries)


def _read_first_of(places: list[Path]) -> FileContents:
    copies = next(filter(None, map(copies_of, places)), [])
    readings = {path: _read(path) for path in copies}
    # A copy that sets nothing, such as the unchanged example, gives way to one that does.
    filled = [path for path, reading in readings.items() if reading.entries or reading.fault]
    if not filled:
        return FileContents({})
    reading = readings[filled[0]]
    for other in filled[1:]:
        clash = SettingsError(f"{other.name} is beside it and differs; keep one", filled[0])
        reading = _agreed(reading, readings[other], clash)
    return reading


def _agreed(one: FileContents, other: FileContents, clash: SettingsError) -> FileContents:
    """Keep what two copies of the file agree on."""
    differing = {key for key, _ in _values(one.entries).items() ^ _values(other.entries).items()}
    agreed = {key: entry for key, entry in one.entries.items() if key not in differing}
    fault = one.fault or other.fault
    if differing and not fault:
        fault = clash
    return FileContents(agreed, fault, one.unread | other.unread | differing)


def _values(entries: dict[str, FileValue]) -> dict[str, object]:
    return {key: entry.value for key, entry in entries.items()}


def _read(path: Path) -> FileContents:
    from lcrbox.settings import syntax  # It loads tomllib, which only a file needs.

    try:
        text, _ = decode(path)
    except SettingsError as fault:
        return FileContents({}, fault, EVERY_KEY)
    entries: dict[str, FileValue] = {}
    faults = []
    unread: set[str] = set()
    lines = syntax.split_lines(text)
    if line := next((n for n, each in enumerate(lines, 1) if UNDECODED in each), 0):
        faults.append(SettingsError(NOT_UTF_8, path, line))
    section = ""
    for statement in syntax.statements(lines):
        try:
            match statement:
                case syntax.Section(_, name):
                    section = _known_section(_unescaped(name).lower())
                case syntax.Mistake(_, cause, key):
                    unread |= _keys_meant(key, section)
                    if key:
                        cause = f"{_key(section, key)[:30]} {cause}"
                    raise ValueError(cause)
                case syntax.Assignment(line, name, given):
                    for key, value in _flattened(_key(section, name), given):
                        if key in entries:
                            raise ValueError(f"{key} is already set on line {entries[key].line}")
                        entries[key] = FileValue(_read_value(key, value), path, line)
        except ValueError as error:
            faults.append(SettingsError(str(error), path, statement.line))
            unread |= _keys_meant(lines[statement.line - 1], section)
            if len(faults) >= MOST_FAULTS:
                unread |= EVERY_KEY
                break
    try:
        for key, value in with_currency(_values(entries), {}).items():
            # A currency that came from the stake's sign has the stake's line.
            entry = entries.get(key) or entries["stake"]
            entries[key] = entry._replace(value=value)
    except BadValue as error:
        faults.append(SettingsError(str(error), path, entries.pop("stake").line))
    first_fault = faults[0] if faults else None
    return FileContents(entries, first_fault, frozenset(unread))


def _keys_meant(bad_line: str, section: str) -> set[str]:
    """Find the keys that a bad line may be meant to set, even if their names are misspelt."""
    named = re.findall(r"""^[\s\[]*([\w.]+)|([\w.]+)["']?\s*[=:]""", bad_line.lower())
    words = {word for pair in named for name in pair for word in name.split(".") if word}
    keys = {KEYS_BY_NAME[name] for word in words if (name := closest(word, KEYS_BY_NAME))}
    if "pins" in (section, *words):
        keys |= {key for key in SETTINGS if key.startswith("pins.")}
    return keys


def decode(path: Path) -> tuple[str, str]:
    """Give the file's text and its encoding, which is UTF-8 unless its first bytes say otherwise.

    Old code pages all look alike, so none is guessed at. Their letters come out as UNDECODED.
    """
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise SettingsError(f"cannot be read: {error.strerror}", path) from None
    if len(data) > LARGEST_BYTES:
        raise SettingsError(f"is over {LARGEST_BYTES // 1024} kB, too large for settings", path)
    if data.startswith(b"{\\rtf"):
        raise SettingsError("is rich text; in TextEdit choose Format, Make Plain Text", path)
    encoding = json.detect_encoding(data)
    text = data.decode(encoding, errors="replace")
    if "\0" in text:
        raise SettingsError("is not plain text; save it as UTF-8", path)
    return text, encoding


def _key(*parts: str) -> str:
    """Join the parts of a key with dots, in lower case, with no quotes, spaces or escapes."""
    key = _unescaped(".".join(filter(None, parts)))
    return re.sub(r'["\s]', "", key).lower()


def _unescaped(name: str) -> str:
    """TOML lets a key's letters be written as codes. Every known key is ASCII."""
    return re.sub(r"\\(?:u00|U000000)([0-7][0-9a-fA-F])", lambda code: chr(int(code[1], 16)), name)


def _flattened(key: str, value: object) -> list[tuple[str, object]]:
    """List the keys and values that one assignment sets, as `pins = {lamp = 4}` may set many."""
    if isinstance(value, dict):
        return [(_key(key, name), inner) for name, inner in value.items()]
    return [(key, value)]


def _names(items: list[Any]) -> list[Any]:
    """Return the names in a TOML list, or refuse one that has them all in one string.

    A mistake with the quotes can leave valid TOML that has several names in one string.
    """
    names = []
    for item in items:
        if isinstance(item, str):
            # An editor may have made all but the outermost quotes curly.
            names += re.split(CURLY_SEPARATOR, item)
        else:
            names.append(item)
    if len(names) == 1 and isinstance(names[0], str):
        parts = [part for part in split_list(names[0]) if not re.fullmatch(NAME_SUFFIX, part)]
        if len(parts) > 1:
            advice = 'give each its own quotes: ["Ann", "Ben"]'
            raise ValueError(f"has {len(parts)} names in one pair of quotes; {advice}")
    return names


def _known_section(section: str) -> str:
    sections = {key.partition(".")[0] for key in SETTINGS if "." in key}
    if section not in sections:
        raise ValueError(f"there is no section [{section[:30]}]{suggestion(section, sections)}")
    return section


def _read_value(key: str, value: object) -> object:
    if key not in SETTINGS:
        name = key.rpartition(".")[2]
        if name not in KEYS_BY_NAME:
            raise ValueError(f"there is no setting {name[:30]!r}{suggestion(name, KEYS_BY_NAME)}")
        home = KEYS_BY_NAME[name].rpartition(".")[0]
        place = f"under [{home}]" if home else "above the first [section]"
        raise ValueError(f"{name} belongs {place}")
    if UNDECODED in str(value):
        raise ValueError(NOT_UTF_8)
    try:
        if key == "names" and isinstance(value, list):
            value = _names(value)
        return SETTINGS[key].read(value)
    except ValueError as error:
        raise ValueError(f"{key} {error}") from None
