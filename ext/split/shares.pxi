# Turns the shares of placements in a sum (see visit.pxi) into the shares of squares.
#
# A code byte names two queens, so shares are first added up by code byte, and only then by square.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from queens.kernels.memory cimport Buffer


cdef void spread_over_squares(
    uint64_t* by_square, const uint64_t* by_code, const Squares* squares
) noexcept nogil:
    """`by_code` has a row for each pair of the quarter's rows, and `by_square` rows of 32."""
    cdef int row, first, second, column, width = squares.width
    for row in range(squares.rows):
        for second in range(width if (row | 1) < squares.rows else 1):
            for first in range(width):
                column = squares.columns.line[second if row % 2 else first]
                by_square[32 * squares.lines[row] + column] += by_code[
                    row // 2 * PAIR_TABLE + second * width + first
                ]


@cython.final
@cython.internal
cdef class Shares:
    cdef Buffer member_memory, code_memory
    cdef Sharing sharing

    def __cinit__(self):
        self.member_memory, self.code_memory = Buffer(), Buffer()

    cdef void clear_squares(self) noexcept:
        memset(self.sharing.by_square, 0, sizeof(self.sharing.by_square))

    cdef Sharing* begin(self, Sieve sieve) except NULL:
        """Returns where a sum over this sieve gathers its shares."""
        cdef size_t size = sieve.blocks * BLOCK * sizeof(uint64_t)
        self.sharing.by_member = <uint64_t*>memset(self.member_memory.reserve(size), 0, size)
        return &self.sharing

    cdef int add_members(
        self, Sieve sieve, Colour colour, const Axis* rows, uint32_t layer
    ) except -1 nogil:
        """Adds the members' shares to their squares. A walk has added the probes' already."""
        cdef:
            size_t i, each = MAX_PAIRS * PAIR_TABLE, size = rows.size * each * sizeof(uint64_t)
            uint64_t* by_code = <uint64_t*>memset(self.code_memory.reserve(size), 0, size)
            const uint32_t* offsets = sieve.stream(OFFSET, 0)
            int pairs = pairs_of(colour.quarter.queens)
        for i in range(sieve.members.size):
            add_by_code(
                by_code + offsets[i] // layer * each, sieve.stream(TRACE, 0) + i,
                sieve.members.stride, pairs, self.sharing.by_member[i],
            )
        for i in range(rows.size):
            colour.choose_rows(rows.sets[i])
            spread_over_squares(self.sharing.by_square, by_code + i * each, &colour.squares)
        return 0

    cdef list by_square(self, int n):
        """Returns the shares in reading order."""
        return [self.sharing.by_square[square // n * 32 + square % n] for square in range(n * n)]
