import os
import pty
from random import Random
from xml.etree import ElementTree

import numpy as np
import plainly
import pytest

import queens
from queens import Board, draw

SVG = "{http://www.w3.org/2000/svg}"


def pieces(image):
    uses = ElementTree.fromstring(image).iter(f"{SVG}use")
    return [use.attrib for use in uses if use.get("href") == "#queens-queen"]


def texts(image):
    return [text.text for text in ElementTree.fromstring(image).iter(f"{SVG}text")]


def test_a_board_prints_as_a_grid():
    assert str(Board(4, [(0, 0), (2, 2), (1, 3)], [(0, 3)], [2])) == (
        "Q!. # #\n. # . Q!\n# . Q!.\n. . . ."
    )


def test_text_reads_back(tmp_path):
    rng, path = Random(0), tmp_path / "board.txt"
    for _ in range(60):
        n = rng.randint(1, 30)
        squares = rng.sample(plainly.squares(n), rng.randint(0, n * n // 2))
        board = Board(n, squares[: rng.randint(0, n)], squares[n:])
        path.write_text(
            draw.text(board, attacked=rng.random() < 0.5, coordinates=rng.random() < 0.5)
        )
        assert queens.read_board(path) == board


def test_the_svg_has_each_queen_and_rings_those_in_conflict():
    image = Board(5, [(0, 0), (2, 2), (1, 4)])._repr_svg_()
    assert [(use["y"], use["x"], use["fill"]) for use in pieces(image)] == [
        ("0", "0", "#c4211c"),
        ("1", "4", "#1f2328"),
        ("2", "2", "#c4211c"),
    ]
    assert image.count("<circle") == 2
    assert texts(image) == [*"a5b4c3d2e1"]


def test_shaded_and_blocked_squares_differ_on_screen(browser, tmp_path):
    (path := tmp_path / "board.svg").write_text(
        draw.svg(Board(8, [(0, 0)], [(7, 1)]), attacked=True)
    )
    browser.get(path.as_uri())
    colour_at = """
        const [row, column] = arguments;
        const box = document.querySelector("g rect").getBoundingClientRect(), side = box.width / 8;
        const x = box.x + (column + .1) * side, y = box.y + (row + .1) * side;
        return document.elementFromPoint(x, y).getAttribute("fill");
    """
    free, attacked, blocked = (
        browser.execute_script(colour_at, *at) for at in ([3, 1], [4, 0], [7, 1])
    )
    assert len({free, attacked, blocked}) == 3
    assert browser.execute_script(colour_at, 5, 5) == attacked


def test_a_large_board_grows_with_its_queens():
    lattice = Board.from_solution(queens.construct(4181, "fibonacci"))
    assert draw.svg(lattice).count("h0") == 4181
    assert len(draw.svg(lattice)) < 15 * 4181
    sparse = Board(10**8, [(0, 0), (5, 5)], [(9, 1)], [10**8])
    assert len(ElementTree.tostring(ElementTree.fromstring(draw.svg(sparse, attacked=True)))) < 3000
    assert len(str(lattice)) < 3000
    assert "!" in str(sparse)
    assert len(draw.svg(Board.from_solution(queens.construct(10**6)))) < 100_000


def test_the_fundamental_sheet():
    image = draw.svg(draw.fundamentals(8))
    assert len(pieces(image)) == 96
    assert texts(image) == [
        f"{i}. {'half turn' if i == 10 else 'no symmetry'}" for i in range(1, 13)
    ]
    assert [picture.caption for picture in draw.fundamentals(5)] == [
        "1. no symmetry",
        "2. quarter turn",
    ]


@pytest.mark.parametrize("n", [*range(10), 12, 13])
def test_the_heatmap_counts_the_solutions_through_each_square(n):
    expected = np.eye(n, dtype=int)[queens.solutions(n)].sum(axis=0)
    assert (draw.heatmap(n).heat == expected).all()


def test_the_heatmap_of_a_board():
    heat = draw.heatmap(Board(8, [(4, 1), (3, 3)])).heat
    assert (heat[4, 1], heat.sum()) == (2, 16)


def test_a_heatmap_past_64_bits():
    heat = np.array([[2**70, 2**70 + 5], [2**70 + 10, 2**70]], object)
    picture = draw.Picture(Board(2), heat=heat)
    assert str(picture).split() == texts(draw.svg(picture))[:4] == [*map(str, heat.flat)]


def test_printing_a_board_imports_no_solver(python):
    code = """if True:
        import sys, queens
        board = queens.Board(5, [(0, 0), (1, 1)])
        str(board), board._repr_svg_(), queens.draw.text([1, 3, 0, 2])
        print(*sys.modules)
    """
    loaded = python("-c", code).communicate()[0].split()
    solvers = "queens.completion", "queens.enumeration", "queens.galleries"
    assert "queens.draw.image" in loaded
    assert [name for name in loaded if name.startswith(solvers)] == []


@pytest.mark.parametrize("render", [draw.svg, draw.text])
def test_solutions_are_drawn_as_their_boards(render):
    rows = queens.solutions(6)
    boards = [Board.from_solution(row) for row in rows]
    for one in rows[0], rows[0].tolist(), rows[0].astype(object), iter(rows[0]), rows[:1]:
        assert render(one) == render(boards[0])
    for many in rows, rows.tolist(), queens.iter_solutions(6), [boards[0], *rows[1:]]:
        assert render(many, attacked=True) == render(boards, attacked=True)
    assert render(rows + 1, base=1) == render(boards)
    assert render(queens.solutions(3)) == render([])
    assert render({boards[0]}) == render(boards[0])


@pytest.mark.parametrize(
    ("what", "error", "cause"),
    [
        ([2, 4, 1, 3], ValueError, "pass base=1"),
        ([True, 3, False, 2], TypeError, "not bool"),
        ([1.0, 3, 0, 2], TypeError, "not float"),
        ("1302", TypeError, "not str"),
        ({1, 3, 0, 2}, TypeError, "not set"),
        (8, TypeError, "not int"),
        (queens.iter_solutions(12), ValueError, "2,000 boards"),
    ],
)
def test_what_cannot_be_drawn(what, error, cause):
    with pytest.raises(error, match=cause):
        draw.svg(what)


def test_a_notebook_shows_the_fundamental_solutions():
    sheet = draw.fundamentals(8)
    assert len(pieces(sheet._repr_svg_())) == 96
    assert len(pieces(sheet[:2]._repr_svg_())) == 16
    assert str(sheet[:1]) == str(sheet[0])
    assert [len(draw.fundamentals(n)) for n in range(8)] == [1, 1, 0, 0, 1, 2, 1, 6]
    assert [len(draw.fundamentals(20, limit=limit)) for limit in (0, 1, 150)] == [0, 1, 150]


@pytest.mark.parametrize(
    ("result", "piece", "caption"),
    [
        (lambda: queens.cover.maximum(8, 3), "queen", "3 queens cover 55 of the 64 squares"),
        (lambda: queens.domination.minimum(8), "queen", "5 queens can dominate the 8 x 8 board"),
        (lambda: queens.pieces.maximum("king", 5), "king", "the 5 x 5 board holds 9 kings"),
    ],
)
def test_a_notebook_shows_a_result(result, piece, caption):
    best = result()
    image = best._repr_svg_()
    uses = ElementTree.fromstring(image).iter(f"{SVG}use")
    drawn = [(int(u.get("y")), int(u.get("x"))) for u in uses if u.get("href").endswith(piece)]
    assert (tuple(drawn), caption in image) == (best.placement, True)
    assert draw.text([best, best]).count(piece[0].upper()) == 2 * len(drawn)


def test_a_users_text_stays_text():
    title = "</text><script>alert(1)</script> & \x1b[2J\0"
    picture = draw.Picture(Board(30), caption=title)
    assert texts(draw.svg(picture, title=title)) == [title[:-5] + " [2J "] * 2
    assert "\x1b" not in str(picture)


def on_a_terminal(python, *arguments, **environment):
    ours, theirs = pty.openpty()
    settings = {"PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    process = python("-m", "queens", *arguments, stdout=theirs, env=settings | environment)
    os.close(theirs)
    assert process.wait() == 0
    with open(ours, "rb", buffering=0) as screen:
        return screen.read(4096).decode()


@pytest.mark.parametrize(
    ("environment", "coloured", "queen"),
    [
        ({}, True, "♛"),
        ({"NO_COLOR": "1"}, False, "♛"),
        ({"TERM": "dumb"}, False, "Q"),
        ({"LANG": "C"}, True, "Q"),
        ({"PYTHONIOENCODING": "ascii"}, True, "Q"),
    ],
)
def test_terminals(python, environment, coloured, queen):
    shown = on_a_terminal(python, "show", 4, **environment)
    assert ("\x1b[" in shown, shown.count(queen), shown.isascii()) == (coloured, 4, queen == "Q")
