"""The blocks of settings that CHANGELOG.md tells the owner of an older box to paste."""

import re
from pathlib import Path

CHANGELOG = Path(__file__).parents[1] / "CHANGELOG.md"


def block_for(build):
    """Gives the block under the line that begins with these words."""
    text = CHANGELOG.read_text("utf-8")
    return re.search(rf"^{build}.*:\n\n```toml\n([^`]*)```", text, re.MULTILINE)[1]
