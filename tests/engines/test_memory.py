"""The memory that the colour split takes, and how its threads share it."""

import gc
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import queens
from queens import machine
from queens.engines.base import Resources
from queens.engines.split import Split
from queens.engines.split.pool import TilePool
from queens.kernels.control import Stop, Stopped
from queens.puzzle import Puzzle

PEAK = """if True:
    import sys, queens
    def megabytes(name):
        return int(open("/proc/self/status").read().split(name)[1].split()[0]) >> 10
    queens.count(15, threads=2)
    before = megabytes("VmRSS:")
    try:
        queens.count({n}, threads=2, memory="{cap}M", timeout={seconds})
    except TimeoutError:
        print(megabytes("VmHWM:") - before)
"""


def new_tile(room):
    return SimpleNamespace(room=room)


def members_of(n, **resources):
    engine = Split(Puzzle(n), Resources(**resources))
    return engine.tilings[n // 3 - 1].shape.budget.members


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    ("n", "cap", "seconds"),
    [
        (26, 150, 1),
        *(pytest.param(n, cap, 20, marks=pytest.mark.slow) for n, cap in [(28, 300), (32, 900)]),
    ],
)
def test_a_cap_is_kept(python, n, cap, seconds):
    if "libasan" in open("/proc/self/maps").read():  # noqa: SIM115
        pytest.skip("the sanitizer takes memory of its own")
    script = PEAK.format(n=n, cap=cap, seconds=seconds)
    assert 0 < int(python("-c", script).communicate(timeout=120)[0]) <= cap


def test_the_smallest_cap_still_counts_and_a_smaller_one_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"at least (\d+)M on 2 threads") as refusal:
        queens.count(17, threads=2, memory="1M", checkpoint=tmp_path / "journal")
    assert list(tmp_path.iterdir()) == []
    least = str(refusal.value).split("at least ")[1].split()[0]
    assert queens.count(17, threads=2, memory=least) == 95815104


def test_the_default_leaves_room_for_a_copy_on_every_core(monkeypatch):
    """On a node with 64 cores and 2 GB for each."""
    pages = {"SC_PHYS_PAGES": 32 << 20, "SC_PAGE_SIZE": 4096}
    monkeypatch.setattr(machine.os, "sysconf", pages.get)
    monkeypatch.setattr(machine.os, "cpu_count", lambda: 64)
    monkeypatch.setattr(machine, "usable_memory", lambda: 120 << 30)
    for cores in 1, 64:  # as if pinned to one core, and free to use them all
        monkeypatch.setattr(machine, "usable_cores", lambda cores=cores: cores)
        assert 64 * machine.memory_share(1) <= 64 << 30
    assert machine.memory_share(64) == 60 << 30
    assert members_of(30, threads=4, ceiling=2 << 30) == members_of(30, threads=4, memory=1 << 30)


def test_the_tiles_go_when_the_count_ends():
    engine = Split(Puzzle(16))
    engine.worker(Stop()).compute(engine.whole()[0])
    pool = weakref.ref(engine.pool)
    gc.disable()
    try:
        del engine
        assert pool() is None
    finally:
        gc.enable()


def test_threads_that_need_one_tile_load_it_once():
    pool, loads, arrived = TilePool(), [], threading.Barrier(4)

    def acquire(_):
        arrived.wait()
        return pool.acquire("tile", 5, 5, new_tile, lambda tile: not loads.append(tile), Stop())

    with ThreadPoolExecutor(4) as threads:
        entries = set(threads.map(acquire, range(4)))
    assert [(entry.tile, entry.users) for entry in entries] == [(*loads, 4)]


def test_another_tile_waits_for_memory_and_then_reuses_it():
    pool, stop = TilePool(), Stop()
    stop.set()
    first = pool.acquire("first", 6, 10, new_tile, bool, stop)
    with pytest.raises(Stopped):
        pool.acquire("second", 6, 10, new_tile, bool, stop)
    pool.release(first)
    assert pool.acquire("second", 6, 10, new_tile, bool, stop).tile is first.tile


def test_a_load_that_fails_leaves_the_tile_to_the_next_thread():
    pool = TilePool()
    with pytest.raises(ZeroDivisionError):
        pool.acquire("tile", 6, 10, new_tile, lambda _: 1 / 0, Stop())
    assert pool.acquire("tile", 6, 10, new_tile, bool, Stop()).fits
