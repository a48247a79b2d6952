"""An upgrade leaves the old store or the new one, whatever happens, and shows how far it is."""

import itertools
import os
import shutil
import socket
import sqlite3
import subprocess
import sys

import pytest

from lcrbox.loop import Loop
from lcrbox.pi.devices.oled import show_fault_page
from lcrbox.store import Store
from tests import eyes
from tests.store.box import headless, put

FILE_EVENTS = {"open", "os.rename", "os.remove", "os.chown", "os.chmod", "shutil.copyfile"}
# The new file is of no use until it is whole, so a few of the statements that fill it will do.
STATEMENTS_PER_STEP = 100


def start_and_die_at(step, folder):
    """Return whether the box lived. A step is a file's change, a commit, or some statements."""

    def take_a_step():
        if next(steps) == step:
            os._exit(9)

    def on_event(event, details):
        if event in FILE_EVENTS and str(details[0]).startswith(str(folder)):
            take_a_step()

    def on_statement(text):
        if text == "COMMIT" or next(statements) % STATEMENTS_PER_STEP == 0:
            take_a_step()

    def connect(*words, real=sqlite3.connect, **options):
        database = real(*words, **options)
        database.set_trace_callback(on_statement)
        return database

    steps = itertools.count()
    statements = itertools.count()
    if not (child := os.fork()):
        try:
            sqlite3.connect = connect
            sys.addaudithook(on_event)
            with headless(folder, guests="network"):
                pass
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, 9)
    return status == 0


@pytest.mark.slow
def test_a_kill_at_any_step_leaves_the_old_store_or_the_new(tmp_path, lcrbox):
    def what_it_has(folder):
        history = lcrbox("history", "--state-dir", folder)
        with headless(folder, guests="network") as box:
            now = box.now
        files = sorted(os.listdir(folder))
        kept = (folder / "before-upgrade.db").read_bytes()
        return history, box.debts, now.guests, now.playing, box.storage.losses, files, kept

    old = put("3-family", tmp_path / "undisturbed").read_bytes()
    wanted = what_it_has(tmp_path / "undisturbed")
    assert wanted[-1] == old
    is_still_old = []
    for step in itertools.count():
        path = put("3-family", tmp_path / str(step))
        has_lived = start_and_die_at(step, path.parent)
        is_still_old.append(path.read_bytes() == old)
        assert what_it_has(path.parent) == wanted, step
        if has_lived:
            break
    assert is_still_old == sorted(is_still_old, reverse=True)
    assert (is_still_old.count(True) > 20, is_still_old.count(False) > 2) == (True, True)


@pytest.mark.slow
@pytest.mark.parametrize("scene", ["full", "read_only", "upgrade", "big_upgrade"])
def test_on_a_disk_that_really_refuses(tmp_path, scene):
    apart = ["unshare", "--map-root-user", "--mount"]
    trial = [*apart, "mount", "-t", "tmpfs", "card", tmp_path]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("needs leave to make mounts of its own")
    line = [*apart, sys.executable, "-m", "tests.store.small_card", scene, tmp_path]
    environment = os.environ | {"SQLITE_TMPDIR": str(tmp_path)}
    done = subprocess.run(line, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("name", ["3-family", "4"])
def test_an_upgrade_or_a_repair_reports_its_progress_from_start_to_end(folder, name):
    with put(name, folder).open("rb+") as file:
        file.write(b"garbled")
    reports = []
    Store(folder, reports.append).close()
    assert (reports[0], reports[-1], len(set(reports)) > 10) == (0, 1, True)


def test_an_upgrade_is_on_the_screen_and_systemd_is_told_to_wait(
    folder, bench, lcrbox, monkeypatch
):
    def show_and_look(*arguments):
        show_fault_page(*arguments)
        pictures.append(bench.screen.picture())
        # A socket holds only ten messages, and then the sender waits.
        messages.append(systemd.recv(999).decode())

    put("3-family", folder)
    pictures = []
    messages = []
    monkeypatch.setattr("lcrbox.pi.devices.oled.show_fault_page", show_and_look)
    monkeypatch.setattr("lcrbox.cli.run.PROGRESS_SECONDS", 0)
    monkeypatch.setattr(Loop, "run", lambda loop: None)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        name = f"lcrbox-test-{os.getpid()}"
        systemd.bind(f"\0{name}")
        systemd.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
        assert lcrbox("run").status == 0
    assert messages == ["EXTEND_TIMEOUT_USEC=300000000\nWATCHDOG=1"] * 15
    assert all(eyes.shows(picture, "UPGRADING") for picture in pictures)
    # The store has seven games. Each is converted, and then counted for the standings.
    for step, picture in enumerate(pictures):
        assert eyes.shows(picture, f"{100 * step // 14}%")
