"""The sets of lines in each class, and which tuples of them stand for the others by symmetry.

Counting every tuple (A, B, C, D) of the empty board would do the same work eight times. Instead
each set gets a *key*, and only tuples in which no key is above C's are counted, with a weight that
makes up for the rest. Stored sums depend on every choice made here; docs/method.md states them.
"""

from __future__ import annotations

from functools import lru_cache

from queens.engines.split.families import Family, Mirrored, Paired, Ranked, Reversible, Standing
from queens.engines.split.moments import MomentBound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from queens.engines.split.layout import Layout

SCALE = 3  # three keys can tie, so weights are kept as thirds
C, A, B, D = range(4)  # the order of a unit's ranges

ROW_MIRROR, COLUMN_MIRROR, HALF_TURN = (
    (True, False, False),
    (False, True, False),
    (True, True, False),
)
TRANSPOSITION, OTHER_TRANSPOSITION = (False, False, True), (True, True, True)


def classes(layout: Layout) -> range:
    """The numbers of free dark queens on even rows, less those that a symmetry repeats."""
    odd_rows, even_rows, even_columns, odd_columns = map(len, _lines(layout))
    least = max(0, even_rows - odd_columns, (_mirrored_sum(layout) + 1) // 2)
    return range(least, min(even_rows, even_columns, even_rows + odd_rows - odd_columns) + 1)


class Rules:
    """One class of one board.

    A kept tuple weighs `weight` times its sets' multiples, divided by the number of its keys
    that equal C's. That is SCALE times the number of tuples that it stands for.
    """

    def __init__(self, layout: Layout, a: int) -> None:
        self.layout, self.n = layout, layout.n
        lines = _lines(layout)
        c = a + len(lines[D]) - len(lines[A])
        self.dark_queens, self.light_queens = a + c, len(layout.rows) - a - c
        kinds, copies = _on_odd_board(layout) if layout.n % 2 else _on_even_board(layout, a)
        self.weight = SCALE * copies
        made: dict[object, Family] = {}  # so that equal families work out their sets once
        self.families = tuple(
            made.setdefault((kind, own, size), kind(own, size))
            for kind, own, size in zip(kinds, lines, (c, a, a, c), strict=True)
        )
        self.bounds = [MomentBound(layout, self.families, light) for light in (False, True)]
        self.is_possible = not any(bound.rules_out_class() for bound in self.bounds)
        # A C from the upper half of the pairs is never kept.
        odd = self.families[C]
        self._c_family = Ranked(odd.lines, c) if kinds[C] is Paired else odd
        self._c_limit = len(odd.ranks) // 2 if kinds[C] is Paired else len(odd.ranks)

    def kept_c(self, span: range) -> list[int]:
        """The ranks of C in `span`, ascending. Each has the key rank + 1."""
        return self._c_family.kept(span, self._c_limit)


@lru_cache(maxsize=8)
def rules_of(layout: Layout) -> dict[int, Rules]:
    """By class. They are kept, since working out the sets is much of a small count."""
    return {a: Rules(layout, a) for a in classes(layout)}


def _lines(layout: Layout) -> tuple[tuple[int, ...], ...]:
    """The free lines of C, A, B and D, in an order that the symmetries keep."""
    odd_rows, even_rows, even_columns, odd_columns = (
        tuple(line for line in lines if line % 2 == parity)
        for lines, parity in (
            (layout.rows, 1),
            (layout.rows, 0),
            (layout.columns, 0),
            (layout.columns, 1),
        )
    )
    if layout.n % 2 == 0:
        return odd_rows[::-1], even_rows, even_columns, odd_columns[::-1]
    if OTHER_TRANSPOSITION in layout.symmetries and TRANSPOSITION not in layout.symmetries:
        return odd_rows, even_rows, even_columns, odd_columns[::-1]
    return odd_rows, even_rows, even_columns, odd_columns


def _mirrored_sum(layout: Layout) -> int:
    """A class plus its image under a symmetry that swaps the colours; -1 if none does."""
    if layout.n % 2 or all(rows == columns for rows, columns, _ in layout.symmetries):
        return -1
    lines = layout.rows if COLUMN_MIRROR in layout.symmetries else layout.columns
    return sum(line % 2 == 0 for line in lines)


def _on_even_board(layout: Layout, a: int) -> tuple[list[type[Family]], int]:
    """The kinds of C, A, B and D, and the weight of a tuple with no ties."""
    mirrored_sum, symmetries = _mirrored_sum(layout), layout.symmetries
    if 2 * a == mirrored_sum and len(symmetries) == 8:
        return [Paired] * 4, 8
    moves = [way in symmetries for way in (HALF_TURN, OTHER_TRANSPOSITION, TRANSPOSITION)]
    kinds: list[type[Family]] = [Ranked, *(Ranked if moved else Family for moved in moves)]
    return kinds, (1 + sum(moves)) * (2 if 0 <= mirrored_sum < 2 * a else 1)


def _on_odd_board(layout: Layout) -> tuple[list[type[Family]], int]:
    """The same. Here a symmetry can reverse C or D, or exchange them."""
    symmetries = layout.symmetries
    reverses_c = ROW_MIRROR in symmetries or HALF_TURN in symmetries
    exchanges = any(transposes for _, _, transposes in symmetries)
    d_kind: type[Family]
    if COLUMN_MIRROR in symmetries:
        d_kind = Reversible if exchanges else Standing
    elif exchanges:
        d_kind = Mirrored if reverses_c else Ranked
    else:
        d_kind = Family
    return [Reversible if reverses_c else Ranked, Family, Family, d_kind], 2 if exchanges else 1
