"""Approximates a count from populations of weighted walkers; ext/population.pyx has the method."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import SupportsIndex

from queens import kernels, machine
from queens.board import Board
from queens.engines.search.finding import find_one
from queens.engines.search.problem import Problem
from queens.kernels.control import Stop
from queens.sampling.exact import Census
from queens.sampling.inputs import chosen_seed, chosen_threads, sampled_board
from queens.threads import run_on_threads
from queens.watching import Progress, reporter, watch

Run = tuple[int, Sequence[float]]  # an exponent and sums, as a Tally has them

USUAL_ERROR = 0.01
MOST_DECIMALS = 10  # that a logarithm in a float is good for
POWERS = 1, 2, 4
FAMILIES, LARGE_FAMILIES = 1024, 256  # in one run
LARGE = 2000  # n from which memory and the length of a run matter
# The share of the rows left at one renewal that are left at the next. Walkers die in the last rows.
RENEWAL, LATE_RENEWAL, LATE_ROWS = 0.6, 0.8, 64
MOST_GROWTH = 8  # the last rows have much of the variance and little of the cost
WIDEST_ERROR = 0.1  # a wider one is itself too uncertain to stop at
WIDEST_OF_EMPTY, WIDEST_OF_OTHERS = 1, 0.3  # at a timeout; a tight board's tails are heavier
FIRST_TURN = 10_000  # the exact search's effort
STRUGGLING = 1000  # a family's relative variance; 20 to 40 on an empty board
EFFORT_PER_STEP = 10
BYTES_PER_WALKER, BYTES_PER_WALKER_AND_ROW = 400, 2


@dataclass(frozen=True)
class Approximation:
    """An estimate of a count: `log10` of it, and its relative standard `error`.

    The error is 0 if the solutions were few enough to count; `log10` is -inf if there are none.
    `reached` is False if the time ran out before the error that was asked for.

    >>> print(Approximation(117.382, 0.005))
    2.41e117 +/- 0.5%
    """

    log10: float
    error: float
    reached: bool = True

    def __str__(self) -> str:
        if self.log10 == -math.inf:
            return "0 +/- 0%"
        power, fraction = divmod(self.log10, 1)
        known = -math.log10(self.error) - fraction if self.error else power
        decimals = min(max(math.ceil(known), 2), MOST_DECIMALS)
        percent = float(f"{100 * self.error:.2g}")
        return f"{scientific(self.log10, decimals)} +/- {percent:g}%"


def scientific(log10: float, decimals: int = 2) -> str:
    """Returns the number with this logarithm as text, such as 2.41e117. It may overflow a float."""
    power, fraction = divmod(log10, 1)
    digits, _, carry = f"{10**fraction:.{decimals}e}".partition("e")
    return f"{digits}e{int(power) + int(carry)}"


class Tally:
    """The sums of the families' estimates, each over 2^exponent, to each of the POWERS."""

    def __init__(self) -> None:
        self.families, self._exponent, self._sums = 0, 0, [0.0] * len(POWERS)

    def add(self, families: int, exponent: int, sums: Sequence[float]) -> None:
        self.families += families
        if sums[0]:
            common = max(exponent, self._exponent) if self._sums[0] else exponent
            self._sums = [
                math.ldexp(old, power * (self._exponent - common))
                + math.ldexp(new, power * (exponent - common))
                for old, new, power in zip(self._sums, sums, POWERS, strict=True)
            ]
            self._exponent = common

    @property
    def error(self) -> float:
        """With heavy tails a variance mostly comes out too low, so its own error is added."""
        total, squares, fourths = self._sums
        if not total:
            return math.inf
        variance = max(self.families * squares / total**2 - 1, 0) / (self.families - 1)
        return math.sqrt(variance * (1 + math.sqrt(fourths) / squares))

    def approximation(self, reached: bool) -> Approximation:
        log10 = math.log10(self._sums[0] / self.families) + self._exponent * math.log10(2)
        return Approximation(log10, self.error, reached)


def approximate(
    n_or_board: SupportsIndex | Board,
    *,
    error: float = USUAL_ERROR,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Approximation:
    """Returns an estimate of the solutions or completions, with this relative standard error.

    Half the error takes four times as long. After `timeout` seconds it returns what it has, with
    `reached` False, or raises TimeoutError if that is too little for an error bar. Otherwise the
    same seed gives the same answer.

    >>> round(approximate(40, error=0.05, seed=1).log10)
    32
    """
    board, wanted = sampled_board(n_or_board), min(_checked_error(error), WIDEST_ERROR)
    seed, threads = chosen_seed(seed), chosen_threads(threads)
    report, tally, done = reporter(timeout, progress), Tally(), 0.0
    limit = watch(None, lambda _: report(done))
    if not board.is_valid() or find_one(problem := Problem(board, limit), 0) is None:
        return Approximation(-math.inf, 0.0)
    census = Census(problem)
    if census.finishes(FIRST_TURN) or not problem.free_rows:
        return Approximation(math.log10(census.count or 1), 0.0)
    sizes = population_sizes(problem.free_rows, board.n)
    try:
        with closing(_runs(problem, sizes, seed, threads)) as runs:
            for run in runs:
                if run is not None:
                    tally.add(sizes[0], *run)
                    if tally.error <= wanted:
                        return tally.approximation(reached=True)
                    # Walkers that nearly all die are a sign of few solutions.
                    struggling = tally.error**2 * tally.families > STRUGGLING
                    if struggling and census.finishes(sizes[0] * board.n * EFFORT_PER_STEP):
                        return Approximation(math.log10(census.count), 0.0)
                    done = max(done, (wanted / tally.error) ** 2)
                report(done)
    except TimeoutError:
        if tally.error > (WIDEST_OF_EMPTY if board == Board(board.n) else WIDEST_OF_OTHERS):
            raise
    return tally.approximation(reached=False)


def population_sizes(free_rows: int, n: int) -> dict[int, int]:
    """Returns the walkers wanted at the start and at each renewal, by the queens placed."""
    families, left = FAMILIES if n < LARGE else LARGE_FAMILIES, free_rows
    sizes = {0: families}
    while (left := int(left * (RENEWAL if left > LATE_ROWS else LATE_RENEWAL))) > 1:
        sizes[free_rows - left] = int(families * min(math.sqrt(free_rows / left), MOST_GROWTH))
    return sizes


def _runs(
    problem: Problem, sizes: dict[int, int], seed: int, threads: int
) -> Generator[Run | None, None, None]:
    """Yields the runs' sums in a fixed order, and None now and then while it waits."""
    n, kernel, stop = problem.board.n, kernels.population, Stop()
    each = max(sizes.values()) * (BYTES_PER_WALKER + BYTES_PER_WALKER_AND_ROW * n)
    machine.check_fits(threads * each, f"the walkers of {threads} threads", "; ask for fewer")
    guide = kernel.Guide(problem.remainder, problem.board.blocked_numbers[None], problem.watch)

    def start_worker() -> Callable[[int], Run]:
        return partial(kernel.Population(guide, sizes, stop).run, seed)

    with closing(run_on_threads(count(), start_worker, stop, threads, in_order=True)) as results:
        for result in results:
            yield None if result is None else result[1]


def _checked_error(error: float) -> float:
    if isinstance(error, bool) or not hasattr(error, "__float__"):
        raise TypeError(f"error must be a number such as 0.01, not {error!r}")
    if not 0 < error < 1:
        raise ValueError(f"error must be between 0 and 1, where 0.01 is 1%, not {error}")
    return float(error)
