"""Reports each kernel's share of a card's time, and sweeps the constants that were guessed.

Every trial sums the same seeded pieces, and must give the same sums. With the defaults it runs for
a few minutes, if the cost model is about right.
"""

import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from bench.timing import Table, print_table, spelled
from queens.engines import cuda
from queens.engines.base import Work
from queens.engines.cuda import card, checks, colour, launcher, layout, lists, shape
from queens.kernels.control import Stop
from queens.puzzle import Puzzle

# Each constant's module, and the values to try in place of the present one.
SWEEPS = {
    "MOST_MEMORY": (cuda, [3 << 30, 6 << 30, 24 << 30, 48 << 30]),
    "CACHE_PER_CELL": (shape, [1, 4, 6, 24, 48]),
    "MOST_COLUMN_SETS": (shape, [128, 256, 1024, 2048]),
    "DENSE_FROM": (colour, [0.3, 1, 10, 30]),
    "PAIRED_UP_TO": (colour, [0, 0.55, 0.8, 1]),
    "ROWS_FOR_A_THREAD": (lists, [4, 5, 7]),
    "AIM": (launcher, [0.01, 0.16]),
    "BRANCH": (layout, [1, 2, 8, 16]),
    "STRETCH": (layout, [16, 32, 128]),
    "RESIDENT": (layout, [1, 3]),
}
ELSEWHERE = "CuPy and the host"


class Trial:
    """Some pieces of one board, drawn in proportion to their modelled cost."""

    def __init__(self, n: int, device: str, pieces: int, seconds: float) -> None:
        self.n, self._device, rng = n, device, Random(n)
        engine = self._engine()
        classes = rng.choices(engine.whole(), list(map(engine.seconds, engine.whole())), k=pieces)
        self.pieces: list[Work] = [engine.random_piece(work, seconds, rng) for work in classes]
        self.modelled = sum(map(engine.seconds, self.pieces))
        self._sums = self._compute()  # checked against the CPU, which also warms the card up
        self.usual = self.seconds()

    def seconds(self) -> float:
        with patch.object(checks, "CHECK_TRIES", 0):
            for each in card.find_cards(self._device):
                each.prepare()
            start = time.perf_counter()
            if self._compute() != self._sums:
                raise SystemExit(f"the sums of n = {self.n} changed")
            return time.perf_counter() - start

    def seconds_by_kernel(self) -> Counter[str]:
        spent: Counter[str] = Counter()
        launch = card.Card.launch

        def timed_launch(self: card.Card, kernel: str, *arguments: object) -> None:
            self.arrays.cuda.get_current_stream().synchronize()  # CuPy's work is not the kernel's
            start = time.perf_counter()
            launch(self, kernel, *arguments)
            spent[kernel] += time.perf_counter() - start

        with patch.object(card.Card, "launch", timed_launch):
            total = self.seconds()
        spent[ELSEWHERE] = total - spent.total()
        return spent

    def _engine(self) -> cuda.CudaSplit:
        return cuda.CudaSplit(Puzzle(self.n), card.find_cards(self._device))

    def _compute(self) -> list[int]:
        return list(map(self._engine().worker(Stop()).compute, self.pieces))


@contextmanager
def changed(name: str, value: object) -> Iterator[None]:
    """Sets a constant. The cards are made anew, since their kernels hold those of the layout."""
    with patch.object(SWEEPS[name][0], name, value):
        card._card.cache_clear()
        yield
    card._card.cache_clear()


def shares(trials: list[Trial]) -> Table:
    yield ["share of the time", *(f"n = {trial.n}" for trial in trials)]
    spent = [trial.seconds_by_kernel() for trial in trials]
    for kernel in (*layout.KERNELS, ELSEWHERE):
        yield [kernel, *(f"{each[kernel] / each.total():.1%}" for each in spent)]
    yield ["measured time", *(spelled(trial.usual) for trial in trials)]
    yield ["modelled time", *(spelled(trial.modelled) for trial in trials)]


def sweep(trials: list[Trial], name: str) -> Table:
    """Yields each value's time, as a share of the time with the present value."""
    module, values = SWEEPS[name]
    yield [name, *(f"n = {trial.n}" for trial in trials)]
    for value in sorted({getattr(module, name), *values}):  # the present one shows the noise
        with changed(name, value):
            yield [round(value, 3), *(f"{trial.seconds() / trial.usual:.2f}" for trial in trials)]


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[22, 24, 28])
    parser.add_argument("--device", default="cuda:0")
    parser.add_argument("--pieces", type=int, default=4, help="of each board")
    parser.add_argument("--seconds", type=float, default=0.5, help="of a piece, by the model")
    parser.add_argument("--only", choices=SWEEPS, nargs="*", default=SWEEPS, metavar="CONSTANT")
    options = parser.parse_args(arguments)
    try:
        name = card.find_cards(options.device)[0].name
    except ValueError as missing:
        parser.error(str(missing))
    trials = [Trial(n, options.device, options.pieces, options.seconds) for n in options.sizes]
    print_table(name, shares(trials))
    for constant in options.only:
        print_table(constant, sweep(trials, constant))


if __name__ == "__main__":
    main()
