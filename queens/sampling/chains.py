"""Draws solutions from many short Markov chains, and measures whether those have mixed.

Every chain starts from its own random permutation. If they have mixed, a solution has no more
queens in common with the one before it in its own chain than with one from another chain.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from queens.kernels.chain import Chain
from queens.kernels.control import Stop
from queens.threads import run_on_threads

if TYPE_CHECKING:
    from queens.engines.search.problem import Problem

PER_CHAIN = 16  # solutions
MOST_PASSES_PER_VISIT = 60  # a chain that needs more is stuck, or too hot
HEAT = 0.37  # over the free rows. On an empty board, 40% of the passes then end on a solution


@dataclass(frozen=True)
class Tuning:
    heat: float  # the chance that a move which adds one conflict is accepted
    gap: int  # visits from one solution that is kept to the next

    @classmethod
    def first(cls, free_rows: int) -> Tuning:
        """On an empty board, a queen stays put for 30 visits with a chance of about a half."""
        return cls(HEAT / free_rows, 30 * (free_rows.bit_length() + 5))


@dataclass
class Mixing:
    """How many more queens successive solutions share than those of different chains do."""

    pairs: int = 0
    total: int = 0
    squares: int = 0
    passes: int = 0
    stuck: bool = False

    def add(self, chain: NDArray[np.int64], other: NDArray[np.int64]) -> None:
        later = chain[1:]
        more = (later == chain[:-1]).sum(axis=1) - (later == other[: len(later)]).sum(axis=1)
        self.pairs += len(more)
        self.total += int(more.sum())
        self.squares += int(more @ more)

    def is_within(self, queens: float, errors: float = 0) -> bool:
        """Returns whether the mean excess is at most so many queens and standard errors."""
        if self.stuck or self.pairs < PER_CHAIN - 1:
            return not self.stuck
        mean = self.total / self.pairs
        variance = max(self.squares / self.pairs - mean * mean, 0) / (self.pairs - 1)
        return mean <= queens + errors * math.sqrt(variance)


def run_chains(
    problem: Problem,
    tuning: Tuning,
    solutions: NDArray[np.int64],
    seeds: tuple[int, int],
    threads: int,
    on_progress: Callable[[float], object],
) -> Mixing:
    """Fills `solutions`, unless a chain gets stuck, and returns how well the chains mixed.

    `seeds` are the user's, and a small number that differs for each call.
    """
    stop, mixing, seed, streams = Stop(), Mixing(), seeds[0], seeds[1] << 48
    given = problem.blank()
    most_passes = (PER_CHAIN + 1) * tuning.gap * MOST_PASSES_PER_VISIT

    def start_worker() -> Callable[[int], int | None]:
        chain = Chain(problem.remainder, tuning.heat, stop)

        def draw(first: int) -> int | None:
            rows = solutions[first : first + PER_CHAIN]
            rows[:] = given
            return chain.draw(seed, streams + first, tuning.gap, most_passes, rows)

        return draw

    firsts, done = range(0, len(solutions), PER_CHAIN), 0
    with closing(run_on_threads(firsts, start_worker, stop, threads, in_order=True)) as results:
        for result in results:
            if result is not None:
                first, passes = result
                mixing.passes += passes or most_passes
                if passes is None:
                    mixing.stuck = True
                    break
                drawn = problem.checked(solutions[first : first + PER_CHAIN])
                if first:
                    mixing.add(drawn, solutions[first - PER_CHAIN : first])
                done += len(drawn)
            on_progress(done / len(solutions))
    return mixing
