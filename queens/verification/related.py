"""Recomputes the sequences of the related problems: cover, domination, pieces and figures."""

from collections.abc import Callable, Iterator
from functools import partial

from queens import domination, pieces
from queens.cover.optimum import search
from queens.figures.exhaustive import counts_up_to
from queens.watching import watch

Term = int | list[int]  # a triangle's is a row

QUEENS_BY_NUMBER = "A036464", "A047659", "A061994", "A108792", "A176186", "A178721", "A252593"
COVERS_BY_NUMBER = {
    "A047461": 27,
    "A374933": 27,
    "A375116": 27,
    "A374934": 27,
    "A374935": 15,  # its entry is unsure past this
    "A374936": 15,
    "A374937": 14,
    "A374938": 12,
}


def computed(n: int) -> Iterator[tuple[str, str, Term]]:
    """Yields (sequence, method, term) for each term at n that takes under a second or so."""
    for sequence, method, sizes, term in _CHECKS:
        if n in sizes:
            yield sequence, method, term(n)


def _covered(q: int, n: int) -> int:
    fits = q <= pieces.most("queen", n)
    return search(n, q, True, watch(None), keep=1).covered if fits else 0


def _row(piece: str, n: int) -> list[int]:
    last = n if piece == "queen" else pieces.most(piece, n)
    return [pieces.count(piece, n, k) for k in range(last + 1)]


def _figures_of_width_one(n: int) -> list[int]:
    return [1] + [list(counts_up_to(n, k, 1, watch(None)))[-1] for k in range(1, n + 1)]


_CHECKS: list[tuple[str, str, range, Callable[[int], Term]]] = [
    *(
        (sequence, "cover", range(q, last + 1), partial(_covered, q))
        for q, (sequence, last) in enumerate(COVERS_BY_NUMBER.items(), 1)
    ),
    ("A376732", "cover", range(1, 11), lambda n: [_covered(q, n) for q in range(1, n + 1)]),
    ("A075458", "domination", range(15), lambda n: domination.minimum(n).size),
    ("A002564", "domination", range(14), domination.count),
    ("A075324", "domination", range(15), lambda n: domination.minimum(n, independent=True).size),
    ("A002568", "domination", range(14), partial(domination.count, independent=True)),
    *(
        (sequence, "pieces", range(28 if k < 4 else 13), partial(pieces.count, "queen", k=k))
        for k, sequence in enumerate(QUEENS_BY_NUMBER, 2)
    ),
    ("A348129", "pieces", range(11), partial(_row, "queen")),
    ("A348129", "figures", range(9), _figures_of_width_one),
    ("A000142", "pieces", range(23), partial(pieces.count, "rook")),
    ("A002465", "pieces", range(18), lambda n: pieces.count("bishop", n, n)),
    ("A378590", "pieces", range(8), partial(_row, "bishop")),
    ("A018807", "pieces", range(8), lambda n: pieces.count("king", 2 * n)),
    ("A201513", "pieces", range(15), lambda n: pieces.count("king", n, n)),
    ("A193580", "pieces", range(8), partial(_row, "king")),
    ("A030978", "pieces", range(28), lambda n: pieces.maximum("knight", n).size),
    ("A289203", "pieces", range(21), partial(pieces.count, "knight")),
    ("A201540", "pieces", range(12), lambda n: pieces.count("knight", n, n)),
    ("A244081", "pieces", range(7), partial(_row, "knight")),
]
