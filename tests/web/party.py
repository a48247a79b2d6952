"""A party round `lcrbox play`, on loopback. Each other address there is another device."""

import json
import re
import socket
import subprocess
import sys
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.twin import running

ROOM = "127.0.0.2"
LOOK_THROUGH = 5000  # messages, before a test gives up


@contextmanager
def party(*words):
    with running("--guests=network", f"--address={ROOM}", *words) as (box, home):
        address, code = re.search(r"(http://\S+)/join.* (\d{6})", box.stdout.readline()).groups()
        yield Party(box, home, address, code)


class Party:
    def __init__(self, process, home, address, code):
        self.process, self.home, self.address, self.code = process, home, address, code
        self._devices = iter(f"127.0.{1 + count // 200}.{1 + count % 200}" for count in range(9999))

    def page(self, kind="join", device=None, **hello):
        hello = {"type": "hello", "page": kind, "code": self.code, **hello}
        return Page(self.address, device or next(self._devices), "/table", hello)

    def guest(self, name, *keys, place=None):
        phone = self.page()
        assert phone.ask("join", *keys, name=name, id=place) is None
        return phone

    def cut_the_power(self):
        self.process.kill()
        self.process.wait()

    def twin(self):
        # Frames pile up while a test waits, and a full queue would leave the pings unanswered.
        return Twin(self.home, "127.0.0.1", "/ws", max_queue=None)


class Page:
    """A page's socket, with the latest of each message."""

    def __init__(self, address, device, path, hello=None, **options):
        host, port = address.removeprefix("http://").split(":")
        line = socket.create_connection((host, int(port)), source_address=(device, 0))
        self.socket = connect(f"ws://{host}:{port}{path}", sock=line, **options).__enter__()
        self.latest, self.all = {}, []
        if hello:
            self.socket.send(json.dumps(hello))

    def next(self, *kinds):
        for _ in range(LOOK_THROUGH):
            message = json.loads(self.socket.recv(60))
            self.latest[message["type"]] = message
            self.all.append(message)
            if not kinds or message["type"] in kinds:
                return message
        raise AssertionError(f"no {kinds}")

    def until(self, kind, holds=lambda message: True):
        while not (kind in self.latest and holds(self.latest[kind])):
            self.next(kind)
        return self.latest[kind]

    def catch_up(self):
        """Reads all that has been sent so far, and gives every message that the page has had."""
        self.socket.send(json.dumps({"type": "ping"}))
        self.next("pong")
        return self.all

    def ask(self, kind, *keys, **more):
        """Answers each question with the next key. Gives the cause of a refusal."""
        answers = {}
        for key in keys:
            question = self.reply(kind, answers=answers, **more)
            assert question["type"] == "question", question
            answers[question["id"]] = key
        reply = self.reply(kind, answers=answers, **more)
        assert reply["type"] != "question", reply
        return reply.get("text")

    def reply(self, kind, **more):
        self.socket.send(json.dumps({"type": kind, **more}))
        return self.next("done", "error", "question")

    @property
    def verdict(self):
        while not self.latest.keys() & {"welcome", "refused"}:
            self.next()
        return self.latest.get("refused", {}).get("why", "welcome")

    def close(self):
        self.socket.close()


class Twin(Page):
    @property
    def table(self):
        """The `night` message, as it is now."""
        self.catch_up()
        return self.until("status")["table"]

    def id_of(self, name):
        return next(each["id"] for each in self.table["known"] if each["name"] == name)

    def press(self, down):
        self.socket.send(json.dumps({"type": "button", "down": down}))

    def tap(self):
        self.until("frame", lambda frame: frame["lamp"])
        self.press(True)
        self.press(False)
        self.until("frame", lambda frame: not frame["lamp"])

    def say_yes_to_a_host(self):
        self.until("frame", lambda frame: "host?" in frame["text"])
        self.hold()

    def hold(self):
        holds = self.until("frame")["holds"]
        self.press(True)
        self.until("frame", lambda frame: frame["holds"] > holds)
        self.press(False)


@contextmanager
def service():
    """`lcrbox pages`, for a box that has the same LCRBOX_PAGES. The code is left to find."""
    line = [sys.executable, "-m", "lcrbox", "pages", f"--address={ROOM}", "--port=0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as pages:
        try:
            yield Party(pages, "", re.search(r"(http://\S+)/join", pages.stdout.readline())[1], "")
        finally:
            pages.kill()
