"""The settings file, as people really save it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcrbox.errors import BadInput
from lcrbox.settings import Layers, load, load_good_lines
from lcrbox.settings.form import read_form
from lcrbox.settings.seating import Seating

DATA = Path(__file__).parents[1] / "data/settings"
CLEAN = """\
players = 5   # the table
names = ["Zoë", "O'Brien",
         "No. #1"]
computers = [4, 5]
pace = "fast"
rules = "dot-to-win"
stake = 0.25
currency = "€"
sound = false

[pins]
lamp = "none"
lights = [22, 23, 24]
[display]
address = 0x3D
"""
EXPECTED = {
    "players": 5,
    "names": ["Zoë", "O'Brien", "No. #1"],
    "computers": [4, 5],
    "pace": "fast",
    "rules": "dot-to-win",
    "stake": 0.25,
    "currency": "€",
    "sound": False,
    "pins.lamp": None,
    "pins.lights": [22, 23, 24],
    "display.address": 61,
}
LEFT, RIGHT = "\u201c", "\u201d"
SAVED_AS = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "big-endian UTF-16": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "pasted with its Markdown fence": f"```toml\n{CLEAN}```\n".encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "curly quotes": re.sub('"(.*?)"', rf"{LEFT}\1{RIGHT}", CLEAN).encode(),
    "one curly quote each": re.sub('"(.*?)"', rf'"\1{RIGHT}', CLEAN).encode(),
    "curly single quotes": re.sub('"(.*?)"', "\u2018\\1\u2019", CLEAN).encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "only the inner quotes curled": CLEAN.replace('", "', f"{RIGHT}, {LEFT}").encode(),
    "zero-width spaces": CLEAN.replace('",', '\u200b",').replace("fast", "fast\u200b").encode(),
    "full-width spaces": CLEAN.replace(" = ", "\u3000=\u3000").encode(),
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u00a0").encode(),
    "other case": re.sub("pa|fast|pins|false|dot|none", lambda m: m[0].upper(), CLEAN).encode(),
    "quoted numbers": re.sub(r"= (5|0\.25|0x3D|false)", r'= "\1"', CLEAN).encode(),
    "decimal comma": CLEAN.replace("0.25", '"0,25"').encode(),
    "no quotes": CLEAN.replace('"fast"', "fast").replace("0.25", "0,25").encode(),
    "doubled address": CLEAN.replace("0x3D", "0x7A").encode(),
}


@pytest.fixture
def config(tmp_path):
    return tmp_path / "lcrbox.toml"


@pytest.fixture
def in_force(lcrbox):
    def run(*words, source="file"):
        report = json.loads(lcrbox("settings", "--json", *words).out)
        return {key: row["value"] for key, row in report.items() if row["from"] == source}

    return run


@pytest.mark.parametrize("form", SAVED_AS)
def test_however_it_was_saved_it_reads_the_same(config, in_force, form):
    config.write_bytes(SAVED_AS[form])
    assert in_force("--config", config) == EXPECTED


@pytest.mark.parametrize(
    "name",
    ["lcrbox.toml.toml", "lcrbox.toml.txt", "lcrbox.toml.txt.txt", "Lcrbox.toml.TXT", "lcrbox.txt"],
)
def test_an_editors_copy_is_read_alone_or_beside_the_example(config, in_force, lcrbox, name):
    config.with_name(name).write_bytes((DATA / "lcrbox.toml.toml").read_bytes())
    assert in_force("--config", config) == {"names": ["Ada", "Bo", "Cy"]}
    config.write_text(lcrbox("settings", "--example").out)
    assert in_force("--config", config) == {"names": ["Ada", "Bo", "Cy"]}
    assert name in lcrbox("doctor", "--config", config).out
    config.write_text("players = 9")
    assert f"{name} is beside it and differs" in lcrbox("settings", "--config", config).err


@pytest.mark.parametrize(("ending", "content"), [("rtf", "{\\rtf1 a"), ("docx", "PK\3\4\24\0")])
def test_an_editors_copy_that_is_not_plain_text_is_named(config, lcrbox, ending, content):
    config.write_text(lcrbox("settings", "--example").out)
    config.with_name(f"lcrbox.toml.{ending}").write_text(content)
    assert f"lcrbox.toml.{ending}: is " in lcrbox("settings", "--config", config).err


@pytest.mark.parametrize(
    "name",
    ["lcrbox.toml.bak", "lcrbox.toml~", "lcrbox.toml.save.1", "._lcrbox.toml", "lcrbox.toml.OLD"],
)
def test_a_spare_copy_is_left_alone(config, in_force, name):
    config.write_text("players = 9")
    config.with_name(name).write_text("players = 4")
    assert in_force("--config", config) == {"players": 9}


def test_every_line_of_the_example_works_when_switched_on(config, in_force, lcrbox):
    config.write_text(re.sub(r"(?m)^# (\w+ =)", r"\1", lcrbox("settings", "--example").out))
    assert in_force("--config", config, source="default") == {}


def test_the_users_folder_beats_the_boot_partition_which_beats_etc(tmp_path, monkeypatch, in_force):
    folders = [tmp_path / "etc", tmp_path / "boot", tmp_path / "config" / "lcrbox"]
    monkeypatch.setattr("lcrbox.settings.places.SYSTEM_FOLDERS", folders[1::-1])
    for players, folder in enumerate(folders, 3):
        folder.mkdir(parents=True)
        (folder / "lcrbox.toml").write_text(f"players = {players}")
        assert in_force() == {"players": players}


def test_a_flag_beats_the_file_and_may_shrink_its_table(config, in_force):
    config.write_text(CLEAN)
    words = ("--config", config, "--players", 4, "--names", "Ann, Bo")
    assert in_force(*words, source="flag") == {"players": 4, "names": ["Ann", "Bo"]}
    assert in_force(*words)["computers"] == [4]


@pytest.mark.parametrize(
    ("words", "players", "computers"),
    [
        (["--names=A,B,C,D"], 4, []),
        (["--names=A,B"], 3, [3]),
        (["--names=A,B", "--computers=3,4"], 4, [3, 4]),
        ([], None, []),
    ],
)
def test_players_left_out_follows_the_names(lcrbox, words, players, computers):
    report = json.loads(lcrbox("settings", "--json", *words).out)
    assert (report["players"]["value"], report["computers"]["value"]) == (players, computers)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\nplyers = 4", 2, "did you mean players?"),
        ('pace = "fsat"', 1, "did you mean fast?"),
        ("[dispaly]", 1, "did you mean display?"),
        ("[pins]\npace = 'fast'", 2, "above the first [section]"),
        ("players = 2", 1, "from 3 to 60"),
        ("players = true", 1, "whole number"),
        ("tokens = 2.5", 1, "whole number"),
        ("players = 4\nPlayers = 5", 2, "already set on line 1"),
        ('stake = "1,000"', 1, "ambiguous"),
        ("stake = 0.125", 1, "whole cents"),
        ("stake = -1", 1, "plain amount"),
        ("stake = nan", 1, "plain amount"),
        ('names = ["A", "B"\ntokens = 3', 1, "bracket"),
        ('names = ["A" "B"]', 1, "comma"),
        (f"names = [{LEFT}A{RIGHT} {LEFT}B{RIGHT}]", 1, "comma"),
        ("names = ['A' 'B']", 1, "comma"),
        ('names = ["\\u001b[2J"]', 1, "cannot be shown"),
        ('names = [\n"A",\n"B,\n"C"\n]', 3, "names lacks a quote"),
        ('names = ["A",\n"B"\n[pins]', 1, "bracket"),
        ('names = ["Ann; Ben; Cy"]', 1, "3 names in one pair of quotes"),
        ('names = ["Ann, Ben"]', 1, "2 names in one pair of quotes"),
        ('country = "EN"', 1, "must be a country's code"),
        ('currency = "0.25"', 1, "is an amount"),
        ("names = Ann, C#, Di", 1, "has a #"),
        ("names = Ann, #Team, Di", 1, "has a #"),
        ("names = Ann, Player # 2", 1, "has a #"),
        ("stake = 1000000000.01", 1, "from 0.01 to 1000000000"),
        ("stake = 1e99999999", 1, "plain amount"),
        ("[[pins]]", 1, "no section [[pins]]"),
        ("[pins.lamp]", 1, "no section [pins.lamp]"),
        ("a." * 5000 + "a = 1", 1, "no setting"),
        ("names = '''\nAnn\nBen\n'''\ntokens = 0", 5, "tokens must be"),
        ("players 4", 1, "name = value"),
        ('players = 3\nnames = ["A", "B", "C", "D"]', 2, "reaches seat 4"),
        ("players = 3\ncomputers = [4]", 2, "reaches seat 4"),
        ("[pins]\nbutton = 26", 2, "GPIO 26 is used twice"),
        ("[pins]\nlights = [5, 5]", 2, "5 twice"),
        ("[pins]\n\nbuzzer = 3", 3, "reserved for I2C"),
        ('[pins]\nbutton = "none"', 2, "whole number"),
        ("[display]\nrotate = 90", 2, "0, 180"),
    ],
)
def test_a_fault_gets_the_file_the_line_and_the_cause(config, lcrbox, text, line, cause):
    config.write_text(text)
    result = lcrbox("settings", "--config", config)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert f"{config}, line {line}: " in result.err
    assert cause in result.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"#" * 70_000, "over 64 kB"),
        (b"{\\rtf1\\ansi players = 4}", "Make Plain Text"),
        (b"\x89PNG\r\n\0\0\x81", "not plain text"),
        (None, "no such file"),
    ],
)
def test_a_file_that_is_not_settings_is_refused(config, lcrbox, content, cause):
    if content:
        config.write_bytes(content)
    result = lcrbox("settings", "--config", config)
    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing-comma", "line 5: names lacks a quote, a comma or a bracket"),
        ("names-in-one-string", "line 1: names has 3 names in one pair of quotes"),
        ("other-code-page", "line 1: has an unreadable letter; save the file as UTF-8"),
        ("no-such-country", "line 2: country must be a country's code"),
        ("hash-in-bare-names", "line 1: names has a # that may be in a name"),
    ],
)
def test_an_unclear_file_is_not_guessed_at(lcrbox, name, message):
    result = lcrbox("settings", "--config", DATA / f"{name}.toml")
    assert result.status == 2
    assert message in result.err


@pytest.mark.parametrize(
    "line", ['names = ["A",\n"Zoë"]', "\ncurrency = €", f"\npace = {LEFT}fast"]
)
def test_a_code_page_is_refused_at_its_first_letter(config, lcrbox, line):
    config.write_bytes(line.encode("cp1252"))
    result = lcrbox("settings", "--config", config)
    assert result.status == 2
    assert re.search("line 2: .* UTF-8", result.err)


def test_a_name_in_a_code_page_is_not_among_the_good_lines():
    layers, _ = load_good_lines(DATA / "other-code-page.toml")
    assert layers.settings.names == ()


THRICE = "'" * 3


@pytest.mark.parametrize("beside", ["", "pace = fast\n"], ids=["alone", "beside a slip"])
@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        (f"names = [{THRICE}O'Brien{THRICE}, 'a\\b']", "names", ["O'Brien", "a\\b"]),
        ('names = ["""\nAnn""", """B\\\n   en"""]', "names", ["Ann", "Ben"]),
        ('names = ["""\n[pins] # 1""", "B"]', "names", ["[pins] # 1", "B"]),
        ('names = ["""Al "Ace", Jr""", "B"]', "names", ['Al "Ace", Jr', "B"]),
        (f'names = ["{LEFT}Al{RIGHT} #1", "B"]', "names", [f"{LEFT}Al{RIGHT} #1", "B"]),
        ('names = [ # "the [kids\n"A", # ]\n\n"Zo\\u00eb",\n]', "names", ["A", "Zoë"]),
        (f"names = {THRICE}\nAnn\nBen,\nCy\n{THRICE}", "names", ["Ann", "Ben", "Cy"]),
        ('names = ["Ben, Jr."]', "names", ["Ben, Jr."]),
        ('names = ["Smith, Jo", "B"]', "names", ["Smith, Jo", "B"]),
        ('"tok\\u0065ns" = 0b101', "tokens", 5),
        ("['pins'] # [x]\n'lamp' = 4", "pins.lamp", 4),
        ("pins . 'lamp' = +4", "pins.lamp", 4),
        ("'pins'.'lamp' = 4", "pins.lamp", 4),
        ("pins = {lights = [\n7,\n8]}", "pins.lights", [7, 8]),
        ("stake = 2e4", "stake", 20000),
        ("stake = 1_000_000", "stake", 1000000),
    ],
)
def test_valid_toml_is_read_as_toml(config, in_force, beside, text, key, value):
    config.write_text(beside + text)
    assert in_force("--config", config)[key] == value


