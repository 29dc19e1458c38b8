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

SAMPLING_SECONDS = 10.0
OWN_STRATUM_FROM = 0.08  # share of the work
LEAST_SAMPLES = 4  # in each stratum
MOST_SAMPLES = 1000
SIGMAS = 2

Sample = tuple[float, float]  # a stratum's sum and seconds, as one unit suggests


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
    progress: Callable[[float], object] | None,
) -> Estimate:
    """An estimate of all the work, or of a shard's `share` of it.

    It samples on all the threads at once, so that their contention is part of the time.
    """
    threads, works = place.cores, engine.whole() if share is None else share
    pieces = [piece for piece in weigh(engine, works) if piece.seconds]
    strata = [[piece] for piece in pieces if piece.share >= OWN_STRATUM_FROM]
    if small := [piece for piece in pieces if piece.share < OWN_STRATUM_FROM]:
        strata.append(small)
    shares = [sum(piece.share for piece in stratum) for stratum in strata]
    usual = usual_unit(sum(piece.seconds for piece in pieces), threads)
    longest = min(usual, engine.longest_sample)
    stop = Stop()

    def start_worker() -> Callable[[tuple[int, Unit, Random]], Sample]:
        worker = engine.worker(stop)
        return lambda task: worker.sample(task[1].work, task[2])

    def tasks() -> Iterator[tuple[int, Unit, Random]]:
        rng, drawn = Random(seed), [0] * len(strata)
        for _ in range(MOST_SAMPLES if strata else 0):
            which = min(
                range(len(strata)), key=lambda i: (drawn[i] >= LEAST_SAMPLES, drawn[i] / shares[i])
            )
            drawn[which] += 1
            yield which, draw(engine, strata[which], rng, longest), Random(rng.random())

    samples: list[list[Sample]] = [[] for _ in strata]
    start = time.monotonic()
    # In order, so that stopping does not favour the quick units.
    with closing(run_on_threads(tasks(), start_worker, stop, threads, in_order=True)) as results:
        for result in results:
            if result:
                (which, unit, _), (total, took) = result
                chance = unit.share / shares[which]
                samples[which].append((total / chance / engine.scale, took / chance / threads))
            done = (time.monotonic() - start) / seconds
            if done >= 1 and min(map(len, samples)) >= LEAST_SAMPLES:
                break
            if progress:
                progress(min(done, 1.0))
    count, count_error = _combine(samples, 0) if share is None else (None, None)
    run_time, run_time_error = _combine(samples, 1)
    about = threads, sum(map(len, samples)), engine.method, engine.kernel, place.worker_noun
    return Estimate(count, count_error, run_time, run_time_error, *about)


def _combine(strata: list[list[Sample]], field: int) -> tuple[float, float]:
    columns = [[sample[field] for sample in stratum] for stratum in strata]
    spread = sum(variance(column) / len(column) for column in columns)
    return sum(map(fmean, columns)), SIGMAS * sqrt(spread)
