"""Keeps a set of whole numbers as text, in runs: "1-20 41-41".

Years of a person's games then fit one short row, which a start need not take apart.
"""

import re
from collections.abc import Iterable


def numbers(runs: str) -> set[int]:
    """Return every number in the runs."""
    pairs = re.findall(r"(\d+)-(\d+)", runs)
    return {number for first, last in pairs for number in range(int(first), int(last) + 1)}


def last(runs: str) -> int:
    """Return the highest number, or 0 if there is none."""
    return int(runs.rpartition("-")[2] or 0)


def added(runs: str, number: int) -> str:
    """Add a number that is no lower than any of the others."""
    if number == last(runs):
        return runs
    if runs and number == last(runs) + 1:
        return f"{runs.rpartition('-')[0]}-{number}"
    return f"{runs} {number}-{number}".lstrip()


def joined(runs: str, more: Iterable[int]) -> str:
    """Return the runs with more numbers, which may come in any order."""
    whole = ""
    for number in sorted(numbers(runs).union(more)):
        whole = added(whole, number)
    return whole
