"""Tracks which phone is whose, the requests that wait for approval, and how a guest connects."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from lcrbox.night.actions import GivePlace, MakeHost

CODE_DIGITS = 6
MOST_REQUESTS, REQUESTS_WITHIN_SECONDS = 3, 120


class Guests(NamedTuple):
    """Holds tonight's code, each phone's player id, and the host's phone.

    A phone is stored as a digest of its key, so nobody who reads the store can pose as it.
    """

    code: str = ""
    phones: Mapping[str, int] = {}
    host: str = ""

    @property
    def hosts_place(self) -> int | None:
        return self.phones.get(self.host)

    def phone_of(self, player_id: int) -> str:
        return next((phone for phone, each in self.phones.items() if each == player_id), "")

    def has_phone(self, player_id: int) -> bool:
        return player_id in self.phones.values()

    def linked(self, phone: str, player_id: int) -> "Guests":
        return self._replace(phones={**self.phones, phone: player_id})

    def unlinked(self, player_id: int) -> "Guests":
        kept = {phone: each for phone, each in self.phones.items() if each != player_id}
        return self._replace(phones=kept, host="" if self.hosts_place == player_id else self.host)


class RequestKind(Enum):
    """Says what a phone wants approval for."""

    HOST = auto()
    PLACE = auto()
    RETURN = auto()


class Request(NamedTuple):
    """`action` is applied if the request is approved."""

    phone: str
    kind: RequestKind
    action: MakeHost | GivePlace


class Requests(NamedTuple):
    """Phones ask, and the table answers between turns. A rate limit stops repeated requests.

    `declined` has what each phone last asked for, if the answer was no. None of this is stored.
    """

    waiting: Request | None = None
    declined: Mapping[str, RequestKind] = {}
    asked_at: tuple[float, ...] = ()

    def with_new(self, request: Request, now: float) -> "Requests | None":
        """Return None if the request is over the limits."""
        recent = tuple(at for at in self.asked_at if now - at < REQUESTS_WITHIN_SECONDS)
        if self.waiting or len(recent) >= MOST_REQUESTS:
            return None
        return self.without(request.phone)._replace(waiting=request, asked_at=(*recent, now))

    def answered(self, is_yes: bool) -> "Requests":
        assert self.waiting
        if is_yes:
            return Requests(declined=self.declined)
        declined = {**self.declined, self.waiting.phone: self.waiting.kind}
        return self._replace(waiting=None, declined=declined)

    def without(self, phone: str) -> "Requests":
        waiting = self.waiting if self.waiting and self.waiting.phone != phone else None
        declined = {each: kind for each, kind in self.declined.items() if each != phone}
        return self._replace(waiting=waiting, declined=declined)

    def for_the_host(self, guests: Guests) -> Request | None:
        """Return the waiting request, unless it is about the host. Only the box answers those."""
        request = self.waiting
        is_for_the_box = request and (
            request.kind is RequestKind.HOST or request.action.player == guests.hosts_place
        )
        return None if is_for_the_box else request


class Trouble(Enum):
    STARTING = auto()
    NO_NETWORK = auto()
    NO_COUNTRY = auto()
    NO_HOTSPOT = auto()


class Invite(NamedTuple):
    """Holds what a guest needs to connect, or the reason why they cannot.

    The address has its port. The Wi-Fi is the box's own hotspot, if it has one. It starts even
    with an `unknown_country`, which is a setting that names no real one.
    """

    address: str = ""
    code: str = ""
    wifi_name: str = ""
    wifi_password: str = ""
    trouble: Trouble | None = Trouble.STARTING
    unknown_country: str = ""

    @property
    def link(self) -> str:
        return f"http://{self.address}/join?code={self.code}"

    @property
    def wifi(self) -> str:
        """A phone's camera joins the Wi-Fi when it reads this text in a QR code."""
        return f"WIFI:T:WPA;S:{self.wifi_name};P:{self.wifi_password};;"
