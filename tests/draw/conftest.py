import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

BROWSERS = "chromium", "chromium-browser", "google-chrome"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        candidates = (
            os.environ.get("QUEENS_BROWSER"),
            *BROWSERS,
            playwright.chromium.executable_path,
        )
        if not (found := next(filter(None, map(shutil.which, filter(None, candidates))), None)):
            give_up = pytest.fail if os.environ.get("QUEENS_REQUIRE_BROWSER") else pytest.skip
            give_up("no Chromium was found: install it, or name it in QUEENS_BROWSER")
        yield playwright.chromium.launch(executable_path=found)
