"""The sets of lines that one axis of a class runs over, and which of them a symmetry keeps."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from functools import cached_property
from itertools import combinations
from math import comb


class Family:
    """The sets of `size` lines that one axis runs over. No symmetry restricts this one."""

    depends_on_c = False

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

    @cached_property
    def reversals(self) -> list[int]:
        """By rank: the rank of the set with its lines in reverse order."""
        masks = (int(f"{lines:0{len(self.lines)}b}"[::-1], 2) for lines in self.sets)
        return [bisect_left(self.sets, mask) for mask in masks]

    def kept(self, span: range, c_key: int) -> list[int]:
        """The ranks in `span`, ascending, that go with a C whose key is `c_key`."""
        return list(span)

    def count(self, span: range, c_key: int) -> int:
        """The number of ranks that `kept` gives."""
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

    depends_on_c = True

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


class Standing(Family):
    """Sets that a mirror reverses. A set stands for its reversal too, if that is greater."""

    @cached_property
    def multiples(self) -> list[int]:
        return [(rank <= other) + (rank < other) for rank, other in enumerate(self.reversals)]

    @cached_property
    def _standing(self) -> list[int]:
        return [rank for rank in self.ranks if self.multiples[rank]]

    def kept(self, span: range, c_key: int) -> list[int]:
        first = bisect_left(self._standing, span.start)
        return self._standing[first : first + self.count(span, c_key)]

    def count(self, span: range, c_key: int) -> int:
        end = bisect_left(self._standing, min(span.stop, c_key) if self.depends_on_c else span.stop)
        return max(0, end - bisect_left(self._standing, span.start))


class Reversible(Standing, Ranked):
    """Sets that a mirror reverses, and that a symmetry can move into C's place."""


class Mirrored(Ranked):
    """Sets that can move into C's place as they are or reversed, with the lesser rank as key."""

    @cached_property
    def keys(self) -> list[int]:
        return [min(rank, other) + 1 for rank, other in enumerate(self.reversals)]

    def kept(self, span: range, c_key: int) -> list[int]:
        keys = self.keys
        return [rank for rank in span if keys[rank] <= c_key]

    def count(self, span: range, c_key: int) -> int:
        return len(self.kept(span, c_key))
