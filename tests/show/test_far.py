"""The far view, read from its pixels as people round a table would read it."""

import pytest

from lcrbox.flows.menu import Item
from lcrbox.scenes.table import (
    AwaitingRoll,
    Cheering,
    Comeback,
    Landed,
    Out,
    TokenMoves,
    TwoLeft,
    WildChoice,
)
from lcrbox.show.screen.font import Size
from tests import eyes
from tests.table import Players
from tests.vectors import VECTORS

NAMES = ["Ann", "Ben", "Cy", "Di"]


def landed(table):
    table.press()
    table.until_at(Landed)
    return table.frame.image


def glances(table, seconds):
    """What is on the screen every half second."""
    pictures = []
    for _ in range(2 * seconds):
        pictures.append(table.frame.image)
        table.wait(0.5)
    return pictures


@pytest.mark.parametrize(
    ("seats", "roller"), [*((8, seat) for seat in range(1, 9)), (3, 2), (37, 30)]
)
def test_dice_and_the_arrow_are_turned_to_the_rollers_chair(seats, roller):
    table = Players.later_on([3] * seats, "LCR", roller=roller)
    table.wait(1.2)
    assert eyes.apart(eyes.pointer(table.frame.image), 360 * (roller - 1) / seats) < 8
    assert eyes.large_dice(landed(table), roller, seats) == "LCR"


def test_at_a_table_of_four_an_arrow_points_at_the_neighbour_who_gets_the_token():
    table = Players.mid_game([3, 1, 3, 3], "L", roller=2)
    # Seat 3 is at the top of the screen, so seat 4, facing its left edge, sees "up" as right.
    assert eyes.large_dice(landed(table), 4, 4) == "R"
    table.until_at(AwaitingRoll)
    assert table.view.game.table.tokens == (3, 0, 4, 3)


@pytest.mark.parametrize("vector", VECTORS[2:], ids=lambda vector: vector["rules"])
def test_every_roll_of_a_worked_game_is_on_dice_of_40_pixels(vector):
    seed, seats = bytes.fromhex(vector["seed"]), vector["players"]
    first = None if vector["roll_off"] else vector["first"]
    table = Players(players=seats, rules=vector["rules"], seed=seed, first=first, pace="fast")
    table.tap()
    for roll in vector["rolls"]:
        image = landed(table)
        assert eyes.large_dice(image, roll["seat"], seats) == roll["faces"]
        assert {tile.size for tile in eyes.tiles(image)} == {(40, 40)}
        table.until(lambda: table.frame.lamp and not table.is_at(WildChoice))


@pytest.mark.parametrize("settings", [{}, {"stake": 1}, {"stake": 1, "pay": "coins"}], ids=str)
def test_a_slow_roller_keeps_the_prompt_and_the_last_roll_has_a_quarter_of_the_wait(settings):
    table = Players.mid_game([3, 3, 3, 3], "LC.", center=4, names=NAMES, view="far", **settings)
    table.tap()
    pictures = glances(table, 29)
    prompts = "".join("#" if eyes.shows(image, "TAP TO ROLL") else " " for image in pictures)
    assert " " * 7 not in prompts
    assert all(prompts[: 2 * seconds].count("#") >= seconds for seconds in range(2, 30))
    rolls = [image for image in pictures if len(eyes.tiles(image)) == 3]
    assert (rolls[0], len(rolls) >= len(pictures) / 4) == (pictures[0], True)
    for image in rolls[0], rolls[-1]:
        assert eyes.large_dice(image, 1, 4) == "LC."
        assert (eyes.shows(image, "ANN"), eyes.shows(image, "BEN")) == (True, False)
    assert {6: 1, 9: 4, 12: 3, 3: 3}.items() >= eyes.counts(pictures[-11]).items()


def test_a_deciding_wait_opens_on_the_roller_and_what_is_at_stake():
    table = Players.later_on([1, 0, 0, 2], center=9, names=NAMES, stake=1)
    assert all(eyes.shows(table.frame.image, text) for text in ("ANN", "$9"))
    assert eyes.apart(eyes.pointer(table.frame.image), 0) < 8
    assert table.text.endswith("This roll could decide $12!")


