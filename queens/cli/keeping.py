"""Keeps the finished work of a command's counts, however the command ends."""

from __future__ import annotations

import os
import time
from contextlib import contextmanager

from queens.cli.autosave import Autosave
from queens.cli.output import command_line, remark
from queens.cli.streams import answer_was_lost

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterator
    from typing import Self

    from queens.run.job import Ledger

WORTH_KEEPING = 0.25  # seconds, of a count that was answered before the command stopped


class Keeper:
    """Gives each count its ledger. An error that ends one gets a note on how to resume.

    Automatic journals last until the whole command has succeeded, so that running a range again
    does not repeat the sizes that it has answered.
    """

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._answered: list[Autosave] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        for autosave in self._answered:
            if error:
                _keep(autosave, error)
            elif not answer_was_lost():
                autosave.discard()
            else:
                autosave.keep()
                if autosave.journal:
                    remark(f"the work is kept; for the answer, run: {self._command()}")
        is_saved = any(autosave.journal for autosave in self._answered)
        if error and is_saved and not hasattr(error, "__notes__"):  # the last count had no work
            self._note_resume(error)

    @contextmanager
    def ledger(self) -> Iterator[Ledger]:
        """The ledger of one count, whose answer is printed within the block."""
        named = self._options.checkpoint
        with self._automatic() if named is None else self._named(named) as ledger:
            yield ledger

    @contextmanager
    def _named(self, path: str) -> Iterator[Ledger]:
        from queens.run.journal import Journal

        with Journal(path) as journal:
            try:
                yield journal
            except (KeyboardInterrupt, OSError, MemoryError) as error:
                if journal.is_open:
                    self._note_resume(error)
                raise

    @contextmanager
    def _automatic(self) -> Iterator[Ledger]:
        autosave, start = Autosave(self._options.fresh), time.monotonic()
        try:
            yield autosave
        except BaseException as error:
            _keep(autosave, error, even_if_empty=isinstance(error, TimeoutError))
            if autosave.journal and isinstance(error, ArithmeticError):
                error.add_note(f"the records are in {autosave.journal.name}; --fresh starts over")
            elif autosave.journal:
                self._note_resume(error, f" in {autosave.journal.name}")
            raise
        if autosave.journal or time.monotonic() - start >= WORTH_KEEPING:
            self._answered.append(autosave)
        else:
            autosave.discard()

    def _note_resume(self, error: BaseException, where: str = "") -> None:
        error.add_note(f"the finished work is saved{where}; to resume, run: {self._command()}")

    def _command(self) -> str:
        """The command as it was typed, but to resume and not to start over."""
        words: list[str] = []
        for word in self._options.words:
            if words and _abbreviates(words[-1], "--checkpoint"):
                words.append(os.path.abspath(word))
            elif not _abbreviates(word, "--fresh"):
                words.append(word)
        return command_line(*words)


def _keep(autosave: Autosave, error: BaseException, even_if_empty: bool = False) -> None:
    try:
        autosave.keep(even_if_empty)
    except OSError as failure:
        error.add_note(f"the work could not be saved: {failure.strerror}")


def _abbreviates(word: str, option: str) -> bool:
    return word != "--" and word.startswith("--") and option.startswith(word)
