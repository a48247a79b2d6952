"""People round a box, on a clock that jumps: a test taps, holds, waits and looks.

It steers by scenes and commands, as the box's own panels do, and never by the wording.
"""

import hashlib
import itertools
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from lcrbox.calendar import Calendar
from lcrbox.commands import Command, Prompt, Sender
from lcrbox.errors import BadInput
from lcrbox.flows import menu
from lcrbox.flows.menu import Item
from lcrbox.flows.session import Services, Session
from lcrbox.game import Dice, Game, Rules, Table, replay, sides
from lcrbox.loop import Loop
from lcrbox.money.payments import Stake
from lcrbox.night.actions import NewNight, Set
from lcrbox.night.name_matching import matched
from lcrbox.night.roster import Roster
from lcrbox.night.snapshot import Night, SeatedGame, Snapshot
from lcrbox.night.state import State
from lcrbox.people.person import Person
from lcrbox.scenes.menu import Choice, Confirmation, SettingItem, Value, WhoIsHere
from lcrbox.scenes.table import AwaitingRoll, SamePeople, WildChoice, Won
from lcrbox.scenes.texts import Group, Heading
from lcrbox.settings import SETTINGS, Layers
from lcrbox.settings.file import FileValue
from lcrbox.settings.model import Stick
from lcrbox.show.render import Renderer
from lcrbox.store import Store

CODES = map(str, itertools.count(271828))


class Card:
    """A store in memory, as slow as a test likes."""

    def __init__(self, snapshot=None, files=None):
        self.snapshot = snapshot or Snapshot()
        self.is_unsaved = self.busy = False
        self.games = {}
        self.losses = []
        self.late_snapshot = None
        self._files = files or {}
        self._last_save_of_each_game = {}

    def save(self, snapshot):
        self.snapshot = snapshot
        self._last_save_of_each_game[snapshot.last_game] = snapshot
        if snapshot.latest:
            self.games[snapshot.latest.number] = snapshot.latest

    def read_back(self):
        """Write the saves to a real store, and give a card with only what that then holds."""
        with TemporaryDirectory() as name:
            folder = Path(name)
            for file, content in self._files.items():
                (folder / file).write_bytes(content)
            with closing(Store(folder)) as store:
                for snapshot in self._last_save_of_each_game.values():
                    store.save(snapshot)
            assert not store.failure
            with closing(Store(folder)) as store:
                assert not store.losses
            return Card(store.snapshot, contents(folder))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class Flushed:
    """A real store, whose commits take no time on the jumping clock."""

    def __init__(self, store):
        self.store, self.snapshot, self.busy = store, store.snapshot, False

    @property
    def is_unsaved(self):
        return self.store.is_unsaved

    @property
    def losses(self):
        return self.store.losses

    @property
    def late_snapshot(self):
        return self.store.late_snapshot

    def save(self, snapshot):
        self.snapshot = snapshot
        self.store.save(snapshot)
        self.store.flush()


def seed_number(number):
    return hashlib.sha256(f"game {number}".encode()).digest()


def loaded(faces):
    """Dice that throw these faces first."""
    return Dice(bytes(32), unused=bytes("LCRW.".index(face) for face in faces if face != " "))


def written(settings):
    """These settings as a file's entries. `pins_lamp` stands for `pins.lamp`."""
    file = {key.replace("_", "."): value for key, value in settings.items()}
    return {key: FileValue(SETTINGS[key].read(value), None, 1) for key, value in file.items()}


