"""The menu, as taps and holds."""

from decimal import Decimal
from types import SimpleNamespace

import pytest
import zxingcpp
from hypothesis import given, settings
from hypothesis import strategies as st

from lcrbox.commands import Sender, Stay
from lcrbox.errors import Failure
from lcrbox.flows.menu import Item
from lcrbox.night.actions import NewNight, Paid
from lcrbox.night.questions import Answer
from lcrbox.scenes.menu import Approval, Computers, Confirmation, Page, SettingItem, Value
from lcrbox.scenes.table import (
    AwaitingRoll,
    CountPrompt,
    Ready,
)
from lcrbox.scenes.texts import Outcome, PlayFor
from tests import eyes
from tests.table import Players
from tests.vectors import VECTORS

ITEMS = [
    *Item,
    *map(SettingItem, ("pace", "rules", "tokens", "sound", "view")),
]


class Job:
    def __init__(self, answer=None):
        self.answer, self.cancelled = answer, False

    def result(self):
        if isinstance(self.answer, Exception):
            raise self.answer
        return self.answer

    def cancel(self):
        self.cancelled = True


def even_odds(table):
    return Job(SimpleNamespace(win=[1 / table.seats] * table.seats, exact=True))


def a_game(**more):
    table = Players(players=4, **{"odds": even_odds, **more})
    table.tap()
    table.tap()
    return table


def with_a_past():
    """The second night, with names, a TV that stays, an old debt and one that is paid."""
    table = Players(names=["Ann", "Ben", "Cy", "Di"], stake=1, guests="network")
    table.rush_to_the_end()
    table.converse(Paid(table.view.account.due[0]))
    table.ask(Stay(), Sender.TV, "a TV")
    table.until_at(Approval)
    table.hold()
    table.converse(NewNight(), "yes")
    table.until(lambda: table.frame.lamp)
    return table


def was_asked(scene):
    if isinstance(scene, Confirmation):
        return scene.outcome is Outcome.GAME_IS_GIVEN_UP
    return scene.option is Answer.GIVE_UP


def test_whoever_leans_on_the_button_loses_nothing():
    table = a_game()
    before = (table.text, table.game)
    table.press(8)
    assert table.is_in_menu
    table.wait(13)
    assert (table.text, table.game) == before


def test_a_bar_fills_while_the_button_is_held():
    table = a_game()
    table.open_menu()
    table.down()
    lit = []
    for _ in range(3):
        table.wait(0.4 if not lit else 0.15)
        lit.append(table.frame.image.crop((30, 59, 128, 60)).histogram()[255])
    assert lit[0] < lit[1] < lit[2]


def test_the_menu_opens_while_computers_play():
    table = Players(players=3, computers=[1, 2, 3], tokens=10)
    table.press()
    table.wait(5)
    table.press(4)
    assert table.is_in_menu


def test_giving_up_asks_first_and_is_recorded():
    table = a_game()
    table.menu(Item.NEW_GAME)
    table.hold()
    assert "to roll" in table.text
    table.menu(Item.NEW_GAME, Answer.GIVE_UP)
    table.tap()
    assert [game.status for game in table.storage.games.values()] == ["given up", "playing"]


def test_rules_and_tokens_wait_for_the_next_game():
    table = a_game(pace="fast")
    table.open_menu()
    table.pick_setting("rules", "dot-to-win")
    table.pick(Answer.PLAY_ON)
    table.open_menu()
    table.pick_setting("tokens", "5")
    table.pick(Answer.PLAY_ON)
    table.play_to_the_end()
    table.tap()
    games = [record.game.report() for record in table.storage.games.values()]
    assert [(game["rules"], game["tokens"]) for game in games] == [
        ("classic", 3),
        ("dot-to-win", 5),
    ]


def test_counting_in_again_mid_game_still_cheers_that_games_winner():
    table = a_game(pace="fast")
    table.menu(Item.PLAYERS)
    table.tap(6)
    table.long_hold()
    table.pick(Answer.PLAY_ON)
    table.play_to_the_end()
    table.tap()
    assert len(table.view.players) == 6


def test_one_stray_tap_in_players_reseats_nobody():
    table = Players(players=5)
    table.menu(Item.PLAYERS)
    table.tap()
    table.wait(40)
    assert table.text.startswith("5 players")


def test_names_put_in_the_file_undo_an_earlier_count():
    table = Players()
    table.tap()
    table.wait(30)
    table = table.restarted(names=list("ABCDE"), stake=1)
    assert table.text.startswith("5 players, $1 a token")


