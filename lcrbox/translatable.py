"""Marks English that is declared away from the code that shows it."""


def N_(message: str) -> str:
    """Mark English in a table for the catalogues. Pass it through `_` where it is used."""
    return message
