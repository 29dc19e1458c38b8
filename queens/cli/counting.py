"""One count on the command line, which loses no finished work however it ends."""

from __future__ import annotations

import os
import time

from queens import engines
from queens.cli.autosave import Autosave, point_to_unfinished
from queens.cli.output import command_line, remark
from queens.cli.progress import Meter
from queens.run.job import PLANNED_FROM, Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable

    from queens.run.job import Ledger
    from queens.run.places import Place

    Show = Callable[[str | None, dict[str, object]], None]


class Counting:
    def __init__(self, n: int, options: Namespace, place: Place, deadline: float | None) -> None:
        self._engine = engines.choose(n, options.method)
        self._options = options
        self._place = place
        self._deadline = deadline

    def run(self, show: Show) -> None:
        """An error that ends it gets a note with the command that resumes."""
        if self._options.checkpoint is not None:
            self._run_with_journal(show)
        elif self._engine.n >= PLANNED_FROM:
            self._run_with_autosave(show)
        else:
            self._compute(None, show)

    def _run_with_journal(self, show: Show) -> None:
        from queens.run.journal import Journal

        n, path = self._engine.n, self._options.checkpoint
        with Journal(path, n, self._options.method) as journal:
            self._engine = journal.engine
            try:
                self._compute(journal, show)
            except (KeyboardInterrupt, OSError, MemoryError) as error:
                error.add_note(self._saved(path))
                raise

    def _run_with_autosave(self, show: Show) -> None:
        point_to_unfinished(self._engine.n, self._resume_command)
        autosave = Autosave(self._engine)
        try:
            self._compute(autosave, show)
        except BaseException as error:
            if not isinstance(error, BrokenPipeError):
                try:
                    autosave.keep(even_if_empty=isinstance(error, TimeoutError))
                except OSError as failure:
                    error.add_note(f"the work could not be saved: {failure.strerror}")
            if autosave.journal:
                error.add_note(self._saved(autosave.journal.name))
            raise
        autosave.discard()

    def _compute(self, ledger: Ledger | None, show: Show) -> None:
        engine, options, start = self._engine, self._options, time.perf_counter()
        fields: dict[str, object] = {"n": engine.n, "method": engine.method}
        share = None
        if options.shard:
            from queens.engines.shards import shard

            share = shard(engine, *options.shard)
        job = Job(engine, self._place, ledger, share)
        with Meter(f"n = {engine.n}") as meter:
            meter.expect(job.expected_seconds())
            job.run(meter, self._deadline)
        if options.shard:
            name = "{}/{}".format(*options.shard)
            remark(f"shard {name} is done; `queens merge` adds up the journals of all shards")
            show(None, {**fields, "shard": name, "journal": options.checkpoint})
            return
        count = job.count()
        if options.fundamental:
            from queens.burnside import classes_among

            with Meter(f"symmetric solutions of n = {engine.n}") as meter:
                count = classes_among(engine.n, count, options.threads, meter, self._deadline)
            fields["fundamental"] = True
        if not options.scheduler:
            fields["kernel"] = job.kernel
        show(str(count), {**fields, "count": str(count), "seconds": time.perf_counter() - start})

    def _saved(self, path: str) -> str:
        return f"the finished work is saved; to resume, run: {self._resume_command(path)}"

    def _resume_command(self, path: str) -> str:
        options = self._options
        words = ["count", str(self._engine.n), *["--fundamental"] * options.fundamental]
        if options.shard:
            words += ["--shard", "{}/{}".format(*options.shard)]
        for name in ("threads", "scheduler"):
            if (value := getattr(options, name)) is not None:
                words += [f"--{name}", str(value)]
        if options.device != "cpu":
            words += ["--device", options.device]
        return command_line(*words, "--checkpoint", os.path.abspath(path))
