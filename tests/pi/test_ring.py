"""The colour ring, decoded from the bytes on its bus."""

import time
from itertools import pairwise

import periphery
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcrbox.flows.menu import Item
from lcrbox.pi.devices.panel import PiPanel
from lcrbox.pi.devices.ring import PixelRing
from lcrbox.scenes.table import (
    AwaitingRoll,
    Cheering,
    Comeback,
    RollCall,
    Settled,
    TokenMoves,
    WildChoice,
    Won,
)
from lcrbox.settings.model import Display, Ring, Settings
from lcrbox.show.frame import BRIGHT, DIM, Frame
from lcrbox.show.screen.pages import blank
from tests.oled import Screen
from tests.pins import BUTTON, LIGHTS, Bench
from tests.ring import Pixels
from tests.table import Players
from tests.vectors import VECTORS


@pytest.fixture
def wire(monkeypatch):
    """Gives the pixels that a box's frames go to."""

    def wired(table, pixels=None):
        settings = table.session.settings.ring
        pixels = pixels or Pixels(settings.pixels)
        monkeypatch.setattr(periphery, "SPI", pixels.bus)
        table.watchers.append(PixelRing(settings).show)
        table.skip(0)
        return pixels

    return wired


def film(table, pixels, seconds=3600, until=lambda: False):
    frames = [(table.now, pixels.colours)]
    table.watchers.append(lambda _: frames.append((table.now, pixels.colours)))
    table.wait(seconds, until)
    table.watchers.pop()
    return frames


def pulsing_and_steady(table, pixels):
    histories = list(zip(*(colours for _, colours in film(table, pixels, 3)), strict=True))
    pulsing = {pixel for pixel, seen in enumerate(histories) if len(set(seen)) > 1}
    return pulsing, {
        pixel: seen[0] for pixel, seen in enumerate(histories) if pixel in pixels.lit - pulsing
    }


def hue(colour):
    return tuple(round(4 * part / max(colour)) for part in colour)


def test_each_token_is_a_steady_pixel_at_its_chair_and_the_rollers_arc_pulses(wire):
    table = Players.later_on([3, 1, 0, 5, 2, 12], roller=2, ring_pixels=60)
    pulsing, steady = pulsing_and_steady(table, wire(table))
    assert pulsing == set(range(5, 15))
    seats = [{59, 0, 1}, {28, 29, 30, 31, 32}, {39, 40}, set(range(45, 55))]
    assert steady.keys() == set.union(*seats)
    colours = [{steady[pixel] for pixel in own} for own in seats]
    assert ({len(each) for each in colours}, len(set.union(*colours))) == ({1}, 4)
    assert not table.frame.lights


@given(st.integers(3, 60), st.integers(12, 144), st.data())
def test_any_table_on_any_ring_keeps_the_contract(seats, count, data):
    tokens = data.draw(st.lists(st.integers(0, 6), min_size=seats, max_size=seats))
    roller = data.draw(st.integers(1, seats))
    tokens[roller - 1] = 2
    table, pixels = Players.mid_game(tokens, "", roller=roller, ring_pixels=count), Pixels(count)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(periphery, "SPI", pixels.bus)
        table.watchers.append(PixelRing(table.session.settings.ring).show)
        table.skip(0)
        pulsing, steady = pulsing_and_steady(table, pixels)

    def distance(pixel, seat):
        return abs((pixel - (seat - 1) * count / seats + count / 2) % count - count / 2)

    half = count / seats / 2
    assert pulsing
    assert all(distance(pixel, roller) <= max(half, 0.5) + 1e-9 for pixel in pulsing)
    others = {seat: held for seat, held in enumerate(tokens, 1) if seat != roller}
    if count < 3 * seats:
        still_in = [seat for seat, held in others.items() if held and count >= seats]
        assert len(steady) == len(still_in)
        assert all(
            any(distance(pixel, seat) <= 0.5 + 1e-9 for pixel in steady) for seat in still_in
        )
        return
    room = count // seats
    assert sum(min(held, room) for held in others.values()) <= len(steady) <= sum(others.values())
    for pixel in steady:
        assert any(
            distance(pixel, seat) <= min(half, held / 2) + 1e-9
            for seat, held in others.items()
            if held
        )


def test_the_tokens_stay_steady_when_the_cap_holds_the_pulse_down(wire):
    table = Players.later_on([10] * 6, ring_pixels=60, ring_brightness=100)
    pulsing, steady = pulsing_and_steady(table, pixels := wire(table))
    assert (len(pulsing), len(steady), 300 < pixels.milliamps <= 500) == (10, 50, True)


