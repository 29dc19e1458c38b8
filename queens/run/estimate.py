"""Estimates a count and its run time from a random sample of units.

A unit is drawn with a known chance, so its sum and its time, each divided by that chance, are
unbiased estimates of the totals. Large parts of the work are sampled separately: they differ
far more from each other than their units do.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, variance

from queens.engines.base import Engine, Work
from queens.kernels.control import Stop
from queens.run.places import Place
from queens.run.plan import Unit, draw, usual_unit, weigh
from queens.threads import run_on_threads
from queens.watching import Progress

SAMPLING_SECONDS = 10.0
OWN_STRATUM_FROM = 0.08  # share of the work
LEAST_SAMPLES = 4  # in each stratum
MOST_SAMPLES = 1000
FEW_SAMPLES = 100
QUICK_SECONDS = 0.01
SIGMAS = 2

Task = tuple[int, Unit, Random]  # with its stratum


@dataclass(frozen=True)
class Estimate:
    """A count and its run time on `threads` threads or cards. Each error is two standard errors."""

    count: float | None  # None for a shard
    count_error: float | None
    seconds: float
    seconds_error: float
    threads: int
    samples: int
    method: str
    kernel: str
    worker: str  # "thread" or "card"


def sample_units(
    engine: Engine,
    place: Place,
    share: list[Work] | None,
    seed: int,
    seconds: float,
    progress: Progress | None,
) -> Estimate:
    """An estimate of all the work, or of a shard's `share` of it.

    It samples on all the threads at once, so that their contention is part of the time.
    """
    threads, works = place.cores, engine.whole() if share is None else share
    pieces = [piece for piece in weigh(engine, works) if piece.seconds]
    strata = [[piece] for piece in pieces if piece.share >= OWN_STRATUM_FROM]
    if small := [piece for piece in pieces if piece.share < OWN_STRATUM_FROM]:
        strata.append(small)
    usual = usual_unit(sum(piece.seconds for piece in pieces), threads)
    sampler = Sampler(engine, strata, threads, Random(seed))
    sampler.run(min(usual, engine.longest_sample), True, seconds, progress)
    # Times hardly vary, but sums do. Where few units could be timed, quick ones add to the sums.
    if share is None and sampler.taken < min(FEW_SAMPLES, MOST_SAMPLES):
        sampler.run(QUICK_SECONDS, False, seconds, progress and (lambda _: progress(1.0)))
    count, count_error = _combine(sampler.sums) if share is None else (None, None)
    run_time, run_time_error = _combine(sampler.times)
    about = threads, sampler.taken, engine.method, engine.kernel, place.worker_noun
    return Estimate(count, count_error, run_time, run_time_error, *about)


class Sampler:
    """Gathers, for each stratum, its sum and its seconds as each random unit suggests them."""

    def __init__(self, engine: Engine, strata: list[list[Unit]], threads: int, rng: Random) -> None:
        self._engine, self._strata, self._threads, self._rng = engine, strata, threads, rng
        self._shares = [sum(piece.share for piece in stratum) for stratum in strata]
        self.sums: list[list[float]] = [[] for _ in strata]
        self.times: list[list[float]] = [[] for _ in strata]

    @property
    def taken(self) -> int:
        return sum(map(len, self.sums))

    def run(self, longest: float, timed: bool, seconds: float, progress: Progress | None) -> None:
        """Samples units of up to `longest` for `seconds`, or until each stratum has enough."""
        engine, stop, start = self._engine, Stop(), time.monotonic()

        def start_worker() -> Callable[[Task], tuple[float, float]]:
            worker = engine.worker(stop)
            if timed:
                return lambda task: worker.sample(task[1].work, task[2])
            return lambda task: (worker.compute(task[1].work), 0.0)

        tasks = self._tasks(longest, timed)
        # In order, so that stopping does not favour the quick units.
        with closing(
            run_on_threads(tasks, start_worker, stop, self._threads, in_order=True)
        ) as ran:
            for result in ran:
                if result:
                    (which, unit, _), (total, took) = result
                    chance = unit.share / self._shares[which]
                    self.sums[which].append(total / chance / engine.scale)
                    if timed:
                        self.times[which].append(took / chance / self._threads)
                enough = fmean(min(len(times) / LEAST_SAMPLES, 1) for times in self.times)
                if (done := min((time.monotonic() - start) / seconds, enough)) >= 1:
                    break
                if progress:
                    progress(done)

    def _tasks(self, longest: float, timed: bool) -> Iterator[Task]:
        rng, drawn = Random(self._rng.random()), [0] * len(self._strata)
        for _ in range(MOST_SAMPLES if self._strata else 0):
            which = min(
                range(len(drawn)),
                key=lambda i: (drawn[i] >= LEAST_SAMPLES, drawn[i] / self._shares[i]),
            )
            drawn[which] += 1
            unit = draw(self._engine, self._strata[which], rng, longest, to_sample=timed)
            yield which, unit, Random(rng.random())


def _combine(strata: list[list[float]]) -> tuple[float, float]:
    spread = sum(variance(samples) / len(samples) for samples in strata)
    return sum(map(fmean, strata)), SIGMAS * sqrt(spread)
