import io
import pickle
import tracemalloc
from importlib import import_module

import numpy as np
import pytest

from queens import Board, read_board, read_boards, solutions
from queens.formats import comments, reading

EIGHT = Board.from_solution([0, 4, 7, 5, 2, 6, 1, 3])
FOUR, MIRROR = Board.from_solution([1, 3, 0, 2]), Board.from_solution([2, 0, 3, 1])
NAUCK = Board(8, [(4, 1), (3, 3)])
BLOCKED = Board(4, [(0, 1)], [(0, 0), (1, 0), (1, 1), (1, 2), (1, 3)])

SAMPLES = [
    ("1 5 8 6 3 7 2 4", {}, EIGHT),
    ("0, 4, 7, 5, 2, 6, 1, 3", {}, EIGHT),
    ("1 5 8 6 3 7 2 4", {"base": 0}, EIGHT),
    ("[1;5;8;6;3;7;2;4]", {}, EIGHT),
    ("(1, 5, 8, 6,\n 3, 7, 2, 4)", {}, EIGHT),
    ("1 5 8 6 3\n7 2 4", {}, EIGHT),
    ("15863724", {}, EIGHT),
    ("Solution 1: 15863724", {}, EIGHT),
    ("q = [1, 5, 8, 6, 3, 7, 2, 4];", {}, EIGHT),
    ("array([0, 4, 7, 5, 2, 6, 1, 3], dtype=int8)", {}, EIGHT),
    ('"2","4","1","3",,', {}, FOUR),
    ("2\n4\n1\n3", {}, FOUR),
    ("2.0 4.000000e+00 1.0 3.0", {}, FOUR),
    ("2 2 3 3", {}, Board.from_solution([1, 1, 2, 2])),
    ("2 2 3 3", {"base": 0}, Board.from_solution([2, 2, 3, 3])),
    ("b4 d5", {"n": 8}, NAUCK),
    ("n = 8\nQb4,\nQd5", {}, NAUCK),
    ('["b4", "d5"]', {"n": 8}, NAUCK),
    ("(5,2) (4,4)", {"n": 8, "base": 1}, NAUCK),
    ("row,column\n4,1\n3,3", {"n": 8, "base": 0}, NAUCK),
    ("col,row\n1,4\n3,3", {"n": 8, "base": 0}, NAUCK),
    ("1 2\n2 4\n3 1\n4 3", {"n": 4}, FOUR),
    (". Q . .\n. . . Q\nQ . . .\n. . Q .", {}, FOUR),
    ("#Q..\n####\n....\n....", {}, BLOCKED),
    ("# Q . .\n# # # #\n. . . .\n. . . .", {}, BLOCKED),
    ("4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d", {}, FOUR),
    ("+----+\n|-Q--|\n|---Q|\n|Q---|\n|--Q-|\n+----+", {}, FOUR),
    (",Q,,\n,,,Q\nQ,,,\n,,Q,", {}, FOUR),
    ('[".Q..","...Q","Q...","..Q."]', {}, FOUR),
    ("0100\n0001\n1000\n0010", {}, FOUR),
    ("0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", {}, FOUR),
    ("[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]", {}, FOUR),
    ("8/8/8/3Q4/1Q6/8/8/8 w - - 0 1", {}, NAUCK),
    ("Q9/10/10/10/10/10/10/10/10/9q", {}, Board(10, [(0, 0), (9, 9)])),
    ('{"n": 8, "queens": [[4, 1], [3, 3]]}', {}, NAUCK),
    ('{"n": 8,\n "base": 1, "note": "#1",\n "queens": [[5, 2], [4, 4]]}', {}, NAUCK),
    ('{"size": 8.0, "queens": ["b4", "d5"]}', {}, NAUCK),
    ('{"solution": [2, 4, 1, 3]}', {}, FOUR),
    (
        '{"n": 4, "blocked": [[0, 1]], "banned_sums": [2], "banned_differences": [-1]}',
        {},
        Board(4, [], [(0, 1)], [2], [-1]),
    ),
    ("language ESSENCE' 1.0\nletting n = 8\nletting init = [[4, 1],\n[3, 3]]", {}, NAUCK),
    ("letting n be 8\nletting init be [[5, 2], [4, 4]]", {"base": 1}, NAUCK),
    ("letting n = 4\nletting blocks = [[1,2],\n[4,4],\n]", {}, Board(4, [], [(0, 1), (3, 3)])),
    ("n =  5\nnumdiags =  2\ndiags =  [[4, 1], [1, 0]]", {}, Board(5, [], [], [4], [-3])),
    ("n = 5;\nm = 2;\nrow = [1,2];\ncol = [3,5];", {}, Board(5, [], [(0, 2), (1, 4)])),
    ("num(1). num(2). num(3).\nblock(1,2).", {}, Board(3, [], [(0, 1)])),
    ("num(1..8).\nqueen(5,2). queen(4,4).", {}, NAUCK),
    ("board(3).\nblock(3, 1).", {}, Board(3, [], [(2, 0)])),
]
DISGUISES = {
    "as it is": lambda text: text.encode(),
    "Notepad": lambda text: (text + "\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": lambda text: text.encode("utf-16"),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".replace("\n", "\n\n").encode(),
    "comments": lambda text: f"# 8 queens\n% caf\xe9\n{text}\n// the end".encode("latin-1"),
    "banner": lambda text: f"# -----\n/* two\nlines */\n{text}".encode(),
    "comments after": lambda text: f"{text}\n".replace("\n", "  # row 1\n").encode(),
    "Markdown": lambda text: f"```text\n{text}\n```".encode(),
    "title": lambda text: f"My 8 queens, saved 2026-03-01\n{text}".encode(),
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "board"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(("text", "options", "board"), SAMPLES)
def test_every_notation_as_people_save_it(saved, text, options, board):
    for name, disguise in DISGUISES.items():
        assert read_board(saved(disguise(text)), **options) == board, name


@pytest.mark.parametrize(
    "text",
    [
        "2 4 1 3\n3 1 4 2",
        "2 4 1 3\n2 0 3 1",
        "2413\n3142",
        "1. 2 4 1 3\n2. 3 1 4 2",
        "None of these attack\n[2. 4. 1. 3.]\n[3. 1. 4. 2.]",
        "4\n2 4 1 3\n3 1 4 2",
        "4\n.Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..",
        "[[1,3,0,2],[2,0,3,1]]",
        "First\n.Q..\n...Q\nQ...\n..Q.\n\nSecond\n..Q.\nQ...\n...Q\n.Q..",
        "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2",
        '{"solution": [2,4,1,3]}\n{"solution": [3,1,4,2]}',
        '[{"solution": [2,4,1,3]}, {"fen": "2Q1/Q3/3Q/1Q2"}]',
        '{"n": 4, "solutions": [[2,4,1,3], [3,1,4,2]]}',
    ],
)
def test_files_of_many(saved, text):
    assert read_boards(saved(text)) == [FOUR, MIRROR]
    with pytest.raises(ValueError, match="expected one board, and it holds 2"):
        read_board(saved(text))


def test_boards_of_several_sizes(saved):
    assert read_boards(saved("2 4 1 3\n1 5 8 6 3 7 2 4\n3 1 4 2")) == [FOUR, EIGHT, MIRROR]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "line 1: the file is empty"),
        ("# nothing\n", {}, "only comments"),
        ("hello world", {}, "'hello world' is no board"),
        (b"PK\3\4\0\0", {}, "neither text nor"),
        ("2 4 1 3\n\n2 4 1 9", {}, "line 3: column 9 is off the board"),
        ("2 4 -1 3", {}, "column -1 is off"),
        ("2 4 1 " + "9" * 30, {}, "a huge number is off"),
        ("0 5 8 6 3 7 2 4", {}, "column 8 is off"),
        ("2 4 1 3", {"n": 5}, "of size 4, but the size given is 5"),
        ("2 4 1 3\n3 1 four 2", {}, "line 2: cannot read"),
        ("one 5 8 6 3 7 2 4\n2 4 1 3", {}, "line 1: cannot read"),
        ("1,2\nNaN,4\n3,1", {"n": 4}, "line 2: cannot read"),
        ("#DIV/0!,4,1,3\n2,4,1,3", {}, "line 1: cannot read"),
        ("row,column\n1,\n2,", {"n": 4}, "line 2: expected a row and a column"),
        ("2 4 1.5 3", {}, "line 1: cannot read"),
        ("2 4 1 3\nb4 d5", {}, "line 2: a list of squares does not show"),
        ("[[2,4,1,3],\n[3,1,4,2]", {}, "line 2: the brackets do not balance"),
        ("[" * 9 + "1" + "]" * 9, {}, "nested more than 8"),
        ('{"n":' + "[" * 10**5, {}, "nested more than 8"),
        ("letting init = " + "[" * 9 + "]" * 9, {}, "nested more than 8"),
        ("b4 d5", {}, "--size"),
        ("b4\ni5", {"n": 8}, "line 2: the square i5 is off"),
        ("4 1\n3 3", {"n": 8}, "from 0 or from 1; give --base"),
        ("4 1\n0 3", {"n": 8, "base": 1}, r"line 2: the square \(0, 3\) is off"),
        ("1 0\n0 1", {"n": 2}, "a grid of 0 and 1 .* or the squares"),
        (".Q..\n...Q\nQ..\n..Q.", {}, "line 3: the grid is ragged"),
        ("0100\n001\n1000\n0010", {}, "line 2: the grid is ragged"),
        (".Q..\n...Q\nQ...", {}, "line 3: the grid is not square"),
        (".Q..\n..X.\nQ...\n..Q.", {}, "line 2: cannot read"),
        ("1Q2/3Q/Q3/2K1", {}, "other than a queen"),
        ("1Q2/3Q/Q3/2Q", {}, "has 3 squares"),
        ('{"n": 8,\n"queens": [[1 2]]}', {}, "line 2: bad JSON"),
        ('{"n": 8, "queens": [[1, 8]]}', {}, r"\(1, 8\) is off"),
        ('{"n": 8, "queens": [[1, 2.5]]}', {}, "integer"),
        ('{"n": 8, "bans": [[1, 2]]}', {}, "'bans' is unknown"),
        ('{"n": 3, "solution": null}', {}, "null"),
        ('{"n": 1000000000000}', {}, "from 0 to 100000000"),
        ("letting n = 4\nletting blocks = [[1,1],\n[0,1]]", {}, r"line 3: the square \(0, 1\)"),
        ("letting n = 4\nletting blocks = [[1,1],\n[2", {}, "line 2: the list blocks is cut short"),
        ("letting n = 4\nletting init = [[1,1,1]]", {}, "line 2: each entry must be a pair"),
        ("letting n = __import__('os')", {}, "n must be one integer"),
        ("letting n = 4\nletting bans = []", {}, "line 2: 'bans' is none of"),
        ("n = 4\ndiags = [[7, 1]]", {}, "line 2: the diagonal .* is off"),
        ("n = 5; m = 3; row = [1]; col = [1];", {}, "m is 3, but its list has 1"),
        ("board(4).\nblock(5,1).", {}, r"line 2: the square \(5, 1\)"),
        ("board(4).\nblock(1,1)", {}, "line 2: cannot read"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_faults_are_named(saved, text, options, cause):
    with pytest.raises(ValueError, match=cause):
        read_board(saved(text), **options)


@pytest.mark.parametrize(
    ("array", "options", "boards"),
    [
        (np.array([1, 3, 0, 2]), {}, [FOUR]),
        (np.array([[2, 4, 1, 3], [3, 1, 4, 2]], ">u2"), {}, [FOUR, MIRROR]),
        (np.asfortranarray(np.eye(4)[[1, 3, 0, 2]]), {}, [FOUR]),
        (np.eye(4, dtype=bool)[[[1, 3, 0, 2], [2, 0, 3, 1]]], {}, [FOUR, MIRROR]),
        (np.array([[4, 1], [3, 3]]), {"n": 8}, [NAUCK]),
        (np.array([1, 1, 2, 2], np.int8), {}, [Board.from_solution([1, 1, 2, 2])]),
    ],
)
def test_npy(tmp_path, array, options, boards):
    np.save(tmp_path / "a.npy", array)
    assert read_boards(tmp_path / "a.npy", **options) == boards


def test_nothing_is_unpickled(tmp_path, saved):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").touch, ()

    np.save(tmp_path / "a.npy", np.array([Trap()]))
    whole = (tmp_path / "a.npy").read_bytes()
    for content in whole, whole[:40], pickle.dumps(Trap()):
        with pytest.raises(ValueError, match=r"\.npy"):
            read_board(saved(content))
    assert not (tmp_path / "sprung").exists()


def test_damaged_files_get_a_board_or_a_message(saved):
    rng, refused = np.random.default_rng(0), 0
    for text, options, _ in SAMPLES * 25:
        at = rng.integers(len(text))
        extra = rng.choice([*'09Qq.#-[]{}(),"=/: \nb', "", "9" * 25, "\u0663"])
        try:
            read_boards(saved(text[:at] + extra + text[at + rng.integers(3) :]), **options)
        except ValueError as error:
            refused += type(error).__name__ == "BoardFileError" or pytest.fail(repr(error))
    assert refused > 300


@pytest.mark.parametrize("notation", ["plain", "json", "npy", "one line"])
def test_a_listing_is_checked_in_little_memory(cli, tmp_path, notation):
    path = tmp_path / "boards"
    cli("list", 14, "--format", "json" if notation == "one line" else notation, "-o", path)
    if notation == "one line":
        path.write_bytes(path.read_bytes().replace(b"\n", b""))
    import_module("queens.cli.commands.check")  # which is not measured
    tracemalloc.start()
    try:
        result = cli("check", path)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert result.out == "all 365,596 boards are solutions\n"
    assert peak < 12e6  # the text alone is more


def test_a_wrong_board_deep_in_a_listing_is_found(cli, tmp_path):
    cli("list", 12, "-o", path := tmp_path / "boards")
    lines = path.read_text().splitlines()
    lines[13_000] = " ".join(sorted(lines[13_000].split()))
    path.write_text("\n".join(lines))
    assert cli("check", path).out.splitlines()[1].startswith("board 13001: ")
    path.write_text("\n".join([*lines, lines[0].replace(" ", ",,", 1)]))
    assert "line 14201: a row has an empty cell" in cli("check", path).err


def test_open_files_and_formats(saved):
    path = saved("2 4 1 3")
    for mode in "r", "rb":
        with open(path, mode) as file:
            assert (read_board(file), file.closed) == (FOUR, False)
    with pytest.raises(ValueError, match="line 1: expected the notation fen, and this is numbers"):
        read_board(path, format="fen")
    with pytest.raises(ValueError, match="format must be one of asp, "):
        read_board(path, format="pdf")
    with pytest.raises(TypeError, match="a path or an open file"):
        read_board(3)


def test_a_listing_of_one_piece_is_read_alike_by_line_and_in_bulk():
    rows = solutions(11).tolist() * 2
    text = "".join(" ".join(str(column + 1) for column in row) + "\n" for row in rows)
    assert comments.READ_BY_LINE * 3 // 2 < len(text) < reading.PIECE // 2
    boards = read_boards(io.StringIO(text))
    assert [board.queen_array[1].tolist() for board in boards] == rows
    with pytest.raises(ValueError, match=f"line {len(rows) + 1}:"):
        read_boards(io.StringIO(text + "1 2 3 4 5 6 7 8 9 10 99\n"))
