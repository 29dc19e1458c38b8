"""Checks a count's records, and its total if they are complete."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from random import Random

from queens import engines, kernels, oeis
from queens.engines.base import Engine, Resources, Work
from queens.engines.turns.orbits import is_turned
from queens.kernels.control import Stop
from queens.puzzle import Puzzle
from queens.run.coverage import Coverage
from queens.run.places import Place
from queens.run.record import Record
from queens.threads import run_on_threads

MOST_SPOT_CHECKS = 30  # of one record
MOST_COSTED = 5000  # records; they stand for the others in the share that was checked


@dataclass(frozen=True)
class Finding:
    """One comparison."""

    check: str  # "record", "spot", "published" or "congruence"
    subject: str
    found: int
    expected: int

    @property
    def agrees(self) -> bool:
        return self.found == self.expected


def draw(engine: Engine, coverage: Coverage, size: int, rng: Random) -> tuple[list[Record], float]:
    """Random records to check, and the modelled share of the whole count's time that they are."""
    costed = coverage.sample(max(size, MOST_COSTED), rng)
    seconds = [engine.seconds(record.work) for record in costed]
    whole = sum(seconds) * coverage.kept_count / len(costed)
    whole += sum(map(engine.seconds, coverage.missing()))
    return costed[:size], sum(seconds[:size]) / whole if whole else 1.0


def recheck(
    engine: Engine,
    records: list[Record],
    rng: Random,
    place: Place,
    progress: Callable[[float], object],
) -> Iterator[Finding]:
    """Recomputes each record, and spot-checks the kernel that made it if this processor has it."""
    checked = 0
    for kernel in sorted({record.kernel for record in records}):
        theirs = [record for record in records if record.kernel == kernel]
        rival = next((name for name in kernels.instruction_sets() if name != kernel), kernel)
        spotted = kernel if kernel in kernels.instruction_sets() else rival
        for batch in _recheck_on(engine, rival, spotted, theirs, rng, place):
            yield from batch
            checked += bool(batch)
            progress(checked / len(records))


def check_count(puzzle: Puzzle, count: int) -> list[Finding]:
    """Compares a complete count with what is published."""
    findings: list[Finding] = []
    if puzzle.turn and is_turned(puzzle, puzzle.turn):
        return _check_symmetric_count(puzzle, count)
    if puzzle.turn or not puzzle.is_open:
        return findings
    n, sequence = puzzle.n, oeis.COUNTS[puzzle.variant]
    if (published := oeis.terms(sequence).get(n)) is not None:
        findings.append(Finding("published", f"{sequence}({n})", count, published))
    elif puzzle.is_plain and n in oeis.REPORTED_COUNTS:
        subject = f"the count reported by {oeis.REPORTED_BY[n]}"
        findings.append(Finding("published", subject, count, oeis.REPORTED_COUNTS[n]))
    if puzzle.is_plain and n >= 2:  # Burnside's lemma
        symmetric = oeis.terms("A032522")[n] + 2 * oeis.terms("A033148")[n]
        findings.append(Finding("congruence", "the count mod 8", count % 8, -symmetric % 8))
    return findings


def _check_symmetric_count(puzzle: Puzzle, count: int) -> list[Finding]:
    n, findings = puzzle.n, []
    sequence = "A032522" if puzzle.turn == "half" else "A033148"
    if (published := oeis.terms(sequence).get(n)) is not None:
        findings.append(Finding("published", f"{sequence}({n})", count, published))
    if puzzle.turn == "half":  # those that no quarter turn keeps come in fours
        quarter = oeis.terms("A033148")[n]
        findings.append(Finding("congruence", "the count mod 4", count % 4, quarter % 4))
    return findings


def _recheck_on(
    engine: Engine, rival: str, spotted: str, records: list[Record], rng: Random, place: Place
) -> Iterator[list[Finding]]:
    """Yields each record's findings, and an empty list now and then while there are none."""
    recounter = place.engine(engine.puzzle, engine.method, rival)
    original = engines.choose(engine.puzzle, engine.method, Resources(spotted))
    stop = Stop()

    def start_worker() -> Callable[[tuple[Record, Random]], list[Finding]]:
        worker = recounter.worker(stop)
        spotter = original.worker(Stop())  # its pieces are too small to stop
        name = original.kernel
        if records[0].kernel == recounter.kernel:  # such as a card's, audited on a card
            spotter, name = worker, recounter.kernel

        def check(task: tuple[Record, Random]) -> list[Finding]:
            record, own_rng = task
            total = sum(map(worker.compute, _cut_afresh(record.work, own_rng)))
            findings = [
                Finding("record", f"'{record.work}' on {recounter.kernel}", record.total, total)
            ]
            for piece, plain in _spot_checks(engine, record.work, own_rng):
                stop.poll()
                subject = f"'{piece}' on {name}"
                findings.append(Finding("spot", subject, spotter.compute(piece), plain))
            return findings

        return check

    tasks = ((record, Random(rng.random())) for record in records)
    with closing(run_on_threads(tasks, start_worker, stop, place.cores)) as results:
        for result in results:
            yield result[1] if result else []


def _spot_checks(engine: Engine, work: Work, rng: Random) -> Iterator[tuple[Work, int]]:
    """Random pieces of `work` with their sums. Most sums are 0, so it tries for one that is not."""
    for _ in range(MOST_SPOT_CHECKS):
        if (check := engine.spot_check(work, rng)) is None:
            return
        yield check
        if check[1]:
            return


def _cut_afresh(work: Work, rng: Random) -> list[Work]:
    """Cuts every axis at a random place, so that no tile is one of the original's."""
    pieces = [work]
    for axis, span in enumerate(work.ranges):
        if span.stop - span.start > 1:
            at = rng.randrange(span.start + 1, span.stop)
            pieces = [half for piece in pieces for half in piece.cut(axis, at)]
    return pieces
