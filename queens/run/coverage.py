"""Works out what a set of records covers, and what it leaves.

A sum cannot be taken apart, so of two records that overlap only one can count. The earlier one
does. A resumed run appends only what the kept records leave, so the same choice holds next time.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from queens.engines.base import Work
from queens.errors import DisagreementError
from queens.run.record import Record


@dataclass(frozen=True)
class Coverage:
    kept: list[Record]  # no two overlap
    missing: list[Work]
    overlapping: int  # how many records were left out

    @property
    def total(self) -> int:
        return sum(record.total for record in self.kept)


def cover(whole: list[Work], records: Iterable[Record]) -> Coverage:
    """Raises DisagreementError if two records of the same work have different sums."""
    distinct: dict[Work, Record] = {}
    for record in records:
        if (first := distinct.setdefault(record.work, record)).total != record.total:
            raise DisagreementError(
                f"two records of the work '{record.work}' disagree: {first.total} "
                f"({first.kernel}) and {record.total} ({record.kernel}); remove both lines to "
                "have it computed again"
            )
    works = list(distinct)
    missing, rivals = _survey(whole, works)
    dropped: set[int] = set()
    for number in sorted(rivals):
        if number not in dropped:
            dropped |= rivals[number] - {number}
    if dropped:
        works = [work for number, work in enumerate(works) if number not in dropped]
        missing, _ = _survey(whole, works)
    return Coverage([distinct[work] for work in works], missing, len(dropped))


def common(first: Iterable[Work], second: Iterable[Work]) -> list[Work]:
    """The work that is in both."""
    by_part = defaultdict(list)
    for work in second:
        by_part[work.part].append(work)
    shared = (work.overlap(other) for work in first for other in by_part[work.part])
    return [work for work in shared if work]


def _survey(whole: list[Work], works: Sequence[Work]) -> tuple[list[Work], dict[int, set[int]]]:
    """The gaps, and for each work that overlaps others, the numbers of those and its own."""
    missing: list[Work] = []
    rivals = defaultdict(set)
    stack = [
        (box, [number for number, work in enumerate(works) if work.part == box.part])
        for box in reversed(whole)
    ]
    while stack:
        box, inside = stack.pop()
        if not inside:
            missing.append(box)
        elif parts := _cut_between(box, inside, works) or _cut_through(box, inside, works):
            stack += reversed(parts)
        elif len(inside) > 1:  # each of them covers the whole box
            for number in inside:
                rivals[number].update(inside)
    return missing, rivals


def _cut_between(
    box: Work, inside: list[int], works: Sequence[Work]
) -> list[tuple[Work, list[int]]]:
    """Cuts one axis wherever that splits no work. Plans are made of such cuts."""
    for axis, span in enumerate(box.ranges):
        seams, reach = [span.start], span.start
        groups: list[list[int]] = [[]]
        for number in sorted(inside, key=lambda number: works[number].ranges[axis].start):
            own = works[number].ranges[axis]
            for seam in (reach, own.start) if own.start >= reach else ():
                if seam > seams[-1]:
                    seams.append(seam)
                    groups.append([])
            groups[-1].append(number)
            reach = max(reach, own.stop)
        if reach < span.stop:
            seams.append(reach)
            groups.append([])
        if len(seams) > 1:
            spans = (range(*ends) for ends in pairwise([*seams, span.stop]))
            return [
                (box.along(axis, part), group) for part, group in zip(spans, groups, strict=True)
            ]
    return []


def _cut_through(
    box: Work, inside: list[int], works: Sequence[Work]
) -> list[tuple[Work, list[int]]]:
    """Cuts at the middle edge of the works on the first axis that has one inside the box."""
    for axis, span in enumerate(box.ranges):
        spans = {number: works[number].ranges[axis] for number in inside}
        ends = (end for own in spans.values() for end in (own.start, own.stop))
        if edges := sorted(end for end in ends if span.start < end < span.stop):
            low, high = box.cut(axis, at := edges[len(edges) // 2])
            return [
                (low, [number for number in inside if spans[number].start < at]),
                (high, [number for number in inside if spans[number].stop > at]),
            ]
    return []