@given(st.integers(12, 144), st.integers(10, 100), st.sampled_from([BRIGHT, DIM]), st.data())
def test_no_frame_draws_more_than_500_milliamps(count, brightness, contrast, data):
    colours = data.draw(
        st.one_of(st.binary(min_size=3 * count, max_size=3 * count), st.just(b"\xff" * 3 * count))
    )
    pixels = Pixels(count)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(periphery, "SPI", pixels.bus)
        PixelRing(Ring(count, brightness=brightness)).show(
            Frame(blank(), contrast=contrast, ring=colours)
        )
    assert (pixels.transfers, pixels.milliamps <= 500) == (1, True)


@pytest.mark.parametrize(
    ("order", "first", "step"), [("rgb", 17, 1), ("brg", 5, -1), ("grbw", 59, -1)]
)
def test_however_a_ring_is_wired_its_settings_make_it_look_the_same(wire, order, first, step):
    direction = "clockwise" if step == 1 else "anticlockwise"
    plain = wire(Players.mid_game([3, 1, 0, 5], "", ring_pixels=60)).colours
    table = Players.mid_game(
        [3, 1, 0, 5],
        "",
        ring_pixels=60,
        ring_order=order,
        ring_first=first,
        ring_direction=direction,
    )
    assert wire(table, Pixels(60, order, first, step)).colours == plain


