"""Every public function that has a time limit keeps it at its largest size, set-up included."""

import inspect
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce

import pytest

import queens
from queens import Board, machine
from queens.arguments import MAX_SAMPLED_SIZE, MAX_SIZE

GRACE = 1.0  # seconds
HUGE = Board(min(MAX_SIZE, machine.usable_memory() // 200), [(0, 1)])
BOARDS = [HUGE, Board(32, [(0, 1)]), Board(32, blocked=[(3, 5)]), Board(33, [(0, 1)]), Board(2000)]
SAMPLED = [MAX_SAMPLED_SIZE, Board(MAX_SAMPLED_SIZE, [(0, 1)], [(5, 5)]), 100]
FIGURES = [(32, 2, 16), (32, 16, 2), (32, 32, 1), (32, 32, 16)]
SERIES = [(4, 2, 33), (16, 2, 33), (32, 16, 33)]

# Each call is its positional arguments, and then perhaps a dict of the others.
CALLS = {
    "approximate": [(board, {"error": 1e-4}) for board in SAMPLED],
    "complete": [(HUGE,)],
    "count": [
        (32,),
        (31,),
        (32, {"method": "backtrack"}),
        (32, {"variant": "superqueens"}),
        (31, {"variant": "torus"}),
        (32, {"shard": (1, 10_000), "checkpoint": "journal"}),
        (31, {"shard": (1, 10_000), "checkpoint": "journal", "variant": "torus"}),
        (32, {"shard": (1, 10_000), "checkpoint": "journal", "method": "backtrack"}),
    ],
    "count_completions": [(board,) for board in BOARDS],
    "count_fundamental": [(32,)],
    "count_symmetric": [(44, "half"), (43, "half"), (64, "quarter")],
    "cover.maximum": [(100_000, 100), (200, 100), (100, 100, {"non_attacking": True})],
    "cover.thresholds": [(100,)],
    "domination.count": [(32,), (32, {"independent": True})],
    "domination.minimum": [(32,), (32, {"independent": True})],
    "draw.fundamentals": [(32, {"limit": 2000})],
    "draw.heatmap": [(32,), (BOARDS[1],)],
    "figures.count": FIGURES,
    "figures.find": [(100, 50, 25), (100, 50, 25, {"method": "solver"}), *FIGURES],
    "figures.fit_series": SERIES,
    "figures.iter_figures": FIGURES,
    "figures.iter_series": SERIES,
    "figures.series": SERIES,
    "iter_completions": [(board,) for board in BOARDS],
    "pieces.count": [
        ("queen", 64, 32),
        ("bishop", 10_000, 10_000),
        ("rook", 10_000, 5000),
        ("king", 12, 20),
        ("knight", 10, 20),
    ],
    "puzzles": [(32, 10**6)],
    "sample": [(board, 10**4) for board in SAMPLED] + [(12, 10**7)],
    "square_counts": [(32,), (31,), (BOARDS[1],), (BOARDS[4],)],
}


def public_functions(module, prefix=""):
    own = [name for name, value in vars(module).items() if inspect.getmodule(value) is module]
    for name in getattr(module, "__all__", own):
        if inspect.ismodule(value := getattr(module, name)):
            yield from public_functions(value, f"{name}.")
        elif inspect.isfunction(value) and not name.startswith("_"):
            yield prefix + name, value


def test_no_function_with_a_timeout_is_forgotten():
    timed = {
        name
        for name, function in public_functions(queens)
        if {"timeout", "options"} & set(inspect.signature(function).parameters)  # those of `count`
    }
    assert timed == set(CALLS)


@pytest.mark.parametrize("timeout", [0.02, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("name", "call"),
    [pytest.param(n, call, id=f"{n}-{i}") for n in CALLS for i, call in enumerate(CALLS[n])],
)
def test_the_limit_holds_at_the_largest_size(name, call, timeout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function = reduce(getattr, name.split("."), queens)
    *given, options = call if isinstance(call[-1], dict) else (*call, {})
    wall, processor = time.monotonic(), time.process_time()
    with suppress(TimeoutError):  # some return the best that they found instead
        if isinstance(answer := function(*given, **options, timeout=timeout), Iterator):
            deque(answer, 0)
    # A busy machine stretches the one clock, and many threads the other.
    assert min(time.monotonic() - wall, time.process_time() - processor) < timeout + GRACE
