"""The answer to `--estimate`."""

from argparse import Namespace

from queens.cli.output import duration
from queens.cli.progress import Meter
from queens.cli.subject import about
from queens.estimation import estimate
from queens.puzzle import Puzzle
from queens.words import counted


def estimate_answer(puzzle: Puzzle, options: Namespace) -> tuple[str, dict[str, object]]:
    """The estimate as text and as JSON fields. Neither can be mistaken for a count."""
    names = "method", "threads", "memory", "shard", "device", "seed"
    with Meter(f"sampling {puzzle.title}") as meter:
        result = estimate(puzzle, progress=meter, **{name: vars(options)[name] for name in names})
    subject = puzzle.title
    fields = about(puzzle) | {"method": result.method, "kernel": result.kernel}
    lines = []
    if options.shard:
        fields["shard"] = name = "{}/{}".format(*options.shard)
        subject = f"shard {name} of {subject}"
    else:
        fields["estimated_count"] = f"{result.count:.0f}"
        fields["count_error"] = f"{result.count_error:.0f}"
        lines.append(f"  estimated count     {result.count:.3e} +/- {result.count_error:.1e}")
    heading = (
        f"Estimates for {subject} by {result.method}, from {result.samples} sampled units "
        "(+/- two standard errors):"
    )
    lines.append(
        f"  estimated run time  {duration(result.seconds, result.seconds_error)} "
        f"on {counted(result.threads, result.worker)}"
    )
    return "\n".join([heading, *lines]), fields | {
        "estimated_seconds": result.seconds,
        "seconds_error": result.seconds_error,
        "threads": result.threads,
        "samples": result.samples,
        "seed": options.seed,
    }
