"""Add up the journals of one count. Prints the total only if they cover all the work."""

import os
from argparse import ArgumentParser, Namespace

from queens.cli.output import ANSWERED, UNFINISHED, as_json, command_line, remark
from queens.engines.base import Engine
from queens.run.coverage import Coverage, cover
from queens.run.job import share_of, unscale
from queens.run.journal import Journal
from queens.run.merge import merge

LISTED_GAPS = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="journals, such as every shard's")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="gather the records in this journal, to resume from"
    )


def run(options: Namespace) -> int:
    engine, coverage = merge(options.files)
    if coverage.overlapping:
        remark(f"{coverage.overlapping} records overlap others, and are not counted")
    if options.output is not None:
        _gather(engine, coverage, options.output)
    about = {"n": engine.n, "method": engine.method, "complete": not coverage.missing}
    if not coverage.missing:
        count = str(unscale(engine, coverage.total))
        print(as_json({**about, "count": count}) if options.json else count)
        return ANSWERED
    share = share_of(engine, coverage.missing, engine.whole())
    if options.json:
        print(
            as_json({**about, "missing_share": share, "missing": list(map(str, coverage.missing))})
        )
    _explain_gaps(engine, coverage, share, options)
    return UNFINISHED


def _gather(engine: Engine, coverage: Coverage, name: str) -> None:
    """Adds to a journal that exists, so that nothing in it is lost."""
    with Journal(name) as journal:
        journal.begin(engine.puzzle, engine.method)
        present = {record.work for record in journal.records}
        for record in cover(engine.whole(), [*journal.records, *coverage.kept]).kept:
            if record.work not in present:
                journal.append(record)


def _explain_gaps(engine: Engine, coverage: Coverage, share: float, options: Namespace) -> None:
    gaps = sorted(coverage.missing, key=engine.seconds, reverse=True)
    listed = "; ".join(map(str, gaps[:LISTED_GAPS])) + "; ..." * (len(gaps) > LISTED_GAPS)
    remark(f"about {share:.2%} of the work for {engine.puzzle.title} is missing: {listed}")
    journal = options.output or (options.files[0] if len(options.files) == 1 else None)
    count = command_line(
        "count",
        str(engine.n),
        "--checkpoint",
        os.path.abspath(journal) if journal else "all.journal",
    )
    if journal:
        remark(f"to compute it, run: {count}")
    else:
        remark(f"run the unfinished shards again, or merge with `-o all.journal` and run: {count}")
