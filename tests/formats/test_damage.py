"""Right and wrong boards, written in every notation with every decoration, whole and damaged."""

import io
import json
import re
from random import Random

import numpy as np
import plainly
import pytest

from queens import Board, read_boards
from queens.formats import notations, reading, sections
from queens.formats.source import BoardFileError

SOLUTIONS = {n: plainly.solutions(n) for n in range(4, 9)}


def drawn(s, queen="Q", empty=".", gap=" ", left="", right=""):
    return [
        left + gap.join(queen if c == own else empty for c in range(len(s))) + right for own in s
    ]


def ruled(s, bar, rule):
    rows = drawn(s, "♛", " ", f" {bar} ", f"{bar} ", f" {bar}")
    return "\n".join([rule, *(f"{row}\n{rule}" for row in rows)])


def pairs(s, base=1):
    return [(row + base, column + base) for row, column in enumerate(s)]


def names(s):
    return [f"{'abcdefgh'[column]}{len(s) - row}" for row, column in enumerate(s)]


def numbers(s, gap=" ", base=1):
    return gap.join(str(column + base) for column in s)


def literals(s):
    squares = enumerate(plainly.squares(len(s)), 1)
    return " ".join(str(place if s[row] == column else -place) for place, (row, column) in squares)


# The notation, how a board is written in it, and whether a label may stand before it.
WRITERS = [
    ("columns", numbers, True),
    ("columns", lambda s: numbers(s, ", ", 0), True),
    ("columns", lambda s: numbers(s, ""), True),
    ("columns", lambda s: f"[{numbers(s, ', ')}];", True),
    ("columns", lambda s: f"[{numbers(s, ',')}].", True),
    ("columns", lambda s: repr(np.array(s)), True),
    ("pairs", lambda s: str(pairs(s, 0)), True),
    ("pair-lines", lambda s: " ".join(map(str, pairs(s))), True),
    ("squares", lambda s: str(names(s)), True),
    ("square-lines", lambda s: " ".join(names(s)), True),
    ("fen", lambda s: "/".join(f"{c or ''}Q{len(s) - 1 - c or ''}" for c in s), True),
    ("grid", lambda s: "\n".join(drawn(s)), True),
    ("grid", lambda s: "\n".join(drawn(s, "x", "-", "")), True),
    ("grid", lambda s: "\n".join(drawn(s, "X", "O", "")), True),
    ("grid", lambda s: "\n".join(drawn(s, "*", "_")), True),
    ("grid", lambda s: "\n".join(drawn(s, "1", "0")), True),
    ("grid", lambda s: "\n".join(drawn(s, "1", "", ",")), False),
    ("grid", lambda s: "\n".join(drawn(s, "Q", "", ";")), False),
    ("grid", lambda s: "\n".join(drawn(s, "Q", " ", "|", "|", "|")), True),
    ("grid", lambda s: "\n".join(drawn(s, "[Q]", "[ ]", "")), True),
    ("grid", lambda s: "\n".join(f"{len(s) - i} {row}" for i, row in enumerate(drawn(s))), False),
    ("grid", lambda s: ruled(s, "|", "+---" * len(s) + "+"), False),
    ("grid", lambda s: ruled(s, "│", "├" + "───┼" * (len(s) - 1) + "───┤"), False),
    ("grid", lambda s: f"[{', '.join(drawn(s, gap=''))}]", True),
    ("grid", lambda s: str(drawn(s, gap="")), True),
    ("grid", lambda s: str(np.eye(len(s), dtype=bool)[list(s)]), True),
    ("clingo", lambda s: " ".join(f"queen({r},{c})" for r, c in pairs(s)), True),
    ("json", lambda s: json.dumps({"solution": s}), False),
    ("json", lambda s: json.dumps({"n": len(s), "queens": pairs(s, 0)}, indent=1), False),
    ("gecode", lambda s: f"queens\t{numbers(s, ', ', 0)}, ", False),
    ("sat", lambda s: f"v {literals(s)} 0", False),
    (
        "xcsp3",
        lambda s: (
            f"<instantiation>\n<list> q[] </list>\n<values> {numbers(s)} </values>\n"
            "</instantiation>"
        ),
        False,
    ),
]
# These hold one board, and nothing may follow those of the models.
WRITERS_OF_ONE = [
    ("wrapped", lambda s: numbers(s, "\n"), False),
    ("table", lambda s: f"{numbers(range(len(s)), ',', 0)}\n{numbers(s, ',')}", False),
    ("columns", lambda s: f",{numbers(range(len(s)), ',', 0)}\n0,{numbers(s, ',')}", False),
    ("pairs", lambda s: "row,column\n" + "\n".join(f"{r},{c}" for r, c in pairs(s)), False),
    ("asp", lambda s: " ".join(f"queen({r},{c})." for r, c in pairs(s)), False),
    ("essence", lambda s: f"letting init = {json.dumps(pairs(s, 0))}", False),
    ("minizinc", lambda s: f"init = [|{'|'.join(f'{r},{c}' for r, c in pairs(s, 0))}|];", False),
]
LABELS = ["", "Solution {}: ", "Qs = ", "Board #{}: ", "{}) "]
HEADINGS = [
    "",
    "\n",
    "Solution {}\n",
    "Answer: {}\n",
    "=== Board {} ===\n",
    "/* next */ ",
    "==========\n",
]
OPENINGS = ["", "My 8 queens, saved 2026-03-01\n", "# queens\n", "Solving...\n", "```\n"]
ENDINGS = ["", "\n", "  % done\n", "\nFound 2 solutions in 0.01 s\n", "\nSATISFIABLE\nModels : 2\n"]
COMMENT = r"(?s:/\*.*?\*/)|(?:#(?!\d+:)|%|//|```).*"
DAMAGE = [*'0123456789Qqxab.#-_[]{}(),;|"=/:% \n\t', ""]


