"""Count the ways to place n non-attacking queens on an n x n board."""

from __future__ import annotations

from contextlib import ExitStack

from queens import arguments, engines
from queens.cli import options as shared
from queens.cli.counting import Counting
from queens.cli.output import ANSWERED, as_json
from queens.run.places import choose_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from queens.run.places import Place

EXCLUSIVE = {
    "estimate": ("checkpoint", "shard", "scheduler", "timeout", "fundamental"),
    "shard": ("fundamental",),
    "scheduler": ("threads",),
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sizes", type=shared.sizes, metavar="N", help="a size from 0 to 32, or a range such as 8-16"
    )
    add("--method", choices=engines.METHODS, default="auto", help="default: auto, the faster")
    shared.add_threads(parser)
    shared.add_device(parser)
    shared.add_fundamental(parser)
    add = parser.add_argument_group("long counts").add_argument
    add("--estimate", action="store_true", help="sample for ten seconds instead of counting")
    add("--seed", type=int, default=0, help="for the sample of --estimate")
    add(
        "--checkpoint",
        metavar="FILE",
        help="keep finished work in this journal, and resume from it",
    )
    add("--timeout", type=shared.seconds, metavar="TIME", help="save and stop after 90, 15m or 2h")
    add("--shard", type=shared.shard, metavar="I/K", help="do share I of K, for `queens merge`")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")


def run(options: Namespace) -> int:
    _check(options)
    options.method = engines.method_on(options.device, options.method)
    deadline, single = arguments.deadline(options.timeout), isinstance(options.sizes, int)
    span = [options.sizes] if single else options.sizes
    with ExitStack() as connection:
        place = _place(options, connection)
        for n in span:

            def show(text: str | None, fields: dict[str, object], n: int = n) -> None:
                if options.json:  # a range is one array, printed as it grows
                    before, after = "[" if n == span[0] else " ", "]" if n == span[-1] else ","
                    text = as_json(fields) if single else before + as_json(fields) + after
                elif not (single or options.estimate):
                    text = f"{n} {text}"
                if text is not None:
                    print(text, flush=True)

            if options.estimate:
                from queens.cli.estimate import estimate_answer

                engine = place.adapt(engines.choose(n, options.method))
                show(*estimate_answer(engine, place.cores, options.seed))
            else:
                Counting(n, options, place, deadline).run(show)
    return ANSWERED


def _check(options: Namespace) -> None:
    arguments.thread_count(options.threads)
    given = {
        name for name, value in vars(options).items() if value is not None and value is not False
    }
    for name, others in EXCLUSIVE.items():
        if name in given and (clashes := given.intersection(others)):
            raise ValueError(f"--{name} cannot be used with --{min(clashes)}")
    if "shard" in given and "checkpoint" not in given:
        raise ValueError("--shard needs --checkpoint, since a share's only result is its journal")
    if "checkpoint" in given and not isinstance(options.sizes, int):
        raise ValueError("a journal holds one count, so --checkpoint needs one n, not a range")


def _place(options: Namespace, connection: ExitStack) -> Place:
    if options.scheduler is None:
        return choose_place(options.threads, device=options.device)
    from queens.run.cluster import connect

    return choose_place(None, connection.enter_context(connect(options.scheduler)), options.device)
