"""Boards as other programs print them. In each text, the solutions are FOUR and then MIRROR."""

import io

import pytest

from queens import Board, read_boards

FOUR, MIRROR = Board.from_solution([1, 3, 0, 2]), Board.from_solution([2, 0, 3, 1])
DIAGONAL = Board.from_solution([0, 1, 2, 3])


def read(text, **options):
    return read_boards(io.StringIO(text), **options)


@pytest.mark.parametrize(
    "text",
    [
        "┌───┬───┬───┬───┐\n│   │ ♛ │   │   │\n├───┼───┼───┼───┤\n│   │   │   │ ♛ │\n"
        "│ ♛ │   │   │   │\n│   │   │ ♛ │   │\n└───┴───┴───┴───┘",
        "╔═╦═╦═╦═╗\n║ ║Q║ ║ ║\n║ ║ ║ ║Q║\n║Q║ ║ ║ ║\n║ ║ ║Q║ ║\n╚═╩═╩═╩═╝",
        " _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|",
        " ___ ___ ___ ___\n|___|_Q_|___|___|\n|___|___|___|_Q_|\n|_Q_|___|___|___|\n"
        "|___|___|_Q_|___|",
        "   | Q |   |\n---+---+---+---\n   |   |   | Q\n Q |   |   |\n   |   | Q |",
        "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
        "4 [ ] [Q] [ ] [ ]\n3 [ ] [ ] [ ] [Q]\n2 [Q] [ ] [ ] [ ]\n1 [ ] [ ] [Q] [ ]\n"
        "   a   b   c   d",
        "| |a|b|c|d|\n|-|-|-|-|-|\n|4| |Q| | |\n|3| | | |Q|\n|2|Q| | | |\n|1| | |Q| |",
        "| | | | |\n|:-:|:-:|:-:|:-:|\n| |Q| | |\n| | | |Q|\n|Q| | | |\n| | |Q| |",
        "    a   b   c   d\n  +---+---+---+---+\n4 |   | Q |   |   | 4\n3 |   |   |   | Q | 3\n"
        "2 | Q |   |   |   | 2\n1 |   |   | Q |   | 1\n  +---+---+---+---+",
        "  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .",
        "1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .\n  1 2 3 4",
        "Answer: _ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _",
        "Solution 1  . Q . .\n  . . . Q\n  Q . . .\n  . . Q .",
        "<pre>.Q..\n...Q\nQ...\n..Q.</pre>",
        "[code].Q..\n...Q\nQ...\n..Q.[/code]",
        ". Q . .  <- first\n. . . Q\nQ . . .\n. . Q .  (valid)",
        ". Q . .\n. . . Q\nQ . . .\n. . Q .  solved ✓",
        "Row 1: . Q . .\nRow 2: . . . Q\nRow 3: Q . . .\nRow 4: . . Q .",
        "_ X _ _\n_ _ _ X\nX _ _ _\n_ _ X _",
        "-*--\n---*\n*---\n--*-",
        "OXOO\nOOOX\nXOOO\nOOXO",
        "x Q x x\nx x x Q\nQ x x x\nx x Q x",
        "0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0",
        ". 1 . .\n. . . 1\n1 . . .\n. . 1 .",
        "⬜👑⬜⬛\n⬛⬜⬛👑\n👑⬛⬜⬛\n⬛⬜👑⬜",
        ". \x1b[31mQ\x1b[0m . .\n. . . Q\nQ . . .\n. . Q .",
        "----\n.Q..\n...Q\nQ...\n..Q.\n----",
        "########\n.Q..\n...Q\nQ...\n..Q.\n########",
        ".Q.. ...Q Q... ..Q.",
        ".Q../...Q/Q.../..Q.",
        "[[False  True False False]\n [False False False  True]\n [ True False False False]\n"
        " [False False  True False]]",
        "array([[False,  True, False, False],\n [False, False, False,  True],\n"
        " [ True, False, False, False],\n [False, False,  True, False]])",
        "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
        "[['.' 'Q' '.' '.']\n ['.' '.' '.' 'Q']\n ['Q' '.' '.' '.']\n ['.' '.' 'Q' '.']]",
        "[' ', 'Q', ' ', ' ']\n[' ', ' ', ' ', 'Q']\n['Q', ' ', ' ', ' ']\n[' ', ' ', 'Q', ' ']",
        "[[ , Q,  ,  ], [ ,  ,  , Q], [Q,  ,  ,  ], [ ,  , Q,  ]]",
        "[0 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 0]",
        "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]",
        "{0: 1, 1: 3, 2: 0, 3: 2}",
        "List(1, 3, 0, 2)",
        "[1] 2 4 1 3",
        "[|1; 3; 0; 2|]",
        "2 4 1 3 (valid)",
        ",1,,\n,,,1\n1,,,\n,,1,",
        ",1.0,,\n,,,1.0\n1.0,,,\n,,1.0,",
        "\tQ\t\t\n\t\t\tQ\nQ\t\t\t\n\t\tQ\t",
        ";1;;\n;;;1\n1;;;\n;;1;",
        "\t1\t\t\n\t\t\t1\n1\t\t\t\n\t\t1\t",
        "My board,,,\n,,,\n,1,,\n,,,1\n1,,,\n,,1,\n,,,",
        ",0,1,2,3\n0,,1.0,,\n1,,,,1.0\n2,1.0,,,\n3,,,1.0,",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0",
        ",0,1,2,3\n0,False,True,False,False\n1,False,False,False,True\n2,True,False,False,False\n"
        "3,False,False,True,False",
        ",a,b,c,d\n4,,Q,,\n3,,,,Q\n2,Q,,,\n1,,,Q,",
        ",row,col\n0,0,1\n1,1,3\n2,2,0\n3,3,2",
        ",0,1\n0,0,1\n1,1,3\n2,2,0\n3,3,2",
        "queen,column,row\n1,2,1\n2,4,2\n3,1,3\n4,3,4",
        "q = array1d(1..4, [2, 4, 1, 3]);\n----------",
        "q = [0: 1, 1: 3, 2: 0, 3: 2];\n----------",
        "n = 4;\nrow = [2, 4, 1, 3];\n----------\n==========",
        "b = array2d(1..4, 1..4, [0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0]);",
        "b = \n[| false,  true, false, false\n | false, false, false,  true\n"
        " |  true, false, false, false\n | false, false,  true, false\n |];\n----------",
        "b = [| 0, 1, 0, 0 |\n 0, 0, 0, 1 |\n 1, 0, 0, 0 |\n 0, 0, 1, 0 |];",
        "language Essence 1.3\n\nletting q be [2, 4, 1, 3; int(1..4)]",
        "Qs = [1-2, 2-4, 3-1, 4-3].",
        "N = 4,\nQs = [q(1,2), q(2,4), q(3,1), q(4,3)] .",
        "Queens\nqueens\t1, 3, \n\t0, 2, \n\nInitial\n\tpropagators: 3\n\tbranchers:   1\n"
        "\nSummary\n"
        "\truntime:      0.000 (0.213 ms)\n\tsolutions:    1\n\tpropagations: 1203",
        '<?xml version="1.0"?>\n<instantiation type="solution">\n<list> q[] </list>\n'
        "<values> 1 3 0 2 </values>\n</instantiation>",
        "s SATISFIABLE\nv <instantiation id='sol1'> <list> q[] </list> <values> 1 3 0 2 </values> "
        "</instantiation>\nd FOUND SOLUTIONS 1\nc real time : 0.41",
        "c 1 2 3 4\ns SATISFIABLE\nv -1 2 -3 -4 -5 -6 -7 8 9\n"
        "v -10 -11 -12 -13 -14 15 -16 0\nc exit 10",
        "SAT\n-1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 0",
        '{\n  "q" : [2, 4, 1, 3]\n}\n----------',
    ],
)
def test_one_board(text):
    assert read(text, n=4) == [FOUR]


