"""How much of the machine this process may use, container limits included."""

from __future__ import annotations

import math
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MEMBERSHIP = "/proc/self/cgroup"
CONTROL_GROUPS = "/sys/fs/cgroup"
ALWAYS_FITS = 1 << 24  # bytes


def usable_cores() -> int:
    """The cores in this process's affinity mask, or fewer under a CPU quota."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    for group in _control_groups("cpu"):
        quota = _words(f"{group}/cpu.max") or [
            *_words(f"{group}/cpu.cfs_quota_us"),
            *_words(f"{group}/cpu.cfs_period_us"),
        ]
        if quota and quota[0].isdecimal():  # no limit is "max" or "-1"
            cores = min(cores, math.ceil(int(quota[0]) / int(quota[1])))
    return cores


def usable_memory() -> int:
    """The bytes that this process could still allocate and fill, without swapping."""
    import resource

    page = os.sysconf("SC_PAGE_SIZE")
    mapped, resident = (int(pages) * page for pages in _words("/proc/self/statm")[:2] or "00")
    limits = [os.sysconf("SC_PHYS_PAGES") * page]
    if "MemAvailable:" in (system := _words("/proc/meminfo")):
        limits.append(int(system[system.index("MemAvailable:") + 1]) * 1024)
    for group in _control_groups("memory"):
        words = _words(f"{group}/memory.max") + _words(f"{group}/memory.limit_in_bytes")
        limits += [int(word) - resident for word in words if word.isdecimal()]
    for kind, used in (resource.RLIMIT_AS, mapped), (resource.RLIMIT_DATA, resident):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            limits.append(limit - used)
    return max(0, min(limits))


def check_fits(size: int, what: str, advice: str = "") -> None:
    """Refuses, before any work is done, things that would take more bytes than there are."""
    if size > ALWAYS_FITS and size > (usable := usable_memory()):
        raise MemoryError(
            f"{what} take {_bytes(size)}, and this process may use {_bytes(usable)}{advice}"
        )


def _bytes(size: int) -> str:
    return f"{size / 1e9:,.0f} GB" if size >= 1e10 else f"{size / 1e6:,.0f} MB"


def _control_groups(controller: str) -> Iterator[str]:
    """The folders of this process's control groups and their ancestors; any may set a limit."""
    for line in _text(MEMBERSHIP).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):  # version 2 names none
            steps = path.rstrip("/").split("/")
            for depth in range(len(steps), 0, -1):
                yield f"{CONTROL_GROUPS}/{controllers}{'/'.join(steps[:depth])}"


def _words(path: str) -> list[str]:
    return _text(path).split()


def _text(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="surrogateescape") as file:
            return file.read()
    except OSError:
        return ""
