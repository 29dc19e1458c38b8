"""Works out what a set of records covers, and what it leaves.

A sum cannot be taken apart, so of two records that overlap only one can count. Unless told
otherwise, the earlier one does. A resumed run appends only what the kept records leave, so the
same choice holds next time.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from random import Random

from queens import machine
from queens.engines.base import Work
from queens.run.cells import box_of, flawed_cells, work_of
from queens.run.overlaps import Overlaps, check_agreement
from queens.run.piles import Pile, Row, Store
from queens.run.record import Record
from queens.run.records import NUMBER, TOTAL, Records

KEPT, REPEATED, OVERLAPPING = range(3)
BYTES_PER_RIVAL = 3000
CHECK_MEMORY_EVERY = 50_000  # rivals


class Coverage:
    """Records that do not overlap, their `total`, and the gaps that they leave.

    Given `seconds`, which costs any work, it keeps the overlapping records that cover most.
    Raises DisagreementError if records of the same work have different sums.
    """

    def __init__(
        self,
        records: Records,
        seconds: Callable[[Work], float] | None = None,
        progress: Callable[[float], object] = lambda _: None,
    ) -> None:
        self.records = records
        self.total = 0
        self._fates = bytearray(len(records))
        self._gaps: dict[int, Pile] = {}
        self._store = Store(records.poll, len(records.piles))
        surveyed = 0
        for part, pile in records.piles.items():
            if rivals := self._survey(part, pile):
                self._settle(Overlaps(records, part, rivals, seconds), rivals)
                self._survey(part, Pile(Store(records.poll), filter(self.keeps, pile)))
            self.total += sum(map(itemgetter(TOTAL), filter(self.keeps, pile)))
            progress((surveyed := surveyed + len(pile)) / max(1, len(records)))
        self.kept_count = self._fates.count(KEPT)
        self.overlapping = self._fates.count(OVERLAPPING)  # how many records were left out so
        self.is_complete = not any(self._gaps.values())

    def keeps(self, row: Row) -> bool:
        return not self._fates[row[NUMBER]]

    def overlaps(self, row: Row) -> bool:
        """Whether the row was left out for others that cover its work differently."""
        return self._fates[row[NUMBER]] == OVERLAPPING

    def kept(self) -> Iterator[Record]:
        return self.records.select(self.keeps)

    def sample(self, size: int, rng: Random) -> list[Record]:
        """This many of the kept records, or all if they are fewer, in a random order."""
        drawn = rng.sample(range(self.kept_count), min(size, self.kept_count))
        wanted, places = set(drawn), iter(range(self.kept_count))
        found = self.records.select(lambda row: self.keeps(row) and next(places) in wanted)
        by_place = dict(zip(sorted(drawn), found, strict=True))
        return [by_place[place] for place in drawn]

    def missing(self) -> Iterator[Work]:
        return (work_of(part, gap) for part, gaps in self._gaps.items() for gap in gaps)

    def missing_of(self, pieces: list[Work]) -> list[Work]:
        """What is missing of these pieces, which do not overlap. An untouched one stays whole."""
        lacks = defaultdict(list)
        for place, gap in self.gaps_in(enumerate(pieces)):
            lacks[place].append(gap)
        left = []
        for place, gaps in sorted(lacks.items()):
            is_untouched = sum(gap.size for gap in gaps) == pieces[place].size
            left += [pieces[place]] if is_untouched else gaps
        return left

    def gaps_in(self, pieces: Iterable[tuple[int, Work]]) -> Iterator[tuple[int, Work]]:
        """The gaps inside labelled pieces that do not overlap, each with its piece's label."""
        store = Store(self.records.poll, len(self._gaps))
        piles = {part: Pile(store, gaps) for part, gaps in self._gaps.items() if gaps}
        for label, work in pieces:
            if work.part in piles:
                piles[work.part].append((*box_of(work), label))
        for part, pile in piles.items():
            for cell, rows in flawed_cells(self.records.boxes[part], pile):
                if rows:  # a gap, and a piece, which is the longer by its label
                    yield max(rows, key=len)[-1], work_of(part, cell)

    def _survey(self, part: int, pile: Pile) -> list[Row]:
        """Notes the part's gaps and repeats, and returns the rows that overlap unlike ones."""
        pile.poll()
        gaps = self._gaps[part] = Pile(self._store)
        rivals: set[Row] = set()
        check_at = CHECK_MEMORY_EVERY
        for cell, rows in flawed_cells(self.records.boxes[part], pile):
            if not rows:
                gaps.append(cell)
            elif len({row[:TOTAL] for row in rows}) == 1:
                first, *repeats = sorted(rows, key=itemgetter(NUMBER))
                for row in repeats:
                    check_agreement(self.records, part, first, row)
                    self._fates[row[NUMBER]] = REPEATED
            else:
                rivals.update(rows)
                if len(rivals) > check_at:
                    check_at += CHECK_MEMORY_EVERY
                    advice = "; merge the journals of each run apart"
                    machine.check_fits(BYTES_PER_RIVAL * check_at, "overlapping records", advice)
        return sorted(rivals, key=itemgetter(NUMBER))

    def _settle(self, overlaps: Overlaps, rivals: list[Row]) -> None:
        chosen = overlaps.choose()
        for row in rivals:
            self._fates[row[NUMBER]] = REPEATED
        for rival, row in enumerate(overlaps.rows):
            self._fates[row[NUMBER]] = KEPT if rival in chosen else OVERLAPPING
