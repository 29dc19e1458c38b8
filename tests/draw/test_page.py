"""The page as a game. `browser` runs each test in Chromium, and as a slow test in the others."""

from itertools import combinations
from random import Random

import plainly
import pytest
from selenium.webdriver import Keys

import queens
from queens.draw.page import build_page

STUCK = "a8", "c7", "e6", "b5", "d4"


def named(squares, n):
    return {f"{chr(97 + column)}{n - row}" for row, column in squares}


def fragment_of(squares, n):
    return f"#{n}:{','.join(sorted(named(squares, n)))}"


def test_the_page_is_small():
    assert len(build_page(12).encode()) < 300_000


def test_taps_place_and_remove_queens(player):
    player.open()
    assert "Tap a square" in player.text()
    player.tap("b4")
    assert "Blue squares are under attack" in player.text()
    player.tap("d5")
    assert player.text("#detail") == "2 solutions still possible."
    assert player.fragment() == "#8:b4,d5"
    player.tap("g2")
    assert player.marked("conflict") == {"d5", "g2"}
    assert "the 2 red queens are under attack" in player.text()
    assert player.each("#board .conflict svg", "getComputedStyle(it).fill")[0] == "rgb(196, 33, 28)"
    player.tap("d5")
    assert (player.marked(), player.marked("conflict")) == ({"b4", "g2"}, set())
    player.press("Clear")
    assert player.marked() == set()
    player.press("Undo", "Undo", "Undo")
    assert player.marked() == {"b4", "d5"}


def test_it_agrees_with_the_library(player):
    player.open()
    rng = Random(0)
    for n in [*range(1, 13)] * 2:
        board = queens.Board(n, rng.sample(plainly.squares(n), min(n, rng.randint(1, 3))))
        player.follow(fragment_of(board.queens, n))
        assert player.each("#size", "it.value") == [str(n)]
        if not board.is_solved():
            if queens.count(n):
                possible = queens.count_completions(board)
                assert player.text("#detail").startswith(f"{possible:,} solution")
                assert ("Dead end" in player.text()) == (possible == 0)
            assert player.marked("attacked") == named(set(board.attacked()) - set(board.queens), n)
        assert player.marked("conflict") == named(board.conflicts(), n)


@pytest.mark.parametrize(
    ("n", "number", "name", "meaning"),
    [
        (8, 10, "10 of 12 (half turn)", "180°"),
        (5, 2, "2 of 2 (quarter turn)", "90°"),
        (12, 1444, "1,444 of 1,787 (no symmetry)", "8 images"),
    ],
)
def test_a_solved_board_shows_its_fundamental_solution(player, n, number, name, meaning):
    images = queens.orbit(queens.fundamental_solutions(n)[number - 1])
    player.open(fragment_of(enumerate(images[-1]), n))
    assert player.text("#message") == f"Solved! This is fundamental solution {name}."
    assert meaning in player.text("#family")
    columns = "[...it.querySelectorAll('use')].map((u) => [u.y.baseVal.value, u.x.baseVal.value])"
    drawn = [[column for _, column in sorted(it)] for it in player.each("#images svg", columns)]
    assert (drawn[0], sorted(drawn)) == (images[-1].tolist(), images.tolist())
    player.press("Clear")
    assert not player.find("#family").is_displayed()


def test_hints_and_solutions_keep_the_players_queens(player):
    player.open("#12:b4,d5")
    player.press("Hint")
    hinted = player.marked()
    assert len(hinted) == 3
    assert hinted > {"b4", "d5"}
    player.press("Show a solution")
    assert player.marked() > hinted
    assert player.text("#message").startswith("Solved!")


def test_a_dead_end_is_announced_for_as_long_as_it_lasts(player):
    player.open()
    player.tap(*STUCK)
    assert "Dead end" in player.text()
    player.press("Undo")
    assert "Dead end" in player.text()
    player.tap("d4")
    player.press("Hint")
    assert (player.marked(), player.marked("lift")) == (set(STUCK), {"a8", "e6"})
    assert "Dead end. Lift a8 and e6" in player.text()
    player.press("Lift 2 queens")
    assert (player.marked(), player.marked("lift")) == ({"c7", "b5", "d4"}, set())
    assert "Dead end" not in player.text()
    player.press("Undo")
    assert (player.marked(), "Dead end" in player.text()) == (set(STUCK), True)