@pytest.mark.parametrize(
    "text",
    [
        "q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n----------\n==========",
        "clingo version 5.8.2\nReading from q.lp\nSolving...\nAnswer: 1 (Time: 0.004s)\n"
        "queen(2,4) queen(1,2) queen(3,1) queen(4,3)\nAnswer: 2 (Time: 0.004s)\n"
        "row(4) q(1,3) q(2,1) q(3,4) q(4,2)\nSATISFIABLE\n\nModels       : 2+\n"
        "Time         : 0.004s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\n"
        "Conflicts    : 1203     (Analyzed: 5)",
        "?- queens(4, Qs).\nQs = [2, 4, 1, 3] ;\nQs = [3, 1, 4, 2] ;\nfalse.",
        "| ?- queens(4,Q).\n\nQ = [2,4,1,3] ? ;\n\nQ = [3,1,4,2] ? ;\n\n(1 ms) no",
        "[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]",
        "Output: [['.Q..', '...Q', 'Q...', '..Q.'],\n ['..Q.', 'Q...', '...Q', '.Q..']]",
        '[\n [\n  ".Q..",\n  "...Q",\n  "Q...",\n  "..Q."\n ],\n'
        ' [\n  "..Q.",\n  "Q...",\n  "...Q",\n  ".Q.."\n ]\n]',
        "solutions = [\n  (1, 3, 0, 2),\n  (2, 0, 3, 1),\n]",
        "[[0, 1], [1, 3], [2, 0], [3, 2]]\n[[0, 2], [1, 0], [2, 3], [3, 1]]",
        "[[(0, 1), (1, 3), (2, 0),\n (3, 2)], [(0, 2), (1, 0), (2, 3), (3, 1)]]",
        "(1,2) (2,4) (3,1) (4,3)\n(1,3) (2,1) (3,4) (4,2)",
        "1 2\n2 4\n3 1\n4 3\n\n1 3\n2 1\n3 4\n4 2",
        "Solution 1:\n(1,2)\n(2,4)\n(3,1)\n(4,3)\nSolution 2:\n(1,3)\n(2,1)\n(3,4)\n(4,2)",
        "b4 d3 a2 c1\nc4 a3 d2 b1",
        "['b4', 'd3', 'a2', 'c1']\n['c4', 'a3', 'd2', 'b1']",
        "Solution #1: 2 4 1 3\nSolution #2: 3 1 4 2\nFound 2 solutions for n = 4 in 0.01 s",
        "#1: [2, 4, 1, 3]\n#2: [3, 1, 4, 2]\nTotal: 14,772,512\nElapsed time: 1203",
        "1.\n.Q..\n...Q\nQ...\n..Q.\n--- 2 ---\n..Q.\nQ...\n...Q\n.Q..",
        ",0,1,2,3\n0.0,1.0,3.0,0.0,2.0\n1.0,2.0,0.0,3.0,1.0",
        "1) 2 4 1 3\n2) 3 1 4 2",
        "- [2, 4, 1, 3]\n- [3, 1, 4, 2]",
        "Solution 1 [2, 4, 1, 3]\nSolution 2 -> [3, 1, 4, 2]",
        "2 4 1 3\nSolution 1\n3 1 4 2\nSolution 2",
        "=== 4-Queens ===\n2026-03-01\nSolution 1 of 2\n2 4 1 3\n*** Solution 2 of 2 ***\n"
        "3 1 4 2\nDone.",
        "[1, 3, 0, 2]\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0",
        "[1, 3, 0, 2]\n..Q.\nQ...\n...Q\n.Q..",
        ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
        ",row0,row1,row2,row3\n7,1,3,0,2\n9,2,0,3,1",
        "Unnamed: 0,q1,q2,q3,q4\n0,1,3,0,2\n1,2,0,3,1",
        "q1,q2,q3,q4\n2,4,1,3\n3,1,4,2",
        "Solution;Row 1;Row 2;Row 3;Row 4\n1;2;4;1;3\n2;3;1;4;2",
        '"","V1","V2","V3","V4"\n"1",2,4,1,3\n"2",3,1,4,2',
        ',solution\n0,"[1, 3, 0, 2]"\n1,"[2, 0, 3, 1]"',
        "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1",
        "|    |   0 |   1 |   2 |   3 |\n|---:|----:|----:|----:|----:|\n"
        "|  0 |   1 |   3 |   0 |   2 |\n|  1 |   2 |   0 |   3 |   1 |",
        "     [,1] [,2] [,3] [,4]\n[1,]    2    4    1    3\n[2,]    3    1    4    2",
    ],
)
def test_two_boards(text):
    assert read(text, n=4) == [FOUR, MIRROR]


