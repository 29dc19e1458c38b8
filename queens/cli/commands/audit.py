"""Check the journals of one count by recomputing some of their records. Exits 1 on a difference."""

import secrets
from argparse import ArgumentParser, Namespace
from random import Random

from queens import arguments
from queens.cli.options import add_device, add_threads, add_timeout
from queens.cli.output import ANSWERED, NO, as_json, remark
from queens.cli.progress import Meter
from queens.cli.subject import about
from queens.run.audit import Finding, check_count, draw, recheck
from queens.run.job import unscale
from queens.run.merge import merge
from queens.run.places import choose_place
from queens.watching import reporter

HEADINGS = {
    "record": "records recomputed",
    "spot": "pieces checked by plain search",
    "published": "published value",
    "congruence": "congruence",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="the journals of one count")
    add("--sample", type=int, default=10, metavar="K", help="records to recompute (default: 10)")
    add("--seed", type=int, help="for the choice of records (default: a new one each time)")
    add_threads(parser)
    add_device(parser)
    add_timeout(parser)


def run(options: Namespace) -> int:
    size = arguments.whole_number(options.sample, "--sample", 1)
    place = choose_place(options.threads, device=options.device)
    seed = secrets.randbelow(10**6) if options.seed is None else options.seed
    rng, deadline = Random(seed), arguments.deadline(options.timeout)
    with Meter("reading") as meter:
        engine, coverage = merge(options.files, progress=reporter(options.timeout, meter))
        if not coverage.kept_count:
            raise ValueError("there are no records to audit")
        sample, share = draw(engine, coverage, size, rng)
    with Meter(f"auditing {engine.puzzle.title}") as meter:
        report = reporter(arguments.time_left(deadline), meter)
        findings = []
        for finding in recheck(engine, sample, rng, place, report):
            _report_difference(finding)
            findings.append(finding)
    if coverage.is_complete:
        for finding in (checks := check_count(engine.puzzle, unscale(engine, coverage.total))):
            _report_difference(finding)
        findings += checks
    tallies = {
        check: {"checked": len(theirs), "different": sum(not one.agrees for one in theirs)}
        for check in HEADINGS
        if (theirs := [finding for finding in findings if finding.check == check])
    }
    agreed = all(finding.agrees for finding in findings)
    if options.json:
        fields = about(engine.puzzle) | {"method": engine.method, "complete": coverage.is_complete}
        print(as_json({**fields, "ok": agreed, "share_checked": share, "seed": seed, **tallies}))
    else:
        state = "complete" if coverage.is_complete else "incomplete"
        print(f"{engine.puzzle.title} by {engine.method}: {coverage.kept_count} records, {state}")
        for check, tally in tallies.items():
            verdict = f"{tally['different']} DIFFERENT" if tally["different"] else "ok"
            number = f"{tally['checked']}, " if check in ("record", "spot") else ""
            print(f"{HEADINGS[check]}: {number}{verdict}")
        print(f"share of the work checked: {100 * share:.3g}% (seed {seed})")
    return ANSWERED if agreed else NO


def _report_difference(finding: Finding) -> None:
    if not finding.agrees:
        remark(f"{finding.check} {finding.subject}: {finding.found} should be {finding.expected}")
