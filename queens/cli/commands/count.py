"""Count the ways to place n non-attacking queens on an n x n board."""

from __future__ import annotations

from functools import partial

from queens import engines
from queens.cli import options as shared
from queens.cli.counting import Counting, add_counting
from queens.cli.output import ANSWERED, as_json
from queens.count import count
from queens.puzzle import TURNS, VARIANTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from queens.cli.counting import Counter


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sizes", type=shared.span, metavar="N", help="a size from 0 to 32, or a range such as 8-16")
    add("--variant", choices=VARIANTS, default=VARIANTS[0], help="default: %(default)s")
    kind = parser.add_mutually_exclusive_group()
    shared.add_fundamental(kind)
    kind.add_argument("--symmetry", choices=TURNS, help="only the solutions that this turn keeps")
    shared.add_timeout(parser)
    shared.add_seed(parser)
    add_counting(parser)


def run(options: Namespace) -> int:
    single = isinstance(options.sizes, int)
    span = [options.sizes] if single else options.sizes
    puzzle_of = partial(engines.open_puzzle, turn=options.symmetry, variant=options.variant)
    for n in span[0], span[-1]:
        puzzle_of(n)  # refuses a size before any work
    if options.checkpoint is not None and not single:
        raise ValueError("a journal holds one count, so --checkpoint needs one n, not a range")
    with Counting(options) as counting:
        for n in span:
            with counting.answer(puzzle_of(n), _counter(n, options)) as (text, fields):
                if options.fundamental:
                    fields["fundamental"] = True
                if options.json:  # a range is one array, printed as it grows
                    before, after = "[" if n == span[0] else " ", "]" if n == span[-1] else ","
                    text = as_json(fields) if single else before + as_json(fields) + after
                elif not (single or options.estimate):
                    text = f"{n} {text}"
                if text is not None:
                    print(text, flush=True)
    return ANSWERED


def _counter(n: int, options: Namespace) -> Counter:
    if not options.fundamental:
        return count
    from queens.burnside import count_fundamental

    return lambda puzzle, **given: count_fundamental(n, **given)
