import os
import signal
import subprocess
import time

import pytest

import queens
from queens import oeis
from queens.run.merge import merge

distributed = pytest.importorskip("distributed")
Q = oeis.terms("A000170")


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            scheduler_port=0,
            dashboard_address="127.0.0.1:0",  # None would still listen, on port 8787
            worker_dashboard_address=None,
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def on_workers(client):
    """Runs a statement on the first few workers, and puts them right afterwards."""

    def run(statement, how_many):
        client.wait_for_workers(2)
        code = f"import os, queens; {statement}"
        client.run(exec, code, {}, workers=sorted(client.nthreads())[:how_many])

    yield run
    run(f"queens.__version__ = {queens.__version__!r}; os.environ.pop('QUEENS_SIMD', 0)", 2)


@pytest.mark.parametrize(("method", "n"), [("split", 17), ("backtrack", 15), ("auto", 3)])
def test_counts(client, method, n):
    assert queens.count(n, method=method, client=client) == Q[n]


@pytest.mark.parametrize(("variant", "n"), [("torus", 19), ("superqueens", 16)])
def test_variants(client, variant, n):
    assert queens.count(n, variant=variant, client=client) == oeis.terms(oeis.COUNTS[variant])[n]


def test_symmetric_counts(client):
    assert queens.count_symmetric(24, "half", client=client) == oeis.terms("A032522")[24]
    assert queens.count_symmetric(44, "quarter", client=client) == oeis.terms("A033148")[44]


def test_the_command_line_takes_an_address(client, cli):
    result = cli("count", "15-16", "--scheduler", client.scheduler.address)
    assert (result.status, result.out) == (0, f"15 {Q[15]}\n16 {Q[16]}\n")


def test_workers_may_differ_in_processor(client, on_workers, tmp_path):
    on_workers("os.environ['QUEENS_SIMD'] = 'portable'", 1)
    assert queens.count(18, client=client, checkpoint=tmp_path / "journal") == Q[18]
    assert " portable cpu " in (tmp_path / "journal").read_text()


def test_a_worker_of_another_release_gets_no_work(client, on_workers):
    on_workers("queens.__version__ = '99'", 1)
    with pytest.warns(UserWarning, match="has queens 99"):
        assert queens.count(17, client=client) == Q[17]
    on_workers("queens.__version__ = '99'", 2)
    with (
        pytest.warns(UserWarning, match="has queens 99"),
        pytest.raises(ValueError, match="no other worker"),
    ):
        queens.count(17, client=client)


def test_a_worker_without_the_package_is_reported(client, on_workers):
    on_workers("import sys; sys.held, sys.modules['queens'] = queens, None", 1)
    try:
        with pytest.raises(ValueError, match="install queens"):
            queens.count(15, client=client, timeout=30)
    finally:
        restore = "import sys; hasattr(sys, 'held') and sys.modules.update(queens=sys.held)"
        client.run(exec, restore, {})


def test_a_killed_worker_costs_nothing_and_counts_nothing_twice(client, tmp_path):
    victims, journal = list(client.run(os.getpid).values())[:1], tmp_path / "journal"
    tasks = []

    def kill_midway(done):
        tasks.append(len(client.futures))
        if done > 0.2 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    assert queens.count(19, client=client, checkpoint=journal, progress=kill_midway) == Q[19]
    assert not victims
    assert max(tasks) <= 12
    assert merge([str(journal)])[1].kept_count == len(journal.read_text().splitlines()) - 1


def test_a_client_excludes_threads_and_must_be_one(client):
    with pytest.raises(ValueError, match="threads or client"):
        queens.count(8, client=client, threads=2)
    with pytest.raises(TypeError, match="must be a distributed"):
        queens.count(8, client="tcp://127.0.0.1:8786")


SCHEDULER = """
import asyncio, sys, distributed
sys.modules["queens"] = None
async def serve():
    options = {"host": "127.0.0.1", "port": 0, "dashboard_address": "127.0.0.1:0"}
    async with distributed.Scheduler(**options) as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()
asyncio.run(serve())
"""


@pytest.fixture
def bare_scheduler(python):
    """A scheduler without workers or the package, and its address."""
    process = python("-c", SCHEDULER, stderr=subprocess.DEVNULL)
    return process, process.stdout.readline().strip()


@pytest.mark.slow
def test_a_scheduler_without_the_package_is_bad_input(bare_scheduler, cli):
    result = cli("count", 15, "--scheduler", bare_scheduler[1])
    assert (result.status, "install queens" in result.err) == (2, True)


@pytest.mark.slow
def test_a_frozen_scheduler_holds_up_no_timeout_and_no_exit(bare_scheduler, python):
    scheduler, address = bare_scheduler
    with distributed.Client(address, set_as_default=False) as client:
        scheduler.send_signal(signal.SIGSTOP)
        try:
            start = time.monotonic()
            with pytest.raises(TimeoutError):
                queens.count(24, client=client, timeout=0.1)
            assert time.monotonic() - start < 5
            command = python("-m", "queens.count", 24, "--scheduler", address, "--timeout", 1)
            assert command.wait(timeout=20) == 3
        finally:
            scheduler.send_signal(signal.SIGCONT)
