"""What is said, and when."""

import pytest

from lcrbox.flows.menu import Item
from lcrbox.scenes.menu import Notice
from lcrbox.scenes.table import Landed, Tumbling, WildChoice, Won
from lcrbox.show.amounts import readable
from lcrbox.show.speech import call
from tests.voice.ears import Listeners

NAMES = ["Maya", "Ben", "Sam"]


def at_mayas_turn(dice, tokens=(3, 3, 3), **settings):
    table = Listeners.later_on(tokens, dice, names=NAMES, **settings)
    table.hear_it_out()
    table.phrases.clear()
    return table


@pytest.mark.parametrize(
    ("pace", "call"),
    [
        ("relaxed", "Maya. Left, star, keep. One to Ben. Ben, your roll. 4 tokens. Pot: 1."),
        ("normal", "Left, star, keep. Ben."),
        ("fast", "Left, star, keep. Ben."),
    ],
)
def test_the_host_says_less_at_a_faster_pace(pace, call):
    table = at_mayas_turn("LC.", pace=pace)
    table.tap()
    table.hear_it_out()
    assert " ".join(table.heard) == call


def test_a_roll_is_not_told_until_it_is_stored_and_shown():
    table = at_mayas_turn("LLL", pace="relaxed")
    table.storage.busy = True
    table.press()
    table.wait(10)
    assert (table.is_at(Tumbling), table.heard) == (True, ["Maya."])
    table.storage.busy = False
    table.until_at(Landed)
    assert call(table.showing).text == "Left, left, left. 3 to Ben."


@pytest.mark.parametrize("pace", ["relaxed", "normal", "fast"])
def test_at_a_table_in_a_rush_no_phrase_begins_stale_or_outlasts_the_next_throw(pace):
    table, shown = Listeners(players=4, pace=pace, rules="wild"), []
    table.watchers.append(
        lambda _: shown.append((table.now, table.scene, call(table.showing).text))
    )
    table.play_to_the_end()
    throws = [at for at, scene, _ in shown if isinstance(scene, Tumbling)]
    rolls = [phrase for phrase in table.phrases if "keep" in phrase.text.lower()]
    assert rolls
    for text, began, _, _ in table.phrases[1:]:
        assert [said for at, _, said in shown if at < began][-1] == text
    for roll in rolls:
        assert not [at for at in throws if roll.began < at < roll.ended - 0.05]


def test_the_roll_call_is_heard_from_its_first_name():
    table = Listeners(names=NAMES)
    table.wait(8)
    assert table.heard[:3] == ["Maya.", "Ben.", "Sam."]


def test_a_tap_cuts_the_menu_short_and_so_does_leaving_it():
    table = at_mayas_turn("")
    table.open_menu()
    table.wait(0.2)
    table.tap()
    table.wait(0.2)
    table.pick(Item.RESUME)
    table.hear_it_out()
    assert [(phrase.text[:10], phrase.is_whole) for phrase in table.phrases[:2]] == [
        ("Menu: Resu", False),
        ("Menu: Last", False),
    ]
    assert table.heard == ["Maya."]


def test_a_wild_pick_has_all_its_time_once_it_has_been_read():
    table = at_mayas_turn("W..", rules="wild")
    table.tap()
    table.until(lambda: not table.is_at(WildChoice))
    assert table.heard[0] == "Wild, keep, keep."
    (offer,) = (each for each in table.phrases if each.text.startswith("Take a token from Ben"))
    assert offer.is_whole
    assert table.now - offer.ended > 5.4


def test_a_notice_is_heard_to_its_end():
    table = Listeners(names=NAMES)
    table.menu(Item.SCORES)
    assert table.is_at(Notice)
    assert table.listen().endswith("listed here.")


def test_a_reminder_calls_the_roller_again_and_a_sleeping_box_is_silent():
    table = at_mayas_turn("")
    table.wait(15 * 60)
    assert table.heard == ["Maya."] * 3
    assert (table.showing.is_asleep, call(table.showing).text) == (True, "")


def test_hurried_computers_are_not_called():
    table = Listeners.later_on((3, 3, 3), "." * 9, names=["Maya"], computers=[2, 3])
    table.tap()
    hurried_at = table.now
    table.press()
    table.until_my_turn()
    table.hear_it_out()
    assert [each.text for each in table.phrases if each.began > hurried_at] == ["Maya."]


@pytest.mark.parametrize("pace", ["relaxed", "normal", "fast"])
def test_the_winner_is_told_once_and_with_the_money_in_words(pace):
    table = at_mayas_turn("C", tokens=(1, 1, 0), center=7, stake="0.25", pace=pace)
    table.tap()
    table.hear_it_out()
    assert table.is_at(Won)
    assert [text for text in table.heard if "win" in text] == [
        "Ben wins 2 dollars 25 cents!",
        "A first win for Ben!",
    ]


def test_only_a_deciding_roll_with_a_drum_roll_gets_more_than_a_name():
    table = Listeners.later_on([1, 0, 1], "." * 9, names=NAMES)
    calls = []
    for _ in range(8):
        table.until(lambda: table.frame.lamp)
        calls.append(call(table.showing).text)
        table.tap()
    assert calls[0] != "Maya."
    assert calls[4:6] == ["Maya.", "Sam."]


@pytest.mark.slow
def test_at_normal_pace_the_voice_calls_the_beats_and_the_pot_and_leaves_room_to_talk():
    table = Listeners(players=8, stake="0.25")
    began = table.now
    while not table.is_at(Won):
        table.wait(1)
        table.tap()
    said = " ".join(phrase.text for phrase in table.phrases)
    assert all(words in said for words in ("Pot: ", "wins 6 dollars"))
    assert any(words in said for words in ("Two left!", "Down to two!", "It's a duel!"))
    assert said.count("Player") < 1.5 * len(table.game.rolls)
    assert sum(each.ended - each.began for each in table.phrases) <= 0.6 * (table.now - began)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("$0.25", "25 cents"),
        ("0,25\u00a0€", "25 cents"),
        ("£1.05.", "1 pound 5 pence."),
        ("Player 20 $5.", "Player 20, 5 dollars."),
        ("Spieler 3 1.200,50 €.", "Spieler 3, 1200 euros 50 cents."),
        ("$1,000, as 3 coins", "1000 dollars, as 3 coins"),
        ("Ke$ha pays Ben 2 10 sweets", "Ke$ha pays Ben 2, 10 sweets"),
    ],
)
def test_money_is_read_as_people_say_it(written, said):
    assert readable(written) == said


def test_no_markup_in_a_name_reaches_a_browser_either():
    table = Listeners.later_on((3, 3, 3), names=["[[volm 0]]<b>", "Ben", "Sam"])
    assert call(table.showing).text.split()[:3] == ["volm", "0", "b"]
