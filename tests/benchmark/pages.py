"""Measures the box with a ring, the voice, and 60 phones and a TV on its pages.

Then it measures the pages themselves in Chromium: the TV's frames, and a phone's bytes.
"""

import json
import logging
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.benchmark import crowd, live
from tests.voice.cards import Cards
from tests.web.party import party, service

CODE = "271828"
EVERYTHING = f'guests = "network"\nvoice = true\n{live.RING}'
TV = {"width": 1920, "height": 1080}
SECONDS, THROTTLE, LEAST_SHARE, MOST_BYTES = 30, 4, 0.9, 150_000
BARE_PAGE = """<style>
  div { width: 200px; height: 200px; background: red; animation: move 1s infinite alternate; }
  @keyframes move { to { transform: translate(1500px, 700px); } }
</style><div></div>"""
COUNT_FRAMES = """() => {
  window.drawn = 0;
  window.since = performance.now();
  const count = () => requestAnimationFrame(() => count(drawn++));
  count();
}"""


def frames_a_second(page, meanwhile):
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    page.evaluate(COUNT_FRAMES)
    meanwhile()
    return page.evaluate("1000 * drawn / (performance.now() - since)")


def tv_rate(browser, seats):
    """With one token each, the time holds more beats than a usual game's does."""
    words = (f"--players={seats}", "--tokens=1", "--stake=0.25", f"--seed={'5' * 64}")
    with (
        tempfile.TemporaryDirectory() as folder,
        party(*words, "--first=1", "--state-dir", folder) as night,
        browser.new_page(viewport=TV) as tv,
    ):
        tv.goto(f"{night.address}/tv?code={night.code}")
        tv.click("#allow")
        twin = night.twin()

        def play():
            end = time.monotonic() + SECONDS
            while time.monotonic() < end:
                twin.tap()
            twin.close()

        return frames_a_second(tv, play)


def bytes_to_join(browser):
    """Count every response with its headers, and every message, until Join can be pressed."""
    with (
        tempfile.TemporaryDirectory() as folder,
        party("--players=40", "--state-dir", folder) as night,
        browser.new_page() as phone,
    ):
        sizes, session = [], phone.context.new_cdp_session(phone)
        session.on("Network.loadingFinished", lambda got: sizes.append(got["encodedDataLength"]))
        session.on(
            "Network.webSocketFrameReceived",
            lambda got: sizes.append(len(got["response"]["payloadData"].encode())),
        )
        session.send("Network.enable")
        phone.goto(f"{night.address}/join?code={night.code}", wait_until="networkidle")
        phone.get_by_role("button", name="Join").wait_for()
        return sum(sizes)


def browser_rows():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for seats in (12, 40):
            with browser.new_page(viewport=TV) as page:
                page.set_content(BARE_PAGE)
                bare = frames_a_second(page, lambda: time.sleep(SECONDS / 4))
            rate = tv_rate(browser, seats)
            name = f"The TV's frames a second at {seats} seats, CPU slowed {THROTTLE} times"
            cell = f"{rate:.1f} ({rate / bare:.0%})"
            yield name, f"{bare:.1f}", cell, f"{LEAST_SHARE:.0%}", rate >= LEAST_SHARE * bare
        size = bytes_to_join(browser)
    name = "What a phone loads before it can join, at 40 seats"
    yield name, "", f"{size / 1e3:.0f} kB", f"{MOST_BYTES / 1e3:.0f} kB", size <= MOST_BYTES


def at_a_party(night):
    def person(bench, frames):
        line = [sys.executable, crowd.__file__, night.address, CODE]
        with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as guests:
            guests.stdout.readline()
            first = len(frames)
            presses = live.latencies(bench, frames)
            had = json.loads(guests.communicate()[0])
        shown = zip(pairwise(frames[first:]), bench.shown_at[first + 1 :], strict=False)
        # Dice that land cause a full redraw.
        landed = [at for ((_, one), (_, other)), at in shown if one.redraws != other.redraws]
        assert {len(pages) for pages in had} == {crowd.PHONES + 1}
        return presses, [max(pages) - at for at, pages in zip(landed, had, strict=False)]

    return live.session(person, "fast", settings=EVERYTHING, players=crowd.PHONES)


def measure():
    logging.disable(logging.INFO)
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        Cards(Path(folder), monkeypatch)
        monkeypatch.setenv("LCRBOX_PAGES", f"{folder}/pages")
        monkeypatch.setattr("lcrbox.cli.box.draw_code", lambda: CODE)
        with service() as night:
            presses, rolls = at_a_party(night)
    yield from live.press_rows(", with everything on", presses)
    worst, most = statistics.quantiles(rolls, n=100)[-1], 2 * live.STOCK_FRAME
    cell = f"{worst * 1e3:.1f} ms (median {statistics.median(rolls) * 1e3:.1f})"
    name = "A roll on the screen to the last of 61 pages: 99th percentile"
    yield name, f"{live.STOCK_FRAME * 1e3:.1f} ms", cell, f"{most * 1e3:.0f} ms", worst <= most
    yield from browser_rows()
