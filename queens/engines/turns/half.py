"""Counts half-turn solutions by colour split.

Line i stands for the rows i and n - 1 - i, or for those columns. The turn keeps a square's colour,
and the colours share no diagonal. So with A and B the sets of row lines and column lines whose
queens are dark, and ~ the complement, the count is the sum of dark(A, B) x light(~A, ~B).

Work is a range of A and a range of B, as bitmasks. The transposition swaps them, so B <= A is
kept, and counts twice if B < A. On an even board the mirror complements both. There A and B lack
the innermost line and count twice again, and part 1 has the dark queens on the columns ~B.
"""

from __future__ import annotations

from bisect import bisect_right
from functools import cache
from itertools import accumulate

from queens import kernels, machine
from queens.engines.base import Resources, Work, Worker
from queens.engines.turns import half_costs, orbits
from queens.engines.turns.base import TurnEngine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

    from queens.kernels.control import Stop
    from queens.kernels.half_turn import HalfTurnCounter
    from queens.puzzle import Puzzle

FREE_ROWS = 6  # of the kernel's tiles; its table then takes 2 MB
FREE_COLUMNS = 14
THREAD_MEGABYTES = 5  # with its lists
SPOT_DRAWS = 300
LOPSIDED = 2  # past this difference between the colours' sizes, a plain count is slow
CELLS_PER_SHARD = 256  # at least
CELL_ASPECT = 256  # how many more B's than A's a shard's cell has


class HalfTurn(TurnEngine):
    turn = "half"
    method = "split"
    longest_sample = 0.5  # a piece of a tile is slower than its share

    def __init__(self, puzzle: Puzzle, resources: Resources | None = None) -> None:
        super().__init__(puzzle, resources)
        if (memory := self.resources.memory) is not None and not self.is_instant:
            least = THREAD_MEGABYTES * (self.resources.threads or machine.usable_cores())
            if memory < least << 20:
                raise ValueError(
                    f"this count needs a memory of at least {least}M, not {memory >> 20}M"
                )

    @property
    def is_instant(self) -> bool:
        return self.n < 24

    @property
    def parts(self) -> int:
        """2 where the mirror swaps the colours; also the weight that it gives."""
        return 2 if self.n and self.n % 2 == 0 else 1

    @property
    def sets(self) -> int:
        """The length of each axis."""
        return (1 << (self.n // 2)) // self.parts

    def whole(self) -> list[Work]:
        sets = range(self.sets)
        return [Work(part, sets, sets) for part in range(self.parts)]

    def modelled_seconds(self, work: Work) -> float:
        return half_costs.seconds(self.n, *work.ranges, complemented=work.part == 1)

    def halve(self, work: Work) -> tuple[Work, Work] | None:
        """Cuts at the roundest number, so that the halves are made of whole tiles."""
        a, b = work.ranges
        b = range(b.start, min(b.stop, a.stop))
        if not b or len(a) * len(b) == 1:
            return None
        axis = int(len(a) == 1 or len(b) > len(a) << (FREE_COLUMNS - FREE_ROWS))
        span = (a, b)[axis]
        differing = (span[0] ^ span[-1]).bit_length() - 1
        return work.cut(axis, (span[-1] >> differing) << differing)

    def shard(self, index: int, shards: int) -> list[Work]:
        """Cuts a grid, and deals the cells that reach B <= A in rounds of one for each share."""
        height = width = sets = self.sets
        while width > 1 and sets * sets < 2 * CELLS_PER_SHARD * shards * height * width:
            if height * CELL_ASPECT > width and height > 1:
                height //= 2
            else:
                width //= 2
        bands = [(part, a) for part in range(self.parts) for a in range(0, sets, height)]
        firsts = [0, *accumulate((a + height - 1) // width + 1 for _, a in bands)]
        share = []
        for deal, first in enumerate(range(0, firsts[-1], shards)):
            # Each round starts elsewhere, by the golden ratio, as a cell's cost follows its bits.
            cell = first + (index - 1 + ((deal * 40503 % 65536 * shards) >> 16)) % shards
            if cell < firsts[-1]:
                band = bisect_right(firsts, cell) - 1
                (part, a), b = bands[band], (cell - firsts[band]) * width
                b_stop = sets if cell + 1 == firsts[band + 1] else b + width
                share.append(Work(part, range(a, a + height), range(b, b_stop)))
        return share

    def spot_check(self, work: Work, rng: Random) -> tuple[Work, int] | None:
        """One pair of sets. Of many draws it takes the likeliest to be quick, and not to be 0."""
        row_sets, column_sets = work.ranges
        if not (row_sets := range(max(row_sets.start, column_sets.start), row_sets.stop)):
            return None
        lines = self.n // 2
        every = (1 << lines) - 1
        flip = every if work.part else 0

        def drawback(pair: tuple[int, int]) -> tuple[bool, bool]:
            a, b = pair
            return not self._sizes_match(a, b ^ flip), abs(2 * a.bit_count() - lines) > LOPSIDED

        drawn = (rng.choice(row_sets) for _ in range(SPOT_DRAWS))
        a, b = min(
            ((a, rng.randrange(column_sets.start, min(column_sets.stop, a + 1))) for a in drawn),
            key=drawback,
        )
        colours = self._squares(0, a, b ^ flip), self._squares(1, every ^ a, every ^ b ^ flip)
        total = self.parts * (2 if b < a else 1) if a.bit_count() == (b ^ flip).bit_count() else 0
        for choices in sorted(colours, key=len):
            if (weighted := orbits.count_orbits(self.n, "half", choices, total)) is None:
                return None
            total = weighted
        return Work(work.part, range(a, a + 1), range(b, b + 1)), total

    def worker(self, stop: Stop) -> Worker:
        return HalfTurnWorker(self, stop)

    def _sizes_match(self, rows: int, columns: int) -> bool:
        """Whether each colour has as many rows as columns, of each parity if n is odd."""
        if self.n % 2 == 0:
            return rows.bit_count() == columns.bit_count()
        (even, odd), others = (
            [(lines & parity).bit_count() for parity in half_costs.PARITIES]
            for lines in (rows, columns)
        )
        return [even, odd] == others and even - odd == self.n // 2 % 2

    def _squares(self, colour: int, rows: int, columns: int) -> list[list[tuple[int, int]]]:
        """For each of the rows, its squares of this colour on the columns."""
        n = self.n
        usable = [c for c in range(n) if (columns >> min(c, n - 1 - c)) & 1]
        return [
            [(row, column) for column in usable if (row + column) % 2 == colour]
            for row in range(n // 2)
            if (rows >> row) & 1
        ]


@cache
def _counter_kind(kernel: str) -> type[HalfTurnCounter]:
    return kernels.built_for(kernel, kernels.half_turn.HalfTurnCounter)


class HalfTurnWorker(Worker):
    def __init__(self, engine: HalfTurn, stop: Stop) -> None:
        # Two lines stay fixed, since only whole tiles gain from the transposition.
        free_columns = max(0, min(FREE_COLUMNS, engine.n // 2 - 2))
        counter = _counter_kind(engine.kernel)
        self._counter = counter(engine.n, FREE_ROWS, free_columns, stop)
        self._weight = engine.parts

    def compute(self, work: Work) -> int:
        rows, columns = work.ranges
        return self._weight * self._counter.count(rows, columns, work.part == 1)
