"""Find the fewest queens that occupy or attack every square. Exits 3 if not proved in time."""

from argparse import ArgumentParser, Namespace
from functools import partial

from queens import domination
from queens.cli.answers import Fields, add_shared, answer, answer_each, count_term, numbered
from queens.cli.options import sizes
from queens.cli.progress import Meter
from queens.watching import Progress


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("n", type=sizes, metavar="N", help="a size from 0 to 32, or a range such as 1-12")
    add("--independent", action="store_true", help="only queens that do not attack each other")
    add("--count", action="store_true", help="count the smallest sets")
    add_shared(parser)


def run(options: Namespace) -> int:
    if options.count or isinstance(options.n, range):
        return answer_each(options, options.n, partial(_count if options.count else _size, options))
    with Meter(f"n = {options.n}") as meter:
        best = domination.minimum(
            options.n, independent=options.independent, timeout=options.timeout, progress=meter
        )
    return answer(options, best.summary, _fields(options, best), [best.picture()])


def _count(options: Namespace, n: int, progress: Progress) -> tuple[str, Fields]:
    total = domination.count(n, independent=options.independent, progress=progress)
    return count_term(total, n=n, independent=options.independent)


def _size(options: Namespace, n: int, progress: Progress) -> tuple[str, Fields]:
    best = domination.minimum(n, independent=options.independent, progress=progress)
    if not best.proved:  # a b-file has no way to say so
        raise TimeoutError(f"the time ran out at n = {n}: {best.summary}")
    return str(best.size), _fields(options, best)


def _fields(options: Namespace, best: domination.Domination) -> Fields:
    names = "n", "independent", "size", "proved", "at_least"
    return {name: getattr(best, name) for name in names} | numbered(options, queens=best.placement)
