"""Reads the settings that a page or the menu sends, and finds every one that is wrong."""

from collections.abc import Mapping
from typing import Any

from lcrbox.errors import BadInput
from lcrbox.settings.layers import Layers, overruns
from lcrbox.settings.locales import is_same_currency
from lcrbox.settings.model import SETTINGS, TOP_LEVEL
from lcrbox.settings.seating import SEATING, Seating
from lcrbox.settings.stake import with_currency
from lcrbox.settings.values import BadValue
from lcrbox.translatable import N_


class BadForm(BadInput):
    """A form that was refused, with a fault for each wrong field."""

    def __init__(self, faults: list[BadValue]) -> None:
        super().__init__(str(faults[0]), faults[0].key)
        self.faults = tuple(faults)


def read_form(
    layers: Layers, table: Seating, form: Mapping[str, object]
) -> tuple[dict[str, Any], Seating | None]:
    """Read what was typed into a page, or raise BadForm.

    It gives the settings to store, and a new list of seats if the form changes the `table`.
    """
    values = {}
    faults = []
    for key, typed in form.items():
        try:
            values[key] = _read(layers, key, typed)
        except BadValue as fault:
            faults.append(fault)
    try:
        values = _with_currency(layers, values)
    except BadValue as fault:
        faults.append(fault)
    if faults:
        places = {key: place for place, key in enumerate(form)}
        raise BadForm(sorted(faults, key=lambda fault: places.get(fault.subject, 0)))
    edits = {key: values.pop(key) for key in SEATING if key in values}
    if not edits:
        return values, None
    return values, _edited(layers, layers.reported(table), edits)


def _read(layers: Layers, key: str, typed: object) -> object:
    if (setting := SETTINGS.get(key)) is None or setting not in TOP_LEVEL:
        raise BadValue(N_("there is no setting {value}"), value=repr(key[:30]))
    if setting.set_up:
        cause = N_("cannot be set from a page: set it in the file, or with --{flag}")
        raise BadValue(cause, flag=key).of(key, at_field=False)
    if key in layers.flags:
        raise BadValue(N_("is fixed, as the box was started with --{flag}"), flag=key).of(key)
    try:
        value = setting.read(typed)
    except BadValue as fault:
        raise fault.of(key) from None
    if key == "currency" and not value:
        raise BadValue(N_("needs a sign such as $ or €, or a word such as sweets")).of(key)
    return value


def _with_currency(layers: Layers, values: dict[str, Any]) -> dict[str, Any]:
    """Settle a form's stake and currency together.

    A stake's sign cannot change a flag's currency, nor respell the one that is in force.
    """
    in_force = layers.settings.currency
    if "currency" in values:
        return with_currency(values, layers.given)
    fixed = {"currency": in_force} if "currency" in layers.flags else {}
    values = with_currency(values | fixed, layers.given)
    if "currency" in values and is_same_currency(values["currency"], in_force):
        del values["currency"]
    return values


def _edited(layers: Layers, table: Seating, edits: dict[str, Any]) -> Seating:
    """Return the list of seats that a form's `players`, `names` and `computers` ask for."""
    players, _, computers = table
    people = (players or 0) - len(computers)
    if list(edits) == ["names"] and len(edits["names"]) > people:
        # With more names than people, these are the people now, and none is to be a computer.
        edits |= {"players": None, "computers": ()}
    elif list(edits) == ["players"] and edits["players"] and players:
        # With seats alone, the people stay, and computers fill the rest if there are any.
        added = range(players + 1, edits["players"] + 1) if computers else ()
        return Seating(edits["players"], table.names, (*computers, *added)).completed()
    by_names = table._replace(players=None)
    if by_names.completed() == table and not layers.from_file_and_flags.get("players"):
        # The names alone make up this table, so a shorter list shrinks it.
        table = by_names
    wanted = table._replace(**{key: edits[key] for key in edits if key not in layers.flags})
    may_overrun = "players" in layers.flags or not edits.keys() & {"names", "computers"}
    if not may_overrun and (faults := overruns(wanted)):
        raise BadForm(faults)
    return wanted.completed()
