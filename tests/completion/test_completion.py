import signal
from itertools import islice
from random import Random

import numpy as np
import plainly
import pytest

import queens
from bench import boards
from queens import Board, complete, count_completions, iter_completions, kernels
from queens.completion import every
from queens.engines.search import problem, race
from queens.engines.search.obstacles import diagonals_cannot_add_up, lines_are_too_few
from queens.kernels.count_search import CountSearch
from queens.watching import watch

# Far too hard to decide in a test.
HARD = "Board(60, banned_sums=range(1, 119, 3), banned_differences=range(-59, 60, 7))"


def is_obstructed(case):
    return diagonals_cannot_add_up(case) or lines_are_too_few(case)


def only_in(n, rows, columns):
    return [(row, column) for row in rows for column in range(n) if column not in columns]


@pytest.mark.parametrize("most_masked", [0, 128], ids=["counts", "masks"])
def test_all_three_agree_with_brute_force(kernel, monkeypatch, most_masked):
    monkeypatch.setattr(problem, "MOST_MASKED", most_masked)
    monkeypatch.setattr(every, "FIRST_FREED", 2)
    rng, possible = Random(1), 0
    for seed in range(300):
        given = plainly.random_board(rng)
        board, expected = Board(*given), plainly.completions(*given)
        found = complete(board, seed=seed)
        assert tuple(found) in expected if expected else found is None
        assert sorted(iter_completions(board)) == expected
        assert count_completions(board) == len(expected)
        possible += bool(expected)
    assert 80 < possible < 220


def test_each_search_and_proof_on_its_own(kernel):
    rng, proofs = Random(2), 0
    for _ in range(400):
        given = plainly.random_board(rng)
        if (board := Board(*given)).is_valid() and board.n:
            case, expected = problem.Problem(board, watch(None)), len(plainly.completions(*given))
            for search in kernels.mask_search.MaskSearch, CountSearch:
                assert search(case.remainder, case.watch).count(10**12) == expected
            assert race._row_search(case).count() == expected
            assert not (expected and is_obstructed(case))
            proofs += is_obstructed(case)
    assert proofs > 20


@pytest.mark.parametrize("free", [31, 33, 64, 65, 100, 128])
def test_wide_masks_agree_with_counts(kernel, free):
    solution, rng = complete(Board(300), seed=free), np.random.default_rng(free)
    near = rng.random((300, 300)) < 4 / free
    near[range(300), solution] = True
    board = Board(300, list(enumerate(solution))[free:], np.argwhere(~near))
    case = problem.Problem(board, watch(None))
    masks = kernels.mask_search.MaskSearch(case.remainder, case.watch)
    counts = CountSearch(case.remainder, case.watch)
    assert masks.count(10**9) == counts.count(10**9) > 0
    assert (masks.finished, counts.finished) == (True, True)


def test_naucks_puzzle():
    assert count_completions(Board(8, [(4, 1), (3, 3)])) == 2


def test_loose_boards_are_counted():
    corner = int((queens.solutions(13)[:, 0] == 0).sum())
    assert count_completions(Board(13, [(0, 0)])) == corner
    assert count_completions(Board(13, blocked=[(0, 0)])) == 73712 - corner


@pytest.mark.parametrize("given", [0, 500, 870, 900, 940, 990, 1000])
def test_large_boards(given):
    for seed in range(5):
        board = boards.part_of_a_solution(1000, given, seed)
        solution = complete(board)
        assert solution.dtype == np.int64
        assert queens.is_solution(solution)
        assert all(solution[row] == column for row, column in board.queens)


def test_the_seed_alone_decides_the_answer(monkeypatch):
    tight = [
        Board(24, blocked=np.argwhere(np.random.default_rng(s).random((24, 24)) < 0.7))
        for s in range(20)
    ]
    answers = set()
    for name in kernels.instruction_sets() * 2:
        monkeypatch.setenv("QUEENS_SIMD", name)
        answers.add(str([complete(board, seed=7) for board in [Board(500), *tight]]))
    assert len(answers) == 1
    assert len({tuple(complete(Board(50), seed=seed)) for seed in range(10)}) == 10


