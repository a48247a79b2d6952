"""A page's messages as requests, and the box's replies as messages.

docs/messages.md lists them.
"""

import json
from collections.abc import Mapping
from contextlib import suppress

from lcrbox.commands import (
    AllStandings,
    Approve,
    CallMe,
    Claim,
    Download,
    Me,
    PersonsPage,
    Press,
    Prompt,
    Request,
    ShowSettling,
    Stay,
    Take,
    TellTime,
    Throw,
)
from lcrbox.errors import BadInput
from lcrbox.money.payments import Payment
from lcrbox.night import actions
from lcrbox.settings.model import Stick

UNKNOWN = BadInput("the box does not know that message")
WITH_NO_KEYS: dict[str, Request] = {
    "add computer": actions.AddComputers(),
    "coins back": actions.CoinsReturned(),
    "start": actions.Start(),
    "new game": actions.GiveUp(),
    "forget tvs": actions.ForgetScreens(),
    "stay": Stay(),
    "standings": AllStandings(),
    "new night": actions.NewNight(),
    **{each.value: each for each in Me},
}
MARKINGS = {"paid": actions.Paid, "forgive": actions.Forgive, "unpaid": actions.Unpaid}


def parsed(message: str | bytes) -> object:
    """Give a message's JSON, or None if it is not valid."""
    with suppress(ValueError, RecursionError):
        return json.loads(message)
    return None


def request_in(message: object) -> Request | None:
    """Give the request that a message makes, or None if it is not a known one."""
    match message:
        case {"id": bool()} | {"seat": bool()} | {"into": bool()} | {"night": bool()}:
            # Python would take `true` for the number 1.
            return None
        case {"type": "button", "down": bool(down)}:
            return Press(down)
        case {"type": "stick", "way": str(way)} if way in tuple(Stick):
            return Stick(way)
        case {"type": "set", "values": dict(form)}:
            return actions.Set(form)
        case {"type": "rename", "id": int(player), "name": str(name)}:
            return actions.Rename(player, name)
        case {"type": "add", "names": str(names)}:
            return actions.Add(names)
        case {"type": "move", "id": int(player), "seat": int(seat)}:
            return actions.MoveSeat(player, seat)
        case {"type": "remove", "id": int(player)}:
            return actions.Leave(player)
        case {"type": "seat", "id": int(player)}:
            return actions.Back(player)
        case {"type": "seat", "id": None, "after": int() | None as after}:
            return actions.Join(after)
        case {"type": "merge", "id": int(player), "into": int(into)}:
            return actions.Merge(player, into)
        case {"type": "forget", "id": int(player)}:
            return actions.Forget(player)
        case {"type": "release", "id": int(player)}:
            return actions.Unlink(player)
        case {
            "type": "paid" | "forgive" | "unpaid" as kind,
            "between": [int(payer), int(payee)],
            "cents": int(cents),
            "currency": str(currency),
            **more,
        } if isinstance(night := more.get("night"), int | None):
            return MARKINGS[kind](Payment(int(payer), int(payee), int(cents), currency), night)
        case {"type": "all paid" | "all forgiven" as kind, "night": int(night)}:
            return actions.MarkAll(night, is_forgiven=kind == "all forgiven")
        case {"type": "join", "name": str(name), "id": int() | None as place}:
            return Claim(name, place)
        case {"type": "approve", "id": int(player), "yes": bool(is_yes)}:
            return Approve(player, is_yes)
        case {"type": "settle up", "show": bool(is_shown)}:
            return ShowSettling(is_shown)
        case {"type": "call me", "name": str(name)}:
            return CallMe(name)
        case {"type": "roll", "turn": int(turn)}:
            return Throw(turn)
        case {"type": "take", "turn": int(turn), "die": int(die), "seat": int(seat)}:
            return Take(turn, die, seat)
        case {"type": "time", "local": str(local_time)}:
            return TellTime(local_time)
        case {"type": "person", "id": int(player)}:
            return PersonsPage(player)
        case {"type": "download", "file": "history" | "standings" | "backup" as file, **more}:
            start = more.get("start", 0)
            return Download(file, start) if type(start) is int and start >= 0 else None
        case {"type": str(kind)}:
            return WITH_NO_KEYS.get(kind)
    return None


def answers_in(message: object) -> Mapping[str, object]:
    """Give the answers that come with a request, by each question's id."""
    match message:
        case {"answers": dict(answers)}:
            return answers
    return {}


def from_reply(reply: BadInput | Prompt | None) -> str:
    """Give the message for a reply: done, an error or a question."""
    if reply is None:
        return json.dumps({"type": "done"})
    if isinstance(reply, BadInput):
        error: dict[str, object] = {"type": "error", "text": str(reply), "key": reply.key}
        if reply.errors:
            error["errors"] = [{"key": key, "text": text} for key, text in reply.errors]
        return json.dumps(error)
    options = [{"key": key, "text": text} for key, text in reply.options.items()]
    return json.dumps({"type": "question", **reply._asdict(), "options": options})
