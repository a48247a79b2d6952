"""Children, bouncing contacts, and a box left alone."""

from hypothesis import given
from hypothesis import strategies as st

from lcrbox.scenes.menu import Notice
from lcrbox.scenes.texts import Topic
from lcrbox.show.screen.map import Map
from tests import eyes
from tests.table import Players


def a_game(**more):
    return Players.mid_game([3, 3, 3, 3], "L.. " * 9, **more)


def test_the_dice_shake_at_the_press_and_are_thrown_at_the_release():
    table = a_game(view="map")
    table.down()
    assert len(eyes.dice(table.frame.image)) == 3
    table.wait(0.9)
    assert len(table.game.rolls) == 0
    table.up()
    table.wait(0.05)
    assert len(table.game.rolls) == 1


def test_a_bouncing_press_is_one_roll():
    table = a_game()
    for closed, opened in [(0.001, 0.002)] * 4 + [(0.1, 0.003)] + [(0.001, 0.004)] * 4:
        table.down()
        table.wait(closed)
        table.up()
        table.wait(opened)
    table.wait(20)
    assert len(table.game.rolls) == 1


def test_noise_on_the_wire_and_a_lone_release_roll_nothing():
    table = a_game()
    table.up()
    for _ in range(8):
        table.press(0.004)
    table.wait(5)
    assert (len(table.game.rolls), table.frame.lamp) == (0, True)


def test_presses_during_a_roll_are_not_saved_up():
    table = a_game()
    for _ in range(15):
        table.press()
    table.press(1.5)  # begins in the roll, and ends after it
    table.wait(20)
    assert len(table.game.rolls) == 1


def test_a_stuck_button_rolls_nothing_and_the_screen_says_so():
    table = a_game()
    table.down()
    table.wait(25)
    assert eyes.shows(table.frame.image, "STUCK")
    assert not table.frame.lamp
    table.up()
    table.wait(5)
    assert (len(table.game.rolls), table.frame.lamp) == (0, True)


def test_a_box_left_alone_shifts_dims_and_sleeps_and_the_waking_press_does_not_roll():
    table = a_game()
    first = table.frame
    table.wait(30.2)
    assert table.frame.image.crop((1, 0, 128, 64)) == first.image.crop((0, 0, 127, 64))
    table.wait(120)
    assert 0 < table.frame.contrast < first.contrast
    table.wait(600)
    asleep = table.frame
    assert (asleep.contrast, asleep.lights, asleep.lamp) == (0, frozenset(), False)
    wake_ups = table.wake_ups
    table.wait(3600)
    assert table.wake_ups == wake_ups + 1  # the end of this wait
    table.tap()
    assert (len(table.game.rolls), table.frame.contrast) == (0, first.contrast)
    table.tap()
    assert len(table.game.rolls) == 1


def test_waiting_for_a_press_wakes_the_box_twice_a_second():
    table = a_game()
    table.wait(10.1)
    assert table.wake_ups <= 22


def test_an_unexpected_error_shows_a_page_is_logged_and_the_game_comes_back(monkeypatch, caplog):
    table = Players.mid_game([3, 3, 3, 3], "L.. L..", survives_faults=True, view="map")
    with monkeypatch.context() as patch:
        patch.setattr(Map, "moving", lambda *_: 1 / 0)
        table.press()
        table.until_at(Notice(Topic.FAULT, "ZeroDivisionError"))
    assert eyes.shows(table.frame.image, "OOPS!")
    assert "Traceback" in caplog.text
    table.wait(4)
    assert eyes.counts(table.frame.image) == {6: 2, 9: 4, 12: 3, 3: 3}
    table.tap()
    assert len(table.game.rolls) == 2


GAPS = st.sampled_from([0, 0.001, 0.01, 0.03, 0.1, 0.5, 0.9, 2.7, 7, 700])


@given(
    st.lists(st.tuples(st.booleans(), GAPS), min_size=20, max_size=80),
    st.sampled_from([{}, {"players": 3, "rules": "wild"}, {"players": 13, "computers": [2]}]),
)
def test_no_sequence_of_edges_breaks_the_box(edges, settings):
    table = Players(pace="fast", **settings)
    for down, gap in edges:
        table.edge(down)
        table.skip(gap)
    table.up()
    table.skip(200)
    table.press()
    table.wait(100, until=lambda: table.frame.lamp)
    assert table.frame.lamp


@given(st.lists(st.floats(0.05, 3), max_size=25))
def test_a_tap_rolls_exactly_when_the_lamp_is_lit(gaps):
    table = Players.mid_game([9, 9, 9], "")
    for gap in gaps:
        table.skip(gap)
        rolls, lit = len(table.game.rolls), table.frame.lamp
        table.press()
        assert len(table.game.rolls) == rolls + lit
