from collections import Counter

import plainly
import pytest

from queens import machine, oeis, pieces
from queens.pieces import leapers
from queens.watching import watch

MOVES = {
    "queen": lambda rows, columns: rows == 0 or columns == 0 or rows == columns,
    "rook": lambda rows, columns: rows == 0 or columns == 0,
    "bishop": lambda rows, columns: rows == columns,
    "king": lambda rows, columns: max(rows, columns) == 1,
    "knight": lambda rows, columns: rows * columns == 2,
}


def attack_of(piece):
    return lambda a, b: MOVES[piece](abs(a[0] - b[0]), abs(a[1] - b[1]))


def sizes_of_placements(squares, attack, size=0):
    yield size
    for at, square in enumerate(squares):
        safe = [other for other in squares[at + 1 :] if not attack(square, other)]
        yield from sizes_of_placements(safe, attack, size + 1)


@pytest.mark.parametrize("piece", pieces.PIECES)
@pytest.mark.parametrize("n", range(6))
def test_as_by_brute_force(piece, n):
    expected = Counter(sizes_of_placements(plainly.squares(n), attack_of(piece)))
    most = max(expected)
    assert [pieces.count(piece, n, k) for k in range(most + 3)] == [
        expected[k] for k in range(most + 3)
    ]
    assert (pieces.maximum(piece, n).size, pieces.count(piece, n)) == (most, expected[most])


@pytest.mark.parametrize("piece", pieces.PIECES)
def test_the_placements_are_peaceful(piece):
    for n in range(14):
        placement = pieces.maximum(piece, n).placement
        assert len({*placement} & {*plainly.squares(n)}) == len(placement) == pieces.most(piece, n)
        assert plainly.peaceful(placement, attack_of(piece))


@pytest.mark.parametrize("piece", ["king", "knight"])
def test_the_shortcuts_agree_with_the_transfer_matrix(kernel, piece):
    cases = [(n, k) for k in (2, 3, 4) for n in (17, 18, 25)]
    for n, k in cases + [(n, pieces.most(piece, n)) for n in range(5, 10)]:
        assert pieces.count(piece, n, k) == leapers._transfer(piece, n, k, watch(None))


def test_counts_past_64_bits():
    assert pieces.count("king", 15, 15) == oeis.terms("A201513")[15] > 2**64
    assert pieces.count("bishop", 100) == 2**100
    assert pieces.count("queen", 39, 2) == oeis.terms("A036464")[39]


def test_the_widest_board_for_queens():
    n = 64  # Landau's formula for three queens on an even board
    assert (
        pieces.count("queen", n, 3) == n * (n - 2) ** 2 * (2 * n**3 - 12 * n**2 + 23 * n - 10) // 12
    )


@pytest.mark.parametrize(
    "case", [("queen", 30, 12), ("queen", 30), ("knight", 20, 60), ("bishop", 9000)]
)
def test_timeouts(case):
    with pytest.raises(TimeoutError):
        pieces.count(*case, timeout=0.05)


def test_a_matrix_that_outgrows_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(machine, "usable_memory", lambda: 10**7)
    with pytest.raises(MemoryError, match="states"):
        pieces.count("knight", 20, 60)


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        (("pawn", 8), "one of queen, rook"),
        (("rook", 8, -1), "k must be at least 0"),
        (("queen", 65, 3), "up to n = 64"),
        (("knight", 40, 30), "up to n = 31"),
    ],
)
def test_refusals(case, cause):
    with pytest.raises(ValueError, match=cause):
        pieces.count(*case)