def test_computer_players_join_after_the_people():
    table = Players(players=4)
    table.menu(Item.COMPUTERS, Computers(2, seats=6), Item.RESUME)
    table.until_at(Ready)
    table.tap()
    assert table.state.now.latest.names[3:] == ("Player 4", "Pip", "Bolt")


def test_choices_last_through_a_power_cut():
    table = Players(players=4)
    table.open_menu()
    for key, typed in {"pace": "fast", "sound": "off"}.items():
        table.pick_setting(key, typed)
    table.pick(Item.PLAY_FOR, PlayFor.TAB, Value("stake", Decimal("0.25")))
    table = table.restarted(players=4)
    assert (table.showing.settings.pace, table.showing.settings.sound) == ("fast", False)
    assert "$0.25 a token" in table.text


def test_the_file_wins_back_only_the_key_that_is_edited():
    table = Players(players=4, tokens=2)
    table.open_menu()
    table.pick_setting("tokens", 7)
    table.pick_setting("pace", "fast")
    for tokens in (4, 2):  # edited, and then edited back
        table = table.restarted(players=4, tokens=tokens)
        in_force = table.session.settings
        assert (in_force.tokens, in_force.pace) == (tokens, "fast")


def test_a_flag_beats_the_menu_and_the_menu_says_so():
    table = Players(players=4, flags={"pace": "relaxed"})
    table.menu(SettingItem("pace"))
    assert "--pace" in table.text


def test_how_to_play_follows_the_rules_in_force():
    table = Players(players=3, rules="wild")
    table.menu(Item.HOW_TO_PLAY)
    for _ in range(9):
        table.tap()
    assert "LEFT: Pass one left" in table.said
    assert "WILD: Take from anyone" in table.said
    assert table.is_in_menu


def test_the_self_test_walks_every_light_the_lamp_and_the_buzzer():
    table = Players(players=3)
    frames = []
    table.open_menu()
    table.watchers.append(lambda frame: table.is_in_menu or frames.append(frame))
    table.pick(Item.SELF_TEST)
    table.until_at(Page)
    assert list(dict.fromkeys(min(f.lights) for f in frames if f.lights)) == list(range(1, 13))
    assert any(frame.lamp and "lamp" in frame.text for frame in frames)
    assert any(frame.tone for frame in frames)
    assert any("lcrbox 1.3.0" in frame.text for frame in frames)


def test_power_off_asks_waits_for_the_card_and_keeps_the_game():
    table = a_game()
    table.menu(Item.POWER_OFF)
    table.tap()
    table.storage.busy = True
    table.menu(Item.POWER_OFF)
    table.hold()
    assert not table.powered_off
    table.storage.busy = False
    table.wait(1)
    assert table.powered_off
    assert eyes.shows(table.frame.image, "DO NOT UNPLUG YET")
    assert table.restarted(players=4).game == table.game


def test_the_seed_is_secret_in_play_and_then_shows_as_text_and_a_qr_code():
    vector = VECTORS[0]
    table = Players(players=3, seed=bytes.fromhex(vector["seed"]), first=1)
    table.tap()
    table.menu(Item.CHECK_DICE)
    assert eyes.shows(table.frame.image, vector["fingerprint"][:4])
    table.tap()
    table.tap()
    table.pick(Item.RESUME)
    table.play_to_the_end()
    assert not any(vector["seed"] in text for text in table.said)
    table.menu(Item.CHECK_DICE)
    table.tap()
    assert all(eyes.shows(table.frame.image, vector["seed"][at : at + 4]) for at in range(0, 64, 4))
    table.tap()
    (code,) = zxingcpp.read_barcodes(table.frame.image.convert("L").resize((512, 256), 0))
    assert code.text.lower() == vector["seed"]


def test_the_odds_page_never_keeps_the_button_waiting():
    job = Job()
    table = a_game(odds=lambda _: job)
    table.menu(Item.ODDS)
    table.wait(5)
    assert "Working" in table.text
    table.tap()
    assert table.is_in_menu
    assert job.cancelled


def test_odds_that_fail_say_why():
    table = a_game(odds=lambda _: Job(Failure("out of memory")))
    table.menu(Item.ODDS)
    assert "out of memory" in table.text


