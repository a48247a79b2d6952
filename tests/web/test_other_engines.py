"""A night on all three pages in Firefox and in WebKit, which are driven by WebDriver."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.party import party
from tests.web.test_show import GAME, play_a_game

pytestmark = pytest.mark.slow
MISFITS = (Path(__file__).parent / "misfits.js").read_text("utf-8")
# WebKit's driver reads no text in an element that hides its overflow.
FIND = """return [...document.querySelectorAll(arguments[0])].find((part) =>
  part.checkVisibility() && part.textContent.includes(arguments[1]))"""
LIMITS = {"scrolls": True, "smallestText": 7, "smallestTarget": 0}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


def firefox(closing):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(closing):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    driver = program("WebKitWebDriver")
    line = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    screen = closing.enter_context(subprocess.Popen(line, stdout=subprocess.PIPE, text=True))
    closing.callback(screen.terminate)
    display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    service = webdriver.WebKitGTKService(driver, env=os.environ | display)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Browser:
    def __init__(self, driver):
        self.driver = driver
        self._wait = WebDriverWait(driver, 60, 0.1, ignored_exceptions=[WebDriverException])

    def open(self, address, width, height):
        self.driver.set_window_size(width, height)
        self.driver.get(address)

    def shows(self, selector, text):
        def find(driver):
            return driver.execute_script(FIND, selector, text)

        return self._wait.until(find, f"no {text!r} in {selector}")

    def click(self, selector, text=""):
        self._wait.until_not(lambda driver: driver.find_elements(By.CSS_SELECTOR, ".cover"))
        self._wait.until(lambda _: self.shows(selector, text).click() or True, f"no {selector}")

    def enter(self, selector, text):
        self.click(selector)
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(text, Keys.ENTER)

    def misfits(self):
        script = f"const check = {MISFITS}; check(arguments[0]).then(arguments[1]);"
        return self.driver.execute_async_script(script, LIMITS)


@pytest.fixture(params=[firefox, webkit])
def engine(request):
    with ExitStack() as closing:
        yield Browser(closing.enter_context(request.param(closing)))


def test_a_night_for_money_on_the_phone_the_tv_and_the_twin(engine):
    with party("--names=Ann,Ben,Cy", *GAME) as night:
        twin = night.twin()
        engine.open(f"{night.address}/join", 500, 800)
        engine.enter("#code", night.code)
        engine.click("#unclaimed button", "Ann")
        engine.click("#be-host")
        twin.say_yes_to_a_host()
        engine.click("#start", "Start the game")
        engine.click("#roll", "Roll")
        engine.shows("#title", "Ben to roll")
        engine.driver.refresh()
        engine.shows("#me", "Ann")
        twin.catch_up()
        play_a_game(twin)
        engine.shows("#title", "You win!")
        engine.click("#payments button.paid", "Paid")
        engine.shows("#payments", "Ben paid Ann $3")
        engine.click("#payments .whole-night button", "Forgive all")
        engine.click("dialog > div:not([style*=none]) button", "Yes")
        engine.shows("#balance", "Nothing is left to pay")
        engine.click("#settle-up", "Settle up on the TV")
        assert not engine.misfits()

        engine.open(f"{night.address}/tv", 1280, 800)
        engine.shows("#bills", "Ann forgave Cy $3")
        twin.ask("settle up", show=False)
        engine.shows("#scores", "+$6")
        assert not engine.misfits()

        engine.open(night.home, 1280, 800)
        engine.click("#drawers summary", "People")
        engine.enter("#names", "Di")
        engine.shows("#scores", "Di")
        engine.click("#button.lit", "Start")
        engine.click("#button.lit", "Roll")
        engine.click("#show-log")
        engine.shows("#rolls", "Ann rolled")
        assert not engine.misfits()
