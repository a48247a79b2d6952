"""The game, as people at the table meet it."""

from itertools import pairwise
from statistics import median

import pytest

from lcrbox.scenes.table import (
    AwaitingRoll,
    Landed,
    Settled,
    WildChoice,
    Won,
)
from lcrbox.show.screen import large
from lcrbox.show.screen.canvas import sprite
from tests import eyes
from tests.table import Players
from tests.vectors import VECTORS


def seen_dice(table):
    """Tap, and give the dice as they land."""
    table.press()
    table.until_at(Landed)
    faces = eyes.dice(table.frame.image)
    table.until(lambda: table.frame.lamp)
    return faces


def test_three_tokens_and_left_star_dot_leave_one_and_one_die_next_turn():
    table = Players.mid_game([3, 3, 3], "LC. ... ... R", view="map")
    assert seen_dice(table) == "LC."
    assert eyes.counts(table.frame.image) == {6: 1, 10: 4, 2: 3}
    assert eyes.pot(table.frame.image) == 1
    table.tap()
    table.tap()
    assert seen_dice(table) == "R"


def test_five_tokens_roll_three_dice():
    assert seen_dice(Players.mid_game([5, 2, 2], "L.RCC", view="map")) == "L.R"


def test_a_player_with_no_tokens_is_skipped_until_a_neighbour_passes_one():
    table = Players.mid_game([2, 0, 3], ".. R.. .L")
    table.tap()
    assert "Skipped, with no tokens: Player 2." in table.said
    assert eyes.shows(table.frame.image, "PLAYER 3")
    table.tap()
    assert any(text.endswith("Back in the game: Player 2!") for text in table.said)
    table.tap()
    assert table.text.startswith("Player 2 to roll, with 2 tokens")


@pytest.mark.parametrize(
    ("roller", "face", "counts"),
    [
        (4, "L", {6: 4, 9: 3, 12: 3, 3: 2}),
        (1, "R", {6: 2, 9: 3, 12: 3, 3: 4}),
        (1, "L", {6: 2, 9: 4, 12: 3, 3: 3}),
    ],
)
def test_left_is_clockwise_even_where_the_circle_closes(roller, face, counts):
    table = Players.mid_game([3, 3, 3, 3], face + "..", roller=roller, view="map")
    table.tap()
    assert eyes.counts(table.frame.image) == counts


@pytest.mark.parametrize(("face", "lights"), [("L", [1, 2, 3, 4]), ("R", [1, 12, 11, 10])])
def test_a_token_travels_to_its_neighbour_and_the_lights_follow(face, lights):
    table = Players.mid_game([1, 3, 3, 3], face, view="map")
    table.press()
    table.until_at(Landed)
    frames = []
    table.watchers.append(frames.append)
    table.until_at(Settled)
    assert list(dict.fromkeys(min(frame.lights) for frame in frames[:-1])) == lights
    track = [x for frame in frames for x, _ in eyes.find(frame.image, sprite("token"))]
    assert len(set(track)) >= 6
    assert track == sorted(track, reverse=face == "L")


def test_twelve_counts_the_pot_and_the_roller_show_at_a_glance():
    table = Players.later_on(range(12), roller=5, center=17, view="map")
    hours = [6, 7, 8, 9, 10, 11, 12, 1, 2, 3, 4, 5]
    assert eyes.counts(table.frame.image) == dict(zip(hours, range(12), strict=True))
    assert (eyes.pot(table.frame.image), eyes.highlighted(table.frame.image)) == (17, 10)


def test_the_rollers_light_blinks_and_seats_with_tokens_are_lit():
    table = Players.mid_game([1, 2, 0, 3, 1], "", roller=2)
    assert table.blinking_and_steady() == ({3}, {1, 8, 10})


def test_a_light_that_the_roller_shares_still_blinks():
    table = Players.mid_game([1, 1, 0, 0, 0, 1], "", roller=2, pins_lights=[22, 23, 24])
    assert table.blinking_and_steady() == ({1}, {3})


def test_a_box_with_no_lights_plays_a_whole_game():
    table = Players(players=3, pins_lights=[], pace="fast")
    table.watchers.append(lambda frame: frame.lights and pytest.fail("a light is lit"))
    table.play_to_the_end()
    assert table.game.winner


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["fingerprint"])
def test_the_box_plays_the_worked_games(vector):
    first = None if vector["roll_off"] else vector["first"]
    seed = bytes.fromhex(vector["seed"])
    table = Players(
        players=vector["players"], rules=vector["rules"], seed=seed, first=first, view="map"
    )
    table.tap()
    assert not eyes.shows(table.frame.image, vector["fingerprint"][:4])
    assert eyes.shows(table.frame.image, "SEED")
    for roll in vector["rolls"]:
        assert table.text.startswith(f"Player {roll['seat']} to roll")
        assert seen_dice(table) == roll["faces"]
        table.until(lambda: table.frame.lamp and not table.is_at(WildChoice))
    assert table.game.report() == vector
    assert eyes.find(table.frame.image, large.banner(f"PLAYER {vector['winner']}"))


def test_the_winner_stays_up_until_a_tap_and_starts_the_next_game_on_fresh_dice():
    table = Players(players=4, seed=bytes.fromhex(VECTORS[1]["seed"]))
    table.play_to_the_end()
    table.wait(20)
    assert (table.text, table.frame.lights) == ("Player 3 wins 12 tokens! Tap to play again.", {7})
    table.tap()
    assert table.text == "Player 3 to roll, with 3 tokens. Pot: 0."
    assert table.game.seed.hex() != VECTORS[1]["seed"]
    assert not eyes.shows(table.frame.image, "SEED")


