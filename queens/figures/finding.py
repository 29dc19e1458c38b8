"""Finds one figure. Several searches take turns, each of a fixed amount of work."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.util import find_spec
from itertools import count, filterfalse
from random import Random
from typing import TYPE_CHECKING, SupportsIndex

from queens import arguments
from queens.construction import UNSOLVABLE, construct
from queens.errors import InternalError
from queens.figures import exhaustive
from queens.figures.annealing import anneal_once
from queens.figures.geometry import width
from queens.squares import Placement
from queens.watching import Progress, watch

if TYPE_CHECKING:
    from queens.kernels.control import Watch

Turns = Iterator[Placement | None]  # they end only if there is provably no figure

METHODS = "auto", "anneal", "solver"
LARGEST_BOARD = 100
TURN = 200_000_000  # effort
SOLVER_TURN = 1.0  # its own seconds, in the first round


def find(
    n: SupportsIndex,
    k: SupportsIndex,
    w: SupportsIndex,
    *,
    method: str = "auto",
    seed: SupportsIndex = 0,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Placement | None:
    """The squares of a figure of type (n, k, w), or None if there is provably none.

    "anneal" is simulated annealing alone, which proves nothing and so may never end. "solver" is
    CP-SAT alone. "auto" adds exhaustive searches, with and without a half turn, and does without
    the solver if the [solver] extra is missing. After `timeout` seconds it raises TimeoutError.
    """
    n, (k, w) = arguments.whole_number(n, "n", 0, LARGEST_BOARD), exhaustive.checked_width(k, w)
    if method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    rng, limit, has_solver = (
        Random(arguments.seed(seed)),
        watch(timeout, progress),
        find_spec("ortools"),
    )
    if method == "solver" and not has_solver:
        raise ValueError("this method needs OR-Tools: in the clone, run `pip install '.[solver]'`")
    # If every used row met every used column, a corner would be alone on its diagonal.
    if k > n or (w > 1 and w >= k):
        return None
    if method == "auto" and w == 1 and k not in UNSOLVABLE:
        return tuple(enumerate(construct(k).tolist()))
    searches = {
        "anneal": [_annealing(n, k, w, rng, limit)],
        "solver": [_solving(n, k, w, rng, limit)],
        "auto": [
            _exhausting(n, k, w, limit, turned=True),
            _exhausting(n, k, w, limit, turned=False),
            *([_solving(n, k, w, rng, limit)] if has_solver else []),
            _annealing(n, k, w, rng, limit),
        ],
    }[method]
    while True:
        for search in searches:
            if (figure := next(search, ())) is not None:
                if figure and (width(figure), len(figure)) != (w, k * w):
                    raise InternalError("the search made a wrong figure; please report it")
                return figure or None


def _exhausting(n: int, k: int, w: int, limit: Watch, turned: bool) -> Turns:
    size = min(n, exhaustive.LARGEST_SEARCHED)
    if k <= size:
        search = exhaustive.start_search(size, k, w, limit, turned)
        while not search.finished:
            yield exhaustive.next_figure(search, TURN)
    while turned or size < n:  # a part of the search proves nothing
        yield None


def _annealing(n: int, k: int, w: int, rng: Random, limit: Watch) -> Turns:
    while True:
        until, figure = limit.effort + TURN, None
        while not figure and limit.effort < until:
            figure = anneal_once(n, k, w, rng, limit)
        yield figure


def _solving(n: int, k: int, w: int, rng: Random, limit: Watch) -> Turns:
    """The solver's turns, each on one size of board with one symmetry imposed."""
    from queens.figures.solver import SYMMETRIES, Model

    # A symmetry about the centre depends on the board's parity, and small boards are quicker.
    sizes = sorted({k, min(k + 1, n), max(k, n - 1), n})
    # The half turn is by far the best bet, and fresh starts serve it better than long runs.
    symmetries = ["half turn"] * 3 + [*SYMMETRIES]
    cases = [(size, symmetry) for size in sizes for symmetry in symmetries]
    ruled_out: set[tuple[int, str]] = set()
    for round_number in count():
        for case in filterfalse(ruled_out.__contains__, cases):
            model = Model(case[0], k, w, case[1], limit.poll)
            figure = model.solve(SOLVER_TURN * 1.5**round_number, rng.getrandbits(31), limit)
            if not model.impossible:
                yield figure
            elif case == (n, "none"):
                return
            else:
                ruled_out.add(case)
