"""Solves many boards, one on each core, and prints a line for each in the order given."""

import time
from argparse import Namespace
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, BinaryIO

from queens import arguments
from queens.board import Board
from queens.cli.boards import given_boards
from queens.cli.files import open_output
from queens.cli.listing import notation
from queens.cli.options import shown_base
from queens.cli.output import ANSWERED, BAD_INPUT, NO, UNFINISHED, as_json
from queens.completion.every import count_completions
from queens.completion.one import complete
from queens.kernels.control import Stop
from queens.run.places import choose_place
from queens.threads import run_on_threads

# A batch has the status of the first of these answers that it holds.
STATUSES = {"error": BAD_INPUT, "undecided": UNFINISHED, "impossible": NO, "solved": ANSWERED}

Outcome = dict[str, Any]  # as --json prints it


@dataclass(frozen=True)
class Instance:
    name: str
    board: Board | None
    fault: str = ""  # why there is no board


def run_batch(options: Namespace) -> int:
    """Prints the lines, and returns the exit status."""
    if options.all or notation(options) not in ("plain", "json", "jsonl"):
        raise ValueError(
            "a batch gives a line of text or JSON for each board; no --all, csv or npy"
        )
    answers = {"solved"}
    with open_output(options.output) as file, closing(_outcomes(options)) as outcomes:
        for outcome in outcomes:
            answers.add(outcome["answer"])
            _write(file, _as_text(outcome) if notation(options) == "plain" else as_json(outcome))
    return next(status for answer, status in STATUSES.items() if answer in answers)


def _outcomes(options: Namespace) -> Generator[Outcome, None, None]:
    """In the order given. A slow board holds back the lines after it, but not their work."""
    threads = choose_place(options.threads).cores
    stop, seed = Stop(), arguments.seed(options.seed)

    def solve(task: tuple[int, Instance]) -> Outcome:
        return _outcome(task[1], options, seed, lambda _: stop.poll())

    early: dict[int, Outcome] = {}
    due = 0
    tasks = enumerate(_instances(options))
    with closing(run_on_threads(tasks, lambda: solve, stop, threads)) as results:
        for (place, _), outcome in filter(None, results):
            early[place] = outcome
            while due in early:
                yield early.pop(due)
                due += 1


def _instances(options: Namespace) -> Iterator[Instance]:
    """The boards of a file that has several are called FILE:1, FILE:2 and so on."""
    for name in options.boards:
        try:
            boards = given_boards(name, options)
            if not (first := list(islice(boards, 2))):
                raise ValueError(f"{name}: the list has no boards")
            for place, board in enumerate(chain(first, boards), 1):
                yield Instance(f"{name}:{place}" if len(first) > 1 else name, board)
        except OSError as error:
            yield Instance(name, None, error.strerror or str(error))
        except (ValueError, MemoryError) as error:
            yield Instance(name, None, str(error).removeprefix(name).lstrip(",: "))


def _outcome(
    instance: Instance, options: Namespace, seed: int, poll: Callable[[float], object]
) -> Outcome:
    start, board = time.perf_counter(), instance.board
    found: Outcome = {"answer": "error", "error": instance.fault}
    if board is not None:
        try:
            found = _answer(board, options, seed, poll) | {"n": board.n}
        except (TimeoutError, MemoryError) as error:
            found = {"answer": "undecided", "n": board.n, "reason": str(error)}
    return {"name": instance.name, **found, "seconds": round(time.perf_counter() - start, 6)}


def _answer(
    board: Board, options: Namespace, seed: int, poll: Callable[[float], object]
) -> Outcome:
    if options.count:
        total = count_completions(board, threads=1, timeout=options.timeout, progress=poll)
        return {"answer": "solved" if total else "impossible", "count": str(total)}
    solution = complete(board, timeout=options.timeout, seed=seed, progress=poll)
    if solution is None:
        return {"answer": "impossible", "solution": None}
    base = shown_base(options)
    return {"answer": "solved", "base": base, "solution": (solution + base).tolist()}


def _as_text(outcome: Outcome) -> str:
    if "error" in outcome:
        answer = f"error: {outcome['error']}"
    elif outcome.get("solution") is not None:
        answer = " ".join(map(str, outcome["solution"]))
    else:
        answer = str(outcome.get("count", outcome["answer"]))
    cells = outcome["name"], answer, f"{outcome['seconds']:.3f}"
    return "\t".join(cell if cell.isprintable() else repr(cell) for cell in cells)


def _write(file: BinaryIO, line: str) -> None:
    with suppress(BrokenPipeError):  # the status needs every answer, read or not
        file.write(f"{line}\n".encode())
        file.flush()
