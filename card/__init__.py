"""Makes what goes on a card that boots into lcrbox. It needs only Python. See docs/release.md."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent
# The installer needs these parts of the project.
SHIPPED = ["pyproject.toml", "README.md", "LICENSE", "lcrbox", "systemd"]
