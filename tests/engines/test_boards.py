"""Counts of boards with given queens and closed squares, by both methods."""

from hashlib import sha256
from itertools import combinations_with_replacement
from random import Random

import numpy as np
import plainly
import pytest

import queens
from queens import Board, engines
from queens.engines.search import BoardSearch
from queens.engines.split import Split
from queens.engines.split.layout import SYMMETRIES, image
from queens.engines.split.squares import SquareSplit
from queens.kernels.control import Stop
from queens.run.job import Job
from queens.run.places import Threads

METHODS = ["split", "backtrack"]


def usage(n, solutions):
    counts = np.zeros((n, n), int)
    for solution in solutions:
        counts[range(n), solution] += 1
    return counts.ravel().tolist()


def split_usage(board):
    engine = SquareSplit(board.as_puzzle())
    return engine.unpacked(Job(engine, Threads(1)).run())


def symmetric_board(rng, n, generators):
    blocked = set(rng.sample(plainly.squares(n), rng.randint(3, 4)))
    for _ in range(4):
        blocked |= {image(square, way, n) for square in blocked for way in generators}
    centre = [(n // 2, n // 2)] if n % 2 and rng.random() < 0.3 else []
    return n, centre, sorted(blocked - set(centre))


def by_pieces(engine, rng):
    """The count, with the work halved a few times at random."""
    pieces = engine.whole()
    for _ in range(6 if pieces else 0):
        piece = pieces.pop(rng.randrange(len(pieces)))
        pieces += engine.halve(piece) or [piece]
    return sum(map(engine.worker(Stop()).compute, pieces)) / engine.scale


@pytest.mark.parametrize("seed", range(4))
def test_random_boards_match_brute_force(kernel, seed):
    rng = Random(seed)
    for _ in range(12):
        parts = plainly.random_board(rng)
        board, solutions = Board(*parts), plainly.completions(*parts)
        for method in METHODS:
            assert queens.count_completions(board, method=method) == len(solutions), board
            assert by_pieces(engines.choose(board.as_puzzle(), method), rng) == len(solutions), (
                board
            )
        assert split_usage(board) == usage(board.n, solutions), board
        assert queens.square_counts(board).ravel().tolist() == usage(board.n, solutions), board


@pytest.mark.parametrize("n", [8, 9])
def test_every_group_of_symmetries(n):
    rng, groups = Random(n), set()
    for generators in combinations_with_replacement(SYMMETRIES, 2):
        parts = symmetric_board(rng, n, generators)
        board, solutions = Board(*parts), plainly.completions(*parts)
        groups |= {term.symmetries for term in Split(board.as_puzzle()).terms()}
        assert queens.count_completions(board, method="split") == len(solutions), board
        assert split_usage(board) == usage(n, solutions), board
    assert len(groups) == 10


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "board",
    [
        Board(0),
        Board(1, blocked=[(0, 0)]),
        Board(8),
        Board.from_solution([1, 3, 0, 2]),
        Board.from_solution([0, 1, 2, 3]),
        Board(8, [(0, 0), (0, 5)]),
        Board(8, [(2, 2)], blocked=[(2, 2)]),
        Board(8, [(2, 2)], banned_sums=[4]),
        Board(8, blocked=[(3, column) for column in range(8)]),
        Board(9, blocked=[(row, 4) for row in range(9)]),
    ],
    ids=repr,
)
def test_empty_full_and_conflicting_boards(method, board):
    expected = plainly.completions(board.n, board.queens, board.blocked, board.banned_sums)
    assert queens.count_completions(board, method=method) == len(expected)


@pytest.mark.parametrize("n", [20, 25, 32])
@pytest.mark.parametrize("lopsided", [False, True])
def test_the_methods_agree_on_wide_boards(kernel, n, lopsided):
    """A lopsided board has its given queens on one colour, and on even rows first."""
    solution = list(enumerate(queens.complete(Board(n), seed=n).tolist()))
    Random(n).shuffle(solution)
    if lopsided:
        solution.sort(key=lambda square: (sum(square) % 2, square[0] % 2))
    board = Board(n, solution[:-13], blocked=[(solution[-1][0], solution[-2][1])])
    by_split, by_search = (queens.count_completions(board, method=method) for method in METHODS)
    assert by_split == by_search == sum(split_usage(board)[:n]) > 0


@pytest.mark.parametrize(
    ("board", "count"),
    [
        (Board(18, [(5, 8)]), 32_917_376),
        (Board(18, blocked=[(3, 5)]), 627_902_265),
        (Board(22, [(5, 8), (11, 3), (2, 15), (17, 10)]), 21_405_059),
    ],
    ids=repr,
)
def test_larger_boards(board, count):
    assert queens.count_completions(board) == count


@pytest.mark.parametrize(
    ("board", "kind"),
    [
        (Board(18, [(5, 8)]), Split),
        (Board(18, [(row, 2 * row) for row in range(9)]), BoardSearch),
        (Board(30, blocked=[(row, 4) for row in range(30)]), BoardSearch),
        (Board(40, [(0, 0)]), BoardSearch),
        # So many bans look tight, but these diagonals are short.
        (Board(20, [], [], [*range(5), *range(34, 39)], [*range(-19, -14), *range(15, 20)]), Split),
    ],
)
def test_a_tight_or_large_board_is_searched(board, kind):
    assert type(engines.choose(board.as_puzzle())) is kind


def test_a_tight_board_does_not_pay_for_costing_the_split(monkeypatch):
    monkeypatch.delattr(Split, "usual_seconds")
    board = Board(28, list(enumerate(queens.construct(28).tolist()))[::2])
    assert queens.count_completions(board) == len(list(queens.iter_completions(board))) > 0


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("board", [Board(13, [(4, 7)], [(0, 1)]), Board(12, [], [(0, 3), (5, 5)])])
def test_shards_merge_and_pass_an_audit(cli, tmp_path, method, board):
    journals = [tmp_path / str(index) for index in (1, 2, 3)]
    for index, journal in enumerate(journals, 1):
        options = {"method": method, "shard": (index, 3), "checkpoint": journal}
        assert queens.count_completions(board, **options) is None
    assert cli("merge", *journals).out == f"{queens.count_completions(board)}\n"
    audit = cli("audit", *journals, "--seed", 1)
    assert (audit.status, "plain search" in audit.out) == (0, True)
    before = journals[0].read_bytes()
    with pytest.raises(ValueError, match="another count"):
        queens.count_completions(board.with_blocked([(1, 1)]), checkpoint=journals[0])
    assert journals[0].read_bytes() == before


@pytest.mark.parametrize(
    ("method", "digest"), [("split", "fd274510347f4b60"), ("backtrack", "0bda86bbc82b6787")]
)
def test_format_2_fixes_the_shares_and_their_sums(method, digest):
    boards = [
        Board(14, [(4, 7)]),
        Board(13, [(6, 6)]),
        Board(12, blocked=[(0, 3), (5, 5)]),
        Board(13, banned_sums=[12]),
        Board(13, banned_differences=[3]),
        Board(12, banned_sums=[9]),
    ]
    lines = []
    for engine in (engines.choose(board.as_puzzle(), method) for board in boards):
        worker = engine.worker(Stop())
        lines += [f"{work} {worker.compute(work)}" for work in engine.shard(2, 3)[::9]]
    assert sha256("\n".join(lines).encode()).hexdigest()[:16] == digest


def test_a_square_is_used_by_the_completions_with_that_queen_given(kernel):
    counts = queens.square_counts(15)
    assert (counts.dtype, set(counts.sum(axis=1))) == (np.int64, {queens.count(15)})
    for square in Random(1).sample(plainly.squares(15), 6):
        assert counts[square] == queens.count_completions(Board(15, [square]))


def test_square_counts_past_64_bits_are_python_integers(monkeypatch):
    unpacked = SquareSplit.unpacked
    expected = queens.square_counts(14).astype(object) << 60
    monkeypatch.setattr(SquareSplit, "unpacked", lambda self, total: unpacked(self, total << 60))
    assert queens.square_counts(14).tolist() == expected.tolist()
