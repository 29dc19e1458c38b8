"""The kernels' sums. Each test runs on a real card if there is one, and on the stand-in."""

import os
import shutil
import subprocess
import sys
from random import Random
from unittest.mock import patch

import plainly
import pytest

import queens
from queens import Board, oeis
from queens.engines.base import Work
from queens.engines.cuda import CudaSplit, checks, colour, layout, lists
from queens.engines.cuda.card import find_cards
from queens.engines.split import Split
from queens.kernels.control import Stop
from queens.puzzle import Puzzle
from queens.run.merge import merge

Q = oeis.terms("A000170")


@pytest.fixture
def real_card():
    try:
        find_cards("cuda")
    except ValueError as missing:
        pytest.skip(str(missing))


@pytest.fixture(params=["stand-in", "card"])
def is_real(request):
    if request.param == "card":
        request.getfixturevalue("real_card")
    else:
        request.getfixturevalue("pretend_cupy")()
    return request.param == "card"


def both_sums(n, work, memory=None):
    cpu, gpu = Split(Puzzle(n)), CudaSplit(Puzzle(n), find_cards("cuda:0"))
    gpu.memory = memory or gpu.memory
    with patch.object(checks, "CHECK_TRIES", 0):  # the tests compare for themselves
        return [engine.worker(Stop()).compute(work) for engine in (gpu, cpu)]


def test_totals(is_real):
    sizes = range(24 if is_real else 15)
    assert [queens.count(n, device="cuda") for n in sizes] == [Q[n] for n in sizes]


@pytest.mark.parametrize(
    "n", [n if n == 24 else pytest.param(n, marks=pytest.mark.slow) for n in range(24, 33)]
)
def test_units_agree_with_the_cpus(is_real, n):
    cpu, rng, seconds, sums = Split(Puzzle(n)), Random(n), 1.0 if is_real else 0.001, []
    for whole in cpu.whole():
        work = cpu.random_piece(whole, seconds, rng)
        if 0 < cpu.modelled_seconds(work) <= seconds:
            sums.append(both_sums(n, work))
    assert all(found == expected for found, expected in sums)
    assert any(expected for _, expected in sums)


@pytest.mark.parametrize("paired_up_to", [0, 1])
@pytest.mark.parametrize("dense_from", [0, 2000])
def test_every_way_to_look_up_and_to_fill(is_real, monkeypatch, paired_up_to, dense_from):
    monkeypatch.setattr(colour, "PAIRED_UP_TO", paired_up_to)
    monkeypatch.setattr(colour, "DENSE_FROM", dense_from)
    monkeypatch.setattr(lists, "ROWS_FOR_A_THREAD", 3)
    assert [queens.count(n, device="cuda") for n in (0, 1, 5, 12)] == [Q[n] for n in (0, 1, 5, 12)]
    found, expected = both_sums(
        21, Work(7, range(150, 160), range(300, 302), range(290, 330), range(100, 155))
    )
    assert found == expected > 0


@pytest.mark.parametrize("seed", range(2))
def test_random_boards_match_brute_force(is_real, seed):
    rng = Random(seed)
    for _ in range(10):
        parts = plainly.random_board(rng)
        found = queens.count_completions(Board(*parts), device="cuda")
        assert found == len(plainly.completions(*parts)), parts


@pytest.mark.parametrize(
    "board",
    [
        Board(11, blocked=[(0, 3), (5, 5)]),  # counted by taking boards away from the empty one
        Board(11, [(5, 5)]),
        Board(12, banned_sums=[11], banned_differences=[0]),
        Board(14, [(4, 7), (9, 1)], blocked=[(0, 1)]),
        Board.from_solution([1, 3, 0, 2]),
        Board(8, [(0, 0), (0, 5)]),
    ],
    ids=repr,
)
def test_boards_agree_with_the_search(is_real, board):
    expected = queens.count_completions(board, method="backtrack")
    assert queens.count_completions(board, device="cuda") == expected


@pytest.mark.parametrize("lopsided", [False, True])
def test_a_wide_board_with_few_free_rows(is_real, lopsided):
    solution = list(enumerate(queens.complete(Board(32), seed=1).tolist()))
    Random(1).shuffle(solution)
    if lopsided:
        solution.sort(key=lambda square: (sum(square) % 2, square[0] % 2))
    board = Board(32, solution[:-12])
    expected = queens.count_completions(board, method="backtrack")
    assert queens.count_completions(board, device="cuda") == expected > 0


def test_many_branches_and_stretches(is_real):
    work = Work(7, range(790, 792), range(700, 701), range(100, 612), range(760, 792))
    found, expected = both_sums(24, work)
    assert found == expected > 0


def test_a_tile_that_does_not_fit_is_halved(is_real):
    work = Work(5, range(100, 126), range(90, 93), range(126), range(126))
    found, expected = both_sums(18, work, memory=6 << 20)
    assert found == expected > 0
    with pytest.raises(MemoryError, match="not fit"):
        both_sums(18, work, memory=1000)


@pytest.mark.parametrize("devices", [("cuda", "cpu"), ("cpu", "cuda")])
def test_a_journal_begun_on_one_finishes_on_the_other(is_real, cli, tmp_path, devices):
    n, journal = 21 if is_real else 14, tmp_path / "journal"
    first, second = (["count", n, "--checkpoint", journal, "--device", name] for name in devices)
    assert cli(*first, "--shard", "2/3").status == 0
    assert cli(*second).out == f"{Q[n]}\n"
    assert {record.device == "cpu" for record in merge([str(journal)])[1].kept()} == {True, False}
    for device in devices:
        assert cli("audit", journal, "--sample", 3, "--device", device).status == 0


@pytest.mark.skipif(not shutil.which("compute-sanitizer"), reason="compute-sanitizer is missing")
@pytest.mark.parametrize("tool", ["memcheck", "racecheck"])
def test_compute_sanitizer_finds_nothing(real_card, tool):
    count = [sys.executable, "-m", "queens", "count", "13-16", "--device", "cuda:0"]
    command = ["compute-sanitizer", "--tool", tool, "--error-exitcode", "9", *count]
    assert f"16 {Q[16]}" in subprocess.check_output(command, text=True)


@pytest.mark.skipif(not shutil.which("nvcc"), reason="there is no CUDA compiler")
@pytest.mark.parametrize("architecture", ["sm_75", "sm_90"])
def test_the_kernels_compile_without_a_warning(tmp_path, architecture):
    (source := tmp_path / "kernels.cu").write_text(layout.source())
    options = ["-std=c++17", f"-arch={architecture}", "-cubin", "-Werror", "all-warnings"]
    subprocess.check_call(
        ["nvcc", *options, source], cwd=tmp_path, env=os.environ | {"LD_PRELOAD": ""}
    )
    assert all(
        name.encode() in source.with_suffix(".cubin").read_bytes() for name in layout.KERNELS
    )
