"""Runs inside the virtual machine: `phone.py LINK [TURNS]` joins as whoever is to roll, and rolls.

It prints what it met on the way. For each further turn it is another phone, and all stay on.
"""

import http.client
import json
import sys
from urllib.parse import parse_qs, urlsplit

from websockets.sync.client import connect

PATIENCE = 120
ANSWERS = {"settle": "later", "too few": "yes", "same person": "same"}
link = urlsplit(sys.argv[1])
CODE = parse_qs(link.query)["code"][0]


def status_of(path):
    browser = http.client.HTTPConnection(link.netloc, timeout=PATIENCE)
    browser.request("GET", path)
    return browser.getresponse().status


class Phone:
    def __init__(self, code, key=""):
        self.socket = connect(f"ws://{link.netloc}/table", open_timeout=PATIENCE, max_queue=None)
        self.socket, self.latest = self.socket.__enter__(), {}
        self.send(type="hello", page="join", code=code, key=key)
        reply = self.hear_one_of("welcome", "refused")
        self.verdict = reply["type"]

    def ask(self, kind, **more):
        """As a page does, it sends the request again with the answer to each question."""
        answers = {}
        while True:
            self.send(type=kind, answers=answers, **more)
            reply = self.hear_one_of("done", "error", "question")
            if reply["type"] != "question":
                return reply.get("text", reply["type"])
            answers[reply["id"]] = ANSWERS[reply["about"]]

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def hear_one_of(self, *kinds):
        while (message := self.hear())["type"] not in kinds:
            pass
        return message

    def hear(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.latest[message["type"]] = message
        return message

    def next_turn(self, after=-1):
        while (now := self.latest.get("now", {})).get("scene") != "roll" or now["turn"] <= after:
            self.hear()
        return now


def main(turns):
    met = {path: status_of(path) for path in ("/", "/ws", "/join", "/tv")}
    phones = [Phone("0")]
    met |= {"wrong code": phones[0].verdict, "answers": []}
    for name in ("Maya", "Ben", "Cy", "Di")[:turns]:
        phones.append(phone := Phone(CODE))
        now = phone.next_turn()
        joined = phone.ask("join", name=name, id=now["seats"][now["roller"] - 1])
        met["answers"] += [phone.verdict, joined, phone.ask("roll", turn=now["turn"])]
        phone.next_turn(after=now["turn"])
    for phone in phones:
        phone.socket.close()
    print(json.dumps(met))


if __name__ == "__main__":
    main(int(sys.argv[2]) if sys.argv[2:] else 1)
