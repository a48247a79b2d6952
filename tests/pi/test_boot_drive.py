"""What a box does with the files on its boot drive. tests/vm/test_gift.py boots real cards."""

import getpass
import os
import shutil
import zipfile
from pathlib import Path

import pytest
import smbus2

from lcrbox import __version__
from lcrbox.pi.system import radio
from lcrbox.pi.system.boot_drive import backups, files, installing, jobs, plain_screen, wifi
from lcrbox.store.backup import make_backup
from tests import eyes
from tests.oled import Screen
from tests.store.box import headless
from tests.table import contents

FAMILY = {"names": ["Ana", "Ben", "Cy"], "stake": 1}
HOME = 'name = "Home"\npassword = "hunter2hunter2"\ncountry = "uk"\n'
NMCLI = """#!/bin/sh
case "$*" in
*" device") echo wlan0:disconnected ;;
*"connection up"*) [ ! -e {root}/out-of-range ] || {{ echo No such network >&2; exit 4; }} ;;
esac
"""


class Pi:
    def __init__(self, root):
        self.root = root
        self.drive = root / "bootfs"
        self.state = root / "state"
        self.screen = Screen()
        self.drive.mkdir()
        self.program("nmcli", NMCLI.format(root=root))
        for name in ("iw", "systemctl"):
            self.program(name, "#!/bin/sh")
        self.program("lcrbox", "#!/bin/sh\necho lcrbox 9.9.9")

    def program(self, name, text):
        (file := self.root / "bin" / name).parent.mkdir(exist_ok=True)
        file.write_text(text)
        file.chmod(0o755)

    def drop(self, name, content):
        (file := self.drive / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def shows(self, *texts):
        return all(eyes.shows(self.screen.picture(), text) for text in texts)

    def problem(self, subject):
        return (self.drive / f"lcrbox-problem-{subject}.txt").read_text()

    def names(self):
        return {file.name for file in self.drive.rglob("*") if file.is_file()}


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path)
    monkeypatch.setattr(files, "DRIVE", pi.drive)
    monkeypatch.setattr(wifi, "PROFILES", tmp_path / "profiles")
    monkeypatch.setattr(wifi, "COUNTRY_FILE", tmp_path / "country.conf")
    monkeypatch.setattr(installing, "UNPACKED", tmp_path / "unpacked")
    monkeypatch.setattr(backups, "SERVICE_USER", getpass.getuser())
    monkeypatch.setattr(jobs, "COMMAND", tmp_path / "bin/lcrbox")
    monkeypatch.setattr(jobs, "READING_SECONDS", 0)
    monkeypatch.setattr(radio, "RADIO_TIMEOUT_SECONDS", 0)
    monkeypatch.setattr(smbus2, "SMBus", pi.screen.bus)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    jobs._settings.cache_clear()
    return pi


