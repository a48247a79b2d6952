"""Real pages, wired to a table on the jumping clock, so that any state can be held still."""

import json

from lcrbox.commands import Command, Sender
from lcrbox.show.language import speaking
from lcrbox.web import messages, readings
from lcrbox.web.auth import Auth, Rights
from lcrbox.web.latest import ORDER, Latest
from lcrbox.web.views import twin
from lcrbox.web.views.changes import Changes

SOCKET = """
let replies = Promise.resolve();
window.answered = async () => {
  for (let last; last !== replies;) await (last = replies).then(() => new Promise(setTimeout));
};
window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  constructor() {
    window.tell = (lines) => lines.forEach((data) => this.onmessage?.({ data }));
  }
  send(text) {
    if (text.includes('"ping"')) tell(['{"type": "pong"}']);
    else replies = replies.then(() => askTheBox(text)).then(tell);
  }
  close() {}
};
"""


class Wires:
    """Does the work of the link and the pages' service, with no threads or sockets."""

    def __init__(self, table):
        self.table = table
        self._changes = Changes(lambda: table.state.now.layers, lambda: table.state.now.guests)
        self._latest = Latest()
        self._auth = Auth()

    def for_a_guest(self, key, is_tv):
        for kind, text in self._changes.since_last(self.table.showing).items():
            if kind == "auth":
                line = json.loads(text)
                self._auth.update(Rights(*(line[name] for name in Rights._fields)))
            else:
                self._latest.update(kind, text)
        reader = self._auth.reader(key, is_tv)
        lines = {kind: self._latest.version(kind, reader, self._auth.rights.code) for kind in ORDER}
        return {"welcome": json.dumps({"type": "welcome", "key": key}), **lines}

    def for_the_twin(self):
        showing, now = self.table.showing, self.table.state.now
        with speaking(showing.settings.language):
            status = twin.status(showing, now.layers, now.guests)
            told = [status, twin.frame(self.table.frame, showing)]
        return {message["type"]: json.dumps(message) for message in told}

    def answer(self, text, sender, key):
        message, replies = json.loads(text), []
        request, answers = messages.request_in(message), messages.answers_in(message)
        self.table.loop.send(Command(sender, request, replies.append, key, answers))
        self.table.loop.turn(0)
        return readings.answer(replies[0], stored=None)


class WiredPage:
    """`route` is the page's own, and `key` is a phone's."""

    def __init__(self, page, home, route, key=""):
        self.page, self.route, self.key = page, route, key
        self.wires = None
        self._sent = {}
        page.add_init_script(f"{{ {SOCKET} }}")
        page.expose_function("askTheBox", self._answer)
        page.goto(f"{home}/{route}")

    def catch_up(self):
        self.page.evaluate("(lines) => tell(lines)", self._news())

    def _news(self):
        if self.route == "twin":
            lines = self.wires.for_the_twin()
        else:
            lines = self.wires.for_a_guest(self.key, is_tv=self.route == "tv")
        news = [text for kind, text in lines.items() if text and text != self._sent.get(kind)]
        self._sent = lines
        return news

    def _answer(self, text):
        sender = Sender.TWIN if self.route == "twin" else Sender.PHONE
        reply = self.wires.answer(text, sender, self.key)
        return [*self._news(), reply]