def test_no_fewer_queens_will_do_than_a_hint_marks(player):
    player.open()
    rng = Random(1)
    for n in 4, 6, 7, 8:
        placed = rng.sample(plainly.squares(n), n + 1)
        player.follow(fragment_of(placed, n))
        player.press("Hint")
        lifted = player.marked("lift")
        kept = [queen for queen in placed if not named([queen], n) <= lifted]
        assert queens.count_completions(queens.Board(n, kept))
        for more in combinations(placed, len(kept) + 1):
            assert not queens.count_completions(queens.Board(n, more))


def test_what_cannot_be_done_is_said(player):
    player.open("#4:a1")
    player.press("Show a solution")
    assert "Dead end. Lift a1" in player.text()
    assert player.marked() == {"a1"}
    for n in 2, 3:
        player.choose_size(n)
        assert "has no solution" in player.text()
        player.tap("a1")
        player.press("Hint", "Show a solution")
        assert ("has no solution" in player.text(), player.marked()) == (True, {"a1"})


def test_an_address_that_cannot_be_read_says_why_and_keeps_the_game(player):
    player.open("#8:b4,d9")
    assert "“d9” is off the 8" in player.text()
    assert (len(player.each("#board button", "1")), player.marked()) == (64, set())
    player.tap("c3")
    for fragment, cause in {
        "#13:a1": "“13” is not a size from 1 to 12",
        "#0": "“0” is not a size",
        "#8:i1": "“i1” is off",
        "#6:a7": "“a7” is off the 6",
        "#8:a0": "“a0” is off",
        "#8:a1,A1": "“A1” comes twice",
        "#8:a1,queen": "“queen” is not a square",
        "#%": "“%” is not a size",
        "#<img src=x onerror=y>": "“<img src=x…”",
    }.items():
        player.follow(fragment)
        assert cause in player.text()
        assert (player.marked(), player.fragment()) == ({"c3"}, "#8:c3")


def test_addresses_as_people_pass_them_on(player):
    player.open("#8%3Ab4%2Cd5")
    assert player.marked() == {"b4", "d5"}
    for fragment in "#8:b4,d5.", "#8:B4,D5", "#8:b4, d5", "#8: b4 d5,", "#8:b4;d5).":
        player.follow("#8:")
        assert player.marked() == set()
        player.follow(fragment)
        assert (player.marked(), player.fragment()) == ({"b4", "d5"}, "#8:b4,d5")


def test_each_size_keeps_its_game(player):
    player.open("#8:b4")
    player.tap("d5")
    player.choose_size(5)
    assert player.marked() == set()
    player.tap("a1")
    player.driver.refresh()
    player.choose_size(8)
    assert player.marked() == {"b4", "d5"}
    player.press("Undo")
    assert player.marked() == {"b4"}
    player.follow("#5")
    assert player.marked() == {"a1"}


def test_the_focus_stays_on_the_board_when_back_changes_its_size(player):
    player.open("#5:")
    player.follow("#8:")
    player.tap("h7")
    player.go_back()
    assert player.focused() == "e4, free"
    player.type(Keys.LEFT, Keys.SPACE)
    assert player.marked() == {"d4"}


def test_by_keyboard_and_screen_reader(player):
    player.open("#4")
    player.run("document.getElementById('size').focus()")
    player.type(Keys.TAB, Keys.UP, Keys.RIGHT, Keys.SPACE, Keys.END, Keys.DOWN, Keys.ENTER)
    assert player.marked() == {"b4", "d3"}
    player.type(Keys.TAB)
    assert player.focused() == "Hint"
    cell = player.find("[role=grid][aria-label=Board] [role=row]:nth-child(2) > :last-child button")
    assert cell.accessible_name == "d3, queen"
    assert "Queen on d3. 2 of 4 queens placed." in player.text("[role=status]")


def test_light_and_dark(player):
    player.open()
    brightness = "return Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    light = player.run(brightness)
    # WebDriver cannot set the preference, so the rule that asks for it is made to apply.
    player.run("""
        const asks = (rule) => rule.conditionText === "(prefers-color-scheme: dark)";
        [...document.styleSheets[0].cssRules].find(asks).media.mediaText = "all";
    """)
    assert player.run(brightness) < 50 < 200 < light
