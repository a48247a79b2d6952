"""`lcrbox run` on mock pins, with the pages as another process: sound, dead, flooding or hung."""

import json
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress

import pytest
import zxingcpp

from tests.web.party import service

WORDS = ["--guests=network", "--names=Ann,Ben,Cy", "--first=1", "--pace=fast", "--tokens=10"]


@pytest.fixture
def path(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # pytest's own can be too long for a socket
        monkeypatch.setenv("LCRBOX_PAGES", f"{folder}/pages")
        yield f"{folder}/pages"


def rolls(lcrbox):
    return [roll["seat"] for roll in json.loads(lcrbox("history", "--json").out)[0]["rolls"]]


def scan(bench):
    found = []

    def sees_a_code():
        found.extend(
            zxingcpp.read_barcodes(bench.screen.picture().convert("L").resize((512, 256), 0))
        )
        return found

    bench.until(sees_a_code)
    return found[0].text


@pytest.mark.slow
def test_a_phone_scans_the_screen_and_keeps_its_place_through_the_death_of_the_service(
    bench, path, lcrbox
):
    def person():
        with service() as night:
            address, _, night.code = scan(bench).partition("/join?code=")
            assert address == night.address
            assert night.page(device="127.0.0.1", code="").verdict == "no code"
            ben = night.guest("", place=2)
        bench.tap()
        bench.tap()
        with service() as night:
            ben = night.page(key=ben.latest["welcome"]["key"])
            assert ben.until("you")["id"] == 2
            assert ben.ask("roll", turn=ben.until("now")["turn"]) is None

    bench.run(WORDS, person)
    assert rolls(lcrbox) == [1, 2]


@pytest.mark.slow
def test_the_game_goes_on_beside_a_service_that_floods_and_never_reads(bench, path, lcrbox):
    def flood(pages):
        box, _ = pages.accept()
        box.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        asks = [{"type": "join", "name": "", "id": 3}, {"type": "button", "down": True}, [[]]]
        asks += [{"type": "call me", "name": f"Cy {count}"} for count in range(1000)]
        with box, suppress(OSError):
            while True:
                box.sendall(
                    "".join(json.dumps({"phone": "a", "ask": ask}) + "\n" for ask in asks).encode()
                )

    with socket.create_server(path, family=socket.AF_UNIX) as pages:
        threading.Thread(target=flood, args=[pages], daemon=True).start()
        bench.run(WORDS, lambda: [bench.tap() for _ in range(5)])
    assert rolls(lcrbox) == [1, 2, 3, 1]


@pytest.mark.parametrize(
    ("module", "unloaded"),
    [
        (
            "lcrbox.cli.run",
            ["asyncio", "websockets", "segno", "lcrbox.web", "lcrbox.commands.requests"],
        ),
        ("lcrbox.cli.pages", ["PIL", "sqlite3", "lcrbox.store", "lcrbox.entropy"]),
    ],
)
def test_each_process_loads_only_its_own_half(module, unloaded):
    program = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert not set(loaded.split()) & set(unloaded)
