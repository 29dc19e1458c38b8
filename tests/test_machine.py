import os

import pytest

from queens import machine


@pytest.fixture
def control_groups(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "MEMBERSHIP", str(tmp_path / "membership"))
    monkeypatch.setattr(machine, "CONTROL_GROUPS", str(tmp_path))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)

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
