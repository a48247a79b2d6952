"""A box on a real store, and ways to make a store and to look into one."""

import itertools
import shutil
from contextlib import closing, contextmanager

from lcrbox.night.actions import Start
from lcrbox.night.questions import Question, Refused, key_of
from lcrbox.night.state import State
from lcrbox.people import Person
from lcrbox.settings import Layers
from lcrbox.store import Store, database, tables
from lcrbox.store.games import write_game
from tests.table import CODES, Flushed, Players, seed_number, written
from tests.vectors import DATA


@contextmanager
def switched_on(folder, **settings):
    with closing(Store(folder)) as store:
        yield Players(Flushed(store), **{"players": 4, "pace": "fast", **settings})


@contextmanager
def headless(folder, **settings):
    with closing(Store(folder)) as store:
        yield Headless(Flushed(store), **settings)


class Headless:
    """A box with no screen, which plays a whole game in a few saves."""

    def __init__(self, storage, **settings):
        self.storage = storage
        seeds = map(seed_number, itertools.count(storage.snapshot.last_game))
        layers = Layers(written(settings))
        self.state = State(layers, storage, seeds.__next__, draw_code=CODES.__next__)

    @property
    def now(self):
        return self.state.now

    @property
    def debts(self):
        """Each is its night, the payer's and the payee's labels, and its cents."""
        roster = self.now.roster
        return sorted(
            (night, roster[due.payer].label, roster[due.payee].label, due.cents)
            for night, due in self.now.journal.debts
        )

    def id_of(self, label):
        (found,) = (each.id for each in self.now.roster.known.named if each.label == label)
        return found

    def do(self, action, *keys):
        """Each question gets one of these keys, or else the first that it offers."""
        picked = {}
        while isinstance(outcome := self.state.apply(action, picked), Question):
            offered = [key for key in map(key_of, outcome.options) if key]
            picked[outcome.id] = next((key for key in keys if key in offered), offered[0])
        assert not isinstance(outcome, Refused), outcome

    def start(self):
        self.do(Start())
        self.state.start_game()
        self.state.reveal()

    def roll(self, times=None):
        """The default is to roll until the game is won."""
        game = self.now.latest.game
        for count in itertools.count(1):
            game = game.roll()
            is_last = game.winner or count == times
            if is_last or game.rolls[-1].refilled:
                self.state.throw(game)
                self.state.reveal()
            if is_last:
                return

    def play(self, games=1):
        for _ in range(games):
            self.start()
            self.roll()


def fill(folder, games):
    """Make a store that has only these games, and their players."""
    folder.mkdir(exist_ok=True)
    with closing(database.create(folder / database.FILE)) as store, store:
        for game in games:
            write_game(store, game)
        people = [Person(*each) for each in zip(game.ids, game.names, strict=True)]
        tables.PEOPLE.put(store, people)
        tables.VISITS.put(store, [tables.VisitRow(each, each, each) for each in game.ids])
        tonight = tables.TonightRow(last_game=game.number, last_person=max(game.ids))
        tables.TONIGHT.put(store, [tonight])


def put(name, folder):
    """Give a folder one of the stores in tests/data, with its secret if it has one."""
    folder.mkdir(exist_ok=True)
    if (secret := DATA / f"store-format-{name}-secret.json").exists():
        (folder / "secret.json").touch(0o600)
        shutil.copyfile(secret, folder / "secret.json")
    return shutil.copyfile(DATA / f"store-format-{name}.db", folder / "games.db")
