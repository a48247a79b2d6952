"""The latest of each message from the box, and the version of it that each reader may see.

JSON is parsed and written when a line comes from the box, and never for each page at each frame.
"""

import json
from functools import lru_cache

from lcrbox.web.auth import Reader
from lcrbox.web.views import Json

# A page is sent these kinds and no others, in this order.
ORDER = ("words", "you", "invite", "night", "standings", "form", "now", "rolls", "box")


class Latest:
    """Holds one line of each kind."""

    def __init__(self) -> None:
        self._lines: dict[str, str] = {}
        self._invites_code = ""
        self._night: dict[str, str] = {}
        self._private: Json = {}
        self._nights: dict[Reader, str] = {}

    def update(self, kind: str, text: str) -> None:
        """Replaces the line of one kind."""
        if kind == "private":
            self._private = json.loads(text)
            self._nights.clear()
            return
        self._lines[kind] = text
        if kind == "night":
            self._night = _members(json.loads(text))
            self._nights.clear()
        elif kind == "invite":
            self._invites_code = json.loads(text)["code"]

    def words(self) -> str | None:
        """Gives the `words` message, once the box has sent it."""
        return self._lines.get("words")

    def version(self, kind: str, reader: Reader, code: str) -> str | None:
        """Gives the message of this kind for a reader who may know `code`, if there is one."""
        match kind:
            case "you":
                return _you(reader)
            case "night":
                return self._night_for(reader)
            case "form" if not reader.is_host:
                return None
            case "invite" if not (reader.is_tv or reader.is_host):
                return None
            # The next night's invite may come before the `auth` line that closes tonight's pages.
            case "invite" if self._invites_code not in ("", code):
                return None
        return self._lines.get(kind)

    def _night_for(self, reader: Reader) -> str | None:
        if "night" not in self._lines:
            return None
        if reader not in self._nights:
            self._nights[reader] = self._night_with(self._private_part(reader))
        return self._nights[reader]

    def _private_part(self, reader: Reader) -> Json:
        if reader.is_tv:
            return dict(self._private.get("tv", {}))
        part = dict(self._private.get("people", {}).get(str(reader.person), {}))
        if reader.is_host:
            part |= self._private.get("host", {})
        return part

    def _night_with(self, part: Json) -> str:
        if not part:
            return self._lines["night"]
        members = self._night | _members(part)
        return "{" + ",".join(members.values()) + "}"


def _members(message: Json) -> dict[str, str]:
    """Gives each member as JSON text, so that what all readers share is written only once."""
    return {
        key: json.dumps({key: value}, separators=(",", ":"))[1:-1] for key, value in message.items()
    }


@lru_cache(maxsize=256)
def _you(reader: Reader) -> str:
    you: Json = {"type": "you"}
    if reader.is_tv:
        you["stays"] = reader.stays
    else:
        you["id"] = reader.person
        you["host"] = reader.is_host
    you["waiting"] = reader.waiting
    you["declined"] = reader.declined
    if reader.lost:
        you["lost"] = reader.lost
    return json.dumps(you)
