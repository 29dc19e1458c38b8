import json
import multiprocessing
import re
import sys
import threading
import time
from functools import partial
from random import Random
from types import SimpleNamespace

import distributed
import numpy as np
import pytest
import stand_in

import queens
from queens.engines import cuda
from queens.engines.cuda import checks, launcher, layout, shape
from queens.engines.cuda.card import find_cards
from queens.engines.split.layout import Layout
from queens.engines.split.rules import Rules
from queens.errors import DisagreementError
from queens.kernels.control import Stop
from queens.puzzle import Puzzle
from queens.run.merge import merge


def devices_in(journal):
    return {record.device for record in merge([str(journal)])[1].kept()}


def test_plain_cuda_uses_every_card_and_a_number_one(pretend_cupy, tmp_path):
    pretend_cupy(cards=2)
    assert queens.count(14, device="cuda", checkpoint=tmp_path / "all") == 365596
    assert queens.count_fundamental(8, device="cuda:1", checkpoint=tmp_path / "one") == 12
    assert devices_in(tmp_path / "all") == {"Stand-In-0", "Stand-In-1"}
    assert devices_in(tmp_path / "one") == {"Stand-In-1"}


def test_a_small_board_is_counted_on_the_card_too(pretend_cupy, cli):
    cupy = pretend_cupy()
    answer = json.loads(cli("count", 8, "--device", "cuda", "--json").out)
    assert (answer["count"], answer["kernel"], bool(cupy.launches)) == ("92", "cuda", True)


def test_a_card_with_little_shared_memory(pretend_cupy):
    pretend_cupy(shared_bytes=48 << 10)
    engine = cuda.CudaSplit(Puzzle(28), find_cards("cuda"))
    work = engine.random_piece(engine.whole()[0], 0.001, Random(0))
    stop = Stop()
    assert engine.worker(stop).compute(work) == engine.on_the_cpu.worker(stop).compute(work) > 0


def test_dask_workers_use_their_cards(pretend_cupy, tmp_path):
    pretend_cupy()
    with distributed.Client(
        processes=False, n_workers=1, threads_per_worker=2, dashboard_address="127.0.0.1:0"
    ) as client:
        assert queens.count(12, client=client, device="cuda", checkpoint=tmp_path / "j") == 14200
    assert devices_in(tmp_path / "j") == {"Stand-In-0"}


def test_an_estimate(pretend_cupy, cli, monkeypatch):
    pretend_cupy()
    monkeypatch.setattr("queens.cli.estimate.estimate", partial(queens.estimate, seconds=0.2))
    result = json.loads(cli("count", 12, "--device", "cuda", "--estimate", "--json").out)
    assert (result["kernel"], float(result["estimated_count"])) == (
        "cuda",
        pytest.approx(14200, rel=0.5),
    )


@pytest.mark.parametrize("sound_records", [0, 3])
@pytest.mark.parametrize("fault", ["wrong sum", "CUDA error"])
def test_a_fault_stops_the_run_and_keeps_only_sound_work(
    pretend_cupy, cli, tmp_path, monkeypatch, fault, sound_records
):
    cupy, journal = pretend_cupy(), tmp_path / "journal"
    monkeypatch.setattr(checks, "CHECK_EVERY", 0)  # as in a long run, whose units outlast it

    def spoil(kernel, arguments):
        if kernel == "weigh_table" and len(journal.read_text().splitlines()) > sound_records:
            if fault == "CUDA error":
                raise stand_in.CUDARuntimeError(700)
            arguments[-2][:] += 3

    cupy.after_launch = spoil
    monkeypatch.setattr(shape, "CYCLES_PER_SECOND", 1e5)  # for many units
    result = cli("count", 13, "--device", "cuda", "--checkpoint", journal)
    assert (result.status, result.out) == (1 if fault == "wrong sum" else 3, "")
    assert "Stand-In-0" in result.err
    assert cli("count", 13, "--checkpoint", journal).out == "73712\n"


def test_the_kernels_notice_a_cell_that_overflows(pretend_cupy):
    def inflate(kernel, arguments):
        if kernel == "fill_densely":
            arguments[-1][:] = 2**31

    pretend_cupy().after_launch = inflate
    with pytest.raises(OverflowError, match="32 bits"):
        queens.count(8, device="cuda")


def test_a_sum_carries_past_64_bits(pretend_cupy):
    cupy, rules, stop = pretend_cupy(), Rules(Layout(8), 2), Stop()
    counter = cuda.CardCounter(find_cards("cuda")[0], 1 << 30, stop)
    odd, even = rules.families[:2]
    c, a = odd.packed(rules.kept_c(odd.ranks), False), even.packed(list(even.ranks), False)
    counter.load(
        Layout(8).open_rows,
        (even.lines, odd.lines, even.lines, odd.lines),
        c,
        a,
        odd.packed(list(odd.ranks), False),
    )
    plain = counter.add(0, a, rules.weight, False)

    zeros = cupy.zeros
    cupy.zeros = lambda n, dtype: (
        np.array([2**64 - 1, 0, 0], dtype) if dtype is np.uint64 else zeros(n, dtype)
    )
    assert counter.add(0, a, rules.weight, False) == plain + 2**64 - 1 > 2**64


