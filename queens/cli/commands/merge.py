"""Add up the journals of one count. Prints the total only if they cover all the work."""

import os
from argparse import ArgumentParser, Namespace
from itertools import groupby

from queens import arguments
from queens.cli.files import check_ending
from queens.cli.options import add_timeout
from queens.cli.output import ANSWERED, UNFINISHED, as_json, command_line, remark
from queens.cli.progress import Meter
from queens.cli.subject import about
from queens.engines.base import Engine
from queens.run.job import unscale
from queens.run.merge import largest_gaps, merge, missing_shards, missing_share, shard_count
from queens.watching import reporter

GAPS_IN_WORDS, GAPS_IN_JSON = 5, 1000


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="journals, such as every shard's")
    add(
        "-o",
        "--output",
        dest="journal",  # which, unlike other outputs, is added to
        metavar="FILE",
        help="gather the records in this journal, to resume from",
    )
    add("--shards", type=int, metavar="K", help="how many there are, if the journals do not say")
    add_timeout(parser)


def run(options: Namespace) -> int:
    _check(options)
    with Meter("merging") as meter:
        report = reporter(options.timeout, meter)
        engine, coverage = merge(options.files, options.journal, report)
        if coverage.overlapping:
            remark(f"{coverage.overlapping:,} records overlap others, and are not counted")
        fields = about(engine.puzzle) | {"method": engine.method, "complete": coverage.is_complete}
        if coverage.is_complete:
            count = str(unscale(engine, coverage.total))
            meter.close()
            print(as_json(fields | {"count": count}) if options.json else count)
            return ANSWERED
        share = missing_share(engine, coverage)
        gaps = list(map(str, largest_gaps(engine, coverage, GAPS_IN_JSON)))
        shards = options.shards or shard_count(coverage.records)
        array = _as_array(missing_shards(engine, coverage, shards)) if shards else None
    fields |= {"missing_share": share, "missing": gaps}
    if shards:
        fields |= {"shards": shards, "missing_shards": array}
        what = f"of {shards} shards, these are unfinished: {array}"
    else:
        what = "; ".join(gaps[:GAPS_IN_WORDS] + (["..."] if gaps[GAPS_IN_WORDS:] else []))
    if options.json:
        print(as_json(fields))
    remark(f"about {share:.2%} of the work for {engine.puzzle.title} is missing: {what}")
    _advise(engine, array, options)
    return UNFINISHED


def _check(options: Namespace) -> None:
    if options.shards is not None:
        arguments.whole_number(options.shards, "--shards", 1, arguments.MOST_SHARDS)
    if options.journal in ("-", ""):
        raise ValueError("a journal is kept in a file, so -o needs a file's name")
    if options.journal and not os.path.exists(options.journal):
        check_ending(options.journal, "journal")


def _as_array(numbers: list[int]) -> str:
    """Ascending numbers as `sbatch --array` takes them, such as 3,6,10-14."""
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ",".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _advise(engine: Engine, array: str | None, options: Namespace) -> None:
    journal = options.journal or (options.files[0] if len(options.files) == 1 else None)
    size = [str(engine.n)] if engine.puzzle.is_plain else []  # the journal names any other puzzle
    path = os.path.abspath(journal) if journal else "all.journal"
    count = command_line("count", *size, "--checkpoint", path)
    if array:
        remark(f"run those shards again, as by `sbatch --array={array}`")
    elif not journal:
        remark("if these are shards, give their number as `--shards K` to learn which to run again")
    gathering = "" if journal else "merge with `-o all.journal` and "
    remark(f"to compute the rest in one run, {gathering}run: {count}")