def test_a_line_separator_does_not_end_a_comment(config, in_force):
    config.write_text("tokens = 4 # or\u2028tokens = 5")
    assert in_force("--config", config) == {"tokens": 4}


@pytest.mark.parametrize("comment", ["# the kids", "#kids", "# Cy, Di", "# 2 of us", "# see #2"])
def test_a_plain_comment_may_follow_names_with_no_quotes(config, in_force, comment):
    config.write_text(f"names = Ann, Ben {comment}")
    assert in_force("--config", config) == {"names": ["Ann", "Ben"]}


@pytest.mark.parametrize("separator", ",;\uff0c\uff1b\u3001\u060c\u061b")
def test_the_file_the_flag_and_the_page_split_names_alike(config, in_force, separator):
    names = ["Ann", "李雷", "Cy"]
    typed = separator.join(names) + separator
    config.write_text(f"names = {typed}")
    assert in_force("--config", config)["names"] == names
    assert in_force("--names", typed, source="flag")["names"] == names
    assert read_form(Layers(), Seating(), {"names": typed})[1].names == tuple(names)


def test_the_lines_on_both_sides_of_a_fault_are_good():
    layers, fault = load_good_lines(DATA / "missing-quote.toml")
    assert (layers.settings.language, layers.settings.pace, fault.line) == ("es", "fast", 2)


def test_with_no_file_the_readers_are_not_loaded():
    program = "import sys, lcrbox.settings as s; s.load(None); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"tomllib", "lcrbox.settings"} & {*loaded} == {"lcrbox.settings"}


def test_a_wrong_flag_is_named(lcrbox):
    result = lcrbox("settings", "--tokens", 11)
    assert result == (2, "", "lcrbox: --tokens must be a whole number from 1 to 10, not '11'\n")


@given(
    st.lists(
        st.tuples(st.integers(0, len(CLEAN)), st.sampled_from("\"'[]{}=#,.\\\n9é")), max_size=4
    )
)
def test_any_slip_of_the_finger_is_read_or_refused_with_its_line(tmp_path_factory, slips):
    text, config = CLEAN, tmp_path_factory.mktemp("slips") / "lcrbox.toml"
    for at, letter in slips:
        text = text[:at] + letter + text[at:]
    config.write_text(text)
    try:
        outcome = f"read {load(config).settings.tokens}"
    except BadInput as refusal:
        outcome = str(refusal)
    assert re.search(r"^read 3$|, line \d+: ", outcome)
    assert load_good_lines(config)[0].settings.tokens == 3
