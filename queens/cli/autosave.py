"""The journals that a command-line count keeps, and resumes, without being asked."""

from __future__ import annotations

import os
import time
from contextlib import suppress

from queens.cli.output import remark
from queens.errors import JournalInUseError
from queens.run.job import Ledger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from pathlib import Path

    from queens.puzzle import Puzzle
    from queens.run.journal import Journal
    from queens.run.record import Record

SAVE_AFTER = 30.0  # seconds
# A smaller count is over before older journals could be found, so it keeps none.
KEPT_FROM, PLAIN_SPLIT_KEPT_FROM = 14, 17


class Autosave(Ledger):
    """Goes on with an earlier run's journal, if there is one that no other run holds.

    Otherwise it keeps records in memory until the run proves long or is stopped, and then in a
    new journal. With `fresh`, that one takes the place of the earlier ones.
    """

    def __init__(self, fresh: bool) -> None:
        self.journal: Journal | None = None
        self._fresh, self._is_kept = fresh, False
        self._unsaved: list[Record] = []
        self._save_at = time.monotonic() + SAVE_AFTER

    def begin(
        self,
        puzzle: Puzzle,
        method: str,
        any_method: bool = False,
        poll: Callable[[], object] = lambda: None,
    ) -> str:
        """Never adopts a journal's method: an abandoned trial of a slow one is no head start."""
        self._puzzle, self._method = puzzle, method
        is_quick = puzzle.is_plain and method == "split"
        self._is_kept = puzzle.n >= (PLAIN_SPLIT_KEPT_FROM if is_quick else KEPT_FROM)
        if self._is_kept and not self._fresh and (earlier := self._earlier()):
            self._resume(earlier, poll)
        return method

    def append(self, record: Record) -> None:
        self._unsaved.append(record)
        self._save()

    def tick(self) -> None:
        if self.journal:
            self.journal.tick()
        elif self._is_kept and time.monotonic() >= self._save_at:
            self._save_at = float("inf")
            if name := self._start():
                remark(f"this is a long count, so its work is being saved in {name}")

    def keep(self, even_if_empty: bool = False) -> None:
        """Saves what there is, for a later run, and closes the journal."""
        if self._is_kept and not self.journal and (self._unsaved or even_if_empty):
            self._start()
        if self.journal:
            with self.journal:
                self._save()

    def discard(self) -> None:
        """Removes this count's journals, now that its answer is out."""
        if self.journal:
            with suppress(OSError):
                self.journal.remove()
        if self._is_kept:
            self._remove_earlier()

    def _resume(self, paths: list[str], poll: Callable[[], object]) -> None:
        from queens.run.journal import Journal

        for path in sorted(paths, key=lambda path: _share_left(path, poll)) if paths[1:] else paths:
            try:
                (journal := Journal(path)).hold()
            except JournalInUseError:
                remark(f"another run of this count is using {path}, so this one does not")
            except OSError as error:
                remark(f"the work in {path} cannot be resumed: {error.strerror}")
            else:
                self.journal = journal
                remark(f"resuming the work that is saved in {path} (--fresh starts over)")
                journal.begin(self._puzzle, self._method, poll=poll)
                self.records = journal.records
                return

    def _start(self) -> str | None:
        """Opens a new journal, and returns its name. With nowhere to save, the count goes on."""
        from queens.run.journal import Journal

        name = self._name(time.strftime("%Y%m%d-%H%M%S"), os.urandom(2).hex())
        for folder in _folders():
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                (journal := Journal(folder.absolute() / name)).begin(self._puzzle, self._method)
            except OSError as error:
                remark(f"the work cannot be saved in {folder}: {error.strerror}")
            else:
                self.journal = journal
                self._save()
                if self._fresh:
                    self._remove_earlier()
                return journal.name
        return None

    def _save(self) -> None:
        while self.journal and self._unsaved:
            self.journal.append(self._unsaved[-1])
            self._unsaved.pop()

    def _earlier(self) -> list[str]:
        """The other automatic journals of this count."""
        pattern, found = self._name("????????-??????", "????"), set()
        for folder in _folders():
            with suppress(OSError):
                found |= {str(path) for path in folder.absolute().glob(pattern)}
        found -= {self.journal and self.journal.name}
        return [path for path in sorted(found) if self._is_of_this_count(path)]

    def _is_of_this_count(self, path: str) -> bool:
        from queens.run.journal_format import header_line

        header = header_line(self._puzzle, self._method)
        with suppress(OSError), open(path, "rb") as file:
            return file.read(len(header)) == header
        return False

    def _remove_earlier(self) -> None:
        for path in self._earlier():
            from queens.run.journal import Journal

            with suppress(OSError, JournalInUseError):
                Journal(path).remove()

    def _name(self, stamp: str, tag: str) -> str:
        kind = "" if self._puzzle.is_plain else "-other"
        return f"count-{self._puzzle.n}{kind}-{stamp}-{tag}.journal"


def _share_left(path: str, poll: Callable[[], object]) -> float:
    from queens.run.merge import merge, missing_share

    try:
        return missing_share(*merge([path], progress=lambda _: poll()))
    except (FileNotFoundError, ValueError, ArithmeticError):
        return float("inf")


def _folders() -> list[Path]:
    """The user's state folder and, for a home that cannot be written, the working one."""
    from pathlib import Path

    from platformdirs import user_state_path

    return [user_state_path("queens"), Path()]
