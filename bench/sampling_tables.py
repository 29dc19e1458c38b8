"""The tables of random solutions, approximate counts and puzzles."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np

import queens
from bench.timing import Table, spelled, timed
from queens import Board, oeis

# For each n: the error that is run to, and the sweeps and runs of the annealing baseline.
RUNS = {
    30: (0.004, 20_000, 400),
    100: (0.007, 100_000, 100),
    1000: (0.025, 200_000, 16),
    10_000: (0.1, 0, 0),
}
# getrusage would report the parent's peak, if that is higher.
PEAK = "import queens; queens.{}; print(open('/proc/self/status').read().split('VmHWM:')[1])"


def samples() -> Table:
    yield ["n", "solutions a second", "on 2 threads", "queens shared with the last"]
    queens.sample(20, 1)  # loads NumPy
    for n, size in (8, 10**6), (20, 16_000), (100, 3200), (1000, 480), (10_000, 32):
        seconds, drawn = timed(queens.sample, n, size, seed=1, threads=1)
        on_two, _ = timed(queens.sample, n, size, seed=1, threads=2)
        shared = (drawn[1:] == drawn[:-1]).sum(axis=1)
        spread = shared.std() / len(shared) ** 0.5
        rates = (f"{float(f'{size / time:.2g}'):,.0f}" for time in (seconds, on_two))
        yield [f"{n:,}", *rates, f"{shared.mean():.2f} +/- {spread:.2f}"]


def approximations() -> Table:
    """Yields the time for a 1% error, scaled by the square of the error that a run reached."""
    yield ["n", "the run's result", "to 1%", "annealing", "ratio"]
    queens.approximate(20)
    program = _annealing_program()
    for n, (error, sweeps, runs) in RUNS.items():
        seconds, result = timed(queens.approximate, n, error=error, seed=1, threads=1)
        seconds *= (result.error / 0.01) ** 2
        rival = ["", ""]
        if program and runs:
            words = subprocess.check_output([program, *map(str, (n, sweeps, runs))]).split()
            rival = [spelled(float(words[2])), f"{float(words[2]) / seconds:.0f}"]
        yield [f"{n:,}", result, spelled(seconds), *rival]


def error_bars() -> Table:
    """Yields the share of the results that are within two errors of the exact count."""
    yield ["board", "400 runs to 10%", "100 runs to 5%"]
    chances = np.random.default_rng(1).random((20, 20))
    boards = {
        "n = 27": Board(27),
        "n = 20, 30% blocked": Board(20, blocked=np.argwhere(chances < 0.3)),
        "n = 20, 45% blocked": Board(20, blocked=np.argwhere(chances < 0.45)),
    }
    for name, board in boards.items():
        exact = queens.count_completions(board) if board.n < 27 else oeis.terms("A000170")[27]
        shares = []
        for error, runs in (0.1, 400), (0.05, 100):
            results = [queens.approximate(board, error=error, seed=seed) for seed in range(runs)]
            within = sum(abs(exact / 10**one.log10 - 1) <= 2 * one.error for one in results)
            shares.append(f"{within / runs:.0%}")
        yield [name, *shares]


def puzzles() -> Table:
    yield ["n", "time for one", "queens given"]
    for n, size in (8, 300), (30, 30), (100, 5), (1000, 1):
        seconds, boards = timed(queens.puzzles, n, size, seed=1)
        given = sum(len(board.queens) for board in boards) / size
        yield [f"{n:,}", spelled(seconds / size), f"{given:.1f}"]


def memory() -> Table:
    yield ["call, on one thread", "peak MB"]
    for call in (
        "sample(20, 1, threads=1)",
        "sample(10_000, 16, threads=1)",
        "approximate(10_000, error=0.1, threads=1)",
    ):
        kilobytes = subprocess.check_output([sys.executable, "-c", PEAK.format(call)]).split()[0]
        yield [f"`{call}`", int(kilobytes) // 1024]


def _annealing_program() -> Path | None:
    """Compiles anneal.cpp from the folder that QUEENS_BASELINES names, if it is there."""
    source = Path(os.environ.get("QUEENS_BASELINES", ""), "anneal.cpp")
    if not source.exists():
        return None
    program = Path(__file__).parents[1] / "build" / "anneal"
    program.parent.mkdir(exist_ok=True)
    compiler = os.environ.get("CXX", "c++")
    subprocess.check_call([compiler, "-O3", "-march=native", source, "-o", program])
    return program


TABLES = {
    "samples": samples,
    "approximations": approximations,
    "error-bars": error_bars,
    "puzzles": puzzles,
    "sampling-memory": memory,
}
