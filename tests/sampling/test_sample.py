import random
import signal
from collections import Counter

import numpy as np
import plainly
import pytest

from queens import Board, approximate, is_solution, machine, puzzles, sample
from queens.errors import MixingError, NoSolutionError
from queens.sampling import uniform


def two_islands(n=24):
    """Each queen has her square in one solution, or in another that shares none with it."""
    first, second = sample(n, 2, seed=5)
    open_squares = {*enumerate(first.tolist()), *enumerate(second.tolist())}
    return Board(n, blocked=set(plainly.squares(n)) - open_squares)


def test_random_boards_give_all_their_completions_and_no_others():
    rng = random.Random(1)
    for seed in range(60):
        arguments = plainly.random_board(rng, 7)
        if every := set(plainly.completions(*arguments)):
            drawn = sample(Board(*arguments), 20 * len(every), seed=seed)
            assert set(map(tuple, drawn.tolist())) == every
        else:
            with pytest.raises(NoSolutionError, match=r"no (solution|completion)"):
                sample(Board(*arguments), 1)


def test_few_solutions_are_drawn_exactly_and_in_no_order(monkeypatch):
    monkeypatch.delattr(uniform, "run_chains")
    drawn = sample(8, 92_000, seed=1)
    counts = np.array(list(Counter(map(bytes, drawn)).values()))
    assert len(counts) == 92
    assert 50 < ((counts - 1000) ** 2 / 1000).sum() < 140
    assert (drawn[1:] == drawn[:-1]).all(axis=1).mean() == pytest.approx(1 / 92, rel=0.15)
    assert len(np.unique(sample(12, 14_200, seed=1), axis=0)) == pytest.approx(8976, rel=0.02)


@pytest.mark.parametrize(("n", "size"), [(20, 600), (100, 200), (1000, 10)])
def test_successive_solutions_share_about_one_queen(n, size):
    drawn = sample(n, size, seed=2)
    assert (drawn.shape, drawn.dtype, is_solution(drawn).all()) == ((size, n), np.int64, True)
    assert (drawn[1:] == drawn[:-1]).sum(axis=1).mean() < 1.05 + 3.5 / size**0.5


def test_a_loose_board_keeps_its_queens_and_bans():
    board = Board(30, [(3, 4)], [(0, column) for column in range(20)], [29], [0])
    drawn = sample(board, 50, seed=1)
    assert len(np.unique(drawn, axis=0)) == 50
    assert all(board.with_queens([(3, 4), *enumerate(row)]).is_solved() for row in drawn)


@pytest.mark.parametrize("board", [9, 20, Board(20, [(3, 4)])], ids=["9", "20", "board"])
def test_the_seed_alone_decides(board, monkeypatch):
    monkeypatch.setattr(machine, "usable_cores", lambda: 3)
    expected = sample(board, 70, seed=3, threads=1)
    monkeypatch.setenv("QUEENS_SIMD", "portable")
    assert (sample(board, 70, seed=3, threads=3) == expected).all()
    assert (sample(board, 70, seed=4) != expected).any()


def test_no_seed_is_a_fresh_one():
    assert (sample(30, 2) != sample(30, 2)).any()


def test_chains_that_do_not_mix_give_way_to_the_exact_search(monkeypatch):
    monkeypatch.setattr(uniform, "FIRST_TURN", 1)
    drawn = sample(board := two_islands(), 400, seed=1)
    assert (drawn == uniform.sample(board, 400, seed=1, threads=1)).all()
    monkeypatch.undo()
    assert (drawn == sample(board, 400, seed=1)).all()


def test_chains_that_do_not_mix_never_pass_for_uniform(monkeypatch):
    board = two_islands(14)
    monkeypatch.setattr(uniform.Census, "finishes", lambda *_: False)
    monkeypatch.setattr(uniform, "MOST_MOVES", 0)
    with pytest.raises(MixingError, match="cannot draw fairly"):
        sample(board, 1, seed=1)


def test_the_edges():
    assert sample(0, 3).shape == (3, 0)
    assert sample(1, 2).tolist() == [[0], [0]]
    assert sample(50, 0).shape == (0, 50)


def test_progress_rises_to_one():
    sample(100, 100, seed=1, progress=(seen := []).append)
    assert (seen == sorted(seen), seen[-1], len(set(seen)) > 3) == (True, 1, True)


@pytest.mark.parametrize(
    "call",
    [lambda **given: sample(10_000, 100, **given), lambda **given: puzzles(500, 99, **given)],
)
def test_the_time_limit(call):
    with pytest.raises(TimeoutError):
        call(timeout=0.05)


@pytest.mark.parametrize(
    "call", ["sample(10_000, 99, ", "approximate(2000, ", "puzzles(99, 9999, "]
)
def test_ctrl_c(python, call):
    process = python("-c", f"import queens; queens.{call} progress=lambda _: print(flush=True))")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in process.communicate(timeout=30)[1]


@pytest.mark.parametrize(
    "call",
    [
        lambda n, **given: sample(n, 1, **given),
        lambda n, **given: puzzles(n, 1, **given),
        approximate,
    ],
    ids=["sample", "puzzles", "approximate"],
)
def test_refusals(call):
    for n in -1, 10_001:
        with pytest.raises(ValueError, match="n must be from 0 to 10000"):
            call(n)
    with pytest.raises(TypeError, match="n must be an integer"):
        call(8.0)
    for name, value in ("seed", -1), ("timeout", 0):
        with pytest.raises(ValueError, match=name):
            call(8, **{name: value})
    with pytest.raises(TypeError, match="progress"):
        call(8, progress=True)


@pytest.mark.parametrize("function", [sample, puzzles])
def test_sizes_that_are_refused(function):
    with pytest.raises(ValueError, match="size must be at least 0"):
        function(8, -1)
    with pytest.raises(MemoryError):
        function(10_000, 10**12)