@pytest.mark.parametrize(
    "text",
    [
        "Qs = [1, 2, 3, 4].",
        "x---\n-x--\n--x-\n---x",
        "XOOO\nOXOO\nOOXO\nOOOX",
        "|Q| | | |\n| |Q| | |\n| | |Q| |\n| | | |Q|",
        "Solution #2: 1 2 3 4",
        "Solution: 1234",
        "/* two\nlines */ Board #2: 1 2 3 4",
        "Run number 2: 1234",
        "queen(1,1) queen(2,2) queen(3,3) queen(4,4)",
        '{"solution": [1, 2, 3, 4]}',
    ],
)
def test_a_wrong_last_board_is_read(text):
    assert read(f"2 4 1 3\n\n{text}", n=4) == [FOUR, DIAGONAL]


@pytest.mark.parametrize("row", ["----", "- - - -", "| | | | |", "[ ][ ][ ][ ]", "....", "0 0 0 0"])
def test_an_empty_grid_is_no_ruler(row):
    assert read("2 4 1 3\n" + f"{row}\n" * 4) == [FOUR, Board(4)]


@pytest.mark.parametrize(
    "text",
    [
        "three 1 4 2",
        "three one four two",
        "Qs = [1, 2, 3|_].",
        "Qs = [1, 2, 3, ...]",
        "Solution 2: 12x4",
        "Solution 2: none",
        "Solution 2:",
        "Answer: 1\n\nSATISFIABLE",
        "Solution 1234",
        "Found 1234",
        "Solution: abcd",
        "1234 is a solution",
        "Solution: 1234 (valid)",
        "abcd is a solution",
        "Chromosome = 15863744, fitness = 27",
        "Found after 120 steps: 15863742",
        "Best: '04752631' in 0.2 s",
        "Result a4b3c2d1",
        "Result 1.2.3.4.5",
        "queen_1 = 1\nqueen_2 = 2",
        "|#| | |\n+-+-+-+\n| |#| |",
        "queen(1,1) queen(2,2) quen(3,3)",
        "QEEE\nEQEE\nEEQE\nEEEQ",
        "yes no no no\nno yes no no\nno no yes no\nno no no yes",
        "Queen 1 is in row 1, column 1",
        "Q\n Q\n  Q\n   Q",
        "1,,,\n,1,,\n,,1,\n,,,1",
        "2,4,,1,3",
        "2\t4\t\t1\t3",
        "[]",
        "1",
        "/* 1 2 3 4",
        "Blocked: 2 4 1 3",
    ],
)
def test_what_could_be_a_board_is_never_a_title(text):
    with pytest.raises(ValueError, match=r"line [234]"):
        read(f"2 4 1 3\n{text}")


