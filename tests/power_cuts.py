"""Kills `lcrbox run` again and again, and prints each roll that it had shown by then.

Each life is a fork of this process, which saves loading the libraries 200 times.
"""

import json
import os
import random
import select
import signal
import sys
import threading
import time

from lcrbox.cli import main, run  # noqa: F401 - loaded once, before the forks
from lcrbox.loop import Loop
from lcrbox.pi.devices import panel  # noqa: F401
from lcrbox.scenes.table import Landed, TokenMoves
from lcrbox.settings import pace
from lcrbox.show import words
from tests.pins import Bench

PATIENCE_SECONDS = 10


def live(folder, ready, shows_a_roll_first):
    def say_ready():
        if unsaid:
            os.write(ready, unsaid.pop())

    def start(loop, session, show):
        def show_and_tell(showing):
            show(showing)
            if isinstance(showing.scene, Landed | TokenMoves):
                seen = [
                    session.now.latest.number,
                    session.now.latest.rolls + 1,
                    words.said(showing),
                ]
                os.write(1, json.dumps(seen).encode() + b"\n")
                say_ready()

        real_start(loop, session, show_and_tell)
        threading.Thread(target=mash).start()
        if not shows_a_roll_first:
            say_ready()

    def mash():
        while True:
            bench.press(0.025)
            time.sleep(0.03)

    unsaid = [b"!"]
    bench, real_start, Loop.start = Bench(setattr), Loop.start, start
    # So quick that most of the time goes on commits, and most cuts land in one.
    pace.PACES["fast"] = pace.Pace(*[0.002] * len(pace.Pace._fields))
    main(["run", "--state-dir", folder, "--players=4", "--computers=2,3,4", "--pace=fast"])


if __name__ == "__main__":
    moments = random.Random(2026)
    for life in range(int(sys.argv[2])):
        waiting, ready = os.pipe()
        if not (child := os.fork()):
            # However slow the machine is, some lives must get as far as a roll.
            live(sys.argv[1], ready, shows_a_roll_first=life % 3 == 0)
            os._exit(1)
        os.close(ready)
        # On a busy machine the taps may run together into a hold, and then no roll comes.
        if select.select([waiting], [], [], PATIENCE_SECONDS)[0]:
            assert os.read(waiting, 1), "the box did not come back"
        else:
            assert life % 3 == 0, "the box did not start"
        os.close(waiting)
        time.sleep(moments.uniform(0.02, 0.18))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
