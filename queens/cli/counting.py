"""The options of a command that counts, and its call of the library with them."""

from __future__ import annotations

import time
from contextlib import ExitStack, contextmanager

from queens import arguments, engines
from queens.cli import options as shared
from queens.cli.keeping import Keeper
from queens.cli.output import remark
from queens.cli.progress import Meter
from queens.cli.subject import about

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Callable, Iterator
    from typing import Any, Self

    from queens.puzzle import Puzzle
    from queens.run.job import Job, Ledger

    Answer = tuple[str | None, dict[str, object]]  # as text, if there is any, and for JSON
    Counter = Callable[..., int | None]  # `count`, or a function that takes its options

EXACT_ONLY = "method", "memory", "device", "estimate", "checkpoint", "fresh", "shard", "scheduler"
DEFAULTS = {"method": "auto", "device": "cpu"}  # the others are None or False
EXCLUSIVE = {
    "approximate": (*EXACT_ONLY, "fundamental"),
    "estimate": ("checkpoint", "scheduler", "timeout", "fundamental"),
    "fresh": ("checkpoint", "estimate"),
    "shard": ("fundamental",),
    "scheduler": ("threads",),
}


def add_counting(parser: ArgumentParser) -> None:
    """Adds the options that `Counting` reads, apart from --timeout and --seed."""
    add = parser.add_argument
    add("--method", choices=engines.METHODS, default="auto", help="default: auto, the faster")
    shared.add_threads(parser)
    add("--memory", metavar="SIZE", help="the most memory to work in, such as 500M or 8G")
    shared.add_device(parser)
    shared.add_approximate(parser.add_argument_group("approximate counts"))
    add = parser.add_argument_group("long counts").add_argument
    add("--estimate", action="store_true", help="estimate the time and the count from a sample")
    add("--checkpoint", metavar="FILE", help="keep finished work in this journal, and resume it")
    add("--fresh", action="store_true", help="start over, and do not resume an automatic journal")
    add("--shard", type=shared.shard, metavar="I/K", help="do share I of K, for `queens merge`")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")


def counting_options(options: Namespace) -> list[str]:
    """Those of `add_counting` that were given, apart from --threads."""
    names = "approximate", "error", *EXACT_ONLY
    return [f"--{name}" for name in names if name in _given(options)]


class Counting:
    """The counts of one command, which share its time limit and its cluster."""

    def __init__(self, options: Namespace) -> None:
        _check(options)
        self._options, self._deadline = options, arguments.deadline(options.timeout)
        self._held, self._client = ExitStack(), None
        self._keeper = self._held.enter_context(Keeper(options))
        if options.scheduler is not None:
            from queens.run.cluster import connect

            self._client = self._held.enter_context(connect(options.scheduler, self._deadline))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._held.__exit__(*error)

    @contextmanager
    def answer(self, puzzle: Puzzle, counter: Counter) -> Iterator[Answer]:
        """Gives the answer to print. An automatic journal is removed only once that is done."""
        if self._options.estimate:
            from queens.cli.estimate import estimate_answer

            yield estimate_answer(puzzle, self._options)
        elif self._options.approximate:
            from queens.cli.approximate import approximate_answer

            with approximate_answer(puzzle, self._options, self._deadline) as answer:
                yield answer
        else:
            with self._keeper.ledger() as ledger:
                yield self._count(puzzle, counter, ledger)

    def _count(self, puzzle: Puzzle, counter: Counter, ledger: Ledger) -> Answer:
        options, start, fields = self._options, time.perf_counter(), about(puzzle)

        def on_start(job: Job) -> None:
            fields["method"] = job.method
            if job.kernel and not options.shard:
                fields["kernel"] = job.kernel
            meter.expect(job.expected_seconds)

        with Meter(puzzle.title) as meter:
            total = counter(
                puzzle,
                method=options.method,
                threads=options.threads,
                memory=options.memory,
                progress=meter,
                checkpoint=ledger,
                timeout=arguments.time_left(self._deadline),
                shard=options.shard,
                client=self._client,
                device=options.device,
                on_start=on_start,
            )
        if total is not None:
            return str(total), fields | {
                "count": str(total),
                "seconds": time.perf_counter() - start,
            }
        name = "{}/{}".format(*options.shard)
        remark(f"shard {name} is done; `queens merge` adds up the journals of all shards")
        return None, fields | {"shard": name, "journal": options.checkpoint}


def _given(options: Namespace) -> set[str]:
    return {
        name
        for name, value in vars(options).items()
        if value is not False and value != DEFAULTS.get(name)
    }


def _check(options: Namespace) -> None:
    arguments.thread_count(options.threads)
    shared.check_error(options)
    given = _given(options)
    for name, others in EXCLUSIVE.items():
        if name in given and (clashes := given.intersection(others)):
            raise ValueError(f"--{name} cannot be used with --{min(clashes)}")
    if "shard" in given and not given & {"checkpoint", "estimate"}:
        raise ValueError("--shard needs --checkpoint, since a share's only result is its journal")
