"""Random nights from every sender, with rolls and power cuts, held to a plain model of the money.

To hunt for faults, run it with `-m slow` and EVENINGS set to a few thousand. The examples are
then new on each run.
"""

import os
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from lcrbox.commands import CallMe, Claim, Me, Prompt, Sender
from lcrbox.flows.session import Trigger
from lcrbox.money import Payment
from lcrbox.night import actions
from lcrbox.store import Store
from tests.night.book import Book, net, renamed, turned_round
from tests.senders import through_the_menu
from tests.table import Card, Flushed, Players

# With one token each, dot-to-win refills often.
FILE = {
    "names": ["Ann", "Sam", "Cy", "Sam"],
    "players": 5,
    "stake": 0.35,
    "tokens": 1,
    "rules": "dot-to-win",
    "guests": "network",
}
NAMES = st.sampled_from(["Ann", "sam", "Cy", "Sam 🎉", "🎲", "Player 6", "Flo", "Gus, Hal, Ann"])
PHONES = st.sampled_from("abc")
# A pick chooses among whatever there is at the time: people, payments or a question's options.
PICK = st.integers(0, 11)
PICKS = st.lists(PICK, min_size=4, max_size=4)
FORMS = st.sampled_from(
    [
        {"names": "Ann, Cy, Eve, Hal"},
        {"names": "Flo, Sam, , Gus"},
        {"players": 4},
        {"players": 6},
        {"stake": "1"},
        {"currency": "€"},
        {"currency": "sweets", "stake": "2"},
        {"pay": "coins"},
        {"pay": "tab"},
    ]
)
TABLES_REQUESTS = st.sampled_from(["add", "rename", "move", "unlink", "merge", "forget"])
OWN_REQUESTS = st.sampled_from(["join", "claim", "call me", Me.AWAY, Me.BACK, Me.LEAVE, Me.NOT_ME])
NIGHTS_TO_TAKE_BACK = 10


def one_of(things, pick):
    things = list(things)
    return things[pick % len(things)]


def converse(table, request, picks, sender=Sender.TWIN, phone=""):
    """Gives the keys that were picked, or None after a refusal."""
    before = table.storage.snapshot
    answers = {}
    while isinstance(reply := table.ask(request, sender, phone, answers), Prompt):
        assert table.storage.snapshot == before
        answers[reply.id] = one_of(reply.options, one_of(picks, len(answers)))
    assert reply is None or table.storage.snapshot == before
    return None if reply else list(answers.values())


def shown(now):
    """Each night's payments."""
    by_night = defaultdict(list)
    for night, payment in now.journal.debts:
        by_night[night].append(tuple(payment))
    return by_night


def counted(by_night):
    return Counter((night, each) for night, payments in by_night.items() for each in payments)


def what_lasts(now):
    """All that a power cut must leave as it was."""
    roster = now.roster
    recent = now.night.number - NIGHTS_TO_TAKE_BACK
    marks = [(night, mark) for night, mark in now.journal.marks if mark.entered_on >= recent]
    game = now.playing and (now.playing.ids, now.playing.stake, now.playing.game.table)
    # A colour that is not yet someone's for good may be changed between games.
    people = sorted({*roster.known.named, *roster.players})
    people = [each if each.name and each.games else each._replace(colour="") for each in people]
    return {
        "money": (now.journal.debts, now.journal.coins_owed, marks, now.account, now.chose_fun),
        "people": (people, roster.known.last_id),
        "table": (roster.seats, roster.chairs, roster.visits, now.guests),
        "night": (now.night.number, now.scores, game, now.settings),
    }


