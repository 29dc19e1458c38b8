# builds: avx2 portable
"""Counts the placements of k non-attacking queens, where some rows stay empty."""

from libc.stdint cimport uint64_t

from bits cimport bit_count

from queens.kernels.control cimport Watch

cdef enum:
    MOST_COLUMNS = 64
    WATCHED_FROM = 3  # queens left


cdef uint64_t placements_below(
    Watch watch, int rows, int left, uint64_t free, uint64_t rising, uint64_t falling
) except? 0xffffffffffffffff nogil:
    """Counts the ways to place `left` more queens. At 64 a step, no count can reach 2^64."""
    cdef uint64_t squares, queen, total = 0
    watch.spend(2 * rows)
    while rows >= left:
        rows -= 1
        squares = free & ~(rising | falling)
        if left == 1:
            total += bit_count(squares)
        while squares and left > 1:
            queen = squares & -squares
            squares ^= queen
            total += placements_below(
                watch, rows, left - 1, free ^ queen, (rising | queen) << 1, (falling | queen) >> 1
            )
        rising, falling = rising << 1, falling >> 1
    return total


def count_below_queen(int n, int rows, int column, int queens, Watch watch not None):
    """Counts the placements of more queens in this many rows below one in this column."""
    cdef uint64_t total, queen = 1ULL << (column % MOST_COLUMNS)
    if not (0 <= column < n <= MOST_COLUMNS and queens > 0):
        raise ValueError(f"cannot search {queens} queens on a board of size {n}")
    with nogil:
        total = placements_below(
            watch, rows, queens, (~0ULL >> (MOST_COLUMNS - n)) ^ queen, queen << 1, queen >> 1
        )
    return total