@pytest.mark.parametrize(("stake", "written"), [("", "{}"), ("1", "${}")])
@pytest.mark.parametrize("vector", VECTORS[1:], ids=lambda vector: vector["rules"])
def test_the_pot_is_in_the_top_band_all_through_a_game(vector, stake, written):
    def look(frame):
        if table.view.is_playing and frame.image is not seen[-1]:
            seen.append(frame.image)
            pots = {table.view.game.table.center, getattr(table.scene, "table", start).center}
            pots |= {table.scene.table.moved(table.scene.move).center} if is_moving() else set()
            band = frame.image.crop((64, 0, 128, 16))
            assert any(eyes.shows(band, written.format(pot), Size.LARGE) for pot in pots)

    def is_moving():
        return table.is_at(TokenMoves)

    seed, first = bytes.fromhex(vector["seed"]), vector["first"]
    table = Players(
        players=vector["players"],
        rules=vector["rules"],
        seed=seed,
        first=first,
        pace="fast",
        stake=stake,
    )
    table.tap()
    seen, start = [None], table.view.game.table
    table.watchers.append(look)
    table.play_to_the_end()
    assert len(seen) > 100


@pytest.mark.parametrize(
    ("settings", "pots"),
    [({"stake": 0.25}, ("$28.75", "$29")), ({"stake": 1, "currency": "sweets"}, ("115", "116"))],
)
def test_a_large_pot_keeps_its_unit(settings, pots):
    table = Players.later_on([2, 2, 1] + [0] * 37, "C. ..", center=115, **settings)
    for pot in pots:
        assert eyes.shows(table.frame.image.crop((64, 0, 128, 16)), pot)
        table.tap()


@pytest.mark.parametrize("stake", ["", "0.25"])
def test_no_digit_of_a_growing_pot_touches_the_edge_of_its_highlight(stake):
    table = Players.later_on([3, 3, 3], "C..", center=8, stake=stake)
    table.press()
    table.until(lambda: table.frame.image.getpixel((120, 0)))
    left, _, right, _ = table.frame.image.crop((64, 0, 128, 1)).getbbox()
    sides = (64 + left, 64 + right - 1)
    assert all(table.frame.image.getpixel((x, y)) for x in sides for y in range(16))


def test_what_the_roller_holds_is_large_and_follows_their_tokens():
    def beside_the_arrow(held):
        table = Players.later_on([held, 3, 3])
        table.wait(1.2)
        return table.frame.image.crop((64, 23, 128, 64))

    assert len({beside_the_arrow(held).tobytes() for held in range(1, 13)}) == 12
    assert beside_the_arrow(3).getbbox()[3] - beside_the_arrow(3).getbbox()[1] >= 36


@pytest.mark.parametrize(
    ("tokens", "face", "scene", "texts", "chair"),
    [
        ([1, 1, 1, 1], "C", Out, ("ANN", "YOU CAN COME BACK"), 0),
        ([2, 0, 0, 1], "L.", Comeback, ("BEN", "IN THE GAME AGAIN"), 90),
    ],
)
def test_a_late_out_or_comeback_is_large_and_pointed_at(tokens, face, scene, texts, chair):
    table = Players.mid_game(tokens, face, center=8, names=NAMES)
    table.press()
    table.until_at(scene)
    table.wait(0.3)
    assert all(eyes.shows(table.frame.image, text) for text in texts)
    assert eyes.height_below_the_caption(table.frame.image) >= 36
    assert eyes.apart(eyes.pointer(table.frame.image), chair) < 8


@pytest.mark.parametrize("view", ["far", "map"])
def test_two_left_names_them_both(view):
    table = Players.mid_game([1, 4, 0, 2], "C", names=NAMES, view=view)
    table.press()
    table.until_at(TwoLeft)
    assert all(eyes.shows(table.frame.image, text) for text in ("BEN", "DI"))
    assert table.text == "Two left: Ben with 4, and Di with 2."