class Evenings(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.store = Store(Path(self.folder.name))
        self.table = Players(Flushed(self.store), **FILE)
        self.book = Book()
        self.rounds = 0
        self.seen_in_this_game = set()
        self.left_by_phone = set()
        self.last_phones = defaultdict(set)
        self.colours = {}
        self.at_the_start = self.now

    def teardown(self):
        self.store.close()
        self.folder.cleanup()

    @property
    def now(self):
        return self.table.state.now

    def anyone(self, pick):
        """The id of someone from any night, or one that is nobody's."""
        known = self.now.roster.known.by_id.values()
        return one_of([*(each.id for each in reversed(known) if not each.merged_into), 0], pick)

    def copy(self):
        """Another box with this night, on which the phone "host" is the host's."""
        guests = self.now.guests._replace(host="host")
        table = Players(Card(self.now._replace(guests=guests)), **FILE)
        table.session.follow(Trigger.NEXT_GAME_SET_UP)
        table.loop.start(table.session, table.see)
        table.skip(0)
        return table

    def send(self, request, picks, sender=Sender.TWIN, phone=""):
        before = self.now
        keys = converse(self.table, request, picks, sender, phone)
        if keys is not None:
            if request is Me.LEAVE:
                request = actions.Leave(before.guests.phones[phone])
                self.left_by_phone |= {request.player} & set(before.roster.seats)
            self.follow(before, request, keys)

    def do(self, action):
        """Apply what only the box's own menu can ask for, if it needs no answer."""
        before = self.now
        if isinstance(self.table.session.apply(action, {}), actions.Change):
            self.follow(before, action, [])
        self.redraw()

    def redraw(self):
        self.table.loop.start(self.table.session, self.table.see)
        self.table.skip(0)

    def follow(self, before, request, keys):
        """Keep the book in step with a request, and check that no other payment has changed."""
        night = before.night.number
        expected = shown(before)
        self.follow_merges(before, expected)
        if isinstance(request, actions.Unpaid):
            self.follow_a_reversal(request, expected)
        elif isinstance(request, actions.Marking):
            self.mark(request.night, [tuple(request.payment)], expected)
        elif isinstance(request, actions.MarkAll):
            self.mark(request.night, list(expected[request.night]), expected)
        elif "paid" in keys:
            self.follow_paid_bills(before, request, expected)
        if isinstance(request, actions.CoinsReturned | actions.Start | actions.NewNight):
            self.book.coins_back = {}
        if before.playing and not self.now.playing:
            expected[night] += turned_round(self.book.deposits)
            self.follow_giving_up(before)
        assert counted(shown(self.now)) == counted(expected)
        self.follow_the_seats(before)

    def follow_merges(self, before, expected):
        known = self.now.roster.known
        for person in before.roster.known.by_id.values():
            if person.games and person.id not in known:
                new = known[person.id].merged_into
                assert not person.has_played_with(before.roster[new])
                self.book.merge(person.id, new)
                self.last_phones[new] |= self.last_phones[person.id]
                self.seen_in_this_game.add(new)
                for night, payments in expected.items():
                    expected[night] = renamed(payments, person.id, new)
            elif person.id not in known:
                heirs = (each for each in known.by_id.values() if each.phone == person.phone)
                for heir in heirs:
                    self.last_phones[heir.id] |= self.last_phones[person.id]

    def mark(self, night, payments, expected):
        for payment in payments:
            expected[night].remove(payment)
            self.book.marked[night].append(payment)

    def follow_a_reversal(self, request, expected):
        payment = tuple(request.payment)
        is_due_again = counted(shown(self.now)) != counted(expected)
        if is_due_again:
            self.book.marked[request.night].remove(payment)
            expected[request.night].append(payment)
        else:
            self.book.deposits.remove(payment)

    def follow_paid_bills(self, before, request, expected):
        """A bill is the leaver's payments as they were shown, and what is left of their stake."""
        night = before.night.number
        paid = [tuple(mark.payment) for mark in self.now.account.marks[len(before.account.marks) :]]
        if not isinstance(request, actions.Leave):
            gone = set(before.roster.seats) - set(self.now.roster.seats)
            assert all(gone & set(payment[:2]) for payment in paid)
            self.mark(night, paid, expected)
            return
        leaver = request.player
        theirs = [payment for payment in expected[night] if leaver in payment[:2]]
        self.mark(night, theirs, expected)
        deposits = list((Counter(paid) - Counter(theirs)).elements())
        game = before.playing
        stayers = set(game.ids if game else ()) & set(self.now.roster.seats)
        if deposits or (stayers and game.stake and not game.stake.is_coins):
            assert sum(each[2] for each in deposits) == self.book.stake_to_hand_over(leaver)
        self.book.deposits += deposits

    def follow_giving_up(self, before):
        game = before.playing
        if game.stake and game.stake.is_coins:
            has_a_leaver = set(game.ids) - set(before.roster.seats)
            if has_a_leaver or game.game.table.tokens != (1,) * len(game.ids) or self.rounds > 1:
                self.book.coins_back = dict(self.book.put_in)
        self.book.end_the_game(before.night.number)

    def follow_the_seats(self, before):
        now = self.now
        self.left_by_phone &= {each.id for each in now.roster.leavers}
        self.seen_in_this_game |= set(now.roster.seats)
        for phone, person in now.guests.phones.items():
            self.last_phones[person] = {phone}
        if now.playing and not before.playing:
            self.rounds = 0
            self.seen_in_this_game = {*now.roster.seats}
            self.put_in()
        elif (game := now.playing) and game.stake and not game.stake.is_coins:
            for person in self.those_who_put_in():
                self.book.put_in[person] = self.rounds * game.stake.cents

    def those_who_put_in(self):
        return [person.id for person in self.now.people if person.id in self.now.playing.ids]

    def put_in(self):
        self.rounds += 1
        if stake := self.now.playing.stake:
            self.book.put_in.update(dict.fromkeys(self.those_who_put_in(), stake.cents))

    def follow_a_win(self, before):
        game = self.now.latest
        night = game.night
        if game.stake and not game.stake.is_coins:
            self.book.win_on_the_tab(night, game.winner_id, game.stake.currency)
        self.book.end_the_game(night)
        old = shown(before)
        new = shown(self.now)
        if game.stake and not game.stake.is_coins:
            # Those who had gone before this game still owe, and are owed by, the same people.
            for gone in {each.id for each in self.now.roster.leavers} - self.seen_in_this_game:
                was, now = ([due for due in each[night] if gone in due[:2]] for each in (old, new))
                assert net(now) == net(was)
            old[night] = new[night]
        assert counted(new) == counted(old)

    @initialize(pay=st.sampled_from(["tab", "tab", "coins"]))
    def they_play_a_first_game(self, pay):
        self.they_finish_a_game([0])
        self.table.set(pay=pay)

    @rule(kind=TABLES_REQUESTS, name=NAMES, picks=PICKS)
    def the_people_are_changed(self, kind, name, picks):
        one = self.anyone(picks[2])
        requests = {
            "add": actions.Add(name),
            "rename": actions.Rename(one, name),
            "move": actions.MoveSeat(one, picks[3]),
            "unlink": actions.Unlink(one),
            "merge": actions.Merge(one, self.anyone(picks[3])),
            "forget": actions.Forget(one),
        }
        self.send(requests[kind], picks)

    @rule(pick=PICK)
    def two_people_turn_out_to_be_one(self, pick):
        people = [each for each in self.now.roster.known.by_id.values() if each.number or each.name]
        pairs = [(one, other) for one in people for other in people if one.games and one != other]
        if pairs := [(one, other) for one, other in pairs if not one.has_played_with(other)]:
            one, other = one_of(pairs, -pick)
            self.send(actions.Merge(one.id, other.id), [0])

    @precondition(lambda self: self.now.roster.seats)
    @rule(action=st.builds(actions.Set, FORMS) | st.builds(actions.Add, NAMES), picks=PICKS)
    def the_twin_and_the_host_do_the_same(self, action, picks):
        twin = self.copy()
        host = self.copy()
        assert converse(twin, action, picks) == converse(host, action, picks, Sender.PHONE, "host")
        assert twin.state.now.night == host.state.now.night
        self.send(action, picks)

    @precondition(lambda self: len(self.now.people) > 1 and not self.now.everyone_is_away)
    @rule(picks=PICKS)
    def someone_leaves_alike_by_the_menu_and_the_twin(self, picks):
        action = actions.Leave(one_of(self.now.people, picks[3]).id)
        twin = self.copy()
        box = self.copy()
        keys = converse(twin, action, picks)
        if not (box.session.playing and box.scene.is_automatic):
            through_the_menu(box, action, keys)
            assert twin.state.now.night == box.state.now.night
            assert twin.state.now.journal == box.state.now.journal
        self.send(action, picks)

    @rule(pick=PICK)
    def someone_joins_or_returns_by_the_menu(self, pick):
        roster = self.now.roster
        if roster.could_join and pick % 3:
            self.do(actions.Back(one_of(roster.could_join, pick // 3).id))
        else:
            self.do(actions.Join(one_of(roster.seats or [None], pick // 3)))

    @rule(phone=PHONES, kind=OWN_REQUESTS, name=NAMES, picks=PICKS, is_yes=st.booleans())
    def a_guest_asks(self, phone, kind, name, picks, is_yes):
        before = self.now
        place = before.guests.phones.get(phone)
        if place is None and kind != "join":
            kind = "claim"
        requests = {
            "join": Claim(name),
            "claim": Claim(name if picks[2] % 2 else "", self.anyone(picks[3])),
            "call me": CallMe(name),
        }
        may_return = self.left_by_phone & {place}
        with_money = {who for _, payment in before.journal.debts for who in payment[:2]}
        guarded = {each for each in with_money if phone not in self.last_phones[each]}
        self.send(requests.get(kind, kind), picks, Sender.PHONE, phone)
        assert self.now.guests.phones.get(phone) not in guarded - {place}
        for other, theirs in before.guests.phones.items():
            assert other == phone or self.now.guests.phones[other] == theirs
        returned = {each.id for each in before.roster.leavers} & set(self.now.roster.seats)
        assert returned <= may_return
        if waiting := self.table.state.requests.waiting:
            self.answer(waiting, is_yes)

    def answer(self, waiting, is_yes):
        before = self.now
        self.table.state.answer_request(is_yes)
        self.redraw()
        self.follow(before, waiting.action, [])
        if is_yes:
            place = self.now.guests.phones[waiting.phone]
            assert waiting.player in (0, place)
            assert place in self.now.roster.seats
        else:
            assert self.now == before

    @precondition(lambda self: self.now.journal.debts)
    @rule(how=st.sampled_from([actions.Paid, actions.Forgive, actions.MarkAll]), pick=PICK)
    def a_payment_is_marked(self, how, pick):
        night, payment = one_of(self.now.journal.debts, pick)
        request = how(night) if how is actions.MarkAll else how(payment, night)
        self.send(request, [0])
        assert tuple(payment) in self.book.marked[night]

    @rule(pick=PICK)
    def a_mark_is_taken_back(self, pick):
        tonight = self.now.night.number
        marks = [(tonight, deposit) for deposit in self.book.deposits]
        for night, payments in reversed(self.book.marked.items()):
            marks += [(night, each) for each in payments if night >= tonight - NIGHTS_TO_TAKE_BACK]
        if marks:
            night, payment = one_of(marks, pick)
            before = self.now
            self.table.converse(request := actions.Unpaid(Payment(*payment), night))
            self.follow(before, request, [])

    @rule(rolls=st.sampled_from([1, 5, 25, 200]), picks=PICKS)
    def they_play(self, rolls, picks):
        """They pause at each refill, which is when leaving is hardest to get right."""
        session = self.table.session
        if not session.playing:
            self.send(actions.Start(), picks)
        if not (seated := session.playing):
            return
        session.reveal()
        before = self.now
        game = session.playing.game.roll()
        while len(game.rolls) < len(seated.game.rolls) + rolls:
            if game.winner or game.rolls[-1].refilled:
                break
            game = game.roll()
        session.state.throw(game)
        session.reveal()
        if game.winner:
            self.follow_a_win(before)
        else:
            assert shown(self.now) == shown(before)
        if game.rolls[-1].refilled:
            self.put_in()
        self.redraw()

    @rule(picks=PICKS)
    def they_finish_a_game(self, picks):
        self.they_play(200, picks)
        while self.now.playing:
            self.they_play(200, picks)

    @rule(picks=PICKS, returns=st.booleans(), end=st.sampled_from(["won", "given up", "not yet"]))
    def someone_leaves_in_mid_game(self, picks, returns, end):
        self.they_play(1 + picks[1], picks)
        if not self.now.playing or not self.now.people:
            return
        leaver = one_of(self.now.people, picks[2]).id
        self.send(actions.Leave(leaver), picks)
        self.they_play(200, picks)
        if returns:
            self.do(actions.Back(leaver))
        if end == "won":
            self.they_finish_a_game(picks)
        elif end == "given up":
            self.send(actions.GiveUp(), picks)

    @rule(picks=PICKS, has_a_leaver=st.booleans())
    def coins_are_handed_back_after_a_refill_and_a_power_cut(self, picks, has_a_leaver):
        self.send(actions.Set({"pay": "coins"}), picks)
        self.they_play(1, picks)
        if has_a_leaver and len(self.now.people) > 1:
            self.send(actions.Leave(one_of(self.now.people, picks[2]).id), picks)
        for _ in range(3):
            if not (self.now.playing and self.rounds > 1):
                self.they_play(200, picks)
        self.send(actions.GiveUp(), picks)
        self.send(actions.Set({"pay": one_of(["tab", "coins"], picks[3])}), picks)
        if self.now.roster.seats:
            self.the_plug_is_pulled()

    @rule(end=st.sampled_from(["same people", "other people", "power off"]), picks=PICKS)
    def the_night_ends(self, end, picks):
        if end == "power off":
            self.do(actions.EndNight())
        else:
            self.send(actions.NewNight(other_people=end == "other people"), picks)
        if not self.now.roster.seats:
            self.do(actions.Count(4))

    @precondition(lambda self: self.now.roster.seats and self.now is not self.at_the_start)
    @rule()
    def the_plug_is_pulled(self):
        before = what_lasts(self.now)
        seeds = self.table.seeds
        self.store.close()
        self.store = Store(Path(self.folder.name))
        self.table = Players(Flushed(self.store), **FILE)
        self.table.seeds = seeds
        self.at_the_start = self.now
        for part, after in what_lasts(self.now).items():
            assert after == before[part]

    @invariant()
    def everything_is_stored(self):
        assert (self.store.failure, self.store.losses) == ("", [])

    @invariant()
    def each_nights_payments_are_what_was_lost_and_not_yet_marked(self):
        due = shown(self.now)
        for night in {*due, *self.book.lost, *self.book.marked}:
            assert net(due[night]) == self.book.balances(night)
            assert all(cents > 0 and payer != payee for payer, payee, cents, _ in due[night])

    @invariant()
    def in_each_currency_the_sums_are_zero(self):
        """What went into the games that were won is what came out of them."""
        entries = self.now.journal.entries.get(self.now.night.number, ())
        won = {entry.game for entry in entries if entry.kind == "winnings"}
        signs = {"stake": -1, "coins": -1, "winnings": 1}
        totals = Counter()
        for entry in entries:
            if entry.game in won:
                totals[entry.currency] += signs.get(entry.kind, 0) * entry.cents
        assert not any(totals.values())

    @invariant()
    def everyone_with_a_debt_is_known(self):
        assert all(each in self.now.roster.known for each in self.now.journal.people_with_money_due)

    @invariant()
    def every_coin_of_a_given_up_game_goes_back_to_whoever_put_it_in(self):
        owed = {coins.payee: coins.cents for coins in self.now.journal.coins_owed}
        assert owed == self.book.coins_back

    @invariant()
    def the_prize_is_what_was_put_in(self):
        if (game := self.now.playing) and game.stake:
            assert self.table.view.game.prize * game.stake.cents == self.book.put_in.total()

    @invariant()
    def a_named_persons_colour_is_theirs_from_their_first_game(self):
        named = [each for each in self.now.roster.known.named if each.games]
        self.colours = {each.id: self.colours.get(each.id, each.colour) for each in named}
        assert self.colours == {each.id: each.colour for each in named}

    @invariant()
    def no_place_has_two_phones_and_no_two_labels_are_alike(self):
        places = list(self.now.guests.phones.values())
        assert len(set(places)) == len(places)
        assert set(places) <= set(self.now.roster.visits)
        people = [*self.now.roster.players, *(p for p in self.now.roster.absent if p.name != "🎲")]
        labels = {each.label.strip("🎲 ").replace(" 🎉", "").lower() for each in people}
        assert len(labels) == len(people)


test_any_evening = pytest.mark.slow(Evenings.TestCase)
test_any_evening.settings = settings(
    max_examples=int(os.environ.get("EVENINGS", 30)),
    derandomize="EVENINGS" not in os.environ,
    stateful_step_count=40,
    phases=[Phase.generate],
    report_multiple_bugs=False,
)
