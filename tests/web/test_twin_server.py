"""The twin's guards, and an installed copy."""

import gzip
import http.client
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from tests.twin import playing
from tests.vectors import VECTORS


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twin")
    (folder / "lcrbox.toml").touch()
    with playing("--state-dir", folder, "--config", folder / "lcrbox.toml", "--tokens=3") as found:
        yield found


def socket_to(address, **options):
    return connect(f"{address.replace('http', 'ws')}/ws", proxy=None, **options)


def get(address, path="/", **headers):
    connection = http.client.HTTPConnection(address.removeprefix("http://"), timeout=10)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def next_of(socket, kind, where=lambda message: True):
    messages = (json.loads(socket.recv(30)) for _ in range(2000))
    return next(message for message in messages if message["type"] == kind and where(message))


def test_a_browser_that_takes_gzip_gets_the_same_file_smaller(address):
    plain = get(address, "/shared.css")[1].encode()
    connection = http.client.HTTPConnection(address.removeprefix("http://"), timeout=10)
    connection.request("GET", "/shared.css", headers={"Accept-Encoding": "gzip, deflate"})
    with connection.getresponse() as response:
        assert response.getheader("Content-Encoding") == "gzip"
        body = response.read()
    assert gzip.decompress(body) == plain
    assert len(body) < len(plain) / 2


def test_a_foreign_host_or_origin_is_refused(address):
    assert get(address)[0] == 200
    assert get(address, Host="rebound.example")[0] == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            socket_to(address, origin=origin)


def test_only_the_pages_own_files_are_served(address):
    assert get(address, "/../server.py")[0] == 404


def test_an_oversized_message_closes_that_socket_alone(address):
    with socket_to(address) as socket:
        socket.send("x" * 20_000)
        with pytest.raises(ConnectionClosedError, match="1009"):
            next_of(socket, "never")
    assert get(address)[0] == 200


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("not json", "does not know"),
        ("[" * 9000, "does not know"),
        ('{"type": "button", "down": "yes"}', "does not know"),
        ('{"type": "set", "values": {"players": "2"}}', "from 3 to 60"),
        ('{"type": "set", "values": {"pins.button": 4}}', "no setting"),
        ('{"type": "set", "values": {"tokens": 4}}', "--tokens"),
        ('{"type": "set", "values": {"computers": "9"}}', "reaches seat 9"),
        ('{"type": "rename", "id": 99, "name": "Zed"}', "no such player here: 99"),
    ],
    ids=range(8),
)
def test_a_bad_message_gets_its_cause(address, message, cause):
    with socket_to(address) as socket:
        socket.send(message)
        assert cause in next_of(socket, "error")["text"]


def test_the_page_has_the_new_status_before_done_and_only_once(address):
    with socket_to(address) as socket:
        next_of(socket, "status")
        socket.send(json.dumps({"type": "set", "values": {"names": "Ann, Ben, Cy"}}))
        while (message := json.loads(socket.recv(30)))["type"] == "frame":
            pass
        assert [seat["name"] for seat in message["seats"]] == ["Ann", "Ben", "Cy"]
        assert next_of(socket, "done") == {"type": "done"}
        socket.send(json.dumps({"type": "ping"}))
        kinds = iter(lambda: json.loads(socket.recv(30))["type"], "pong")
        assert "status" not in list(kinds)


def test_a_busy_port_is_named(address, lcrbox):
    port = address.rpartition(":")[2]
    result = lcrbox("play", "--no-browser", "--port", port)
    assert result == (2, "", f"lcrbox: port {port} is busy; choose another with --port\n")


@pytest.mark.slow
def test_a_built_wheel_plays_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    root = Path(__file__).parents[2]
    shutil.copytree(root / "lcrbox", source / "lcrbox")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(root / name, source)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--no-build-isolation", "--target", site, source], check=True)
    shutil.rmtree(source)
    with (
        playing("--pace=fast", cwd=site) as address,  # `python -m` looks here first
        socket_to(address) as socket,
    ):
        assert all(get(address, path)[0] == 200 for path in ("/", "/twin.js", "/twin.css"))
        for _ in range(2):
            next_of(socket, "frame", lambda frame: frame["lamp"])
            for down in (True, False):
                socket.send(json.dumps({"type": "button", "down": down}))
            next_of(socket, "frame", lambda frame: not frame["lamp"])
        assert next_of(socket, "frame", lambda frame: "You rolled" in frame["text"])["pixels"]


@pytest.mark.slow
def test_the_page_is_not_told_the_winner_before_the_last_roll_is_shown():
    vector = VECTORS[0]
    words = ("--players=3", "--first=1", "--pace=fast", "--seed", vector["seed"])
    with playing(*words) as address, socket_to(address) as socket:
        next_of(socket, "frame", lambda frame: frame["lamp"])
        for _ in vector["rolls"]:
            tap(socket)
            next_of(socket, "frame", lambda frame: frame["lamp"])
        tap(socket)
        while " rolled " not in (message := json.loads(socket.recv(30))).get("text", ""):
            assert not message.get("night")
        assert next_of(socket, "status")["night"][0] == "Wins: Player 1 (1)"


def tap(socket):
    for down in (True, False):
        socket.send(json.dumps({"type": "button", "down": down}))
    next_of(socket, "frame", lambda frame: not frame["lamp"])
