# One colour's squares in the top half, and what each attacks together with its image.
#
# A placement is a series of 16-bit fields, two to a word. Field 0 has the free columns that it
# leaves, and field `row + 1` has that row's open squares in those columns. A new queen is then
# one AND for each word.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

cdef enum:
    MAX_LINES = 22  # pairs of rows
    MAX_WORDS = MAX_LINES // 2 + 1
    FIELD = 16  # bits


cdef struct Row:  # its squares of one colour, by column, off the main diagonals
    int squares
    uint8_t column[MAX_LINES]
    uint64_t diagonals[MAX_LINES]
    uint32_t leaves[MAX_WORDS][2 * FIELD]  # [word][square]: what a queen there leaves open


cdef inline uint32_t first_bits(int count) noexcept nogil:
    return (1u << count) - 1


cdef void find_squares(Row* found, int n, int colour, int row) noexcept nogil:
    cdef int pair, side, column, folded_sum, folded_difference
    for pair in range(n // 2):
        for side in range(2):
            column = n - 1 - pair if side else pair
            folded_sum, folded_difference = abs(row + column - n + 1), abs(row - column)
            if (row + column) % 2 == colour and folded_sum and folded_difference:
                found.column[found.squares] = pair
                found.diagonals[found.squares] = (
                    (1ULL << (folded_sum // 2)) | (1ULL << (32 + folded_difference // 2))
                )
                found.squares += 1


cdef void find_attacks(Row* rows, int lines, int row) noexcept nogil:
    """A placement's size implies whether it uses column 0, so field 0 starts at column 1."""
    cdef:
        Row* placed = rows + row
        int square, other, target
        uint32_t attacked
    memset(placed.leaves, 0xff, sizeof(placed.leaves))
    for square in range(placed.squares):
        placed.leaves[0][square] ^= ((1u << placed.column[square]) >> 1) & first_bits(FIELD)
        for other in range(lines):
            attacked = 0
            for target in range(min(rows[other].squares, FIELD)):
                attacked |= (
                    (rows[other].column[target] == placed.column[square])
                    | ((rows[other].diagonals[target] & placed.diagonals[square]) != 0)
                ) << target
            placed.leaves[(other + 1) // 2][square] ^= attacked << (FIELD * ((other + 1) % 2))
