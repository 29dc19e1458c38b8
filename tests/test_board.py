import copy
import pickle
from random import Random

import numpy as np
import plainly
import pytest

from queens import Board, construct


@pytest.mark.parametrize("seed", range(60))
def test_attacks_match_their_definition(seed):
    rng = Random(seed)
    n = rng.randint(1, 9)
    queens = sorted(rng.sample(plainly.squares(n), rng.randint(0, n)))
    board = Board(n, reversed(queens))

    def under_attack(squares):
        return [s for s in squares if any(plainly.attack(s, queen) for queen in queens)]

    assert board.queens == tuple(queens)
    assert board.conflicts() == under_attack(queens)
    assert board.attacked() == under_attack(plainly.squares(n))
    assert all(plainly.attack(*pair) for pair in board.attacking_pairs())
    assert (
        sorted({queen for pair in board.attacking_pairs() for queen in pair}) == board.conflicts()
    )
    assert board.is_valid() == (not under_attack(queens))


def test_queens_on_banned_squares():
    board = Board(8, [(0, 1), (1, 3), (2, 5), (3, 7)], [(0, 1)], [4], [-3])
    assert board.misplaced() == [(0, 1), (1, 3), (2, 5)]
    assert (board.conflicts(), board.is_valid()) == ([], False)


def test_it_is_a_value():
    board = Board(5, {(1, 2)}, np.array([[0, 0], [0, 0]]), range(2), iter([-4, 4]))
    copies = eval(repr(board)), pickle.loads(pickle.dumps(board)), copy.deepcopy(board)
    assert {*copies} == {board}
    assert (board.blocked, board.banned_sums, board.banned_differences) == (
        ((0, 0),),
        (0, 1),
        (-4, 4),
    )
    assert board != board.with_queens([])
    with pytest.raises(AttributeError):
        board.n = 6
    with pytest.raises(AttributeError):
        del board.n
    with pytest.raises(ValueError, match="read-only"):
        board.queen_array[0, 0] = 3


def test_squares_may_have_their_chess_names():
    board = Board(8, ["b4", "QD5"], blocked=iter(["a1", (0, 7)]))
    assert board == Board(8, [(4, 1), (3, 3)], [(7, 0), (0, 7)])
    assert board.with_queens(np.array(["h1"])).queens == ((7, 7),)
    assert board.with_blocked({"a8"}) == Board(8, ["b4", "d5"], [(0, 0)])


def test_it_keeps_no_reference_to_its_input():
    solution = np.array([1, 3, 0, 2], np.int32)
    board = Board.from_solution(solution)
    solution[0] = 0
    assert board.is_solved()


def test_a_huge_board_costs_only_what_is_on_it():
    last = 10**8 - 1
    board = Board(last + 1, [(0, 0), (last, last), (5, 7)], [(5, 7)], [2 * last], [-last])
    assert board.conflicts() == [(0, 0), (last, last)]
    assert board.misplaced() == [(5, 7), (last, last)]


def test_attacked_squares_that_cannot_fit_are_refused():
    with pytest.raises(MemoryError, match="attacked squares"):
        Board.from_solution(construct(10**6)).attacked()


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: Board(-1), ValueError, "from 0 to 100000000"),
        (lambda: Board(10**8 + 1), ValueError, "from 0 to 100000000"),
        (lambda: Board(8.0), TypeError, "integer"),
        (lambda: Board(8, [(8, 0)]), ValueError, r"\(8, 0\) is off the 8 x 8 board"),
        (lambda: Board(8, [(0, 2**70)]), ValueError, "off the"),
        (lambda: Board(8, blocked=[(0, -1)]), ValueError, "blocked: .* is off"),
        (lambda: Board(8, [(0.5, 1)]), TypeError, "integer"),
        (lambda: Board(8, [0, 4]), ValueError, "pairs"),
        (lambda: Board(8, [(0, 4), (1,)]), ValueError, "differ in length"),
        (lambda: Board(8, "b4"), TypeError, "collection of integers"),
        (lambda: Board(8, ["i4"]), ValueError, "i4 is off the 8 x 8 board"),
        (lambda: Board(8, ["b0"]), ValueError, "b0 is off"),
        (lambda: Board(8, ["b4 d5"]), ValueError, "not the name of a square"),
        (lambda: Board(4, ["a1", (True, 2)]), TypeError, "bool"),
        (lambda: Board(4, blocked=[(0, 1), np.array([True, False])]), TypeError, "bool"),
        (lambda: Board(4, np.ones((1, 2), bool)), TypeError, "bool"),
        (lambda: Board(4, banned_sums=iter([2, True])), TypeError, "bool"),
        (lambda: Board(4, banned_differences={np.True_, 2}), TypeError, "bool"),
        (lambda: Board(8, banned_sums=[15]), ValueError, "from 0 to 14"),
        (lambda: Board(8, banned_differences=[-8]), ValueError, "from -7 to 7"),
        (lambda: Board.from_solution([2, 4, 1, 3]), ValueError, "row 1 has column 4"),
        (lambda: Board.from_solution([2, 4, 1, 3]), ValueError, "pass base=1"),
        (lambda: Board.from_solution([1, 3, 0, 2], base=1), ValueError, "are 1 to 4$"),
        (lambda: Board.from_solution([True, 3, False, 2]), TypeError, "not bool"),
        (lambda: Board(4, [(True, 2)]), TypeError, "not bool"),
        (lambda: Board(4, banned_sums=[2, False]), TypeError, "not bool"),
        (lambda: Board.from_solution([[0]]), ValueError, "2-D"),
    ],
)
def test_refusals(make, error, cause):
    with pytest.raises(error, match=cause):
        make()
