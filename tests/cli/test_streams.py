"""Commands in a real shell, with a stream that is full, closed, or no longer read."""

import json
import os
import subprocess
import sys

import pytest

from tests.vectors import VECTORS

SEED = "0" * 64
ENDLESS = f"replay --players 500 --tokens 10 --rules wild --seed {SEED}"
REPORTS = [
    "--help",
    "settings",
    "history --json",
    "verify",
    "doctor --json",
    "odds --players 3",
    ENDLESS,
]


def shell(line, stdout=subprocess.PIPE, **more):
    words = ["bash", "-o", "pipefail", "-c", f'"$0" -m lcrbox {line}', sys.executable]
    return subprocess.run(
        words, stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=60, **more
    )


@pytest.fixture
def unread():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    ("command", "redirect", "cause"),
    [
        *((command, ">/dev/full", "No space left on device") for command in REPORTS),
        *((command, ">&-", "it is closed") for command in ("--help", "verify", ENDLESS)),
    ],
)
def test_output_that_cannot_be_written_is_one_message(command, redirect, cause):
    done = shell(f"{command} {redirect}")
    assert (done.returncode, done.stderr) == (
        1,
        f"lcrbox: cannot write to standard output: {cause}\n",
    )


@pytest.mark.parametrize("redirect", ["2>/dev/full", "2>&-"])
def test_a_message_that_cannot_be_written_leaves_the_status_and_the_output(redirect):
    done = shell(f"settings --tokens 99 {redirect}")
    assert (done.returncode, done.stdout) == (2, "")


def test_a_closed_input_is_named():
    done = shell("verify - <&-")
    assert (done.returncode, done.stderr) == (
        2,
        "lcrbox: cannot read standard input: it is closed\n",
    )


@pytest.mark.parametrize("flag", ["", "--json"])
@pytest.mark.parametrize(("changes", "status"), [({}, 0), ({"winner": 99}, 1)])
def test_verify_keeps_its_verdict_with_no_reader(unread, flag, changes, status):
    games = [VECTORS[1]] * 300 + [VECTORS[1] | changes]
    done = shell(f"verify - {flag}", unread, input=json.dumps(games))
    assert (done.returncode, done.stderr.count("\n")) == (status, status)


@pytest.mark.parametrize("flag", ["", "--json"])
def test_the_doctor_keeps_its_verdict_with_no_reader(unread, tmp_path, flag):
    done = shell(f"doctor --config {tmp_path}/missing.toml {flag}", unread)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize("flag", ["", "--json"])
def test_an_endless_replay_flows_and_ends_with_its_reader(flag):
    done = shell(f"{ENDLESS} {flag} | head -c 200000")
    assert (done.returncode, len(done.stdout), done.stderr) == (0, 200_000, "")


def test_names_that_a_narrow_code_page_lacks_can_still_be_told_apart():
    done = shell("settings --names Олег,Инна", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Олег, Инна".encode("ascii", "backslashreplace").decode() in done.stdout
