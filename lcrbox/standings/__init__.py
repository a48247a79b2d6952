"""Keeps running totals of the games that were won, and ranks people by them."""

from lcrbox.standings.totals import Career, Period, Records, Result, Tally, Totals

__all__ = ["Career", "Period", "Records", "Result", "Tally", "Totals"]
