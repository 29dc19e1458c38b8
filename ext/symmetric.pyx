# builds: avx2 portable
"""Counts the solutions that a half or a quarter turn leaves unchanged.

Such a solution is made of whole orbits of 2 or 4 queens, and of the centre if n is odd. Each
step fills the first empty row, and with it that queen's orbit. An orbit on a main diagonal
would attack itself, so those diagonals count as taken from the start.
"""

from libc.stdint cimport uint32_t, uint64_t

from bits cimport lowest_bit
from lines cimport MAX_ROWS

from queens.kernels.control cimport Stop


cdef struct Taken:
    uint32_t rows
    uint32_t columns
    uint64_t sums
    uint64_t differences  # bit column - row + n - 1


cdef inline uint32_t open_squares(Taken taken, int n, int row) noexcept nogil:
    return ~(taken.columns | taken.sums >> row | taken.differences >> n - 1 - row)


cdef inline Taken with_orbit(Taken taken, int n, int turns, int row, int column) noexcept nogil:
    for _ in range(turns):
        taken.rows |= 1u << row
        taken.columns |= 1u << column
        taken.sums |= 1ULL << row + column
        taken.differences |= 1ULL << column - row + n - 1
        if turns == 4:
            row, column = column, n - 1 - row
        else:
            row, column = n - 1 - row, n - 1 - column
    return taken


cdef uint64_t orbits_from(Taken taken, int n, int turns, Stop stop) noexcept nogil:
    """At most 2^16 * 16! < 2^61, the number of permutations that a half turn keeps."""
    cdef:
        uint64_t total = 0
        uint32_t squares
        int row
    if not ~taken.rows:
        return 1
    row = lowest_bit(~taken.rows)
    squares = open_squares(taken, n, row)
    while squares and not stop.requested:
        if turns == 2:  # a constant unrolls the orbit
            total += orbits_from(with_orbit(taken, n, 2, row, lowest_bit(squares)), n, 2, stop)
        else:
            total += orbits_from(with_orbit(taken, n, 4, row, lowest_bit(squares)), n, 4, stop)
        squares &= squares - 1
    return total


def count_symmetric(int n, int turns, tuple first_columns not None, Stop stop not None):
    """Those whose first orbits start in the given columns. `turns` is 2 or 4."""
    cdef:
        uint32_t outside
        Taken taken
        uint64_t total
        int column
    if not 0 <= n <= MAX_ROWS or turns not in (2, 4) or len(first_columns) > n // turns:
        raise ValueError(f"no {len(first_columns)} orbits of {turns} on a board of size {n}")
    outside = <uint32_t>(~0ULL << n)
    taken = Taken(outside, outside, 1ULL << n >> 1, 1ULL << n >> 1)
    if n % 2:
        taken = with_orbit(taken, n, 2, n // 2, n // 2)
    for column in first_columns:
        if not (0 <= column < n and open_squares(taken, n, lowest_bit(~taken.rows)) >> column & 1):
            return 0
        taken = with_orbit(taken, n, turns, lowest_bit(~taken.rows), column)
    with nogil:
        total = orbits_from(taken, n, turns, stop)
    stop.check()
    return total
