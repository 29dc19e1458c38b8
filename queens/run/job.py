"""One count, from its plan to its total."""

from __future__ import annotations

from contextlib import closing

from queens.run.plan import plan, weigh

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from queens.engines.base import Engine
    from queens.run.places import Place

    Progress = Callable[[float], object]

PLANNED_FROM = 15  # a smaller board takes a few milliseconds, less than threads would save


def unscale(engine: Engine, total: int) -> int:
    count, remainder = divmod(total, engine.scale)
    if remainder:
        raise ArithmeticError(f"the sums add up to {total}, which is no multiple of {engine.scale}")
    return count


def run_count(engine: Engine, place: Place, progress: Progress | None = None) -> int:
    if engine.n < PLANNED_FROM:
        total = sum(map(engine.worker(engine.kernels.Stop()).compute, engine.whole()))
    else:
        total, done = 0, 0.0
        units = plan(engine, weigh(engine, engine.whole()), place.cores)
        with closing(place.run(engine, units)) as results:
            for result in results:
                if result:
                    done += result[0].share
                    total += result[1]
                if progress:
                    progress(min(done, 1.0))
    if progress:
        progress(1.0)
    return unscale(engine, total)
