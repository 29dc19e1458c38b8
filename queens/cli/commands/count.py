"""Count the ways to place n non-attacking queens on an n x n board."""

from __future__ import annotations

from queens import arguments, engines
from queens.cli import options as shared
from queens.cli.counting import Counting, add_counting
from queens.cli.output import ANSWERED, as_json
from queens.cli.streams import while_read
from queens.count import count
from queens.puzzle import Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from queens.cli.counting import Counter


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    sizes = "a size from 0 to 32, or a range such as 8-16 (default: what --checkpoint counts)"
    add("sizes", type=shared.span, nargs="?", metavar="N", help=sizes)
    shared.add_variant(parser)
    shared.add_fundamental(parser)
    shared.add_symmetry(parser)
    shared.add_timeout(parser)
    shared.add_seed(parser)
    add_counting(parser)


def run(options: Namespace) -> int:
    puzzles, single = _puzzles(options), not isinstance(options.sizes, range)
    span = [puzzle.n for puzzle in puzzles]
    with Counting(options) as counting:
        for puzzle in puzzles if single else while_read(puzzles):
            with counting.answer(puzzle, _counter(n := puzzle.n, options)) as (text, fields):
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


def _puzzles(options: Namespace) -> list[Puzzle]:
    """The puzzles to count. Any size that is too large is refused before any work."""
    sizes, turn, variant = options.sizes, options.symmetry, options.variant
    if sizes is None:
        if options.checkpoint is None or turn or variant != "plain" or options.fundamental:
            raise ValueError("N is required, except to go on with what --checkpoint counts")
        from queens.run.journal_format import puzzle_of

        return [puzzle_of(options.checkpoint)]
    span = [sizes] if isinstance(sizes, int) else sizes
    if options.approximate:
        arguments.sampled_size(span[-1])
        return [Puzzle(n, turn=turn, variant=variant) for n in span]
    try:
        engines.open_puzzle(span[-1], turn, variant)
    except ValueError as error:
        if turn or variant != "plain" or not 0 < span[-1] <= arguments.MAX_SAMPLED_SIZE:
            raise
        raise ValueError(f"{error}; add --approximate for an estimate") from None
    if options.checkpoint is not None and span is sizes:
        raise ValueError("a journal holds one count, so --checkpoint needs one n, not a range")
    return [engines.open_puzzle(n, turn, variant) for n in span]


def _counter(n: int, options: Namespace) -> Counter:
    if not options.fundamental:
        return count
    from queens.burnside import count_fundamental

    return lambda puzzle, **given: count_fundamental(
        n, variant=puzzle.variant, symmetry=puzzle.turn, **given
    )
