"""Complete a board. Exits 1 if that is impossible, and 3 if the time runs out.

Several boards get a line each: the name, the answer and the seconds. The status is then 2 if a file
is bad, or else 3 if a board is undecided, or else 1 if one is impossible.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from queens import arguments
from queens.board import Board
from queens.cli.boards import add_blocked, add_queens, add_size, given_board
from queens.cli.counting import Counting, add_counting, counting_options
from queens.cli.files import open_output
from queens.cli.listing import add_output, notation, write_listing, write_solution
from queens.cli.options import add_seed, add_timeout, shown_base
from queens.cli.output import ANSWERED, NO, as_json
from queens.cli.progress import Meter
from queens.completion.every import completion_batches, count_completions
from queens.completion.one import complete
from queens.count import count
from queens.watching import watch


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "boards",
        nargs="+",
        metavar="N|FILE",
        help="a board size, or a file with one board; - is standard input",
    )
    add_queens(parser)
    add_blocked(parser)
    wanted = parser.add_mutually_exclusive_group()
    wanted.add_argument("--all", action="store_true", help="list every completion")
    wanted.add_argument("--count", action="store_true", help="count the completions")
    parser.add_argument("--limit", type=int, metavar="K", help="with --all, stop after K")
    parser.add_argument(
        "--batch", action="store_true", help="a line for each board, even with a single FILE"
    )
    add_timeout(parser)
    add_seed(parser)
    add_size(parser)
    add_output(parser)
    add_counting(parser)
    parser.set_defaults(written_as=_written_as)


def run(options: Namespace) -> int:
    if options.limit is not None:
        arguments.whole_number(options.limit, "--limit", 1)
        if not options.all:
            raise ValueError("--limit goes with --all")
    arguments.thread_count(options.threads)
    if options.shard and options.output and not (options.estimate or notation(options) == "json"):
        raise ValueError("a shard's only result is its journal, so there is nothing for -o")
    is_batch = _is_batch(options)
    if (given := counting_options(options)) and (is_batch or not options.count):
        raise ValueError(f"{given[0]} goes with --count and one board")
    if is_batch:
        from queens.cli.batch import run_batch

        return run_batch(options)
    if notation(options) == "npy" and options.count:
        raise ValueError("a count is written as text or JSON, not as npy")
    board = given_board(options.boards[0], options)
    if _count(board, options) if options.count else _search(board, options):
        return ANSWERED
    from queens.cli.faults import report_impossible

    report_impossible(board, shown_base(options))
    return NO


def _is_batch(options: Namespace) -> bool:
    return bool(options.batch) or len(options.boards) > 1


def _written_as(options: Namespace) -> str:
    """The format of the output. A batch's JSON has an object on each line."""
    asked = notation(options)
    return "jsonl" if asked == "json" and _is_batch(options) else asked


def _search(board: Board, options: Namespace) -> bool:
    with Meter(f"n = {board.n}") as meter:
        return (_list if options.all else _complete)(board, options, meter)


def _complete(board: Board, options: Namespace, meter: Meter) -> bool:
    solution = complete(board, timeout=options.timeout, seed=options.seed, progress=meter)
    meter.close()
    if solution is not None or notation(options) == "json":
        write_solution(options, solution, board.n)
    return solution is not None


def _count(board: Board, options: Namespace) -> bool:
    """Returns False if the count is 0. An estimate or a shard gives no verdict."""
    with Counting(options) as counting, counting.answer(board.as_puzzle(), count) as (text, fields):
        text = as_json(fields) if notation(options) == "json" else text
        if text is not None and options.output in (None, "-"):
            print(text, flush=True)  # if nobody reads it, the journal is kept
        elif text is not None:
            with open_output(options.output) as file:
                file.write(f"{text}\n".encode())
    return fields.get("count") != "0" and fields.get("log10", 0) is not None


def _list(board: Board, options: Namespace, meter: Meter) -> bool:
    def batches() -> Iterator[NDArray[np.int64]]:
        every = completion_batches(board, limit)
        return every if options.limit is None else _first_rows(every, options.limit)

    def length() -> int:
        if options.limit is None:
            return count_completions(board, threads=options.threads, timeout=options.timeout)
        return sum(map(len, batches()))

    limit = watch(options.timeout, meter if options.output else None)
    first = list(islice(rest := batches(), 1))
    if first or notation(options) == "json":
        write_listing(options, chain(first, rest), board.n, length)
    return bool(first)


def _first_rows(batches: Iterator[NDArray[np.int64]], left: int) -> Iterator[NDArray[np.int64]]:
    for batch in batches:
        yield batch[:left]
        if (left := left - len(batch)) <= 0:
            return
