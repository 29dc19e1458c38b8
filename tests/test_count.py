import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import queens
from queens import oeis

Q = oeis.terms("A000170")
METHODS = ["split", "backtrack"]


@pytest.mark.parametrize(("method", "largest"), [("split", 18), ("backtrack", 16), ("auto", 15)])
def test_published_counts(kernel, method, largest):
    assert [queens.count(n, method=method) for n in range(largest + 1)] == [
        Q[n] for n in range(largest + 1)
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "n"),
    [("split", 19), ("split", 20), ("split", 21), ("backtrack", 17), ("backtrack", 18)],
)
def test_larger_published_counts(kernel, method, n):
    assert queens.count(n, method=method) == Q[n]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("threads", [1, 2, 3, 17, 10**6])
def test_any_thread_count(method, threads):
    assert queens.count(16, method=method, threads=threads) == Q[16]


def test_numpy_integers_give_a_python_integer():
    count = queens.count(np.uint8(9), threads=np.int64(1))
    assert (count, type(count)) == (352, int)


@pytest.mark.parametrize(
    ("n", "options", "error", "cause"),
    [
        (-1, {}, ValueError, "from 0 to 32, not -1"),
        (33, {}, ValueError, "not 33"),
        (2**64 + 8, {}, ValueError, "not 18446744073709551624"),
        (8.5, {}, TypeError, "not float"),
        ("8", {}, TypeError, "not str"),
        (True, {}, TypeError, "not bool"),
        (np.True_, {}, TypeError, "not bool"),
        (8, {"threads": 0}, ValueError, "threads must be at least 1"),
        (8, {"threads": 1.5}, TypeError, "threads must be an integer"),
        (8, {"method": "fast"}, ValueError, "method must be one of"),
        (8, {"progress": True}, TypeError, "progress must be a function"),
        (8, {"shard": (1, 2)}, ValueError, "needs a checkpoint"),
        (8, {"shard": (3, 2), "checkpoint": "x"}, ValueError, "from 1 to 2, not 3"),
        (8, {"shard": "1/2", "checkpoint": "x"}, TypeError, "must be a pair"),
        (8, {"memory": "lots"}, ValueError, "such as 500M"),
        (8, {"variant": "cube"}, ValueError, "variant must be one of"),
    ],
)
def test_bad_input_names_its_cause(n, options, error, cause):
    with pytest.raises(error, match=cause):
        queens.count(n, **options)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", [0, 8, 16])
def test_progress_rises_to_one_on_the_calling_thread(method, n):
    calls = []
    queens.count(
        n, method=method, progress=lambda done: calls.append((done, threading.get_ident()))
    )
    fractions, threads = zip(*calls, strict=True)
    assert list(fractions) == sorted(fractions)
    assert (fractions[0] >= 0, fractions[-1], set(threads)) == (True, 1, {threading.get_ident()})
    assert n < 16 or any(0 < done < 1 for done in fractions)


@pytest.mark.parametrize("method", METHODS)
def test_an_exception_from_progress_stops_the_largest_count(method):
    start, before = time.monotonic(), threading.active_count()

    def give_up(_):
        if time.monotonic() > start + 0.3:
            raise LookupError("enough")

    with pytest.raises(LookupError, match="enough"):
        queens.count(32, method=method, progress=give_up)
    assert threading.active_count() == before
    assert queens.count(15, method=method) == Q[15]


def test_ctrl_c_raises_keyboard_interrupt():
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        queens.count(26, threads=1)
    assert queens.count(15) == Q[15]


@pytest.mark.parametrize(
    "counter", [queens.count, lambda n, **options: queens.count_symmetric(n, "half", **options)]
)
@pytest.mark.parametrize("n", [9, 16])
def test_shards_return_no_number_and_add_up(tmp_path, counter, n):
    journal = tmp_path / "journal"
    assert [counter(n, shard=(i, 3), checkpoint=journal) for i in (1, 2, 3)] == [None] * 3
    finished = journal.read_bytes()
    assert (counter(n, checkpoint=journal), journal.read_bytes()) == (counter(n), finished)


def test_the_command_calls_count(cli, monkeypatch):
    monkeypatch.setattr("queens.cli.commands.count.count", lambda puzzle, **_: puzzle.n + 1)
    assert cli("count", 14).out == "15\n"


def test_concurrent_calls():
    jobs = [(n, method) for n in range(10, 16) for method in METHODS] * 2
    with ThreadPoolExecutor(8) as pool:
        counts = list(pool.map(lambda job: queens.count(job[0], method=job[1]), jobs))
    assert counts == [Q[n] for n, _ in jobs]


def test_a_fork_during_a_count_can_count(python):
    script = """if True:
        import os, threading, time, queens
        threading.Thread(target=queens.count, args=[24], daemon=True).start()
        time.sleep(0.1)
        if os.fork() == 0:
            print(queens.count(16), flush=True)
        else:
            os.wait()
        os._exit(0)
    """
    assert python("-c", script).communicate(timeout=60)[0] == f"{Q[16]}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
@pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="the sanitizer needs its address space")
@pytest.mark.parametrize("spare_megabytes", [4, 60])
def test_running_out_of_memory_is_a_memory_error(python, spare_megabytes):
    script = f"""if True:
        import resource, queens
        queens.count(15, threads=1)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + {spare_megabytes} * 2**20, -1))
        try:
            queens.count(32, threads=2)
        except MemoryError:
            print("refused")
        print(queens.count(12))
    """
    assert python("-c", script).communicate(timeout=60)[0] == "refused\n14200\n"


def test_counting_imports_nothing_slow_and_no_published_value(python):
    script = """if True:
        import sys
        before = set(sys.modules)
        from queens.cli import main
        main(["count", "14"])
        slow = {"numpy", "tqdm", "typing", "dataclasses", "json", "threading", "queens.oeis"}
        print(*slow & set(sys.modules) - before)
    """
    assert python("-c", script).communicate(timeout=60) == ("365596\n\n", "")
