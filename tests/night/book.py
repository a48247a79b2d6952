"""A plain model of the money, as someone at the table would keep it on paper.

It shares no code with the journal. A payment is a tuple of payer, payee, cents and currency.
"""

from collections import Counter, defaultdict


def net(payments):
    """The cents that these payments bring each person, in each currency."""
    sums = Counter()
    for payer, payee, cents, currency in payments:
        sums[payer, currency] -= cents
        sums[payee, currency] += cents
    return {key: cents for key, cents in sums.items() if cents}


def turned_round(payments):
    return [(payee, payer, cents, currency) for payer, payee, cents, currency in payments]


def renamed(payments, old, new):
    ids = {old: new}
    moved = ((ids.get(one, one), ids.get(other, other), *rest) for one, other, *rest in payments)
    return [payment for payment in moved if payment[0] != payment[1]]


class Book:
    """`lost` and `marked` are by night. `put_in` and `deposits` are of the game in play."""

    def __init__(self):
        self.lost = defaultdict(list)
        self.marked = defaultdict(list)
        self.coins_back = {}
        self.put_in = Counter()
        self.deposits = []

    def balances(self, night):
        """What the payments that are due must bring each person."""
        return net([*self.lost[night], *turned_round(self.marked[night])])

    def stake_to_hand_over(self, leaver):
        paid = sum(cents for payer, _, cents, _ in self.deposits if payer == leaver)
        return self.put_in[leaver] - paid

    def win_on_the_tab(self, night, winner, currency):
        self.lost[night] += [(each, winner, cents, currency) for each, cents in self.put_in.items()]

    def end_the_game(self, night):
        self.marked[night] += self.deposits
        self.put_in = Counter()
        self.deposits = []

    def merge(self, old, new):
        for by_night in (self.lost, self.marked):
            for night, payments in by_night.items():
                by_night[night] = renamed(payments, old, new)
        self.deposits = renamed(self.deposits, old, new)
        for by_id in (self.put_in, self.coins_back):
            if old in by_id:
                by_id[new] = by_id.pop(old)
