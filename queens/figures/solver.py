"""Looks for a figure with OR-Tools' CP-SAT, with or without a symmetry imposed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from ortools.sat.python import cp_model

from queens import lines
from queens.squares import Placement
from queens.threads import TICK

if TYPE_CHECKING:
    from queens.kernels.control import Watch

# The images that a square must share its fate with, given the last line's number.
SYMMETRIES: dict[str, Callable[[int, int, int], list[lines.Square]]] = {
    "half turn": lambda r, c, last: [(last - r, last - c)],
    "quarter turn": lambda r, c, last: [(c, last - r), (last - r, last - c), (last - c, r)],
    "diagonal": lambda r, c, last: [(c, r)],
    "none": lambda r, c, last: [],
}


class Model:
    """Each line has w squares if it is used and else none, and k of each direction are used."""

    def __init__(
        self, n: int, k: int, w: int, symmetry: str, poll: Callable[[], None] = lambda: None
    ) -> None:
        """`poll` is called now and then while the model is built."""
        self.impossible = False
        self.constraints = model = cp_model.CpModel()
        self._squares: dict[lines.Square, cp_model.IntVar] = {}
        for square in product(range(n), range(n)):
            if square not in self._squares:
                orbit = [square, *SYMMETRIES[symmetry](*square, n - 1)]
                self._squares |= dict.fromkeys(orbit, model.new_bool_var(""))
        rows, columns = np.array(list(self._squares)).T
        for numbers in lines.lines_through(rows, columns, n):
            poll()
            on_line = defaultdict(list)
            for number, variable in zip(numbers.tolist(), self._squares.values(), strict=True):
                on_line[number].append(variable)
            used = [model.new_bool_var("") for _ in on_line]
            for variables, is_used in zip(on_line.values(), used, strict=True):
                model.add(sum(variables) == w * is_used)
            model.add(sum(used) == k)

    def solve(self, work: float, seed: int, limit: Watch) -> Placement | None:
        """A figure, or None. `work` is in the solver's own seconds, the same on every run."""
        solver = cp_model.CpSolver()
        settings = solver.parameters
        settings.num_workers, settings.random_seed = 1, seed
        settings.max_deterministic_time, settings.catch_sigint_signal = work, False
        with ThreadPoolExecutor(1) as thread:  # so that this one hears Ctrl-C
            outcome = thread.submit(solver.solve, self.constraints)
            try:
                while not wait([outcome], TICK).done:
                    limit.poll()
            finally:
                while not wait([outcome], TICK / 100).done:  # too early a request is lost
                    solver.stop_search()
        self.impossible = outcome.result() == cp_model.INFEASIBLE
        if outcome.result() not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return None
        return tuple(sorted(square for square, used in self._squares.items() if solver.value(used)))
