"""The records of one count, from any number of journals, held as piles of rows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from queens.engines.base import Work
from queens.run.cells import box_of, work_of
from queens.run.piles import Pile, Poll, Row, Store
from queens.run.record import Record

TOTAL, ORIGIN, NUMBER = -3, -2, -1  # the places in a row, after its box


class Origin(NamedTuple):
    """What many records have in common."""

    kernel: str
    device: str
    release: str
    shard: tuple[int, int] | None
    journal: int = 0  # among those that are read together
    section: int = 0  # in a journal that was joined from several


class Records:
    """Records numbered from 0 as they arrive. `poll` is called often while they are worked on."""

    def __init__(
        self, whole: list[Work], records: Iterable[Record] = (), poll: Poll = lambda: None
    ) -> None:
        self.boxes = {work.part: box_of(work) for work in whole}
        store = Store(poll, len(whole))
        self.piles = {part: Pile(store) for part in self.boxes}
        self.poll = poll
        self._count = 0
        places: dict[Origin, int] = {}
        for record in records:
            origin = Origin(record.kernel, record.device, record.release, record.shard)
            place = places.setdefault(origin, len(places))
            self.add(record.work.part, box_of(record.work), record.total, place)
        self.origins = list(places)

    def __len__(self) -> int:
        return self._count

    def add(self, part: int, box: Iterable[int], total: int, origin: int) -> None:
        """Adds a record whose origin is `origins[origin]`."""
        self.piles[part].append((*box, total, origin, self._count))
        self._count += 1

    def select(self, wanted: Callable[[Row], object]) -> Iterator[Record]:
        """The records of the wanted rows, part by part."""
        for part, pile in self.piles.items():
            for row in filter(wanted, pile):
                yield self.record(part, row)

    def record(self, part: int, row: Row) -> Record:
        kernel, device, release, shard, *_ = self.origins[row[ORIGIN]]
        return Record(work_of(part, row[:TOTAL]), row[TOTAL], kernel, device, release, shard)
