"""Tracks which phone is whose, the requests that wait for approval, and how a guest connects."""

import math
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from lcrbox.night.actions import GivePlace, KeepScreen, MakeHost
from lcrbox.people import Directory, Person

CODE_DIGITS = 6
MOST_REQUESTS = 3
REQUESTS_WITHIN_SECONDS = 120
REQUEST_LASTS_SECONDS = 60


class Guests(NamedTuple):
    """Holds tonight's code, each phone's player id, and the host's phone.

    A phone is stored as a digest of its key, so nobody who reads the store can pose as it.
    `places_had` has every place that each phone has had tonight, the latest last. `screens` are
    the TVs that may stay, which alone outlast the night.
    """

    code: str = ""
    phones: Mapping[str, int] = {}
    host: str = ""
    places_had: Mapping[str, tuple[int, ...]] = {}
    screens: frozenset[str] = frozenset()

    @property
    def hosts_place(self) -> int | None:
        """The id of the host, if there is one and they have a place."""
        return self.phones.get(self.host)

    @property
    def lost_places(self) -> dict[str, int]:
        """The last place of each phone that has had one tonight, and has none now."""
        had = self.places_had.items()
        return {phone: places[-1] for phone, places in had if places and phone not in self.phones}

    def phone_of(self, player_id: int) -> str:
        """Return someone's phone, or an empty string."""
        return next((phone for phone, each in self.phones.items() if each == player_id), "")

    def has_phone(self, player_id: int) -> bool:
        """Return whether a phone has this person's place."""
        return player_id in self.phones.values()

    def linked(self, phone: str, player_id: int) -> "Guests":
        """Give a phone a place."""
        others = (each for each in self.places_had.get(phone, ()) if each != player_id)
        had = (*others, player_id)
        return self._replace(
            phones={**self.phones, phone: player_id}, places_had={**self.places_had, phone: had}
        )

    def unlinked(self, player_id: int) -> "Guests":
        """Free someone's place. If it was the host's, there is then no host."""
        kept = {phone: each for phone, each in self.phones.items() if each != player_id}
        host = "" if self.hosts_place == player_id else self.host
        return self._replace(phones=kept, host=host)

    def merged(self, source: int, target: int) -> "Guests":
        """Make two places one. If each has a phone, the host's stays, or else the target's."""
        guests = self
        if self.has_phone(source) and self.has_phone(target):
            loses_their_phone = target if self.hosts_place == source else source
            guests = self.unlinked(loses_their_phone)
        new_id = {source: target}
        return guests._replace(
            phones={phone: new_id.get(each, each) for phone, each in guests.phones.items()},
            places_had={
                phone: tuple(new_id.get(each, each) for each in places)
                for phone, places in guests.places_had.items()
            },
        )


class RequestKind(Enum):
    """Says what a phone or a TV wants approval for."""

    HOST = auto()
    PLACE = auto()
    RETURN = auto()
    NEW_SEAT = auto()
    STAY = auto()


class ApprovalRequest(NamedTuple):
    """Something that waits for a yes. `action` is applied if it gets one."""

    phone: str
    kind: RequestKind
    action: MakeHost | GivePlace | KeepScreen

    @property
    def player(self) -> int:
        """The id of the person whom it is about, or 0 for a new seat or a TV."""
        return 0 if isinstance(self.action, KeepScreen) else self.action.player

    @property
    def places(self) -> set[int]:
        """The ids of everyone whose place a yes would hand over."""
        return self.action.places if isinstance(self.action, GivePlace) else set()

    def about(self, known: Directory) -> Person:
        """Return that person. A newcomer has no id yet, but only the name that they typed."""
        if self.player:
            return known[self.player]
        name = self.action.name if isinstance(self.action, GivePlace) else ""
        return Person(0, name)


class Requests(NamedTuple):
    """The request that waits for a yes, and what became of the last few.

    Phones ask, and the table or the host answers. A rate limit stops repeated requests.

    `declined` has what each phone last asked for, if the answer was no. None of this is stored.
    """

    waiting: ApprovalRequest | None = None
    declined: Mapping[str, RequestKind] = {}
    asked_at: tuple[float, ...] = ()

    @property
    def lapses_at(self) -> float:
        """The time at which the waiting request, if nobody has answered it, is refused."""
        return self.asked_at[-1] + REQUEST_LASTS_SECONDS if self.waiting else math.inf

    def with_new(self, request: ApprovalRequest, now: float) -> "Requests | None":
        """Add a request, or return None if it is over the limits."""
        recent = tuple(at for at in self.asked_at if now - at < REQUESTS_WITHIN_SECONDS)
        if self.waiting or len(recent) >= MOST_REQUESTS:
            return None
        return self.without(request.phone)._replace(waiting=request, asked_at=(*recent, now))

    def answered(self, is_yes: bool) -> "Requests":
        """Close the request that waits. A yes also clears the rate limit."""
        assert self.waiting
        if is_yes:
            return Requests(declined=self.declined)
        declined = {**self.declined, self.waiting.phone: self.waiting.kind}
        return self._replace(waiting=None, declined=declined)

    def without(self, phone: str) -> "Requests":
        """Forget all that a phone has asked."""
        waiting = self.waiting if self.waiting and self.waiting.phone != phone else None
        declined = {each: kind for each, kind in self.declined.items() if each != phone}
        return self._replace(waiting=waiting, declined=declined)

    def for_the_host(self, guests: Guests) -> ApprovalRequest | None:
        """Return the waiting request, unless a yes would move the host's right.

        Only the box answers those.
        """
        request = self.waiting
        if not request or request.kind is RequestKind.HOST:
            return None
        if guests.hosts_place in request.places and request.phone != guests.host:
            return None
        return request


class Trouble(Enum):
    """Why guests cannot connect just now."""

    STARTING = auto()
    NO_NETWORK = auto()
    NO_COUNTRY = auto()
    NO_HOTSPOT = auto()


class Invite(NamedTuple):
    """Holds what a guest needs to connect, or the reason why they cannot.

    The address has its port. The Wi-Fi is the box's own hotspot, if it has one.
    """

    address: str = ""
    code: str = ""
    wifi_name: str = ""
    wifi_password: str = ""
    trouble: Trouble | None = Trouble.STARTING

    @property
    def is_of_the_hotspot(self) -> bool:
        """Whether it reports on the box's own Wi-Fi, and not on a home network."""
        return bool(self.wifi_name) or self.trouble in (Trouble.NO_COUNTRY, Trouble.NO_HOTSPOT)

    @property
    def link(self) -> str:
        """The address that lets a phone in, with the code in it."""
        return f"http://{self.address}/join?code={self.code}"

    @property
    def wifi(self) -> str:
        """The text of a QR code with which a phone's camera joins the Wi-Fi."""
        return f"WIFI:T:WPA;S:{self.wifi_name};P:{self.wifi_password};;"
