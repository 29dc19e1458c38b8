"""Compares a card's sums with the CPU's, on small random pieces of its work."""

from __future__ import annotations

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from random import Random

from queens.engines.base import Engine, Work
from queens.errors import DisagreementError
from queens.kernels.control import Stop

CHECK_EVERY = 1.0  # seconds
CHECK_SECONDS = 0.005  # of one core, by its model
CHECK_TRIES = 3


class Checker:
    """The CPU sums its pieces on a thread of its own, while the card works on a unit."""

    def __init__(self, device: str, cpu: Engine, stop: Stop) -> None:
        self._device, self._cpu, self._cpu_worker = device, cpu, cpu.worker(stop)
        self._thread = ThreadPoolExecutor(1, "queens-check")  # it ends with this object
        self._pending: dict[int, Future[list[tuple[Work, int]]]] = {}  # by class
        self._rng = Random()
        self.passed_at: float | None = None

    def begin(self, work: Work) -> None:
        """Has the CPU sum a piece of this work, unless it has an unused one of the same class."""
        if work.part not in self._pending and self._cpu.modelled_seconds(work):
            self._pending[work.part] = self._thread.submit(self._expected, work)

    def finish(self, work: Work, sum_on_the_card: Callable[[Work], int]) -> None:
        """If a check is due, sums the pieces on the card. A difference raises DisagreementError."""
        is_due = self.passed_at is None or time.monotonic() - self.passed_at >= CHECK_EVERY
        if not is_due or work.part not in self._pending:
            return
        for piece, expected in self._pending.pop(work.part).result():
            if (found := sum_on_the_card(piece)) != expected:
                raise DisagreementError(
                    f"{self._device} summed the work '{piece}' to {found}, and the CPU to "
                    f"{expected}; the run stops, and the card's work in hand is not kept"
                )
        self.passed_at = time.monotonic()

    def _expected(self, work: Work) -> list[tuple[Work, int]]:
        """Returns pieces and their sums. A sum of 0 shows little, so it tries a few for another."""
        sums: list[tuple[Work, int]] = []
        while len(sums) < CHECK_TRIES and not (sums and sums[-1][1]):
            piece = self._cpu.random_piece(work, CHECK_SECONDS, self._rng)
            sums.append((piece, self._cpu_worker.compute(piece)))
        return sums
