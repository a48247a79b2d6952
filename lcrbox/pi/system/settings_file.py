"""The installer runs this to give the service a settings file, and to name the board in it."""

import re
import sys
from pathlib import Path

from lcrbox.errors import Failure
from lcrbox.folders import write_atomically
from lcrbox.settings import file, syntax
from lcrbox.settings.model import example_file
from lcrbox.settings.places import copies_of, system_places

BOARD_LINE = re.compile(r"""\s*["']?board["']?\s*=""", re.IGNORECASE)


def with_board(text: str, board: str) -> str:
    """Returns a settings file's text with this board in it.

    The line goes first, where it is above every section. Any older one is taken out.
    """
    newline = "\r\n" if "\r\n" in text else "\n"
    kept = [line for line in text.splitlines(keepends=True) if not BOARD_LINE.match(line)]
    return f'board = "{board}"{newline}{"".join(kept)}'


def prepare(board: str | None) -> None:
    """Writes the example file if there is none, and names any board in the file.

    Root's own settings are passed over, because the service does not read them.
    """
    places = system_places()
    found = next(filter(None, map(copies_of, places)), [])
    if not found:
        text = with_board(example_file(), board) if board else example_file()
        write_atomically(places[0], text.encode())
    elif board:
        # A file that sets nothing must stay so, or it would disagree with a copy beside it.
        filled = [path for path in found if _sets_something(path)]
        for path in filled or found[:1]:
            text, encoding = file.decode(path)
            if file.UNDECODED in text:  # Writing it back would destroy those letters.
                raise file.SettingsError(file.NOT_UTF_8, path)
            write_atomically(path.resolve(), with_board(text, board).encode(encoding))


def _sets_something(path: Path) -> bool:
    text, _ = file.decode(path)
    statements = syntax.statements(syntax.split_lines(text))
    return any(not isinstance(each, syntax.Section) for each in statements)


if __name__ == "__main__":
    try:
        prepare(sys.argv[1] if sys.argv[1:] else None)
    except (Failure, OSError) as error:
        sys.exit(f"cannot write the settings: {error}")
