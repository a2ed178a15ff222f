"""A game of each family and a lesson, in Firefox and in WebKit, pressed with a real pointer."""

import os
import random
import shutil
import subprocess
from contextlib import contextmanager
from glob import glob

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import errors
from tests.browser.lab import REACHABLE, TARGETS
from tests.browser.visitor import served
from tests.skips import needed

pytestmark = [pytest.mark.slow, pytest.mark.browser]
MINI_BROWSERS = glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")
# WebDriver reports no errors, so the page keeps them until they are asked for.
ERRORS = """if (!window.thrown) {
        window.thrown = [];
        addEventListener('error', (event) => thrown.push(`${event.message} ${event.error?.stack}`));
        addEventListener('unhandledrejection', ({reason}) => thrown.push(`${reason} ${reason?.stack}`));
    }
    return thrown.splice(0)"""
IDLE = "return !document.querySelector('.tw-root[data-waiting], .tw-game[data-automatic]')"
FIND = """const [within, selector, words] = arguments;
    return [...(within ?? document).querySelectorAll(selector)]
        .find((node) => node.getClientRects().length && node.textContent.includes(words))"""
SET = """const [node, value] = arguments;
    node.value = value;
    node.dispatchEvent(new Event('change', {bubbles: true}))"""


def program(package, *names):
    found = next(filter(None, map(shutil.which, names or [package])), None)
    return needed(found, f"Install {package}, to play in Firefox and WebKit.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("Firefox", "firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("webkit2gtk-driver", "MiniBrowser", *MINI_BROWSERS)
    options.add_argument("--automation")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(
                program("webkit2gtk-driver", "WebKitWebDriver"), env=env
            )
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


class Browser:
    def __init__(self, driver):
        self.driver, self.rng = driver, random.Random(1)

    def until(self, condition):
        errors.uncaught += self.driver.execute_script(ERRORS)
        found = WebDriverWait(self.driver, 120, 0.02).until(lambda _: condition())
        errors.uncaught += self.driver.execute_script(ERRORS)
        return found

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector, words="", within=None):
        return self.until(lambda: self.driver.execute_script(FIND, within, selector, words))

    def click(self, node):
        reachable = f"return ({REACHABLE})(...arguments)"
        x, y = self.until(lambda: self.driver.execute_script(reachable, node))
        pointer = ActionBuilder(self.driver, duration=0)
        pointer.pointer_action.move_to_location(round(x), round(y)).click()
        pointer.perform()
        self.until(lambda: self.driver.execute_script(IDLE))

    def press(self, words, within=None):
        self.click(self.one("button.tw-button", words, within))

    def set(self, selector, value):
        self.driver.execute_script(SET, self.one(selector), value)


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request):
    with request.param() as driver:
        driver.set_window_size(1100, 900)
        yield Browser(driver)


@pytest.fixture(scope="module")
def lobby(tmp_path_factory):
    with served(tmp_path_factory.mktemp("lobby"), "--lobby") as (address, _):
        yield address


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    with served(tmp_path_factory.mktemp("lesson"), "--lesson", "2") as (address, _):
        yield address


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("goose", {"squares": "20"}),
        ("wolf_and_sheep", {"size": "0"}),
        ("polignac", {"target": "1"}),
        ("zanzibar", {"rounds": "1"}),
    ],
)
def test_a_game_is_played_to_its_end(browser, lobby, game, options):
    browser.driver.get(lobby)
    browser.one(".tw-root")
    browser.driver.execute_script("sessionStorage.clear()")  # or the tab returns to its last game
    browser.driver.refresh()
    browser.click(browser.one(f"[data-game={game}]"))
    for name, value in options.items():
        browser.set(f".tw-setup [name={name}]", value)
    browser.click(browser.one(".tw-start"))
    browser.click(browser.one("[aria-label=Menu]"))
    browser.set("[aria-label=Speed]", "instant")
    browser.press("Close")
    board = browser.one(".tw-layers").rect
    assert board["width"] > 400
    assert board["y"] + board["height"] < browser.driver.execute_script("return innerHeight")
    for _ in range(600):
        if browser.all(".tw-game[data-over]"):
            break
        browser.click(browser.rng.choice(browser.all(TARGETS)))
    browser.one(".tw-status", "win")
    browser.press("Review")
    browser.one(".tw-timeline polyline")


def test_a_lesson(browser, lesson):
    browser.driver.get(lesson)
    browser.press("Join")
    browser.press("Next")
    guess = browser.one("[data-kind=question]", "Which sum would")
    browser.press("7", guess)
    browser.one(".tw-feedback", "noted", guess)
    browser.press("Next")
    browser.click(browser.one("[data-move=throw]"))
    browser.one(".tw-log", "throws")
    browser.press("Next")
    throws = browser.one("[data-kind=experiment]")
    browser.press("10 times", throws)
    browser.press("Next")
    browser.one("[data-kind=pool] .tw-legend", "10 trials")
    browser.click(browser.one("[title='Work it out']"))
    ear = browser.one("[data-kind=question]", "for an ear")
    browser.one("input", "", ear).send_keys("1/6")
    browser.press("Check", ear)
    browser.one("[data-verdict=right]", "", ear)
    browser.driver.refresh()
    browser.click(browser.one("[title=Experiment]"))
    browser.one("[data-kind=experiment] .tw-legend", "10 trials")
