import subprocess
import sys

import pytest

import queens
from bench import baselines
from queens import kernels, oeis

Q = oeis.terms("A000170")


@pytest.mark.parametrize("kernel", kernels.instruction_sets())
@pytest.mark.parametrize(
    ("method", "n"),
    [
        ("auto", 8),
        ("split", 14),
        ("split", 17),
        ("split", 18),
        ("backtrack", 14),
        ("backtrack", 16),
    ],
)
def test_one_thread(benchmark, monkeypatch, kernel, method, n):
    monkeypatch.setenv("QUEENS_SIMD", kernel)
    benchmark.group = f"count {n}"
    assert benchmark(queens.count, n, method=method, threads=1) == Q[n]


def test_every_core(benchmark):
    benchmark.group = "count 18"
    assert benchmark(queens.count, 18) == Q[18]


def test_with_a_journal(benchmark, tmp_path):
    benchmark.group, path = "count 18", tmp_path / "journal"

    def count_afresh():
        path.unlink(missing_ok=True)
        return queens.count(18, checkpoint=path)

    assert benchmark(count_afresh) == Q[18]


def test_textbook_c(benchmark):
    benchmark.group = "count 14"
    assert benchmark(baselines.c_count, 14)[0] == Q[14]


def test_textbook_python(benchmark):
    benchmark.group = "count 8"
    assert benchmark(baselines.python_count, 8) == Q[8]


@pytest.mark.parametrize(
    ("arguments", "output"), [(["-c", "pass"], ""), (["-m", "queens.count", "14"], "365596\n")]
)
def test_whole_process(benchmark, arguments, output):
    benchmark.group = "process"
    assert benchmark(subprocess.check_output, [sys.executable, *arguments], text=True) == output