@pytest.mark.slow
@pytest.mark.parametrize("item", ITEMS, ids=str)
@settings(max_examples=6)
@given(st.lists(st.booleans(), max_size=5), st.booleans())
def test_every_page_can_be_reached_and_is_left_whatever_is_pressed_there(item, holds, playing):
    is_for_a_count = item in (Item.ONE_MORE, Item.ONE_FEWER)
    guests = "network" if item is Item.PHONES else "off"
    is_playing = playing and not is_for_a_count
    table = a_game(pace="fast", guests=guests) if is_playing else Players(players=4, guests=guests)
    if item is Item.SETTLE_UP:
        table = Players(players=4, stake=1)
        table.rush_to_the_end()
        table.tap()
    if item in (Item.EARLIER_DEBTS, Item.TAKE_BACK, Item.MERGE, Item.FORGET, Item.FORGET_TVS):
        table = with_a_past()
    if item is Item.STANDINGS:
        table = with_a_past()
    if item is Item.BACK:
        table.menu(Item.AWAY, table.seated[0])
        table.until(lambda: table.frame.lamp)
    table.menu(item)
    for hold in holds:
        table.hold() if hold else table.press()
    table.skip(400)
    assert table.is_at(AwaitingRoll) or table.is_at(Ready) or table.is_at(CountPrompt)


@given(st.lists(st.sampled_from([0.1, 0.1, 0.1, 1, 1, 3, 20]), min_size=10, max_size=60))
def test_no_sequence_of_presses_loses_a_game_unasked(presses):
    table = a_game(pace="fast")
    table.open_menu()
    for seconds in presses:
        asked, before = table.scene, table.session.playing
        table.down()
        table.skip(seconds)
        table.up()
        table.skip(0.1)
        if before:
            after = table.storage.games[before.number]
            assert after.game.rolls[: len(before.game.rolls)][:-1] == before.game.rolls[:-1]
            assert not after.given_up or (was_asked(asked) and seconds >= 1)


def test_on_the_winners_screen_the_odds_are_of_the_next_game():
    asked = []
    table = Players(players=4, tokens=2, odds=lambda table: asked.append(table) or even_odds(table))
    table.play_a_game(winner=table.seated[2])
    table.menu(Item.ODDS)
    assert [(each.tokens, each.roller) for each in asked] == [((2, 2, 2, 2), 3)]
    assert table.text.startswith("Odds: Player 1 (25%), Player 2 (25%)")


def test_last_rolls_go_back_from_the_latest():
    table = Players.mid_game([3, 3, 3], "LC. RR. ...", names=["Ann", "Ben", "Cy"])
    table.tap(2)
    table.menu(Item.LAST_ROLLS)
    for name, faces, seat in (("BEN", "RR.", 2), ("ANN", "LC.", 1)):
        assert eyes.shows(table.frame.image, name)
        assert eyes.large_dice(table.frame.image, seat, 3) == faces
        table.tap()
    assert table.is_in_menu


def test_a_unit_such_as_sweets_is_picked_in_the_menu_and_staked_whole():
    table = Players(players=3, stake=0.25)
    table.menu(Item.PLAY_FOR, PlayFor.CASH, SettingItem("currency"), Value("currency", "sweets"))
    assert [each.value for each in table.scene.options] == [1, 2, 5, 10, 50, 100]
    table.pick(Value("stake", 5))
    assert table.view.next_game.stake == (500, "sweets", True)


def test_play_for_is_the_one_way_to_a_stake_and_it_offers_the_files_own():
    table = Players(players=3, stake=0.3, currency="kr")
    assert not {SettingItem(key) for key in ("stake", "currency", "pay")} & set(table.offered())
    table.menu(Item.PLAY_FOR, PlayFor.TAB, SettingItem("currency"), Value("currency", "€"))
    table.hold()
    assert table.view.next_game.stake == (25, "€", False)
    table = table.restarted(players=3, stake=0.3, currency="kr")
    table.menu(Item.PLAY_FOR, PlayFor.TAB, SettingItem("currency"), Value("currency", "kr"))
    table.pick(Value("stake", Decimal("0.3")))
    assert table.view.next_game.stake == (30, "kr", False)


@pytest.mark.parametrize(
    ("board", "has_speaker", "offered"),
    [
        ("bonnet", False, []),
        ("wired", False, ["sound"]),
        ("bonnet", True, ["sound", "voice", "volume"]),
    ],
)
def test_the_menu_offers_only_the_sounds_that_the_box_can_make(board, has_speaker, offered):
    table = Players(players=3, board=board, has_speaker=has_speaker)
    items = table.offered()
    assert [key for key in ("sound", "voice", "volume") if SettingItem(key) in items] == offered
