"""The sets of lines in each class, and which tuples of them stand for the others by symmetry.

Counting every tuple (A, B, C, D) would do the same work eight times. Instead each set gets a
*key*, and only tuples in which no key is above C's are counted, with a weight that makes up for
the rest. Stored sums depend on every choice made here; docs/method.md states them.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from functools import cached_property
from itertools import combinations
from math import comb

SCALE = 3  # three keys can tie, so weights are kept as thirds
C, A, B, D = range(4)  # the order of a unit's ranges


def classes(n: int) -> range:
    """The numbers of dark queens on even rows. A mirror gives an even board's lower half."""
    return range(1, (n + 1) // 2 + 1) if n % 2 else range((n + 2) // 4, n // 2 + 1)


def even_lines(n: int) -> tuple[int, ...]:
    return tuple(range(0, n, 2))


def odd_lines(n: int) -> tuple[int, ...]:
    """Backwards on an even board, so that its symmetries keep a line's number."""
    return tuple(range(1, n, 2) if n % 2 else range(n - 1, 0, -2))


class Family:
    """The sets of `size` lines that one axis runs over. No symmetry restricts this one."""

    def __init__(self, lines: tuple[int, ...], size: int) -> None:
        self.lines = lines
        self.size = size
        self.ranks = range(comb(len(lines), size))

    @cached_property
    def sets(self) -> list[int]:
        """Bit masks, by rank."""
        return sorted(map(sum, combinations([1 << i for i in range(len(self.lines))], self.size)))

    @cached_property
    def keys(self) -> list[int]:
        """By rank. Every C has a key above 0."""
        return [0] * len(self.ranks)

    @cached_property
    def multiples(self) -> list[int]:
        """By rank: how many sets each stands for."""
        return [1] * len(self.ranks)

    def kept(self, span: range, c_key: int) -> list[int]:
        """The ranks in `span`, ascending, that go with a C whose key is `c_key`."""
        return list(span)

    def count(self, span: range, c_key: int) -> int:
        return len(span)

    def packed(self, ranks: list[int], complemented: bool) -> bytes:
        """These sets in the form that the kernels read."""
        flip = (1 << len(self.lines)) - 1 if complemented else 0
        sets, keys, multiples = self.sets, self.keys, self.multiples
        ranks = sorted(ranks, key=keys.__getitem__)
        words = array("I", [sets[rank] ^ flip for rank in ranks])
        words.extend([keys[rank] for rank in ranks] + [multiples[rank] for rank in ranks])
        return words.tobytes()


class Ranked(Family):
    """Sets that a symmetry can move into C's place: those up to C's rank are kept."""

    @cached_property
    def keys(self) -> list[int]:
        return list(range(1, len(self.ranks) + 1))

    def kept(self, span: range, c_key: int) -> list[int]:
        return list(range(span.start, min(span.stop, c_key)))

    def count(self, span: range, c_key: int) -> int:
        return max(0, min(span.stop, c_key) - span.start)


class Paired(Ranked):
    """Sets of half the lines. Each shares a key with its complement, whose rank mirrors its own."""

    @cached_property
    def keys(self) -> list[int]:
        return [min(rank + 1, len(self.ranks) - rank) for rank in self.ranks]

    def kept(self, span: range, c_key: int) -> list[int]:
        return [*super().kept(span, c_key), *self._complements(span, c_key)]

    def count(self, span: range, c_key: int) -> int:
        return super().count(span, c_key) + len(self._complements(span, c_key))

    def _complements(self, span: range, c_key: int) -> range:
        return range(max(span.start, len(self.ranks) - c_key), span.stop)


class Reversible(Ranked):
    """The odd lines of an odd board. A set stands for its reversal too, if that is greater."""

    @cached_property
    def multiples(self) -> list[int]:
        reversals = [int(f"{lines:0{len(self.lines)}b}"[::-1], 2) for lines in self.sets]
        return [
            (own <= other) + (own < other) for own, other in zip(self.sets, reversals, strict=True)
        ]

    @cached_property
    def _standing(self) -> list[int]:
        return [rank for rank in self.ranks if self.multiples[rank]]

    def kept(self, span: range, c_key: int) -> list[int]:
        first = bisect_left(self._standing, span.start)
        return self._standing[first : first + self.count(span, c_key)]

    def count(self, span: range, c_key: int) -> int:
        end = bisect_left(self._standing, min(span.stop, c_key))
        return max(0, end - bisect_left(self._standing, span.start))


class Rules:
    """One class of one board.

    A kept tuple weighs `weight` times its sets' multiples, divided by the number of its keys
    that equal C's. That is SCALE times the number of tuples that it stands for.
    """

    def __init__(self, n: int, a: int) -> None:
        self.n = n
        evens, odds = even_lines(n), odd_lines(n)
        self.dark_queens = 2 * a - n % 2
        even: Family
        odd: Family
        if n % 2 or n == 0:
            even, odd, self.weight = Family(evens, a), Reversible(odds, a - n % 2), 2 * SCALE
        else:
            kind = Paired if 4 * a == n else Ranked
            even, odd, self.weight = kind(evens, a), kind(odds, a), 8 * SCALE
        self.families = (odd, even, even, odd)
        # A C from the upper half of the pairs is never kept.
        self._c_family = Ranked(odds, a) if isinstance(odd, Paired) else odd
        self._c_limit = len(odd.ranks) // 2 if isinstance(odd, Paired) else len(odd.ranks)

    def kept_c(self, span: range) -> list[int]:
        """The ranks of C in `span`, ascending. Each has the key rank + 1."""
        return self._c_family.kept(span, self._c_limit)
