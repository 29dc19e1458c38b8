# Counts and sums over all the lines of one direction at once, with one bit for each line.

from libc.stdint cimport uint32_t, uint64_t

from bits cimport highest_bit, lowest_bit
from lines cimport lines_of


cdef struct Range:
    int least, most


cdef inline void count_lines(
    uint64_t* at_least, const uint32_t* squares, const int* rows, int k, int w, int direction, int n
) noexcept nogil:
    """Sets at_least[i] to the lines with more than i of the squares, for i up to w."""
    cdef:
        int i, level
        uint64_t lines
    at_least[0] = at_least[w - 1] = at_least[w] = 0  # spelled out, or gcc doubts that they are set
    for level in range(1, w - 1):
        at_least[level] = 0
    for i in range(k):
        lines = lines_of(squares[i], direction, rows[i], n)
        for level in range(w, 0, -1):
            at_least[level] |= at_least[level - 1] & lines
        at_least[0] |= lines


cdef Range power_sums(
    uint64_t used, uint64_t optional, int count, int centre, int power
) noexcept nogil:
    """Of (line - centre)^power, for 1 or 2, over the used lines and `count` of the optional."""
    cdef:
        int line, low, high, _i, total = 0
        uint64_t below, above, outer = optional
        Range sums
    while used:
        line = lowest_bit(used) - centre
        total += line if power == 1 else line * line
        used &= used - 1
    sums = Range(total, total)
    below = optional & ((1ULL << centre) - 1) if power == 2 else 0
    above = optional ^ below
    for _i in range(count):
        low = centre - highest_bit(below) if below else 99
        high = lowest_bit(above) - centre if above else 99
        if low < high:
            below ^= 1ULL << (centre - low)
        else:
            above &= above - 1
        sums.least += high if power == 1 else min(low, high) ** 2
        low, high = centre - lowest_bit(outer), highest_bit(outer) - centre
        outer ^= 1ULL << (centre - low if power == 2 and low > high else centre + high)
        sums.most += high if power == 1 else max(low, high) ** 2
    return sums