@pytest.mark.parametrize("count", [24, 60])
@pytest.mark.parametrize(("face", "step"), [("L", 1), ("R", -1)])
def test_a_pass_runs_along_the_ring_to_the_neighbour(wire, face, step, count):
    table = Players.mid_game([1, *[0] * 4, 1, *[0] * 4], face, ring_pixels=count)
    pixels = wire(table)
    table.press()
    table.until_at(TokenMoves)
    heads = []
    for _, colours in film(table, pixels, until=lambda: table.is_at(Settled))[1:-1]:
        near = [(step * at) % count for at in range(count // 10 + 2)]
        heads.append(max(range(len(near)), key=lambda at: sum(colours[near[at]])))
    heads = heads[: heads.index(max(heads)) + 1]
    assert heads == sorted(heads)
    assert set(heads) >= set(range(1, count // 10 + 1))


def test_a_star_turns_white_and_fades_from_the_rollers_arc(wire):
    table = Players.mid_game([1, 3, 3], "C", ring_pixels=60)
    pixels = wire(table)
    table.press()
    table.until_at(TokenMoves)
    own = [colours[0] for _, colours in film(table, pixels, until=lambda: table.is_at(Settled))]
    assert hue(own[1]) == (4, 4, 4)
    assert (own[1:] == sorted(own[1:], reverse=True), own[-1]) == (True, (0, 0, 0))


def test_the_count_fills_in_order_and_the_roll_call_lights_one_arc_at_a_time(wire):
    table = Players(ring_pixels=60)
    pixels, lit = wire(table), set()
    for _ in range(4):
        table.tap()
        table.wait(0.5)
        assert pixels.lit > lit
        assert min(pixels.lit - lit) > max(lit, default=-1)
        lit = pixels.lit
    table.long_hold()
    for seat in range(4):
        table.until_at(RollCall(seat + 1))
        table.wait(0.5)
        assert pixels.lit == {(15 * seat + step) % 60 for step in range(-7, 8)}


def test_a_wild_pick_pulses_whoever_is_on_offer(wire):
    table = Players.mid_game([1, 2, 5, 1], "W", rules="wild", ring_pixels=60)
    pixels = wire(table)
    for arc in (range(23, 38), range(38, 53)):
        table.tap()
        table.wait(0.5)
        assert pixels.lit >= set(arc)
        assert pulsing_and_steady(table, pixels)[0] >= set(arc)


def test_a_comeback_bursts_over_its_arc_and_a_win_floods_the_ring_in_the_winners_colour(wire):
    table = Players.mid_game([1, 0, 1], "L R C", center=7, ring_pixels=60)
    pixels = wire(table)
    table.press()
    table.until_at(Comeback)
    frames = film(table, pixels, until=lambda: table.is_at(AwaitingRoll))
    sizes = [sum(map(any, colours[10:30])) for _, colours in frames]
    assert (sizes == sorted(sizes), sizes[0] <= 3, sizes[-1]) == (True, True, 20)
    table.tap()
    table.press()
    table.until_at(Cheering)
    table.wait(1.5)
    assert (len(pixels.lit), len(set(map(hue, pixels.colours)))) == (60, 1)
    table.until_at(Won)
    assert pixels.lit == {step % 60 for step in range(-10, 10)}


@pytest.mark.parametrize(
    "settings", [{"players": 3}, {"players": 3, "computers": [2, 3], "rules": "wild"}], ids=str
)
def test_nothing_flashes_more_than_three_times_a_second(wire, settings):
    table = Players(pace="fast", tokens=5, ring_pixels=24, **settings)
    pixels, frames = wire(table), []
    table.watchers.append(lambda _: frames.append((table.now, pixels.colours)))
    while not table.is_at(Won):
        table.press(1 if table.is_at(WildChoice) else 0.03)
        table.until(lambda: table.frame.lamp)
    for pixel in range(24):
        steps = [
            (now, sum(new[pixel]) - sum(old[pixel])) for (_, old), (now, new) in pairwise(frames)
        ]
        steps = [(now, change) for now, change in steps if abs(change) > 8]
        flashes = [now for (_, fall), (now, rise) in pairwise(steps) if fall < 0 < rise]
        assert all(later - first > 1 for first, later in zip(flashes, flashes[3:], strict=False))


@pytest.mark.parametrize(("tokens", "brightness"), [(3, 40), (20, 100)], ids=["", "at its cap"])
def test_the_ring_dims_and_sleeps_with_the_screen(wire, tokens, brightness):
    table = Players.mid_game([tokens] * 3, "", ring_pixels=60, ring_brightness=brightness)
    pixels = wire(table)
    bright = sum(pixels.colours[20])
    table.skip(125)
    assert 0 < sum(pixels.colours[20]) < bright / 2
    table.skip(500)
    transfers = pixels.transfers
    table.wait(3600)
    assert (pixels.lit, pixels.transfers) == (set(), transfers)


def test_the_ring_is_dark_when_the_box_powers_off(wire):
    table = Players.mid_game([3, 3, 3], "", ring_pixels=60)
    pixels = wire(table)
    table.menu(Item.POWER_OFF)
    table.hold()
    assert (table.powered_off, pixels.lit) == (True, set())


def test_a_missing_or_failing_bus_stops_no_game_and_is_tried_again(wire, monkeypatch, caplog):
    table, pixels = Players(players=3, pace="fast", ring_pixels=60), Pixels()
    monkeypatch.setattr(time, "monotonic", lambda: table.now)
    caplog.set_level("WARNING", "lcrbox.pi")
    pixels.plugged_in = False
    wire(table, pixels)
    for plugged_in in (False, True, False, True):
        pixels.plugged_in, transfers = plugged_in, pixels.transfers
        table.play_to_the_end()
        assert (pixels.transfers > transfers) == plugged_in
    assert caplog.text.count("without the ring") == 2


@pytest.mark.slow
def test_lcrbox_run_plays_on_the_ring_leaves_the_lights_pins_alone_and_stops_dark(
    monkeypatch, tmp_path
):
    def person():
        for _ in range(1 + len(vector["rolls"])):
            bench.tap()
        return bench.ring.lit

    bench, vector = Bench(monkeypatch.setattr, ring=Pixels(24)), VECTORS[0]
    (config := tmp_path / "lcrbox.toml").write_text("[ring]\npixels = 24")
    words = [
        "--config",
        config,
        "--players=3",
        "--first=1",
        "--pace=fast",
        "--seed",
        vector["seed"],
    ]
    assert bench.run(words, person) == {20, 21, 22, 23, 0, 1, 2, 3}
    assert not bench.ring.lit
    assert not {pin.info.name for pin in bench.factory.pins.values()} & {
        f"GPIO{pin}" for pin in LIGHTS
    }


def test_a_box_with_no_ring_never_opens_the_bus(monkeypatch):
    bench = Bench(monkeypatch.setattr)
    bench.run(["--players=3", "--first=1", "--pace=fast"], bench.tap)
    assert bench.ring.transfers == 0


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_a_press_does_not_wait_for_the_rest_of_a_frame_and_nothing_is_lost(monkeypatch, driver):
    def write_under_a_finger(*transfer):
        write(*transfer)
        bench.pin(BUTTON).drive_low()

    bench = Bench(monkeypatch.setattr, Screen(driver))
    frame, write = Players(players=4, ring_pixels=60).frame, bench.screen.write
    settings = Settings(ring=Ring(pixels=60), display=Display(driver))
    panel = PiPanel(settings, lambda down, ago: None)
    panel.show(Frame(blank(), redraws=frame.redraws))
    monkeypatch.setattr(bench.screen, "write", write_under_a_finger)
    panel.show(frame, interruptible=True)
    assert bench.screen.picture().getbbox()[3] <= 8
    assert not bench.ring.lit
    panel.show(frame)
    assert bench.screen.picture().tobytes() == frame.image.tobytes()
    assert bench.ring.lit
    panel.close()