def job(name):
    return jobs.JOBS[name]()


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_the_first_boot_writes_on_either_kind_of_screen(driver):
    screen = Screen(driver)
    lines = ("lcrbox 1.3.0", "This takes some minutes.", "lcrbox-problem")
    for message in plain_screen.messages("INSTALLING", *lines):
        screen.write(screen.address, message)
    assert all(eyes.shows(screen.picture(), text) for text in ("INSTALLING", *lines))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('"Zoë\'s \\"Дом\\" 家 #1"  # ours', 'Zoë\'s "Дом" 家 #1'),
        ('"say "hello" now"', 'say "hello" now'),
        ("'back\\slash \"too\"'", 'back\\slash "too"'),
        ('"C:\\temp\\new"', "C:\\temp\\new"),
        ('"  two spaces  "', "  two spaces  "),
        ("\u201cAnn\u2019s iPhone\u201d", "Ann\u2019s iPhone"),
        ("00123456", "00123456"),
        ("12_345_678", "12_345_678"),
        ("a=b; $(reboot) #2", "a=b; $(reboot) #2"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_name_or_a_password_stays_the_text_that_was_typed(pi, typed, meant, encoding):
    file = pi.drop(wifi.NAME, f"SSID = {typed}\r\nPassword={typed}\r\n".encode(encoding))
    assert wifi.read(file) == (meant, meant, "")


@pytest.mark.parametrize(
    "name", ["lcrbox-wifi.toml", "LCRBOX-WIFI.toml.txt", "lcrbox-card/lcrbox-wifi (2).toml"]
)
def test_the_wifi_is_joined_and_its_password_leaves_the_drive(pi, name):
    pi.drop(wifi.NAME, wifi.BLANK)
    pi.drop(f"._{wifi.NAME}", b"\0\5\x16\7")
    with pi.drop(name, HOME).open("rb") as its_old_bytes:
        assert job("wifi") == 0
        assert not its_old_bytes.read().strip()
    assert pi.shows("Joined Home")
    assert pi.names() <= {wifi.NAME, f"._{wifi.NAME}"}
    assert not wifi.is_wanted()
    (profile,) = wifi.PROFILES.iterdir()
    assert {"ssid=72;111;109;101;", "psk=hunter2hunter2"} <= set(profile.read_text().splitlines())
    assert profile.stat().st_mode & 0o777 == 0o600
    assert wifi.COUNTRY_FILE.read_text().endswith("=GB\n")


def test_a_wifi_that_is_not_joined_is_named_and_is_kept_beside_the_last(pi):
    pi.drop(wifi.NAME, HOME)
    job("wifi")
    (pi.root / "out-of-range").touch()
    pi.drop(wifi.NAME, HOME.replace("Home", "Gran"))
    assert job("wifi") == 1
    assert pi.shows("Could not join Gran", "lcrbox-problem")
    assert "No such network" in pi.problem("wifi")
    assert not any(b"hunter2" in content for content in contents(pi.drive).values())
    assert len([*wifi.PROFILES.iterdir()]) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name = "Home"\npassword = "hunter2hunter2\n', "line 2: password lacks a quote"),
        ('name = "Home"\nhunter2hunter2\n', "line 2: expected name"),
        ('name = "Home"\npassword = "hunter2"\n', "8 to 63 characters"),
        ('name = ""\npassword = "hunter2hunter2"\n', "no name"),
        (f'name = "{"é" * 17}"', "longer than"),
        (HOME.replace("uk", "Wales"), "two letters"),
        (f'{HOME}name = "Other"', "line 4: name is set twice"),
        (HOME.replace("Home", "Łódź").encode("cp1250"), "save the file as UTF-8"),
        (r"{\rtf1 hunter2}", "Make Plain Text"),
    ],
)
def test_a_mistake_in_the_wifi_file_is_named_without_the_password(pi, text, cause):
    before = pi.drop(wifi.NAME, text).read_bytes()
    assert job("wifi") == 1
    assert cause in pi.problem("wifi")
    assert "hunter2" not in pi.problem("wifi")
    assert pi.shows("NO WI-FI")
    assert (pi.drive / wifi.NAME).read_bytes() == before
    assert not wifi.PROFILES.exists()


def test_a_drive_with_nothing_on_it_gets_a_file_to_fill_in_and_shows_nothing(pi):
    pi.drop(".Trashes/501/lcrbox-wifi.toml", HOME)
    pi.drop("$RECYCLE.BIN/lcrbox-install-1.dat", "")
    assert [job(name) for name in ("wifi", "upgrade", "restore")] == [0, 0, 0]
    assert 'password = ""' in (pi.drive / wifi.NAME).read_text()
    assert not pi.screen.bytes_sent


def drop_an_upgrade(pi, installer):
    pi.drop("vendor-data", (Path(__file__).parents[2] / "card/vendor-data").read_bytes())
    file = pi.drop("lcrbox-card/lcrbox-card/lcrbox-install-9.9.9.dat", "")
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("systemd/install.sh", f"echo ran >{pi.root}/ran\n{installer}")
        archive.writestr("lcrbox/__init__.py", "players")
    return file


def test_an_upgrade_names_its_version_and_is_not_done_twice(pi):
    drop_an_upgrade(pi, "")
    pi.drop("lcrbox-problem-install.txt", "from last time")
    assert job("upgrade") == 0
    assert pi.shows("UPGRADED", "lcrbox 9.9.9")
    assert (pi.root / "ran").exists()
    assert not pi.names()


@pytest.mark.parametrize(
    "spoil",
    [lambda file: b"", lambda file: file[:-30], lambda file: file.replace(b"yers", b"yerz")],
)
def test_no_part_of_a_damaged_upgrade_is_run(pi, spoil):
    file = drop_an_upgrade(pi, "")
    file.write_bytes(spoil(file.read_bytes()))
    assert job("upgrade") == 1
    assert not (pi.root / "ran").exists()
    assert "lcrbox-install-9.9.9.dat is damaged or cut short" in pi.problem("install")
    assert pi.shows(f"This is still lcrbox {__version__}.")


