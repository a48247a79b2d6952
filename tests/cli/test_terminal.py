"""Nothing that a terminal would obey gets out, wherever it came from."""

import json

import pytest

from lcrbox import new_game, replay
from lcrbox.night.snapshot import SeatedGame
from tests.store.box import fill
from tests.vectors import VECTORS

ESCAPE, OVERRIDE = "\x1b", "\u202e"
OBEYED = [ESCAPE, "\x07", "\r", "\x7f", "\x9b", OVERRIDE, "\u2067", "\u200f"]


def code(letter):
    return f"\\u{ord(letter):04x}"


@pytest.mark.parametrize(
    "words",
    [["verify"], ["settings", "--config"], ["doctor", "--config"], ["history", "--state-dir"]],
)
def test_in_a_path(lcrbox, words):
    result = lcrbox(*words, f"a{''.join(OBEYED)}b")
    assert set(OBEYED).isdisjoint(result.out + result.err)
    assert f"a{''.join(map(code, OBEYED))}b" in result.out + result.err


def test_a_line_break_in_a_path_makes_no_second_message(lcrbox):
    assert lcrbox("verify", "a\nb").err.startswith("lcrbox: cannot read a\\nb: ")


@pytest.mark.parametrize("text", ["a{}b = [", '["a{}b"]', '"a{}b" = "'])
def test_in_a_key_or_a_section(lcrbox, tmp_path, text):
    (tmp_path / "file").write_text(text.format(OVERRIDE))
    assert "a\\u202eb" in lcrbox("settings", "--config", tmp_path / "file").err


def test_in_an_unknown_flag(lcrbox):
    assert "--\\u001b[2J" in lcrbox("odds", "--players=3", f"--{ESCAPE}[2J").err


@pytest.mark.parametrize("flag", ["--names", "--currency"])
def test_in_a_setting_which_json_still_gives_whole(lcrbox, flag):
    assert "A\\u202en" in lcrbox("settings", flag, f"A{OVERRIDE}n").out
    report = json.loads(lcrbox("settings", "--json", flag, f"A{OVERRIDE}n").out)
    assert "".join(report[flag[2:]]["value"]) == f"A{OVERRIDE}n"


def test_in_a_stored_name(lcrbox, tmp_path):
    names = tuple(f"{name}{OVERRIDE}" for name in "ABC")
    game = SeatedGame(1, 1, replay(new_game(bytes(32), 3)), (1, 2, 3), names)
    fill(tmp_path, [game])
    assert "\\u202e won" in lcrbox("history", "--state-dir", tmp_path).out


def test_in_a_file_of_games(lcrbox, tmp_path):
    (tmp_path / "file").write_text(json.dumps(VECTORS[0] | {"fingerprint": ESCAPE + OVERRIDE}))
    assert 'has "\\u001b\\u202e"' in lcrbox("verify", tmp_path / "file").err


def test_other_scripts_and_their_joiners_are_left_alone(lcrbox):
    names = "שרה, می\u200cشل, 👩\u200d🚀"
    assert names in lcrbox("settings", "--names", names).out
