import re
from random import Random

import plainly
import pytest
from playwright.sync_api import expect

import queens
from queens.draw.page import build_page


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "page.html"
    path.write_text(build_page(), encoding="utf-8")
    return path.as_uri()


@pytest.fixture
def visit(browser, address):
    """Opens the page. An error in it, or a request for anything else, fails the test."""
    contexts, trouble = [], []

    def open_at(fragment="", **device):
        contexts.append(browser.new_context(offline=True, **device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda r: r.url.startswith(address) or trouble.append(r.url))
        page.goto(address + fragment)
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert not trouble


def square(page, name):
    return page.locator(f'#board button[aria-label^="{name},"]')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def names(page, look):
    labels = page.eval_on_selector_all(f"#board .{look}", "all => all.map(b => b.ariaLabel)")
    return {label.split(",")[0] for label in labels}


def named(squares, n):
    return {f"{chr(97 + column)}{n - row}" for row, column in squares}


def test_the_page_is_small():
    assert len(build_page(12).encode()) < 300_000


def test_taps_place_and_remove_queens(visit):
    page = visit()
    for name in "b4", "d5":
        square(page, name).click()
    assert page.inner_text("#possible") == "2 solutions still possible"
    assert page.url.endswith("#8:b4,d5")
    square(page, "g2").click()
    assert names(page, "conflict") == {"d5", "g2"}
    expect(square(page, "g2").locator("svg")).to_have_css("fill", "rgb(196, 33, 28)")
    square(page, "d5").click()
    assert (names(page, "queen"), names(page, "conflict")) == ({"b4", "g2"}, set())
    press(page, "Clear")
    assert names(page, "queen") == set()
    for _ in range(3):
        press(page, "Undo")
    assert names(page, "queen") == {"b4", "d5"}


def test_it_agrees_with_the_library(visit, address):
    page, rng = visit(), Random(0)
    for n in [*range(1, 13)] * 2:
        board = queens.Board(n, rng.sample(plainly.squares(n), min(n, rng.randint(0, 3))))
        page.goto(f"{address}#{n}:{','.join(named(board.queens, n))}")
        expect(page.locator("#size")).to_have_value(str(n))
        if not board.is_solved():
            expect(page.locator("#possible")).to_contain_text(
                re.compile(f"^{queens.count_completions(board):,} solution")
            )
            assert names(page, "attacked") == named(set(board.attacked()) - set(board.queens), n)
        assert names(page, "conflict") == named(board.conflicts(), n)


def test_a_solved_board_names_its_fundamental_solution(visit):
    solution = queens.orbit(queens.fundamental_solutions(8)[9])[-1]
    page = visit(f"#8:{','.join(named(enumerate(solution), 8))}")
    assert (
        page.inner_text("#message") == "Solved! This is fundamental solution 10 of 12 (half turn)."
    )


def test_hints_and_solutions_keep_the_players_queens(visit):
    page = visit("#12:b4,d5")
    press(page, "Hint")
    hinted = names(page, "queen")
    assert len(hinted) == 3
    assert hinted > {"b4", "d5"}
    press(page, "Show a solution")
    assert names(page, "queen") > hinted
    assert page.inner_text("#message").startswith("Solved!")


@pytest.mark.parametrize("button", ["Hint", "Show a solution"])
def test_what_cannot_be_done_is_said(visit, button):
    page = visit("#4:a1")
    press(page, button)
    assert "cannot be completed" in page.inner_text("#message")
    assert names(page, "queen") == {"a1"}
    for size in "2", "3":
        page.select_option("#size", size)
        press(page, button)
        assert "has no solution" in page.inner_text("#message")


@pytest.mark.parametrize(
    "fragment",
    ["#13:a1", "#0", "#8:i1", "#8:a9", "#8:a0", "#8:a1,a1", "#8:a1,", "#%", "#<img src=x>"],
)
def test_a_malformed_fragment_gives_an_empty_board(visit, fragment):
    page = visit(fragment)
    assert (page.locator("#board button").count(), names(page, "queen")) == (64, set())


def test_watching_the_whole_search(visit):
    page = visit("#8:b4")
    press(page, "Watch the search")
    press(page, "Pause")
    placed = int(page.inner_text("#placed"))
    page.wait_for_timeout(300)
    assert int(page.inner_text("#placed")) == placed
    press(page, "One step")
    assert int(page.inner_text("#placed")) + len(names(page, "queen")) != 2 * placed
    page.get_by_label("Speed").press("End")
    press(page, "Resume")
    expect(page.locator("#message")).to_contain_text("The search is over")
    assert (page.inner_text("#placed"), page.inner_text("#found")) == ("2,056", "92")
    press(page, "Back to my board")
    assert names(page, "queen") == {"b4"}


def test_by_keyboard_and_screen_reader(visit):
    page = visit("#4")
    for key in "Tab", "ArrowUp", "ArrowRight", "Space", "End", "ArrowDown", "Enter":
        page.keyboard.press(key)
    assert names(page, "queen") == {"b4", "d3"}
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Hint")).to_be_focused()
    second_row = page.get_by_role("grid", name="Board").get_by_role("row").nth(1)
    expect(second_row.get_by_role("gridcell").last).to_have_accessible_name("d3, queen")
    expect(page.get_by_role("status")).to_contain_text("Queen on d3. 2 of 4 queens placed.")


def test_by_touch_on_a_phone(visit):
    page = visit("#12", viewport={"width": 320, "height": 640}, has_touch=True, is_mobile=True)
    square(page, "l1").tap()
    assert names(page, "queen") == {"l1"}
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_light_and_dark(visit):
    brightness = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    light, dark = (visit(color_scheme=name).evaluate(brightness) for name in ("light", "dark"))
    assert dark < 50 < 200 < light
