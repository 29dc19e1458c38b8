# One thread's lists of one colour of a tile: its members, and the probes of each A.

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from bits cimport bit_count

from queens.kernels.control cimport Stop


@cython.final
@cython.internal
cdef class Colour:
    cdef Quarter quarter
    cdef Placements listed
    cdef bint complemented  # it stands on the lines that the tile's sets leave
    cdef const Geometry* board
    cdef const Lines* rows
    cdef const Lines* columns
    cdef Squares squares
    cdef uint32_t tags[MAX_TAGS]

    def __cinit__(self, Stop stop, bint complemented):
        self.quarter, self.listed = Quarter(stop), Placements()
        self.complemented = complemented

    cdef inline uint32_t flip(self, const Lines* lines) noexcept nogil:
        return ((1u << lines.width) - 1) * self.complemented

    cdef int choose_lines(
        self, const Geometry* board, const Lines* rows, const Axis* columns
    ) except -1 nogil:
        """Prepares to list placements on sets of these rows, tagged by their column set."""
        cdef size_t j
        self.board, self.rows, self.columns = board, rows, &columns.lines
        for j in range(columns.size):
            self.tags[j] = j << TAG_SHIFT
        return self.quarter.choose_columns(
            columns.sets, columns.size, self.flip(&columns.lines), columns.lines.width
        )

    cdef int choose_rows(self, uint32_t chosen) except -1 nogil:
        """Fills `squares`."""
        chosen ^= self.flip(self.rows)
        if bit_count(chosen) != self.quarter.queens:
            with gil:
                raise ValueError("a quarter needs as many rows as columns")
        find_squares(&self.squares, self.board, self.rows, chosen, self.columns)
        return 0

    cdef int list_on(self, uint32_t chosen, bint coded) except -1 nogil:
        """Fills `listed` with the placements on one set of rows."""
        self.choose_rows(chosen)
        self.listed.size = 0
        return self.quarter.place(&self.squares, coded, self.tags, self.listed)

    cdef int list_members(
        self, Members* members, size_t room, const Axis* rows, const Axis* columns, size_t layer,
        size_t stride,
    ) except -1 nogil:
        """Returns whether they fit. Sets i and j give the offset i * layer + j * stride."""
        cdef:
            size_t i, j, size
            bint coded = members.streams == MEMBER_STREAMS
            uint32_t* to
        members.size = 0
        for i in range(rows.size):
            self.list_on(rows.sets[i], coded)
            size = self.listed.size
            for j in range(columns.size):
                if columns.keys[j] > rows.keys[i]:  # the symmetries leave out the rest
                    size = self.quarter.spans[j].start
                    break
            if members.size + size > room:
                return False
            to = members.words + members.size
            for j in range(CODE):
                memcpy(to + j * members.stride, self.listed.stream(j), 4 * size)
            for j in range(code_words(pairs_of(self.quarter.queens)) if coded else 0):
                memcpy(to + (TRACE + j) * members.stride, self.listed.stream(CODE + j), 4 * size)
            offset_members(
                to + OFFSET * members.stride, self.listed.stream(CODE), size, i * layer, stride
            )
            members.size += size
        return True


cdef void offset_members(
    uint32_t* offsets, const uint32_t* codes, size_t size, uint32_t first, uint32_t stride
) noexcept nogil:
    cdef size_t i
    for i in range(size):
        offsets[i] = first + (codes[i] >> TAG_SHIFT) * stride
