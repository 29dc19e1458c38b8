"""What is listed, and the search that finds it. `listing_of` chooses that for every caller."""

from __future__ import annotations

from functools import cache

from queens import arguments, kernels, machine
from queens.count import count
from queens.engines import open_puzzle, prefixes
from queens.puzzle import Puzzle, known_variant

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol, SupportsIndex

    import numpy as np
    from numpy.typing import NDArray

    Int8Rows = NDArray[np.int8] | memoryview

    class Search(Protocol):
        """A kernel that finds the solutions below a prefix in order, some milliseconds a call."""

        @property
        def finished(self) -> bool: ...
        def start(self, prefix: bytes, wanted: int = ..., /) -> None: ...
        def fill(self, rows: Int8Rows, /) -> int: ...


THREADED_FROM = 14  # a smaller board takes less time than threads would save


def listing_of(
    n: SupportsIndex, fundamental: bool = False, symmetry: str | None = None, variant: str = "plain"
) -> Listing:
    """The listing that a public function's arguments ask for. Bad ones are refused here."""
    if symmetry is not None:
        if known_variant(variant) != "plain":
            raise ValueError(f"there is no listing of the {variant} variant with a symmetry")
        from queens.enumeration.symmetric import SymmetricListing

        return SymmetricListing(open_puzzle(n, symmetry), fundamental)
    return _open_listing(arguments.board_size(n), known_variant(variant), bool(fundamental))


@cache
def _open_listing(n: int, variant: str, fundamental: bool) -> Listing:
    return Listing(Puzzle(n, variant=variant), fundamental)


class Listing:
    """A puzzle's solutions in lexicographic order, or with `fundamental` the least of each class.

    They form a tree of prefixes, which have one byte, a column, for each of the first rows.
    """

    def __init__(self, puzzle: Puzzle, fundamental: bool) -> None:
        self.puzzle, self.n, self.fundamental = puzzle, puzzle.n, fundamental

    @property
    def is_brief(self) -> bool:
        """Whether it all takes a few milliseconds and under a megabyte."""
        return self.n < THREADED_FROM or prefixes.is_ruled_out(self.n, self.puzzle.variant)

    def search(self) -> Search:
        """A new search, for one thread."""
        return kernels.search.Search(self.n, self.fundamental, True, self.puzzle.variant)

    def roots(self) -> list[bytes]:
        """In order, the shortest prefixes that a search can start from."""
        if prefixes.is_ruled_out(self.n, self.puzzle.variant):
            return []
        return [*prefixes.least_extensions(self.n, b"")] if self.fundamental else [b""]

    def children(self, prefix: bytes) -> list[bytes]:
        """In order, the prefixes one row longer that hold this one's solutions."""
        return prefixes.children(self.n, prefix, self.puzzle.variant)

    def prefix_length(self, seconds: float) -> int:
        """A guess at the length of the prefixes whose searches take this long."""
        return prefixes.rows_for(self.n, seconds, self.puzzle.variant)

    def expected_rows(self) -> int:
        """The published count, or past those a low guess. It sizes arrays, and decides no row."""
        from queens.oeis import COUNTS

        if self.fundamental and self.puzzle.is_plain:
            return published_or_less("A002562", self.n, 10)
        total = published_or_less(COUNTS[self.puzzle.variant], self.n, 10)
        return total // 8 if self.fundamental else total

    def count(self, threads: int | None) -> int:
        """The exact number of rows."""
        if not self.fundamental:
            return int(count(self.puzzle, threads=threads))
        from queens.burnside import count_fundamental

        return count_fundamental(
            self.n, variant=self.puzzle.variant, symmetry=self.puzzle.turn, threads=threads
        )

    def length(self, limit: int | None, threads: int | None) -> int:
        """The number of rows up to a limit. It counts, unless the limit plainly comes first."""
        if limit is not None and limit < self.expected_rows():
            return limit
        return self.count(threads) if limit is None else min(self.count(threads), limit)

    def check_fits(self, rows: int) -> None:
        """Raises MemoryError if an array of this many rows cannot fit."""
        advice = "; take them in pieces with queens.iter_batches"
        machine.check_fits(rows * self.n, f"{rows:,} solutions of {self.puzzle.title}", advice)


@cache
def published_or_less(sequence: str, n: int, least_growth: int) -> int:
    """A sequence's term at n. Past its last, that term times `least_growth` for each further n."""
    from queens import oeis

    terms = oeis.terms(sequence)
    known = max(min(n, max(terms)), min(terms))
    return terms[known] * int(least_growth ** max(0, n - known))
