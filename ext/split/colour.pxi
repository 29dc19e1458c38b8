# One colour of a tile. Its members are listed and sieved once; its probes are remade for each A.

cimport cython
from libc.stdint cimport uint32_t

from bits cimport bit_count

from queens.kernels.control cimport Stop


@cython.final
@cython.internal
cdef class Colour:
    cdef Quarter quarter
    cdef Placements probes
    cdef Sieve sieve
    cdef bint complemented  # it stands on the lines that the tile's sets leave
    cdef int n
    cdef const Lines* probe_rows
    cdef const Lines* probe_columns
    cdef uint32_t tags[MAX_TAGS]

    def __cinit__(self, Stop stop, bint complemented):
        self.quarter, self.probes, self.sieve = Quarter(stop), Placements(), Sieve(stop)
        self.complemented = complemented

    cdef inline uint32_t flip(self, const Lines* lines) noexcept nogil:
        return ((1u << lines.width) - 1) * self.complemented

    cdef int choose_columns(self, const Axis* axis) except -1 nogil:
        return self.quarter.choose_columns(
            axis.sets, axis.size, self.flip(&axis.lines), axis.lines.width
        )

    cdef int list_squares(
        self, Squares* squares, const Lines* rows, uint32_t chosen, const Lines* columns
    ) except -1 nogil:
        chosen ^= self.flip(rows)
        if bit_count(chosen) != self.quarter.queens:
            with gil:
                raise ValueError("a quarter needs as many rows as columns")
        find_squares(squares, self.n, rows, chosen, columns)
        return 0

    cdef int list_members(
        self, int n, const Axis* rows, const Axis* columns, size_t layer, size_t stride
    ) except -1 nogil:
        """The member on row set i and column set j gets the offset i * layer + j * stride."""
        cdef:
            Squares squares
            size_t i, j
        self.n = n
        self.choose_columns(columns)
        self.sieve.members.size = 0
        for i in range(rows.size):
            for j in range(columns.size):
                self.tags[j] = i * layer + j * stride
            self.list_squares(&squares, &rows.lines, rows.sets[i], &columns.lines)
            self.quarter.place(&squares, False, self.tags, self.sieve.members)
            for j in range(columns.size):
                if columns.keys[j] > rows.keys[i]:  # the symmetries leave out the rest
                    self.sieve.members.size = self.quarter.spans[j].start
                    break
        return 0

    cdef int await_probes(self, const Lines* rows, const Axis* columns) except -1 nogil:
        """Sieves the members for probes on these lines, tagged by their column set."""
        cdef size_t j
        self.probe_rows, self.probe_columns = rows, &columns.lines
        self.sieve.build(self.n, rows, &columns.lines)
        for j in range(columns.size):
            self.tags[j] = j << TAG_SHIFT
        return self.choose_columns(columns)

    cdef int visit(self, uint32_t a, Walker walker, Visit* visit) except -1 nogil:
        cdef Squares squares
        self.list_squares(&squares, self.probe_rows, a, self.probe_columns)
        self.probes.size = 0
        self.quarter.place(&squares, True, self.tags, self.probes)
        return walker.walk(self.sieve, &squares, self.probes, visit)