def random_file(rng, writer):
    name, write, takes_labels = writer
    n, is_one = rng.randint(4, 8), writer in WRITERS_OF_ONE
    rows = [list(rng.choice(SOLUTIONS[n])) for _ in range(1 if is_one else rng.randint(1, 3))]
    if rng.random() < 0.8:
        wrong, (i, j) = rng.choice(rows), rng.sample(range(n), 2)
        wrong[i], wrong[j] = wrong[j], wrong[i]
    label, heading = rng.choice(LABELS) if takes_labels else "", rng.choice(HEADINGS)
    answers = [(heading + label).format(i, i) + write(s) for i, s in enumerate(rows, 1)]
    ending = rng.choice(ENDINGS[:3] if is_one else ENDINGS)
    options = {"n": n, "format": "table" if name == "table" else None}
    return rng.choice(OPENINGS) + "\n".join(answers) + ending, options, rows


def test_every_notation_is_written_here():
    assert {name for name, *_ in WRITERS + WRITERS_OF_ONE} == set(notations.NAMES)


@pytest.mark.parametrize("place", range(len(WRITERS + WRITERS_OF_ONE)))
@pytest.mark.parametrize("files", [5, pytest.param(150, marks=pytest.mark.slow)])
def test_a_damaged_wrong_board_never_passes(place, files):
    rng, writer = Random(place), (WRITERS + WRITERS_OF_ONE)[place]
    for _ in range(files):
        text, options, rows = random_file(rng, writer)
        boards = [Board.from_solution(s) for s in rows]
        assert read_boards(io.StringIO(text), **options) == boards, text
        assert read_boards(io.StringIO(text), n=options["n"], format=writer[0]) == boards, text
        if not (wrong := [writer[1](s) for s in rows if not Board.from_solution(s).is_solved()]):
            continue
        if writer[0] not in ("pairs", "pair-lines", "squares", "square-lines", "clingo"):
            options["n"] = rng.choice([None, options["n"]])
        for _ in range(8):
            at, mark = rng.randrange(len(text)), rng.choice(DAMAGE)
            damaged = text[:at] + mark + text[at + rng.randint(not mark, 1) :]
            try:
                found = read_boards(io.StringIO(damaged), **options)
            except BoardFileError:
                continue
            if all(board.is_solved() for board in found):
                # One character cannot mend two swapped queens, but a comment may now hide them.
                start = text.index(wrong[0])
                hidden = (comment.span() for comment in re.finditer(COMMENT, damaged))
                assert any(a < start + len(wrong[0]) and b > start for a, b in hidden), damaged


@pytest.mark.parametrize("place", range(len(WRITERS)))
def test_the_pieces_of_a_long_file_join_up(monkeypatch, place):
    monkeypatch.setattr(reading, "PIECE", 61)
    monkeypatch.setattr(sections, "SAMPLE", 400)
    rng, (_, write, _) = Random(place), WRITERS[place]
    rows = [rng.sample(range(6), 6) for _ in range(20)]
    text = "A title\r\n" + "".join(f"{write(s)}\n".replace("\n", "\r\n") for s in rows)
    for encoding in "utf-8", "utf-16":
        found = read_boards(io.BytesIO(text.encode(encoding)), n=6)
        assert found == [Board.from_solution(s) for s in rows]
    with pytest.raises(ValueError, match=f"line {text.count(chr(10)) + 1}: "):
        read_boards(io.StringIO(f"{text}three 1 4 2"), n=6)
