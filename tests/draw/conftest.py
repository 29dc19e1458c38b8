import browsers
import pytest
from player import SPY, Player

from queens.draw.page import build_page


@pytest.fixture(
    scope="package",
    params=[
        browsers.chromium,
        pytest.param(browsers.firefox, marks=pytest.mark.slow),
        pytest.param(browsers.webkit, marks=pytest.mark.slow),
    ],
)
def browser(request):
    with browsers.started(request.param) as driver:
        yield driver


@pytest.fixture(scope="package")
def page_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "page.html"
    path.write_text(build_page().replace("<title>", f"{SPY}<title>"), encoding="utf-8")
    return path


@pytest.fixture
def player(browser, page_file):
    """An error in the page, or a request for anything else, fails the test."""
    yield (player := Player(browser, page_file))
    assert player.trouble() == []
