"""The hand view, read from its pixels by whoever holds the box."""

import pytest

from lcrbox.flows.menu import Item
from lcrbox.scenes.table import Landed, RollCall
from lcrbox.show.screen import large
from lcrbox.show.screen.canvas import POINTER, shape
from tests import eyes
from tests.table import Players

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed"]


def in_hand(*position, **settings):
    return Players.later_on(*position, board="bonnet", **settings)


def pictures_of(table, seconds):
    pictures = []
    for _ in range(seconds):
        table.wait(1)
        pictures.append(table.frame.image)
    return pictures


def has_lamp(image):
    return bool(image.getpixel((0, 20)) and image.getpixel((127, 20)))


@pytest.mark.parametrize(
    ("roller", "left", "right"), [(1, "BEN", "ED"), (3, "DI", "BEN"), (5, "ANN", "DI")]
)
def test_dice_are_upright_for_every_seat_and_each_names_who_gets_its_token(roller, left, right):
    table = in_hand([3] * 5, "LCR", roller=roller, names=NAMES)
    table.press()
    table.until_at(Landed)
    dice = [table.frame.image.crop((x, 24, x + 42, 64)) for x in (0, 43, 86)]
    assert all(map(eyes.shows, dice, (left, "POT", right)))
    for die, chair in ((dice[0], 90), (dice[2], 270)):
        mark = [
            (x - 20.5, y - 14.5)
            for x in range(6, 36)
            for y in range(1, 29)
            if not die.getpixel((x, y))
        ]
        assert eyes.apart(eyes.bearing(mark), chair) < 12


def test_it_says_whom_to_pass_to_once_and_then_speaks_to_whoever_has_it():
    table = in_hand([3, 3, 0, 3, 3], "C..", roller=2, center=3, names=NAMES)
    table.tap()
    assert eyes.shows(table.frame.image, "PASS TO")
    assert eyes.find(table.frame.image, large.banner("DI"))
    assert table.text.startswith("Pass to Di.")
    table.wait(2.1)
    assert eyes.shows(table.frame.image, "YOUR TURN")
    assert eyes.find(table.frame.image, large.banner("DI"))
    later = pictures_of(table, 25)
    assert not any(eyes.shows(image, "PASS TO") for image in later)
    assert any(eyes.find(image, large.banner("3")) for image in later)


@pytest.mark.parametrize(
    ("rules", "dice", "caption", "change"),
    [
        ("classic", "... LL.", "FROM CY", "+2"),
        ("classic", "R.. ...", "FROM BEN", "+1"),
        ("classic", "R.. L..", "SINCE YOU ROLLED", "+2"),
        ("wild", "... W..", "TO CY", "-1"),
    ],
)
def test_whoever_gets_the_box_sees_what_happened_to_them(rules, dice, caption, change):
    table = in_hand([9, 3, 3], dice, roller=2, names=NAMES[:3], rules=rules)
    for _ in range(2):
        table.until_my_turn()
        table.press()
    table.until_my_turn()
    assert any(
        eyes.shows(image, caption) and eyes.find(image, large.banner(change, room=64))
        for image in pictures_of(table, 6)
    )


def test_the_roll_call_places_each_person_by_the_one_before():
    table = Players(board="bonnet", players=4, computers=[2])
    table.until_at(RollCall(1))
    assert eyes.shows(table.frame.image, "HOLDS THE BOX")
    table.until(lambda: table.scene != RollCall(1))
    assert eyes.find(table.frame.image, large.banner("PLAYER 3"))
    assert eyes.shows(table.frame.image, "LEFT OF PLAYER 1")


def test_on_fast_a_persons_dice_stay_for_a_second():
    table = in_hand([3, 3, 3], "...", computers=[2, 3], pace="fast")
    table.until_my_turn()
    table.press()
    table.until_at(Landed)
    table.wait(0.95)
    assert eyes.shows(table.frame.image, "KEEP")


@pytest.mark.parametrize(("dice", "source"), [("W..", "CY"), ("WWW", "POT")])
def test_the_replay_of_a_wild_says_where_the_token_came_from(dice, source):
    table = in_hand([3, 0, 3], dice, center=3, names=NAMES[:3], rules="wild")
    table.tap()
    table.menu(Item.LAST_ROLLS)
    assert eyes.shows(table.frame.image.crop((0, 54, 128, 64)), source)
    assert not eyes.shows(table.frame.image, "TAKE")


@pytest.mark.parametrize("view", ["far", "hand", "map"])
def test_every_view_names_the_roller_all_through_a_deciding_roll(view):
    table = Players.later_on([2, 0, 5], "..", center=2, names=NAMES[:3], view=view, stake=1)
    table.wait(2.1)
    pictures = [table.frame.image]
    table.watchers.append(lambda frame: pictures.append(frame.image))
    table.press(0.15)
    table.until_at(Landed)
    for image in pictures:
        assert eyes.shows(image, "ANN") or eyes.find(image, large.banner("ANN"))


def test_someone_with_no_name_is_found_by_counting_people_to_the_left():
    table = in_hand([3, 3, 0, 3, 3], roller=4, computers=[1])
    assert eyes.shows(table.frame.image, "2 TO YOUR LEFT")


def test_one_person_against_computers_keeps_the_box():
    table = in_hand([3, 3, 3], computers=[2, 3])
    table.until_my_turn()
    assert (eyes.shows(table.frame.image, "PASS TO"), "Pass" in table.text) == (False, False)


@pytest.mark.parametrize("rules", ["classic", "dot-to-win", "wild"])
def test_all_through_a_game_it_shows_when_a_press_counts_and_points_at_no_chair(rules, monkeypatch):
    def no_pointer(name, *more):
        assert name != POINTER
        return shape(name, *more)

    for module in ("large", "menu", "edge"):
        monkeypatch.setattr(f"lcrbox.show.screen.{module}.shape", no_pointer)
    table = Players(board="bonnet", names=NAMES, rules=rules, pace="fast", stake=1, pay="coins")
    table.tap()
    seen = set()
    table.watchers.append(
        lambda frame: seen.add((has_lamp(frame.image), frame.lamp, table.showing.beat))
    )
    table.play_to_the_end()
    table.watchers.clear()
    table.menu(Item.LEAVE)
    assert all(is_shown == is_taken for is_shown, is_taken, _beat in seen)
    assert {beat for *_, beat in seen} == {"", "out", "comeback", "two left", "deciding", "win"}
