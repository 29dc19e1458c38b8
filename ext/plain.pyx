"""Scalar depth-first searches. They share nothing with the vector kernels, which they check."""

from libc.stdint cimport int64_t, uint32_t, uint64_t


cdef struct Walk:
    int rows
    int row[32]
    uint32_t allowed[32]
    int64_t nodes_left


cdef uint64_t placements_from(
    Walk* walk, int depth, uint32_t columns, uint64_t sums, uint64_t differences
) noexcept nogil:
    cdef:
        uint64_t total = 0, queen, squares
        int row
    if depth == walk.rows:
        return 1
    row = walk.row[depth]
    squares = walk.allowed[depth] & ~(columns | (sums >> row) | (differences >> (31 - row)))
    walk.nodes_left -= 1
    while squares and walk.nodes_left >= 0:
        queen = squares & -squares
        squares ^= queen
        total += placements_from(
            walk, depth + 1, <uint32_t>(columns | queen), sums | (queen << row),
            differences | (queen << (31 - row)),
        )
    return total


def count_placements(dict allowed not None, int64_t most_nodes):
    """Counts the ways to put a queen in each row of `allowed`, on its mask, without attacks.

    Returns None if that takes more than `most_nodes` nodes.
    """
    cdef Walk walk
    cdef uint64_t total
    if not all([0 <= row < 32 for row in allowed]):
        raise ValueError("rows must be from 0 to 31")
    walk.rows, walk.nodes_left = 0, most_nodes
    for row, columns in sorted(allowed.items()):
        walk.row[walk.rows], walk.allowed[walk.rows] = row, columns
        walk.rows += 1
    with nogil:
        total = placements_from(&walk, 0, 0, 0, 0)
    return total if walk.nodes_left >= 0 else None
