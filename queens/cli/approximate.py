"""How commands ask for an approximate count, and report it."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from queens import arguments
from queens.cli.progress import Meter
from queens.puzzle import Puzzle
from queens.sampling.approximation import USUAL_ERROR, Approximation, approximate
from queens.sampling.inputs import board_of


@contextmanager
def approximate_answer(
    puzzle: Puzzle, options: Namespace, deadline: float | None
) -> Iterator[tuple[str, dict[str, object]]]:
    """Gives the text and the JSON fields to print. If the time ran out, it then raises."""
    error = options.error or USUAL_ERROR
    try:
        with Meter(f"approximating {puzzle.title}") as meter:
            result = approximate(
                board_of(puzzle),
                error=error,
                seed=options.seed,
                threads=options.threads,
                timeout=arguments.time_left(deadline),
                progress=meter,
            )
    except TimeoutError:  # its message would name the time left, and not the limit that was given
        raise TimeoutError(f"the time ran out before {puzzle.title} had any estimate") from None
    yield str(result), {"n": puzzle.n, **fields_of(result)}
    if not result.reached:
        raise TimeoutError(f"the time ran out before the error was down to {100 * error:g}%")


def fields_of(result: Approximation) -> dict[str, object]:
    """Returns the JSON fields. None is called `count`, and `log10` is null for no solutions."""
    return {
        "approximation": str(result),
        "log10": result.log10 if result.log10 > float("-inf") else None,
        "error": result.error,
        "reached": result.reached,
    }
