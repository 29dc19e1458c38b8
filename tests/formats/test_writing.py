import io
from random import Random

import plainly
import pytest

from queens import Board, complete, count_completions, read_board, read_boards, write_board
from queens.formats import cnf

ENDINGS = {"json": "json", "grid": "txt", "essence": "param", "minizinc": "dzn", "asp": "lp"}


def random_board(rng, n, most_queens, diagonals):
    squares = plainly.squares(n)
    queens = rng.sample(squares, rng.randint(0, min(most_queens, len(squares))))
    blocked = rng.sample(squares, rng.choice([0, n, rng.randint(0, n * n), n * n]))
    sums = rng.sample(range(2 * n - 1), rng.randint(0, n // 3) if diagonals else 0)
    differences = rng.sample(range(1 - n, n), rng.randint(0, n // 3) if diagonals else 0)
    return Board(n, queens, blocked, sums, differences)


@pytest.mark.parametrize("format", ENDINGS)
def test_a_board_reads_back_equal_or_is_refused(tmp_path, format):
    rng, path, written = Random(format), tmp_path / f"board.{ENDINGS[format]}", 0
    for _ in range(80):
        n = rng.choice([0, 1, 2, 2, 3, 4, 5, 8, 12])
        board = random_board(rng, n, rng.choice([0, 2, n + 2]), rng.random() < 0.3)
        path.write_text("kept")
        has_diagonals = board.banned_sums or board.banned_differences
        if (format in ("grid", "asp") and has_diagonals) or (
            format == "grid" and (board.misplaced() or not n)
        ):
            with pytest.raises(ValueError, match="write JSON"):
                write_board(board, path)
            assert path.read_text() == "kept"
        else:
            write_board(board, path)
            assert read_board(path) == board, path.read_text()
            assert not board.queens or read_board(path, format=format) == board
            written += 1
    assert written > 25


@pytest.mark.parametrize("format", ENDINGS)
def test_large_boards_and_open_files(format):
    n = 300 if format == "grid" else 17_000
    board = Board.from_solution(complete(Board(n))).with_blocked([(0, 0), (0, 1)])
    board = board.with_blocked(set(board.blocked) - set(board.queens))
    for file in io.StringIO(), io.BytesIO():
        write_board(board, file, format)
        file.seek(0)
        assert read_board(file) == board
        assert not file.closed


@pytest.mark.parametrize("longest_paired", [2, 64])
def test_a_sat_solver_finds_exactly_the_completions(tmp_path, monkeypatch, longest_paired):
    from pysat.formula import CNF
    from pysat.solvers import Cadical195

    monkeypatch.setattr(cnf, "LONGEST_PAIRED_LINE", longest_paired)
    rng, path, counts = Random(longest_paired), tmp_path / "board.cnf", []
    for _ in range(60):
        board = random_board(rng, n := rng.randint(1, 7), 1, rng.random() < 0.3)
        write_board(board, path)
        formula, found = CNF(from_file=str(path)), 0
        assert f"p cnf {formula.nv} {len(formula.clauses)}\n" in path.read_text()
        with Cadical195(bootstrap_with=formula.clauses) as solver:
            while solver.solve():
                model = solver.get_model()
                answer = f"s SATISFIABLE\nv {' '.join(map(str, model))} 0\n"
                queens = read_board(io.StringIO(answer), n=n).queens
                assert board.with_queens(queens).is_solved()
                assert set(board.queens) <= set(queens)
                solver.add_clause([-literal for literal in model[: n * n]])
                found += 1
        assert found == count_completions(board)
        counts.append(found)
    assert min(counts) == 0 < 5 < max(counts)


def test_the_format_must_be_known(tmp_path):
    with pytest.raises(ValueError, match=r"\.json, \.txt, \.param"):
        write_board(Board(4), tmp_path / "board.svg")
    with pytest.raises(ValueError, match="one of json, grid"):
        write_board(Board(4), tmp_path / "board.json", "fen")
    with pytest.raises(ValueError, match="up to n = 2,000"):
        write_board(Board(10**6), tmp_path / "board.cnf")
    assert not list(tmp_path.iterdir())


def test_convert(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("convert", 8, "--queens", "b4,d5", "--blocked", "a1", "-o", "a.dzn").status == 0
    assert cli("convert", "a.dzn", "-o", "a.lp").status == 0
    assert read_board("a.lp") == Board(8, ["b4", "d5"], ["a1"])
    assert cli("convert", 2, "--queens", "a1", "--to", "grid").out == ". .\nQ .\n"
    assert cli("convert", "a.lp", "-o", "a.cnf").status == 0
    cli("list", 6, "-o", "six")
    assert cli("convert", "six", "-o", "six.txt").status == 0
    assert read_boards("six.txt") == read_boards("six")
    for arguments, cause in {
        "six -o six.lp": "several boards",
        "a.lp -o a.lp": "input",
        "a.lp -o a.svg": "--to",
        "a.lp --to grid -o b.json": "named as json",
        "a.cnf --json": "CNF is written but not read",
    }.items():
        result = cli("convert", *arguments.split())
        assert (result.status, cause in result.err) == (2, True), result.err
