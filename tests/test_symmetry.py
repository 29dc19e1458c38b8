from itertools import combinations
from random import Random

import numpy as np
import plainly
import pytest

import queens

DTYPES = ["i1", "u1", "<i2", ">i2", "u2", "i4", ">u4", "i8", "u8"]


def plainly_solves(s):
    pairs = combinations(enumerate(s), 2)
    on_board = all(0 <= column < len(s) for column in s)
    return on_board and all(c != d and abs(c - d) != q - r for (r, c), (q, d) in pairs)


def staircase(n):
    """A solution when 2 and 3 do not divide n."""
    return np.arange(n) * 2 % n


@pytest.mark.parametrize("n", [1, 4, 8, 31, 32, 35, 67])
def test_is_solution_on_solutions_with_a_random_change(kernel, n):
    rng = Random(n)
    solution = (staircase(n) if n % 2 else queens.solutions(n, limit=1)[0]).tolist()
    boards = [solution]
    for _ in range(200):
        board, (i, j) = list(solution), rng.choices(range(n), k=2)
        board[i], board[j] = board[j], board[i]
        board[i] += rng.choice([0, 0, 0, 1, -1, n, -n, 32, -32])
        boards.append(board)
    expected = list(map(plainly_solves, boards))
    assert set(expected) == {False, True}
    assert list(map(queens.is_solution, boards)) == expected
    for dtype in DTYPES:
        assert queens.is_solution(np.array(boards).astype(dtype)).tolist() == expected, dtype


@pytest.mark.parametrize(
    ("board", "verdict"),
    [
        ([], True),
        ([0, 1], False),
        ([1, 0], False),
        ([1, 3, 0, 2 + 2**32], False),
        ([1, 3, 0, 2 + 2**64], False),
        ([1, 3, -1, 2**63], False),
        (np.array([1, 3, 0, 2], object), True),
        (np.array([2, 9, 0, 9, 3, 9, 1])[::-2], True),
        (staircase(127).astype("i1"), True),
        (staircase(251).astype("u1"), True),
        (staircase(251).astype("i1"), False),
        (staircase(1_000_003), True),
    ],
)
def test_is_solution_at_the_edges(board, verdict):
    assert queens.is_solution(board) is verdict


@pytest.mark.parametrize("function", [queens.is_solution, queens.canonical, queens.orbit])
@pytest.mark.parametrize(
    ("board", "error", "cause"),
    [
        ([[1, 3, 0, 2], [0]], ValueError, "ragged"),
        ([1.5, 3, 0, 2], TypeError, "not float"),
        (np.array([1.0, 3, 0, 2]), TypeError, "not float"),
        (["1", "0"], TypeError, "must be an integer"),
        ([True, False], TypeError, "not bool"),
        ([True, 3, False, 2], TypeError, "not bool"),
        ((np.True_, 3, 0, 2), TypeError, "not bool"),
        ([[1, 3, 0, 2], [2, False, 3, 1]], TypeError, "not bool"),
        ([np.array([0, 1]), np.array([True, False])], TypeError, "not bool"),
        ([*range(2, 500), True, 0], TypeError, "not bool"),
        (4, TypeError, "0-D"),
        ([[[0]]], ValueError, "3-D"),
    ],
)
def test_bad_input_names_its_cause(function, board, error, cause):
    with pytest.raises(error, match=cause):
        function(board)


@pytest.mark.parametrize("n", [0, 1, 2, 3, 4, 5, 6, 9, 40, 300])
def test_orbit_and_canonical_of_random_permutations(kernel, n):
    rng = Random(n)
    boards = [rng.sample(range(n), n) for _ in range(30)]
    for board in boards:
        images = sorted(set(plainly.images(board)))
        assert list(map(tuple, queens.orbit(board).tolist())) == images
        assert tuple(queens.canonical(rng.choice(images))) == images[0]
    for dtype in DTYPES[2:]:
        array = np.array(boards, dtype, order="F")
        least = queens.canonical(array)
        assert list(map(tuple, least.tolist())) == [min(plainly.images(b)) for b in boards]
        assert array.tolist() == boards


def test_orbits_of_the_fundamental_solutions_are_all_the_solutions():
    orbits = list(map(queens.orbit, queens.fundamental_solutions(12)))
    assert {len(orbit) for orbit in orbits} == {2, 4, 8}
    assert {orbit.dtype for orbit in orbits} == {np.dtype(np.int64)}
    assert sorted(np.concatenate(orbits).tolist()) == queens.solutions(12).tolist()


@pytest.mark.parametrize("board", [[0, 0, 1], [1, 2, 3], [-1, 0, 1], [[0, 1], [1, 1]]])
def test_only_a_permutation_has_images(board):
    with pytest.raises(ValueError, match="each column from 0 to"):
        queens.canonical(board)


@pytest.mark.parametrize("dtype", [*DTYPES, object])
def test_columns_that_count_from_one(dtype):
    rng = Random(0)
    boards = np.array([*queens.solutions(7), *(rng.sample(range(7), 7) for _ in range(40))])
    printed = (boards + 1).astype(dtype)
    assert (queens.is_solution(printed, base=1) == queens.is_solution(boards)).all()
    assert not queens.is_solution(boards.astype(dtype), base=1).any()
    assert (queens.canonical(printed, base=1) == queens.canonical(boards) + 1).all()
    assert (queens.orbit(printed[0], base=1) == queens.orbit(boards[0]) + 1).all()
    assert queens.Board.from_solution(printed[0], base=1) == queens.Board.from_solution(boards[0])
    assert (printed == boards + 1).all()


@pytest.mark.parametrize(("n", "dtype"), [(256, "u1"), (128, "i1")])
def test_a_column_that_wrapped_round_is_off_the_board(n, dtype):
    wrapped = (queens.construct(n) + 1).astype(dtype)
    assert queens.is_solution(wrapped, base=1) is False
    with pytest.raises(ValueError, match="each column from 1 to"):
        queens.canonical([wrapped], base=1)


def test_errors_about_the_base():
    with pytest.raises(ValueError, match="pass base=1"):
        queens.orbit([2, 4, 1, 3])
    with pytest.raises(ValueError, match="base must be from 0 to 1"):
        queens.is_solution([2], base=2)