def test_the_first_person_starts_and_computers_roll_by_themselves():
    table = Players(players=4, computers=[1, 3, 4])
    table.tap()
    assert table.text.startswith("Your turn to roll")
    table.tap()
    table.until_my_turn()
    assert [roll.seat for roll in table.game.rolls] == [2, 3, 4, 1]


def turn_lengths(pace):
    table = Players(players=6, pace=pace)
    table.tap()
    lamps = [table.now]
    while not table.is_at(Won):
        table.tap()
        lamps.append(table.now)
    return [after - before - 0.08 for before, after in pairwise(lamps[:-1])]


def test_a_usual_turn_takes_about_two_and_a_half_seconds_and_any_under_point_eight_at_fast():
    normal, relaxed = turn_lengths("normal"), turn_lengths("relaxed")
    assert median(normal) == pytest.approx(2.5, abs=0.4)
    assert sum(relaxed) > 1.4 * sum(normal)
    assert max(turn_lengths("fast")) < 0.8


def test_late_frames_do_not_make_a_turn_longer():
    smooth, jerky = Players.mid_game([3, 3, 3], "LCR"), Players.mid_game([3, 3, 3], "LCR")
    smooth.tap()
    jerky.press()
    while not jerky.frame.lamp:
        jerky.skip(0.2)
    assert jerky.now - smooth.now < 0.2


def test_on_a_slow_card_the_dice_tumble_on_and_land_only_once_stored():
    table = Players.mid_game([3, 3, 3], "LCR", view="map")
    table.storage.busy = True
    table.press()
    table.wait(2)
    pictures = set()
    table.watchers.append(lambda frame: pictures.add(frame.image.tobytes()))
    table.wait(1)
    assert len(pictures) > 10
    assert not any("rolled" in text for text in table.said)
    table.storage.busy = False
    table.wait(0.1)
    assert eyes.dice(table.frame.image) == "LCR"


def test_a_wild_die_takes_from_whom_a_person_picks_and_the_store_keeps_it():
    table = Players.mid_game([1, 2, 0, 5, 1], "W", rules="wild")
    table.tap()
    assert table.text.startswith("Take a token from Player 4, who has 5?")
    table.tap()
    table.tap()
    assert eyes.shows(table.frame.image, "PLAYER 2")
    table.hold()
    table.until_at(AwaitingRoll)
    stored = table.storage.snapshot.latest.game.report()["rolls"]
    assert stored == [
        {"seat": 1, "faces": "W", "tokens": [2, 1, 0, 5, 1], "center": 0, "takes": [2]}
    ]


def test_a_wild_die_takes_the_default_after_a_few_quiet_seconds():
    table = Players.mid_game([2, 2, 3, 1], "WW", rules="wild", view="map")
    table.tap()
    table.wait(16)
    assert eyes.counts(table.frame.image) == {6: 4, 9: 1, 12: 2, 3: 1}


def test_a_big_table_shows_the_roller_both_neighbours_and_how_many_are_in():
    table = Players.mid_game([4, *[0, 1] * 19, 7, 2], "", roller=41, view="map")
    image = table.frame.image
    assert {hour: eyes.counts(image)[hour] for hour in (9, 6, 3)} == {9: 4, 6: 2, 3: 7}
    assert all(eyes.shows(image, text) for text in ("#1", "#40", "22"))
    assert eyes.shows(image, "PLAYER 41")


def notes(table):
    heard = []
    table.watchers.append(lambda frame: heard.append(frame.tone))
    table.tap()
    return [tone for before, tone in pairwise([0, *heard]) if tone and tone != before]


@pytest.mark.parametrize("pace", ["normal", "fast"])
def test_left_rises_right_falls_and_each_face_has_its_own_cue(pace):
    def cue(face):
        table = Players.mid_game([1, 3, 3], face, pace=pace)
        table.press()
        table.until_at(Landed)
        heard = []
        table.watchers.append(lambda frame: heard.append(frame.tone))
        table.until_at(Settled)
        return tuple(dict.fromkeys(filter(None, heard)))

    left, right, center, dot = map(cue, "LRC.")
    assert left[0] < left[1]
    assert right[0] > right[1]
    assert len({left, right, center, dot, ()}) == 5


def test_a_comeback_and_a_win_add_their_tunes_and_end_in_silence():
    plain = notes(Players.mid_game([1, 1, 3], "L"))
    comeback = notes(Players.mid_game([1, 0, 3], "L"))
    win = notes(table := Players.mid_game([1, 1, 0], "L"))
    assert len(win) > len(comeback) > len(plain) > 5
    assert table.frame.tone == 0


def test_with_sound_off_nothing_is_heard():
    assert notes(Players.mid_game([1, 1, 0], "L", sound=False)) == []


def test_a_wild_choice_moves_no_token_until_it_is_stored():
    table = Players.mid_game([1, 2, 0, 5, 1], "W", rules="wild", view="map")
    table.tap()
    table.tap()
    table.storage.busy = True
    table.hold()
    table.wait(5)
    assert eyes.counts(table.frame.image) == {6: 1, 8: 2, 10: 0, 1: 5, 3: 1}
    table.storage.busy = False
    table.wait(5)
    assert eyes.counts(table.frame.image) == {6: 2, 8: 2, 10: 0, 1: 5, 3: 0}