def test_a_failed_upgrade_leaves_its_cause_and_the_owners_own_vendor_data(pi):
    drop_an_upgrade(pi, "echo the details; echo install.sh: the card is full >&2; exit 1")
    pi.drop("vendor-data", "#cloud-config")
    assert job("upgrade") == 1
    assert pi.problem("install").startswith("lcrbox was not upgraded: the card is full.")
    assert "the details" in pi.problem("install")
    assert pi.names() == {"vendor-data", "lcrbox-problem-install.txt"}


def play(folder, games):
    with headless(folder, **FAMILY) as box:
        box.play(games)
    return make_backup(folder)


def games_on(pi):
    return len(backups.own_games())


def test_a_backup_is_written_between_games_and_at_shutdown(pi):
    assert job("back-up-at-shutdown") == jobs.NO_GAMES
    with headless(pi.state, **FAMILY) as box:
        box.play()
        box.start()
        assert (job("back-up-between-games"), pi.names()) == (jobs.NOT_NOW, set())
        box.roll()
        assert job("back-up-between-games") == 0
        box.start()
    assert len(backups.backup.games_in(pi.drive / "lcrbox-backup.db")) == 2
    assert job("back-up-at-shutdown") == 0
    assert pi.names() == {"lcrbox-backup.db", "lcrbox-backup-spare.db"}
    assert (job("restore"), pi.screen.bytes_sent) == (0, 0)
    shutil.rmtree(pi.state)
    assert (job("restore"), games_on(pi)) == (0, 3)
    assert pi.shows("RESTORED", "Games from the backup: 3")


@pytest.mark.parametrize("spoilt", backups.COPIES)
def test_a_cut_that_spoils_either_copy_loses_no_game(pi, spoilt):
    play(pi.state, 2)
    job("back-up-at-shutdown")
    os.truncate(pi.drive / spoilt, 5000)
    (pi.state / "games.db").write_bytes(b"")
    assert (job("restore"), games_on(pi)) == (0, 2)


def test_the_fullest_backup_is_restored_whatever_a_browser_called_it(pi):
    other = pi.root / "other"
    pi.drop("lcrbox-backup.db", play(other, 1))
    pi.drop("old card/lcrbox-backup (1).db", play(other, 2))
    pi.drop("._lcrbox-backup.db", b"\0\5\x16\7")
    assert (job("restore"), games_on(pi)) == (0, 3)
    assert not [name for name in pi.names() if "problem" in name or "unused" in name]


@pytest.mark.parametrize("name", ["restore", "back-up-at-shutdown"])
def test_neither_a_cards_games_nor_another_cards_backup_is_lost(pi, name):
    theirs = play(pi.root / "other", 3)
    play(pi.state, 1)
    pi.drop("lcrbox-backup.db", theirs)
    before = contents(pi.state)
    job(name)
    assert contents(pi.state) == before
    assert (pi.drive / "lcrbox-unused-backup-1.db").read_bytes() == theirs
    assert "games of its own" in pi.problem("restore")


def test_a_file_that_is_no_backup_is_refused_once(pi):
    pi.drop("lcrbox-backup.db", "<html>Not found</html>")
    assert job("restore") == 1
    assert pi.problem("restore").startswith("lcrbox-backup.db is not a backup of lcrbox.")
    assert pi.shows("BACKUP", "lcrbox-problem")
    assert (job("restore"), games_on(pi)) == (0, 0)


def test_a_store_that_cannot_be_read_neither_is_replaced_nor_replaces_the_backup(pi):
    good = pi.drop("lcrbox-backup.db", play(pi.state, 1)).read_bytes()
    (pi.state / "games.db").write_bytes(b"noise")
    assert (job("restore"), job("back-up-at-shutdown")) == (0, 1)
    assert (pi.state / "games.db").read_bytes() == b"noise"
    assert (pi.drive / "lcrbox-backup.db").read_bytes() == good


def test_the_screen_speaks_the_boxs_language(pi):
    (pi.root / "config").mkdir()
    (pi.root / "config/lcrbox.toml").write_text('language = "de"')
    pi.drop(wifi.NAME, HOME)
    job("wifi")
    assert pi.shows("WLAN")
