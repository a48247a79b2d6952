"""The installer's edit of the settings file, as the service then reads it."""

import pytest

from lcrbox.errors import Failure
from lcrbox.pi.system.settings_file import prepare
from lcrbox.settings import load

OWNERS = '# For Zoë\nnames = ["Zoë", "Ben", "Cy"]\n[display]\nrotate = 180\n'


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    folders = [tmp_path / name for name in ("firmware", "boot", "etc")]
    for folder in (*folders, tmp_path / "own"):
        folder.mkdir()
    monkeypatch.setattr("lcrbox.settings.places.SYSTEM_FOLDERS", folders)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "own"))
    return tmp_path


def in_force():
    settings = load(None).settings
    return settings.board, settings.names, settings.display.rotate


@pytest.mark.parametrize(("flag", "board"), [(None, "wired"), ("bonnet", "bonnet")])
def test_a_new_box_gets_the_example(root, flag, board):
    prepare(flag)
    assert "# players = " in (root / "firmware/lcrbox.toml").read_text()
    assert load(None).settings.board == board


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16", "utf_16_be"])
def test_the_owners_lines_keep_their_bytes(root, encoding, newline):
    before = OWNERS.replace("\n", newline).encode(encoding)
    (path := root / "firmware/lcrbox.toml").write_bytes(before)
    prepare("bonnet")
    assert in_force() == ("bonnet", ("Zoë", "Ben", "Cy"), 180)
    assert path.read_bytes().endswith(before.removeprefix("".encode(encoding)))


@pytest.mark.parametrize("name", ["boot/lcrbox.toml", "etc/lcrbox.toml", "etc/lcrbox.toml.txt"])
@pytest.mark.parametrize("text", ['board = "wired"\n{}', ' "Board"=wired\n{}', "{}board = 1", "{}"])
def test_the_board_is_set_in_the_file_that_the_service_reads(root, name, text):
    (root / name).write_text(text.format(OWNERS))
    for flag, board in [("bonnet", "bonnet"), (None, "bonnet"), ("wired", "wired")]:
        prepare(flag)
        assert in_force() == (board, ("Zoë", "Ben", "Cy"), 180)
    assert list(root.glob("*/*lcrbox*")) == [root / name]


@pytest.mark.parametrize("beside", ["# players = 4\n[display]\n", OWNERS])
def test_notepads_copy_still_agrees_with_the_file_beside_it(root, beside):
    (root / "firmware/lcrbox.toml").write_text(beside)
    (root / "firmware/lcrbox.toml.txt").write_text(OWNERS)
    prepare("bonnet")
    assert in_force() == ("bonnet", ("Zoë", "Ben", "Cy"), 180)


def test_a_users_own_file_is_left_alone_and_does_not_hide_the_board(root):
    (own := root / "own/lcrbox.toml").write_text(OWNERS)
    prepare("bonnet")
    assert own.read_text() == OWNERS
    assert in_force() == ("bonnet", ("Zoë", "Ben", "Cy"), 180)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(rb"{\rtf1 players = 4}", "rich text"), (OWNERS.encode("cp1252"), "UTF-8")],
)
def test_a_file_that_cannot_be_read_stops_the_install_and_is_kept(root, content, cause):
    (path := root / "etc/lcrbox.toml").write_bytes(content)
    with pytest.raises(Failure, match=cause):
        prepare("bonnet")
    assert path.read_bytes() == content