def test_large_boards_with_much_forbidden():
    rng = np.random.default_rng(0)
    sparse = Board(400, blocked=np.argwhere(rng.random((400, 400)) > 0.05))
    sums, differences = rng.choice(3999, (2, 500))
    for board in sparse, Board(2000, banned_sums=sums, banned_differences=differences - 1999):
        assert board.with_queens(enumerate(complete(board, timeout=60))).is_solved()


def test_a_large_board_with_tight_lines():
    n = 3000
    blocked = only_in(n, [5], [7]) + only_in(n, [900], [7, 40])
    blocked += [(row, column) for column, row in only_in(n, [2000], [11])]
    solution = complete(Board(n, blocked=blocked))
    assert solution[[5, 900, 11]].tolist() == [7, 40, 2000]


@pytest.mark.parametrize(
    "make",
    [
        lambda n: Board(n, blocked=only_in(n, [17], [])),
        lambda n: Board(n, banned_sums=range(n)),
        lambda n: Board(n, blocked=only_in(n, range(50, 53), range(70, 73))),
        lambda n: Board(n, blocked=only_in(n, range(0, 60, 3), range(0, 19 * 7, 7))),
        lambda n: Board(n, banned_sums=range(1, 2 * n - 1, 2)),
        lambda n: Board(n, banned_sums=range(n - n // 4, n + n // 4)),
    ],
    ids=["row", "triangle", "three by three", "pigeonholes", "one colour", "middle diagonals"],
)
@pytest.mark.parametrize("n", [140, 5000])
def test_large_impossible_boards_are_proved_so(make, n):
    board = make(n)
    assert complete(board, timeout=60) is None
    assert (count_completions(board), list(iter_completions(board))) == (0, [])


def test_a_large_board_yields_many_different_completions():
    board = Board(5000, [(0, 0)])
    found = np.array(list(islice(iter_completions(board), 200)))
    assert len(np.unique(found, axis=0)) == 200
    assert queens.is_solution(found).all()
    assert not found[:, 0].any()


def test_a_wrong_answer_is_never_returned():
    case = problem.Problem(Board(4, blocked=[(0, 1)]), watch(None))
    for wrong in [1, 3, 0, 2], [0, 1, 2, 3]:
        with pytest.raises(ArithmeticError):
            case.checked(np.array([wrong]))


@pytest.mark.parametrize(
    "call",
    [
        lambda: complete(eval(HARD), timeout=0.05),
        lambda: complete(Board(3_000_000), timeout=0.001),
        lambda: count_completions(Board(30, [(0, 0)]), timeout=0.05),
        lambda: count_completions(Board(200), timeout=0.05),
        lambda: list(iter_completions(Board(40), timeout=0.05)),
    ],
)
def test_timeouts(call):
    with pytest.raises(TimeoutError):
        call()


def test_ctrl_c(python):
    report = "lambda _: print(flush=True)"
    process = python("-c", f"from queens import *; complete({HARD}, progress={report})")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in process.communicate(timeout=30)[1]


@pytest.mark.parametrize("function", [complete, count_completions, iter_completions])
def test_refusals(function):
    with pytest.raises(TypeError, match="Board"):
        function(8)
    with pytest.raises(ValueError, match="timeout"):
        function(Board(8), timeout=0)


@pytest.mark.skipif(not boards.INSTANCES.exists(), reason="CSPLib's instances are not at hand")
@pytest.mark.parametrize(
    "family", ["blocked-asp", "blocked-small", "completion", "excluded-diagonals"]
)
def test_published_answers(family):
    for board, record in boards.published(family):
        assert (board.n, complete(board) is not None) == (record["n"], record["sat"])
        if "solutions" in record:
            assert count_completions(board) == record["solutions"]
        if "published_solution_1based" in record:
            assert tuple(np.subtract(record["published_solution_1based"], 1)) in iter_completions(
                board
            )
