"""Starts Chromium, Firefox or WebKit through WebDriver, so that one set of tests serves all three.

Each driver is looked for on the PATH, and nothing is downloaded.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver

WINDOW = 1280, 1000


def installed(*names):
    """The first of these programs on the PATH. Without any, the test is skipped, or fails in CI."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    give_up = pytest.fail if os.environ.get("QUEENS_REQUIRE_BROWSER") else pytest.skip
    return give_up(f"{' or '.join(names)} is not installed")


def chromium(_):
    options = webdriver.ChromeOptions()
    options.binary_location = installed("chromium", "chromium-browser", "google-chrome")
    for argument in "--headless", "--no-sandbox", "--disable-dev-shm-usage":  # as containers need
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(installed("chromedriver")))


def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


def webkit(cleanup):
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    driver, size = installed("WebKitWebDriver"), "{}x{}x24".format(*WINDOW)
    command = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", size]
    screen = cleanup.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    cleanup.callback(screen.terminate)
    display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver, env=os.environ | display))


@contextmanager
def started(start):
    with ExitStack() as cleanup, start(cleanup) as driver:
        driver.set_window_size(*WINDOW)
        yield driver
