import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

MORE_SCREENS = (390, 720), (720, 390), (844, 390), (412, 915), (768, 900), (700, 680), (1200, 700)
SCREENS = [
    (360, 640),
    (640, 360),
    *(pytest.param(screen, marks=pytest.mark.slow) for screen in MORE_SCREENS),
]
# The parts that are off the screen, or that their text overflows.
MISFITS = """
    const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
    const parts = document.querySelectorAll("#frame, #report, #controls > *, #size");
    const misfits = [...parts].filter((it) => {
        const { left, top, right, bottom } = it.getBoundingClientRect();
        return left < 0 || top < 0 || right > clientWidth || bottom > clientHeight
            || it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1;
    });
    return [...misfits.map((it) => it.id), ...(scrollWidth > clientWidth ? ["the page"] : [])];
"""


@pytest.mark.parametrize("screen", SCREENS, ids=str)
def test_everything_fits_the_screen_and_stays_in_place(player, screen):
    def places():
        boxes = player.each("#board, #watch", "it.getBoundingClientRect().toJSON()")
        return [box[part] for box in boxes for part in ("width", "height", "x", "y")]

    player.open("#12:a1,b1,c1,d1,e1,l12,l11,k10", screen)
    first = places()
    assert first[0] > min(screen) / 2
    for action in [
        lambda: player.tap("k12"),
        lambda: player.follow("#12:a1,wwwwwwwwwwwwwwwwwwwwwww"),
        lambda: player.follow("#12:l12,l11,l10,k12,k11"),
        lambda: player.press("Hint"),
        lambda: player.press("Clear", "Hint"),
        lambda: player.press("Show a solution"),
        lambda: player.press("Watch the search"),
        lambda: player.press("Next solution"),
        lambda: player.follow("#9:"),
        lambda: player.press("Watch the search") or player.find("#speed").send_keys(Keys.END),
        lambda: player.wait_until(lambda: "is over" in player.text()),
    ]:
        action()
        assert (player.run(MISFITS), places()) == ([], pytest.approx(first, abs=1)), player.text()


def test_the_search_brings_the_board_into_view(player):
    player.open(screen=(360, 640))
    player.run("scrollTo(0, 300)")
    player.press("Watch the search")
    assert set(player.run(MISFITS)) <= {"size"}


def test_by_touch_on_a_phone(player):
    player.open("#12", screen=(320, 640))
    touch = ActionBuilder(player.driver, mouse=PointerInput("touch", "finger"), duration=0)
    # Not the last column, which lies under the scroll bar that GTK draws over the page.
    touch.pointer_action.move_to(player.square("k1")).pointer_down().pointer_up()
    touch.perform()
    player.wait_until(player.marked)
    assert player.marked() == {"k1"}
    assert "the page" not in player.run(MISFITS)
