"""Only the box can read its secrets, and a forgotten name is in none of its live files."""

import json
import os
import shutil
import stat
import tempfile
from pathlib import Path

import pytest

from lcrbox.night.actions import Forget, MarkAll, Merge, NewNight, Rename, Set
from tests.store.box import headless, put
from tests.store.flips import printed
from tests.table import contents

NOBODY = 65534
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")


def open_to_others(folder):
    shared = (path for path in folder.iterdir() if stat.S_IMODE(path.stat().st_mode) & 0o077)
    return {path.name: path.read_bytes() for path in shared}


@pytest.mark.parametrize("is_damaged", [False, True])
@pytest.mark.parametrize("name", [None, "2-phones", "3-family", "4"])
def test_no_file_that_others_can_read_has_the_seed_in_play_or_the_code(folder, name, is_damaged):
    if name:
        put(name, folder)
        # An earlier repair left this, with the same game in it.
        shutil.copy(folder / "games.db", folder / "damaged-1.db")
    else:
        with headless(folder, players=4, guests="network") as box:
            box.play()
            box.start()
    if is_damaged:
        with (folder / "games.db").open("rb+") as file:
            file.write(b"garbled")
    with headless(folder, guests="network") as box:
        box.roll(1)
        seed = box.now.playing.game.seed
        secrets = [seed, seed.hex().encode(), box.now.guests.code.encode()]
    shared = open_to_others(folder)
    assert "games.db" in shared
    assert [file for file in shared for secret in secrets if secret in shared[file]] == []


def as_user(user, group, job):
    """Give what a job returns in a process of that user's."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            os.setgroups([])
            os.setgid(group)
            os.setuid(user)
            os.write(writer, json.dumps(job()).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader) as pipe:
        result = pipe.read()
    os.waitpid(child, 0)
    return json.loads(result)


@pytest.fixture
def services_folder(monkeypatch):
    """It is as systemd makes it. No other user could reach one inside `tmp_path`."""
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o750)
        monkeypatch.setenv("STATE_DIRECTORY", name)
        monkeypatch.setenv("XDG_CONFIG_HOME", name)
        yield Path(name)


@needs_root
@pytest.mark.parametrize("name", ["3-family", "4"])
def test_the_commands_work_for_a_user_who_can_read_only_the_games(services_folder, name):
    def read():
        lines = [["history"], ["history", "--json"], ["verify"], ["settings"]]
        finding = json.loads(printed("doctor", "--json")[0])["store"]
        return [finding, *(list(printed(*words)) for words in lines)]

    put(name, services_folder)
    with headless(services_folder):
        pass
    for_root = read()
    assert for_root[0]["status"] == "ok"
    assert as_user(NOBODY, services_folder.stat().st_gid, read) == for_root


@needs_root
def test_a_store_that_was_upgraded_under_sudo_is_still_the_services(services_folder):
    def play_on():
        with headless(services_folder) as box:
            box.roll(1)
            return [box.now.playing.rolls, box.storage.is_unsaved]

    os.chown(put("3-family", services_folder), NOBODY, NOBODY)
    os.chown(services_folder, NOBODY, NOBODY)
    assert play_on() == [9, False]
    assert as_user(NOBODY, NOBODY, play_on) == [10, False]


def files_with(folder, *names):
    found = contents(folder).items()
    return {file for file, data in found for name in names if name.lower().encode() in data.lower()}


def settle_up(box):
    for night in {night for night, *_ in box.debts}:
        box.do(MarkAll(night))


def test_a_forgotten_name_is_in_no_file_under_any_of_its_spellings(folder, history, lcrbox):
    spellings = ["Zebedee", "Zebulon", "Mister Z"]
    with headless(folder, stake=1) as box:
        box.do(Set({"names": "Ann, Zebedee, Cy, Di, Eve, Flo"}))
        # These fill several pages, between which SQLite then moves rows.
        box.play(30)
        zeb = box.id_of("Zebedee")
        box.do(Rename(zeb, "Zebulon"))
        box.play(2)
        box.do(NewNight(other_people=True))
        box.do(Set({"names": "Ann, Mister Z, Cy"}), "same")
        box.play(2)
        box.do(Merge(box.id_of("Mister Z"), into=zeb))
        box.do(NewNight(other_people=True))
    assert all(files_with(folder, name) for name in spellings)
    with headless(folder, stake=1) as box:
        settle_up(box)
        box.do(Forget(zeb))
        assert files_with(folder, *spellings) == set()
        box.do(Set({"names": "Ann, Cy, Di"}))
        box.play()
    assert files_with(folder, *spellings) == set()
    assert [game["ids"].count(zeb) for game in history()] == [1] * 34 + [0]
    assert lcrbox("verify").status == 0


def test_after_an_upgrade_a_forgotten_name_is_left_only_in_the_copy(folder):
    put("3-family", folder)
    with headless(folder) as box:
        settle_up(box)
        box.do(Forget(box.id_of("ZOË")))
    assert files_with(folder, "Zoë", "ZOË", "Zo\\u00eb") == {"before-upgrade.db"}
    assert "ZOË".encode() not in contents(folder)["games.db"]


def test_someone_who_is_forgotten_while_the_card_fails_is_not_stored_later(folder, monkeypatch):
    with headless(folder, names=["Ann", "Zebedee", "Cy"]) as box:
        box.play()
        with monkeypatch.context() as patch:
            patch.setattr("lcrbox.store.writer.write", lambda *_: 1 / 0)
            box.play(2)
            box.start()
            box.do(Forget(box.id_of("Zebedee")))
        box.roll()
    assert files_with(folder, "Zebedee") == set()