def test_the_winner_and_the_prize_fill_the_screen_and_then_the_chair_is_pointed_at():
    table = Players.mid_game([1, 0, 0, 1], "C", names=NAMES, center=10)
    table.press()
    table.until_at(Cheering)
    name, prize = glances(table, 4)[1::5]
    assert (eyes.shows(name, "WINNER"), eyes.shows(prize, "DI WINS")) == (True, True)
    for image in name, prize:
        _, top, _, bottom = image.crop((0, 16, 128, 64)).getbbox()
        assert bottom - top >= 44
    table.until(lambda: table.frame.lamp)
    _again, _takings, _story, chair, last_roll = glances(table, 12)[::5]
    assert (eyes.shows(chair, "DI"), eyes.apart(eyes.pointer(chair), 270) < 8) == (True, True)
    assert eyes.large_dice(last_roll, 1, 4) == "C"


def test_with_cash_what_to_hand_over_is_large_and_pointed_at_before_the_next_lamp():
    table = Players.mid_game([3, 3, 3, 3], "L..", names=NAMES, stake=0.25, pay="coins")
    table.press()
    table.until_at(TokenMoves)
    assert all(eyes.shows(table.frame.image, text) for text in ("HAND OVER", "TO BEN"))
    assert eyes.height_below_the_caption(table.frame.image) >= 36
    assert eyes.apart(eyes.pointer(table.frame.image), 90) < 8
    assert not table.frame.lamp


@pytest.mark.parametrize("view", ["far", "map"])
@pytest.mark.parametrize("stake", ["", "0.25"])
def test_the_last_holder_is_told_that_dots_win(view, stake):
    table = Players.mid_game([1, 2, 0], "C", center=6, rules="dot-to-win", stake=stake, view=view)
    table.tap()
    words = "DOTS WIN!" if view == "map" else "ROLL 2 DOTS TO WIN"
    assert any(eyes.shows(image, words) for image in glances(table, 2))
    assert "dots wins" in table.text


def test_a_wild_choice_points_at_whom_it_would_take_from():
    table = Players.mid_game([1, 2, 1, 5], "W", names=NAMES, rules="wild")
    for name, chair, held in (("DI", 270, 5), ("BEN", 90, 2)):
        table.tap()
        assert all(eyes.shows(table.frame.image, text) for text in (name, f"HAVE {held}"))
        assert eyes.apart(eyes.pointer(table.frame.image), chair) < 8


def test_a_wild_choice_counts_down_to_the_boxs_own_pick():
    table = Players.mid_game([1, 2, 1, 5], "W", names=NAMES, rules="wild")
    table.tap()
    beside_the_arrow = [image.crop((0, 44, 80, 64)).tobytes() for image in glances(table, 6)[::2]]
    assert len(set(beside_the_arrow)) == 6
    assert not table.is_at(WildChoice)


def test_a_first_turn_always_has_the_name_and_the_arrow():
    table = Players(names=NAMES[:3], first=2)
    table.tap()
    first, *rest = glances(table, 12)
    assert eyes.shows(first, "BEN")
    assert eyes.apart(eyes.pointer(first), 120) < 8
    assert all(image.crop((0, 24, 128, 64)) == first.crop((0, 24, 128, 64)) for image in rest)


def test_above_twelve_seats_the_table_stays_where_it_is_from_turn_to_turn():
    table = Players.later_on([3, 0, 5, 1] * 6, "... ...")
    rims = []
    for _ in range(2):
        table.wait(9)
        rims.append(table.frame.image.copy())
        rims[-1].paste(0, (0, 0, 128, 24))
        rims[-1].paste(0, (30, 18, 100, 48))
        table.tap()
    assert rims[0].getbbox()
    assert rims[0] == rims[1]


def test_the_view_changes_at_once_from_the_menu():
    table = Players.later_on([3, 1, 2])
    table.pick_setting("view", "map")
    table.pick(Item.RESUME)
    assert eyes.counts(table.frame.image) == {6: 3, 10: 1, 2: 2}