@pytest.mark.parametrize(
    "title",
    [
        "Solutions for 16 queens: 14772512",
        "Found 14200 in all",
        "Took 1234 ms",
        "Choices      : 1234561  (Domain: 0)",
        "A decade added",
        "Solver 10.2.0.1 on port 8786",
    ],
)
def test_a_number_in_a_title_need_not_be_a_board(title):
    assert read(f"{title} here\n2 4 1 3") == [FOUR]


def test_objects_with_no_known_key_are_no_empty_boards():
    with pytest.raises(ValueError, match="holds no board"):
        read('[{"row": 0, "col": 0}, {"row": 1, "col": 1}]', n=4)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("0,1,2,3\n1,3,0,2", {"columns": [DIAGONAL, FOUR], "table": [FOUR]}),
        (
            "b4 d3\na2 c1",
            {"squares": [FOUR], "square-lines": [Board(4, ["b4", "d3"]), Board(4, ["a2", "c1"])]},
        ),
        (
            "(0,1) (1,3)\n(2,0) (3,2)",
            {"pairs": [FOUR], "pair-lines": [Board(4, ["b4", "d3"]), Board(4, ["a2", "c1"])]},
        ),
    ],
)
def test_two_readings_are_refused_until_one_is_chosen(cli, tmp_path, text, readings):
    (path := tmp_path / "boards").write_text(text)
    refusal = cli("check", path, "--size", 4)
    assert refusal.status == 2
    for name, boards in readings.items():
        assert f"--from {name})" in refusal.err
        assert read(text, n=4, format=name) == boards
        assert cli("check", path, "--size", 4, "--from", name).status == (boards != [FOUR])


