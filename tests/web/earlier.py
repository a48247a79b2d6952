"""Fills the store with earlier nights, in much less time than `lcrbox play` would take."""

import itertools
import os
from contextlib import closing, contextmanager
from pathlib import Path

from lcrbox.game import replay
from lcrbox.night.actions import Add, Change, NewNight, Set
from lcrbox.night.questions import Question, key_of
from lcrbox.night.state import State
from lcrbox.settings import Layers
from lcrbox.store import Store
from tests.table import Card, seed_number


class Earlier:
    """A box with no screen. Unless that is changed, it plays for $1 a token, with three each."""

    def __init__(self, store):
        self._seeds = map(seed_number, itertools.count())
        self._seed = None
        self._state = State(Layers({}, {}), store, lambda: self._seed)
        self.set(stake="1", pace="fast")

    def do(self, action):
        """Gives the first answer to every question."""
        answers = {}
        while isinstance(outcome := self._state.apply(action, answers), Question):
            answers[outcome.id] = key_of(outcome.options[0])
        assert isinstance(outcome, Change), outcome

    def set(self, **values):
        self.do(Set(values))

    def seat(self, names):
        self.do(Add(names))

    def play(self, winner=None):
        self._seed = next(seed for seed in self._seeds if not winner or self._wins(winner, seed))
        self._state.throw(replay(self._state.start_game().game))
        self._state.reveal()

    def night(self, names, winner=None):
        """Everyone owes the winner their stake, and then the table is empty."""
        self.seat(names)
        self.play(winner)
        self.do(NewNight(other_people=True))

    def _wins(self, name, seed):
        now = self._state.now
        trial = State(now.layers, Card(now), lambda: seed).start_game()
        return trial.names[replay(trial.game).winner - 1] == name


@contextmanager
def earlier_nights():
    with closing(Store(Path(os.environ["STATE_DIRECTORY"]))) as store:
        yield Earlier(store)
