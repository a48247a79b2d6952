"""No two players read alike on the screen."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcrbox.night.name_matching import matched
from lcrbox.night.roster import Roster
from lcrbox.people import Person
from lcrbox.scenes.table import (
    WildChoice,
)
from lcrbox.settings.seating import Seating
from lcrbox.show import speech
from lcrbox.show.screen import font
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.names import NARROWEST, spelt
from tests import eyes
from tests.table import Players
from tests.web.test_views import Told


@pytest.mark.parametrize(
    ("names", "on_their_turn", "in_a_wild_choice"),
    [
        (["Sam", "sam"], ["SAM", "SAM 2"], ["SAM", "SAM 2"]),
        (["Sam 🎲", "Sam 🎉"], ["SAM", "SAM 2"], ["SAM", "SAM 2"]),
        (["李娜", "丽娜"], ["LINA", "LINA 2"], ["LINA", "LINA 2"]),
        (
            ["Grandma Rose", "Grandma Ruth"],
            ["GRANDMA ROSE", "GRANDMA RUTH"],
            ["GR…ROSE", "GR…RUTH"],
        ),
        (
            ["Grandma Rose", "Grandpa Rose"],
            ["GRANDMA ROSE", "GRANDPA ROSE"],
            ["GRANDM…", "GRANDP…"],
        ),
        (
            ["Christopher", "Christopher 2"],
            ["CHRISTOPHER", "CHRISTOPHER 2"],
            ["CHRI…HER", "CHRIS…2"],
        ),
        (["🎲", "🎉"], ["PLAYER 2", "PLAYER 3"], ["PLAYER 2", "PLAYER 3"]),
    ],
)
def test_look_alikes_are_told_apart(names, on_their_turn, in_a_wild_choice):
    names = ["Al", *names]
    table = Players.mid_game([1, 3, 3], "W", names=names, rules="wild", view="map")
    for seat, name in enumerate(in_a_wild_choice, 2):
        table.tap()
        assert table.is_at(WildChoice)
        assert table.scene.victim == seat
        assert eyes.shows(table.frame.image, name)
    for seat, name in enumerate(on_their_turn, 2):
        table = Players.mid_game([3, 3, 3], "", names=names, roller=seat, view="map")
        assert eyes.shows(table.frame.image, name)


PIECES = [
    "Grandma ",
    "Christ",
    "WWWWWWW",
    "Rose",
    "Ruth",
    "a",
    "A",
    " 2",
    "🎲",
    "李",
    "丽",
    "Player",
    "…",
]
NAME = st.lists(st.sampled_from(PIECES), max_size=5).map(
    lambda bits: " ".join("".join(bits).split())
)


@given(st.lists(NAME, min_size=8, max_size=30))
def test_no_two_names_read_alike_in_any_two_places(names):
    roster = matched(Roster(), Seating(len(names) + 1, tuple(names), (len(names) + 1,)))
    earlier = [
        Person(1000 * night + number, number=number, only_night=night)
        for night in (1, 12, 21, 500)
        for number in (1, 2, 12)
    ]
    readers = {}
    for player in (*roster.players, *earlier):
        for room in (NARROWEST, 46, 62, 72, 100, 126):
            text = spelt(player, roster).within(room)
            assert 0 < font.width(text, Size.SMALL) <= room
            assert readers.setdefault(text, player) == player


@pytest.mark.parametrize(
    ("names", "on_a_page", "on_the_screen"),
    [
        (["Sam", "Sam 🎉", "Sam"], ["Sam", "Sam 🎉 2", "Sam 3"], ["SAM", "SAM 2", "SAM 3"]),
        (["Al", "🎉", ""], ["Al", "🎉 Player 2", "Player 3"], ["AL", "PLAYER 2", "PLAYER 3"]),
        (["李娜", "Lina", "丽娜"], ["李娜", "Lina 2", "丽娜 3"], ["LINA", "LINA 2", "LINA 3"]),
    ],
)
def test_one_number_is_one_person_on_the_screen_the_pages_and_the_voice(
    names, on_a_page, on_the_screen
):
    for seat in (1, 2, 3):
        table = Players.later_on([3, 3, 3], names=names, roller=seat)
        assert [person["name"] for person in Told(table)["night"]["people"]] == on_a_page
        table.wait(1.2)
        assert eyes.shows(table.frame.image, on_the_screen[seat - 1])
        assert speech.call(table.showing).text.upper().startswith(on_the_screen[seat - 1])
