cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from chance cimport first_slot
from lines cimport COLUMNS, DIFFERENCES, ROWS, SUMS, Square, line_through

from queens.kernels.memory cimport Arena, Rows


@cython.final
cdef class Remainder:
    cdef Arena memory
    cdef readonly int n, size  # there are `size` free rows, and as many free columns
    cdef uint8_t* closed  # by line
    cdef int32_t* free  # the free rows, then the free columns, as ascending line numbers
    cdef int64_t* blocked  # a hash table of squares' numbers plus one, or NULL
    cdef int slot_bits
    cdef size_t blocked_count

    cdef int block(self, const int64_t* squares, size_t count) except -1

    cdef inline int64_t* slot_of(self, int64_t entry) noexcept nogil:
        """Returns the slot that holds the entry, or else the empty slot where it would go."""
        cdef uint64_t slot = first_slot(entry, self.slot_bits)
        while self.blocked[slot] != entry and self.blocked[slot] != 0:
            slot = (slot + 1) & ((1ULL << self.slot_bits) - 1)
        return &self.blocked[slot]

    cdef inline bint blocks(self, Square square) noexcept nogil:
        return self.blocked != NULL and self.slot_of(
            <int64_t>square.row * self.n + square.column + 1
        )[0] != 0

    cdef inline bint permits(self, Square square) noexcept nogil:
        return not (on_marked_line(self.closed, square, self.n) or self.blocks(square))

    cdef inline const int32_t* across(self, int line) noexcept nogil:
        """Returns the free columns if `line` is a row, and the free rows if it is a column."""
        return self.free + self.size * (line < self.n)


cdef inline bint on_marked_line(const uint8_t* marks, Square square, int n) noexcept nogil:
    return (
        marks[line_through(square, ROWS, n)] | marks[line_through(square, COLUMNS, n)]
        | marks[line_through(square, SUMS, n)] | marks[line_through(square, DIFFERENCES, n)]
    )


cdef inline int64_t* solution_rows(Rows rows, Remainder rest) except? NULL:
    rows.require(rest.n, 8)
    return <int64_t*>rows.data
