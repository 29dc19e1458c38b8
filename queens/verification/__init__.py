"""Recomputes published values, and sets each beside the one that was published."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from queens import oeis
from queens.burnside import classes_by_size, count_symmetric
from queens.count import count
from queens.verification import related
from queens.verification.related import Term

BACKTRACK_UP_TO = {"plain": 17, "torus": 24, "superqueens": 19}  # each takes under a second


class Comparison(NamedTuple):
    sequence: str
    n: int
    method: str
    computed: Term
    published: Term

    @property
    def agrees(self) -> bool:
        return self.computed == self.published


def require_published(sizes: Iterable[int]) -> None:
    """Raises ValueError if a size is past the last published count."""
    if max(sizes) > (last := max(oeis.terms("A000170"))):
        raise ValueError(f"A000170 ends at n = {last}, so there is nothing to compare past it")


def compare(
    n: int, threads: int | None = None, progress: Callable[[float], object] | None = None
) -> list[Comparison]:
    """The count at n, and every other term there that is quick, beside the published values.

    `progress` follows the count, which takes nearly all the time on a large board.

    >>> compare(8)[0]
    Comparison(sequence='A000170', n=8, method='split', computed=92, published=92)
    """
    return [
        Comparison(sequence, n, method, term, published)
        for sequence, method, term in chain(_counts(n, threads, progress), related.computed(n))
        if (published := (oeis.terms(sequence) or oeis.rows(sequence)).get(n)) is not None
    ]


def _counts(
    n: int, threads: int | None, progress: Callable[[float], object] | None
) -> Iterator[tuple[str, str, int]]:
    """Yields (sequence, method, term) for the counts of solutions."""
    total = count(n, method="split", threads=threads, progress=progress)
    yield "A000170", "split", total
    if n <= BACKTRACK_UP_TO["plain"]:
        yield "A000170", "backtrack", count(n, method="backtrack", threads=threads)
    half, quarter = (count_symmetric(n, turn, threads=threads) for turn in ("half", "quarter"))
    yield "A032522", "symmetric", half
    yield "A033148", "symmetric", quarter
    yield "A002562", "Burnside", sum(classes_by_size(n, total, half, quarter).values())
    for variant in "torus", "superqueens":
        if n <= BACKTRACK_UP_TO[variant]:
            yield oeis.COUNTS[variant], "backtrack", count(n, variant=variant, threads=threads)
