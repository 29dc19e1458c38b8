"""The sizes that the kernels and their host agree on."""

from importlib.resources import files

THREADS = 512  # in a block
RESIDENT = 2  # blocks that a processor should hold at once
WIDEST = 16  # lines of one parity
LEAF = 1024  # placements: a bit of each of 32 words
SLICES = 65  # of a leaf: one for each diagonal, and one for the placements that are present
BRANCH = 4  # leaves of members, that one block takes
STRETCH = 64  # leaves of probes, that one block takes
QUEUE = 64  # probes that a warp holds

FILES = "common.cu", "lists.cu", "sieve.cu", "lookup.cu", "dense.cu", "sparse.cu", "weights.cu"
KERNELS = (
    "count_lists",
    "write_lists",
    "sieve_keys",
    "slice_leaves",
    "fill_densely",
    "visit_sparsely",
    "weigh_table",
)
QUEUE_BYTES = THREADS // 32 * QUEUE * 12 + LEAF * 4  # with the leaf's cells


def source() -> str:
    names = "THREADS", "RESIDENT", "WIDEST", "LEAF", "SLICES", "BRANCH", "STRETCH", "QUEUE"
    parts = [f"#define {name} {globals()[name]}" for name in names]
    for name in FILES:
        parts += [
            f'#line 1 "{name}"',
            files(__package__).joinpath(name).read_text(encoding="utf-8"),
        ]
    return "\n".join(parts)


def table_bytes(queens: int, width: int, paired: bool) -> int:
    """Returns the shared memory that lookup.cu's tables take."""
    width, pairs = max(width, 1), max((queens + 1) // 2, 1)
    return LEAF // 8 * (pairs * width * (2 + width) if paired else max(queens, 1) * width)


def rounded_up(count: int, step: int) -> int:
    """Returns the number of steps that reach `count`."""
    return -(-count // step)
