"""Takes the manual's pictures of the pages: `python -m tests.web.pictures`."""

import io
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from lcrbox.store import Store
from tests.family import Family
from tests.web.conftest import PHONE
from tests.web.party import party

DOCS = Path(__file__).parents[2] / "docs"
WORDS = ("--names=Gran,Ben,,Sam,Zoë,Luis", "--stake=0.25", "--first=1", f"--seed={'5' * 64}")
WIDE, LAPTOP = {"width": 1440, "height": 810}, {"width": 1280, "height": 800}
GAP = 12


def shot(page, wait=400):
    page.wait_for_timeout(wait)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(name, pictures, columns=1, shrink=1):
    pictures = [picture.reduce(shrink) for picture in pictures]
    width, height = (side + GAP for side in pictures[0].size)
    size = (columns * width - GAP, len(pictures) // columns * height - GAP)
    sheet = Image.new("RGB", size, "white")
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place % columns * width, place // columns * height))
    sheet.quantize(kmeans=2).save(DOCS / name, optimize=True)


def play_until(twin, is_there):
    """`is_there` gets each frame in which the box waits for a press."""
    while not is_there(twin.until("frame", lambda frame: frame["lamp"])):
        twin.tap()


def take(browser, night):
    tv, phone, laptop = (browser.new_page(viewport=size) for size in (WIDE, PHONE, LAPTOP))
    for page, route in ((tv, "tv"), (phone, "join")):
        page.goto(f"{night.address}/{route}?code={night.code}")
    tv.click("#allow")
    phone.fill("#name", "Maya")
    phones = [shot(phone)]
    twin = night.twin()
    phone.keyboard.press("Enter")
    show = [shot(tv, wait=1000)]

    twin.ask("set", values={"pace": "fast"})
    play_until(twin, lambda frame: frame["pot"] > 4 and frame["roller"] == 1)
    phones.append(shot(phone, wait=3000))
    laptop.goto(night.home)
    save("twin.png", [shot(laptop)])
    laptop.close()
    play_until(twin, lambda frame: frame["roller"] == 3)
    # The page flashes at first.
    phones.append(shot(phone, wait=2500))
    twin.ask("set", values={"pace": "relaxed"})
    twin.tap()
    tv.wait_for_selector("#dice .now")
    save("tv.png", [shot(tv, wait=100)])

    twin.ask("set", values={"pace": "fast"})
    play_until(twin, lambda frame: frame["beat"] == "deciding")
    twin.ask("set", values={"pace": "normal"})
    tv.wait_for_timeout(600)
    twin.tap()
    show.append(shot(tv, wait=200))
    while twin.until("frame", lambda frame: frame["lamp"] or frame["beat"] == "win")["lamp"]:
        twin.tap()
    show.append(shot(tv, wait=2000))
    phones.append(shot(phone))
    twin.ask("settle up", show=True)
    twin.ask("paid", **twin.until("status")["table"]["payments"][0])
    save("show.png", [*show, shot(tv, wait=600)], columns=2, shrink=2)
    save("phones.png", phones, columns=4)


def take_the_standings(browser, folder):
    with closing(Store(Path(folder))) as store:
        family = Family(store)
        for _ in range(10):
            family.gather(family.some_people(), stake="0.25")
            for _ in range(4):
                family.play()
    with party("--state-dir", folder) as night:
        assert night.twin().ask("set", values={"tokens": "4"}) is None
        tv = browser.new_page(viewport=WIDE)
        tv.goto(f"{night.address}/tv?code={night.code}")
        tv.click("#allow")
        slides = []
        for title in ("All time", "night by night"):
            tv.locator("#slide h2", has_text=title).wait_for(timeout=120_000)
            slides.append(shot(tv))
        save("standings-tv.png", slides, columns=2, shrink=2)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with tempfile.TemporaryDirectory() as folder, party(*WORDS, "--state-dir", folder) as night:
            take(chromium, night)
        with tempfile.TemporaryDirectory() as folder:
            take_the_standings(chromium, folder)
