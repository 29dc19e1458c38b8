"""Calls from several threads at once, which a free-threaded Python really runs together."""

import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import queens
from queens import Board, cover, domination, figures, pieces

THREADS = 4
SHARED_BOARD = Board(11, queens=[(0, 3)], blocked=[(4, 4)])
CALLS = [
    lambda: queens.count(14),
    lambda: queens.count(15, threads=2),
    lambda: queens.count(11, method="backtrack"),
    lambda: queens.count_fundamental(10),
    lambda: queens.solutions(10).tobytes(),
    lambda: np.count_nonzero(queens.is_solution(queens.canonical(queens.solutions(9)))),
    lambda: queens.count_completions(SHARED_BOARD),
    lambda: queens.complete(Board(300), seed=1).tolist(),
    lambda: str(SHARED_BOARD),
    lambda: cover.maximum(12, 3).covered,
    lambda: domination.minimum(8).size,
    lambda: pieces.count("knight", 6, 6),
    lambda: figures.count(7, 6, 2),
]

IMPORT_EVERY_KERNEL = """
import pathlib, sys
from queens import kernels
for stub in pathlib.Path(kernels.__file__).parent.glob("*.pyi"):
    if hasattr(kernels, stub.stem):
        continue  # that imported the chosen build
    __import__(f"queens.kernels.{stub.stem}")
print(sys._is_gil_enabled())
"""


def test_concurrent_calls_give_the_answers_of_lone_calls():
    together = threading.Barrier(THREADS)

    def call_each(_):
        answers = []
        for call in CALLS * 2:
            together.wait(60)
            answers.append(call())
        return answers

    with ThreadPoolExecutor(THREADS) as pool:
        found = list(pool.map(call_each, range(THREADS)))
    assert found == [[call() for call in CALLS] * 2] * THREADS
    assert found[0][:4] == [365596, 2279184, 2680, 92]


@pytest.mark.skipif(
    not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python always has the GIL"
)
def test_importing_the_kernels_leaves_the_gil_off(python, kernel):
    assert python("-c", IMPORT_EVERY_KERNEL).communicate(timeout=60) == ("False\n", "")