class Players:
    def __init__(
        self,
        storage=None,
        *,
        seed=None,
        first=None,
        flags=None,
        defaults=None,
        odds=None,
        has_speaker=True,
        survives_faults=False,  # or the box would shrug off what a test should catch
        **settings,
    ):
        self.now, self.wake_ups, self.presses, self.powered_off = 1000.0, 0, 0, False
        self.storage = storage or Card()
        self.said, self.watchers, self._renderer = [], [], Renderer()
        self.seeds = map(seed_number, itertools.count())
        layers = Layers(written(settings), flags or {}, defaults=defaults or {})
        self.state = State(
            layers, self.storage, lambda: next(self.seeds), seed, first, CODES.__next__
        )
        services = Services(
            odds, self._power_off, has_speaker=lambda: has_speaker, can_allow_guests=True
        )
        self.session = Session(self.state, Calendar(clock=lambda: self.now), services)
        self.loop = Loop(lambda: self.now, survives_faults=survives_faults)
        self.edge = self.loop.edge
        self.loop.start(self.session, self.see)
        self.loop.turn(0)

    @classmethod
    def mid_game(
        cls, tokens, dice, *, roller=1, center=0, rules="classic", survives_faults=False, **settings
    ):
        """A box that is switched on in this position, which no seed need lead to."""
        settings |= {"players": len(tokens), "rules": rules}
        in_force = Layers(written(settings)).settings
        roster = matched(Roster(listed=in_force.seating.digested()), in_force.seating)
        roster = roster.with_game(1, roster.seats)
        game = Game(Table(tuple(tokens), roller, center, Rules(rules)), "", loaded(dice))
        names = tuple(player.label for player in roster.seated)
        stake = in_force.stake and Stake(
            int(in_force.stake * 100), in_force.currency, in_force.pay == "coins"
        )
        seated = SeatedGame(1, 1, game, roster.seats, names, in_force.computers, stake)
        night = Night(1, roster, was_played=True)
        card = Card(Snapshot(night, latest=seated, last_game=1).with_stakes(game.table.put_in))
        return cls(card, survives_faults=survives_faults, **settings)

    @classmethod
    def opening(cls, dice, *, first=1, rules="classic", **settings):
        """A game whose seed throws these faces first. Unlike `mid_game`, it survives a restart."""
        faces = dice.replace(" ", "")
        seeds = map(seed_number, itertools.count())
        seed = next(s for s in seeds if Dice(s).throw(len(faces), sides(Rules(rules)))[0] == faces)
        table = cls(seed=seed, first=first, rules=rules, **settings)
        table.tap()
        return table

    @classmethod
    def later_on(cls, tokens, dice="", *, roller=1, **more):
        """As `mid_game`, but just after a roll of dots, and so past the first turn's screen."""
        before = [*range(roller, len(tokens) + 1), *range(1, roller)]
        last = [seat for seat in before if tokens[seat - 1]][-1]
        table = cls.mid_game(tokens, "." * min(3, tokens[last - 1]) + dice, roller=last, **more)
        table.tap()
        return table

    def restarted(self, **settings):
        """The box after a power cut, with these settings in its file."""
        return Players(self.storage.read_back(), **settings)

    def _power_off(self):
        self.powered_off = True

    def see(self, showing):
        self.showing, self.frame = showing, self._renderer.frame(showing)
        self.wake_ups += 1
        if [self.text] != self.said[-1:]:
            self.said.append(self.text)
        for watch in self.watchers:
            watch(self.frame)

    def wait(self, seconds, until=lambda: False):
        end = self.now + seconds
        while self.now < end and not until():
            self.now = min(end, max(self.now, self.loop.next_turn()))
            self.loop.turn(0)

    def skip(self, seconds):
        """Time passes with no frame drawn."""
        self.now += seconds
        self.loop.turn(0)

    def until(self, condition, seconds=3600):
        self.wait(seconds, condition)
        assert condition(), f"still at: {self.scene}"

    def is_at(self, wanted):
        """A scene, or a kind of scene."""
        return isinstance(self.scene, wanted) if isinstance(wanted, type) else self.scene == wanted

    def until_my_turn(self):
        """Past the computers' turns, in which the lamp is lit for hurrying them."""
        self.until(
            lambda: self.frame.lamp and self.is_at(AwaitingRoll) and not self.scene.is_automatic
        )

    def until_at(self, wanted):
        self.until(lambda: self.is_at(wanted), 120)

    def down(self):
        self.presses += 1
        self.edge(True)
        self.loop.turn(0)

    def up(self):
        self.edge(False)
        self.loop.turn(0)

    def press(self, seconds=0.08):
        self.down()
        self.wait(seconds)
        self.up()
        self.wait(0.03)

    def push(self, *ways):
        for way in ways:
            self.loop.push_stick(Stick(way))
            self.loop.turn(0)

    def tap(self, times=1):
        """Tap, and watch until the lamp comes back on."""
        for _ in range(times):
            self.press()
            self.until(lambda: self.frame.lamp)

    def hold(self):
        self.press(1.4)

    def long_hold(self):
        self.press(2.6)

    def count_in(self, people):
        """From the invitation, to the end of any roll call."""
        self.tap(people)
        self.long_hold()
        self.until(lambda: self.frame.lamp)

    def count_in_other_people(self):
        """End the night, and seat three people with no names."""
        self.agree(NewNight(other_people=True))
        self.count_in(3)
        if self.is_at(WhoIsHere):
            self.tap()

    @property
    def is_in_menu(self):
        return self.is_at(Choice) and self.scene.heading in (Heading.MENU, Heading.MORE, *Group)

    def open_menu(self):
        if self.is_at(SamePeople):  # where a hold says no; then the way back leads to the menu
            self.long_hold()
            if self.is_at(Confirmation):
                self.tap()
        self.long_hold()
        assert self.is_in_menu

    def pick(self, *options):
        """For each option, tap until it shows and then hold."""
        for option in options:
            if self.is_in_menu and option not in self.scene.options:
                self._go_to_the_group_of(option)
            offered = list(map(_identity, self.scene.options))
            assert _identity(option) in offered, self.scene
            self.tap((offered.index(_identity(option)) - self.scene.index) % len(offered))
            self.hold()

    def _go_to_the_group_of(self, entry):
        if isinstance(self.scene.heading, Group):
            self.pick(Item.RESUME)
            self.until(lambda: self.frame.lamp)
            self.open_menu()
        if self.scene.heading is Heading.MENU:
            self.pick(Item.MORE)
        if not isinstance(entry, Group):
            self.pick(menu.group_of(entry))

    def offered(self):
        """Every item of the menu as it is now. The box is left as it was found."""
        items = []
        for group in Group:
            self.menu(group)
            items += self.scene.options
            self.pick(Item.RESUME)
            self.until(lambda: self.frame.lamp)
        return list(dict.fromkeys(items))

    def menu(self, *options):
        self.open_menu()
        self.pick(*options)

    def pick_setting(self, key, typed):
        if not self.is_in_menu:
            self.open_menu()
        self.pick(SettingItem(key), Value(key, SETTINGS[key].read(typed)))

    def ask(self, request, sender=Sender.TWIN, phone="", answers=None):
        """Send a command, and give its question or the cause of its refusal, if any."""
        replies = []
        self.loop.send(Command(sender, request, replies.append, phone, answers or {}))
        self.loop.turn(0)
        (reply,) = replies
        return str(reply) if isinstance(reply, BadInput) else reply

    def converse(self, request, *keys, **who):
        """Answer each question with the next key. Gives what they were about, once it is done."""
        answers, abouts = {}, []
        for key in keys:
            question = self.ask(request, answers=answers, **who)
            assert isinstance(question, Prompt), question
            answers[question.id] = key
            abouts.append(question.about)
        assert self.ask(request, answers=answers, **who) is None
        return abouts

    def agree(self, request, **who):
        """Take each question's first option. Gives the cause of a refusal, if any."""
        answers = {}
        while isinstance(reply := self.ask(request, answers=answers, **who), Prompt):
            answers[reply.id] = next(iter(reply.options))
        return reply

    def set(self, **form):
        assert self.ask(Set(form)) is None

    def play_to_the_end(self):
        """From a start screen, or from the middle of a game."""
        self.until(lambda: self.frame.lamp or self.showing.is_asleep)
        self.tap()
        while not self.is_at(Won):
            self.press(1 if self.is_at(WildChoice) else 0.08)
            self.until(lambda: self.frame.lamp)

    def rush_to_the_end(self):
        """The same, with hardly a frame drawn."""
        self.until(lambda: self.frame.lamp)
        while True:
            self.edge(True)
            self.now += 0.1
            self.edge(False)
            self.skip(40)
            if not self.view.is_playing:
                return

    def play_a_game(self, winner):
        self.choose_dice(winner)
        self.rush_to_the_end()

    def choose_dice(self, winner):
        """The next game gets the first seed on which this player wins."""

        def is_theirs(seed):
            layers = self.state.now.layers
            trial = State(layers, Card(self.storage.snapshot), lambda: seed).start_game()
            return trial.ids[replay(trial.game).winner - 1] == winner.id

        self.seeds = itertools.chain([next(filter(is_theirs, self.seeds))], self.seeds)

    def blinking_and_steady(self):
        seen = []
        for _ in range(4):
            seen.append(self.frame.lights)
            self.wait(0.5)
        steady = frozenset.intersection(*seen)
        return frozenset.union(*seen) - steady, steady

    @property
    def text(self):
        return self.frame.text

    @property
    def scene(self):
        return self.showing.scene

    @property
    def view(self):
        return self.showing.view

    @property
    def seated(self):
        return self.view.night.roster.seated

    @property
    def names(self):
        return [player.label for player in self.seated]

    def person(self, label):
        """Someone whom the box knows, from any night."""
        everyone = self.view.night.roster.known.by_id.values()
        (person,) = (each for each in everyone if each.label == label)
        return person

    @property
    def owed(self):
        """By id, the cents that the night's payments bring each player."""
        owed = Counter()
        for payment in self.view.account.due:
            owed.update({payment.payer: -payment.cents, payment.payee: payment.cents})
        return {player: cents for player, cents in owed.items() if cents}

    @property
    def game(self):
        """The latest game, as the store has it."""
        return self.storage.snapshot.latest.game


def _identity(option):
    if isinstance(option, Value):
        return option.key, option.value
    return option.id if isinstance(option, Person) else option
