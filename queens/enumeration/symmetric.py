"""The listing of the solutions that a half or a quarter turn leaves unchanged."""

from __future__ import annotations

from functools import cached_property

from queens import kernels
from queens.engines.turns import orbits
from queens.enumeration.listings import Listing, published_or_less
from queens.puzzle import TURNS, Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from queens.kernels.turn_search import TurnSearch

THREADED_FROM = {"half": 18, "quarter": 28}
LAST_PUBLISHED_QUARTER = 60


class SymmetricListing(Listing):
    def __init__(self, puzzle: Puzzle, fundamental: bool) -> None:
        super().__init__(puzzle, fundamental)
        self._turn = str(puzzle.turn)

    @property
    def is_brief(self) -> bool:
        return self.n < THREADED_FROM[self._turn] or self.n % TURNS[self._turn] > 1

    def search(self) -> TurnSearch:
        return kernels.turn_search.TurnSearch(self.n, TURNS[self._turn], self.fundamental)

    def roots(self) -> list[bytes]:
        return [b""]

    def children(self, prefix: bytes) -> list[bytes]:
        return self._scout.children(prefix)

    def prefix_length(self, seconds: float) -> int:
        guesses = orbits.seconds_below(self.n, self._turn)
        return next(rows for rows, below in enumerate(guesses) if below <= seconds)

    def expected_rows(self) -> int:
        n = self.n
        # The quarter turn has solutions at two sizes in four, so a guess starts from the like size.
        known = min(n, LAST_PUBLISHED_QUARTER + n % 4)
        quarter = published_or_less("A033148", known, 1) << (n - known)
        rows = published_or_less("A032522", n, 2) if self._turn == "half" else quarter
        # A class has 4 members, or 2 if the quarter turn keeps them.
        return (rows + quarter) // 4 if self.fundamental and n > 1 else rows

    @cached_property
    def _scout(self) -> TurnSearch:
        return self.search()
