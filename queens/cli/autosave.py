"""The journal that a command-line count keeps without being asked."""

from __future__ import annotations

import os
import time
from contextlib import contextmanager, suppress

from queens.cli.output import command_line, remark
from queens.run.job import Ledger, share_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable, Iterator
    from pathlib import Path

    from queens.puzzle import Puzzle
    from queens.run.journal import Journal
    from queens.run.record import Record

SAVE_AFTER = 30.0  # seconds
LOOK_BACK_FROM = 17  # a smaller count is over before older journals could be found


class Autosave(Ledger):
    """Keeps records in memory until the run proves long or is stopped, and then in a journal."""

    def __init__(self) -> None:
        self.records = []
        self.journal: Journal | None = None
        self._unsaved: list[Record] = []
        self._save_at = time.monotonic() + SAVE_AFTER

    def begin(self, puzzle: Puzzle, method: str, any_method: bool = False) -> str:
        self._count = puzzle, method
        return method

    def append(self, record: Record) -> None:
        self._unsaved.append(record)
        self._save()

    def tick(self) -> None:
        if self.journal:
            self.journal.tick()
        elif time.monotonic() >= self._save_at:
            self._save_at = float("inf")
            if name := self._start():
                remark(f"this is a long count, so its work is being saved in {name}")

    def keep(self, even_if_empty: bool) -> None:
        """Saves what there is, as the count stops unfinished."""
        if not self.journal and (self._unsaved or even_if_empty):
            self._start()
        if self.journal:
            with self.journal:
                self._save()

    def discard(self) -> None:
        if self.journal:
            with self.journal, suppress(FileNotFoundError):
                os.unlink(self.journal.name)

    def _start(self) -> str | None:
        """Having nowhere to save is no reason to give up the count."""
        from queens.run.journal import Journal

        puzzle, method = self._count
        n = puzzle.n if puzzle.is_plain else f"{puzzle.n}-other"
        name = f"count-{n}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}.journal"
        for folder in _folders():
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                journal = Journal(folder.absolute() / name)
                journal.begin(puzzle, method)
            except OSError as error:
                remark(f"the work cannot be saved in {folder}: {error.strerror}")
            else:
                self.journal = journal
                self._save()
                return self.journal.name
        return None

    def _save(self) -> None:
        while self.journal and self._unsaved:
            self.journal.append(self._unsaved[-1])
            self._unsaved.pop()


@contextmanager
def keeping_work(puzzle: Puzzle, options: Namespace) -> Iterator[Ledger]:
    """The count's ledger. An error that ends the count gets a note on how to resume."""

    def saved(path: str) -> str:
        return f"the finished work is saved; to resume, run: {_resume(puzzle, options, path)}"

    if options.checkpoint is not None:
        from queens.run.journal import Journal

        with Journal(options.checkpoint) as journal:
            try:
                yield journal
            except (KeyboardInterrupt, OSError, MemoryError) as error:
                if journal.is_open:
                    error.add_note(saved(journal.name))
                raise
        return
    if puzzle.is_plain:
        point_to_unfinished(puzzle.n, lambda path: _resume(puzzle, options, path))
    autosave = Autosave()
    try:
        yield autosave
    except BaseException as error:
        if not isinstance(error, BrokenPipeError):
            try:
                autosave.keep(even_if_empty=isinstance(error, TimeoutError))
            except OSError as failure:
                error.add_note(f"the work could not be saved: {failure.strerror}")
        if autosave.journal:
            error.add_note(saved(autosave.journal.name))
        raise
    autosave.discard()


def _resume(puzzle: Puzzle, options: Namespace, path: str) -> str:
    words = ["count", str(puzzle.n), *["--fundamental"] * options.fundamental]
    if options.shard:
        words += ["--shard", "{}/{}".format(*options.shard)]
    for name in ("symmetry", "threads", "memory", "scheduler"):
        if (value := getattr(options, name)) is not None:
            words += [f"--{name}", str(value)]
    for name, default in ("variant", "plain"), ("device", "cpu"):
        if (value := getattr(options, name)) != default:
            words += [f"--{name}", value]
    return command_line(*words, "--checkpoint", os.path.abspath(path))


def point_to_unfinished(n: int, resume_command: Callable[[str], str]) -> None:
    """Mentions the automatic journals that earlier counts of this n left."""
    if n < LOOK_BACK_FROM:
        return
    for path in sorted(path for folder in _folders() for path in _journals_in(folder, n)):
        from queens.run.merge import merge

        try:
            engine, coverage = merge([str(path)])
        except (OSError, ValueError, ArithmeticError):
            continue
        if coverage.missing:
            done = 1 - share_of(engine, coverage.missing, engine.whole())
            remark(
                f"starting afresh, though an unfinished count of n = {n} has {done:.1%} saved; "
                f"to go on with that one, run: {resume_command(str(path))}"
            )


def _journals_in(folder: Path, n: int) -> list[Path]:
    try:
        return list(folder.glob(f"count-{n}-????????-??????-????.journal"))
    except OSError:
        return []


def _folders() -> list[Path]:
    """The user's state folder and, for a home that cannot be written, the working one."""
    from pathlib import Path

    from platformdirs import user_state_path

    return [user_state_path("queens"), Path()]
