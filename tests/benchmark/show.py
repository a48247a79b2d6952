"""Measures the box's own time in a game, and how much of one the voice talks for."""

from lcrbox.scenes.table import WildChoice, Won
from tests.table import Players
from tests.voice.ears import Listeners

SEATS, GAMES = 8, 20
REACTION = 1  # People press this many seconds after the lamp lights.
PRESS = 0.08
# This file gave these when it was run in that release, where the games have the same seeds.
OWN_SECONDS_IN_1_2_0 = {8: 198.6, 20: 525.8}


class Clock(Players):
    """Draws nothing, as only the time matters."""

    def see(self, showing):
        self.showing = showing


def play(table, games):
    began = table.now
    for _ in range(games):
        while True:
            table.wait(REACTION)
            table.press(1 if table.is_at(WildChoice) else PRESS)
            table.until(lambda: table.showing.takes_tap)
            if table.is_at(Won):
                break
    return table.now - began


def own_time(seats):
    """This is all of a game but the waits for a press."""
    table = Clock(players=seats)
    seconds = play(table, GAMES)
    own = (seconds - table.presses * (REACTION + PRESS)) / GAMES
    before = OWN_SECONDS_IN_1_2_0[seats]
    name = f"The box's own time in a game at {seats} seats, against release 1.2.0"
    return (
        name,
        f"{before:.0f} s",
        f"{own:.0f} s, {own / before - 1:+.0%}",
        "-25%",
        own <= 0.75 * before,
    )


def talk(language):
    table = Listeners(players=SEATS, stake="0.25", language=language)
    seconds = play(table, 2)
    share = sum(each.ended - each.began for each in table.phrases) / seconds
    name = f"Share of a game that the voice talks for, at normal pace: {language}"
    return name, "", f"{share:.0%}", "60%", share <= 0.6


def measure():
    for seats in OWN_SECONDS_IN_1_2_0:
        yield own_time(seats)
    for language in ("en", "de", "es", "fr"):
        yield talk(language)
