"""Check the journals of one count by recomputing some of their records. Exits 1 on a difference."""

from argparse import ArgumentParser, Namespace
from random import Random

from queens import arguments
from queens.cli.options import add_device, add_error, add_threads, add_timeout
from queens.cli.output import ANSWERED, NO, as_json, remark
from queens.cli.progress import Meter
from queens.cli.subject import about
from queens.puzzle import Puzzle
from queens.run.audit import Finding, check_count, draw, recheck
from queens.run.job import unscale
from queens.run.merge import merge
from queens.run.places import choose_place
from queens.watching import reporter

USUAL_ERROR = 0.005
LONGEST_APPROXIMATION = 30.0  # seconds, unless an error is asked for; tight boards are slow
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
    add_error(parser, f"{USUAL_ERROR:.1%}")
    add_threads(parser)
    add_device(parser)
    add_timeout(parser)


def run(options: Namespace) -> int:
    size = arguments.whole_number(options.sample, "--sample", 1)
    place = choose_place(options.threads, device=options.device)
    seed = Random().randrange(10**6) if options.seed is None else options.seed
    rng, deadline = Random(seed), arguments.deadline(options.timeout)
    report = reporter(options.timeout, lambda done: meter(done))  # to the meter of the moment
    with Meter("reading") as meter:
        engine, coverage = merge(options.files, progress=report)
        if not coverage.kept_count:
            raise ValueError("there are no records to audit")
        sample, share = draw(engine, coverage, size, rng)
    with Meter(f"auditing {engine.puzzle.title}") as meter:
        findings = []
        for finding in recheck(engine, sample, rng, place, report):
            _report_difference(finding)
            findings.append(finding)
    rough: dict[str, object] = {}
    if coverage.is_complete:
        count = unscale(engine, coverage.total)
        for finding in (checks := check_count(engine.puzzle, count)):
            _report_difference(finding)
        findings += checks
        rough = _compare(engine.puzzle, count, rng.getrandbits(64), options, deadline)
    tallies = {
        check: {"checked": len(theirs), "different": sum(not one.agrees for one in theirs)}
        for check in HEADINGS
        if (theirs := [finding for finding in findings if finding.check == check])
    }
    agreed = all(finding.agrees for finding in findings) and not rough.get("different")
    if options.json:
        fields = about(engine.puzzle) | {"method": engine.method, "complete": coverage.is_complete}
        fields |= {"approximation": rough} if rough else {}
        print(as_json({**fields, "ok": agreed, "share_checked": share, "seed": seed, **tallies}))
    else:
        state = "complete" if coverage.is_complete else "incomplete"
        print(f"{engine.puzzle.title} by {engine.method}: {coverage.kept_count} records, {state}")
        for check, tally in tallies.items():
            verdict = f"{tally['different']} DIFFERENT" if tally["different"] else "ok"
            number = f"{tally['checked']}, " if check in ("record", "spot") else ""
            print(f"{HEADINGS[check]}: {number}{verdict}")
        if "skipped" in rough:
            print(f"approximate count: skipped, as {rough['skipped']}")
        elif rough:
            verdict = "DIFFERENT" if rough["different"] else "ok"
            print(f"approximate count: {rough['approximation']}, {verdict}")
        print(f"share of the work checked: {100 * share:.3g}% (seed {seed})")
    return ANSWERED if agreed else NO


def _compare(
    puzzle: Puzzle, count: int, seed: int, options: Namespace, deadline: float | None
) -> dict[str, object]:
    """Returns the JSON fields of the count's comparison with an approximation."""
    from queens.cli.approximate import fields_of
    from queens.sampling.comparison import IncomparableError, compare

    timeout = arguments.time_left(deadline)
    if options.error is None:
        timeout = min(timeout or LONGEST_APPROXIMATION, LONGEST_APPROXIMATION)
    try:
        with Meter(f"approximating {puzzle.title}") as meter:
            comparison = compare(
                puzzle,
                count,
                error=options.error or USUAL_ERROR,
                seed=seed,
                threads=options.threads,
                timeout=timeout,
                progress=meter,
            )
    except IncomparableError as reason:
        return {"skipped": str(reason)}
    if not comparison.agrees:
        remark(f"the count {count} should be about {comparison.approximation}")
    verdict = {"checked": 1, "different": int(not comparison.agrees)}
    return verdict | fields_of(comparison.approximation)


def _report_difference(finding: Finding) -> None:
    if not finding.agrees:
        remark(f"{finding.check} {finding.subject}: {finding.found} should be {finding.expected}")
