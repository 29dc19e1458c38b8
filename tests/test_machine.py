import os

import pytest

from queens import machine


@pytest.fixture
def control_groups(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "MEMBERSHIP", str(tmp_path / "membership"))
    monkeypatch.setattr(machine, "CONTROL_GROUPS", str(tmp_path))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    for name in "MEM_PER_NODE", "MEM_PER_CPU", "CPUS_ON_NODE":
        monkeypatch.delenv(f"SLURM_{name}", raising=False)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    return write


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 8),
        ({"membership": "0::/\n", "cpu.max": "max 100000\n"}, 8),
        ({"membership": "0::/\n", "cpu.max": "250000 100000\n"}, 3),
        ({"membership": "0::/\n", "cpu.max": "9900000 100000\n"}, 8),
        ({"membership": "0::/a/b\n", "a/b/cpu.max": "max 100000", "a/cpu.max": "5000 100000"}, 1),
        (
            {
                "membership": "3:memory:/x\n2:cpu,cpuacct:/docker/unmounted\n",
                "cpu,cpuacct/cpu.cfs_quota_us": "200000\n",
                "cpu,cpuacct/cpu.cfs_period_us": "100000\n",
            },
            2,
        ),
        (
            {
                "membership": "2:cpu,cpuacct:/\n",
                "cpuacct,cpu/cpu.cfs_quota_us": "300000\n",
                "cpuacct,cpu/cpu.cfs_period_us": "100000\n",
            },
            3,
        ),
        (
            {"membership": "1:cpu:/\n", "cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "9"},
            8,
        ),
    ],
)
def test_cores_follow_affinity_and_quota(control_groups, files, cores):
    control_groups(files)
    assert machine.usable_cores() == cores


@pytest.mark.parametrize(
    "files",
    [
        {"membership": "0::/a\n", "a/memory.max": "max\n", "memory.max": "1000\n"},
        {"membership": "4:memory:/a\n", "memory/a/memory.limit_in_bytes": "1000\n"},
    ],
)
def test_memory_follows_the_container_limit(control_groups, files):
    assert machine.usable_memory() > 10**6
    control_groups(files)
    assert machine.usable_memory() <= 1000


VERSION_2 = {
    "membership": "0::/a\n",
    "a/memory.max": "9000\n",
    "a/memory.high": "max\n",
    "a/memory.current": "7000\n",
    "a/memory.stat": "file 2500\nshmem 500\nactive_file 500\ninactive_file 1500\n",
}
VERSION_1 = {
    "membership": "4:memory:/a\n",
    "memory/a/memory.limit_in_bytes": "9000\n",
    "memory/a/memory.usage_in_bytes": "7000\n",
    "memory/a/memory.stat": "inactive_file 1\ntotal_inactive_file 1500\ntotal_active_file 500\n",
}


@pytest.mark.parametrize(
    ("files", "room"),
    [
        (VERSION_1, 4000),
        (VERSION_2, 4000),
        (VERSION_2 | {"a/memory.high": "6000\n"}, 1000),
        (VERSION_2 | {"a/memory.high": "4000\n"}, 0),
        (VERSION_2 | {"memory.max": "20000\n", "memory.current": "19900\n"}, 100),
    ],
)
def test_memory_leaves_out_what_the_whole_group_holds_but_not_its_cache(
    control_groups, files, room
):
    control_groups(files)
    assert machine.usable_memory() == room


@pytest.mark.parametrize(
    "allocation",
    [{"MEM_PER_NODE": 48}, {"MEM_PER_CPU": 16, "CPUS_ON_NODE": 3}, {"MEM_PER_CPU": 6}],
)
def test_memory_follows_slurm(control_groups, monkeypatch, allocation):
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "0")  # the whole node
    assert machine.usable_memory() > 48 << 20
    words = machine._words
    resident = str((8 << 20) // os.sysconf("SC_PAGE_SIZE"))
    monkeypatch.setattr(machine, "_words", lambda f: [resident] * 2 if "statm" in f else words(f))
    for name, value in allocation.items():
        monkeypatch.setenv(f"SLURM_{name}", str(value))
    assert machine.usable_memory() == 40 << 20
    assert machine.usable_cores() == allocation.get("CPUS_ON_NODE", 8)
