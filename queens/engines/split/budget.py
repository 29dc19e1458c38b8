"""Divides the memory that a count may use between the shared tiles and the threads."""

from __future__ import annotations

from queens import kernels, machine
from queens.engines.split.shape import longest_list
from queens.words import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from queens.engines.base import Resources
    from queens.engines.split.rules import Rules

MEMBER_BYTES, TRACED_MEMBER_BYTES = 12, 28  # the latter with its code and its share
PROBE_BYTES = 100  # with the shorter lists that it is made from, and its copies down the sieve
THREAD_BYTES = 16 << 20  # the table, the look-up tables and the stack
LIST_MARGIN = 2  # a tile's lists may be this many times as long as the typical ones
CACHE_RANGE = 1 << 19, 1 << 21  # shared caches are reported whole, and some systems report none
SMALL_UP_TO = 20  # free rows: such a count takes little, so the system is not asked for its limits
SMALL_BYTES = 128 << 20  # for each thread


class Budget:
    """What the tiles may take."""

    __slots__ = ("cache_bytes", "members", "probes", "tile_members")

    def __init__(self, cache_bytes: int, members: int, tile_members: int, probes: int) -> None:
        self.cache_bytes = cache_bytes
        self.members = members  # in all the tiles at once
        self.tile_members = tile_members  # in one
        self.probes = probes  # in one thread's typical list


USUAL_BUDGET = Budget(1 << 20, 160_000_000, 160_000_000, 1_000_000)


def budget_for(classes: list[Rules], resources: Resources, is_traced: bool) -> Budget:
    """Half of the memory goes to the tiles, and half to the threads' lists of probes."""
    memory, threads = resources.memory, resources.threads
    member_bytes = TRACED_MEMBER_BYTES if is_traced else MEMBER_BYTES
    cache = min(max(kernels.cache_bytes(), CACHE_RANGE[0]), CACHE_RANGE[1])
    if memory is None and all(len(rules.layout.rows) <= SMALL_UP_TO for rules in classes):
        members = SMALL_BYTES // 2 // member_bytes
        return Budget(cache, 1 << 62, members, SMALL_BYTES // 2 // PROBE_BYTES // LIST_MARGIN)
    threads = threads or machine.usable_cores()
    longest = max(map(longest_list, classes), default=0)
    least = 2 * threads * (THREAD_BYTES + int(LIST_MARGIN * longest * PROBE_BYTES))
    if memory is None:
        share = machine.memory_share(threads)
        memory = max(least, min(share, resources.ceiling // 2) if resources.ceiling else share)
    elif memory < least:
        raise ValueError(
            f"this count needs a memory of at least {-(-least >> 20)}M on "
            f"{counted(threads, 'thread')}, not {memory >> 20}M"
        )
    members = memory // 2 // member_bytes
    probes = (memory // 2 // threads - THREAD_BYTES) // PROBE_BYTES // LIST_MARGIN
    # While some threads finish one tile, the others need the next.
    return Budget(cache, members, members // min(threads, 2), probes)
