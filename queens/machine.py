"""How much of the machine this process may use, under a container's limits and Slurm's."""

from __future__ import annotations

import math
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MEMBERSHIP = "/proc/self/cgroup"
CONTROL_GROUPS = "/sys/fs/cgroup"
# The entries of memory.stat that the kernel frees when the group needs room.
RECLAIMABLE = "active_file", "inactive_file", "slab_reclaimable"
ALWAYS_FITS = 1 << 24  # bytes


def usable_cores() -> int:
    """The cores in this process's affinity mask, or fewer under a CPU quota or Slurm."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    for group in _control_groups("cpu"):
        quota = _words(f"{group}/cpu.max") or [
            *_words(f"{group}/cpu.cfs_quota_us"),
            *_words(f"{group}/cpu.cfs_period_us"),
        ]
        if quota and quota[0].isdecimal():  # no limit is "max" or "-1"
            cores = min(cores, math.ceil(int(quota[0]) / int(quota[1])))
    return min(cores, _slurm("CPUS_ON_NODE") or cores)


def usable_memory() -> int:
    """The bytes that this process could still allocate and fill, without swapping."""
    import resource

    page = os.sysconf("SC_PAGE_SIZE")
    mapped, resident = (int(pages) * page for pages in _words("/proc/self/statm")[:2] or "00")
    limits = [os.sysconf("SC_PHYS_PAGES") * page]
    if "MemAvailable:" in (system := _words("/proc/meminfo")):
        limits.append(int(system[system.index("MemAvailable:") + 1]) * 1024)
    for group in _control_groups("memory"):
        if ceilings := _numbers(group, "memory.max", "memory.high", "memory.limit_in_bytes"):
            limits.append(min(ceilings) - _memory_held(group, resident))
    if allocation := _slurm_memory():
        limits.append(allocation - resident)
    for kind, used in (resource.RLIMIT_AS, mapped), (resource.RLIMIT_DATA, resident):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            limits.append(limit - used)
    return max(0, min(limits))


def memory_share(threads: int) -> int:
    """The bytes that a job on so many threads may take without being told.

    That is half of what is free, and half of its threads' part of the machine, so that other
    programs, and other copies of this one on the other cores, have room too.
    """
    whole = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    own_cores = usable_memory() * min(threads, cores := usable_cores()) // cores
    return min(own_cores, whole * threads // (os.cpu_count() or 1)) // 2


def check_fits(size: int, what: str, advice: str = "") -> None:
    """Refuses, before any work is done, things that would take more bytes than there are."""
    if size > ALWAYS_FITS and size > (usable := usable_memory()):
        raise MemoryError(
            f"{what} take {_bytes(size)}, and this process may use {_bytes(usable)}{advice}"
        )


def _bytes(size: int) -> str:
    return f"{size / 1e9:,.0f} GB" if size >= 1e10 else f"{size / 1e6:,.0f} MB"


def _memory_held(group: str, resident: int) -> int:
    """The bytes that all of a control group's processes hold; if unknown, this process's."""
    if not (usage := _numbers(group, "memory.current", "memory.usage_in_bytes")):
        return resident
    words = _words(f"{group}/memory.stat")
    stats = dict(zip(words[::2], words[1::2], strict=False))
    # Version 1 counts the groups below this one only under total_.
    cache = sum(int(stats.get(f"total_{name}") or stats.get(name, "0")) for name in RECLAIMABLE)
    return max(0, usage[0] - cache)


def _slurm_memory() -> int:
    """The bytes that Slurm gave this job on this node, or 0. It may poll, and kill, past them."""
    mebibytes = _slurm("MEM_PER_NODE")
    if not mebibytes and (each := _slurm("MEM_PER_CPU")):
        mebibytes = each * (_slurm("CPUS_ON_NODE") or usable_cores())
    return mebibytes << 20


def _slurm(name: str) -> int:
    value = os.environ.get(f"SLURM_{name}", "")
    return int(value) if value.isdecimal() else 0


def _control_groups(controller: str) -> Iterator[str]:
    """The folders of this process's control groups and their ancestors; any may set a limit."""
    for line in _text(MEMBERSHIP).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):  # version 2 names none
            mount = _mount(controller) if controllers else CONTROL_GROUPS
            steps = path.rstrip("/").split("/")
            for depth in range(len(steps), 0, -1):
                yield mount + "/".join(steps[:depth])


def _mount(controller: str) -> str:
    """A version 1 controller's folder. It may share one, as in cpu,cpuacct or cpuacct,cpu."""
    names = os.listdir(CONTROL_GROUPS) if os.access(CONTROL_GROUPS, os.R_OK) else []
    name = next((name for name in names if controller in name.split(",")), controller)
    return f"{CONTROL_GROUPS}/{name}"


def _numbers(group: str, *names: str) -> list[int]:
    """The numbers in those of a group's files that exist and do not say "max"."""
    return [int(word) for name in names for word in _words(f"{group}/{name}") if word.isdecimal()]


def _words(path: str) -> list[str]:
    return _text(path).split()


def _text(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="surrogateescape") as file:
            return file.read()
    except OSError:
        return ""
