"""Reads several journals of one count as one."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from heapq import nlargest
from itertools import chain

from queens.engines.base import Engine, Work
from queens.errors import JournalError
from queens.run.coverage import Coverage
from queens.run.journal import Journal
from queens.run.journal_format import Reader, unseen_difference
from queens.run.records import NUMBER, ORIGIN, Records
from queens.watching import Progress

READING = 0.5  # of the time


def merge(
    names: Sequence[str], into: str | None = None, progress: Progress = lambda _: None
) -> tuple[Engine, Coverage]:
    """The count that the journals are of, and what they cover together.

    `into` names a journal that is merged too, if it exists, and then holds the result.
    `progress` is called many times a second, and may raise to stop the merge.
    """
    done = 0.0

    def advance(fraction: float) -> None:
        nonlocal done
        progress(done := fraction)

    def poll() -> None:
        progress(done)

    with Journal(into) if into is not None else nullcontext() as journal:
        is_new = into is not None and not os.path.lexists(into)
        try:
            engine, records, own = _read(names, journal, poll, advance)
            coverage = Coverage(
                records, engine.seconds, lambda share: advance(READING + (1 - READING) * share)
            )
        except BaseException:
            if journal and journal.is_open and is_new:
                journal.remove()
            raise
        if journal:
            _gather(coverage, journal, own)
    return engine, coverage


def missing_share(engine: Engine, coverage: Coverage) -> float:
    """The modelled fraction of the count's time that its gaps would take."""
    if coverage.is_complete or not (whole := sum(map(engine.seconds, engine.whole()))):
        return float(not coverage.is_complete)
    return min(1.0, sum(map(engine.seconds, coverage.missing())) / whole)


def largest_gaps(engine: Engine, coverage: Coverage, most: int) -> list[Work]:
    return nlargest(most, coverage.missing(), key=engine.seconds)


def shard_count(records: Records) -> int | None:
    """The number of shards that most of the journals were dealt among, if any says."""
    counts = Counter(origin.shard[1] for origin in records.origins if origin.shard)
    return counts.most_common(1)[0][0] if counts else None


def missing_shards(engine: Engine, coverage: Coverage, shards: int) -> list[int]:
    """The shards, of this many, that would complete the count if they were run again."""
    records = coverage.records
    engine.poll = records.poll
    named = [origin.shard for origin in records.origins]
    is_theirs = [shard is not None and shard[1] == shards for shard in named]
    every = set(range(1, shards + 1))
    begun = {shard[0] for shard in named if shard and shard[1] == shards}
    if not all(is_theirs) and coverage.overlapping and begun:
        # Other records may displace a finished shard's, or hide part of an unfinished one.
        own = records.select(lambda row: is_theirs[row[ORIGIN]])
        coverage = Coverage(Records(engine.whole(), own, records.poll), engine.seconds)
    elif not all(is_theirs):  # other records may be any shard's
        begun = every
    pieces = ((index, work) for index in begun for work in engine.shard(index, shards))
    return sorted((every - begun) | {index for index, _ in coverage.gaps_in(pieces)})


def _read(
    names: Sequence[str], into: Journal | None, poll: Callable[[], None], progress: Progress
) -> tuple[Engine, Records, int]:
    """The engine, all the records, and how many of them, the first, are `into`'s."""
    for number, name in enumerate(names, 1):
        with open(name, "rb") as file:
            reader = Reader(file, name)
            if number == 1:
                engine = reader.engine
                if into:
                    into.begin(engine.puzzle, engine.method, poll=poll)
                records = (into and into.records) or Records(engine.whole(), poll=poll)
                own = len(records)
            other = reader.engine
            if (other.puzzle, other.method) != (engine.puzzle, engine.method):
                raise JournalError(
                    f"{name} is a journal of {other.puzzle.title} by {other.method}, but "
                    f"{names[0]} is of another count, of {engine.puzzle.title} by {engine.method}"
                    + unseen_difference(other.puzzle, engine.puzzle)
                )
            if not (into and os.path.samefile(name, into.name)):
                reader.read_into(records, number)
        progress(READING * number / len(names))
    return engine, records, own


def _gather(coverage: Coverage, journal: Journal, own: int) -> None:
    """Makes the journal, read alone, cover what was merged. It loses none of its `own` records."""
    records = coverage.records
    displaced = records.select(lambda row: row[NUMBER] < own and coverage.overlaps(row))
    if coverage.overlapping and (first := next(displaced, None)):
        journal.rewrite(chain(coverage.kept(), [first], displaced))  # the earlier record counts
    else:
        for record in records.select(lambda row: row[NUMBER] >= own and coverage.keeps(row)):
            journal.append(record)
