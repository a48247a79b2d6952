"""What the pages are told of stories, brief marks and the prize, and when."""

from lcrbox.scenes.table import Landed, Won
from tests.table import Players
from tests.web.test_views import Told

NAMES = ["Ann", "Ben", "Cy"]


def every_now(table):
    told = Told(table)
    heard = []
    table.watchers.append(lambda frame: heard.append(told["now"]))
    return heard


def kinds(now):
    return {story["kind"] for story in now["stories"]}


def test_a_first_win_and_a_streak_are_listed_all_through_the_win_and_never_before():
    table = Players(names=NAMES, tokens=1)
    heard = every_now(table)
    for kind, text in (("first win", "A first win for Ben!"), ("streak", "2 in a row for Ben!")):
        table.choose_dice(table.seated[1])
        table.press()
        table.until_my_turn()
        heard.clear()
        table.play_to_the_end()
        first = [now["beat"] for now in heard].index("win")
        assert not [now for now in heard[:first] if kind in kinds(now)]
        for now in heard[first:]:
            assert {"kind": kind, "text": text} in now["stories"]


def test_the_standings_and_the_crown_wait_for_the_last_die_and_no_other_roll_sends_them():
    table = Players.mid_game([1, 2, 0], "C", names=NAMES)
    told = Told(table)
    table.press()
    table.until_at(Landed)
    assert told.text.count('"type":"standings"') == 1
    assert (told["standings"]["periods"], told["night"]["champion"]) == ([], None)
    table.until_at(Won)
    assert told.text.count('"type":"standings"') == 2
    assert [each["name"] for each in told["night"]["people"] if each["champion"]] == ["Ben"]


def test_an_early_out_is_brief():
    table = Players.mid_game([1, 3, 3, 3, 3, 3], "C", players=6)
    heard = every_now(table)
    table.tap()
    assert {(now["beat"], now["brief"], *now["beat_seats"]) for now in heard} == {
        ("", False),
        ("out", True, 1),
    }


def test_the_prize_is_named_with_the_pot_and_a_new_one_waits_for_the_next_game():
    table = Players(names=NAMES, prize="the last slice")
    told = Told(table)
    assert "Playing for the last slice." in told["night"]["lobby"]
    table.tap()
    table.set(prize="a hug")
    assert told["now"]["played_for"] == "the last slice"
    assert told["night"]["rules"][-1] == "Playing for the last slice."
    assert told["night"]["next"] == ["Playing for a hug."]
    table.play_to_the_end()
    assert told["now"]["prize"] == "the last slice"
    table.set(stake="1")
    assert "Playing for" not in str(told["night"])


def test_starting_a_game_does_not_work_out_the_standings_again():
    table = Players(names=NAMES)
    table.rush_to_the_end()
    told = Told(table)
    table.tap(2)
    assert told.text.count('"type":"standings"') == 1
