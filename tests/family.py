"""A family that plays for years, with no screen or clock, so that thousands of games are quick."""

import itertools
import random

from lcrbox.night import actions
from lcrbox.night.questions import Question, Refused, key_of
from lcrbox.night.state import State
from lcrbox.settings import Layers
from tests.table import Card, seed_number

REGULARS = ("Ann", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")
GUESTS = ("Ivy", "Jo", "Kit", "Lou", "Max", "Ned", "Oz", "Pat", "Quin", "Ros", "Sol", "Tam")


class Family:
    """`moments` has (game number, rolls so far, kind, ids, count) for each story that was told."""

    def __init__(self, storage=None, seed=0, first_seed=None):
        self.random = random.Random(seed)
        self._seeds = map(seed_number, itertools.count(100_000 * seed))
        self.moments = []
        self.date = ""
        self.switch_on(storage or Card(), first_seed)

    def switch_on(self, storage, first_seed=None):
        self.state = State(Layers(), storage, lambda: next(self._seeds), first_seed)

    def do(self, action):
        """Apply an action, and give each question its first answer."""
        answers = {}
        while isinstance(outcome := self.state.apply(action, answers), Question):
            answers[outcome.id] = key_of(outcome.options[0])
        assert not isinstance(outcome, Refused), outcome

    def gather(self, names, **settings):
        self.do(actions.NewNight(other_people=True))
        self.do(actions.Set({"names": ",".join(names), **settings}))

    def some_people(self):
        people = [name for name in REGULARS if self.random.random() < 0.7]
        people += self.random.sample(GUESTS, self.random.choice([0, 0, 0, 1, 2]))
        self.random.shuffle(people)
        return people if len(people) > 1 else list(REGULARS)

    def play(self, most_rolls=None):
        """Play a game to its end, or give it up after `most_rolls`."""
        state = self.state
        self.do(actions.Start())
        state.start_game(self.date)
        state.reveal()
        self._listen()
        while state.now.playing:
            if state.now.playing.rolls == most_rolls:
                self.do(actions.GiveUp())
                return
            state.throw(state.now.playing.game.roll())
            state.reveal()
            self._listen()

    def _listen(self):
        game = self.state.now.latest
        for story in self.state.now.stories:
            self.moments.append((game.number, game.rolls, story.kind, story.ids, story.number))
