import time

from selenium.webdriver import Keys

import queens


def counters(player):
    return player.text("#tried"), player.text("#found")


def columns(player):
    return [ord(name[0]) - 97 for name in sorted(player.marked(), key=lambda name: -int(name[1:]))]


def test_watching_the_whole_search(player):
    player.open("#8:b4")
    player.press("Watch the search", "Pause")
    paused, on_board = counters(player), len(player.marked())
    time.sleep(0.2)
    assert counters(player) == paused
    player.press("One step")
    assert abs(len(player.marked()) - on_board) == 1
    assert player.text("#pace") == "15 steps a second"
    player.find("#speed").send_keys(Keys.END)
    assert player.text("#pace") == "Top speed, no stops"
    player.press("Resume")
    player.wait_until(lambda: "The search is over" in player.text())
    assert (counters(player), player.marked()) == (("2,056", "92"), {"b4"})
    player.tap("h1")
    assert (player.marked(), player.button("Hint").is_displayed()) == ({"b4"}, True)


def test_each_solution_is_held_and_announced(player):
    solutions = queens.solutions(8).tolist()
    player.open()
    player.press("Watch the search")
    player.find("#speed").send_keys(Keys.RIGHT, Keys.RIGHT)
    player.wait_until(lambda: "Found solution 1 of 92" in player.text("[role=status]"))
    time.sleep(0.2)
    assert (columns(player), counters(player)) == (solutions[0], ("113", "1"))
    player.press("Next solution")
    assert (columns(player), "solution 2 of 92" in player.text()) == (solutions[1], True)
    player.press("Resume")
    player.wait_until(lambda: "solution 3 of 92" in player.text())
    assert columns(player) == solutions[2]


def test_the_ways_back_to_the_game(player):
    player.open("#8:b4")
    for leave, focus in [
        (lambda: player.tap("h1"), "h1, free"),
        (lambda: player.press("Back to my board"), "Watch the search"),
        (lambda: player.type(Keys.ESCAPE), "Watch the search"),
    ]:
        player.press("Watch the search", "Next solution")
        assert player.fragment() == "#8:b4"
        leave()
        assert (player.marked(), player.focused()) == ({"b4"}, focus)
        assert "1 of 8 queens placed" in player.text()
