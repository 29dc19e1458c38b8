# Sums one tile of the colour split: every tuple (A, C, U, V) from four short lists of sets.
# U and V are B and D, in the order that makes the colour with more queens the summed one:
#
#                 probes                  members
#     summed      rows A, columns U       rows C, columns V
#     counted     rows ~A, columns ~V     rows ~C, columns ~U
#
# For each A, the counted colour's fitting pairs are counted into the table, the table is
# weighted, and each fitting pair of the summed colour adds its cell to the total.

cimport cython
from libc.stdint cimport uint32_t

from queens.kernels.control cimport Stop


@cython.final
cdef class TileCounter:
    """The working memory of one thread, kept from tile to tile."""

    cdef Colour counted, summed
    cdef Table table
    cdef Walker walker
    cdef tuple loaded  # owns the memory that the axes point into
    cdef Axis a, c, u, v

    def __cinit__(self, Stop stop not None):
        self.counted, self.summed = Colour(stop, True), Colour(stop, False)
        self.table, self.walker = Table(), Walker(stop)

    def load(self, int n, tuple lines not None, bytes c, bytes u, bytes v):
        """Lists and sieves the members. `lines` has the lines of A, C, U and V."""
        self.loaded = None
        read_lines(&self.a.lines, lines[0], n)
        read_lines(&self.c.lines, lines[1], n)
        read_lines(&self.u.lines, lines[2], n)
        read_lines(&self.v.lines, lines[3], n)
        read_sets(&self.c, c)
        read_sets(&self.u, u)
        read_sets(&self.v, v)
        self.table.lay_out(&self.c, &self.u, &self.v)
        with nogil:
            self.counted.list_members(n, &self.c, &self.u, self.table.layer, self.table.v_stride)
            self.counted.await_probes(&self.a.lines, &self.v)
            self.summed.list_members(n, &self.c, &self.v, self.table.layer, self.table.u_stride)
            self.summed.await_probes(&self.a.lines, &self.u)
        self.loaded = c, u, v

    def add(self, total, bytes a, uint32_t weight, bint tallied):
        """Returns `total` plus the weighted sum of the loaded tile over the sets `a`.

        A tuple weighs `weight` times its multiples, divided by the number of keys equal to C's.
        `tallied` says that many of the summed colour's pairs fit; it affects only the speed.
        """
        cdef Visit summing
        if self.loaded is None:
            raise ValueError("no tile is loaded")
        read_sets(&self.a, a)
        summing.low, summing.high = total & 0xffffffffffffffff, total >> 64
        with nogil:
            self.sum_over_a(weight, tallied, &summing)
        return <object>summing.high << 64 | summing.low

    cdef int sum_over_a(self, uint32_t weight, bint tallied, Visit* summing) except -1 nogil:
        cdef size_t i
        cdef bint may_tie
        for i in range(self.a.size):
            may_tie = self.a.keys[i] >= self.c.keys[0]
            if i == 0 or may_tie != (self.a.keys[i - 1] >= self.c.keys[0]):
                self.table.choose_weights(weight, may_tie)
                summing.factor = self.table.common_factor
            if not (
                self.fill_table(self.a.sets[i], False) or self.fill_table(self.a.sets[i], True)
            ):
                with gil:
                    raise OverflowError("a weighted table entry does not fit in 32 bits")
            self.table.turn_and_weigh(self.a.keys[i])
            summing.action = SUM_WIDE if self.table.wide else SUM_NARROW
            summing.tallied = tallied and not self.table.wide
            summing.cells = self.table.cells
            self.summed.visit(self.a.sets[i], self.walker, summing)
        return 0

    cdef int fill_table(self, uint32_t a, bint wide) except -1 nogil:
        """Returns whether the cells were large enough."""
        cdef Visit filling
        self.table.clear(wide)
        filling.action = FILL_WIDE if wide else FILL_NARROW
        filling.tallied = not wide
        filling.cells, filling.seen = self.table.cells, 0
        self.counted.visit(a, self.walker, &filling)
        return self.table.can_weigh(filling.seen)
