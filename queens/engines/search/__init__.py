"""Counts a board's completions by search, for tight boards and for those past n = 32.

Work is a range of the numbers that numbering.py gives to the choices in the first rows. No formula
foresees a search's time, so the engine starts from a short trial and learns from finished work.
"""

from __future__ import annotations

import time
from functools import cached_property
from itertools import count, pairwise
from typing import TYPE_CHECKING

from queens.arguments import MAX_SEARCHED_SIZE, MAX_SIZE
from queens.board import Board
from queens.engines.base import Engine, Resources, Work, Worker
from queens.engines.search.cost import looks_tight, seconds_by_rows
from queens.engines.search.numbering import MOST_FREE_ROWS, Numbering
from queens.engines.search.problem import Problem
from queens.engines.search.race import count_by_race
from queens.engines.search.spot_check import check_prefix
from queens.kernels.control import Watch

if TYPE_CHECKING:
    from random import Random

    from queens.kernels.control import Stop
    from queens.puzzle import Puzzle

SPLIT_FROM = 13  # free rows
TRIAL_REPORTS, TRIAL_SECONDS = 3, 0.02  # a watch reports every 5 to 10 ms
FINISHED_UP_TO = 24  # reports: a trial that promises to end so soon is not thrown away
TRIED_FROM = 0.1  # seconds of a rival; for a quicker one, the trial would cost too much
TRIAL_ERROR = 4  # a trial must promise to be this many times as fast as a rival
GUESS_RANGE = 0.2, 1e9  # seconds, for a search that the trial did not finish
PIECES_PER_SHARD = 100


class TrialOver(Exception):
    """The trial's effort is spent. The argument is a guess at the whole search's seconds."""


class BoardSearch(Engine):
    method = "backtrack"

    def __init__(self, puzzle: Puzzle, resources: Resources | None = None) -> None:
        super().__init__(puzzle, resources)
        self.board = Board.from_puzzle(puzzle)
        self._learnt: list[tuple[int, float]] = []  # the numbers and the seconds of finished work

    @classmethod
    def takes(cls, puzzle: Puzzle) -> bool:
        return puzzle.turn is None and puzzle.variant == "plain"

    @classmethod
    def largest(cls, puzzle: Puzzle) -> int:
        return MAX_SIZE

    @property
    def is_instant(self) -> bool:
        return self.trial[0] is not None

    @cached_property
    def trial(self) -> tuple[int | None, float]:
        """The count, if some milliseconds of search give it; and a guess at the whole time."""

        reports = count(1)

        def report(done: float) -> None:
            if (spent := next(reports)) >= TRIAL_REPORTS and spent > done * FINISHED_UP_TO:
                raise TrialOver(TRIAL_SECONDS * spent / TRIAL_REPORTS / max(done, 1e-30))

        watch = Watch(report)
        try:
            return count_by_race(Problem(self.board, watch)) if self.board.is_valid() else 0, 0.0
        except TrialOver as over:
            return None, over.args[0]

    @cached_property
    def numbering(self) -> Numbering | None:
        """None if the search is one piece of work, such as where there is nothing to choose."""
        if not (0 < self.n - self.puzzle.queen_count <= MOST_FREE_ROWS and self.board.is_valid()):
            return None
        return numbering if (numbering := Numbering(self.board)).size else None

    def or_faster(self) -> Engine:
        """The split is faster on a loose board. Costing it takes longer than many a search."""
        if self.n > MAX_SEARCHED_SIZE or self.n - self.puzzle.queen_count < SPLIT_FROM:
            return self
        if looks_tight(self.puzzle) and self.is_instant:
            return self
        from queens.engines.split import Split

        split = Split(self.puzzle, self.resources)
        return self if self.is_faster_than(split.usual_seconds()) else split

    def is_faster_than(self, seconds: float, slowdown: float = 1) -> bool:
        """A guess that is the same on every machine. `slowdown` is the row-by-row search's."""
        if slowdown * self._seconds_by_rows() < seconds:
            return True
        return seconds > TRIED_FROM and TRIAL_ERROR * self.trial[1] < seconds

    def sum_at_once(self, stop: Stop) -> int:
        total, _ = self.trial
        return super().sum_at_once(stop) if total is None else total

    def whole(self) -> list[Work]:
        return [Work(0, range(self.numbering.size if self.numbering else 1))]

    def modelled_seconds(self, work: Work) -> float:
        if not self.numbering:
            return 1e-6
        return self._live_numbers(work) * self._seconds_per_number()

    def halve(self, work: Work) -> tuple[Work, Work] | None:
        span = work.ranges[0]
        for stride in self.numbering.strides if self.numbering else ():
            first, last = span.start // stride, (span.stop - 1) // stride
            if first < last:
                return work.cut(0, (first + last + 1) // 2 * stride)
        return None

    def shard(self, index: int, shards: int) -> list[Work]:
        size, wanted = self.whole()[0].size, PIECES_PER_SHARD * shards
        strides = self.numbering.strides if self.numbering else []
        stride = next((stride for stride in strides if size // stride >= wanted), 1)
        pieces = min(size // stride, wanted)
        ends = (size // stride * piece // pieces * stride for piece in range(pieces + 1))
        return [Work(0, range(*pair)) for pair in list(pairwise(ends))[index - 1 :: shards]]

    def spot_check(self, work: Work, rng: Random) -> tuple[Work, int] | None:
        return check_prefix(self.numbering, work, rng) if self.numbering else None

    def worker(self, stop: Stop) -> Worker:
        return SearchWorker(self, stop)

    def boards(self, work: Work) -> list[Board]:
        """Boards whose completions, together, are those of the work."""
        if not self.numbering:
            return [self.board]
        return list(map(self.numbering.board_of, self.numbering.boxes(work.ranges[0])))

    def learn(self, work: Work, seconds: float) -> None:
        if self.numbering:
            self._learnt = [*self._learnt[-50:], (self._live_numbers(work), seconds)]

    def _live_numbers(self, work: Work) -> int:
        assert self.numbering
        boxes, strides = self.numbering.boxes(work.ranges[0]), self.numbering.strides
        return sum(len(digits) * strides[len(queens)] for queens, digits in boxes)

    def _seconds_per_number(self) -> float:
        assert self.numbering
        guess = min(self.trial[1], self._seconds_by_rows())
        guess = min(max(guess, GUESS_RANGE[0] if self.trial[1] else 1e-3), GUESS_RANGE[1])
        # The guess counts as much as one short unit.
        learnt = [(self.numbering.size * TRIAL_SECONDS / guess, TRIAL_SECONDS), *self._learnt]
        return sum(seconds for _, seconds in learnt) / sum(numbers for numbers, _ in learnt)

    def _seconds_by_rows(self) -> float:
        if self.n > MAX_SEARCHED_SIZE:
            return float("inf")
        rows = self.numbering.open_columns.values() if self.numbering else ()
        return seconds_by_rows(self.n, list(map(len, rows)))


class SearchWorker(Worker):
    def __init__(self, engine: BoardSearch, stop: Stop) -> None:
        self._engine, self._watch = engine, Watch(lambda _: stop.poll())

    def compute(self, work: Work) -> int:
        engine, start = self._engine, time.perf_counter()
        if [work] == engine.whole() and engine.trial[0] is not None:
            return engine.trial[0]
        boards = filter(Board.is_valid, engine.boards(work))
        total = sum(count_by_race(Problem(board, self._watch)) for board in boards)
        engine.learn(work, time.perf_counter() - start)
        return total
