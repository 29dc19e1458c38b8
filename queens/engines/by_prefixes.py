"""What the backtracking engines share: their work is a range of the leaves of a search tree.

Read the choices that lead to a leaf as the digits of a number. A prefix, one byte for each of the
first choices, then stands for a range of numbers, and any range is made of a few prefixes.
"""

from __future__ import annotations

from abc import abstractmethod
from functools import cached_property

from queens.engines.base import Engine, Work

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from random import Random

PREFIXES_PER_SHARD = 100


class ByPrefixes(Engine):
    method = "backtrack"

    @property
    def base(self) -> int:
        """Every choice is less than this."""
        return self.n

    @property
    def depth(self) -> int:
        """The number of choices that lead to a leaf."""
        return self.n

    @abstractmethod
    def children(self, prefix: bytes) -> list[bytes]:
        """In order, the prefixes one choice longer. They decide the shards, so never change."""

    def whole(self) -> list[Work]:
        return [self.work_below(b"")]

    def halve(self, work: Work) -> tuple[Work, Work] | None:
        prefixes = self.prefixes(work)
        while len(prefixes) == 1 and len(prefixes[0]) < self.depth:
            prefixes = self.children(prefixes[0])
        if len(prefixes) < 2:
            return None
        return work.cut(0, self.first_number(prefixes[len(prefixes) // 2]))

    def shard(self, index: int, shards: int) -> list[Work]:
        if not (whole := self.whole()):
            return []
        # The first range starts at 0, and the last runs to the end, so that nothing is left out.
        if shards not in self._cuts:
            self._cuts[shards] = [b"", *self.shard_prefixes(shards)[1:]]
        cuts, end = self._cuts[shards], whole[0].ranges[0].stop
        number = self.first_number
        return [
            Work(0, range(number(cuts[i]), number(cuts[i + 1]) if i + 1 < len(cuts) else end))
            for i in range(index - 1, len(cuts), shards)
        ]

    def shard_prefixes(self, shards: int) -> list[bytes]:
        """In order, the prefixes at which the work is cut, to be dealt round the shards."""
        prefixes = self.first_choices()
        while 0 < len(prefixes) < PREFIXES_PER_SHARD * shards and (
            len(prefixes[0]) < self.depth // 2
        ):
            prefixes = [
                child for prefix in self.polling(prefixes) for child in self.children(prefix)
            ]
        return prefixes

    def polling(self, prefixes: list[bytes]) -> Iterator[bytes]:
        """Yields the prefixes, of which there may be a million, and heeds the time limit."""
        for prefix in prefixes:
            self.poll()
            yield prefix

    def first_choices(self) -> list[bytes]:
        """The prefixes of one choice whose sums may not be 0."""
        return self.children(b"")

    def prefixes(self, work: Work) -> list[bytes]:
        """In order, the prefixes whose sums add up to the work's."""
        return self.covering(work)

    def covering(self, work: Work) -> list[bytes]:
        """In order, the shortest prefixes that hold exactly the work's leaves."""
        span = work.ranges[0]
        return self._covering(b"", span.start, span.stop)

    def random_prefix(self, work: Work, choices_left: int, rng: Random) -> bytes | None:
        """A random prefix within the work, this near the leaves unless it is a dead end."""
        if not (prefixes := self.prefixes(work)):
            return None
        prefix = rng.choice(prefixes)
        while len(prefix) < self.depth - choices_left and (longer := self.children(prefix)):
            prefix = rng.choice(longer)
        return prefix

    def work_below(self, prefix: bytes) -> Work:
        first = self.first_number(prefix)
        return Work(0, range(first, first + self.base ** (self.depth - len(prefix))))

    def first_number(self, prefix: bytes) -> int:
        base, last = self.base, self.depth - 1
        return sum(choice * base ** (last - place) for place, choice in enumerate(prefix))

    @cached_property
    def _cuts(self) -> dict[int, list[bytes]]:
        """By the number of shards. A merge asks for every shard in turn."""
        return {}

    def _covering(self, prefix: bytes, start: int, stop: int) -> list[bytes]:
        """`start` and `stop` are measured from the prefix's first number."""
        size = self.base ** (self.depth - len(prefix))
        if start <= 0 and size <= stop:
            return [prefix]
        if start >= size or stop <= 0:
            return []
        size //= self.base
        return [
            covering
            for child in self.children(prefix)
            for covering in self._covering(child, start - child[-1] * size, stop - child[-1] * size)
        ]
