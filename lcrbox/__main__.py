"""Makes `python -m lcrbox` the same as the `lcrbox` command."""

from lcrbox.cli import main

raise SystemExit(main())