@pytest.mark.parametrize(
    "text",
    [
        '{"n": 4, "blocks": [[0, 1]]}',
        "num(1..4). %* the size *% block(1,2).",
        "%* two\nlines: block(1,3). %* nested *% *%\n#const n=4.\n"
        "num(1..n). block(1,2). % block(1,3).",
        "n = 4; blocks = [|1,2|];",
        "%* a banner\nn = 4; /* row = [2]; */ m = 1; % m = 2;\nrow = [1]; /* *% */ col = [2];",
        "blocks = array2d(1..1, 1..2, [1, 2]);\nn = 4;",
        "n = 4;\nblocked = [| false, true, false, false\n"
        + "| false, false, false, false\n" * 3
        + "|];",
        "letting n = 4 $ the size\nletting blocks = [[1,2]] $ , [1,3]",
    ],
)
def test_a_blocked_square_in_the_data_of_models(text):
    assert read(text) == [Board(4, blocked=[(0, 1)])]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"n": 4, "queen": "a1"}', "'queen' is unknown; is it 'queens'"),
        ('{"n": 4, "bsae": 1, "queens": [[1, 2]]}', "is it 'base'"),
        ('{"n": 4, "banned-sums": 3}', "is it 'banned_sums'"),
        ('{"n": 4, "placed": "a1 c2"}', "'placed' is unknown"),
        ('{"n": 4, "given": "a1"}', "'given' is unknown"),
        ('{"n": 4, "queens": ["a1"], "queens": []}', "'queens' is repeated"),
        ('{"n": 4, "blocked": ["a1"], "Blocks": []}', "'Blocks' is repeated"),
        ('{"n": 4, "queens": [[0, 1], [0, 1]]}', "listed twice"),
        ('{"n": 4, "queens": [[true, 2]]}', "not bool"),
        ("n = 4;\nblokcs = [[1,2],[4,4]];", "would be read as queens"),
        ("n = 4;\nwalls = [|1,2|4,4|];", "'walls' is none of"),
        ("n = 4\nn = 5\na1", "line 2: this board is of size 5"),
        ("2,4,1,3,5\n2,4,1,3,", "line 2: a row has an empty cell"),
        ("r1,r2,r3,r4,r5\n2,4,1,3", "line 2: this board is of size 4"),
        ("r1,r2,r3,r4,seconds\n2,4,1,3,5", "'seconds' is no part of a board"),
        (",row0,row1,row2,row3\n0,NaN,3,0,2", "line 2: cannot read"),
        ("Qs = 12x4\nQs = 2413", "line 1: cannot read"),
        ("[2, 4, 1, 3)", "the brackets do not balance"),
        ("s SATISFIABLE\nv 1 -2 -3 -4 5 0", "5 variables"),
        ("=====UNSATISFIABLE=====", "is no board"),
    ],
)
def test_faults(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)
