"""Starts `lcrbox play` as a person would."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def running(*words, command=(sys.executable, "-m", "lcrbox"), **options):
    """Gives the process and the address that it prints, and then stops it."""
    line = [*command, "play", "--no-browser", "--port=0", *map(str, words)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, **options) as box:
        try:
            yield box, re.search(r"http://127\.0\.0\.1:\d+", box.stdout.readline())[0]
        finally:
            box.terminate()
    # A test may kill it, as a power cut.
    assert box.returncode in (0, -signal.SIGKILL)


@contextmanager
def playing(*words, **options):
    with running(*words, **options) as (_, address):
        yield address
