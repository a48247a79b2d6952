"""Phones at a table on the jumping clock."""

from lcrbox.commands import Claim, Me, Sender, Throw
from lcrbox.night.guests import Invite
from lcrbox.scenes.menu import Approval

AT_HOME = Invite("192.168.100.200:8527", trouble=None)
HOTSPOT = Invite("10.42.0.1:8527", "", "lcrbox-k7m2", "wxq3hp7dne", trouble=None)


class Phone:
    def __init__(self, table, name="", place=None, key=None):
        self.table, self.key = table, key or f"{name} {place}"
        if not key:
            assert self.ask(Claim(name, place)) is None

    def ask(self, request, answers=None):
        return self.table.ask(request, Sender.PHONE, self.key, answers)

    def converse(self, request, *keys):
        return self.table.converse(request, *keys, sender=Sender.PHONE, phone=self.key)

    def agree(self, request):
        return self.table.agree(request, sender=Sender.PHONE, phone=self.key)

    def roll(self):
        return self.ask(Throw(self.table.view.game.turn))

    def become_host(self):
        assert self.ask(Me.BE_HOST) is None
        return self.get_a_yes()

    def get_a_yes(self):
        self.table.until(lambda: self.table.is_at(Approval) or self.table.showing.asks, 120)
        self.table.long_hold() if self.table.showing.asks else self.table.hold()
        return self

    @property
    def player(self):
        guests = self.table.storage.snapshot.guests
        return self.table.view.night.roster[guests.phones[self.key]]
