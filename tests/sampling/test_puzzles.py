from itertools import combinations

import plainly
import pytest

from queens import count_completions, puzzles
from queens.errors import NoSolutionError


@pytest.mark.parametrize("n", [0, 1, 4, 5, 6, 7, 8])
def test_one_completion_and_no_queen_to_spare(n):
    for board in puzzles(n, 12, seed=n):
        assert len(plainly.completions(n, board.queens)) == 1
        for fewer in combinations(board.queens, len(board.queens) - 1) if board.queens else ():
            assert len(plainly.completions(n, fewer)) > 1


@pytest.mark.parametrize("n", [14, 40])
def test_larger_ones(n):
    for board in puzzles(n, 2, seed=1):
        assert count_completions(board) == 1
        for fewer in combinations(board.queens, len(board.queens) - 1):
            assert count_completions(board.with_queens(fewer)) > 1


def test_they_differ_until_they_run_out():
    assert len(set(puzzles(8, 40, seed=1))) == 40
    boards = puzzles(4, 20, seed=1)
    assert (len(boards), len(set(boards)), len(set(boards[:8]))) == (20, 8, 8)


def test_the_seed_decides():
    assert puzzles(15, 3, seed=1) == puzzles(15, 3, seed=1) != puzzles(15, 3, seed=2)


def test_boards_without_solutions():
    assert puzzles(8, 0) == []
    with pytest.raises(NoSolutionError, match="n = 3"):
        puzzles(3, 1)