def test_launches_are_cut_to_stay_short(monkeypatch):
    clock, launches = SimpleNamespace(now=0.0), []

    def launch(kernel, blocks, shared_bytes, first):
        cost = 1e-5 if first < 50_000 else 1e-4  # the blocks grow dearer
        clock.now += blocks * cost
        launches.append((first, blocks, blocks * cost))

    monkeypatch.setattr(launcher, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    card = SimpleNamespace(processors=100, launch=launch)
    launcher.Launcher(card, Stop()).run("kernel", None, 100_000, 0)
    firsts, blocks, seconds = zip(*launches, strict=True)
    assert [*firsts, 100_000] == [0, *np.cumsum(blocks)]
    assert (max(seconds) < 0.5, len(launches) < 200) == (True, True)


def test_a_timeout_stops_between_launches(pretend_cupy, cli, tmp_path):
    pretend_cupy()
    result = cli("count", 19, "--device", "cuda", "--timeout", 0.3, "--checkpoint", tmp_path / "j")
    assert (result.status, "--device cuda" in result.err) == (3, True)


def failing_with(status):
    def count_cards():
        raise stand_in.CUDARuntimeError(status)

    return count_cards


@pytest.mark.parametrize(
    ("count_cards", "device", "cause"),
    [
        (None, "cuda", "needs CuPy: in the clone, run `pip install '.[cuda]'`"),
        (None, "cuda", "`'.[cuda13]'` for CUDA 13"),
        (failing_with(3), "cuda", "forked after its first use"),
        (failing_with(35), "cuda", "driver is missing"),
        (failing_with(100), "cuda", "no NVIDIA card"),
        (failing_with(803), "cuda", "driver does not work"),
        (lambda: 2, "cuda:2", "the last visible one is cuda:1"),
        (lambda: 1, "gpu", "device must be cpu, cuda"),
    ],
)
def test_what_is_missing_is_one_line(pretend_cupy, cli, monkeypatch, count_cards, device, cause):
    pretend_cupy().cuda.runtime.getDeviceCount = count_cards
    if count_cards is None:
        monkeypatch.setitem(sys.modules, "cupy", None)
    result = cli("count", 2, "--device", device)
    assert (result.status, result.out, result.err.count("\n"), cause in result.err) == (
        2,
        "",
        1,
        True,
    )


@pytest.mark.parametrize(
    "option", [("--symmetry", "half"), ("--variant", "torus"), ("--method", "backtrack")]
)
def test_what_no_card_counts_is_refused_before_cupy_is_missed(cli, monkeypatch, option):
    monkeypatch.setitem(sys.modules, "cupy", None)
    result = cli("count", 13, *option, "--device", "cuda")
    assert (result.status, "a GPU " in result.err, "CuPy" in result.err) == (2, True, False)


@pytest.mark.parametrize("options", [{"method": "backtrack"}, {"threads": 2}])
def test_options_that_a_card_cannot_take(pretend_cupy, options):
    pretend_cupy()
    with pytest.raises(ValueError, match=r"split method only|one thread"):
        queens.count(8, device="cuda", **options)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_after_the_first_use_is_refused(pretend_cupy):
    pretend_cupy()
    forks = multiprocessing.get_context("fork")
    count_on_a_card = partial(queens.count, device="cuda")
    with forks.Pool(1) as forked_before:
        assert count_on_a_card(8) == 92
        assert forked_before.apply(count_on_a_card, [8]) == 92
    with forks.Pool(1) as forked_after:
        with pytest.raises(ValueError, match=r"^CUDA does not work .* forked .*'spawn'"):
            forked_after.apply(count_on_a_card, [8])
        assert forked_after.apply(queens.count, [8]) == 92
    assert count_on_a_card(8) == 92


def test_the_cpu_checks_while_the_card_works_and_the_sum_waits_for_it(pretend_cupy, monkeypatch):
    cupy, launched, computed = pretend_cupy(), threading.Event(), threading.Event()
    engine = cuda.CudaSplit(Puzzle(10), find_cards("cuda"))
    work, honest = engine.whole()[0], engine.on_the_cpu.worker(Stop())

    def slow_and_wrong(piece):
        computed.set()
        assert launched.wait(20), "the card did not start before the CPU's check ended"
        time.sleep(0.2)
        return honest.compute(piece) + 1

    def meet(*_):
        assert computed.wait(20), "the CPU's check did not start before the card's work ended"
        launched.set()

    cupy.after_launch = meet
    monkeypatch.setattr(
        engine.on_the_cpu, "worker", lambda stop: SimpleNamespace(compute=slow_and_wrong)
    )
    with pytest.raises(DisagreementError, match="is not kept"):
        engine.worker(Stop()).compute(work)


@pytest.mark.parametrize("n", [22, 28, 32])
def test_tiles_and_costs_follow_the_card(n):
    def shape_on(**card):
        return shape.CardShape(Rules(Layout(n), n // 4 + 2), shape.Capacity(**card))

    def cells(found):
        return found.most_c_sets * found.u_sets * found.v_sets

    def seconds(found):
        return found.seconds(found.c_sets(200), 300, 512, 512)

    usual = shape_on()
    assert cells(shape_on(memory=256 << 20)) < cells(usual)
    assert cells(shape_on(cache_bytes=1 << 18)) * shape.CACHE_PER_CELL <= 1 << 18
    assert seconds(shape_on(processors=50)) == pytest.approx(2 * seconds(usual))
    assert seconds(shape_on(memory=256 << 20)) > seconds(usual) > 0


def test_the_tuning_script_reports_shares_and_sweeps(pretend_cupy, capsys):
    gpu_tuning = pytest.importorskip("bench.gpu_tuning")
    pretend_cupy()
    gpu_tuning.main(["--sizes", "12", "--pieces", "1", "--only", "DENSE_FROM", "PAIRED_UP_TO"])
    out = capsys.readouterr().out
    shares = dict(re.findall(r"\| ([^|]+) \| ([\d.]+)% \|", out))
    assert set(layout.KERNELS) < set(shares)
    assert sum(map(float, shares.values())) == pytest.approx(100, abs=0.5)
    assert len(re.findall(r"\| [\d.]+ \| \d+\.\d\d \|", out)) == 10
