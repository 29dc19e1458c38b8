"""`queens count --estimate`."""

from queens.cli.output import duration
from queens.cli.progress import Meter
from queens.engines.base import Engine
from queens.run.estimate import estimate


def estimate_answer(engine: Engine, threads: int, seed: int) -> tuple[str, dict[str, object]]:
    """The estimate as text and as JSON fields. Neither can be mistaken for a count."""
    with Meter(f"sampling n = {engine.n}") as meter:
        result = estimate(engine, threads, seed, progress=meter)
    worker = "card" if engine.kernel == "cuda" else "thread"
    text = (
        f"Estimates for n = {engine.n} by {engine.method}, from {result.samples} sampled units "
        "(+/- two standard errors):\n"
        f"  estimated count     {result.count:.3e} +/- {result.count_error:.1e}\n"
        f"  estimated run time  {duration(result.seconds, result.seconds_error)} "
        f"on {threads} {worker}{'s' * (threads != 1)}"
    )
    return text, {
        "n": engine.n,
        "method": engine.method,
        "kernel": engine.kernel,
        "estimated_count": f"{result.count:.0f}",
        "count_error": f"{result.count_error:.0f}",
        "estimated_seconds": result.seconds,
        "seconds_error": result.seconds_error,
        "threads": threads,
        "samples": result.samples,
        "seed": seed,
    }
