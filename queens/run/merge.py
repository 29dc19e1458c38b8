"""Reads several journals of one count as one."""

from __future__ import annotations

from collections.abc import Sequence

from queens.engines.base import Engine
from queens.errors import DisagreementError, JournalError
from queens.run import journal_format
from queens.run.coverage import Coverage, cover


def merge(names: Sequence[str]) -> tuple[Engine, Coverage]:
    """Where records overlap, those of the journal that covers more are kept."""
    journals = {}
    for name in names:
        with open(name, "rb") as file:
            journals[name] = journal_format.read(file, name)
    engine = journals[names[0]].engine
    for name, contents in journals.items():
        other = contents.engine
        if (other.puzzle, other.method) != (engine.puzzle, engine.method):
            raise JournalError(
                f"{name} is a journal of {other.puzzle.title} by {other.method}, but {names[0]} is "
                f"of another count, of {engine.puzzle.title} by {engine.method}"
            )
    alone = {name: cover(engine.whole(), other.records) for name, other in journals.items()}
    totals = {coverage.total: name for name, coverage in alone.items() if not coverage.missing}
    if len(totals) > 1:
        raise DisagreementError(f"{' and '.join(totals.values())} are complete, and disagree")
    if len(journals) == 1:
        return engine, alone[names[0]]
    order = sorted(alone, key=lambda name: -sum(record.work.size for record in alone[name].kept))
    return engine, cover(engine.whole(), (r for name in order for r in journals[name].records))
